"""What the predictor needs of a language model, whichever library runs it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tasseo.predictor.lm.answers import Completion
from tasseo.predictor.lm.grammar import Grammar

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Turn:
    """One answer that a model is asked for."""

    cue: str  # what it reads first
    grammar: Grammar | None = None
    draft: str = ""  # a guess at the answer. A good one saves steps, and none changes the answer


class Writer(Protocol):
    """A causal model with its tokenizer."""

    @property
    def size(self) -> int:
        """The number of its parameters."""

    def count(self, text: str) -> int:
        """The number of tokens in the text."""

    def complete(
        self, scripts: Sequence[Sequence[Turn]], progress: Progress | None = None
    ) -> list[list[Completion]]:
        """For each script, an answer at each of its turns, in the light of all before it."""
