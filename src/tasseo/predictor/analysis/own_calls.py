"""What passes through a call of one of the file's own methods: arguments in, and findings out."""

from __future__ import annotations

from dataclasses import dataclass, field

from tasseo.invariants import terms
from tasseo.invariants.terms import Term
from tasseo.java.model import Expr, Jump, Loop, Method, Variable
from tasseo.predictor.analysis.library_calls import reads_input
from tasseo.predictor.analysis.memory import Memory
from tasseo.predictor.analysis.results import Result
from tasseo.predictor.analysis.state import State
from tasseo.predictor.analysis.values import ANY_SPAN, INPUT, UNKNOWN, Value


@dataclass
class Findings:
    """The states at a method's points."""

    entry: State
    first_turns: dict[Loop, State] = field(default_factory=dict)
    any_turns: dict[Loop, State] = field(default_factory=dict)
    returns: dict[Jump | None, State] = field(default_factory=dict)
    # The place that stands for an `orig` term whose value the method leaves alone.
    aliases: dict[str, str] = field(default_factory=dict)
    exit: State | None = None
    passed: State | None = None  # what this file's callers pass, though there may be others
    # For a boolean method: the states in which it returns true, and false.
    answers: dict[bool, State | None] = field(default_factory=dict)
    # What the method leaves in the statics, and the fields of `this`, that it changes.
    fields: dict[Variable, Value] = field(default_factory=dict)


@dataclass
class OwnCall:
    memory: Memory  # the caller's
    call: Expr
    callee: Method
    args: list[Result]

    def arrival(self) -> State:
        """The state as the callee sees it on entry."""
        memory, callee, places = self.memory, self.callee, self.memory.places
        own, memory.state = memory.state, memory.state.copy()
        names: dict[str, str] = {}
        for parameter, arg in zip(callee.parameters, self.args, strict=False):
            # The caller may have a variable of the parameter's name, so it gets another for now.
            sort = terms.sort_of(parameter.type)
            formal = Term("variable", parameter.type, sort, name=f"#{parameter.name}")
            for place, value in ((formal, arg), (places.size(formal), arg.size)):
                if place is not None and value is not None:
                    through = {
                        earlier: (span[0] + known[0], span[1] + known[1])
                        for earlier in names
                        for other, span in value.differences.items()
                        if (known := memory.state.differences.get((other, earlier)))
                    }
                    memory.write(place, Result(value.value, value.differences | through))
                    names[place.text] = place.text.replace("#", "")
        # What is known of the receiver's fields, and of the objects passed, goes along.
        receiver = places.of(self.call.receiver) if self.call.receiver else None
        prefixes = {f"{callee.owner.top.name}.": f"{callee.owner.top.name}."}
        for parameter, passed in zip(callee.parameters, self.call.args, strict=False):
            if parameter.type.declaration and (term := places.of(passed)):
                prefixes[f"{term}."] = f"{parameter.name}."
        if receiver:
            prefixes[f"{receiver}."] = "this."
        known_heads = (*prefixes, *(f"size({prefix}" for prefix in prefixes))

        def name(place: str) -> str | None:
            if not place.startswith(known_heads):
                return names.get(place)
            if "[" in place.replace("[]", ""):  # an element, whose index may be the caller's local
                return None
            head = "size(" if place.startswith("size(") else ""
            for prefix, renamed in reversed(prefixes.items()):
                if place.startswith(prefix, len(head)):
                    return head + renamed + place[len(head) + len(prefix) :]
            return names.get(place)

        arrival, memory.state = memory.state.renamed(name), own
        return arrival

    def result(self, known: Findings | None) -> Result:
        """Brings what was found of the callee into the caller's state."""
        memory, call, callee, places = self.memory, self.call, self.callee, self.memory.places
        exit_ = known.exit if known else None
        left: dict[Variable, Result] = {}
        if known and exit_:
            self._narrow_arguments(known.entry, exit_)
            for variable, value in known.fields.items():
                is_own, place = variable.role == "field", f"this.{variable.name}"
                left[variable] = self._returned(place, exit_) if is_own else Result(value)
        if call.op == "new":
            own = {variable: held for variable, held in left.items() if variable.role == "field"}
            return Result(memory.created(call), fields=own)
        receiver = places.of(call.receiver) if call.receiver else None
        receiver = places.this if callee.kind == "constructor" else receiver
        for variable, held in left.items():
            if variable.role == "static" or (receiver and receiver.op != "element"):
                holder = receiver if variable.role == "field" else None
                memory.learn(places.of_variable(variable, holder), held)
        is_input = reads_input(callee.name) and not callee.parameters
        if is_input and callee.result.is_primitive:
            return Result(INPUT)
        value = memory.summaries.get(callee) or UNKNOWN
        if "new" in value.tags:
            value = memory.created(call, *value.tags - {"repeated"})
        size = places.size(terms.result(callee.result))
        sized = self._returned(size.text, exit_) if size and exit_ else None
        differences = self._returned("return", exit_).differences if exit_ else {}
        if exit_ and receiver and exit_.differences.get(("return", "this")) == (0, 0):
            differences |= memory.state.around(receiver.text)
        return Result(value, differences, Result(INPUT) if is_input and size else sized)

    def _narrow_arguments(self, entry: State, exit_: State) -> None:
        """What the arguments must have been, since the callee did not throw."""
        memory, values = self.memory, self.memory.state.values
        for parameter, arg in zip(self.callee.parameters, self.call.args, strict=False):
            if parameter.is_reassigned or not arg.variable or not (place := memory.places.of(arg)):
                continue
            for how in ("read", "required", "!="):
                if (how, parameter.name, "None") in exit_.guards:
                    memory.note_non_null(arg, how)
            before, after = (each.values.get(parameter.name, UNKNOWN) for each in (entry, exit_))
            if before.span == ANY_SPAN and place.text in values:
                values[place.text] = values[place.text].within(*after.span)

    def _returned(self, place: str, exit_: State) -> Result:
        """A place of the callee's exit, related to the arguments as it is to the parameters."""
        found = Result(exit_.values.get(place, UNKNOWN))
        for parameter, arg in zip(self.callee.parameters, self.args, strict=False):
            span = exit_.differences.get((place, parameter.name))
            if span and not parameter.is_reassigned:
                found.differences |= arg.plus(span)
                if span == (0, 0):
                    found.value = arg.value
        return found
