"""Where annotated files are saved, and what they may replace there."""

import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.files import can_keep_owner, drafting
from tasseo.java.source import StrPath, find_sources, read_source
from tasseo.render.annotation.marks import removal
from tasseo.runtime.splicing import edited


class Destination:
    """The sources themselves, or copies of them in a folder."""

    def __init__(self, given: list[StrPath], folder: Path | None, encoding: str) -> None:
        self._targets = _targets(given, folder)
        self._is_in_place = folder is None
        self._encoding = encoding
        self.sources = list(self._targets)

    def save(self, texts: dict[str, str]) -> None:
        """Saves each source's new text, or none of them if one would do harm."""
        inputs = {Path(source).resolve() for source in self.sources}
        for source in texts:
            if objection := self._objection(source, inputs):
                raise TasseoError(f"{self._targets[source]}: {objection}. No file was changed.")
        for source, text in texts.items():
            target = self._targets[source]
            with drafting(target) as draft:
                draft.write_bytes(text.encode(self._encoding))
                shutil.copymode(source, draft)
            if not self._is_in_place:
                with suppress(OSError):  # without it, a later run is only more careful
                    _receipt(target).write_bytes(_digest(target))

    def _objection(self, source: str, inputs: set[Path]) -> str | None:
        target = self._targets[source]
        if not target.exists():
            return None
        if not os.access(target, os.W_OK):
            return "read-only"
        if self._is_in_place:
            return None if can_keep_owner(target) else "saving it would change its owner"
        if target.resolve() in inputs:
            return "a copy would replace this source file"
        if target.is_file() and (_is_as_saved(target) or self._is_same_code(target, source)):
            return None
        return f"not a copy of {source} as annotate left it. Move or delete it first"

    def _is_same_code(self, target: Path, source: str) -> bool:
        def bare(path: str) -> str:
            read = read_source(path, self._encoding)
            return edited(read.text, removal(read))

        try:
            return bare(str(target)) == bare(source)
        except TasseoError:
            return False


def _is_as_saved(copy: Path) -> bool:
    """Whether an earlier run wrote just this, from a source that may have changed since."""
    with suppress(OSError):
        return _receipt(copy).read_bytes() == _digest(copy)
    return False


def _receipt(copy: Path) -> Path:
    """Kept in the cache, so that the folder holds nothing but the copies."""
    return cache_dir("copies") / hashlib.sha256(os.fsencode(copy.resolve())).hexdigest()


def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def _targets(given: list[StrPath], folder: Path | None) -> dict[str, Path]:
    """Where each source is saved. A copy keeps its place below the folder that holds them all."""
    sources = find_sources(given)
    if folder is None:
        return {path: Path(path).resolve() for path in sources}
    if folder.exists() and not folder.is_dir():
        raise TasseoError(f"{folder}: -o needs a folder, and this is a file.")
    folder = folder.resolve()
    roots = [
        Path(path).resolve() if Path(path).is_dir() else _placed(path).parent for path in given
    ]
    base = Path(os.path.commonpath(roots))
    if folder == base:
        raise TasseoError("-o names the folder of the sources themselves. Use --in-place for that.")
    if folder.is_relative_to(base):  # which may hold the copies of an earlier run
        named = {Path(path) for path in given}
        sources = [p for p in sources if Path(p) in named or not _placed(p).is_relative_to(folder)]
    return {path: folder / _placed(path).relative_to(base) for path in sources}


def _placed(path: StrPath) -> Path:
    """The file's absolute path, even if the file itself is a link to somewhere else."""
    return Path(path).parent.resolve() / Path(path).name
