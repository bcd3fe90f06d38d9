"""Lowering a method: its statements, and the jumps and exceptions that lead out of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from tasseo.ir import patterns
from tasseo.ir.builder import Builder
from tasseo.ir.expressions import Expressions, Outcome
from tasseo.ir.graph import (
    ANYTHING,
    Assign,
    Block,
    Branch,
    Drop,
    Fault,
    Goto,
    Graph,
    Handler,
    Hook,
    Implicit,
    Loop,
    Return,
    Returning,
    Start,
    Throw,
    Thrown,
    Violation,
)
from tasseo.ir.operators import convert, is_plain, is_vague
from tasseo.ir.values import Element, Field, Literal, Local, Op, Operation, This, Value
from tasseo.java import model
from tasseo.java.literals import promoted
from tasseo.java.model import (
    BOOLEAN,
    INT,
    NULL,
    OBJECT,
    UNKNOWN,
    Declare,
    Evaluate,
    Expr,
    Jump,
    Method,
    Statement,
    Switch,
    Type,
    Variable,
)

# A `finally` block is lowered once for each way into it, so nested ones multiply. A class file
# holds them the same way, and has no room for this many.
MAX_CLEANUPS = 20_000


class LoweringError(Exception):
    """The code would not compile: a jump leads nowhere, or the method is too large."""


def lower(method: Method) -> Graph:
    """The graph of a method that has a body, or that javac adds."""
    lowering = _Lowering(method, method.result)
    try:
        lowering.method()
    except RecursionError:  # the parser limits nesting, but each resource nests once more
        raise LoweringError(f"{method.name} has too many resources") from None
    return lowering.graph(method.parameters)


def lower_expression(expression: Expr, type_: Type, home: Method) -> Graph:
    """A graph that returns the expression's value, as code in that method would compute it."""
    lowering = _Lowering(home, type_)
    lowering.code.end(Return(lowering.expressions.assigned(expression, type_), None))
    return lowering.graph(home.parameters)


@dataclass(slots=True)
class _Target:
    """Where jumps of one kind lead."""

    kind: str
    labels: tuple[str | None, ...]
    block: Block
    outcome: Outcome | None = None


@dataclass(slots=True)
class _Cleanup:
    """Code that every jump out of a `try` runs, under the handlers around the `try`."""

    lower: Callable[[], None]
    handlers: tuple[Handler, ...]


