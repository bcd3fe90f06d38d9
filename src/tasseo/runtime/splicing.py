"""Splicing text into a source file: into a copy to compile, or into the file as it was saved."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from tasseo.java.declarations import Unit

# Several edits can meet at one place. There, what closes comes before what opens; inner nodes close
# first, outer ones open first, and a replacement is innermost of all.
_CLOSES, _OPENS, _REPLACES = range(3)
_BOM = "\ufeff"
_LINE_END = re.compile(rb"\r\n?|\n")


class Edit(NamedTuple):
    """Offsets are those of the syntax tree: into the UTF-8 of the text as it was parsed."""

    start: int
    end: int
    text: str
    rank: tuple[int, int] = (_REPLACES, 0)


def apply_edits(unit: Unit, edits: Iterable[Edit]) -> str:
    return "".join(text for text, _ in _pieces(unit.source.text.encode(errors="replace"), edits))


def positions(unit: Unit, edits: Iterable[Edit]) -> dict[Edit, range]:
    """Where `apply_edits` puts each edit's text, in UTF-16 units, as javac counts."""
    found, end = {}, 0
    for text, edit in _pieces(unit.source.text.encode(errors="replace"), edits):
        start, end = end, end + len(text.encode("utf-16-le", "surrogatepass")) // 2
        if edit is not None:
            found[edit] = range(start, end)
    return found


def edited(saved: str, edits: Iterable[Edit]) -> str:
    """The saved text with every other byte as it was. A new line ends as its neighbour does."""
    code = saved.removeprefix(_BOM).encode(errors="surrogatepass")
    pairs = [each.start() - before for before, each in enumerate(re.finditer(rb"\r\n", code))]

    def as_saved(edit: Edit) -> Edit:
        start, end = (offset + bisect_left(pairs, offset) for offset in (edit.start, edit.end))
        neighbour = _LINE_END.search(code, start) or _LINE_END.search(code)
        line_end = neighbour[0].decode() if neighbour else "\n"
        return Edit(start, end, edit.text.replace("\n", line_end), edit.rank)

    text = "".join(text for text, _ in _pieces(code, map(as_saved, edits)))
    return _BOM + text if saved.startswith(_BOM) else text


def _pieces(code: bytes, edits: Iterable[Edit]) -> Iterator[tuple[str, Edit | None]]:
    done = 0
    for edit in sorted(edits, key=lambda each: (each.start, each.rank, each.end, each.text)):
        yield code[done : edit.start].decode(errors="surrogatepass"), None
        yield edit.text, edit
        done = max(done, edit.end)
    yield code[done:].decode(errors="surrogatepass"), None


def insert(offset: int, text: str, order: int = 0) -> Edit:
    """It comes after what closes and opens there, and in `order` among other insertions."""
    return Edit(offset, offset, text, (_OPENS, order))


def surround(node: Node, before: str, after: str) -> list[Edit]:
    """Edits that nest rightly with those of the nodes inside and beside this one."""
    start, end = node.start_byte, node.end_byte
    return [
        Edit(start, start, before, (_OPENS, start - end)),
        Edit(end, end, after, (_CLOSES, end - start)),
    ]


def replace(node: Node, text: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, text)
