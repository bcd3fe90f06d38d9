"""From the claims made at a file's points to its part of a report."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from tasseo.invariants.claims import KINDS, Claim
from tasseo.invariants.display import display
from tasseo.invariants.ranking import rank_found
from tasseo.invariants.report import Evidence, FileReport, Invariant, PointReport
from tasseo.invariants.terms import Term
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, shows_class, shows_object


class Hierarchy:
    """The claims made so far at a file's points, and what they tell of the points below them."""

    def __init__(self, points: Iterable[Point]) -> None:
        self.claims: dict[Point, list[Claim]] = {}
        self._inherited: dict[Point, list[Claim]] = {}
        self._of_class = {(p.owner, p.kind): p for p in points if p.method is None}

    def known(self, point: Point | None) -> list[Claim]:
        """The whole truth at a point."""
        return [*self.inherited(point), *self.claims.get(point, ())] if point else []

    def inherited(self, point: Point) -> list[Claim]:
        """What holds at the point by the claims of the points above it, which must be final."""
        if point not in self._inherited:
            self._inherited[point] = self._inherit(point)
        return self._inherited[point]

    def _inherit(self, point: Point) -> list[Claim]:
        above = self.known(point.parent)
        method = point.method
        if point.kind not in ("exit", "throw") or method is None:
            return above
        on_entry = [claim.rewritten(Term.at_entry) for claim in above]
        if point.kind == "throw":  # a method that throws may leave its object in any state
            return on_entry
        whole = self._of_class.get((point.owner, "object")) if shows_object(method) else None
        whole = whole or (
            self._of_class.get((point.owner, "class")) if shows_class(method) else None
        )
        return self.known(whole) + on_entry


class Describer:
    """Turns claims at one point into a report's invariants.

    Terms in `existing` are known to have a value at every visit, so their Java needs no null test.
    """

    def __init__(self, point: Point, existing: Container[Term] = ()) -> None:
        self._point = point
        self._existing = existing

    def invariant(self, claim: Claim, evidence: Evidence) -> Invariant:
        java, shown = claim.java(self._existing), display(claim, self._point)
        return Invariant(claim.text, claim.kind, java, evidence, display=shown)


def file_report(unit: Unit, found: Mapping[Point, list[Invariant]]) -> FileReport:
    """The points in the order of the source, each with its best invariants first."""
    for invariants in found.values():
        invariants.sort(key=lambda each: KINDS.index(each.kind) if each.kind in KINDS else -1)
    rank_found(unit, found)
    points = [PointReport.of(point, invariants) for point, invariants in found.items()]
    points.sort(key=lambda point: (point.line, point.column))
    return FileReport(unit.source.path, points, unit.source.text)


def with_proofs(predicted: FileReport, proved: FileReport) -> FileReport:
    """The prover's report, in which a method with no proved line to show keeps its predictions.

    The prover itself drops each contract that it cannot prove.
    """

    def subject(point: PointReport) -> object:
        is_alone = point.kind in ("loop", "assert")
        return _place(point) if is_alone else (point.class_name, point.method, point.signature)

    told = {
        subject(p) for p in proved.points for e in p.invariants if not (e.is_guess or e.routine)
    }
    points = {_place(each): each for each in proved.points}
    for point in (each for each in predicted.points if subject(each) not in told):
        others = points[_place(point)].invariants if _place(point) in points else []
        proofs = {each.text: each for each in others if not each.is_guess}
        lines = [
            replace(proofs.pop(each.text, each), routine=each.routine) for each in point.invariants
        ]
        points[_place(point)] = replace(point, invariants=[*lines, *proofs.values()])
    return replace(proved, points=sorted(points.values(), key=lambda e: (e.line, e.column or 0)))


def _place(point: PointReport) -> tuple[str, int, int | None]:
    return point.kind, point.line, point.column
