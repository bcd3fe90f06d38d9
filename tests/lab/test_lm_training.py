"""Training and decoding for real, on a tiny model that is made here."""

import json
import shutil
from dataclasses import replace

import pytest
from lab.ready_made import CODE, labelled, run, write_corpus

import tasseo
from tasseo.errors import TasseoError
from tasseo.lab.lm.batches import Schedule
from tasseo.lab.lm.examples import Curriculum, examples_of
from tasseo.lab.lm.recipe import FineTuning
from tasseo.lab.lm.training import pretrain_base, train_lm
from tasseo.predictor.lm.answers import CLOSING, is_over
from tasseo.predictor.lm.predictor import LanguageModel
from tasseo.predictor.lm.settings import Settings
from tasseo.predictor.lm.writer import Turn

torch = pytest.importorskip("torch")
pytest.importorskip("peft")

from tasseo.lab.lm import fitting, speed  # noqa: E402
from tasseo.lab.lm.samples import sample_of  # noqa: E402
from tasseo.predictor.lm import decoding, readers, runtime  # noqa: E402

TINY = {
    "model_type": "llama",
    "vocab_size": 500,
    "hidden_size": 48,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 512,
}
COMPACT = Curriculum(is_compact=True, context=512)


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lm")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TASSEO_CACHE", str(folder / "cache"))
        yield folder


@pytest.fixture(scope="module")
def corpus(folder):
    return write_corpus(folder / "corpus")


@pytest.fixture(scope="module")
def base(folder, corpus):
    (folder / "config.json").write_text(json.dumps(TINY))
    pretrain_base(corpus, folder / "base", str(folder / "config.json"), context=256)
    return str(folder / "base")


@pytest.fixture(scope="module")
def tuned(folder, corpus, base):
    schedule = Schedule(epochs=25, batch_tokens=1, learning_rate=0.01)
    train_lm(corpus, folder / "tuned", FineTuning(base, 0, COMPACT, schedule))
    return folder / "tuned"


@pytest.fixture
def main(tmp_path):
    (tmp_path / "Main.java").write_text(CODE)
    return tmp_path / "Main.java"


def brief(base, **schedule):
    return FineTuning(base, 4, COMPACT, Schedule(batch_tokens=1, **schedule))


def test_a_tuned_model_predicts_what_it_was_taught(tuned, main):
    found = [each for _, _, each in tasseo.predict(main, model=tuned, line=5).invariants()]
    assert [each.text for each in found] == ["i >= 0", "i < n"]
    assert all(each.evidence == "predicted" and each.confidence > 0.5 for each in found)


