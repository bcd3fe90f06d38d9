"""The kinds of claim about whole sequences. Doubles are the same here only if their bits are."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import (
    MIRRORED,
    BackEnd,
    Binary,
    Claim,
    Compare,
    Kind,
    Unary,
    template,
)
from tasseo.invariants.expressions import (
    all_of,
    any_of,
    at,
    binary,
    exists,
    forall,
    indices,
    length,
    offset,
    start,
)
from tasseo.invariants.java_terms import primitive_of
from tasseo.invariants.samples import Array, Ragged, Samples, Sequences, distinct_rows
from tasseo.invariants.terms import Sort, Term, constant, shift, spell_constant
from tasseo.java.literals import RELATIONS


def _bits(values: Array) -> Array:
    return values.view(np.int64)


def _partner(index: Term, left: Term, right: Term) -> Term:
    """The element of `right` that is as far from its start as the index is from `left`'s."""
    if start(left) == start(right):
        return at(right, index)
    return at(right, offset(start(right), "+", offset(index, "-", start(left))))


def _equally_long(left: Term, right: Term, then: Term) -> Term:
    sizes = length(left), length(right)
    is_one_array = sizes[0].is_fixed_by_owner and left.args == right.args
    return then if is_one_array else all_of(binary(sizes[0], "==", sizes[1]), then)


def _pairwise(left: Term, op: str, right: Term) -> Term:
    pairs = forall(indices(left), lambda k: binary(at(left, k), op, _partner(k, left, right)))
    return _equally_long(left, right, pairs)


def _unless_alike(item: Term, sequence: Term) -> str | None:
    if not sequence.is_sequence:
        return f"{sequence} is not a sequence"
    return None if item.sort is sequence.sort else f"{item} and {sequence} differ in type"


@dataclass(frozen=True, slots=True)
class Listed(Unary):
    """`a[] == []`, `a[] == [1, 2]`, `a[] one of { [], [1] }`. Only integers are spelled out."""

    options: tuple[tuple[int, ...], ...]

    @property
    def is_empty(self) -> bool:
        return self.options == ((),)

    @property
    def text(self) -> str:
        lists = ", ".join(f"[{', '.join(map(spell_constant, each))}]" for each in self.options)
        return (
            f"{self.term} one of {{ {lists} }}" if self.options[1:] else f"{self.term} == {lists}"
        )

    @property
    def shape(self) -> Kind:
        return "null" if self.is_empty else "val_set"

    @property
    def key(self) -> Hashable:
        return self.term.text, frozenset(self.options)

    def meaning(self) -> Term:
        def spelled(items: tuple[int, ...]) -> Term:
            places = [at(self.term, shift(start(self.term), n)) for n in range(len(items))]
            pairs = zip([length(self.term), *places], [len(items), *items], strict=True)
            return all_of(*(binary(term, "==", constant(value)) for term, value in pairs))

        return any_of(*map(spelled, self.options))

    def shortcut(self, back_end: BackEnd) -> Term | None:
        if back_end != "java" or self.is_empty:
            return None
        actual = tree.array(self.term, primitive_of(self.term))
        lists = [", ".join(map(spell_constant, each)) for each in self.options]
        tests = [f"java.util.Arrays.equals({{}}, new {actual.name}[] {{{{{x}}}}})" for x in lists]
        return any_of(*(tree.java(test, actual) for test in tests))


