"""From goals to the code that tests them, and from the JVM's tallies back to their evidence."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from tasseo.checker.rewrite import Rewriter
from tasseo.checker.tally import Checks, Verdict
from tasseo.checker.trials import Trial, trial_of
from tasseo.errors import TasseoError
from tasseo.invariants.claims import Implication, JavaExpression
from tasseo.invariants.goals import FileGoals, Goal, Goals
from tasseo.java.declarations import Unit
from tasseo.runtime.compiling import Rewriting
from tasseo.runtime.harness import CompileError
from tasseo.runtime.jdk import OLDEST_VERSION

log = logging.getLogger(__name__)

MAX_COSTLY_SHOWN = 5


class Checker:
    def __init__(self, goals: Goals, folder: Path) -> None:
        """`folder` is made by `prepare`, and is where the JVMs are to put their traces."""
        self._folder = folder
        self._checks = Checks()
        self._trials = {file.unit: _trials_of(file) for file in goals.files}
        self._rewriters = {
            file.unit: Rewriter(file, self._trials[file.unit], self._checks) for file in goals.files
        }

    def prepare(self, run_seconds: float) -> Rewriting:
        """Evaluating the dear claims may take up to half of the time that a run has."""
        self._folder.mkdir(parents=True)
        self._checks.write(self._folder, run_seconds / 2)
        units = [unit for unit, trials in self._trials.items() if trials] or list(self._trials)
        return Rewriting(
            units, lambda unit: self._rewriters[unit].text, self._repair, OLDEST_VERSION
        )

    def _repair(self, unit: Unit, errors: list[CompileError]) -> bool:
        """Drops the trials that javac refused, and says if any was. A user's Java is bad input."""
        rewriter = self._rewriters[unit]
        refused: dict[Trial, str] = {}
        for error in errors:
            if trial := rewriter.culprit(error.position):
                reason = " ".join(error.message.partition("\n  location:")[0].split())
                refused.setdefault(trial, f"{_place(unit, trial.goal)} does not compile: {reason}")
        mistakes = [p for t, p in refused.items() if isinstance(t.goal.claim, JavaExpression)]
        if mistakes:
            raise TasseoError("\n".join(f"{mistake}." for mistake in mistakes))
        for problem in refused.values():
            log.warning(f"{problem}. It is not checked.")
        rewriter.refuse(refused)
        return bool(refused)

    def conclude(
        self,
        describe_run: Callable[[int], dict[str, Any]],
        ignored_runs: Collection[int] = (),
    ) -> None:
        """Records on each goal's invariant what the runs showed of it."""
        verdicts = self._checks.read(self._folder, ignored_runs)
        costly, unreached = [], 0
        for unit, trials in self._trials.items():
            for trial in (trial for trial in trials if trial not in self._rewriters[unit].refused):
                verdict = verdicts[trial]
                if verdict.counterexample is not None:  # the name of a test says more than a run's
                    verdict.counterexample = describe_run(verdict.run) | verdict.counterexample
                elif verdict.skipped:
                    place = _place(unit, trial.goal)
                    costly.append(f"{place} was not evaluated at {verdict.skipped:,} visits.")
                if verdict.counterexample or verdict.held:
                    _record(trial.goal, verdict)
                else:
                    unreached += 1
        for warning in costly[:MAX_COSTLY_SHOWN]:
            log.warning(warning)
        if costly:
            log.warning(
                f"{len(costly):,} of the invariants could not be evaluated at every visit. If they "
                "cost too much time, raise --timeout."
            )
        if unreached:
            log.info(f"No run reached {unreached:,} of the invariants; they stay as they were.")


def _trials_of(file: FileGoals) -> list[Trial]:
    trials = {goal: trial_of(goal) for goal in file}
    for goal in (goal for goal, trial in trials.items() if trial is None):
        log.warning(f"{_place(file.unit, goal)} has no Java form, and is not checked.")
    return [trial for trial in trials.values() if trial]


def _place(unit: Unit, goal: Goal) -> str:
    return f"{unit.source.path}:{goal.point.line}: `{goal.invariant.text}`"


def _record(goal: Goal, verdict: Verdict) -> None:
    invariant = goal.invariant
    invariant.confidence = invariant.assumes = invariant.unless = None
    invariant.counterexample = verdict.counterexample
    invariant.evidence = "refuted" if verdict.counterexample else "observed"
    invariant.samples = None if verdict.counterexample else verdict.held + verdict.excused
    if verdict.excused or isinstance(goal.claim, Implication):
        invariant.java = goal.claim.java()  # with its tests for null, which it turns out to need
