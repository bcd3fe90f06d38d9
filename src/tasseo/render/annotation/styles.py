"""Which invariants are written, and in which style."""

from collections.abc import Callable, Container
from typing import Literal

from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.report import Invariant
from tasseo.render.annotation.asserts import write_asserts
from tasseo.render.annotation.comments import write_comments
from tasseo.render.annotation.draft import Draft
from tasseo.render.annotation.frames import assignable
from tasseo.render.annotation.guards import follows_from_header
from tasseo.render.annotation.javadoc import write_javadoc
from tasseo.render.annotation.jml import clause_of, write_jml
from tasseo.render.annotation.modifiers import Mentions

Style = Literal["javadoc", "jml", "assert", "comment", "nullness"]
WeakestEvidence = Literal["proved", "observed", "predicted"]

DEFAULT_EVIDENCE: dict[Style, WeakestEvidence] = {
    "comment": "predicted",
    "jml": "observed",
    "assert": "observed",
    "javadoc": "proved",
}
_ADMITTED: dict[WeakestEvidence, tuple[str, ...]] = {
    "proved": ("proved",),
    "observed": ("proved", "observed"),
    "predicted": ("proved", "observed", "predicted", "stated"),
}


def is_admitted(invariant: Invariant, weakest: WeakestEvidence) -> bool:
    """What the user told the prover to assume is written too, since its proofs rest on that."""
    is_premise = bool(invariant.assume) and invariant.evidence != "refuted"
    return is_premise or invariant.evidence in _ADMITTED[weakest]


def drafts(
    files: list[FileGoals],
    style: Style,
    is_wanted: Callable[[Goal], bool],
    proved_at_guard: Container[Goal] = (),
) -> list[Draft]:
    """For each file, the lines that state the wanted goals."""

    def at_guard(goal: Goal) -> bool:
        return goal in proved_at_guard or follows_from_header(goal.claim, goal.point.statement)

    chosen = [
        {
            point: wanted
            for point in file.points
            if (wanted := list(filter(is_wanted, file.goals.get(point, ()))))
        }
        for file in files
    ]
    in_jml = (
        goal for file in chosen if style == "jml" for goals in file.values() for goal in goals
    )
    mentions = Mentions(
        goal
        for goal in in_jml
        if goal.invariant.kind == "throws" or clause_of(goal) or assignable(goal)
    )
    found = [Draft(file.unit) for file in files]
    for draft, goals in zip(found, chosen, strict=True):
        if style == "jml":
            write_jml(draft, goals, at_guard, mentions)
        elif style == "assert":
            write_asserts(draft, goals)
        elif style == "javadoc":
            write_javadoc(draft, goals)
        else:
            write_comments(draft, goals)
    return found
