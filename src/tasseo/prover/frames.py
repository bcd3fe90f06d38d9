"""Proving `\\only_assigned`: on this path, nothing that was there on entry is written but these."""

from __future__ import annotations

from collections.abc import Iterator

from tasseo.analysis.escapes import is_local
from tasseo.analysis.jdk_calls import is_container
from tasseo.analysis.regions import Region
from tasseo.java.model import Type, Variable
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import State, Value
from tasseo.symbolic.smt import FALSE, TRUE, Smt, and_, eq, exists, lt, not_, or_

# A place covers all that is reachable from it. That is followed through this many fields.
MAX_DEPTH = 2


def only_assigned(
    m: Machine, before: State, this: Smt, fields: list[tuple[Variable, Smt]], objects: list[Value]
) -> Smt:
    """`fields` are given with their owners, and `objects` are parameters or `this`."""
    free = [each for value in objects for each in _reachable(m, before, value, TRUE, MAX_DEPTH)]
    for field, owner in fields:
        if not field.type.is_primitive:
            held = m.read(before, Region.of_field(field), owner)
            # A field that leads back to the object frees nothing.
            is_other = TRUE if is_container(field.type) else not_(eq(held, this))
            free += _reachable(m, before, Value(held, field.type), is_other, MAX_DEPTH - 1)

    def is_allowed(region: Region | None, owner: Smt | None) -> Smt:
        listed = [each for field, each in fields if region == Region.of_field(field)]
        if region is not None and (is_local(region) or region.kind == "static"):
            return TRUE if listed or is_local(region) else FALSE
        if owner is None:
            return FALSE
        reached = (and_(when, eq(owner, each)) for each, when in free)
        return or_(lt(before.clock, owner), *(eq(owner, each) for each in listed), *reached)

    return and_(*(or_(not_(each.when), is_allowed(each.region, each.owner)) for each in m.writes))


def _reachable(
    m: Machine, state: State, start: Value, when: Smt, depth: int
) -> Iterator[tuple[Smt, Smt]]:
    """Objects, each with the condition under which it is reached."""
    if start.type.is_primitive:
        return
    yield start.term, when
    for field in _links(start.type) if depth else ():
        held = Value(m.read(state, Region.of_field(field), start.term), field.type)
        yield from _reachable(m, state, held, and_(when, exists(start.term)), depth - 1)


def _links(type_: Type) -> list[Variable]:
    classes = type_.declaration.ancestry() if type_.declaration and not type_.dimensions else []
    return [each for class_ in classes for each in class_.fields.values() if each.role == "field"]
