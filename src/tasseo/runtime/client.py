"""The client of every JVM that Tasseo keeps running. Its other end is `common/Server.java`."""

from __future__ import annotations

import json
import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self, cast

from tasseo.cache import cache_dir, cached
from tasseo.runtime.jdk import Jdk, digest
from tasseo.runtime.sandbox import Attempt, Sandbox

Message = Mapping[str, Any]

_EVENT_MARK = b"tasseo-event "
_MAX_LAST_WORDS = 2000
_REHEARSAL_SECONDS = 120


@dataclass(frozen=True)
class Service:
    """A main class that calls `Server.serve`, in a part of `jvm/`."""

    part: str
    main: str
    flags: Sequence[str]
    # Typical requests, given a folder to use. The classes that they load are archived once for each
    # JDK, which saves a JVM that runs javac half a second of CPU at every start.
    rehearsal: Callable[[Path], list[Message]] | None = None


class JvmLostError(Exception):
    """The JVM ended, or was ended for being late. The text is the last that it printed."""

    def __init__(self, last_words: str, is_late: bool = False) -> None:
        super().__init__(last_words)
        self.is_late = is_late


class Jvm:
    """Starts at the first request, and again at the first one after it was lost or closed."""

    def __init__(
        self, jdk: Jdk, service: Service, sandbox: Sandbox | None = None, flags: Sequence[str] = ()
    ) -> None:
        self._jdk, self._service, self._sandbox = jdk, service, sandbox
        self.jar = jdk.jar(service.part)
        self._flags = [*service.flags, *flags]
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.attempts: list[Attempt] = []
        """What the sandbox has recorded during the latest request, even if the JVM was lost."""
        if service.rehearsal and (archive := self._class_archive()).stat().st_size:
            self._flags.append(f"-XX:SharedArchiveFile={archive}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> subprocess.Popen[bytes]:
        """Does not wait, so the JVM can get ready while the caller does something else."""
        if self._process is None:
            self._process = start_java(
                self._jdk, self._flags, [self.jar], self._service.main, self._sandbox
            )
            self._lines = queue.SimpleQueue()
            pipes = self._process.stdout, self._lines
            threading.Thread(target=_listen, args=pipes, daemon=True).start()
        return self._process

    def tell(self, request: Message) -> None:
        """Sends a request to a JVM that is running, from any thread, and waits for no answer."""
        if (process := self._process) is not None:
            requests = cast(IO[bytes], process.stdin)
            with suppress(OSError, ValueError):  # what the JVM said as it died is still to be read
                requests.write(json.dumps(request, default=os.fspath).encode() + b"\n")
                requests.flush()

    def ask(self, request: Message, seconds: float) -> dict[str, Any]:
        *_, answer = self.events(request, seconds)
        return answer

    def events(self, request: Message, seconds: float) -> Iterator[dict[str, Any]]:
        """Any `progress` events, and then the answer."""
        if self._sandbox:
            self._sandbox.tidy()
        self.start()
        deadline, last_words, self.attempts = time.monotonic() + seconds, b"", []
        self.tell(request)
        try:
            while line := self._lines.get(timeout=max(0, deadline - time.monotonic())):
                if event := _event_in(line):
                    yield event
                    if event["event"] != "progress":
                        return
                elif attempt := Attempt.told_by(line):
                    self.attempts.append(attempt)
                else:
                    last_words = (last_words + line)[:_MAX_LAST_WORDS]
            is_late = False
        except queue.Empty:
            is_late = True
        self.close()
        raise JvmLostError(last_words.decode(errors="replace").strip(), is_late)

    def close(self, patience: float = 0) -> None:
        """Kills the JVM, unless it ends by itself within that many seconds."""
        if (process := self._process) is not None:
            self._process = None
            if not patience:
                process.kill()
            with suppress(OSError):
                cast(IO[bytes], process.stdin).close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience)
            process.kill()
            process.wait()

    def _class_archive(self) -> Path:
        """Empty if the JDK cannot make one. It is valid only with the paths it was made with."""
        jdk, service = self._jdk, self._service
        boot = self._sandbox.boot_flags(jdk) if self._sandbox else []
        jars = [self.jar, *([jdk.jar("sandbox")] if boot else [])]
        name = digest(jdk.identity, service.flags, [(j, j.stat().st_mtime_ns) for j in jars])

        def rehearse(draft: Path) -> None:
            assert service.rehearsal is not None
            flags = [*boot, "-XX:TieredStopAtLevel=1", f"-XX:ArchiveClassesAtExit={draft}"]
            jvm = Jvm(jdk, Service(service.part, service.main, service.flags), flags=flags)
            with jvm, suppress(JvmLostError):
                process = jvm.start()
                for request in service.rehearsal(draft.parent):
                    jvm.ask(request, _REHEARSAL_SECONDS)
                jvm.close(_REHEARSAL_SECONDS)
            if process.returncode:
                draft.unlink(missing_ok=True)
            draft.touch()

        return cached(cache_dir("jvm") / f"{service.part}-{name}.jsa", rehearse)


def start_java(
    jdk: Jdk,
    flags: Sequence[str],
    classpath: Sequence[Path],
    main: str,
    sandbox: Sandbox | None,
    stdin: int | IO[bytes] = subprocess.PIPE,
    stderr: int = subprocess.STDOUT,
) -> subprocess.Popen[bytes]:
    arguments = [*flags, "-cp", os.pathsep.join(map(str, classpath)), main]
    return subprocess.Popen(
        sandbox.java(jdk, arguments) if sandbox else [str(jdk.java), *arguments],
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        cwd=sandbox.working_folder if sandbox else None,
        env=sandbox.environment if sandbox else None,
        # Ctrl-C is for its client to handle, which may still want an answer.
        start_new_session=sandbox is not None and stdin == subprocess.PIPE,
    )


def _listen(output: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    with output:
        for line in output:
            if line != b"\n":
                lines.put(line)
    lines.put(b"")


def _event_in(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError):  # cut short by the JVM's end
        if line.startswith(_EVENT_MARK):
            return cast(dict[str, Any], json.loads(line[len(_EVENT_MARK) :]))
    return None
