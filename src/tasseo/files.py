"""Saving files so that none is lost: in one step, and never over what is the user's own."""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from os import PathLike
from pathlib import Path

from tasseo.errors import TasseoError

_SEAL = "// Tasseo replaces this file only while its checksum is "
_SEAL_LINE = re.compile(re.escape(_SEAL.encode()) + rb"([0-9a-f]+)\.\Z")


def save(path: Path, content: str | bytes) -> None:
    """Replaces the file in one step. Text is saved as UTF-8, with its line ends as they are."""
    with drafting(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path of the same name to write to, which replaces `path` if the block ends well.

    A link stays a link, and the file keeps its owner and mode.
    """
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        yield path
        return
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(EACCES, os.strerror(EACCES), str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    with _scratch_beside(target, shown=path) as scratch:
        draft = scratch / path.name
        yield draft
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        if target.exists():
            _inherit(target, draft)
        draft.replace(target)


@contextmanager
def drafting_folder(folder: Path) -> Iterator[Path]:
    """An empty folder whose files move into `folder` once the block has written them all."""
    folder.mkdir(parents=True, exist_ok=True)
    with _scratch_beside(folder / "any", shown=folder) as scratch:
        yield scratch
        for draft in sorted(scratch.iterdir()):
            draft.replace(folder / draft.name)


@contextmanager
def _scratch_beside(target: Path, shown: Path) -> Iterator[Path]:
    """A folder on the target's disk. Its name means nothing to the user, so errors name `shown`."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tasseo") as scratch:
            yield Path(scratch)
    except OSError as error:
        if error.strerror and ".tasseo" in str(error.filename or ".tasseo"):
            error.filename = str(shown)
        raise


def _inherit(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # see `can_keep_owner`
            os.chown(new, old.stat().st_uid, old.stat().st_gid)
    shutil.copystat(old, new)  # with access lists and other extended attributes
    os.utime(new)


def can_keep_owner(path: Path) -> bool:
    """Whether a file that replaces this one can be given its owner and group."""
    if sys.platform == "win32" or os.geteuid() == 0:
        return True
    groups = {os.getegid(), *os.getgroups(), path.resolve().parent.stat().st_gid}
    return path.stat().st_uid == os.geteuid() and path.stat().st_gid in groups


def check_output(path: Path, inputs: Iterable[str | PathLike[str] | None] = ()) -> None:
    """Refuses a place for a report, a trace or a log: anything that is not Java.

    Call it before the work, which may take minutes. A folder among `inputs` stands for its files.
    """
    if path.is_dir():
        raise TasseoError(f"{path}: this is a folder, and a file's name is needed.")
    if java := next((p for p in (path, path.resolve()) if p.suffix.lower() == ".java"), None):
        what = "a .java file" if java is path else f"a link to {java}"
        raise TasseoError(f"{path}: this is {what}, and what would be saved there is not Java.")
    for parent in path.parents:
        if parent.is_file():
            raise TasseoError(f"{path}: nothing can be saved there, since {parent} is a file.")
    for given in (Path(each) for each in inputs if each and path.is_file()):
        for file in given.iterdir() if given.is_dir() else [given]:
            if file.is_file() and file.samefile(path):
                raise TasseoError(f"{path}: this command reads that file, so it is not replaced.")


def save_generated(path: Path, java: str) -> None:
    """Saves a Java file that is all Tasseo's own, with a last line by which to know it again."""
    check_generated(path)
    text = java.rstrip("\n") + "\n"
    save(path, f"{text}{_SEAL}{_checksum(text.encode())}.\n")


def check_generated(path: Path) -> None:
    """Refuses a file that `save_generated` did not write, or that has been edited since."""
    if not path.is_file() or not (saved := path.read_bytes().rstrip()):
        return
    seal = _SEAL_LINE.search(saved)
    if seal is None or seal[1].decode() != _checksum(saved[: seal.start()]):
        was_ours = _SEAL.encode() in saved
        reason = "edited since Tasseo wrote it" if was_ours else "not marked as written by Tasseo"
        raise TasseoError(f"{path}: {reason}, so it is not replaced. Move or delete it first.")


def _checksum(code: bytes) -> str:
    """Git and editors change line ends and byte order marks unasked, which is no edit."""
    lines = code.removeprefix(BOM_UTF8).splitlines()
    return hashlib.sha256(b"\n".join(lines)).hexdigest()[:12]
