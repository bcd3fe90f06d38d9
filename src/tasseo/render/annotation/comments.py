"""Invariants as comments, above the lines of their points."""

from tasseo.invariants.goals import Goal
from tasseo.java.declarations import child_of, members_of
from tasseo.java.points import Point
from tasseo.render.annotation.draft import Draft, Line


def write_comments(draft: Draft, goals: dict[Point, list[Goal]]) -> None:
    for point, found in goals.items():
        lines = [Line(f"// {_said(goal)}", goal.invariant) for goal in found]
        if point.method is None:
            owner = point.owner  # that of a compact source file has no line of its own
            draft.above_line_of(members_of(owner)[0] if owner.is_implicit else owner.node, lines)
        elif point.statement is not None:
            draft.above_line_of(point.statement.node, lines)
        elif point.kind == "return":
            draft.at_end(child_of(point.method.node, "body"), lines)
        else:
            draft.above_line_of(point.method.node, lines)


def _said(goal: Goal) -> str:
    is_contract = goal.invariant.kind == "throws"
    return goal.invariant.text if is_contract else f"{goal.point.kind}: {goal.claim.text}"
