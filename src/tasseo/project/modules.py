"""What Tasseo knows of a build, whichever tool runs it."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tasseo.errors import TasseoError

# The first run may download the tool itself, and every library.
_TIMEOUT_SECONDS = 900
_MAX_LINES_SHOWN = 10


@dataclass(frozen=True)
class Module:
    """The folders are absolute, and only those that exist are listed."""

    folder: Path
    sources: tuple[Path, ...]
    tests: tuple[Path, ...]
    resources: tuple[Path, ...] = ()
    generated: tuple[Path, ...] = ()  # sources that an earlier build has written
    encoding: str | None = None


class Build(Protocol):
    """Everything but `libraries` is read from the build's files, and needs no JDK."""

    tool: str
    root: Path
    modules: list[Module]

    @property
    def files(self) -> list[Path]:
        """The files whose contents decide the libraries."""

    @property
    def test_command(self) -> list[str]: ...

    def libraries(self, scratch: Path) -> dict[Path, list[Path]]:
        """Asks the tool for the jars of each module's folder, annotation processors included."""


def existing(folder: Path, names: Sequence[str]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(p.resolve() for name in names if (p := folder / name).is_dir()))


def wrapper(root: Path, name: str) -> Path | None:
    """The project's own launcher, such as `gradlew`, if it has one that can be started."""
    suffixes = (".bat", ".cmd") if sys.platform == "win32" else ("",)
    scripts = (root / f"{name}{suffix}" for suffix in suffixes)
    return next((each for each in scripts if os.access(each, os.X_OK)), None)


def run_tool(launchers: Sequence[str | Path | None], arguments: Sequence[str], cwd: Path) -> None:
    """Runs the first launcher that ends well. A wrapper fails if it cannot fetch its tool."""
    complaints = []
    for launcher in filter(None, launchers):
        try:
            done = subprocess.run(
                [launcher, *arguments],
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                timeout=_TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise TasseoError(f"It did not finish in {_TIMEOUT_SECONDS} s.") from None
        except OSError as error:
            complaints.append(f"{launcher}: {error.strerror}.")
            continue
        if done.returncode == 0:
            return
        said = [line for line in done.stdout.splitlines() if line.strip()]
        complaints.append("\n".join(["It said:", *said[:_MAX_LINES_SHOWN]]))
    raise TasseoError(complaints[0] if complaints else "It is not installed.")
