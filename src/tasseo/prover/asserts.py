"""The source's own `assert` statements, as points of a report."""

from tasseo.invariants.goals import FileGoals
from tasseo.invariants.report import Invariant, PointReport
from tasseo.java.code import asserts_in
from tasseo.java.declarations import Unit
from tasseo.java.model import Assert
from tasseo.java.points import Point
from tasseo.java.syntax import parts_of, text_of


def has_asserts(unit: Unit) -> bool:
    return any(any(asserts_in(method.body)) for method in unit.methods)


def add_asserts(file: FileGoals) -> dict[Assert, Invariant]:
    """Gives the file a point for each, and returns the invariants on which to record verdicts."""
    found = {}
    for method in file.unit.methods:
        for statement in asserts_in(method.body):
            written = text_of(parts_of(statement.node)[0])
            found[statement] = Invariant(" ".join(map(str.strip, written.split("\n"))))
            point = Point(
                file.unit, "assert", method.owner, *file.unit.position(statement.node), method
            )
            file.asserts.append(PointReport.of(point, [found[statement]]))
    return found
