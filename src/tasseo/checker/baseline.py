"""A saved report as a gate: what in it may fail a check, and how it follows the code."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace

from tasseo.invariants.claims import Compare, Linear
from tasseo.invariants.goals import Goal, Goals, find_goals
from tasseo.invariants.report import FileReport, Invariant, Report
from tasseo.java.declarations import Unit


def set_aside_outgrown(report: Report) -> None:
    """Moves to `outgrown` the refuted invariants that only described the runs seen before."""
    outgrown = []
    for file in report.files:
        points = []
        for point in file.points:
            if broken := [each for each in point.invariants if _is_outgrown(each)]:
                points.append(replace(point, invariants=broken))
                point.invariants = [each for each in point.invariants if not _is_outgrown(each)]
        outgrown += [FileReport(file.path, points)] if points else []
    report.outgrown = outgrown or None


def _is_outgrown(invariant: Invariant) -> bool:
    return invariant.evidence == "refuted" and bool(invariant.incidental)


class Baseline:
    """The goals as they were given, remembered before a check records its verdicts on them."""

    def __init__(self, goals: Goals) -> None:
        self._goals = goals
        self._given = {goal: replace(goal.invariant) for file in goals.files for goal in file}

    def accept(self, mine: Callable[[list[Unit]], Report]) -> tuple[Report, int]:
        """The report to save after the check, and how many refuted invariants it gives up.

        A refuted one makes way for what `mine` now finds of the same values, if anything. Nothing
        else is added, so what a person has deleted stays deleted. What a person stated stays too.
        """
        fallen = {goal for goal in self._given if self._has_fallen(goal)}
        wanted = {(goal.point, _topic(goal)) for goal in fallen if not goal.invariant.incidental}
        units = [file.unit for file in self._goals.files if not fallen.isdisjoint(file)]
        successors: dict[Hashable, list[Goal]] = defaultdict(list)
        for file in find_goals(mine(units), units).files if wanted else ():
            for goal in (each for each in file if not each.invariant.incidental):
                successors[_place(file.unit, goal), _topic(goal)].append(goal)
        saved = []
        for file in self._goals.files:
            kept = replace(file, goals={})
            for point, goals in file.goals.items():
                found: dict[str, Goal] = {}
                for goal in goals:
                    if goal not in fallen:
                        found[goal.invariant.text] = replace(goal, invariant=self._given[goal])
                    elif (point, _topic(goal)) in wanted:
                        for new in successors[_place(file.unit, goal), _topic(goal)]:
                            found.setdefault(new.invariant.text, replace(new, point=point))
                kept.goals[point] = list(found.values())
                file.goals[point] = [goal for goal in goals if goal not in fallen]
            saved += [kept.report()] if kept.goals else []
        return Report(saved), len(fallen)

    def _has_fallen(self, goal: Goal) -> bool:
        return goal.invariant.evidence == "refuted" and self._given[goal].evidence != "stated"


def _place(unit: Unit, goal: Goal) -> Hashable:
    return unit, goal.point.kind, goal.point.line, goal.point.column


def _topic(goal: Goal) -> Hashable:
    """The miner states one claim on a topic, so a successor is not one that was deleted."""
    claim = goal.claim
    terms = frozenset(term for term in claim.terms if term.op != "constant")
    if len(terms) > 1 and isinstance(claim, Compare | Linear):
        return terms
    return terms, type(claim), claim.op if isinstance(claim, Compare) else None
