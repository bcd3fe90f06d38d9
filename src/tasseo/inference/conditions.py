"""The conditions under which a claim is sought: a method's own tests, its paths and its result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tasseo.inference import building
from tasseo.inference.building import negation, weight
from tasseo.inference.table import Array, Table
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Sort, Term

MAX_CONDITIONS = 48
_MAX_WEIGHT = 18


@dataclass(eq=False)
class Condition:
    """A test that never throws, and the rows where it is true. None is the test that always is."""

    term: Term | None
    rows: Array

    @property
    def size(self) -> int:
        return int(self.rows.sum())

    def implies(self, other: Condition) -> bool:
        return not (self.rows & ~other.rows).any()


class Truths:
    """Evaluates combinations of a site's tests on a table, as Java would."""

    def __init__(self, vocabulary: Vocabulary, table: Table) -> None:
        self._size = len(table)
        self._known: dict[Term, tuple[Array, Array]] = {}
        for test in vocabulary.tests:
            if (column := vocabulary.before(test)) in table:
                yes, no = table.raw(column) == 1, table.raw(column) == 0
                self._known |= {test: (yes, no), negation(test): (no, yes)}
        self.literals = list(self._known)

    def of(self, test: Term) -> tuple[Array, Array] | None:
        """Where it is true, and where false; elsewhere it throws. None if it was not sampled."""
        if test in self._known:
            return self._known[test]
        parts = [self.of(arg) for arg in test.args] if test.op in ("!", "&&", "||") else [None]
        match parts:
            case [(yes, no)]:
                return no, yes
            case [(yes, no), (then, otherwise)] if test.op == "&&":
                return yes & then, no | (yes & otherwise)
            case [(yes, no), (then, otherwise)]:
                return yes | (no & then), no & otherwise
        return None

    def total(self, test: Term) -> Condition | None:
        """The test, after another one if it needs that in order not to throw."""
        for guard in (None, *self.literals):
            guarded = tree.all_of(guard, test) if guard else test
            if (truth := self.of(guarded)) is None:
                return None
            own = self.of(test)
            if (truth[0] | truth[1]).all() and own and (truth[0] == own[0]).all():
                return Condition(guarded, truth[0])
        return None

    def path(self, tests: Sequence[Term]) -> Condition | None:
        """The tests joined, without those that make no difference."""
        parts = [part for test in tests for part in tree.operands(test, "&&") if self.of(part)]
        whole = self.of(tree.all_of(*parts)) if parts else None
        if whole is None:
            return None
        for part in list(parts):
            rest = [each for each in parts if each is not part]
            truth = self.of(tree.all_of(*rest)) if rest else None
            if truth and (truth[0] == whole[0]).all() and (truth[0] | truth[1]).all():
                parts = rest
        return self.total(tree.all_of(*parts))


def conditions(vocabulary: Vocabulary, table: Table) -> list[Condition]:
    """Those that split the rows in different ways, the widest first, each in its plainest words."""
    truths = Truths(vocabulary, table)
    on_entry = [*map(truths.total, truths.literals), *map(truths.path, vocabulary.reading.paths)]
    found = [
        *_of_result(vocabulary, table),
        *(Condition(vocabulary.before(e.term), e.rows) for e in on_entry if e and e.term),
    ]
    found = _distinct([Condition(None, np.ones(len(table), bool)), *found])[:MAX_CONDITIONS]
    return sorted(found, key=lambda each: -each.size)


def _of_result(vocabulary: Vocabulary, table: Table) -> Iterator[Condition]:
    result = next((each for each in vocabulary.outputs if each.name == "return"), None)
    if result is None or result not in table or result.sort.is_number:
        return
    is_boolean = result.sort is Sort.BOOLEAN
    test = result if is_boolean else building.is_null(result)
    rows = table.raw(result) == 1 if is_boolean else table.is_null(result)
    yield from (Condition(test, rows), Condition(negation(test), ~rows))


def _distinct(found: Iterable[Condition]) -> list[Condition]:
    """The lightest condition for each set of rows.

    A test of the result is kept apart, since a test of the arguments is needed to explain it.
    """
    best: dict[tuple[bytes, bool], Condition] = {}
    for each in found:
        if not each.rows.any() or (each.term and weight(each.term) > _MAX_WEIGHT):
            continue
        key = each.rows.tobytes(), is_of_result(each) and not each.rows.all()
        rival = best.setdefault(key, each)
        if rival.term and each.term and weight(each.term) < weight(rival.term):
            best[key] = each
    return list(best.values())


def is_of_result(condition: Condition) -> bool:
    return condition.term is not None and any(e.name == "return" for e in condition.term.walk())
