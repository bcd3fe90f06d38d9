"""The numbers and strings of a project's tests, which make good arguments."""

import math
from collections import Counter
from collections.abc import Collection, Iterable

from tree_sitter import Node

from tasseo.java.declarations import Unit
from tasseo.java.literals import read_literal
from tasseo.java.syntax import descendants, text_of

MAX_LITERALS = 2000
_MAX_LENGTH = 80
_METHOD = "method_declaration"


def literals_of(units: Iterable[Unit], about: Collection[str] = ()) -> list[int | float | str]:
    """The most frequent first. If some methods name one of `about`, only theirs are taken."""
    roots = [unit.root for unit in units]
    methods = (each for root in roots for each in descendants(root) if each.type == _METHOD)
    near = [each for each in methods if _names_any(each, about)] if about else []
    counts: Counter[int | float | str] = Counter()
    for node in (node for each in near or roots for node in descendants(each)):
        if node.type.endswith(("integer_literal", "point_literal", "string_literal")):
            value, _ = read_literal(node.type, text_of(node))
            if isinstance(value, str):
                counts[value] += 1 if len(value) <= _MAX_LENGTH else 0
            elif isinstance(value, int | float) and math.isfinite(value):
                counts[value] += 1
    return [value for value, count in counts.most_common(MAX_LITERALS) if count]


def _names_any(method: Node, names: Collection[str]) -> bool:
    return any(each.type == "identifier" and text_of(each) in names for each in descendants(method))
