"""Putting witnesses to the test: each is compiled from its Java, and run in a fresh JVM.

That JVM has neither the search's probes nor its comparison, so what is reported is what a person
would see who pasted the witness into a test.
"""

from __future__ import annotations

import os
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from tasseo.cache import cache_dir, cached
from tasseo.differ.results import Observation, Script
from tasseo.runtime.client import Jvm, JvmLostError, Service
from tasseo.runtime.harness import Harness
from tasseo.runtime.jdk import QUICK_START, Jdk, digest
from tasseo.runtime.sandbox import Sandbox

# Each in a new class loader, with the versions taking turns, so that a clock passes both.
ROUNDS = 4
# A call on small numbers that takes this long, where the other version needs a moment, is endless.
HANG_SECONDS = 2
MAX_HANGS = 3
_PATIENCE_SECONDS = 20

_SERVICE = Service(
    "explorer",
    "tasseo.explorer.diff.Replay",
    (*QUICK_START, "-Xmx512m", "-XX:-ShowCodeDetailsInExceptionMessages"),
)
UNKNOWN = Observation("unknown")

# The end of `HashMap.hash`, which is `h ^ h >>> 16`; and as many bytes for its complement.
_SPREADING = bytes.fromhex("59 3c 1b 10 10 7c 82")
_REVERSED_SPREADING = bytes.fromhex("59 10 10 7c 82 02 82")


@dataclass(frozen=True)
class Suspect:
    """A difference that the search has seen. `kind` is one of `Kind.java`."""

    script: Script
    kind: str
    is_output: bool

    @property
    def is_ordered(self) -> bool:
        return self.kind == "ORDER"

    def gist(self, seen: Observation) -> tuple[str, ...]:
        """The part of an observation in which the versions are said to differ."""
        if self.is_output:
            return (seen.output,)
        if self.kind == "HANG":
            is_endless = seen.ending == "endless" or seen.type == "java.lang.StackOverflowError"
            return ("endless",) if is_endless else ()
        if self.kind in ("THROWS", "RETURNS", "EXCEPTION") or seen.ending != "returned":
            thrown = seen.type if seen.ending == "threw" else ""
            return seen.ending, thrown, seen.text if self.kind == "MESSAGE" else ""
        return (seen.text,)


