"""Every form that a contract may have is evaluated by `check`, and survives being spelled anew."""

import pytest
from check.checking import lay_out
from prover.marks import marked

from tasseo.api.check import check
from tasseo.invariants.goals import find_goals
from tasseo.invariants.spelling import jml_text
from tasseo.java.program import Program

# `yes` holds on the run of `main`, and `no` does not.
PROGRAM = r"""
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
public final class T { //: object yes total() == (\sum int k; 0 <= k && k < log.size(); log.get(k))
    enum Outcome { DONE, REFUSED }
    static final long LIMIT = 100;
    static int calls;
    private final List<Long> log = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final int[][] grid = {{1, 2}, {3, 4}};
    private final Other other = new Other();
    private long balance;
    private String note;

    public long total() { return balance; }
    //: exit yes \result == total() && \only_assigned(\nothing)

    public long at(int k) { return log.get(k); }

    private int of(String key) { return counts.get(key); }

    static int deep(int n) { return n < 0 ? 1 / (n + 1) : deep(n + 1); }
    //: throw yes \old(n == -1)

    public Outcome add(String key, long amount) {
    //: exit yes \result == (amount > LIMIT ? Outcome.REFUSED : Outcome.DONE)
    //: exit yes \result == Outcome.REFUSED ==> \only_assigned(\nothing)
    //: exit no \only_assigned(\nothing)
    //: exit yes \only_assigned(balance, log, counts, note)
    //: exit yes \only_assigned(this)
    //: exit no \only_assigned(balance, counts, note)
    //: exit no \only_assigned(balance, log, note)
    //: exit no \only_assigned(log, counts, note)
    //: exit yes \result.name().toLowerCase().startsWith("d") <==> total() > \old(total())
    //: exit yes amount <= LIMIT ==> note.equals(key.trim() + ":" + (amount + 1))
    //: exit yes \old(note != null) ==> \old(note.length()) > 2
    //: exit no \old(note.length()) * 2 > 2
    //: exit yes amount <= LIMIT ==> counts.get(key) == \old(counts.getOrDefault(key, 0)) + 1
    //: exit yes amount > LIMIT ==> Objects.equals(counts.get(key), \old(counts.get(key)))
    //: exit yes (\forall int k; 0 <= k && k < \old(log.size()); at(k) == \old(at(k)))
    //: exit yes (\forall int k; 0 <= k && k < log.size() - 1; at(k) == \old(at(k)))
    //: exit no (\forall int k; 0 <= k && k < log.size(); at(k) == \old(at(k)))
    //: exit yes (\forall String s; \old(counts.containsKey(s)); of(s) >= \old(of(s)))
    //: exit no (\forall String s; \old(counts.containsKey(s)); of(s) == \old(of(s)))
    //: exit yes (\forall Long x; log.contains(x); x <= LIMIT)
    //: exit yes \old((\forall int k; 0 <= k && k < log.size(); at(k) > 0))
    //: exit yes (\num_of int k; 0 <= k && k < log.size(); at(k) > 0) == log.size()
    //: exit yes (\max int k; 0 <= k && k < log.size(); at(k)) <= Math.min(LIMIT, balance)
    //: entry yes throws NullPointerException when note.isEmpty()
    //: entry no throws IllegalStateException when note.length() > 2
        if (amount > LIMIT) return Outcome.REFUSED;
        balance += amount;
        log.add(amount);
        counts.merge(key, 1, Integer::sum);
        note = key.trim() + ":" + (amount + 1);
        return Outcome.DONE;
    }

    void poke(int[] a, Other given) { a[0]++; given.touch(); other.touch(); grid[1][0]++; calls++; }
    //: exit yes \only_assigned(a, given, other, grid, calls)
    //: exit yes given.hidden == orig(given.hidden)+1
    //: exit yes \old(given.seen.isEmpty()) && given.seen.get(0) * 2 == other.hidden + 1
    //: exit no given.seen[] elements > 1
    //: exit no \only_assigned(given, other, grid, calls)
    //: exit no \only_assigned(a, other, grid, calls)
    //: exit no \only_assigned(a, given, grid, calls)
    //: exit no \only_assigned(a, given, other, calls)
    //: exit no \only_assigned(a, given, other, grid)
    //: exit yes (\forall int i, j; 0 <= i < 2 && 0 <= j <= i; grid[i][j] >= \old(grid[i][j]))
    //: exit no (\forall int i, j; 0 <= i < 2 && 0 <= j <= i; grid[i][j] == \old(grid[i][j]))

    static int cubes(int n, Object tag) {
    //: exit yes 4 * \result == n * n * (n + 1) * (n + 1)
    //: exit yes \result == (\sum int k; 1 <= k && k <= n && k != 0; k * k * k)
    //: exit no \result == (\sum int k; 1 <= k && k < n; k * k * k)
    //: exit yes (\product long k; 1 <= k && k <= n; k) / 2 == 12
    //: exit yes (\num_of int i, j; 0 <= i && i < j && j < n; true) == 6
    //: exit yes n > 0 ==> \result == cubes(n - 1, tag) + n * n * n
    //: exit yes tag instanceof String ==> ((String) tag).length() == (byte) (n + 256)
    //: exit yes n > 0 ==> tag instanceof String s && s.length() == n
        int sum = 0;
        for (int i = 1; i <= n; i++) sum += i * i * i;
        //: loop yes sum == (\sum int k; 0 <= k && k < i; k * k * k + i - i)
        return sum;
    }

    public static void main(String[] args) {
        T t = new T();
        for (long amount : new long[] {5, 500, 7, 9}) t.add(amount == 7 ? "b " : "a", amount);
        t.total();
        t.poke(new int[1], new Other());
        cubes(4, "four");
        try { deep(-1); } catch (ArithmeticException expected) { }
        try { deep(0); } catch (StackOverflowError expected) { }
    }
}
class Other {
    private int hidden;
    private final List<Integer> seen = new ArrayList<>();
    void touch() { seen.add(++hidden); }
}
""".replace("\n    //:", " //:").replace("\n        //:", " //:")


@pytest.fixture
def laid_out(tmp_path):
    lay_out(tmp_path, "")
    (tmp_path / "T.java").write_text(PROGRAM)
    return tmp_path / "T.java", *marked(PROGRAM)


def test_a_run_refutes_just_the_false_claims(laid_out):
    source, given, expected = laid_out
    report = check(source, given, inputs=source.with_name("inputs"))
    found = {(p.line, i.text): i for _, p, i in report.invariants()}
    assert {key: each.evidence for key, each in found.items()} == {
        (line, text): "refuted" if verdict == "no" else "observed"
        for line, _, text, verdict in expected
    }
    frame = next(i for i in found.values() if i.text == r"\only_assigned(balance, counts, note)")
    assert frame.counterexample["values"] == {"changed": '"log"'}


def test_a_spelled_tree_reads_back_as_itself(laid_out):
    source, given, _ = laid_out
    (file,) = find_goals(given, Program([str(source)]).units()).files
    for goal in file:
        assert "?" not in {t.type.name for t in goal.claim.meaning().walk() if t.op == "/"}
        text = jml_text(goal.claim.meaning())
        again = file.goal(type(goal.invariant)(text), goal.point).claim.meaning()
        assert jml_text(again) == text
