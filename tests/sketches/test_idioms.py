import json
import zipfile

import pytest

from tasseo.errors import TasseoError
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.lab.sketches.corpus import build_idiom_set, read_idiom_set
from tasseo.lab.sketches.idioms import idioms_in
from tasseo.lab.sketches.members import IDIOM_TABLE, train_member_model
from tasseo.lab.sketches.patterns import patterns_in
from tasseo.sketches.members import MemberModel
from tasseo.sketches.signature import parse_signature

IMPORTS = "import java.math.*;\nimport java.time.*;\nimport java.util.*;\n"


def method_of(code):
    unit = read_unit(Source("Shop.java", f"{IMPORTS}class Shop {{ {code} }}"))
    [found] = (each for each in unit.methods if each.kind == "method")
    return found


def idioms_of(method):
    return idioms_in(method_of(method))


@pytest.mark.parametrize(
    ("method", "idiom"),
    [
        (
            "String f(String path) { int cut = path.indexOf('#'); return path.substring(cut); }",
            "String (String a): a.substring(a.indexOf('#'))",
        ),
        (
            "int f(int cups, int most) { if (cups > most) { return most; } return cups * 2; }",
            "int (int a, int b): a > b ? b : a * 2",
        ),
        (
            "BigDecimal f(Till till) { BigDecimal n = till.due(); return n.max(BigDecimal.ONE); }",
            "BigDecimal (BigDecimal a): a.max(BigDecimal.ONE)",
        ),
        (
            "long f(List<String> teas) { return teas.stream().filter(t -> !t.isBlank()).count(); }",
            "long (List<String> a): a.stream().filter(x -> !x.isBlank()).count()",
        ),
        (
            "int f(int n, int k) { return (n - (k - 1)) * (n >> 4 & 255); }",
            "int (int a, int b): (a - (b - 1)) * ((a >> 4) & 0xFF)",
        ),
    ],
)
def test_a_result_is_abstracted_over_its_variables(method, idiom):
    assert idiom in idioms_of(method).returned


@pytest.mark.parametrize(
    ("method", "member"),
    [
        ("boolean f(List<String> teas, String tea) { return teas.add(tea.trim()); }", "add"),
        ("boolean f(LocalDate day) { return day.isAfter(LocalDate.now()); }", "now"),
        ("String f(String key) { return System.getenv(key).trim(); }", "getenv"),
        ("long f(String name) { return new java.io.File(name).length(); }", "File"),
        ("int f(String s) { return s.getBytes().length; }", "getBytes"),
        ("String f(List<String> l) { return new HashSet<>(l).toString(); }", "toString"),
        (
            "long f(List<List<String>> l) { return l.stream().filter(m -> m.add(null)).count(); }",
            "add",
        ),
    ],
)
def test_an_idiom_changes_nothing_and_reads_only_its_arguments(method, member):
    assert not [idiom for idiom in idioms_of(method).computed if member in idiom]


def test_a_part_of_a_chain_is_not_counted_on_its_own():
    found = idioms_of("int f(String s) { return s.trim().toLowerCase().length(); }")
    assert found.computed == ("int (String a): a.trim().toLowerCase().length()",)


def test_two_spellings_of_a_loop_are_one_pattern():
    [one], [other] = (
        patterns_in(method_of(code))
        for code in (
            """int f(String s) { int n = s.length(); int cups = 0;
            for (int i = 0; i < n; ++i) if (s.charAt(i) == 'u') cups += 1; return cups; }""",
            """int g(String order) { if (order == null) { return 0; } int seen = 0;
            for (int k = 0; k < order.length(); k++) { if (order.charAt(k) == 'u') { seen++; } }
            return seen; }""",
        )
    )
    assert (one.header, one.lines) == (other.header, other.lines)
    assert one.lines[1:3] == (
        "for (int v2 = 0; v2 < a.length(); v2++) {",
        "    if (a.charAt(v2) == 'u') {",
    )


@pytest.mark.parametrize(
    "method",
    [
        "int f(int[] a) { for (int i = 0; i < a.length; i++) { a[i] = 0; } return 1; }",
        "int f(List<String> l, int n) { while (l.size() < n) { l.add(null); } return n; }",
        "int f(int[] a) { int[] b = a; for (int x : a) { b[0] = x; } return b[0]; }",
        "int f(int[] a) { int n = 0; for (int x : a) { n++; System.exit(x); } return n; }",
        "int seen; int f(int[] a) { for (int x : a) { seen++; } return a.length; }",
    ],
)
def test_a_pattern_changes_only_what_it_made(method):
    assert patterns_in(method_of(method)) == ()


