"""Mining invariants from runs."""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.files import check_output
from tasseo.invariants.report import Report
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.miner.dtrace import reader as dtrace_reader
from tasseo.miner.dtrace import writer as dtrace_writer
from tasseo.miner.dtrace.spelling import is_daikon_file
from tasseo.miner.infer import infer, known_classes, report_of
from tasseo.miner.plan import COMMAND_BUDGET, MAX_SAMPLES, Budget, Plan
from tasseo.miner.polynomials import add_polynomials
from tasseo.miner.program import prepare
from tasseo.miner.trace import Trace
from tasseo.render.daikon import point_name
from tasseo.runtime.redaction import Redactor
from tasseo.runtime.runs import Progress, Workload, execute, select, warn_of_failures

log = logging.getLogger(__name__)

MAX_PLACES_SHOWN = 5


def mine(
    paths: StrPath | Iterable[StrPath],
    *,
    inputs: StrPath | None = None,
    command: Sequence[StrPath] = (),
    main: str | None = None,
    classpath: Sequence[StrPath] = (),
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    timeout: float | None = None,
    max_samples: int | None = None,
    write_dtrace: StrPath | None = None,
    reveal: bool = False,
    encoding: str = "utf-8",
    progress: Progress | None = None,
) -> Report:
    """Runs the program, and reports what held on every run.

    With `inputs`, there is a run for each file in that folder. One that throws or exits with an
    error counts as far as it got. One that passes `timeout` seconds (10 by default), or writes
    without end, does not count. `Report.runs` says how each ended.

    With `command`, such as `["mvn", "test"]`, each JVM that it starts is a run. No invariant then
    quotes text from the run that is not a literal in the sources, unless `reveal` is set.

    Daikon's `.dtrace` and `.decls` files may be among the paths, and then nothing is run.
    `write_dtrace` names a file that gets the samples in that format.
    """
    given = [str(each) for each in ([paths] if isinstance(paths, str | PathLike) else paths)]
    recorded = [Path(each) for each in given if is_daikon_file(each)]
    sources = _sources([each for each in given if not is_daikon_file(each)], recorded)
    if recorded and (inputs is not None or command or write_dtrace):
        raise TasseoError(f"{recorded[0]}: with a trace to read, there is nothing to run or write.")
    if write_dtrace and not str(write_dtrace).endswith((".dtrace", ".dtrace.gz")):
        raise TasseoError(f"{write_dtrace}: --write-dtrace takes a .dtrace or .dtrace.gz file.")
    if write_dtrace:
        for each in dtrace_writer.outputs(Path(write_dtrace)):
            check_output(each, [inputs])
    workload = None if recorded else Workload.of(inputs, command, main, classpath, timeout)
    units = list(Program(sources, encoding).units())
    files = [Vocabularies(unit) for unit in select(units, include, exclude)]
    budget = COMMAND_BUDGET if command and max_samples is None else Budget()
    plan = Plan(
        max_samples or MAX_SAMPLES, budget, is_verbatim=bool(write_dtrace), has_origins=not recorded
    )
    with tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "trace")
        rewriting = prepare(files, plan, folder)
        if workload is None:
            dtrace_reader.convert(recorded, plan, _daikon_names(files), folder)
            trace = Trace(folder, plan)
            return _report(files, trace, trace.runs, None)
        execution = execute(units, rewriting, workload, folder, progress)
        trace = Trace(folder, plan)
        files = [file for file in files if file.unit in execution.rewritten]
        runs = trace.runs - execution.cut_short
        if write_dtrace:
            dtrace_writer.write(Path(write_dtrace), files, plan, _daikon_names(files), trace, runs)
        redactor = None if reveal else Redactor(units, is_command=bool(command))
        report = _report(files, trace, runs, redactor)
    if command and write_dtrace and not reveal:
        log.warning(f"{write_dtrace} holds every value of the run, secrets too. Do not share it.")
    if command and files and not runs:
        log.warning("The command ran none of the code that was watched.")
    report.runs, report.known = execution.runs, known_classes(units)
    warn_of_failures(execution.runs, workload)
    return report


def _sources(paths: list[str], recorded: list[Path]) -> list[str]:
    """The Java files. A trace that is named alone is taken to lie beside its own."""
    for path in recorded:
        if not path.is_file():
            raise TasseoError(f"{path}: no such file.")
    if recorded and not paths:
        paths = [str(each) for each in sorted(recorded[0].parent.glob("*.java"))]
        if not paths:
            raise TasseoError(f"{recorded[0]}: name the Java files that this trace is of, too.")
    return find_sources(paths)


def _daikon_names(files: list[Vocabularies]) -> dict[Point, str]:
    """Local and anonymous classes are left out, since only javac knows their names."""
    points = [(point, file.unit) for file in files for point in file.points]
    return {point: point_name(point, unit) for point, unit in points if not point.owner.is_local}


def _report(
    files: list[Vocabularies], trace: Trace, runs: set[int], redactor: Redactor | None
) -> Report:
    lost = {
        f"{file.unit.source.path}:{point.line}": None
        for file in files
        for point in file.points
        if point.kind != "return" and trace.is_too_hot(point, runs)
    }
    if lost:
        more = f" and {len(lost) - MAX_PLACES_SHOWN} more" if len(lost) > MAX_PLACES_SHOWN else ""
        log.warning(
            "Some points ran too often to record every visit, and are left out: "
            f"{', '.join(list(lost)[:MAX_PLACES_SHOWN])}{more}. Raise --max-samples to see them."
        )
    report = Report()
    for file in files:
        found = infer(file, trace, runs, redactor)
        add_polynomials(file, trace, runs, found)
        report.files.append(report_of(file, found))
    return report
