"""Reading what the recorder wrote, and writing its like. `Trace.java` describes the files."""

from __future__ import annotations

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from tasseo.errors import TasseoError
from tasseo.invariants.samples import Array, Samples, text_code
from tasseo.invariants.terms import Term
from tasseo.java.points import Point
from tasseo.miner.plan import Plan

_HEADER_WORDS = 6
_ROWS, _GIVEN_UP, _TEXT = 1, 2, 3
_WHOLE_TABLE = -1
_MAX_SPELLED_LENGTH = 80
_BUFFERED_ROWS = 1000
_MAX_REMEMBERED_SEQUENCES = 1 << 16

# A point's samples are handled in chunks of this size, so memory does not grow with the run.
CHUNK_ROWS = 100_000
CHUNK_ELEMENTS = 2_000_000


@dataclass(frozen=True)
class _Block:
    words: Array  # a row for each sample
    run: int
    visits: int
    pool_start: int


@dataclass(frozen=True)
class Visits:
    """All the samples of one point. Repeats may have been dropped, but are in the `count`."""

    columns: dict[Term, int]  # without those that could not be read at every visit
    count: int
    _blocks: list[_Block] = field(repr=False)
    _width: int
    _pool: Array = field(repr=False)
    _filter: Callable[[Samples], Array] | None = None

    def where(self, term: Term, value: int) -> Visits:
        """The visits at which the term is known to have had the value."""
        if term not in self.columns:
            return replace(self, _blocks=[])
        return replace(self, _filter=lambda samples: samples.scalars(term).values == value)

    def tally(self) -> int:
        """How many visits pass the filter. If some repeats were dropped, none is counted.

        Which repeats the recorder keeps depends on identity hash codes, and so on the run.
        """
        if self.count == sum(len(block.words) for block in self._blocks):
            return sum(map(len, self.chunks()))
        factors = np.random.default_rng(0).integers(1 << 62, size=self._width + 1) | 1
        prints = [np.column_stack([each.words, each.runs]) @ factors for each in self.chunks()]
        return len(np.unique(np.concatenate(prints)))

    def chunks(self) -> Iterator[Samples]:
        batch: list[_Block] = []
        rows = 0
        for block in self._blocks:
            batch.append(block)
            rows += len(block.words)
            if rows >= CHUNK_ROWS or block is self._blocks[-1]:
                samples = self._samples(batch)
                if self._filter is not None:
                    samples = samples.take(np.flatnonzero(self._filter(samples)))
                parts = np.cumsum(samples.weights()) // CHUNK_ELEMENTS
                if len(samples) and parts[-1] == 0:
                    yield samples
                elif len(samples):
                    cuts = np.flatnonzero(np.diff(parts)) + 1
                    yield from map(samples.take, np.split(np.arange(len(samples)), cuts))
                batch, rows = [], 0

    def _samples(self, blocks: list[_Block]) -> Samples:
        stored = np.concatenate([block.words for block in blocks])
        sizes = [len(block.words) for block in blocks]
        words, bits = stored[:, : self._width], stored[:, self._width :].copy().view(np.uint8)
        present = np.unpackbits(bits, axis=1, count=self._width, bitorder="little").view(bool)
        sequences = [column for term, column in self.columns.items() if term.is_sequence]
        words[:, sequences] += np.repeat([block.pool_start for block in blocks], sizes)[:, None]
        positions = words[:, sequences][present[:, sequences]]
        _require(((positions >= 0) & (positions < len(self._pool))).all())
        lengths = self._pool[positions]
        _require(((lengths >= 0) & (lengths < len(self._pool) - positions)).all())
        runs = np.repeat([block.run for block in blocks], sizes)
        return Samples(self.columns, words, present, runs, self._pool)


