"""From a parsed file to its part of a report."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from tasseo.errors import TasseoError
from tasseo.invariants.callers import is_ordinary, is_program
from tasseo.invariants.claims import Claim, Compare
from tasseo.invariants.report import FileReport
from tasseo.invariants.reporting import Describer, Hierarchy, file_report
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, innermost_around
from tasseo.predictor.candidates import tabulate
from tasseo.predictor.network import Network, default_network
from tasseo.predictor.scorer import MAX_CONFIDENCE, Predictions, score_table, state_claims

if TYPE_CHECKING:
    from tasseo.invariants.goals import FileGoals
    from tasseo.predictor.contracts.judge import Judge

# The ranking hides a guess about a field that the method does not use, and in a large class such
# guesses are most of the work. So in a class with more fields than this they are not made.
MAX_JUDGED_FIELDS = 6


@dataclass
class Predictor:
    network: Network
    mode: str
    judge: Judge | None = None  # of ordinary code. Without one, the guesses are the network's own
    is_for_prover: bool = False  # which proposes its own contracts, and wants every field's guesses

    def report(
        self, unit: Unit, line: int | None = None, oracle: FileGoals | None = None
    ) -> FileReport:
        """The points that an oracle speaks of keep its invariants, and inform the later ones."""
        judge = self.judge if is_ordinary(unit) and not (oracle and oracle.goals) else None
        file = judged_vocabularies(unit) if judge and not self.is_for_prover else Vocabularies(unit)
        given = {
            point: [goal for goal in oracle.goals[twin] if goal.invariant.evidence != "refuted"]
            for point, twin in zip(file.points, oracle.points if oracle else (), strict=False)
            if oracle and twin in oracle.goals
        }
        shown = points_to_show(file, line)
        is_whole_program = is_program(unit)
        table, policy = tabulate(file, is_whole_program), self.network.policy(is_whole_program)
        hierarchy = Hierarchy(file.points)
        hierarchy.claims.update({point: [goal.claim for goal in given[point]] for point in given})
        scores = score_table(
            table, self.network, "oracle" if given else self.mode, hierarchy.claims
        )
        found = {
            point: [goal.invariant for goal in given[point]] for point in given if point in shown
        }
        guesses = state_claims(table, scores, policy, hierarchy)
        if judge:
            from tasseo.predictor.contracts.revision import revise  # a program need not wait for it

            contracts = revise(file, guesses, judge, proposes=not self.is_for_prover)
            found = {point: contracts[point] for point in contracts if point in shown}
        for point, claims in guesses.items():
            if point in shown:
                describer = Describer(point, _Existing(hierarchy.known(point)))
                stated = found.setdefault(point, [])
                for claim, chance in claims.items():
                    stated.append(
                        replace(describer.invariant(claim, "predicted"), confidence=chance)
                    )
        for each in (each for point in found.keys() - given.keys() for each in found[point]):
            each.confidence = min(round(each.confidence or 0, 2), MAX_CONFIDENCE)
        return file_report(unit, found)


def judged_vocabularies(unit: Unit) -> Vocabularies:
    """The terms of which the network guesses for the judge."""
    return Vocabularies(unit, MAX_JUDGED_FIELDS)


def points_to_show(file: Vocabularies, line: int | None) -> set[Point]:
    """All of the file's points, or those of the innermost loop or method around the line."""
    if line is None:
        return set(file.points)
    if around := innermost_around(file.points, line):
        return set(around)
    raise TasseoError(f"{file.unit.source.path}:{line}: this line is in no loop or method.")


def default_claims(file: Vocabularies, only: set[Point] | None = None) -> Predictions:
    """What the bundled network expects the miner to print, at all the points or `only` at some."""
    network, is_whole_program = default_network(), is_program(file.unit)
    table = tabulate(file, is_whole_program, only)
    scores = score_table(table, network, "scratchpad")
    return state_claims(table, scores, network.policy(is_whole_program))


class _Existing:
    """The terms whose owner is predicted not to be null, and whose Java so needs no test for it."""

    def __init__(self, known: list[Claim]) -> None:
        self._non_null = {
            claim.left.text
            for claim in known
            if isinstance(claim, Compare) and claim.op == "!=" and claim.right.text == "null"
        }

    def __contains__(self, term: object) -> bool:
        return isinstance(term, Term) and bool(term.args) and term.args[0].text in self._non_null
