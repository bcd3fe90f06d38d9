"""What the predictor needs of a language model, whichever library runs it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tasseo.predictor.lm.answers import Completion
from tasseo.predictor.lm.grammar import Grammar

Progress = Callable[[int, int], None]


class Writer(Protocol):
    """A causal model with its tokenizer."""

    @property
    def size(self) -> int:
        """The number of its parameters."""

    def count(self, text: str) -> int:
        """The number of tokens in the text."""

    def complete(
        self,
        scripts: Sequence[Sequence[str]],
        progress: Progress | None = None,
        grammars: Sequence[Sequence[Grammar]] | None = None,
    ) -> list[list[Completion]]:
        """For each script, an answer after each of its cues, in the light of all before it.

        `grammars` has one for each cue, which its answer keeps to.
        """
