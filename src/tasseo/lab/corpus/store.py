"""A corpus on disk: a folder of Parquet shards, with a row for each program."""

from __future__ import annotations

import uuid
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa
import pyarrow.parquet as pq

from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.files import drafting

CORPUS_VERSION = 1
_VERSION_KEY = b"tasseo.corpus.version"

_LABELS = pa.struct(
    [
        ("kind", pa.string()),
        ("line", pa.int32()),
        ("column", pa.int32()),
        ("runs", pa.int32()),
        ("samples", pa.int64()),
        ("invariants", pa.list_(pa.string())),
    ]
)
_SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("id", "problem", "split", "source")),
        ("is_human", pa.bool_()),
        ("code", pa.string()),
        ("runs", pa.int32()),
        ("failure", pa.string()),
        ("labels", pa.list_(_LABELS)),
        ("is_library", pa.bool_()),
    ],
    metadata={_VERSION_KEY: str(CORPUS_VERSION)},
)

Group = Literal["contest programs", "single methods", "library files"]
Place = tuple[str, int, int]  # a point's kind, line and column


@dataclass
class Labels:
    """What the miner found at a point, given this many runs."""

    kind: str
    line: int
    column: int
    runs: int
    samples: int
    invariants: list[str]


@dataclass(eq=False)
class Library:
    """The code of all its files, by their ids. Labels speak of fields that other files declare."""

    files: dict[str, str] = field(default_factory=dict)


@dataclass
class LabelledProgram:
    id: str
    problem: str
    split: str
    source: str
    is_human: bool
    code: str
    runs: int = 0  # those that ended well, or such calls of a single method
    failure: str | None = None  # why it has no labels; it is kept so as not to be tried again
    labels: list[Labels] = field(default_factory=list)
    is_library: bool = False  # called from outside: by its cases, or by tests, which are one run
    library: Library | None = field(default=None, compare=False, repr=False)  # is not stored

    @property
    def group(self) -> Group:
        if not self.is_library:
            return "contest programs"
        return "single methods" if self.runs > 1 else "library files"

    def points(self, runs: int | None = None) -> dict[Place, list[str]]:
        """The invariants of each point reached, by all the runs or by a smaller number of them."""
        return {
            (each.kind, each.line, each.column): each.invariants
            for each in self.labels
            if each.runs == (runs or self.runs)
        }


class Corpus:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or cache_dir("corpus")

    def ids(self) -> set[str]:
        return {row["id"] for row in self._rows(["id"])}

    def programs(self, split: str | None = None) -> list[LabelledProgram]:
        """The programs that have labels, in a stable order."""
        found = []
        libraries: dict[str, Library] = defaultdict(Library)
        for row in (each for each in self._rows() if split in (None, each["split"])):
            program = LabelledProgram(labels=[Labels(**each) for each in row.pop("labels")], **row)
            if program.group == "library files":
                program.library = libraries[program.source]
                program.library.files[program.id] = program.code
            if program.failure is None:
                found.append(program)
        if not found:
            wanted = f"{split} programs" if split else "programs"
            raise TasseoError(f"{self.folder} has no {wanted}. Run `tasseo data label` first.")
        return sorted(found, key=lambda program: program.id)

    def add(self, programs: list[LabelledProgram]) -> None:
        """Writes one shard, whole or not at all."""
        table = pa.Table.from_pylist([asdict(program) for program in programs], _SCHEMA)
        with drafting(self.folder / f"{uuid.uuid4().hex}.parquet") as draft:
            pq.write_table(table, draft, compression="zstd")

    def _rows(self, columns: list[str] | None = None) -> Iterator[dict[str, Any]]:
        for shard in sorted(self.folder.glob("*.parquet")):
            try:
                table = pq.read_table(shard, columns=columns)
            except pa.ArrowException as error:
                raise TasseoError(f"{shard}: not a Parquet file ({error}).") from None
            if (table.schema.metadata or {}).get(_VERSION_KEY) != str(CORPUS_VERSION).encode():
                raise TasseoError(f"{shard}: not a corpus shard of version {CORPUS_VERSION}.")
            yield from table.to_pylist()
