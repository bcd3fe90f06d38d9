import json
import os
import subprocess
import sys

import pytest

import tasseo

WALK = """\
import java.util.Scanner;
public class Walk {
    static long travelled(int[] steps) {
        long total = 0;
        for (int i = 0; i < steps.length; i++) {
            total += Math.abs(steps[i]);
        }
        return total;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int cases = in.nextInt();
        while (cases-- > 0) {
            int from = in.nextInt(), to = in.nextInt();
            while (from <= to) {
                System.out.println(travelled(new int[from++]));
            }
        }
    }
}
"""


@pytest.fixture
def walk(tmp_path):
    (tmp_path / "Walk.java").write_text(WALK)
    return tmp_path / "Walk.java"


def texts(report, line=None, kind=None):
    return [
        each.text
        for _, point, each in report.invariants()
        if line in (None, point.line) and kind in (None, point.kind)
    ]


def run(*arguments, **settings):
    command = [sys.executable, "-m", "tasseo", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **settings)


@pytest.mark.parametrize("options", [{}, {"strategy": "direct"}, {"backward": True}])
def test_guards_and_counters_are_predicted_by_every_strategy(walk, options):
    report = tasseo.predict(walk, **options)
    assert {"i >= 0", "i <= size(steps[])-1"} <= set(texts(report, 5))
    assert "steps[] == orig(steps[])" in texts(report, 3, "exit")
    assert "cases >= 0" in texts(report, 13)
    assert "from <= to" in texts(report, 15)


def test_a_prediction_follows_the_code_and_not_the_names():
    loop = "class A { void f(int n) { for (int i = n; i > 0; i--) { System.out.println(i); } } }"
    predicted = texts(tasseo.predict_source(loop), kind="loop")
    assert {"i >= 1", "n >= i"} <= set(predicted)
    assert "n > i" not in predicted


def test_an_oracle_keeps_its_points_and_informs_the_later_ones(tmp_path):
    code = "class A { int f(int[] a, int k) {\n for (int i = 0; i < a.length; i++) a[i] += k;\n"
    code += " for (int j = 0; j < a.length; j++) a[j] *= k;\n return 0; } }"
    (tmp_path / "A.java").write_text(code)

    def after(text, evidence="observed"):
        point = {"kind": "loop", "class": "A", "method": "f", "line": 2}
        point["invariants"] = [{"text": text, "evidence": evidence}]
        saved = {"files": [{"path": str(tmp_path / "A.java"), "points": [point]}]}
        (tmp_path / "mined.json").write_text(json.dumps(saved))
        return tasseo.predict(tmp_path / "A.java", oracle=tmp_path / "mined.json")

    report = after("k >= 2")
    assert [(e.text, e.evidence) for _, p, e in report.invariants() if p.line == 2] == [
        ("k >= 2", "observed")
    ]
    assert "k >= 2" in texts(report, 3)
    assert "k >= 2" not in texts(after("k >= 2", "refuted"))


def test_a_method_that_returns_null_is_not_said_never_to():
    code = """public class Names {
        public static String trimmed(String name) {
            if (name == null) return null;
            return name.trim();
        }
        public static String greeting(String name) { return "Hello, " + name.trim(); } }"""
    report = tasseo.predict_source(code)
    assert not {"name != null", "return != null"} & set(texts(report, 2))
    assert {"name != null", "return != null"} <= set(texts(report, 6))


def test_the_json_report_follows_the_contract(walk):
    stored = json.loads(run("predict", walk, "--format", "json").stdout)
    assert stored["version"] == 1
    assert stored["files"][0]["path"] == str(walk)
    point = next(point for point in stored["files"][0]["points"] if point["line"] == 15)
    assert (point["kind"], point["class"], point["method"]) == ("loop", "Walk", "main")
    assert (point["column"], point["signature"]) == (13, "main(String[])")
    guard = next(each for each in point["invariants"] if each["text"] == "from <= to")
    assert (guard["kind"], guard["java"], guard["evidence"]) == ("comp", "from <= to", "predicted")
    assert 0.9 <= guard["confidence"] < 1


def test_the_text_view_hides_routine_invariants_unless_asked(walk):
    assert "args != null" not in run("predict", walk).stdout
    assert "args != null" in run("predict", walk, "--all").stdout


