"""Which claims go without saying once others are made.

The rules are Daikon's: equal terms stand for each other, a stronger relation hides a weaker one,
and what holds of all elements holds of each. There is no chaining, since a reader wants to be told
`m >= 1` even beside `p >= 1` and `p <= m`.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from tasseo.invariants.claims import (
    MIRRORED,
    Claim,
    Compare,
    Divisible,
    Implication,
    Linear,
    OneOf,
    OneValue,
    PowerOfTwo,
    Square,
)
from tasseo.invariants.sequences import (
    Listed,
    Member,
    Reversed,
    SequenceCompare,
    Sorted,
    Subsequence,
    Subset,
)
from tasseo.invariants.terms import Sort, Term, constant, size_of, unshift
from tasseo.java.literals import RELATIONS
from tasseo.java.model import CHAR, Constant

# The constants that a bound may have. `x >= 0` is a fact about code; `x <= 100`, about its tests.
TELLING_BOUNDS = (-1, 0, 1, 2)

_STRONGER = {
    "==": ("==",),
    "<": ("<",),
    ">": (">",),
    "<=": ("<=", "<", "=="),
    ">=": (">=", ">", "=="),
}
# The fields that tell apart two claims of one kind about the same terms.
_DETAILS = ("op", "is_lexical", "options", "source")
_ZERO = 0  # the node that constants are measured from


@dataclass(slots=True)
class _Range:
    """What is known of one term minus another."""

    low: float = -math.inf
    high: float = math.inf
    excluded: set[Constant | None] = field(default_factory=set)


def is_equality(claim: Claim) -> bool:
    """Whether the claim says that two terms may stand for each other."""
    if not isinstance(claim, Compare | SequenceCompare) or claim.op != "==":
        return False
    is_plain = claim.right.op not in ("constant", "shift") and claim.left.op != "shift"
    return is_plain and claim.left.is_sequence == claim.right.is_sequence


def _says_null(claim: Claim) -> bool:
    return isinstance(claim, Compare) and claim.op == "==" and claim.right.text == "null"


def _reads_through(claim: Claim, owners: set[Term]) -> bool:
    return any(not owners.isdisjoint(term.walk()[1:]) for term in claim.terms)


def essential(claims: Iterable[Claim], given: Iterable[Claim] = ()) -> list[Claim]:
    """The claims that neither the given ones nor those before them imply.

    So pass the stronger claims, and those about the simpler terms, first.
    """
    return Facts(given, claims).news


class Facts:
    """What the given claims and the new ones imply. `news` are the new ones that added to it."""

    def __init__(self, given: Iterable[Claim], new: Iterable[Claim] = ()) -> None:
        self._nodes: dict[Hashable, int] = {}
        self._leaders: dict[int, int] = {}
        self._node_of_term: dict[Term, int] = {}
        self._ranges: dict[tuple[int, int], _Range] = {}
        self._values: dict[int, frozenset[Constant | None]] = {}
        self._stated: set[Hashable] = set()
        self.news: list[Claim] = []
        claims = [(claim, False) for claim in given] + [(claim, True) for claim in new]
        # Where p is null, what was said of `p.f` says nothing, and must not hide anything.
        if nulls := {claim.terms[0] for claim, _ in claims if _says_null(claim)}:
            claims = [each for each in claims if each[1] or not _reads_through(each[0], nulls)]
        # Terms are merged from the inside out, so that `p == q` can make `p.f` and `q.f` one.
        equalities = [each for each in claims if is_equality(each[0])]
        equalities.sort(key=lambda each: max(term.depth for term in each[0].terms))
        for claim, is_new in equalities:
            if self._merge(*claim.terms) and is_new:
                self.news.append(claim)
        for claim, is_new in claims:
            if not is_equality(claim) and not (is_new and self.implies(claim)):
                self._add(claim)
                if is_new:
                    self.news.append(claim)

    def _merge(self, left: Term, right: Term) -> bool:
        leader, follower = self._node(left), self._node(right)
        if leader == follower:
            return False
        self._leaders[follower] = leader
        self._node_of_term.clear()
        if {left.op, right.op} <= {"contents", "keys"}:
            self._merge(size_of(left), size_of(right))
        return True

    def _node(self, term: Term) -> int:
        node = self._node_of_term.get(term)
        if node is None:
            is_timeless = term.is_fixed_by_owner or term.op in ("shift", "element", "slice")
            shape = (term.op, term.name, term.value, term.old and not is_timeless)
            node = self._nodes.setdefault(
                (shape, *map(self._node, term.args)), len(self._nodes) + 1
            )
            node = self._node_of_term[term] = self._leader(node)
        return node

    def _covering(self, term: Term) -> list[int]:
        """The term's node, and those of the sequences that it is a part of."""
        if term.op in ("element", "slice", "min", "max"):
            return [self._node(term), *self._covering(term.args[0])]
        return [self._node(term)]

    def _canonical(self, claim: Claim) -> Hashable:
        """The claim, in terms of nodes."""
        if isinstance(claim, Linear):
            parts = sorted((self._node(term), factor) for factor, term in claim.parts)
            sign = 1 if parts[0][1] > 0 else -1
            return tuple((node, sign * factor) for node, factor in parts), sign * claim.offset
        if isinstance(claim, Implication):
            return (
                self._canonical(claim.premise),
                self._canonical(claim.conclusion),
                claim.is_mutual,
            )
        if isinstance(claim, OneOf):
            return OneOf, frozenset(claim.values), self._node(claim.term)
        details = [getattr(claim, name, None) for name in _DETAILS]
        return type(claim).__name__, *details, *map(self._node, claim.terms)

    def _has(self, *claims: Claim) -> bool:
        return any(self._canonical(claim) in self._stated for claim in claims)

    def _add(self, claim: Claim) -> None:
        self._stated.add(self._canonical(claim))
        match claim:
            case Compare(left, op, right):
                self._relate(left, op, right)
            case OneOf(term, values):
                self._restrict(term, values)
            case PowerOfTwo(term):
                self._relate(term, ">=", constant(1))
            case Linear(((1, left), (-1, right)), offset):
                self._bound(self._node(left), self._node(right), "==", -offset, 1)
            case Linear(((1, multiple), (_, factor)) | ((_, factor), (1 | -1, multiple)), 0):
                self._stated.add(self._canonical(Divisible(multiple, factor)))
            case Square(square, root):
                self._stated.add(self._canonical(Divisible(square, root)))
            case Listed(sequence, options):
                self._restrict(sequence, [item for option in options for item in option])
                if sequence.op in ("contents", "keys"):
                    self._restrict(size_of(sequence), map(len, options))

    def _restrict(self, term: Term, values: Iterable[Constant | None]) -> None:
        node, allowed = self._node(term), frozenset(values)
        self._values[node] = self._values.get(node, allowed) & allowed

    def _relate(self, left: Term, op: str, right: Term) -> None:
        (left, left_offset), (right, right_offset) = unshift(left), unshift(right)
        step = 1 if left.sort is not Sort.REAL else math.ulp(0.0)
        if right.op != "constant":
            self._bound(self._node(left), self._node(right), op, right_offset - left_offset, step)
        elif isinstance(right.value, int | float) and left.sort.is_number:
            self._bound(self._node(left), _ZERO, op, right.value - left_offset, step)
            if op == "==":
                self._restrict(left, [right.value - left_offset])
        elif op == "==":
            self._restrict(left, [right.value])
        else:
            self._ranges.setdefault((self._node(left), _ZERO), _Range()).excluded.add(right.value)

    def _bound(self, left: int, right: int, op: str, limit: float, step: float) -> None:
        for key, relation, value in (
            ((left, right), op, limit),
            ((right, left), MIRRORED[op], -limit),
        ):
            known = self._ranges.setdefault(key, _Range())
            if relation == "!=":
                known.excluded.add(value)
            if relation in ("==", "<=", "<"):
                known.high = min(known.high, value - (step if relation == "<" else 0))
            if relation in ("==", ">=", ">"):
                known.low = max(known.low, value + (step if relation == ">" else 0))

    def _options(self, term: Term) -> frozenset[Constant | None] | None:
        """The few values that the term can have, if they are known."""
        sets = [self._values[node] for node in self._covering(term) if node in self._values]
        return frozenset.intersection(*sets) if sets else None

    def _difference(self, left: Term, right: Term | None) -> _Range:
        found = _Range()
        for first in self._covering(left):
            for second in self._covering(right) if right else [_ZERO]:
                if known := self._ranges.get((first, second)):
                    found.low, found.high = max(found.low, known.low), min(found.high, known.high)
                    found.excluded |= known.excluded
        if right is None:
            numbers = [v for v in self._options(left) or () if isinstance(v, int | float)]
            if numbers:
                found.low, found.high = max(found.low, min(numbers)), min(found.high, max(numbers))
            elif left.op == "size" or left.type.unboxed == CHAR:
                found.low = max(found.low, 0)
        return found

    def implies(self, claim: Claim) -> bool:
        if self._has(claim) or any(self._options(t) == frozenset() for t in claim.terms[:1]):
            return True
        match claim:
            case Compare(left, op, right):
                return self._implies_comparison(left, op, right)
            case OneOf(term, values):
                options = self._options(term)
                return options is not None and options <= set(values)
            case OneValue(term):
                return self._options(term) is not None
            case PowerOfTwo(term):
                options = self._options(term)
                if options is not None:
                    return all(isinstance(v, int) and v > 0 and not v & (v - 1) for v in options)
                kind = PowerOfTwo.__name__, *(None for _ in _DETAILS)
                return any((*kind, node) in self._stated for node in self._covering(term))
            case Linear(((1, left), (-1, right)), offset):
                return _entails(self._difference(left, right), "==", -offset)
            case Sorted(sequence, op):
                wholes = [sequence, *sequence.args[:1]] if sequence.op == "slice" else [sequence]
                is_uniform = len(self._options(sequence) or ()) == 1 and op not in ("<", ">")
                return is_uniform or self._has(
                    *(Sorted(s, o) for s in wholes for o in _STRONGER[op])
                )
            case Member(item, sequence):
                return self._implies_membership(item, sequence)
            case Implication(_, conclusion, is_mutual):
                return not is_mutual and self.implies(conclusion)
            case SequenceCompare() | Subset() | Subsequence() | Reversed():
                return self._implies_of_sequences(claim)
        return False

    def _implies_comparison(self, left: Term, op: str, right: Term) -> bool:
        (left, left_offset), (right, right_offset) = unshift(left), unshift(right)
        if right.op == "constant":
            value, options = right.value, self._options(left)
            if isinstance(value, int | float) and left.sort.is_number:
                value -= left_offset
                is_missed = op == "!=" and options is not None and value not in options
                return is_missed or _entails(self._difference(left, None), op, value)
            if options is not None:
                return all(RELATIONS[op](option, value) for option in options)
            is_this = left.name.split(".")[-1] == "this"
            return op == "!=" and (is_this or value in self._difference(left, None).excluded)
        gap = right_offset - left_offset
        if self._node(left) == self._node(right):
            return bool(RELATIONS[op](0, gap))
        if _entails(self._difference(left, right), op, gap):
            return True
        for end, relation in (("max", "<="), ("min", ">=")):
            if op == relation and not gap and self._is_end(right, end, self._covering(left)):
                return True
        # Beside `k == 0` and `i >= 0`, nobody needs to hear `i >= k`.
        first, second = self._difference(left, None), self._difference(right, None)
        is_plain = any(r.low == r.high and r.low in TELLING_BOUNDS for r in (first, second))
        return is_plain and _entails(
            _Range(first.low - second.high, first.high - second.low), op, gap
        )

    def _is_end(self, item: Term, end: str, sequences: list[int]) -> bool:
        """Whether the item is the `min` or `max` of one of the sequences."""
        shapes = [((end, "", None, old), node) for node in sequences for old in (True, False)]
        return any(
            self._leader(self._nodes.get(shape, _ZERO)) == self._node(item) for shape in shapes
        )

    def _leader(self, node: int) -> int:
        while node in self._leaders:
            node = self._leaders[node]
        return node

    def _implies_membership(self, item: Term, sequence: Term) -> bool:
        wanted, whole = self._node(item), self._node(sequence)
        is_end = any(self._is_end(item, end, [whole]) for end in ("min", "max"))
        if is_end or whole in self._covering(item):
            return True
        is_uniform = len(self._options(sequence) or ()) == 1
        if is_uniform and self._options(item) == self._options(sequence):
            return True
        return any(
            isinstance(shape, tuple)
            and shape[0][0] == "element"
            and shape[1] == whole
            and self._leader(node) == wanted
            for shape, node in self._nodes.items()
        )

    def _implies_of_sequences(
        self, claim: SequenceCompare | Subset | Subsequence | Reversed
    ) -> bool:
        left, right = claim.terms
        op = claim.op if isinstance(claim, SequenceCompare) else "<="
        if self._node(left) == self._node(right):
            return op not in ("<", ">")
        uniform = [len(self._options(term) or ()) == 1 for term in claim.terms]
        if isinstance(claim, SequenceCompare):
            orders = [(o, lexical) for o in _STRONGER[op] for lexical in {False, claim.is_lexical}]
            return self._has(
                *(SequenceCompare(left, o, right, lexical) for o, lexical in orders),
                *(SequenceCompare(right, MIRRORED[o], left, lexical) for o, lexical in orders),
            ) or (op != "==" and any(uniform) and self._implies_comparison(left, op, right))
        if all(uniform) and self._options(left) == self._options(right):
            return True
        if isinstance(claim, Subset):
            return self._has(Subsequence(left, right), Reversed(left, right), Reversed(right, left))
        return isinstance(claim, Reversed) and self._has(Reversed(right, left))


def _entails(known: _Range, op: str, limit: float) -> bool:
    if op == "==":
        return known.low == known.high == limit
    if op == "!=":
        return limit in known.excluded or not known.low <= limit <= known.high
    return bool(RELATIONS[op](known.high if op in ("<", "<=") else known.low, limit))
