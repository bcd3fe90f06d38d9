"""From goals to the code that tests them, and from the JVM's tallies back to their evidence."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from tasseo.checker.rewrite import Rewriter
from tasseo.checker.scope import lazy_statics
from tasseo.checker.tally import Checks, Verdict
from tasseo.checker.trials import Trial, trial_of
from tasseo.errors import TasseoError
from tasseo.invariants.claims import Implication, JavaExpression
from tasseo.invariants.goals import FileGoals, Goal, Goals
from tasseo.java.declarations import Unit
from tasseo.runtime.compiling import Rewriting
from tasseo.runtime.harness import CompileError
from tasseo.runtime.jdk import OLDEST_VERSION
from tasseo.runtime.redaction import Redactor

log = logging.getLogger(__name__)

MAX_PARTIAL_SHOWN = 5

_UNREADABLE = "reading its values would run the program's own code"


class Checker:
    def __init__(self, goals: Goals, folder: Path) -> None:
        """`folder` is made by `prepare`, and is where the JVMs are to put their traces."""
        self._folder = folder
        self._files = goals.files
        self._checks = Checks()
        self._trials = {file.unit: _trials_of(file) for file in goals.files}
        self._rewriters = {
            file.unit: Rewriter(file, self._trials[file.unit], self._checks) for file in goals.files
        }

    @property
    def jvm_flags(self) -> list[str]:
        """`Initialization.java` needs this one, which slows the JVM's start."""
        is_needed = any(lazy_statics(goal) for file in self._files for goal in file)
        return ["--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED"] if is_needed else []

    def prepare(self, run_seconds: float) -> Rewriting:
        """Evaluating the costly claims may take up to half of the time that a run has."""
        self._folder.mkdir(parents=True)
        self._checks.write(self._folder, run_seconds / 2)
        units = [
            unit
            for unit, trials in self._trials.items()
            if trials or "setSecurityManager" in unit.source.text  # see `exit_edits`
        ]
        return Rewriting(
            units or list(self._trials),
            lambda unit: self._rewriters[unit].text,
            self._repair,
            OLDEST_VERSION,
        )

    def _repair(self, unit: Unit, errors: list[CompileError]) -> bool:
        """Drops the trials that javac refused, and says if any was. A user's Java is bad input."""
        rewriter = self._rewriters[unit]
        refused: dict[Trial, str] = {}
        for error in errors:
            if trial := rewriter.culprit(error.position):
                reason = " ".join(error.message.partition("\n  location:")[0].split())
                refused.setdefault(trial, f"{_place(unit, trial.goal)} does not compile: {reason}")
        mistakes = [problem for trial, problem in refused.items() if _is_users(trial.goal)]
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
        redactor: Redactor | None = None,
        traced: Collection[Unit] | None = None,
    ) -> None:
        """Records on each goal's invariant what these runs showed of it, and nothing older."""
        verdicts = self._checks.read(self._folder, ignored_runs, redactor)
        partial = []
        for file in self._files:
            trials = {trial.goal: trial for trial in self._trials[file.unit]}
            for goal in file:
                trial = trials.get(goal)
                if trial is None or trial in self._rewriters[file.unit].refused:
                    _leave_unchecked(goal, "cannot be evaluated")
                    continue
                verdict = verdicts[trial]
                if verdict.counterexample is not None:  # the name of a test says more than a run's
                    verdict.counterexample = describe_run(verdict.run) | verdict.counterexample
                elif verdict.skipped or verdict.unread:
                    reason = _UNREADABLE if verdict.unread else "it may need a higher --timeout"
                    place = _place(file.unit, goal)
                    partial.append(f"{place} could not be evaluated at every visit: {reason}.")
                if verdict.counterexample or verdict.held:
                    _record(goal, verdict)
                elif traced is not None and file.unit not in traced:
                    _leave_unchecked(goal, "not traced")
                else:
                    is_met = verdict.skipped or verdict.unread
                    _leave_unchecked(goal, "not evaluated" if is_met else "not reached")
        for warning in partial[:MAX_PARTIAL_SHOWN]:
            log.warning(warning)
        if len(partial) > MAX_PARTIAL_SHOWN:
            log.warning(f"{len(partial):,} invariants could not be evaluated at every visit.")


def _trials_of(file: FileGoals) -> list[Trial]:
    trials = {goal: trial_of(goal) for goal in file}
    for goal in (goal for goal, trial in trials.items() if trial is None):
        log.warning(f"{_place(file.unit, goal)} has no Java form, and is not checked.")
    return [trial for trial in trials.values() if trial]


def _is_users(goal: Goal) -> bool:
    """Whether a person wrote it. One that Tasseo found may just no longer fit the code."""
    return isinstance(goal.claim, JavaExpression) and goal.is_stated


def _place(unit: Unit, goal: Goal) -> str:
    return f"{unit.source.path}:{goal.invariant.line or goal.point.line}: `{goal.invariant.text}`"


def _leave_unchecked(goal: Goal, reason: str) -> None:
    """A prediction stays one. Other evidence came from earlier code, and is not this run's."""
    invariant = goal.invariant
    invariant.unchecked = reason
    invariant.samples = invariant.counterexample = invariant.assumes = invariant.unless = None
    if invariant.evidence != "predicted":
        invariant.evidence = "stated"


def _record(goal: Goal, verdict: Verdict) -> None:
    invariant = goal.invariant
    invariant.confidence = invariant.assumes = invariant.unless = invariant.unchecked = None
    invariant.counterexample = verdict.counterexample
    invariant.evidence = "refuted" if verdict.counterexample else "observed"
    invariant.samples = None if verdict.counterexample else verdict.held + verdict.excused
    if verdict.excused or isinstance(goal.claim, Implication):
        invariant.java = goal.claim.java()  # with its tests for null, which it turns out to need
