"""What to evaluate for each goal, in Java with `\\old` and `\\result`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from tasseo.checker.run_writer import RunWriter, is_hidden
from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Implication, JavaExpression, OneValue
from tasseo.invariants.goals import Goal
from tasseo.invariants.java_terms import InexpressibleError, primitive_of
from tasseo.invariants.terms import AGGREGATES, Sort, Term, unshift
from tasseo.invariants.user_java import values_in
from tasseo.runtime.probes import CHECK

# Parts of a formula that its author did not write, and would not know in a counterexample.
_MACHINERY = re.compile(r"\b(tasseo\.recorder|java\.util\.stream)\.|\.stream\(\)")


@dataclass(eq=False)
class Trial:
    goal: Goal
    mode: Literal["HOLDS", "SAME_OBJECT", "SAME_VALUE"]
    formula: str  # true if the claim holds; for the other modes, the value that must not change
    excuse: str  # true at a visit of which the claim says nothing; empty if there can be none
    shown: dict[str, str]  # the values that a counterexample gives, by their names
    is_costly: bool  # whether its cost grows with the data

    @property
    def formulas(self) -> list[str]:
        return [each for each in (self.formula, self.excuse, *self.shown.values()) if each]


def trial_of(goal: Goal) -> Trial | None:
    """None for a claim that has no Java form, such as a quantifier without a range."""
    claim, write = goal.claim, RunWriter(goal.point).write
    is_costly = any(term.is_sequence or term.op in AGGREGATES for term in claim.terms)
    if isinstance(claim, JavaExpression):
        return _trial_of_expression(goal, claim)
    if isinstance(claim, Implication):  # whose excuses are inside
        java = claim.java() and write(claim.formula("java"))
        return Trial(goal, "HOLDS", java, "", _shown(goal), is_costly) if java else None
    excuse = " || ".join(map(write, tree.excuses(claim.terms)))
    if isinstance(claim, OneValue):
        is_object = claim.term.sort is Sort.REFERENCE
        mode: Literal["SAME_OBJECT", "SAME_VALUE"] = "SAME_OBJECT" if is_object else "SAME_VALUE"
        return Trial(goal, mode, write(claim.term), excuse, _shown(goal), is_costly)
    # A stray index refutes a claim. An element's throws, which says more than a test of it would.
    formula = write(
        tree.all_of(*tree.in_range(claim.terms, ["slice"]), claim.formula("java", None))
    )
    return Trial(goal, "HOLDS", formula, excuse, _shown(goal), is_costly)


def _trial_of_expression(goal: Goal, claim: JavaExpression) -> Trial | None:
    writer = RunWriter(goal.point)
    is_plain = claim.is_plain_java and not any(
        is_hidden(t, goal.point) for t in claim.parsed.walk()
    )
    try:
        formula = (is_plain and claim.java()) or writer.write(claim.parsed)
    except InexpressibleError:
        return None
    values = (each for each in values_in(formula, goal.point) if not _MACHINERY.search(each))
    shown = {value: value for value in values} | writer.shown
    if goal.invariant.kind == "throws":  # a condition that cannot be evaluated does not hold
        formula = f"{CHECK}.isTrueOrThrows(() -> {formula})"
    return Trial(goal, "HOLDS", formula, "", shown, is_costly="(" in formula)


def _shown(goal: Goal) -> dict[str, str]:
    """The claim's terms, and the indices and sequences that they are derived from."""
    shown: dict[str, str] = {}

    def add(term: Term) -> None:
        term = unshift(term)[0]
        if term.is_sequence:
            shown[term.text] = RunWriter(goal.point).array(term, primitive_of(term))
        elif term.op != "constant":
            shown[term.text] = RunWriter(goal.point).write(term)
        if term.op in ("element", "slice", *AGGREGATES):
            for part in term.args:
                add(part)

    for term in goal.claim.terms:
        add(term)
    return shown
