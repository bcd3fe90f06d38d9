"""Reading and writing the places of one method: in its state, and in the file's summaries."""

from __future__ import annotations

from collections.abc import Container, Iterable
from math import inf

from tasseo.invariants.terms import Term
from tasseo.ir.values import Op
from tasseo.java.comparability import Cell, Comparability
from tasseo.java.model import Expr, Variable
from tasseo.predictor.analysis.places import Places
from tasseo.predictor.analysis.results import Result, combine
from tasseo.predictor.analysis.state import MAX_GUARDS, State
from tasseo.predictor.analysis.summaries import Summaries
from tasseo.predictor.analysis.values import NULL, SIZE, Value


class Memory:
    def __init__(self, places: Places, summaries: Summaries, comparability: Comparability) -> None:
        self.places = places
        self.summaries = summaries
        self.cell = comparability.cell
        self.state = State()
        # The loops and lambdas around the code at hand, plus one if its method may run again.
        self.repeats = 0

    def read(self, term: Term) -> Result:
        value = self.state.values.get(term.text)
        if value is None:
            value = self.state.values[term.text] = self.summaries.of_term(term)
        size = self.places.size(term) if not term.type.is_primitive else None
        return Result(value, self.state.around(term.text), self.read(size) if size else None)

    def write(self, term: Term, result: Result) -> None:
        stale = self.places.stale([term.variable], self.state) if term.variable else {term.text}
        self.state.forget(stale)
        size = self.places.size(term) if result.size else None
        for place, each in ((term, result), (size, result.size)):
            if place is not None and each is not None:
                self.learn(place, each, stale)
        if term.variable is not None:
            self.summaries.add(term.variable, result.value)
            if term.type.dimensions and result.value is not NULL:
                length = result.size.value if result.size else SIZE
                self.summaries.add((self.cell(term.variable), "size"), length)
        for variable, held in (result.fields or {}).items():
            self.learn(self.places.of_variable(variable, term), held, stale)

    def forget(self, changed: Iterable[Variable | Cell]) -> None:
        if stale := self.places.stale(changed, self.state):
            self.state.forget(stale)

    def learn(self, place: Term, result: Result, stale: Container[str] = ()) -> None:
        self.state.values[place.text] = result.value
        for other, span in result.differences.items():
            if other not in stale:
                self.state.relate(place.text, other, *span)

    def store(self, container: Expr, value: Value | None, how: str, growth: Value) -> None:
        """Notes a change to an array or a collection: what is put there, and how its size moves."""
        cell = self.cell(container)
        if value is not None:
            self.summaries.add((cell, "stored"), value)
        holder = self.places.of(container)
        known = self.read(holder) if holder else None
        self.forget([cell])
        if holder is None or known is None:
            return
        self.state.values[holder.text] = known.value.tagged(how)
        size = self.places.size(holder)
        if size is not None and known.size is not None and not size.is_fixed_by_owner:
            resized = combine(Op.ADD, known.size, Result(growth))
            self.write(size, Result(resized.value.within(0, inf), resized.differences))

    def created(self, site: Expr | Variable | None, *tags: str) -> Value:
        tags += ("new", "repeated") if self.repeats else ("new",)
        return Value(options=frozenset({site}), tags=frozenset(tags))

    def note_non_null(self, expression: Expr | None, how: str) -> None:
        """Notes it of a parameter or a field. For a local, its value already says so."""
        if expression and expression.variable and expression.variable.role != "local":
            place, guards = self.places.of(expression), self.state.guards
            if place and len(guards) < MAX_GUARDS and (how, place.text, "None") not in guards:
                self.state.guards |= {(how, place.text, "None")}
