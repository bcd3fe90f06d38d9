"""JML's `\\sum`, `\\product` and `\\num_of` in SMT: an unknown function, unfolded at both ends.

That is enough for an induction over a loop that takes one more item in each round.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from tasseo.invariants.terms import Term
from tasseo.symbolic import integers
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.smt import BOOL, INT, Smt, and_, eq, implies, ite, le, lt, minus, plus

OPERATORS = {"sum": "+", "num_of": "+", "product": "*"}


class Body(NamedTuple):
    """Two bodies of one `shape` are the same function of the index, if their `inputs` are equal."""

    shape: Hashable
    inputs: Sequence[tuple[Smt, str]]  # each with its sort
    # At an index: the value, that nothing throws, and the condition under which those two are so.
    at: Callable[[Smt], tuple[Smt, Smt, Smt]]


def folded(m: Machine, fold: Term, body: Body, first: Smt, stop: Smt) -> tuple[Smt, Smt]:
    """The fold's value, and when it has one."""
    script, op, type_ = m.script, OPERATORS[fold.name], fold.type
    name = f"fold_{m.number((fold.name, type_, body.shape))}"
    sorts = " ".join([*(sort for _, sort in body.inputs), INT, INT])

    def over(low: Smt, high: Smt) -> tuple[Smt, Smt]:
        operands = *(term for term, _ in body.inputs), low, high
        value = m.admit(script.apply(name, INT, *operands, sorts=sorts), type_)
        is_defined = script.apply(f"{name}_defined", BOOL, *operands, sorts=sorts)
        script.know(value, implies(le(high, low), and_(is_defined, eq(value, str(int(op == "*"))))))
        if fold.name == "num_of":
            script.know(value, implies(le(low, high), le("0", value, minus(high, low))))
        return value, is_defined

    whole, is_defined = over(first, stop)
    last, second = minus(stop, "1"), plus(first, "1")
    for index, ends in ((last, (first, last)), (first, (second, stop))):
        (rest, has_rest), (item, has_item, is_known) = over(*ends), body.at(index)
        item = ite(item, "1", "0") if fold.name == "num_of" else item
        is_total = eq(whole, integers.operate(script, op, rest, item, type_))
        step = and_(eq(is_defined, and_(has_rest, has_item)), implies(is_defined, is_total))
        script.know(whole, implies(and_(lt(first, stop), is_known), step))
    return whole, is_defined
