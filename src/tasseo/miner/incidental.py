"""Telling the mined claims that describe the tests from those that describe the code."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from tasseo.invariants.claims import (
    Claim,
    Compare,
    Divisible,
    Implication,
    JavaExpression,
    Linear,
    OneOf,
    OneValue,
    PowerOfTwo,
)
from tasseo.invariants.footprint import Footprint
from tasseo.invariants.sequences import Listed, SequenceCompare
from tasseo.invariants.terms import Term
from tasseo.java.model import COMPARISONS, Expr, Variable
from tasseo.java.points import AT_EXIT, Point
from tasseo.java.syntax import text_of

# An equation gets these from code without a number, such as `i++` or `n + n`.
_NATURAL = {0, 1, 2}
# An identity hash code is smaller than this once in 2,000 times, and a reading of a clock never.
_MIN_ACCIDENT = 1 << 20
_NUMBER = re.compile(r"(?<![\w$.])\d{7,}")
_UNREPEATABLE = re.compile(
    r"\b(?:(?:identityH|h)ashCode|Objects\.hash|currentTimeMillis|nanoTime|now|random\w*)\s*\("
    r"|\bnew\s+(?:\w*Random|Date)\s*\(\s*\)|ThreadLocalRandom"
)
_footprint = lru_cache(8)(Footprint)  # a method's claims come together


def is_unrepeatable(claim: Claim, point: Point) -> bool:
    """Whether the claim seems to quote a hash code or a time, which the next run will not have.

    That is a large number that the class does not spell, in a class that asks for such values.
    """
    numbers = [each for each in map(int, _NUMBER.findall(claim.text)) if each >= _MIN_ACCIDENT]
    if not numbers:
        return False
    code = text_of(point.owner.top.node).replace("_", "")
    odd = (each for each in numbers if str(each) not in code and not _is_binary_limit(each))
    return any(odd) and bool(_UNREPEATABLE.search(code))


def _is_binary_limit(number: int) -> bool:
    return 1 in (number.bit_count(), (number + 1).bit_count())


def is_incidental(claim: Claim, point: Point) -> bool:
    """Whether a new test of unchanged code may well break the claim.

    That goes for all that the callers decide, for a claim that lists the values seen or rests on a
    number that the code does not spell, and for an order between values that it never compares.
    """
    if point.kind == "entry":
        return True
    if isinstance(claim, Implication):
        return is_incidental(claim.conclusion, point)
    if point.kind in AT_EXIT and _is_left_to_callers(claim, point):
        return True
    is_loose = isinstance(claim, Compare | SequenceCompare) and claim.op != "=="
    if (is_loose or isinstance(claim, Divisible)) and not _are_compared(claim.terms, point):
        return True
    if isinstance(claim, Compare) and claim.op == "==" and claim.right.op == "constant":
        return not _is_spelled(claim, point)
    if isinstance(claim, Linear | JavaExpression):  # the latter is a polynomial equality
        constants = (each.value for each in claim.meaning().walk() if each.op == "constant")
        numbers = {abs(each) for each in constants if isinstance(each, int)} - _NATURAL
        methods = [point.method] if point.method else point.owner.methods
        values = (each.value for method in methods for each in method.expressions)
        return bool(numbers and numbers - {abs(each) for each in values if isinstance(each, int)})
    return isinstance(claim, OneOf | OneValue | Listed | PowerOfTwo)


def _is_left_to_callers(claim: Claim, point: Point) -> bool:
    """Whether it speaks only of what the method is given, and not of what it does."""
    assert point.method is not None
    terms = [each for term in claim.terms for each in term.walk() if each.op != "constant"]
    now = [each for each in terms if not each.old and (each.variable or each.name == "return")]
    if any(each.name == "return" or each.at_entry() in terms for each in now if not each.is_this):
        return False
    is_building = point.method.kind == "constructor"
    return not is_building and _footprint(point.method).written.isdisjoint(e.variable for e in now)


def _are_compared(terms: Sequence[Term], point: Point) -> bool:
    """Whether the code at the point tests one against the other. A value and its past count too."""
    sides = [_sources(each, point) for each in terms if each.op != "constant"]
    if len(sides) != 2 or terms[0].at_entry() == terms[1].at_entry():
        return True
    methods = [point.method] if point.method else point.owner.methods
    tests = (each for method in methods for each in method.expressions if each.op in COMPARISONS)
    return any(
        not sides[0].isdisjoint(_mentioned(one)) and not sides[1].isdisjoint(_mentioned(other))
        for test in tests
        for one, other in permutations(test.args)
    )


def _sources(term: Term, point: Point) -> set[Variable]:
    """The variables in it, or for the result, those in the `return` statements."""
    if term.name == "return" and point.method:
        return _mentioned(*(each.value for each in point.method.returns if each.value))
    return {each.variable for each in term.walk() if each.variable}


def _mentioned(*values: Expr) -> set[Variable]:
    return {each.variable for value in values for each in value.walk() if each.variable}


def _is_spelled(claim: Compare, point: Point) -> bool:
    method, value = point.method, claim.right.value
    if method is None or point.kind not in AT_EXIT or claim.left.root.old:
        return False
    if claim.left.root.name == "return" and point.kind == "exit" and len(method.returns) > 1:
        return False  # the tests may have taken only one of them
    if claim.left.root.name == "return" and not claim.left.args:
        jumps = [jump for jump in method.returns if point.statement in (None, jump)]
        written = [jump.value for jump in jumps if jump.value]
    else:
        variable = claim.left.variable
        stores = [each.args for each in method.expressions if each.op == "=" and variable]
        written = [source for target, source in stores if target.variable is variable]
        if not written and method.kind == "constructor":
            return variable is not None and claim.left.depth == 1 and not value  # its default
    return bool(written) and all(
        each.value == value and (value is not None or each.op == "literal") for each in written
    )
