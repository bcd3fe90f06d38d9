"""What goes into a language model and how it is scored: the parts that need no PyTorch."""

import json
from collections import Counter

import pytest
from lab.ready_made import CODE, labelled, run, write_corpus
from predictor.scripted import WALK, Scripted, words

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS
from tasseo.lab.corpus.contest import Submission
from tasseo.lab.corpus.store import Corpus, Labels
from tasseo.lab.lm.batches import Sample, Schedule, plan_batches
from tasseo.lab.lm.distillation import unlabelled_programs
from tasseo.lab.lm.evaluation import Trial, compare_models, sample_points
from tasseo.lab.lm.examples import Curriculum, examples_of
from tasseo.lab.lm.plots import draw_comparison
from tasseo.lab.lm.tables import comparison_tables
from tasseo.predictor.lm.predictor import LanguageModel
from tasseo.predictor.lm.settings import Settings, Style


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus")


@pytest.mark.parametrize(
    ("mix", "expected"),
    [
        ("direct", {"direct": 2}),
        ("oracle", {"oracle": 4}),
        ("scratchpad", {"scratchpad": 2}),
        ("combined", {"direct": 2, "oracle": 2, "scratchpad": 2}),
    ],
)
def test_the_mixes_in_both_directions(mix, expected):
    examples = examples_of(labelled(0, "train"), Curriculum(mix, "both"), words)
    assert Counter(each.prompt.strategy for each in examples) == expected


def test_a_seed_fixes_the_shuffled_order():
    orders = [Curriculum(shuffle=seed).style.order for seed in (0, 0, 1, None)]
    assert orders[0] == orders[1] != orders[2] != orders[3] == KINDS


def test_prompts_are_exported(corpus, tmp_path):
    run("data", "prompts", "--corpus", corpus.folder, "--compact", "-o", tmp_path / "out.jsonl")
    records = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [each["program"] for each in records] == [each.id for each in corpus.programs("train")]
    assert records[0]["target"] == (
        "+++++\nnull\nargs[] == []\n-----\n"
        "Main.check_Main_main_4.ENTER(int i, int n)\n+++++\ncomp\ni >= 0\ni < n\n-----\n"
    )


def test_batches_hold_each_sample_once_an_epoch_within_their_budgets():
    samples = [Sample((0,) * length, (True,) * length) for length in range(1, 41)]
    plan = plan_batches(samples, Schedule(epochs=2, batch_tokens=64))
    assert Counter(each for batch in plan for each in batch) == Counter(samples * 2)
    assert all(len(batch) * max(map(len, batch)) <= 64 for batch in plan)
    brief = plan_batches(samples, Schedule(epochs=9, max_tokens=1000))
    assert 1000 <= sum(len(each) for batch in brief for each in batch) < 1040


def model(answer, strategies=("direct", "scratchpad", "oracle")):
    settings = Settings("base", Style(), strategies, ("forward", "backward"))
    return LanguageModel(settings, Scripted(answer))


def perfect(name):
    return "i >= 0\ni < n\n-----" if "check_" in name else "args[] == []\n-----"


def test_models_and_references_are_scored_on_the_same_points(corpus, tmp_path):
    trial, bare = Trial(points=3), model(lambda name: "Hello\n", strategies=())
    models = [("perfect", model(perfect)), ("bare", bare)]
    comparison = compare_models(models, sample_points(corpus, trial), trial)
    *tuned, zero_shot = comparison.cells
    assert [(c.scored.overall.f1, c.answers_that_parse) for c in tuned] == [(1, 1)] * 5
    assert (zero_shot.scored.overall.f1, zero_shot.answers_that_parse) == (0, 0)
    assert all(cue.splitlines()[-1].startswith("// predict") for (cue,) in bare.writer.scripts)
    assert {each.overall.points for each in comparison.references.values()} == {3}
    assert "| perfect, oracle, backward | 1.0M | combined | ordered | 3 | 1.000 |" in (
        comparison_tables(comparison)
    )
    drawn = {path.stem for path in draw_comparison(comparison, tmp_path / "plots")}
    assert drawn == {"lm-strategies", "lm-traces", "lm-backward", "lm-calibration"}


def test_a_throw_that_ran_counts_as_a_miss(tmp_path):
    program, corpus, trial = labelled(0, "test"), Corpus(tmp_path), Trial()
    program.labels.append(Labels("throw", 3, 24, 22, 1, ["args != null"]))
    corpus.add([program])
    models = [("perfect", model(perfect, ("direct",)))]
    (cell,) = compare_models(models, sample_points(corpus, trial), trial).cells
    assert (cell.scored.overall.recall, cell.answers_that_parse) == (pytest.approx(2 / 3), 1)


def test_a_split_with_nothing_to_score_is_an_error(corpus):
    with pytest.raises(TasseoError, match="no library files"):
        sample_points(corpus, Trial(on_libraries=True))


def test_only_new_programs_of_the_train_split_are_distilled_and_only_where_they_run(corpus):
    code = WALK.replace("public class test {", "public class test { void idle() {}")
    submissions = [
        Submission("new", "new", "train", "own", True, code, ()),
        Submission("held out", "other", "test", "own", True, code, ()),
        Submission("copy", corpus.programs("test")[0].problem, "train", "own", True, CODE, ()),
        Submission(corpus.programs("train")[0].id, "known", "train", "own", True, code, ()),
    ]
    (program,) = unlabelled_programs(submissions, corpus)
    (example,) = examples_of(program, Curriculum("combined", is_compact=True), words)
    assert (program.id, example.prompt.strategy) == ("new", "scratchpad")
    assert {point.method_name for point in example.prompt.asked} == {"main"}
    assert "args[] == []" in example.answers[0]


def test_distilled_samples_are_read_once_over_all_the_epochs():
    samples = [Sample([number], [True], is_distilled=number > 1) for number in range(8)]
    plan = plan_batches(samples, Schedule(epochs=3, batch_tokens=1))
    assert Counter(batch[0].tokens[0] for batch in plan) == Counter([*range(8), 0, 0, 1, 1])
