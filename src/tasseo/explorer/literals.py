"""The numbers and strings of a project's tests, which make good arguments."""

import math
from collections import Counter
from collections.abc import Iterable

from tasseo.java.declarations import Unit
from tasseo.java.literals import read_literal
from tasseo.java.syntax import descendants, text_of

MAX_LITERALS = 2000
_MAX_LENGTH = 80


def literals_of(units: Iterable[Unit]) -> list[int | float | str]:
    """The most frequent first."""
    counts: Counter[int | float | str] = Counter()
    for node in (node for unit in units for node in descendants(unit.root)):
        if node.type.endswith(("integer_literal", "point_literal", "string_literal")):
            value, _ = read_literal(node.type, text_of(node))
            if isinstance(value, str):
                counts[value] += len(value) <= _MAX_LENGTH
            elif isinstance(value, int | float) and math.isfinite(value):
                counts[value] += 1
    return [value for value, count in counts.most_common(MAX_LITERALS) if count]
