"""Contracts that stand in the source, as JML comments and as annotations."""

import re

import pytest

from tasseo.api.check import check
from tasseo.api.prove import prove
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.invariants.stated import add_stated
from tasseo.java.program import Program

# A line that ends in `// no` states something that the run of `main` breaks.
PROGRAM = r"""
interface Shape {
    //@ ensures \result >= side; // no
    int grow(int side);
}
public class Main implements Shape {
    //@ public invariant cash >= 0;
    private /*@ spec_public @*/ int cash;
    private int spent;
    //@ private invariant spent < 5; // no
    //@formatter:off

    /*@ public normal_behavior
      @   requires 0 < amount && amount <= cash;
      @   assignable cash, spent;
      @   ensures cash == \old(cash)
      @       - amount;
      @   ensures spent == \old(spent); // no
      @ also
      @ public exceptional_behavior
      @   requires amount <= 0;
      @   signals_only IllegalArgumentException;
      @   signals (IllegalArgumentException e) e.getMessage().isEmpty(); // no
      @*/
    @Deprecated
    public void pay(int amount) {
        if (amount <= 0) throw new IllegalArgumentException("no; never");
        cash -= amount;
        spent += amount;
    }

    //@ requires 0 <= x && x < 100;
    //@ assignable \nothing; // no
    public void fill(int x) { cash = x; }

    //@ requires a != null;
    //@ requires a.length > 2; // no
    //@ ensures \forall int k; 0 <= k && k < a.length; a[k] <= \result;
    static int top(int[] a) {
        int best = Integer.MIN_VALUE;
        //@ maintaining (\forall int k; 0 <= k && k < i; a[k] <= best);
        //@ loop_invariant best < 0; // no
        //@ decreases a.length - i;
        for (int i = 0; i < a.length; i++) best = Math.max(best, a[i]);
        return best;
    }

    public int grow(int n) { return n - 1; } // no

    public static void main(String[] args) {
        Main till = new Main();
        till.fill(20);
        till.pay(7);
        try { till.pay(0); } catch (IllegalArgumentException expected) { }
        top(new int[] {4, 9});
        till.grow(3);
    }
}
""".replace("side; // no", "side;")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs" / "1.txt").touch()
    (tmp_path / "Main.java").write_text(PROGRAM)
    return tmp_path / "Main.java"


def test_check_refutes_a_false_clause_at_its_own_line(source):
    report = check(source, inputs=source.with_name("inputs"))
    found = [each for _, _, each in report.invariants()]
    false = {n for n, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("// no")}
    assert {each.line for each in found if each.evidence == "refuted"} == false
    assert all(each.line for each in found)
    assert [each.line for each in found if each.unchecked] == []


def test_prove_assumes_preconditions_and_shows_the_verdicts(source):
    stated = {i.line: i for _, _, i in prove(source).invariants() if i.line}
    lines = PROGRAM.split("\n")
    proved = [
        lines[n - 1].strip() for n, each in sorted(stated.items()) if each.evidence == "proved"
    ]
    assert "//@ public invariant cash >= 0;" in proved
    assert r"@   ensures cash == \old(cash)" in proved
    assert sum("forall" in each for each in proved) == 2
    assert not any(each.endswith("// no") for each in proved)
    assert not any(each.routine for each in stated.values())


def stated_in(tmp_path, code, saved=None):
    (tmp_path / "A.java").write_text(code)
    goals = find_goals(saved or Report(), Program([str(tmp_path / "A.java")]).units())
    add_stated(goals.files)
    return goals.report()


def texts(report):
    return [f"{point.kind}: {each.text}" for _, point, each in report.invariants()]


def test_each_mistake_is_named_with_its_line(tmp_path):
    code = "class A {\n//@ requires y > 0;\n//@ ensure true;\n/*@ ensures\n\\result >; @*/\n"
    with pytest.raises(TasseoError) as raised:
        stated_in(tmp_path, code + "int f(int x) { return x; } }")
    assert sorted(re.findall(r"A.java:(\d):", str(raised.value))) == ["2", "3", "4"]
    assert "Did you mean `ensures`?" in str(raised.value)


def test_jml_that_cannot_be_read_is_left_out_with_a_warning(tmp_path, caplog):
    code = "class A {\n//@ ghost int seen;\n//@ ensures \\fresh(\\result);\n//@ ensures seen > 0;\n"
    report = stated_in(tmp_path, code + "//@ ensures \\result != null;\nA f() { return this; } }")
    assert texts(report) == ["exit: \\result != null"]
    assert re.findall(r"A.java:(\d):", caplog.text) == ["3", "4"]


def test_nested_cases_old_names_and_bare_quantifiers_are_read(tmp_path):
    code = r"""class A {
    /*@ LengthIs(3) */ int[] a;
    //@ model pure int twice(int n) { return 2 * n; }
    /*@ requires a != null; old int n = a.length;
      @ {| requires n > 0; ensures \result == n;
      @ also requires n == 0; ensures \forall int i; 0 <= i < n; \forall int j; 0 <= j < i; true;
      @ |} @*/
    int f() { return a.length; } }"""
    assert texts(stated_in(tmp_path, code)) == [
        "entry: ((a != null) && ((a.length) > 0)) || ((a != null) && ((a.length) == 0))",
        r"exit: \old((a != null) && ((a.length) > 0)) ==> (\result == \old(a.length))",
        r"exit: \old((a != null) && ((a.length) == 0)) ==> (\forall int i; 0 <= i < \old(a.length);"
        r" \forall int j; 0 <= j < i; true)",
    ]


def test_a_saved_copy_of_a_contract_follows_the_source(tmp_path):
    code = "class A {\n//@ ensures \\result > x;\nint f(int x) { return x + 1; } }"
    saved = stated_in(tmp_path, code)
    edited = stated_in(tmp_path, code.replace("> x", "!= x"), saved)
    assert texts(edited) == ["exit: \\result != x"]


def test_annotations_are_contracts(tmp_path):
    report = stated_in(
        tmp_path,
        """
import jakarta.validation.constraints.*;
import java.util.*;
import org.jspecify.annotations.*;
@NullMarked class A<T> {
    @Min(1) @Max(value = 9) private int rank;
    private final String name = "";
    private String later;
    @Size(max = 3) String f(@Positive Long n, @Nullable String s, T t, int @Nullable [] a) {
        return "";
    }
    @NullUnmarked void g(String s, @NonNull String t, @NotEmpty List<String> u,
                         @Min(value = 1, groups = A.class) int v, Map.@NonNull Entry<T, T> w) { }
}""",
    )
    assert texts(report) == [
        *("object: this.rank >= 1", "object: this.rank <= 9", "object: this.name != null"),
        *("entry: n == null || n > 0", "entry: n != null"),
        *("exit: \\result == null || \\result.length() <= 3", "exit: \\result != null"),
        *("entry: t != null", "entry: u != null && u.size() > 0", "entry: w != null"),
    ]


def test_a_package_may_be_null_marked(tmp_path):
    (tmp_path / "package-info.java").write_text("@org.jspecify.annotations.NullMarked package p;")
    ((_, _, implied),) = stated_in(tmp_path, "package p; class A { void f(A a) { } }").invariants()
    assert (implied.text, implied.assume, implied.routine) == ("a != null", True, True)
