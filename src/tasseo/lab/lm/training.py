"""Fine-tuning a language model to write invariants, and pre-training a small one on Java."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java.source import find_sources, read_source
from tasseo.lab.corpus.contest import Submission
from tasseo.lab.corpus.selection import training_programs
from tasseo.lab.corpus.store import Corpus
from tasseo.lab.lm.batches import Schedule
from tasseo.lab.lm.distillation import unlabelled_programs
from tasseo.lab.lm.examples import Curriculum
from tasseo.lab.lm.recipe import FineTuning
from tasseo.predictor.lm.settings import require_libraries

# The width, the layers and the attention heads of the bases that a CPU can pre-train.
SIZES = {"tiny": (64, 2, 2), "small": (96, 3, 3), "medium": (128, 4, 4), "large": (256, 6, 4)}
_USUAL = FineTuning()


def train_lm(
    corpus: Corpus, output: Path, tuning: FineTuning = _USUAL, distilled: Sequence[Submission] = ()
) -> dict[str, object]:
    """Trains on the corpus's train split, and writes the model. An interrupted run resumes.

    Of `distilled`, the programs that the corpus lacks are labelled by the default predictor.
    """
    require_libraries()
    programs = training_programs(corpus, tuning.selection)
    if distilled:
        programs += unlabelled_programs(distilled, corpus)
    from tasseo.lab.lm.tuning import fine_tune

    return fine_tune(programs, output, tuning)


def pretrain_base(
    corpus: Corpus,
    output: Path,
    size: str = "tiny",
    sources: Sequence[Path] = (),
    schedule: Schedule | None = None,
    context: int = Curriculum.context,
) -> dict[str, object]:
    """Trains a tokenizer and a model from nothing, on the train split's code and on `sources`.

    `size` is one of `SIZES`, or a Hugging Face `config.json`. The result is a `FineTuning.base`.
    """
    require_libraries()
    if size not in SIZES and not Path(size).is_file():
        raise TasseoError(f"--size {size}: neither {', '.join(SIZES)} nor a config.json.")
    texts = [program.code for program in training_programs(corpus)]
    if sources:
        texts += [read_source(path).text for path in find_sources(sources)]
    from tasseo.lab.lm.bases import pretrain

    return pretrain(texts, output, SIZES.get(size) or Path(size), schedule or Schedule(), context)
