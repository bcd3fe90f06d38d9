"""Checking invariants on runs."""

import glob
import logging
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tasseo.api.mine import mine
from tasseo.checker.baseline import Baseline, set_aside_outgrown
from tasseo.checker.checker import Checker
from tasseo.checker.fuzz import fuzzed
from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.invariants.goals import find_goals
from tasseo.invariants.ranking import rank_goals
from tasseo.invariants.report import Report, Run
from tasseo.invariants.stated import add_stated
from tasseo.java.declarations import Unit
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.runtime.harness import Limits
from tasseo.runtime.redaction import Redactor
from tasseo.runtime.runs import (
    Input,
    Progress,
    Workload,
    classpath_entries,
    execute,
    select,
    warn_of_failures,
)

log = logging.getLogger(__name__)

# Generated inputs are small, so a run that takes longer is most likely in an endless loop.
FUZZ_SECONDS = 2.0
# Each generated input is a file or two on disk until the check ends.
MAX_FUZZ = 100_000
# What `timeout` is taken to be under a command that has none, to bound the cost of evaluating.
_COMMAND_SECONDS = 600.0


def check(
    paths: StrPath | Iterable[StrPath],
    invariants: Report | StrPath | None = None,
    *,
    inputs: StrPath | None = None,
    command: Sequence[StrPath] = (),
    fuzz: int = 0,
    seed: int = 0,
    main: str | None = None,
    classpath: Sequence[StrPath] = (),
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    timeout: float | None = None,
    strict: bool = False,
    update: bool = False,
    reveal: bool = False,
    sandbox: bool = True,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Report:
    """Evaluates invariants at every visit to their points.

    They are the given ones and those that the source states, in JML or in annotations. If there are
    none of either, they are predicted.

    Each comes back `observed` with its `samples` or `refuted` with a `counterexample`, or else
    says why it is `unchecked`. The check has passed if none is refuted and `Report.problems` is
    None. The program is run, and its values are hidden, as by `mine`. `fuzz` adds that many inputs,
    made from those in `inputs`; one of them counts only if its run ends well. They run in a
    sandbox, unless `sandbox` is false.

    A refuted invariant that was mined as `incidental` goes to `Report.outgrown`, unless `strict` or
    `fuzz` is set. `update` accepts what was refuted, and rewrites the file named by `invariants`.
    """
    sources = find_sources(paths)
    if not 0 <= fuzz <= MAX_FUZZ:
        raise TasseoError(f"--fuzz takes a number of inputs up to {MAX_FUZZ:,}.")
    if fuzz and command:
        raise TasseoError("--fuzz makes standard inputs, so it does not go with a command.")
    if update and (fuzz or invariants is None or isinstance(invariants, Report)):
        raise TasseoError("--update rewrites the file given as --invariants, and takes no --fuzz.")
    if fuzz and inputs is None:
        workload = Workload([], [], main, classpath_entries(classpath), timeout)
    else:
        workload = Workload.of(inputs, command, main, classpath, timeout)
    units = list(Program(sources, encoding).units())
    chosen = select(units, include, exclude)
    goals = find_goals(Report() if invariants is None else invariants, chosen)
    stated = 0 if update else add_stated(goals.files)  # which no update could accept
    if is_guessed := invariants is None and not stated:
        from tasseo.api.predict import predict  # its model is not needed otherwise

        paths = [unit.source.path for unit in chosen]
        goals = find_goals(predict(paths, encoding=encoding), chosen)
    if not any(next(iter(file), None) for file in goals.files):
        reason = "the code has none of the report's points" if goals.gone else "none was given"
        return replace(goals.report(), problems=[f"No invariant was checked: {reason}."])
    given, baseline = len(workload.inputs), Baseline(goals) if update else None
    with tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True) as scratch:
        generated = _generate(workload, fuzz, seed, Path(scratch), sandbox)
        workload = replace(workload, inputs=[*workload.inputs, *generated])
        folder = Path(scratch, "trace")
        checker = Checker(goals, folder)
        seconds = timeout or (_COMMAND_SECONDS if command else Limits().seconds)
        rewriting = checker.prepare(seconds)
        execution = execute(units, rewriting, workload, folder, progress, checker.jvm_flags)
        runs = execution.runs

        def describe(run: int) -> dict[str, Any]:
            if command or run < given:
                return {"run": runs[0 if command else run].name}
            text = workload.inputs[run].path.read_bytes().decode(errors="backslashreplace")
            return {"run": runs[run].name, "input": text}

        rejected = {n for n in range(given, given + fuzz) if runs[n].failure}
        redactor = None if reveal else Redactor(units, is_command=bool(command))
        checker.conclude(describe, rejected, redactor, execution.rewritten)
    for file in goals.files if is_guessed else ():
        rank_goals(file)
    own_runs = runs[: len(runs) - fuzz]
    if not command:
        warn_of_failures(own_runs, workload)
    if rejected:
        log.warning(f"{len(rejected)} of {fuzz} generated inputs failed to run, and do not count.")
    problems = [*_failures(own_runs, goals.runs, bool(command)), *_idleness(goals.report())]
    if baseline and isinstance(invariants, str | os.PathLike) and not problems:
        rerun = partial(mine, sources, inputs=inputs, command=command, main=main, timeout=timeout)
        rerun = partial(rerun, classpath=classpath, reveal=reveal, encoding=encoding)
        _update(Path(invariants), baseline, runs, rerun)
    report = replace(goals.report(), runs=runs, problems=problems or None)
    if not (strict or fuzz):
        set_aside_outgrown(report)
    return report


