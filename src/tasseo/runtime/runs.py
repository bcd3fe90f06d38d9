"""Running a rewritten program: once for each standard input, or by the user's own command."""

from __future__ import annotations

import logging
import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.report import Run
from tasseo.java.declarations import Unit
from tasseo.java.source import StrPath
from tasseo.runtime.command import run_command
from tasseo.runtime.compiling import Rewriting, compile_program
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import OLDEST_VERSION, find_jdk
from tasseo.runtime.launch import find_main, needs_own_jvm
from tasseo.runtime.replacements import StandIns
from tasseo.runtime.sandbox import Attempt, Sandbox

log = logging.getLogger(__name__)

MAX_FAILURES_SHOWN = 10
# A week, in seconds. Timers overflow not far beyond: on Windows, at seven weeks.
MAX_TIMEOUT = 604_800

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Input:
    name: str
    path: Path
    limits: Limits
    is_sandboxed: bool = False


@dataclass(frozen=True)
class Workload:
    """What exercises the program: its `inputs`, or else its `command`."""

    inputs: Sequence[Input]
    command: Sequence[str]
    main: str | None
    classpath: Sequence[Path]
    timeout: float | None

    def __post_init__(self) -> None:
        if self.timeout is not None and not 0 < self.timeout <= MAX_TIMEOUT:
            raise TasseoError(f"--timeout takes more than 0 seconds, and at most {MAX_TIMEOUT:,}.")

    @classmethod
    def of(
        cls,
        inputs: StrPath | None = None,
        command: Sequence[StrPath] = (),
        main: str | None = None,
        classpath: Sequence[StrPath] = (),
        timeout: float | None = None,
    ) -> Workload:
        """The workload that a user's options describe. Raises `TasseoError` if they are wrong."""
        if inputs is None and not command:
            raise TasseoError("Say how to run the program: --inputs DIR, or -- COMMAND at the end.")
        if command and (inputs is not None or main):
            raise TasseoError("--inputs and --main do not go with a command after --.")
        limits = Limits() if timeout is None else Limits(timeout)
        files = [] if inputs is None else input_files(inputs)
        stdins = [Input(file.name, file, limits) for file in files]
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
        return cls(stdins, words, main, classpath_entries(classpath), timeout)


@dataclass(frozen=True)
class Execution:
    rewritten: set[Unit]  # the files that ran with their probes
    runs: list[Run]  # one for each input, numbered so in the trace, or one for the command
    cut_short: set[int]  # the inputs whose samples do not count


def execute(
    units: Sequence[Unit],
    rewriting: Rewriting,
    workload: Workload,
    trace_folder: Path,
    progress: Progress | None = None,
    flags: Sequence[str] = (),
) -> Execution:
    """Compiles and runs the program. `trace_folder` holds the plan; its parent is scratch space."""
    if workload.command:
        return _execute_command(rewriting, workload, trace_folder)
    classes, libraries = trace_folder.with_name("classes"), workload.classpath
    jdk, stopped = find_jdk(), dict[Attempt, None]()
    with ExitStack() as stack:
        harnesses = {False: stack.enter_context(Harness(jdk, flags=flags))}
        if any(each.is_sandboxed for each in workload.inputs):
            sandbox = Sandbox(trace_folder.parent, libraries)
            harnesses[True] = stack.enter_context(Harness(jdk, sandbox, flags))
        rewritten = compile_program(units, rewriting, harnesses[False], classes, libraries)
        main = find_main(units, workload.main)
        launch = Launch(main, (classes, *libraries), trace_folder, needs_own_jvm(units))
        execution = Execution(rewritten, [], set())
        for number, stdin in enumerate(workload.inputs):
            outcome = harnesses[stdin.is_sandboxed].run(launch, number, stdin.path, stdin.limits)
            if outcome.failure:
                stopped |= dict.fromkeys(outcome.attempts)
            execution.runs.append(Run(stdin.name, outcome.failure))
            if outcome.is_cut_short:
                execution.cut_short.add(number)
            if progress:
                progress(number + 1, len(workload.inputs))
    for attempt in list(stopped)[:MAX_FAILURES_SHOWN]:
        log.warning(f"Runs on generated inputs failed in the sandbox, where {attempt}.")
    return execution


