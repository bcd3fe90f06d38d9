"""Following a method's paths, through the helpers that it calls, to what it returns and throws.

The two sides of a branch are merged where they meet. A loop is passed over: whatever it writes
becomes unknown.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from tasseo.analysis.exceptions import escaping
from tasseo.analysis.facts import Facts
from tasseo.analysis.immutables import is_constant, is_immutable
from tasseo.analysis.queries import Query
from tasseo.ir import graph as ir
from tasseo.ir import values
from tasseo.java.members import is_accessible
from tasseo.java.model import INT, STRING, UNKNOWN, Class, Method, Type, Variable
from tasseo.proposer import forms, library
from tasseo.proposer.forms import FALSE, NONE, TRUE, ZERO, Callee, Form, compare, make, unknown
from tasseo.proposer.shapes import Part, Shape
from tasseo.proposer.signs import is_overridable
from tasseo.proposer.state import CONTENTS, State, is_fresh, merged, zero_of
from tasseo.proposer.values import evaluate

# Past any of these limits, the rest of a method is unknown.
MAX_STEPS = 1000
MAX_STEPS_IN_CALL = 250
MAX_CALLS = 4
MAX_BRANCHES = 40
# In nodes: a larger condition for an exception is no help to a reader.
MAX_CONDITION = 60
# A private helper's value is written out if it is no larger than this, and is otherwise its call.
MAX_EXPANDED = 24


class Throw(NamedTuple):
    exception: Type
    when: Form  # given that nothing was thrown before
    is_implicit: bool  # by the JVM or the JDK, where no guard asks for it
    signs: tuple[str, ...] = ()  # where it is thrown


# By the place that throws, with the calls that lead there, in the order in which they are met.
Throws = dict[tuple[object, ...], Throw]


class Outcome(NamedTuple):
    state: State | None  # None if it never returns
    throws: Throws


@dataclass(frozen=True)
class _Frame:
    method: Method
    this: Form
    shape: Shape
    calls: tuple[ir.Instruction, ...] = ()
    methods: tuple[Method, ...] = ()  # those that are running
    handlers: tuple[ir.Handler, ...] = ()
    last_step: int = MAX_STEPS


class Paths:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._shape = cache(self._shape_of)
        self._steps = self._branches = 0
        self.named: set[Method] = set()  # the queries whose calls have been kept in some value
        self.met: dict[Method, set[str]] = {}  # what on each method's paths may have misled us

    def _shape_of(self, method: Method) -> Shape | None:
        graph = self._facts.graph(method)
        return Shape(graph) if graph else None

    def of(self, method: Method) -> Outcome | None:
        """None if the method has no code to follow. A constructor's `this` is a new object."""
        if (shape := self._shape(method)) is None:
            return None
        self._steps, self._root = 0, method.owner
        self._met = self.met[method] = set()
        state = State({each: Form("parameter", each.type, ref=each) for each in method.parameters})
        type_ = Type(method.owner.name, declaration=method.owner)
        this = Form("this", type_)
        if method.kind == "constructor":
            this = state.result = _allocate(state, type_, "this")
        frame = _Frame(method, this, shape, methods=(method,))
        outcome = self._from(shape.graph.entry, None, state, frame)
        if outcome.state and method.kind == "constructor":
            outcome.state.result = this
        return outcome

    def _from(self, start: Part | None, stop: Part | None, state: State, frame: _Frame) -> Outcome:
        throws: Throws = {}
        part = frame.shape.loops.get(start, start) if isinstance(start, ir.Block) else start
        while part is not None and part is not stop:
            if self._steps > frame.last_step or self._branches > MAX_BRANCHES:
                self._met.add("a limit")
                self._give_up(state, frame.method, frame.this)
                state.result = unknown(frame.method.result)
                break
            if isinstance(part, ir.Loop):
                after, more = self._loop(part, state, frame)
            else:
                after, more = self._block(part, state, frame)
            _extend(throws, more)
            if after is None:
                return Outcome(None, throws)
            state, part = after, frame.shape.meeting.get(part)
        return Outcome(state, throws)

    def _block(self, block: ir.Block, state: State, frame: _Frame) -> Outcome:
        """Runs it, and goes on to where its ways meet."""
        after, throws = self._instructions(block, state, frame)
        exit_, meeting = block.exit, frame.shape.meeting.get(block)
        if block.handlers:
            self._met.add("a handler")
        if frame.shape.recovers:
            self._met.add("a recovery")
        if after is None:
            return Outcome(None, throws)
        if isinstance(exit_, ir.Throw):
            if exit_.value is not None and exit_.statement is not None:
                _note(throws, exit_, exit_.throws, TRUE, block, frame)
            return Outcome(None, throws)
        if isinstance(exit_, ir.Return):
            after.result = evaluate(exit_.value, after, frame.this) if exit_.value else NONE
            return Outcome(after, throws)
        if isinstance(exit_, ir.Goto):
            after, more = self._from(exit_.target, meeting, after, frame)
        else:
            test = evaluate(exit_.condition, after, frame.this)
            after, more = self._branch(test, exit_.if_true, exit_.if_false, meeting, after, frame)
        return Outcome(after, _extend(throws, more))

    def _branch(
        self,
        test: Form,
        if_true: Part,
        if_false: Part,
        stop: Part | None,
        state: State,
        frame: _Frame,
    ) -> Outcome:
        test = forms.given(test, state.known)
        if test.op == "constant":
            return self._from(if_true if test.ref else if_false, stop, state, frame)
        self._branches += 1
        one = self._from(if_true, stop, state.fork(test, True), frame)
        other = self._from(if_false, stop, state.fork(test, False), frame)
        self._branches -= 1
        return _joined(test, one, other)

    def _instructions(self, block: ir.Block, state: State, frame: _Frame) -> Outcome:
        throws: Throws = {}
        self._steps += len(block.instructions) + 1
        for step in block.instructions:
            failures: list[tuple[Type, Form]] = []
            match step:
                case ir.Assign():
                    _assign(step, state, frame.this)
                case ir.Drop():
                    for each in step.variables:
                        state.locals.pop(each, None)
                case ir.Check():
                    failures = [(step.throws.type, _fault(step, state, frame.this))]
                case ir.NewArray():
                    state.locals[step.result] = _new_array(step, state, frame.this)
                case ir.Call() | ir.Implicit() | ir.Lambda():
                    after, more = self._run(step, block, state, frame, failures)
                    _extend(throws, more)
                    if after is None:
                        return Outcome(None, throws)
                    state = after
            for number, (exception, when) in enumerate(failures):
                when = forms.given(when, state.known)
                _note(throws, step, ir.Thrown(exception, True), when, block, frame, number)
                if when == TRUE:
                    return Outcome(None, throws)
                forms.learn(state.known, when, False)
        return Outcome(state, throws)

    def _loop(self, loop: ir.Loop, state: State, frame: _Frame) -> Outcome:
        self._met.add("a loop")
        _, throws = self._instructions(loop.head, state.fork(), frame)
        inside = list(ir.blocks(loop))
        targets = [step.target for step in ir.instructions(loop) if isinstance(step, ir.Assign)]
        written = {each.variable for each in targets if isinstance(each, values.Local)}
        state.locals |= {each: unknown(each.type) for each in written}
        probe = state.fork()
        for block in inside:  # one pass, on unknown locals, shows which places the loop writes
            trial = self._instructions(block, replace(probe.fork(), known={}), frame).state
            probe = trial or probe
            probe.locals |= {each: unknown(each.type) for each in written if each.is_reassigned}
        moved = {p for p, value in probe.heap.items() if state.heap.get(p) != value}
        for place in moved:
            if any(each in moved for owner in place.args for each in owner.walk()):
                state.lose(place.ref)
            elif place in state.heap or not is_fresh(place):
                state.heap[place] = unknown(place.type)
        for each in probe.lost.items() - state.lost.items():
            state.lose(each[0])
        outcome, stop = Outcome(None, {}), frame.shape.meeting.get(loop)
        for way in frame.shape.ways(loop):
            after = state.fork()
            after.result = unknown(frame.method.result) if way is None else NONE
            found = self._from(way, stop, after, frame)
            is_first = outcome.state is None and not outcome.throws
            outcome = found if is_first else _joined(unknown(TRUE.type), outcome, found)
        return Outcome(outcome.state, _extend(throws, outcome.throws))

    def _run(
        self,
        step: ir.Call | ir.Implicit | ir.Lambda,
        block: ir.Block,
        state: State,
        frame: _Frame,
        failures: list[tuple[Type, Form]],
    ) -> Outcome:
        callees = self._facts.resolver.callees(step, frame.method.owner)
        if callees is None and (assumed := self._facts.provisos.reading(step)):
            callees = assumed.callees
        callee = callees[0] if isinstance(callees, tuple) and len(callees) == 1 else None
        self._met.add(self._kind_of(step, callee))
        this, args = None, []
        if isinstance(step, ir.Call):
            this = evaluate(step.receiver, state, frame.this) if step.receiver else None
            args = [evaluate(each, state, frame.this) for each in step.arguments]
        result, outcome = unknown(step.result.type if step.result else UNKNOWN), Outcome(state, {})
        if callee is not None:
            is_new = isinstance(step, ir.Call) and step.dispatch is ir.Dispatch.NEW
            if callee.kind != "method":
                this = _allocate(state, step.source.type) if is_new and step.source else frame.this
            inner = replace(
                frame, calls=(*frame.calls, step), handlers=block.handlers + frame.handlers
            )
            outcome = self._call(callee, this, args, state, inner)
            result = this if is_new and this else (outcome.state or state).result
        elif isinstance(step, ir.Call) and step.dispatch is ir.Dispatch.CHAIN:
            builders = frame.method.owner.ancestry()
            _forget_fields(state, frame.this, builders[step.source.name == "super" :])
        elif isinstance(step, ir.Implicit):
            result = _hooked(step, state, frame.this) or result
        elif isinstance(step, ir.Call) and step.method is None:
            args = [_as_written(*each) for each in zip(args, step.arguments, strict=True)]
            failures += library.failures(state, step.source, this, args)
            result = library.run(state, step.source, this, args)
        elif isinstance(step, ir.Call):
            library.disturb(state, *filter(None, [this]), *args)
        if outcome.state and step.result:
            outcome.state.locals[step.result] = result
        return outcome

    def _kind_of(self, step: ir.Call | ir.Implicit | ir.Lambda, callee: Method | None) -> str:
        if callee is not None:
            place = "here" if callee.owner.top is self._root.top else "elsewhere"
            return f"{'an open' if is_overridable(callee) else 'a closed'} {callee.kind} {place}"
        if not isinstance(step, ir.Call):
            return step.hook.name.lower() if isinstance(step, ir.Implicit) else "a lambda"
        if step.method is not None:
            return "a call with many targets"
        return f"the JDK's {step.source.name}" if step.source.library else "an unknown call"

    def _call(
        self, callee: Method, this: Form | None, args: list[Form], state: State, frame: _Frame
    ) -> Outcome:
        query = self._facts.queries.of(callee) if callee.kind == "method" else None
        shape, own, before = self._shape(callee), state.locals, state.fork()
        if shape is None or callee in frame.methods or len(frame.calls) > MAX_CALLS:
            self._met.add("a call that is not followed")
            if query is None:
                self._give_up(state, callee, this)
            outcome, state.result = Outcome(state, {}), unknown(callee.result)
        else:
            state.locals = dict(zip(shape.graph.parameters, args, strict=False))
            methods = (*frame.methods, callee)
            inner = replace(frame, method=callee, this=this or NONE, shape=shape, methods=methods)
            inner = replace(inner, last_step=min(frame.last_step, self._steps + MAX_STEPS_IN_CALL))
            outcome = self._from(shape.graph.entry, None, state, inner)
            is_of_other = this is not None and this.op not in ("this", "new")
            if outcome.state is None and is_of_other and _is_placeholder(callee):
                outcome = Outcome(state, {})
                state.result = unknown(callee.result)
            elif outcome.state and shape.recovers:
                outcome.state.result = unknown(callee.result)
        if (after := outcome.state) is not None:
            after.locals = own
            if query is not None:
                after.lost = before.lost
                after.heap = before.heap | {p: v for p, v in after.heap.items() if is_fresh(p)}
                if callee is not frame.methods[0]:
                    after.result = self._named(callee, query, this, args, after)
        return outcome

    def _named(
        self, callee: Method, query: Query, this: Form | None, args: list[Form], state: State
    ) -> Form:
        """The call of a query in place of its value, where that tells a reader more."""
        value, operands = state.result, [*filter(None, [this]), *args]
        is_plain = value.op in ("field", "parameter", "constant", "static") or value in operands
        is_short = value.size <= MAX_EXPANDED and not value.is_opaque
        if value.has("new", "optional"):  # only `equals` can compare it with another call's
            class_ = callee.result.declaration
            size = sum(each.size for p, each in state.heap.items() if p.args[:1] == (value,))
            is_short = size <= MAX_EXPANDED or not (class_ and class_.declared("equals"))
        is_readable = value.op != "?:" or any(map(forms.is_fixed, value.leaves))
        if (
            is_plain
            or ("private" in callee.modifiers and is_short and is_readable)
            or callee.is_variadic
            or not is_accessible(callee, self._root, None)
            or (any(each.op in ("new", "optional") for each in value.leaves) and is_short)
            or any(each.is_opaque or (each.has("new") and each.ref != "this") for each in operands)
        ):
            return value
        self.named.add(callee)
        holder = Type(callee.owner.name, declaration=callee.owner)
        named = Callee(callee.name, holder, callee.is_static, callee, stamp(query, operands, state))
        return make("call", callee.result, *operands, ref=named, note=value)

    def _give_up(self, state: State, method: Method, this: Form | None) -> None:
        if method.kind != "method":  # a summary leaves out what is written to the new object
            _forget_fields(state, this, method.owner.ancestry())
        for region in self._facts.summaries.of(method).regions:
            state.lose(region.key if isinstance(region.key, Variable) else CONTENTS)
        if self._facts.queries.of(method) is None:
            state.lose(CONTENTS)


