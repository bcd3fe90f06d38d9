"""What holds throughout a file: of each field, each result, and each container's elements."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf

from tasseo.invariants.terms import Term
from tasseo.java.comparability import Cell, Comparability
from tasseo.java.model import Type
from tasseo.predictor.analysis.values import NULL, SIZE, UNKNOWN, Value, exactly

# Until a write is seen, assume >= 0. Then `d[i] = d[i-1] + 1` can confirm the assumption.
_UNSEEN = Value(0, inf, tags=frozenset({"unseen"}))


def default_of(type_: Type) -> Value:
    return exactly(False if type_.name == "boolean" else 0) if type_.is_primitive else NULL


class Summaries:
    """Each pass over the file reads what the pass before it gathered."""

    def __init__(self, comparability: Comparability) -> None:
        self._comparability = comparability
        self._known: dict[Hashable, Value] = {}
        self._gathered: dict[Hashable, Value] = {}
        self._is_first_pass = True

    def add(self, key: Hashable, value: Value) -> None:
        self._gathered[key] = self._gathered.get(key, value).join(value)

    def finish_pass(self) -> None:
        self._known, self._gathered, self._is_first_pass = self._gathered, {}, False

    def get(self, key: Hashable) -> Value | None:
        return self._known.get(key) or self._gathered.get(key)

    def guess(self, key: Hashable) -> Value:
        if self._is_first_pass:
            return _UNSEEN.join(self._gathered.get(key, _UNSEEN))
        return self.get(key) or UNKNOWN

    def elements(self, container: Cell) -> Value:
        """What is stored into the container. Code rarely reads a cell that it has not filled."""
        if (container, "stored") not in self._known and not self._is_first_pass:
            return self.get((container, "initial")) or UNKNOWN
        stored = self.guess((container, "stored"))
        initial = self.get((container, "initial"))
        return stored if initial is None or "input" in stored.tags else stored.join(initial)

    def container(self, term: Term) -> Cell | None:
        """The cell of the container that a size, a sequence or an element is read from."""
        if term.op in ("element", "slice", "min", "max", "sum"):
            return self.container(term.args[0])
        holder = term.args[0].variable if term.args else None
        if holder is None or term.op not in ("size", "contents", "keys", "cells"):
            return None
        cell = self._comparability.cell(holder)
        return cell.part("element") if term.op == "cells" else cell

    def of_term(self, term: Term) -> Value:
        if term.variable is not None:
            constant = term.variable.constant
            return self.guess(term.variable) if constant is None else exactly(constant)
        cell = self.container(term)
        if term.op != "size":
            return self.elements(cell) if cell else UNKNOWN
        made = self.get((cell, "size")) if term.is_fixed_by_owner else None
        return made.within(0, inf) if made else SIZE
