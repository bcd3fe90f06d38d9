"""Which facts from the top of a loop's body also hold when its guard fails."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tasseo.errors import TasseoError
from tasseo.invariants import terms
from tasseo.invariants.claims import Claim, Compare, linear_key
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.invariants.terms import Sort, Term
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import STEPS, Declare, Expr, Jump, Loop, Variable
from tasseo.java.points import Point, find_points
from tasseo.java.program import Program, read_unit
from tasseo.java.source import Source
from tasseo.java.syntax import descendants, text_of
from tasseo.java.type_names import BITS
from tasseo.runtime.splicing import Edit, edited

_BEFORE_THE_BODY = ("class", "object", "entry")


def proved_at_guard(
    file: FileGoals,
    program: Program,
    is_written: Callable[[Goal], bool],
    prove: Callable[[FileGoals], None],
) -> Iterator[Goal]:
    """The loop goals that hold at every test of the guard, given what is written above them.

    They are proved in a copy of the file whose guards have moved into their loops' bodies.
    """
    # Claims about sequences would take most of the solver's time, and seldom get proved.
    simple = [goal for goal in file if is_written(goal) and not _has_sequence(goal.claim)]
    asked = [goal for goal in simple if _is_movable(goal.point)]
    if all(follows_from_header(goal.claim, goal.point.statement) for goal in asked):
        return
    methods = {None, *(goal.point.method for goal in asked)}
    premises = [g for g in simple if g.point.kind in _BEFORE_THE_BODY and g.point.method in methods]
    unit = read_unit(_with_guards_inside(file.unit, {goal.point for goal in asked}), program)
    twin, twins = FileGoals(unit, find_points(unit)), {}
    in_methods = ([point for point in each.points if point.method] for each in (file, twin))
    copies = dict(zip(*in_methods, strict=True))
    wholes = {(point.kind, point.owner.path): point for point in twin.points if not point.method}
    for goal in premises + asked:
        copy = copies.get(goal.point) or wholes.get((goal.point.kind, goal.point.owner.path))
        if copy is None:
            continue
        invariant = Invariant(goal.claim.text, assume=copy.kind != "loop")
        with suppress(TasseoError):  # it may name a variable of the guard's own pattern
            twins[goal] = Goal(copy, parse_claim(goal.claim.text, copy), invariant)
            twin.goals.setdefault(copy, []).append(twins[goal])
    prove(twin)
    yield from (goal for goal, copied in twins.items() if copied.invariant.evidence == "proved")


def _has_sequence(claim: Claim) -> bool:
    return any(inner.is_sequence for term in claim.terms for inner in term.walk())


def _is_movable(point: Point) -> bool:
    loop = point.statement
    if not isinstance(loop, Loop) or loop.kind == "do" or loop.condition is None:
        return False
    parts = descendants(child_of(loop.node, "condition"))
    has_points = any(each.type in ("block", "class_body", "switch_block") for each in parts)
    return loop.condition.value is None and not has_points


def _with_guards_inside(unit: Unit, points: set[Point]) -> Source:
    """`while (g) body` becomes `while (true) { if (!(g)) break; body }`."""
    edits = []
    for node in (point.statement.node for point in points if point.statement):
        guard, body = child_of(node, "condition"), child_of(node, "body")
        edits += [
            Edit(guard.start_byte, guard.end_byte, "(true)"),
            Edit(body.start_byte, body.start_byte, f"{{ if (!({text_of(guard)})) break; "),
            Edit(body.end_byte, body.end_byte, "}"),
        ]
    return Source(unit.source.path, edited(unit.source.text, edits))


def follows_from_header(claim: Claim, loop: Loop | Jump | None) -> bool:
    """Whether the guard cannot fail, or the claim bounds a counter by its start, as `i >= 0`."""
    if not isinstance(loop, Loop):
        return False
    if loop.kind != "each" and (loop.condition is None or loop.condition.value is True):
        return True
    if not isinstance(claim, Compare) or any(t.sort is not Sort.INTEGER for t in claim.terms):
        return False
    for declaration in loop.setup:
        if isinstance(declaration, Declare) and declaration.assignment is not None:
            counter, start = declaration.variable, declaration.assignment.args[1].value
            direction = _direction(counter, loop)
            if direction and isinstance(start, int):
                parts: list[tuple[int, Term]] = [(direction, terms.local(counter))]
                if claim.key == linear_key(parts, -direction * start, ">="):
                    return True
    return False


def _direction(counter: Variable, loop: Loop) -> int:
    """1 or -1 if only the header steps the counter, and the guard stops it short of wrapping."""
    writes = [each for each in loop.repeated if each.target and each.target.variable is counter]
    if len(writes) != 1 or writes[0] not in loop.updates or writes[0].op not in STEPS:
        return 0
    direction = STEPS[writes[0].op]
    return direction if _stops(loop.condition, counter, direction, is_whole=True) else 0


def _stops(guard: Expr | None, counter: Variable, direction: int, is_whole: bool = False) -> bool:
    if guard is None or len(guard.args) != 2:
        return False
    left, right = guard.args
    if guard.op == "&&":
        return _stops(left, counter, direction) or _stops(right, counter, direction)
    widths = {"int": ("int", "short", "char", "byte"), "long": tuple(BITS)}.get(
        counter.type.name, ()
    )
    if left.variable is not counter or right.type.name not in widths:
        return False
    # A counter that wrapped past `<=` would pass that guard, and so break the claim in the body.
    strict = "<" if direction > 0 else ">"
    return guard.op == strict or (is_whole and guard.op == f"{strict}=")
