"""The report that `predict`, `mine`, `check` and `prove` write, and `--invariants` reads back."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Kind
from tasseo.java.points import Point, PointKind
from tasseo.java.source import StrPath

REPORT_VERSION = 1
# About two million invariants, which take some gigabytes of memory to read.
MAX_REPORT_BYTES = 300_000_000

Evidence = Literal["predicted", "observed", "proved", "refuted", "stated"]


@dataclass(slots=True)
class Invariant:
    """A claim, and how it is known."""

    text: str
    kind: Kind | Literal["throws"] | None = None
    java: str | None = None
    evidence: Evidence = "stated"
    confidence: float | None = None  # if predicted: the chance that it holds on every run
    samples: int | None = None  # if observed: the visits to its point
    counterexample: dict[str, Any] | None = None  # if refuted
    assume: bool | None = None  # on input to `prove`: take this as given
    assumes: list[str] | None = None  # if proved: what the proof takes as given
    unless: str | None = None  # what a proof could not rule out, such as "overflow"
    routine: bool | None = None  # true, but no news to a reader, who sees it only on request
    incidental: bool | None = None  # it describes the runs so far, and a new one may break it
    unchecked: str | None = None  # why `check` has no verdict on it, such as "not reached"
    when: str | None = None  # of an exception contract: its condition on entry, in Java
    exception: str | None = None  # and the class that is thrown
    line: int | None = None  # of a contract in the source, which each run reads from there anew
    display: str | None = field(default=None, compare=False)  # as the views show it; not stored
    # For the ranking, if it was measured: the wrong outcomes that the claim rejects. Not stored.
    catches: frozenset[Hashable] | None = field(default=None, repr=False, compare=False)

    @property
    def is_proved(self) -> bool:
        """With or without a proviso."""
        return self.evidence == "proved" or self.unless is not None

    @property
    def is_guess(self) -> bool:
        return self.evidence == "predicted" and not self.is_proved


@dataclass(slots=True)
class PointReport:
    kind: PointKind
    class_name: str
    method: str | None = None
    line: int = 0
    column: int | None = None
    signature: str | None = None
    # For a loop or a return: its source line without the layout, to find it again when lines move.
    anchor: str | None = None
    invariants: list[Invariant] = field(default_factory=list)
    parameters: list[str] | None = None  # their names, to follow one that is renamed
    header: str | None = field(default=None, compare=False)  # as the views show it; not stored

    @classmethod
    def of(cls, point: Point, invariants: list[Invariant]) -> PointReport:
        signature = point.method.signature if point.method else None
        names = [parameter.name for parameter in point.method.parameters] if point.method else []
        place = (point.kind, point.owner.path, point.method_name, point.line, point.column)
        return cls(*place, signature, anchor_of(point), invariants, names or None, header_of(point))


def header_of(point: Point) -> str:
    """The class or the method as its declaration starts, without the modifiers."""
    method, owner = point.method, point.owner
    if method is None:
        return f"{owner.kind} {owner.path}"
    if method.kind == "initializer":
        return f"{'static ' * method.is_static}initialiser of {owner.path}"
    parameters = ", ".join(f"{each.type} {each.name}" for each in method.parameters)
    inside = "" if owner.outer is None else f"{owner.name or '<anonymous>'}."
    name = owner.name if method.kind == "constructor" else f"{method.result} {inside}{method.name}"
    header = re.sub(r"\b(?:[a-z]\w*\.)+(?=[A-Z])", "", f"{name}({parameters})")
    return re.sub(r"\[\](?= \S+$)", "...", header) if method.is_variadic else header


def anchor_of(point: Point) -> str | None:
    if point.statement is None:
        return None
    first_line = (point.statement.node.text or b"").partition(b"\n")[0]
    return " ".join(first_line.decode().split())


@dataclass(slots=True)
class FileReport:
    path: str
    points: list[PointReport] = field(default_factory=list)
    source: str | None = field(default=None, repr=False, compare=False)  # for views; not stored


@dataclass(slots=True)
class Run:
    """One run of the program. `failure` says why it did not end well, if it did not."""

    name: str
    failure: str | None = None


@dataclass(slots=True)
class Finding:
    """A bug, with the Java statements that show it."""

    class_name: str
    method: str
    kind: Literal["crash", "hang", "assert", "law"]
    reproducer: list[str]
    exception: str | None = None
    signature: str | None = None
    path: str | None = None
    line: int | None = None
    message: str | None = None
    when: str | None = None  # a condition on entry under which it happens, in Java


@dataclass(slots=True)
class KnownClass:
    """A class as it was when the report was saved, by which a method is later seen to be new."""

    class_name: str  # with its package
    methods: list[str]  # their signatures


@dataclass(slots=True)
class Report:
    files: list[FileReport] = field(default_factory=list)
    runs: list[Run] | None = None
    gone: list[FileReport] | None = None  # given points that the code no longer has
    outgrown: list[FileReport] | None = None  # incidental invariants that `check` saw broken
    problems: list[str] | None = None  # why `check` cannot pass, even if nothing is refuted
    findings: list[Finding] | None = None
    known: list[KnownClass] | None = None

    def invariants(self) -> Iterator[tuple[FileReport, PointReport, Invariant]]:
        for file in self.files:
            for point in file.points:
                for invariant in point.invariants:
                    yield file, point, invariant

    def with_other_files(self, earlier: Report) -> Report:
        """This report, and the earlier one's files that still exist but were not asked about."""
        own = {os.path.realpath(file.path) for file in self.files}
        order = {file.path: position for position, file in enumerate(earlier.files)}
        others = [
            file
            for file in earlier.files
            if os.path.isfile(file.path) and os.path.realpath(file.path) not in own  # noqa: PTH113
        ]
        files = sorted([*self.files, *others], key=lambda file: order.get(file.path, len(order)))
        return replace(self, files=files, known=self.known or earlier.known)

    def to_json(self, for_views: bool = False) -> str:
        """Each part has a line of its own, so that a saved report can be reviewed and merged.

        A cache keeps the wording `for_views` too, which would else be worked out from the source.
        """
        return _laid_out({"version": REPORT_VERSION, **_stored(self, for_views)}, "", for_views)

    @classmethod
    def load(cls, path: StrPath) -> Report:
        from pydantic import TypeAdapter, ValidationError

        data = _read_json(path)
        if not isinstance(data, dict) or "files" not in data:
            raise TasseoError(f'{path}: not a report: it has no "files".')
        if (version := data.pop("version", REPORT_VERSION)) not in (REPORT_VERSION, "1"):
            raise TasseoError(
                f"{path}: the report has version {version!r}, and this release reads "
                f"version {REPORT_VERSION}. Upgrade Tasseo."
            )
        for part, stored, place in _parts(cls, data, ""):
            known = list(map(_key, _stored_fields(part, False)))
            if unknown := [key for key in stored if key not in known and key not in _WORDING]:
                raise TasseoError(f"{path}: {_unknown_key(unknown[0], known, place)}")
            if part is Invariant and "when" in stored:
                stored.setdefault("text", f"throws {stored.get('exception')} when {stored['when']}")
            if "class" in stored:
                stored["class_name"] = stored.pop("class")
        try:
            return TypeAdapter(cls).validate_python(data)
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in first["loc"])
            place = place.replace("class_name", "class").lstrip(".")
            raise TasseoError(f"{path}: {place}: {first['msg']}.") from None


