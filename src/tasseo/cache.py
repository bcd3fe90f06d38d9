"""Where Tasseo keeps what it can rebuild: compiled helpers, corpora and checkpoints."""

import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

log = logging.getLogger(__name__)


def cache_dir(*parts: str) -> Path:
    """A folder of the user's cache, created on first use. `TASSEO_CACHE` moves the whole cache."""
    root = os.environ.get("TASSEO_CACHE") or platformdirs.user_cache_dir("tasseo")
    folder = Path(root, *parts).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(path: Path, build: Callable[[Path], object]) -> Path:
    """The file, which `build` makes anew if it is missing or no longer as it was built.

    `build` writes to a path in an empty folder. Processes may race to build the same file.
    """
    stamp = path.with_name(f"{path.name}.stamp")
    with suppress(OSError):
        if stamp.read_bytes() == _stamp_of(path):
            return path
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        build(draft)
        draft.chmod(0o644)  # a JVM leaves its archives read-only, and Windows would keep them
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        draft.with_name(stamp.name).write_bytes(_stamp_of(draft))
        draft.replace(path)
        draft.with_name(stamp.name).replace(stamp)
    return path


def _stamp_of(path: Path) -> bytes:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()


def is_usable(path: Path, read: Callable[[Path], object]) -> bool:
    """Whether a checkpoint is there and `read` gets through it. A damaged one is deleted."""
    if not path.exists():
        return False
    try:
        read(path)
    except Exception:  # each format's reader has errors of its own
        log.warning(f"{path} is damaged, so the work in it is done again.")
        path.unlink(missing_ok=True)
        return False
    return True
