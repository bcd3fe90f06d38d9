"""Reading `jdk.txt`, the one table of what the JDK's methods do. Its head explains the notation."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tree_sitter import Node

from tasseo.java.declarations import child_of
from tasseo.java.model import Type
from tasseo.java.syntax import parse

_CLASS = re.compile(r"(?P<names>.+?)(?: extends (?P<supertypes>[\w, ]+))?(?:: (?P<traits>.+))?")
_CLASS_NAME = re.compile(r"([\w.]+)\.(\w+)")
_MEMBER = re.compile(
    r"(?P<static>static )?(?P<result>\S+) (?P<names>\w+(?:, \w+)*)"
    r"\((?P<parameters>.*?)\)(?:[:;] (?P<clauses>.+))?"
)


@dataclass(frozen=True, eq=False, slots=True)
class JdkMethod:
    """One row. Types and clauses are as the table spells them."""

    owner: str
    name: str
    is_static: bool
    result: str
    parameter_types: tuple[str, ...]
    parameter_names: tuple[str, ...]
    clauses: dict[str, list[str]]  # by their first word

    def __contains__(self, word: str) -> bool:
        return word in self.clauses

    def __repr__(self) -> str:
        return f"{self.owner}.{self.name}({', '.join(self.parameter_types)})"

    @property
    def is_variadic(self) -> bool:
        return self.parameter_types[-1:] == ("Object...",)

    @property
    def writes(self) -> int | None:
        """What it changes: 0 for the receiver, and from 1 for an argument."""
        changed = self.clauses.get("writes")
        return ("this", *self.parameter_names).index(changed[0]) if changed else None

    @property
    def throws(self) -> list[tuple[str, str]]:
        """Each exception's class, and the condition for it."""
        parts = (clause.partition(" when ") for clause in self.clauses.get("throws", ()))
        return [(exception, condition) for exception, _, condition in parts]


@dataclass(eq=False, slots=True)
class JdkClass:
    name: str
    package: str
    supertypes: tuple[str, ...]
    traits: frozenset[str]
    methods: dict[str, list[JdkMethod]] = field(default_factory=dict)


def read_table() -> dict[str, JdkClass]:
    text = Path(__file__).with_name("jdk.txt").read_text("utf-8").replace("\n" + " " * 8, "; ")
    table: dict[str, JdkClass] = {}
    current: list[JdkClass] = []
    for line in text.splitlines():
        if line.startswith(" "):
            for class_ in current:
                _add_member(class_, line.strip())
        elif line and not line.startswith("#"):
            current = _classes(line)
            table |= {class_.name: class_ for class_ in current}
    return table


@cache
def parsed_clause(clause: str) -> Node:
    declaration = parse(f"int x = {clause};".encode()).root_node.children[0]
    assert not declaration.has_error, clause
    return child_of(child_of(declaration, "declarator"), "value")


def _words(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())


def _classes(line: str) -> list[JdkClass]:
    header = _CLASS.fullmatch(line)
    assert header is not None, line
    supertypes, traits = _words(header["supertypes"]), frozenset(_words(header["traits"]))
    return [
        JdkClass(name, package, supertypes, traits)
        for package, name in _CLASS_NAME.findall(header["names"])
    ]


def _add_member(class_: JdkClass, line: str) -> None:
    if generic := re.search(r"for ([a-z ]+); ", line):
        for type_ in generic[1].split():
            row = line.replace(generic[0], "").replace("N.", f"{Type(type_).boxed}.")
            _add_member(class_, re.sub(r"\bN\b", type_, row))
        return
    member = _MEMBER.fullmatch(line)
    assert member is not None, line
    clauses: dict[str, list[str]] = {}
    for clause in member["clauses"].split("; ") if member["clauses"] else ():
        word, _, rest = clause.partition(" ")
        clauses.setdefault(word, []).append(rest)
    parameters, is_static = _words(member["parameters"]), bool(member["static"])
    result = member["result"].replace("Self", class_.name)
    for name in _words(member["names"]):
        method = JdkMethod(
            class_.name, name, is_static, result, parameters[::2], parameters[1::2], clauses
        )
        class_.methods.setdefault(name, []).append(method)
