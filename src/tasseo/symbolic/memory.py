"""The symbolic state of a method: its locals, and a heap that is split into regions.

A reference is a number: 0 for null, and otherwise the time at which the object was made.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from tasseo.analysis.regions import Region
from tasseo.java.model import BOOLEAN, Type, Variable
from tasseo.symbolic.smt import BOOL, FALSE, INT, REAL, Script, Smt, and_, array_of, ite, or_


class Value(NamedTuple):
    term: Smt  # means nothing if the type is unknown
    type: Type


def sort_of(type_: Type) -> str:
    if type_ == BOOLEAN:
        return BOOL
    return REAL if type_.is_primitive and not type_.is_integral else INT


def zero_of(type_: Type) -> Smt:
    return {BOOL: FALSE, INT: "0", REAL: "0.0"}[sort_of(type_)]


def cell_sort(region: Region) -> str:
    """The sort of what the region holds for one object."""
    return array_of(sort_of(region.type)) if region.kind == "elements" else sort_of(region.type)


def region_sort(region: Region) -> str:
    return cell_sort(region) if region.kind == "static" else array_of(cell_sort(region))


class Version(NamedTuple):
    term: Smt
    written: Smt  # the time of the last write: objects older than that point to none younger


class Heap:
    """The regions at one moment. A region gets a term only when something reads it."""

    def __init__(
        self, derive: Callable[[Region], Version], known: Mapping[Region, Version] | None = None
    ) -> None:
        self._derive = cache(derive) if known is None else derive
        self._known = known or {}

    def __getitem__(self, region: Region) -> Version:
        return self._known.get(region) or self._derive(region)

    def with_(self, region: Region, version: Version) -> Heap:
        return Heap(self._derive, {**self._known, region: version})


@dataclass(frozen=True, slots=True)
class State:
    """`alive` says when control is here. It is never true of two states that may be merged."""

    alive: Smt
    locals: Mapping[Variable, Smt]
    heap: Heap
    clock: Smt  # no object that the method has seen is younger

    def when(self, script: Script, *conditions: Smt) -> State:
        return replace(self, alive=script.define(BOOL, and_(self.alive, *conditions)))


def merge(script: Script, states: Sequence[State]) -> State:
    live = [state for state in states if state.alive != FALSE]
    if len(live) <= 1:
        return live[0] if live else states[0]

    def choose(sort: str, terms: list[Smt]) -> Smt:
        chosen = terms[-1]
        for state, term in zip(live[-2::-1], terms[-2::-1], strict=True):
            chosen = script.define(sort, ite(state.alive, term, chosen))
        return chosen

    def derive(region: Region) -> Version:
        terms, times = zip(*(state.heap[region] for state in live), strict=True)
        return Version(choose(region_sort(region), list(terms)), choose(INT, list(times)))

    locals_ = {}
    for variable, first in live[0].locals.items():
        if all(state.locals.get(variable) is first for state in live):
            locals_[variable] = first
        elif all(variable in state.locals for state in live):
            terms = [state.locals[variable] for state in live]
            locals_[variable] = merged = choose(sort_of(variable.type), terms)
            if variable.type.is_integral:
                note_widest(script, merged, terms)
    is_same_heap = all(state.heap is live[0].heap for state in live)
    return State(
        script.define(BOOL, or_(*(state.alive for state in live))),
        locals_,
        live[0].heap if is_same_heap else Heap(derive),
        choose(INT, [state.clock for state in live]),
    )


def note_widest(script: Script, chosen: Smt, options: Sequence[Smt]) -> Smt:
    """Notes the bounds of a term that is one of the options."""
    ends = [end for option in options for end in script.bounds(option, (-(2**63), 2**63 - 1))]
    return script.note_bounds(chosen, min(ends), max(ends))