def _update(path: Path, baseline: Baseline, runs: list[Run], rerun: partial[Report]) -> None:
    def mine_again(units: list[Unit]) -> Report:
        log.info("Running the program again, to see what holds of the code that has changed.")
        report = rerun(include=[glob.escape(os.path.realpath(u.source.path)) for u in units])
        is_command = bool(rerun.keywords["command"])
        if problem := next(_failures(report.runs or [], runs, is_command), None):
            raise TasseoError(f"{problem} {path} is as it was.")
        return report

    earlier = Report.load(path)
    accepted, fallen, added = baseline.accept(mine_again, earlier.known)
    accepted.runs = runs
    save(path, accepted.with_other_files(earlier).to_json() + "\n")
    log.info(f"Updated {path}: gave up {fallen:,} invariants, and added {added:,} for new code.")


def _failures(runs: list[Run], saved: list[Run], is_command: bool) -> Iterator[str]:
    """A failed run checks less than it should. An input may be meant to fail, though."""
    failed = [run for run in runs if run.failure]
    if is_command:
        yield from (f"`{run.name}` {run.failure}, so the check is incomplete." for run in failed)
        return
    passed = {run.name for run in saved if not run.failure}
    for run in failed:
        if run.name in passed:
            yield f"The run on {run.name} {run.failure}. It ended well when the report was saved."
    if failed and len(failed) == len(runs) and not saved:
        yield "The program failed on every input, so the check is incomplete."


def _idleness(report: Report) -> Iterator[str]:
    reasons = Counter(invariant.unchecked for _, _, invariant in report.invariants())
    if not reasons[None]:
        counts = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
        yield f"No invariant was checked: {counts}."


def _generate(
    workload: Workload, count: int, seed: int, folder: Path, sandbox: bool
) -> list[Input]:
    given = [each.path.read_bytes() for each in workload.inputs] if count else []
    generated = []
    for number, data in enumerate(fuzzed(given, count, seed), 1):
        path = folder / f"fuzz-{number}"
        path.write_bytes(data)
        generated.append(Input(path.name, path, Limits(workload.timeout or FUZZ_SECONDS), sandbox))
    return generated
