"""Proving a file's goals, and recording in each invariant how far that got."""

from __future__ import annotations

import logging
from collections.abc import Iterator

from tasseo.analysis.exposure import Exposure
from tasseo.invariants.claims import Compare
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.java.model import Block, Method
from tasseo.java.points import shows_object
from tasseo.java.syntax import line_of
from tasseo.java.types import VOID
from tasseo.prover.candidates import Candidate, Candidates, Site
from tasseo.prover.disguises import disguise_of
from tasseo.prover.footprints import Footprints
from tasseo.prover.houdini import Houdini
from tasseo.prover.machine import TooLargeError
from tasseo.prover.program import Program
from tasseo.prover.verifier import Verifier, check_anywhere
from tasseo.symbolic.solver import new_context

log = logging.getLogger(__name__)


def prove_file(file: FileGoals, seconds: float, exposure: Exposure | None = None) -> None:
    """`seconds` is the solver's processor time for each method."""
    path = file.unit.source.path
    if disguise := disguise_of(file.unit):
        log.warning(f"{path}: {disguise}, so nothing in this file is proved.")
    elif any(file):
        houdini, candidates = _set_up(file, seconds, exposure)
        _record(houdini, candidates)
        if houdini.is_out_of_time:
            log.warning(f"{path}: the solver ran out of time; --timeout gives it more.")
        return
    for goal in file:
        _withdraw(goal)


def _set_up(
    file: FileGoals, seconds: float, exposure: Exposure | None
) -> tuple[Houdini, Candidates]:
    footprints = Footprints(Program(file.unit, exposure=exposure))
    candidates = Candidates(file, footprints)
    sites: list[Site] = []
    unchecked: set[Candidate] = set()
    for method in _procedures(footprints.program):
        found = _sites_of(method, footprints, candidates)
        sites += found or []
        owed = set(_owed_by(method, candidates)) if found is None else set()
        unchecked |= owed
        if any(each.goal for each in owed):
            log.warning(
                f"{file.unit.source.path}:{line_of(method.node)}: nothing is proved of "
                f"{method.name}, which is too large or uses Java that the prover does not model."
            )
    for class_ in file.unit.classes:
        sites += check_anywhere(footprints, candidates, class_)
        # With no method to check it on entry, nothing would tell that others can break it.
        if not any(m.kind == "method" and m.body and shows_object(m) for m in class_.methods):
            unchecked.update(set(candidates.at(class_, "object")) - candidates.kept)
    # What no site checks is at a point that the code never reaches, and nothing is claimed of it.
    checked = {candidate for site in sites for candidate in site.failures} - unchecked
    hopeful = [each for each in candidates.all if each.is_assumed or each in checked]
    return Houdini(sites, hopeful, new_context(), seconds), candidates


def _procedures(program: Program) -> Iterator[Method]:
    """The code that is verified on its own. An instance initialiser is part of its constructors."""
    yield from (m for m in program.methods if m.kind != "initializer" or m.is_static)
    for class_ in program.unit.classes:
        if program.initializer(class_, is_static=True) is None:
            static = frozenset({"static"})
            empty = Method("<clinit>", "initializer", class_, class_.node, static, [], VOID)
            empty.body = Block(class_.node, [])
            yield empty


def _parts(method: Method, program: Program) -> list[Method]:
    first = program.initializer(method.owner, False) if method.kind == "constructor" else None
    return [method, first] if first else [method]


def _sites_of(method: Method, footprints: Footprints, candidates: Candidates) -> list[Site] | None:
    if not footprints.program.opaque.isdisjoint(_parts(method, footprints.program)):
        return None
    try:
        return Verifier(footprints, candidates, method).verify()
    except (TooLargeError, RecursionError):
        return None


def _owed_by(method: Method, candidates: Candidates) -> Iterator[Candidate]:
    """All that the method would have had to show."""
    program = candidates.program
    yield from candidates.at(method.owner, "class")
    yield from candidates.at(method.owner, "object")
    for part in _parts(method, program):
        yield from candidates.of_method(part)
        for each in part.expressions:
            if each.op in ("call", "new") and (callee := program.callee(each)) in program.closed:
                yield from candidates.at(callee, "entry")


def _record(houdini: Houdini, candidates: Candidates) -> None:
    """Takes away one kind of help after another, and notes what each goal last stood on."""
    houdini.settle()
    unless_overflow = set(houdini.standing)
    houdini.mind_overflow()
    houdini.settle()
    with_premises = set(houdini.standing)
    houdini.drop(each for each in candidates.all if each.premise)
    houdini.settle()
    goals = {each: each.goal for each in candidates.all if each.goal is not None}
    fallen = with_premises - houdini.standing
    conditional = [each for each in goals if each in fallen and not each.is_assumed]
    premises = houdini.premises(conditional, with_premises)
    for candidate, goal in goals.items():
        invariant = goal.invariant
        _withdraw(goal)
        if candidate.is_assumed:
            continue
        if candidate in with_premises:
            invariant.evidence = "proved"
            invariant.confidence = invariant.samples = invariant.counterexample = None
            used = sorted(premises.get(candidate, ()), key=lambda each: each.number)
            invariant.assumes = (
                list(dict.fromkeys(each.premise for each in used if each.premise)) or None
            )
        elif candidate in unless_overflow:
            invariant.unless = "overflow"
    _spell_excuses([goal for candidate, goal in goals.items() if candidate in with_premises])


def _withdraw(goal: Goal) -> None:
    """An old proof was of the code as it was then."""
    invariant = goal.invariant
    invariant.assumes = invariant.unless = None
    if invariant.evidence == "proved":
        invariant.evidence = "stated"


def _spell_excuses(proved: list[Goal]) -> None:
    """A proved claim's Java tests for null, unless it is also proved that there is none."""
    present = {
        (goal.point, goal.claim.left)
        for goal in proved
        if isinstance(goal.claim, Compare)
        and goal.claim.text == f"{goal.claim.left} != null"
        and not goal.invariant.assumes
        and not goal.invariant.assume
    }
    for goal in proved:
        inner = [each for term in goal.claim.terms for each in term.walk() if each.args]
        existing = {each for each in inner if (goal.point, each.args[0]) in present}
        goal.invariant.java = goal.claim.java(existing)
