"""Where added lines go among the user's code, and how far they are indented."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from tasseo.invariants.report import Invariant
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import Class
from tasseo.java.syntax import parts_of
from tasseo.render.annotation.marks import BLANKS, RETURN_MARK, mark
from tasseo.render.plain import inert
from tasseo.render.wording import verdict
from tasseo.runtime.splicing import Edit

_STATEMENT_LISTS = ("block", "constructor_body", "switch_block_statement_group")
_BODIES = ("class_body", "interface_body", "enum_body", "switch_block", *_STATEMENT_LISTS)
# javac reads \u000a as a line end even in a comment, and refuses a \u without four digits.
_UNSAFE_ESCAPE = re.compile(r"\\\\|\\(?=u+(?:000[aAdD]|(?!u|[0-9a-fA-F]{4})))")


class Line(NamedTuple):
    """A line to add, with the invariant that it states, if any."""

    code: str
    invariant: Invariant | None = None
    indent: str = ""


@dataclass
class _Gap:
    """What is added between two tokens: first what ends the one, then what precedes the other."""

    closing: list[Line] = field(default_factory=list)
    opening: list[Line] = field(default_factory=list)
    resume: str | None = None  # the indentation of the user's code after the gap, if it is split


class Draft:
    """The lines to add to a file. Statements must be given outermost first."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.code = unit.source.text.encode(errors="replace")
        self.written: dict[int, Invariant] = {}  # by identity, as one may stand at many returns
        indented = re.search(r"^(\t| +)(?=[^\s*])", unit.source.text, re.MULTILINE)
        self.step = indented[1] if indented else "    "
        self._gaps: dict[tuple[int, int, bool], _Gap] = defaultdict(_Gap)
        self._splices: list[Edit] = []

    def above(self, node: Node, lines: Sequence[Line]) -> None:
        self._before(node, lines, self._indent(node))

    def above_line_of(self, node: Node, lines: Sequence[Line]) -> None:
        """For comments, which need no line to be split unless it starts inside a longer token."""
        start = self._line_start(node)
        start += len(self._margin(start))
        first = self.unit.root.descendant_for_byte_range(start, start + 1) or node
        is_quoted = first.parent is not None and first.parent.type == "string_literal"
        self.above(first if first.start_byte == start and not is_quoted else node, lines)

    def at_top(self, body: Node, lines: Sequence[Line]) -> None:
        """At the start of a block or a class, but after what Java wants to come first."""
        first = next(iter(parts_of(body)), body)
        opening = first if first.type == "explicit_constructor_invocation" else body.children[0]
        if body.type == "enum_body" and parts_of(body)[-1].type == "enum_body_declarations":
            opening = parts_of(body)[-1].children[0]
        self._after(opening, lines, self._inner_indent(body))

    def at_end(self, body: Node, lines: Sequence[Line]) -> None:
        self._before(body.children[-1], lines, self._inner_indent(body))

    def add_method(self, class_: Class, header: str, statements: Sequence[Line]) -> None:
        inside = [line._replace(indent=self.step) for line in statements]
        self.at_end(child_of(class_.node, "body"), [Line(header), *inside, Line("}")])

    def around(self, statement: Node, before: Sequence[Line], after: Sequence[Line] = ()) -> None:
        """Before and after a statement, with braces if it is the whole body of another."""
        if not before and not after:
            return
        indent, parent = self._indent(statement), statement.parent or statement
        if parent.type not in _STATEMENT_LISTS:
            self._before(statement, [Line("{")], self._indent(parent))
            self._after(statement, [Line("}")], self._indent(parent))
        self._before(statement, before, indent)
        self._after(statement, after, indent)

    def name_result(self, statement: Node, declaration: str) -> None:
        """Turns `return e;` into a declaration with the value `e`."""
        keyword = statement.children[0]
        text = f"{RETURN_MARK} {declaration} ="
        self._splices.append(Edit(keyword.start_byte, keyword.end_byte, text))

    def splice(self, edit: Edit, invariants: Sequence[Invariant]) -> None:
        """For text that carries marks of its own."""
        self._splices.append(edit)
        self.written |= {id(each): each for each in invariants}

    def edits(self) -> list[Edit]:
        edits = list(self._splices)
        for (start, end, is_split), gap in self._gaps.items():
            *lines, last = gap.closing + gap.opening
            blanks = self.code[start:end].decode() if is_split else None
            text = "".join([*(_spelled(line, None) for line in lines), _spelled(last, blanks)])
            if is_split:
                text = f"\n{text}{last.indent if gap.resume is None else gap.resume}"
            edits.append(Edit(start, end, text))
        return edits

    def _before(self, node: Node, lines: Sequence[Line], indent: str) -> None:
        if not lines:
            return
        end, line_start = node.start_byte, self._line_start(node)
        start = line_start + len(self.code[line_start:end].rstrip(BLANKS))
        gap = self._gaps[(start, start, False) if start == line_start else (start, end, True)]
        gap.opening += self._placed(lines, indent)
        gap.resume = self._indent(node)

    def _after(self, node: Node, lines: Sequence[Line], indent: str) -> None:
        if not lines:
            return
        start = node.end_byte
        while True:  # a comment on the same line stays with the code that it follows
            end = start + len(self._margin(start))
            following = self.unit.root.descendant_for_byte_range(end, end + 1)
            if following is None or not following.type.endswith("comment"):
                break
            start = following.end_byte
        is_split = self.code[end : end + 1] != b"\n"
        gap = self._gaps[(start, end, True) if is_split else (end + 1, end + 1, False)]
        gap.closing[:0] = self._placed(lines, indent)
        if is_split and following is not None and following.type == "}":
            gap.resume = self._indent(following)

    def _placed(self, lines: Sequence[Line], indent: str) -> list[Line]:
        self.written |= {id(line.invariant): line.invariant for line in lines if line.invariant}
        return [line._replace(indent=indent + line.indent) for line in lines]

    def _line_start(self, node: Node) -> int:
        return node.start_byte - node.start_point[1]

    def _margin(self, start: int) -> str:
        end = start
        while end < len(self.code) and self.code[end] in BLANKS:
            end += 1
        return self.code[start:end].decode()

    def _indent(self, node: Node) -> str:
        """The node's indentation, or what it would have on a line of its own."""
        start, parent = self._line_start(node), node.parent
        margin = self._margin(start)
        if parent is None or start + len(margin) == node.start_byte:
            return margin
        is_branch = parent.type.endswith("statement") and node.type.endswith(("statement", ";"))
        is_chained = (
            parent.type == "labeled_statement" or node.type == parent.type == "if_statement"
        )
        is_inside = (node.is_named and parent.type in _BODIES) or (is_branch and not is_chained)
        return self._indent(parent) + (self.step if is_inside else "")

    def _inner_indent(self, body: Node) -> str:
        parts = [part for part in parts_of(body) if part.type != "enum_body_declarations"]
        return self._indent(parts[0]) if parts else self._indent(body) + self.step


def _spelled(line: Line, gap: str | None) -> str:
    code = inert(line.code)
    if code.startswith("//"):
        code = _UNSAFE_ESCAPE.sub(r"\\\\", code)
    evidence = verdict(line.invariant).partition(" in ")[0] if line.invariant else None
    return f"{line.indent}{code} {mark(evidence, gap)}\n"
