"""Comparing the behaviour of two versions."""

import tempfile
import time as clock
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path

from tasseo.differ.comparing import Terms, compare
from tasseo.differ.junit import junit_files
from tasseo.differ.results import Comparison
from tasseo.differ.sides import Side
from tasseo.differ.versions import Version, have_same_code, revision_of, sources_of
from tasseo.errors import TasseoError
from tasseo.explorer.build import compile_build
from tasseo.files import check_generated, save_generated
from tasseo.java.declarations import Unit
from tasseo.java.headers import outline
from tasseo.java.program import Program
from tasseo.java.source import StrPath
from tasseo.project.finding import Project
from tasseo.project.libraries import Libraries, find_libraries
from tasseo.runtime.runs import MAX_TIMEOUT, select

_MAX_TEST_FILES = 8


def diff(
    paths: StrPath | Iterable[StrPath],
    new: StrPath | None = None,
    *,
    since: str | None = None,
    classpath: Sequence[StrPath] = (),
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    time: float | None = None,
    seed: int = 0,
    tests: StrPath | None = None,
    sandbox: bool = True,
    encoding: str = "utf-8",
    progress: Callable[[float, float], None] | None = None,
) -> Comparison:
    """What two versions do differently: `diff(old, new)`, or `diff(paths, since=revision)`.

    Each of the `changes` has a `witness` that has been compiled and run on both versions. `time` is
    the limit in seconds, which by default grows with the number of edits. `tests` names a folder
    that gets the witnesses as JUnit 5 tests. The code runs in a sandbox, unless `sandbox` is false.
    """
    started = clock.monotonic()
    given = [fspath(each) for each in ([paths] if isinstance(paths, str | PathLike) else paths)]
    if (new is None) == (since is None) or (new is not None and len(given) != 1):
        raise TasseoError("Name either an old and a new folder, or a git revision with --since.")
    if time is not None and not 0 < time <= MAX_TIMEOUT:
        raise TasseoError(f"--time takes more than 0 seconds, and at most {MAX_TIMEOUT:,}.")
    if tests is not None and Path(tests).is_file():
        raise TasseoError(f"{tests}: --tests takes a folder, and this is a file.")
    later = Version("The new version", sources_of(given if new is None else [fspath(new)]))
    with tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        new_units = _read(later, encoding)
        if since is None:
            earlier = Version("The old version", sources_of(given))
        else:
            earlier = _revision(given, since, new_units, scratch / "revision")
        old_units = _read(earlier, encoding)
        comparison = Comparison()
        if not have_same_code(old_units, new_units):
            libraries = find_libraries(later.files, classpath)
            with ThreadPoolExecutor(1) as pool:
                old = pool.submit(_old_side, earlier, old_units, libraries, classpath)
                current = _side(later, new_units, libraries)
            terms = Terms(
                watched=set(select([*old_units, *new_units], include, exclude)),
                started=started,
                seconds=time,
                seed=seed,
                tests=_tests_of_edits(libraries, old_units, new_units, encoding),
                is_sandboxed=sandbox,
                encoding=encoding,
                scratch=scratch / "witnesses",
                progress=progress or (lambda done, total: None),
            )
            terms.scratch.mkdir()
            comparison = compare(old.result(), current, terms)
    if tests is not None:
        files = {Path(tests, name): java for name, java in junit_files(comparison.changes).items()}
        for path in files:
            check_generated(path)
        for path, java in files.items():
            save_generated(path, java)
    return comparison


def _read(version: Version, encoding: str) -> list[Unit]:
    program = Program(version.files, encoding)
    try:
        return [program.unit(each) for each in version.files]
    except TasseoError as error:
        raise TasseoError(f"{version.label} cannot be read. {version.shown(str(error))}") from None


def _tests_of_edits(
    libraries: Libraries, old: list[Unit], new: list[Unit], encoding: str
) -> list[Unit]:
    earlier = {unit.source.text for unit in old}
    names = {name for unit in new if unit.source.text not in earlier for name in unit.top_level}
    tests = libraries.tests_about(names, _MAX_TEST_FILES, encoding)
    return [outline(each, Program([])) for each in tests]


def _roots(units: Sequence[Unit]) -> list[Path]:
    """The folders that hold the files' packages, where their neighbours are."""
    roots: dict[Path, None] = {}
    for unit in units:
        folder, words = Path(unit.source.path).resolve().parent, unit.package.split(".")
        if not unit.package or list(folder.parts[-len(words) :]) == words:
            roots[folder.parents[len(words) - 1] if unit.package else folder] = None
    return list(roots)


def _revision(paths: list[str], revision: str, units: list[Unit], copy: Path) -> Version:
    build = Project.around(paths[0]).build
    modules = build.modules if build else []
    sources = [*_roots(units), *(folder for each in modules for folder in each.sources)]
    resources = [folder for each in modules for folder in each.resources]
    return revision_of(paths, revision, copy, sources, resources, build.files if build else [])


def _side(version: Version, units: list[Unit], libraries: Libraries) -> Side:
    classpath = list(map(version.counterpart, libraries.classpath))
    roots = dict.fromkeys([*_roots(units), *map(version.counterpart, libraries.sourcepath)])
    given = {Path(each).resolve() for each in version.files}
    sourcepath = [root for root in roots if not all(f in given for f in root.rglob("*.java"))]
    try:
        build = compile_build(units, classpath, sourcepath=sourcepath, is_strict=True)
    except TasseoError as error:
        told = version.shown(str(error)).removeprefix("The program")
        raise TasseoError(f"{version.label}{told}") from None
    return Side(version, units, build)


def _old_side(
    version: Version, units: list[Unit], libraries: Libraries, classpath: Sequence[StrPath]
) -> Side:
    """A revision gets today's libraries if they will do, which spares a run of the build tool."""
    if not units:
        return _side(version, units, libraries)
    with suppress(TasseoError):
        if version.copy:
            return _side(version, units, libraries)
    return _side(version, units, find_libraries(version.files, classpath))
