"""Java's syntax trees, as tree-sitter builds them."""

from collections.abc import Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

JAVA = Language(tree_sitter_java.language())


def parse(code: bytes | bytearray) -> Tree:
    """The tree of UTF-8 source code. Syntax errors become error nodes."""
    return Parser(JAVA).parse(code)


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts_of(node: Node) -> list[Node]:
    """The named children, without the comments that may stand anywhere among them."""
    return [child for child in node.named_children if not child.is_extra]


def descendants(node: Node) -> Iterator[Node]:
    """The node and all the named nodes under it, in source order."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(current.named_children))
