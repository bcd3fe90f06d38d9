"""Compiling the sources that are to be explored, once for each content."""

from __future__ import annotations

import json
import logging
import os
import shutil
import tempfile
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from tasseo.cache import cache_dir, cached
from tasseo.errors import TasseoError
from tasseo.java.declarations import Unit
from tasseo.java.program import Program
from tasseo.runtime.compiling import Compiler, Rewriting, describe_errors
from tasseo.runtime.harness import CompileError, Harness
from tasseo.runtime.jdk import Jdk, digest, find_jdk

log = logging.getLogger(__name__)

# `Caller.java` knows the user's own classes from a library's by this.
_SUFFIX = ".program.jar"
_ERRORS = "errors.json"
_KEPT_BUILDS = 64
# Every file's errors are wanted at once, and not only those of the first phase that has any.
_OPTIONS = ("-g", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW")


@dataclass(frozen=True)
class Build:
    """`classes` is a jar, without probes. `left_out` says why each file does not compile."""

    jdk: Jdk
    classes: Path
    classpath: tuple[Path, ...]
    units: tuple[Unit, ...]
    left_out: dict[Unit, str] = field(default_factory=dict)
    rewritten: set[Unit] = field(default_factory=set)

    def to_json(self) -> dict[str, Any]:
        return {"classes": str(self.classes), "classpath": [str(each) for each in self.classpath]}


def compile_build(
    units: Sequence[Unit],
    classpath: Sequence[Path] = (),
    rewriting: Rewriting | None = None,
    *,
    sourcepath: Sequence[Path] = (),
    is_strict: bool = False,
) -> Build:
    """A file that does not compile is left out with a warning, or if `is_strict` is an error.

    One that fails only as rewritten goes in as it is. Classes from `sourcepath` are compiled as far
    as the units need them; without one, their neighbours are found by their packages. Raises
    `TasseoError` if no file compiles.
    """
    jdk, libraries = find_jdk(), tuple(each.resolve() for each in classpath)
    left_out: dict[Unit, str] = {}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        Harness(jdk) as harness,
    ):
        javac = _Javac(harness, Path(scratch), units, libraries, sourcepath, bool(rewriting))
        kept = list(javac.compiler.copies.values())
        rewritten = set(kept).intersection(rewriting.units if rewriting else ())
        jar, errors = javac.attempt(kept, rewritten, rewriting)
        if errors:
            _, own_errors = javac.attempt(kept, (), None)
            if own_errors and not sourcepath:
                with suppress(TasseoError):
                    roots = list(dict.fromkeys(map(_root_of, units)))
                    return compile_build(
                        units, classpath, rewriting, sourcepath=roots, is_strict=True
                    )
            if own_errors and (more := _needing_lombok(units, sourcepath)):
                with suppress(TasseoError):
                    build = compile_build(
                        [*units, *more], classpath, rewriting, sourcepath=sourcepath, is_strict=True
                    )
                    return replace(build, units=tuple(kept))
            first_errors = own_errors
            while own_errors:
                broken = javac.blame(own_errors)
                kept = [unit for unit in kept if unit not in broken]
                if is_strict or not broken or not kept:
                    raise TasseoError(describe_errors(first_errors, javac.compiler.copies))
                left_out |= broken
                _, own_errors = javac.attempt(kept, (), None)
            rewritten.intersection_update(kept)
            jar, errors = javac.attempt(kept, rewritten, rewriting)
        while errors and rewriting:
            rewritten -= javac.compiler.beyond_repair(errors, rewritten, rewriting)
            jar, errors = javac.attempt(kept, rewritten, rewriting)
    for reason in left_out.values():
        log.warning(f"{reason}; none of its code is run.")
    return Build(jdk, jar, libraries, tuple(kept), left_out, rewritten)


def _root_of(unit: Unit) -> Path:
    folder, package = Path(unit.source.path).resolve().parent, unit.package.split(".")
    is_in_place = list(folder.parts[-len(package) :]) == package
    return folder.parents[len(package) - 1] if is_in_place else folder


def _needing_lombok(units: Sequence[Unit], sourcepath: Sequence[Path]) -> list[Unit]:
    """javac runs no processor on a file that it finds by itself, so these have to be named."""
    given = {Path(unit.source.path).resolve() for unit in units}
    files = sorted({file.resolve() for root in sourcepath for file in root.rglob("*.java")} - given)
    paths = [str(each) for each in files if each.is_file() and b"lombok." in each.read_bytes()]
    with suppress(TasseoError):
        return list(Program(paths).units())
    return []


