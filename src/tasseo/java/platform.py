"""The JDK's classes as javac sees them: supertypes, signatures and constants.

They come from `platform.txt`, which `tests/java/ListPlatform.java` writes and describes. A class
is built when it is first named, and a method when it is first called.
"""

from __future__ import annotations

import json
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path

from tasseo.java.model import DOUBLE, FLOAT, OBJECT, Class, Method, Type, TypeVariable, Variable
from tasseo.java.syntax import parse
from tasseo.java.type_names import PRIMITIVES

_NODE = parse(b"").root_node
_MODIFIERS = {"s": "static", "f": "final", "a": "abstract", "p": "protected", "u": "public"}
_TOKEN = re.compile(r"[\w.$]+|\[\]|.")
_METHOD = re.compile(r"(?:<(.*)>)?\((.*)\)([^^]*)\^?(.*)")

_BUILT: dict[str, Class] = {}

_Variables = Mapping[str, TypeVariable]


@dataclass(frozen=True)
class _Index:
    entries: dict[str, str]  # by binary name
    by_simple_name: dict[str, list[str]]
    nested: dict[str, list[str]]


@cache
def _index() -> _Index:
    index = _Index({}, {}, {})
    for entry in Path(__file__).with_suffix(".txt").read_text("ascii").split("\n\n"):
        name, _, index.entries[name] = entry.partition(" ")
        index.by_simple_name.setdefault(name.rpartition(".")[2], []).append(name)
        index.nested.setdefault(name.rpartition("$")[0], []).append(name)
    return index


def find(package: str, name: str) -> Class | None:
    """A public top-level class."""
    is_listed = f"{package}.{name}" in _index().entries and "$" not in name
    class_ = _class(f"{package}.{name}") if is_listed else None
    return class_ if class_ and "public" in class_.modifiers else None


@cache
def has_package(package: str) -> bool:
    return any(name.rpartition(".")[0] == package for name in _index().entries)


def named(name: str) -> list[Class]:
    """The public top-level classes of that simple name, those of `java.lang` first."""
    packages = [each.rpartition(".")[0] for each in _index().by_simple_name.get(name, ())]
    packages.sort(key=lambda package: (package != "java.lang", package != "java.util"))
    return [class_ for package in packages if (class_ := find(package, name))]


class _LibraryClass(Class):
    def __init__(self, binary_name: str, outer: Class | None) -> None:
        header, _, body = _index().entries[binary_name].partition("\n")
        kind, flags, variables, supertypes = header.split()
        package, _, path = binary_name.rpartition(".")
        name = path.rpartition("$")[2]
        super().__init__(name, kind, _NODE, package, outer, _modifiers(flags))
        self.is_library, self.has_unseen_members = True, "?" in flags
        self._body = f"\n{body}"
        self._read: dict[str, list[Method]] = {}
        self._scope = ChainMap(self.type_parameters, outer.type_parameters if outer else {})
        _declare_variables(variables.strip("_"), self.type_parameters, self._scope)
        self._supertypes = supertypes.strip("_")
        for each in _index().nested.get(binary_name, ()):
            self.members[each.rpartition("$")[2]] = _LibraryClass(each, self)

    # Not deferred as in the user's classes, since threads share these and must see no half of one.
    @cached_property
    def supertypes(self) -> list[Type]:  # type: ignore[override]
        return _types(self._supertypes, self._scope)

    @cached_property
    def fields(self) -> dict[str, Variable]:  # type: ignore[override]
        found = {}
        for name, flags, text, value in re.findall(r"\n (\S+) (\S+) :(\S+) ?(.*)", self._body):
            (type_,) = _types(text, self._scope)
            field = Variable(name, type_, "static" if "s" in flags else "field", _modifiers(flags))
            field.owner = self
            if value:
                is_real = type_ in (FLOAT, DOUBLE)
                field.constant = float.fromhex(value) if is_real else json.loads(value)
            found[name] = field
        return found

    def declared(self, name: str) -> list[Method]:
        if name not in self._read:
            start = self._body.find(f"\n {name} ")
            line = self._body[start + 1 :].partition("\n")[0] if start >= 0 else ""
            words = line.split()[1:]
            overloads = zip(words[::2], words[1::2], strict=False)
            self._read[name] = [self._method(name, *each) for each in overloads if "(" in each[1]]
        return self._read[name]

    @property
    def method_names(self) -> list[str]:
        return re.findall(r"\n (\S+) \S+ [<(]", self._body)

    def _method(self, name: str, flags: str, text: str) -> Method:
        parts = _METHOD.fullmatch(text)
        assert parts is not None
        own: dict[str, TypeVariable] = {}
        scope = self._scope.new_child(own)
        _declare_variables(parts[1] or "", own, scope)
        return Method(
            self.name if name == "new" else name,
            "constructor" if name == "new" else "method",
            self,
            _NODE,
            _modifiers(flags),
            [Variable("", each, "parameter") for each in _types(parts[2], scope)],
            _types(parts[3], scope)[0],
            is_variadic="v" in flags,
            type_parameters=own,
            throws=tuple(_types(parts[4], scope)),
        )


def _class(binary_name: str) -> Class:
    outer, _, name = binary_name.rpartition("$")
    if outer:
        return _class(outer).members[name]
    return _BUILT.get(name) or _BUILT.setdefault(name, _LibraryClass(name, None))


def _modifiers(flags: str) -> frozenset[str]:
    return frozenset(_MODIFIERS[flag] for flag in flags if flag in _MODIFIERS)


def _declare_variables(text: str, own: dict[str, TypeVariable], scope: _Variables) -> None:
    def read_bounds(variable: TypeVariable, bounds: str) -> None:
        variable.bounds = _types(bounds, scope)

    for each in filter(None, text.split(";")):
        name, _, bounds = each.partition(":")
        own[name] = TypeVariable(name)
        own[name].pending["bounds"] = partial(read_bounds, own[name], bounds)


def _types(text: str, scope: _Variables) -> list[Type]:
    return _listed(iter(_TOKEN.findall(text)), scope)


def _listed(tokens: Iterator[str], scope: _Variables) -> list[Type]:
    """Types with commas between them, up to a closing angle bracket."""
    found: list[Type] = []
    signs: dict[int, str] = {}
    for token in tokens:
        if token == ">":
            break
        if token == "<":
            found[-1] = replace(found[-1], arguments=tuple(_listed(tokens, scope)))
        elif token == "[]":
            found[-1] = found[-1].array()
        elif token != ",":
            if token in "+-?":
                signs[len(found)] = token
            if token not in "+-":
                found.append(OBJECT if token == "?" else _named(token, scope))
    for at, sign in signs.items():
        upper, lower = (OBJECT, found[at]) if sign == "-" else (found[at], None)
        found[at] = replace(upper, wildcard="super" if lower else "extends", lower=lower)
    return found


def _named(name: str, scope: _Variables) -> Type:
    if name in scope:
        return Type(name, variable=scope[name])
    if name in PRIMITIVES or name == "void":
        return Type(name)
    binary_name = name if "." in name else _index().by_simple_name[name][0]
    if binary_name not in _index().entries:
        return Type(name, is_unseen=True)
    return Type(_class(binary_name).name, library=_class(binary_name))
