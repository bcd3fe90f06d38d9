"""Testing a value against a pattern or the label of a case (JLS 14.11 and 14.30)."""

from __future__ import annotations

from tasseo.ir.builder import Builder
from tasseo.ir.graph import Assign, Block, Hook
from tasseo.ir.operators import convert, untyped
from tasseo.ir.values import Field, Literal, Local, Op, Operation, Value
from tasseo.java.model import BOOLEAN, INT, NULL, STRING, UNKNOWN, Expr, Pattern, Type
from tasseo.java.subtypes import is_subclass


def instance_of(subject: Value, tested: Type, source: Expr | None) -> Operation:
    is_untyped = tested == UNKNOWN or tested.is_primitive or subject.type.is_primitive
    return Operation(BOOLEAN, source, Op.INSTANCE_OF, (subject,), is_untyped, tested)


def match(
    code: Builder, subject: Value, pattern: Pattern, otherwise: Block, source: Expr | None = None
) -> None:
    """Goes on where the pinned subject matches, with the pattern's variables assigned."""
    code.test(instance_of(subject, pattern.type or UNKNOWN, source), otherwise)
    _take_apart(code, subject, pattern, otherwise)


def _take_apart(code: Builder, subject: Value, pattern: Pattern, otherwise: Block) -> None:
    type_ = pattern.type or UNKNOWN
    if UNKNOWN in (type_, subject.type) or type_.is_primitive != subject.type.is_primitive:
        subject = untyped(Op.CONVERT, type_, subject.source, subject)
    elif type_.is_primitive:
        subject = convert(code, subject, type_)
    else:
        subject = Operation(type_, subject.source, Op.CAST, (subject,))
    if (variable := pattern.variable) is not None:
        bound = subject if variable.type == type_ else convert(code, subject, variable.type)
        code.emit(Assign(Local(variable.type, None, variable), bound))
    record = type_.declaration
    types = [f.type for f in record.fields.values() if f.role == "field"] if record else []
    for index, inner in enumerate(pattern.components or ()):
        is_known = record and not record.type_parameters and index < len(types)
        given = types[index] if is_known else UNKNOWN
        component = code.hook(Hook.COMPONENT, given, None, subject, Literal(INT, None, index))
        wanted = inner.type or given
        # A pattern of the component's own type, or a wider one, matches even null.
        is_total = inner.type is None or wanted == given or is_subclass(given, wanted)
        if inner.components is not None or is_total is False:
            code.test(instance_of(component, wanted, None), otherwise)
        elif is_total is None:
            code.test(untyped(Op.INSTANCE_OF, BOOLEAN, None, component), otherwise)
        _take_apart(code, component, Pattern(wanted, inner.variable, inner.components), otherwise)


def is_labelled(code: Builder, subject: Value, label: Expr) -> Value:
    """Whether the subject is the label's constant. It is not null, unless the label is."""
    if label.type == NULL:
        return Operation(BOOLEAN, label, Op.EQUAL, (subject, Literal(NULL, label, None)))
    if label.value is not None:
        constant = Literal(label.type, label, label.value)
        if subject.type == label.type == STRING:
            return Operation(BOOLEAN, label, Op.SAME_TEXT, (subject, constant))
        if subject.type == INT and label.type.is_integral:
            return Operation(BOOLEAN, label, Op.EQUAL, (subject, convert(code, constant, INT)))
        return untyped(Op.EQUAL, BOOLEAN, label, subject, constant)
    enum = subject.type.declaration
    field = label.variable or (enum.fields.get(label.name) if enum else None)
    if field is None or field.owner is None or field.type.declaration is not field.owner:
        return untyped(Op.SAME_CONSTANT, BOOLEAN, label, subject)
    named = Field(field.type, label, None, field)
    return Operation(BOOLEAN, label, Op.SAME_CONSTANT, (subject, named))
