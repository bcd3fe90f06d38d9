"""The lowered form's values and checks, as terms of the solver."""

from __future__ import annotations

from dataclasses import replace

from tasseo.analysis.exceptions import any_of
from tasseo.analysis.regions import Region
from tasseo.ir import values as ir
from tasseo.ir.graph import Check, Fault
from tasseo.ir.values import COMPARISONS, Op
from tasseo.java.model import BOOLEAN, INT, OBJECT, UNKNOWN, VOID, Type
from tasseo.java.subtypes import class_of, is_subclass
from tasseo.java.type_names import BOXES, PRIMITIVES
from tasseo.symbolic import floats, integers, smt
from tasseo.symbolic.functions import concatenated
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import Value, sort_of
from tasseo.symbolic.smt import BOOL, FALSE, TRUE, Smt, and_, eq, exists, ite, le, not_, or_

# javac casts what comes out of generic code, and an unchecked cast elsewhere can make that fail.
HIDDEN_CAST = any_of("ClassCastException")


def evaluate(m: Machine, value: ir.Value) -> Smt:
    match value:
        case ir.Literal():
            term = m.constant(value.value, value.type).term
        case ir.Local():
            term = m.local(value.variable).term
        case ir.This():
            outer = None if value.is_own else value.type.declaration
            term = m.enclosing(m.frame.this, m.frame.method.owner, outer)
        case ir.Field():
            term = _field(m, value)
        case ir.Element():
            array, index = evaluate(m, value.array), evaluate(m, value.index)
            term = m.read(m.state, elements(m, value.array), array, index)
        case _:
            assert isinstance(value, ir.Operation)
            term = _operation(m, value)
    if value.type.is_integral:
        m.script.note_bounds(term, *integers.range_of(value.type))
    return term


def elements(m: Machine, array: ir.Value) -> Region:
    return m.escapes.elements(array.source, array.type)


def _field(m: Machine, read: ir.Field) -> Smt:
    field = read.variable
    owner = evaluate(m, read.owner) if read.owner else "0"
    if field.type.variable and m.has_errors:
        m.may_throw(HIDDEN_CAST)
    term = m.read(m.state, Region.of_field(field), owner)
    return term if sort_of(read.type) == sort_of(field.type) else m.unknown(read.type).term


def _operation(m: Machine, value: ir.Operation) -> Smt:
    op, type_, script = value.op, value.type, m.script
    terms = [evaluate(m, each) for each in value.operands]
    if value.is_untyped or op is Op.ASSERTING:
        return m.unknown(type_).term
    first = Value(terms[0], value.operands[0].type)
    watched = m.state.alive if value.source else FALSE  # what the lowering adds is no overflow
    match op:
        case Op.NOT:
            return not_(first.term)
        case Op.NEGATE:
            return negate(m, first, watched)
        case Op.CONVERT | Op.BOX | Op.UNBOX | Op.CAST:
            return convert(m, first, type_, watched)
        case Op.LENGTH:
            return m.length(first.term)
        case Op.CONCATENATE:
            m.may_throw()
            types = (each.type for each in value.operands)
            return concatenated(m, list(map(Value, terms, types)))
        case Op.SAME_TEXT:
            return m.same_text(*terms)
        case Op.SAME_CONSTANT:  # the enum's field is null until its constant has been built
            return script.define(BOOL, ite(exists(terms[1]), eq(*terms), script.fresh(BOOL)))
        case Op.INSTANCE_OF:
            is_of_type = is_instance(m, first, value.tested or UNKNOWN)
            return script.define(BOOL, and_(exists(first.term), is_of_type))
    return binary(m, op, first, terms[1], watched)


def binary(m: Machine, op: Op, left: Value, right: Smt, watched: Smt) -> Smt:
    """On operands of one promoted type. Where `watched` holds, wrapping counts as an overflow."""
    (a, type_), b, script = left, right, m.script
    if type_ == BOOLEAN:
        term = {Op.AND: and_(a, b), Op.OR: or_(a, b), Op.EQUAL: eq(a, b)}.get(op, not_(eq(a, b)))
        return script.define(BOOL, term)
    is_real = sort_of(type_) == smt.REAL
    if op in COMPARISONS:
        term = floats.compare(script, a, op.value, b) if is_real else smt.relate(a, op.value, b)
        return script.define(BOOL, term)
    if is_real:
        return floats.operate(script, op.value, a, b, type_)
    return integers.operate(script, op.value, a, b, type_, watched)


def negate(m: Machine, value: Value, watched: Smt) -> Smt:
    if value.type.is_integral:
        return integers.operate(m.script, "-", "0", value.term, value.type, watched)
    return floats.negate(m.script, value.term)


def convert(m: Machine, value: Value, target: Type, watched: Smt = FALSE) -> Smt:
    """As an assignment or a cast does, where it does not throw."""
    (term, source), script = value, m.script
    if source == UNKNOWN or target in (UNKNOWN, VOID):
        return m.unknown(target).term
    if source == target or not (source.is_primitive or target.is_primitive):
        return term
    if not target.is_primitive:
        return _box(m, value, target)
    if source.is_among(BOXES):
        return convert(m, Value(m.unbox(term, source.unboxed), source.unboxed), target)
    if not source.is_primitive or BOOLEAN in (source, target):
        return m.unknown(target).term
    if source.is_integral and target.is_integral:
        return integers.narrow(script, term, target, watched if target == INT else FALSE)
    if source.is_integral:
        return floats.from_integer(script, term, source, target)
    if target.is_integral:
        return floats.to_integer(script, term, target)
    return floats.convert(script, term, source, target)


def _box(m: Machine, value: Value, target: Type) -> Smt:
    m.may_throw()
    box = m.immutable()
    if target.is_among(BOXES):
        content = convert(m, value, target.unboxed)
        m.script.know(box, eq(m.unbox(box, target.unboxed), content))
    return box


def is_instance(m: Machine, value: Value, tested: Type) -> Smt:
    """Of a reference that is not null. The same question always gets the same answer."""
    if tested == OBJECT:
        return TRUE
    class_ = class_of(replace(tested, dimensions=0))
    if tested.variable or not (class_ or tested.name in PRIMITIVES):
        return m.script.fresh(BOOL)
    is_class = value.type.declaration and not (value.type.variable or value.type.dimensions)
    if is_class and not tested.dimensions and is_subclass(value.type, tested):
        return TRUE
    key = class_ or tested.name, tested.dimensions
    return m.script.apply(f"is_{m.number(key)}", BOOL, value.term)


def check(m: Machine, instruction: Check) -> None:
    fault, operands = instruction.fault, instruction.operands
    kinds = frozenset({instruction.throws})
    if fault in (Fault.STORE, Fault.UNTYPED):
        m.may_throw(kinds)
        return
    first = evaluate(m, operands[0])
    match fault:
        case Fault.NULL:
            condition = exists(first)
        case Fault.INDEX:
            condition = smt.within("0", evaluate(m, operands[1]), m.length(first))
        case Fault.DIVISION:
            condition = not_(eq(first, "0"))
        case Fault.SIZE:
            condition = le("0", first)
        case _:
            cast = Value(first, operands[0].parts[0].type)
            condition = or_(eq(first, "0"), is_instance(m, cast, operands[0].type))
    m.require(condition, kinds)
