"""Program points: the places in a file where invariants are stated."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of, members_of
from tasseo.java.model import Class, Jump, Loop, Method, Variable

PointKind = Literal["class", "object", "entry", "exit", "return", "throw", "loop", "assert"]
AT_EXIT = ("exit", "return", "throw")


@dataclass(eq=False)
class Point:
    unit: Unit
    kind: PointKind
    owner: Class  # the class that holds the code, which may be anonymous
    line: int
    column: int
    method: Method | None = None
    statement: Loop | Jump | None = None  # None for the return that falls off the end
    # The point whose invariants hold here too. An entry's hold at its exits of the `orig` values.
    parent: Point | None = None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.owner.path}:{self.line}>"

    @property
    def method_name(self) -> str | None:
        if self.method is None:
            return None
        is_method = self.method.kind == "method"
        return self.method.name if is_method else self.owner.named.name


def find_points(unit: Unit, stated: Container[tuple[str, str]] = ()) -> list[Point]:
    """The file's points, each after its parent and otherwise in the order of execution.

    A class whose fields are all constants has a point of its own only if something is `stated`
    there. Those are given by their kind and their class's path.
    """
    place, points = unit.position, []
    for class_ in unit.classes:
        methods = sorted((m for m in class_.methods if m.body), key=lambda m: m.node.start_byte)
        name = place(members_of(class_)[0] if class_.is_implicit else child_of(class_.node, "name"))
        class_point = object_point = None
        roles = {field.role for field in class_.fields.values()}
        has_class = static_state(class_) or ("static" in roles and ("class", class_.path) in stated)
        has_object = instance_state(class_, class_) or (
            "field" in roles and ("object", class_.path) in stated
        )
        if class_.name and has_class and any(map(shows_class, methods)):
            class_point = Point(unit, "class", class_, *name)
            points.append(class_point)
        if class_.name and has_object and any(map(shows_object, methods)):
            object_point = Point(unit, "object", class_, *name, parent=class_point)
            points.append(object_point)
        for method in methods:
            loops = [
                Point(unit, "loop", class_, *place(each.node), method, each)
                for each in method.loops
            ]
            if method.kind == "initializer" or method.body is None:
                points += loops
                continue
            name = place(child_of(method.node, "name"))
            parent = object_point if shows_object(method) and method.kind == "method" else None
            parent = parent or (class_point if shows_class(method) else None)
            entry = Point(unit, "entry", class_, *name, method, parent=parent)
            exit_ = Point(unit, "exit", class_, *name, method, parent=entry)
            returns = [
                Point(unit, "return", class_, *place(jump.node), method, jump, exit_)
                for jump in method.returns
            ]
            if method.falls_off_end:
                brace = place(method.body.node.children[-1])
                returns.append(Point(unit, "return", class_, *brace, method, parent=exit_))
            points += [entry, *loops]
            if returns:
                points.append(exit_)
            if len(returns) > 1:
                points += returns
            points.append(Point(unit, "throw", class_, *name, method, parent=entry))
    return points


def static_state(class_: Class) -> list[Variable]:
    """The class's static fields, less its constants and enum constants."""
    return [
        field
        for field in class_.fields.values()
        if field.role == "static"
        and field.constant is None
        and not (class_.kind == "enum" and field.type.declaration is class_)
    ]


def instance_state(class_: Class, reader: Class) -> list[Variable]:
    """The instance fields of a class, inherited ones too, that code in `reader` may name."""
    return [
        field
        for holder in reversed(class_.ancestry())
        for field in holder.fields.values()
        if field.role == "field"
        and field.constant is None
        and class_.find_field(field.name) is field
        and reader.can_read(field)
    ]


def shows_class(method: Method) -> bool:
    """Whether class invariants must hold around the method. A private helper may break them."""
    return method.kind != "initializer" and "private" not in method.modifiers


def shows_object(method: Method) -> bool:
    """Whether object invariants must hold around the method, or after it for a constructor."""
    return shows_class(method) and has_this(method, at_exit=True)


def has_this(method: Method, at_exit: bool) -> bool:
    """Whether `this` is a finished object on entry to the method, or at its exits."""
    if method.kind == "constructor":
        # A record's fields are assigned only after the body of its compact constructor.
        return at_exit and method.node.type != "compact_constructor_declaration"
    return not method.is_static


def innermost_around(points: list[Point], line: int) -> list[Point]:
    """The point of the innermost loop around the line, or else the points of the method."""

    def extent(point: Point) -> Node | None:
        if point.kind == "loop" and point.statement is not None:
            return point.statement.node
        return point.method.node if point.method else None

    around = [
        node
        for node in map(extent, points)
        if node is not None and node.start_point[0] < line <= node.end_point[0] + 1
    ]
    if not around:
        return [point for point in points if point.method is None and point.line == line]
    innermost = min(around, key=lambda node: node.end_byte - node.start_byte)
    return [point for point in points if extent(point) == innermost]
