"""The sandboxed JVMs that explore. Their other end is `explorer/Main.java`."""

from __future__ import annotations

import subprocess
import zipfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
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
_SERVICE = Service("explorer", "tasseo.explorer.Main", _FLAGS)


class Worker:
    """One JVM, and the thread that talks to it. Bubblewrap ends with the thread that started it."""

    def __init__(self, jdk: Jdk, sandbox: Sandbox, flags: Sequence[str] = ()) -> None:
        self._jvm = Jvm(jdk, _SERVICE, sandbox, [*_weaver_flags(jdk), *flags])
        self._thread = ThreadPoolExecutor(1)
        self.shares: set[int] = set()
        """Those that its JVM holds."""

    def start(self) -> None:
        self._thread.submit(self._jvm.start).result()

    def submit(self, work: Callable[[Worker], _Result]) -> Future[_Result]:
        return self._thread.submit(work, self)

    def ask(self, request: Message, seconds: float) -> dict[str, Any]:
        """Raises `JvmLostError`, after which the next request gets a new JVM."""
        try:
            answer = self._jvm.ask(request, seconds)
        except JvmLostError:
            self.shares.clear()
            raise
        if answer["event"] == "crashed":
            raise TasseoError(f"The explorer has a defect:\n{answer['message'][:4000]}")
        if answer.get("isSpoiled"):
            self.reset()
        return answer

    def tell(self, request: Message) -> None:
        self._jvm.tell(request)

    def reset(self) -> None:
        self._jvm.close()
        self.shares.clear()

    def close(self) -> None:
        self.reset()
        self._thread.shutdown(wait=False, cancel_futures=True)


def _weaver_flags(jdk: Jdk) -> list[str]:
    """The weaver uses the bytecode library of this very JDK, so it is compiled apart."""
    is_new = jdk.version >= FIRST_WITH_CLASS_FILE_API
    source = JVM_SOURCES / "weavers" / f"{'ClassFile' if is_new else 'Asm'}ProbeWeaver.java"
    explorer, exports = jdk.jar("explorer"), [] if is_new else [ASM_EXPORT]

    def build(draft: Path) -> None:
        command = [jdk.javac, *(f"-J{flag}" for flag in QUICK_START), *exports, "-proc:none"]
        command += ["-cp", explorer, "-d", draft.parent, source]
        done = subprocess.run(list(map(str, command)), capture_output=True, errors="replace")
        if done.returncode:
            raise TasseoError(f"{jdk.javac} cannot compile {source}:\n{done.stderr}")
        with zipfile.ZipFile(draft, "w") as archive:
            for path in sorted(draft.parent.glob("*.class")):
                archive.write(path, path.name)

    probes = JVM_SOURCES / "explorer/tasseo/explorer/probes"
    used = (source, probes / "Weaver.java", probes / "MethodProbes.java")
    name = digest(jdk.identity, *map(Path.read_bytes, used))
    jar = cached(cache_dir("jvm") / f"weaver-{name}.jar", build)
    return [*exports, f"-Dtasseo.weaver={source.stem}", f"-Dtasseo.weaver.jar={jar}"]
