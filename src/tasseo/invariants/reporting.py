"""From the claims made at a file's points to its part of a report."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from tasseo.invariants.claims import KINDS, Claim, Implication, OneValue
from tasseo.invariants.implication import is_equality
from tasseo.invariants.report import Evidence, FileReport, Invariant, PointReport
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.declarations import Unit
from tasseo.java.model import Loop, Method, Variable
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


@lru_cache(maxsize=4)  # a method's returns, of which there may be thousands, come in a row
def _mentioned_in(code: Loop | Method) -> set[Variable | None]:
    return {each.variable for each in code.expressions}


class Describer:
    """Turns claims at one point into a report's invariants.

    Terms in `existing` are known to have a value at every visit, so their Java needs no null test.
    """

    def __init__(
        self, vocabularies: Vocabularies, point: Point, existing: Container[Term] = ()
    ) -> None:
        self._point = point
        self._existing = existing
        self._untouched = vocabularies[point].untouched
        code = point.statement if isinstance(point.statement, Loop) else point.method
        self._mentioned = _mentioned_in(code) if code else None

    def invariant(self, claim: Claim, evidence: Evidence) -> Invariant:
        java = claim.java(self._existing)
        return Invariant(
            claim.text, claim.kind, java, evidence, routine=self._is_routine(claim) or None
        )

    def _is_routine(self, claim: Claim) -> bool:
        """Whether a reader would learn nothing from it."""
        point, terms = self._point, [term for term in claim.terms if term.op != "constant"]
        if isinstance(claim, Implication):
            return self._is_routine(claim.conclusion)
        if isinstance(claim, OneValue):
            return True
        if is_equality(claim) and self._untouched.get(terms[0]) == terms[1]:
            return True
        # That a method never returns null is news; that a loop's array exists is not.
        is_inside = point.kind == "loop" or (point.method is not None and point.method.is_main)
        if is_inside and claim.text.endswith("!= null"):
            return True
        return any(self._is_foreign(inner) for term in terms for inner in term.walk())

    def _is_foreign(self, term: Term) -> bool:
        """Whether this is state that the code at the point never looks at."""
        variable, method = term.variable, self._point.method
        if variable is None or self._mentioned is None or method is None:
            return False
        if variable.role in ("local", "parameter"):
            return (
                method.is_main and variable in method.parameters and variable not in self._mentioned
            )
        is_being_built = method.kind == "constructor" and term.depth == 1 and not term.old
        return variable not in self._mentioned and not (is_being_built and term.op == "field")


def file_report(unit: Unit, found: Mapping[Point, list[Invariant]]) -> FileReport:
    """The points in the order of the source, each with its invariants in the order of the kinds."""
    points = [
        PointReport.of(point, sorted(invariants, key=lambda each: KINDS.index(each.kind or "comp")))
        for point, invariants in found.items()
    ]
    points.sort(key=lambda point: (point.line, point.column))
    return FileReport(unit.source.path, points, unit.source.text)