def _without_module(root: Path, mirror: Path) -> Path:
    """If javac finds a module's declaration, it refuses the copies of that module's files."""
    if not (root / "module-info.java").exists():
        return root.resolve()
    return Path(shutil.copytree(root, mirror, ignore=shutil.ignore_patterns("module-info.java")))


class _Javac:
    """Keeps each result in the cache, failures too, so that a second run starts no compiler."""

    def __init__(
        self,
        harness: Harness,
        scratch: Path,
        units: Sequence[Unit],
        libraries: Sequence[Path],
        sourcepath: Sequence[Path],
        has_probes: bool,
    ) -> None:
        self._scratch, self._classes = scratch, scratch / "classes"
        ours = [harness.jdk.jar("explorer")] if has_probes else []
        # Without a source path, javac would look for sources on the classpath.
        plain = (_without_module(each, scratch / f"root{n}") for n, each in enumerate(sourcepath))
        roots = os.pathsep.join(map(str, plain)) or str(self._classes)
        options = [*_OPTIONS, "-sourcepath", roots, "-implicit:class"]
        self.compiler = Compiler(
            units,
            harness,
            self._classes,
            [*ours, *libraries],
            options,
            runs_processors=bool(libraries),
        )
        settings = [each.read_bytes() for each in sorted(scratch.rglob("lombok.config"))]
        stamps = [stamp for each in (*libraries, *sourcepath) for stamp in _stamps(each)]
        self._setting = digest(harness.jdk.identity, _OPTIONS, ours, stamps, settings)

    def attempt(
        self, units: Sequence[Unit], rewritten: Collection[Unit], rewriting: Rewriting | None
    ) -> tuple[Path, list[CompileError]]:
        texts = {
            unit: rewriting.rewrite(unit) if rewriting and unit in rewritten else unit.source.text
            for unit in units
        }
        files = [
            (copy.relative_to(self._scratch), texts[unit])
            for copy, unit in self.compiler.copies.items()
            if unit in texts
        ]
        folder = cache_dir("builds")
        jar = folder / f"{digest(self._setting, files)}{_SUFFIX}"
        cached(jar, lambda draft: self._compile(texts, draft))
        jar.with_name(f"{jar.name}.stamp").touch()
        _forget_oldest(folder)
        with zipfile.ZipFile(jar) as archive:
            listed = json.loads(archive.read(_ERRORS)) if _ERRORS in archive.namelist() else []
        errors = (CompileError(**each) for each in listed)
        return jar, [replace(each, path=str(self._scratch / each.path)) for each in errors]

    def _compile(self, texts: dict[Unit, str], jar: Path) -> None:
        for stale in self._classes.rglob("*.*"):
            if stale.is_file():
                stale.unlink()
        errors = self.compiler.compile(texts)
        prefix = f"{self._scratch}{os.sep}"
        with zipfile.ZipFile(jar, "w") as archive:
            if errors:
                moved = (replace(each, path=each.path.removeprefix(prefix)) for each in errors)
                archive.writestr(_ERRORS, json.dumps([asdict(each) for each in moved]))
                return
            for path in sorted(self._classes.rglob("*.class")):
                archive.write(path, path.relative_to(self._classes))

    def blame(self, errors: list[CompileError]) -> dict[Unit, str]:
        """The units that have errors, each with its first."""
        broken: dict[Unit, str] = {}
        for error in errors:
            if unit := self.compiler.copies.get(Path(error.path)):
                place, problem = f"{unit.source.path}:{error.line}", error.message.splitlines()[0]
                if "does not exist" in problem:
                    problem += "; name its libraries with --classpath"
                broken.setdefault(unit, f"{place}: does not compile ({problem})")
        return broken


def _stamps(entry: Path) -> Iterator[tuple[Path, int, int]]:
    inside = sorted(entry.rglob("*")) if entry.is_dir() else [entry]
    for path in inside:
        with suppress(OSError):
            if path is entry or path.suffix in (".class", ".java"):
                yield path.resolve(), path.stat().st_size, path.stat().st_mtime_ns


def _forget_oldest(folder: Path) -> None:
    with suppress(OSError):  # another process may be at it too
        stamps = sorted(folder.glob("*.stamp"), key=lambda each: each.stat().st_mtime_ns)
        for stamp in stamps[:-_KEPT_BUILDS]:
            stamp.unlink()
            stamp.with_suffix("").unlink()
