"""Whether one polynomial is zero wherever some others are, because it is a sum of their multiples.

The arithmetic is modulo a prime or a power of two. The search is bounded, so "no" may be wrong.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from typing import Generic, NamedTuple

from tasseo.invariants.polynomials import Atom, Monomial, Polynomial, quotient

# A polynomial with more terms than this is no identity that a person wrote a program around.
MAX_TERMS = 200


class TooLargeError(Exception):
    pass


class Reasoned(NamedTuple, Generic[Atom]):
    """A polynomial, and the premises under which it equals what it stands for."""

    polynomial: Polynomial[Atom]
    premises: frozenset[Hashable] = frozenset()


def bounded(value: Polynomial[Atom], modulus: int) -> Polynomial[Atom]:
    if len(value) > MAX_TERMS:
        raise TooLargeError
    return value % modulus


def follows(
    goal: Reasoned[Atom], zeros: Iterable[Reasoned[Atom]], modulus: int
) -> frozenset[Hashable] | None:
    """The premises by which the goal is zero, if that is found. Raises `TooLargeError`."""
    goal, *rest = (Reasoned(each.polynomial % modulus, each.premises) for each in (goal, *zeros))
    goal, rest = _eliminated(goal, rest, modulus)
    rows: dict[Monomial[Atom], Reasoned[Atom]] = {}
    wanted, tried = set(goal.polynomial), set[object]()
    for _ in range(2):  # the multiples that cancel the goal's terms, and then those that they bring
        for position, (zero, premises) in enumerate(rest):
            factors = {quotient(each, own) for each in wanted for own in zero}
            for factor in sorted((each for each in factors if each is not None), key=_order):
                if (position, factor) not in tried and len(tried) < MAX_TERMS:
                    tried.add((position, factor))
                    _insert(rows, Reasoned(zero * Polynomial({factor: 1}), premises), modulus)
        if not (left := _reduced(goal, rows, modulus)).polynomial:
            return left.premises
        wanted = {each for row in rows.values() for each in row.polynomial}
    return None


def _eliminated(
    goal: Reasoned[Atom], zeros: list[Reasoned[Atom]], modulus: int
) -> tuple[Reasoned[Atom], list[Reasoned[Atom]]]:
    """Substitutes for each atom that one of the zeros can be solved for."""
    pending = sorted(zeros, key=lambda each: -len(each.polynomial))
    rest: list[Reasoned[Atom]] = []
    while pending and goal.polynomial:
        zero, premises = pending.pop()
        units = (each for each in zero.atoms if math.gcd(zero.get((each,), 0), modulus) == 1)
        atom = next((each for each in units if sum(each in m for m in zero) == 1), None)
        if atom is None:
            if zero:
                rest.append(Reasoned(zero, premises))
            continue
        value = (Polynomial.of(atom) - zero.scaled(pow(zero[atom,], -1, modulus))) % modulus
        goal, *pending = (
            Reasoned(bounded(other.substituted(atom, value), modulus), reasons | premises)
            if atom in other.atoms
            else Reasoned(other, reasons)
            for other, reasons in (goal, *rest, *pending)
        )
        rest = []
    return goal, rest


def _order(monomial: Monomial[Atom]) -> tuple[int, list[str]]:
    return len(monomial), list(map(str, monomial))


def _reduced(
    value: Reasoned[Atom], rows: dict[Monomial[Atom], Reasoned[Atom]], modulus: int
) -> Reasoned[Atom]:
    while value.polynomial and (row := rows.get(leading := max(value.polynomial, key=_order))):
        times, left = divmod(value.polynomial[leading], row.polynomial[leading])
        if left:
            break
        difference = (value.polynomial - row.polynomial.scaled(times)) % modulus
        value = Reasoned(difference, value.premises | row.premises)
    return value


def _insert(
    rows: dict[Monomial[Atom], Reasoned[Atom]], zero: Reasoned[Atom] | None, modulus: int
) -> None:
    """Keeps one row for each leading term: the one whose coefficient divides the others'."""
    while zero and (zero := _reduced(zero, rows, modulus)).polynomial:
        leading = max(zero.polynomial, key=_order)
        unit = zero.polynomial[leading] // math.gcd(zero.polynomial[leading], modulus)
        row = Reasoned(zero.polynomial.scaled(pow(unit, -1, modulus)) % modulus, zero.premises)
        zero, rows[leading] = rows.get(leading), row
