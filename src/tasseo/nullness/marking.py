"""Writing `@Nullable` where JSpecify wants it: on the type, not on the declaration."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of
from tasseo.java.syntax import line_of, parts_of, text_of
from tasseo.nullness.evidence import Evidence
from tasseo.nullness.network import Network
from tasseo.nullness.slots import Slot, is_type_use
from tasseo.nullness.solver import nullable_slots
from tasseo.runtime.splicing import Edit, insert

log = logging.getLogger(__name__)

JSPECIFY = "org.jspecify.annotations"
# Packages whose `Nullable` a file may have imported with a star.
_OLDER = ("javax.annotation", "jakarta.annotation", "org.jetbrains.annotations")


def nullable_marks(units: Sequence[Unit]) -> Iterator[tuple[Unit, list[Edit], int]]:
    """Each file with its edits, and the number of declarations that they mark."""
    by_file: dict[object, list[Slot]] = defaultdict(list)
    for slot in nullable_slots(Evidence(units), Network.load()):
        by_file[slot.owner.file].append(slot)
    return ((unit, *_marks(unit, by_file[unit])) for unit in units)


def _marks(unit: Unit, slots: Sequence[Slot]) -> tuple[list[Edit], int]:
    """A file that has a `Nullable` already keeps to that one."""
    package = _own_package(unit)
    is_hidden = any(class_.name == "Nullable" for class_ in unit.classes)
    word = f"@{JSPECIFY}.Nullable" if is_hidden else "@Nullable"
    on_type = is_hidden or package is None or is_type_use(f"{package}.")
    sharing = Counter(slot.declaration for slot in slots if slot.kind == "field")
    edits: dict[int, Edit] = {}
    marked = 0
    for slot in slots:
        declared = slot.declaration.children_by_field_name("declarator")
        if len(declared) > 1 and sharing[slot.declaration] < len(declared):
            place = f"{unit.source.path}:{line_of(slot.declarator)}"
            advice = "Declare it on a line of its own to have it marked"
            log.warning(f"{place}: {slot.member.name} may be null, but shares its type. {advice}.")
            continue
        edit = _on_type(slot, word) if on_type else _before(slot, word)
        edits[edit.start] = edit
        marked += 1
    if edits and package is None and not is_hidden:
        return [*edits.values(), _import(unit)], marked
    return list(edits.values()), marked


def _own_package(unit: Unit) -> str | None:
    starred = (each for each in unit.wildcards if each in (JSPECIFY, *_OLDER))
    beside = unit.package if unit.in_package(unit.package, "Nullable") else None
    return unit.imports.get("Nullable") or beside or next(starred, None)


def _before(slot: Slot, word: str) -> Edit:
    """A declaration's annotation is one of its modifiers, so it precedes any type parameters."""
    first = slot.declaration.child_by_field_name("type_parameters")
    return insert((first or child_of(slot.declaration, "type")).start_byte, f"{word} ")


def _on_type(slot: Slot, word: str) -> Edit:
    if slot.brackets is not None:
        return insert(slot.brackets.start_byte, f" {word} ")
    return insert(_simple_name(child_of(slot.declaration, "type")).start_byte, f"{word} ")


def _simple_name(type_: Node) -> Node:
    """In `Map.Entry<K, V>`, the annotation belongs to `Entry`."""
    if type_.type == "generic_type":
        return _simple_name(parts_of(type_)[0])
    is_compound = type_.type in ("scoped_type_identifier", "annotated_type")
    return _simple_name(parts_of(type_)[-1]) if is_compound else type_


def _import(unit: Unit) -> Edit:
    """In its alphabetical place among the imports that are not static."""
    line, top = f"import {JSPECIFY}.Nullable;", parts_of(unit.root)
    imports = [each for each in top if each.type == "import_declaration"]
    plain = [each for each in imports if each.children[1].type != "static"]
    if earlier := [each for each in plain if text_of(each) < line]:
        return insert(_end(max(earlier, key=text_of)), f"\n{line}")
    if plain:
        return insert(plain[0].start_byte, f"{line}\n")
    if heading := [*(each for each in top if each.type == "package_declaration"), *imports]:
        return insert(_end(heading[-1]), f"\n\n{line}")
    before = top[0].prev_sibling
    is_documented = before is not None and text_of(before).startswith("/**")
    return insert((before if before and is_documented else top[0]).start_byte, f"{line}\n\n")


def _end(declaration: Node) -> int:
    """A comment on the same line stays with it."""
    after = declaration.next_sibling
    is_remark = after and after.is_extra and after.start_point[0] == declaration.end_point[0]
    return (after if after and is_remark else declaration).end_byte
