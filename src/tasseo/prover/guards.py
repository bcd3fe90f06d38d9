"""Guessing when a method throws, from its guards and from those of the helpers that it calls.

The paths from the entry are followed, but for those inside loops, with each value written as Java
over the state on entry. The guesses may be wrong, since each is then proved or dropped.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tasseo.analysis.exceptions import escaping
from tasseo.analysis.facts import Facts
from tasseo.analysis.jdk_calls import JdkCall
from tasseo.ir import graph as ir
from tasseo.ir import values
from tasseo.ir.values import Op
from tasseo.java.model import BOOLEAN, CHAR, STRING, Class, Method, Type, Variable

# Paths multiply, so the search gives up on a method after this many steps.
MAX_STEPS = 2000
MAX_DEPTH = 3
# A longer condition is no help to a reader.
MAX_LENGTH = 120

_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< <= > >= instanceof", "<< >> >>>", "+ -", "* / %")
_PRECEDENCE = {op: level for level, ops in enumerate(_LEVELS) for op in ops.split()}
_UNARY, _PRIMARY = len(_LEVELS), len(_LEVELS) + 1
_CONSTANT = r"(?:-?\d+L?|[A-Z][\w.]*\.[A-Z_]+)"
_LIMITS = {
    limit: f"{box}.{name}_VALUE"
    for box, bits in (("Integer", 31), ("Long", 63))
    for name, limit in (("MIN", -(2**bits)), ("MAX", 2**bits - 1))
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class _Java(NamedTuple):
    text: str
    precedence: int = _PRIMARY
    opposite: _Java | None = None

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    def negated(self) -> _Java:
        other = self.opposite or _Java(f"!{self.within(_UNARY)}", _UNARY)
        return other._replace(opposite=self._replace(opposite=None))


_TRUE = _Java("true", opposite=_Java("false"))


def _joined(left: _Java, op: str, right: _Java, is_total: bool = True) -> _Java:
    """`is_total` is false for an order of doubles, where `!(a < b)` is not `a >= b`."""
    level = _PRECEDENCE[op]

    def written(symbol: str) -> _Java:
        return _Java(f"{left.within(level)} {symbol} {right.within(level + (level > 1))}", level)

    has_opposite = op in _OPPOSITES and (is_total or op in ("==", "!="))
    return written(op)._replace(opposite=written(_OPPOSITES[op]) if has_opposite else None)


class _Throw(NamedTuple):
    when: _Java
    exception: Type
    origin: tuple[object, ...]  # the place that throws, and the calls that lead there


class _Outcome(NamedTuple):
    throws: list[_Throw]
    is_certain: bool = False  # no path from here returns


@dataclass(frozen=True)
class _Path:
    """What is missing from `known` cannot be written in terms of the state on entry."""

    root: Class  # in whose terms the conditions are written
    method: Method
    loops: dict[ir.Block, ir.Loop]  # by their heads
    known: dict[Variable, _Java | None]
    this: _Java | None
    resume: Callable[[_Java | None, bool], _Outcome]  # the caller, given the result and `is_dirty`
    calls: tuple[object, ...] = ()
    handlers: tuple[ir.Handler, ...] = ()
    is_dirty: bool = False  # the heap may have changed


def guess_throws(facts: Facts, method: Method) -> list[tuple[Type, str]]:
    """Exceptions with their conditions, in the order in which the method tests them."""
    arguments: list[_Java | None] = [_Java(each.name) for each in method.parameters]
    this = _Java("this") if method.kind == "method" else None
    start = _Path(method.owner, method, {}, {}, this, lambda *_: _Outcome([]))
    found: dict[tuple[object, ...], _Throw] = {}
    for each in _Search(facts).enter(start, arguments).throws:
        first = found.setdefault(each.origin, each)
        if first is not each:
            found[each.origin] = first._replace(when=_joined(first.when, "||", each.when))
    guesses = ((each.exception, each.when.text) for each in found.values())
    short = [each for each in dict.fromkeys(guesses) if len(each[1]) <= MAX_LENGTH]
    return [
        (exception, when)
        for exception, when in short
        if not any(other == exception and when.endswith(f" && {wider}") for other, wider in short)
    ]


class _Search:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._steps = facts, 0

    def enter(self, path: _Path, arguments: list[_Java | None]) -> _Outcome:
        graph = self._facts.graph(path.method)
        if graph is None:
            return path.resume(None, True)
        loops = {each.head: each for each in graph.order if isinstance(each, ir.Loop)}
        known = dict(zip(graph.parameters, arguments, strict=True))
        return self._from(graph.entry, 0, replace(path, loops=loops, known=known))

    def _from(self, block: ir.Block, start: int, path: _Path) -> _Outcome:
        found: list[_Throw] = []
        self._steps += len(block.instructions) - start + 1
        if self._steps > MAX_STEPS:
            return _Outcome([])
        if block in path.loops:
            return self._skip(path.loops[block], path)
        for index, step in enumerate(block.instructions[start:], start):
            callees = None
            if isinstance(step, ir.Call):
                callees = self._facts.resolver.callees(step, path.method.owner)
                is_followed = len(path.calls) < MAX_DEPTH and step.dispatch is not ir.Dispatch.NEW
                if is_followed and isinstance(callees, tuple) and len(callees) == 1:
                    rest = self._call(step, callees[0], block, index, path)
                    return _Outcome(found + rest.throws, rest.is_certain)
            for exception, when in _failures(step, callees, path):
                found += _thrown(when, ir.Thrown(exception, True), step, block, path)
            path = self._after(step, callees, path)
        rest = self._leave(block, path)
        return _Outcome(found + rest.throws, rest.is_certain)

    def _skip(self, loop: ir.Loop, path: _Path) -> _Outcome:
        inside = list(ir.blocks(loop))
        ways = {target: None for each in ir.blocks(*loop.test) for target in ir.successors(each)}
        after = next((each for each in ways if each not in inside), None)
        if after is None or any(isinstance(each.exit, ir.Return) for each in inside):
            return path.resume(None, True)
        effects = self._facts.summaries.of_code(path.method, inside)
        known, is_dirty = path.known | dict.fromkeys(effects.locals), not effects.is_pure
        return self._from(after, 0, replace(path, known=known, is_dirty=path.is_dirty or is_dirty))

    def _after(self, step: ir.Instruction, callees: object, path: _Path) -> _Path:
        if isinstance(step, ir.Assign) and isinstance(step.target, values.Local):
            return replace(
                path, known=path.known | {step.target.variable: _written(step.value, path)}
            )
        if isinstance(step, ir.Assign):  # a new object's fields were not there on entry
            return replace(path, is_dirty=path.is_dirty or path.method.kind == "method")
        if not isinstance(step, ir.Call):
            return path
        is_pure = isinstance(callees, JdkCall) and callees.changed is None
        known = (
            path.known | {step.result: _result(step, callees, path)} if step.result else path.known
        )
        return replace(path, known=known, is_dirty=path.is_dirty or not is_pure)

    def _call(
        self, call: ir.Call, callee: Method, block: ir.Block, index: int, path: _Path
    ) -> _Outcome:
        def resume(result: _Java | None, is_dirty: bool) -> _Outcome:
            known = path.known | {call.result: result} if call.result else path.known
            return self._from(block, index + 1, replace(path, known=known, is_dirty=is_dirty))

        this = _written(call.receiver, path) if call.receiver else None
        handlers, calls = block.handlers + path.handlers, (*path.calls, call)
        inner = _Path(path.root, callee, {}, {}, this, resume, calls, handlers, path.is_dirty)
        return self.enter(inner, [_written(each, path) for each in call.arguments])

    def _leave(self, block: ir.Block, path: _Path) -> _Outcome:
        exit_ = block.exit
        if isinstance(exit_, ir.Goto):
            return self._from(exit_.target, 0, path)
        if isinstance(exit_, ir.Return):
            return path.resume(_written(exit_.value, path) if exit_.value else None, path.is_dirty)
        if isinstance(exit_, ir.Throw):
            found = _thrown(_TRUE, exit_.throws, exit_, block, path) if exit_.value else []
            return _Outcome(found, is_certain=bool(found))
        is_assert = isinstance(exit_.condition, values.Operation) and not exit_.condition.operands
        condition = _TRUE.negated() if is_assert else _written(exit_.condition, path)
        if condition and condition.text in ("true", "false"):
            return self._from(
                exit_.if_true if condition.text == "true" else exit_.if_false, 0, path
            )
        sides = [
            (condition, self._from(exit_.if_true, 0, path)),
            (condition and condition.negated(), self._from(exit_.if_false, 0, path)),
        ]
        return _merged(*sorted(sides, key=lambda side: not side[1].is_certain))


def _merged(
    first: tuple[_Java | None, _Outcome], second: tuple[_Java | None, _Outcome]
) -> _Outcome:
    """A guard that always throws is left out of the later conditions, as it comes first anyway."""
    found = []
    for (condition, own), (_, other) in ((first, second), (second, first)):
        is_guarded = other.is_certain and not own.is_certain
        for each in own.throws:
            if is_guarded or each in other.throws or _is_settled(condition, each.when):
                found.append(each)
            elif condition is not None:
                is_plain = each.when.text == "true"
                found.append(
                    each._replace(
                        when=condition if is_plain else _joined(condition, "&&", each.when)
                    )
                )
    return _Outcome(list(dict.fromkeys(found)), first[1].is_certain and second[1].is_certain)


def _is_settled(condition: _Java | None, later: _Java) -> bool:
    """Whether it compares a value with a constant, and the later condition gives that value."""
    compared = condition and re.fullmatch(rf"(\S+) (?:[<>]=?|!=) {_CONSTANT}", condition.text)
    parts = later.text.split(" && ") if compared and " || " not in later.text else []
    return any(
        re.fullmatch(rf"{re.escape(compared[1])} == {_CONSTANT}", each)
        for each in parts
        if compared
    )


def _thrown(
    when: _Java, thrown: ir.Thrown, place: object, block: ir.Block, path: _Path
) -> list[_Throw]:
    handlers = block.handlers + path.handlers
    is_out = thrown != ir.ANYTHING and escaping(frozenset({thrown}), handlers)
    return [_Throw(when, thrown.type, (*path.calls, place))] if is_out else []


def _failures(step: ir.Instruction, callees: object, path: _Path) -> list[tuple[Type, _Java]]:
    """Of the JVM's own checks, and of calls into the JDK."""
    if isinstance(step, ir.Call) and isinstance(callees, JdkCall) and callees.row:
        named = (
            (Type(name), _clause(when, step, callees, path)) for name, when in callees.row.throws
        )
        return [(exception, when) for exception, when in named if when]
    operands = (
        [_written(each, path) for each in step.operands] if isinstance(step, ir.Check) else []
    )
    if not isinstance(step, ir.Check) or not operands or None in operands:
        return []
    first, last = (operands[end] or _TRUE for end in (0, -1))
    zero, length = _Java("0"), _Java(f"{first.within(_PRIMARY)}.length")
    conditions = {
        ir.Fault.NULL: _joined(first, "==", _Java("null")),
        ir.Fault.INDEX: _joined(_joined(last, "<", zero), "||", _joined(last, ">=", length)),
        ir.Fault.DIVISION: _joined(first, "==", zero),
        ir.Fault.SIZE: _joined(first, "<", zero),
    }
    if last.text.isdigit():
        conditions[ir.Fault.INDEX] = _joined(length, "<=" if last.text != "0" else "==", last)
    # Whoever reads a field that is null has a bug, and no contract.
    is_own_fault = step.fault is ir.Fault.NULL and not first.text.isidentifier()
    when = None if is_own_fault or first.text == "this" else conditions.get(step.fault)
    return [(step.throws.type, when)] if when else []


