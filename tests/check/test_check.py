import json
import subprocess
import sys
from pathlib import Path

import pytest
from check.checking import checked, lay_out, verdicts
from java.javac import modern_jdk

from tasseo.api.check import check
from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.invariants.terms import Sort
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import Program
from tasseo.runtime.jdk import find_jdk

WALK = """\
import java.util.*;
public class Main {
    static int twice(int n) { // entry: n >= 0 // exit: \\result == 2 * n ;; \\result > \\old(n)
        int sum = 0;
        while (n > 0) { // loop: n >= 1 ;; sum <= 4
            sum += 2;
            n--;
        }
        return sum;
    }
    static void unused(int k) { } // entry: k > 0
    public static void main(String[] args) {
        System.out.println(twice(new Scanner(System.in).nextInt()));
    }
}
"""


def tasseo(folder, *words):
    command = [sys.executable, "-m", "tasseo", "check", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_each_invariant_is_observed_refuted_or_unchecked(tmp_path):
    found = checked(tmp_path, WALK, ["2", "4", "0", "5"])
    assert verdicts(found) == {
        "n >= 0": 4,
        "\\result == 2 * n": 4,
        "\\result > \\old(n)": "refuted",
        "n >= 1": 11,
        "sum <= 4": "refuted",
        "k > 0": "stated",
    }
    assert found["k > 0"].unchecked == "not reached"
    assert found["sum <= 4"].counterexample == {"run": "2.txt", "values": {"sum": "6"}}
    assert found["\\result > \\old(n)"].counterexample == {
        "run": "3.txt",
        "values": {"return": "0", "orig(n)": "0"},
    }


def test_each_kind_of_point_is_tested_where_the_miner_samples_it(tmp_path):
    code = """\
    public class Main { // class: made >= 0 ;; Main.made == 0 // object: size >= 0 ;; isSound()
        static int made;
        private int size = -1;
        private final int limit;
        Main(int limit) { // exit: this.limit == limit ;; size * limit == 0 ;; HIDING
            this.limit = limit;
            size = 0;
            made++;
        }
        boolean isSound() { return size <= limit; }
        private void helper() { size = -size; }
        int grow(int size) { // throw: size > 2 ;; this.size == -7 // exit: return <= this.limit
            helper(); helper();
            if (size > 2) { this.size = -7; throw new IllegalStateException(); }
            try {
                if (size == 0) return -1; // return: return == -1 ;; this.size == 1
                return this.size; // return: return > 0
            } finally { this.size++; }
        }
        public static void main(String[] args) {
            Main one = new Main(5);
            one.grow(0); one.grow(-1); one.grow(2);
            try { one.grow(3); } catch (IllegalStateException expected) { }
        }
    }"""
    hiding = "java.util.stream.IntStream.of(7).allMatch(size -> size == 7)"
    assert verdicts(checked(tmp_path, code.replace("HIDING", hiding))) == {
        hiding: 1,
        "made >= 0": 11,
        "Main.made == 0": "refuted",
        "size >= 0": 8,
        "isSound()": 8,
        "this.limit == limit": 1,
        "size * limit == 0": 1,
        "size > 2": 1,
        "this.size == -7": 1,
        "return <= this.limit": 3,
        "return == -1": 1,
        "this.size == 1": 1,
        "return > 0": 2,
    }


def test_old_values_null_owners_and_stray_indices(tmp_path):
    claims = [
        "a[] == orig(a[])",
        "size(a[]) == 2",
        "a[i] > 0",
        "a[0..i] elements > 0",
        "orig(a[]) elements <= 2",
        "a == null || a[0] == \\old(a[0]) + 1",
        "\\old(a.length) * 2 == 4",
        "\\old(i + 1000) == \\old(1000 + i)",
        "java.util.stream.IntStream.range(0, 3).allMatch(k -> k + i >= 0)",
        "(a[i] > 0)  ==>  (i < 2)",
    ]
    code = """\
    public class Main {
        static void bump(int[] a, int i) { // exit: CLAIMS
            if (a != null) a[0]++;
            a = new int[9];
            i = -9;
        }
        public static void main(String[] args) { bump(null, 0); bump(new int[] {1, 2}, 2); }
    }""".replace("CLAIMS", " ;; ".join(claims))
    found = checked(tmp_path, code)
    assert list(verdicts(found).values()) == [
        *("refuted", 2, "refuted", "refuted", 2, 2, "refuted", 2, 2, 2)
    ]
    assert found[claims[0]].counterexample["values"] == {"a[]": "[2, 2]", "orig(a[])": "[1, 2]"}
    assert found[claims[1]].java == "\\old(a) == null || \\old(a).length == 2"
    assert found[claims[2]].counterexample["threw"] == "java.lang.ArrayIndexOutOfBoundsException"
    assert found[claims[6]].counterexample["threw"] == "java.lang.NullPointerException"


def test_only_one_value_means_one_object_within_each_run(tmp_path):
    code = """\
    public class Main {
        public String toString() { throw new AssertionError(); }
        public static void main(String[] args) {
            Object kept = new Object();
            Main other = new Main();
            String copy = new String("x");
            int big = 1000;
            for (int i = 0; i < 3; i++) { // loop: CLAIMS
                copy = new String(copy);
                other = new Main();
            }
        }
    }"""
    names = ["kept", "big", "copy.toString", "copy", "other", "i"]
    claims = " ;; ".join(f"{name} has only one value" for name in names)
    found = checked(tmp_path, code.replace("CLAIMS", claims), ["", ""])
    assert list(verdicts(found).values()) == [6, 6, 6, "refuted", "refuted", "refuted"]
    assert found["other has only one value"].counterexample["earlier"].startswith("Main@")


def test_a_run_that_exits_crashes_or_hangs_counts_as_far_as_it_got(tmp_path, caplog):
    code = """\
    public class Main {
        static void act(int n) { // entry: n >= 0 ;; n < 3 // throw: n == 2
            if (n == 1) System.exit(4);
            if (n == 2) throw new IllegalStateException();
            while (n == 3) Thread.yield(); // loop: n == 3
        }
        public static void main(String[] a) { act(new java.util.Scanner(System.in).nextInt()); }
    }"""
    found = verdicts(checked(tmp_path, code, ["1", "2", "3", "0"], timeout=2))
    assert (found["n >= 0"], found["n < 3"], found["n == 2"]) == (4, "refuted", 1)
    assert "threw java.lang.IllegalStateException at Main.java:4" in caplog.text
    assert "3 of 4 runs failed" in caplog.text


def test_a_costly_invariant_is_set_aside_and_a_cheap_one_is_not(tmp_path, caplog):
    code = """\
    public class Main {
        public static void main(String[] args) {
            int[] table = new int[1_000_000];
            for (int i = 0; i < 300_000; i++) // loop: table[] elements >= 0 ;; i < 299999
                table[i] = i;
        }
    }"""
    found = verdicts(checked(tmp_path, code))
    assert 0 < found["table[] elements >= 0"] < 300_000
    assert found["i < 299999"] == "refuted"
    assert "could not be evaluated at every visit" in caplog.text


def test_a_saved_report_is_a_gate_after_lines_have_moved(tmp_path, caplog):
    lay_out(tmp_path, WALK, [str(n) for n in range(12)])
    source, inputs = tmp_path / "Main.java", tmp_path / "inputs"
    saved = mine(source, inputs=inputs)
    source.write_text("// A new heading.\n\n" + WALK.replace("sum += 2;", "\n sum -= 2;"))
    report = check(source, saved, inputs=inputs)
    refuted = {(p.kind, p.line) for _, p, i in report.invariants() if i.evidence == "refuted"}
    assert ("loop", 7) in refuted
    assert report.gone is None

    source.write_text("public class Main { public static void main(String[] args) { } }")
    report = check(source, saved, inputs=inputs)
    assert ("loop", 5) in [(p.kind, p.line) for file in report.gone for p in file.points]
    assert "this point is gone: loop of Main.twice(int)" in caplog.text


def test_fuzzing_finds_what_the_inputs_miss_and_gives_the_input(tmp_path):
    code = """\
    public class Main {
        static void use(int n, int[] a) { } // entry: a[] sorted by <= ;; n == size(a[])
        public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            int[] a = new int[in.nextInt()];
            for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
            use(a.length, a);
        }
    }"""
    found = checked(tmp_path, code, ["4\n1 2 3 4\n", "3\n5 6 9\n"], fuzz=30, timeout=60)
    assert found["n == size(a[])"].samples == 32
    counterexample = found["a[] sorted by <="].counterexample
    numbers = [int(word) for word in counterexample["input"].split()[1:]]
    assert counterexample["run"].startswith("fuzz-")
    assert counterexample["values"] == {"a[]": str(numbers)}
    assert numbers != sorted(numbers)


def test_a_generated_input_that_the_program_rejects_refutes_nothing(tmp_path, caplog):
    code = """\
    public class Main {
        static void use(int n) { if (n < 0) throw new Error(); } // entry: n >= 0
        public static void main(String[] a) { use(new java.util.Scanner(System.in).nextInt()); }
    }"""
    assert checked(tmp_path, code, ["3"], fuzz=20, timeout=60)["n >= 0"].evidence == "observed"
    assert "of 20 generated inputs failed to run" in caplog.text


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("m >= 1", r"stated.json:\d+: .*`m` is not in scope"),
        ("n >= ", r"stated.json:\d+: .*neither Daikon's notation nor a Java expression"),
        ("n++ > 0", "side effects"),
        ("n * 2", r"`n \* 2` at .*Main.java:5 .*expected a boolean"),
        ("missing(n) > 0", r"Main.java:5: `missing\(n\) > 0` does not compile: cannot find symbol"),
    ],
)
def test_a_bad_invariant_is_named_with_its_place(tmp_path, text, problem):
    with pytest.raises(TasseoError, match=problem):
        checked(tmp_path, "/* é😀 */" + WALK.replace("sum <= 4", text))


