"""Where the source of a class may be: among the given files, or beside them on disk."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

# A class may share another's file, so a package's files are searched. Past this many in a folder,
# only the given ones are, since reading the rest would take longer than the analysis.
MAX_SEARCHED_FILES = 400

# A pattern that starts with one word is found many times faster than a choice of words.
_DECLARED = [
    re.compile(rf"{word}\s+([\w$]+)\s*(?:[{{<(/]|extends|implements|permits)")
    for word in ("class", "interface", "enum", "record")
]


class Locator:
    """Files are known by their absolute paths. Nothing here parses one."""

    def __init__(self, paths: list[str], is_on_disk: bool) -> None:
        self._is_on_disk = is_on_disk
        self._folders: dict[Path, Path] = {}
        self._listings: dict[Path, dict[str, Path]] = {}
        self._sharing: dict[Path, dict[str, list[Path]]] = {}
        self.given = {self.key(path): path for path in paths}
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        self._by_folder: dict[Path, list[Path]] = defaultdict(list)
        for key in self.given:
            self._by_stem[key.stem].append(key)
            self._by_folder[key.parent].append(key)

    def key(self, path: str) -> Path:
        folder, name = Path(path).parent, Path(path).name
        if folder not in self._folders:
            self._folders[folder] = folder.resolve() if self._is_on_disk else folder
        return self._folders[folder] / name

    def homes(self, package: str, asker: Path, askers_package: str) -> Iterator[Path]:
        """The folders in which Java's conventions put a package, nearest first."""
        folder, words = asker.parent, tuple(filter(None, askers_package.split(".")))
        if package == askers_package:
            yield folder
        if words and folder.parts[-len(words) :] != words:
            return
        root = folder.parents[len(words) - 1] if words else folder
        if package != askers_package:
            yield root.joinpath(*package.split("."))
        # Tests see the main code of their module.
        if root.name == "java" and root.parent.name != "main" and root.parent.parent.name == "src":
            yield root.parent.parent.joinpath("main", "java", *package.split("."))

    def files_in(self, folder: Path) -> dict[str, Path]:
        """The folder's sources by their stems."""
        if folder not in self._listings:
            found = self._listings[folder] = {}
            with suppress(OSError):
                names = folder.iterdir() if self._is_on_disk else ()
                found.update({each.stem: each for each in names if each.suffix == ".java"})
            found.update({each.stem: each for each in self._by_folder.get(folder, ())})
        return self._listings[folder]

    @property
    def folders_searched(self) -> list[Path]:
        return list(self._listings)

    def named(self, name: str) -> list[Path]:
        return self._by_stem.get(name, [])

    def mentioning(self, name: str, folder: Path, text_of: Callable[[Path], str]) -> list[Path]:
        """The folder's files whose text seems to declare a class of that name."""
        if folder not in self._sharing:
            found = self._sharing[folder] = defaultdict(list)
            files = sorted(self.files_in(folder).values())
            for file in files if len(files) <= MAX_SEARCHED_FILES else self._by_folder[folder]:
                text = text_of(file)
                for each in {each for pattern in _DECLARED for each in pattern.findall(text)}:
                    found[each].append(file)
        return self._sharing[folder].get(name, [])
