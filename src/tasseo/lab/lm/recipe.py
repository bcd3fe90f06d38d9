"""The settings of one fine-tuning of a language model."""

from dataclasses import dataclass, field
from pathlib import Path

from tasseo.lab.corpus.selection import Selection
from tasseo.lab.lm.batches import Schedule
from tasseo.lab.lm.examples import Curriculum
from tasseo.predictor.lm.settings import DEFAULT_BASE


@dataclass(frozen=True)
class FineTuning:
    base: str = DEFAULT_BASE
    rank: int = 16  # of the adapter. With 0 there is none, and all the weights are trained
    curriculum: Curriculum = field(default_factory=Curriculum)
    schedule: Schedule = field(default_factory=Schedule)
    selection: Selection = field(default_factory=Selection)
    layers: int | None = None  # adapt only the last so many, and spare the others their gradients
    start: Path | None = None  # a model to go on from, in place of `base`, `rank` and `layers`
    snapshots: int = 0  # models to save on the way, at even distances
