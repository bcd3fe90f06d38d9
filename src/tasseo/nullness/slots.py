"""The declarations that can be marked `@Nullable`, and what the source already says of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tree_sitter import Node

from tasseo.java.annotations import stated_nullness
from tasseo.java.declarations import FIELD_KINDS, Unit, child_of, members_of
from tasseo.java.model import VOID, Class, Method, Type, Variable
from tasseo.java.syntax import parts_of, text_of

# A parameter or a field, or a method for its result.
Member = Variable | Method


@dataclass(eq=False)
class Slot:
    member: Member
    kind: Literal["parameter", "result", "field"]
    owner: Class
    method: Method | None
    declaration: Node  # it has the modifiers and the type
    declarator: Node  # it has any brackets that follow the name

    @property
    def type(self) -> Type:
        return self.member.result if isinstance(self.member, Method) else self.member.type

    @property
    def stated(self) -> bool | None:
        """Whether an annotation says that it may be null, or that it may not."""
        return stated_nullness(self._annotations())

    def _annotations(self) -> Iterator[Node]:
        """Those of the declaration and of the outermost type, but not of type arguments."""
        type_ = child_of(self.declaration, "type")
        holders = [self.declaration, *parts_of(self.declaration)[:1], type_, *parts_of(type_)[:1]]
        if self.brackets:
            holders.append(self.brackets)
        for each in (part for holder in holders for part in holder.named_children):
            if each.type.endswith("annotation") and not self._is_of_elements(each):
                yield each

    def _is_of_elements(self, annotation: Node) -> bool:
        """In `@Nullable String[] a`, JSpecify means the elements, and older libraries the array."""
        if self.brackets is None or annotation.parent == self.brackets:
            return False
        assert isinstance(self.owner.file, Unit)
        package = self.owner.file.imports.get(text_of(child_of(annotation, "name")), "")
        return is_type_use(package)

    @property
    def brackets(self) -> Node | None:
        """Those of the outermost array, if it is one. Brackets after the name come first."""
        holders = (self.declarator, child_of(self.declaration, "type"))
        return next(filter(None, (e.child_by_field_name("dimensions") for e in holders)), None)


def is_type_use(package: str) -> bool:
    """Whether the package's `@Nullable` stands on a type, and not on a declaration."""
    return package.startswith(("org.jspecify.", "org.checkerframework.", "org.eclipse.jdt."))


def find_slots(unit: Unit) -> list[Slot]:
    """Primitives are left out, and so are varargs, on which checkers disagree."""
    found = (slot for class_ in unit.classes for slot in _slots_of(class_))
    return [
        slot
        for slot in found
        if slot.type != VOID and not slot.type.is_primitive and unit.is_intact(slot.declaration)
    ]


def _slots_of(class_: Class) -> Iterator[Slot]:
    if class_.kind == "annotation":
        return
    for node in _formal_parameters(class_.node):
        yield Slot(class_.fields[_name(node)], "field", class_, None, node, node)
    for node in (each for each in members_of(class_) if each.type in FIELD_KINDS):
        for declarator in node.children_by_field_name("declarator"):
            if field := class_.fields.get(_name(declarator)):
                yield Slot(field, "field", class_, None, node, declarator)
    for method in (each for each in class_.methods if each.kind != "initializer"):
        yield Slot(method, "result", class_, method, method.node, method.node)
        parameters = {each.name: each for each in method.parameters}
        for node in _formal_parameters(method.node):
            if parameter := parameters.get(_name(node)):
                yield Slot(parameter, "parameter", class_, method, node, node)


def _formal_parameters(node: Node) -> list[Node]:
    listed = node.child_by_field_name("parameters")
    return [each for each in parts_of(listed) if each.type == "formal_parameter"] if listed else []


def _name(node: Node) -> str:
    return text_of(child_of(node, "name"))


def parameter_of(method: Method, position: int) -> Variable:
    """A record's component is one declaration for a parameter, a field and an accessor."""
    parameter = method.parameters[position]
    is_compact = method.is_implicit or method.node.type == "compact_constructor_declaration"
    return method.owner.fields.get(parameter.name, parameter) if is_compact else parameter


def result_of(method: Method) -> Member:
    return method.owner.fields.get(method.name, method) if method.is_implicit else method
