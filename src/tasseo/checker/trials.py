"""What to evaluate for each goal, in Java with `\\old` and `\\result`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tasseo.invariants import java_terms as java
from tasseo.invariants.claims import Claim, Implication, JavaExpression, OneValue
from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import AGGREGATES, Sort, Term, unshift
from tasseo.invariants.user_java import values_in


@dataclass(eq=False)
class Trial:
    goal: Goal
    mode: Literal["HOLDS", "SAME_OBJECT", "SAME_VALUE"]
    formula: str  # true if the claim holds; for the other modes, the value that must not change
    excuse: str  # true at a visit of which the claim says nothing; empty if there can be none
    shown: dict[str, str]  # the values that a counterexample gives, by their names
    is_dear: bool  # whether its cost grows with the data

    @property
    def formulas(self) -> list[str]:
        return [each for each in (self.formula, self.excuse, *self.shown.values()) if each]


def trial_of(goal: Goal) -> Trial | None:
    """None for the one claim that no visit can decide: `has only one value` in an implication."""
    claim = goal.claim
    if isinstance(claim, JavaExpression):
        shown = {value: value for value in values_in(claim.source, goal.point)}
        return Trial(goal, "HOLDS", claim.source, "", shown, is_dear="(" in claim.source)
    is_dear = any(term.is_sequence or term.op in AGGREGATES for term in claim.terms)
    if isinstance(claim, Implication):  # each side has its own excuses
        formula = claim.java()
        return Trial(goal, "HOLDS", formula, "", _shown(claim), is_dear) if formula else None
    excuse = " || ".join(java.excuses(claim.terms, ()))
    if isinstance(claim, OneValue):
        is_object = claim.term.sort is Sort.REFERENCE
        mode: Literal["SAME_OBJECT", "SAME_VALUE"] = "SAME_OBJECT" if is_object else "SAME_VALUE"
        return Trial(goal, mode, java.scalar(claim.term), excuse, _shown(claim), is_dear)
    # A stray index refutes a claim. An element's throws, which says more than a test of it would.
    slices = [inner for term in claim.terms for inner in term.walk() if inner.op == "slice"]
    formula = " && ".join([*java.bounds(slices), f"({claim.expression()})"])
    return Trial(goal, "HOLDS", formula, excuse, _shown(claim), is_dear)


def _shown(claim: Claim) -> dict[str, str]:
    """The claim's terms, and the indices and sequences that they are derived from."""
    shown: dict[str, str] = {}

    def add(term: Term) -> None:
        term = unshift(term)[0]
        if term.is_sequence:
            shown[term.text] = java.array(term, java.primitive_of(term))
        elif term.op != "constant":
            shown[term.text] = java.scalar(term)
        if term.op in ("element", "slice", *AGGREGATES):
            for part in term.args:
                add(part)

    for term in claim.terms:
        add(term)
    return shown
