"""The child JVM in which the code under test is compiled and called."""

from __future__ import annotations

import os
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tasseo.errors import TasseoError
from tasseo.runtime.jdk import QUICK_START, Jdk
from tasseo.tester.data import Datum

MAX_HEAP = "256m"
# For a call that is stuck where no probe counts its steps, as in `Thread.sleep`.
CALL_SECONDS = 5.0
_COMPILE_SECONDS = 300.0

# Given a command and the folders that it must read, a command that runs it in a sandbox.
Confine = Callable[[list[str], list[Path]], list[str]]


@dataclass(frozen=True)
class CompileError:
    path: str
    line: int
    position: int
    message: str


class Runner:
    """A call that hangs or exits costs a new JVM, and comes back as `lost`."""

    def __init__(
        self, jdk: Jdk, folder: Path, classpath: Sequence[Path], confine: Confine | None = None
    ) -> None:
        self.folder = folder
        self._jar, self._libraries = jdk.jar("testgen"), [each.resolve() for each in classpath]
        options = [
            *QUICK_START,
            f"-Xmx{MAX_HEAP}",
            "-XX:-OmitStackTraceInFastThrow",
            "-Djava.awt.headless=true",
        ]
        command = [str(jdk.java), *options, "-cp", str(self._jar), "tasseo.testgen.Server"]
        self._command = (
            confine(command, [jdk.java.parent.parent, self._jar]) if confine else command
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: queue.Queue[bytes] = queue.Queue()
        self._loaded: Datum | None = None

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def compile(self, source: Path, classes: Path, roots: Sequence[Path]) -> list[CompileError]:
        """Compiles one file, and what it needs of the sources under `roots`."""
        classes.mkdir(parents=True, exist_ok=True)
        classpath = os.pathsep.join(map(str, [classes, self._jar, *self._libraries]))
        options = [
            "-d",
            str(classes),
            "-cp",
            classpath,
            "-proc:none",
            "-nowarn",
            "-g",
            "-Xmaxerrs",
            "1000",
        ]
        options += ["-sourcepath", os.pathsep.join(map(str, roots))]
        reply = self._ask(_request("compile", str(source), options), _COMPILE_SECONDS)
        if reply.kind != "errors":
            raise TasseoError(f"javac failed in a JVM of {MAX_HEAP}: {reply.text or 'no answer'}.")
        return [
            CompileError(
                each.items[0].text, int(each.items[1].text), int(each.items[2].text), each.text
            )
            for each in reply.items
        ]

    def load(self, classes: Path) -> None:
        self._loaded = _request("load", "", [str(each) for each in (classes, *self._libraries)])
        self._ask(self._loaded, _COMPILE_SECONDS)

    def call(
        self, case: Datum, steps: int, claims: str, getters: list[str], is_isolated: bool
    ) -> Datum:
        settings = _request("", "", [str(steps), claims, *getters]).items
        return self._ask(
            Datum("isolate" if is_isolated else "run", "", (case, *settings)), CALL_SECONDS
        )

    def failing(self, suite: str, tests: list[str]) -> set[str]:
        reply = self._ask(_request("verify", suite, tests), CALL_SECONDS * (1 + len(tests)))
        return {each.text for each in reply.items} if reply.kind == "failed" else set(tests)

    def _start(self) -> subprocess.Popen[bytes]:
        # In a folder of its own, so that the files which the code writes are thrown away.
        (home := self.folder / "work").mkdir(exist_ok=True)
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=home
        )
        self._process, self._replies = process, queue.Queue()
        threading.Thread(target=_listen, args=(process.stdout, self._replies), daemon=True).start()
        if self._loaded is not None:
            self._ask(self._loaded, _COMPILE_SECONDS)
        return process

    def _ask(self, request: Datum, seconds: float) -> Datum:
        process = self._process or self._start()
        assert process.stdin is not None
        try:
            process.stdin.write(request.encoded().encode() + b"\n")
            process.stdin.flush()
            reply = self._replies.get(timeout=seconds)
        except (OSError, queue.Empty):
            reply = b""
        if not reply:
            self._stop()
            return Datum("lost")
        return Datum.decoded(iter(reply.decode().split()))

    def _stop(self) -> None:
        if (process := self._process) is not None:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin is not None
                process.stdin.close()


def _request(kind: str, text: str, words: list[str]) -> Datum:
    return Datum(kind, text, tuple(Datum("word", word) for word in words))


def _listen(output: IO[bytes], replies: queue.Queue[bytes]) -> None:
    with output:
        for line in output:
            if line.startswith(b"@ "):  # the JVM, or the code itself, may write here too
                replies.put(line[2:])
    replies.put(b"")
