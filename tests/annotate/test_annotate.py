import json
import random
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from annotate.writing import added, annotated, java, javac, report, saved
from hypothesis import given, settings
from hypothesis import strategies as st

from tasseo.api.annotate import annotate
from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.source import as_parsed
from tasseo.java.syntax import parse
from tasseo.runtime.splicing import Edit, edited

SHAPES = Path(__file__).with_name("Shapes.java")
STYLES = ["jml", "assert", "comment"]
SUM = """\
class Sum {
    static int upTo(int n) {
        int total = 0;
        for (int i = 0; i < n; i++) {
            total += i;
        }
        return total + 1;
    }
}
"""


SUM_REPORT = report(
    ("entry", "Sum.upTo", 2, "n >= 0"),
    ("exit", "Sum.upTo", 2, "return >= 1"),
    ("loop", "Sum.upTo", 4, "i >= 0", "i < n"),
)


def tasseo(*arguments, cwd):
    command = [sys.executable, "-m", "tasseo", "annotate", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder, generator = tmp_path_factory.mktemp("inputs"), random.Random(0)
    for count in range(1, 21):
        values = [generator.randint(-3, 60) for _ in range(count)]
        (folder / f"{count:02}.txt").write_text(" ".join(map(str, [count, *values])))
    return folder


@pytest.fixture(scope="module")
def mined(inputs):
    return mine([SHAPES], inputs=inputs)


def test_jml_puts_a_fact_of_the_body_in_the_body(tmp_path):
    assert annotate(saved(tmp_path, SUM), "jml", invariants=SUM_REPORT)[0].after == (
        """\
class Sum {
    //@ requires n >= 0; // tasseo: observed
    //@ ensures \\result >= 1; // tasseo: observed
    static int upTo(int n) {
        int total = 0;
        //@ maintaining i >= 0; // tasseo: observed
        for (int i = 0; i < n; i++) {
            //@ assert i < n; // tasseo: observed
            total += i;
        }
        return total + 1;
    }
}
"""
    )


def test_asserts_name_the_result(tmp_path):
    assert annotate(saved(tmp_path, SUM), "assert", invariants=SUM_REPORT)[0].after == (
        """\
class Sum {
    static int upTo(int n) {
        assert n >= 0; // tasseo: observed
        int total = 0;
        for (int i = 0; i < n; i++) {
            assert i >= 0; // tasseo: observed
            assert i < n; // tasseo: observed
            total += i;
        }
        /* tasseo: return */ int result = total + 1;
        assert result >= 1; // tasseo: observed
        return result; // tasseo
    }
}
"""
    )


@pytest.mark.parametrize(
    ("header", "claim"),
    [
        ("for (int i = 0; i < n; i++)", "n >= 1"),  # false when the body never runs
        ("for (int i = 9; i >= 0; i--)", "i >= 0"),
        ("for (int i = 0; i < n; i += 2)", "i >= 0"),  # may wrap
        ("for (int i = 0; i < 2L * n; i++)", "i >= 0"),
        ("for (int i = 0; (i -= n) < n; i++)", "i >= 0"),
    ],
)
def test_maintaining_takes_nothing_that_a_failing_guard_may_break(tmp_path, header, claim):
    text = SUM.replace("for (int i = 0; i < n; i++)", header)
    result = annotated(tmp_path, text, "jml", ("loop", "Sum.upTo", 4, claim))
    assert added(result) == [f"//@ assert {claim};"]


def test_maintaining_takes_what_is_proved_at_the_guard(tmp_path):
    text = "class Sum {\n void f(int n) {\n  int k = n;\n  while (k > 0) k -= 2;\n }\n}\n"
    points = ("entry", "Sum.f", 2, "n >= 0"), ("loop", "Sum.f", 4, "k >= -1", "k >= 0", "k <= n")
    assert added(annotated(tmp_path, text, "jml", *points))[1:-1] == [
        "//@ maintaining k >= -1;",
        "//@ maintaining k <= n;",
        "{",
        "//@ assert k >= 0;",
    ]


def test_without_a_report_only_what_is_proved_becomes_code(tmp_path):
    path = saved(tmp_path, SUM)
    (file,) = annotate(path, "assert", in_place=True)
    assert "assert i >= 0;" in added(file.after)
    assert set(re.findall(r"// tasseo: (\w+)", file.after)) == {"proved"}
    assert annotate(path, "assert")[0].diff == ""
    assert "// loop: i >= 0 // tasseo: predicted" in annotate(path)[0].after


STACK = """\
public class Sum {
    private int[] items; int top;
    private int unused;
    public Sum(int size) { items = new int[size]; }
    public void push(int item) { items[top++] = item; }
    private void grow() { }
    @Override public int hashCode() { return top; }
}
"""


def test_jml_for_a_class(tmp_path):
    result = annotated(
        tmp_path,
        STACK,
        "jml",
        ("object", "Sum", 1, "this.items[0..this.top-1] elements >= 1"),
        ("exit", "Sum.Sum", 4, "size(this.items[]) == orig(size)", r"\old(size * 2) > top"),
        ("exit", "Sum.push", 5, "this.top > orig(this.top)"),
        ("throw", "Sum.push", 5, "this.top >= 0"),
        ("exit", "Sum.hashCode", 7, "return >= 0"),
    )
    assert added(result) == [
        "//@ nullable_by_default",
        r"//@ public invariant this.items == null || "
        r"(\forall int k; 0 <= k && k < this.top; this.items[k] >= 1);",
        "//@ spec_public",
        "//@ spec_public",
        "//@ ensures this.items == null || this.items.length == size;",
        "//@ ensures size * 2 > this.top;",
        r"//@ ensures this.top > \old(this.top);",
        "//@ signals (Exception) this.top >= 0;",
        "//@ helper",
        "//@ also",
        r"//@ ensures \result >= 0;",
    ]


@pytest.mark.parametrize(
    ("claim", "jml"),
    [
        ("a[] sorted by <=", r"(\forall int k; 1 <= k && k < a.length; a[k - 1] <= a[k])"),
        ("n in a[]", r"(\exists int k; 0 <= k && k < a.length; a[k] == n)"),
        ("n == sum(a[])", r"n == (\sum int j; 0 <= j && j < a.length; (long) a[j])"),
        ("(n > 0) ==> (return > 0)", r"n > 0 ==> \result > 0"),
        ("return == orig(a[n])", r"\result == \old(a[n])"),
        ("orig(a[post(return)]) > 0", r"(\forall int index; index == \result; \old(a[index]) > 0)"),
        (
            "a[] is the reverse of orig(a[])",
            r"(\forall int k; 0 <= k && k < a.length; a[k] == \old(a[a.length - 1 - k]))",
        ),
    ],
)
def test_jml_speaks_of_sequences_with_quantifiers(tmp_path, claim, jml):
    text = "class Sum {\n  int f(int[] a, int n) { return 0; }\n}\n"
    _, line = added(annotated(tmp_path, text, "jml", ("exit", "Sum.f", 2, claim)))
    assert line.replace("a == null || ", "") == f"//@ ensures {jml};"


def test_spec_public_reaches_a_field_in_another_file(tmp_path):
    saved(tmp_path, "class Cell {\n  int value;\n}\n", "Cell.java")
    saved(tmp_path, "class Sum {\n  public void f(Cell cell) { }\n}\n")
    invariants = report(("entry", "Sum.f", 2, "cell.value > 0"))
    assert added(annotate(tmp_path, "jml", invariants=invariants)[0].after) == ["//@ spec_public"]


@pytest.mark.parametrize(
    ("style", "evidence", "expected"),
    [
        ("jml", None, {"proved", "observed"}),
        ("assert", None, {"proved", "observed"}),
        ("assert", "proved", {"proved"}),
        ("assert", "predicted", {"proved", "observed", "predicted", "stated"}),
        ("comment", None, {"proved", "observed", "predicted", "stated"}),
    ],
)
def test_evidence_decides_what_is_written(tmp_path, style, evidence, expected):
    kinds = ["proved", "observed", "predicted", "stated", "refuted"]
    invariants = [Invariant(f"n > {n}", evidence=kind) for n, kind in enumerate(kinds)]
    given = Report([FileReport("Sum.java", [PointReport("entry", "Sum", "upTo", 2)])])
    given.files[0].points[0].invariants = invariants
    result = annotate(saved(tmp_path, SUM), style, invariants=given, evidence=evidence)[0]
    assert set(re.findall(r"// tasseo: (\w+)", result.after)) == expected


def test_mined_asserts_pass_and_change_no_output(tmp_path, mined, inputs):
    (file,) = annotate(SHAPES, "assert", invariants=mined, show_all=True, output=tmp_path)
    assert file.invariants > 150
    javac(SHAPES, into=tmp_path / "before")
    javac(tmp_path / SHAPES.name, into=tmp_path / "after")
    for stdin in sorted(inputs.iterdir())[::6]:
        before, after = (
            java(tmp_path / each, "Shapes", stdin.read_text()) for each in ("before", "after")
        )
        assert (after.stderr, after.stdout) == ("", before.stdout)


def test_jml_and_comments_leave_the_bytecode_as_it_was(tmp_path, mined):
    def bytecode(source, name):
        javac("-g:none", source, into=tmp_path / name)
        return {path.name: path.read_bytes() for path in (tmp_path / name).glob("*.class")}

    original = bytecode(SHAPES, "original")
    for style in ("jml", "comment"):
        annotate(SHAPES, style, invariants=mined, show_all=True, output=tmp_path / style)
        assert bytecode(tmp_path / style / SHAPES.name, style) == original


def test_a_false_assert_fails_only_when_enabled_and_old_values_never_throw(tmp_path):
    text = """\
public class Sum {
    int count; Sum next; int[] items;
    int bump(int by) { by++; count += by; return count; }
    public static void main(String[] args) { System.out.println(new Sum().bump(2)); }
}
"""
    claims = [
        "orig(by) == 2",
        "by * 2 == 4",
        "orig(this.next.count) > 5",
        "orig(this.items[0]) > 5",
    ]
    claims.append("this.count == orig(this.count)")
    annotated(tmp_path, text, "assert", ("exit", "Sum.bump", 3, *claims), in_place=True)
    javac(tmp_path / "Sum.java", into=tmp_path)
    assert java(tmp_path, "Sum", assertions="-da").stdout == "3\n"
    failure = re.search(
        r"AssertionError\s+at Sum.bump\(Sum.java:(\d+)", java(tmp_path, "Sum").stderr
    )
    line = (tmp_path / "Sum.java").read_text().splitlines()[int(failure[1]) - 1]
    assert "this.count == oldCount" in line


def test_users_text_stays_text_in_generated_java(tmp_path):
    text = "class Sum {\n  static void f(String s) { }\n}\n"
    claims = [r's.toString != "*/ \\u000a \" \n </script>"', 's.concat("*/ \u202e").isEmpty()']
    for style in STYLES:
        path = saved(tmp_path, text.replace("Sum", f"Sum{style}"), f"Sum{style}.java")
        invariants = report(("entry", f"Sum{style}.f", 2, *claims), path=path.name)
        (file,) = annotate(path, style, invariants=invariants, in_place=True)
        assert file.invariants == 2 and file.after.isascii()
    javac(*tmp_path.glob("*.java"), into=tmp_path)


SAVINGS = {
    "clean": (lambda text: text, "utf-8"),
    "crlf": (lambda text: text.replace("\n", "\r\n"), "utf-8"),
    "cr": (lambda text: text.replace("\n", "\r"), "utf-8"),
    "mixed": (lambda text: text.replace(";\n", ";\r\n"), "utf-8"),
    "bom": (lambda text: "\ufeff" + text, "utf-8"),
    "tabs": (lambda text: text.replace("    ", "\t").replace(") ", ")\t"), "utf-8"),
    "no last newline": (lambda text: text.rstrip(), "utf-8"),
    "trailing blanks": (lambda text: text.replace("{\n", "{  \n"), "utf-8"),
    "latin-1": (lambda text: text.replace("/* each */", "/* déjà */"), "windows-1252"),
    "utf-16": (lambda text: "\ufeff" + text.replace("each", "𝄞"), "utf-16-be"),
}


@pytest.mark.parametrize(
    ("style", "saving"),
    [("jml", "crlf"), ("comment", "crlf"), *(("assert", saving) for saving in SAVINGS)],
)
def test_a_second_run_changes_nothing_and_remove_restores_every_byte(
    tmp_path, mined, style, saving
):
    change, encoding = SAVINGS[saving]
    path = saved(tmp_path / "déjà vu", change(SHAPES.read_text()), SHAPES.name, encoding)
    original, options = path.read_bytes(), {"in_place": True, "encoding": encoding}
    (first,) = annotate(path, style, invariants=mined, **options)
    assert first.invariants > 50 and first.diff.count("\n+") > 50
    if saving == "crlf":
        assert not re.search(r"(?<!\r)\n", first.after)
    assert annotate(path, style, invariants=mined, **options)[0].diff == ""
    annotate(path, remove=True, **options)
    assert path.read_bytes() == original


@pytest.mark.parametrize("seed", range(9))
def test_any_layout_survives_the_round_trip(tmp_path, mined, seed):
    style = STYLES[seed % 3]
    generator = random.Random(seed)
    gaps = ["", " ", "\t", "\n", "\r\n  ", " // c\n", " /* c */ ", "/* a\n b */", "\n\n"]
    code = re.sub(r'"""[\s\S]*"""|//.*', lambda m: '""' * (m[0][0] == '"'), SHAPES.read_text())
    text = re.sub(r"(?<=[;{})])\s+", lambda m: generator.choice(gaps), code)
    path = saved(tmp_path, text, SHAPES.name)
    (file,) = annotate(path, style, invariants=mined, in_place=True)
    assert file.invariants > 50
    assert not parse(file.after.encode()).root_node.has_error
    assert annotate(path, remove=True)[0].after == text


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("aé𝄞\r\n"), st.booleans(), st.data())
def test_an_edit_lands_where_the_parser_saw_it_and_touches_nothing_else(text, has_bom, data):
    text = "\ufeff" * has_bom + text
    parsed = as_parsed(text)
    position = data.draw(st.integers(0, len(parsed)))
    offset = len(parsed[:position].encode())
    result = edited(text, [Edit(offset, offset, "!")])
    assert as_parsed(result) == f"{parsed[:position]}!{parsed[position:]}"
    assert result.replace("!", "") == text


