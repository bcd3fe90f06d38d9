"""Frames in the forms that asserts and the checkers of JML can take."""

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.footprint import Footprint
from tasseo.invariants.goals import Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.spelling import jml_text
from tasseo.invariants.terms import Sort, Term
from tasseo.java.points import Point, has_this, instance_state


def field_by_field(formula: Term, point: Point) -> Term:
    """The formula with just what its frame says of the fields of `this`."""
    if formula.op == "==>":
        return tree.binary(formula.args[0], "==>", field_by_field(formula.args[1], point))
    if formula.op == "&&" and any(each.op == "frame" for each in formula.args):
        return tree.all_of(*(field_by_field(each, point) for each in formula.args))
    if formula.op != "frame":
        return formula
    this = terms.this(point.owner, point.owner)
    may_be_this = any(each.op == "variable" and not each.type.dimensions for each in formula.args)
    is_deep = any(each.sort is Sort.REFERENCE for each in formula.args)
    kept = []
    for variable in instance_state(point.owner, point.owner):
        if (field := terms.field_of(this, variable)) not in formula.args:
            if "final" not in variable.modifiers:
                kept.append(field)
            elif variable.initializer and not is_deep:
                sizes = (each for each in terms.views(field) if each.op == "size")
                kept += [each for each in sizes if not each.is_fixed_by_owner]
    if may_be_this or not (kept and point.method and has_this(point.method, at_exit=False)):
        raise InexpressibleError
    tests = (("same" if each.sort is Sort.REAL else "==", each) for each in kept)
    return tree.all_of(*(tree.binary(each, op, each.at_entry()) for op, each in tests))


def assignable(goal: Goal) -> str | None:
    """The places for JML's `assignable`, which also covers the calls that end by an exception."""
    frame, method = goal.claim.meaning(), goal.point.method
    if frame.op != "frame" or goal.invariant.evidence != "proved" or method is None:
        return None
    written = {each for each in Footprint(method).written if each and each.owner}
    if method.kind != "method" or not written <= {each.variable for each in frame.args}:
        return None
    places = []
    for place in frame.args:
        name = jml_text(place)
        is_final = place.variable is not None and "final" in place.variable.modifiers
        if place.op != "variable" and not is_final:
            places.append(name)
        if place.sort is Sort.REFERENCE:
            places.append(f"{name}[*]" if place.type.dimensions else f"{name}.*")
    return ", ".join(places) or "\\nothing"
