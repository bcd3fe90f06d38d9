"""The sandboxed JVMs that explore. Their other end is `explorer/Main.java`."""

from __future__ import annotations

import subprocess
import time
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError
from tasseo.runtime.client import Jvm, JvmLostError, Message, Service
from tasseo.runtime.jdk import JVM_SOURCES, QUICK_START, Jdk, digest
from tasseo.runtime.sandbox import ASM_EXPORT, FIRST_WITH_CLASS_FILE_API, Sandbox

_Result = TypeVar("_Result")

_FLAGS = (
    # In the seconds that a search takes, the optimising compiler costs far more than it gains.
    *(*QUICK_START, "-Xmx512m", "-Xms64m", "-Xmn32m"),
    "-XX:-OmitStackTraceInFastThrow",
    "-Dsun.reflect.inflationThreshold=300",  # most methods are called too seldom to repay a class
    # Identity hashes count up, so that a seed repeats a search whose code hashes by identity.
    *("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=3"),
)
_START_SECONDS = 120

# It is explored once for each JDK, so that the classes which that loads can be archived.
_TYPICAL_PROGRAM = """
import java.time.*;
import java.util.*;
import java.util.function.*;
public class Typical<T> {
    private static int uses;
    private final List<T> items = new ArrayList<>();
    public void add(T item, Predicate<T> test) { if (test.test(item)) items.add(item); }
    public T get(int at, Set<String> names, LocalDate day) { uses++; return items.get(at); }
    public String name(String text, double x) { return text.matches("a+") ? text + x : null; }
}
"""


class Worker:
    """One JVM, and the thread that talks to it. Bubblewrap ends with the thread that started it."""

    def __init__(self, jdk: Jdk, sandbox: Sandbox, flags: Sequence[str] = ()) -> None:
        own = (*_FLAGS, *_weaver_flags(jdk))
        service = Service("explorer", "tasseo.explorer.Main", own, partial(_rehearsal, jdk))
        self._jvm = Jvm(jdk, service, sandbox, flags)
        self._thread = ThreadPoolExecutor(1)
        self._requests = 0
        self.shares: set[int] = set()  # those that its JVM holds

    def start(self) -> None:
        self._thread.submit(self._jvm.start).result()

    def submit(self, work: Callable[[Worker], _Result]) -> Future[_Result]:
        return self._thread.submit(work, self)

    def ask(self, request: Message, seconds: float) -> dict[str, Any]:
        """Raises `JvmLostError`, after which the next request gets a new JVM."""
        try:
            if not self._requests:
                self._jvm.ask({"command": "ready"}, _START_SECONDS)
            self._requests += 1
            answer = self._jvm.ask({**request, "number": self._requests}, seconds)
        except JvmLostError as error:
            if not self._requests:
                raise TasseoError(f"The JVM for the code does not start. {error}") from None
            self.shares.clear()
            raise
        if answer["event"] == "crashed":
            raise TasseoError(f"The explorer has a defect:\n{answer['message'][:4000]}")
        if answer.get("isSpoiled"):
            self.reset()
        return answer

    def interrupt(self) -> None:
        """Makes a running search stop, and answer with what it has found so far."""
        self._jvm.tell({"stop": self._requests})

    def reset(self) -> None:
        self._jvm.close()
        self.shares.clear()

    def close(self) -> None:
        self.reset()
        self._thread.shutdown(wait=False, cancel_futures=True)


def _rehearsal(jdk: Jdk, folder: Path) -> list[Message]:
    (source := folder / "Typical.java").write_text(_TYPICAL_PROGRAM)
    _compile(jdk, source, [], jar := folder / "typical.jar")
    program = {"classes": jar, "classpath": []}
    plan = {"program": program, "targets": ["Typical"], "seed": 0, "nulls": 0.1}
    until = round((time.time() + _START_SECONDS) * 1000)
    return [{"command": "explore", "plan": plan, "number": 1, "until": until, "patience": 0.01}]


def _compile(jdk: Jdk, source: Path, options: Sequence[object], jar: Path) -> None:
    quick = (f"-J{flag}" for flag in QUICK_START)
    command = [jdk.javac, *quick, *options, "-proc:none", "-d", jar.parent, source]
    done = subprocess.run(list(map(str, command)), capture_output=True, errors="replace")
    if done.returncode:
        raise TasseoError(f"{jdk.javac} cannot compile {source}:\n{done.stderr}")
    with zipfile.ZipFile(jar, "w") as archive:
        for path in sorted(jar.parent.glob("*.class")):
            archive.write(path, path.name)


def _weaver_flags(jdk: Jdk) -> list[str]:
    """The weaver uses the bytecode library of this very JDK, so it is compiled apart."""
    is_new = jdk.version >= FIRST_WITH_CLASS_FILE_API
    source = JVM_SOURCES / "weavers" / f"{'ClassFile' if is_new else 'Asm'}ProbeWeaver.java"
    explorer, exports = jdk.jar("explorer"), [] if is_new else [ASM_EXPORT]

    build = partial(_compile, jdk, source, [*exports, "-cp", explorer])
    probes = JVM_SOURCES / "explorer/tasseo/explorer/probes"
    used = (source, probes / "Weaver.java", probes / "MethodProbes.java")
    name = digest(jdk.identity, *map(Path.read_bytes, used))
    jar = cached(cache_dir("jvm") / f"weaver-{name}.jar", build)
    return [*exports, f"-Dtasseo.weaver={source.stem}", f"-Dtasseo.weaver.jar={jar}"]