def test_a_new_style_replaces_the_old(tmp_path):
    path = saved(tmp_path, SUM)
    expected = annotate(path, "jml", invariants=SUM_REPORT)[0].after
    annotate(path, "assert", invariants=SUM_REPORT, in_place=True)
    assert annotate(path, "jml", invariants=SUM_REPORT)[0].after == expected


def test_remove_follows_a_formatter_and_keeps_what_the_user_adopted(tmp_path):
    text = """\
class Sum {
    // tasseo
    void f(int n) {
        assert n > 0;
        while (n > 0) { // tasseo
            assert n
                >= 1; // tasseo: proved
            n--;
        } // tasseo
    }
}
"""
    assert annotate(saved(tmp_path, text), remove=True)[0].after.splitlines()[1:-2] == [
        "    // tasseo",
        "    void f(int n) {",
        "        assert n > 0;",
        "        while (n > 0)",
        "            n--;",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "while (n > 0)\n{ // tasseo\nn--;\nSystem.out.println(n);\n} // tasseo\n",
        "n--; // tasseo: proved\n",
        "assert n > 0; // tasseo\nint = ;\n",
    ],
)
def test_remove_refuses_to_take_the_users_code_with_it(tmp_path, body):
    text = f"class Sum {{\n  void f(int n) {{\n{textwrap.indent(body, '    ')}  }}\n}}\n"
    path = saved(tmp_path, text)
    with pytest.raises(TasseoError, match=r"Sum.java:\d+: "):
        annotate(path, remove=True, in_place=True)
    assert path.read_text() == text