@template
@dataclass(frozen=True, slots=True)
class Sorted(Unary):
    """Each element stands in the relation to the next."""

    op: str = "=="

    notations = ("{term} sorted by {op}", "{term} are equal")
    shape = "pairwise"

    @property
    def text(self) -> str:
        order = "elements are equal" if self.op == "==" else f"sorted by {self.op}"
        return f"{self.term} {order}"

    def mistake(self) -> str | None:
        is_ordered = self.op == "==" or self.term.sort.is_number
        return _unless_alike(self.term, self.term) if is_ordered else f"{self.term} has no order"

    def meaning(self) -> Term:
        items, op = self.term, self.op if self.term.sort.is_number else "same"
        return forall(
            indices(items, 1), lambda k: binary(at(items, shift(k, -1)), op, at(items, k))
        )

    def satisfied(self, samples: Samples) -> Array:
        sequences = samples.sequences(self.term)
        distinct = sequences.distinct
        follows = np.ones(len(distinct.flat), bool)
        follows[1:] = RELATIONS[self.op](distinct.flat[:-1], distinct.flat[1:])
        follows[distinct.starts[distinct.lengths > 0]] = True
        return distinct.all(follows)[sequences.identities]


@template
class Member(Binary):
    notations = ("{left} in {right}",)
    shape = "member"

    def mistake(self) -> str | None:
        return f"{self.left} is a sequence" if self.left.is_sequence else _unless_alike(*self.terms)

    def meaning(self) -> Term:
        return exists(self.right, lambda item: binary(item, "same", self.left))


def _distinct_pairs(claim: Claim, samples: Samples) -> tuple[Sequences, Sequences, Array, Array]:
    left, right = map(samples.sequences, claim.terms)
    present = samples.exists(*claim.terms)
    return left, right, *distinct_rows(left.identities, right.identities, present)


class _Between(Binary):
    """A claim about two sequences."""

    def mistake(self) -> str | None:
        return _unless_alike(self.left, self.right) or _unless_alike(self.right, self.left)


class _Part(_Between):
    shape = "sub"

    def shortcut(self, back_end: BackEnd) -> Term | None:
        """Nested quantifiers cost the solver much and seldom succeed, so it tries only equality."""
        is_solver = back_end == "solver"
        return (
            any_of(tree.unknown(), _pairwise(self.left, "same", self.right)) if is_solver else None
        )

    def _until_refuted(self, samples: Samples, test: Callable[[Array, Array], bool]) -> Array:
        left, right, rows, _ = _distinct_pairs(self, samples)
        satisfied = np.ones(len(samples), bool)
        for row in rows[samples.exists(*self.terms)[rows]]:
            if not test(_bits(left.row(row)), _bits(right.row(row))):
                satisfied[row] = False
                break
        return satisfied


@template
class Subset(_Part):
    notations = ("{left} is a subset of {right}", "{right} is a superset of {left}")

    def meaning(self) -> Term:
        return forall(self.left, lambda x: exists(self.right, lambda y: binary(y, "same", x), "j"))

    def satisfied(self, samples: Samples) -> Array:
        return self._until_refuted(samples, lambda a, b: set(a.tolist()) <= set(b.tolist()))


@template
class Subsequence(_Part):
    """An unbroken run of the other's elements."""

    notations = ("{left} is a subsequence of {right}",)

    def meaning(self) -> Term:
        part, whole = self.terms

        def occurs_at(place: Term) -> Term:
            def matches(k: Term) -> Term:
                there = binary(place, "+", offset(k, "-", start(part)))
                return binary(at(part, k), "same", at(whole, there))

            return forall(indices(part), matches)

        last = binary(tree.stop(whole), "-", length(part))
        return exists(tree.span(start(whole), shift(last, 1)), occurs_at, "j")

    def satisfied(self, samples: Samples) -> Array:
        def occurs(part: Array, whole: Array) -> bool:
            needle, haystack, position = part.tobytes(), whole.tobytes(), -1
            while (position := haystack.find(needle, position + 1)) % part.itemsize:
                if position < 0:
                    return False
            return True

        return self._until_refuted(samples, occurs)


@template
class Reversed(_Between):
    notations = ("{left} is the reverse of {right}",)
    shape = "reverse"

    @property
    def key(self) -> Hashable:
        return "reverse", frozenset((self.left.text, self.right.text))

    def meaning(self) -> Term:
        left, right = self.terms

        def mirrored(k: Term) -> Term:
            opposite = binary(shift(tree.stop(right), -1), "-", offset(k, "-", start(left)))
            return binary(at(left, k), "same", at(right, opposite))

        return _equally_long(left, right, forall(indices(left), mirrored))


