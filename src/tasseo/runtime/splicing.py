"""Splicing text into a copy of a source file."""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from tasseo.java.declarations import Unit
from tasseo.java.model import Method
from tasseo.java.syntax import parts_of

# Several edits can meet at one place. There, what closes comes before what opens; inner nodes close
# first, outer ones open first, and a replacement is innermost of all.
_CLOSES, _OPENS, _REPLACES = range(3)


class Edit(NamedTuple):
    start: int
    rank: tuple[int, int]
    end: int
    text: str


def apply_edits(unit: Unit, edits: list[Edit]) -> str:
    code = unit.source.text.encode(errors="replace")
    pieces, position = [], 0
    for start, _, end, text in sorted(edits):
        pieces += [code[position:start], text.encode()]
        position = max(position, end)
    return b"".join([*pieces, code[position:]]).decode()


def surround(node: Node, before: str, after: str) -> list[Edit]:
    """Edits that nest rightly with those of the nodes inside and beside this one."""
    start, end = node.start_byte, node.end_byte
    return [
        Edit(start, (_OPENS, start - end), start, before),
        Edit(end, (_CLOSES, end - start), end, after),
    ]


def replace(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, (_REPLACES, 0), node.end_byte, text)


def surround_body(method: Method, before: str, after: str) -> list[Edit]:
    """Edits around all of a body but its call to another constructor, which must stay first."""
    assert method.body is not None
    body = method.body.node
    first = next(iter(parts_of(body)), body)
    is_chained = first.type == "explicit_constructor_invocation"
    start, end = first.end_byte if is_chained else body.start_byte + 1, body.end_byte - 1
    size = body.end_byte - body.start_byte
    return [Edit(start, (_OPENS, -size), start, before), Edit(end, (_OPENS, 0), end, after)]
