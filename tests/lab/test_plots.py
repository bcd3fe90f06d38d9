import pytest
from lab.ready_made import run, write_corpus

from tasseo.invariants.scores import Score
from tasseo.lab.predictor import plots
from tasseo.lab.predictor.evaluation import Band, Scored


def scored(f1):
    score = Score(10, f1, f1, f1, f1)
    return Scored(
        overall=score, f1_interval=(f1 - 0.1, f1 + 0.05), without_easy_kinds=score, by_kind={}
    )


def test_a_bar_shows_f1_and_its_interval():
    (axes,) = plots.bars("", {"direct": {"": scored(0.5)}, "oracle": {"": scored(0.75)}}).axes
    assert [bar.get_height() for bar in axes.patches] == [0.5, 0.75]
    assert axes.collections[0].get_segments()[0][:, 1] == pytest.approx([0.4, 0.55])


def test_the_miner_is_drawn_in_the_order_of_its_inputs():
    others = {"miner, 10 inputs": scored(0.9), "baseline": scored(0.3)}
    assert plots.against_the_miner({}, {"baseline": scored(0.3)}) is None
    (axes,) = plots.against_the_miner({}, others | {"miner, 2 inputs": scored(0.6)}).axes
    assert axes.lines[0].get_xydata().tolist() == [[2, 0.6], [10, 0.9]]


def test_a_learning_curve_is_drawn_in_the_order_of_its_tokens():
    series = {"scratchpad": {3_000_000: scored(0.75), 500_000: scored(0.6)}}
    (axes,) = plots.learning_curve(series, scored(0.5)).axes
    assert axes.lines[0].get_xydata().tolist() == [[0.5, 0.6], [3, 0.75]]


def test_calibration_is_drawn_at_the_mean_confidence():
    (axes,) = plots.calibration({"model": [Band(0.9, 10, 0.8, 0.96)]}).axes
    assert axes.lines[-1].get_xydata().tolist() == [[0.96, 0.8]]


def test_the_command_writes_the_figures_beside_its_tables(tmp_path, capsys):
    run("eval", "predictor", "--corpus", write_corpus(tmp_path).folder, "--plots", tmp_path / "new")
    assert "| miner, 1 input |" in capsys.readouterr().out
    files = sorted((tmp_path / "new").iterdir())
    names = ["backward", "calibration", "strategies", "traces"]
    assert [each.name for each in files] == [f"contest-{name}.png" for name in names]
    assert all(each.read_bytes().startswith(b"\x89PNG") for each in files)