def test_a_name_outside_the_charset_is_escaped(tmp_path):
    text = "class Sum {\n  void f(String s) { }\n}\n"
    point = ("entry", "Sum.f", 2, 's.startsWith("é€𝄞")')
    result = annotated(tmp_path, text, "assert", point, encoding="latin-1")
    assert added(result) == [r'assert s.startsWith("é\u20ac\ud834\udd1e");']


def test_in_place_keeps_links_and_modes_and_a_failed_write_loses_nothing(tmp_path, monkeypatch):
    path = saved(tmp_path / "real", SUM)
    path.chmod(0o640)
    link = tmp_path / "Sum.java"
    link.symlink_to(path)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError("disk full")))
        annotate(link, "jml", invariants=SUM_REPORT, in_place=True)
    assert path.read_text() == SUM
    annotate(link, "jml", invariants=SUM_REPORT, in_place=True)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    assert "requires" in path.read_text() and list(path.parent.iterdir()) == [path]


def test_copies_keep_their_folders_and_a_bad_file_stops_no_other(tmp_path, caplog):
    source = saved(tmp_path / "a", SUM)
    saved(tmp_path / "b", "class Other { }\n", "Other.java")
    saved(tmp_path, "class É { }", "Bad.java", "latin-1")
    for _ in range(2):
        annotate(tmp_path, "jml", invariants=SUM_REPORT, output=tmp_path / "out")
    copies = {p.relative_to(tmp_path / "out").as_posix() for p in tmp_path.glob("out/**/*.java")}
    assert copies == {"a/Sum.java", "b/Other.java"}
    assert source.read_text() == SUM and "--encoding" in caplog.text


