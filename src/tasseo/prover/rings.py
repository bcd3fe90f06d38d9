"""Identities between products, which Z3 is poor at and plain algebra is good at.

When Z3 offers a counterexample, the equations that are true in it may force one that is false in
it, by the laws of a ring. That implication is a valid fact, and Z3 is told it and asked again.
Java's arithmetic is the ring of the integers modulo 2^32 or 2^64, so wrapping does no harm.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from tasseo.invariants.polynomials import Monomial, Polynomial, quotient
from tasseo.symbolic.smt import TRUE, Script, Smt, and_, eq, le, not_, number, or_, plus, value_of
from tasseo.symbolic.solver import Solver

# The last is a prime. With it a step may divide, but holds only where nothing has wrapped.
MODULI = (2**32, 2**64, 2**127 - 1)
# A polynomial with more terms than this is no identity that a person wrote a program around.
MAX_TERMS = 200
# A remainder by at most this is split into its values, as `n % 2` is.
MAX_CASES = 4

_WRAPPED_AT = {"narrow_int": 2**32, "narrow_long": 2**64}


class _TooLargeError(Exception):
    pass


class _Value(NamedTuple):
    """A polynomial that is congruent to some term, or to zero, wherever the premises hold."""

    polynomial: Polynomial[Smt]
    premises: frozenset[Smt] = frozenset()


@lru_cache(maxsize=4096)
def _split(term: Smt) -> tuple[str, ...]:
    """The operator and the operands."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(r"[()]|[^\s()]+", term[1:-1]):
        start = token.start() if depth == 0 else start
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            parts.append(term[1 + start : 1 + token.end()])
    return tuple(parts) if term.startswith("(") else (term,)


def ring_lemma(script: Script, solver: Solver, failure: Smt) -> Smt | None:
    """A valid fact that rules out the solver's model of the failure, if algebra gives one."""
    if not script.applies("times", *_WRAPPED_AT):
        return None
    reasons = dict(_reasons(script, solver, failure, set()))
    true = [each for each, holds in reasons.items() if holds and _split(each)[0] == "="]
    tight = [each for test, holds in reasons.items() for each in _tight(solver, test, holds)]
    for goal in (each for each, holds in reversed(reasons.items()) if not holds):
        op, left, right = _split(goal)
        distance = abs(solver.evaluate(f"(- {left} {right})")) if op == "=" else 0
        for modulus in (each for each in MODULI if 0 < distance < each):
            try:
                premises = _Ring(script, solver, modulus).derive(goal, true, tight)
            except _TooLargeError:
                continue
            if premises is not None:
                is_far = le(str(modulus), f"(abs (- {left} {right}))")
                return or_(not_(and_(*sorted(premises))), goal, is_far)
    return None


def _reasons(
    script: Script, solver: Solver, test: Smt, seen: set[Smt]
) -> Iterator[tuple[Smt, bool]]:
    """Comparisons of integers whose values in the model are enough to give the test its value."""
    pending = [test]
    while pending:
        if (test := pending.pop()) in seen:
            continue
        seen.add(test)
        op, *args = _split(test := script.definition(test))
        if op in ("and", "or"):
            decisive = (each for each in args if solver.evaluate(each) == (op == "or"))
            pending += [first] if (first := next(decisive, None)) else reversed(args)
        elif op == "ite":
            pending += [args[0], args[1 if solver.evaluate(args[0]) else 2]]
        elif op == "not" or (op == "=" and type(solver.evaluate(args[0])) is bool):
            pending += args
        elif op in ("=", "<", "<=") and type(solver.evaluate(args[0])) is int:
            yield test, bool(solver.evaluate(test))


def _tight(solver: Solver, test: Smt, holds: bool) -> Iterator[Smt]:
    """An order that only just holds, as `i < n` does in a loop's last round, as an equation."""
    op, low, high = _split(test)
    if op != "=":
        low, high = (low, high) if holds else (high, low)
        if solver.evaluate(equation := eq(plus(low, "1") if (op == "<") == holds else low, high)):
            yield from [equation] * (equation != TRUE)


