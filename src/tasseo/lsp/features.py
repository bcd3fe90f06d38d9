"""What the editor is shown of a snapshot: hints, hovers and actions."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec
from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, innermost_around
from tasseo.java.source import as_parsed
from tasseo.lsp.snapshot import Snapshot
from tasseo.render.annotation.marks import partial_removal
from tasseo.render.annotation.styles import Style, drafts
from tasseo.render.plain import inert
from tasseo.render.sheet import row_of, shown_text
from tasseo.render.wording import PLACES, is_news, verdict
from tasseo.runtime.splicing import Edit

# A hint shares its line with the code. What does not fit is counted, and is in the hover.
MAX_HINT_LENGTH = 70

_STYLE_NAMES: dict[Style, str] = {"comment": "comments", "assert": "asserts", "jml": "JML"}


@dataclass
class View:
    snapshot: Snapshot
    codec: PositionCodec

    @cached_property
    def _news(self) -> dict[int, dict[Point, list[Invariant]]]:
        """By line, counted from 0, and the best first."""
        found: dict[int, dict[Point, list[Invariant]]] = defaultdict(dict)
        for point, invariants in self.snapshot.invariants.items():
            if news := list(filter(is_news, invariants)):
                found[point.line - 1][point] = news
        return dict(sorted(found.items()))

    @cached_property
    def _code(self) -> bytes:
        return as_parsed(self.snapshot.text).encode(errors="replace")

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.snapshot.text)

    def hints(self, within: types.Range) -> list[types.InlayHint]:
        return [
            types.InlayHint(
                position=types.Position(line, self.codec.client_num_units(self._lines[line])),
                label=_label(point, invariants),
                tooltip=_markdown({point: invariants}),
                padding_left=True,
            )
            for line, points in self._news.items()
            if within.start.line <= line <= within.end.line
            for point, invariants in points.items()
        ]

    def hover(self, position: types.Position) -> types.Hover | None:
        points = self._news.get(position.line)
        return types.Hover(_markdown(points)) if points else None

    def actions(self, uri: str, position: types.Position) -> list[types.CodeAction]:
        """For the method or class at the position: annotate it, or else remove its annotations."""
        with suppress(TasseoError):
            return [
                types.CodeAction(
                    title,
                    kind=types.CodeActionKind.RefactorRewrite,
                    edit=types.WorkspaceEdit({uri: list(map(self._text_edit, sorted(edits)))}),
                )
                for title, edits in self._offers(position.line + 1)
                if edits
            ]
        return []

    def _offers(self, line: int) -> Iterator[tuple[str, list[Edit]]]:
        unit, points = self.snapshot.unit, list(self.snapshot.invariants)
        nearest = next(iter(innermost_around(points, line)), None)
        if unit is None or nearest is None:
            return
        method = nearest.method
        is_whole = method is None or method.kind == "initializer"
        name = nearest.owner.named.name if is_whole else nearest.method_name
        node = nearest.owner.node if is_whole or method is None else method.node
        if edits := partial_removal(unit.source, _with_comments(node).start_byte, node.end_byte):
            yield f"Remove the invariants written in {name}", edits
            return
        chosen = [
            p for p in points if (p.owner is nearest.owner if is_whole else p.method is method)
        ]
        for style, edits in self._insertions(unit, chosen):
            yield f"Insert the invariants of {name} as {_STYLE_NAMES[style]}", edits

    def _insertions(self, unit: Unit, points: list[Point]) -> Iterator[tuple[Style, list[Edit]]]:
        saved = [PointReport.of(point, self.snapshot.invariants[point]) for point in points]
        files = find_goals(Report([FileReport(unit.source.path, saved)]), [unit]).files
        wanted = {g for g in files[0] if is_news(g.invariant) and g.invariant.line is None}
        for style in _STYLE_NAMES:
            yield style, drafts(files, style, wanted.__contains__)[0].edits()

    def _text_edit(self, edit: Edit) -> types.TextEdit:
        line_end = "\r\n" if "\r\n" in self.snapshot.text else "\n"
        span = types.Range(self._position(edit.start), self._position(edit.end))
        return types.TextEdit(span, edit.text.replace("\n", line_end))

    def _position(self, offset: int) -> types.Position:
        line = self._code.count(b"\n", 0, offset)
        before = self._code[self._code.rfind(b"\n", 0, offset) + 1 : offset].decode()
        bom = "\ufeff" if line == 0 and self.snapshot.text.startswith("\ufeff") else ""
        return types.Position(line, self.codec.client_num_units(bom + before))


def _with_comments(node: Node) -> Node:
    """The first of the comments that stand on their own lines above the node, or else the node."""
    while (above := node.prev_sibling) is not None and above.is_extra:
        if above.prev_sibling and above.prev_sibling.end_point[0] == above.start_point[0]:
            break
        node = above
    return node


def _label(point: Point, invariants: list[Invariant]) -> str:
    """Each line's label ends in a colon if the line is proved, and else in a question mark."""
    shown: list[str] = []
    last = ""
    for invariant in invariants:
        row = row_of(point.kind, point.line, invariant)
        label = f"{row.label}{':' if invariant.evidence == 'proved' else '?'} "
        text = row.text if label == last else label + row.text
        if not shown or len("; ".join([*shown, text])) <= MAX_HINT_LENGTH:
            shown, last = [*shown, text], label
    more = len(invariants) - len(shown)
    return inert(f"{'; '.join(shown)}{f' (+{more})' if more else ''}")


def _markdown(points: dict[Point, list[Invariant]]) -> types.MarkupContent:
    """Users' text is inside code blocks, whose fences are longer than any backticks in it."""
    sections = []
    for point, invariants in points.items():
        width = max(len(shown_text(each)) for each in invariants)
        lines = (f"{shown_text(each):{width}}  // {verdict(each)}" for each in invariants)
        claims = inert("\n".join(lines))
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", claims)))
        name = point.method_name or point.owner.name
        sections.append(
            f"{PLACES[point.kind].capitalize()} `{name}`:\n{fence}java\n{claims}\n{fence}"
        )
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(sections))
