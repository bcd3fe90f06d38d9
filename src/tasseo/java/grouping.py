"""Mending the expressions that tree-sitter groups otherwise than Java does.

It reads `(int) i++` and `-i++` as stepping the cast or the negation, and `(a) - b * c` as a cast of
`-b`. Such an expression is parsed again, with parentheses that leave no choice.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from tasseo.java.grammar import parse_java
from tasseo.java.syntax import parts_of

OPERATIONS = frozenset(
    f"{kind}_expression" for kind in ("binary", "cast", "instanceof", "unary", "update")
)

_PREFIXED = ("cast_expression", "unary_expression")
_PRIMITIVES = ("boolean_type", "floating_point_type", "integral_type")
# These hold statements, whose program points need their true places in the file.
_WITH_BODIES = ("lambda_expression", "object_creation_expression", "switch_expression")
# Where a step ends, or a parenthesis before a sign or a comment.
_SUSPECT = re.compile(rb"\+\+|--|\)(?=\s*(?:[-+]|/[/*]))")
_HOLDER = b"class A { Object a = %s; }"


def regrouped(node: Node) -> tuple[Node, dict[Node, Node] | None]:
    """The operation as Java groups it, and the originals of its parts that have a body.

    Those are None if it cannot be mended.
    """
    mended = node
    while spans := set(_to_enclose(mended)):
        text = mended.text or b""
        marks = [mark for start, end in spans for mark in ((start, b"("), (end, b")"))]
        for place, mark in sorted(marks, reverse=True):
            offset = place - mended.start_byte
            text = text[:offset] + mark + text[offset:]
        start = _HOLDER.index(b"%")
        root = parse_java(_HOLDER % text)[0]
        if root.has_error:
            return node, None
        mended = root.descendant_for_byte_range(start, start + len(text)) or root
    if mended is node:
        return node, {}
    return mended, dict(zip(_with_bodies(mended), _with_bodies(node), strict=False))


def _to_enclose(node: Node) -> Iterator[tuple[int, int]]:
    for match in _SUSPECT.finditer(node.text or b""):
        token = node.descendant_for_byte_range(*(node.start_byte + at for at in match.span()))
        if token is None or (holder := token.parent) is None:
            continue
        if holder.type == "update_expression" and holder.children[0].type in _PREFIXED:
            stepped = holder.children[0]
            while stepped.type in _PREFIXED:
                stepped = parts_of(stepped)[-1]
            yield stepped.start_byte, holder.end_byte
        elif holder.type == "cast_expression" and token.type == ")":
            first, *_, value = parts_of(holder)
            # Only a cast to a primitive may be followed by a sign (JLS 15.16).
            if first.type not in _PRIMITIVES and (value.text or b"").startswith((b"+", b"-")):
                yield holder.start_byte, token.end_byte


def _with_bodies(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in _WITH_BODIES:
            yield current
        else:
            pending += current.named_children
