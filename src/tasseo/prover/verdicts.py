"""Recording how far each goal got: proved, proved from premises, or true unless something is so."""

from __future__ import annotations

from tasseo.analysis.provisos import CALLBACKS, CUSTOM_COLLECTIONS, OVERRIDING, UNLAWFUL_KEYS
from tasseo.invariants.claims import Compare
from tasseo.invariants.goals import Goal
from tasseo.prover.candidates import Candidate, Candidates
from tasseo.prover.houdini import Houdini

OVERFLOW = "overflow"
# The order in which they are taken away, which is that of a goal's chance to do without them.
_PROVISOS = (CALLBACKS, CUSTOM_COLLECTIONS, OVERRIDING, UNLAWFUL_KEYS)


def record(houdini: Houdini, candidates: Candidates) -> None:
    """Takes away one kind of help after another, and notes what each goal last stood on."""
    verdicts = {c: c.verdict for c in candidates.all if c.verdict and not c.is_assumed}
    stages = []
    for proviso in sorted(candidates.provisos, key=lambda c: _PROVISOS.index(c.premise or "")):
        given = set(houdini.standing)
        houdini.drop([proviso])
        houdini.settle()
        stages.append((proviso, given, given - houdini.standing))
    unless_overflow = set(houdini.standing)
    houdini.mind_overflow()
    houdini.settle()
    with_premises = set(houdini.standing)
    houdini.drop(each for each in candidates.all if each.premise)
    houdini.settle()
    conditional = [
        each for each in verdicts if each in with_premises and each not in houdini.standing
    ]
    premises = houdini.premises(conditional, with_premises)
    for candidate, invariant in verdicts.items():
        if candidate.never in with_premises:
            continue
        if candidate in with_premises:
            invariant.evidence = "proved"
            invariant.confidence = invariant.samples = invariant.counterexample = None
            used = premises[candidate].premises if candidate in premises else []
            invariant.assumes = list(dict.fromkeys(e.premise for e in used if e.premise)) or None
        elif candidate in unless_overflow:
            invariant.unless = OVERFLOW
    for proviso, given, fallen in stages:
        # A person's claim gets no such verdict, and a mere guess is not worth the questions.
        goals = [c for c in verdicts if c in fallen and c.is_proposed]
        # Z3 names more of what it was given than it needs, so we first give it the least.
        alone = houdini.premises(goals, with_premises | {proviso})
        found = {each: set[str]() for each in goals if alone[each].is_whole}
        found |= _doubts(houdini, [c for c in goals if c not in found], given, candidates.provisos)
        for candidate, doubts in found.items():
            verdicts[candidate].unless = " or ".join(sorted({proviso.premise or "", *doubts}))
    _write_java([each.goal for each in candidates.all if each.goal and each in with_premises])


def _doubts(
    houdini: Houdini, goals: list[Candidate], given: set[Candidate], provisos: list[Candidate]
) -> dict[Candidate, set[str]]:
    """What the proof of each goal from the `given` rests on."""
    exact = houdini.premises(goals, given)
    wrapping = [each for each in goals if not exact[each].is_whole]
    supports = exact | houdini.premises(wrapping, given, ignores_overflow=True)
    doubts = {
        goal: {c.premise or "" for c in support.premises if c in provisos}
        for goal, support in supports.items()
    }
    for goal in wrapping:
        doubts[goal].add(OVERFLOW)
    return doubts


def _write_java(proved: list[Goal]) -> None:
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
