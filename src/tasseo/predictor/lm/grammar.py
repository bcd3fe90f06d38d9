"""What a model may write at a point: well-typed claims about its terms, each once."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tasseo.invariants.terms import Sort
from tasseo.invariants.vocabulary import Vocabulary
from tasseo.predictor.lm.answers import CLOSING, SECTIONS, SEPARATOR
from tasseo.predictor.lm.settings import Style
from tasseo.predictor.slots import Row, claim_in, open_slots

# Their claims are too many to list.
_FREE_SECTIONS = (SECTIONS["arith"], SECTIONS["cond"])
_WITHOUT_CONSTANTS = (Sort.REFERENCE, Sort.BOOLEAN)
_WITH_CONSTANTS = re.compile(r'(.+?) (== [-\d"\[]|one of )')


class Grammar:
    def __init__(self, vocabulary: Vocabulary, style: Style) -> None:
        self._vocabulary = vocabulary
        self._headings = [SECTIONS[kind] for kind in style.order]
        self._frame = [CLOSING] if style.is_compact else [CLOSING, SEPARATOR]

    def allows(self, written: str, piece: str, may_claim: bool = True) -> bool:
        """Whether some answer goes on with this piece: with a heading or its end, or a claim."""
        if not piece or "\n" in piece[:-1]:
            return False
        *done, line = written.split("\n")
        line += piece
        section = next((each for each in reversed(done) if each in self._headings), None)
        later = self._headings[self._headings.index(section) + 1 :] if section else self._headings
        if any(f"{each}\n".startswith(line) for each in [*later, *self._frame]):
            return True
        if not may_claim or (line.endswith("\n") and line[:-1] in done):
            return False
        if section in _FREE_SECTIONS:
            return True
        if (found := _WITH_CONSTANTS.match(line)) and found[1] in self._valued:
            return True
        return any(each[:-1] not in done for each in self._starting_with(line))

    def _starting_with(self, start: str) -> Iterator[str]:
        place = bisect_left(self._lines, start)
        while place < len(self._lines) and self._lines[place].startswith(start):
            yield self._lines[place]
            place += 1

    @cached_property
    def _valued(self) -> set[str]:
        """What may be said to equal constants."""
        terms = [each for each in self._vocabulary.terms if each.sort not in _WITHOUT_CONSTANTS]
        return {each.text for each in terms} | {f"{t} elements" for t in terms if t.is_sequence}

    @cached_property
    def _lines(self) -> list[str]:
        """Every claim of a fixed form, and the starts of those with constants."""
        vocabulary = self._vocabulary
        rows = [Row((term,)) for term in vocabulary.terms]
        rows += map(Row, [*vocabulary.untouched.items(), *vocabulary.pairs])
        slots = ((row, slot) for row in rows for slot in np.flatnonzero(open_slots(row)).tolist())
        starts = (f"{subject} {verb} " for subject in self._valued for verb in ("==", "one of"))
        return sorted([*(f"{claim_in(row, slot).text}\n" for row, slot in slots), *starts])