def test_the_command_shows_a_diff_that_applies_and_saves_nothing(tmp_path):
    text = SUM.replace("\n", "\r\n").rstrip()
    path = saved(tmp_path, text, "my code/Sum.java")
    (tmp_path / "report.json").write_text(SUM_REPORT.to_json())
    arguments = ["my code", "--style", "assert", "--invariants", "report.json"]
    shown = tasseo(*arguments, cwd=tmp_path)
    assert shown.returncode == 0 and path.read_bytes() == text.encode()
    (record,) = json.loads(tasseo(*arguments, "--format", "json", cwd=tmp_path).stdout)["files"]
    assert (record["changed"], record["invariants"]) == (True, 4)
    expected = annotate(path, "assert", invariants=SUM_REPORT)[0].after
    subprocess.run(["git", "apply", "-p0"], input=shown.stdout, cwd=tmp_path, check=True)
    assert path.read_bytes() == expected.encode()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "out", "in_place": True}, "not both"),
        ({"output": "."}, "--in-place"),
        ({"output": "Sum.java"}, "needs a folder"),
        ({"invariants": report(("entry", "Sum.upTo", 2, "n >")), "in_place": True}, "neither"),
    ],
)
def test_bad_requests_are_refused(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    path = saved(tmp_path, SUM)
    with pytest.raises(TasseoError, match=message):
        annotate("Sum.java", **{"invariants": SUM_REPORT, **options})
    assert path.read_text() == SUM
