"""What `predict` shows of ordinary code."""

import pytest

import tasseo
from tasseo.errors import TasseoError
from tasseo.predictor.contracts.judge import JUDGE_FILE, Judge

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
    guesses = [e for _, p, e in report.invariants() if p.kind == "entry" and "levels" in e.text]
    assert guesses and all(each.routine and each.confidence < 0.6 for each in guesses)


def test_the_answer_to_a_puzzle_keeps_the_guesses_about_its_arguments():
    report = tasseo.predict_source(TANK.replace("Tank", "Solution"), "Solution.java")
    found = {each.text: each.confidence for _, _, each in report.invariants()}
    assert found["levels != null"] > 0.6 and not any("throws" in text for text in found)


def test_a_judge_of_ones_own_is_used_and_a_damaged_one_refused(tmp_path):
    (source := tmp_path / "Tank.java").write_text(TANK)
    Judge({"path throws entry": 9.0}).save(tmp_path)
    lines = shown(tasseo.predict(source, model=tmp_path))
    assert [each.when for point, each in lines if point.kind != "loop"] == ["amount <= 0"]
    (tmp_path / JUDGE_FILE).write_text('{"version": 1, "weights": []}')
    with pytest.raises(TasseoError, match="not a model from `tasseo train contracts`"):
        tasseo.predict(source, model=tmp_path)


def test_a_number_that_is_unboxed_from_an_object_is_no_obstacle():
    code = "public class Box { static double half(Object x) { return (Double) x / 2; } }"
    assert tasseo.predict_source(code, "Box.java").files[0].points
