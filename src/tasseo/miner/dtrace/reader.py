"""Turning Daikon's samples into the trace that the recorder would have written."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from tasseo.errors import TasseoError
from tasseo.invariants.terms import Sort, Term
from tasseo.java.model import FLOAT, Method
from tasseo.java.points import AT_EXIT, Point
from tasseo.miner.dtrace import spelling
from tasseo.miner.dtrace.records import Declaration, Sample, read_samples
from tasseo.miner.dtrace.spelling import NONSENSICAL
from tasseo.miner.plan import EXIT_TAKEN, Plan
from tasseo.miner.trace import TraceWriter

log = logging.getLogger(__name__)

MAX_NAMES_SHOWN = 3
_KINDS = {"ENTER": "entry", "EXIT": "exit", "THROWS": "throw", "LOOP": "loop"}
# Methods that javac writes: default constructors, an enum's own, lambdas and accessors.
_IMPLICIT = re.compile(r"\b(\w+)\.\1\(\)|\.(values|valueOf|\w*\$[\w$]*)\(")


class _UnknownError(Exception):
    """The sample does not tell a term's value."""


def convert(paths: Sequence[Path], plan: Plan, names: Mapping[Point, str], folder: Path) -> None:
    """Writes the samples into the folder as a trace, with a run for each file.

    `names` are Daikon's names for the points, up to the `:::`.
    """
    declarations: dict[str, Declaration] = {}
    with closing(TraceWriter(folder, plan)) as writer:
        converter = _Converter(plan, names, writer)
        for run, path in enumerate(sorted(paths, key=lambda each: ".dtrace" in each.name.lower())):
            writer.start_run(run)
            converter.calls.clear()
            for sample in read_samples(path, declarations):
                try:
                    converter.add(sample)
                except ValueError as error:
                    raise TasseoError(f"{path}:{sample.line}: a bad value: {error}") from None
    unknown = {each.name.partition(":::")[0] for each, at in converter.points.items() if not at}
    strays = sorted(name for name in unknown if not _IMPLICIT.search(name))
    shown = ", ".join(strays[:MAX_NAMES_SHOWN]) + (", ..." if strays[MAX_NAMES_SHOWN:] else "")
    if not any(converter.points.values()):
        problem = f"its samples are of other code: {shown}" if strays else "it holds no sample"
        raise TasseoError(f"{paths[-1]}: {problem}.")
    if strays:
        log.warning(f"The samples of code that is not in the sources are left out: {shown}")


def _simple(name: str) -> tuple[str, tuple[str, ...]]:
    """A method's name and its parameters' types, without the packages that we may not know."""
    method, _, types = name.rstrip(")").partition("(")
    return method, tuple(re.split(r"[.$]", each.strip())[-1] for each in types.split(",") if each)


