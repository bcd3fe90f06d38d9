"""Running the user's own command, with an agent (`Agent.java`) in every JVM that it starts."""

from __future__ import annotations

import logging
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.runtime.jdk import OLDEST_VERSION, Jdk
from tasseo.runtime.replacements import Question, StandIns

log = logging.getLogger(__name__)

_GRADLE_SCRIPT = Path(__file__).with_name("tasseo.init.gradle")
# Each look costs up to a millisecond of CPU, for as long as the command runs.
_POLL_SECONDS = 0.05
# Several times the usual stack, since instrumented frames are larger. A later -Xss prevails.
_STACK = "8m"
_STDERR = 2
_PREMAIN = "tasseo/recorder/Premain.class"
_JAVA_5 = (49).to_bytes(2)  # as a class file's major version
_MAX_NOTES_SHOWN = 10
# What the JVMs may have to say (`Premain.note`), by its kind.
_NOTES = {
    "old": f"A JVM of Java {{}} ran untraced, since tracing needs Java {OLDEST_VERSION} or newer.",
    "jacoco": "JaCoCo records nothing in a traced run. The build's coverage data is as it was.",
    "mocked": "{} was redefined, as for a mock, so no such object was read after that.",
    "changed": "{} ran untraced: its class loader or the build changed it after it was compiled.",
    "failed": "A class ran untraced: {}",
}


def run_command(
    command: Sequence[str],
    stand_ins: StandIns,
    jdk: Jdk,
    trace_folder: Path,
    timeout: float | None,
) -> str | None:
    """Runs the command with its output on standard error, and says how it failed, if it did."""
    program = find_program(command[0], sys.platform == "win32")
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
        _report_notes(exchange / "notes")
    if process.returncode < 0:
        return f"was killed by signal {-process.returncode}"
    return f"exited with status {process.returncode}" if process.returncode else None


def find_program(word: str, is_windows: bool) -> str | None:
    """On Windows, `./gradlew` means the batch file, and not the shell script beside it."""
    suffixes = os.environ.get("PATHEXT", ".EXE;.BAT;.CMD").lower().split(";") if is_windows else []
    is_bare = not word.lower().endswith(tuple(filter(None, suffixes)))
    names = [word + each for each in suffixes if each] if suffixes and is_bare else [word]
    if len(Path(word).parts) > 1 or word.startswith("."):
        names = [os.path.abspath(name) for name in names]  # noqa: PTH100 (cmd takes no `./`)
    return next(filter(None, map(shutil.which, names)), None)


def _environment(recorder: Path, exchange: Path, trace_folder: Path) -> dict[str, str]:
    """The agent comes before any other, so that it sees the classes as they were built."""
    agent = _agent_for_any_jvm(recorder, exchange / "agent.jar")
    # On the boot class path, the recorder is seen from any class loader and any module.
    options = [
        f"-Xbootclasspath/a:{agent}{os.pathsep}{recorder}",
        f"-javaagent:{agent}={exchange}",
        f"-Dtasseo.trace={trace_folder}",
    ]
    added = {
        "JAVA_TOOL_OPTIONS": ['"' + each.replace('"', '"\'"\'"') + '"' for each in options],
        "JDK_JAVA_OPTIONS": [f"-Xss{_STACK}"],  # only this one sizes the main thread too
    }
    return os.environ | {
        name: " ".join([*words, os.environ.get(name, "")]).strip() for name, words in added.items()
    }


def _agent_for_any_jvm(recorder: Path, jar: Path) -> Path:
    """An old JVM dies of a class that is too new for it, so the first class is marked as old."""
    with zipfile.ZipFile(recorder) as whole, zipfile.ZipFile(jar, "w") as agent:
        agent.writestr("META-INF/MANIFEST.MF", whole.read("META-INF/MANIFEST.MF"))
        premain = whole.read(_PREMAIN)
        agent.writestr(_PREMAIN, premain[:6] + _JAVA_5 + premain[8:])
    return jar


def _report_notes(path: Path) -> None:
    lines = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
    notes = [line.partition(" ") for line in dict.fromkeys(lines)]
    for kind, _, subject in notes[:_MAX_NOTES_SHOWN]:
        level = logging.INFO if kind == "jacoco" else logging.WARNING
        log.log(level, _NOTES.get(kind, "{}").format(subject))
    if notes[_MAX_NOTES_SHOWN:]:
        log.warning(f"... and {len(notes) - _MAX_NOTES_SHOWN} more like these.")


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
