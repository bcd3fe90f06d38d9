"""A file as the model reads it: with a marker call at the top of each loop's body (appendix B)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from tree_sitter import Node

from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import Class, Loop, Variable
from tasseo.java.points import Point

GAP = b"/* ... */"
_INDENT = b"    "


@dataclass(frozen=True)
class Cut:
    """Bytes of the source to leave out. Where they were code, a gap is shown in their place."""

    start: int
    end: int
    is_code: bool = True


class Listing:
    """A file's text with its markers, and the names that prompts give to its points."""

    def __init__(self, file: Vocabularies) -> None:
        self.file = file
        self._code = file.unit.source.text.encode(errors="replace")
        self._markers: dict[Point, str] = {}
        taken: set[str] = set()
        for point in file.points:
            if point.kind == "loop":
                name = f"check_{point.owner.named.name}_{point.method_name}_{point.line - 1}"
                self._markers[point] = f"{name}_{point.column}" if name in taken else name
                taken.add(name)
        self._calls = {
            point.statement.node.start_byte: list(self._call(point))
            for point in self._markers
            if point.statement
        }

    def name(self, point: Point) -> str:
        """Such as `Main.f.ENTER(int n)`. A loop is the entry of its marker."""
        owner = point.owner.path.replace(".", "$")
        if point.method is None:
            return f"{owner}.{point.kind.capitalize()}()"
        if point.kind == "loop":
            return f"{owner}.{self._markers[point]}.ENTER({self._parameters(point)})"
        place = {"entry": "ENTER", "exit": "EXIT"}.get(point.kind, f"EXIT{point.line}")
        return f"{owner}.{point.method_name}.{place}({_declared(point.method.parameters)})"

    def whole(self) -> str:
        """All of the file, with the markers' empty methods at the ends of their classes."""
        insertions = chain(*self._calls.values(), self._declarations())
        return self._spliced(insertions, []).rstrip() + "\n"

    def without(self, cuts: Sequence[Cut]) -> str:
        """The file less the cuts, its blank lines and the markers' methods."""
        # A loop that is cut must not leave behind the brace that would have closed its marker.
        code = [range(cut.start, cut.end) for cut in cuts if cut.is_code]
        kept = (call for at, call in self._calls.items() if not any(at in each for each in code))
        lines = self._spliced(chain(*kept), cuts).split("\n")
        return "".join(f"{line.rstrip()}\n" for line in lines if line.strip())

    def _spliced(self, insertions: Iterable[tuple[int, bytes]], cuts: Iterable[Cut]) -> str:
        edits = [(place, place, text) for place, text in insertions]
        edits += [(cut.start, cut.end, GAP if cut.is_code else b" ") for cut in cuts]
        # At one place insertions go first, and then the widest cut, which swallows the others.
        edits.sort(key=lambda edit: (edit[0], edit[1] > edit[0], -edit[1]))
        parts, position, is_in_gap = [], 0, False
        for start, end, text in edits:
            if start >= position:
                between = self._code[position:start]
                is_in_gap = is_in_gap and not between.strip()
                if not (is_in_gap and text in (GAP, b" ")):
                    parts += [between, text]
                    is_in_gap = text == GAP
                position = end
        return b"".join([*parts, self._code[position:]]).decode(errors="replace")

    def _variables(self, point: Point) -> list[Term]:
        return [
            term
            for term in self.file[point].observed
            if term.variable and (not term.args or term.args[0].name.split(".")[-1] == "this")
        ]

    def _parameters(self, point: Point) -> str:
        return _declared(term.variable for term in self._variables(point) if term.variable)

    def _call(self, point: Point) -> Iterator[tuple[int, bytes]]:
        assert isinstance(point.statement, Loop)
        loop, body = point.statement.node, point.statement.body.node
        arguments = ", ".join(term.text for term in self._variables(point))
        margin = self._margin(loop)
        call = b"\n\n" + margin + _INDENT + f"{self._markers[point]}({arguments});".encode()
        if body.type == "block":
            yield body.start_byte + 1, call
        else:
            yield len(self._code[: body.start_byte].rstrip()), b" {" + call
            yield body.end_byte, b"\n" + margin + b"}"

    def _declarations(self) -> Iterator[tuple[int, bytes]]:
        loops: dict[Class, list[Point]] = defaultdict(list)
        for point in reversed(self._markers):
            loops[point.owner.named].append(point)
        for class_, points in loops.items():
            start = b"\n\n" + self._margin(class_.node) + _INDENT + b"public static void "
            headers = [f"{self._markers[each]}({self._parameters(each)}){{}}" for each in points]
            last_member_end = len(self._code[: class_.node.end_byte - 1].rstrip())
            yield last_member_end, b"".join(start + header.encode() for header in headers)

    def _margin(self, node: Node) -> bytes:
        line = self._code[node.start_byte - node.start_point[1] : node.start_byte]
        return line[: len(line) - len(line.lstrip())]


def _declared(variables: Iterable[Variable]) -> str:
    return ", ".join(f"{variable.type} {variable.name}" for variable in variables)
