"""Polynomial equalities, such as `x == q * y + r`: those that held at every visit to a point.

They are none of the predictor's kinds, so they are added to what the miner has found, and are no
part of the labels that a model learns from.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement

import numpy as np

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim, Compare, Linear, Square
from tasseo.invariants.evaluation import evaluate
from tasseo.invariants.ideals import Reasoned, TooLargeError, follows
from tasseo.invariants.polynomials import Monomial, Polynomial, equation, polynomial, product
from tasseo.invariants.samples import Array, Samples, distinct_rows
from tasseo.invariants.spelling import claim_of
from tasseo.invariants.terms import Term, is_argument
from tasseo.invariants.vocabulary import Vocabularies, Vocabulary
from tasseo.java.model import COMPARISONS, INT, LONG, STEPS, Expr, Loop
from tasseo.java.points import Point
from tasseo.miner.infer import Observed
from tasseo.miner.nullspace import PRIME, has_linear_factor, relations
from tasseo.miner.plan import origins
from tasseo.miner.trace import Trace

MAX_VARIABLES = 12
MAX_MONOMIALS = 240
MAX_POWER = 6
MAX_SHOWN = 6  # at one point
MAX_ADDENDS = 10
# Through fewer values than this, some polynomial passes by chance.
MIN_VALUES = 6
# The distinct rows must outnumber the monomials by this many, or a curve can be made to fit them.
SPARE_POINTS = 10

_PLAIN = ("variable", "static", "field", "size")
_ARITHMETIC = ("+", "-", "*", "/", "%", "<<", "+=", "-=", "*=", "/=", "%=", "<<=")


def add_polynomials(
    file: Vocabularies, trace: Trace, runs: Collection[int], found: dict[Point, Observed]
) -> None:
    for point, observed in found.items():
        if point.kind in ("loop", "exit", "object"):
            claims = _Search(point, file[point], observed).equations()
            for chunk in trace.visits(point, runs).chunks() if claims else ():
                claims = [each for each in claims if _holds(each, chunk)]
            for each in claims:
                with suppress(TasseoError):  # as for a field that the point cannot name
                    observed.claims.append(claim_of(each, point))


def _holds(claim: Term, samples: Samples) -> bool:
    with np.errstate(all="ignore"):
        return bool(evaluate(claim, samples).all())


class _Search:
    def __init__(self, point: Point, vocabulary: Vocabulary, observed: Observed) -> None:
        self._point, self._observed = point, observed
        methods = [point.method] if point.method else point.owner.methods
        self._code = [each for method in methods for each in method.expressions]
        self._sums = [
            each for each in self._code if each.op in _ARITHMETIC and each.type.is_integral
        ]
        self._assigned = {each.target.variable for each in self._code if each.target}
        self._terms = self._variables(vocabulary) if self._sums else []

    def _column(self, term: Term) -> Array:
        return self._observed.part.scalars(term).values

    def _variables(self, vocabulary: Vocabulary) -> list[Term]:
        """The integers that the code computes with and that vary, the smallest first."""
        flows = [each for each in self._code if each.op in ("=", *COMPARISONS, *STEPS)]
        used = {leaf.variable for each in (*self._sums, *flows) for leaf in _leaves(each)}
        loop = self._point.statement

        def is_usable(term: Term) -> bool:
            is_plain = term.op in _PLAIN and term.type in (INT, LONG)
            holder = term.args[0] if term.op == "size" else term
            is_used = holder.variable in used or term.name == "return"
            # Were it ever missing, the claim would need a test for null.
            return is_plain and is_used and term in self._observed.existing

        distinct: dict[bytes, Term] = {}
        named = [*vocabulary.terms, *(origins(loop) if isinstance(loop, Loop) else ())]
        for term in filter(is_usable, named):
            if len(np.unique(self._column(term))) >= MIN_VALUES:
                distinct.setdefault(self._column(term).tobytes(), term)
        return sorted(list(distinct.values())[:MAX_VARIABLES], key=self._magnitude)

    def _magnitude(self, term: Term) -> float:
        return float(np.log1p(np.abs(self._column(term).astype(float))).mean())

    def _is_output(self, term: Term) -> bool:
        is_given = term.old or (self._point.kind == "exit" and is_argument(term))
        return term.name == "return" or (term.variable in self._assigned and not is_given)

    def equations(self) -> list[Term]:
        terms = self._terms
        if len(terms) < 2 or not any(map(self._is_output, terms)):
            return []
        table = self._table()
        known = [zero for claim in self._observed.claims if (zero := _zero(claim)) is not None]
        found: list[Polynomial[Term]] = []
        for relation in _relations(table, self._has_products()):
            zero = _named(relation, terms)
            is_worthy = self._is_telling(zero) and _is_believable(relation, table)
            if is_worthy and not _follows(zero, known + found):
                found.append(zero)
        for zero in sorted(found, key=self._complexity, reverse=True):
            if _follows(zero, known + [each for each in found if each is not zero]):
                found.remove(zero)
        subjects = sorted(terms, key=lambda each: each.name == "return")[::-1]
        found.sort(key=self._complexity)
        return [equation(each, subjects) for each in found[:MAX_SHOWN]]

    def _complexity(self, zero: Polynomial[Term]) -> tuple[int, int, bool]:
        """Of two that are as long, the plainer one gives a value that the code computes."""
        is_solved = any(self._is_output(e) and zero.solved(e) is not None for e in zero.atoms)
        return sum(map(len, zero)), len(zero), not is_solved

    def _table(self) -> Array:
        """The distinct rows. Those that may have wrapped are left out, if enough remain."""
        columns = list(map(self._column, self._terms))
        table = np.stack(columns, axis=1)[distinct_rows(*columns)[0]]
        limits = [2**56 if each.type == LONG else 2**26 for each in self._terms]
        small = table[(np.abs(table) < limits).all(axis=1)]
        table = small if len(small) >= 2 * SPARE_POINTS else table
        return table[np.random.default_rng(0).permutation(len(table))]

    def _has_products(self) -> bool:
        products = (each for each in self._sums if each.op[0] in "*/%")
        return any(all(arg.value is None for arg in each.args) for each in products)

    def _is_telling(self, zero: Polynomial[Term]) -> bool:
        """Away from loops, the miner's own search has the lines and planes that matter."""
        is_new = zero.degree > 1 or len(zero.atoms) > 3 or self._point.kind == "loop"
        return is_new and len(zero) <= MAX_ADDENDS and any(map(self._is_output, zero.atoms))


