import numpy as np
import pytest
from lab.contest import COUNTING, SPLITS, program, write_contest
from scipy import sparse

import tasseo
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.scores import HARD_KINDS, Score, keyed, score
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.lab import (
    Corpus,
    Training,
    evaluate_predictor,
    label_corpus,
    read_contest,
    train_predictor,
)
from tasseo.lab.predictor import training
from tasseo.lab.predictor.gradients import Batch, Pass, initial_weights
from tasseo.lab.predictor.policy import calibrate
from tasseo.predictor.network import NOTE_WIDTH, Network, Policy

QUICK = Training(epochs=150, width=24, learning_rate=0.02)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    people = [program(number, "plain") for number in range(len(SPLITS))]
    corpus = Corpus(folder / "corpus")
    label_corpus(read_contest(write_contest(folder, people), None, 20), corpus, workers=1)
    return corpus


def test_a_trained_model_predicts_and_is_scored(corpus, tmp_path):
    assert train_predictor(corpus, tmp_path / "model", QUICK, workers=1)["programs"] == 6
    (tmp_path / "Main.java").write_text(COUNTING % "System.out.println(i);")
    report = tasseo.predict(tmp_path / "Main.java", model=tmp_path / "model", line=5)
    assert {"i >= 0", "i < n"} <= {each.text for _, _, each in report.invariants()}
    scores = evaluate_predictor(corpus, "test", tmp_path / "model")["contest programs"].predictors
    assert scores["scratchpad"].overall.f1 == 1
    assert scores["miner, 1 input"].overall.f1 < scores["miner, 5 inputs"].overall.f1 < 1


def test_interrupted_training_resumes_to_the_same_weights(corpus, tmp_path, monkeypatch):
    brief = Training(epochs=4, width=8)
    train_predictor(corpus, tmp_path / "whole", brief, workers=1)
    run_epoch, epochs = training._Trainer.run_epoch, []

    def interrupted_once(trainer, epoch):
        epochs.append(epoch)
        if epochs == [0, 1, 2]:
            raise KeyboardInterrupt
        return run_epoch(trainer, epoch)

    monkeypatch.setattr(training._Trainer, "run_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train_predictor(corpus, tmp_path / "resumed", brief, workers=1)
    train_predictor(corpus, tmp_path / "resumed", brief, workers=1)
    assert epochs == [0, 1, 2, 2, 3]
    whole, resumed = (Network.load(tmp_path / name).weights for name in ("whole", "resumed"))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


@pytest.fixture
def batch_and_weights():
    random = np.random.default_rng(0)
    bags = [
        sparse.csr_array(random.integers(2, size=(rows, 7)).astype(float)) for rows in (2, 4, 5)
    ]
    notes = random.random((5, NOTE_WIDTH))
    batch = Batch(*bags, np.array([0, 0, 1, 1]), random.integers(4, size=(5, 2)), notes)
    shapes = {name: values.shape for name, values in initial_weights(7, 6, random).items()}
    return batch, {name: random.normal(0, 0.3, shape) for name, shape in shapes.items()}


def test_the_gradients_are_those_of_the_loss(batch_and_weights):
    batch, weights = batch_and_weights

    def loss(changed):
        return -np.log(Pass(weights | changed, batch).chances).sum()

    forward = Pass(weights, batch)
    for name, gradient in forward.gradients(forward.chances - 1).items():
        step = 1e-6 * np.random.default_rng(1).standard_normal(gradient.shape)
        change = loss({name: weights[name] + step}) - loss({name: weights[name] - step})
        assert change == pytest.approx(2 * (gradient * step).sum(), rel=1e-4), name


def test_training_and_prediction_run_the_same_network(batch_and_weights):
    batch, weights = batch_and_weights
    network, table = Network({}, weights), weights["embedding"]
    points = (batch.point_features @ table)[batch.term_points]
    mixed = network.mix(
        points, batch.term_features @ table, batch.row_features @ table, batch.row_terms
    )
    assert np.allclose(np.hstack(network.score(mixed, batch.notes)), Pass(weights, batch).chances)


def test_calibration_finds_how_overconfident_scores_are():
    random = np.random.default_rng(0)
    scores = random.uniform(0.3, 1, 20_000)
    held = random.random(len(scores)) < Policy(slope=0.5, shift=-1).confidences(scores)
    assert calibrate(list(zip(held, scores, strict=True))) == pytest.approx((0.5, -1), abs=0.06)
    assert calibrate([]) == (1, 0)


def test_a_model_keeps_a_policy_for_programs_and_one_for_libraries(tmp_path):
    Network({}, {}, Policy(0.4, 1, 0), Policy(0.35, 0.8, -0.5)).save(tmp_path)
    loaded = Network.load(tmp_path)
    assert (loaded.policy(True).threshold, loaded.policy(False)) == (0.4, Policy(0.35, 0.8, -0.5))


def claims(*texts):
    unit = read_unit(Source("A.java", "class A { void f(int i, int n, int[] a) {} }"))
    return keyed(parse_claim(text, find_points(unit)[0]) for text in texts)


def test_spellings_of_one_claim_count_as_one():
    predicted = claims("n > i", "i < size(a[])", "n > 0", "i - n + 1 == 0")
    mined = claims("i < n", "i <= size(a[])-1", "n >= 1", "i == n-1")
    assert score([(predicted, mined)]) == Score(1, 1, 1, 1, 1)


def test_scores_are_averaged_over_points_and_f1_is_taken_last():
    points = [
        (claims("i < n"), claims("i < n", "i >= 0", "n >= 1", "a != null")),
        (claims("i < n", "a != null"), claims("a != null")),
        (claims(), claims()),
    ]
    assert score(points) == Score(2, 0.375, 0.75, 0.625, pytest.approx(2 * 0.75 * 0.625 / 1.375))
    assert score(points, HARD_KINDS).recall == pytest.approx(1 / 6)
