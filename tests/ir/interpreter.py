"""Runs lowered code on real values, so that a JVM can judge the lowering. It guesses nothing."""

import operator
from dataclasses import dataclass, field
from functools import cache

from tasseo.ir import graph as ir
from tasseo.ir.graph import Dispatch, Fault, Hook
from tasseo.ir.lowering import lower
from tasseo.ir.values import Element, Field, Literal, Local, Op, This
from tasseo.java.literals import wrap
from tasseo.java.model import Type
from tasseo.java.type_names import BITS, BOXES

ABOVE = {
    **dict.fromkeys(
        [fault.value.type.name for fault in Fault] + ["IllegalStateException"], "RuntimeException"
    ),
    **dict.fromkeys([*BOXES, "String", "Throwable"], "Object"),
    "RuntimeException": "Exception",
    "AssertionError": "Error",
    "Exception": "Throwable",
    "Error": "Throwable",
}
PLAIN = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1),
    Op.REMAINDER: lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.GREATER: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.NEGATE: operator.neg,
    Op.NOT: operator.not_,
    Op.CONVERT: int,
    Op.UNBOX: lambda box: box.content,
    Op.CAST: lambda reference: reference,
    Op.LENGTH: lambda array: len(array.content),
    Op.SAME_TEXT: operator.eq,
    Op.SAME_CONSTANT: operator.is_,
    Op.ASSERTING: lambda: True,
}


@dataclass(eq=False)
class Object:
    type: Type
    content: object = field(default_factory=dict)


class ThrownError(Exception):
    pass


def is_subtype(type_, other):
    if type_.dimensions and other.dimensions:
        return is_subtype(type_.element, other.element)
    if type_.dimensions or other.dimensions:
        return str(other) == "Object"
    names = [each.name for each in type_.declaration.ancestry()] if type_.declaration else []
    name = type_.name
    while name:
        names.append(name)
        name = ABOVE.get(name)
    return other.name in (*names, "Object")


def is_instance(value, type_):
    return value is not None and is_subtype(getattr(value, "type", Type("String")), type_)


def zero(type_):
    return False if str(type_) == "boolean" else 0 if type_.is_primitive else None


def text(value, type_):
    if isinstance(value, Object):
        value, type_ = value.content, value.type.unboxed
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return chr(value) if type_.name == "char" else str(value)


def new_array(type_, size, *sizes):
    fill = (lambda: new_array(type_.element, *sizes)) if sizes else (lambda: zero(type_.element))
    return Object(type_, [fill() for _ in range(size)])


class Machine:
    def __init__(self):
        self.statics, self.begun, self.graph = {}, set(), cache(lower)

    def initialize(self, class_):
        if class_ is not None and class_ not in self.begun:
            self.begun.add(class_)
            self.initialize(class_.superclass)
            self.call(find(class_, "<clinit>", inherited=False), None)

    def call(self, method, this, *arguments):
        if method is not None and method.body is not None:
            locals_ = dict(zip(method.parameters, arguments, strict=True))
            return Frame(self, method, this, locals_).run(self.graph(method))
        return None

    def construct(self, class_, constructor, this, *arguments):
        if constructor is not None and constructor.body is not None:
            self.call(constructor, this, *arguments)
        elif class_ is not None:
            above = class_.superclass
            self.construct(above, above and find(above, above.name, inherited=False), this)
            self.call(find(class_, "<init>", inherited=False), this)
            this.content |= dict(zip(class_.fields.values(), arguments, strict=False))

    def send(self, this, name):
        return self.call(find(this.type.declaration, name), this)


def find(class_, name, count=0, inherited=True):
    methods = (m for each in (class_.ancestry() if inherited else [class_]) for m in each.methods)
    return next((m for m in methods if m.name == name and len(m.parameters) == count), None)


