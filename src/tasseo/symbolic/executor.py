"""Running the lowered form on symbols. Paths are merged wherever they meet.

What a loop or a call of the program's own means is left to a `Strategy`: the prover cuts loops
and relies on contracts, where the explorer unrolls and inlines.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tasseo.analysis.callees import Callees, Running, initializer, quiet_failures
from tasseo.analysis.exceptions import ANY, Kinds, divide
from tasseo.analysis.jdk_calls import JdkCall
from tasseo.analysis.regions import Region
from tasseo.ir import graph as ir
from tasseo.ir import values
from tasseo.ir.graph import Block, Dispatch, Graph, Hook, Loop
from tasseo.ir.values import Element, Field, Literal, Local, Op
from tasseo.java.model import OBJECT, STRING, UNKNOWN, Expr, Jump, Method, Type, Variable
from tasseo.java.type_names import LISTS
from tasseo.symbolic import functions, jdk_models, queries, smt
from tasseo.symbolic.machine import MAX_TERMS, Frame, Machine, Raised, TooLargeError
from tasseo.symbolic.memory import State, Value, sort_of, zero_of
from tasseo.symbolic.operations import HIDDEN_CAST, check, convert, elements, evaluate, is_instance
from tasseo.symbolic.smt import BOOL, FALSE, INT, Smt, and_, eq, lt

# A short method without loops says more in full than any summary of it.
MAX_INLINED_SIZE = 120
MAX_INLINED_DEPTH = 3
MAX_INLINED_FIELDS = 32
# Where contracts are only being sought, calls are followed until the code has this many terms.
MAX_GUESSED_TERMS = 1200


class Invocation(NamedTuple):
    callee: Method
    this: Smt  # for a constructor, the object to be built
    arguments: list[Smt]
    is_new: bool = False  # as opposed to `this(...)` and `super(...)`


class Returned(NamedTuple):
    statement: Jump | None
    state: State
    result: Smt | None


class Strategy(ABC):
    @abstractmethod
    def repeat(self, loop: Loop, run: Run) -> None:
        """Takes the machine's state at the loop's head through `run.test` and `run.iterate`."""

    @abstractmethod
    def invoke(self, call: Invocation) -> Smt:
        """Runs a method that is in view, and returns its result."""

    @abstractmethod
    def run_unseen(self) -> None:
        """Runs code of which nothing is known. The executor lets it throw."""

    def observe(self, step: ir.Instruction | ir.Exit) -> None:  # noqa: B027
        """Is about to take the step."""


def can_inline(m: Machine, callee: Method) -> bool:
    """Whether the callee's own code is short, has no loop, and is all that runs."""
    owner, parts = callee.owner, [callee]
    if callee.kind == "constructor":
        parts += filter(None, [initializer(owner, is_static=False)])
        is_wide = sum(len(each.fields) for each in owner.ancestry()) > MAX_INLINED_FIELDS
        if is_wide or m.facts.exposure.may_have_more_methods(owner):
            return False
    return (
        m.frame.depth < MAX_INLINED_DEPTH
        and len(m.script) - m.base < (MAX_TERMS // 4 if m.proviso is None else MAX_GUESSED_TERMS)
        and callee is not m.frame.method
        and not owner.is_local
        and not any(each.loops for each in parts)
        and sum(len(each.expressions) for each in parts) <= MAX_INLINED_SIZE
    )


def inline(m: Machine, strategy: Strategy, call: Invocation) -> Smt:
    """Runs the callee's own code."""
    callee, caller, own = call.callee, m.frame, m.state.locals
    graph, first = m.facts.graph(callee), len(m.raised or ())
    assert graph is not None
    if call.is_new:
        m.set_fields(callee.owner.ancestry(), call.this, to_zero=True)
    is_building = caller.is_building or callee.kind != "method"
    m.frame = Frame(callee, call.this, caller.depth + 1, is_building)
    m.state = replace(m.state, locals=dict(zip(graph.parameters, call.arguments, strict=True)))
    result = join_returns(m, Run(m, strategy).graph(graph), callee.result)
    m.frame, m.state = caller, replace(m.state, locals=own)
    if m.raised is not None:
        m.raised[first:] = [Raised(replace(s, locals=own), kinds) for s, kinds in m.raised[first:]]
    return result


def join_returns(m: Machine, returns: Iterable[Returned], type_: Type) -> Smt:
    """Goes on from all of them, and gives the value that they return."""
    result = Variable("return", type_, "local")
    states = [
        replace(state, locals={**state.locals, result: term}) if term else state
        for _, state, term in returns
    ]
    m.join(*states)
    return m.local(result).term


class Run:
    """One pass through a graph, from the machine's state. What is not caught is left raised."""

    def __init__(self, machine: Machine, strategy: Strategy) -> None:
        self._m, self._strategy = machine, strategy
        self._arriving: dict[Block, list[State]] = defaultdict(list)
        # By the path that has passed some cases and their subject: where it began, and the labels.
        self._cases: dict[tuple[Smt, Smt], tuple[Smt, set[object]]] = {}
        self._returns: list[Returned] = []
        # What each handler's variable holds, so that throwing it again keeps its class.
        self._caught: dict[Variable, Kinds] = defaultdict(frozenset)

    def graph(self, graph: Graph) -> list[Returned]:
        self._follow(graph.entry, graph.order, None)
        return self._returns

    def test(self, loop: Loop) -> None:
        """From the loop's head to the top of its body. What leaves the loop waits after it."""
        self._follow(loop.head, loop.test, loop.top)

    def iterate(self, loop: Loop) -> None:
        """From the top of the body round to it again."""
        self._follow(loop.top, loop.body, loop.head)
        self.test(loop)

    def may_leave(self, loop: Loop) -> bool:
        """Whether the loop's test has ended it on some path so far."""
        inside = set(ir.blocks(loop))
        ways = (target for block in ir.blocks(*loop.test) for target in ir.successors(block))
        return any(self._arriving.get(target) for target in ways if target not in inside)

    def _follow(self, start: Block, parts: list[Block | Loop], end: Block | None) -> None:
        m = self._m
        self._go(start, m.state)
        for part in parts:
            if states := self._arriving.pop(part.head if isinstance(part, Loop) else part, None):
                m.join(*states)
                if isinstance(part, Loop):
                    self._strategy.repeat(part, self)
                else:
                    self._block(part)
        m.join(*(self._arriving.pop(end, ()) if end else ()))

    def _go(self, target: Block, state: State) -> None:
        if state.alive != FALSE:
            self._arriving[target].append(state)

    def _block(self, block: Block) -> None:
        m, outer = self._m, self._m.raised
        if len(m.script) > MAX_TERMS:
            raise TooLargeError
        if block.handlers:
            m.raised = []
        for instruction in block.instructions:
            if m.state.alive != FALSE:
                self._strategy.observe(instruction)
                self._step(instruction)
        if m.state.alive != FALSE:
            self._strategy.observe(block.exit)
            self._leave(block.exit)
        if block.handlers:
            raised, m.raised = m.raised or [], outer
            for each in raised:
                self._handle(each, block.handlers)

    def _handle(self, raised: Raised, handlers: Iterable[ir.Handler]) -> None:
        m, (m.state, kinds) = self._m, raised
        for handler in handlers:
            taken, kinds = divide(kinds, handler.types)
            if taken:
                m.state, passed = m.split(m.script.fresh(BOOL) if kinds else smt.TRUE)
                exception = m.script.fresh(INT)
                m.set_local(handler.variable, m.script.know(exception, lt("0", exception)))
                self._caught[handler.variable] |= taken
                self._go(handler.target, m.state)
                m.state = passed
        if kinds and m.raised is not None:
            m.raised.append(Raised(m.state, kinds))

    def _leave(self, exit_: ir.Exit) -> None:
        m = self._m
        match exit_:
            case ir.Goto():
                self._go(exit_.target, m.state)
            case ir.Branch():
                if_true, if_false = self._branch(exit_.condition)
                self._go(exit_.if_true, if_true)
                self._go(exit_.if_false, if_false)
            case ir.Return():
                result = evaluate(m, exit_.value) if exit_.value else None
                if exit_.value and result and m.escapes.group(exit_.value.source):
                    self._publish(exit_.value, result)
                self._returns.append(Returned(exit_.statement, m.state, result))
            case ir.Throw():
                held = exit_.value.variable if isinstance(exit_.value, Local) else None
                is_caught = held is not None and held in self._caught and not held.is_reassigned
                m.require(
                    FALSE, self._caught[held] if held and is_caught else frozenset({exit_.throws})
                )

    def _branch(self, condition: values.Value) -> tuple[State, State]:
        """A case of a switch excludes those before it, so its path need not list them."""
        m, test = self._m, evaluate(self._m, condition)
        if_true, if_false = m.split(test)
        match condition:
            case values.Operation(op=Op.EQUAL, operands=(Local() as subject, Literal() as label)):
                key = m.local(subject.variable).term
                start, seen = self._cases.pop((m.state.alive, key), (m.state.alive, set()))
                if (
                    subject.type.is_integral
                    and label.value not in seen
                    and not condition.is_untyped
                ):
                    if_true = replace(m.state, alive=m.script.define(BOOL, and_(start, test)))
                    seen.add(label.value)
                    self._cases[if_false.alive, key] = start, seen
        return if_true, if_false

    def _publish(self, returned: values.Value, container: Smt) -> None:
        """Moves a container that was the method's alone to where callers will look for it."""
        m = self._m
        own, common = (m.escapes.regions(h, returned.type) for h in (returned.source, None))
        first = len(m.writes)
        for source, target in zip(own, common, strict=True):
            m.write(target, container, m.cell(m.state, source, container))
        del m.writes[first:]  # it is new, even where a loop has made us forget that

    def _step(self, step: ir.Instruction) -> None:
        m = self._m
        match step:
            case ir.Assign():
                self._assign(step)
            case ir.Drop():
                kept = dict(m.state.locals)
                for variable in step.variables:
                    kept.pop(variable, None)
                m.state = replace(m.state, locals=kept)
            case ir.Check():
                check(m, step)
            case ir.NewArray():
                m.set_local(step.result, self._new_array(step))
            case ir.Call() | ir.Implicit() | ir.Lambda():
                value = self._run(step)
                if step.result is not None:
                    m.set_local(step.result, convert(m, value, step.result.type))

    def _assign(self, step: ir.Assign) -> None:
        m, target = self._m, step.target
        address = [evaluate(m, each) for each in target.parts]
        term = evaluate(m, step.value)
        if isinstance(target, Element):
            m.write_element(elements(m, target.array), address[0], address[1], term)
        elif isinstance(target, Field):
            m.write(Region.of_field(target.variable), address[0] if address else "0", term)
        else:
            m.set_local(target.variable, term)

    def _new_array(self, step: ir.NewArray) -> Smt:
        m, type_, script = self._m, step.result.type, self._m.script
        sizes, element = [evaluate(m, each) for each in step.sizes], type_.element
        items = [evaluate(m, each) for each in step.elements]
        m.may_throw()
        if len(sizes) <= 1:
            content = smt.filled(sort_of(element), zero_of(element))
            for position, item in enumerate(items):
                stored = f"(store {content} {position} {item})"
                content = script.define(smt.array_of(sort_of(element)), stored)
            return m.new_array(step.source, type_, sizes[0] if sizes else str(len(items)), content)
        earlier = m.state.clock
        m.tick()
        matrix = m.new_array(step.source, type_, sizes[0], script.fresh(smt.array_of(INT)))
        state, region = m.state, m.escapes.elements(step.source, type_)

        def is_new_row(index: Smt) -> Smt:
            row = m.read(state, region, matrix, index)
            is_own = eq(script.apply("row_number", INT, row), index)  # and so no other index's
            return and_(lt(earlier, row), lt(row, matrix), eq(m.length(row), sizes[1]), is_own)

        m.assume(m.universal([region], "0", sizes[0], is_new_row))
        return matrix

    def _run(self, step: Running) -> Value:
        m = self._m
        callees = m.facts.resolver.callees(step, m.frame.method.owner)
        is_small = m.proviso is not None and len(m.script) - m.base < MAX_GUESSED_TERMS
        likely = m.facts.provisos.reading(step) if callees is None and is_small else None
        if likely is None:
            return self._run_as(step, callees)
        own, type_, ends = m.state.locals, step.result.type if step.result else UNKNOWN, []
        plain, odd = m.split(m.allows(likely.provisos))
        for start, meaning in ((plain, likely.callees), (odd, None)):
            m.state = start
            result = convert(m, self._run_as(step, meaning), type_)
            ends.append(Returned(None, m.state, result))
        result = join_returns(m, ends, type_)
        m.state = replace(m.state, locals=own)
        return Value(result, type_)

    def _run_as(self, step: Running, callees: Callees) -> Value:
        m, strategy = self._m, self._strategy
        type_ = step.result.type if step.result else UNKNOWN
        receiver = step.receiver if isinstance(step, ir.Call) else None
        given = step.arguments if isinstance(step, ir.Call) else getattr(step, "operands", ())
        this = Value(evaluate(m, receiver), receiver.type) if receiver else None
        arguments = [Value(evaluate(m, each), each.type) for each in given]
        if isinstance(callees, JdkCall):
            return jdk_models.run(m, callees, this, arguments)
        is_chained = _is_chained(step)
        if (
            is_chained
            and not m.frame.depth
            and m.facts.resolver.may_call_back(m.frame.method.owner)
        ):
            strategy.run_unseen()
        if callees is not None and all(map(m.facts.graph, callees)):
            if callees:
                return self._call(step, callees, this, [each.term for each in arguments])
            is_named = isinstance(step, ir.Implicit) and step.hook is Hook.UNKNOWN
            if is_named and step.source and (constant := functions.jdk_constant(m, step.source)):
                return constant
            m.may_throw(quiet_failures(step))
            if isinstance(step, ir.Implicit) and (known := self._hook(step, arguments)):
                return known
        else:
            strategy.run_unseen()
            if is_chained or (isinstance(step, ir.Implicit) and step.hook is Hook.INITIALIZERS):
                classes = m.frame.method.owner.ancestry()
                written = classes[1:] if _is_super(step) else classes
                m.set_fields(written, m.frame.this, to_zero=False)
            m.may_throw(ANY)
        return m.unknown_object(type_) if _makes_object(step) else m.unknown(type_)

    def _hook(self, step: ir.Implicit, operands: list[Value]) -> Value | None:
        """The result of a hook that runs none of the program's code, if we can tell it."""
        m, source = self._m, step.source
        if step.hook is Hook.COMPONENT and (record := operands[0].type.declaration):
            fields = [each for each in record.fields.values() if each.role == "field"]
            field = fields[int(operands[1].term)]
            return Value(m.read(m.state, Region.of_field(field), operands[0].term), field.type)
        if step.hook is Hook.TO_STRING and (text := functions.printed(m, operands[0])):
            string = m.unknown_object(STRING)
            m.assume(eq(m.text(string.term), text))
            return string
        if source is None or step.hook not in (Hook.HAS_NEXT, Hook.NEXT):
            return None
        return self._walk(source, operands[0].term, operands[2].term, step.hook is Hook.NEXT)

    def _walk(self, source: Expr, items: Smt, position: Smt, takes: bool) -> Value | None:
        """A plain list's iterator goes by index, or throws if the list has changed under it."""
        m, state = self._m, self._m.state
        holder: Expr | None = source
        made = m.facts.jdk.collection(source)
        is_plain = made in ("ArrayList", "LinkedList") if made else not m.escapes.group(source)
        is_list = source.type.is_among(LISTS) or made in LISTS
        if not is_list or not (is_plain or m.facts.is_trusting):
            return None
        if made is None:
            (items, state), holder = jdk_models.view_from_elsewhere(m, state, items), None
        size = m.read(state, m.escapes.size(holder), items)
        if takes:
            m.assume(lt(position, size))
            return Value(
                m.read(state, m.escapes.elements(holder, source.type), items, position), OBJECT
            )
        has_shrunk = (
            FALSE if m.facts.is_trusting else and_(lt(size, position), m.script.fresh(BOOL))
        )
        return Value(smt.or_(lt(position, size), has_shrunk), Type("boolean"))

    def _call(
        self, step: Running, callees: tuple[Method, ...], this: Value | None, arguments: list[Smt]
    ) -> Value:
        m, first = self._m, callees[0]
        if first.kind == "initializer":  # its code is part of each constructor
            graph = m.facts.graph(first)
            assert graph is not None
            join_returns(m, Run(m, self._strategy).graph(graph), UNKNOWN)
            return m.unknown(UNKNOWN)
        m.may_throw()
        if first.kind == "constructor":
            is_new = not _is_chained(step)
            made = m.allocate() if is_new else m.frame.this
            for each in first.owner.ancestry() if is_new else ():
                m.assume(is_instance(m, Value(made, OBJECT), Type(each.name, declaration=each)))
            self._strategy.invoke(Invocation(first, made, arguments, is_new))
            return Value(made, OBJECT)
        assert isinstance(step, ir.Call) and step.method is not None
        declared, returns = step.method, []
        receiver = this.term if this else smt.NULL
        for callee, start in zip(callees, self._dispatch(declared, callees, receiver), strict=True):
            m.state = start
            if callee is not declared and any(p.type.variable for p in declared.parameters):
                m.may_throw(HIDDEN_CAST)  # in the bridge method
            result = self._invoke(Invocation(callee, receiver, arguments))
            returns.append(Returned(None, m.state, result))
        own = m.state.locals
        result = join_returns(m, returns, declared.result)
        m.state = replace(m.state, locals=own)
        if declared.result.variable and m.has_errors:
            m.may_throw(HIDDEN_CAST)
        return Value(result, declared.result)

    def _invoke(self, call: Invocation) -> Smt:
        m, callee = self._m, call.callee
        is_leaf = not any(each.op in ("call", "new") for each in callee.expressions)
        is_plain = m.facts.is_trusting or (is_leaf and can_inline(m, callee))
        if is_plain or (query := m.facts.queries.of(callee)) is None:
            return self._strategy.invoke(call)
        return queries.ask(
            m, query, callee, call.this, call.arguments, lambda: self._strategy.invoke(call)
        )

    def _dispatch(self, declared: Method, callees: tuple[Method, ...], this: Smt) -> list[State]:
        """The state in which each callee is the one that the receiver's class has."""
        m = self._m
        if len(callees) == 1:
            return [m.state]
        chosen = m.script.apply(f"target_{m.number(declared)}", INT, this)
        return [
            m.state.when(
                m.script,
                eq(chosen, str(m.number(each))),
                is_instance(m, Value(this, OBJECT), Type(each.owner.name, declaration=each.owner)),
            )
            for each in callees
        ]


def _is_chained(step: Running) -> bool:
    if isinstance(step, ir.Call):
        return step.dispatch is Dispatch.CHAIN
    return isinstance(step, ir.Implicit) and step.hook is Hook.SUPER


def _is_super(step: Running) -> bool:
    return _is_chained(step) and not (isinstance(step, ir.Call) and step.source.name == "this")


def _makes_object(step: Running) -> bool:
    if isinstance(step, ir.Implicit):
        return step.hook is Hook.FUNCTION
    return isinstance(step, ir.Lambda) or step.dispatch is Dispatch.NEW
