"""A saved report as a gate: what in it may fail a check, and how it follows the code."""

from __future__ import annotations

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from tasseo.invariants.claims import Compare, Linear
from tasseo.invariants.goals import Goal, Goals, find_goals
from tasseo.invariants.report import FileReport, Invariant, KnownClass, Report
from tasseo.java.declarations import Unit
from tasseo.java.points import Point


def set_aside_outgrown(report: Report) -> None:
    """Moves to `outgrown` the refuted invariants that only described the runs seen before."""
    outgrown = []
    for file in report.files:
        points = []
        for point in file.points:
            if broken := [each for each in point.invariants if _is_outgrown(each)]:
                points.append(replace(point, invariants=broken))
                point.invariants = [each for each in point.invariants if not _is_outgrown(each)]
        if points:
            outgrown.append(FileReport(file.path, points))
    report.outgrown = outgrown or None


def _is_outgrown(invariant: Invariant) -> bool:
    return invariant.evidence == "refuted" and bool(invariant.incidental)


class Baseline:
    """The goals as they were given, remembered before a check records its verdicts on them."""

    def __init__(self, goals: Goals) -> None:
        self._goals = goals
        self._given = {goal: replace(goal.invariant) for file in goals.files for goal in file}

    def accept(
        self, mine: Callable[[list[Unit]], Report], known: list[KnownClass] | None
    ) -> tuple[Report, int, int]:
        """The report to save, how many refuted invariants it gives up, and how many it adds.

        A refuted one makes way for what `mine` now finds of the same values, if anything. Code that
        is not `known` gets all that `mine` finds. Nothing else is added, so what a person has
        deleted stays deleted. What a person stated stays too.
        """
        dropped = {goal for goal in self._given if self._is_dropped(goal)}
        wanted = {(goal.point, _topic(goal)) for goal in dropped if not goal.invariant.incidental}
        methods = {each.class_name: list(each.methods) for each in known or ()}
        files = self._goals.files
        points = (point for file in files for point in file.points if known is not None)
        novel = {point for point in points if _is_new(point, methods)}
        units = [
            f.unit for f in files if not (dropped.isdisjoint(f) and novel.isdisjoint(f.points))
        ]
        mined: dict[Hashable, list[Goal]] = defaultdict(list)
        if wanted or novel:
            for file in find_goals(mine(units), units).files:
                for goal in file:
                    mined[_place(file.unit, goal.point)].append(goal)
        saved, added = [], 0
        for file in files:
            kept = replace(file, goals={})
            for point, goals in file.goals.items():
                lasting = [g for g in mined[_place(file.unit, point)] if not g.invariant.incidental]
                found: dict[str, Goal] = {}
                for goal in goals:
                    if goal not in dropped:
                        found[goal.invariant.text] = replace(goal, invariant=self._given[goal])
                    elif (point, _topic(goal)) in wanted:
                        for new in (each for each in lasting if _topic(each) == _topic(goal)):
                            found.setdefault(new.invariant.text, replace(new, point=point))
                kept.goals[point] = list(found.values())
                file.goals[point] = [goal for goal in goals if goal not in dropped]
            for point in file.points:
                goals = mined[_place(file.unit, point)]
                if point in novel and goals and not kept.goals.get(point):
                    kept.goals[point] = [replace(each, point=point) for each in goals]
                    added += len(goals)
                    _note(point, methods)
            if kept.goals:
                saved.append(kept.report())
        now = [KnownClass(name, methods[name]) for name in sorted(methods)]
        return Report(saved, known=None if known is None else now), len(dropped), added

    def _is_dropped(self, goal: Goal) -> bool:
        return goal.invariant.evidence == "refuted" and self._given[goal].evidence != "stated"


def _is_new(point: Point, methods: dict[str, list[str]]) -> bool:
    listed = methods.get(point.owner.qualified_name)
    return listed is None or bool(point.method and point.method.signature not in listed)


def _note(point: Point, methods: dict[str, list[str]]) -> None:
    """A new method that no run reaches stays new, and so gets its invariants once one does."""
    listed = methods.setdefault(point.owner.qualified_name, [])
    if point.method and point.method.signature not in listed:
        insort(listed, point.method.signature)


def _place(unit: Unit, point: Point) -> Hashable:
    return unit, point.kind, point.line, point.column


def _topic(goal: Goal) -> Hashable:
    """The miner states one claim on a topic, so a successor is not one that was deleted."""
    claim = goal.claim
    terms = frozenset(term for term in claim.terms if term.op != "constant")
    if len(terms) > 1 and isinstance(claim, Compare | Linear):
        return terms
    return terms, type(claim).__name__, claim.op if isinstance(claim, Compare) else None
