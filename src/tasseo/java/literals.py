"""Java's literals and constant expressions: reading, folding and writing them."""

import math
import operator
import re
import struct
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tasseo.java.model import (
    BOOLEAN,
    CHAR,
    COMPARISONS,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    STRING,
    UNKNOWN,
    Constant,
    Expr,
    Type,
)
from tasseo.java.type_names import BITS, PRIMITIVES

# A class file holds no longer constant, and one that doubles line by line would fill the memory.
_MAX_TEXT_LENGTH = 65_535

_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))", re.DOTALL)
# Blanks that Java may strip from a text block, and we do not.
_ODD_BLANK = re.compile(r"[^\S \t\f\n]|\\u+(?:00[01].|0020|1680|20..|3000)")
_LETTERS = {"\n": "", "b": "\b", "s": " ", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_SPELLINGS = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def promoted(*operands: Type) -> Type:
    """The type in which Java computes on these numeric operands."""
    names = {operand.unboxed.name if not operand.dimensions else "?" for operand in operands}
    if not names <= PRIMITIVES or "boolean" in names:
        return UNKNOWN
    return next((type_ for type_ in (DOUBLE, FLOAT, LONG) if type_.name in names), INT)


def wrap(value: int, type_: Type) -> int:
    """The value after Java's narrowing to an integral type."""
    bits = BITS[type_.name]
    value &= (1 << bits) - 1
    return value - (1 << bits) if type_.name != "char" and value >> (bits - 1) else value


def unescape(body: str) -> str:
    """The text between a literal's quotes, as the UTF-16 code units that Java would hold."""

    def character(match: re.Match[str]) -> str:
        if match[3] is not None:
            return _LETTERS.get(match[3], match[3])
        return chr(int(match[1], 16) if match[1] else int(match[2], 8))

    units = _ESCAPE.sub(character, body).encode("utf-16-le", "surrogatepass")
    return "".join(map(chr, struct.unpack(f"<{len(units) // 2}H", units)))


def quote(text: str) -> str:
    """A string literal in plain ASCII, safe in generated code and inside a comment."""
    escaped = (
        _SPELLINGS.get(unit, unit if " " <= unit <= "~" else f"\\u{ord(unit):04x}")
        for unit in unescape(text.replace("\\", "\\\\"))
    )
    return '"' + "".join(escaped).replace("*/", "*\\057") + '"'


def read_literal(kind: str, text: str) -> tuple[Constant | None, Type]:
    """The value and type of a literal, by the kind of its node."""
    if kind in ("true", "false"):
        return kind == "true", BOOLEAN
    if kind == "string_literal":
        return (_text_block(text) if text.startswith('"""') else unescape(text[1:-1])), STRING
    if kind == "character_literal":
        units = unescape(text[1:-1])
        return (ord(units) if len(units) == 1 else None), CHAR
    digits = text.replace("_", "").lower()
    try:
        if kind.endswith("integer_literal"):
            type_ = LONG if digits.endswith("l") else INT
            digits = digits.removesuffix("l")
            return wrap(int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0), type_), type_
        type_ = FLOAT if digits.endswith("f") else DOUBLE
        digits = digits.rstrip("fd")
        number = float.fromhex(digits) if digits.startswith("0x") else float(digits)
        return (_nearest_float(digits, number) if type_ is FLOAT else number), type_
    except (ValueError, OverflowError):
        return None, INT if kind.endswith("integer_literal") else DOUBLE


def _text_block(text: str) -> str | None:
    """Its lines, less their common indentation and their trailing blanks (JLS 3.10.6)."""
    lines = text[3:-3].split("\n")[1:]
    if not lines or _ODD_BLANK.search(text):
        return None
    counted = [line for line in lines[:-1] if line.strip(" \t\f")] + lines[-1:]
    margin = min(len(line) - len(line.lstrip(" \t\f")) for line in counted)
    return unescape("\n".join(line[margin:].rstrip(" \t\f") for line in lines))