class Trace:
    """The traces of all the JVMs that wrote to a folder, each read as far as it goes.

    A JVM that was not told its run's number is a run of its own.
    """

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.texts: dict[int, str] = {}  # some strings, by their codes
        self.long_texts: dict[int, str] = {}  # too long to print; only a verbatim plan has any
        self.runs: set[int] = set()
        self._plan = plan
        self._records: dict[int, list[tuple[int, int, int, int, Array]]] = defaultdict(list)
        self._given_up: dict[int, set[tuple[int, int]]] = defaultdict(set)
        joined = folder / "pools"
        with joined.open("wb") as pools:
            pools.write(bytes(8))  # what a missing sequence points at
            for number, path in enumerate(sorted(folder.glob("*.rows"))):
                self._read(_words(path), number, pools.tell() // 8)
                with path.with_suffix(".pool").open("rb") as pool:
                    shutil.copyfileobj(pool, pools)
                pools.write(bytes(-pools.tell() % 8))
        self._pool = _words(joined)

    def _read(self, words: Array, own_run: int, pool_start: int) -> None:
        position = 0
        while position + _HEADER_WORDS <= len(words):
            start = position + _HEADER_WORDS
            kind, run, subject, count, visits, size = words[position:start].tolist()
            run, position = own_run if run < 0 else run, start + size
            _require(kind in (_ROWS, _GIVEN_UP, _TEXT) and size >= 0)
            if position > len(words):
                break
            self.runs.add(run)
            if kind == _ROWS:
                self._records[subject].append(
                    (run, count, visits, pool_start, words[start:position])
                )
            elif kind == _GIVEN_UP:
                self._given_up[subject].add((run, count))
            elif kind == _TEXT:
                texts = self.texts if size <= _MAX_SPELLED_LENGTH else self.long_texts
                texts[subject] = "".join(map(chr, words[start:position].astype(np.uint16)))

    def is_too_hot(self, point: Point, runs: Collection[int]) -> bool:
        """Whether the recorder gave the point up in one of the runs."""
        return _WHOLE_TABLE in self._unread(point, runs)

    def _unread(self, point: Point, runs: Collection[int]) -> set[int]:
        return {column for run, column in self._given_up[self._plan.tables[point]] if run in runs}

    def visits(self, point: Point, runs: Collection[int]) -> Visits:
        terms, unread = self._plan.columns[point], self._unread(point, runs)
        stored_width = len(terms) + (len(terms) + 63) // 64
        blocks = []
        for run, count, visits, pool_start, words in self._records[self._plan.tables[point]]:
            _require(0 <= count <= visits and len(words) == count * stored_width)
            if run in runs:
                blocks.append(_Block(words.reshape(count, stored_width), run, visits, pool_start))
        columns = {term: column for column, term in enumerate(terms) if column not in unread}
        return Visits(
            columns, sum(block.visits for block in blocks), blocks, len(terms), self._pool
        )


class TraceWriter:
    """Writes samples that come from elsewhere than the recorder."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self._plan = plan
        self._records = (folder / "converted.rows").open("wb")
        self._pool = (folder / "converted.pool").open("wb")
        self._run = 0
        self._rows: dict[Point, list[list[int | None]]] = defaultdict(list)
        self._given_up: set[tuple[Point, int]] = set()
        self._pooled: dict[bytes, int] = {}
        self._spelled: set[int] = set()

    def start_run(self, number: int) -> None:
        self._flush(*self._rows)
        self._run = number

    def close(self) -> None:
        self._flush(*self._rows)
        self._pool.close()
        self._records.close()

    def add_row(self, point: Point, row: list[int | None]) -> None:
        """Takes a word for each of the point's columns, or None where there is no value."""
        self._rows[point].append(row)
        if len(self._rows[point]) == _BUFFERED_ROWS:
            self._flush(point)

    def give_up(self, point: Point, column: int) -> None:
        if (point, column) not in self._given_up:
            self._given_up.add((point, column))
            self._record(_GIVEN_UP, self._plan.tables[point], column, b"")

    def pool(self, elements: list[int]) -> int:
        stored = np.array([len(elements), *elements], "<i8").tobytes()
        digest = hashlib.blake2b(stored).digest()
        if digest not in self._pooled:
            if len(self._pooled) == _MAX_REMEMBERED_SEQUENCES:
                self._pooled.clear()
            self._pooled[digest] = self._pool.tell() // 8
            self._pool.write(stored)
        return self._pooled[digest]

    def spell(self, units: str) -> int:
        code = text_code(units)
        if len(units) <= _MAX_SPELLED_LENGTH and code not in self._spelled:
            self._spelled.add(code)
            self._record(_TEXT, code, 0, np.array(list(map(ord, units)), "<i8").tobytes())
        return code

    def _flush(self, *points: Point) -> None:
        for point in points:
            rows = self._rows.pop(point)
            words = np.array([[word or 0 for word in row] for row in rows], "<i8")
            present = np.array([[word is not None for word in row] for row in rows], bool)
            padded = np.pad(present, ((0, 0), (0, -present.shape[1] % 64)))
            stored = np.hstack([words.view(np.uint8), np.packbits(padded, 1, "little")])
            self._record(_ROWS, self._plan.tables[point], len(rows), stored.tobytes())

    def _record(self, kind: int, subject: int, count: int, body: bytes) -> None:
        header = [kind, self._run, subject, count, count, len(body) // 8]
        self._records.write(np.array(header, "<i8").tobytes() + body)


def _require(is_sound: bool | np.bool_) -> None:
    if not is_sound:
        raise TasseoError("The trace in the temporary folder was damaged during the run.")


def _words(path: Path) -> Array:
    count = path.stat().st_size // 8
    return np.asarray(np.memmap(path, "<i8", "r", shape=count)) if count else np.zeros(0, np.int64)
