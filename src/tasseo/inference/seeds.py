"""The objects that a project's tests build, as sequences for the explorer to start from.

A test's calls of the program are taken in order, as far as their arguments are constants or the
results of earlier ones. Whatever else the test does is passed over.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from tasseo.explorer.names import name_of
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.literals import convert
from tasseo.java.model import CHAR, Expr, Method, Type, Variable
from tasseo.java.subtypes import class_of, erased, own_type

MAX_SEEDS = 2000
_MAX_STATEMENTS = 40


class _UnknownError(Exception):
    """A value that no sequence can make."""


def seeds_of(tests: Iterable[Unit]) -> list[Any]:
    units = list(tests)
    all_tests = set(units)
    found = {json.dumps(each): each for unit in units for each in _sequences(unit, all_tests)}
    return list(found.values())[:MAX_SEEDS]


def _sequences(unit: Unit, tests: set[Unit]) -> Iterator[list[Any]]:
    for class_ in unit.classes:
        methods = [each for each in class_.methods if each.body]
        setups = [m for m in methods if m.kind != "method" or b"@Before" in (m.node.text or b"")]
        for method in methods:
            script = _Script(tests)
            for each in (*setups, method) if method not in setups else setups:
                script.read(each)
            if script.statements:
                yield script.statements[:_MAX_STATEMENTS]


class _Script:
    def __init__(self, tests: set[Unit]) -> None:
        self.statements: list[dict[str, Any]] = []
        self._tests = tests
        self._made: dict[Expr | Variable | None, int | None] = {}  # by the statement's number
        self._constants: dict[Variable | None, Expr] = {}

    def read(self, method: Method) -> None:
        for code in method.expressions:  # operands first
            if code.op == "=" and (variable := code.args[0].variable):
                self._constants[variable] = code.args[1]
                self._made[variable] = self._made.get(code.args[1])
            elif code.method is not None and unit_of(code.method.owner) not in self._tests:
                with suppress(_UnknownError):
                    self._call(code, code.method)

    def _call(self, code: Expr, callee: Method) -> None:
        operands, types = list(code.args), [each.type for each in callee.parameters]
        if callee.kind == "method" and not callee.is_static:
            if code.receiver is None:
                raise _UnknownError
            operands, types = [code.receiver, *operands], [own_type(callee.owner), *types]
        if callee.is_variadic or code.name in ("this", "super"):
            raise _UnknownError
        result = callee.result if callee.kind == "method" else own_type(callee.owner)
        statement = {
            "operation": name_of(callee),
            "parameters": list(map(_name, types)),
            "result": _name(result),
            "inputs": list(map(self._input, operands, types)),
        }
        self._made[code] = len(self.statements)
        self.statements.append(statement)

    def _input(self, code: Expr, wanted: Type) -> Any:
        if (number := self._made.get(code, self._made.get(code.variable))) is not None:
            return number
        code = code if code.value is not None else self._constants.get(code.variable, code)
        if code.value is not None:
            type_ = wanted if wanted.is_primitive else code.type
            value = convert(code.value, type_) if type_.is_primitive else code.value
            text = chr(value) if type_ == CHAR and isinstance(value, int) else value
            return [type_.boxed.name, text if isinstance(text, str) else json.dumps(text)]
        owner = code.variable.owner if code.variable and code.variable.role == "static" else None
        if owner is None or owner.is_library or unit_of(owner) in self._tests:
            raise _UnknownError
        field = {"operation": f"{owner.binary_name}#{code.name}", "parameters": [], "inputs": []}
        self.statements.append(field | {"result": _name(code.type)})
        return len(self.statements) - 1


def _name(type_: Type) -> str:
    """As `Class.getName` has it."""
    if type_.name == "void" or type_.is_primitive:
        return type_.name
    if (class_ := class_of(erased(type_))) is None:
        raise _UnknownError
    return class_.binary_name
