"""Whether a guess clashes with another line, so that a reader could not believe both."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import NEGATED, Compare
from tasseo.invariants.footprint import without_getters
from tasseo.invariants.implication import Facts
from tasseo.invariants.terms import Term
from tasseo.invariants.throwing import entry_of, thrown_when
from tasseo.invariants.worth import Line


def is_contradicted(guess: Line, lines: Sequence[Line]) -> bool:
    """The lines are those of the guess's method, loop or class."""
    others = [each for each in lines if each is not guess]
    if guess.claim is None:
        return _has_other_outcome(guess, others)
    point = guess.point
    beside = [
        each
        for each in others
        if each.point is point or (point.kind, each.point.kind) == ("exit", "return")
    ]
    return _misses_null(guess) or any(_is_denied(guess, each) for each in beside if each.claim)


def _misses_null(guess: Line) -> bool:
    """Whether it compares a result that some `return null` gives."""
    claim, point = guess.claim, guess.point
    if not (isinstance(claim, Compare) and point.kind == "exit" and point.method):
        return False
    returned = (jump.value for jump in point.method.returns)
    gives_null = any(each and each.op == "literal" and each.value is None for each in returned)
    return gives_null and claim.left.name == "return" and claim.text != "return == null"


def _is_denied(guess: Line, other: Line) -> bool:
    """What is said of all calls is also denied by what is said of some."""
    claim = guess.claim
    if guess.premise in ("", other.premise) and any(
        _exclude(one, another) for one in guess.parts for another in other.parts
    ):
        return True
    if not isinstance(claim, Compare) or claim.left.is_sequence or other.claim is None:
        return False
    is_related = not set(claim.terms).isdisjoint(other.claim.terms)
    return is_related and Facts([other.claim]).implies(claim.negated)


def _exclude(one: Term, other: Term) -> bool:
    if "!" in (one.op, other.op):
        return one == tree.not_(other) or other == tree.not_(one)
    if one.op not in NEGATED or other.op not in NEGATED or one.args[0] != other.args[0]:
        return False
    first, second = one.args[1], other.args[1]
    if one.op == other.op == "==" and first.op == second.op == "constant":
        return first.value != second.value
    return first == second and NEGATED[one.op] == other.op


def _has_other_outcome(guess: Line, others: list[Line]) -> bool:
    """Whether a case of an exception contract returns, or throws another class, by a surer line."""
    rivals = [
        each
        for each in others
        if each.premise or each.invariant.exception not in (None, guess.invariant.exception)
        if not each.invariant.is_guess or _confidence(each) >= _confidence(guess)
    ]
    cases = _cases(guess) if rivals else set()
    return any(cases & _cases(each) for each in rivals)


def _confidence(line: Line) -> float:
    return line.invariant.confidence or 1


def _cases(line: Line) -> set[str]:
    """The conditions under each of which it applies, as of entry."""
    if line.claim is None:
        when = thrown_when(line.invariant, entry_of(line.point))
    else:
        when = line.claim.meaning().args[0]
    return {_timeless(each).text for each in tree.operands(without_getters(when), "||")}


def _timeless(term: Term) -> Term:
    return replace(term, old=False, args=tuple(map(_timeless, term.args)))
