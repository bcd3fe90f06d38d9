"""The user's files together, so that each can see the classes of the others."""

import logging
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.java.declarations import MAX_NESTING, Unit, outline
from tasseo.java.model import Class
from tasseo.java.source import Source, check_encoding, read_source
from tasseo.java.statements import read_bodies
from tasseo.java.syntax import line_of

log = logging.getLogger(__name__)

# The analyses recurse, by at most this many frames for each level of nesting.
_FRAMES_PER_LEVEL = 12


class Project:
    """Files are parsed on demand. One is found from another by Java's rule for file names."""

    def __init__(
        self,
        paths: list[str],
        encoding: str = "utf-8",
        read: Callable[[str, str], Source] = read_source,
    ) -> None:
        check_encoding(encoding)
        self.paths = paths
        self.encoding = encoding
        self._read = read
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_stem[Path(path).stem].append(path)
        self._outlines: dict[str, Unit | None] = {}
        self._undeclared: dict[str, list[Class]] = {}
        self._wanted: deque[tuple[Unit, list[Class]]] = deque()

    def unit(self, path: str) -> Unit:
        """The file, read in full. Raises `TasseoError` if it is unreadable or past a limit."""
        return read_unit(self._read(path, self.encoding), self)

    def units(self) -> Iterator[Unit]:
        """Every file that can be read, with a warning for the others, unless none can."""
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

    def find_class(self, name: str, packages: list[str]) -> Class | None:
        for path in self._by_stem.get(name, ()):
            unit = self._outline(path)
            if unit is not None and unit.package in packages and name in unit.top_level:
                if path in self._undeclared:
                    self._declare(unit, self._undeclared.pop(path))
                return unit.top_level[name]
        return None

    def _declare(self, unit: Unit, classes: list[Class]) -> None:
        # Declaring one file's members names further files. They queue up, since a chain of them
        # may be longer than the stack is deep.
        self._wanted.append((unit, classes))
        if len(self._wanted) == 1:
            while self._wanted:
                unit, classes = self._wanted[0]
                unit.declare_members(classes, {})
                self._wanted.popleft()

    def _outline(self, path: str) -> Unit | None:
        if path not in self._outlines:
            try:
                source = self._read(path, self.encoding)
                self._outlines[path], self._undeclared[path] = outline(source, self.find_class)
            except TasseoError:
                self._outlines[path] = None  # reported when the file's own turn comes
        return self._outlines[path]


def read_unit(source: Source, project: Project | None = None) -> Unit:
    """Parses a file and reads its declarations and bodies."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * _FRAMES_PER_LEVEL))
    unit, classes = outline(source, project.find_class if project else lambda *_: None)
    unit.declare_members(classes, {})
    read_bodies(unit, classes, unit.captures, {})
    if unit.error_lines and not any(unit.methods):
        raise TasseoError(f"{source.path}:{unit.error_lines[0]}: syntax error; no method parses.")
    return unit


def syntax_warnings(unit: Unit) -> list[str]:
    loose = [node for node in unit.root.named_children if node.type == "method_declaration"]
    if loose and not unit.error_lines:
        return [f"{unit.source.path}:{line_of(loose[0])}: methods outside a class are left out."]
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
