"""Finding a file's exception contracts: guesses become goals, and only the proved ones stay."""

from __future__ import annotations

from contextlib import suppress

from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.invariants.throwing import contract
from tasseo.java.points import Point, shows_class
from tasseo.prover.guards import guess_throws

# Few lines are worth more to a reader than all of them, and the first guards matter most.
MAX_CONTRACTS = 6


class ThrowGuesses:
    """Adds goals to the file. Once they have been tried, `keep_proved` takes most away again."""

    def __init__(self, file: FileGoals, facts: Facts) -> None:
        self._file = file
        # Each contract, with the goal that says it is no news: it never applies, or never first.
        self._pairs: list[tuple[Goal, Goal]] = []
        for entry in file.points:
            method = entry.method
            if entry.kind == "entry" and method and shows_class(method) and not method.is_main:
                earlier: list[str] = []
                for exception, when in guess_throws(facts, method)[: 2 * MAX_CONTRACTS]:
                    with suppress(TasseoError):  # as when it names a helper's private field
                        self._add(entry, contract(exception.name, when), earlier)
                        earlier.append(f"({when})")

    def _add(self, entry: Point, invariant: Invariant, earlier: list[str]) -> None:
        idle = " || ".join([*earlier, f"!({invariant.when})"])
        pair = (
            self._file.goal(invariant, entry),
            Goal(entry, parse_claim(idle, entry), Invariant(idle)),
        )
        self._pairs.append(pair)
        for goal in pair:
            goal.invariant.evidence = "predicted"
            self._file.goals.setdefault(goal.point, []).append(goal)

    def keep_proved(self) -> None:
        dropped = {idle for _, idle in self._pairs}
        kept: dict[Point, list[Goal]] = {}
        for goal, idle in self._pairs:
            is_proved = goal.invariant.evidence == "proved" and not goal.invariant.assumes
            others = kept.setdefault(idle.point, [])
            if is_proved and idle.invariant.evidence != "proved" and len(others) < MAX_CONTRACTS:
                others.append(goal)
            else:
                dropped.add(goal)
        for entry, contracts in kept.items():
            # A contract tells what the method does with such a value, so a guess about it can go.
            told = {each for goal in contracts for each in _variables(goal)}
            guesses = (g for g in self._file.goals[entry] if g.invariant.evidence == "predicted")
            dropped.update(g for g in guesses if (names := _variables(g)) and names <= told)
        for goals in self._file.goals.values():
            goals[:] = [goal for goal in goals if goal not in dropped]


def _variables(goal: Goal) -> set[object]:
    return {each.variable for each in goal.claim.formula("solver").walk() if each.variable}