def _execute_command(rewriting: Rewriting, workload: Workload, trace_folder: Path) -> Execution:
    jdk, name = find_jdk(), Path(workload.command[0]).name  # its arguments may hold secrets
    stand_ins = StandIns(rewriting, jdk, trace_folder.with_name("stand-ins"), workload.classpath)
    failure = run_command(workload.command, stand_ins, jdk, trace_folder, workload.timeout)
    if not stand_ins.met and failure:
        raise TasseoError(f"`{name}` {failure} before it ran any of these classes.")
    if not stand_ins.met:
        raise TasseoError(
            f"`{name}` started no JVM of Java {OLDEST_VERSION} or newer that had these classes on "
            "its classpath. If they are in a jar outside the project, name it with --classpath."
        )
    return Execution(stand_ins.replaced, [Run(name, failure)], set())


def warn_of_failures(runs: Sequence[Run], workload: Workload) -> None:
    failed = [run for run in runs if run.failure]
    if failed and workload.command:
        log.warning(f"`{failed[0].name}` {failed[0].failure}. The report covers what ran.")
    elif failed:
        for run in failed[:MAX_FAILURES_SHOWN]:
            log.warning(f"The run on {run.name} {run.failure}.")
        log.warning(f"{len(failed)} of {len(runs)} runs failed.")


def select(units: Sequence[Unit], include: Sequence[str], exclude: Sequence[str]) -> list[Unit]:
    """The files to watch. A pattern is a glob for a class, a package, a file or a folder."""

    def matches(unit: Unit, pattern: str) -> bool:
        names = [*unit.top_level, *(f"{unit.package}.{name}" for name in unit.top_level)]
        path, glob = Path(unit.source.path).resolve().as_posix(), Path(pattern).as_posix()
        if "/" in glob or glob.endswith(".java"):
            return any(fnmatchcase(path, f"*/{glob.lstrip('/')}{end}") for end in ("", "/*"))
        return any(fnmatchcase(name, pattern + end) for name in names for end in ("", ".*"))

    for option, patterns in (("--include", include), ("--exclude", exclude)):
        for pattern in patterns:
            if not any(matches(unit, pattern) for unit in units):
                log.warning(f"{option} {pattern} matches no class, package or file.")
    chosen = [
        unit
        for unit in units
        if (not include or any(matches(unit, pattern) for pattern in include))
        and not any(matches(unit, pattern) for pattern in exclude)
    ]
    if not chosen:
        raise TasseoError("--include and --exclude leave no file to watch.")
    return chosen


def input_files(inputs: StrPath) -> list[Path]:
    folder = Path(inputs)
    if not folder.is_dir():
        raise TasseoError(f"{inputs}: --inputs takes a folder with one input file for each run.")
    files = sorted(f for f in folder.iterdir() if f.is_file() and not f.name.startswith("."))
    if not files:
        raise TasseoError(f"{inputs}: there is no input file in this folder.")
    return files


def classpath_entries(classpath: Sequence[StrPath]) -> list[Path]:
    """The entries as absolute paths. As in Java, `lib/*` stands for the jars there."""
    given = [classpath] if isinstance(classpath, str) else classpath
    entries = []
    for entry in (Path(each) for part in given for each in str(part).split(os.pathsep) if each):
        if entry.name != "*" and not entry.exists():
            raise TasseoError(f"--classpath: {entry}: no such file or folder.")
        entries += sorted(entry.parent.glob("*.jar")) if entry.name == "*" else [entry]
    return [entry.resolve() for entry in entries]