def _clause(clause: str, call: ir.Call, known: JdkCall, path: _Path) -> _Java | None:
    """A clause of the JDK's table, with the call's operands for its names."""
    assert known.row is not None
    names = dict(zip(known.row.parameter_names, call.arguments, strict=False))
    names |= dict.fromkeys(("this", "old"), call.receiver) if call.receiver else {}
    used = {
        name: _written(names[name], path) for name in re.findall(r"\w+", clause) if name in names
    }
    if None in used.values() or (path.is_dirty and "size" in clause):
        return None
    text = re.sub(
        r"(?<![.\w])\w+", lambda w: (used.get(w[0]) or _Java(w[0])).within(_PRIMARY), clause
    )
    return _Java(
        text, _PRIMARY if clause in names else -1 if "?" in clause else 0 if "||" in clause else 2
    )


def _result(call: ir.Call, callees: object, path: _Path) -> _Java | None:
    """The call itself, if it is the JDK's and a claim can make it again."""
    row = callees.row if isinstance(callees, JdkCall) else None
    if not isinstance(callees, JdkCall) or row is None or "returns" not in row or "writes" in row:
        return None
    if row.clauses["returns"][0] in row.parameter_names:
        return _clause(row.clauses["returns"][0], call, callees, path)
    holder = _written(call.receiver, path) if call.receiver else _Java(row.owner)
    arguments = [each.text for value in call.arguments if (each := _written(value, path))]
    if (
        holder is None
        or len(arguments) < len(call.arguments)
        or (path.is_dirty and row.owner != "String" and call.receiver)
    ):
        return None
    return _Java(f"{holder.within(_PRIMARY)}.{row.name}({', '.join(arguments)})")


