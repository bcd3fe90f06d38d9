"""Stand-ins: instrumented classes that a JVM loads in place of those that the build made.

They are compiled on the JVM's own classpath, with the options that the build's classes show.
What annotation processors generate is on that classpath already. Only Lombok has to run again,
since it changes the classes themselves. Any other change that the build makes would be lost, so a
file is replaced only if its plain source compiles to the classes that were built.
"""

from __future__ import annotations

import shutil
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tasseo.java.declarations import Unit
from tasseo.runtime.classfile import ClassFile
from tasseo.runtime.compiling import Compiler, Rewriting, warn_untraced
from tasseo.runtime.harness import Harness
from tasseo.runtime.jdk import Jdk
from tasseo.runtime.manifests import manifest_classpath

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
_AnyPath = Path | zipfile.Path
_Classes = dict[str, ClassFile]


@dataclass(frozen=True)
class Question:
    """What a JVM asks (`Agent.java`). Without an origin, it only announces its classpath."""

    java_home: Path
    java_version: int
    origin: Path | None
    classpath: list[Path]

    @classmethod
    def parse(cls, text: str) -> Question:
        home, version, origin, *entries = text.split("\n")
        classpath = [Path(entry).resolve() for entry in entries if entry]
        # Surefire and `java -jar` name the classpath in the manifest of its only jar.
        if len(classpath) == 1:
            classpath += manifest_classpath(classpath[0])
        return cls(Path(home), int(version), Path(origin).resolve() if origin else None, classpath)


def top_level_names(unit: Unit) -> set[str]:
    """The unit's top-level classes, as `Agent.topLevel` names them."""
    folder = "".join(f"{part}/" for part in unit.package.split(".") if part)
    return {_top_level(folder + name) for name in unit.top_level}


def _top_level(name: str) -> str:
    return name.partition("$")[0]


class StandIns:
    """Compiles stand-ins once for each origin: a folder or jar that holds the project's classes."""

    def __init__(
        self, rewriting: Rewriting, jdk: Jdk, folder: Path, libraries: Sequence[Path]
    ) -> None:
        self.met: set[Unit] = set()  # the files whose classes were on some JVM's classpath
        self.replaced: set[Unit] = set()
        self._rewriting = rewriting
        self._jdk = jdk
        self._folder = folder
        self._libraries = libraries
        self._done: dict[Path, Path | None] = {}
        self._units: dict[str, list[Unit]] = defaultdict(list)
        for unit in rewriting.units:
            for name in top_level_names(unit):
                self._units[name].append(unit)
        above = {each for unit in rewriting.units for each in _path_of(unit).parents}
        builds = [each for each in above if any((each / name).exists() for name in _BUILD_FILES)]
        self._project_folders = [Path.cwd(), *builds]

    @property
    def wanted(self) -> list[str]:
        return list(self._units)

    def answer(self, question: Question, compile_only: Sequence[Path]) -> Path | None:
        """The folder of stand-ins for the question's origin, if it has any."""
        classpath = list(dict.fromkeys([*question.classpath, *compile_only, *self._libraries]))
        with Harness(self._jdk_for(question)) as harness:
            for origin in [question.origin] if question.origin else question.classpath:
                if origin not in self._done and self._is_projects_own(origin):
                    self._done[origin] = self._compile(origin, [*classpath, origin], harness)
        return self._done.get(question.origin) if question.origin else None

    def _jdk_for(self, question: Question) -> Jdk:
        """The JVM's own JDK, which a build's toolchain may have chosen."""
        javac = shutil.which("javac", path=question.java_home / "bin")
        if javac is None:
            return self._jdk
        return Jdk(Path(javac).with_stem("java"), Path(javac), question.java_version)

    def _is_projects_own(self, origin: Path) -> bool:
        """A released jar of the same classes, in the build tool's own JVM say, is other code."""
        if origin.is_dir() or origin.suffix == ".java" or origin in self._libraries:
            return True
        return not origin.with_suffix(".pom").exists() and any(
            origin.is_relative_to(folder)
            and folder.parent != folder
            and not any(part.startswith(".") for part in origin.relative_to(folder).parts)
            for folder in self._project_folders
        )

    def _compile(self, origin: Path, classpath: list[Path], harness: Harness) -> Path | None:
        built = self._built(origin)
        if not built:
            return None
        self.met.update(built)
        folder = self._folder / str(len(self._done))
        originals = [each for own in built.values() for each in own.values()]
        has_lombok = any("lombok" in unit.source.text for unit in built)

        def compile_(rewriting: Rewriting, classes: Path) -> dict[str, _Classes]:
            """Drops from `built` the files that do not compile."""
            options = _options_like(originals, rewriting.oldest_release, harness.jdk)
            compiler = Compiler(
                list(built), harness, classes, classpath, options, runs_processors=has_lombok
            )
            while errors := compiler.compile({unit: rewriting.rewrite(unit) for unit in built}):
                for unit in compiler.beyond_repair(errors, built, rewriting):
                    del built[unit]
            return _read_classes(classes, {n for unit in built for n in top_level_names(unit)})

        if originals:
            plain = compile_(Rewriting(built, lambda u: u.source.text), folder / "plain/classes")
            for unit, own in list(built.items()):
                if difference := _difference(own, _classes_of(unit, plain)):
                    problem = f"its classes in {origin} differ from the source: {difference}"
                    warn_untraced(unit, f"{problem}; is the build out of date, or woven?")
                    del built[unit]
        classes = folder / "classes"
        compiled = compile_(self._rewriting, classes)
        self.replaced.update(built)
        kept = {name for unit in built for name in _classes_of(unit, compiled)}
        for path in list(classes.rglob("*.class")):
            if path.relative_to(classes).with_suffix("").as_posix() not in kept:
                path.unlink()
        for name, original in (each for own in built.values() for each in own.items()):
            if name in kept:
                (classes / f"{name}.built").write_bytes(original.data)
        return classes

    def _built(self, origin: Path) -> dict[Unit, _Classes]:
        """The files that have classes in the origin. Those run by `java Main.java` have none."""
        if origin.suffix == ".java":
            return {unit: {} for unit in self._rewriting.units if _path_of(unit) == origin}
        with _opened(origin) as root:
            found = _read_classes(root, set(self._units)) if root else {}

        def closeness(unit: Unit) -> int:
            return len(set(_path_of(unit).parents).intersection(origin.parents))

        # Two modules may each have a class of one name.
        units = [max(self._units[name], key=closeness) for name in found]
        return {unit: _classes_of(unit, found) for unit in units}


