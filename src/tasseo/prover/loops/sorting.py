"""Loops that put an array in order, and those that search a sorted one by halves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import MIRRORED
from tasseo.invariants.terms import Term
from tasseo.prover.loops import logic
from tasseo.prover.loops.logic import TRUE, ZERO, compare, plus
from tasseo.prover.loops.paths import Path
from tasseo.prover.loops.rounds import Round, start
from tasseo.prover.loops.scanning import INDEX

_OTHER = replace(INDEX, name="other")


class Sorting(NamedTuple):
    outer: list[Term]
    inner: list[Term]
    result: Term


def sortings(outer: Round) -> Iterator[Sorting]:
    """One for each direction, since the proof tells which it is more surely than the tests do."""
    if len(outer.inner) != 1 or len(outer.written) != 1 or outer.counter is None:
        return
    (inner,), (array,) = outer.inner, outer.written
    tests = [
        each
        for path in inner.again
        for each in path.facts
        if logic.slack(each)
        and any(side.args[:1] == (logic.contents(array),) for side in each.args)
    ]
    if tests and inner.counter is not None and inner.entries and array.type.dimensions:
        for op in ("<=", ">="):
            yield _Sorter(outer, inner, array, op).guess(tests[0])


class _Sorter(NamedTuple):
    outer: Round
    inner: Round
    array: Term
    op: str

    def _ordered(self, earlier: Term, later: Term) -> Term:
        items = (logic.element(self.array, each) for each in (earlier, later))
        return tree.binary(next(items), self.op, next(items))

    def _after_all(self, first: Term, stop: Term, when: Term = TRUE) -> Term:
        """Each of these items belongs after all that stand before it."""
        pair = logic.implies(when, self._ordered(_OTHER, INDEX))
        return _every(first, stop, logic.quantified("forall", ZERO, INDEX, _OTHER, pair))

    def _before_all(self, stop: Term) -> Term:
        """Each of the first items belongs before all that stand after it."""
        ends, pair = (plus(INDEX, 1), logic.size(self.array)), self._ordered(INDEX, _OTHER)
        return _every(ZERO, stop, logic.quantified("forall", *ends, _OTHER, pair))

    def sorted(self) -> Term:
        return self._after_all(ZERO, logic.size(self.array))

    def guess(self, test: Term) -> Sorting:
        i, j, size = self.outer.counter, self.inner.counter, logic.size(self.array)
        assert i is not None and j is not None
        written = [each.at for path in self.inner.again for each in path.writes]
        offsets = sorted(n for at in written if (n := logic.gap(at, j).constant) is not None)
        result, is_rising = self.sorted(), self.inner.step(j) > 0
        if offsets and all(path.writes for path in self.inner.again):  # it moves until it stops
            return Sorting(
                [self._after_all(ZERO, i)], self._inserting(i, plus(j, offsets[-1]), test), result
            )
        fixed = [each for each in written if not logic.mentions(each, [j])]
        carried = (
            fixed[0] if fixed else plus(j, offsets[0 if is_rising else -1]) if offsets else None
        )
        inner = []
        if carried is not None:
            moving = j if fixed else carried
            first = logic.rewritten(moving, {j: start(j)})
            ends = (first, moving) if is_rising else (plus(moving, 1), plus(first, 1))
            pair = (INDEX, carried) if is_rising and not fixed else (carried, INDEX)
            inner.append(_every(*ends, self._ordered(*pair)))
        entry = self.inner.entries[0]
        if not is_rising or logic.mentions(self.inner.first_value(j, entry), [i]):
            return Sorting([self._before_all(i)], inner, result)
        limits = filter(None, (self.inner.limit(j, each) for each in self.inner.guard))
        end = plus(logic.rewritten(next(limits, size), entry.values), max(offsets, default=0))
        if self.outer.step(i) < 0 and not offsets:
            end = plus(i, 1)
        elif not logic.mentions(end, [i]):
            end = logic.tidied(tree.binary(end, "-", tree.binary(i, "-", start(i))))
        return Sorting([self._after_all(end, size)], inner, result)

    def _inserting(self, last: Term, hole: Term, test: Term) -> list[Term]:
        """All but the hole are in order, and those after it belong after the item in hand."""
        neighbour = logic.element(self.array, plus(hole, -1))
        held = test.args[1] if test.args[0] == neighbour else test.args[0]
        is_apart = logic.all_of(compare(INDEX, "!=", hole), compare(_OTHER, "!=", hole))
        passed = tree.binary(held, self.op, logic.element(self.array, INDEX))
        stop = plus(last, 1)
        return [self._after_all(ZERO, stop, is_apart), _every(plus(hole, 1), stop, passed)]


def halvings(round_: Round) -> Iterator[tuple[list[Term], Term]]:
    """The item that each end has just passed is on its side of the key.

    Gives those invariants, and what they mean for a sorted array once the ends have met.
    """
    sides = {side.is_low: side for path in round_.again for side in _passed(round_, path)}
    if len(sides) == 2:
        low, high = sides[True], sides[False]
        item, key = low.test.args
        array, is_rising = item.args[0].args[0], low.test.op[0] == "<"
        is_sorted = _Sorter(round_, round_, array, "<=" if is_rising else ">=").sorted()
        edges = [
            logic.any_of(
                compare(side.first, "==", side.stop), logic.rewritten(side.test, {INDEX: at})
            )
            for side, at in ((low, plus(low.stop, -1)), (high, high.first))
        ]
        outcome = _every(low.first, high.stop, tree.binary(item, "!=", key))
        yield edges, logic.implies(is_sorted, outcome)


class _Side(NamedTuple):
    is_low: bool
    first: Term
    stop: Term
    test: Term  # of the item at `INDEX`, which is on its left


def _passed(round_: Round, path: Path) -> Iterator[_Side]:
    guard = logic.all_of(*round_.guard)
    ends = [e for e in round_.changed if e not in round_.moves and logic.mentions(guard, [e])]
    orders = [each for each in path.facts if logic.slack(each) and not logic.is_linear(each)]
    for end, test in product(ends, orders[-1:]):
        (item, key), op = test.args, test.op
        item, op, key = (item, op, key) if item.op == "element" else (key, MIRRORED[op], item)
        if item.op != "element" or logic.mentions(key, round_.changed):
            continue
        is_strict = any(each.op == "!=" and {*each.args} == {item, key} for each in path.facts)
        each = logic.element(item.args[0].args[0], INDEX)
        about = tree.binary(each, op[0] if is_strict else op, key)
        beyond = logic.gap(path.value(end), item.args[1]).constant
        if beyond == 1:
            yield _Side(True, start(end), end, about)
        elif beyond in (0, -1):
            yield _Side(False, plus(end, -beyond), plus(start(end), -beyond), about)


def _every(first: Term, stop: Term, body: Term) -> Term:
    return logic.quantified("forall", first, stop, INDEX, body)
