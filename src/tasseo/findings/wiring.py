"""Objects that are not ready when `new` returns, since something else is meant to fill them in."""

from __future__ import annotations

from tree_sitter import Node

from tasseo.java.annotations import possible_names, unknown_annotations
from tasseo.java.declarations import FIELD_KINDS, members_of, unit_of
from tasseo.java.model import Class, Variable


def is_wired(class_: Class) -> bool:
    """Whether a framework may set its fields, as Spring, JPA and picocli do."""
    own = [each for each in class_.ancestry() if not each.is_library]
    is_annotated = any(
        not name.startswith("lombok.")
        for each in own
        for declaration in (each.node, *_fields_and_setters(each))
        for name in _annotation_names(declaration, each)
    )
    return is_annotated and (class_.has_unknown_ancestor or any(map(_blanks, own)))


def is_bean(class_: Class) -> bool:
    """Whether it is made empty and then filled in by setters, whether written or Lombok's."""
    annotations = _annotation_names(class_.node, class_)
    has_setters = any(each.endswith((".Data", ".Setter")) for each in annotations)
    has_setters |= any(each.name.startswith("set") for each in class_.methods)
    return has_setters and not any(each.parameters for each in class_.declared("new"))


def is_struct(class_: Class) -> bool:
    """Whether its user is meant to assign its fields."""
    return any("public" in each.modifiers for each in _blanks(class_))


def _blanks(class_: Class) -> list[Variable]:
    return [
        each
        for each in class_.fields.values()
        if not (each.type.is_primitive or each.initializer or "final" in each.modifiers)
    ]


def _fields_and_setters(class_: Class) -> list[Node]:
    setters = [each.node for each in class_.methods if each.name.startswith("set")]
    return [*(each for each in members_of(class_) if each.type in FIELD_KINDS), *setters]


def _annotation_names(declaration: Node, home: Class) -> list[str]:
    unit = unit_of(home)
    return [possible_names(each, unit)[-1] for each in unknown_annotations(declaration, unit)]