@dataclass(frozen=True, slots=True)
class SequenceCompare(Claim):
    """`a[] == b[]`, `a[] <= b[] (elementwise)` or `a[] < b[] (lexically)`."""

    left: Term
    op: str
    right: Term
    is_lexical: bool = False

    shape = "seqseq"

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right

    @property
    def text(self) -> str:
        order = "" if self.op == "==" else " (lexically)" if self.is_lexical else " (elementwise)"
        return f"{self.left} {self.op} {self.right}{order}"

    @property
    def key(self) -> Hashable:
        left, right = self.left.text, self.right.text
        spellings = (left, self.op, right), (right, MIRRORED[self.op], left)
        return min(spellings), self.is_lexical

    def mistake(self) -> str | None:
        is_ordered = self.op == "==" or self.left.sort.is_number
        return _unless_alike(*self.terms) if is_ordered else f"{self.left} has no order"

    def meaning(self) -> Term:
        left, op, right = self.left, self.op, self.right
        if not self.is_lexical:
            return _pairwise(left, "same" if op == "==" else op, right)
        if op[0] == ">":
            left, op, right = right, MIRRORED[op], left

        def agree(places: Term) -> Term:
            return forall(
                places, lambda j: binary(at(left, j), "==", _partner(j, left, right)), "j"
            )

        def decides(k: Term) -> Term:
            is_shared = binary(offset(k, "-", start(left)), "<", length(right))
            is_less = binary(at(left, k), "<", _partner(k, left, right))
            return all_of(is_shared, is_less, agree(tree.span(start(left), k)))

        is_prefix = all_of(binary(length(left), op, length(right)), agree(indices(left)))
        return any_of(is_prefix, exists(indices(left), decides))

    def shortcut(self, back_end: BackEnd) -> Term | None:
        if back_end == "solver" and self.is_lexical:
            return tree.unknown()  # as for a subset
        # Objects are left out, since `Arrays.equals` would call their own `equals`.
        if back_end != "java" or self.op != "==" or self.left.sort is Sort.REFERENCE:
            return None
        holders = {term.args[0].type if term.op == "contents" else None for term in self.terms}
        is_alike = holders == {self.left.type.array()} and self.left.type.is_primitive
        primitive = self.left.type.name if is_alike else primitive_of(*self.terms)
        arrays = [tree.array(term, primitive) for term in self.terms]
        return tree.java("java.util.Arrays.equals({}, {})", *arrays)

    def satisfied(self, samples: Samples) -> Array:
        left, right, rows, inverse = _distinct_pairs(self, samples)
        lengths = np.minimum(left.lengths, right.lengths)[rows]
        if self.op == "==":  # most often these are the very same stretch of the pool
            lengths = lengths * (left.starts != right.starts)[rows]
        a = Ragged.gather(left.pool, left.starts[rows], lengths)
        b = Ragged.gather(right.pool, right.starts[rows], lengths)
        holds = RELATIONS[self.op]
        if not self.is_lexical:
            pairs = _bits(a.flat) == _bits(b.flat) if self.op == "==" else holds(a.flat, b.flat)
            return np.asarray(a.all(pairs)[inverse] & (left.lengths == right.lengths))
        end = len(a.flat)
        first = a.reduce(np.minimum, np.where(a.flat != b.flat, np.arange(end), end), end)
        verdicts = holds(left.lengths[rows], right.lengths[rows])
        differ = first < end
        verdicts[differ] = holds(a.flat[first[differ]], b.flat[first[differ]])
        return np.asarray(verdicts[inverse])


def equality(left: Term, right: Term) -> Claim:
    return SequenceCompare(left, "==", right) if left.is_sequence else Compare(left, "==", right)
