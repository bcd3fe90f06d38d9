"""The idioms in one method: its expressions over the JDK, with their variables abstracted.

A local that is assigned once is also read through, and `if (c) return a; return b;` is read as
`c ? a : b`, so that a few statements and the one expression that they spell out count together.
"""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tasseo.java.literals import quote
from tasseo.java.model import (
    UNKNOWN,
    Block,
    Declare,
    Expr,
    If,
    Jump,
    Method,
    Statement,
    Type,
    Variable,
)
from tasseo.lab.sketches.purity import CONTAINERS, VALUES, may_call, may_call_on_any, owner_of

MAX_PARAMETERS = 3

# A longer expression, or a longer text in one, is somebody's own code and no idiom.
MAX_OPERATIONS = 12
MAX_TEXT = 40

_LEVELS = ("?:", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
_PRECEDENCE = {op: level for level, ops in enumerate(_LEVELS) for op in ops.split()}
_UNARY = {"neg": "-", "!": "!", "~": "~"}
_PREFIX, _PRIMARY = len(_LEVELS), len(_LEVELS) + 1
_BITWISE = {"&", "|", "^"}
_SHIFTS = {"<<", ">>", ">>>"}

# The same call, as Java 17 spells it.
_RESPELLED = {
    ".collect(Collectors.toList())": ".toList()",
    "(Locale.ROOT)": "()",
    "(Locale.ENGLISH)": "()",
    "(Locale.US)": "()",
}
# What these collect has no order, so nothing may be computed from it.
_UNORDERED = re.compile(r"toSet|toMap|groupingBy|new Hash|keySet|entrySet|values\(")
_DEFAULT_CHARSET = re.compile(r"getBytes\(\)|new String\([^,]*\)")


class NoIdiomError(Exception):
    """An operand that raises this becomes a parameter."""


class TooLongError(Exception):
    pass


class Idioms(NamedTuple):
    """Each is `RESULT (PARAMETERS): EXPRESSION`, as in the search's tables of idioms."""

    returned: tuple[str, ...]
    """The method's results."""
    computed: tuple[str, ...]
    """Those and the other values that it computes whole, not as part of a longer idiom."""


def idioms_in(method: Method) -> Idioms:
    statements = method.body.statements if method.body else []
    values = {
        each.variable: each.assignment.args[1]
        for each in statements
        if isinstance(each, Declare) and each.assignment and not each.variable.is_reassigned
    }
    # The front end infers no type through a lambda, so the context has to say it.
    declared = {each.args[1]: each.type for each in method.expressions if each.op == "="}
    results = [*(jump.value for jump in method.returns), _returned(statements)]
    declared |= {result: method.result for result in results if result}

    covered: set[Expr] = set()

    def spellings(root: Expr) -> set[str]:
        is_known = root.type != UNKNOWN and not root.type.arguments
        result = spelled(root.type if is_known else declared.get(root, root.type))
        if result is None:
            return set()
        root = values.get(root.variable, root) if root.variable else root
        plain, found = Writer({}), set()
        with suppress(NoIdiomError, TooLongError):
            found.add(plain.idiom(root, result))
            covered.update(plain.covered)
        with suppress(NoIdiomError, TooLongError):
            found.add(Writer(values).idiom(root, result))
        return found

    returned = {idiom for result in results if result for idiom in spellings(result)}
    computed = set(returned)
    for root in reversed(method.expressions):  # the outermost first
        if root.operands and root not in covered:
            computed |= spellings(root)
    return Idioms(tuple(sorted(returned)), tuple(sorted(computed)))


def spelled(type_: Type) -> str | None:
    """A type as an idiom has it, if it can."""
    if type_.declaration or type_.is_unseen or type_.variable:
        return None
    if type_.name in CONTAINERS and type_.arguments and not type_.dimensions:
        variables = "KV" if type_.name == "Map" else "E"
        pairs = zip(type_.arguments, variables, strict=False)
        return f"{type_.name}<{', '.join(spelled(each) or name for each, name in pairs)}>"
    return str(type_) if type_.name in VALUES else None


def _returned(statements: Sequence[Statement]) -> Expr | None:
    """The value that some declarations, tests and returns come to."""
    match [each for each in statements if not isinstance(each, Declare)]:
        case [Jump(kind="return", value=value), *_]:
            return value
        case [Block(statements=inner)]:
            return _returned(inner)
        case [If(condition=condition, then=then, otherwise=otherwise), *rest]:
            first, second = _returned([then]), _returned([otherwise] if otherwise else rest)
            return first and second and Expr("?:", args=(condition, first, second))
    return None


class Writer:
    """Writes one expression, with a parameter for each operand that cannot be part of an idiom."""

    def __init__(self, values: dict[Variable, Expr]) -> None:
        self._values = values
        self.covered: set[Expr] = set()
        self._parameters: dict[Hashable, tuple[str, str]] = {}
        self._bound: dict[Variable, str] = {}
        self._operations = 0

    def idiom(self, root: Expr, result: str) -> str:
        code, _ = self._operation(root)
        for old, new in _RESPELLED.items():
            code = code.replace(old, new)
        if (
            not 1 <= len(self._parameters) <= MAX_PARAMETERS
            or _DEFAULT_CHARSET.search(code)
            or (_UNORDERED.search(code) and not result.startswith(("Set<", "Map<")))
        ):
            raise NoIdiomError
        return f"{result} ({', '.join(map(' '.join, self._parameters.values()))}): {code}"

    def _operand(self, expression: Expr, least: int = 0) -> str:
        if expression.value is not None or expression.op == "literal":
            return _literal(expression)
        if (variable := expression.variable) and variable in self._bound:
            return self._bound[variable]
        value = self._values.get(variable, expression) if variable else expression
        # A local that starts as a literal is a sample input, and an empty object is filled later.
        is_input = value.value is not None or (value.op == "new" and not value.args)
        inner = expression if is_input else value
        is_value = expression.op != "class" and expression.type.name != "boolean"
        type_ = spelled(expression.type) if is_value else None
        before = dict(self._parameters), self._bound, self._operations, set(self.covered)
        try:
            code, precedence = self._operation(inner)
            return code if precedence >= least else f"({code})"
        except NoIdiomError:
            self._parameters, self._bound, self._operations, self.covered = before
        if type_ is None or (self._bound and expression.op != "local"):
            raise NoIdiomError
        key = variable or expression
        return self._parameters.setdefault(key, (type_, "abcd"[len(self._parameters) % 4]))[1]

    def _operation(self, expression: Expr) -> tuple[str, int]:
        """The code and its precedence."""
        op, args = expression.op, expression.args
        if expression.value is not None:
            return _literal(expression), _PRIMARY
        # The branches of a choice and the terms of a condition are whole values too.
        if op not in ("?:", "&&", "||", "!"):
            self.covered.update(expression.operands)
        if op not in ("class", "field", "lambda", "unknown"):
            self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise TooLongError
        if op == "?:":
            condition, then, otherwise = (self._operand(arg, 1) for arg in args)
            return f"{condition} ? {then} : {otherwise}", 0
        if (level := _PRECEDENCE.get(op)) is not None:
            # People bracket whatever stands beside a bitwise operator.
            least = _PREFIX if op in _BITWISE | _SHIFTS else level
            left = self._operand(args[0], level if args[0].op == op else least)
            right = self._operand(args[1], max(least, level + 1))
            if op in _BITWISE and right.isdigit() and int(right) > 9:
                right = f"0x{int(right):X}"
            return f"{left} {op} {right}", level
        if op in _UNARY:
            return _UNARY[op] + self._operand(args[0], _PRIMARY), _PREFIX
        if op == "cast" and expression.type.is_primitive:
            return f"({expression.type}) {self._operand(args[0], _PREFIX)}", _PREFIX
        if op == "lambda":
            return self._lambda(expression), 0
        return self._primary(expression), _PRIMARY

    def _primary(self, expression: Expr) -> str:
        name, receiver, args = expression.name, expression.receiver, expression.args
        match expression.op:
            case "class" if owner := owner_of(expression.type):
                return "Map.Entry" if owner == "Entry" else owner
            case "length":
                return f"{self._operand(args[0], _PRIMARY)}.length"
            case "index":
                return f"{self._operand(args[0], _PRIMARY)}[{self._operand(args[1])}]"
            case "field" if receiver and receiver.op == "class":
                return f"{self._operand(receiver)}.{name}"
            case "new" if args and owner_of(expression.type) and not _is_capacity(expression):
                diamond = "<>" if re.search("List|Set|Map", expression.type.name) else ""
                return f"new {expression.type.name}{diamond}({self._listed(args)})"
            case "call" if receiver and _may_call(receiver, name):
                subject = self._operand(receiver, _PRIMARY)
                return f"{subject}.{name}({self._listed(args)})"
            case "unknown" if name and args and _may_call(args[0], name):
                return f"{self._operand(args[0], _PRIMARY)}::{name}"
        raise NoIdiomError

    def _listed(self, args: Sequence[Expr]) -> str:
        return ", ".join(self._operand(arg) for arg in args)

    def _lambda(self, expression: Expr) -> str:
        value = _returned([expression.body]) if expression.body else None
        if value is None or len(self._bound) + len(expression.bound) > 3:
            raise NoIdiomError
        outer = self._bound
        names = "xyz"[len(outer) :][: len(expression.bound)]
        self._bound = outer | dict(zip(expression.bound, names, strict=True))
        body, self._bound = self._operand(value), outer
        return f"{names if len(names) == 1 else '(' + ', '.join(names) + ')'} -> {body}"


def _is_capacity(creation: Expr) -> bool:
    takes_a_number = creation.type.name in ("BigDecimal", "MathContext")
    return creation.args[0].type.is_integral and not takes_a_number


def _may_call(receiver: Expr, name: str) -> bool:
    if owner := owner_of(receiver.type):
        return may_call(owner, name)
    return receiver.type == UNKNOWN and receiver.op != "class" and may_call_on_any(name)


def _literal(expression: Expr) -> str:
    value, type_ = expression.value, expression.type.name
    if isinstance(value, str):
        if len(value) > MAX_TEXT or "//" in value:  # which would start a line's words
            raise NoIdiomError
        return quote(value)
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if type_ == "char":
        return "'\\''" if value == ord("'") else f"'{quote(chr(int(value)))[1:-1]}'"
    if not abs(value) < 2**31 - 1 and value != 2**32 - 1:  # infinite, or a type's limit
        raise NoIdiomError
    return f"{value}{ {'long': 'L', 'float': 'f'}.get(type_, '') }"