def stamp(query: Query, operands: list[Form], state: State) -> frozenset[tuple[Form, Form]]:
    """The written places that the query may read, with what they hold."""

    def is_read(place: Form) -> bool:
        if is_fresh(place) and place.args[0].ref != "this":
            return False
        if place.op != "contents":
            return place.ref in query.fields
        holder = place.args[0]
        return bool(query.containers) and (holder in operands or holder.ref in query.fields)

    fields = [*query.fields, CONTENTS] if query.containers else [*query.fields]
    lost = [Form("unknown", UNKNOWN, ref=when) for f, when in state.lost.items() if f in fields]
    written = [(place, value) for place, value in state.heap.items() if is_read(place)]
    return frozenset([*written, *zip(lost, lost, strict=True)])


def _extend(throws: Throws, later: Throws) -> Throws:
    for origin, each in later.items():
        if (first := throws.setdefault(origin, each)) is not each:
            throws[origin] = first._replace(when=_capped(forms.or_(first.when, each.when)))
    return throws


def _capped(when: Form) -> Form:
    return forms.surely(when) if when.size <= MAX_CONDITION else FALSE


def _note(
    throws: Throws,
    place: object,
    thrown: ir.Thrown,
    when: Form,
    block: ir.Block,
    frame: _Frame,
    way: int = 0,
) -> None:
    is_out = escaping(frozenset({thrown}), block.handlers + frame.handlers)
    if is_out and (when := _capped(when)) != FALSE and thrown != ir.ANYTHING:
        by = place.source.name if isinstance(place, ir.Call) else type(place).__name__
        signs = f"thrown by {by}", f"thrown at depth {len(frame.calls)}"
        is_implicit = not isinstance(place, ir.Throw) and not _is_guard(place)
        throws[(*frame.calls, place, way)] = Throw(thrown.type, when, is_implicit, signs)


