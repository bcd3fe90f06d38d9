"""Guessing what a method that calls itself returns. The prover then shows it by induction."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from tasseo.analysis.facts import Facts
from tasseo.invariants import terms
from tasseo.invariants.polynomials import Polynomial, equation, expression, polynomial, product
from tasseo.invariants.terms import Term
from tasseo.java.model import Expr, Method
from tasseo.prover.loops import logic
from tasseo.prover.loops.equalities import Echelon, stacked
from tasseo.prover.loops.invariants import Guesser
from tasseo.prover.loops.logic import TRUE, ZERO, compare, implies
from tasseo.prover.loops.paths import Path
from tasseo.prover.loops.results import Choices, signs

# A closed form is sought up to this degree, for a method with at most this many integers.
MAX_DEGREE = 3
MAX_PARAMETERS = 4


def is_recursive(facts: Facts, method: Method) -> bool:
    calls = (each for each in method.expressions if each.method is method)
    return any(facts.dispatcher.callee(each) is method for each in calls)


class _Case(NamedTuple):
    """What one path returns: `rest`, and a multiple of what each inner call returns."""

    rest: Polynomial[Term]
    calls: list[tuple[int, dict[Term, Polynomial[Term]]]]
    known: dict[Term, Polynomial[Term]]  # the parameters that its tests fix
    premise: Term  # without which they do not


class _Calls(Guesser):
    def __init__(self, facts: Facts, method: Method) -> None:
        self.arguments: dict[Term, list[Term]] = {}  # by the symbol for the call's result
        super().__init__(facts, method)

    def call(self, code: Expr, path: Path) -> Term | None:
        if code.method is not self.method:
            return super().call(code, path)
        self.arguments[result := self.unknown(code.type)] = [self.read(e, path) for e in code.args]
        return result


def summaries(facts: Facts, method: Method) -> Iterator[Choices]:
    parameters = [terms.local(each) for each in method.parameters]
    numbers = [each for each in parameters if each.type.is_integral]
    result = terms.result(method.result)
    if not method.result.is_integral or len(numbers) > MAX_PARAMETERS:
        return
    walker = _Calls(facts, method)
    cases = [_case(each, walker, parameters) for each in walker.returns if each.result]
    exact: Choices = []
    if (zero := _closed_form(cases, numbers, result)) is not None:
        premise = logic.all_of(*(each.premise for each in cases))
        exact = [[implies(each, equation(zero, [result]))] for each in (TRUE, premise)]
        yield exact
    yield exact + signs(method)
    is_natural = logic.all_of(*(compare(each, ">=", ZERO) for each in numbers))
    for number, op in itertools.product(numbers, (">=", "<=")):
        yield exact + [[implies(each, compare(result, op, number))] for each in (TRUE, is_natural)]


def _case(path: Path, walker: _Calls, parameters: list[Term]) -> _Case:
    assert path.result is not None
    rest, calls = polynomial(path.result), []
    for symbol, arguments in walker.arguments.items():
        if factor := rest.get((symbol,)):
            rest -= Polynomial.of(symbol).scaled(factor)
            calls.append((factor, dict(zip(parameters, map(polynomial, arguments), strict=False))))
    known: dict[Term, Polynomial[Term]] = {}
    premise = TRUE
    for test in filter(logic.is_integer_test, path.facts[-1:] if not calls else ()):
        # A base case such as `n <= 0` is reached at its edge, from any argument that is beyond it.
        zero = logic.gap(*test.args) if test.op == "==" else logic.slack(test)
        for each in parameters:
            if zero and not known and (value := zero.solved(each)) is not None:
                known[each] = value
                side = ">=" if zero[each,] < 0 else "<="
                edge = expression(value)
                premise = TRUE if test.op == "==" else compare(each, side, edge)
    return _Case(rest, calls, known, premise)


def _closed_form(cases: list[_Case], numbers: list[Term], result: Term) -> Polynomial[Term] | None:
    """A polynomial in the parameters that the recurrence maps to itself, less the result."""

    def at(value: Polynomial[Term], arguments: dict[Term, Polynomial[Term]]) -> Polynomial[Term]:
        return value.mapped(lambda each: arguments.get(each, Polynomial.of(each)))

    def excess(own: Polynomial[Term], case: _Case) -> Polynomial[Term]:
        value = own
        for factor, arguments in case.calls:
            value -= at(own, arguments).scaled(factor)
        return at(value, case.known)

    echelon = Echelon()
    for degree in range(MAX_DEGREE + 1):
        for factors in itertools.combinations_with_replacement(numbers, degree):
            own = Polynomial({product(factors): 1})
            echelon.add(stacked(enumerate(excess(own, each) for each in cases)), own)
    return echelon.add(
        stacked(enumerate(at(e.rest, e.known) for e in cases)), Polynomial.of(result)
    )
