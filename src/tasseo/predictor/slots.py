"""The candidates: for a term, or a pair of terms, a fixed row of slots, each of which is a claim.

The network scores all the slots of a row at once. A stronger claim has an earlier slot.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from tasseo.invariants.claims import (
    MIRRORED,
    Claim,
    Compare,
    Divisible,
    Linear,
    OneOf,
    OneValue,
    PowerOfTwo,
    Square,
    compare,
)
from tasseo.invariants.implication import TELLING_BOUNDS
from tasseo.invariants.samples import Array
from tasseo.invariants.sequences import (
    Listed,
    Member,
    Reversed,
    SequenceCompare,
    Sorted,
    Subsequence,
    Subset,
)
from tasseo.invariants.terms import AGGREGATES, OBSERVED, Sort, Term, constant, shift


@dataclass(frozen=True, slots=True)
class Row:
    terms: tuple[Term, ...]
    # A claim from the analysis, which no fixed slot could hold. A row of three terms has no other.
    suggestion: Claim | None = None


@dataclass(frozen=True, slots=True)
class Shape:
    """All that decides which slots a term can fill."""

    sort: Sort
    op: str
    is_sequence: bool
    is_ordered: bool

    @property
    def is_integer(self) -> bool:
        return self.sort is Sort.INTEGER and not self.is_sequence


@dataclass(frozen=True)
class Slot:
    name: str
    arity: int
    fits: Callable[..., bool]  # of the terms' shapes
    claim: Callable[..., Claim]  # of the terms
    mirror: str  # the slot that says the same when the terms change places


_constant = lru_cache(maxsize=None, typed=True)(constant)


def _number(term: Term, value: int) -> Term:
    return _constant(float(value) if term.sort is Sort.REAL else value)


def _unary() -> list[Slot]:
    def slot(name: str, fits: Callable[[Shape], bool], claim: Callable[[Term], Claim]) -> Slot:
        return Slot(name, 1, lambda x: x.op not in AGGREGATES and fits(x), claim, name)

    def bound(op: str, value: int) -> Slot:
        return slot(
            f"{op} {value}", lambda x: x.sort.is_number, lambda x: Compare(x, op, _number(x, value))
        )

    def options(*values: int) -> Slot:
        return slot(
            f"one of {values}", lambda x: x.sort is Sort.INTEGER, lambda x: OneOf(x, values)
        )

    def nullity(op: str) -> Slot:
        return slot(
            f"{op} null",
            lambda x: x.sort is Sort.REFERENCE or (x.sort is Sort.TEXT and x.op != "text"),
            lambda x: Compare(x, op, constant(None)),
        )

    def truth(value: bool) -> Slot:
        return slot(
            f"is {value}",
            lambda x: x.sort is Sort.BOOLEAN,
            lambda x: Compare(x, "==", constant(value)),
        )

    def order(op: str) -> Slot:
        return slot(
            f"sorted {op}", lambda x: x.is_ordered and x.sort.is_number, lambda x: Sorted(x, op)
        )

    return [
        slot("empty", lambda x: x.is_sequence and x.op != "slice", lambda x: Listed(x, ((),))),
        *map(nullity, ("==", "!=")),
        slot(
            "one value",
            lambda x: x.sort is Sort.REFERENCE and x.op in OBSERVED and not x.is_sequence,
            OneValue,
        ),
        *map(truth, (True, False)),
        *(bound("==", value) for value in TELLING_BOUNDS),
        *(options(*values) for values in ((0, 1), (1, 2), (-1, 1), (-1, 0))),
        *(options(*values) for values in ((0, 1, 2), (1, 2, 3), (-1, 0, 1))),
        slot("power of 2", lambda x: x.sort is Sort.INTEGER, PowerOfTwo),
        *(bound(">=", value) for value in reversed(TELLING_BOUNDS)),
        *(bound("<=", value) for value in TELLING_BOUNDS),
        bound("!=", 0),
        *map(order, ("==", "<", ">", "<=", ">=")),
    ]


def _relation(op: str) -> Slot:
    def fits(x: Shape, y: Shape) -> bool:
        if not x.is_sequence:
            return op == "==" or x.sort.is_number or (op == "!=" and x.sort is Sort.BOOLEAN)
        if not y.is_sequence:
            return x.sort.is_number and op != "!="
        return op == "==" or (op != "!=" and x.sort.is_number and x.is_ordered and y.is_ordered)

    def claim(x: Term, y: Term) -> Claim:
        return SequenceCompare(x, op, y) if y.is_sequence else compare(x, op, y)

    return Slot(op, 2, fits, claim, MIRRORED[op])


def _to_last_index(op: str) -> Slot:
    def fits(x: Shape, y: Shape) -> bool:
        return x.is_integer and y.is_integer and (x.op == "size") != (y.op == "size")

    def claim(x: Term, y: Term) -> Claim:
        return Compare(x, op, shift(y, -1)) if y.op == "size" else Compare(y, op, shift(x, -1))

    return Slot(f"{op} size-1", 2, fits, claim, f"{op} size-1")


def _both_ways(
    name: str, fits: Callable[[Shape, Shape], bool], claim: Callable[[Term, Term], Claim]
) -> list[Slot]:
    return [
        Slot(name, 2, fits, claim, f"turned {name}"),
        Slot(f"turned {name}", 2, fits, lambda x, y: claim(y, x), name),
    ]


def _binary() -> list[Slot]:
    def integers(x: Shape, y: Shape) -> bool:
        return x.is_integer and y.is_integer

    def ordered(x: Shape, y: Shape) -> bool:
        return x.is_ordered and y.is_ordered

    def offset(gap: int) -> Slot:
        return Slot(
            f"gap {gap}", 2, integers, lambda x, y: Linear(((1, x), (-1, y)), -gap), f"gap {-gap}"
        )

    def lexical(op: str) -> Slot:
        return Slot(
            f"lexically {op}",
            2,
            lambda x, y: ordered(x, y) and x.sort is Sort.INTEGER,
            lambda x, y: SequenceCompare(x, op, y, is_lexical=True),
            f"lexically {MIRRORED[op]}",
        )

    def holds_items(x: Shape, y: Shape) -> bool:
        return x.is_sequence and not y.is_sequence and x.sort is not Sort.BOOLEAN

    return [
        _relation("=="),
        _to_last_index("=="),
        *map(offset, (1, -1)),
        *_both_ways("square", integers, Square),
        *_both_ways("divisible", integers, Divisible),
        _to_last_index("<"),
        *map(_relation, ("<", ">", "<=", ">=", "!=")),
        *map(_to_last_index, (">=", "!=")),
        Slot("member", 2, holds_items, lambda x, y: Member(y, x), "member"),
        Slot("reverse", 2, ordered, Reversed, "reverse"),
        *map(lexical, ("<", ">", "<=", ">=")),
        *_both_ways("subsequence", ordered, Subsequence),
        *_both_ways("subset", lambda x, y: y.is_sequence, Subset),
    ]


_FIXED = [*_unary(), *_binary()]
# The row's own suggestion comes first, in slot 0.
SLOT_NAMES = ["suggestion", *(slot.name for slot in _FIXED)]
MIRROR = np.array([0, *(SLOT_NAMES.index(slot.mirror) for slot in _FIXED)])


def open_slots(row: Row) -> Array:
    """Which slots make a well-typed claim of the row's terms."""
    shapes = tuple((t.sort, t.op, t.is_sequence, t.is_ordered) for t in row.terms)
    return _open_slots(shapes, row.suggestion is not None)


@cache
def _open_slots(described: tuple[tuple[Sort, str, bool, bool], ...], has_suggestion: bool) -> Array:
    shapes = [Shape(*each) for each in described]
    fixed = [slot.arity == len(shapes) and slot.fits(*shapes) for slot in _FIXED]
    return np.array([has_suggestion, *fixed])


def claim_in(row: Row, slot: int) -> Claim:
    if slot:
        return _FIXED[slot - 1].claim(*row.terms)
    assert row.suggestion is not None
    return row.suggestion