def _path_of(unit: Unit) -> Path:
    return Path(unit.source.path).resolve()


@contextmanager
def _opened(origin: Path) -> Iterator[_AnyPath | None]:
    if zipfile.is_zipfile(origin):
        with zipfile.ZipFile(origin) as jar:
            yield zipfile.Path(jar)
    else:
        yield origin if origin.is_dir() else None


def _read_classes(root: _AnyPath, wanted: set[str]) -> dict[str, _Classes]:
    """The wanted top-level classes, each with those nested in it."""
    found: dict[str, _Classes] = defaultdict(dict)
    for package in sorted({name[: name.rfind("/") + 1] for name in wanted}):
        folder = root / package if package else root
        for path in folder.iterdir() if folder.exists() and folder.is_dir() else ():
            name = package + path.name.removesuffix(".class")
            if path.name.endswith(".class") and _top_level(name) in wanted:
                try:
                    found[_top_level(name)][name] = ClassFile.read(path.read_bytes())
                except ValueError:
                    continue  # the JVM will say so itself, if it ever loads this file
    return found


def _classes_of(unit: Unit, found: dict[str, _Classes]) -> _Classes:
    return {
        name: each for top in top_level_names(unit) for name, each in found.get(top, {}).items()
    }


def _options_like(built: list[ClassFile], oldest_release: int, jdk: Jdk) -> list[str]:
    release = max(oldest_release, *(each.release for each in built), 0 if built else jdk.version)
    # Unlike --release, these leave in sight the JDK's internals, which some projects use.
    options = ["-source", str(release), "-target", str(release)]
    options += ["--enable-preview"] if any(each.uses_previews for each in built) else []
    options += ["-parameters"] if any(each.names_parameters for each in built) else []
    if built and not any(each.links_concatenation for each in built):
        options.append("-XDstringConcat=inline")
    return options + (["-g"] if any(each.names_locals for each in built) else [])


def _difference(built: _Classes, plain: _Classes) -> str | None:
    """Why stand-ins would not do: the build is stale, or wove more into its classes.

    A class that only the build has is harmless. It is left from an earlier build, or is a
    processor's, or the compiler needed it for an older release.
    """
    for name, expected in plain.items():
        if name not in built:
            return f"there is no {name}"
        if not expected.is_synthetic and (difference := built[name].difference(expected)):
            return f"{name} {difference}"
    return None
