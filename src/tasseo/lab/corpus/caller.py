"""A Java program that calls one method on its cases, all in one run, as a test suite would."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tasseo.java.declarations import Unit
from tasseo.java.literals import quote, wrap
from tasseo.java.model import BOOLEAN, DOUBLE, INT, OBJECT, STRING, Method, Type
from tasseo.java.type_names import BITS, COLLECTIONS, MAPS

CLASS = "TasseoCaller"

_ENDING = re.compile(r"^tasseo (began|ended) (\d+)$", re.MULTILINE)
_MAIN = """
  public static void main(String[] args) throws java.io.IOException {
    for (String word : new String(System.in.readAllBytes()).split(" ")) {
      System.out.println("\\ntasseo began " + word);
      try {
        call(Integer.parseInt(word));
        System.out.println("\\ntasseo ended " + word);
      } catch (Exception | StackOverflowError | OutOfMemoryError failure) {
        System.out.println(failure);
      }
    }
  }
"""
_MADE_FOR = {
    **dict.fromkeys(("List", "Collection"), "ArrayList"),
    **dict.fromkeys(("Queue", "Deque"), "ArrayDeque"),
    "Set": "HashSet",
    "Map": "HashMap",
}
# What a JSON value is taken for where any object will do.
_OF_JSON = {
    bool: BOOLEAN,
    int: INT,
    float: DOUBLE,
    str: STRING,
    list: Type("List", (OBJECT,)),
    dict: Type("Map", (STRING, OBJECT)),
}


@dataclass(frozen=True)
class Caller:
    """Its standard input names the calls to make, by their numbers."""

    name: str  # of its class, with the package
    code: str
    calls: int


def write_caller(unit: Unit, entry: str, inputs: Sequence[str]) -> Caller:
    """Each input is a JSON array of arguments. One that fits no method of that name is left out."""
    methods = [m for m in unit.methods if m.name == entry and m.owner in unit.top_level.values()]
    calls = [call for text in inputs if (call := _call(methods, json.loads(text)))]
    # A method for each call, since the code of one is limited to 64 KB.
    lines = [
        f"package {unit.package};" if unit.package else "",
        "import java.util.*;",
        f"class {CLASS} {{{_MAIN}",
        "  static void call(int number) throws Exception {\n    switch (number) {",
        *(f"      case {number} -> call{number}();" for number in range(len(calls))),
        "    }\n  }",
        *(
            f"  static void call{n}() throws Exception {{ {call}; }}"
            for n, call in enumerate(calls)
        ),
        "}\n",
    ]
    return Caller(".".join(filter(None, [unit.package, CLASS])), "\n".join(lines), len(calls))


def read_endings(output: str) -> tuple[list[int], list[int]]:
    """From what a caller printed: the calls that it began, and those that returned."""
    marks = _ENDING.findall(output.replace("\r", ""))
    began, ended = ([int(n) for what, n in marks if what == each] for each in ("began", "ended"))
    return began, ended


def _call(methods: Iterable[Method], arguments: list[Any]) -> str | None:
    for method in methods:
        with suppress(ValueError):
            pairs = zip(arguments, method.parameters, strict=True)
            spelled = ", ".join(_java(value, parameter.type) for value, parameter in pairs)
            receiver = method.owner.name if method.is_static else f"new {method.owner.name}()"
            return f"{receiver}.{method.name}({spelled})"
    return None


def _java(value: Any, type_: Type) -> str:
    """An expression for a JSON value. Raises ValueError if the type has no such value."""
    if value is None and not type_.is_primitive:
        return "null"
    type_ = _OF_JSON[type(value)] if type_ == OBJECT else type_
    made = _MADE_FOR.get(type_.name, type_.name)
    match value:
        case list() if type_.dimensions and not type_.arguments and not type_.declaration:
            return f"new {type_} {{{', '.join(_java(item, type_.element) for item in value)}}}"
        case list() if type_.is_among(COLLECTIONS) and type_.arguments:
            items = ", ".join(_java(item, type_.element) for item in value)
            return f"new {made}<>(Arrays.<{type_.element}>asList({items}))"
        case dict() if type_.is_among(MAPS) and type_.arguments[1:] and None not in value.values():
            key_type, value_type = type_.arguments
            keys = value if key_type == STRING else map(json.loads, value)
            entries = (
                f"Map.entry({_java(key, key_type)}, {_java(item, value_type)})"
                for key, item in zip(keys, value.values(), strict=True)
            )
            return f"new {made}<>(Map.ofEntries({', '.join(entries)}))"
        case _ if not type_.dimensions:
            return _scalar(value, type_.unboxed)
    raise ValueError(type_)


def _scalar(value: Any, type_: Type) -> str:
    match value, type_.name:
        case bool(), "boolean":
            return json.dumps(value)
        case str(), "String":
            return quote(value)
        case str(), "char" if len(value) == 1 and ord(value) < 2 ** BITS["char"]:
            return f"(char) {ord(value)}"
        case int() | float(), "double" | "float" if math.isfinite(value):
            return f"({type_}) {float(value)!r}"
        case int(), "byte" | "short" | "int" | "long" if wrap(value, type_) == value:
            return f"({type_}) {int(value)}L"
    raise ValueError(type_)
