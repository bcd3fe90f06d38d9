"""What the paths and the Javadoc of a method suggest, before anything is proved."""

import pytest

from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.proposer.proposals import lines, propose


def proposed(members, method="m"):
    code = f"import java.time.*; import java.util.*;\nfinal class T {{\n{members}\n}}"
    unit = read_unit(Source("T.java", code))
    file = FileGoals(unit, find_points(unit))
    goals = lines(file, propose(file, Facts([unit])))
    return [goal.invariant.text for goal in goals if goal.point.method_name == method]


@pytest.mark.parametrize(
    ("members", "line"),
    [
        ("boolean m(int a, int b) { return (a > 0 || b > 0) && a != b; }",
         r"\result <==> (a > 0 || b > 0) && a != b"),
        ("int m(int a) { if (a < 0) return -1; if (a == 0) return 0; return 1; }",
         r"\result == (a < 0 ? -1 : a == 0 ? 0 : 1)"),
        ("long m(int a, int b) { long wide = a; return wide * b; }", r"\result == (long) a * b"),
        ("int m(int a) { a += 2; return a - 1; }", r"\result == \old(a) + 1"),
        ("int n; int m() { return n++; }",
         r"\result == \old(this.n) && this.n == \old(this.n) + 1"),
        ("private int n; public int n() { return n; } void m(int k) { n -= k; }",
         r"n() == \old(n()) - k"),
        ("int n, k; void m() { n = 0; }", r"\only_assigned(this.n)"),
        ("int n; boolean m() { if (n == 0) return false; n--; return true; }",
         r"!\result ==> \only_assigned(\nothing)"),
        ("Map<String, T> all = new HashMap<>(); void m(String k, T v) { all.put(k, v); }",
         "this.all.get(k) == v"),
        ("final Deque<T> all = new ArrayDeque<>(); T m() { return all.pop(); }",
         r"\result == \old(this.all.peek()) && this.all.size() == \old(this.all.size()) - 1"),
        ("final int[] a = {}; int n; void m(int x) { a[n++] = x; }",
         r"this.n == \old(this.n) + 1 && this.a[\old(this.n)] == x"),
        ("String m(String s) { return s == null ? null : s.trim(); }",
         r"\result == null <==> s == null"),
        ("LocalDate m(LocalDate d) { return d.plusDays(7); }", r"\result.equals(d.plusDays(7))"),
        ("record P(int x, int y) {} P m(int a) { return new P(a, a + 1); }",
         r"\result.x() == a && \result.y() == a + 1"),
        ("Optional<T> m(T t, int k) { return k > 0 ? Optional.of(t) : Optional.empty(); }",
         r"\result.isPresent() <==> k > 0"),
        ("int[] a; int sum() { int s = 0; for (int x : a) s += x; return s; }"
         "int m() { return sum() / 2; }", r"\result == sum() / 2"),
        ("static void check(boolean b) { if (!b) throw new IllegalStateException(); }"
         "void m(int a, int b) { check(0 <= a && a < b); }",
         "throws IllegalStateException when a < 0 || a >= b"),
        ("int m(int a, int b) { return a > 0 ? a / b : -a / b; }",
         "throws ArithmeticException when b == 0"),
        ("Integer m(LinkedList<Integer> all) { return all.remove(); }",
         r"all.size() == \old(all.size()) - 1"),
        ("void m(double d) { if (!(d > 0)) throw new Error(); }", "throws Error when !(d > 0)"),
        ("/** @throws IllegalArgumentException if {@code a} or b is negative */"
         "void m(int a, int b) { }", "throws IllegalArgumentException when a < 0 || b < 0"),
        ("/** @throws Error if the s is null or empty. */ void m(String s) { }",
         "throws Error when s == null || s.isEmpty()"),
        ("/** @return the name, never null */ String m() { return get(); } native String get();",
         r"\result != null"),
    ],
)  # fmt: skip
def test_it_writes_what_a_person_would(members, line):
    assert line in proposed(members)


def test_no_claim_calls_a_method_that_changes_something():
    members = """int n; int next() { for (int i = 0; i < 3; i++) n += i; return n; }
        int m() { return next() + 1; }"""
    assert not any("next()" in each for each in proposed(members))


def test_no_claim_leaves_out_a_cast_that_it_needs():
    members = "static int of(String s) { return s.length(); }"
    members += "int m(Object o) { return of((String) o); }"
    assert not any("of(o)" in each for each in proposed(members))


def test_guards_suggest_the_objects_invariants():
    members = """private final int low, high; int width() { return high - low; }
        T(int a, int b) { if (a > b) throw new IllegalArgumentException(); low = a; high = b; }"""
    assert "this.low <= this.high" in proposed(members, None)


def test_many_branches_cost_little():
    tests = "".join(f"if (a == {each}) n += b;" for each in range(400))
    returns = "".join(f"if (b == {each}) return {each};" for each in range(400))
    body = f"if (a < 0) throw new Error(); {tests} {returns} return 0;"
    members = f"int n; int m(int a, int b) {{ {body} }}"
    assert "throws Error when a < 0" in proposed(members)


@pytest.mark.parametrize(("words", "limit"), [("zero", "0"), ("zeroPoint", "zeroPoint")])
def test_javadoc_reads_zero_as_a_number_only_where_it_is_the_whole_word(words, limit):
    javadoc = f"/** @throws IllegalArgumentException if n is less than {words} */"
    (line,) = proposed(javadoc + " void m(int n, int zeroPoint) { }")
    assert f"n < {limit}" in line