class Frame:
    def __init__(self, machine, method, this, locals_):
        self.machine, self.method, self.this, self.locals = machine, method, this, locals_

    def run(self, graph):
        block = graph.entry
        while True:
            try:
                for instruction in block.instructions:
                    self.step(instruction)
                match block.exit:
                    case ir.Goto(target):
                        block = target
                    case ir.Branch(condition, if_true, if_false):
                        block = {True: if_true, False: if_false}[self.value(condition)]
                    case ir.Return(value):
                        return value and self.value(value)
                    case ir.Throw(value, throws):
                        thrown = self.value(value) if value else Object(throws.type)
                        assert is_instance(thrown, throws.type)
                        raise ThrownError(thrown)
            except ThrownError as error:
                (thrown,) = error.args
                for handler in block.handlers:
                    if not handler.types or any(is_instance(thrown, t) for t in handler.types):
                        block, self.locals[handler.variable] = handler.target, thrown
                        break
                else:
                    raise

    def step(self, instruction):
        match instruction:
            case ir.Assign(target, value):
                assert target.type == value.type or not target.type.is_primitive
                assert target.type.is_primitive == value.type.is_primitive
                holder, key = self.place(target)
                holder[key] = self.value(value)
            case ir.Drop(variables):
                self.locals = {v: x for v, x in self.locals.items() if v not in variables}
            case ir.Check(fault, operands) if not self.passes(fault, *operands):
                raise ThrownError(Object(fault.value.type))
            case ir.NewArray(result, sizes, elements):
                values = [self.value(each) for each in sizes or elements]
                made = new_array(result.type, *values) if sizes else Object(result.type, values)
                self.locals[result] = made
            case ir.Call():
                self.locals[instruction.result] = self.call(instruction)
            case ir.Implicit():
                values = map(self.value, instruction.operands)
                self.locals[instruction.result] = self.hook(instruction, *values)

    def passes(self, fault, *operands):
        first, second, *_ = *map(self.value, operands), None, None
        return {
            Fault.NULL: lambda: first is not None,
            Fault.INDEX: lambda: 0 <= second < len(first.content),
            Fault.DIVISION: lambda: first != 0,
            Fault.SIZE: lambda: first >= 0,
            Fault.CAST: lambda: first is None or is_instance(first, operands[0].type),
            Fault.STORE: lambda: second is None or is_instance(second, first.type.element),
            Fault.UNTYPED: lambda: True,
        }[fault]()

    def call(self, call):
        machine, method = self.machine, call.method
        arguments = [self.value(each) for each in call.arguments]
        this = call.receiver and self.value(call.receiver)
        if call.dispatch is Dispatch.NEW:
            made = Object(call.source.type)
            machine.construct(made.type.declaration, method, made, *arguments)
            return made
        if call.dispatch is Dispatch.CHAIN:
            class_ = method.owner if method else self.method.owner.superclass
            return machine.construct(class_, method, self.this, *arguments)
        if call.dispatch is Dispatch.VIRTUAL:
            method = find(this.type.declaration, method.name, len(arguments))
        assert method is not None, call.source.name
        return machine.call(method, this, *arguments)

    def hook(self, implicit, *values):
        machine, owner = self.machine, self.method.owner
        match implicit.hook:
            case Hook.INITIALIZE:
                return machine.initialize(implicit.type.declaration)
            case Hook.SUPER:
                above = owner.superclass
                return machine.construct(above, above and find(above, above.name), self.this)
            case Hook.INITIALIZERS:
                return machine.call(find(owner, "<init>", inherited=False), self.this)
            case Hook.CLOSE:
                return machine.send(values[0], "close")
            case Hook.ITERATOR:
                return machine.send(values[0], "iterator")
            case Hook.HAS_NEXT | Hook.NEXT:
                return machine.send(values[1], "next" if implicit.hook is Hook.NEXT else "hasNext")
            case Hook.COMPONENT:
                return values[0].content[
                    list(values[0].type.declaration.fields.values())[values[1]]
                ]
            case Hook.TO_STRING:
                return "null" if values[0] is None else machine.send(values[0], "toString")
        assert implicit.hook is Hook.SWITCH
        return None

    def place(self, place):
        match place:
            case Local():
                return self.locals, place.variable
            case Element():
                return self.value(place.array).content, self.value(place.index)
        holder = self.value(place.owner).content if place.owner else self.machine.statics
        holder.setdefault(place.variable, zero(place.type))
        return holder, place.variable

    def value(self, value):
        match value:
            case Literal():
                return value.value
            case This():
                return self.this
            case Local() | Field() | Element():
                holder, key = self.place(value)
                return holder[key]
        operands, types = [self.value(v) for v in value.operands], [v.type for v in value.operands]
        # What the front end cannot type, such as an iterator's item, is an object in these tests.
        assert not value.is_untyped or (value.op is Op.CONVERT and not value.type.is_primitive)
        match value.op:
            case Op.CONVERT if value.is_untyped:
                return operands[0]
            case Op.BOX:
                assert value.type.unboxed == types[0]
                return Object(value.type, operands[0])
            case Op.CONCATENATE:
                return "".join(map(text, operands, types))
            case Op.INSTANCE_OF:
                return is_instance(operands[0], value.tested)
            case Op.SHIFT_LEFT | Op.SHIFT_RIGHT | Op.SHIFT_UNSIGNED:
                bits = BITS[value.type.name]
                number = operands[0] % 2**bits if value.op is Op.SHIFT_UNSIGNED else operands[0]
                shift = operator.lshift if value.op is Op.SHIFT_LEFT else operator.rshift
                return wrap(shift(number, operands[1] % bits), value.type)
        assert len({each if each.is_primitive else None for each in types}) <= 1
        result = PLAIN[value.op](*operands)
        return wrap(result, value.type) if value.type.is_integral else result
