"""Conversions and operators: what Java does to values, given their types (JLS 5 and 15)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tasseo.ir.builder import Builder
from tasseo.ir.graph import Fault, Hook, Implicit
from tasseo.ir.values import COMPARISONS, SHIFTS, Literal, Op, Operation, Value
from tasseo.java import literals
from tasseo.java.literals import promoted
from tasseo.java.model import BOOLEAN, NULL, OBJECT, STRING, UNKNOWN, Expr, Type
from tasseo.java.subtypes import is_subclass
from tasseo.java.type_names import BOXES


class Operand(NamedTuple):
    """A value whose type is known before its code is laid down."""

    type: Type
    lower: Callable[[], Value]
    is_constant: bool = False


def is_vague(type_: Type) -> bool:
    """Whether it may stand for any type: it is unknown, or may be a type variable."""
    return not type_.dimensions and (type_ == UNKNOWN or type_.is_unseen or bool(type_.variable))


def may_unbox(type_: Type) -> bool:
    return type_.is_among(BOXES) or is_vague(type_)


def untyped(op: Op, type_: Type, source: Expr | None, *operands: Value) -> Operation:
    return Operation(type_, source, op, operands, is_untyped=True)


def convert(code: Builder, value: Value, target: Type) -> Value:
    """As an assignment or a promotion does."""
    given, source = value.type, value.source
    if UNKNOWN in (given, target):
        if may_unbox(given) and (target == UNKNOWN or target.is_primitive):
            code.check(Fault.UNTYPED)
        return untyped(Op.CONVERT, target, source, value)
    if given == target or not (given.is_primitive or target.is_primitive):
        return value
    if not target.is_primitive:
        content = convert(code, value, target.unboxed) if target.is_among(BOXES) else value
        return Operation(content.type.boxed, source, Op.BOX, (content,))
    if given.is_among(BOXES):
        code.check(Fault.NULL, value)
        return convert(code, Operation(given.unboxed, source, Op.UNBOX, (value,)), target)
    if not given.is_primitive or BOOLEAN in (given, target):
        code.check(Fault.UNTYPED)
        return untyped(Op.CONVERT, target, source, value)
    folded = literals.convert(value.value, target) if isinstance(value, Literal) else None
    if folded is not None:
        return Literal(target, source, folded)
    return Operation(target, source, Op.CONVERT, (value,))


def cast(code: Builder, value: Value, target: Type, source: Expr) -> Value:
    if target.is_primitive and value.type == OBJECT:
        value = cast(code, value, target.boxed, source)
    if target.is_primitive or value.type.is_primitive:
        return convert(code, value, target)
    if UNKNOWN in (value.type, target):
        code.check(Fault.UNTYPED)
        return untyped(Op.CONVERT, target, source, value)
    result = Operation(target, source, Op.CAST, (value,))
    if not is_subclass(value.type, target):
        code.check(Fault.CAST, result)
    return result


def unary(code: Builder, operand: Value, source: Expr) -> Value:
    type_ = BOOLEAN if source.op == "!" else promoted(operand.type)
    value = convert(code, operand, type_)
    if source.op == "pos":
        return value
    if source.op == "~":
        return Operation(type_, source, Op.XOR, (value, Literal(type_, None, -1)), type_ == UNKNOWN)
    op = Op.NOT if source.op == "!" else Op.NEGATE
    return Operation(type_, source, op, (value,), type_ == UNKNOWN)


def binary(code: Builder, op: Op, left: Operand, right: Operand, source: Expr) -> Value:
    if op is Op.ADD and STRING in (left.type, right.type):
        return concatenate(code, [left, right], source)
    types = _operand_types(op, left.type, right.type)
    if types is None:
        return _untyped_binary(code, op, left, right, source)
    operands = code.in_order(
        convert(code, operand.lower(), type_) if type_.is_primitive else operand.lower()
        for operand, type_ in zip((left, right), types, strict=True)
    )
    divisor = operands[1]
    is_safe = isinstance(divisor, Literal) and divisor.value != 0
    if op in (Op.DIVIDE, Op.REMAINDER) and divisor.type.is_integral and not is_safe:
        code.check(Fault.DIVISION, divisor)
    return Operation(BOOLEAN if op in COMPARISONS else types[0], source, op, tuple(operands))


def _operand_types(op: Op, left: Type, right: Type) -> tuple[Type, Type] | None:
    if op in (Op.EQUAL, Op.UNEQUAL) and not (left.is_primitive or right.is_primitive):
        are_references = UNKNOWN not in (left, right) or not (may_unbox(left) and may_unbox(right))
        return (OBJECT, OBJECT) if are_references else None
    if left.unboxed == right.unboxed == BOOLEAN:
        return BOOLEAN, BOOLEAN
    types = (promoted(left), promoted(right)) if op in SHIFTS else (promoted(left, right),) * 2
    return None if UNKNOWN in types else types


def _untyped_binary(code: Builder, op: Op, left: Operand, right: Operand, source: Expr) -> Value:
    """It may unbox, divide by zero, or join strings."""
    objects: list[Value] = []

    def values() -> Iterator[Value]:
        for operand in (left, right):
            value = operand.lower()
            if op is Op.ADD and not is_plain(value.type):
                objects.append(value := code.pin(value))
            yield value
            code.check(Fault.UNTYPED)
            _print_again(code, objects)

    operands = code.in_order(values())
    return untyped(op, BOOLEAN if op in COMPARISONS else UNKNOWN, source, *operands)


def is_plain(type_: Type) -> bool:
    """Whether turning it into a string runs none of the program's code."""
    return type_.unboxed.is_primitive or type_ in (STRING, NULL)


def concatenate(code: Builder, operands: Iterable[Operand], source: Expr) -> Value:
    """javac 9 to 18 call `toString` after the last operand, and the others right away."""

    def texts() -> Iterator[Value]:
        objects: list[Value] = []
        is_order_visible = False  # whether an operand is evaluated after an object
        for operand in operands:
            value = operand.lower()
            if objects and not operand.is_constant:
                is_order_visible = True
            if not is_plain(value.type):
                objects.append(value := code.pin(value))
                value = code.hook(Hook.TO_STRING, STRING, value.source, value)
            yield value
        if is_order_visible:
            _print_again(code, objects)

    return Operation(STRING, source, Op.CONCATENATE, tuple(code.in_order(texts())))


def _print_again(code: Builder, objects: list[Value]) -> None:
    for each in objects:
        code.emit(Implicit(None, Hook.TO_STRING, (each,), each.source))
