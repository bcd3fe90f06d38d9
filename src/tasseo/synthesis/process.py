"""The search's own JVM, which takes requests and gives events as lines of JSON."""

import hashlib
import json
import logging
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from tasseo.runtime.jdk import Jdk, find_jdk

logger = logging.getLogger(__name__)

# With the JVM's own needs and Python's, the whole stays under 2 GB.
HEAP_MEGABYTES = 1400

# Copies of these packages' objects are made field by field.
_OPENED = ("java.base/java.util", "java.desktop/java.awt", "java.desktop/java.awt.geom")

_FLAGS = (
    f"-Xmx{HEAP_MEGABYTES}m",
    "-Xms900m",
    "-Xmn500m",  # a bank lives for one job, and is best collected without being copied
    "-XX:+UseParallelGC",
    "-XX:-UsePerfData",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Djava.awt.headless=true",
    "-Duser.language=en",  # so that toLowerCase means the same everywhere
    *(f"--add-opens={package}=ALL-UNNAMED" for package in _OPENED),
)

_MAIN = "tasseo.search.Main"

# A small search that loads the classes that most searches need, javac's among them.
_REHEARSAL = {
    "command": "search",
    "task": {
        "name": "lengths",
        "returns": "List<Integer>",
        "parameters": [["String[]", "words"], ["int", "min"]],
        "examples": [{"args": [["a", "bc d", "ef"], {"java": "1 + 1"}], "returns": [4, 2]}],
    },
    "seed": 0,
    "rounds": 1,
    "verify": True,
}
_REHEARSAL_SECONDS = 120


def _class_archive(jdk: Jdk, jar: Path) -> Path:
    """Those classes, parsed and linked for a quick start. Empty if the JVM cannot make it."""
    key = hashlib.sha256(f"{jdk.java} {jdk.java.stat().st_mtime} {jar.stat().st_mtime}".encode())
    archive = jar.with_name(f"{jar.stem}-{key.hexdigest()[:8]}.jsa")
    if archive.exists():
        return archive
    with tempfile.TemporaryDirectory(dir=jar.parent) as scratch:
        draft = Path(scratch, archive.name)
        flags = [*_FLAGS, "-XX:TieredStopAtLevel=1", f"-XX:ArchiveClassesAtExit={draft}"]
        request = _REHEARSAL | {"deadline": round((time.time() + _REHEARSAL_SECONDS) * 1000)}
        command = [str(jdk.java), *flags, "-cp", str(jar), _MAIN, json.dumps(request)]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(command, capture_output=True, timeout=_REHEARSAL_SECONDS)
        draft.touch()
        draft.chmod(0o644)  # the JVM leaves it read-only, which Windows would refuse to replace
        draft.replace(archive)
    return archive


class SearchProcess:
    def __init__(self, *, long_lived: bool) -> None:
        """The optimising compiler is on only if `long_lived`: it takes a core for many seconds."""
        jdk = find_jdk()
        started = time.time()
        jar = jdk.jar("search")
        archive = _class_archive(jdk, jar)
        self.build_seconds = time.time() - started
        """The time spent compiling the engine, which happens once for an installation."""
        flags = [*_FLAGS, *([] if long_lived else ["-XX:TieredStopAtLevel=1"])]
        if archive.stat().st_size:
            flags.append(f"-XX:SharedArchiveFile={archive}")
        if not logger.isEnabledFor(logging.DEBUG):
            flags.append("-XX:-StackTraceInThrowable")  # candidates throw by the million
        self._process = subprocess.Popen(
            [jdk.java, *flags, "-cp", jar, _MAIN],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.chatter = ""
        """What the JVM said besides events, which explains it if it dies."""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def ask(self, request: dict[str, Any], deadline: float) -> Iterator[dict[str, Any]]:
        """The events that follow a request. The last is `died` or `late` if no answer comes."""
        try:
            requests = cast(IO[bytes], self._process.stdin)
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            while line := self._lines.get(timeout=max(0, deadline - time.time())):
                if line.startswith(b'{"'):
                    yield json.loads(line)
                else:
                    self.chatter += line.decode(errors="replace")
        except queue.Empty:
            yield {"event": "late"}
        except BrokenPipeError:
            pass
        yield {"event": "died"}

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(BrokenPipeError):
            cast(IO[bytes], self._process.stdin).close()
