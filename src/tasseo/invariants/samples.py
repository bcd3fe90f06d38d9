"""The values that terms took at one point: a row for each visit, a column for each term."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tasseo.invariants.terms import Sort, Term, unshift, views
from tasseo.java.model import Constant

Array = NDArray[Any]


def text_code(text: str) -> int:
    """The word that stands for a string's UTF-16 units. The recorder computes the same."""
    code = 0xCBF29CE484222325  # FNV-1a
    for unit in text:
        code = (code ^ ord(unit)) * 0x100000001B3 % 2**64
    return code - (code >> 63 << 64)


def encode(value: Constant | None) -> int | float:
    """A constant as a column would hold it. Null is 0, for references and for texts."""
    return text_code(value) if isinstance(value, str) else value or 0


@dataclass
class Scalars:
    values: Array
    present: Array  # False where the value does not exist, as `p.f` when p is null


@dataclass
class Ragged:
    """Several sequences laid end to end."""

    flat: Array
    lengths: Array

    @staticmethod
    def positions(starts: Array, lengths: Array) -> Array:
        """For each start, as many integers from it on as its length says."""
        shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        return np.asarray(shifts + np.arange(len(shifts)))

    @classmethod
    def gather(cls, pool: Array, starts: Array, lengths: Array) -> Ragged:
        return cls(pool[cls.positions(starts, lengths)], lengths)

    @cached_property
    def starts(self) -> Array:
        return np.asarray(np.cumsum(self.lengths) - self.lengths)

    def reduce(self, operation: np.ufunc, values: Array, empty: Any) -> Array:
        """The operation over each sequence's share of `values`, which is laid out as `flat` is."""
        reduced = np.full(len(self.lengths), empty, values.dtype)
        filled = self.lengths > 0
        if len(values):
            reduced[filled] = operation.reduceat(values, self.starts[filled])
        return reduced

    def all(self, mask: Array) -> Array:
        return self.reduce(np.logical_and, mask, True)


@dataclass
class Sequences:
    """Each row's sequence is a stretch of a shared pool. Rows often share theirs."""

    pool: Array
    starts: Array
    lengths: Array  # 0 where absent
    present: Array

    @cached_property
    def identities(self) -> Array:
        """For each row, the position of its sequence among the `distinct` ones."""
        return distinct_rows(self.starts, self.lengths)[1]

    @cached_property
    def distinct(self) -> Ragged:
        rows = np.zeros(self.identities.max(initial=-1) + 1, np.int64)
        rows[self.identities] = np.arange(len(self.identities))
        return self.at(rows)

    def at(self, rows: Array) -> Ragged:
        return Ragged.gather(self.pool, self.starts[rows], self.lengths[rows])

    def row(self, index: int) -> Array:
        start = self.starts[index]
        return self.pool[start : start + self.lengths[index]]

    def reduce(self, operation: np.ufunc) -> Array:
        return self.distinct.reduce(operation, self.distinct.flat, 0)[self.identities]

    @cached_property
    def least(self) -> Array:
        return self.reduce(np.minimum)

    @cached_property
    def greatest(self) -> Array:
        return self.reduce(np.maximum)


def spread(count: int, wanted: int) -> Array:
    """At most `wanted` positions below `count`, evenly spaced."""
    return np.linspace(0, count - 1, min(count, wanted)).astype(np.int64)


def distinct_rows(*columns: Array) -> tuple[Array, Array]:
    """One row for each combination of values, and for every row the position of its own."""
    order = np.lexsort(columns)
    is_new = np.zeros(len(order), bool)
    is_new[:1] = True
    for column in columns:
        ordered = column[order]
        is_new[1:] |= ordered[1:] != ordered[:-1]
    inverse = np.empty(len(order), np.int64)
    inverse[order] = np.cumsum(is_new) - 1
    return order[is_new], inverse


