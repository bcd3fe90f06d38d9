"""Contest programs with their judges' inputs, from a folder of JSON Lines files."""

import io
import json
import logging
import lzma
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tasseo.errors import TasseoError
from tasseo.java.declarations import Unit
from tasseo.java.program import read_unit
from tasseo.java.source import Source

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Submission:
    id: str
    problem: str
    split: str  # that of the problem, so that no problem is in two
    source: str  # the repository or data set that it comes from
    is_human: bool
    code: str
    inputs: tuple[str, ...]
    entry: str | None = None  # a method to call instead of `main`; an input is its arguments' JSON


def read_runnable(code: str) -> Unit:
    """The program, under the file name that javac wants."""
    unit = read_unit(Source("Main.java", code))
    public = (name for name, class_ in unit.top_level.items() if "public" in class_.modifiers)
    unit.source = Source(f"{next(public, 'Main')}.java", code)
    return unit


def read_contest(folder: Path, repositories: Path | None, min_inputs: int) -> list[Submission]:
    """The programs whose problem has enough judge inputs. Only people's are held out for scoring.

    Those that the folder only lists are read from git clones at `repositories/OWNER/NAME`.
    """
    problems = {
        name: problem
        for problem in read_records(folder / "problems.jsonl.xz", required=True)
        if problem["judge_inputs"] >= min_inputs
        for name in (problem["problem"], *problem.get("aliases", ()))
    }
    inputs = {name: tuple(p["inputs"][: p["judge_inputs"]]) for name, p in problems.items()}
    records = [
        record
        for name in ("programs", "programs_model_written", "repository_index")
        for record in read_records(folder / f"{name}.jsonl.xz")
        if record["problem"] in problems
    ]
    listed = [record for record in records if "code" not in record]
    read_listed(listed, repositories)
    return [
        Submission(
            id=record.get("id") or f"{record['source']}/{record['path']}",
            problem=problems[record["problem"]]["problem"],
            split=problems[record["problem"]]["split"],
            source=record["source"],
            is_human="model" not in record,
            code=record["code"],
            inputs=inputs[record["problem"]],
        )
        for record in records
        if "code" in record
        and ("model" not in record or problems[record["problem"]]["split"] == "train")
    ]


def read_records(path: Path, required: bool = False) -> Iterator[dict[str, Any]]:
    if not path.exists() and not required:
        return
    try:
        with lzma.open(path) as lines:
            yield from map(json.loads, lines)
    except (OSError, ValueError, EOFError, lzma.LZMAError) as error:
        raise TasseoError(f"{path}: not readable as xz-compressed JSON Lines ({error}).") from None


def read_listed(records: list[dict[str, Any]], repositories: Path | None) -> None:
    """Gives each record the `code` at its `commit` and `path`, in the clone of its `source`."""
    by_source = defaultdict(list)
    for record in records:
        by_source[record["source"]].append(record)
    for source, listed in by_source.items():
        if repositories is not None and (repositories / source).is_dir():
            names = [f"{record['commit']}:{record['path']}" for record in listed]
            for record, blob in zip(listed, _blobs(repositories / source, names), strict=False):
                if blob is not None:
                    text = io.TextIOWrapper(io.BytesIO(blob), "utf-8-sig", errors="replace")
                    record["code"] = text.read()
        if missing := sum("code" not in record for record in listed):
            log.warning(f"{source}: {missing} listed programs are left out, for want of a clone.")


def _blobs(clone: Path, names: list[str]) -> Iterator[bytes | None]:
    """Each object's content, or None if it is no file. There are none if `clone` is no clone."""
    asked = "".join(f"{' '.join(name.splitlines())}\n" for name in names).encode()
    command = ["git", "-C", str(clone), "cat-file", "--batch=%(objecttype) %(objectsize)"]
    answers = io.BytesIO(subprocess.run(command, input=asked, capture_output=True).stdout)
    while header := answers.readline():
        kind, _, size = header.strip().rpartition(b" ")
        content = answers.read(int(size) + 1)[:-1] if size.isdigit() else None
        yield content if kind == b"blob" else None
