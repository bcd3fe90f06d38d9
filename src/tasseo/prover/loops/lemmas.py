"""Guesses at what a loop keeps true: the usual stepping stones of an induction."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from tasseo.invariants.claims import Claim
from tasseo.ir import graph as ir
from tasseo.ir.assignment import readable
from tasseo.java.code import expressions
from tasseo.java.model import BOOLEAN, INT, STEPS, UNKNOWN, Expr, Loop, Variable
from tasseo.prover.loops.rounds import is_position
from tasseo.prover.values import Scene
from tasseo.symbolic import floats, integers
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import State
from tasseo.symbolic.smt import FALSE, Smt, eq, exists, implies, le, lt, minus, plus

# Pairs grow as the square, and a loop with more counters than this is rare.
MAX_COUNTERS = 5

# Reads a formula, or a value, off the machine's current state.
Lemma = Callable[[], Smt]


@dataclass(frozen=True, eq=False)
class Guess:
    """A claim at the top of a loop's body. Its `old` parts are read in the `first` state there."""

    claim: Claim
    loop: ir.Loop
    first: State

    def scene(self, m: Machine, scene: Scene) -> Scene:
        named = {each.variable for each in self.claim.meaning().walk() if is_position(each)}

        def with_index(state: State) -> State:
            taken = self.loop.position and state.locals.get(self.loop.position)
            if not named or not taken:
                return state
            index = integers.operate(m.script, "-", taken, "1", INT)
            return replace(
                state, locals={**state.locals, **dict.fromkeys(filter(None, named), index)}
            )

        return replace(scene, now=with_index(scene.now), before=with_index(self.first))


def loop_lemmas(m: Machine, lowered: ir.Loop) -> Iterator[Lemma]:
    """Call it in the state in which the loop's body is first reached."""
    loop, position = lowered.statement, lowered.position
    code = list(expressions(loop.condition, loop.body, *loop.updates))
    written: dict[Variable, Expr] = {}
    counted = set()
    for each in code:
        target = each.target
        if target and target.variable and _is_name(m, loop, target):
            written.setdefault(target.variable, target)
            if each.op in STEPS or (each.op in ("+=", "-=") and each.args[1].value is not None):
                counted.add(target.variable)
    counters = [_read(m, t) for v, t in written.items() if v in counted and v.type.is_integral]
    if position and lowered.items and lowered.items.type.dimensions:
        counters.insert(0, lambda: m.local(position).term)
        yield from _about_integer(counters[0])
    for target in written.values():
        yield from _about(m, target)
    for one, other in combinations(counters[:MAX_COUNTERS], 2):
        yield from _about_pair(one, other)
    compared = {}
    for each in code:
        is_order = each.op in ("<", "<=", ">", ">=", "==", "!=") and each is not loop.condition
        if is_order and all(arg.type.is_integral for arg in each.args):
            is_counted = any(arg.variable in counted for arg in each.args)
            if is_counted and all(_is_name(m, loop, arg) for arg in each.args):
                left, right = (_read(m, arg) for arg in each.args)
                compared[frozenset((left(), right()))] = left, right
    for left, right in compared.values():
        yield from _orders(left, right)


def _read(m: Machine, name: Expr) -> Lemma:
    """Gives `FALSE` for what is not a mere name."""
    if type(name.value) is int:
        return lambda: m.constant(name.value, name.type).term

    def read() -> Smt:
        for variable in (each.variable for each in name.walk() if each.op == "local"):
            assert variable is not None
            m.local(variable)
        return m.peek(name, lambda _: True) or FALSE

    return read


def _is_name(m: Machine, loop: Loop, name: Expr) -> bool:
    locals_ = [each.variable for each in name.walk() if each.op == "local" and each.variable]
    is_readable = all(readable(loop).get(each.name) is each for each in locals_)
    return name.type not in (UNKNOWN, BOOLEAN) and is_readable and _read(m, name)() != FALSE


def _about(m: Machine, target: Expr) -> Iterator[Lemma]:
    value, type_ = _read(m, target), target.type
    first = value()
    if type_.is_integral:
        yield from _about_integer(value)
    elif type_.is_primitive:
        yield lambda: floats.compare(m.script, value(), ">=", floats.ZERO)
    else:
        yield lambda: exists(value())
        if type_.dimensions:
            yield lambda: eq(m.length(value()), m.length(first))


def _about_integer(value: Lemma) -> Iterator[Lemma]:
    first = value()
    yield lambda: le(first, value())
    yield lambda: le(value(), first)
    if not first.isdigit():
        yield lambda: implies(le("0", first), le("0", value()))
        yield lambda: implies(le("1", first), le("1", value()))
    elif first != "0":
        yield lambda: le("0", value())


def _about_pair(one: Lemma, other: Lemma) -> Iterator[Lemma]:
    """That one moves no further than the other is what shows that it cannot overflow."""
    start, other_start = one(), other()
    yield lambda: le(minus(one(), start), minus(other(), other_start))
    yield lambda: le(minus(other(), other_start), minus(one(), start))
    yield lambda: le(plus(one(), other()), plus(start, other_start))
    yield lambda: le(plus(start, other_start), plus(one(), other()))


def _orders(left: Lemma, right: Lemma) -> Iterator[Lemma]:
    yield lambda: le(left(), right())
    yield lambda: le(right(), left())
    yield lambda: lt(left(), right())
    yield lambda: lt(right(), left())