class _Ring:
    def __init__(self, script: Script, solver: Solver, modulus: int) -> None:
        self._script, self._solver, self._modulus = script, solver, modulus
        self._value = cache(self._read)
        self._laws: list[_Value] = []  # of the divisions that have been met
        self._cases: list[Smt] = []
        self._has_products = False

    def derive(self, goal: Smt, equations: list[Smt], guesses: list[Smt]) -> frozenset[Smt] | None:
        """Premises that make the goal's sides congruent. The guesses may be true by chance."""
        wanted = self._zero(goal)._replace(premises=self._zero(goal).premises - {goal})
        known = list(map(self._zero, equations))
        if not self._has_products:
            return None

        def attempt(chosen: list[Smt]) -> frozenset[Smt] | None:
            given = [*known, *map(self._zero, chosen)]
            return _follows(wanted, [*given, *self._laws], self._modulus)

        if (found := attempt([])) is not None:
            return found
        if (found := attempt([*guesses, *self._cases])) is None:
            return None
        used = [each for each in (*guesses, *self._cases) if each in found]
        for each in list(used):
            if (fewer := attempt([other for other in used if other != each])) is not None:
                found, used = fewer, [other for other in used if other != each]
        return found

    def _zero(self, equation: Smt) -> _Value:
        _, left, right = _split(equation)
        difference, premises = self._value(f"(- {left} {right})")
        return _Value(difference, premises | {equation})

    def _read(self, term: Smt) -> _Value:
        if (constant := value_of(term)) is not None:
            return _Value(Polynomial[Smt].number(constant) % self._modulus)
        op, *args = _split(body := self._script.definition(term))
        if op == "ite":
            return self._choose(*args)
        if op.startswith("narrow_"):
            self._has_products = True
            if _WRAPPED_AT.get(op, 1) % self._modulus == 0:
                return self._value(args[0])
            if self._solver.evaluate(fits := eq(term, args[0])):
                return _Value(
                    self._value(args[0]).polynomial, self._value(args[0]).premises | {fits}
                )
        if op in ("div", "mod", "quotient", "remainder"):
            self._divide(op, *args)
        if op not in ("+", "-", "*", "times"):
            return _Value(Polynomial.of(body))
        self._has_products |= op == "times"
        first, second = map(self._value, args if len(args) == 2 else ["0", *args])
        a, b = first.polynomial, second.polynomial
        found = _bounded(a + b if op == "+" else a - b if op == "-" else a * b, self._modulus)
        return _Value(found, first.premises | second.premises)

    def _choose(self, test: Smt, then: Smt, otherwise: Smt) -> _Value:
        """Needs no premise where both cases are congruent, as they are for a sum that may wrap."""
        holds = self._solver.evaluate(test)
        taken = self._value(then if holds else otherwise)
        if _split(test)[0] == "<":
            other = self._value(otherwise if holds else then)
            if other.polynomial == taken.polynomial:
                return _Value(taken.polynomial, taken.premises | other.premises)
        return _Value(taken.polynomial, taken.premises | {test if holds else not_(test)})

    def _divide(self, op: str, dividend: Smt, divisor: Smt) -> None:
        names = ("div", "mod") if op in ("div", "mod") else ("quotient", "remainder")
        whole, rest = (Polynomial.of(f"({name} {dividend} {divisor})") for name in names)
        top, bottom = self._value(dividend), self._value(divisor)
        if self._solver.evaluate(is_defined := not_(eq(divisor, "0"))):
            zero = (top.polynomial - bottom.polynomial * whole - rest) % self._modulus
            self._laws.append(_Value(zero, top.premises | bottom.premises | {is_defined}))
        if names[1] == "mod" and 0 < (value_of(divisor) or 0) <= MAX_CASES:
            (case,) = rest.atoms
            if (equation := eq(case, number(self._solver.evaluate(case)))) not in self._cases:
                self._cases.append(equation)


def _bounded(value: Polynomial[Smt], modulus: int) -> Polynomial[Smt]:
    if len(value) > MAX_TERMS:
        raise _TooLargeError
    return value % modulus


def _follows(goal: _Value, zeros: list[_Value], modulus: int) -> frozenset[Smt] | None:
    """The premises by which the goal is a sum of multiples of the zeros, if that is found."""
    goal, rest = _eliminated(goal, zeros, modulus)
    rows: dict[Monomial[Smt], _Value] = {}
    wanted, tried = set(goal.polynomial), set[object]()
    for _ in range(2):  # the multiples that cancel the goal's terms, and then those that they bring
        for position, zero in enumerate(rest):
            factors = {quotient(each, own) for each in wanted for own in zero.polynomial}
            for factor in sorted(each for each in factors if each is not None):
                if (position, factor) not in tried and len(tried) < MAX_TERMS:
                    tried.add((position, factor))
                    _insert(
                        rows,
                        zero._replace(polynomial=zero.polynomial * Polynomial({factor: 1})),
                        modulus,
                    )
        if not (left := _reduced(goal, rows, modulus)).polynomial:
            return left.premises
        wanted = {each for row in rows.values() for each in row.polynomial}
    return None


def _eliminated(goal: _Value, zeros: list[_Value], modulus: int) -> tuple[_Value, list[_Value]]:
    """Substitutes for each atom that one of the zeros can be solved for."""
    pending, rest = sorted(zeros, key=lambda each: -len(each.polynomial)), list[_Value]()
    while pending and goal.polynomial:
        zero, premises = pending.pop()
        alone = [
            each
            for each in zero.atoms
            if math.gcd(zero.get((each,), 0), modulus) == 1 and sum(each in m for m in zero) == 1
        ]
        if not alone:
            rest += [_Value(zero, premises)] * bool(zero)
            continue
        atom = alone[0]
        value = (Polynomial.of(atom) - zero.scaled(pow(zero[atom,], -1, modulus))) % modulus
        goal, *others = (
            _Value(
                _bounded(each.polynomial.substituted(atom, value), modulus),
                each.premises | premises,
            )
            if atom in each.polynomial.atoms
            else each
            for each in (goal, *rest, *pending)
        )
        pending, rest = others, []
    return goal, rest


def _leading(value: Polynomial[Smt]) -> Monomial[Smt]:
    return max(value, key=lambda each: (len(each), each))


def _reduced(value: _Value, rows: dict[Monomial[Smt], _Value], modulus: int) -> _Value:
    while value.polynomial and (row := rows.get(leading := _leading(value.polynomial))):
        times, left = divmod(value.polynomial[leading], row.polynomial[leading])
        if left:
            break
        difference = (value.polynomial - row.polynomial.scaled(times)) % modulus
        value = _Value(difference, value.premises | row.premises)
    return value


def _insert(rows: dict[Monomial[Smt], _Value], zero: _Value | None, modulus: int) -> None:
    """Keeps one row for each leading term: the one whose coefficient divides the others'."""
    while zero and (zero := _reduced(zero, rows, modulus)).polynomial:
        leading = _leading(zero.polynomial)
        unit = zero.polynomial[leading] // math.gcd(zero.polynomial[leading], modulus)
        row = zero._replace(polynomial=zero.polynomial.scaled(pow(unit, -1, modulus)) % modulus)
        zero, rows[leading] = rows.get(leading), row
