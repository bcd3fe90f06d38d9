"""Generating JUnit tests."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tasseo.errors import TasseoError
from tasseo.files import check_generated, save_generated
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Finding, Report
from tasseo.invariants.stated import add_stated, may_state
from tasseo.java.declarations import Unit
from tasseo.java.program import Program, report_unreadable
from tasseo.java.source import StrPath, find_sources
from tasseo.project.finding import Project
from tasseo.project.libraries import find_libraries
from tasseo.suites.generation import Job, generate
from tasseo.suites.junit import HEADER
from tasseo.suites.writing import empty_suite, what_happens

log = logging.getLogger(__name__)

DEFAULT_TIMEOUT = 10.0
_PROGRESS_STEPS = 100


@dataclass(frozen=True)
class Fault:
    """A finding, as the summary gives it."""

    kind: Literal["crash", "hang", "assert", "law", "postcondition"]
    path: str | None
    line: int | None
    method: str  # with its class and its parameters' types
    message: str  # the exception, or what is broken
    reproducer: list[str]  # Java statements

    @classmethod
    def of(cls, finding: Finding) -> "Fault":
        is_stated = finding.kind == "assert" and finding.exception is None
        return cls(
            "postcondition" if is_stated else finding.kind,
            finding.path,
            finding.line,
            f"{finding.class_name}.{finding.signature or finding.method}",
            what_happens(finding),
            finding.reproducer,
        )


@dataclass
class GeneratedTests:
    files: list[str] = field(default_factory=list)  # those written
    tests: int = 0  # that pass; the findings' reproducers are there too, but disabled
    findings: list[Fault] = field(default_factory=list)
    reached: bool | None = None  # whether a run got to the line, if one was asked for
    reproducer: list[str] | None = None  # the statements that got there


def testgen(
    paths: StrPath | Iterable[StrPath],
    output: StrPath,
    *,
    invariants: Report | StrPath | None = None,
    reach: int | None = None,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
    classpath: Sequence[StrPath] = (),
    encoding: str = "utf-8",
    sandbox: bool = True,
    progress: Callable[[int, int], None] | None = None,
) -> GeneratedTests:
    """Writes a class of JUnit 5 tests under `output` for each file, and reports bugs that it met.

    Calls meet the preconditions that the source or `invariants` state. `reach` asks instead for one
    test that gets to that line. `timeout` is in seconds for each method. The code runs in a
    sandbox, unless `sandbox` is false; a call that tries to get out of it is dropped.
    """
    sources = find_sources(paths)
    if reach is not None and len(sources) > 1:
        raise TasseoError(f"--reach needs a single file, but there are {len(sources)}.")
    if not timeout > 0:
        raise TasseoError("--timeout must be a positive number of seconds.")
    if Path(output).exists() and not Path(output).is_dir():
        raise TasseoError(f"{output}: -o needs a folder, and this is a file.")
    libraries, units = find_libraries(sources, classpath), list(Program(sources, encoding).units())
    goals = find_goals(Report() if invariants is None else invariants, units)
    targets = _targets(units, Path(output), reach)
    files = [each for each in goals.files if each.unit in targets]
    if may_state(targets):
        add_stated(files)

    def show(share: float) -> None:
        if progress:
            progress(round(share * _PROGRESS_STEPS), _PROGRESS_STEPS)

    generated = GeneratedTests(reached=None if reach is None else False)
    if files:
        settings = Project.around(sources[0]).settings
        generation = generate(Job(files, libraries, settings, reach, seed, timeout, sandbox), show)
        for unit, suite in generation.suites.items():
            save_generated(targets[unit], suite.text())
            generated.files.append(str(targets[unit]))
            generated.tests += sum(not each.disabled for each in suite.tests)
        generated.findings = list(map(Fault.of, generation.findings))
        if generation.reproducer is not None:
            generated.reached, generated.reproducer = True, generation.reproducer
    if not generated.files and reach is None:
        log.warning("No method could be tested, so nothing was written.")
    return generated


testgen.__test__ = False  # type: ignore[attr-defined]  # pytest would take it for a test


def _targets(units: list[Unit], output: Path, line: int | None) -> dict[Unit, Path]:
    """Where each file's tests go. A file whose place is taken is left out, before any code runs."""
    tested = [each for each in units if each.top_level and not each.source.text.startswith(HEADER)]
    owners: dict[Path, Unit] = {}
    problems = []
    for unit in tested:
        target = output.joinpath(*unit.package.split("."), f"{empty_suite(unit, line).name}.java")
        try:
            check_generated(target)
        except TasseoError as error:
            problems.append(str(error))
        else:
            if owners.setdefault(target, unit) is not unit:
                problems.append(
                    f"{unit.source.path}: another file's tests are in {target} already."
                )
    report_unreadable(problems, len(tested))
    return {unit: target for target, unit in owners.items()}