class Replayer:
    """`old` and `new` are the versions' whole classpaths."""

    def __init__(
        self, jdk: Jdk, old: Sequence[Path], new: Sequence[Path], folder: Path, is_sandboxed: bool
    ) -> None:
        self._jdk, self._folder, self._classpaths = jdk, folder, {"old": old, "new": new}
        self._is_sandboxed = is_sandboxed
        self._stack = ExitStack()
        self._compiler = self._stack.enter_context(Harness(jdk))
        self._count = self._hangs = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _jvm(self, patch: Path | None = None) -> Jvm:
        readable = [*self._classpaths["old"], *self._classpaths["new"], *filter(None, [patch])]
        sandbox = Sandbox(self._folder, readable, is_lifted=not self._is_sandboxed)
        flags = ["--patch-module", f"java.base={patch}"] if patch else []
        return self._stack.enter_context(Jvm(self._jdk, _SERVICE, sandbox, flags))

    def confirm(
        self, suspects: Sequence[Suspect], uses_hashing: bool
    ) -> list[tuple[Observation, Observation] | None]:
        """For each that is real, what the old and the new version do."""
        if not suspects:
            return []
        plain = self._jvm()
        plain.start()
        is_of_value = any(each.kind in ("RESULT", "ORDER", "PERMUTATION") for each in suspects)
        with ThreadPoolExecutor(1) as pool:
            names = pool.submit(self._compile, [each.script for each in suspects])
            patch = _reversed_hash_map(self._jdk) if uses_hashing and is_of_value else None
            reversing = self._jvm(patch) if patch else None
            if reversing:
                reversing.start()
            return [
                self._confirm(suspect, name, plain, reversing) if name else None
                for suspect, name in zip(suspects, names.result(), strict=True)
            ]

    def _compile(self, scripts: list[Script]) -> list[str | None]:
        """Each script's class, unless it fails to compile against one of the versions."""
        files: dict[Path, str] = {}
        for script in scripts:
            self._count += 1
            name = f"TasseoWitness{self._count}"
            file = self._folder / f"{name}.java"
            file.write_text(_source(script, name), "utf-8")
            files[file] = f"{script.package or ''}.{name}".lstrip(".")
        sound = list(files)
        for version, classpath in self._classpaths.items():
            (classes := self._folder / version).mkdir(exist_ok=True)
            options = ["-d", str(classes), "-proc:none", "-implicit:none", "-nowarn"]
            options += ["-XDstringConcat=inline", "-cp", os.pathsep.join(map(str, classpath))]
            while sound and (errors := self._compiler.compile(sound, options)):
                failed = {Path(each.path) for each in errors}
                if failed.isdisjoint(sound):  # the errors are elsewhere, so none would compile
                    failed = set(sound)
                sound = [each for each in sound if each not in failed]
        return [name if file in sound else None for file, name in files.items()]

    def _confirm(
        self, suspect: Suspect, name: str, plain: Jvm, reversing: Jvm | None
    ) -> tuple[Observation, Observation] | None:
        is_hang, gist = suspect.kind == "HANG", suspect.gist
        self._hangs += is_hang
        if is_hang and self._hangs > MAX_HANGS:
            return None
        before, after = (self._run(plain, suspect, name, each) for each in ("old", "new"))
        if UNKNOWN in (before, after) or gist(before) == gist(after):
            return None
        if is_hang:
            return before, after
        if "endless" in (before.ending, after.ending):
            return None
        for _ in range(ROUNDS - 1):
            if gist(self._run(plain, suspect, name, "old")) != gist(before):
                return None
            again = self._run(plain, suspect, name, "new")
            if again == UNKNOWN or gist(again) == gist(before):
                return None
            after = replace(after, varies=after.varies or gist(again) != gist(after))
        if reversing and (other := self._run(reversing, suspect, name, "old")) != UNKNOWN:
            was, might_be, now = ("".join(gist(each)) for each in (before, other, after))
            if was != might_be and (now == might_be or sorted(now) == sorted(was)):
                return None
        return before, after

    def _run(self, jvm: Jvm, suspect: Suspect, name: str, version: str) -> Observation:
        seconds = HANG_SECONDS if suspect.kind == "HANG" else _PATIENCE_SECONDS
        request = {
            "classpath": [self._folder / version, *self._classpaths[version]],
            "witness": name,
            "isSorted": not suspect.is_ordered,
            "millis": seconds * 1000,
        }
        try:
            answer = jvm.ask(request, seconds + _PATIENCE_SECONDS)
        except JvmLostError:
            return UNKNOWN
        if answer.get("ending") == "endless":
            jvm.close()
        if answer.pop("event") != "done" or any(each.is_forbidden for each in jvm.attempts):
            return UNKNOWN
        return Observation(**answer)


def _source(script: Script, name: str) -> str:
    last = (
        f"{script.expression}; return null;" if script.is_void else f"return {script.expression};"
    )
    return "\n".join(
        [
            f"package {script.package};" if script.package else "",
            *(f"import {each};" for each in script.imports),
            f"public class {name} {{",
            "public static java.lang.Object run(java.lang.Runnable $ready)",
            "throws java.lang.Throwable {",
            *script.setup,
            "$ready.run();",
            last,
            "}}",
        ]
    )


def _reversed_hash_map(jdk: Jdk) -> Path | None:
    """A jar with the JDK's `HashMap`, changed to fill its table from the other end.

    What the old version then does differently was never more than an accident of hashing.
    """

    def build(draft: Path) -> None:
        with Jvm(jdk, _SERVICE) as jvm:
            code = bytes.fromhex(jvm.ask({"resource": "HashMap.class"}, _PATIENCE_SECONDS)["hex"])
        with zipfile.ZipFile(draft, "w") as jar:
            if code.count(_SPREADING) == 1:
                jar.writestr(
                    "java/util/HashMap.class", code.replace(_SPREADING, _REVERSED_SPREADING)
                )

    patch = cached(cache_dir("jvm") / f"reversed-hash-map-{digest(jdk.identity)}.jar", build)
    with zipfile.ZipFile(patch) as jar:
        return patch if jar.namelist() else None
