"""The two versions' files: in two folders, or in the work tree and a git revision."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tasseo.errors import TasseoError
from tasseo.java.declarations import Unit
from tasseo.java.source import BUILD_FILES, StrPath, find_sources
from tasseo.project.finding import Project

_FILE_MODES = (b"100644", b"100755")


@dataclass(frozen=True)
class Version:
    label: str  # as in "the old version"
    files: list[str]
    # For the copy of a revision: the folder that stands for the top of the work tree.
    copy: Path | None = None
    top: Path | None = None
    revision: str = ""

    def counterpart(self, path: Path) -> Path:
        """This version's copy of a folder of the work tree, or the folder if it has none."""
        if self.copy and self.top and path.is_relative_to(self.top):
            own = self.copy / path.relative_to(self.top)
            return own if own.exists() else path
        return path

    def shown(self, text: str) -> str:
        """A message with the copy's files named as git names them."""
        return text.replace(f"{self.copy}{os.sep}", f"{self.revision}:") if self.copy else text


class Repository:
    """Git is only asked to read objects, so neither the work tree nor the index is touched."""

    def __init__(self, path: Path) -> None:
        if shutil.which("git") is None:
            raise TasseoError("--since needs git, and there is none on PATH.")
        self.top = next(each for each in (path, *path.parents) if each.is_dir())
        asked = self._git("rev-parse", "--show-toplevel")
        if asked.returncode:
            reason = os.fsdecode(asked.stderr).strip().removeprefix("fatal: ")
            if reason.startswith("not a git repository"):
                reason = "not in a git repository, which --since needs. Name two folders instead"
            raise TasseoError(f"{self.top}: {reason.rstrip('.')}.")
        self.top = Path(os.fsdecode(asked.stdout).rstrip("\n")).resolve()

    def _git(self, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        environment = os.environ | {"LC_ALL": "C"}  # for its messages
        command = ["git", "-C", str(self.top), *words]
        return subprocess.run(command, input=given, capture_output=True, env=environment)

    def _read(self, *words: str, given: bytes = b"") -> bytes:
        asked = self._git(*words, given=given)
        if asked.returncode:
            raise TasseoError(f"git cannot read the revision: {os.fsdecode(asked.stderr).strip()}")
        return asked.stdout

    def tree_of(self, revision: str) -> str:
        asked = self._git("rev-parse", "--verify", "--quiet", "--end-of-options", revision)
        if not asked.returncode:
            asked = self._git("rev-parse", "--verify", f"{asked.stdout.decode().strip()}^{{tree}}")
        if asked.returncode:
            is_shallow = self._git("rev-parse", "--is-shallow-repository").stdout.strip() == b"true"
            advice = " The clone is shallow, so it may have to be fetched." if is_shallow else ""
            raise TasseoError(f"--since: {self.top} has no revision {revision!r}.{advice}")
        return asked.stdout.decode().strip()

    def export(self, tree: str, is_wanted: Callable[[Path], bool], copy: Path) -> None:
        """Writes the tree's files into `copy`. `is_wanted` gets their paths in the work tree."""
        blobs: dict[PurePosixPath, bytes] = {}
        for entry in self._read("ls-tree", "-r", "-z", "--full-tree", tree).split(b"\0")[:-1]:
            header, _, spelled = entry.partition(b"\t")
            mode, _, blob = header.split()
            name = PurePosixPath(os.fsdecode(spelled))
            if ".." in name.parts or name.is_absolute():
                continue
            if mode not in _FILE_MODES:
                _copy_present(self.top / name, copy / name, is_wanted)
            elif is_wanted(self.top / name):
                blobs[name] = blob
        listing = b"".join(blob + b"\n" for blob in blobs.values())
        contents, at = self._read("cat-file", "--batch", given=listing), 0
        for name in blobs:
            start = contents.index(b"\n", at) + 1
            if not (size := contents[at:start].split()[-1]).isdigit():
                raise TasseoError(f"git does not have the contents of {name} at that revision.")
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(contents[start : start + int(size)])
            at = start + int(size) + 1


def _copy_present(source: Path, target: Path, is_wanted: Callable[[Path], bool]) -> None:
    """A link or a submodule has no contents in the revision, so those of today stand in."""
    for file in source.rglob("*.java") if source.is_dir() else [source]:
        if file.is_file() and is_wanted(file):
            place = target / file.relative_to(source)
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, place)


def have_same_code(old: Sequence[Unit], new: Sequence[Unit]) -> bool:
    """Whether at most comments and layout differ, so that nothing need be compiled."""
    shared = {unit.source.text for unit in old} & {unit.source.text for unit in new}
    before, after = ([u for u in units if u.source.text not in shared] for units in (old, new))
    if len(before) != len(after) or any(u.doubt or u.error_lines for u in (*before, *after)):
        return False
    return sorted(map(_tokens, before)) == sorted(map(_tokens, after))


def _tokens(unit: Unit) -> list[bytes]:
    tokens, pending = [], [unit.root]
    while pending:
        node = pending.pop()
        if node.child_count and not node.type.endswith("literal"):
            pending += node.children
        elif not node.is_extra:
            tokens.append(node.text or b"")
    return tokens


def sources_of(paths: list[str]) -> list[str]:
    """The top of a Maven or Gradle project stands for its main sources."""
    folders: list[StrPath] = []
    for path in paths:
        is_project = any(Path(path, name).is_file() for name in BUILD_FILES)
        modules = Project.around(path).modules if is_project else []
        own = [each for module in modules for each in module.sources if any(each.rglob("*.java"))]
        as_given = [Path(path, os.path.relpath(each, Path(path).resolve())) for each in own]
        folders += as_given or [path]
    return find_sources(folders)


def revision_of(
    paths: Sequence[str],
    revision: str,
    copy: Path,
    sources: Iterable[Path],
    resources: Iterable[Path],
    others: Iterable[Path],
) -> Version:
    """The paths as they were. The copy also has those folders, and the files in `others`."""
    wanted = [Path(each).resolve() for each in paths]
    repository = Repository(wanted[0])
    top = repository.top
    if stray := next((each for each in wanted if not each.is_relative_to(top)), None):
        raise TasseoError(f"{stray}: not in the git repository {top}.")
    of_java, of_any = {*wanted, *sources}, {*resources, *others}

    def is_wanted(file: Path) -> bool:
        holders = (of_java | of_any) if file.suffix == ".java" else of_any
        return file.name == "lombok.config" or not holders.isdisjoint((file, *file.parents))

    (copy / ".git").mkdir(parents=True)  # where the search for a project ends
    repository.export(repository.tree_of(revision), is_wanted, copy)
    files: list[str] = []
    for path in wanted:
        with suppress(TasseoError):  # it had no sources then
            files += sources_of([str(copy / path.relative_to(top))])
    return Version(f"The version at {revision}", list(dict.fromkeys(files)), copy, top, revision)