def _leaves(code: Expr) -> Iterator[Expr]:
    """The variables whose values, or whose lengths, go into the arithmetic."""
    if code.op in ("local", "field"):
        yield code
    elif code.op != "index":
        is_size = code.op == "call" and code.name in ("size", "length")
        for each in code.operands if code.op != "call" or is_size else ():
            yield from _leaves(each)


def _relations(table: Array, has_products: bool) -> Iterator[Polynomial[int]]:
    """The sums first, so that what they determine is left out of the products."""
    free = list(range(table.shape[1]))
    for each in relations(table[: 4 * MAX_VARIABLES + SPARE_POINTS], [(), *((n,) for n in free)]):
        if not _fails_on_some_row(each, table):
            free.remove(max(each.atoms))
            yield each
    largest = np.abs(table.astype(float)).max(axis=0)
    powers = [
        (atom,) * power
        for power in range(2, MAX_POWER + 1)
        for atom in free
        if power == 2 or largest[atom] ** power <= 1000 * largest.max()
    ]
    monomials: list[Monomial[int]] = [(), *((each,) for each in free), *sorted(powers)]
    for degree in (2, 3) if has_products or len(free) <= 5 else (2,):
        more = [m for m in combinations_with_replacement(free, degree) if m not in monomials]
        if len(monomials) + len(more) <= MAX_MONOMIALS:
            monomials += more
    monomials = monomials[: max(0, len(table) - SPARE_POINTS)]
    for each in relations(table[: 2 * len(monomials) + SPARE_POINTS], monomials):
        if each.degree > 1 and not _fails_on_some_row(each, table):
            yield each


def _fails_on_some_row(relation: Polynomial[int], table: Array) -> bool:
    addends = (factor * table[:, list(each)].prod(axis=1) for each, factor in relation.items())
    return bool(np.asarray(sum(addends)).any())


def _is_believable(relation: Polynomial[int], table: Array) -> bool:
    points = len(distinct_rows(*table.T[relation.atoms])[0])
    return points >= 2 * len(relation) and not has_linear_factor(relation)


def _named(relation: Polynomial[int], terms: list[Term]) -> Polynomial[Term]:
    return Polynomial.summed((product(tuple(terms[n] for n in m)), f) for m, f in relation.items())


def _zero(claim: Claim) -> Polynomial[Term] | None:
    is_equation = isinstance(claim, Linear | Square) or (
        isinstance(claim, Compare) and claim.op == "=="
    )
    sides = claim.meaning().args if is_equation else ()
    is_integer = len(sides) == 2 and all(each.type.is_integral for each in sides)
    return polynomial(sides[0]) - polynomial(sides[1]) if is_integer else None


def _follows(zero: Polynomial[Term], others: list[Polynomial[Term]]) -> bool:
    with suppress(TooLargeError):
        return follows(Reasoned(zero), map(Reasoned, others), PRIME) is not None
    return False
