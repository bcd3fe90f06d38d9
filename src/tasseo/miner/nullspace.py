"""The polynomials that are zero on a table of integers: the null space of their monomials."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from tasseo.invariants.polynomials import Monomial, Polynomial, quotient
from tasseo.invariants.samples import Array

# The product of two numbers below it fits into 64 bits.
PRIME = 2**31 - 1
# Larger coefficients come from fitting a few wide-apart values, not from the code.
MAX_COEFFICIENT = 1000

# Lines are drawn in the field of this many numbers, few enough to try every point of each.
_SMALL_PRIME = 251
# A polynomial without a linear factor has no zero on at least a third of all lines, so it seldom
# has one on each of this many.
_LINES = 40


def relations(table: Array, monomials: Sequence[Monomial[int]]) -> Iterator[Polynomial[int]]:
    """For each monomial that the earlier ones determine, how. An atom is a column of the table.

    A relation is passed over if its coefficients are large, or if it is only a multiple of another.
    """
    columns = table.T % PRIME
    rows, count = len(table), len(monomials)
    # Each line is a monomial's values, and then the monomials that it has come to be a sum of.
    lines = np.concatenate(
        [np.ones((count, rows), np.int64), np.eye(count, dtype=np.int64)], axis=1
    )
    for line, monomial in zip(lines, monomials, strict=True):
        for atom in monomial:
            line[:rows] = line[:rows] * columns[atom] % PRIME
    leading: list[Monomial[int]] = []
    for position, monomial in enumerate(monomials):
        line, later = lines[position], lines[position + 1 :]
        if line[:rows].any():
            pivot = int(np.flatnonzero(line)[0])
            line = line * pow(int(line[pivot]), -1, PRIME) % PRIME
            later[:] = (later - np.outer(later[:, pivot], line)) % PRIME
        elif len(set(monomial)) == 1 or all(quotient(monomial, each) is None for each in leading):
            leading.append(monomial)
            used = np.flatnonzero(line[rows:]).tolist()
            if found := _with_integers({monomials[n]: int(line[rows + n]) for n in used}):
                yield found


def _with_integers(residues: dict[Monomial[int], int]) -> Polynomial[int] | None:
    factors = {monomial: _fraction(each) for monomial, each in residues.items()}
    scale = math.lcm(*(each.denominator for each in factors.values()))
    found = Polynomial({monomial: int(each * scale) for monomial, each in factors.items()})
    return found if max(map(abs, found.values())) <= MAX_COEFFICIENT else None


def _fraction(residue: int) -> Fraction:
    """The one with a small numerator and denominator that is congruent to it, by Euclid's steps."""
    (earlier, rest), (before, times) = (PRIME, residue), (0, 1)
    while rest * rest * 2 > PRIME:
        steps = earlier // rest
        earlier, rest, before, times = rest, earlier - steps * rest, times, before - steps * times
    return Fraction(rest, times)


def has_linear_factor(value: Polynomial[int]) -> bool:
    """Such a product says only that one of several simpler things held at each visit."""
    random, steps = np.random.default_rng(0), np.arange(_SMALL_PRIME)
    lines = {
        atom: random.integers(_SMALL_PRIME, size=(_LINES, 1)) * steps
        + random.integers(_SMALL_PRIME, size=(_LINES, 1))
        for atom in value.atoms
    }
    total = np.zeros((_LINES, _SMALL_PRIME), np.int64)
    for monomial, factor in value.items():
        addend = np.full_like(total, factor)
        for atom in monomial:
            addend = addend * lines[atom] % _SMALL_PRIME
        total += addend
    misses = int((total % _SMALL_PRIME).all(axis=1).sum())
    return value.degree > 1 and misses <= 2  # a line may run parallel to the factor
