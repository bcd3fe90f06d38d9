"""What an expression may evaluate to: an interval, a few options, and where the value came from."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf
from typing import NamedTuple

from tasseo.ir.values import Op

MAX_OPTIONS = 3
_HUGE = 1e30

Span = tuple[float, float]
ANY_SPAN: Span = (-inf, inf)
_NO_TAGS: frozenset[str] = frozenset()


class Value(NamedTuple):
    low: float = -inf
    high: float = inf
    # Every value that is possible, if they are few: constants, None, or sites that create objects.
    options: frozenset[Hashable] | None = None
    tags: frozenset[str] = _NO_TAGS

    @property
    def span(self) -> Span:
        return self.low, self.high

    def tagged(self, *tags: str) -> Value:
        return Value(self.low, self.high, self.options, self.tags.union(tags))

    def join(self, other: Value) -> Value:
        if self is other:
            return self
        options = None
        if self.options is not None and other.options is not None:
            options = self.options | other.options
            options = options if len(options) <= MAX_OPTIONS else None
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Value(low, high, options, self.tags | other.tags)

    def widen(self, later: Value) -> Value:
        """The join, without the bounds that are still moving."""
        joined = self.join(later)
        if joined.span == self.span:
            return joined
        return Value(*widen_span(self.span, later.span), None, joined.tags)

    def within(self, low: float, high: float) -> Value:
        if low <= self.low and high >= self.high:
            return self
        low, high = max(low, self.low), min(high, self.high)
        if low > high:  # an optimistic bound contradicts the guard, and the guard wins
            return Value(*((low, inf) if low > self.high else (-inf, high)), None, self.tags)
        options = self.options and frozenset(
            each for each in self.options if isinstance(each, int | float) and low <= each <= high
        )
        return Value(low, high, options or None, self.tags)


UNKNOWN = Value(tags=frozenset({"unknown"}))
INPUT = Value(1, inf, tags=frozenset({"input"}))
SIZE = Value(0, inf, tags=frozenset({"size"}))
EITHER = Value(0, 1)
NULL = Value(options=frozenset({None}), tags=frozenset({"null"}))


def exactly(constant: bool | int | float | str) -> Value:
    if isinstance(constant, str):
        return Value(options=frozenset({constant}), tags=frozenset({"literal"}))
    return Value(constant, constant, frozenset({constant})) if abs(constant) < _HUGE else UNKNOWN


def widen_span(earlier: Span, later: Span) -> Span:
    return (
        earlier[0] if later[0] >= earlier[0] else -inf,
        earlier[1] if later[1] <= earlier[1] else inf,
    )


def computed(how: str, a: Value, b: Value, span: Span) -> Value:
    tags = (a.tags | b.tags) & {"input", "unknown", "parameter"} | {how}
    is_tame = span[0] < _HUGE and span[1] > -_HUGE  # beyond, arithmetic on the bounds gives NaN
    return Value(float(span[0]), float(span[1]), None, frozenset(tags)) if is_tame else UNKNOWN


def span_of(op: Op, a: Value, b: Value, is_integral: bool) -> Span:
    are_natural = a.low >= 0 and b.low >= 0
    match op:
        case Op.ADD:
            return a.low + b.low, a.high + b.high
        case Op.SUBTRACT:
            return a.low - b.high, a.high - b.low
        case Op.MULTIPLY:
            corners = [x * y if x and y else 0 for x in a.span for y in b.span]
            return min(corners), max(corners)
        case Op.DIVIDE if are_natural:
            low = a.low / b.high if b.high else 0
            high = a.high / b.low if b.low else a.high
            return (low // 1, high // 1 if high < inf else inf) if is_integral else (low, high)
        case Op.REMAINDER:
            limit = max(abs(b.low), abs(b.high), 1) - is_integral
            return (0, min(limit, a.high)) if a.low >= 0 else (-limit, limit)
        case Op.AND if a.low >= 0 or b.low >= 0:
            return 0, min(each.high for each in (a, b) if each.low >= 0)
        case Op.OR | Op.XOR if are_natural:
            return (0, 1) if a.high <= 1 and b.high <= 1 else (0, inf)
        case Op.SHIFT_LEFT if a.low >= 0:
            return a.low, inf
        case Op.SHIFT_RIGHT | Op.SHIFT_UNSIGNED if a.low >= 0:
            return 0, a.high
    return ANY_SPAN