def _is_placeholder(method: Method) -> bool:
    """Whether it only throws, so that the object at hand most likely has an override."""
    return is_overridable(method) and method.body is not None and len(method.body.statements) == 1


def _is_guard(step: object) -> bool:
    return isinstance(step, ir.Call) and step.source.name.startswith(("require", "check"))


def _joined(test: Form, one: Outcome, other: Outcome) -> Outcome:
    """A guard that always throws is left out of the later conditions, as it comes first anyway."""
    if other.state is None and one.state is not None:
        return _joined(forms.not_(test), other, one)
    throws = {}
    for origin, each in (one.throws | other.throws).items():
        whens = [
            side.throws[origin].when if origin in side.throws else FALSE for side in (one, other)
        ]
        is_guarded = one.state is None and other.state is not None and origin not in one.throws
        throws[origin] = (
            each if is_guarded else each._replace(when=_capped(forms.choose(test, *whens)))
        )
    throws = {origin: each for origin, each in throws.items() if each.when != FALSE}
    return Outcome(merged(test, one.state, other.state), throws)


def _allocate(state: State, type_: Type, name: object = None) -> Form:
    made = Form("new", type_, ref=name or forms.serial())
    classes: list[Class] = type_.declaration.ancestry() if type_.declaration else []
    for each in (each for class_ in reversed(classes) for each in class_.fields.values()):
        if each.role == "field" and each.constant is None:
            state.write(each, made, zero_of(each.type))
    return made


