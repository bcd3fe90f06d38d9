"""What is known at one place in a method: values, differences between them, and guards passed."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from itertools import islice
from math import inf

from tasseo.predictor.analysis.values import ANY_SPAN, Span, Value, widen_span

# A state is copied at each branch and call, so it must not grow with the method. Past this many
# places it forgets the oldest, and the file's summaries stand in for them.
MAX_PLACES = 256
# Differences grow as the square of the variables. Past this many, no new one is kept.
MAX_DIFFERENCES = 240
# A long chain of tests would otherwise make each state as large as the chain.
MAX_GUARDS = 64

# Places are named by the text of their term: `i`, `this.top`, `size(a[])`.
Differences = dict[str, Span]  # a value minus each of some places


@dataclass(slots=True)
class State:
    values: dict[str, Value] = field(default_factory=dict)
    differences: dict[tuple[str, str], Span] = field(default_factory=dict)  # in both orders
    guards: frozenset[tuple[str, str, str]] = frozenset()  # (how, place, place), such as `!=`
    is_rare: bool = False  # only an exception leads here

    def copy(self) -> State:
        return State(self.values.copy(), self.differences.copy(), self.guards, self.is_rare)

    def places(self) -> set[str]:
        guarded = (place for guard in self.guards for place in guard[1:])
        return {*self.values, *(one for one, _ in self.differences), *guarded}

    def trim(self) -> None:
        if len(self.values) > MAX_PLACES:
            self.forget(set(islice(self.values, len(self.values) - MAX_PLACES * 3 // 4)))

    def around(self, place: str) -> Differences:
        found = {other: span for (one, other), span in self.differences.items() if one == place}
        found[place] = (0, 0)
        return found

    def relate(self, one: str, other: str, low: float, high: float) -> None:
        known = self.differences.get((one, other))
        if one == other or (low, high) == ANY_SPAN:
            return
        if known is None and len(self.differences) >= MAX_DIFFERENCES:
            return
        if known is not None and max(low, known[0]) <= min(high, known[1]):
            low, high = max(low, known[0]), min(high, known[1])
        self.differences[one, other], self.differences[other, one] = (low, high), (-high, -low)

    def forget(self, places: set[str]) -> None:
        for place in places:
            self.values.pop(place, None)
        self.differences = {
            pair: span
            for pair, span in self.differences.items()
            if pair[0] not in places and pair[1] not in places
        }
        if self.guards:
            self.guards = frozenset(each for each in self.guards if places.isdisjoint(each[1:]))

    def renamed(self, name: Callable[[str], str | None]) -> State:
        """What is known of the places that have a new name, under that name."""
        names = {place: new for place in self.values if (new := name(place))}
        return State(
            {new: self.values[place] for place, new in names.items()},
            {
                (names[one], names[other]): span
                for (one, other), span in self.differences.items()
                if one in names and other in names
            },
        )

    def difference(self, one: str, other: str) -> Span:
        """What the two places' own relation says, or failing that their intervals."""
        known = self.differences.get((one, other), ANY_SPAN)
        a, b = self.values.get(one), self.values.get(other)
        if a is None or b is None:
            return known
        return max(known[0], a.low - b.high), min(known[1], a.high - b.low)


def join(a: State | None, b: State | None, drifting: Container[str] = ()) -> State | None:
    """What holds in both. Bounds on `drifting` places that moved from `a` to `b` are dropped."""
    if a is None or b is None:
        return a or b
    values = {
        place: value.widen(twin) if place in drifting else value.join(twin)
        for place, value in a.values.items()
        if (twin := b.values.get(place)) is not None
    }
    differences = {}
    for one, other in a.differences | b.differences:
        if one > other:
            continue
        first, second = a.difference(one, other), b.difference(one, other)
        if one in drifting or other in drifting:
            low, high = widen_span(first, second)
        else:
            low, high = min(first[0], second[0]), max(first[1], second[1])
        if low > -inf or high < inf:
            differences[one, other], differences[other, one] = (low, high), (-high, -low)
    return State(values, differences, a.guards & b.guards, a.is_rare and b.is_rare)
