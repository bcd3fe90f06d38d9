"""Whether a value is one that the caller gave, and that nothing has checked since."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from tasseo.findings.guards import is_guarded
from tasseo.java.declarations import unit_of
from tasseo.java.model import COMPARISONS, Expr, Method, Variable

_SHIFTS = frozenset({"+", "-", "*", "<<", "/", ">>", ">>>", "neg"})
_COPIES = frozenset({"cast", "pos", "++x", "x++", "--x", "x--"})
# Calls of the JDK whose result is their receiver, or a part of it.
_VIEWS = frozenset({"get", "next", "intValue", "longValue", "ordinal", "trim", "strip"})
_PASSING = frozenset({"requireNonNull", "valueOf", "toIntExact", "checkNotNull", "notNull"})
_CLAMPS = frozenset({"min", "max", "abs"})


class Link(IntEnum):
    """How a value depends on what the caller gave. The closest comes first."""

    SAME = 0
    SHIFTED = 1  # by arithmetic that keeps a bad value bad, as `offset + i` does
    CLAMPED = 2  # on one side, as by `Math.min`
    NONE = 3  # the code's own, checked, or made anew, as by `%`, `indexOf` or `size()`


@dataclass(frozen=True, eq=False)
class Activation:
    """A running method. `calls` may have started it; without a `caller`, anyone may have."""

    method: Method
    caller: Activation | None = None
    calls: tuple[Expr, ...] = ()


def link_of(expression: Expr, activation: Activation) -> Link:
    return _Tracer().link(expression, activation)


class _Tracer:
    """Follows values back through every assignment, whatever their order."""

    def __init__(self) -> None:
        self._open: set[object] = set()  # what is being traced, so that cycles end
        self._closed: set[Variable] = set()

    def link(self, expression: Expr, at: Activation) -> Link:
        if expression.variable is not None:
            return self._variable(expression.variable, at)
        steps = self._steps(expression, at)
        links = [max(least, self.link(source, where)) for least, source, where in steps]
        return min(links, default=Link.NONE)

    def _steps(self, value: Expr, at: Activation) -> Iterator[tuple[Link, Expr, Activation]]:
        if value.op in _COPIES or value.op == "index":
            yield Link.SAME, value.args[0], at
        elif value.op in ("?:", "="):
            yield from ((Link.SAME, each, at) for each in value.args[1:])
        elif value.op.removesuffix("=") in _SHIFTS and value.type.unboxed.is_primitive:
            operands = value.args[:1] if value.op[0] in "/>" else value.args
            yield from ((Link.SHIFTED, each, at) for each in operands)
        elif value.op == "call":
            yield from self._result(value, at)

    def _result(self, call: Expr, at: Activation) -> Iterator[tuple[Link, Expr, Activation]]:
        callee = call.method
        if callee is None:
            if call.name in _VIEWS and call.receiver:
                yield Link.SAME, call.receiver, at
            elif call.name in _PASSING and call.args:
                yield Link.SAME, call.args[0], at
            elif call.name in _CLAMPS:
                yield from ((Link.CLAMPED, each, at) for each in call.args)
            elif call.name.endswith("Exact"):
                yield from ((Link.SHIFTED, each, at) for each in call.args)
        elif callee.is_implicit and (component := callee.owner.fields.get(callee.name)):
            yield Link.SAME, Expr("field", variable=component), at
        elif callee not in self._open:
            self._open.add(callee)
            inner = Activation(callee, at, (call,))
            yield from ((Link.SAME, each.value, inner) for each in callee.returns if each.value)
            self._open.remove(callee)

    def _variable(self, variable: Variable, at: Activation) -> Link:
        if variable in self._closed or variable.role == "static":
            return Link.NONE
        self._closed.add(variable)
        if variable.role == "field":
            # A later call's failure is a poor guard. It is one for a position, but not for a zero.
            least = Link.SHIFTED if variable.type.is_primitive else Link.SAME
            return max(least, self._field(variable))
        if variable in at.method.parameters and is_guarded(at.method, variable):
            return Link.NONE
        return min(self._local(variable, at), default=Link.NONE)

    def _local(self, variable: Variable, at: Activation) -> Iterator[Link]:
        method = at.method
        if variable in method.parameters:
            yield self._parameter(method.parameters.index(variable), at)
        yield from (self.link(each, at) for each in _writes(method, variable))
        for loop in method.loops:
            if loop.item is variable and loop.items:
                yield self.link(loop.items, at)
            for test in loop.condition.walk() if loop.condition else ():
                if test.op in COMPARISONS and any(a.variable is variable for a in test.args):
                    yield from (max(Link.SHIFTED, self.link(each, at)) for each in test.args)

    def _parameter(self, position: int, at: Activation) -> Link:
        if at.caller is not None:
            passed = [(call, at.caller) for call in at.calls]
        elif "private" in at.method.modifiers:
            users = unit_of(at.method.owner).methods
            passed = [
                (e, Activation(m)) for m in users for e in m.expressions if e.method is at.method
            ]
        else:
            return Link.SAME
        arguments = ((a, caller) for call, caller in passed for a in call.args[position:][:1])
        return min((self.link(*each) for each in arguments), default=Link.NONE)

    def _field(self, field: Variable) -> Link:
        """A field holds whatever a constructor or a setter has stored in it."""
        assert field.owner is not None
        links = [
            self.link(write.args[1], Activation(method))
            for method in unit_of(field.owner).methods
            for write in _writes(method, field)
            if write.op == "="
        ]
        if field.owner.kind == "record":
            for constructor in field.owner.declared("new"):
                namesakes = (each for each in constructor.parameters if each.name == field.name)
                links += (self._variable(each, Activation(constructor)) for each in namesakes)
        elif "public" in field.modifiers and "final" not in field.modifiers:
            return Link.SAME
        return min(links, default=Link.NONE)


def _writes(method: Method, variable: Variable) -> Iterator[Expr]:
    return (e for e in method.expressions if e.target and e.target.variable is variable)
