"""One run of `infer` on a small library, and what it must and must not say."""

import pytest

import tasseo.api.infer
from tasseo.api.infer import infer

LIBRARY = {
    "Shelf": """
        import java.util.*;

        public final class Shelf {
            private final Map<String, List<String>> titles = new TreeMap<>();
            private int count;

            public void put(String author, String title) {
                Objects.requireNonNull(author);
                Objects.requireNonNull(title);
                titles.computeIfAbsent(author, each -> new ArrayList<>()).add(title);
                count++;
            }

            public int withdraw(String author) {
                List<String> gone = titles.remove(Objects.requireNonNull(author));
                if (gone == null) return 0;
                count -= gone.size();
                return gone.size();
            }

            public boolean has(String author) {
                return author != null && titles.containsKey(author);
            }

            public int count() {
                return count;
            }
        }""",
    "Ladder": """
        import java.util.*;

        public final class Ladder {
            private final List<Integer> scores = new ArrayList<>();

            public void enter(int score) {
                int at = Collections.binarySearch(scores, score);
                scores.add(at < 0 ? -at - 1 : at, score);
            }

            public int median() {
                return scores.get(scores.size() / 2);
            }
        }""",
    "Text": """
        public final class Text {
            public static String padded(String text, int width) {
                if (width < 0 || width > 80) throw new IllegalArgumentException();
                StringBuilder line = new StringBuilder(text);
                while (line.length() < width) line.append('.');
                return line.toString();
            }

            public static int fee(int weight) {
                int fee = Math.max(weight, 0);
                for (int i = 0; i < 2; i++) if (weight == 48611 + i) fee = -1;
                return fee;
            }

            public static int scaled(int n, String unit) {
                if (n < 0) throw new IllegalArgumentException();
                return n * unit.length();
            }

            //@ requires n >= 0;
            //@ ensures \\result <= n;
            public static int half(int n) {
                int[] room = new int[n % 5];
                return n == 77 ? n + 1 : n / 2;
            }
        }""",
    "Broken": """
        public final class Broken {
            org.absent.Thing thing;

            public static int sign(int n) {
                if (n == 0) throw new IllegalArgumentException();
                return n > 0 ? 1 : -1;
            }
        }""",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "lib").mkdir()
    for name, code in LIBRARY.items():
        (folder / "lib" / f"{name}.java").write_text(f"package lib;{code}")
    return folder


@pytest.fixture(scope="module")
def report(folder):
    """Each search ends by its count of calls, however busy the machine is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasseo.api.infer, "_MAX_PATIENCE", 0.3)
        return infer(folder, seed=1, time=900, candidates=True)


def shown(report, name):
    return {
        invariant.text.replace("this.", ""): invariant.evidence
        for _, point, invariant in report.invariants()
        if (point.method or point.class_name) == name and not invariant.routine
    }


def test_a_class_that_does_not_compile_still_gets_its_proofs(report):
    assert shown(report, "sign")["throws IllegalArgumentException when n == 0"] == "proved"


def test_observers_and_collections_give_contracts_that_no_proof_does(report):
    assert shown(report, "put")["has(author)"] == "observed"
    assert "\\result.length() == Math.max(width, text.length())" in shown(report, "padded")
    assert any("scores.get(k - 1) <= scores.get(k)" in each for each in shown(report, "Ladder"))
    assert any("\\sum" in each and "count()" in each for each in shown(report, "Shelf"))


def test_a_claim_that_only_a_rare_argument_breaks_is_not_shown(report):
    assert not {"return >= 0", "\\result >= 0"} & set(shown(report, "fee"))
    assert "\\result == Math.max(weight, 0)" not in shown(report, "fee")


def test_an_exception_is_not_put_down_to_what_only_came_with_it(report):
    tried = [each.text for _, point, each in report.invariants() if point.method == "scaled"]
    assert "throws IllegalArgumentException when n < 0" in tried
    assert not any(each.startswith("throws Illegal") and "unit" in each for each in tried)


def test_refuted_candidates_are_given_on_request_and_hidden(report):
    refuted = [each for _, _, each in report.invariants() if each.evidence == "refuted"]
    assert [each.text for each in refuted if not each.routine] in (
        ["\\result <= n"],
        ["return <= n"],
    )
    assert len(refuted) > 1


def test_findings_are_crashes_and_broken_contracts_under_their_preconditions(report):
    found = {(each.method, each.kind): each for each in report.findings}
    assert set(found) == {("median", "crash"), ("half", "assert")}
    assert found["half", "assert"].reproducer == ["lib.Text.half(77);"]


def test_an_int_is_compared_with_a_float_as_a_float(tmp_path):
    (tmp_path / "Widen.java").write_text("""
        public final class Widen {
            //@ ensures \\result == n;
            public static float of(int n) { return n; }
        }""")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tasseo.api.infer, "_MAX_PATIENCE", 0.1)
        assert not infer(tmp_path, seed=1, time=900).findings
