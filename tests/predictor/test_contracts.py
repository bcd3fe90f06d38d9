"""What `predict` shows of ordinary code."""

import numpy as np
import pytest

import tasseo
from tasseo.errors import TasseoError
from tasseo.invariants.reporting import with_proofs
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.predictor.contracts.judge import JUDGE_FILE, Judge
from tasseo.proposer.proposals import proposals

TANK = """\
public class Tank {
    private int litres;

    public void fill(int amount) {
        if (amount <= 0) throw new IllegalArgumentException("amount");
        litres += amount;
    }

    public static int fullest(int[] levels) {
        int best = levels[0];
        for (int i = 1; i < levels.length; i++) best = Math.max(best, levels[i]);
        return best;
    }
}
"""


def shown(report):
    return [(point, each) for _, point, each in report.invariants() if not each.routine]


def test_a_guard_and_an_effect_are_shown_as_likely_contracts():
    lines = shown(tasseo.predict_source(TANK, "Tank.java"))
    assert any(each.when == "amount <= 0" and point.kind == "entry" for point, each in lines)
    assert any(r"\old(this.litres) + amount" in each.text for _, each in lines)
    assert all(each.evidence == "predicted" and 0.9 <= each.confidence < 1 for _, each in lines)


def test_nothing_is_assumed_of_what_callers_pass_to_a_public_method():
    report = tasseo.predict_source(TANK, "Tank.java")
    entries = (each for _, point, each in report.invariants() if point.kind == "entry")
    guesses = [each for each in entries if "levels" in each.text and not each.exception]
    assert guesses and all(each.routine and each.confidence < 0.6 for each in guesses)


def test_the_answer_to_a_puzzle_keeps_the_guesses_about_its_arguments():
    report = tasseo.predict_source(TANK.replace("Tank", "Solution"), "Solution.java")
    found = {each.text: each.confidence for _, _, each in report.invariants()}
    assert found["levels != null"] > 0.6 and not any("throws" in text for text in found)


def test_a_judge_of_ones_own_is_used_and_a_damaged_one_refused(tmp_path):
    (source := tmp_path / "Tank.java").write_text(TANK)
    Judge(["path throws"], {"": 0}, np.array([[9.0]]), np.zeros((1, 0))).save(tmp_path)
    lines = shown(tasseo.predict(source, model=tmp_path))
    assert [each.when for _, each in lines] == ["amount <= 0"]
    (tmp_path / JUDGE_FILE).write_text('{"version": 1, "sources": [], "features": []}')
    with pytest.raises(TasseoError, match="not a model from `tasseo train contracts`"):
        tasseo.predict(source, model=tmp_path)


def test_a_null_argument_is_a_sure_failure_but_is_shown_only_if_the_javadoc_names_it():
    def contract(code):
        found = tasseo.predict_source(code, "Tank.java").invariants()
        return next(each for _, _, each in found if each.when == "levels == null")

    javadoc = "/** @throws NullPointerException if levels is null */ public static"
    assert contract(TANK).confidence >= 0.9 and contract(TANK).routine
    assert not contract(TANK.replace("public static", javadoc)).routine


def test_the_prover_leaves_the_judges_confidence_on_what_it_cannot_prove(tmp_path):
    def confidences(report):
        found = report.invariants()
        return {(p.kind, p.line, e.text): e.confidence for _, p, e in found if e.is_guess}

    (source := tmp_path / "Tank.java").write_text(
        "public class Tank { String a; public void name(String b) { a = b; } }"
    )
    predicted, unproved = confidences(tasseo.predict(source)), confidences(tasseo.prove(source))
    shared = predicted.keys() & unproved.keys()
    assert shared and all(predicted[each] == unproved[each] for each in shared)


def test_a_contract_that_cannot_be_proved_stays_a_guess_beside_the_proved_ones(tmp_path):
    (source := tmp_path / "Tank.java").write_text(TANK)
    predicted, proved = tasseo.predict(source).files[0], tasseo.prove(source).files[0]
    guesses = [e.text for p in predicted.points if p.method == "fill" for e in p.invariants]
    assert with_proofs(predicted, proved).points[0].invariants == proved.points[0].invariants
    proved.points = [each for each in proved.points if each.method != "fill"]
    points = with_proofs(predicted, proved).points
    assert [e.text for p in points if p.method == "fill" for e in p.invariants] == guesses
    assert any(each.is_proved for p in points if p.method == "fullest" for each in p.invariants)


@pytest.mark.parametrize(
    "members",
    [
        # The helper's handler returns by a path that the proposer does not follow.
        """public static boolean isNumber(String text) { return parsed(text) != null; }
        private static Integer parsed(String text) {
            if (text == null) return null;
            try { return Integer.valueOf(text); } catch (NumberFormatException e) { return null; }
        }""",
        # With an argument of an unknown type, it cannot tell which constructor sets the field.
        """private final int litres;
        public Tank(Gauge gauge) { this(gauge.reading()); }
        private Tank(int litres) { this.litres = litres; }
        private Tank(String litres) { this.litres = litres.length(); }""",
        """private final java.util.List<String> logs = new java.util.ArrayList<>();
        public Tank(String[] more) { java.util.Collections.addAll(logs, more); }""",
        # Subclasses in other files override what only throws here.
        """public int litres() { throw new UnsupportedOperationException(); }
        public static int twice(Tank tank) { return 2 * tank.litres(); }""",
    ],
)
def test_nothing_is_concluded_from_code_that_was_not_followed(members):
    file = Vocabularies(read_unit(Source("Tank.java", f"public class Tank {{ {members} }}")))
    found = proposals(file.points, file.facts)
    claims = {each.claim for point, each in found if point.method_name != "litres"}
    false = {r"\result == (text != null)", "this.litres == 0", "this.logs.isEmpty()", "true"}
    assert claims.isdisjoint(false)


def test_an_object_that_is_only_stored_is_described_by_what_was_put_in_it():
    code = """import java.util.*;
    public class Tank {
        static final class Entry {
            final int litres; String note; boolean isVoid;
            Entry(int litres) { this.litres = litres; }
        }
        private final Map<String, Entry> log = new HashMap<>();
        public void fill(String who, int n) { log.put(who == null ? null : who, new Entry(n)); }
    }"""
    lines = shown(tasseo.predict_source(code, "Tank.java"))
    assert [e.text for p, e in lines if p.method == "fill"] == ["this.log.get(who).litres == n"]


def test_a_number_that_is_unboxed_from_an_object_is_no_obstacle():
    code = "public class Box { static double half(Object x) { return (Double) x / 2; } }"
    assert tasseo.predict_source(code, "Box.java").files[0].points
