"""Generating JUnit tests from invariants."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.files import check_generated, save_generated
from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.report import Report
from tasseo.java.program import Program, report_unreadable
from tasseo.java.source import StrPath, find_sources
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.runs import classpath_entries
from tasseo.runtime.sandbox import guarded_classes
from tasseo.tester import suites
from tasseo.tester.bench import Bench
from tasseo.tester.findings import Finding
from tasseo.tester.junit import HEADER
from tasseo.tester.runner import Runner
from tasseo.tester.sourcepath import Sourcepath

log = logging.getLogger(__name__)

DEFAULT_TIMEOUT = 10.0


@dataclass
class GeneratedTests:
    files: list[str] = field(default_factory=list)  # those written
    tests: int = 0  # that pass; the reproducers of crashes are there too, but disabled
    findings: list[Finding] = field(default_factory=list)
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
    """Writes a class of JUnit 5 tests under `output` for each file, and reports faults that it met.

    Arguments meet the entry invariants: the given ones, or the predicted. `reach` asks instead for
    one test that gets to that line. `timeout` is in seconds for each method. The code runs in a
    sandbox, unless `sandbox` is false; a call that tries to get out of it is dropped.
    """
    sources = find_sources(paths)
    if reach is not None and len(sources) > 1:
        raise TasseoError(f"--reach needs a single file, but there are {len(sources)}.")
    if not timeout > 0:
        raise TasseoError("--timeout must be a positive number of seconds.")
    if Path(output).exists() and not Path(output).is_dir():
        raise TasseoError(f"{output}: -o needs a folder, and this is a file.")
    jdk, libraries = find_jdk(), classpath_entries(classpath)
    units = list(Program(sources, encoding).units())
    if invariants is None:
        from tasseo.api.predict import predict

        readable = [unit.source.path for unit in units]
        invariants = predict(readable, encoding=encoding, backward=reach is not None)
    files = find_goals(invariants, units).files
    files = [each for each in files if not each.unit.source.text.startswith(HEADER)]
    generated, problems = GeneratedTests(), []
    if sandbox:
        guarded_classes(jdk)  # if that fails, it is no fault of any one file
    with (
        tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True) as scratch,
        Runner(jdk, Path(scratch), libraries, sandbox) as runner,
    ):
        sourcepath = Sourcepath(units, runner.folder / "copies")
        job = _Job(runner, sourcepath, Path(output), reach, seed, timeout)
        for done, file in enumerate(files, 1):
            try:
                job.run(file, generated)
            except TasseoError as error:
                problems.append(str(error))
            if progress:
                progress(done, len(files))
    report_unreadable(problems, len(files))
    if not generated.files and reach is None:
        log.warning("No method could be tested, so nothing was written.")
    return generated


testgen.__test__ = False  # type: ignore[attr-defined]  # pytest would take it for a test


@dataclass
class _Job:
    runner: Runner
    sourcepath: Sourcepath
    output: Path
    line: int | None
    seed: int
    seconds: float

    def run(self, file: FileGoals, generated: GeneratedTests) -> None:
        unit = file.unit
        bench = Bench(file, self.runner, self.sourcepath)
        for method, reason in bench.skipped:
            place = f"{unit.source.path}:{method.node.start_point[0] + 1}"
            log.warning(f"{place}: {method.signature} is not called, since {reason}.")
        if not bench.subjects and self.line is None:
            return
        target = self.output.joinpath(
            *unit.package.split("."), f"{suites.suite_name(bench, self.line)}.java"
        )
        if str(target) in generated.files:
            raise TasseoError(f"{unit.source.path}: another file's tests are in {target} already.")
        check_generated(target)
        if self.line is None:
            suite = suites.cover(bench, self.seed, self.seconds)
        else:
            suite = suites.reach(bench, self.line, self.seed, self.seconds)
            generated.reached, generated.reproducer = suite.reproducer is not None, suite.reproducer
        generated.tests += suite.tests
        generated.findings += suite.findings
        if suite.text:
            save_generated(target, suite.text)
            generated.files.append(str(target))
