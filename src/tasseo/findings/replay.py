"""Compiling printed Java against the program, and running it in a fresh JVM (`Replayer.java`)."""

from __future__ import annotations

import os
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.explorer.build import Build
from tasseo.findings.stacks import Frame
from tasseo.runtime.client import Jvm, JvmLostError, Service
from tasseo.runtime.harness import CompileError, Harness
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.sandbox import Sandbox

_SERVICE = Service("explorer", "tasseo.explorer.replay.Replayer", (*QUICK_START, "-Xmx288m"))
# The JVM keeps a method's time limit itself. This much more is for starting it on a busy machine.
_GRACE_SECONDS = 60


@dataclass(frozen=True)
class Ending:
    """What a method did. It `is_lost` if it took the JVM down, or left a thread at work."""

    thrown: str | None = None  # the exception's class
    failed: tuple[int, ...] = ()  # the numbers of the assertions that did not hold
    has_attempt: bool = False  # the sandbox recorded one
    is_lost: bool = False
    busy_in: tuple[Frame, ...] = ()  # if it did not end: the calls that it never left

    @classmethod
    def from_json(cls, told: Mapping[str, Any]) -> Ending:
        frames = tuple(Frame(*each) for each in told.get("frames", ()))
        failed = tuple(told.get("failed", ()))
        return cls(told.get("thrown"), failed, told["hasAttempt"], told["isSpent"], frames)


class Replayer:
    def __init__(
        self,
        build: Build,
        is_sandboxed: bool = True,
        flags: Sequence[str] = (),
        readable: Sequence[Path] = (),
    ) -> None:
        self._stack, jdk = ExitStack(), find_jdk()
        scratch = tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True)
        self._folder = Path(self._stack.enter_context(scratch)).resolve()
        self._classes = self._folder / "classes"
        self._classes.mkdir()
        self._classpath = [self._classes, build.classes, *(e.resolve() for e in build.classpath)]
        sandbox = Sandbox(self._folder / "box", [*self._classpath, *readable], not is_sandboxed)
        self._jvm = self._stack.enter_context(Jvm(jdk, _SERVICE, sandbox, flags))
        self._compiler = self._stack.enter_context(Harness(jdk))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def compile(self, texts: Mapping[str, str]) -> dict[str, list[CompileError]]:
        """Takes sources by their classes' names. If any has errors, none may have been compiled."""
        self._jvm.start()
        names = {self._folder / f"{name}.java": name for name in texts}
        for path, name in names.items():
            path.write_text(texts[name], "utf-8")
        entries = os.pathsep.join(map(str, [self._jvm.jar, *self._classpath[1:]]))
        options = ["-d", str(self._classes), "-cp", entries, "-proc:none", "-implicit:none"]
        errors = defaultdict(list)
        for error in self._compiler.compile([*names], [*options, "-nowarn", "-Xmaxerrs", "100000"]):
            if Path(error.path) not in names:
                raise TasseoError(f"javac cannot compile against the program: {error.message}")
            errors[names[Path(error.path)]].append(error)
        return errors

    def run(
        self, class_name: str, methods: Sequence[str], seconds: float, trial: int | None = None
    ) -> list[Ending]:
        """Runs the methods in turn, on static state that is fresh at first, for `seconds` each.

        A `trial` gives `Set.of` and `Map.of` an order of its own.
        """
        request = {"classpath": self._classpath, "class": class_name, "trial": trial}
        endings: list[Ending] = []
        while rest := methods[len(endings) :]:
            answer: dict[str, Any] = {}
            with suppress(JvmLostError):
                asked = request | {"methods": rest, "millis": round(seconds * 1000)}
                answer = self._jvm.ask(asked, _GRACE_SECONDS + seconds * len(rest))
            if "endings" in answer:
                endings += map(Ending.from_json, answer["endings"])
            elif len(rest) > 1:  # nothing tells which of them it was
                endings += (self.run(class_name, [each], seconds, trial)[0] for each in rest)
            else:
                endings.append(Ending(is_lost=True))
            if endings[-1].is_lost:
                self._jvm.close()
        return endings
