"""Driving the warm JVM that compiles programs and runs them (`Harness.java`)."""

from __future__ import annotations

import os
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import unquote_plus

from tasseo.errors import TasseoError
from tasseo.runtime.jdk import QUICK_START, Jdk
from tasseo.runtime.preload import class_archive, request_line
from tasseo.runtime.sandbox import MAX_HEAP, Sandbox

_REPLY_MARK = b"tasseo-reply"
# The harness enforces a run's time limit itself. Past this much more, it is taken to be stuck.
_GRACE_SECONDS = 10
_COMPILE_SECONDS = 600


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


@dataclass(frozen=True)
class CompileError:
    path: str
    line: int
    position: int  # in UTF-16 units from the start of the file
    message: str


class _HarnessLostError(Exception):
    pass


class Harness:
    """Starts its JVM when first needed, and again if a program has taken it down."""

    def __init__(self, jdk: Jdk, sandbox: Sandbox | None = None) -> None:
        self.jdk = jdk
        self.recorder = jdk.jar("recorder")
        self._sandbox = sandbox
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded: Launch | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.communicate()
        self._process = self._loaded = None

    def compile(self, sources: list[Path], options: list[str]) -> list[CompileError]:
        try:
            reply = self._ask(["compile", *options, "--", *sources], _COMPILE_SECONDS)
        except _HarnessLostError as error:
            raise TasseoError(f"The Java compiler stopped without an answer. {error}") from None
        lines, positions = map(int, reply[1::4]), map(int, reply[2::4])
        return list(map(CompileError, reply[::4], lines, positions, reply[3::4]))

    def run(self, launch: Launch, number: int, stdin: Path, limits: Limits) -> Outcome:
        if launch.needs_own_jvm:
            return self._run_alone(launch, number, stdin, limits)
        patience = limits.seconds + _GRACE_SECONDS
        try:
            if self._loaded is not launch:
                load = ["load", launch.trace_folder, launch.main_class, *launch.classpath]
                self._ask(load, patience)
                self._loaded = launch
            request = ["run", number, stdin.absolute(), round(limits.seconds * 1000), limits.work]
            is_clean, ending, reason, output = self._ask(request, patience)
        except _HarnessLostError:  # by a library's System.exit, say
            return self._run_alone(launch, number, stdin, limits)
        if is_clean != "true":
            self.close()
        return Outcome(None if ending == "FINISHED" else reason, ending == "CUT_SHORT", output)

    def _run_alone(self, launch: Launch, number: int, stdin: Path, limits: Limits) -> Outcome:
        properties = [f"-Dtasseo.trace={launch.trace_folder}", f"-Dtasseo.run={number}", "-Xss64m"]
        command = self._java([*properties, launch.main_class], launch.classpath)
        with stdin.open("rb") as source:
            process = subprocess.Popen(
                command,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self._folder,
            )
            with process, _Deadline(process, limits.seconds) as deadline:
                assert process.stdout is not None
                output = process.stdout.read(1 << 16).decode(errors="replace")
                while process.stdout.read(1 << 16):
                    pass
                status = process.wait()
        if deadline.has_passed:
            return Outcome(f"did not finish in {limits.seconds} s", True, output)
        return Outcome(f"exited with status {status}" if status else None, False, output)

    @property
    def _folder(self) -> Path | None:
        return self._sandbox.folder if self._sandbox else None

    def _java(self, arguments: list[str], classpath: tuple[Path, ...] = ()) -> list[str]:
        entries = os.pathsep.join(map(str, (self.recorder, *classpath)))
        command = [str(self.jdk.java), *QUICK_START, "-cp", entries, *arguments]
        readable = [self.jdk.java.parent.parent, self.recorder]
        if not classpath and (archive := class_archive(self.jdk, self.recorder)):
            command.insert(1, f"-XX:SharedArchiveFile={archive}")
            readable.append(archive)
        if self._sandbox is None:
            return command
        command.insert(1, f"-Xmx{MAX_HEAP}")
        return self._sandbox.wrap(command, readable)

    def _ask(self, request: list[object], patience: float) -> list[str]:
        if self._process is None:
            self._process = subprocess.Popen(
                self._java(["tasseo.recorder.Harness"]),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self._folder,
            )
        process, last_words = self._process, b""
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError), _Deadline(process, patience):
            process.stdin.write(request_line(request))
            process.stdin.flush()
            for line in process.stdout:
                mark, *words = line.rstrip(b"\r\n").split(b" ")
                if mark == _REPLY_MARK:
                    return [unquote_plus(word.decode()) for word in words]
                last_words = (last_words + line)[:500]
        self.close()
        raise _HarnessLostError(last_words.decode(errors="replace").strip())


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
