"""What an expression evaluates to, in relation to the places of a state."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf

from tasseo.ir.values import Op
from tasseo.java.model import Variable
from tasseo.predictor.analysis.state import Differences, State
from tasseo.predictor.analysis.values import NULL, UNKNOWN, Span, Value, computed, span_of

_SHRINKING = frozenset({Op.DIVIDE, Op.SHIFT_RIGHT, Op.SHIFT_UNSIGNED, Op.AND})
_GROWING = frozenset({Op.MULTIPLY, Op.SHIFT_LEFT, Op.OR})


@dataclass(slots=True)
class Result:
    value: Value
    differences: Differences = field(default_factory=dict)
    size: Result | None = None
    fields: dict[Variable, Result] | None = None  # of an object just made

    def plus(self, span: Span) -> Differences:
        low, high = span
        return {place: (a + low, b + high) for place, (a, b) in self.differences.items()}

    def join(self, other: Result) -> Result:
        differences = {
            place: (min(span[0], twin[0]), max(span[1], twin[1]))
            for place, span in self.differences.items()
            if (twin := other.differences.get(place))
        }
        return Result(self.value.join(other.value), differences)


def _both(one: Differences, other: Differences) -> Differences:
    found = one | other
    for place in one.keys() & other.keys():
        found[place] = max(one[place][0], other[place][0]), min(one[place][1], other[place][1])
    return found


def combine(op: Op, a: Result, b: Result, is_integral: bool = True) -> Result:
    x, y = a.value, b.value
    value = computed(op.value, x, y, span_of(op, x, y, is_integral))
    differences: Differences = {}
    if op is Op.ADD:
        differences = _both(a.plus(y.span), b.plus(x.span))
    elif op is Op.SUBTRACT:
        differences = a.plus((-y.high, -y.low))
        for place, (low, high) in b.differences.items():  # `n - i`, by what is known of the two
            if span := a.differences.get(place):
                value = value.within(span[0] - high, span[1] - low)
    elif op is Op.REMAINDER:
        differences = _both(a.plus((-inf, 0)) if x.low >= 0 else {}, b.plus((-inf, -1)))
    elif op in _SHRINKING and x.low >= 0:
        differences = a.plus((-inf, 0))
    elif op in _GROWING and x.low >= 0 and y.low >= 0:
        least = 1 if op is Op.MULTIPLY else 0
        grown = [each.plus((0, inf)) for each, by in ((a, y), (b, x)) if by.low >= least]
        differences = _both(grown[0], grown[-1]) if grown else {}
    return Result(value, differences)


def extremum(name: str, a: Result, b: Result) -> Result:
    """The `min` or the `max` of the two."""
    pick, side = (min, (-inf, 0.0)) if name == "min" else (max, (0.0, inf))
    span = pick(a.value.low, b.value.low), pick(a.value.high, b.value.high)
    differences = _both(_both(a.plus(side), b.plus(side)), a.join(b).differences)
    return Result(computed(name, a.value, b.value, span), differences)


def assume(state: State, left: Result, op: Op, right: Result, is_integral: bool) -> None:
    """Narrows the state to where the comparison holds."""
    if op in (Op.EQUAL, Op.UNEQUAL):
        for one, other in ((left, right), (right, left)):
            _assume_option(state, one, op, other.value)
    if op is Op.UNEQUAL:  # only a difference that is already bounded by zero learns from this
        gap = combine(Op.SUBTRACT, left, right).value
        op = Op.GREATER if gap.low == 0 else Op.LESS if gap.high == 0 else op
    margin = int(is_integral and op in (Op.LESS, Op.GREATER))
    if op in (Op.LESS, Op.AT_MOST, Op.EQUAL):
        _assume_order(state, left, margin, right)
    if op in (Op.GREATER, Op.AT_LEAST, Op.EQUAL):
        _assume_order(state, right, margin, left)


def _assume_order(state: State, small: Result, margin: int, large: Result) -> None:
    for place, (low, _) in small.differences.items():
        if low > -inf and place in state.values:
            state.values[place] = state.values[place].within(-inf, large.value.high - margin - low)
            for larger, (_, high) in large.differences.items():
                state.relate(place, larger, -inf, high - low - margin)
    for place, (_, high) in large.differences.items():
        if high < inf and place in state.values:
            state.values[place] = state.values[place].within(small.value.low + margin - high, inf)


def _assume_option(state: State, subject: Result, op: Op, other: Value) -> None:
    if other.options is None or len(other.options) != 1:
        return
    for place in [place for place, span in subject.differences.items() if span == (0, 0)]:
        known = state.values.get(place, UNKNOWN)
        if op is Op.EQUAL:
            state.values[place] = other
        else:
            options = known.options and known.options - other.options
            tags = known.tags - other.tags | ({"tested"} if other is NULL else set())
            state.values[place] = Value(known.low, known.high, options or None, tags)
