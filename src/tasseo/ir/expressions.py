"""Lowering expressions, in Java's order of evaluation and with the checks that it implies."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from tasseo.ir import operators, patterns
from tasseo.ir.builder import Builder
from tasseo.ir.graph import (
    Assign,
    Block,
    Branch,
    Call,
    Dispatch,
    Fault,
    Goto,
    Graph,
    Hook,
    Implicit,
    Lambda,
    NewArray,
)
from tasseo.ir.operators import Operand, convert, is_plain, is_vague, may_unbox, untyped
from tasseo.ir.values import Element, Field, Literal, Local, Op, Operation, Place, This, Value
from tasseo.java import library
from tasseo.java.model import (
    BOOLEAN,
    INT,
    NULL,
    OBJECT,
    STEPS,
    STRING,
    UNKNOWN,
    VOID,
    WRITES,
    Class,
    Expr,
    Method,
    Switch,
    Type,
)
from tasseo.java.type_names import PRIMITIVES

_BINARY = {op.value: op for op in Op if not op.value[0].isalpha() and op is not Op.NOT}

# Where a `yield` leads: to a temporary, or in a condition to the blocks for true and for false.
Outcome = Local | tuple[Block, Block]


class Nested(Protocol):
    """Lowers the statements that an expression may hold."""

    def switch(self, switch: Switch, outcome: Outcome) -> None: ...

    def function(self, lambda_: Expr) -> Graph: ...


class Expressions:
    def __init__(self, code: Builder, class_: Class, nested: Nested) -> None:
        self._code, self._class, self._nested = code, class_, nested
        self._begun = [class_, *(each for each in class_.ancestry() if each.kind == "class")]

    def effect(self, expression: Expr) -> None:
        if expression.op in WRITES:
            self._assign(expression, is_used=False)
        elif expression.op == "call":
            self._call(expression, None)
        else:
            self.value(expression)

    def assigned(self, expression: Expr, target: Type) -> Value:
        """The value for a variable, a parameter or a result of the type."""
        if isinstance(expression.body, Switch):  # each `yield` is converted by itself
            result = self._code.temporary(target, expression)
            self._nested.switch(expression.body, result)
            return result
        return convert(self._code, self.value(expression), target)

    def branch(self, condition: Expr, if_true: Block, if_false: Block) -> None:
        code, args = self._code, condition.args
        op = condition.op if condition.value is None else "literal"
        if op == "!":
            self.branch(args[0], if_false, if_true)
        elif op in ("&&", "||", "?:"):
            arms = [Block() for _ in args[1:]]
            ways = {"&&": [*arms, if_false], "||": [if_true, *arms], "?:": arms}[op]
            self.branch(args[0], *ways)
            for block, arm in zip(arms, args[1:], strict=True):
                code.place(block)
                self.branch(arm, if_true, if_false)
        elif isinstance(condition.body, Switch):
            self._nested.switch(condition.body, (if_true, if_false))
        elif condition.pattern and (condition.bound or condition.pattern.components is not None):
            subject = code.pin(self.value(args[0]))
            patterns.match(code, subject, condition.pattern, if_false, condition)
            code.end(Goto(if_true))
        else:
            code.end(Branch(self.assigned(condition, BOOLEAN), if_true, if_false))

    def value(self, expression: Expr) -> Value:
        code, op, args, type_ = self._code, expression.op, expression.args, expression.type
        if expression.value is not None or op == "literal":
            return Literal(type_, expression, expression.value)
        if op == "+" and type_ == STRING:
            return operators.concatenate(
                code, map(self._operand, _summands(expression)), expression
            )
        if op in _BINARY:
            left, right = map(self._operand, args)
            return operators.binary(code, _BINARY[op], left, right, expression)
        if op in WRITES:
            return self._assign(expression, is_used=True)
        match op:
            case "local" | "field" | "index":
                return self._read(expression, code.in_order(self._address(expression)))
            case "this":
                is_own = expression.name == "super" or type_.declaration is self._class
                return This(type_, expression, is_own)
            case "call" | "new":
                made = type_ if op == "call" or type_ != UNKNOWN else OBJECT
                result = code.temporary(made, expression, is_object=op == "new")
                self._call(expression, result)
                return result
            case "length":
                array = self.value(args[0])
                code.check(Fault.NULL, array)
                return Operation(INT, expression, Op.LENGTH, (array,))
            case "neg" | "pos" | "~" | "!":
                return operators.unary(code, self.value(args[0]), expression)
            case "cast":
                return operators.cast(code, self.value(args[0]), type_, expression)
        return self._compound(expression)

    def _compound(self, expression: Expr) -> Value:
        code, op, args, type_ = self._code, expression.op, expression.args, expression.type
        pattern = expression.pattern
        if pattern and not expression.bound and pattern.components is None:
            return patterns.instance_of(self.value(args[0]), pattern.type or UNKNOWN, expression)
        match op:
            case "&&" | "||" | "instanceof":
                truths = [partial(Literal, BOOLEAN, None, truth) for truth in (True, False)]
                return self._choose(expression, code.temporary(BOOLEAN, expression), truths)
            case "?:":
                are_objects = not any(
                    arm.type.is_primitive or may_unbox(arm.type) for arm in args[1:]
                )
                type_ = OBJECT if are_objects and type_ == UNKNOWN else type_
                arms = [partial(self._converted, arm, type_) for arm in args[1:]]
                return self._choose(args[0], code.temporary(type_, expression), arms)
            case "switch":
                return self.assigned(expression, type_)
            case "new[]" | "{}" if type_.dimensions:
                return self._new_array(expression)
            case "lambda":
                result = code.temporary(OBJECT, expression, is_object=True)
                code.emit(Lambda(result.variable, self._nested.function(expression), expression))
                return result
        operands = code.in_order(self.value(each) for each in args if each.op != "class")
        if op == "unknown" and expression.name:
            return code.hook(Hook.FUNCTION, OBJECT, expression, *operands)
        return code.hook(Hook.UNKNOWN, UNKNOWN if op == "class" else type_, expression, *operands)

    def _operand(self, expression: Expr) -> Operand:
        is_constant = expression.value is not None
        return Operand(expression.type, partial(self.value, expression), is_constant)

    def _converted(self, expression: Expr, target: Type) -> Value:
        return convert(self._code, self.value(expression), target)

    def _choose(self, condition: Expr, result: Local, arms: Sequence[Callable[[], Value]]) -> Value:
        code, starts, after = self._code, (Block(), Block()), Block()
        self.branch(condition, *starts)
        for start, arm in zip(starts, arms, strict=True):
            code.place(start)
            code.emit(Assign(result, arm()))
            code.end(Goto(after))
        code.place(after)
        return result

    def _new_array(self, expression: Expr) -> Value:
        code, type_ = self._code, expression.type
        if expression.op == "{}":
            elements = code.in_order(self.assigned(each, type_.element) for each in expression.args)
            return self._array_of(type_, elements, expression)
        sizes = code.in_order(self._converted(each, INT) for each in expression.args)
        for size in sizes:
            code.check(Fault.SIZE, size)
        result = code.temporary(type_, expression, is_object=True)
        code.emit(NewArray(result.variable, tuple(sizes), (), expression))
        return result

    def _array_of(self, type_: Type, elements: list[Value], source: Expr | None) -> Value:
        result = self._code.temporary(type_, source, is_object=True)
        self._code.emit(NewArray(result.variable, (), tuple(elements), source))
        return result

    def _initialize(self, class_: Class | None, source: Expr) -> None:
        if class_ not in self._begun:
            type_ = Type(class_.name, declaration=class_) if class_ else source.type
            self._code.emit(Implicit(None, Hook.INITIALIZE, (), source, type_))

    def _address(self, access: Expr) -> Iterator[Value]:
        """The values that say which field or element is meant."""
        if access.op == "index":
            yield self.value(access.args[0])
            yield self._converted(access.args[1], INT)
        elif access.receiver is not None and access.receiver.op != "class":
            yield self.value(access.receiver)

    def _check(self, place: Place | None) -> None:
        if isinstance(place, Element):
            self._code.check(Fault.NULL, place.array)
            self._code.check(Fault.INDEX, place.array, place.index)
        elif isinstance(place, Field) and place.owner is not None:
            self._code.check(Fault.NULL, place.owner)

    def _initialize_owner(self, access: Expr) -> None:
        variable = access.variable
        if variable is not None and variable.role == "static" and variable.constant is None:
            self._initialize(variable.owner, access)

    def _read(self, access: Expr, address: list[Value]) -> Value:
        self._initialize_owner(access)
        self._check(place := _place(access, address))
        if isinstance(place, Field) and place.variable.constant is not None:
            return Literal(place.type, access, place.variable.constant)
        return place or self._code.hook(Hook.UNKNOWN, access.type, access, *address)

    def _assign(self, expression: Expr, is_used: bool) -> Value:
        code, op, target = self._code, expression.op, expression.args[0]
        is_postfix = is_used and op in ("x++", "x--")
        olds: list[Value] = []

        def read(address: list[Value]) -> Value:
            old = self._read(target, address)
            olds.append(code.pin(old) if is_postfix else old)
            return olds[0]

        def values() -> Iterator[Value]:
            address = code.in_order(self._address(target))
            yield from address
            if op == "=":
                yield self.assigned(expression.args[1], target.type)
                self._initialize_owner(target)
            else:
                yield self._updated(expression, partial(read, address))

        *address, new = code.in_order(values())
        is_local = target.op == "local"
        new = code.pin(new) if is_used and not is_postfix and not is_local else new
        place = _place(target, address)
        if op == "=":  # any other operator has read the place, and checked it then
            self._check(place)
        if isinstance(place, Element) and not (is_plain(place.type) or new.type == NULL):
            code.check(Fault.STORE, place.array, new)
        if place is None:
            code.emit(Implicit(None, Hook.UNKNOWN, (*address, new), expression))
        else:
            code.emit(Assign(place, new, expression))
        if is_postfix:
            return olds[0]
        return place if is_local and place else new

    def _updated(self, expression: Expr, read: Callable[[], Value]) -> Value:
        """The new value of the target of a compound assignment or an increment."""
        op, type_ = expression.op, expression.args[0].type
        if op in STEPS:
            operator, right = Op.ADD, Operand(INT, partial(Literal, INT, None, STEPS[op]))
        else:
            operator, right = _BINARY[op[:-1]], self._operand(expression.args[1])
        new = operators.binary(self._code, operator, Operand(type_, read), right, expression)
        return convert(self._code, new, type_)

    def _call(self, call: Expr, result: Local | None) -> None:
        code, dispatch = self._code, _dispatch(call)
        holder = call.receiver if call.receiver and call.receiver.op != "class" else None
        if dispatch is Dispatch.NEW:
            self._initialize(call.type.declaration, call)

        def values() -> Iterator[Value]:
            if holder is not None:
                yield (receiver := self.value(holder))
                if dispatch in (Dispatch.NEW, Dispatch.CHAIN):
                    code.check(Fault.NULL, receiver)
            yield from self._arguments(call)
            if dispatch is Dispatch.STATIC and call.method is not None:
                self._initialize(call.method.owner, call)

        arguments = code.in_order(values())
        receiver = arguments.pop(0) if holder else None
        if receiver is not None and dispatch is Dispatch.VIRTUAL:
            code.check(Fault.NULL, receiver)
        receiver = None if dispatch is Dispatch.STATIC else receiver
        variable = result.variable if result and result.type != VOID else None
        code.emit(Call(variable, dispatch, call.method, receiver, tuple(arguments), call))
        if dispatch is Dispatch.CHAIN and call.name == "super":
            code.emit(Implicit(None, Hook.INITIALIZERS))

    def _arguments(self, call: Expr) -> Iterator[Value]:
        row = library.lookup(call)
        if callee := call.method or (None if row else call.library):
            yield from self._passed(callee, call.args)
            return
        for position, arg in enumerate(call.args):
            value = self.value(arg)
            wanted = row.parameter_types[position:][:1] if row else ()
            if wanted and wanted[0] in PRIMITIVES:
                value = convert(self._code, value, Type(wanted[0]))
            elif row and value.type.is_primitive:
                value = convert(self._code, value, OBJECT)
            elif not row and may_unbox(value.type) and arg is not call.args[-1]:
                self._code.check(Fault.UNTYPED)
            yield value

    def _passed(self, callee: Method, args: tuple[Expr, ...]) -> Iterator[Value]:
        code, types = self._code, [parameter.type for parameter in callee.parameters]
        fixed = len(types) - callee.is_variadic
        yield from map(self.assigned, args[:fixed], types)
        if not callee.is_variadic:
            return
        rest, array = args[fixed:], types[-1]
        if len(rest) == 1 and is_vague(rest[0].type):  # it may be the array, or its one element
            value = self.value(rest[0])
            code.check(Fault.UNTYPED)
            yield untyped(Op.CONVERT, array, value.source, value)
        elif len(rest) == 1 and (rest[0].type == NULL or _depth(rest[0].type) >= _depth(array)):
            yield self.value(rest[0])
        else:
            elements = code.in_order(self.assigned(each, array.element) for each in rest)
            yield self._array_of(array, elements, None)


def _place(access: Expr, address: list[Value]) -> Place | None:
    """None if we do not know what the access names."""
    variable = access.variable
    if access.op == "index" and address[0].type.dimensions:
        return Element(address[0].type.element, access, *address)
    if variable is None or (variable.role == "field" and not address):
        return None
    if variable.owner is None:
        return Local(variable.type, access, variable)
    return Field(access.type, access, address[0] if variable.role == "field" else None, variable)


def _depth(type_: Type) -> int:
    """How many times one can index it and still have an object."""
    return type_.dimensions - (type_.name in PRIMITIVES)


def _summands(sum_: Expr) -> Iterator[Expr]:
    """The operands of a concatenation, and of those inside it."""
    pending = [sum_]
    while pending:
        part = pending.pop()
        if part.op == "+" and part.type == STRING and part.value is None:
            pending += reversed(part.args)
        else:
            yield part


def _dispatch(call: Expr) -> Dispatch:
    if call.op == "new":
        return Dispatch.NEW
    if call.name in ("this", "super"):
        return Dispatch.CHAIN
    receiver, callee = call.receiver, call.method or call.library or library.lookup(call)
    if callee.is_static if callee else receiver is not None and receiver.op == "class":
        return Dispatch.STATIC
    if receiver is not None and receiver.op == "this" and receiver.name == "super":
        return Dispatch.SUPER
    is_array = receiver is not None and receiver.type.dimensions
    return Dispatch.VIRTUAL if receiver and (callee or is_array) else Dispatch.UNKNOWN