def _single(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.copysign(math.inf, number)


def _nearest_float(digits: str, double: float) -> float:
    """Rounding twice can land on the wrong side of a tie, unless the first goes to an odd value."""
    if 0 < double < math.inf:
        if digits.startswith("0x"):
            mantissa, _, exponent = digits.partition("p")
            whole, _, part = mantissa.partition(".")
            exact = int(whole + part, 16) * Fraction(2) ** (int(exponent or 0) - 4 * len(part))
        else:
            exact = Fraction(Decimal(digits))
        if exact != double and double / math.ulp(double) % 2 == 0:
            double = math.nextafter(double, math.inf if exact > double else 0)
    return _single(double)


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


_INTEGRAL: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda a, b: a - b * _quotient(a, b),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "neg": operator.neg,
    "pos": operator.pos,
    "~": operator.invert,
}


def _real_quotient(a: float, b: float) -> float:
    if b:
        return a / b
    return math.copysign(math.inf, a) * math.copysign(1, b) if abs(a) > 0 else math.nan


_FLOATING: dict[str, Callable[..., float]] = {
    **{op: _INTEGRAL[op] for op in ("+", "-", "*", "neg", "pos")},
    "/": _real_quotient,
    "%": lambda a, b: math.fmod(a, b) if b and math.isfinite(a) else math.nan,
}
RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_LOGICAL: dict[str, Callable[..., bool]] = {
    **RELATIONS,
    "&&": operator.and_,
    "||": operator.or_,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "!": operator.not_,
}


def convert(value: Constant | None, type_: Type) -> Constant | None:
    """A constant as a cast or an assignment to the type leaves it, or None if we cannot say."""
    if isinstance(value, bool | str) or value is None:
        return value if type_ in (BOOLEAN, STRING) else None
    if type_ == DOUBLE:
        return float(value)
    if type_ == FLOAT:
        if isinstance(value, float):
            return _single(value)
        return math.copysign(_nearest_float(str(abs(value)), float(abs(value))), value)
    if not type_.is_integral:
        return None
    if isinstance(value, float):
        limit = 1 << (63 if type_ == LONG else 31)
        value = 0 if math.isnan(value) else int(max(-limit, min(limit - 1, value)))
    return wrap(value, type_)


def fold(op: str, type_: Type, args: tuple[Expr, ...]) -> Constant | None:
    """The value of an operation on constants, or None if it has none or we cannot say."""
    values = [arg.value for arg in args if arg.value is not None]
    if len(values) != len(args):
        return None
    if op in ("cast", "?:"):
        return convert(values[0] if op == "cast" else values[1 if values[0] else 2], type_)
    if any(isinstance(value, str) for value in values):
        return _fold_texts(op, args)
    common = promoted(*(arg.type for arg in args)) if op in COMPARISONS else type_
    if common in (FLOAT, DOUBLE):
        reals = [convert(value, common) for value in values]
        if None in reals or not (op in COMPARISONS or op in _FLOATING):
            return None
        return _LOGICAL[op](*reals) if op in COMPARISONS else convert(_FLOATING[op](*reals), common)
    integers = [value for value in values if isinstance(value, int)]
    if len(integers) != len(values):
        return None
    if type_ == BOOLEAN:
        return bool(_LOGICAL[op](*integers))
    if not type_.is_integral or (op in ("/", "%") and integers[1] == 0):
        return None
    if op == ">>>" and args[0].type == args[1].type == LONG:
        return None  # a constant by the JLS, but javac does not fold it
    if op in ("<<", ">>", ">>>"):
        bits = BITS[type_.name]
        value = integers[0] % (1 << bits) if op == ">>>" else integers[0]
        distance = integers[1] % bits
        return wrap(value << distance if op == "<<" else value >> distance, type_)
    return wrap(_INTEGRAL[op](*integers), type_) if op in _INTEGRAL else None


def _fold_texts(op: str, args: tuple[Expr, ...]) -> Constant | None:
    def spelled(arg: Expr) -> str:
        if isinstance(arg.value, bool):
            return str(arg.value).lower()
        return chr(arg.value) if isinstance(arg.value, int) and arg.type == CHAR else str(arg.value)

    if op in ("==", "!="):
        return _LOGICAL[op](*(arg.value for arg in args))
    # How a floating-point number is spelled depends on the JDK.
    if op != "+" or any(isinstance(arg.value, float) for arg in args):
        return None
    joined = "".join(map(spelled, args))
    return joined if len(joined) <= _MAX_TEXT_LENGTH else None
