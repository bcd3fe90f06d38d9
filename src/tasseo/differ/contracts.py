"""The contracts that the prover shows for one version of a method, and not for the other.

This runs as a process of its own, which can be stopped when the time is up.
"""

from __future__ import annotations

import json
import logging
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.explorer.names import name_of
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.ranking import rank_goals
from tasseo.invariants.report import Invariant
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, find_points
from tasseo.java.program import Program
from tasseo.proposer.proposals import lines, propose
from tasseo.render.sheet import shown_text

MAX_LINES = 3  # of those lost, and of those gained
_SOLVER_SECONDS = 2

_Key = tuple[str, str]  # a method's name and the kind of one of its points


class ContractSearch:
    """Starts at once. Each job has the `old` and the `new` file, and the names of `methods`."""

    def __init__(self, jobs: Sequence[dict[str, Any]], encoding: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, encoding, *map(json.dumps, jobs)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def results(self, seconds: float) -> dict[str, tuple[list[str], list[str]]]:
        """By method, what is lost and what is gained, for the files that are done by then."""
        try:
            told, _ = self._process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired as late:
            told = late.stdout or b""
        answers = (json.loads(line) for line in told.split(b"\n")[:-1])
        return {name: (lost, gained) for name, lost, gained in answers}


@dataclass
class _Version:
    unit: Unit
    facts: Facts
    methods: Sequence[str]

    def _key(self, point: Point) -> _Key | None:
        name = name_of(point.method) if point.method and not point.owner.is_local else ""
        return (name, point.kind) if name in self.methods and point.kind != "throw" else None

    def prove(
        self, others: Sequence[tuple[_Key, Invariant]] = (), proposes: bool = True
    ) -> _Proved:
        """The method's own contracts, and which of the other version's hold here too."""
        from tasseo.prover.proof import prove_files  # the parent process needs no solver

        file = FileGoals(self.unit, find_points(self.unit))
        own = {
            goal: proposal
            for goal, proposal in propose(file, self.facts).items()
            if not goal.point.method or (proposes and self._key(goal.point))
        }
        points = {self._key(each): each for each in file.points}
        foreign: list[tuple[_Key, Invariant, Goal]] = []
        for key, invariant in others:
            with suppress(TasseoError, KeyError):  # it cannot even be said of this version
                claim = replace(invariant, evidence="predicted", java=None)
                foreign.append((key, invariant, file.goal(claim, points[key])))
        for goal in (*own, *(goal for _, _, goal in foreign)):
            file.goals.setdefault(goal.point, []).append(goal)
        prove_files([file], _SOLVER_SECONDS)
        missing = [(key, invariant) for key, invariant, goal in foreign if not _holds(goal)]
        file.goals = {}
        for goal in lines(
            file, {g: each._replace(is_alone=True) for g, each in own.items() if _holds(g)}
        ):
            file.goals.setdefault(goal.point, []).append(goal)
        rank_goals(file)
        shown = [goal for goal in file if not goal.invariant.routine]
        keyed = ((self._key(g.place), g.invariant) for g in shown)
        return _Proved([(key, invariant) for key, invariant in keyed if key], missing)


@dataclass
class _Proved:
    own: list[tuple[_Key, Invariant]]
    missing: list[tuple[_Key, Invariant]]

    def lines(self, method: str) -> list[str]:
        return [_line(each) for (name, _), each in self.missing if name == method][:MAX_LINES]


def _holds(goal: Goal) -> bool:
    return goal.invariant.evidence == "proved" and not goal.invariant.assumes


def _line(invariant: Invariant) -> str:
    return f"{'' if invariant.when else 'ensures '}{shown_text(invariant)}"


def compare(job: dict[str, Any], encoding: str) -> Iterator[tuple[str, list[str], list[str]]]:
    units = [Program([job[each]], encoding).unit(job[each]) for each in ("old", "new")]
    old, new = (_Version(unit, Facts([unit]), job["methods"]) for unit in units)
    in_new = new.prove(old.prove().own)
    in_old = old.prove(in_new.own, proposes=False)
    return ((name, in_new.lines(name), in_old.lines(name)) for name in job["methods"])


if __name__ == "__main__":
    logging.disable()
    for given in sys.argv[2:]:
        for answer in compare(json.loads(given), sys.argv[1]):
            print(json.dumps(answer), flush=True)