def _forget_fields(state: State, made: Form | None, builders: list[Class]) -> None:
    for place in state.heap:
        if place.op == "field" and place.args[0] == made and place.ref.owner in builders:
            state.heap[place] = unknown(place.type)


def _assign(step: ir.Assign, state: State, this: Form) -> None:
    target, value = step.target, evaluate(step.value, state, this)
    address = [evaluate(each, state, this) for each in target.parts]
    if isinstance(target, values.Element):
        state.change(address[0], "store", address[1], value)
    elif isinstance(target, values.Field):
        state.write(target.variable, address[0] if address else None, value)
    else:
        state.locals[target.variable] = value


def _new_array(step: ir.NewArray, state: State, this: Form) -> Form:
    count = forms.constant(len(step.elements), INT)
    length = evaluate(step.sizes[0], state, this) if step.sizes else count
    made = Form("new", step.result.type, ref=forms.serial(), note=length)
    state.write(CONTENTS, made, unknown())
    for index, each in enumerate(step.elements[:4] if step.source else ()):
        state.change(made, "store", forms.constant(index, INT), evaluate(each, state, this))
    return made


def _fault(step: ir.Check, state: State, this: Form) -> Form:
    """When the check fails."""
    operands = [evaluate(each, state, this) for each in step.operands]
    match step.fault:
        case ir.Fault.NULL:
            return compare(operands[0], "==", NONE)
        case ir.Fault.INDEX:
            array, index = operands
            return forms.or_(compare(index, "<", ZERO), compare(index, ">=", state.length(array)))
        case ir.Fault.DIVISION:
            return compare(operands[0], "==", forms.cast(ZERO, operands[0].type))
        case ir.Fault.SIZE:
            return compare(operands[0], "<", ZERO)
    return FALSE


def _hooked(step: ir.Implicit, state: State, this: Form) -> Form | None:
    source, operands = step.source, [evaluate(each, state, this) for each in step.operands]
    if step.hook is ir.Hook.UNKNOWN and source and source.receiver and is_constant(source):
        return Form("named", source.type, ref=(source.receiver.type, source.name))
    if step.hook is ir.Hook.TO_STRING and is_immutable(operands[0].type):
        return make("concat", STRING, operands[0])
    if step.hook is ir.Hook.COMPONENT and (record := step.operands[0].type.declaration):
        fields = [each for each in record.fields.values() if each.role == "field"]
        return state.read(fields[operands[1].ref], operands[0])
    return None


def _as_written(value: Form, given: values.Value) -> Form:
    """An argument without the widening that javac adds, and will add again."""
    source = given.source
    is_widened = source is not None and source.type.is_primitive and source.type != given.type
    if source is None or not is_widened or not given.type.is_primitive:
        return value
    if value.op == "cast" and value.args[0].type == source.type:
        return value.args[0]
    return forms.cast(value, source.type) if value.op == "constant" else value
