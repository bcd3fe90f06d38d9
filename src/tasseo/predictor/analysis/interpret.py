"""The passes over a whole file, and what goes from method to method: arguments and results."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce

from tasseo.invariants import terms
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.effects import Changes
from tasseo.java.model import (
    Expr,
    Method,
    Variable,
)
from tasseo.java.points import Point
from tasseo.predictor.analysis.calls import CallGraph
from tasseo.predictor.analysis.evaluate import Result, reads_input
from tasseo.predictor.analysis.places import Places
from tasseo.predictor.analysis.state import State, join
from tasseo.predictor.analysis.statements import Findings, Walker
from tasseo.predictor.analysis.summaries import Summaries, default_of
from tasseo.predictor.analysis.values import ANY_SPAN, INPUT, UNKNOWN, Value

_PARAMETER = Value(tags=frozenset({"parameter"}))


class Analysis:
    """With `is_whole_program`, a method has no callers but those in the file."""

    def __init__(self, file: Vocabularies, is_whole_program: bool) -> None:
        self.file = file
        self.is_whole_program = is_whole_program
        self.calls = CallGraph(file, is_whole_program)
        self.summaries = Summaries(file.comparability)
        self.findings: dict[Method, Findings] = {}
        self.arrivals: dict[Method, dict[Expr, State]] = defaultdict(dict)
        self.exits = {point.method: point for point in file.points if point.kind == "exit"}
        places = {m: Places(m, file.comparability) for m in self.calls.callers_first}
        # Callees go first once, for their results. After that callers do, for their arguments.
        orders = [
            self.calls.callers_first[::-1],
            *[self.calls.callers_first] * (1 + is_whole_program),
        ]
        for order in orders:
            self._add_defaults()
            for method in order:
                walker = _MethodWalker(self, method, places[method])
                self.findings[method] = walker.run(relates_to_entry=order is not orders[0])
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


class _MethodWalker(Walker):
    def __init__(self, analysis: Analysis, method: Method, places: Places) -> None:
        super().__init__(analysis.file, method, places, analysis.summaries)
        self.analysis = analysis
        self.is_repeated = analysis.calls.frequency[method] != "once"

    def run(self, relates_to_entry: bool) -> Findings:
        method = self.method
        self._enter()
        self.findings = Findings(self.state.copy())
        if not self.analysis.calls.sees_all_callers(method):
            self.findings.passed = reduce(join, self.analysis.arrivals[method].values(), None)
        if relates_to_entry and (exit_ := self.analysis.exits.get(method)):
            self._remember_entry_values(exit_)
        if (end := self.statement(method.body, self.state)) is not None:
            self.findings.returns[None] = end
        self.findings.exit = reduce(join, self.findings.returns.values(), None)
        if self.findings.exit is not None:
            changed = self.file.effects.of_method(method).variables
            self.findings.fields = {
                variable: value
                for variable in [*changed, *self._unset_fields()]
                if variable.owner
                and (value := self.findings.exit.values.get(self._place(variable)))
            }
        return self.findings

    def _place(self, variable: Variable) -> str:
        return self.places.of_variable(
            variable, self._this if variable.role == "field" else None
        ).text

    @property
    def _this(self) -> Term:
        return terms.this(self.method.owner, self.method.owner)

    def _unset_fields(self) -> list[Variable]:
        """The fields that hold only what their declarations gave them when this method starts."""
        role = "field" if self.method.kind == "constructor" else "static" * self.method.is_main
        return [each for each in self.method.owner.fields.values() if each.role == role]

    def _enter(self) -> None:
        method, calls = self.method, self.analysis.calls
        arrivals = self.analysis.arrivals[method] if calls.sees_all_callers(method) else {}
        outer = [state for call, state in arrivals.items() if not calls.is_recursive(call)]
        entry = reduce(join, outer, None)
        for call, state in arrivals.items() if entry else ():
            entry = join(entry, state, drifting=state.values) if calls.is_recursive(call) else entry
        self.state = entry.copy() if entry else State()
        for parameter in method.parameters:
            term = self.places.of_variable(parameter)
            self.summaries.add(parameter, self.state.values.setdefault(term.text, _PARAMETER))
        for expression in method.expressions:  # so that a write finds every place it makes stale
            self.places.size(self.places.of(expression))
        initializers = [each for each in method.owner.methods if each.kind == "initializer"]
        given = [self.analysis.findings.get(each) for each in initializers]
        for variable in self._unset_fields():
            values = [each.fields[variable] for each in given if each and variable in each.fields]
            if variable.constant is None and (values or variable.initializer is None):
                self.state.values[self._place(variable)] = (values or [default_of(variable.type)])[
                    0
                ]

    def _remember_entry_values(self, exit_: Point) -> None:
        assert exit_.parent is not None
        changes, spoken = self.file.effects.of_method(self.method), set(self.file[exit_].terms)
        for term in self.file[exit_.parent].observed:
            old = term.at_entry()
            if (
                old not in spoken
                or term.is_sequence
                or not self.file.may_change(term, changes, exit_)
            ):
                self.findings.aliases[old.text] = term.text
            else:
                self.write(
                    Term("variable", old.type, old.sort, name=old.text),
                    self.read(self.places.register(term)),
                )

    def call(self, expression: Expr, callee: Method, args: list[Result]) -> Result:
        if self._is_final_turn and callee.body is not None:
            self.analysis.arrivals[callee][expression] = self._arrival(expression, callee, args)
        self._forget(self.file.effects.of_method(callee))
        known = self.analysis.findings.get(callee)
        exit_ = known.exit if known else None
        left: dict[Variable, Result] = {}
        if known and exit_:
            self._survive(expression, callee, known.entry, exit_)
            for variable, value in known.fields.items():
                is_own = variable.role == "field"
                place = f"this.{variable.name}"
                left[variable] = (
                    self._returned(place, exit_, callee, args) if is_own else Result(value)
                )
        if expression.op == "new":
            own = {variable: held for variable, held in left.items() if variable.role == "field"}
            return Result(self.created(expression), fields=own)
        receiver = self.places.of(expression.receiver) if expression.receiver else None
        receiver = self._this if callee.kind == "constructor" else receiver
        for variable, held in left.items():
            if variable.role == "static" or (receiver and receiver.op != "element"):
                holder = receiver if variable.role == "field" else None
                self.learn(self.places.of_variable(variable, holder), held)
        is_input = reads_input(callee.name) and not callee.parameters
        if is_input and callee.result.is_primitive:
            return Result(INPUT)
        value = self.summaries.get(callee) or UNKNOWN
        if "new" in value.tags:
            value = self.created(expression, *value.tags - {"repeated"})
        size = self.places.size(terms.result(callee.result))
        sized = self._returned(size.text, exit_, callee, args) if size and exit_ else None
        differences = self._returned("return", exit_, callee, args).differences if exit_ else {}
        if exit_ and receiver and exit_.differences.get(("return", "this")) == (0, 0):
            differences |= self.state.around(receiver.text)
        return Result(value, differences, Result(INPUT) if is_input and size else sized)

    def _survive(self, call: Expr, callee: Method, entry: State, exit_: State) -> None:
        """What the arguments must have been, since the callee did not throw."""
        for parameter, arg in zip(callee.parameters, call.args, strict=False):
            if parameter.is_reassigned or not arg.variable or not (place := self.places.of(arg)):
                continue
            for how in ("read", "required", "!="):
                if (how, parameter.name, "None") in exit_.guards:
                    self.note_non_null(arg, how)
            before, after = (each.values.get(parameter.name, UNKNOWN) for each in (entry, exit_))
            if before.span == ANY_SPAN and place.text in self.state.values:
                self.state.values[place.text] = self.state.values[place.text].within(*after.span)

    def _returned(self, place: str, exit_: State, callee: Method, args: list[Result]) -> Result:
        """A place of the callee's exit, related to the arguments as it is to the parameters."""
        found = Result(exit_.values.get(place, UNKNOWN))
        for parameter, arg in zip(callee.parameters, args, strict=False):
            span = exit_.differences.get((place, parameter.name))
            if span and not parameter.is_reassigned:
                found.differences |= arg.plus(span)
                found.value = arg.value if span == (0, 0) else found.value
        return found

    def _forget(self, changes: Changes) -> None:
        fields = (variable for variable in changes.variables if variable.owner)
        if stale := self.places.stale([*fields, *changes.containers]):
            self.state.forget(stale)

    def _arrival(self, call: Expr, callee: Method, args: list[Result]) -> State:
        """The state as the callee sees it on entry."""
        own, self.state = self.state, self.state.copy()
        names: dict[str, str] = {}
        for parameter, arg in zip(callee.parameters, args, strict=False):
            # The caller may have a variable of the parameter's name, so a stand-in goes between.
            stand_in = Term(
                "variable", parameter.type, terms.sort_of(parameter.type), name=f"#{parameter.name}"
            )
            for place, value in ((stand_in, arg), (self.places.size(stand_in), arg.size)):
                if place is not None and value is not None:
                    through = {
                        stand: (span[0] + known[0], span[1] + known[1])
                        for stand in names
                        for other, span in value.differences.items()
                        if (known := self.state.differences.get((other, stand)))
                    }
                    self.write(place, Result(value.value, value.differences | through))
                    names[place.text] = place.text.replace("#", "")
        # What is known of the receiver's fields, and of the objects passed, goes along.
        receiver = self.places.of(call.receiver) if call.receiver else None
        prefixes = {f"{callee.owner.top.name}.": f"{callee.owner.top.name}."}
        for parameter, passed in zip(callee.parameters, call.args, strict=False):
            if parameter.type.declaration and (term := self.places.of(passed)):
                prefixes[f"{term}."] = f"{parameter.name}."
        prefixes |= {f"{receiver}.": "this."} if receiver else {}

        def name(place: str) -> str | None:
            if "[" in place.replace("[]", ""):  # an element, whose index may be the caller's local
                return None
            head = "size(" if place.startswith("size(") else ""
            for prefix, renamed in reversed(prefixes.items()):
                if place.startswith(prefix, len(head)):
                    return head + renamed + place[len(head) + len(prefix) :]
            return names.get(place)

        arrival, self.state = self.state.renamed(name), own
        return arrival
