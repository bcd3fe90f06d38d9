"""Polynomials with integer coefficients, and the way between them and expression trees."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from functools import reduce
from typing import Generic, TypeVar

from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Term, constant, unshift
from tasseo.java.model import CHAR, LONG

Atom = TypeVar("Atom", bound=Hashable)
Monomial = tuple[Atom, ...]  # its factors, sorted by their text


def product(*monomials: Monomial[Atom]) -> Monomial[Atom]:
    return tuple(sorted((atom for each in monomials for atom in each), key=str))


def quotient(monomial: Monomial[Atom], divisor: Monomial[Atom]) -> Monomial[Atom] | None:
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


class Polynomial(dict[Monomial[Atom], int], Generic[Atom]):
    """The coefficients that are not zero. No operation changes its operands."""

    @classmethod
    def summed(cls, parts: Iterable[tuple[Monomial[Atom], int]]) -> Polynomial[Atom]:
        total: dict[Monomial[Atom], int] = {}
        for monomial, factor in parts:
            total[monomial] = total.get(monomial, 0) + factor
        return cls((monomial, factor) for monomial, factor in total.items() if factor)

    @classmethod
    def number(cls, value: int) -> Polynomial[Atom]:
        return cls.summed([((), value)])

    @classmethod
    def of(cls, atom: Atom) -> Polynomial[Atom]:
        return cls({(atom,): 1})

    def __add__(self, other: Polynomial[Atom]) -> Polynomial[Atom]:
        return self.summed([*self.items(), *other.items()])

    def __sub__(self, other: Polynomial[Atom]) -> Polynomial[Atom]:
        return self + other.scaled(-1)

    def __mul__(self, other: Polynomial[Atom]) -> Polynomial[Atom]:
        return self.summed(
            (product(a, b), x * y) for a, x in self.items() for b, y in other.items()
        )

    def __mod__(self, modulus: int) -> Polynomial[Atom]:
        return self.summed((monomial, factor % modulus) for monomial, factor in self.items())

    def scaled(self, by: int) -> Polynomial[Atom]:
        return self.summed((monomial, factor * by) for monomial, factor in self.items())

    @property
    def constant(self) -> int | None:
        """Its value, if it has no atom."""
        return None if any(self) else self.get((), 0)

    @property
    def degree(self) -> int:
        return max(map(len, self), default=0)

    @property
    def atoms(self) -> list[Atom]:
        return list(dict.fromkeys(atom for monomial in self for atom in monomial))

    def mapped(self, value_of: Callable[[Atom], Polynomial[Atom]]) -> Polynomial[Atom]:
        """With each atom replaced."""
        addends = (
            reduce(Polynomial.__mul__, map(value_of, monomial), self.number(factor))
            for monomial, factor in self.items()
        )
        return self.summed(part for addend in addends for part in addend.items())

    def substituted(self, atom: Atom, value: Polynomial[Atom]) -> Polynomial[Atom]:
        return self.mapped(lambda each: value if each == atom else self.of(each))

    def solved(self, atom: Atom) -> Polynomial[Atom] | None:
        """What the atom is where this is zero, if no division is needed to tell."""
        sign = self.get((atom,))
        if sign not in (1, -1) or sum(atom in monomial for monomial in self) > 1:
            return None
        return self.of(atom) - self.scaled(sign)

    def reduced(self) -> Polynomial[Atom]:
        """In lowest terms."""
        divisor = math.gcd(*self.values())
        return self.summed((monomial, factor // divisor) for monomial, factor in self.items())


def polynomial(term: Term) -> Polynomial[Term]:
    """Of an integer, as if nothing wrapped. What is not a sum or a product is an atom."""
    match term.op:
        case "constant" if type(term.value) is int:
            return Polynomial.number(term.value)
        case "shift":
            base, offset = unshift(term)
            return polynomial(base) + Polynomial.number(offset)
        case "neg" if term.type.is_integral:
            return polynomial(term.args[0]).scaled(-1)
        case "cast" if term.type == LONG and term.args[0].type.is_integral:
            return polynomial(term.args[0])
        case "+" | "-" | "*" if term.type.is_integral:
            left, right = map(polynomial, term.args)
            if term.op == "*":
                return left * right
            return left + right if term.op == "+" else left - right
    return Polynomial.of(term)


def expression(value: Polynomial[Term], is_long: bool = False) -> Term:
    """Every step wraps at the same width, so that an identity stays true if something overflows."""
    is_long = is_long or _needs_long(value)
    parts = sorted(value.items(), key=lambda p: (p[1] < 0, -len(p[0]), list(map(str, p[0]))))
    if len(parts) > 1 and parts[0][0] == ():  # `1 - x` is better than `-x + 1`
        parts = parts if parts[1][1] < 0 else [*parts[1:], parts[0]]
    total: Term | None = None
    for monomial, factor in parts:
        shown = abs(factor) if total is not None or monomial else factor
        factors = list(monomial)
        if shown != 1 or not monomial:
            factors.insert(0, constant(shown))
        is_narrow = all(each.type.unboxed != LONG for each in factors[:2])
        if is_long and is_narrow and (factors[1:] or (total is None and len(parts) > 1)):
            factors[0] = _widened(factors[0])
        if total is None and factor < 0 and monomial:
            factors[0] = tree.negative(factors[0])
        addend = reduce(lambda left, right: tree.binary(left, "*", right), factors)
        total = addend if total is None else tree.binary(total, "-" if factor < 0 else "+", addend)
    return constant(0) if total is None else total


def _needs_long(value: Polynomial[Term]) -> bool:
    has_long_atom = any(atom.type.unboxed == LONG for atom in value.atoms)
    return has_long_atom or any(abs(factor) >= 2**31 for factor in value.values())


def _widened(term: Term) -> Term:
    if term.op == "constant" and term.type != CHAR:
        return Term("constant", LONG, term.sort, name=f"{term.value}L", value=term.value)
    return tree.cast(term, LONG)


def equation(zero: Polynomial[Term], subjects: Iterable[Term] = ()) -> Term:
    """That the polynomial is zero, solved for the first of the subjects that allows it."""
    is_long = _needs_long(zero)
    for subject in subjects:
        if (value := zero.solved(subject)) is not None:
            return tree.binary(subject, "==", expression(value, is_long))
    sides = [
        Polynomial.summed(
            (each, sign * factor) for each, factor in zero.items() if sign * factor > 0
        )
        for sign in (1, -1)
    ]
    left, right = sorted(
        sides, key=lambda side: (side.constant is not None, side.degree, len(side))
    )
    return tree.binary(expression(left, is_long), "==", expression(right, is_long))
