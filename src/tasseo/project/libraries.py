"""What the user's files need in order to compile and run, as their build tool has it."""

from __future__ import annotations

import json
import logging
import re
import tempfile
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.java.source import Source, StrPath, read_source
from tasseo.project.finding import Project
from tasseo.project.modules import Build, Module
from tasseo.runtime.jdk import digest
from tasseo.runtime.runs import classpath_entries

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Libraries:
    classpath: list[Path]  # jars, annotation processors among them, and folders of resources
    sourcepath: list[Path]  # the build's source folders, for what the files use of other ones
    tests: list[Path]  # the test source folders of the files' own modules

    def tests_about(self, names: Collection[str], limit: int, encoding: str) -> list[Source]:
        """The test files that mention these classes most often."""
        mentions = Counter[Source]()
        for file in sorted(file for folder in self.tests for file in folder.rglob("*.java")):
            with suppress(TasseoError):  # the tests are only hints, so a bad one is skipped
                source = read_source(str(file), encoding)
                mentions[source] = sum(word in names for word in re.findall(r"\w+", source.text))
        return [source for source, count in mentions.most_common(limit) if count]


def find_libraries(files: Iterable[StrPath], classpath: Sequence[StrPath] = ()) -> Libraries:
    """A `classpath`, here or in the settings, takes the place of the build's jars.

    A build tool that fails is worth a warning only, since the files may compile without it.
    """
    paths = [Path(each).resolve() for each in files]
    project = Project.around(paths[0])
    given = classpath_entries(classpath) or classpath_entries(project.settings.classpath)
    try:
        build = project.build
    except TasseoError as error:
        log.warning(f"{error} The build's libraries are not used.")
        build = None
    own = [each for each in build.modules if _holds(each, paths)] if build else []
    if build is None or not own:
        return Libraries(given, [], [])
    modules = [*own, *(each for each in build.modules if each not in own)]
    jars = {} if given else _jars(build)
    entries = [*given, *(jar for each in modules for jar in jars.get(each.folder, ()))]
    entries += (folder for each in modules for folder in each.resources)
    return Libraries(
        list(dict.fromkeys(entries)),
        [folder for each in modules for folder in (*each.sources, *each.generated)],
        [folder for each in own for folder in each.tests],
    )


def _holds(module: Module, paths: list[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in module.sources for path in paths)


def _jars(build: Build) -> dict[Path, list[Path]]:
    """By each module's folder. The answer is kept for as long as the build's files are the same."""
    root = build.root
    contents = [part for file in build.files for part in (file.name, file.read_bytes())]
    kept = cache_dir("builds") / f"{digest(root, *contents)}.json"
    with suppress(OSError, ValueError):
        jars = {Path(k): list(map(Path, v)) for k, v in json.loads(kept.read_bytes()).items()}
        if all(jar.exists() for some in jars.values() for jar in some):
            return jars
    with tempfile.TemporaryDirectory(prefix="tasseo-", ignore_cleanup_errors=True) as scratch:
        try:
            jars = build.libraries(Path(scratch))
        except TasseoError as error:
            log.warning(
                f"{build.tool} could not list the libraries of {root}, so none is used. "
                f"You can name them with --classpath. {error}"
            )
            return {}
    jars = {folder: [jar for jar in some if jar.exists()] for folder, some in jars.items()}
    save(kept, json.dumps({str(folder): list(map(str, some)) for folder, some in jars.items()}))
    return jars
