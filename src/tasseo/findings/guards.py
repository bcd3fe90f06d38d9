"""Which of its parameters a method checks.

A method that checks a parameter has said which values it refuses, so the others are legal. One that
checks nothing leaves that to whatever it hands the value to.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tasseo.java.code import expressions, walk
from tasseo.java.model import NULL, Block, Expr, If, Jump, Method, Statement, Variable

# Methods that are there to throw, as in `Objects`, Guava's `Preconditions` and Apache's `Validate`.
CHECK = re.compile(r"(check|require|validate|ensure|verify|isTrue|(in|ex)clusiveBetween)([A-Z].*)?")
_NULL_CHECK = re.compile(r".*No[nt]Null.*|notNull")
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
# Checks are followed through this many helpers.
_MAX_DEPTH = 3


def is_guarded(method: Method, parameter: Variable, depth: int = 0) -> bool:
    """Whether the method leaves early for some values of the parameter, other than null."""
    for condition, jump in _exits(method):
        tests = (each for each in _atoms(condition) if _mentions(each, parameter))
        if any(
            not _is_null_test(each) and (jump == "throw" or each.op in _ORDERINGS) for each in tests
        ):
            return True
    for call in _calls(method):
        for position, argument in enumerate(call.args):
            if not _mentions(argument, parameter) or _is_null_test(argument):
                continue
            callee = call.method
            if callee is None:
                if CHECK.fullmatch(call.name) and not _NULL_CHECK.fullmatch(call.name):
                    return True
            elif depth < _MAX_DEPTH and position < len(callee.parameters):
                is_passed = argument.variable is parameter or argument.op in _ORDERINGS | {"&&"}
                if is_passed and is_guarded(callee, callee.parameters[position], depth + 1):
                    return True
    return False


def is_refusing(method: Method, depth: int = 0) -> bool:
    """Whether the method, or a helper of it, throws under some condition other than a null."""
    for condition, jump in _exits(method):
        if jump == "throw" and not all(map(_is_null_test, _atoms(condition))):
            return True
    return any(
        depth < _MAX_DEPTH and is_refusing(call.method, depth + 1)
        if call.method
        else bool(CHECK.fullmatch(call.name)) and not _NULL_CHECK.fullmatch(call.name)
        for call in _calls(method)
    )


def tolerates_null(method: Method, parameter: Variable) -> bool:
    """Whether the method tests the parameter for null, and not in order to throw."""

    def is_test(each: Expr) -> bool:
        return _is_null_test(each) and any(side.variable is parameter for side in each.args)

    refusals = [condition for condition, jump in _exits(method) if jump == "throw"]
    refusals += (a for call in _calls(method) if CHECK.fullmatch(call.name) for a in call.args)
    is_tested = any(map(is_test, method.expressions)) and not parameter.is_reassigned
    return is_tested and not any(map(is_test, expressions(*refusals)))


def _exits(method: Method) -> Iterator[tuple[Expr, str]]:
    """The conditions under which it throws or returns at once."""
    for statement in walk(method.body):
        if isinstance(statement, If):
            for branch in (statement.then, statement.otherwise):
                if (jump := _last(branch)) and jump.kind in ("throw", "return"):
                    yield statement.condition, jump.kind
        elif isinstance(statement, Jump) and statement.value and statement.value.op == "?:":
            yield statement.value.args[0], statement.kind


def _last(statement: Statement | None) -> Jump | None:
    while isinstance(statement, Block) and statement.statements:
        statement = statement.statements[-1]
    return statement if isinstance(statement, Jump) else None


def _atoms(condition: Expr) -> Iterator[Expr]:
    if condition.op in ("&&", "||", "!"):
        for each in condition.args:
            yield from _atoms(each)
    else:
        yield condition


def _calls(method: Method) -> Iterator[Expr]:
    return (each for each in method.expressions if each.op in ("call", "new"))


def _mentions(expression: Expr, variable: Variable) -> bool:
    return any(each.variable is variable for each in expression.walk())


def _is_null_test(expression: Expr) -> bool:
    return expression.op in ("==", "!=") and any(each.type == NULL for each in expression.args)
