"""The postconditions that follow from what is known at each return in or after a loop."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import equation, expression, polynomial
from tasseo.invariants.terms import Term, constant
from tasseo.java.model import BOOLEAN, VOID, Method
from tasseo.prover.loops import logic
from tasseo.prover.loops.logic import FALSE, TRUE, all_of, implies, mentions
from tasseo.prover.loops.paths import Path

# A value with more tests than this in it is not tried case by case.
MAX_TESTS = 3

# Ways to say one thing, the best first. Each way is a list of claims.
Choices = list[list[Term]]


def postconditions(method: Method, returns: list[Path]) -> Iterator[Choices]:
    result = terms.result(method.result)
    paths = [each for path in returns for each in _by_answer(path, method)]
    if not any(each.has_looped for each in paths):
        return
    told = [_at_exit(each, result) for each in paths]
    outputs = [result, *(p for each in paths for p in each.values if _is_field(p))]

    def is_input(fact: Term) -> bool:
        return not tree.is_quantified(fact) and not mentions(fact, outputs)

    # What holds at every return is only that the method has not thrown.
    always = [each for each in told[0][1] if is_input(each) and all(each in f for _, f in told)]
    groups: dict[Term | None, list[list[Term]]] = defaultdict(list)
    for value, facts in told:
        groups[value].append([each for each in facts if each not in always])
    cases = {value: logic.either(some) for value, some in groups.items()}
    looped = {value for (value, _), path in zip(told, paths, strict=True) if path.has_looped}
    if method.result == BOOLEAN:
        yield from _answers(result, cases, outputs)
        return
    constants = [each for each in cases if each is not None and each.op == "constant"]
    is_other = all_of(*(logic.compare(result, "!=", each) for each in constants))
    formulas = [_is(result, each) for each in cases if each is not None and each in looped]
    for value, facts in cases.items():
        given = all_of(*filter(is_input, facts))
        changes = [each for each in facts if mentions(each, outputs)]
        reason = all_of(*(each for each in facts if each not in changes))
        if value is not None and tree.is_quantified(reason) and len(cases) > 1:
            claim = _is(result, value)
            both_ways = [implies(reason, claim), implies(claim, reason)]
            yield [[logic.iff(claim, reason)], both_ways] if value in constants else [both_ways[:1]]
        elif value is not None:
            ways = [[implies(given, _is(result, value))]]
            yield [[each] for each in formulas if len(formulas) == 1] + ways
        shown = (
            changes
            if value is not None and len(cases) > 1
            else [e for e in facts if not is_input(e)]
        )
        premises = dict.fromkeys([TRUE, is_other if value is None else _is(result, value), given])
        simple = [each for each in shown if not tree.is_quantified(each) and each.op != "||"]
        for parts in (
            [simple, *([each] for each in shown if each not in simple)] if value in looped else ()
        ):
            ways = [[implies(each, all_of(*parts))] for each in premises]
            yield [*ways, [implies(list(premises)[-1], each) for each in parts]]


def _is_field(place: Term) -> bool:
    return place.op != "variable" and not logic.symbols(place)


def _is(result: Term, value: Term) -> Term:
    if not (value.type.is_integral and result.type.is_integral) or value.op == "constant":
        return logic.compare(result, "==", value)
    return equation(logic.gap(result, value), [result])


def _answers(
    result: Term, cases: dict[Term | None, list[Term]], outputs: list[Term]
) -> Iterator[Choices]:
    yes, no = (
        all_of(*(each for each in cases.get(answer, [FALSE]) if not mentions(each, outputs)))
        for answer in (TRUE, FALSE)
    )
    if tree.is_quantified(yes) or tree.is_quantified(no):
        sides = (result, yes), (logic.negated(result), no)
        parts = [implies(side, each) for side, facts in sides for each in logic.conjuncts(facts)]
        yield [[logic.iff(result, yes)], [logic.iff(result, logic.negated(no))], parts]


def _by_answer(path: Path, method: Method) -> Iterator[Path]:
    """A path that returns a boolean is one path for each way to true and to false."""
    if path.result is None or method.result != BOOLEAN:
        yield path
        return
    for answer, test in ((TRUE, path.result), (FALSE, logic.negated(path.result))):
        for each in (case for part in tree.operands(test, "||") for case in path.given(part)):
            each.result = answer
            yield each


def _at_exit(path: Path, result: Term) -> tuple[Term | None, list[Term]]:
    """The result if it can be written over the state on entry, and the facts in an exit's words."""
    finals = {place: value for place, value in path.values.items() if _is_field(place)}
    names = {place: place.at_entry() for place in finals}
    facts = list(path.facts)
    if path.result is not None and result.type != VOID:
        finals = {result: path.result} | finals
    for name, value in finals.items():
        unnamed = [each for each in logic.symbols(value) if each not in names]
        if len(unnamed) == 1 and value in unnamed:
            names[value] = name
        elif len(unnamed) == 1 and value.type.is_integral:
            solved = logic.gap(value, result).solved(unnamed[0]) if name == result else None
            names |= {unnamed[0]: expression(solved)} if solved is not None else {}
    known = logic.conjuncts(logic.rewritten(all_of(*facts), names))
    for place, value in path.values.items() if path.has_looped else ():
        subject = logic.rewritten(
            place, {each: names[each] for each in logic.symbols(place) if each in names}
        )
        if place.op != "variable" and place.type.is_integral:
            known.append(logic.compare(subject, "==", logic.rewritten(value, names)))
    returned = finals.get(result)
    is_named = returned is not None and not logic.symbols(returned)
    plain = _plainest(logic.rewritten(returned, names)) if returned and is_named else None
    return plain, [each for each in logic.closed(known) if each != TRUE]


def _plainest(value: Term) -> Term:
    """Without its `?:`, if every case comes to the same."""
    tests = list(dict.fromkeys(each.args[0] for each in value.walk() if each.op == "?:"))
    if not value.type.is_integral or len(tests) > MAX_TESTS or value.op == "constant":
        return value
    outcomes = product(map(constant, (True, False)), repeat=len(tests))
    cases = [polynomial(logic.rewritten(value, dict(zip(tests, e, strict=True)))) for e in outcomes]
    return expression(cases[0]) if all(each == cases[0] for each in cases) else value
