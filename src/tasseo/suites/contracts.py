"""The preconditions that generated calls must meet, and the promises that they put to the test."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from tasseo.explorer.build import Build
from tasseo.explorer.names import name_of
from tasseo.explorer.results import Exploration
from tasseo.explorer.search import Plan
from tasseo.inference import watching
from tasseo.inference.breaches import breaches
from tasseo.inference.candidates import Site, guess_of
from tasseo.inference.probing import Probing, is_probed
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.report import Finding
from tasseo.java.declarations import Unit
from tasseo.runtime.splicing import Edit


class Contracts:
    """They are evaluated as `infer` evaluates those that the source states."""

    def __init__(self, files: Sequence[FileGoals]) -> None:
        goals = {file: binding for file in files if (binding := list(filter(_is_binding, file)))}
        self._probing = Probing([file.unit for file in goals])
        self._sites: dict[int, Site] = {}
        # By method: the numbers at which a call begins or ceases to be legal.
        self.limits: dict[str, list[int]] = defaultdict(list)
        ids = count()
        for file, own in goals.items():
            for subject, points in self._probing.points_by_subject(file.points).items():
                self._sites[self._probing.sites[subject]] = Site(file, points, Vocabulary(), ids)
            for goal in own:
                self._add(goal)
        self.oracles: Mapping[str, Mapping[str, Any]] = (
            {watching.ORACLE: watching.settings(self._probing, self._sites)} if goals else {}
        )

    def _add(self, goal: Goal) -> None:
        number = self._probing.sites.get(goal.point.method or goal.point.owner)
        if number in self._sites and (guess := guess_of(goal)):
            if goal.point.method and _is_precondition(goal):
                self.limits[name_of(goal.point.method)] += _numbers(goal)
            goal.invariant.assume = _is_precondition(goal) or None
            self._sites[number].propose(goal.point, guess, goal.invariant).is_stated = True

    def edits(self, unit: Unit) -> list[Edit]:
        return self._probing.probes.get(unit, [])

    def breaches(self, exploration: Exploration, build: Build, plan: Plan) -> list[Finding]:
        candidates = [each for site in self._sites.values() for each in site.candidates.values()]
        return list(breaches(candidates, exploration, build, plan))


def _is_precondition(goal: Goal) -> bool:
    return goal.point.kind == "entry"


def _is_binding(goal: Goal) -> bool:
    """A guess binds nobody. What was only observed says how to call, but promises nothing."""
    evidence = goal.invariant.evidence
    is_firm = goal.is_stated or goal.invariant.assume or evidence in ("stated", "proved")
    return is_probed(goal.point) and bool(
        is_firm or (evidence == "observed" and _is_precondition(goal))
    )


def _numbers(goal: Goal) -> Iterator[int]:
    """A claim's own numbers and their neighbours, which the code need not mention."""
    for term in goal.claim.formula("java").walk():
        if term.op == "constant" and type(term.value) is int:
            yield from (term.value - 1, term.value, term.value + 1)
