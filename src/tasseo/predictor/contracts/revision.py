"""A file's predictions as the judge leaves them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.ranking import MIN_CONFIDENCE
from tasseo.invariants.report import Invariant
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.predictor.contracts.cases import Case, guessed, proposed
from tasseo.predictor.contracts.features import Features
from tasseo.predictor.contracts.judge import Judge
from tasseo.predictor.scorer import Predictions
from tasseo.proposer.proposals import Proposal, lines

# A contract that is more likely false than true is left out even of a full report.
MIN_REPORTED = 0.5


def chances_of(cases: Sequence[Case], judge: Judge) -> list[float]:
    features = Features()
    bags = [judge.bag(features.of(each)) for each in cases]
    return judge.chances([each.source for each in cases], bags)


def revise(
    file: Vocabularies, guesses: Predictions, judge: Judge, proposes: bool
) -> dict[Point, list[Invariant]]:
    """Gives the guesses the judge's chances. With `proposes`, returns the contracts they lack."""
    goals = FileGoals(file.unit, file.points)
    cases = [*(proposed(file) if proposes else ()), *guessed(guesses)]
    likely: dict[Goal, Proposal] = {}
    doubtful: list[Goal] = []
    for case, chance in zip(cases, chances_of(cases, judge), strict=True):
        if not isinstance(case.origin, Proposal):
            assert case.origin is not None
            guesses[case.place][case.origin] = chance
        elif chance >= MIN_REPORTED:
            with suppress(TasseoError):  # such as Javadoc that is no Java
                goal = goals.goal(case.origin.invariant(), case.place)
                goal.invariant.confidence = chance
                if round(chance, 2) >= MIN_CONFIDENCE:
                    likely[goal] = case.origin
                else:
                    doubtful.append(goal)
    # That a method throws in no other case needs the cases in which it does.
    throwing = {goal.place for goal, each in likely.items() if each.exception}
    likely = {g: p for g, p in likely.items() if p.point != "throw" or g.point.parent in throwing}
    said = {(goal.point, goal.claim.key) for goal in (*likely, *doubtful)}
    for point, claims in guesses.items():
        guesses[point] = {c: chance for c, chance in claims.items() if (point, c.key) not in said}
    found: dict[Point, list[Invariant]] = defaultdict(list)
    for goal in (*lines(goals, likely), *doubtful):
        found[goal.place].append(goal.invariant)
    return found