class _Converter:
    def __init__(self, plan: Plan, names: Mapping[Point, str], writer: TraceWriter) -> None:
        self.points: dict[Declaration, Point | None] = {}
        # The calls that have not returned yet, by their entry and nonce.
        self.calls: dict[tuple[Point | None, str | None], list[Sample]] = defaultdict(list)
        self._plan = plan
        self._writer = writer
        self._names: dict[Term, str] = {}
        self._named: dict[object, list[Point]] = defaultdict(list)
        for point, name in names.items():
            self._named[_simple(name), point.kind].append(point)

    def add(self, sample: Sample) -> None:
        if sample.declaration not in self.points:
            self.points[sample.declaration] = self._find(sample.declaration.name)
        point, entry = self.points[sample.declaration], None
        if point is None or point.method is None:
            return
        if point.kind == "entry":
            self.calls[point, sample.nonce].append(sample)
        elif point.kind in AT_EXIT:
            pending = self.calls.pop((point.parent, sample.nonce), None)
            if not pending:
                return  # the trace began in the middle of this call
            entry = pending.pop()
            if pending:
                self.calls[point.parent, sample.nonce] = pending
        site = self._plan.sites[point.method] if point.kind != "loop" else None
        for each in next(e for e in site.events if point in e) if site else [point]:
            self._add_row(each, point.method, sample, entry)

    def _find(self, name: str) -> Point | None:
        match = re.fullmatch(r"(.*):::([A-Z]+)(\d*)", name)
        if match is None:
            return None
        (method, types), kind = _simple(match[1]), _KINDS.get(match[2])
        # The JVM passes an inner class's constructor its outer object, and an enum's two values.
        for skipped in range(3):
            for point in self._named.get(((method, types[skipped:]), kind), ()):
                is_constructor = point.method and point.method.kind == "constructor"
                is_nested = point.owner.kind == "enum" or point.owner.outer
                if (not skipped or (is_constructor and is_nested)) and (
                    kind != "loop" or str(point.line) == match[3]
                ):
                    return point
        return None

    def _add_row(self, point: Point, method: Method, now: Sample, entry: Sample | None) -> None:
        row: list[int | None] = []
        for column, term in enumerate(self._plan.columns[point]):
            try:
                if term is EXIT_TAKEN:
                    row.append(_exit_taken(now, method))
                else:
                    row.append(self._word(term, self._source(term, now, entry)))
            except _UnknownError:
                self._writer.give_up(point, column)
                row.append(None)
        self._writer.add_row(point, row)

    def _source(self, term: Term, now: Sample, entry: Sample | None) -> Sample:
        if entry is None or term.old:
            return entry or now
        # In a claim, a parameter is the object that was passed. Daikon records its value now.
        root = term.root
        if root.old and now.values.get(root.name) != entry.values.get(root.name):
            raise _UnknownError
        return now

    def _word(self, term: Term, sample: Sample) -> int | None:
        if term not in self._names:
            self._names[term] = spelling.variable_name(term)
        name, values = self._names[term], sample.values
        if name not in values:
            return _derived(term, values)
        if sample.declaration.representations[name] != spelling.representation(term):
            raise _UnknownError  # Chicory has the identities of a list's numbers, not their values
        if values[name] == NONSENSICAL or (
            values[name] == "null" and term.args and term.op != "field"
        ):
            return None
        if not term.is_sequence:
            return self._scalar(values[name], term)
        items = spelling.items_of(values[name])
        if NONSENSICAL in items and term.sort is not Sort.TEXT:
            raise _UnknownError
        return self._writer.pool([self._scalar(item, term) for item in items])

    def _scalar(self, spelled: str, term: Term) -> int:
        if term.type.unboxed == FLOAT:  # Chicory's `0.1` is the float, which is another double
            spelled = repr(float(np.float32(spelled)))
        if term.sort is not Sort.TEXT:
            return spelling.word_of(spelled, term.sort)
        is_null = spelled in ("null", NONSENSICAL)
        return 0 if is_null else self._writer.spell(spelling.unquoted(spelled))


def _derived(term: Term, values: dict[str, str]) -> int | None:
    """A size, which Daikon's files leave to be counted."""
    owner = spelling.variable_name(term.args[0]) if term.op == "size" else None
    for suffix in ("[..]", "[..].toString", ".toString") if owner else ():
        spelled = values.get(f"{owner}{suffix}")
        if spelled in (NONSENSICAL, "null"):
            return None
        if spelled is not None:
            return len(
                spelling.unquoted(spelled) if spelled[0] == '"' else spelling.items_of(spelled)
            )
    raise _UnknownError


def _exit_taken(sample: Sample, method: Method) -> int:
    """Which return the exit's line belongs to. Unless it is just one, the exits are not split."""
    line = int(sample.declaration.name.rpartition("EXIT")[2] or 0)
    spans = [range(jump.line, jump.node.end_point[0] + 2) for jump in method.returns]
    end = method.node.end_point[0] + 1
    spans += [range(end, end + 1)] if method.falls_off_end else []
    numbers = [number for number, span in enumerate(spans) if line in span or len(spans) == 1]
    if len(numbers) != 1:
        raise _UnknownError
    return numbers[0]
