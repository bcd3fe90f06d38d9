"""The claims that are put to the judge, and a file's predictions as the judge leaves them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tasseo.invariants.claims import Claim
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.ranking import MIN_CONFIDENCE
from tasseo.invariants.report import Invariant
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.predictor.contracts.features import Features
from tasseo.predictor.contracts.judge import Judge
from tasseo.predictor.scorer import MAX_CONFIDENCE, Predictions
from tasseo.proposer.proposals import Proposal, lines, propose


@dataclass(eq=False)
class Case:
    """A claim before the judge. One of the network's has no `proposal`."""

    goal: Goal
    features: list[str]
    proposal: Proposal | None = None

    @property
    def place(self) -> Point:
        return self.goal.place


def cases_of(file: Vocabularies, guesses: Predictions) -> Iterator[Case]:
    features = Features()
    for goal, proposal in propose(FileGoals(file.unit, file.points), file.facts).items():
        yield Case(goal, features.of_proposal(goal, proposal), proposal)
    for point, claims in guesses.items():
        for claim, confidence in claims.items():
            if point.kind != "loop" or _is_about_callers(claim):
                chance = min(confidence, MAX_CONFIDENCE)
                goal = Goal(point, claim, Invariant(claim.text))
                yield Case(goal, features.of_guess(point, claim, chance))


def _is_about_callers(claim: Claim) -> bool:
    variables = (each.variable for term in claim.terms for each in term.walk())
    return all(each.role != "local" for each in variables if each)


def revise(file: Vocabularies, guesses: Predictions, judge: Judge) -> dict[Point, list[Invariant]]:
    """Gives the guesses the judge's chances, and returns the likely contracts that they lack."""
    likely: dict[Goal, Proposal] = {}
    for case in list(cases_of(file, guesses)):
        chance = judge.chance(case.features)
        if case.proposal is None:
            guesses[case.goal.point][case.goal.claim] = chance
        elif round(chance, 2) >= MIN_CONFIDENCE:
            case.goal.invariant.confidence = chance
            likely[case.goal] = case.proposal
    # That a method throws in no other case needs the cases in which it does.
    throwing = {goal.place for goal, each in likely.items() if each.exception}
    likely = {g: p for g, p in likely.items() if p.point != "throw" or g.point.parent in throwing}
    proposed = {(goal.point, goal.claim.key) for goal in likely}
    for point, claims in guesses.items():
        guesses[point] = {
            c: chance for c, chance in claims.items() if (point, c.key) not in proposed
        }
    found: dict[Point, list[Invariant]] = {}
    for goal in lines(FileGoals(file.unit, file.points), likely):
        found.setdefault(goal.place, []).append(goal.invariant)
    return found