def test_the_command_scores_it_beside_its_base(tuned, corpus, base, capsys, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_ANSWER_TOKENS", 24)
    run("eval", "lm", tuned, "--zero-shot", base, "--corpus", corpus.folder, "--format", "json")
    taught, bare = json.loads(capsys.readouterr().out)["cells"]
    assert taught["scored"]["overall"]["recall"] > 0.9
    assert (bare["mix"], bare["scored"]["overall"]["f1"]) == ("zero-shot", 0)


def test_the_loss_is_that_of_the_answers_alone(base):
    model = runtime.CausalModel.load(base, 512)
    examples = list(examples_of(labelled(0, "train"), replace(COMPACT, mix="oracle"), model.count))
    batch, losses = [sample_of(each, model) for each in examples], []
    for example, sample in zip(examples, batch, strict=True):
        tokens, is_target = torch.tensor(sample.tokens).long(), torch.tensor(sample.is_target)
        assert model.tokenizer.decode(tokens[is_target]) == "".join(example.answers)
        mean = model.network(tokens[None], labels=tokens.where(is_target, -100)[None]).loss
        losses += [mean.item()] * sum(sample.is_target)
    loss = fitting.batch_loss(model, model.network, batch)
    assert loss.item() == pytest.approx(sum(losses) / len(losses), rel=1e-4)


@pytest.mark.parametrize("packable", [("llama",), ()])
def test_batched_decoding_writes_what_plain_greedy_decoding_does(tuned, packable, monkeypatch):
    monkeypatch.setattr(readers, "_PACKABLE", packable)
    monkeypatch.setattr(decoding, "BATCH_ROWS", 2)  # so that a row takes the place of another
    model = runtime.CausalModel.load(str(tuned), 512)
    (example,) = examples_of(labelled(0, "train"), COMPACT, model.count)
    first, second = example.prompt.cues
    scripts = [[first, second], [first[20:]], [first[40:], second, second]]
    drafts = [*example.answers, "", "comp\ni >= 1\ni < n\ni > n\n-----", "null\n"]
    turns = [
        [Turn(cue, draft=drafts[n + k]) for k, cue in enumerate(s)] for n, s in enumerate(scripts)
    ]
    for script, completions in zip(scripts, model.complete(turns), strict=True):
        tokens, closing = [], ""
        for cue, completion in zip(script, completions, strict=True):
            tokens += model.encode(closing + cue, is_first=not tokens)
            start = len(tokens)
            for _, weight in completion.tokens:
                best = model.network(torch.tensor([tokens])).logits[0, -1].log_softmax(0).max(0)
                assert weight == pytest.approx(best.values.item(), abs=1e-4)
                tokens.append(best.indices.item())
            assert model.tokenizer.decode(tokens[start:]) == completion.text
            assert is_over(completion.text)
            closing = "" if completion.text.endswith(CLOSING) else CLOSING  # after a cycle


class Without:
    """A grammar that lets a line start like this one, but not end like it."""

    def __init__(self, line):
        self.line = line

    def allows(self, written, piece, may_claim):
        return not written.endswith(self.line)


@pytest.mark.parametrize("packable", [("llama",), ()])
def test_a_line_that_leads_nowhere_is_taken_back_without_a_trace(tuned, packable, monkeypatch):
    monkeypatch.setattr(readers, "_PACKABLE", packable)
    monkeypatch.setattr(decoding, "MAX_ANSWER_TOKENS", 40)
    model = runtime.CausalModel.load(str(tuned), 512)
    (example,) = examples_of(labelled(0, "train"), COMPACT, model.count)
    cue, answer = example.prompt.cues[0], example.answers[0]
    heading, line, *_ = answer.split("\n")
    [[written]] = model.complete([[Turn(cue, Without(line), draft=answer)]])
    assert written.text.startswith(f"{heading}\n") and line not in written.text
    tokens = model.encode(cue, is_first=True) + model.encode(f"{heading}\n")
    weights = model.network(torch.tensor([tokens])).logits[0, -1].log_softmax(0)
    _, second_best = weights.topk(2).values.tolist()
    _, weight = written.tokens[len(model.encode(f"{heading}\n"))]
    assert weight == pytest.approx(second_best, abs=1e-4)


def test_a_right_draft_is_read_in_one_step(tuned, monkeypatch):
    model, steps, step = runtime.CausalModel.load(str(tuned), 512), [], decoding._step
    monkeypatch.setattr(decoding, "_step", lambda *args: steps.append(step(*args)))
    monkeypatch.setattr(decoding, "STRIDE", 512)
    monkeypatch.setattr(decoding, "STEP_TOKENS", 512)
    (example,) = examples_of(labelled(0, "train"), COMPACT, model.count)
    [[written]] = model.complete([[Turn(example.prompt.cues[0], draft=example.answers[0])]])
    assert (written.text, len(steps)) == (example.answers[0], 1)


def test_interrupted_training_resumes_to_the_same_adapter(corpus, base, tmp_path, monkeypatch):
    train_lm(corpus, tmp_path / "whole", brief(base))
    step = fitting._Trainer.step

    def interrupted(trainer, number):
        if number == 3:
            raise KeyboardInterrupt
        step(trainer, number)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
        patch.setattr(fitting._Trainer, "step", interrupted)
        train_lm(corpus, tmp_path / "resumed", brief(base))
    assert train_lm(corpus, tmp_path / "resumed", brief(base))["resumed at step"] == 3
    whole, resumed = (tmp_path / name / runtime.ADAPTER_FILE for name in ("whole", "resumed"))
    assert whole.read_bytes() == resumed.read_bytes()


def test_training_goes_on_from_a_model_and_counts_all_its_tokens(corpus, base, tmp_path):
    first = train_lm(corpus, tmp_path / "first", brief(base, learning_rate=0.02))
    backward = replace(COMPACT, direction="backward")
    idle = replace(brief(base, learning_rate=0), curriculum=backward, start=tmp_path / "first")
    second = train_lm(corpus, tmp_path / "second", replace(idle, snapshots=1))
    before, after = (tmp_path / name / runtime.ADAPTER_FILE for name in ("first", "second"))
    assert before.read_bytes() == after.read_bytes()
    (snapshot,) = (Settings.load(each) for each in (tmp_path / "second").glob("after-*"))
    settings = Settings.load(tmp_path / "second")
    assert first["tokens"] < snapshot.tokens < settings.tokens == first["tokens"] + second["tokens"]
    assert settings.directions == ("backward", "forward")
    with pytest.raises(TasseoError, match="overwrite the one that it starts from"):
        train_lm(corpus, tmp_path / "first", idle)


def test_low_precision_keeps_the_direction_of_the_gradient(tuned, monkeypatch):
    monkeypatch.setattr(speed, "BLOCK", 48)  # so that the last block is not full
    speed._future.cache_clear()
    model = runtime.CausalModel.load(str(tuned), 512)
    weights = model.network.requires_grad_(False).model.layers[0].input_layernorm.weight
    tokens = torch.randint(
        model.network.config.vocab_size, (2, 200), generator=torch.manual_seed(0)
    )

    def gradient(is_coarse):
        weights.requires_grad_()
        with torch.autocast(
            "cpu", torch.bfloat16, enabled=is_coarse and runtime.cpu_has_bfloat16()
        ):
            loss = model.network(tokens, labels=tokens, use_cache=False).loss
        return torch.autograd.grad(loss, weights)[0]

    exact = gradient(is_coarse=False)
    speed.lower_precision(model.network)
    coarse = gradient(is_coarse=True)
    speed._future.cache_clear()
    assert 0 < (coarse - exact).norm() < 0.1 * exact.norm()


def test_a_loaded_model_has_the_weights_of_the_last_training(corpus, base, tmp_path):
    def loss():
        model = LanguageModel.load(tmp_path).writer
        (example,) = examples_of(labelled(0, "train"), COMPACT, model.count)
        return fitting.batch_loss(model, model.network, [sample_of(example, model)]).item()

    train_lm(corpus, tmp_path, brief(base, learning_rate=0.02))
    adapted = loss()
    untrained = train_lm(corpus, tmp_path, replace(brief(base, learning_rate=0), rank=0))
    assert adapted < loss() == pytest.approx(untrained["final loss"], abs=0.01)


def test_a_damaged_model_is_refused(corpus, base, tuned, main):
    adapter, whole = main.with_name("adapter"), shutil.copytree(tuned, main.with_name("whole"))
    train_lm(corpus, adapter, brief(base))
    (adapter / runtime.ADAPTER_FILE).write_bytes(b"damaged")
    (whole / "model.safetensors").write_bytes(b"damaged")
    for model, message in ((adapter, "adapter does not fit"), (whole, "cannot load")):
        with pytest.raises(TasseoError, match=message):
            tasseo.predict(main, model=model)


def test_training_that_cannot_work_says_why(corpus, base, folder, tmp_path):
    with pytest.raises(TasseoError, match="overwrite its own base"):
        train_lm(corpus, folder / "base", brief(base))
    with pytest.raises(TasseoError, match="reads 512 tokens"):
        train_lm(corpus, tmp_path, FineTuning(base))
    with pytest.raises(TasseoError, match="Lower --learning-rate"):
        train_lm(corpus, tmp_path, replace(brief(base, learning_rate=1e30), rank=0))
    with pytest.raises(TasseoError, match="cannot load"):
        train_lm(corpus, tmp_path / "model", brief(str(tmp_path)))


def test_the_rate_warms_up_and_decays():
    rates = [fitting.cosine_rate(step, 100) for step in range(100)]
    assert rates[0] < rates[1] < rates[2] and rates[2:] == sorted(rates[2:], reverse=True)
    assert (rates[50], rates[99]) == pytest.approx((0.5, 0), abs=1e-3)
