"""Running the user's own command, with an agent (`Agent.java`) in every JVM that it starts."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.runtime.jdk import Jdk
from tasseo.runtime.replacements import Question, StandIns

_GRADLE_SCRIPT = Path(__file__).with_name("tasseo.init.gradle")
# Each look costs up to a millisecond of CPU, for as long as the command runs.
_POLL_SECONDS = 0.05
# Several times the usual stack, since instrumented frames are larger. A later -Xss prevails.
_STACK = "8m"
_STDERR = 2


def run_command(
    command: Sequence[str],
    stand_ins: StandIns,
    jdk: Jdk,
    trace_folder: Path,
    timeout: float | None,
) -> str | None:
    """Runs the command with its output on standard error, and says how it failed, if it did."""
    program = shutil.which(command[0])
    if program is None:
        raise TasseoError(f"{command[0]}: no such command.")
    exchange = trace_folder.with_name("exchange")
    exchange.mkdir()
    (exchange / "wanted").write_bytes("\n".join(stand_ins.wanted).encode())
    lease = exchange / "lease"  # the JVMs halt once it is gone, or this process is
    lease.write_text(str(os.getpid()))
    words = [program, *command[1:]]
    if Path(program).stem in ("gradle", "gradlew"):
        words[1:1] = ["--init-script", str(shutil.copy(_GRADLE_SCRIPT, exchange))]
    environment = _environment(jdk.jar("recorder"), exchange, trace_folder)
    deadline = time.monotonic() + (timeout or float("inf"))
    process = subprocess.Popen(words, env=environment, stdout=_STDERR, start_new_session=True)
    try:
        while process.poll() is None:
            if time.monotonic() > deadline:
                return f"did not finish in {timeout} s"
            _answer_questions(exchange, stand_ins)
            time.sleep(_POLL_SECONDS)
    finally:
        lease.unlink()
        _kill_tree(process)
    if process.returncode < 0:
        return f"was killed by signal {-process.returncode}"
    return f"exited with status {process.returncode}" if process.returncode else None


def _environment(recorder: Path, exchange: Path, trace_folder: Path) -> dict[str, str]:
    # On the boot class path, the recorder is seen from any class loader and any module.
    options = [
        f"-Xbootclasspath/a:{recorder}",
        f"-javaagent:{recorder}={exchange}",
        f"-Dtasseo.trace={trace_folder}",
        f"-Xss{_STACK}",
    ]
    # Unlike JAVA_TOOL_OPTIONS, this leaves javac and Java 8 alone, and sizes the main thread too.
    quoted = ['"' + option.replace('"', '"\'"\'"') + '"' for option in options]
    earlier = os.environ.get("JDK_JAVA_OPTIONS", "")
    return {**os.environ, "JDK_JAVA_OPTIONS": " ".join([*quoted, earlier]).strip()}


def _answer_questions(exchange: Path, stand_ins: StandIns) -> None:
    for path in [each for each in exchange.iterdir() if each.suffix == ".question"]:
        notes = exchange / "compile-only"
        libraries = notes.read_text("utf-8").splitlines() if notes.exists() else []
        question = Question.parse(path.read_text("utf-8"))
        folder = stand_ins.answer(question, [Path(each) for each in libraries if each])
        path.write_text(str(folder or ""), "utf-8")
        path.replace(path.with_suffix(".answer"))


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
