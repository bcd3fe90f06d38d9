"""The options that say how to run the user's program, for the commands that do."""

import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.terminal import progress_bar
from tasseo.runtime.runs import classpath_entries

PathsAndCommand = Annotated[
    list[str],
    typer.Argument(
        metavar="[PATH...] [-- COMMAND...]",
        help="Java files or folders. The default is the project's sources. After --, give "
        "a command that runs the code, such as `mvn test`.",
    ),
]
Inputs = Annotated[
    str | None,
    typer.Option(
        "--inputs",
        metavar="DIR",
        help="Run the program once for each file in this folder, with that file as its "
        "standard input.",
    ),
]
Main = Annotated[
    str | None,
    typer.Option(
        "--main", metavar="CLASS", help="The class to run, if several have a main method."
    ),
]
Classpath = Annotated[
    str,
    typer.Option(
        "--classpath",
        metavar="CP",
        help="The jars and class folders that the code needs, as for `java -cp`.",
    ),
]
Include = Annotated[
    list[str] | None,
    typer.Option(
        "--include",
        metavar="GLOB",
        help="Analyse only the matching classes, packages, files or folders. May be repeated.",
    ),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(
        "--exclude",
        metavar="GLOB",
        help="Leave out the matching classes, packages, files or folders. May be repeated.",
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        "--timeout",
        min=0.01,
        metavar="SECONDS",
        help="The time limit for each run. The default is 10 seconds with --inputs, and no "
        "limit for a command.",
    ),
]
Reveal = Annotated[
    bool,
    typer.Option(
        "--reveal",
        help="Let the report quote any string from the run. By default, those that could "
        "be passwords or keys are hidden.",
    ),
]


def split_command(words: list[str]) -> tuple[list[str], list[str]]:
    """The paths and the command, between which `ProjectCommand` has put a `--`."""
    end = words.index("--")
    return words[:end], words[end + 1 :]


def read_files(paths: list[str], classpath: str) -> list[Path]:
    """The files that are named for a run to read, such as traces and jars."""
    return [each for each in (*map(Path, paths), *classpath_entries([classpath])) if each.is_file()]


def run_progress(command: list[str]) -> AbstractContextManager[Callable[[int, int], None] | None]:
    """A bar for the runs on inputs. A command needs the terminal for its own output."""
    return nullcontext() if command else progress_bar("Running")


def clean_up_when_terminated() -> None:
    """Makes `kill` and a closed terminal unwind as Ctrl-C does, which ends the runs' processes."""
    for each in signal.Signals:
        # Windows has no SIGHUP, and `nohup` has set it aside on purpose.
        if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, lambda number, frame: sys.exit(128 + number))
