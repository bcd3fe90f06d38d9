"""Driving the warm JVM that compiles programs and runs them (`Harness.java`)."""

from __future__ import annotations

import subprocess
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from tasseo.errors import TasseoError
from tasseo.runtime.client import Jvm, JvmLostError, Message, Service, start_java
from tasseo.runtime.jdk import QUICK_START, Jdk
from tasseo.runtime.sandbox import Attempt, Sandbox

# The harness enforces a run's time limit itself. Past this much more, it is taken to be stuck.
_GRACE_SECONDS = 10
_COMPILE_SECONDS = 600
_KEPT_OUTPUT_BYTES = 1 << 16

# It uses what most programs do, so that the compiler's and the library's classes for that load.
_TYPICAL_PROGRAM = """
import java.util.*;
public class Typical {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<Long> values = new ArrayList<>();
        try {
            while (in.hasNextLong()) values.add(in.nextLong());
        } finally {
            values.sort((a, b) -> a < b ? -1 : 1);
        }
        for (long value : values) System.out.printf("%d" + value, new Object[] {value});
    }
}
"""


@dataclass(frozen=True)
class Limits:
    seconds: float = 10.0
    # Counted in elements read, with a visit worth 50. Unlike time, it is the same on any machine.
    work: int = 2**62


@dataclass(frozen=True)
class Launch:
    """A compiled program, and the folder that holds its plan and receives its trace."""

    main_class: str
    classpath: tuple[Path, ...]
    trace_folder: Path
    needs_own_jvm: bool = False


@dataclass(frozen=True)
class Outcome:
    failure: str | None
    is_cut_short: bool
    output: str  # its first 64 KB
    attempts: tuple[Attempt, ...] = ()  # in a sandbox


@dataclass(frozen=True)
class CompileError:
    path: str
    line: int
    position: int  # in UTF-16 units from the start of the file
    message: str


def _compile_request(sources: list[Path], options: list[str]) -> Message:
    return {"command": "compile", "sources": sources, "options": options}


def _load_request(launch: Launch) -> Message:
    place = {"trace": launch.trace_folder, "classpath": launch.classpath}
    return {"command": "load", "main": launch.main_class, **place}


def _run_request(number: int, stdin: Path, limits: Limits) -> Message:
    caps = {"millis": round(limits.seconds * 1000), "work": limits.work}
    return {"command": "run", "number": number, "input": stdin.absolute(), **caps}


def _rehearsal(folder: Path) -> list[Message]:
    source, stdin = folder / "Typical.java", folder / "input"
    source.write_text(_TYPICAL_PROGRAM)
    stdin.write_text("2 1")
    return [
        _compile_request([source], ["-d", str(folder), "-proc:none"]),
        _load_request(Launch(source.stem, (folder,), folder)),
        _run_request(0, stdin, Limits(_COMPILE_SECONDS)),
    ]


_SERVICE = Service("recorder", "tasseo.recorder.Harness", QUICK_START, _rehearsal)


class Harness:
    """Starts its JVM when first needed, and again if a program has taken it down.

    In a sandbox, a run that tried something forbidden has failed and is cut short.
    """

    def __init__(self, jdk: Jdk, sandbox: Sandbox | None = None, flags: Sequence[str] = ()) -> None:
        self.jdk, self._sandbox, self._flags = jdk, sandbox, flags
        self._jvm = Jvm(jdk, _SERVICE, sandbox, flags)
        self.recorder = self._jvm.jar
        self._loaded: Launch | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._jvm.close()
        self._loaded = None

    def compile(self, sources: list[Path], options: list[str]) -> list[CompileError]:
        try:
            reply = self._ask(_compile_request(sources, options), _COMPILE_SECONDS)
        except JvmLostError as error:
            raise TasseoError(f"The Java compiler stopped without an answer. {error}") from None
        return [CompileError(**each) for each in reply["errors"]]

    def run(self, launch: Launch, number: int, stdin: Path, limits: Limits) -> Outcome:
        if launch.needs_own_jvm:
            return self._run_alone(launch, number, stdin, limits)
        patience = limits.seconds + _GRACE_SECONDS
        try:
            if self._loaded is not launch:
                self._ask(_load_request(launch), patience)
                self._loaded = launch
            reply = self._ask(_run_request(number, stdin, limits), patience)
        except JvmLostError:  # by a library's System.exit, say
            return self._run_alone(launch, number, stdin, limits)
        if not reply["isClean"]:
            self.close()
        failure = None if reply["ending"] == "FINISHED" else reply["reason"]
        is_cut_short = reply["ending"] == "CUT_SHORT"
        return _outcome(failure, is_cut_short, reply["output"], self._jvm.attempts)

    def _ask(self, request: Message, seconds: float) -> dict[str, Any]:
        try:
            reply = self._jvm.ask(request, seconds)
            if reply["event"] == "crashed":
                raise JvmLostError(reply["message"][:500])
        except JvmLostError:
            self.close()
            raise
        return reply

    def _run_alone(self, launch: Launch, number: int, stdin: Path, limits: Limits) -> Outcome:
        flags = [f"-Dtasseo.trace={launch.trace_folder}", f"-Dtasseo.run={number}", "-Xss64m"]
        classpath = [self.recorder, *launch.classpath]
        attempts: list[Attempt] = []
        with stdin.open("rb") as source:
            process = start_java(
                self.jdk,
                [*QUICK_START, *self._flags, *flags],
                classpath,
                launch.main_class,
                self._sandbox,
                stdin=source,
                stderr=subprocess.PIPE if self._sandbox else subprocess.DEVNULL,
            )
        listener = threading.Thread(target=_collect, args=(process.stderr, attempts), daemon=True)
        with process, _Deadline(process, limits.seconds) as deadline:
            assert process.stdout is not None
            listener.start()
            output = process.stdout.read(_KEPT_OUTPUT_BYTES).decode(errors="replace")
            while process.stdout.read(_KEPT_OUTPUT_BYTES):
                pass
            status = process.wait()
            listener.join()
        if deadline.has_passed:
            return _outcome(f"did not finish in {limits.seconds} s", True, output, attempts)
        return _outcome(f"exited with status {status}" if status else None, False, output, attempts)


def _outcome(
    failure: str | None, is_cut_short: bool, output: str, attempts: list[Attempt]
) -> Outcome:
    if forbidden := next((each for each in attempts if each.is_forbidden), None):
        failure, is_cut_short = f"was stopped, since {forbidden}", True
    return Outcome(failure, is_cut_short, output, tuple(attempts))


def _collect(errors: IO[bytes] | None, attempts: list[Attempt]) -> None:
    while errors and (line := errors.readline(_KEPT_OUTPUT_BYTES)):
        if attempt := Attempt.told_by(line):
            attempts.append(attempt)


class _Deadline:
    """Kills a process that outlasts the block's time, or the block itself if that is broken off."""

    def __init__(self, process: subprocess.Popen[bytes], seconds: float) -> None:
        self.has_passed = False
        self._process = process
        self._timer = threading.Timer(seconds, self._expire)

    def _expire(self) -> None:
        self.has_passed = True
        self._process.kill()

    def __enter__(self) -> Self:
        self._timer.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._timer.cancel()
        if failure is not None:
            self._process.kill()
