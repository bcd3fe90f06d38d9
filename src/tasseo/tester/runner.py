"""The JVMs in which the code under test is compiled and called."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.runtime.client import Jvm, JvmLostError, Service
from tasseo.runtime.harness import CompileError, Harness
from tasseo.runtime.jdk import QUICK_START, Jdk
from tasseo.runtime.sandbox import Attempt, Sandbox
from tasseo.tester.data import Datum

# For a call that is stuck where no probe counts its steps, as in `Thread.sleep`.
CALL_SECONDS = 5.0
_START_SECONDS = 60.0
# A written test must not depend on the machine, so it is tried on what looks like another one.
_ELSEWHERE = (
    *("-Duser.name=somebody", "-Duser.timezone=Pacific/Chatham", "-Dos.version=0"),
    *("-Duser.language=de", "-Duser.country=DE", "-XX:ActiveProcessorCount=13", "-Xmx288m"),
    "-Dfile.encoding=ISO-8859-1",
    # For `Circumstances.java`.
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
    *("-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,java.util.ImmutableCollections*::*"),
)
_SERVICE = Service(
    "testgen", "tasseo.testgen.Runner", (*QUICK_START, "-Xmx256m", "-XX:-OmitStackTraceInFastThrow")
)
_LEAVES_THREAD = Attempt(False, "", "leaves a thread running")
_LOST = {"ending": "lost", "leavesThread": False, "isCostly": True}


class Runner:
    """A call that hangs or exits costs a new JVM, and comes back as `lost`."""

    def __init__(
        self, jdk: Jdk, folder: Path, classpath: Sequence[Path], is_sandboxed: bool = True
    ) -> None:
        self.folder = folder.resolve()
        self._libraries = [each.resolve() for each in classpath]
        self.places = [self.folder.name, *map(str, self._libraries)]
        """A result that mentions one of these would be wrong on another machine."""

        def jvm(name: str, flags: Sequence[str]) -> Jvm:
            readable = [self.folder, *self._libraries]
            return Jvm(jdk, _SERVICE, Sandbox(folder / name, readable, not is_sandboxed), flags)

        # Sources are compiled outside the sandbox, so that the code cannot read the files by them.
        self._compiler = Harness(jdk)
        self._here, self._elsewhere = jvm("here", ()), jvm("elsewhere", _ELSEWHERE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for each in (self._compiler, self._here, self._elsewhere):
            each.close()

    def compile(self, source: Path, classes: Path, roots: Sequence[Path]) -> list[CompileError]:
        """Compiles one file, and what it needs of the sources under `roots`."""
        classes.mkdir(parents=True, exist_ok=True)
        options = [
            *("-d", str(classes), "-proc:none", "-nowarn", "-g", "-Xmaxerrs", "1000"),
            *("-cp", os.pathsep.join(map(str, [classes, self._here.jar, *self._libraries]))),
            *("-sourcepath", os.pathsep.join(map(str, roots))),
        ]
        return self._compiler.compile([source], options)

    def call(
        self,
        classes: Path,
        case: Datum,
        steps: int,
        claims: str | None,
        getters: list[str],
        is_fresh: bool,
    ) -> tuple[dict[str, Any], Attempt | None]:
        """`Runner.java`'s answer, and the attempt for which the call does not count, if any."""
        request = {"call": case.to_json(), "steps": steps, "claims": claims, "getters": getters}
        answer = self._ask(self._here, "call", classes, is_fresh, request, CALL_SECONDS)
        attempts = [*self._here.attempts, *[_LEAVES_THREAD] * answer["leavesThread"]]
        if not attempts or ("hit" in answer and not answer["leavesThread"]):  # by a getter, if any
            return answer, None
        ending = "unusable" if answer["ending"] == "unusable" else "dropped"
        worst = max(attempts, key=lambda each: each.is_forbidden)
        return {"ending": ending, "isCostly": not self._here.is_running}, worst

    def failing(
        self, classes: Path, suite: str, tests: list[str], trial: int
    ) -> list[tuple[str, int | None]]:
        """Each test that fails, with the number of a failed assertion, or None if it threw."""
        request = {"suite": suite, "tests": tests, "trial": trial}
        seconds = CALL_SECONDS * (1 + len(tests))
        answer = self._ask(self._elsewhere, "verify", classes, True, request, seconds)
        return [(test, n) for test, n in answer.get("failed", [(each, None) for each in tests])]

    def _ask(
        self,
        jvm: Jvm,
        command: str,
        classes: Path,
        is_fresh: bool,
        request: dict[str, Any],
        seconds: float,
    ) -> dict[str, Any]:
        common = {"classpath": [classes, *self._libraries], "isFresh": is_fresh}
        if not jvm.is_running:
            try:
                jvm.ask({"command": "verify", **common}, _START_SECONDS)
            except JvmLostError as error:
                raise TasseoError(
                    f"The JVM for the code under test does not start. {error}"
                ) from None
        try:
            answer = jvm.ask({"command": command, **common, **request}, seconds)
        except JvmLostError:
            answer = {}
        if answer.get("leavesThread", True):
            jvm.close()
        return answer if "leavesThread" in answer else _LOST
