"""Candidates that no fixed slot holds, since their constants or their form come from the code."""

from collections.abc import Iterator

from tasseo.invariants.claims import Claim, Compare, Implication, Linear, OneOf, compare
from tasseo.invariants.implication import TELLING_BOUNDS, Facts
from tasseo.invariants.terms import AGGREGATES, Sort, Term, constant, result
from tasseo.java.model import BOOLEAN
from tasseo.predictor.analysis.point_state import PointState
from tasseo.predictor.analysis.state import State
from tasseo.predictor.analysis.values import ANY_SPAN, MAX_OPTIONS, NULL, Value

_MAX_SPELLED = 80  # the miner never prints a longer string


def exact_values(term: Term, known: PointState) -> Claim | None:
    options = _spelled_options(term, known[term].value)
    if len(options) == 1:
        return Compare(term, "==", constant(options[0]))
    return OneOf(term, tuple(options)) if options else None


def _spelled_options(term: Term, value: Value) -> list[int] | list[float] | list[str]:
    options = value.options or frozenset()
    if term.sort is Sort.TEXT:
        texts = [each for each in options if isinstance(each, str) and len(each) <= _MAX_SPELLED]
        return sorted(texts) if len(texts) == len(options) else []
    if not term.sort.is_number or term.op in AGGREGATES:
        return []
    numbers = [each for each in options if isinstance(each, int | float)]
    if term.sort is Sort.REAL:
        return sorted(map(float, numbers))
    if not numbers and value.high - value.low < MAX_OPTIONS and abs(value.low) < 2**53:
        numbers = list(range(int(value.low), int(value.high) + 1))
    return sorted({int(each) for each in numbers if abs(each) < 2**63})


def exact_difference(left: Term, right: Term, known: PointState) -> Claim | None:
    places = known[left].place, known[right].place
    low, high = known.state.differences.get(places, ANY_SPAN)
    is_exact = low == high and 1 < abs(low) < 2**31 and left.sort is Sort.INTEGER
    return Linear(((1, left), (-1, right)), -int(low)) if is_exact else None


def conditionals(terms: tuple[Term, ...], known: PointState) -> Iterator[Implication]:
    """What tells a boolean method's two answers apart, if these terms do."""
    if_true, if_false = (_tested(terms, known, known.answers.get(a)) for a in (True, False))
    if if_true is None or if_false is None or not Facts([if_false]).implies(if_true.negated):
        return
    for answer, claim in ((True, if_true), (False, if_false)):
        if answer or claim != if_true.negated:
            yield Implication(Compare(result(BOOLEAN), "==", constant(answer)), claim, True)


def _tested(terms: tuple[Term, ...], known: PointState, state: State | None) -> Compare | None:
    """The strongest comparison of two terms, or of one with a constant, that the state gives."""
    left, one, other = terms[0], known[terms[0]].place, known[terms[-1]].place
    value = state.values.get(one) if state else None
    if state is None or value is None or left.is_sequence or left.name == "return":
        return None
    if len(terms) == 2:
        low, high = state.differences.get((one, other), ANY_SPAN)
        differ = not state.guards.isdisjoint({("!=", one, other), ("!=", other, one)})
        strongest_first = {
            "==": low == high == 0,
            "<": high < 0,
            ">": low > 0,
            "<=": high == 0,
            ">=": low == 0,
            "!=": differ,
        }
        ops = [op for op, holds in strongest_first.items() if holds]
        return compare(left, ops[0], terms[1]) if ops else None
    if left.sort is Sort.REFERENCE:
        op = "==" if value.options == NULL.options else "!=" if "tested" in value.tags else None
        return Compare(left, op, constant(None)) if op else None
    if left.sort is Sort.INTEGER and value.low < 0 and ("!=", one, "0") in state.guards:
        return Compare(left, "!=", constant(0))
    if left.sort is not Sort.INTEGER or not {value.low, value.high} & set(TELLING_BOUNDS):
        return None
    op = "==" if value.low == value.high else ">=" if value.low in TELLING_BOUNDS else "<="
    return Compare(left, op, constant(int(value.high if op == "<=" else value.low)))
