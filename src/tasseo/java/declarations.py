"""One source file, and the classes and types that its names mean (JLS 6.5)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java import platform
from tasseo.java.model import OBJECT, UNKNOWN, Class, Method, Type, TypeVariable, Variable
from tasseo.java.recovery import holds_error
from tasseo.java.source import Source
from tasseo.java.subtypes import as_types, class_of, outer_variables, type_of_class
from tasseo.java.syntax import line_of, parts_of, text_of

# Deeper than any code that people write, and shallow enough for analyses that recurse.
MAX_NESTING = 500
# Types are compared and hashed by code that recurses on the much smaller stack of C.
MAX_TYPE_NESTING = 50

CLASS_KINDS = {
    "class_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
    "annotation_type_declaration": "annotation",
}
# A compact source file's fields are parsed as if they were locals.
FIELD_KINDS = ("field_declaration", "constant_declaration", "local_variable_declaration")
# The classes of these packages go by their simple names, however they are imported.
_EVERYDAY = ("java.lang", "java.util", "java.io")

# The local classes and type variables that a method adds to the types in scope.
LocalTypes = Mapping[str, Class | TypeVariable]
# For a local class, and so for its members: the locals that were in scope where it was declared.
Captures = dict[Class, dict[str, Variable]]


class Surroundings(Protocol):
    """What a file needs of its `Program`."""

    def find_type(self, package: str, name: str, asker: Unit) -> Type | None:
        """A top-level class of the user's. It is unseen if we cannot tell which is meant."""

    def read_bodies(self, unit: Unit) -> None: ...

    def fold(self, unit: Unit, field: Variable) -> None:
        """Works out whether a final field is a constant."""


@dataclass(eq=False)
class Unit:
    """One source file."""

    source: Source
    root: Node
    error_lines: list[int]
    surroundings: Surroundings
    package: str = ""
    imports: dict[str, str] = field(default_factory=dict)  # simple name -> what holds it
    wildcards: list[str] = field(default_factory=list)
    static_imports: dict[str, list[str]] = field(default_factory=dict)  # a name or "*" -> classes
    imports_base_module: bool = False
    top_level: dict[str, Class] = field(default_factory=dict)
    classes: list[Class] = field(default_factory=list)  # local ones join when bodies are read
    captures: Captures = field(default_factory=dict)
    captured_types: dict[Class, LocalTypes] = field(default_factory=dict)
    doubt: str | None = None  # why javac may see other code in the text, anywhere, than we do
    failure: TasseoError | None = None  # the limit that stopped us from reading all of it
    _global_types: dict[str, Type | None] = field(default_factory=dict)
    _qualified_types: dict[str, Type | None] = field(default_factory=dict)

    @property
    def methods(self) -> Iterator[Method]:
        """The methods that have a body, once the bodies are read."""
        return (method for class_ in self.classes for method in class_.methods if method.body)

    def is_intact(self, member: Node) -> bool:
        """Whether a member stands in the file as it does in the tree, which may be a repair."""
        if not self.error_lines:
            return True
        return member.end_point[0] < len(self._lines) and not holds_error(member, self.error_lines)

    @cached_property
    def _lines(self) -> list[bytes]:
        return self.source.text.encode(errors="replace").split(b"\n")

    def position(self, node: Node) -> tuple[int, int]:
        """The node's line and column, from 1. The column counts characters, not bytes."""
        row, offset = node.start_point
        return row + 1, len(self._lines[row][:offset].decode(errors="replace")) + 1

    def check_depth(self, depth: int, node: Node, limit: int = MAX_NESTING) -> None:
        if depth > limit:
            place = f"{self.source.path}:{line_of(node)}"
            raise TasseoError(f"{place}: nested deeper than the limit of {limit} levels.")

    def find_type(self, name: str, inside: Class | None, local: LocalTypes) -> Type | None:
        """What a simple name means as a type, or None if nothing that we know of has the name."""
        if name in local:
            return _local_type(local[name])
        for around in inside.outwards() if inside else ():
            if name in around.type_parameters:
                return _local_type(around.type_parameters[name])
            if member := around.member(lambda class_: class_.members.get(name)):
                return _local_type(member) if member.outer is around else type_of_class(member)
            if name in self.captured_types.get(around, ()):
                return _local_type(self.captured_types[around][name])
        if name not in self._global_types:
            self._global_types[name] = None  # for an import that leads back to itself
            self._global_types[name] = self._global_type(name)
        return self._global_types[name]

    def _global_type(self, name: str) -> Type | None:
        if own := self.top_level_type(name):
            return own
        if name in self.imports:
            holder = self.imports[name]
            found = self.qualified_type(f"{holder}.{name}")
            if found is not None and found.declaration is not None:
                return found
            if found is not None or name not in self.static_imports:
                spelled = name if holder.startswith(_EVERYDAY) else f"{holder}.{name}"
                return replace(found or _unseen(name), name=spelled)
        if found := self.in_package(self.package, name):
            return found
        for holder in ("java.lang", *self.wildcards):
            found = self.in_package(holder, name) or member_of(self.qualified_type(holder), name)
            if found is not None and _is_visible(class_of(found), self.package):
                return found
        # A package that is imported whole goes before a module, and one out of view may have it.
        is_clear = self.imports_base_module and all(
            platform.has_package(each) or self.qualified_type(each) for each in self.wildcards
        )
        in_module = platform.named(name) if is_clear else []
        return type_of_class(in_module[0]) if len(in_module) == 1 else None

    def top_level_type(self, name: str) -> Type | None:
        """A top-level class of this file. That of a compact source file cannot be named."""
        class_ = self.top_level.get(name)
        return type_of_class(class_) if class_ and not class_.is_implicit else None

    def in_package(self, package: str, name: str) -> Type | None:
        if package == self.package and (own := self.top_level_type(name)):
            return own
        found = self.surroundings.find_type(package, name, self)
        if found is None and (class_ := platform.find(package, name)):
            return type_of_class(class_)
        return found

    def qualified_type(self, dotted: str) -> Type | None:
        """The class that a package's name and then one or more of classes spell."""
        if dotted not in self._qualified_types:
            self._qualified_types[dotted] = self._qualified_type(dotted.split("."))
        return self._qualified_types[dotted]

    def _qualified_type(self, words: list[str]) -> Type | None:
        for count in range(1, len(words)):
            if found := self.in_package(".".join(words[:count]), words[count]):
                for word in words[count + 1 :]:
                    found = member_of(found, word)
                return found
        return None

    def type_of(
        self, node: Node | None, inside: Class | None, local: LocalTypes, depth: int = 0
    ) -> Type:
        if node is None:
            return UNKNOWN
        kind = node.type
        if kind in ("type_identifier", "identifier"):
            name = text_of(node)
            if "." in name:  # a record pattern's, which the parser took for one word
                return self._dotted_type("".join(name.split()), inside, local)
            return self.find_type(name, inside, local) or _unseen(name)
        self.check_depth(depth + 1, node, MAX_TYPE_NESTING)
        parts = parts_of(node)

        def inner(part: Node) -> Type:
            return self.type_of(part, inside, local, depth + 1)

        match kind:
            case "scoped_type_identifier":
                holder, name = inner(parts[0]), text_of(parts[-1])
                if class_of(holder) is None:
                    return self._dotted_type(f"{holder.name}.{name}", inside, local)
                found = member_of(holder, name) or _unseen(f"{holder.name}.{name}")
                if found.library and not text_of(node).startswith(
                    ("java.lang.", "java.util.", "Map.")
                ):
                    found = replace(found, name="".join(text_of(node).split()))
                return replace(found, enclosing=holder.arguments + holder.enclosing)
            case "generic_type":
                return replace(inner(parts[0]), arguments=tuple(map(inner, parts_of(parts[-1]))))
            case "array_type":
                return inner(parts[0]).array(dimensions_of(node))
            case "annotated_type":
                return inner(parts[-1])
            case "wildcard":
                words = {child.type for child in node.children}
                bound = inner(parts[-1]) if "extends" in words else OBJECT
                if "super" in words:
                    return replace(OBJECT, wildcard="super", lower=inner(parts[-1]))
                return replace(bound, wildcard="extends")
        return Type(text_of(node))

    def _dotted_type(self, dotted: str, inside: Class | None, local: LocalTypes) -> Type:
        first, *rest = dotted.split(".")
        if found := self.find_type(first, inside, local):
            for word in rest:
                found = member_of(found, word)
        else:
            found = self.qualified_type(dotted)
        is_everyday = dotted.startswith(("java.lang.", "java.util."))
        if found is not None and (found.declaration or is_everyday):
            return found
        return replace(found or _unseen(dotted), name=dotted)