class Samples:
    """Observed columns are given; derived ones are computed on demand.

    `words` and `present` have a row per visit. A word is an integer, a double's bits, a reference's
    identity, a text's code, or the position in `pool` of a sequence's length, which its elements
    follow. `runs` says which run each visit belongs to.
    """

    def __init__(
        self, columns: Mapping[Term, int], words: Array, present: Array, runs: Array, pool: Array
    ) -> None:
        self.columns = columns
        self.words = words
        self.present = present
        self.runs = runs
        self.pool = pool
        self._scalars: dict[Term, Scalars] = {}
        self._sequences: dict[Term, Sequences] = {}
        # For an element or slice that has been computed, the rows where an index was out of range.
        self.out_of_range: dict[Term, Array] = {}

    def __len__(self) -> int:
        return len(self.runs)

    def take(self, rows: Array) -> Samples:
        words, present = self.words[rows], self.present[rows]
        return Samples(self.columns, words, present, self.runs[rows], self.pool)

    @staticmethod
    def joined(parts: list[Samples]) -> Samples:
        if len(parts) == 1:
            return parts[0]
        words, present, runs = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("words", "present", "runs")
        )
        return Samples(parts[0].columns, words, present, runs, parts[0].pool)

    def weights(self) -> Array:
        """For each row, one more than the number of elements in its sequences."""
        lengths = (self.sequences(term).lengths for term in self.columns if term.is_sequence)
        return sum(lengths, np.ones(len(self), np.int64))

    def scalars(self, term: Term) -> Scalars:
        if term not in self._scalars:
            self._scalars[term] = self._compute_scalars(term)
        return self._scalars[term]

    def sequences(self, term: Term) -> Sequences:
        if term not in self._sequences:
            self._sequences[term] = self._compute_sequences(term)
        return self._sequences[term]

    def exists(self, *terms: Term) -> Array:
        """The rows in which all the terms have values."""
        columns = [self.sequences(t) if t.is_sequence else self.scalars(t) for t in terms]
        present: Array = columns[0].present
        for column in columns[1:]:
            present = present & column.present
        return present

    def _observed(self, term: Term) -> tuple[Array, Array]:
        column = self.columns[term]
        return np.ascontiguousarray(self.words[:, column]), self.present[:, column].copy()

    def _compute_scalars(self, term: Term) -> Scalars:
        match term.op:
            case "constant":
                return Scalars(np.full(len(self), encode(term.value)), np.ones(len(self), bool))
            case "shift":
                base, offset = unshift(term)
                return Scalars(self.scalars(base).values + offset, self.scalars(base).present)
            case "element":
                sequences, index = self.sequences(term.args[0]), self.scalars(term.args[1])
                in_range = (index.values >= 0) & (index.values < sequences.lengths)
                present = self._within(term, in_range)
                positions = np.where(present, sequences.starts + index.values, 0)
                return Scalars(sequences.pool[positions], present)
            case "size" if term not in self.columns:  # an array's is recorded only on entry
                sequence = views(term.args[0])[0]
                sequences = self.sequences(sequence.at_entry() if term.old else sequence)
                return Scalars(sequences.lengths, sequences.present)
            case "sum":
                sequences = self.sequences(term.args[0])
                return Scalars(sequences.reduce(np.add), sequences.present)
            case "min" | "max":
                sequences = self.sequences(term.args[0])
                values = sequences.least if term.op == "min" else sequences.greatest
                return Scalars(values, sequences.lengths > 0)
        words, present = self._observed(term)
        return Scalars(words.view(np.float64) if term.sort is Sort.REAL else words, present)

    def _compute_sequences(self, term: Term) -> Sequences:
        if term.op != "slice":
            words, present = self._observed(term)
            positions = np.where(present, words, 0)
            pool = self.pool.view(np.float64) if term.sort is Sort.REAL else self.pool
            return Sequences(pool, positions + 1, self.pool[positions] * present, present)
        whole, first = self.sequences(term.args[0]), self.scalars(term.args[1]).values
        stop = self.scalars(term.args[2]).values + 1 if term.args[2:] else whole.lengths
        present = self._within(term, (first >= 0) & (first <= stop) & (stop <= whole.lengths))
        starts = whole.starts + first * present
        return Sequences(whole.pool, starts, (stop - first) * present, present)

    def _within(self, term: Term, in_range: Array) -> Array:
        exists = self.exists(*term.args)
        self.out_of_range[term] = np.flatnonzero(exists & ~in_range)
        present: Array = exists & in_range
        return present
