"""Identities between products, which Z3 is poor at and plain algebra is good at.

When Z3 offers a counterexample, the equations that are true in it may force one that is false in
it, by the laws of a ring. That implication is a valid fact, and Z3 is told it and asked again.
Java's arithmetic is the ring of the integers modulo 2^32 or 2^64, so wrapping does no harm.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, lru_cache

from tasseo.invariants.ideals import Reasoned, TooLargeError, bounded, follows
from tasseo.invariants.polynomials import Polynomial
from tasseo.symbolic.smt import (
    TRUE,
    Script,
    Smt,
    and_,
    eq,
    implies,
    le,
    not_,
    number,
    or_,
    plus,
    value_of,
)
from tasseo.symbolic.solver import Solver

# The last is a prime. With it a step may divide, but holds only where nothing has wrapped.
MODULI = (2**32, 2**64, 2**127 - 1)
# A remainder by at most this is split into its values, as `n % 2` is.
MAX_CASES = 4

_WRAPPED_AT = {"narrow_int": 2**32, "narrow_long": 2**64}


_Value = Reasoned[Smt]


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
    guesses = [each for test, holds in reasons.items() for each in _tight(solver, test, holds)]
    # That a value is a given number is likelier to be one case of many than to be the reason.
    guesses += [each for each in true if any(value_of(side) is not None for side in _split(each))]
    equations, remainders = [each for each in true if each not in guesses], dict[Smt, None]()

    def lemma(left: Smt, right: Smt, modulus: int, conclusion: Smt) -> Smt | None:
        ring = _Ring(script, solver, modulus)
        with suppress(TooLargeError):
            premises = ring.derive(f"(- {left} {right})", equations, guesses)
            remainders.update(ring.remainders)
            if premises is not None:
                return implies(and_(*sorted(map(str, premises))), conclusion)
        return None

    for goal in (each for each, holds in reversed(reasons.items()) if not holds):
        op, left, right = _split(goal)
        distance = abs(solver.evaluate(f"(- {left} {right})")) if op == "=" else 0
        for modulus in (each for each in MODULI if 0 < distance < each):
            # Sides of one type are too near to differ by the modulus, which is hard for Z3 to see.
            ends = [end for side in (left, right) for end in script.bounds(side, (0, modulus))]
            is_far = le(str(modulus), f"(abs (- {left} {right}))")
            conclusion = goal if max(ends) - min(ends) < modulus else or_(goal, is_far)
            if found := lemma(left, right, modulus, conclusion):
                return found
    # A division may be exact, as that of `x * y` by 2 is if `y` is even.
    for remainder in [each for each in remainders if solver.evaluate(each)]:
        _, dividend, divisor = _split(remainder)
        if found := lemma(dividend, "0", int(divisor), eq(remainder, "0")):
            return found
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
        is_strict = (op == "<") == holds
        equation = eq(plus(low, "1") if is_strict else low, high)
        if solver.evaluate(equation) and equation != TRUE:
            yield equation


class _Ring:
    def __init__(self, script: Script, solver: Solver, modulus: int) -> None:
        self._script, self._solver, self._modulus = script, solver, modulus
        self._value = cache(self._read)
        self._laws: list[_Value] = []  # of the divisions that have been met
        self.remainders: dict[Smt, None] = {}  # by small numbers, of those divisions
        self._has_products = False

    def derive(
        self, goal: Smt, equations: list[Smt], guesses: list[Smt]
    ) -> frozenset[Hashable] | None:
        """Premises that make the goal congruent to zero. The guesses may be true by chance."""
        wanted, known = self._value(goal), list(map(self._zero, equations))
        for each in guesses:  # which may bring further products and divisions to light
            self._zero(each)
        if not self._has_products:
            return None
        guesses = [*guesses, *(eq(e, number(self._solver.evaluate(e))) for e in self.remainders)]

        def attempt(chosen: list[Smt]) -> frozenset[Hashable] | None:
            given = [*known, *map(self._zero, chosen)]
            return follows(wanted, [*given, *self._laws], self._modulus)

        if (found := attempt([])) is not None:
            return found
        if (found := attempt(guesses)) is None:
            return None
        used = [each for each in dict.fromkeys(guesses) if each in found]
        for each in list(used):
            if (fewer := attempt([other for other in used if other != each])) is not None:
                found, used = fewer, [other for other in used if other != each]
        return found

    def _zero(self, equation: Smt) -> _Value:
        _, left, right = _split(equation)
        difference, premises = self._value(f"(- {left} {right})")
        return Reasoned(difference, premises | {equation})

    def _read(self, term: Smt) -> _Value:
        if (constant := value_of(term)) is not None:
            return Reasoned(Polynomial[Smt].number(constant) % self._modulus)
        op, *args = _split(body := self._script.definition(term))
        if op == "ite":
            return self._choose(*args)
        if op.startswith("narrow_"):
            self._has_products = True
            if _WRAPPED_AT.get(op, 1) % self._modulus == 0:
                return self._value(args[0])
            if self._solver.evaluate(fits := eq(term, args[0])):
                exact = self._value(args[0])
                return Reasoned(exact.polynomial, exact.premises | {fits})
        if op in ("div", "mod", "quotient", "remainder"):
            self._divide(op, *args)
        if op not in ("+", "-", "*", "times"):
            return Reasoned(Polynomial.of(body))
        self._has_products |= op == "times"
        first, second = map(self._value, args if len(args) == 2 else ["0", *args])
        a, b = first.polynomial, second.polynomial
        found = bounded(a + b if op == "+" else a - b if op == "-" else a * b, self._modulus)
        return Reasoned(found, first.premises | second.premises)

    def _choose(self, test: Smt, then: Smt, otherwise: Smt) -> _Value:
        """Needs no premise where both cases are congruent, as they are for a sum that may wrap."""
        holds = self._solver.evaluate(test)
        taken = self._value(then if holds else otherwise)
        if _split(test)[0] == "<":
            other = self._value(otherwise if holds else then)
            if other.polynomial == taken.polynomial:
                return Reasoned(taken.polynomial, taken.premises | other.premises)
        return Reasoned(taken.polynomial, taken.premises | {test if holds else not_(test)})

    def _divide(self, op: str, dividend: Smt, divisor: Smt) -> None:
        names = ("div", "mod") if op in ("div", "mod") else ("quotient", "remainder")
        whole, rest = (Polynomial.of(f"({name} {dividend} {divisor})") for name in names)
        top, bottom = self._value(dividend), self._value(divisor)
        if self._solver.evaluate(is_defined := not_(eq(divisor, "0"))):
            zero = (top.polynomial - bottom.polynomial * whole - rest) % self._modulus
            self._laws.append(Reasoned(zero, top.premises | bottom.premises | {is_defined}))
        if names[1] == "mod" and 1 < (value_of(divisor) or 0) <= MAX_CASES:
            self.remainders[f"(mod {dividend} {divisor})"] = None
