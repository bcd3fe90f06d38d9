"""The source's own `assert` statements, as points of a report."""

from tasseo.invariants.goals import FileGoals
from tasseo.invariants.report import Invariant, PointReport
from tasseo.java.code import walk
from tasseo.java.declarations import Unit
from tasseo.java.model import Assert
from tasseo.java.points import Point
from tasseo.java.syntax import parts_of, text_of


def has_asserts(unit: Unit) -> bool:
    return any(isinstance(each, Assert) for method in unit.methods for each in walk(method.body))


def add_asserts(file: FileGoals) -> dict[Assert, Invariant]:
    """Gives the file a point for each, and returns the invariants on which to record verdicts."""
    found = {}
    lines = file.unit.source.text.encode(errors="replace").split(b"\n")
    for method in file.unit.methods:
        for statement in (each for each in walk(method.body) if isinstance(each, Assert)):
            row, offset = statement.node.start_point
            column = len(lines[row][:offset].decode(errors="replace")) + 1
            written = text_of(parts_of(statement.node)[0])
            found[statement] = Invariant(" ".join(map(str.strip, written.split("\n"))))
            point = Point(file.unit, "assert", method.owner, row + 1, column, method)
            file.asserts.append(PointReport.of(point, [found[statement]]))
    return found
