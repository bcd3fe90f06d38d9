"""Claims in JML's syntax, under both the prover and a real run."""

import pytest
from check.checking import lay_out
from prover.marks import marked, verdict_of

from tasseo.api.check import check
from tasseo.api.prove import prove

# `yes` is proved, and `true` holds though it is not proved. `no` is false on the run of `main`.
PROGRAM = r"""
import java.util.*;
public final class T { //: object yes this.size >= 0 && this.size <= this.items.length
    //: object yes (\forall int k; 0 <= k && k < size; items[k] > 0)
    //: object no (\forall int k; 0 <= k && k <= size; items[k] > 0)
    private final int[] items = new int[4];
    private int size;

    public boolean isEmpty() { return size == 0; }

    public int size() { return size; }
    //: exit yes this.isEmpty() <==> \result == 0
    //: exit yes isEmpty() <=!=> 0 < \result
    //: exit no this.isEmpty() <==> \result <= 1

    public void push(int x) { if (x > 0 && size < items.length) items[size++] = x; }
    //: exit yes x > 0 && \old(size() < items.length) ==> size() == \old(size()) + 1 && !isEmpty()
    //: exit yes (\forall int k; 0 <= k && k < \old(size); items[k] == \old(items[k]))
    //: exit no (\forall int k; 0 <= k && k < size; items[k] == \old(items[k]))
    //: exit no size() == \old(size()) + 1
    //: exit yes size == \old(size) <== x <= 0

    static int find(int[] a, int x) {
    //: exit yes \result >= 0 ==> a[\result] == x
    //: exit yes \result < 0 <==> (\forall int k; 0 <= k && k < a.length; a[k] != x)
    //: exit yes (\result >= 0) == (\exists int k; 0 <= k && k < a.length; a[k] == x)
    //: exit yes \result >= 0 ==> \result < a.length ==> a[\result] == x
    //: exit no \result <= 0 ==> a[\result] == x
    //: exit no a[\result] == x || \result < 0
    //: exit no \result > 0 ==> a[\result - 1] == x
    //: exit no (\exists int k; 0 <= k && k < a.length && a[k] == x)
        for (int i = 0; i < a.length; i++) {
        //: loop yes (\forall int k; 0 <= k && k < i; a[k] != x)
        //: loop yes (\forall int k; 0 <= k < i ==> a[k] != x)
        //: loop yes !(\exists long k; i > k && k > -1; a[(int) k] == x)
        //: loop no (\forall int k; 0 <= k && k <= i; a[k] != x)
        //: loop no (\forall int k; -1 <= k && k < i; a[k] != x)
            if (a[i] == x) return i;
        }
        return -1;
    }

    static int[] squares(int n) {
    //: exit yes (\forall int i, j; 0 <= i && i < j && j < \result.length; \result[i] < \result[j])
    //: exit no (\forall int i, j; 0 <= i && i <= j && j < n; \result[i] < \result[j])
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = i;
        //: loop yes (\forall int k; 0 <= k && k < i; a[k] == k)
        return a;
    }

    static boolean isPlain(String s) {
    //: exit yes \result <==> !(\exists int k; 0 <= k && k < s.length(); s.charAt(k) == '?')
    //: exit no \result ==> (\forall int k; 0 <= k && k < s.length(); s.charAt(k) != 'a')
        for (int i = 0; i < s.length(); i++) if (s.charAt(i) == '?') return false;
        //: loop yes (\forall int k; 0 <= k && k < i; s.charAt(k) != '?')
        return true;
    }

    static void either(boolean[] b) {
    //: exit no (\forall int k; 0 <= k && k < 2; b[k]) || (\forall int j; 0 <= j && j < 2; !b[j])
    //: exit no (\exists int j; 0 <= j && j < 1; (\forall int k; 0 <= k && k < b.length; b[k]))
    //: exit true b.length > 1 ==> (\exists int k; 0 <= k && k < 2; b[k] != b[0])
    }

    static int wraps(int n, List<Integer> xs) { xs.set(0, n); return n + 1; }
    //: exit yes n > 0 ==> \result == 1 + n
    //: exit no n > 0 ==> \result > n
    //: exit true (\forall int k; 1 <= k && k < xs.size(); xs.get(k).equals(\old(xs.get(k))))
    //: exit no (\forall int k; 0 <= k && k < xs.size(); xs.get(k).equals(\old(xs.get(k))))
    //: exit yes Math.abs(n % 7) < 7 && (n > 3 ? n / 2 : 1L) >= 1

    public static void main(String[] args) {
        T stack = new T();
        for (int x : new int[] {3, -1, 5}) { stack.size(); stack.push(x); }
        for (int x = 4; x < 9; x++) find(new int[] {5, 6, 7}, x);
        squares(5);
        isPlain("ab");
        isPlain("a?");
        either(new boolean[] {true, false});
        wraps(Integer.MAX_VALUE, new ArrayList<>(List.of(1, 1000)));
    }
}
""".replace("\n    //:", " //:").replace("\n        //:", " //:")


@pytest.fixture
def laid_out(tmp_path):
    lay_out(tmp_path, "")
    (tmp_path / "T.java").write_text(PROGRAM)
    return tmp_path / "T.java", *marked(PROGRAM)


def test_true_claims_are_proved_and_false_ones_are_not(laid_out):
    source, given, expected = laid_out
    found = {(p.line, i.text): verdict_of(i) for _, p, i in prove(source, given).invariants()}
    proved = {key for key, verdict in found.items() if verdict in ("yes", "given")}
    assert proved == {(line, text) for line, _, text, verdict in expected if verdict == "yes"}


def test_a_run_refutes_just_the_false_claims(laid_out):
    source, given, expected = laid_out
    report = check(source, given, inputs=source.with_name("inputs"))
    assert {(p.line, i.text): i.evidence for _, p, i in report.invariants()} == {
        (line, text): "refuted" if verdict == "no" else "observed"
        for line, _, text, verdict in expected
    }
