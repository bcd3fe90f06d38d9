"""Saving files so that none is lost: a reader sees the old content or the new, and never a part."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def save(path: Path, content: str | bytes) -> None:
    """Replaces the file in one step. Text is saved as UTF-8, with its line ends as they are."""
    with drafting(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path of the same name to write to, which replaces `path` if the block ends well."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tasseo") as scratch:
        draft = Path(scratch, path.name)
        yield draft
        with draft.open("r+b") as stream:
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
