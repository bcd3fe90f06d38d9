"""Proving all the files of a program: on several cores, and only those that have changed."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from tasseo.analysis.exposure import Exposure
from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals, Goals, find_goals
from tasseo.invariants.ranking import rank_goals
from tasseo.invariants.report import FileReport, Report
from tasseo.invariants.stated import add_stated, may_state
from tasseo.java.declarations import Unit
from tasseo.java.program import Program
from tasseo.java.source import StrPath
from tasseo.prover.answers import Answers, Saved
from tasseo.prover.asserts import has_asserts
from tasseo.prover.contracts import Contracts, Promises
from tasseo.prover.memo import Memo, Outcome
from tasseo.prover.proof import prove_file
from tasseo.prover.schedule import Schedule, run_in_order

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    paths: list[str]
    encoding: str
    seconds: float  # the solver's processor time for each method
    # The claims to prove, or else a function that guesses some for a file. Only in the second case
    # does the prover add contracts of its own.
    claims: Report | StrPath | Callable[[Unit], FileReport]


class Batch:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._program = Program(request.paths, request.encoding)
        self.units = list(self._program.units())
        self._given: Goals | None = None
        if not callable(request.claims):
            self._given = find_goals(request.claims, self.units)
        self._files = {file.unit: file for file in self._given.files} if self._given else {}
        self._stated: dict[Unit, FileGoals] = {}  # only for the cache's key: `run` reads its own
        if self._given:
            add_stated(self._given.files)
        elif may_state(self.units):
            self._stated = {each.unit: each for each in find_goals(Report(), self.units).files}
            add_stated(self._stated.values())
        asked = [u for u in self.units if not self._given or any(self._files[u]) or has_asserts(u)]
        self._asked = set(asked)
        self._schedule = Schedule(asked, self.units)

    def __reduce__(self) -> tuple[Callable[[Request], Batch], tuple[Request]]:
        return _quietly, (self._request,)  # a syntax tree cannot be pickled

    @cached_property
    def _exposure(self) -> Exposure:
        return Exposure(self.units, is_trusting=False)

    def __len__(self) -> int:
        """The number of files that `prove` yields."""
        return len(self._schedule.after)

    def prove(
        self, workers: int = 1, cache: bool = False, deadline: float | None = None
    ) -> Iterator[FileReport]:
        """Yields each file as it is done, until the `deadline` by `time.monotonic`."""
        exposure = self._exposure  # before the workers start, which then share it
        memo = Memo(self.units, exposure) if cache else None
        promises: dict[Unit, Promises] = {}
        missed: dict[Unit, str] = {}

        def earlier(unit: Unit) -> dict[str, Promises]:
            return {each.source.path: promises[each] for each in self._schedule.before(unit)}

        def recall(unit: Unit) -> Outcome | None:
            if memo is None:
                return None
            request = self._described(unit)
            if (outcome := memo.recall(unit, request, earlier(unit))) is None:
                missed[unit] = request
            return outcome

        def arguments(unit: Unit) -> tuple[object, ...]:
            saved = memo.answers(unit, self._request.seconds) if memo else {}
            return unit.source.path, earlier(unit), saved

        for unit, outcome in run_in_order(
            self._schedule, self, arguments, recall, workers, deadline
        ):
            promises[unit] = outcome.promises
            if memo and unit in missed:
                memo.remember(unit, missed[unit], earlier(unit), outcome)
                memo.remember_answers(unit, self._request.seconds, outcome.answers)
            if unit in self._asked:
                for warning in outcome.warnings:
                    log.warning(warning)
            yield outcome.report

    def report(self, proved: list[FileReport]) -> Report:
        """All the files in their order: those that are done, and the rest as they were given."""
        report = self._given.report() if self._given else Report()
        by_path = {file.path: file for file in (*report.files, *proved)}
        paths = (unit.source.path for unit in self.units)
        report.files = [by_path[path] for path in paths if path in by_path]
        return report

    def run(self, path: str, earlier: Mapping[str, Promises], saved: Saved) -> Outcome:
        unit = self._program.unit(path)
        file = self._goals(unit)
        is_guessed = any(goal.invariant.evidence == "predicted" for goal in file)
        # Facts of its own make a file's result the same whichever files its worker did before.
        facts = Facts([], exposure=self._exposure)
        contracts, answers = Contracts(self._schedule.called, earlier), Answers(saved)
        seconds, is_unaided = self._request.seconds, not self._given
        warnings = prove_file(
            file, facts, contracts, seconds, asserts=True, is_unaided=is_unaided, answers=answers
        )
        if not self._given or is_guessed:
            rank_goals(file)
        read = sorted({path, *(each.source.path for each in facts.usage.units)})
        folders = sorted(map(str, self._program.folders_searched))
        return Outcome(file.report(), contracts.published, warnings, read, folders, answers.saved)

    def _goals(self, unit: Unit) -> FileGoals:
        if callable(guess := self._request.claims):
            guessed = guess(unit)
            (file,) = find_goals(Report([guessed] if guessed.points else []), [unit]).files
            add_stated([file] if self._stated else [], warns=False)
            return file
        return self._files[unit]

    def _described(self, unit: Unit) -> str:
        """All that is asked of the file."""
        given = self._files.get(unit) or self._stated.get(unit)
        claims = Report([given.report()]).to_json() if given else None
        called = [each.node.start_byte for each in unit.methods if each in self._schedule.called]
        return repr((self._request.encoding, self._request.seconds, called, claims))


def _quietly(request: Request) -> Batch:
    """For a worker: its parent has given the warnings about these files."""
    logging.disable(logging.WARNING)
    return Batch(request)
