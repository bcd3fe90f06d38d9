"""The claims that are put to the judge: the proposer's, and the network's guesses."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tasseo.invariants.claims import Claim
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.predictor.scorer import MAX_CONFIDENCE, Predictions
from tasseo.proposer.proposals import Proposal, proposals
from tasseo.proposer.signs import sort_of

# The explorer judges no claim at these points, so one there is taken for a claim at a like point.
_LIKE = {"return": "exit", "class": "object"}
_ACCESS = ("public", "protected", "private")


@dataclass(eq=False, slots=True)
class Case:
    """`signs` are what its source knows of the claim. One from the corpus has no `origin`."""

    place: Point
    source: str  # such as "path throws", with the kind of point where that is not implied
    text: str
    signs: frozenset[str]
    origin: Proposal | Claim | None = None


def proposed(file: Vocabularies) -> Iterator[Case]:
    for point, proposal in proposals(file.points, file.facts):
        source = "documented" if proposal.is_documented else "path"
        source += " throws" if proposal.exception else f" {proposal.point}"
        yield Case(point, source, proposal.invariant().text, proposal.signs, proposal)


def guessed(guesses: Predictions) -> Iterator[Case]:
    for point, claims in guesses.items():
        for claim, confidence in claims.items():
            kind = "unchanged" if _is_unchanged(claim) else _LIKE.get(point.kind, point.kind)
            signs = frozenset(_signs(claim, min(confidence, MAX_CONFIDENCE)))
            yield Case(point, f"guess {kind}", claim.text, signs, claim)


def access_of(modifiers: frozenset[str]) -> str:
    return next((each for each in _ACCESS if each in modifiers), "package")


def _is_unchanged(claim: Claim) -> bool:
    left, _, right = claim.text.partition(" == ")
    return right == f"orig({left})"


def _signs(claim: Claim, confidence: float) -> Iterator[str]:
    yield f"odds {round(math.log(confidence / (1 - confidence)))}"
    yield f"kind {claim.kind}"
    yield f"{claim.kind} {getattr(claim, 'op', '')} {' '.join(map(_shape, claim.terms))}"
    for term in claim.terms:
        yield f"depth {term.depth}"
        for variable in filter(None, (each.variable for each in term.walk())):
            yield f"{variable.role} {sort_of(variable.type)}"
            if variable.role in ("field", "static"):
                modifiers, start = variable.modifiers, variable.initializer
                yield f"{variable.role} {access_of(modifiers)} {'final' in modifiers}"
                yield f"{variable.role} starts as {start.type if start else 'nothing'}"


def _shape(term: Term) -> str:
    if term.op == "constant":
        return term.text if term.value in (None, -1, 0, 1) else "constant"
    root = term.root
    role = "result" if root.name == "return" else root.variable.role if root.variable else "this"
    return f"{'old ' if term.old else ''}{term.op}-of-{role}"