def test_a_claim_that_javac_refuses_costs_only_itself(tmp_path, caplog):
    code = """\
    public class Main {
        static int total;
        static void use(int Main, int[] a) { } // exit: total == 0 ;; a[] == orig(a[])
        public static void main(String[] args) { use(1, new int[2]); }
    }"""
    assert verdicts(checked(tmp_path, code)) == {"total == 0": "stated", "a[] == orig(a[])": 1}
    assert "`total == 0` does not compile" in caplog.text


def test_the_command_line_gives_a_status_and_a_report_that_reads_back(tmp_path):
    folder = tmp_path / "café dir"
    lay_out(folder, WALK, ["1", "4"])
    (folder / "Main.java").write_bytes(b"\xef\xbb\xbf" + WALK.replace("\n", "\r\n").encode())
    words = ["Main.java", "--invariants", "stated.json", "--inputs", "inputs"]
    refuted = tasseo(folder, *words)
    assert refuted.returncode == 1
    assert "sum = 6" in refuted.stdout
    (folder / "inputs" / "2.txt").unlink()
    assert tasseo(folder, *words, "--format", "json", "-o", "out.json").returncode == 0
    assert [run.name for run in Report.load(folder / "out.json").runs] == ["1.txt"]
    for bad in (words[:3], [*words[:3], "--fuzz", "3", "--", "java", "Main"]):
        result = tasseo(folder, *bad)
        assert (result.returncode, result.stderr[:7]) == (2, "error: ")


