"""Reading what is written without quotes by the type that the signature gives it.

YAML 1.1 would guess: 010 is eight, 1:30 is ninety, `no` is false, and 1e3 is text.
"""

import math
import re
from collections.abc import Mapping
from typing import Any, Self

_NUMBER_TYPES = {
    *("byte", "short", "int", "long", "float", "double", "Number"),
    *("Byte", "Short", "Integer", "Long", "Float", "Double", "BigInteger"),
}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOT_FINITE = {".inf": math.inf, "+.inf": math.inf, "-.inf": -math.inf, ".nan": math.nan}


class Bare(str):
    """A YAML scalar without quotes or a tag."""


class Fraction(float):
    """A JSON number that remembers its digits, all of which count in a BigDecimal."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number


def typed(value: Any, declared: str = "Object") -> Any:
    """The value with its scalars, at any depth, read as the declared type has them."""
    name, arguments = _split_type(declared)
    if isinstance(value, Mapping):
        if list(value) == ["java"] and len(arguments) != 2:
            return value
        key_type, item_type = arguments if len(arguments) == 2 else ("String", "Object")
        return {typed(key, key_type): typed(item, item_type) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        if len(arguments) == 2:
            return [_typed_pair(pair, arguments) for pair in value]
        inner, more = _split_type(arguments[0] if arguments else "Object")
        holds_one = name == "Optional" and (more or inner == "[]")
        return [typed(item, more[0] if holds_one else (*arguments, "Object")[0]) for item in value]
    if name == "Optional" and arguments:
        return typed(value, arguments[0])
    if isinstance(value, Fraction):
        return value.text if name == "BigDecimal" else float(value)
    return _read(str(value), name) if isinstance(value, Bare) else value


def _typed_pair(pair: Any, types: list[str]) -> Any:
    is_pair = isinstance(pair, list | tuple) and len(pair) == 2
    return list(map(typed, pair, types)) if is_pair else typed(pair)


def _read(text: str, name: str) -> Any:
    """Text that does not fit the type stays text, for the JVM to refuse by its place."""
    word = text.lower()
    if word == "null" and name != "String":
        return None
    if name in ("boolean", "Boolean") or (name == "Object" and word in ("true", "false")):
        return _TRUTHS.get(word, text)
    if name == "BigDecimal":
        return text.replace("_", "")
    if name not in _NUMBER_TYPES and not re.fullmatch("Object|Optional(Int|Long|Double)", name):
        return text
    digits = word.replace("_", "") if re.match(r"[-+]?\.?\d", word) else word
    if re.fullmatch(r"[-+]?[0-9]+", digits):
        return int(digits)
    if re.fullmatch(r"[-+]?0(x[0-9a-f]+|o[0-7]+|b[01]+)", digits):
        return int(digits, 0)
    if re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", digits):
        return float(digits)
    return _NOT_FINITE.get(word, text)


def _split_type(declared: str) -> tuple[str, list[str]]:
    """A type's simple name and its arguments. An array is `[]` of its element."""
    declared = re.sub(r"^\s*\?\s*(extends|super)?", "", declared).strip() or "Object"
    if array := re.fullmatch(r"(.*)(\[\]|\.\.\.)", declared):
        return "[]", [array[1]]
    name, _, inside = declared.removesuffix(">").partition("<")
    arguments, depth = [""], 0
    for character in inside:
        depth += (character == "<") - (character == ">")
        if character == "," and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += character
    return name.rpartition(".")[2], arguments if inside else []
