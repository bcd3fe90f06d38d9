"""The passes over a whole file, and what goes from method to method: arguments and results."""

from __future__ import annotations

from collections import defaultdict
from functools import partial, reduce
from itertools import islice

from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.ir.fixpoint import solve
from tasseo.ir.graph import Graph
from tasseo.java.model import Class, Method, Variable
from tasseo.java.points import Point
from tasseo.predictor.analysis.calls import CallSites
from tasseo.predictor.analysis.memory import Memory
from tasseo.predictor.analysis.own_calls import Findings, OwnCall
from tasseo.predictor.analysis.places import Places
from tasseo.predictor.analysis.results import Result
from tasseo.predictor.analysis.state import MAX_PLACES, State, join
from tasseo.predictor.analysis.summaries import Summaries, default_of
from tasseo.predictor.analysis.transfer import Transfer
from tasseo.predictor.analysis.values import Value

_PARAMETER = Value(tags=frozenset({"parameter"}))


class Analysis:
    """With `is_whole_program`, a method has no callers but those in the file."""

    def __init__(self, file: Vocabularies, is_whole_program: bool) -> None:
        self.file = file
        self.is_whole_program = is_whole_program
        self.calls = CallSites(file, is_whole_program)
        self.summaries = Summaries(file.comparability)
        self.findings: dict[Method, Findings] = {}
        # The state in which each method is entered, by its caller.
        self._arrivals: dict[Method, dict[Method, State]] = defaultdict(dict)
        self._exits = {point.method: point for point in file.points if point.kind == "exit"}
        # For each of the file's classes, what its initialisers leave in its fields.
        self._initial: dict[Class, dict[Variable, Value]] = {c: {} for c in file.unit.classes}
        methods = self.calls.callers_first
        places = {method: Places(method, file.comparability) for method in methods}
        graphs = {method: self.file.facts.graph(method) for method in methods}
        # Callees go first once, for their results. After that callers do, for their arguments.
        passes = [methods[::-1], methods]
        if is_whole_program:
            passes.append(methods)
        for order in passes:
            self._add_defaults()
            for method in order:
                memory = Memory(places[method], self.summaries, file.comparability)
                self._analyse(method, graphs[method], memory, relates_to_entry=order is methods)
            self.summaries.finish_pass()

    def _add_defaults(self) -> None:
        """A field that neither its declaration nor a constructor sets starts as zero or null."""
        for class_ in self.file.unit.classes:
            constructed = {
                variable
                for method in class_.methods
                if method.kind == "constructor"
                for variable in self.file.effects.of_method(method).variables
                if variable.role == "field"
            }
            for variable in class_.fields.values():
                is_set = variable.initializer or "final" in variable.modifiers
                if not is_set and variable not in constructed:
                    self.summaries.add(variable, default_of(variable.type).tagged("default"))

    def _analyse(
        self, method: Method, graph: Graph | None, memory: Memory, relates_to_entry: bool
    ) -> None:
        memory.repeats = int(self.calls.frequency[method] != "once")
        self._enter(method, memory)
        findings = Findings(memory.state.copy())
        if not self.calls.sees_all_callers(method):
            findings.passed = reduce(join, self._arrivals[method].values(), None)
        if relates_to_entry and (exit_ := self._exits.get(method)):
            findings.aliases = self._remember_entry_values(exit_, memory)
        if graph is not None:
            arrivals: dict[Method, State] = {}
            follow = partial(self._follow, arrivals)
            solve(
                graph, Transfer(method, memory, self.file.effects, findings, follow), memory.state
            )
            for callee, arrival in arrivals.items():
                self._arrivals[callee][method] = arrival
        findings.exit = reduce(join, findings.returns.values(), None)
        if findings.exit is not None:
            changed = self.file.effects.of_method(method).variables
            findings.fields = {
                variable: value
                for variable in [*changed, *_unset_fields(method)]
                if variable.owner
                and (value := findings.exit.values.get(memory.places.of_own(variable).text))
            }
        if method.kind == "initializer":
            self._initial[method.owner] |= findings.fields
        self.findings[method] = findings

    def _enter(self, method: Method, memory: Memory) -> None:
        calls, places = self.calls, memory.places
        arrivals = self._arrivals[method] if calls.sees_all_callers(method) else {}
        inner = [caller for caller in arrivals if calls.is_recursive(caller, method)]
        entry = reduce(join, (arrivals[caller] for caller in arrivals if caller not in inner), None)
        if entry is not None:
            for caller in inner:
                entry = join(entry, arrivals[caller], drifting=arrivals[caller].values)
        memory.state = entry.copy() if entry else State()
        values, initial = memory.state.values, self._initial[method.owner]
        for parameter in method.parameters:
            place = places.of_variable(parameter).text
            self.summaries.add(parameter, values.setdefault(place, _PARAMETER))
        for expression in method.expressions:  # so that a write finds every place it makes stale
            places.size(places.of(expression))
        for variable in _unset_fields(method):
            if variable.constant is None and (variable in initial or variable.initializer is None):
                start = initial.get(variable) or default_of(variable.type)
                values[places.of_own(variable).text] = start

    def _remember_entry_values(self, exit_: Point, memory: Memory) -> dict[str, str]:
        """Returns the aliases of the `orig` terms that need no place of their own."""
        assert exit_.parent is not None and exit_.method is not None
        changes, spoken = self.file.effects.of_method(exit_.method), set(self.file[exit_].terms)
        aliases = {}
        for term in self.file[exit_.parent].observed:
            old = term.at_entry()
            if (
                old in spoken
                and not term.is_sequence
                and self.file.may_change(term, changes, exit_)
            ):
                place = Term("variable", old.type, old.sort, name=old.text)
                memory.write(place, memory.read(memory.places.register(term)))
            else:
                aliases[old.text] = term.text
        return aliases

    def _follow(self, arrivals: dict[Method, State], own: OwnCall, is_final: bool) -> Result | None:
        callee, memory = own.callee, own.memory
        if callee.owner not in self._initial or callee.is_implicit:
            return None
        if is_final and callee.body is not None:
            arrival = own.arrival()
            arrivals[callee] = join(arrivals.get(callee), arrival) or arrival
        changes = self.file.effects.of_method(callee)
        fields = (variable for variable in changes.variables if variable.owner)
        memory.forget([*fields, *changes.containers])
        return own.result(self.findings.get(callee))


def _unset_fields(method: Method) -> list[Variable]:
    """The fields that hold only what their declarations gave them when the method starts."""
    if method.kind != "constructor" and not method.is_main:
        return []
    role = "field" if method.kind == "constructor" else "static"
    fields = (each for each in method.owner.fields.values() if each.role == role)
    return list(islice(fields, MAX_PLACES // 2))
