"""Remembering a file's proofs for as long as everything that they rest on stays the same.

They rest on the request, on Tasseo itself, on the text of each file whose code the prover read, on
what was promised of those files, on the declarations that their names may mean, and on what
reflection reaches. When one of those changes, the solver's answers about each method remain.
"""

from __future__ import annotations

import json
import os
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import z3

from tasseo.analysis.exposure import Exposure
from tasseo.cache import cache_dir
from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.invariants.report import FileReport, Report
from tasseo.java.declarations import Unit
from tasseo.prover.answers import Answer, Saved, digest
from tasseo.prover.contracts import Promises

# An entry that no run has written for this long is deleted.
_KEPT_SECONDS = 30 * 24 * 3600
_WORD = re.compile(r"[\w$]+")


@dataclass
class Outcome:
    """What proving one file gave, and what it took."""

    report: FileReport
    promises: Promises
    warnings: list[str]
    files_read: list[str]
    folders_searched: list[str]  # for the classes that are not in the given files
    answers: Saved = field(default_factory=dict)


class Memo:
    def __init__(self, units: Sequence[Unit], exposure: Exposure) -> None:
        self._units = {unit.source.path: unit for unit in units}
        self._given = {os.path.realpath(path) for path in self._units}
        self._version = digest(_own_version())
        self._common = digest(self._version, exposure.reached())
        self._declaring: dict[str, list[Unit]] = defaultdict(list)
        for unit in units:
            for class_ in unit.classes:
                self._declaring[class_.name].append(unit)
        self._text = cache(lambda unit: _Digested(unit.source.text))
        self._outline = cache(lambda unit: _Digested(_outline(unit)))
        self._neighbours = cache(self._list_neighbours)

    def recall(self, unit: Unit, request: str, earlier: Mapping[str, Promises]) -> Outcome | None:
        """`request` is all that was asked of the file; `earlier` is what others have promised."""
        with suppress(OSError, ValueError, TypeError, KeyError, TasseoError):
            entry = _entry(unit)
            saved = json.loads(entry.read_bytes())
            stamp = saved.pop("stamp")
            outcome = Outcome(FileReport(""), **saved)
            text = entry.with_suffix(".report").read_text("utf-8")
            if stamp == self._stamp(outcome, text, request, earlier):
                (outcome.report,) = Report.load(entry.with_suffix(".report")).files
                outcome.report.source = unit.source.text
                return outcome
        return None

    def remember(
        self, unit: Unit, request: str, earlier: Mapping[str, Promises], outcome: Outcome
    ) -> None:
        text = Report([outcome.report]).to_json(for_views=True)
        saved = {k: value for k, value in vars(outcome).items() if k not in ("report", "answers")}
        saved["stamp"] = self._stamp(outcome, text, request, earlier)
        with suppress(OSError, TasseoError):  # a cache that cannot be written only costs time
            save(_entry(unit).with_suffix(".report"), text)
            save(_entry(unit), json.dumps(saved))

    def answers(self, unit: Unit, seconds: float) -> Saved:
        """What the solver said of the file's methods when it was last proved with that limit."""
        with suppress(OSError, ValueError, TypeError):
            stamp, saved = json.loads(_entry(unit).with_suffix(".answers").read_bytes())
            if stamp == digest(self._version, seconds, saved):
                return {m: {q: Answer(*a) for q, a in own.items()} for m, own in saved.items()}
        return {}

    def remember_answers(self, unit: Unit, seconds: float, saved: Saved) -> None:
        with suppress(OSError, TasseoError):
            stamped = [digest(self._version, seconds, saved), saved]
            save(_entry(unit).with_suffix(".answers"), json.dumps(stamped))

    def _stamp(
        self, outcome: Outcome, text: str, request: str, earlier: Mapping[str, Promises]
    ) -> str:
        read = [self._units[path] for path in outcome.files_read if path in self._units]
        neighbours = [self._neighbours(each) for each in outcome.folders_searched]
        # A neighbour's declarations may lead to any of the given files.
        in_view = self._units.values() if any(neighbours) else self._named_by(read)
        return digest(
            self._common,
            request,
            [text, outcome.promises, outcome.warnings, outcome.files_read],
            [[u.source.path, self._text(u).digest, earlier.get(u.source.path)] for u in read],
            sorted([unit.source.path, self._outline(unit).digest] for unit in in_view),
            neighbours,
        )

    def _named_by(self, units: Iterable[Unit]) -> set[Unit]:
        """The files whose classes they name, and those that the declarations in these name."""
        found: set[Unit] = set()
        pending = [self._text(unit).words for unit in units]
        while pending:
            for name in pending.pop() & self._declaring.keys():
                fresh = set(self._declaring[name]) - found
                found |= fresh
                pending += [self._outline(unit).words for unit in fresh]
        return found

    def _list_neighbours(self, folder: str) -> list[str]:
        files = sorted(Path(folder).glob("*.java"))
        return _versions(each for each in files if os.path.realpath(each) not in self._given)


class _Digested:
    def __init__(self, text: str) -> None:
        self.digest = digest(text)
        self.words = set(_WORD.findall(text))


def _outline(unit: Unit) -> str:
    """The file without the bodies of its methods, which no other file's names can mean."""
    methods = (each for each in unit.methods if each.kind != "initializer")
    bodies = filter(None, (each.node.child_by_field_name("body") for each in methods))
    text, parts, position = unit.root.text or b"", [], 0
    for start, end in sorted(each.byte_range for each in bodies):
        start, end = start - unit.root.start_byte, end - unit.root.start_byte
        parts.append(text[position:start])
        position = max(position, end)
    return b"{}".join([*parts, text[position:]]).decode(errors="replace")


def _entry(unit: Unit) -> Path:
    return _folder(cache_dir("proofs")) / f"{digest(os.path.realpath(unit.source.path))}.json"


@cache
def _folder(folder: Path) -> Path:
    for entry in folder.iterdir():
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                entry.unlink()
    return folder


def _own_version() -> list[str]:
    """By its files, since a version number stays the same while Tasseo is being worked on."""
    return [z3.get_full_version(), *_versions(_own_files(Path(__file__).parents[1]))]


def _own_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.suffix:
            yield path
        elif path.is_dir() and path.name not in ("__pycache__", "jvm"):
            yield from _own_files(path)


def _versions(files: Iterable[Path]) -> list[str]:
    return [f"{path} {(now := path.stat()).st_size} {now.st_mtime_ns}" for path in files]
