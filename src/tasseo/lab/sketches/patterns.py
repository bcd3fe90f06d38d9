"""The statement patterns in one method: each loop or `try`, with the locals that it works on.

Names, braces, capacities, lengths kept in locals and the spelling of an increment are normalised,
so that two authors who had the same thought give the same pattern.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tasseo.java.model import (
    ASSIGNMENTS,
    STEPS,
    Block,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Try,
    Type,
    Variable,
)
from tasseo.lab.sketches.idioms import MAX_PARAMETERS, NoIdiomError, TooLongError, Writer, spelled

# More lines than these are somebody's own code and no pattern.
MAX_LINES = 10

INDENT = "    "

# What a pattern may make and then change, by the type that it is declared with.
_MADE = {
    "StringBuilder": "StringBuilder",
    "StringBuffer": "StringBuilder",
    "ArrayList": "List",
    "LinkedList": "List",
    "HashSet": "Set",
    "HashMap": "Map",
}
_CHANGES = frozenset({"add", "addAll", "append", "insert", "merge", "put", "reverse", "set"})
_LENGTHS = ("length", "size")
_CAUGHT = frozenset({"ArithmeticException", "DateTimeParseException", "NumberFormatException"})


class Pattern(NamedTuple):
    header: str
    """`RESULT (PARAMETERS)`, whose parameters are `a`, `b` and `c`."""
    lines: tuple[str, ...]
    """Its locals are `v1`, `v2` and so on."""
    names: tuple[tuple[str, str], ...]
    """What this author called each of those variables."""


def patterns_in(method: Method) -> tuple[Pattern, ...]:
    statements = method.body.statements if method.body else []
    found = []
    for place, statement in enumerate(statements):
        if isinstance(statement, Loop | Try):
            with suppress(NoIdiomError, TooLongError):
                found.append(
                    _pattern(method, statements[:place], statement, statements[place + 1 :])
                )
    return tuple(found)


def _pattern(
    method: Method, before: Sequence[Statement], core: Statement, after: Sequence[Statement]
) -> Pattern:
    """The core, after the declarations of what it changes, and then the value that it is for."""
    lengths = {
        each.variable: each.assignment.args[1]
        for each in before
        if isinstance(each, Declare) and each.assignment and not each.variable.is_reassigned
        if each.assignment.args[1].op == "length" or each.assignment.args[1].name in _LENGTHS
    }
    probe = _StatementWriter(lengths)
    for each in before:
        if isinstance(each, Declare):
            probe.own(each)
    probe.statement(core)
    declarations = [e for e in before if isinstance(e, Declare) and e.variable in probe.changed]
    between = before[before.index(declarations[0]) :] if declarations else ()
    if any(isinstance(each, Evaluate | Loop) for each in between):
        raise NoIdiomError  # which may have prepared those locals
    writer = _StatementWriter(lengths)
    lines = [line for each in (*declarations, core) for line in writer.statement(each)]
    match after:
        case [Jump(kind="return") as ending, *_]:
            lines += writer.statement(ending)
            result = spelled(method.result)
        case [] if isinstance(core, Try):
            result = spelled(method.result)
        case _ if len(declarations) == 1 and not writer.returns:
            variable = declarations[0].variable
            is_builder = variable.type.name in ("StringBuilder", "StringBuffer")
            lines.append(f"return {writer.locals[variable]}{'.toString()' * is_builder};")
            result = "String" if is_builder else spelled(variable.type)
        case _:
            raise NoIdiomError
    if result is None or len(lines) > MAX_LINES:
        raise NoIdiomError
    return writer.pattern(result, lines)


class _StatementWriter(Writer):
    """Writes statements that change only their own locals, and read only those and parameters."""

    def __init__(self, values: dict[Variable, Expr]) -> None:
        super().__init__(values)
        self.locals: dict[Variable, str] = {}
        self.changed: set[Variable] = set()
        self.returns = False
        self._made: set[Variable] = set()

    def pattern(self, result: str, lines: Sequence[str]) -> Pattern:
        if not 1 <= len(self._parameters) <= MAX_PARAMETERS:
            raise NoIdiomError
        slots = {key: name for key, (_, name) in self._parameters.items()} | self.locals
        names = ((slot, key.name) for key, slot in slots.items() if isinstance(key, Variable))
        parameters = ", ".join(map(" ".join, self._parameters.values()))
        return Pattern(f"{result} ({parameters})", tuple(lines), tuple(names))

    def own(self, declaration: Declare) -> str:
        if declaration.assignment and declaration.assignment.args[1].op in ("new", "new[]"):
            self._made.add(declaration.variable)
        return self._local(declaration.variable)

    def _local(self, variable: Variable) -> str:
        return self.locals.setdefault(variable, f"v{len(self.locals) + 1}")

    def statement(self, statement: Statement | None) -> list[str]:
        self._operations = 0
        match statement:
            case Block(statements=inner, label=None):
                return [line for each in inner for line in self.statement(each)]
            case Declare() | Evaluate():
                return [f"{self._clause(statement)};"]
            case If(condition=condition, then=then, otherwise=otherwise):
                lines = self._block(f"if ({self._operand(condition)})", then)
                return lines[:-1] + self._block("} else", otherwise) if otherwise else lines
            case Loop(labels=(), body=body):
                return self._block(self._heading(statement), body)
            case Try(resources=[], body=body, catches=[(caught, handler)], cleanup=None):
                if caught.type.is_among(_CAUGHT):
                    attempt = self._block("try", body)[:-1]
                    return attempt + self._block(f"}} catch ({caught.type} e)", handler)
            case Jump(kind="return", value=Expr() as value):
                self.returns = True
                return [f"return {self._operand(value)};"]
            case Jump(kind="break" | "continue" as kind, label=None):
                return [f"{kind};"]
        raise NoIdiomError

    def _block(self, heading: str, body: Statement) -> list[str]:
        return [f"{heading} {{", *(INDENT + line for line in self.statement(body)), "}"]

    def _heading(self, loop: Loop) -> str:
        if loop.item and loop.items:
            items = self._operand(loop.items)
            return f"for ({_declared(loop.item.type)} {self._local(loop.item)} : {items})"
        if loop.kind == "while" and loop.condition:
            return f"while ({self._operand(loop.condition)})"
        if loop.kind == "for" and loop.condition and len(loop.setup) == len(loop.updates) == 1:
            start, test = self._clause(loop.setup[0]), self._operand(loop.condition)
            return f"for ({start}; {test}; {self._effect(loop.updates[0])})"
        raise NoIdiomError

    def _clause(self, statement: Statement) -> str:
        match statement:
            case Evaluate(expression=expression):
                return self._effect(expression)
            case Declare(variable=variable, assignment=Expr(args=(_, value))):
                code = re.sub(r"^(\d+)(\.0|L)$", r"\1", self._operand(value))
                return f"{_declared(variable.type)} {self.own(statement)} = {code}"
        raise NoIdiomError

    def _effect(self, expression: Expr) -> str:
        target, op = expression.target, expression.op
        if target is None:
            return self._operand(expression)
        self._change(target if target.op != "index" else target.args[0], target.op == "index")
        place = self._operand(target)
        if op in STEPS:
            return place + ("++" if STEPS[op] > 0 else "--")
        code = f"{place} {op} {self._operand(expression.args[1])}"
        code = re.sub(r"^(\w+) = \1 ([-+*/%^|&]) ([\w.\[\]()]+)$", r"\1 \2= \3", code)
        return re.sub(r" ([-+])= 1$", r"\1\1", code)

    def _change(self, subject: Expr, is_object: bool) -> None:
        """Notes a write. An object may be changed only if the pattern made it."""
        if subject.op != "local" or not subject.variable:
            raise NoIdiomError
        if is_object != (subject.variable in self._made):
            raise NoIdiomError
        self.changed.add(subject.variable)

    def _operand(self, expression: Expr, least: int = 0) -> str:
        if expression.op == "literal" or expression.value is not None:
            return super()._operand(expression, least)
        if expression.variable in self._values:
            return self._operand(self._values[expression.variable], least)
        if expression.op == "local" and expression.variable:
            return self.locals.get(expression.variable) or super()._operand(expression, least)
        if expression.op in ASSIGNMENTS:
            raise NoIdiomError
        code, precedence = self._operation(expression)
        return code if precedence >= least else f"({code})"

    def _primary(self, expression: Expr) -> str:
        made, receiver = expression.type.name, expression.receiver
        if expression.op == "new" and expression.type.is_among(_MADE):
            if all(each.type.is_integral for each in expression.args):
                is_builder = _MADE[made] == "StringBuilder"
                return "new StringBuilder()" if is_builder else f"new {made}<>()"
        elif expression.op == "new[]" and expression.type.dimensions == len(expression.args) == 1:
            return f"new {_declared(expression.type.element)}[{self._operand(expression.args[0])}]"
        elif expression.op == "call" and receiver and expression.name in _CHANGES:
            if root := next(
                (each for each in _receivers(receiver) if each.variable in self._made), None
            ):
                self._change(root, is_object=True)
                return (
                    f"{self._operand(receiver)}.{expression.name}({self._listed(expression.args)})"
                )
        elif receiver and receiver.type.name == "StringBuffer" and expression.name == "toString":
            return f"{self._operand(receiver)}.toString()"
        return super()._primary(expression)


def _receivers(expression: Expr) -> Iterator[Expr]:
    """Those of a chain of appends, down to the builder."""
    yield expression
    if expression.name == "append" and expression.receiver:
        yield from _receivers(expression.receiver)


def _declared(type_: Type) -> str:
    if type_.is_among(_MADE):
        type_ = Type(_MADE[type_.name], type_.arguments)
    if name := "StringBuilder" if type_.name == "StringBuilder" else spelled(type_):
        return name
    raise NoIdiomError
