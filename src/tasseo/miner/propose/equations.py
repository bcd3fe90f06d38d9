"""Arithmetic between integers: lines, planes, squares and multiples.

Each is fitted to a few rows, in Python's unbounded integers, and only then tried on the rest, in
Java's arithmetic. If the values are large enough to have wrapped, the smallest get a second try.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from tasseo.invariants.claims import Claim, Compare, Divisible, Linear, Square
from tasseo.invariants.samples import Array, distinct_rows, spread
from tasseo.invariants.terms import OBSERVED, Sort, Term, shift
from tasseo.miner.propose.confidence import DIVISION_POINTS, LINEAR_POINTS
from tasseo.miner.propose.evidence import Evidence

# Equations in three terms are sought among this many comparable ones, which makes 120 triples.
MAX_LINEAR_TERMS = 10
# Larger coefficients come from fitting a few wide-apart values, not from the code.
MAX_COEFFICIENT = 10_000
# Below this, no sum of three terms with such coefficients wraps.
_MAY_WRAP = 2**31 // (3 * MAX_COEFFICIENT)


def between_two(left: Term, right: Term, x: Array, y: Array, evidence: Evidence) -> list[Claim]:
    first, second = evidence.values[left], evidence.values[right]
    if first.is_constant or second.is_constant:
        return []
    rows = [*spread(len(x), 8), x.argmin(), x.argmax()]
    points = list(zip(x[rows].tolist(), y[rows].tolist(), strict=True))
    line = _line(left, right, points)
    if line is None and _may_wrap([left, right], evidence):
        line = _line(left, right, _smallest([each[spread(len(x), 500)] for each in (x, y)]))
    if line is not None:
        is_last_index = right.op == "size" and line.key == Compare(left, "==", shift(right, -1)).key
        if is_last_index or (len(first.some) >= LINEAR_POINTS[2] and _is_equation(line, evidence)):
            evidence.dependent.add(right)
            return [] if is_last_index else [line]  # the last index is spelled as a comparison
    if min(len(x), len(first.some) * len(second.some)) < DIVISION_POINTS:
        return []
    found = []
    for a, b, pairs in ((left, right, points), (right, left, [pair[::-1] for pair in points])):
        if max(map(abs, evidence.values[b].extremes)) > 1:
            squares = [Square(a, b)] if all(u == v * v for u, v in pairs) else []
            multiples = [Divisible(a, b)] if all(v and u % v == 0 for u, v in pairs) else []
            found += evidence.first_to_hold(*squares, *multiples)
    return found


def among_three(pairs: list[tuple[Term, Term]], evidence: Evidence) -> Iterator[Claim]:
    samples = evidence.samples
    for group in _free_groups(pairs, evidence):
        columns = {term: samples.scalars(term).values for term in group}
        rows = spread(len(samples), 500)
        rows = rows[distinct_rows(*(values[rows] for values in columns.values()))[0]]
        glimpse = {t: values[rows[spread(len(rows), 12)]].tolist() for t, values in columns.items()}
        for triple in combinations(group, 3):
            plane = _plane(triple, list(zip(*map(glimpse.__getitem__, triple), strict=True)))
            if plane is None and _may_wrap(triple, evidence):
                plane = _plane(triple, _smallest([columns[term][rows] for term in triple]))
            if plane and _is_equation(plane, evidence):
                points = distinct_rows(*(columns[term] for term in triple))[0]
                if len(points) >= LINEAR_POINTS[3]:
                    yield plane


def _free_groups(pairs: list[tuple[Term, Term]], evidence: Evidence) -> list[list[Term]]:
    """Comparable integers that vary, always exist, and do not follow from another alone."""

    def is_free(term: Term) -> bool:
        is_number = term.sort is Sort.INTEGER and term.op in OBSERVED and not term.is_sequence
        if not is_number or term in evidence.dependent:
            return False
        values = evidence.values[term]
        return not values.is_constant and len(values.all) == len(evidence.samples)

    groups: dict[Term, list[Term]] = {}
    for left, right in pairs:
        if is_free(left) and is_free(right) and not any(left in g[1:] for g in groups.values()):
            groups.setdefault(left, [left]).append(right)
    return [group[:MAX_LINEAR_TERMS] for group in groups.values() if len(group) > 2]


def _is_equation(line: Linear, evidence: Evidence) -> bool:
    is_modest = all(0 < abs(factor) <= MAX_COEFFICIENT for factor, _ in line.parts)
    return is_modest and abs(line.offset) < 2**62 and evidence.holds(line)


def _may_wrap(terms: Iterable[Term], evidence: Evidence) -> bool:
    return any(abs(end) >= _MAY_WRAP for term in terms for end in evidence.values[term].extremes)


def _smallest(columns: list[Array]) -> list[tuple[int, ...]]:
    """The few distinct points that are nearest to zero."""
    sizes = np.abs(np.array(columns, float)).max(axis=0)
    nearest = np.argsort(sizes)[: len(sizes) // 4 + 4]
    points = list(dict.fromkeys(zip(*(each[nearest].tolist() for each in columns), strict=True)))
    return points[:12]


def _line(left: Term, right: Term, points: Sequence[tuple[int, ...]]) -> Linear | None:
    """The equation that all the points satisfy, if both terms vary in them."""
    (x0, y0), (x1, y1) = min(points), max(points)
    if x0 == x1 or y0 == y1 or any((u - x0) * (y1 - y0) != (v - y0) * (x1 - x0) for u, v in points):
        return None
    return Linear.reduced([(y1 - y0, left), (x0 - x1, right)], x1 * y0 - x0 * y1)


def _plane(terms: tuple[Term, ...], points: list[tuple[int, ...]]) -> Linear | None:
    """The equation that all the points satisfy, if they fix one."""
    origin = points[0]
    steps = [[a - b for a, b in zip(point, origin, strict=True)] for point in points[1:]]
    for (a, b, c), (d, e, f) in combinations(steps, 2):
        normal = [b * f - c * e, c * d - a * f, a * e - b * d]
        if any(normal):
            offset, *errors = (
                sum(n * v for n, v in zip(normal, each, strict=True)) for each in (origin, *steps)
            )
            if not all(normal) or any(errors):
                return None
            return Linear.reduced(list(zip(normal, terms, strict=True)), -offset)
    return None