def test_a_line_picks_the_innermost_loop_or_method(walk):
    def points(line):
        return {(p.kind, p.line) for p in tasseo.predict(walk, line=line).files[0].points}

    assert points(16) == {("loop", 15)}
    assert points(14) == {("loop", 13)}
    assert points(8) == {("entry", 3), ("exit", 3)}
    with pytest.raises(tasseo.TasseoError, match="no loop or method"):
        points(1)


def test_predicting_needs_no_jdk_and_no_heavy_library(walk):
    script = (
        "import sys, tasseo; tasseo.predict(sys.argv[1]);"
        "print(*{'torch', 'z3', 'pyarrow', 'scipy', 'pydantic'} & sys.modules.keys())"
    )
    bare = {**os.environ, "PATH": "", "JAVA_HOME": ""}
    done = subprocess.run([sys.executable, "-c", script, walk], capture_output=True, env=bare)
    assert (done.returncode, done.stdout.strip()) == (0, b"")


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (WALK.replace("\n", "\r\n").encode(), "utf-8"),
        (WALK.encode("utf-8-sig"), "utf-8"),
        (WALK.rstrip().encode(), "utf-8"),
        (WALK.encode("utf-16"), "utf-16"),
        (f"{WALK}// café".encode("windows-1252"), "windows-1252"),
    ],
    ids=["crlf", "bom", "no last newline", "utf-16", "windows-1252"],
)
def test_a_file_as_people_save_it_gives_the_same_report(walk, saved, encoding):
    clean = tasseo.predict(walk)
    walk.write_bytes(saved)
    assert tasseo.predict(walk, encoding=encoding) == clean


def test_one_bad_file_does_not_stop_a_folder(walk):
    walk.with_name("Latin.java").write_bytes("class Caf\xe9 {}".encode("latin-1"))
    broken = WALK.replace("long total = 0;", "long total = ;")
    walk.with_name("Broken.java").write_text(broken)
    done = run("predict", walk.parent, "--format", "json")
    assert done.returncode == 0
    assert "Latin.java" in done.stderr and "--encoding" in done.stderr
    assert "Broken.java:4" in done.stderr
    broken_report, _ = json.loads(done.stdout)["files"]
    assert {point["method"] for point in broken_report["points"]} == {"main"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "no .java file"),
        (["Missing.java"], "no such file"),
        (["Walk.java", "--encoding", "klingon"], "--encoding"),
        (["Walk.java", "--model", "huge"], "--model"),
        (["Walk.java", "--model", "empty"], "not a model"),
        (["Walk.java", "--strategy", "direct", "--backward"], "--backward"),
        (["Walk.java", "--oracle", "missing.json"], "missing.json"),
        (["Walk.java", "--oracle", "missing.json", "--backward"], "--oracle"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(walk, arguments, message):
    walk.with_name("empty").mkdir()
    done = run("predict", *arguments, cwd=walk.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and len(done.stderr.splitlines()) == 1


def test_several_processes_give_the_same_report(tmp_path):
    for number in range(4):
        (tmp_path / f"Walk{number}.java").write_text(WALK + "/" * 200_000)
    assert tasseo.predict(tmp_path, workers=2) == tasseo.predict(tmp_path)


def test_the_pairs_of_a_crowded_method_are_capped():
    from tasseo.invariants.vocabulary import MAX_PAIRS, Vocabularies
    from tasseo.java.program import read_unit
    from tasseo.java.source import Source

    names = [f"v{number}" for number in range(100)]
    code = f"""class A {{ void f(int {", int ".join(names)}) {{
        for (int i = 0; i < v0; i++) {{ v1 += {" + ".join(names)}; }} }} }}"""
    file = Vocabularies(read_unit(Source("A.java", code)))
    assert max(len(file[point].pairs) for point in file.points) == MAX_PAIRS
    assert {"i >= 0", "i < v0"} <= set(texts(tasseo.predict_source(code), kind="loop"))


def test_a_method_of_a_large_class_is_guessed_at_only_for_the_fields_that_it_uses():
    def guessed(count):
        fields = "".join(f"private int n{number};" for number in range(count))
        code = f"class Tally {{ {fields} void bump() {{ n0++; }} }}"
        return " ".join(texts(tasseo.predict_source(code), kind="exit"))

    assert "this.n1" in guessed(3)
    assert "this.n0" in guessed(12)
    assert "this.n1" not in guessed(12)
