"""Finding a file's contracts: proposals become goals, and only the proved ones stay."""

from __future__ import annotations

from collections import defaultdict

from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.java.points import Point
from tasseo.proposer.proposals import lines, propose
from tasseo.prover.verdicts import OVERFLOW


class Guesses:
    """Adds goals to the file. Once they have been tried, `keep_proved` takes most away again."""

    def __init__(self, file: FileGoals, facts: Facts) -> None:
        self._file = file
        self._proposals = propose(file, facts)
        same = {(goal.point, goal.claim.key) for goal in self._proposals}
        for goals in file.goals.values():
            goals[:] = [g for g in goals if g.is_stated or (g.point, g.claim.key) not in same]
        # For an exception contract, the goal that says it is no news: it never applies, or never
        # before an earlier one does.
        self._idle: dict[Goal, Goal] = {}
        earlier: dict[Point, list[str]] = defaultdict(list)
        for goal, proposal in self._proposals.items():
            if proposal.exception:
                entry = goal.place
                text = " || ".join([*earlier[entry], f"!({proposal.claim})"])
                idle = Invariant(text, evidence="predicted")
                self._idle[goal] = Goal(entry, parse_claim(text, entry), idle)
                if not proposal.is_documented:
                    earlier[entry].append(f"({proposal.claim})")
        for goal in (*self._proposals, *self._idle.values()):
            file.goals.setdefault(goal.point, []).append(goal)

    def keep_proved(self) -> None:
        file, proposals = self._file, self._proposals
        held = {goal: each for goal, each in proposals.items() if self._is_news(goal)}
        throwing = {goal.place for goal, each in held.items() if each.exception}
        held = {g: p for g, p in held.items() if p.point != "throw" or g.point.parent in throwing}
        dropped = {*proposals, *self._idle.values()}
        told: dict[Point, set[object]] = defaultdict(set)
        for goal in (goal for goal, each in held.items() if each.exception):
            told[goal.place] |= _variables(goal)
        for entry, names in told.items():
            # A contract tells what the method does with such a value, so a guess about it can go.
            guesses = (g for g in file.goals[entry] if g.invariant.evidence == "predicted")
            dropped.update(g for g in guesses if (own := _variables(g)) and own <= names)
        for goals in file.goals.values():
            goals[:] = [goal for goal in goals if goal not in dropped]
        for goal in reversed(lines(file, held)):
            file.goals[goal.point].insert(0, goal)

    def _is_news(self, goal: Goal) -> bool:
        idle, invariant = self._idle.get(goal), goal.invariant
        if idle and (idle.invariant.evidence == "proved" or idle.invariant.unless):
            return False
        is_doubtful = invariant.unless is None or bool(idle and OVERFLOW in invariant.unless)
        return invariant.evidence == "proved" or not is_doubtful


def _variables(goal: Goal) -> set[object]:
    return {each.variable for each in goal.claim.formula("solver").walk() if each.variable}