class _Lowering:
    def __init__(self, method: Method, result: Type | None) -> None:
        self.code = Builder()
        self.expressions = Expressions(self.code, method.owner, self)
        self._method = method
        self._result = result  # None in a lambda
        self._around: list[_Target | _Cleanup] = []
        self._cleanups = 0

    def graph(self, parameters: Sequence[Variable]) -> Graph:
        self.code.end(Return(None, None))
        return Graph(self._method, parameters, self.code.entry, self.code.order)

    def method(self) -> None:
        method, code = self._method, self.code
        this = This(Type(method.owner.name, declaration=method.owner), None, True)
        if method.is_implicit and method.kind == "method":
            if method.is_static:
                raise LoweringError(f"an enum's {method.name} has no code to lower")
            component = Field(method.result, None, this, method.owner.fields[method.name])
            code.end(Return(component, None))
        if method.kind == "constructor" and method.chaining is None:
            code.emit(Implicit(None, Hook.SUPER))
            code.emit(Implicit(None, Hook.INITIALIZERS))
        self._statement(method.body)
        if method.is_implicit or method.node.type == "compact_constructor_declaration":
            for each in method.parameters:
                field = Field(each.type, None, this, method.owner.fields[each.name])
                code.emit(Assign(field, Local(each.type, None, each)))

    def function(self, lambda_: Expr) -> Graph:
        inner = _Lowering(self._method, None)
        inner._cleanups = self._cleanups
        inner._statement(lambda_.body)
        self._cleanups = inner._cleanups
        return inner.graph(lambda_.bound)

    @contextmanager
    def _inside(self, *enclosing: _Target | _Cleanup) -> Iterator[None]:
        outer, self._around = self._around, [*self._around, *enclosing]
        yield
        self._around = outer

    def _statement(self, statement: Statement | None) -> None:
        code = self.code
        if statement is None or not code.is_reached:
            return
        code.emit(Start(statement))
        with code.scope(_declared(statement)):
            match statement:
                case Evaluate() if statement.node.type == "synchronized_statement":
                    code.check(Fault.NULL, self.expressions.value(statement.expression))
                case Evaluate():
                    self.expressions.effect(statement.expression)
                case Declare(assignment=None):
                    code.emit(Drop((statement.variable,)))
                case Declare(assignment=Expr() as assignment):
                    self.expressions.effect(assignment)
                case model.Block():
                    self._block(statement)
                case model.If():
                    self._if(statement)
                case model.Loop():
                    self._loop(statement)
                case Jump():
                    self._jump(statement)
                case Switch():
                    self.switch(statement, None)
                case model.Try():
                    self._try(statement)
                case model.Assert():
                    self._assert(statement)

    def _sequence(self, statements: list[Statement]) -> None:
        for statement in statements:
            self._statement(statement)

    def _block(self, block: model.Block) -> None:
        if block.label is None:
            self._sequence(block.statements)
            return
        after = Block()
        with self._inside(_Target("break", (block.label,), after)):
            self._sequence(block.statements)
        self.code.place(after)

    def _if(self, statement: model.If) -> None:
        code, then, after = self.code, Block(), Block()
        otherwise = Block() if statement.otherwise else after
        self.expressions.branch(statement.condition, then, otherwise)
        code.place(then)
        self._statement(statement.then)
        if statement.otherwise:
            code.end(Goto(after))
            code.place(otherwise)
            self._statement(statement.otherwise)
        code.place(after)

    def _assert(self, statement: model.Assert) -> None:
        code, failed, after = self.code, Block(), Block()
        code.test(Operation(BOOLEAN, None, Op.ASSERTING, ()), after)
        self.expressions.branch(statement.condition, after, failed)
        code.place(failed)
        code.emit(Violation(statement))
        if statement.message is not None:
            message = self.expressions.value(statement.message)
            if not is_plain(message.type):
                code.emit(Implicit(None, Hook.TO_STRING, (message,), statement.message))
        code.end(Throw(None, Thrown(Type("AssertionError"), True), statement))
        code.place(after)

    def _loop(self, statement: model.Loop) -> None:
        code, loop = self.code, Loop(statement, Block(), Block())
        again, after = Block(), Block()
        self._sequence(statement.setup)
        iterator = self._start_walk(loop, statement.items) if statement.items else None
        outer, code.order = code.order, loop.test
        if code.is_reached:
            outer.append(loop)
        code.place(loop.head)
        if statement.items is not None:
            self._next_item(loop, iterator, after)
        elif statement.kind != "do":
            self._repeat_if(statement.condition, loop.top, after)
        code.order = loop.body
        code.place(loop.top)
        continues = _Target("continue", (None, *statement.labels), again)
        with self._inside(_Target("break", (None,), after), continues):
            self._statement(statement.body)
        code.place(again)
        with code.scope():
            for update in statement.updates:
                self.expressions.effect(update)
        self._repeat_if(statement.condition if statement.kind == "do" else None, loop.head, after)
        code.order = outer
        code.place(after)

    def _repeat_if(self, condition: Expr | None, again: Block, after: Block) -> None:
        if condition is None or condition.value is True:
            self.code.end(Goto(again))
        else:
            self.expressions.branch(condition, again, after)

    def _start_walk(self, loop: Loop, items: Expr) -> Value | None:
        """Sets up a for-each. Returns its iterator, unless it goes through an array."""
        code = self.code
        loop.items = code.pin(self.expressions.value(items))
        code.check(Fault.NULL, loop.items)
        position = code.temporary(INT, None)
        loop.position, position.variable.is_reassigned = position.variable, True
        code.emit(Assign(position, Literal(INT, None, 0)))
        is_array = loop.items.type.dimensions
        return None if is_array else code.hook(Hook.ITERATOR, OBJECT, items, loop.items)

    def _next_item(self, loop: Loop, iterator: Value | None, after: Block) -> None:
        code, items, variable = self.code, loop.items, loop.statement.item
        assert items is not None and loop.position is not None and variable is not None
        position, source = Local(INT, None, loop.position), loop.statement.items
        item: Value
        if iterator is None:
            length = Operation(INT, None, Op.LENGTH, (items,))
            code.test(Operation(BOOLEAN, None, Op.LESS, (position, length)), after)
            item = Element(items.type.element, None, items, position)
        else:
            code.test(code.hook(Hook.HAS_NEXT, BOOLEAN, source, items, iterator, position), after)
            item = code.hook(Hook.NEXT, items.type.element, source, items, iterator, position)
        code.emit(Assign(Local(variable.type, None, variable), convert(code, item, variable.type)))
        code.emit(Assign(position, Operation(INT, None, Op.ADD, (position, Literal(INT, None, 1)))))

    def _jump(self, jump: Jump) -> None:
        code, expressions = self.code, self.expressions
        if jump.kind == "return":
            self._return(jump)
            return
        if jump.kind == "throw" and jump.value is not None:
            thrown = expressions.value(jump.value)
            code.check(Fault.NULL, thrown)
            class_ = Thrown(jump.value.type, is_exact=jump.value.op == "new")
            code.end(Throw(thrown, ANYTHING if class_.type == UNKNOWN else class_, jump))
            return
        depth, target = self._target(jump)
        outcome = target.outcome
        if jump.value is not None and isinstance(outcome, tuple):
            starts = Block(), Block()
            expressions.branch(jump.value, *starts)
            for start, end in zip(starts, outcome, strict=True):
                code.place(start)
                self._unwind(depth)
                code.end(Goto(end))
            return
        if jump.value is not None and isinstance(outcome, Local):
            # As with javac, a `yield` in a `finally` overwrites this even if it is then cut short.
            code.emit(Assign(outcome, expressions.assigned(jump.value, outcome.type)))
        self._unwind(depth)
        code.end(Goto(target.block))

    def _target(self, jump: Jump) -> tuple[int, _Target]:
        for depth in reversed(range(len(self._around))):
            each = self._around[depth]
            if isinstance(each, _Target) and each.kind == jump.kind and jump.label in each.labels:
                return depth, each
        raise LoweringError(f"line {jump.line}: this {jump.kind} leads nowhere")

    def _return(self, jump: Jump) -> None:
        value = None
        if jump.value is not None and self._result is not None:
            value = self.expressions.assigned(jump.value, self._result)
        elif jump.value is not None:
            value = self.expressions.value(jump.value)
        if any(isinstance(each, _Cleanup) for each in self._around):
            value = value and self.code.pin(value)
            self.code.emit(Returning(value, jump))
        self._unwind(0)
        self.code.end(Return(value, jump))

    def _unwind(self, depth: int) -> None:
        """Runs the cleanups that a jump passes on its way to that depth of `_around`."""
        code, around, handlers = self.code, self._around, self.code.handlers
        for level in reversed(range(depth, len(around))):
            if isinstance(cleanup := around[level], _Cleanup):
                self._around, code.handlers = around[:level], cleanup.handlers
                code.place(Block())
                cleanup.lower()
        self._around, code.handlers = around, handlers

    def switch(self, switch: Switch, outcome: Outcome | None) -> None:
        code, starts, after = self.code, [Block() for _ in switch.cases], Block()
        if declared := _declared(switch):  # a case may be entered below their declarations
            code.emit(Drop(tuple(declared)))
        has_null = self._select(switch, starts)
        cases = list(zip(switch.cases, starts, strict=True))
        default = next((start for case, start in cases if case.is_default), None)
        if default is None and (outcome or has_null or any(c.is_pattern for c in switch.cases)):
            code.end(Throw(None, ANYTHING, switch))  # a class has changed since it was compiled
        code.end(Goto(default or after))
        with self._inside(_Target("yield" if outcome else "break", (None,), after, outcome)):
            for case, start in cases:
                code.place(start)
                self._sequence(case.statements)
        code.place(after)

    def _select(self, switch: Switch, starts: list[Block]) -> bool:
        """Goes on where no case matches. Returns whether there is a case for null."""
        code, cases = self.code, list(zip(switch.cases, starts, strict=True))
        labels = [(label, start) for case, start in cases for label in case.labels]
        nulls = [each for each in labels if each[0].type == NULL]
        type_ = switch.subject.type
        if len(labels) > len(nulls) and not is_plain(type_):
            code.emit(Implicit(None, Hook.SWITCH, (), switch.subject, type_))
        subject = code.pin(self.expressions.value(switch.subject))
        for label, start in nulls:
            self._case(patterns.is_labelled(code, subject, label), start)
        if not (nulls or type_.is_primitive):
            if is_vague(type_):
                code.check(Fault.UNTYPED)
            else:
                code.check(Fault.NULL, subject)
        number = convert(code, subject, INT) if promoted(type_) == INT else subject
        for case, start in cases:
            for label in (each for each in case.labels if each.type != NULL):
                self._case(patterns.is_labelled(code, number, label), start)
            for pattern in case.patterns:
                otherwise = Block()
                patterns.match(code, subject, pattern, otherwise)
                self._repeat_if(case.guard, start, otherwise)
                code.place(otherwise)
        return bool(nulls)

    def _case(self, condition: Value, start: Block) -> None:
        otherwise = Block()
        self.code.end(Branch(condition, start, otherwise))
        self.code.place(otherwise)

    def _try(self, statement: model.Try) -> None:
        if statement.cleanup is None:
            self._catch(statement)
        else:
            cleanup = partial(self._finally, statement.cleanup)
            self._protect(partial(self._catch, statement), cleanup, cleanup)

    def _finally(self, cleanup: Statement) -> None:
        self._cleanups += 1
        if self._cleanups > MAX_CLEANUPS:
            raise LoweringError(f"line {cleanup.line}: the finally blocks nest too deeply")
        self._statement(cleanup)

    def _protect(
        self, body: Callable[[], None], cleanup: Callable[[], None], rescue: Callable[[], None]
    ) -> None:
        """Follows the body with `rescue` where it throws, and with `cleanup` on every other way."""
        code, after = self.code, Block()
        thrown = code.temporary(ANYTHING.type, None, is_object=True)
        handler, depth = Handler((), thrown.variable, Block()), len(self._around)
        with self._inside(_Cleanup(cleanup, code.handlers)), code.handling(handler):
            body()
            self._unwind(depth)
            code.end(Goto(after))
        code.place(handler.target)
        rescue()
        code.end(Throw(thrown, ANYTHING, None))
        code.place(after)

    def _catch(self, statement: model.Try) -> None:
        code, after = self.code, Block()
        handlers = [Handler(statement.caught[v], v, Block()) for v, _ in statement.catches]
        with code.handling(*handlers):
            self._using(statement.resources, statement.body)
            code.end(Goto(after))
        for handler, (variable, body) in zip(handlers, statement.catches, strict=True):
            code.place(handler.target)
            with code.scope([variable]):
                self._statement(body)
            code.end(Goto(after))
        code.place(after)

    def _using(self, resources: list[Statement], body: Statement) -> None:
        if not resources:
            self._statement(body)
            return
        first = resources[0]
        if isinstance(first, Declare):
            self._statement(first)
            source = first.assignment and first.assignment.args[1]
            resource: Value = Local(first.variable.type, source, first.variable)
        else:
            assert isinstance(first, Evaluate)
            resource = self.code.pin(self.expressions.value(first.expression))
        rest = partial(self._using, resources[1:], body)
        self._protect(rest, partial(self._close, resource), partial(self._suppress, resource))

    def _close(self, resource: Value) -> None:
        code, after = self.code, Block()
        code.test(
            Operation(BOOLEAN, None, Op.UNEQUAL, (resource, Literal(NULL, None, None))), after
        )
        code.emit(Implicit(None, Hook.CLOSE, (resource,), resource.source))
        code.place(after)

    def _suppress(self, resource: Value) -> None:
        """Closes it while an exception is on its way, which wins over one from `close`."""
        code, after = self.code, Block()
        handler = Handler((), code.temporary(ANYTHING.type, None).variable, Block())
        with code.handling(handler):
            self._close(resource)
            code.end(Goto(after))
        code.place(handler.target)
        code.check(Fault.UNTYPED)  # an exception refuses to suppress itself
        code.place(after)


def _declared(statement: Statement) -> list[Variable]:
    """The locals whose scope ends with the statement."""
    inner: list[Statement] = []
    match statement:
        case model.Loop(item=Variable() as item):
            return [item]
        case model.Block(statements=inner) | model.Loop(setup=inner) | model.Try(resources=inner):
            pass
        case Switch():
            inner = [each for case in statement.cases for each in case.statements]
    return [each.variable for each in inner if isinstance(each, Declare)]