def test_without_a_report_the_predicted_invariants_are_checked(tmp_path):
    lay_out(tmp_path, WALK, ["3", "5"])
    report = check(tmp_path / "Main.java", inputs=tmp_path / "inputs")
    in_loop = {i.java: i.samples for _, p, i in report.invariants() if p.kind == "loop"}
    assert in_loop["n >= 1"] == 8
    assert all(i.evidence == "predicted" for _, p, i in report.invariants() if p.method == "unused")


def test_every_construct_can_be_checked(tmp_path, caplog, monkeypatch):
    """Each term at each point, in a claim whose Java has to compile there."""
    monkeypatch.setenv("JAVA_HOME", str(modern_jdk().javac.parent.parent))
    code = (Path(__file__).parent.parent / "java" / "Constructs.java").read_text("utf-8")
    lay_out(tmp_path, "public class Main { public static void main(String[] args) { } }")
    (tmp_path / "Constructs.java").write_text(code.replace("größe;", "size;", 1), "utf-8")
    file = Vocabularies(Program([]).unit(str(tmp_path / "Constructs.java")))

    def claims(point):
        for term in file[point].terms:
            about = " elements" if term.is_sequence else ""
            other = {Sort.BOOLEAN: "true", Sort.INTEGER: "0", Sort.REAL: "0.0"}.get(
                term.sort, "null"
            )
            yield Invariant(f"{term}{about} != {other}")

    points = [PointReport.of(point, list(claims(point))) for point in file.points]
    report = Report([FileReport(file.unit.source.path, points)])
    assert len(list(check(tmp_path, report, inputs=tmp_path / "inputs").invariants())) > 500
    assert not caplog.text


def test_under_a_command_a_counterexample_names_the_test(tmp_path):
    lay_out(tmp_path, WALK)
    # All that marks a test is that a framework's class called it, by reflection.
    (tmp_path / "Runner.java").write_text(
        """package org.junit;
        public class Runner {
            public static void main(String[] names) throws Exception {
                for (String name : names) Class.forName("MainTest").getMethod(name).invoke(null);
            }
        }"""
    )
    (tmp_path / "MainTest.java").write_text(
        """public class MainTest {
            public static void small() { Main.twice(1); }
            public static void large() { Main.twice(9); }
        }"""
    )
    jdk = find_jdk()
    subprocess.run([jdk.javac, "-d", tmp_path / "out", *tmp_path.glob("*.java")], check=True)
    command = [jdk.java, "-cp", "out", "org.junit.Runner", "small", "large"]
    words = ["Main.java", "--invariants", "stated.json", "--format", "json"]
    result = tasseo(tmp_path, *words, "--", *command)
    points = json.loads(result.stdout)["files"][0]["points"]
    found = {each["text"]: each for point in points for each in point["invariants"]}
    assert result.returncode == 1
    assert found["n >= 1"]["samples"] == 10
    assert found["sum <= 4"]["counterexample"] == {"run": "MainTest.large", "values": {"sum": "6"}}

    saved = tmp_path / "stated.json"
    saved.write_text(saved.read_text().replace("sum <= 4", "sum * 4 == true"))
    result = tasseo(tmp_path, *words, "--", *command)
    assert result.returncode == 2
    assert "`sum * 4 == true` does not compile" in result.stderr


def test_a_method_with_hundreds_of_returns_can_be_checked(tmp_path):
    cases = "\n".join(f"case {n}: return {n}; // return: return == {n}" for n in range(200))
    code = """public class Main {
        static int pick(int n) { switch (n) {\nCASES\n} return -1; }
        static int cancelled() {
            try { return 1; } finally { for (;;) try { return 2; } finally { break; } }
        }
        public static void main(String[] args) { if (cancelled() == 1) pick(150); }
    }""".replace("CASES", cases)
    assert verdicts(checked(tmp_path, code))["return == 150"] == 1
