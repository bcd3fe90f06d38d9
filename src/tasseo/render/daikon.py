"""The report in the layout of Daikon's own output, for the scripts and people that read that."""

from collections.abc import Iterator

from tasseo.invariants.report import FileReport, PointReport, Report
from tasseo.java.declarations import Unit
from tasseo.java.points import Point, find_points
from tasseo.render.binary_names import element_name, units_of
from tasseo.render.plain import inert
from tasseo.render.sheet import VERBS, describe

_RULE = "=" * 75
# In Daikon's order. It has no loop points, which are named here after its numbered exits.
_SUFFIXES = {
    "class": "CLASS",
    "object": "OBJECT",
    "entry": "ENTER",
    "loop": "LOOP{}",
    "assert": "ASSERT{}",
    "return": "EXIT{}",
    "exit": "EXIT",
    "throw": "THROWS",
}


def render_daikon(report: Report) -> str:
    """All the invariants, as Daikon hides none, but for those that were refuted."""
    units = units_of(report)
    sections = [each for file in report.files for each in _sections(file, units.get(file.path))]
    lines = []
    for name, point in sorted(sections, key=_order):
        lines += [_RULE, f"{name}:::{_SUFFIXES[point.kind].format(point.line)}"]
        lines += [each.text for each in point.invariants if each.evidence != "refuted"]
    for each in report.findings or ():  # which Daikon does not have
        lines += [_RULE, f"{each.class_name}.{each.signature or f'{each.method}()'}:::FINDING"]
        lines += [f"{VERBS[each.kind]}: {describe(each)}", *each.reproducer]
    return "".join(inert(line).replace("\n", " ") + "\n" for line in lines)


def _order(section: tuple[str, PointReport]) -> tuple[str, int, int]:
    name, point = section
    return name, list(_SUFFIXES).index(point.kind), point.line


def _sections(file: FileReport, unit: Unit | None) -> Iterator[tuple[str, PointReport]]:
    in_source = {(p.kind, p.line, p.column): p for p in find_points(unit)} if unit else {}
    for saved in file.points:
        point = in_source.get((saved.kind, saved.line, saved.column or 0))
        if unit is not None and point is not None:
            yield point_name(point, unit), saved
        elif saved.method is None:
            yield saved.class_name, saved
        else:
            yield f"{saved.class_name}.{saved.signature or f'{saved.method}()'}", saved


def point_name(point: Point, unit: Unit) -> str:
    """The point's class or method as Daikon names it, such as `pkg.Outer$Inner.f(int[])`."""
    method = point.method
    if method is None:
        return point.owner.binary_name
    types = [parameter.type for parameter in method.parameters]
    names = [(element_name(each, unit) or each.name) + "[]" * each.dimensions for each in types]
    return f"{point.owner.binary_name}.{method.name}({', '.join(names)})"