def unit_of(class_: Class) -> Unit:
    """The file that declares one of the user's classes, with its code read."""
    assert isinstance(class_.file, Unit)
    class_.file.surroundings.read_bodies(class_.file)
    return class_.file


def member_of(holder: Type | None, name: str) -> Type | None:
    """The class of that name within another."""
    class_ = holder and class_of(holder)
    member = class_ and class_.member(lambda each: each.members.get(name))
    return type_of_class(member) if member else None


def _local_type(found: Class | TypeVariable) -> Type:
    """A type as it is named from within the classes around it."""
    if isinstance(found, TypeVariable):
        return Type(found.name, variable=found)
    return Type(found.name, declaration=found, enclosing=as_types(outer_variables(found)))


def _unseen(name: str) -> Type:
    return Type(name, is_unseen=True)


def _is_visible(class_: Class | None, package: str) -> bool:
    if class_ is None or "public" in class_.modifiers:
        return True
    return class_.package == package and "private" not in class_.modifiers


def child_of(node: Node, name: str) -> Node:
    """A child that the grammar requires. Where an error left it out, the node stands in."""
    return node.child_by_field_name(name) or node


def members_of(class_: Class) -> list[Node]:
    body = parts_of(child_of(class_.node, "body"))
    if class_.is_implicit:
        return [each for each in body if each.type != "import_declaration"]
    if body and body[-1].type == "enum_body_declarations":
        return body[:-1] + parts_of(body[-1])
    return body


def formals_of(method: Method) -> list[Node]:
    """The declarations of its parameters. Those of a compact constructor are its record's."""
    is_compact = method.node.type == "compact_constructor_declaration"
    listed = (method.owner.node if is_compact else method.node).child_by_field_name("parameters")
    return (
        [each for each in parts_of(listed) if each.type != "receiver_parameter"] if listed else []
    )


def modifiers_of(node: Node) -> frozenset[str]:
    first = node.named_child(0) if node.named_child_count else None
    if first is None or first.type != "modifiers":
        return frozenset()
    return frozenset(child.type for child in first.children if not child.is_named)


def dimensions_of(node: Node) -> int:
    return sum(
        child.type == "["
        for brackets in node.children_by_field_name("dimensions")
        for child in brackets.children
    )
