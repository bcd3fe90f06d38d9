"""Cutting a file down to what some points of one method need.

Whole declarations and statements go, the least relevant first, and a gap shows where they stood.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from tree_sitter import Node

from tasseo.java.declarations import Unit
from tasseo.java.model import Method
from tasseo.java.points import Point
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.predictor.lm.listing import Cut, Listing

_FIELDS = ("field_declaration", "constant_declaration")
_HEADINGS = ("import_declaration", "package_declaration")
_STATEMENT_LISTS = ("block", "constructor_body", "switch_block_statement_group")


class Excerpts:
    def __init__(self, listing: Listing, is_compact: bool) -> None:
        self._listing, self._unit = listing, listing.file.unit
        self._whole = None if is_compact else listing.whole()
        self._is_compact = is_compact
        self._declarations = cache(self._find_declarations)
        nodes = list(descendants(self._unit.root))
        self._fields = [node for node in nodes if node.type in _FIELDS]
        self._trivia = [
            Cut(*node.byte_range, is_code=False)
            for node in nodes
            if node.type.endswith("comment") or node.type in _HEADINGS
        ]

    def around(
        self, method: Method, points: Sequence[Point], fits: Callable[[str], bool]
    ) -> str | None:
        """As much as fits, or None if not even the code that encloses the points does."""
        if self._whole is not None and fits(self._whole):
            return self._whole
        unrelated, related = self._declarations(method)
        order = [*unrelated, *related, *_statements(method, points), *self._fields]

        def text(count: int) -> str:
            cuts = [
                Cut(*node.byte_range) for node in order[:count] if not _holds(node, method.node)
            ]
            return self._listing.without([*self._trivia, *cuts])

        least = len(unrelated) if self._is_compact else 0
        if fits(generous := text(least)):
            return generous
        count = bisect_left(range(len(order) + 1), True, least, key=lambda n: fits(text(n)))
        return text(count) if count <= len(order) else None

    def _find_declarations(self, method: Method) -> tuple[list[Node], list[Node]]:
        """What the method has nothing to do with, and what it has, each in the order to go."""
        callees, callers = _neighbours(self._unit, method)
        words = {text_of(node) for node in descendants(method.node) if not node.children}
        used_fields = [node for node in self._fields if _names(node) & words]
        words.update(text_of(each) for node in used_fields for each in descendants(node))
        near = {each.node for each in (method, *callees, *callers)}
        # Of the method's own class all the fields count, since its points speak of them all.
        own = [node for node in self._fields if _holds(method.owner.node, node)]
        methods = [each for each in self._unit.methods if each.kind != "initializer"]
        classes = [each for each in self._unit.classes if each.name and not each.is_local]
        strangers = [
            each.node
            for each in classes
            if each.name not in words and not any(_holds(each.node, node) for node in near)
        ]
        unrelated = [each.node for each in methods if not any(_overlap(each.node, n) for n in near)]
        related = [
            *_largest_first([each.node for each in callees]),
            *_largest_first([each.node for each in callers]),
            *_largest_first([each.node for each in classes]),
            *_largest_first([node for node in own if node not in used_fields]),
        ]
        return _largest_first([*strangers, *unrelated]), related


def _neighbours(unit: Unit, method: Method) -> tuple[list[Method], list[Method]]:
    """What the method calls; and what calls it, or builds the object that it works on."""
    called = {each.method for each in method.expressions}
    others = [each for each in unit.methods if each is not method and each.kind != "initializer"]
    callers = [
        other
        for other in others
        if any(each.method is method for each in other.expressions)
        or (other.kind == "constructor" and other.owner is method.owner and not method.is_static)
    ]
    return [each for each in others if each in called], callers


def _statements(method: Method, points: Sequence[Point]) -> list[Node]:
    """The statements that enclose none of the points, the farthest from them first."""
    anchors = [point.statement.node for point in points if point.statement]
    places = [node.start_byte for node in anchors]
    places += [method.node.end_byte for point in points if point.kind == "exit"]

    def distance(node: Node) -> tuple[bool, int]:
        is_outside = not any(_holds(anchor, node) for anchor in anchors)
        starts = places or [method.node.start_byte]
        return is_outside, min(abs(node.start_byte - place) for place in starts)

    def candidates() -> Iterator[Node]:
        for node in descendants(method.node):
            if node.type in _STATEMENT_LISTS:
                yield from (each for each in parts_of(node) if each.type != "switch_label")

    free = [node for node in candidates() if not any(_holds(node, each) for each in anchors)]
    return sorted(free, key=distance, reverse=True)


def _names(field: Node) -> set[str]:
    names = (
        each.child_by_field_name("name") for each in field.children_by_field_name("declarator")
    )
    return {text_of(name) for name in names if name}


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def _overlap(one: Node, other: Node) -> bool:
    return _holds(one, other) or _holds(other, one)


def _largest_first(nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: node.start_byte - node.end_byte)
