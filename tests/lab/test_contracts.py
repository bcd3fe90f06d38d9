"""From a library's sources, through the explorer's verdicts, to a judge."""

import json

import pytest
from lab.ready_made import run

from tasseo.errors import TasseoError
from tasseo.lab.contracts import training
from tasseo.lab.contracts.verdicts import judged_cases, label_contracts
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.judge import Judge

GAUGE = """\
public class Gauge {
    private int level;

    public int raise(int step) {
        if (step == 0) throw new IllegalArgumentException("step");
        level += step;
        return level;
    }

    public static int first(int[] readings) {
        return readings[0];
    }
}
"""


def test_a_judge_learns_which_claims_the_explorer_refutes(tmp_path, capsys, monkeypatch):
    (source := tmp_path / "Gauge.java").write_text(GAUGE)
    corpus = Corpus(tmp_path / "corpus")
    run("data", "contracts", source, "--name", "own/gauge", "--corpus", corpus.folder)
    source.unlink()  # the corpus has its own copy
    assert label_contracts([source], "own/gauge", "train", corpus) == {"already labelled": 1}
    judged = list(judged_cases(corpus, "train"))
    held = {case.goal.invariant.text: verdict for case, verdict in judged}
    assert held["throws IllegalArgumentException when step == 0"] and not held["readings != null"]

    monkeypatch.setattr(training, "MIN_CLASSES", 1)
    monkeypatch.setattr(training, "PENALTY", 0.001)
    training.train_contracts(corpus, tmp_path / "judge")
    judge = Judge.load(tmp_path / "judge")
    chances = {case.goal.invariant.text: judge.chance(case.features) for case, _ in judged}
    assert chances["readings != null"] < 0.1
    assert chances["throws IllegalArgumentException when step == 0"] > 0.9

    capsys.readouterr()
    options = "--model", tmp_path / "judge", "--corpus", corpus.folder, "--format", "json"
    run("eval", "contracts", "--split", "train", *options)
    counts = json.loads(capsys.readouterr().out)["all"]
    assert counts["claims"] == len(judged) and 0 < counts["likely"] == counts["likely, held"]
    with pytest.raises(TasseoError, match="has no test verdicts"):
        training.evaluate_contracts(corpus)
