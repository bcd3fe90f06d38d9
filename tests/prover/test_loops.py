"""What `prove` finds of loops and recursion unaided, and what it proves once it is asked."""

# ruff: noqa: E501 (a mark must stay on the line of its point)
import textwrap

import pytest
from prover.marks import proved

import tasseo
from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.invariants.spelling import jml_text
from tasseo.java.program import Program
from tasseo.lab.proofs.evaluation import attack_random_loops
from tasseo.prover.loops.guesses import contracts_of
from tasseo.prover.proof import prove_files

ALL = r"(\forall int k; 0 <= k && k < a.length; %s)"
SORTED = r"(\forall int j; 0 <= j && j < a.length; (\forall int k; 0 <= k && k < j; a[k] <= a[j]))"
SWAP = "int t = a[{0}]; a[{0}] = a[{1}]; a[{1}] = t;"

# A method, and lines that must be among those found. `?` stands before what holds unless something.
FOUND = {
    "int find(int[] a, int x) { for (int i = 0; i < a.length; i++) if (a[i] == x) return i; return -1; }": [
        r"(\forall int k; 0 <= k && k < i; a[k] != x)",
        r"\result == -1 <==> " + ALL % "a[k] != x",
        r"\result != -1 ==> \result >= 0 && \result < a.length && a[\result] == x",
    ],
    "int max(int[] a) { int m = a[0]; for (int i = 1; i < a.length; i++) m = Math.max(m, a[i]); return m; }": [
        ALL % r"a[k] <= \result",
        r"(\exists int k; 0 <= k && k < a.length; \result == a[k])",
    ],
    "long sum(int[] a) { long s = 0; for (int x : a) s += x; return s; }": [
        r"\result == (\sum int k; 0 <= k && k < a.length; (long) a[k])"
    ],
    "boolean digits(String s) { for (char c : s.toCharArray()) if (!Character.isDigit(c)) return false; return true; }": [
        r"\result <==> (\forall int k; 0 <= k && k < s.length(); Character.isDigit(s.charAt(k)))"
    ],
    "void clamp(int[] a) { for (int i = 0; i < a.length; i++) if (a[i] < 0) a[i] = 0; }": [
        ALL % r"a[k] == (\old(a[k]) < 0 ? 0 : \old(a[k]))"
    ],
    f"void reverse(int[] a) {{ for (int l = 0, r = a.length - 1; l < r; l++, r--) {{ {SWAP.format('l', 'r')} }} }}": [
        "r == a.length - l - 1",
        ALL % r"a[k] == \old(a[a.length - k - 1])",
    ],
    "void insert(int[] a) { for (int i = 1; i < a.length; i++)\n"
    f"for (int j = i; j > 0 && a[j - 1] > a[j]; j--) {{ {SWAP.format('j', 'j - 1')} }} }}": [SORTED],
    "int halve(int[] a, int x) { int l = 0, r = a.length; while (l < r) { int m = (l + r) >>> 1;"
    " if (a[m] == x) return m; if (a[m] < x) l = m + 1; else r = m; } return -1; }": [
        rf"\result == -1 && {SORTED} ==> " + ALL % "a[k] != x"
    ],
    "java.util.List<Integer> evens(int[] a) { var r = new java.util.ArrayList<Integer>();"
    " for (int x : a) if (x % 2 == 0) r.add(x); return r; }": [
        r"(\forall int k; 0 <= k && k < \result.size(); \result.get(k) % 2 == 0)"
    ],
    "int total(java.util.List<Integer> xs) { int t = 0; for (int x : xs) t += x; return t; }": [
        r"?\result == (\sum int k; 0 <= k && k < xs.size(); xs.get(k))"
    ],
    "int divide(int x, int y) { int q = 0, r = x; while (r >= y) { r -= y; q++; } return q; }": [
        "r == x - q * y"
    ],
    "int area(int w, int h) { int n = 0; if (w < 0 || h < 0) throw new Error();\n"
    "for (int i = 0; i < w; i++)\nfor (int j = 0; j < h; j++) n++; return n; }": [
        "n == h * i + j",
        r"\result == h * w",
    ],
    "int triangle(int n) { return n <= 0 ? 0 : n + triangle(n - 1); }": [
        r"n >= 0 ==> 2 * \result == n * n + n"
    ],
}  # fmt: skip


def file_of(*methods):
    texts = {"T.java": "class T {\n" + "\n".join(f"static {each}" for each in methods) + "\n}"}
    return find_goals(Report(), Program(list(texts), texts=texts, is_on_disk=False).units()).files[
        0
    ]


@pytest.mark.parametrize("method", FOUND, ids=lambda code: code.split("(")[0].split()[-1])
def test_an_everyday_loop_gets_its_contract(method):
    prove_files([file := file_of(method)], 30, is_unaided=True)
    held = {"?" * (goal.invariant.evidence != "proved") + goal.invariant.text for goal in file}
    assert held >= set(FOUND[method])
    assert all(each.invariant.evidence == "proved" or each.invariant.unless for each in file)


