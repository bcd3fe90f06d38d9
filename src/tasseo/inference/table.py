"""The rows that the JVM has sampled at one site. `Sampler.java` is the other end."""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tasseo.invariants.terms import Sort, Term

Array = NDArray[Any]

_UNDEFINED = -(2**63) + 0x5EED
_LETTERS = {Sort.INTEGER: "i", Sort.REAL: "r", Sort.BOOLEAN: "b"}
# Mining slows with more rows, and learns little. The latest are kept, since they refuted claims.
_MAX_ROWS = 1500


def sorts_of(columns: Sequence[Term]) -> str:
    return "".join(_LETTERS.get(each.sort, "o") for each in columns)


class Table:
    """A column for each term, and a last one for how the call ended."""

    def __init__(self, columns: Sequence[Term]) -> None:
        self.columns = list(columns)
        self._places = {term: at for at, term in reversed(list(enumerate(columns)))}
        self._rows = np.empty((0, len(columns) + 1), np.int64)
        self.exceptions: list[str] = []

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, term: Term) -> bool:
        return term in self._places

    def add(self, sample: Mapping[str, Any]) -> None:
        rows = np.frombuffer(b64decode(sample["rows"]), ">i8").astype(np.int64)
        rows = rows.reshape(-1, len(self.columns) + 1)
        self.exceptions += [name for name in sample["exceptions"] if name not in self.exceptions]
        numbers = np.array([0, *(self.exceptions.index(e) + 1 for e in sample["exceptions"])])
        rows[:, -1] = numbers[rows[:, -1]]
        distinct = {row.tobytes(): row for row in (*self._rows, *rows)}
        self._rows = np.array(list(distinct.values())[-_MAX_ROWS:])

    def returned(self) -> Table:
        """The rows of the calls that did not throw."""
        part = Table(self.columns)
        part._rows = self._rows[self.endings == 0]
        return part

    @property
    def endings(self) -> Array:
        """0 for a return, and otherwise one more than the place in `exceptions`."""
        return self._rows[:, -1]

    def raw(self, term: Term) -> Array:
        return self._rows[:, self._places[term]]

    def defined(self, term: Term) -> Array:
        """Where evaluating it did not throw."""
        return np.asarray(self.raw(term) != _UNDEFINED)

    def numbers(self, term: Term) -> Array:
        raw = self.raw(term)
        return np.ascontiguousarray(raw).view(np.float64) if term.sort is Sort.REAL else raw

    def is_null(self, term: Term) -> Array:
        return np.asarray(self.raw(term) == -1)

    def identities(self, term: Term) -> Array:
        """Numbers that are the same within a row for the same object, and for two nulls."""
        return self.raw(term) & 1023

    def equalities(self, term: Term) -> Array:
        return self.raw(term) >> 10 & 1023

    def states(self, term: Term) -> Array:
        """Numbers that differ between rows in which the term has different values."""
        is_object = term.sort not in _LETTERS
        return self.raw(term) >> 20 if is_object else self.raw(term)
