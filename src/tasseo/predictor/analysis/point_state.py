"""What the analysis has found of the terms at one point."""

from functools import reduce
from typing import NamedTuple

from tasseo.invariants.terms import Term
from tasseo.java.model import STRING, Jump, Loop, Variable
from tasseo.java.points import AT_EXIT, Point
from tasseo.predictor.analysis.interpret import Analysis
from tasseo.predictor.analysis.state import State, join
from tasseo.predictor.analysis.values import Value, exactly


class Subject(NamedTuple):
    place: str
    value: Value
    variable: Variable | None  # the term's own, or that of the container that it is read from


class PointState:
    """`contrast` is another state to hold this one against: the first turn's, or one level up."""

    def __init__(self, analysis: Analysis, point: Point) -> None:
        self._summaries = analysis.summaries
        self._subjects: dict[str, Subject] = {}
        found = analysis.findings[point.method] if point.method else None
        self._aliases = found.aliases if found and point.kind in AT_EXIT else {}
        self.answers = found.answers if found else {}
        self.state, self.contrast = (state or State() for state in _states(analysis, point))

    def __getitem__(self, term: Term) -> Subject:
        found = self._subjects.get(term.text)
        if found is None:
            held = term.args[0] if term.op in ("text", "unboxed") else term
            place = self._aliases.get(held.text, held.text)
            value = self.state.values.get(place) or self._summaries.of_term(held)
            if term.op == "size" and term.args[0].type == STRING and not value.options:
                value = _length(self[term.args[0]].value) or value
            found = self._subjects[term.text] = Subject(place, value, _named(term))
        return found


def _states(analysis: Analysis, point: Point) -> tuple[State | None, State | None]:
    statement = point.statement
    if point.method is None:
        makers = [each for each in point.owner.methods if each.kind == "constructor" and each.body]
        return None, reduce(join, (analysis.findings[each].exit for each in makers), None)
    found = analysis.findings[point.method]
    if isinstance(statement, Loop):
        return found.any_turns.get(statement), found.first_turns.get(statement)
    if point.kind == "return":
        return found.returns.get(statement if isinstance(statement, Jump) else None), found.exit
    return (found.entry, found.exit) if point.kind == "entry" else (found.exit, found.entry)


def _length(string: Value) -> Value | None:
    options = (string.options or frozenset()) - {None}
    lengths = [exactly(len(each)) for each in options if isinstance(each, str)]
    return reduce(Value.join, lengths) if lengths and len(lengths) == len(options) else None


def _named(term: Term) -> Variable | None:
    return term.variable or (_named(term.args[0]) if term.args else None)