def source_for(project):
    return f"""{IMPORTS}class Labels {{
    private static final String MARK = "#";

    static String anchor{project.title()}(String {project}) {{
        return {project}.substring({project}.indexOf(MARK) + 1).strip();
    }}

    static String shout(String {project}) {{
        return {project}.toUpperCase();
    }}

    static List<String> sizes(List<String> {project}) {{
        return {project}.stream().map(each -> each.signum()).toList();
    }}

    static int weight(int[] {project}) {{
        int {project}Sum = 0;
        for (int grams : {project}) {project}Sum += grams * 3;
        return {project}Sum;
    }}

    static String own(String {project}) {{
        return {project}.replace("{project}", "").strip();
    }}
}}
"""


@pytest.fixture
def projects(tmp_path):
    for name in ("assam", "ceylon", "oolong", "sencha"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "Labels.java").write_text(source_for(name))
    with zipfile.ZipFile(tmp_path / "matcha-sources.jar", "w") as jar:
        jar.writestr("Labels.java", "\ufeff" + source_for("matcha").replace("\n", "\r\n"))
    return sorted(tmp_path.iterdir())


def test_training_keeps_what_projects_share_and_javac_accepts(projects, tmp_path):
    pytest.importorskip("scipy")
    build_idiom_set(projects, tmp_path / "work")
    scores = train_member_model(tmp_path / "work", tmp_path / "model")

    table = (tmp_path / "model" / IDIOM_TABLE).read_text()
    line, _ = (line for line in table.splitlines() if line[:1].isdigit())
    assert " ".join(table.split()).endswith(
        "int weight(int[] values) { // weight int result = 0; "
        "for (int grams : values) { result += grams * 3; } return result; }"
    )
    assert line.endswith(' String (String a): a.substring(a.indexOf("#") + 1).strip() // anchor')
    assert "# 5 projects" in table
    model = MemberModel.load(tmp_path / "model")
    shifts = model.cost_shifts(parse_signature("String shout(String s)"))
    assert shifts["toUpperCase"] < 0 < shifts["indexOf"]
    assert {call.name for call in model.calls} >= {"strip", "toUpperCase"}
    assert [row["model"] for row in scores] == ["frequency", "types", "types and names"]


def test_the_member_model_learns_what_examples_suggest(projects, tmp_path):
    pytest.importorskip("scipy")
    kinds = {"toUpperCase": '"a tea" -> "A TEA"', "strip": '" tea " -> "tea"'}
    tasks = [
        {
            "signature": "String f(String s)",
            "examples": [example],
            "reference": f"static String f(String s) {{ return s.{member}(); }}",
        }
        for member, example in [*kinds.items()] * 12
    ]
    (tmp_path / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    build_idiom_set(projects, tmp_path / "work", [tmp_path / "tasks.jsonl"])
    train_member_model(tmp_path / "work", tmp_path / "model")

    model, signature = MemberModel.load(tmp_path / "model"), parse_signature("String g(String s)")
    shouted = model.cost_shifts(signature, [{"args": ["my cup"], "returns": "MY CUP"}])
    stripped = model.cost_shifts(signature, [{"args": ["  cup"], "returns": "cup"}])
    assert shouted["toUpperCase"] < stripped["toUpperCase"]
    assert stripped["strip"] < shouted["strip"]


@pytest.mark.parametrize("charset", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_file_is_read_however_it_was_saved(projects, tmp_path, charset):
    clean = build_idiom_set(projects[:1], tmp_path / "work")
    text = "// Th\u00e9\n" + source_for("assam")
    (projects[0] / "Labels.java").write_text(text, charset, newline="\r\n")
    assert build_idiom_set(projects[:1], tmp_path / "work") == clean


def test_a_copied_method_counts_for_one_project(projects, tmp_path):
    (projects[1] / "Labels.java").write_text(source_for("assam"))
    build_idiom_set(projects[:2], tmp_path / "work")
    assert {each.project for each in read_idiom_set(tmp_path / "work")} == {"assam"}


def test_bad_input_gets_a_message(projects, tmp_path):
    pytest.importorskip("scipy")
    with pytest.raises(TasseoError, match="is not a folder, a jar or a zip"):
        build_idiom_set([projects[0] / "Labels.java"], tmp_path / "work")
    jar = tmp_path / "matcha-sources.jar"
    jar.write_bytes(jar.read_bytes().replace(b"shout", b"shoot"))
    with pytest.raises(TasseoError, match="is damaged"):
        build_idiom_set([jar], tmp_path / "work")
    with pytest.raises(TasseoError, match="There is no data set"):
        train_member_model(tmp_path / "work")
    build_idiom_set(projects[:2], tmp_path / "work")
    with pytest.raises(TasseoError, match="at least 4 projects"):
        train_member_model(tmp_path / "work")
