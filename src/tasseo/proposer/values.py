"""The lowered form's values as forms."""

from __future__ import annotations

from tasseo.ir import values
from tasseo.ir.values import COMPARISONS, Op
from tasseo.java.model import BOOLEAN, OBJECT, STRING
from tasseo.proposer import forms
from tasseo.proposer.forms import FALSE, NONE, Form, make, unknown
from tasseo.proposer.state import State


def evaluate(value: values.Value, state: State, this: Form) -> Form:
    parts = [evaluate(each, state, this) for each in value.parts]
    match value:
        case values.Literal():
            is_null = value.value is None
            return NONE if is_null else forms.constant(value.value, value.type, value.source)
        case values.Local() if value.variable in state.locals:
            return forms.given(state.locals[value.variable], state.known)
        case values.This(is_own=True):
            return this
        case values.Field():
            return state.read(value.variable, parts[0] if parts else None, value.type)
        case values.Element():
            return state.element(parts[0], parts[1], value.type)
        case values.Operation(op=Op.LENGTH):
            return state.length(parts[0])
        case values.Operation(is_untyped=False):
            return _operation(value, parts)
    return unknown(value.type)


def _operation(value: values.Operation, parts: list[Form]) -> Form:
    op, type_ = value.op, value.type
    if op in COMPARISONS:
        return forms.compare(parts[0], op.value, parts[1])
    if type_ == BOOLEAN and op in (Op.AND, Op.OR):
        return (forms.and_ if op is Op.AND else forms.or_)(*parts)
    match op:
        case Op.ASSERTING:
            return FALSE
        case Op.NOT:
            return forms.not_(parts[0])
        case Op.CAST:
            return parts[0]
        case Op.CONVERT | Op.UNBOX:
            return forms.cast(parts[0], type_)
        case Op.BOX:
            return make("box", type_, parts[0])
        case Op.NEGATE:
            return make("neg", type_, parts[0])
        case Op.CONCATENATE:
            pieces = [piece for each in parts for piece in forms.parts(each, "concat")]
            return make("concat", STRING, *pieces)
        case Op.SAME_TEXT:
            return forms.call(BOOLEAN, parts[0], "equals", parts[1])
        case Op.SAME_CONSTANT:
            return forms.compare(parts[0], "==", parts[1])
        case Op.INSTANCE_OF if value.tested in (OBJECT, parts[0].type):
            return forms.compare(parts[0], "!=", NONE)
        case Op.INSTANCE_OF:
            return make("instanceof", BOOLEAN, parts[0], ref=value.tested)
    return forms.operate(op.value, type_, *parts)
