"""Marks in a copy of the source, by which a run tells that it got to a line."""

from collections.abc import Iterator

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java.code import walk
from tasseo.java.declarations import Unit
from tasseo.java.model import Jump
from tasseo.java.syntax import descendants, line_of
from tasseo.runtime.splicing import Edit, surround

_ARRIVE = "tasseo.explorer.testgen.Cases.arrive"
_LISTS_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group")
_COMPOUND = ("if", "for", "enhanced_for", "while", "do", "try", "synchronized", "labeled", "switch")


def statements_at(unit: Unit, line: int) -> list[Node]:
    """Those that count as the line, the hardest to reach first."""
    statements = list(filter(_is_statement, descendants(unit.root)))
    starting = [each for each in statements if line_of(each) == line]
    around = [
        each
        for each in statements
        if line_of(each) < line <= each.end_point[0] + 1 and not each.type.startswith(_COMPOUND)
    ]
    ends = [
        method.node.end_byte
        for method in unit.methods
        if method.kind != "initializer" and line_of(method.node) <= line <= method.node.end_point[0]
    ]
    following = [s for s in statements if ends and line_of(s) > line and s.end_byte <= min(ends)]
    if found := starting[::-1] or around[-1:] or following[:1]:
        return found
    raise TasseoError(f"{unit.source.path}:{line}: --reach needs a line with a statement.")


def mark_edits(unit: Unit, statements: list[Node]) -> Iterator[Edit]:
    code = walk(*(each.body for each in unit.methods))
    # After the arrow of a switch expression's case, an expression is the case's value.
    yields = {e.node for e in code if isinstance(e, Jump) and e.node.type == "expression_statement"}
    for number, node in enumerate(statements):
        mark = f"{_ARRIVE}({number}); {'yield ' if node in yields else ''}"
        if node.parent is not None and node.parent.type not in _LISTS_STATEMENTS:
            yield from surround(node, "{" + mark, "}")
        else:
            yield from surround(node, mark, "")


def _is_statement(node: Node) -> bool:
    parent = node.parent
    if parent is None or parent.type == "labeled_statement":
        return False
    if node.type in ("local_variable_declaration", "switch_expression"):
        return parent.type in _LISTS_STATEMENTS
    return node.type.endswith("_statement")
