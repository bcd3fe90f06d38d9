"""Proving that two versions of a method without loops do the same.

Both run on the same symbols. A call that cannot be followed is an event: an unknown function of
all earlier events, the heap and its arguments. The versions are equivalent if they always have the
same events, and end in the same way with the same heap. So the proof takes for granted that a
callee means the same in both versions, which the caller has to see to. Strings and boxes count by
their contents, so code that compares their identity is not followed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tasseo.analysis.facts import Facts
from tasseo.ir import graph as ir
from tasseo.ir import values
from tasseo.ir.graph import Dispatch, Fault, Hook
from tasseo.ir.values import COMPARISONS, Op
from tasseo.java.model import BOOLEAN, Method, Type, Variable
from tasseo.java.subtypes import class_of, erased, erased_name, qualified_name
from tasseo.java.syntax import text_of
from tasseo.java.type_names import PRIMITIVES
from tasseo.symbolic import integers, smt
from tasseo.symbolic.smt import BOOL, INT, Detail, Script, Smt, and_, eq, exists, ite, not_, or_
from tasseo.symbolic.solver import Solver, new_context

# Paths are followed one by one, so a method with more instructions on all of them is given up.
MAX_STEPS = 4000
MAX_INLINED_DEPTH = 3

_CELLS = smt.array_of(INT)
_RETURNED, _THREW = "returned", "threw"


class Verdict(NamedTuple):
    is_equivalent: bool
    hints: Sequence[int] = ()  # numbers for which the solver sees them differ


class _BeyondError(Exception):
    """The code does something that this proof does not follow."""


@dataclass(frozen=True)
class _Path:
    """Every value is an integer: a boolean is 0 or 1, and of a double only its identity counts."""

    condition: Smt
    history: Smt
    locals: Mapping[Variable, Smt] = field(default_factory=dict)
    written: Mapping[str, Smt] = field(default_factory=dict)  # regions, since the last event
    ending: str | None = None
    value: Smt = "0"


class _Frame(NamedTuple):
    facts: Facts
    method: Method
    this: Smt
    depth: int


def compare(old: Method, new: Method, old_facts: Facts, new_facts: Facts) -> Verdict:
    same_header = old.modifiers == new.modifiers and str(old.result) == str(new.result)
    if not same_header or new.kind != "method":
        return Verdict(False)
    try:
        return _Comparison().verdict((old, old_facts), (new, new_facts))
    except (_BeyondError, RecursionError):
        return Verdict(False)


class _Comparison:
    def __init__(self) -> None:
        self._script = Script()
        self._numbers: dict[object, int] = {}
        self._regions: dict[str, str] = {}  # the sort of each that either version writes
        self._inputs: dict[Smt, None] = {}
        self._steps = 0

    def verdict(self, *versions: tuple[Method, Facts]) -> Verdict:
        script = self._script
        this, start = script.fresh(INT), _Path(smt.TRUE, script.fresh(INT))
        script.know(this, exists(this))
        arguments = [self._input(script.fresh(INT), p.type) for p in versions[0][0].parameters]
        for _ in range(2):  # the first time, only to learn which regions are written
            self._steps = 0
            old, new = (
                self._summary(list(self._run(_Frame(facts, method, this, 0), arguments, start)))
                for method, facts in versions
            )
        differs = script.define(BOOL, not_(and_(*map(eq, old, new))))
        hints: list[int] = []
        for detail in [Detail.CHEAP, Detail.EXACT] if script.has_costly_facts else [Detail.CHEAP]:
            solver = Solver(script, new_context(), detail)
            inputs = [solver.name(each, INT) for each in self._inputs]
            answer = solver.check([solver.name(differs)])
            if answer == "unsat":
                return Verdict(True)
            if answer == "sat":
                hints = [int(solver.value(each)) for each in inputs]
        return Verdict(False, hints)

    def _summary(self, paths: list[_Path]) -> list[Smt]:
        sorts = [INT, INT, INT, *self._regions.values()]
        chosen: list[Smt] = []
        for path in paths:
            own = [self._number(path.ending), path.value, path.history, *self._heap(path)]
            chosen = [
                self._script.define(sort, ite(path.condition, mine, other))
                for sort, mine, other in zip(sorts, own, chosen or own, strict=True)
            ]
        return chosen

    def _number(self, thing: object) -> Smt:
        """Not zero, and the same in both versions."""
        return str(self._numbers.setdefault(thing, len(self._numbers) + 1))

    def _function(self, key: object, type_: Type, *args: Smt) -> Smt:
        name = f"f_{self._number((key, len(args), _key_of(type_)))}"
        return self._admit(self._script.apply(name, INT, "0", *args), type_)

    def _admit(self, term: Smt, type_: Type) -> Smt:
        if type_.is_integral:
            return self._script.limit(term, *integers.range_of(type_))
        return self._script.limit(term, 0, 1) if type_ == BOOLEAN else term

    def _input(self, term: Smt, type_: Type) -> Smt:
        if type_.is_integral:
            self._inputs[term] = None
        return self._admit(term, type_)

    def _region(self, path: _Path, name: str, sort: str) -> Smt:
        function = f"h_{self._number(name)}"
        return path.written.get(name) or self._script.apply(function, sort, path.history)

    def _heap(self, path: _Path) -> list[Smt]:
        return [self._region(path, name, sort) for name, sort in self._regions.items()]

    def _event(self, path: _Path, key: object, args: Sequence[Smt]) -> _Path:
        sorts = " ".join([INT, *self._regions.values(), *[INT] * len(args)])
        name = f"e_{self._number((key, sorts))}"
        history = self._script.apply(name, INT, path.history, *self._heap(path), *args, sorts=sorts)
        return replace(path, history=history, written={})

    def _when(self, path: _Path, condition: Smt) -> Iterator[_Path]:
        if (both := and_(path.condition, condition)) != smt.FALSE:
            yield replace(path, condition=self._script.define(BOOL, both))

    def _run(self, frame: _Frame, arguments: Sequence[Smt], path: _Path) -> Iterator[_Path]:
        graph = _plain_graph(frame.facts, frame.method)
        if graph is None:
            raise _BeyondError
        start = replace(path, locals=dict(zip(graph.parameters, arguments, strict=True)))
        pending = [(graph.entry, start)]
        while pending:
            block, start = pending.pop()
            paths = [start]
            for step in block.instructions:
                paths = [
                    q for p in paths for q in ([p] if p.ending else self._step(frame, step, p))
                ]
            for each in paths:
                match None if each.ending else block.exit:
                    case None:
                        yield each
                    case ir.Goto(target):
                        pending.append((target, each))
                    case ir.Branch(condition, if_true, if_false):
                        test = exists(self._value(frame, condition, each))
                        pending += [(if_true, p) for p in self._when(each, test)]
                        pending += [(if_false, p) for p in self._when(each, not_(test))]
                    case ir.Return(value):
                        term = self._value(frame, value, each) if value else "0"
                        yield replace(each, ending=_RETURNED, value=term)
                    case ir.Throw(value) if value:
                        yield replace(each, ending=_THREW, value=self._value(frame, value, each))
                    case _:
                        raise _BeyondError

    def _step(self, frame: _Frame, step: ir.Instruction, path: _Path) -> Iterator[_Path]:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _BeyondError

        def terms(operands: Sequence[values.Value]) -> list[Smt]:
            return [self._value(frame, each, path) for each in operands]

        match step:
            case ir.Start() | ir.Drop() | ir.Returning():
                yield path
            case ir.Assign(values.Local() as target, value):
                yield _holding(path, target.variable, self._value(frame, value, path))
            case ir.Assign(target, value):
                name, sort = _region_of(target)
                self._regions[name] = sort
                *address, content = terms([*target.parts, value])
                stored = _stored(self._region(path, name, sort), address or ["0"], content)
                yield replace(
                    path, written={**path.written, name: self._script.define(sort, stored)}
                )
            case ir.Check(Fault.STORE, operands):
                yield self._event(path, Fault.STORE, terms(operands))
            case ir.Check(fault, operands) if fault is not Fault.UNTYPED:
                holds = self._passes(fault, operands[0].type, terms(operands))
                yield from (replace(p, ending=fault.name) for p in self._when(path, not_(holds)))
                yield from self._when(path, holds)
            case ir.NewArray(result, sizes, elements):
                key = "array", _key_of(result.type), len(sizes)
                yield self._called(path, key, terms(sizes + elements), result, is_new=True)
            case ir.Call(_, _, _, receiver, arguments):
                this = terms([receiver] if receiver else [])
                yield from self._call(frame, step, path, this, terms(arguments))
            case ir.Implicit(result, Hook.TO_STRING, operands) if result:
                yield self._called(path, Hook.TO_STRING, terms(operands), result)
            case ir.Implicit(_, Hook.INITIALIZE | Hook.SWITCH):
                if frame.facts.resolver.callees(step, frame.method.owner) == ():
                    yield path
                elif step.hook is Hook.INITIALIZE and step.type:
                    yield self._event(path, (step.hook, _key_of(step.type)), ())
                else:
                    raise _BeyondError
            case _:
                raise _BeyondError

    def _passes(self, fault: Fault, type_: Type, operands: list[Smt]) -> Smt:
        first = operands[0]
        match fault:
            case Fault.INDEX:
                return smt.within("0", operands[1], self._length(first))
            case Fault.SIZE:
                return smt.le("0", first)
            case Fault.CAST:
                return or_(eq(first, "0"), self._is_instance(first, type_))
        return exists(first)  # neither null nor, as a divisor, zero

    def _length(self, array: Smt) -> Smt:
        return self._script.limit(self._script.apply("length", INT, array), 0, 2**31 - 1)

    def _is_instance(self, reference: Smt, type_: Type) -> Smt:
        return exists(self._function(("is", _key_of(type_)), BOOLEAN, reference))

    def _call(
        self, frame: _Frame, call: ir.Call, path: _Path, this: list[Smt], arguments: list[Smt]
    ) -> Iterator[_Path]:
        declared, result = call.method or call.source.library, call.result
        if declared is None or call.dispatch in (Dispatch.UNKNOWN, Dispatch.CHAIN):
            raise _BeyondError
        owner, name = declared.owner, qualified_name(declared)
        if call.dispatch is Dispatch.NEW:
            made = class_of(call.source.type)
            is_inner = owner.outer and owner.kind == "class" and "static" not in owner.modifiers
            if made is not owner or owner.is_local or is_inner:  # it would capture more
                raise _BeyondError
        elif result and result.type.is_integral and (exact := _EXACT.get(name.partition("(")[0])):
            term = exact(self._script, result.type, *arguments)
            yield _holding(path, result, self._admit(self._script.define(INT, term), result.type))
            return
        elif call.method and frame.depth < MAX_INLINED_DEPTH:
            callee = frame.facts.dispatcher.callee(call.source)
            if callee and _plain_graph(frame.facts, callee):
                inner = _Frame(frame.facts, callee, this[0] if this else "0", frame.depth + 1)
                for each in self._run(inner, arguments, path):
                    back = replace(each, locals=path.locals, ending=None, value="0")
                    yield _holding(back, result, each.value) if each.ending == _RETURNED else each
                return
        kinds = tuple(each.type.name if each.type.is_primitive else "" for each in call.arguments)
        key = name, call.dispatch, kinds
        if call.dispatch is Dispatch.SUPER:
            key = f"{name} from {frame.method.owner.binary_name}", call.dispatch, kinds
        yield self._called(path, key, this + arguments, result, call.dispatch is Dispatch.NEW)

    def _called(
        self,
        path: _Path,
        key: object,
        args: list[Smt],
        result: Variable | None,
        is_new: bool = False,
    ) -> _Path:
        path = self._event(path, key, args)
        if result is None:
            return path
        term = self._function(("result", key), result.type, path.history)
        return _holding(path, result, self._script.know(term, exists(term) if is_new else smt.TRUE))

    def _value(self, frame: _Frame, value: values.Value, path: _Path) -> Smt:
        parts = [self._value(frame, each, path) for each in value.parts]
        match value:
            case values.Literal(value=None | bool() | int() as constant):
                return smt.number(int(constant or 0))
            case values.Literal():  # the same text is the same object
                return self._number((value.type.name, repr(value.value)))
            case values.Local() if value.variable in path.locals:
                return path.locals[value.variable]
            case values.This(is_own=True):
                return frame.this
            case values.Field() | values.Element():
                name, sort = _region_of(value)
                term = self._region(path, name, sort)
                for index in parts or ["0"]:
                    term = f"(select {term} {index})"
                if isinstance(value, values.Field) and "final" in value.variable.modifiers:
                    term = self._function(name, value.type, *parts)  # which no event changes
                return self._input(self._script.define(INT, term), value.type)
            case values.Operation(is_untyped=False):
                return self._admit(
                    self._script.define(INT, self._operation(value, parts)), value.type
                )
        raise _BeyondError

    def _operation(self, value: values.Operation, terms: list[Smt]) -> Smt:
        op, type_, script = value.op, value.type, self._script
        types = [each.type for each in value.operands]
        is_whole = all(each.is_integral or each == BOOLEAN for each in (type_, *types))
        if op in (Op.EQUAL, Op.UNEQUAL, Op.SAME_CONSTANT) and not types[0].is_primitive:
            if "0" not in terms and not any(map(_has_identity, types)):
                raise _BeyondError
            return _bit(smt.relate(terms[0], "!=" if op is Op.UNEQUAL else "==", terms[1]))
        match op:
            case Op.ASSERTING:
                raise _BeyondError
            case Op.CAST:
                return terms[0]
            case Op.LENGTH:
                return self._length(terms[0])
            case Op.INSTANCE_OF if value.tested:
                return _bit(and_(exists(terms[0]), self._is_instance(terms[0], value.tested)))
            case Op.NOT:
                return _bit(eq(terms[0], "0"))
            case _ if not is_whole:
                result = self._function((op, *map(_key_of, types)), type_, *terms)
                is_object = op in (Op.BOX, Op.CONCATENATE)
                return script.know(result, exists(result) if is_object else smt.TRUE)
            case Op.CONVERT:
                return integers.narrow(script, terms[0], type_)
            case Op.NEGATE:
                return integers.operate(script, "-", "0", terms[0], type_)
        if op in COMPARISONS:
            return _bit(smt.relate(terms[0], op.value, terms[1]))
        if type_ == BOOLEAN:
            left, right = map(exists, terms)
            junctions = {Op.AND: and_(left, right), Op.OR: or_(left, right)}
            return _bit(junctions.get(op, not_(eq(*terms))))
        return integers.operate(script, op.value, terms[0], terms[1], type_)


# The JDK's methods whose meaning on ints and longs is known, so that they are no events.
_EXACT: dict[str, Callable[..., Smt]] = {
    "java.lang.Math.min": lambda script, type_, a, b: ite(smt.le(a, b), a, b),
    "java.lang.Math.max": lambda script, type_, a, b: ite(smt.le(a, b), b, a),
    "java.lang.Math.abs": lambda script, type_, a: ite(
        smt.le("0", a), a, integers.operate(script, "-", "0", a, type_)
    ),
}


def _bit(condition: Smt) -> Smt:
    return {smt.TRUE: "1", smt.FALSE: "0"}.get(condition) or ite(condition, "1", "0")


def _holding(path: _Path, variable: Variable | None, term: Smt) -> _Path:
    return replace(path, locals={**path.locals, variable: term}) if variable else path


def _stored(region: Smt, address: list[Smt], content: Smt) -> Smt:
    first, *rest = address
    inner = _stored(f"(select {region} {first})", rest, content) if rest else content
    return f"(store {region} {first} {inner})"


def _plain_graph(facts: Facts, method: Method) -> ir.Graph | None:
    """The method's code, if it has no loop, no handler and no lock."""
    graph = facts.graph(method) if method.body or method.is_implicit else None
    is_locking = not method.is_implicit and "synchronized" in text_of(method.node)
    if graph is None or method.owner.is_local or is_locking:
        return None
    return None if any(isinstance(p, ir.Loop) or p.handlers for p in graph.order) else graph


def _key_of(type_: Type) -> str:
    """The type's name in any version."""
    type_ = erased(type_)
    class_ = class_of(replace(type_, dimensions=0))
    if class_ is None and type_.name not in (*PRIMITIVES, "null"):
        raise _BeyondError
    return (class_.binary_name if class_ else type_.name) + "[]" * type_.dimensions


def _has_identity(type_: Type) -> bool:
    """Whether a value of the type is certainly neither a string nor a box."""
    return bool(type_.dimensions or erased(type_).declaration)


def _region_of(place: values.Place) -> tuple[str, str]:
    """The name and sort of the part of the heap that holds a field or an element."""
    if not isinstance(place, values.Field):
        return f"{place.type.name if place.type.is_primitive else 'Object'}[]", smt.array_of(_CELLS)
    variable = place.variable
    if variable.owner is None or "volatile" in variable.modifiers or variable.may_be_constant:
        raise _BeyondError
    return f"{variable.owner.binary_name}#{variable.name} {erased_name(variable.type)}", _CELLS
