"""What code is likely to change, which decides what is worth watching and predicting.

This reads the trusting summaries, with containers told apart by what they are comparable with.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tasseo.analysis.facts import Facts
from tasseo.analysis.written import Written
from tasseo.java.comparability import Cell, Comparability
from tasseo.java.declarations import Unit
from tasseo.java.model import Expr, Method, Variable


class Changes(NamedTuple):
    variables: set[Variable]
    containers: set[Cell]  # arrays and collections, by their cell


class LikelyChanges:
    def __init__(self, unit: Unit, facts: Facts, comparability: Comparability) -> None:
        self._unit, self._summaries, self._comparability = unit, facts.summaries, comparability
        self.of_method = cache(self._of_method)

    def _of_method(self, method: Method) -> Changes:
        return self.of_code(method.expressions if method.owner.file is self._unit else ())

    def of_code(self, expressions: Iterable[Expr]) -> Changes:
        written, callees = Written(), set()
        for each in expressions:
            written.add(each)
            if each.method is not None and each.method.owner.file is self._unit:
                callees.add(each.method)
        for callee in callees:
            written.include(self._summaries.of(callee).written)
        return Changes(written.variables, set(map(self._comparability.cell, written.containers)))