def _written(value: values.Value, path: _Path) -> _Java | None:
    parts = [each for part in value.parts if (each := _written(part, path))]
    if len(parts) < len(value.parts) or sum(len(each.text) for each in parts) > MAX_LENGTH:
        return None
    match value:
        case values.Literal():
            return _literal(value, path.root)
        case values.Local():
            return path.known.get(value.variable)
        case values.This():
            return path.this if value.is_own else None
        case values.Field(variable=field) if field.owner:
            holder = parts[0].within(_PRIMARY) if parts else field.owner.path
            is_fixed = not path.is_dirty or "final" in field.modifiers
            return _Java(f"{holder}.{field.name}") if is_fixed else None
        case values.Element() if not path.is_dirty:
            return _Java(f"{parts[0].within(_PRIMARY)}[{parts[1].text}]")
        case values.Operation(is_untyped=False):
            return _operation(value, parts)
    return None


def _literal(literal: values.Literal, reader: Class) -> _Java | None:
    value, source = literal.value, literal.source
    if literal.type == BOOLEAN:
        return _TRUE if value else _TRUE.negated()
    if value is None or (literal.type == STRING and str(value).isalnum()):
        return _Java("null" if value is None else f'"{value}"')
    if isinstance(value, str) or not abs(value) < float("inf"):
        return None
    field = source.variable if source and source.op == "field" else None
    if field and field.owner and field.owner.top is reader.top and field.role == "static":
        return _Java(f"{field.owner.path}.{field.name}")
    if isinstance(value, int) and value in _LIMITS:
        return _Java(_LIMITS[value])
    if source and source.type == CHAR and chr(int(value)).isalnum() and value < 128:
        return _Java(f"'{chr(int(value))}'")
    is_int = value == int(value) and abs(value) < 2**31
    return _Java(repr(int(value)) if is_int else f"{value!r}{'L' * isinstance(value, int)}", _UNARY)


def _operation(value: values.Operation, parts: list[_Java]) -> _Java | None:
    op, given = value.op, value.operands[0].type if parts else value.type
    match op:
        case Op.NOT:
            return parts[0].negated()
        case Op.NEGATE:
            return _Java(f"-{parts[0].within(_PRIMARY)}", _UNARY)
        case Op.LENGTH:
            return _Java(f"{parts[0].within(_PRIMARY)}.length")
        case Op.CONVERT if value.source and value.source.op == "cast":
            return _Java(f"({value.type}) {parts[0].within(_PRIMARY)}", _UNARY)
        case Op.CONVERT | Op.BOX | Op.UNBOX:
            return parts[0]
    if op.value not in _PRECEDENCE or len(parts) != 2:
        return None
    return _joined(parts[0], op.value, parts[1], given.is_integral or not given.is_primitive)
