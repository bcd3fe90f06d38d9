"""A library that people have annotated, read as if they had not."""

from __future__ import annotations

import zlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from tree_sitter import Node, Query, QueryCursor

from tasseo.java.annotations import simple_name, stated_nullness
from tasseo.java.declarations import Unit
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.java.syntax import JAVA
from tasseo.nullness.evidence import Evidence
from tasseo.nullness.slots import Slot, find_slots

Comments = Literal["kept", "removed", "mixed"]

# A package is thoroughly annotated if this share of its methods with `return null` are marked.
THOROUGH = 0.75
_HINTS = "[(annotation) (marker_annotation)] @annotation [(line_comment) (block_comment)] @comment"


@dataclass
class Library:
    evidence: Evidence
    labels: dict[Slot, bool]  # whether its authors marked it nullable

    @classmethod
    def read(cls, paths: list[StrPath], comments: Comments) -> Library:
        """Only the named files are in view, since their neighbours would still be annotated."""
        sources = find_sources(paths)
        annotated = list(Program(sources).units())
        texts = {unit.source.path: _blanked(unit, comments) for unit in annotated}
        marked = {_place(slot) for unit in annotated for slot in find_slots(unit) if slot.stated}
        units = list(Program(list(texts), texts=texts, is_on_disk=False).units())
        evidence = Evidence(units)
        return cls(evidence, {slot: _place(slot) in marked for slot in evidence.slots})

    def where_thorough(self) -> Library:
        """With labels only in the packages whose authors marked what plainly returns null."""
        plain: dict[str, list[bool]] = defaultdict(list)
        for slot, clues in zip(self.evidence.slots, self.evidence.clues, strict=True):
            if slot.kind == "result" and "given null" in clues and not slot.type.variable:
                plain[slot.owner.package].append(self.labels[slot])
        thorough = {name for name, marks in plain.items() if sum(marks) >= THOROUGH * len(marks)}
        labels = {s: label for s, label in self.labels.items() if s.owner.package in thorough}
        return Library(self.evidence, labels)


def _place(slot: Slot) -> tuple[str, int, str]:
    assert isinstance(slot.owner.file, Unit)
    return slot.owner.file.source.path, slot.declarator.end_byte, slot.kind


def _blanked(unit: Unit, comments: Comments) -> str:
    """Blanks take the place of what is removed, so that every declaration keeps its offset."""
    code = bytearray(unit.source.text.encode())
    found = QueryCursor(Query(JAVA, _HINTS)).captures(unit.root)
    hints = list(filter(_is_about_null, found.get("annotation", ())))
    if comments == "removed" or (comments == "mixed" and zlib.crc32(code) % 2):
        hints += found.get("comment", ())
    for node in hints:
        code[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    return code.decode()


def _is_about_null(annotation: Node) -> bool:
    return stated_nullness([annotation]) is not None or "null" in simple_name(annotation).lower()
