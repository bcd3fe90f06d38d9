"""Which of its parameters a method checks.

A method that checks a parameter has said which values it refuses, so the others are legal. One that
checks nothing leaves that to whatever it hands the value to.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from tasseo.java.code import expressions, walk
from tasseo.java.model import NULL, Block, Expr, If, Jump, Method, Variable

# Methods that are there to throw, as in `Objects`, Guava's `Preconditions` and Apache's `Validate`.
CHECK = re.compile(r"(check|require|validate|ensure|verify|isTrue|(in|ex)clusiveBetween)([A-Z].*)?")
_NULL_CHECK = re.compile(r".*No[nt]Null.*|notNull")
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
# A branch with more statements than this does some of the method's work, and is no guard.
_MAX_STEPS = {"return": 1, "throw": 2}
# Checks are followed through this many helpers.
_MAX_DEPTH = 3


def is_guarded(method: Method, parameter: Variable, depth: int = 0) -> bool:
    """Whether the method leaves early for some values of the parameter, other than null."""
    for condition, jump in _exits(method):
        tests = [e for e in _atoms(condition) if _mentions(e, parameter) and not _is_null_test(e)]
        if parameter.type.is_primitive:  # to rule out one value, or odd ones, sets no range
            tests = [each for each in tests if each.op not in ("==", "!=")]
        if tests and (jump == "throw" or any(_is_bound(each, parameter) for each in tests)):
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


def throws_itself(method: Method, exception: str, depth: int = 0) -> bool:
    """Whether the method, or a helper of it, makes an exception of that simple name."""
    return any(
        (call.op == "new" and call.type.name == exception)
        or (depth < _MAX_DEPTH and call.method and throws_itself(call.method, exception, depth + 1))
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
                steps = branch.statements if isinstance(branch, Block) else [branch]
                jump = steps[-1] if steps else None
                if isinstance(jump, Jump) and len(steps) <= _MAX_STEPS.get(jump.kind, 0):
                    yield statement.condition, jump.kind
        elif isinstance(statement, Jump) and statement.value and statement.value.op == "?:":
            test, *arms = statement.value.args
            # With work in both arms, as in a look-up before a formula, the test refuses nothing.
            if any(each.op == "literal" or not each.operands for each in arms):
                yield test, statement.kind


def _is_bound(test: Expr, parameter: Variable) -> bool:
    """As in `index >= size`. A comparison of two parameters bounds neither."""
    others = [each for each in test.args if each.variable is not parameter]
    is_given = any(each.variable and each.variable.role == "parameter" for each in others)
    return test.op in _ORDERINGS and len(others) == 1 and not is_given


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
