"""How much a line tells, going by its form and by the code that it is about.

The measure is how likely a plausible slip in that code is to break the line. An equation breaks
under nearly any slip that reaches its subject, a bound only under a gross one, and a claim about
state that the code never touches under none.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Claim, Compare, Implication, JavaExpression, Linear, OneOf
from tasseo.invariants.display import is_of_entry
from tasseo.invariants.footprint import Footprint, without_getters
from tasseo.invariants.report import Invariant
from tasseo.invariants.sequences import Listed, SequenceCompare
from tasseo.invariants.terms import AGGREGATES, OBSERVED, Sort, Term, constant, unshift
from tasseo.java.model import INT, Variable
from tasseo.java.points import AT_EXIT, Point, shows_class
from tasseo.java.syntax import text_of

# What each form of line is worth, out of 10.
GUARD = 10.0  # `throws X when C`
EQUATION = 9.0  # the result, or a new value, exactly
CASE = 0.9  # the share that is left of any of these under a condition
PRIVATE = 0.6  # and for a private method, which no other class calls
SHAPE = 7.0  # of all the elements of something, or an order among them
ONLY_WHEN = 6.0  # that a method throws in no other case
RELATION = 5.5  # an order between two values, or an observer's answer
CONDITIONAL_FRAME = 8.0  # that a refusal changes nothing
FRAME = 4.5  # that only some fields change
COPY = 4.5  # that a constructor stores its argument
BOUND = 4.5  # an order between a value and a constant
LOOP_BOUND = 3.8  # the same in a loop, where it is mostly a counter that starts at zero
NOT_NULL = 4.0
UNGUARDED = 4.0  # an exception of the JVM's own, for which the code has no test
NO_CHANGE = 2.5  # of a method that writes nothing, or of a field that starts at its default
DISTINCT = 2.0  # `x != y`

_IMPLICIT = (
    "NullPointerException",
    "ArrayIndexOutOfBoundsException",
    "NegativeArraySizeException",
    "RuntimeException",
)
_SUMMARIES = (*AGGREGATES, "fold")
_NULL_TEST = re.compile(r"[=!]=\s*null|[nN]o[nt]Null")


@dataclass(eq=False)
class Line:
    """An invariant that competes for a place. An exception contract has no `claim` here."""

    point: Point
    invariant: Invariant
    claim: Claim | None
    footprint: Footprint | None
    is_stated: bool = False
    parts: list[Term] = field(init=False)  # its conjuncts, after any premise
    premise: str = field(init=False, default="")

    def __post_init__(self) -> None:
        body = _by_index(without_getters(self.claim.meaning())) if self.claim else tree.unknown()
        while body.op == "==>":
            self.premise, body = f"{self.premise} {body.args[0]}", body.args[1]
        self.parts = tree.operands(body, "&&")

    @property
    def _written(self) -> set[Variable | None]:
        return self.footprint.written if self.footprint else set()

    @property
    def _writes_fields(self) -> bool:
        return any(each and each.role != "local" for each in self._written)

    @cached_property
    def outcomes(self) -> set[str]:
        """What it says something of: the result, and the state that the code may change."""
        return {each.text for part in self.parts for each in self._outcomes(part)}

    def _outcomes(self, term: Term) -> list[Term]:
        if term.old or term.op == "constant":
            return []
        if term.root.name == "return" and term.op in (*OBSERVED, "call", "element"):
            return [term]
        is_written = any(each.variable in self._written for each in term.walk())
        if term.op in (*OBSERVED, "element") and is_written:
            return [term]
        if term.op == "call" and term.args[0].is_this and self._writes_fields:
            return [term]
        return [each for arg in term.args for each in self._outcomes(arg)]

    @cached_property
    def settled(self) -> set[str]:
        """The outcomes whose exact values it gives."""
        if isinstance(self.claim, Linear):
            return self.outcomes if len(self.outcomes) == 1 else set()
        return {side.text for part in self.parts for side in self._settled_by(part)}

    def _settled_by(self, part: Term) -> list[Term]:
        """An equation between two outcomes settles neither."""
        outcomes = set(self._outcomes(part))
        sides = _equated(part)
        # A formula for the result may read state that only seems to change.
        is_formula = len(sides) > 1 and sides[0].name == "return" and sides[1].op in ("?:", "call")
        if sides[1:] and sides[1].op == "?:" and self._outcomes(sides[0]) == [sides[0]]:
            is_formula |= all(each.name == "return" for each in self._outcomes(sides[1]))
        return [sides[0]] if is_formula else [side for side in sides if outcomes == {side}]

    @cached_property
    def summed_up(self) -> set[str]:
        """The values that it gives as the sum, least or greatest of something."""
        pairs = (sides for sides in map(_equated, self.parts) if sides[1:])
        return {a.text for sides in pairs for a, b in (sides, sides[::-1]) if b.op in _SUMMARIES}

    @property
    def is_about_many(self) -> bool:
        inner = (each for part in self.parts for each in part.walk())
        return any(each.op in (*_SUMMARIES, *tree.QUANTIFIERS) for each in inner)

    @cached_property
    def said(self) -> set[Term]:
        """Its parts, and that what Java reads through in any case is not null."""
        pending = list(self.parts) if isinstance(self.claim, JavaExpression) else []
        owners: list[Term] = []
        while pending:
            term = pending.pop()
            owners += term.args[:1] if term.op in ("field", "call", "size") else ()
            pending += (
                term.args[:1] if term.op in (*tree.CONNECTIVES, "?:", *tree.BINDERS) else term.args
            )
        return {*self.parts, *(tree.binary(each, "!=", constant(None)) for each in owners)}

    @cached_property
    def form(self) -> float:
        """Its worth, before its evidence and its length are counted."""
        claim, point = self.claim, self.point
        if claim is None:
            return _of_guard(self)
        if point.kind == "throw":
            is_stated = claim.text != "false" and is_of_entry(claim)
            return ONLY_WHEN if is_stated else NO_CHANGE
        while isinstance(claim, Implication) and not claim.is_mutual:
            claim = claim.conclusion
        if isinstance(claim, JavaExpression | Compare | Implication):
            best, *others = sorted(map(self._of_part, self.parts), reverse=True)
            worth = best + sum(others) / 8
        else:
            worth = _of_kind(claim)
        if point.kind in AT_EXIT and not self.outcomes and not _has_frame(self.parts):
            worth = min(worth, RELATION if self.premise else DISTINCT)
        if point.kind in ("entry", "return"):  # a caller cannot choose among the returns
            worth = min(worth, BOUND)
        if point.kind == "loop":
            worth = DISTINCT if not self.outcomes else LOOP_BOUND if worth == BOUND else worth
        elif point.method and not shows_class(point.method):
            worth *= PRIVATE
        return worth * (CASE if self.premise else 1)

    def _of_part(self, part: Term) -> float:
        while part.op == "!":
            part = part.args[0]
        if part.op == "frame":
            if not self._writes_fields:
                return NO_CHANGE
            return CONDITIONAL_FRAME if self.premise else FRAME
        if part.op in tree.QUANTIFIERS:
            is_null_test = part.args[2].op == "!=" and part.args[2].args[1].text == "null"
            return NOT_NULL if is_null_test else SHAPE
        if part.op == "!=":
            other = part.args[1]
            if part.args[0].op == "field" and part.args[0].root.name == "return":
                return DISTINCT  # the invariants of the result's class say that once for all
            return NOT_NULL if other.text == "null" else DISTINCT + (other.op == "constant")
        if part.op in ("<", "<=", ">", ">="):
            is_bound = any(side.op == "constant" and not side.variable for side in part.args)
            return BOUND if is_bound else RELATION
        if part.op == "||":
            return min(RELATION, *map(self._of_part, part.args))
        sides = _equated(part)
        if self.point.method and self.point.method.kind == "constructor" and not self.premise:
            if len(sides) == 1 or any(s.op == "constant" and not s.value for s in sides):
                return NO_CHANGE
            if all(side.op in ("field", "variable", "text") for side in sides):
                return COPY
        is_unset = sides[1:] and sides[1].text == "null" and sides[0].op == "field"
        if is_unset and sides[0].root.name == "return" and not self.premise:
            return NO_CHANGE  # such as a cache in a new object
        is_loop = self.point.kind == "loop"  # where an equation between changing values is the aim
        is_exact = len(sides) == 2 and (is_loop or len(set(self._outcomes(part))) <= 1)
        return EQUATION if is_exact or self._settled_by(part) else RELATION


def _by_index(term: Term, depth: int = 0) -> Term:
    """One spelling for each quantifier: over indices, with a name that tells only its depth."""
    if term.op in tree.QUANTIFIERS:
        variable, domain, body = term.args
        index = Term("bound", INT, Sort.INTEGER, name=f"#{depth}")
        if tree.whole(domain).is_indexed:
            body, domain = body.substituted(variable, tree.at(domain, index)), tree.indices(domain)
        elif domain.op == "range":
            body = body.substituted(variable, index)
        return tree.quantified(term.op, index, domain, _by_index(body, depth + 1))
    if depth and term.op in ("==", "same"):
        left, right = sorted(term.args, key=lambda side: (side.op == "constant", side.text))
        return tree.binary(left, "==", right)
    if term.op in tree.CONNECTIVES:
        return replace(term, args=tuple(_by_index(each, depth) for each in term.args))
    return term


def _has_frame(parts: list[Term]) -> bool:
    return any(part.op == "frame" for part in parts)


def _equated(part: Term) -> tuple[Term, ...]:
    """The two sides of an equation, or a boolean by itself, with `result` first."""
    if part.op in ("==", "same", "<==>") or (part.op == "call" and part.name == "equals"):
        left, right = (_bare(side) for side in part.args[-2:])
        return (right, left) if right.name == "return" else (left, right)
    part = _bare(part)
    return (part,) if part.op in ("variable", "field", "static", "call") else ()


def _bare(side: Term) -> Term:
    """`x` for `!x` and for `x + 1`, whose values tell that of `x`."""
    return _bare(side.args[0]) if side.op == "!" else unshift(side)[0]


def _of_kind(claim: Claim) -> float:
    if isinstance(claim, Linear) or (isinstance(claim, SequenceCompare) and claim.op == "=="):
        return EQUATION
    if isinstance(claim, OneOf | Listed):
        return BOUND
    if isinstance(claim, SequenceCompare):
        return DISTINCT if claim.is_lexical else RELATION
    return SHAPE if any(term.is_sequence for term in claim.terms) else RELATION


def _of_guard(line: Line) -> float:
    method, when = line.point.method, line.invariant.when or ""
    exception = (line.invariant.exception or "").rpartition(".")[2]
    if method is None or exception not in _IMPLICIT or exception in text_of(method.node):
        return GUARD
    if exception == "NullPointerException" and _NULL_TEST.search(text_of(method.node)):
        return GUARD
    names = set(re.findall(r"(?<![\w$.])[\w$]+", when))
    # A condition on the fields alone is most often a state that no object is ever in.
    return UNGUARDED if any(each.name in names for each in method.parameters) else DISTINCT