# The fields that hold lists of further parts.
_LISTS: dict[str, type] = {
    "files": FileReport,
    "gone": FileReport,
    "outgrown": FileReport,
    "runs": Run,
    "known": KnownClass,
    "findings": Finding,
    "points": PointReport,
    "invariants": Invariant,
}


_WORDING = ("display", "header")


@cache
def _stored_fields(part: type, for_views: bool) -> list[str]:
    return [f.name for f in fields(part) if f.compare or (for_views and f.name in _WORDING)]


def _key(name: str) -> str:
    return "class" if name == "class_name" else name


def _stored(part: Any, for_views: bool) -> dict[str, Any]:
    """A part of a report as JSON has it: no empty fields but `java`."""
    return {
        _key(name): value
        for name in _stored_fields(part.__class__, for_views)
        if (value := getattr(part, name)) is not None or name == "java"
    }


def _laid_out(stored: dict[str, Any], indent: str, for_views: bool) -> str:
    lists = [key for key in stored if key in _LISTS and stored[key]]
    pieces = [json.dumps({key: stored[key] for key in stored if key not in lists})[1:-1]]
    for key in lists:
        parts = (_stored(part, for_views) for part in stored[key])
        lines = (f"{indent} {_laid_out(part, f'{indent} ', for_views)}" for part in parts)
        pieces.append(f'"{key}": [\n' + ",\n".join(lines) + f"\n{indent}]")
    return f"{{{', '.join(pieces)}}}"


def _parts(part: type, stored: Any, place: str) -> Iterator[tuple[type, dict[str, Any], str]]:
    """The objects of a stored report. Whatever else stands there is left for validation to name."""
    if not isinstance(stored, dict):
        return
    yield part, stored, place
    for key, items in stored.items():
        for index, item in enumerate(items) if key in _LISTS and isinstance(items, list) else ():
            yield from _parts(_LISTS[key], item, f"{place}{key}[{index}].")


def _unknown_key(key: str, known: list[str], place: str) -> str:
    """A misspelt key would hide what it holds, and a check would pass without it."""
    from difflib import get_close_matches

    guesses = get_close_matches(key, known, n=1)
    advice = f'Did you mean "{guesses[0]}"?' if guesses else f"The keys are {', '.join(known)}."
    problem = f"unknown key {json.dumps(key[:80])}. {advice}"
    return f"{place[:-1]}: {problem}" if place else problem


def _read_json(path: StrPath) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not a JSON number")

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise ValueError(f"an object has the key {json.dumps(key[:80])} twice")
        return found

    try:
        if Path(path).stat().st_size > MAX_REPORT_BYTES:
            raise TasseoError(f"{path}: larger than the limit of {MAX_REPORT_BYTES:,} bytes.")
        # Deleting a list's last line leaves a comma behind.
        data = re.sub(rb",(?=[ \t\r]*\n\s*\])", b"", Path(path).read_bytes())
        return json.loads(data, parse_constant=refuse, object_pairs_hook=without_repeats)
    except OSError as error:
        raise TasseoError(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise TasseoError(f"{path}: not UTF-8 text, which JSON has to be.") from None
    except RecursionError:
        raise TasseoError(f"{path}: not a JSON report: it is nested too deeply.") from None
    except ValueError as error:
        raise TasseoError(f"{path}: not a JSON report: {error}.") from None
