"""One version of an open file, with its predictions.

Predicting a whole file takes too long for a keystroke. So after an edit only the changed methods
are predicted, among a few related ones, and the others keep what they had. Such a snapshot is
provisional, and the server replaces it with a whole one when typing pauses.

Proofs come later still. An edit anywhere may void one, so its line then stays as a guess until it
has been proved again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace

from tasseo.api.predict import predict_shown
from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Invariant
from tasseo.java.declarations import Unit
from tasseo.java.model import Method
from tasseo.java.points import Point, find_points
from tasseo.java.program import Program
from tasseo.java.source import MAX_SOURCE_BYTES, Source, as_parsed

# An edited method is predicted with at most this many relatives, and this many expressions in all.
# More take the predictor past 100 ms in a class with many fields.
MAX_RELATIVES = 2
MAX_EXPRESSIONS = 150


@dataclass
class Snapshot:
    text: str  # as the editor has it
    unit: Unit | None = None  # None if nothing parses
    invariants: dict[Point, list[Invariant]] = field(default_factory=dict)
    is_provisional: bool = False
    # The invariants by what identifies their points while other code is edited.
    remembered: dict[Hashable, list[Invariant]] = field(default_factory=dict)
    program: Program | None = None
    has_met_prover: bool = False  # so that `remembered` has lines which no prediction gives

    def with_proofs(self, proved: FileReport) -> Snapshot:
        found = {(each.kind, each.line, each.column): each.invariants for each in proved.points}
        invariants = {p: found.get((p.kind, p.line, p.column), []) for p in self.invariants}
        doubted = {
            key: [
                replace(each, evidence="predicted", unless=None, assumes=None, line=None)
                for each in invariants[point]
                if each.line is None
            ]
            for point, key in _keys(list(invariants))
        }
        remembered = self.remembered | doubted if self.unit and self.unit.error_lines else doubted
        return Snapshot(self.text, self.unit, invariants, False, remembered, self.program, True)

    @classmethod
    def of(cls, text: str, earlier: Snapshot | None = None, path: str | None = None) -> Snapshot:
        """With its `path` on disk, the file sees its neighbours as they are saved."""
        known = earlier.remembered if earlier else {}
        has_met_prover = earlier is not None and earlier.has_met_prover
        if len(text) > MAX_SOURCE_BYTES:
            return cls(text)
        source = Source(path or "", as_parsed(text))
        # While typing goes on, the folders need not be searched again.
        known_program = earlier.program if earlier and earlier.is_provisional else None
        program = known_program or Program([source.path], is_on_disk=path is not None)
        program = program.with_source(source)
        try:
            unit = program.unit(source.path)
        except TasseoError:
            return cls(text, remembered=known, has_met_prover=has_met_prover)
        keys = dict(_keys(find_points(unit)))
        changed = {point.method for point, key in keys.items() if key not in known}
        context = set(unit.methods) if None in changed or not known else _context(unit, changed)
        is_provisional = context != set(unit.methods)
        fresh = _predicted(unit, context) if context else {}
        invariants = {
            point: known[key]
            if (is_provisional or has_met_prover) and key in known
            else fresh.get((point.kind, point.line, point.column), [])
            for point, key in keys.items()
        }
        remembered = {key: invariants[point] for point, key in keys.items()}
        # A half-typed method may hide others for a moment, and they come back unchanged.
        remembered = known | remembered if unit.error_lines else remembered
        return cls(text, unit, invariants, is_provisional, remembered, program, has_met_prover)


def _keys(points: list[Point]) -> Iterator[tuple[Point, Hashable]]:
    counts: Counter[Method] = Counter()
    for point in points:
        method = point.method
        if method is None:
            yield point, (point.kind, point.owner.path, tuple(point.owner.fields))
            continue
        counts[method] += 1
        code = point.statement if method.kind == "initializer" and point.statement else method
        yield point, (point.owner.path, hash(code.node.text), counts[method])


def _context(unit: Unit, changed: set[Method | None]) -> set[Method]:
    """The changed methods, and as many of those that say most about them as time allows."""
    methods = list(unit.methods)
    edited = [method for method in methods if method in changed]
    if edited and sum(len(method.expressions) for method in methods) <= MAX_EXPRESSIONS:
        return set(methods)
    called = {each.method for method in edited for each in method.expressions}
    owners = {method.owner for method in edited if not method.is_static}
    callers = [m for m in methods if any(e.method and e.method in changed for e in m.expressions)]
    builders = [m for m in methods if m.owner in owners and m.kind != "method"]
    chosen, room = set(edited), MAX_EXPRESSIONS - sum(len(m.expressions) for m in edited)
    for relative in (*callers[:1], *builders[:1], *(m for m in methods if m in called)):
        has_room = len(relative.expressions) <= room and len(chosen) < len(edited) + MAX_RELATIVES
        if has_room and relative not in chosen:
            chosen.add(relative)
            room -= len(relative.expressions)
    return chosen


def _predicted(unit: Unit, context: set[Method]) -> dict[Hashable, list[Invariant]]:
    """Predictions by place, made as if the methods outside the context were abstract."""
    bodies = {method: method.body for method in unit.methods if method not in context}
    for method in bodies:
        method.body = None
    try:
        report = predict_shown(unit)
    finally:
        for method, body in bodies.items():
            method.body = body
    return {(point.kind, point.line, point.column): point.invariants for point in report.points}
