"""Examples as people type them: `["a", "abc"], 2 -> 1`."""

import json
import re
from typing import Any

from tasseo.errors import TasseoError
from tasseo.synthesis.header import Header
from tasseo.synthesis.scalars import Fraction

_TOKEN = re.compile(
    r"""
    "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*'      # text, whatever it holds
    | new\s+[\w.]+\s*<[\w\s.,<>\[\]?]*>        # type arguments, whose commas separate nothing
    | -> | .
    """,
    re.VERBOSE | re.DOTALL,
)

# Types whose values no method can change, so a void method's bare result is not about them.
_IMMUTABLE = re.compile(
    r"boolean|byte|char|short|int|long|float|double"
    r"|(java\.lang\.)?(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double)"
)


def parse_example(text: str, header: Header, number: int) -> dict[str, Any]:
    """The case that `ARGUMENTS -> RESULT; name = VALUE` means, in the form of a task file."""
    sides = _split(text, "->")
    if len(sides) != 2:
        raise TasseoError(
            f"Example {number}, {text!r}, must be the arguments, one ->, and the result, "
            """as in '[1, 2], "a" -> 3'. Check that its quotes and brackets are closed."""
        )
    arguments = _split(sides[0], ",") if sides[0] else []
    case: dict[str, Any] = {"args": [_value(part, number) for part in arguments]}
    names = [parameter.name for parameter in header.parameters]
    changeable = [i for i, p in enumerate(header.parameters) if not _IMMUTABLE.fullmatch(p.type)]
    for part in filter(None, _split(sides[1], ";")):
        if thrown := re.fullmatch(r"throws\s+([\w.$]+)", part):
            case["throws"] = thrown[1]
            continue
        named = re.fullmatch(r"([\w$]+)\s*=(?!=)\s*(.*)", part, re.DOTALL)
        if named and named[1] not in names:
            raise TasseoError(f"Example {number}: {header.name} has no parameter {named[1]}.")
        if named or (header.is_void and changeable):
            index = names.index(named[1]) if named else changeable[0]
            case.setdefault("after", {})[str(index)] = _value(named[2] if named else part, number)
        elif "returns" in case:
            raise TasseoError(f"Example {number}, {text!r}, has two results.")
        else:
            case["returns"] = _value(part, number)
    return case


def format_arguments(case: dict[str, Any]) -> str:
    return ", ".join(map(format_value, case["args"]))


def format_example(case: dict[str, Any], header: Header) -> str:
    results = [format_value(case["returns"])] if "returns" in case else []
    results += [f"throws {case['throws']}"] if "throws" in case else []
    for index, value in case.get("after", {}).items():
        results.append(f"{header.parameters[int(index)].name} = {format_value(value)}")
    return f"{format_arguments(case)} -> {'; '.join(results)}"


def format_value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    if isinstance(value, dict) and list(value) == ["java"]:
        return str(value["java"])
    return json.dumps(value, ensure_ascii=False)


def _split(text: str, separator: str) -> list[str]:
    """The pieces between the separators that are outside all quotes and brackets."""
    pieces = [""]
    depth = 0
    for token in _TOKEN.findall(text):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if token == separator and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces]


def _value(text: str, number: int) -> Any:
    """JSON if it is that; otherwise a Java expression, or a list of such."""
    if not text:
        raise TasseoError(f"Example {number} lacks a value, or has an extra comma.")
    try:
        return json.loads(text, strict=False, parse_float=Fraction)
    except ValueError:
        pass
    if text.startswith("[") and text.endswith("]"):
        return [_value(part, number) for part in _split(text[1:-1], ",")]
    if re.fullmatch(r"'[^'\\]*'", text):
        return text[1:-1]
    if whole := re.fullmatch(r"(-?(0*)(\d{1,19}))[lL]?", text):
        if whole[2] and len(whole[3]) > 1:
            raise TasseoError(
                f"Example {number}: Java would read {text} as octal, because of its leading zero. "
                f"Write {int(whole[1])}, or 0_{whole[3]} if you do mean octal."
            )
        return int(whole[1])
    return {"java": text}
