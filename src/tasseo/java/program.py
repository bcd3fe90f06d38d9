"""The user's files as one program, in which each is parsed once and sees the others.

Beside the given files it holds their neighbours in the same source root. Those are parsed only if
they are named, and their code is read only if it is asked for.
"""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java import platform
from tasseo.java.declarations import MAX_NESTING, Unit
from tasseo.java.headers import outline
from tasseo.java.locator import Locator
from tasseo.java.model import Type, Variable
from tasseo.java.source import MAX_SOURCE_BYTES, Source, check_encoding, read_source
from tasseo.java.statements import fold_field, read_bodies

log = logging.getLogger(__name__)

# The analyses recurse, by at most this many frames for each level of nesting.
_FRAMES_PER_LEVEL = 16
# Constants are folded by recursion too. A longer chain of forward references is left unknown.
MAX_CONSTANT_CHAIN = 40


class Program:
    """`texts` stand in for the files of their paths. Unless `is_on_disk`, there are no others."""

    def __init__(
        self,
        paths: list[str],
        encoding: str = "utf-8",
        texts: Mapping[str, str] | None = None,
        is_on_disk: bool = True,
    ) -> None:
        check_encoding(encoding)
        self.paths = paths
        self.encoding = encoding
        self._locator = Locator(paths, is_on_disk)
        self._texts = {self._locator.key(path): text for path, text in (texts or {}).items()}
        self._units: dict[Path, Unit | TasseoError] = {}
        self._keys: dict[Unit, Path] = {}
        self._read: set[Unit] = set()
        self._found: dict[tuple[str, str, Path, str], Type | None] = {}
        self._folding = 0

    def unit(self, path: str) -> Unit:
        """The file, read in full. Raises `TasseoError` if it is unreadable or past a limit."""
        unit = self._outline(self._locator.key(path), path)
        if isinstance(unit, TasseoError):
            raise unit
        self.read_bodies(unit)
        if unit.failure:
            raise unit.failure
        if unit.error_lines and not any(unit.methods):
            raise TasseoError(f"{path}:{unit.error_lines[0]}: syntax error; no method parses.")
        return unit

    def units(self) -> Iterator[Unit]:
        """Every given file that can be read, with a warning for the others, unless none can."""
        problems = []
        for path in self.paths:
            try:
                unit = self.unit(path)
            except TasseoError as error:
                problems.append(str(error))
            else:
                for warning in syntax_warnings(unit):
                    log.warning(warning)
                yield unit
        report_unreadable(problems, len(self.paths))

    @property
    def folders_searched(self) -> list[Path]:
        """Those in which a class has been sought so far."""
        return self._locator.folders_searched

    @property
    def sources_read(self) -> list[Source]:
        """Those of the given files and of their neighbours that have been parsed so far."""
        return [unit.source for unit in self._keys]

    def with_source(self, source: Source) -> Program:
        """The program in which the file has this text: this one, unless it has read another."""
        key = self._locator.key(source.path)
        unit = self._units.get(key)
        if unit is None:
            self._texts[key] = source.text
        elif isinstance(unit, TasseoError) or unit.source != source:
            other = Program([], self.encoding)
            other.paths, other._locator = self.paths, self._locator
            other._texts = {**self._texts, key: source.text}
            return other
        return self

    def _source(self, key: Path, path: str | None = None) -> Source:
        path = self._locator.given.get(key, str(key)) if path is None else path
        text = self._texts.get(key)
        return read_source(path, self.encoding) if text is None else Source(path, text)

    def _text(self, key: Path) -> str:
        """Enough of a file's text to search it for names, whatever its charset."""
        with suppress(OSError):
            if key not in self._texts and key.is_file():
                with key.open("rb") as file:
                    return file.read(MAX_SOURCE_BYTES).replace(b"\0", b"").decode(errors="replace")
        return self._texts.get(key, "")

    def _outline(self, key: Path, path: str | None = None) -> Unit | TasseoError:
        if key not in self._units:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * _FRAMES_PER_LEVEL))
            try:
                unit = self._units[key] = outline(self._source(key, path), self)
                self._keys[unit] = key
            except TasseoError as error:
                self._units[key] = error  # reported when the file's own turn comes
        return self._units[key]

    def read_bodies(self, unit: Unit) -> None:
        if unit not in self._read:
            self._read.add(unit)
            try:
                read_bodies(unit, list(unit.classes))
            except TasseoError as error:
                unit.failure = unit.failure or error
            if unit.failure:
                unit.doubt = str(unit.failure)
            for method in (each for class_ in unit.classes for each in class_.methods):
                method.doubt = unit.doubt or method.doubt

    def fold(self, unit: Unit, field: Variable) -> None:
        self._folding += 1
        try:
            field.may_be_constant = self._folding > MAX_CONSTANT_CHAIN
            if not field.may_be_constant:
                fold_field(unit, field)
        except TasseoError:
            field.may_be_constant = True
        self._folding -= 1

    def find_type(self, package: str, name: str, asker: Unit) -> Type | None:
        key = self._keys[asker]
        question = (package, name, key.parent, asker.package)
        if question not in self._found:
            self._found[question] = self._find_type(package, name, key, asker.package)
        return self._found[question]

    def _find_type(self, package: str, name: str, asker: Path, askers_package: str) -> Type | None:
        locator = self._locator
        homes = list(locator.homes(package, asker, askers_package))
        at_home = (file for home in homes if (file := locator.files_in(home).get(name)))
        if found := next(self._declared(package, name, at_home), None):
            return found
        is_own = package == askers_package  # only there can a class in another's file be used
        sharing = (f for h in homes if is_own for f in locator.mentioning(name, h, self._text))
        for files in (sharing, locator.named(name)):
            if some := list(islice(self._declared(package, name, files), 2)):
                # Files without a package are often programs apart, each with the JDK's class.
                is_sure = len(some) == 1 and (package or not platform.named(name))
                return some[0] if is_sure else Type(name, is_unseen=True)
        return None

    def _declared(self, package: str, name: str, files: Iterable[Path]) -> Iterator[Type]:
        for file in files:
            unit = self._outline(file)
            if isinstance(unit, TasseoError):
                yield Type(name, is_unseen=True)
            elif unit.package == package and (own := unit.top_level_type(name)):
                yield own
            elif unit.error_lines and file.stem == name:
                yield Type(name, is_unseen=True)


def read_unit(source: Source, program: Program | None = None) -> Unit:
    """The text as a file of the program, or else as a program of its own."""
    program = program or Program([source.path], is_on_disk=False)
    return program.with_source(source).unit(source.path)


def syntax_warnings(unit: Unit) -> list[str]:
    return [
        f"{unit.source.path}:{line}: syntax error; the method around it is left out."
        for line in unit.error_lines
    ]


def report_unreadable(problems: list[str], file_count: int) -> None:
    """A bad file among good ones is a warning. With nothing to show, it is the error."""
    if problems and len(problems) == file_count:
        raise TasseoError("\n".join(problems))
    for problem in problems:
        log.warning(problem)
