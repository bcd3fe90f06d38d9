"""From a goal after a loop to an invariant: the same claim, of as much as has been done so far."""

from __future__ import annotations

from collections.abc import Iterator

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import expression
from tasseo.invariants.terms import Term, constant
from tasseo.java.model import INT, Method
from tasseo.prover.loops import logic
from tasseo.prover.loops.rounds import Round, start


def from_goal(goal: Term, round_: Round, method: Method) -> Iterator[Term]:
    returned = (
        each.value.variable for each in method.returns if each.value and each.value.op == "local"
    )
    holders = dict.fromkeys(terms.local(each) for each in returned if each)
    # At an exit a parameter is as it was on entry, which is what it still is if nothing assigns it.
    steady = {
        each: terms.local(each.variable)
        for each in goal.walk()
        if each.op == "variable" and each.variable
    }
    for names in [{terms.result(method.result): each} for each in holders] or [{}]:
        claim = logic.rewritten(goal, steady | names)
        yield from _unchanged(logic.rewritten(goal, steady), round_, terms.result(method.result))
        for counter in filter(round_.step, round_.changed):
            if logic.mentions(logic.all_of(*round_.guard), [counter]):
                for each in _so_far(claim, round_, counter):
                    if not logic.mentions(each, [terms.result(method.result)]):
                        yield each


def _unchanged(goal: Term, round_: Round, result: Term) -> Iterator[Term]:
    """A loop that works on its parameters keeps the answer for them the same, as Euclid's does."""
    if goal.op in ("==", "<==>") and goal.args[0] == result:
        answer = goal.args[1]
        if logic.mentions(answer, round_.changed) and not logic.mentions(answer, [result]):
            at_first = logic.rewritten(answer, {each: start(each) for each in round_.changed})
            yield tree.binary(answer, goal.op, at_first)


def powers(round_: Round) -> Iterator[Term]:
    """That what is doubled or halved is a power of two, so that halving it loses nothing."""
    for place in (each for each in round_.changed if each.type == INT and each not in round_.moves):
        for value in dict.fromkeys(each.value(place) for each in round_.again):
            bases = [each.value for each in value.args if each.op == "constant"]
            if value.op in ("*", "/") and place in value.args and bases in ([2], [4]):
                options = (2**n for n in range(0, 31, 1 if bases == [2] else 2))
                yield tree.any_of(*(tree.binary(place, "==", constant(each)) for each in options))


def _so_far(claim: Term, round_: Round, counter: Term) -> Iterator[Term]:
    limit = next(filter(None, (round_.limit(counter, each) for each in round_.guard)), None)
    outermost = _outermost(claim)
    for whole in outermost:
        variable, (first, stop), body = whole.args[0], whole.args[1].args, whole.args[2]
        end = stop if round_.step(counter) > 0 else first
        ahead = logic.gap(end, limit).constant if limit is not None else None
        if ahead is None:
            ahead = 1 if round_.step(counter) < 0 else 0
        front = logic.plus(counter, ahead)
        ends = (first, front) if round_.step(counter) > 0 else (front, stop)
        part = logic.rebuilt(whole, (variable, tree.span(*ends, variable.type), body))
        yield logic.rewritten(claim, {whole: part})
        if whole.op != "fold" and whole != claim:  # so far, nothing has settled it
            yield part if whole.op == "forall" else logic.negated(part)
    if not outermost and limit is not None:
        zero = logic.gap(limit, counter)
        for atom in zero.atoms:
            is_named = atom != counter and logic.mentions(claim, [atom])
            if is_named and (value := zero.solved(atom)) is not None:
                yield logic.rewritten(claim, {atom: expression(value)})


def _outermost(term: Term) -> list[Term]:
    if term.op in tree.BINDERS:
        return [term] if term.args[1].op == "range" else []
    return [each for arg in term.args for each in _outermost(arg)]
