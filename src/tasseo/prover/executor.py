"""Java's statements and calls, run on symbols. What a loop means is left to a subclass."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

from tasseo.java.code import walk
from tasseo.java.model import (
    Assert,
    Block,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Switch,
    Try,
    Variable,
)
from tasseo.java.types import INT, LISTS, OBJECT, STRING, UNKNOWN, Type
from tasseo.prover import builtins
from tasseo.prover.evaluator import Evaluator
from tasseo.prover.footprints import OPEN, Footprints
from tasseo.prover.library import needs_receiver
from tasseo.prover.machine import Frame
from tasseo.symbolic import integers
from tasseo.symbolic.memory import State, Value, merge
from tasseo.symbolic.smt import BOOL, FALSE, Smt, eq, exists, lt, not_, or_


@dataclass(frozen=True, slots=True)
class Departure:
    """A `break`, `continue`, `yield` or `return` on its way to where it lands."""

    jump: Jump
    state: State


@dataclass(frozen=True, slots=True)
class Walk:
    """What a for-each loop goes through, and the hidden local that counts its steps."""

    items: Value
    position: Variable


class Executor(Evaluator):
    def __init__(self, footprints: Footprints, method: Method) -> None:
        super().__init__(footprints, method)
        self.departures: list[Departure] = []
        self.cleanups = 0  # how many `finally` blocks a jump from here may run
        self._yielded = Variable("yield", UNKNOWN, "local")

    @abstractmethod
    def repeat(self, loop: Loop, walk_: Walk | None) -> list[State]:
        """Runs a loop that has been set up. Returns the states in which its test ends it."""

    @abstractmethod
    def invoke(self, call: Expr, callee: Method, this: Smt, arguments: list[Smt]) -> Value: ...

    def arrive(self, statement: Statement) -> None:
        """Is about to run a statement."""

    def run(self, statement: Statement | None) -> None:
        if statement is None or self.state.alive == FALSE:
            return
        self.arrive(statement)
        match statement:
            case Evaluate(expression=expression):
                self.evaluate(expression)
                if statement.node.type == "synchronized_statement":
                    self.may_throw()
            case Declare(variable=variable, assignment=assignment):
                others = {v: term for v, term in self.state.locals.items() if v is not variable}
                self.state = replace(self.state, locals=others)
                if assignment is not None:
                    self.evaluate(assignment)
            case Block(statements=statements, label=label):
                mark = len(self.departures)
                for each in statements:
                    self.run(each)
                if label is not None:
                    self.join(self.state, *self.land(mark, "break", label))
            case If(condition=condition):
                self.state, if_false = self.fork(condition)
                self.run(statement.then)
                after, self.state = self.state, if_false
                self.run(statement.otherwise)
                self.join(after, self.state)
            case Loop():
                self._loop(statement)
            case Jump():
                self._jump(statement)
            case Switch():
                self._switch(statement, "break")
            case Try():
                self._try(statement)
            case Assert():
                self._assert(statement)

    def join(self, *states: State) -> None:
        self.state = merge(self.script, states or [replace(self.state, alive=FALSE)])

    def land(self, mark: int, kind: str, *labels: str | None) -> list[State]:
        """Takes the jumps to this place from among those made since the mark."""
        since = self.departures[mark:]
        landing = [each for each in since if each.jump.kind == kind and each.jump.label in labels]
        self.departures[mark:] = [each for each in since if not any(each is x for x in landing)]
        return [each.state for each in landing]

    def _throw(self) -> None:
        self.require(FALSE)

    def _jump(self, jump: Jump) -> None:
        if jump.value is not None:
            value = self.evaluate(jump.value)
            if jump.kind == "yield":
                self._yield(value)
            elif jump.kind == "return":
                self.set_local(self.frame.result, self.convert(value, self.frame.result.type).term)
                self._publish(jump.value, value.term)
        if jump.kind == "throw":
            self._throw()
        else:
            self.depart(jump)

    def depart(self, jump: Jump) -> None:
        self.departures.append(Departure(jump, self.state))
        self.state = replace(self.state, alive=FALSE)

    def _publish(self, returned: Expr, container: Smt) -> None:
        """Moves a container that was the method's alone to where callers will look for it."""
        if self.sharing.group(returned) is not None:
            own, common = (self.sharing.regions(h, returned.type) for h in (returned, None))
            for source, target in zip(own, common, strict=True):
                self.write(target, container, self.cell(self.state, source, container))

    def _assert(self, statement: Assert) -> None:
        are_enabled = self.script.fresh(BOOL)
        skipped = self.state.when(self.script, not_(are_enabled))
        self.assume(are_enabled)
        passed, self.state = self.fork(statement.condition)
        if statement.message is not None:
            self.evaluate(statement.message)
            if not (self.library.is_plain(statement.message)):
                self.run_unseen(OPEN)
        self._throw()
        self.join(skipped, passed)

    def _loop(self, loop: Loop) -> None:
        for each in loop.setup:
            self.run(each)
        walk_ = None
        if loop.items is not None:
            walk_ = Walk(self.evaluate(loop.items), Variable("position", INT, "local"))
            if walk_.items.type != UNKNOWN:
                self.require(exists(walk_.items.term))
            self.set_local(walk_.position, "0")
        mark = len(self.departures)
        ends = self.repeat(loop, walk_)
        self.join(*ends, *self.land(mark, "break", None))

    def test(self, loop: Loop, walk_: Walk | None) -> tuple[State, State]:
        """From before the loop's test to the top of its body, and to its end."""
        if walk_ is None:
            if loop.condition is None:
                return self.state, replace(self.state, alive=FALSE)
            return self.fork(loop.condition)
        assert loop.item is not None and loop.items is not None
        holder, items, position = loop.items, walk_.items.term, self.local(walk_.position).term
        # A list that changes under its iterator may end the loop anywhere, so only guess there.
        is_guessed = self.program.is_trusting and self.library.collection(holder) in LISTS
        if holder.type.dimensions or is_guessed:
            size = self.read(self.state, self.sharing.size(holder), items) if is_guessed else None
            self.state, ended = self.split(lt(position, size or self.length(items)))
            region = self.sharing.elements(holder, holder.type)
            item = Value(self.read(self.state, region, items, position), holder.type.element)
            self.set_local(walk_.position, integers.operate(self.script, "+", position, "1", INT))
        else:
            if not self.footprints.iterates_quietly(holder):
                self.run_unseen(OPEN)
            self.may_throw()
            self.state, ended = self.split(self.script.fresh(BOOL))
            item = self.unknown(holder.type.element)
        self.set_local(loop.item, self.convert(item, loop.item.type).term)
        return self.state, ended

    def iterate(self, loop: Loop, walk_: Walk | None) -> tuple[State, State]:
        """From the top of the body round to it again, and to the loop's end."""
        mark = len(self.departures)
        self.run(loop.body)
        self.join(self.state, *self.land(mark, "continue", None, *loop.labels))
        if self.state.alive == FALSE:
            return self.state, self.state
        for update in loop.updates:
            self.evaluate(update)
        return self.test(loop, walk_)

    def switch_value(self, expression: Expr) -> Value:
        assert isinstance(expression.body, Switch)
        jumps = [each for each in walk(expression.body) if isinstance(each, Jump)]
        types = {jump.value.type for jump in jumps if jump.kind == "yield" and jump.value}
        type_ = types.pop() if len(types) == 1 else UNKNOWN
        is_plain = type_.is_primitive or type_ == STRING
        outer, self._yielded = (
            self._yielded,
            Variable("yield", type_ if is_plain else UNKNOWN, "local"),
        )
        self._switch(expression.body, "yield")
        value, self._yielded = self.local(self._yielded), outer
        return value

    def _yield(self, value: Value) -> None:
        self.set_local(self._yielded, self.convert(value, self._yielded.type).term)

    def _switch(self, switch: Switch, leaving: str) -> None:
        if self.footprints.may_load_enums(switch, self.frame.method.owner):
            self.run_unseen(OPEN)
        subject, mark = self.evaluate(switch.subject), len(self.departures)
        if not subject.type.is_primitive:
            self.may_throw()
        is_readable = not any(case.is_pattern for case in switch.cases)
        entries = []
        for case in switch.cases:
            tests = [self._matches(subject, label, is_readable) for label in case.labels]
            entry, self.state = self.split(
                self.script.fresh(BOOL) if case.is_pattern else or_(*tests)
            )
            entries.append(entry)
        unmatched, self.state = self.state, replace(self.state, alive=FALSE)
        for case, entry in zip(switch.cases, entries, strict=True):
            self.join(self.state, entry, *([unmatched] if case.is_default else []))
            for variable in case.bound:
                self.set_local(variable, self.unknown(variable.type).term)
            for each in case.statements:
                self.run(each)
        ends = [self.state, *self.land(mark, leaving, None)]
        has_default = any(case.is_default for case in switch.cases)
        self.join(*ends, *([] if has_default or leaving == "yield" else [unmatched]))

    def _matches(self, subject: Value, label: Expr, is_readable: bool) -> Smt:
        if is_readable and subject.type.is_integral and type(label.value) is int:
            return eq(subject.term, self.evaluate(label).term)
        if is_readable and subject.type == STRING and isinstance(label.value, str):
            return builtins.same_text(self, subject.term, self.literal(label.value))
        return self.script.fresh(BOOL)

    def _caught(self, before: State, code: list[Statement]) -> State:
        """The state in which a handler finds what the code threw, which may be at any step."""
        self.state = before
        self.forget(self.footprints.of_code(self.frame.method, walk(*code)))
        return self.state

    def _guarded(self, code: list[Statement], run: Callable[[], None]) -> State:
        """Runs the code, and returns the state in which it throws instead."""
        throws = self.script.fresh(BOOL)
        before = self.state.when(self.script, throws)
        self.assume(not_(throws))
        run()
        after = self.state
        thrown = self._caught(before, code)
        self.state = after
        return thrown

    def _try(self, statement: Try) -> None:
        if statement.cleanup is None:
            self._catch(statement)
            return
        mark, first = len(self.departures), len(self.raised or ())
        self.cleanups += 1
        thrown = self._guarded([replace(statement, cleanup=None)], lambda: self._catch(statement))
        self.cleanups -= 1
        departing, self.departures[mark:] = self.departures[mark:], []
        if self.raised is not None:
            del self.raised[first:]
        self.run(statement.cleanup)
        after = self.state
        for departure in departing:
            self.state = departure.state
            self.run(statement.cleanup)
            for carried in {self.frame.result, self._yielded} & departure.state.locals.keys():
                self.set_local(carried, departure.state.locals[carried])
            self.departures.append(Departure(departure.jump, self.state))
        self.state = thrown
        self.run(statement.cleanup)
        self._throw()
        self.state = after

    def _catch(self, statement: Try) -> None:
        if not statement.catches:
            self._attempt(statement)
            return
        attempt = replace(statement, catches=[], cleanup=None)
        thrown = self._guarded([attempt], lambda: self._attempt(statement))
        ends = [self.state]
        for variable, handler in statement.catches:
            is_this_one = self.script.fresh(BOOL)
            self.state = thrown.when(self.script, is_this_one)
            thrown = thrown.when(self.script, not_(is_this_one))
            self.set_local(variable, self.unknown(variable.type).term)
            self.run(handler)
            ends.append(self.state)
        self.join(*ends)

    def _attempt(self, statement: Try) -> None:
        """The body of a `try`. Its resources are closed however it ends, as by a `finally`."""
        if not statement.resources:
            self.run(statement.body)
            return
        is_quiet = not self.footprints.of_code(self.frame.method, [statement]).is_open
        closer = Expr("unknown") if is_quiet else Expr("field", name="close")  # anything unseen
        body = Block(statement.node, [*statement.resources, statement.body])
        self._try(Try(statement.node, [], body, [], Evaluate(statement.node, closer)))

    def call(self, call: Expr) -> Value:
        known = self.library.classify(call)
        callee = None if known else self.program.callee(call)
        holder = call.receiver if call.receiver and call.receiver.op != "class" else None
        if callee and call.op == "new":
            self._load(callee)
            self.may_throw()
        elif call.op == "new" and not known and not self.library.is_of_jdk(call.type):
            self.run_unseen(OPEN)  # its class is initialised before the arguments are evaluated
        this = self.evaluate_as(holder, OBJECT) if holder else self.frame.this
        if callee is None:
            args = [self.evaluate(arg) for arg in call.args]
            if needs_receiver(call):
                self.require(exists(this))
            if known:
                return builtins.invoke(self, call, known, this, args)
            return self.call_unseen(call)
        arguments = self._arguments(call, callee)
        if callee.is_static:
            self._load(callee)
        elif holder is not None:
            self.require(exists(this))
        self.may_exhaust()
        return self.invoke(call, callee, self.allocate() if call.op == "new" else this, arguments)

    def call_unseen(self, call: Expr) -> Value:
        self.run_unseen(OPEN)
        if call.op == "new":
            return self.unknown_object(call.type)
        return self.unknown(UNKNOWN if self.library.is_on_namesake(call) else call.type)

    def _load(self, callee: Method) -> None:
        if self.footprints.may_initialize(callee.owner, self.frame.method.owner):
            self.run_unseen(OPEN)

    def _arguments(self, call: Expr, callee: Method) -> list[Smt]:
        types: list[Type] = [parameter.type for parameter in callee.parameters]
        fixed = len(types) - callee.is_variadic
        arguments = [
            self.evaluate_as(arg, t) for arg, t in zip(call.args, types[:fixed], strict=False)
        ]
        for arg in call.args[fixed:]:
            self.evaluate(arg)
        return arguments + [self.unknown(type_).term for type_ in types[fixed:]]

    def inline(self, callee: Method, this: Smt, arguments: list[Smt]) -> Value:
        caller, own, mark = self.frame, self.state.locals, len(self.departures)
        first = len(self.raised or ())
        self.frame = Frame.of(callee, this, caller.depth + 1)
        self.state = replace(
            self.state, locals=dict(zip(callee.parameters, arguments, strict=True))
        )
        self.run(callee.body)
        self.join(self.state, *self.land(mark, "return", None))
        value = self.local(self.frame.result)
        self.frame, self.state = caller, replace(self.state, locals=own)
        if self.raised is not None:
            self.raised[first:] = [replace(state, locals=own) for state in self.raised[first:]]
        return value
