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
        help="Java files or folders; by default the project's. After --, the command to run.",
    ),
]
Inputs = Annotated[
    str | None,
    typer.Option(
        "--inputs", metavar="DIR", help="A folder with one standard-input file for each run."
    ),
]
Main = Annotated[
    str | None,
    typer.Option("--main", metavar="CLASS", help="The class to run, if several could be."),
]
Classpath = Annotated[
    str, typer.Option("--classpath", metavar="CP", help="The libraries that the program needs.")
]
Include = Annotated[
    list[str] | None,
    typer.Option(
        "--include",
        metavar="GLOB",
        help="Watch only these classes, packages, files or folders. May be repeated.",
    ),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="GLOB", help="Do not watch these. May be repeated."),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        "--timeout",
        min=0.01,
        metavar="SECONDS",
        help="How long a run may take. By default 10 for an input, and no limit for a command.",
    ),
]
Reveal = Annotated[
    bool,
    typer.Option("--reveal", help="Let the report quote any text from the run, even a secret."),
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