def test_a_slip_in_the_loop_costs_the_contract():
    skips = (
        "void shift(int[] a, int[] b) { for (int i = 0; i < a.length - 1; i++) b[i] = a[i + 1]; }"
    )
    prove_files([file := file_of(skips)], 30, is_unaided=True)  # the two may be one array
    assert not [each for each in file if "\\forall" in each.invariant.text]


def test_guesses_are_offered_where_no_proof_reaches():
    file = file_of(
        "int f(int[] a, Runnable r) { int s = 0; for (int x : a) { s += x; r.run(); } return s; }"
    )
    (best,) = contracts_of(Facts([file.unit]), next(file.unit.methods))[0][0]
    assert jml_text(best) == r"\result == (\sum int k; 0 <= k && k < a.length; a[k])"


def test_a_stated_postcondition_suggests_its_invariant():
    proved(
        textwrap.dedent(r"""
        class T {
            static int bound(int[] a) { //: exit yes (\forall int k; 0 <= k && k < a.length; a[k] / 2 <= \result) //: exit no (\forall int k; 0 <= k && k < a.length; a[k] <= \result)
                int m = 0;
                for (int i = 0; i < a.length; i++) m += m < a[i] / 2 ? a[i] / 2 - m : 0;
                return m;
            }
        }""")
    )


def test_horn_clauses_find_what_no_guess_has():
    proved(
        textwrap.dedent("""
        class T {
            static int f(int n) { return n > 100 ? n - 10 : f(f(n + 11)); }
            static void ask(int x, boolean[] coins) {
                assert x > 101 || f(x) == 91; //: assert yes x > 101 || f(x) == 91
                assert x > 102 || f(x) == 91; //: assert no x > 102 || f(x) == 91
                int a = 1, b = 20;
                for (boolean coin : coins) if (coin && a < b) a += 3; else if (a > b) a = 1;
                assert a <= 22; //: assert yes a <= 22
            }
        }""")
    )


def test_a_ring_identity_holds_under_wrapping_and_a_near_one_does_not():
    proved(
        textwrap.dedent("""
        class T {
            static void euclid(int x, int y) {
                int a = x, b = y, p = 1, q = 0, r = 0, s = 1;
                while (b != 0) { //: loop yes a == x * p + y * r //: loop yes b == x * q + y * s //: loop no p * s - q * r == 1 //: loop overflow (long) x * p + (long) y * r == a
                    int k = a / b, c = a % b, t = p - q * k, u = r - s * k;
                    a = b; b = c; p = q; q = t; r = s; s = u;
                }
            }
            static int half(int x, int y) { //: exit yes 2 * \\result == 2 * x * y //: exit overflow \\result == x * y
                return 2 * x * y / 2;
            }
        }""")
    )


def test_a_guess_rules_out_no_run_as_an_overflow():
    """`r == x - q * y` is guessed, and its product may wrap where nothing in the program does."""
    proved(
        textwrap.dedent("""
        class T {
            static void f(int x, int y) {
                int q = 0;
                for (int r = x; q < 5; r -= y, q++)
                    assert q < 3 || y < 1 << 30; //: assert no q < 3 || y < 1 << 30
            }
        }""")
    )


def attacked(seed):
    return attack_random_loops(range(seed, seed + 1), lambda done, total: None)["runs"]


def test_proofs_about_random_loops_survive_their_runs():
    runs = attacked(1)
    assert runs["false_proofs"] == []
    assert runs["reached"] > 10


def test_faulty_algebra_is_caught(monkeypatch):
    monkeypatch.setattr("tasseo.prover.rings.follows", lambda goal, zeros, modulus: frozenset())
    assert attacked(2)["false_proofs"]


def test_a_loop_may_add_to_the_lists_in_an_array():
    links = """int link(int[] keys) {
        int n = keys.length;
        java.util.List<Integer>[] next = new java.util.List[n];
        for (int i = 0; i < n; i++)
            for (int j = i + 1; j < n; j++)
                if (keys[i] == keys[j]) { next[i].add(j); next[j].add(i); }
        return n;
    }"""
    prove_files([file := file_of(links)], 30, is_unaided=True)
    assert any("keys" in each.invariant.text for each in file if each.point.kind == "exit")


def test_costly_guesses_about_elements_do_not_take_the_plain_claims_with_them(tmp_path):
    (path := tmp_path / "Main.java").write_text("""public class Main {
        public static void main(String[] args) {
            int days = args.length, longest = 0;
            int[] rain = new int[days], sun = new int[days];
            for (int day = 0; day < days; day++) rain[day] = args[day].length();
            for (int day = 0; day < days; day++) sun[day] = 9 - rain[day];
            for (int first = 0; first < days; first++) {
                int dry = first, fair = first;
                while (dry + 1 < days && rain[dry + 1] <= rain[dry]) dry++;
                while (fair + 1 < days && sun[fair] < sun[fair + 1] + rain[fair]) fair++;
                if (dry - fair > longest) longest = dry - fair;
            }
        }
    }""")
    lines = tasseo.prove(path, timeout=3).invariants()
    assert {"first >= 0", "longest >= 0"} <= {e.text for _, _, e in lines if e.evidence == "proved"}
