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

# A value with more tests than this is not tried case by case, nor is such a case worth a line.
MAX_TESTS = 3

# Ways to say one thing, the best first. Each way is a list of claims.
Choices = list[list[Term]]


def postconditions(method: Method, returns: list[Path]) -> Iterator[Choices]:
    paths = [each for path in returns for each in _by_answer(path, method)]
    if any(each.has_looped for each in paths):
        exits = _Exits(terms.result(method.result), paths)
        found = list(exits.answers() if method.result == BOOLEAN else exits.values())
        yield from found
        told = (claim for choices in found for way in choices for claim in way)
        if method.result.is_integral and all(each.op in ("<", "<=", "constant") for each in told):
            yield signs(method)


class _Exits:
    """The returns, grouped by their value. That is None where the entry state does not tell it."""

    def __init__(self, result: Term, paths: list[Path]) -> None:
        self._result = result
        self._outputs = [result, *(p for each in paths for p in each.values if _is_field(p))]
        told = [_at_exit(each, result) for each in paths]
        # What holds at every return is only that the method has not thrown.
        always = [e for e in told[0][1] if self._is_input(e) and all(e in f for _, f in told)]
        groups: dict[Term | None, list[list[Term]]] = defaultdict(list)
        for value, facts in told:
            groups[value].append([each for each in facts if each not in always])
        self._cases = {value: logic.either(some) for value, some in groups.items()}
        self._looped = [v for (v, _), path in zip(told, paths, strict=True) if path.has_looped]

    def _is_input(self, fact: Term) -> bool:
        return not tree.is_quantified(fact) and not mentions(fact, self._outputs)

    def _reason(self, value: Term) -> Term:
        facts = self._cases.get(value, [FALSE])
        return all_of(*(each for each in facts if not mentions(each, self._outputs)))

    def answers(self) -> Iterator[Choices]:
        result, yes, no = self._result, self._reason(TRUE), self._reason(FALSE)
        if tree.is_quantified(yes) or tree.is_quantified(no):
            sides = (result, yes), (logic.negated(result), no)
            parts = [implies(side, e) for side, why in sides for e in logic.conjuncts(why)]
            whole = sorted([yes, logic.negated(no)], key=lambda each: not tree.is_quantified(each))
            yield [*([logic.iff(result, each)] for each in whole), parts]

    def values(self) -> Iterator[Choices]:
        formulas = [[_is(self._result, each)] for each in self._looped[::-1] if each is not None]
        for value, facts in self._cases.items():
            given = all_of(*filter(self._is_input, facts))
            others = [each for each in facts if not self._is_input(each)]
            if value is None:
                constants = (each for each in self._cases if each and each.op == "constant")
                premise = all_of(*(logic.compare(self._result, "!=", each) for each in constants))
            elif len(self._cases) == 1:
                premise = TRUE
                yield [*formulas[:1], [implies(given, _is(self._result, value))]]
            else:
                premise, reason = _is(self._result, value), self._reason(value)
                others = [each for each in others if mentions(each, self._outputs)]
                if logic.is_conditional(reason):  # so it is true of other results too
                    yield [[implies(premise, reason)]]
                elif tree.is_quantified(reason):
                    one_way = [implies(reason, premise), implies(premise, reason)]
                    yield [[logic.iff(premise, reason)], one_way]
                elif len(logic.conjuncts(given)) <= MAX_TESTS:
                    yield [*formulas[:MAX_TESTS], [implies(given, premise)]]
            if value in self._looped:
                premises = list(dict.fromkeys([TRUE, given, premise]))
                exact = [e for e in others if e.op == "==" and e.args[0] == self._result][:1]
                best = [[implies(each, fact)] for fact in exact for each in premises]
                yield from (best + each for each in _under_premises(others, premises))


def signs(method: Method) -> Choices:
    """That the result is positive, or not negative, if need be where the arguments are so."""
    numbers = [terms.local(each) for each in method.parameters if each.type.is_integral]
    premises = (all_of(*(logic.compare(e, op, logic.ZERO) for e in numbers)) for op in (">=", ">"))
    claims = [logic.compare(terms.result(method.result), ">=", constant(n)) for n in (1, 0)]
    return [[implies(each, claim)] for each in dict.fromkeys([TRUE, *premises]) for claim in claims]


def _under_premises(facts: list[Term], premises: list[Term]) -> Iterator[Choices]:
    """Each fact under the first premise that will do. The plain ones are tried as one."""
    plain = [each for each in facts if not tree.is_quantified(each) and each.op != "||"]
    plain.sort(key=lambda each: (not logic.is_linear(each), each.op[0] != ">"))  # an index's range
    yield [
        *([implies(each, all_of(*plain))] for each in premises),
        [implies(premises[-1], each) for each in plain],
    ]
    for fact in (each for each in facts if each not in plain):
        # That a variable may still have its first value is needless, once the loop has been round.
        forms = [fact.args[1], fact] if fact.op == "||" and fact.args[0].op == "==" else [fact]
        yield [[implies(each, form)] for form in forms for each in premises]


def _is_field(place: Term) -> bool:
    return place.op != "variable" and not logic.symbols(place)


def _is(result: Term, value: Term) -> Term:
    if not (value.type.is_integral and result.type.is_integral) or value.op == "constant":
        return logic.compare(result, "==", value)
    return equation(logic.gap(result, value), [result])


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
        if unnamed:
            names[value] = name
        if len(unnamed) == 1 and value.type.is_integral and name == result:
            solved = logic.gap(value, result).solved(unnamed[0])
            if solved is not None:
                names[unnamed[0]] = expression(solved)
    for place, value in path.values.items():  # such as the size of the list that is returned
        if place.op == "size" and place.args[0] in names and logic.is_symbol(value):
            names[value] = logic.size(names[place.args[0]])
    known = logic.conjuncts(logic.rewritten(all_of(*facts), names))
    for place, value in path.values.items():
        if path.has_looped and place.op != "variable" and place.type.is_integral:
            holders = {each: names[each] for each in logic.symbols(place) if each in names}
            subject = logic.rewritten(place, holders)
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
