"""Which claims have enough behind them to be shown, and what each adds to the others.

The ranking has the last word. It is given only the unproved claims that catch a slip which no
plainer line does, or that give a value exactly, since each of them is a risk of being wrong.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Sequence
from functools import cache, partial

from tasseo.inference.building import is_size, is_steady, weight
from tasseo.inference.candidates import Candidate, Site
from tasseo.inference.purity import Purity
from tasseo.inference.slips import Slip
from tasseo.inference.structure import is_order
from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Term
from tasseo.java.model import Method
from tasseo.java.points import shows_class

# An unproved claim must have held in this many distinct states, where its premise was true.
MIN_STATES = 12
# One about exceptions needs fewer, since a guard such as `x == null` leaves little to vary.
MIN_STATES_THROWING = 2
# If the time has cut the search short, a claim must also have been put to this many tests: one that
# was read off the code, one that was mined, and one that says that nothing else is thrown.
MIN_TESTS_READ, MIN_TESTS_MINED, MIN_TESTS_THROWING = 100, 600, 2000
# A claim may be an accident if the search has missed more than this share of the branches that it
# rests on: for one that was read off the code or is about an object, and for one that was guessed.
MAX_MISSED, MAX_MISSED_IF_GUESSED = 0.1, 0.03
# A method has at most this many unproved lines for the ranking to choose from.
_MAX_CHOSEN = 7
# To give a value exactly is worth this many slips, for the result and for this many other values.
_EXACTNESS, _MAX_EXACT = 2, 3
# A bound, a test for null or a single case must catch this many slips that nothing else does.
_MIN_NEWS_OF_BOUND = 2
# Limits on a line's `weight`: for an exception contract that no call has met, and for a line to
# get credit for a slip in another method. A longer one that catches such a slip does so by luck.
_MAX_WEIGHT_UNMET, _MAX_WEIGHT_ABROAD = 12, 9
_MAX_CALLEES = 60

Catches = dict[Candidate, set[Hashable]]


def is_supported(candidate: Candidate) -> bool:
    is_of_failure = candidate.guess.exception or candidate.point.kind == "throw"
    needed = MIN_STATES_THROWING if is_of_failure else MIN_STATES
    return candidate.is_alive and candidate.states >= needed


def is_well_tried(candidate: Candidate, site: Site) -> bool:
    """Its tests are the visits to its site, whether or not its premise held at them."""
    needed = MIN_TESTS_READ if candidate.given else MIN_TESTS_MINED
    needed = MIN_TESTS_THROWING if candidate.point.kind == "throw" else needed
    return max((each.samples for each in site.on_trial), default=0) >= needed


def is_vacuous(candidate: Candidate, site: Site) -> bool:
    """Whether it is an exception contract that no call has met, and most likely none can.

    That is so of a long one, and of one about a state that a well-tried object was never in.
    """
    premise = candidate.guess.premise
    if not candidate.guess.exception or premise is None or candidate.samples:
        return False
    is_of_state = all(each.is_this for each in premise.walk() if each.op == "variable")
    is_implicit = candidate.guess.exception not in site.vocabulary.exceptions
    is_unreachable = is_of_state and is_implicit and is_well_tried(candidate, site)
    return is_unreachable or weight(premise) > _MAX_WEIGHT_UNMET


def _with_callees(method: Method, only_helpers: bool) -> list[Method]:
    found = [method]
    for each in found:
        callees = filter(None, dict.fromkeys(code.method for code in each.expressions))
        found += (m for m in callees if m not in found and not (only_helpers and shows_class(m)))
        if len(found) > _MAX_CALLEES:
            break
    return found


class Coverage:
    """How much of a method the search has run, going by the slips that would have shown."""

    def __init__(self, slips: Sequence[Slip], exposed: Container[int]) -> None:
        self._callees = cache(_with_callees)
        self._branches: dict[Method, list[bool]] = defaultdict(list)
        for number, slip in enumerate(slips):
            if slip.is_branch:
                self._branches[slip.method].append(number in exposed)

    def is_enough(self, candidate: Candidate) -> bool:
        """An object's invariants rest on all its methods, and a method's claims on its callees."""
        method, given = candidate.point.method, candidate.given
        if method is None:
            return self._missed(candidate.point.owner.methods) <= MAX_MISSED
        is_read = candidate.guess.exception or (given is not None and given.confidence is None)
        if is_read and candidate.point.kind != "throw":
            return self._missed(self._callees(method, True)) <= MAX_MISSED
        parts = (self._callees(method, only_helpers) for only_helpers in (True, False))
        return max(map(self._missed, parts)) <= MAX_MISSED_IF_GUESSED

    def _missed(self, methods: Iterable[Method]) -> float:
        seen = [each for method in methods for each in self._branches[method]]
        return seen.count(False) / max(1, len(seen))


class Selection:
    """The choice among the candidates that `is_credible` accepts, and the proved ones."""

    def __init__(
        self,
        sites: Collection[Site],
        slips: Sequence[Slip],
        purity: Purity,
        is_credible: Callable[[Candidate], bool],
    ) -> None:
        self._slips, self._purity = slips, purity
        self._own_code = cache(partial(_with_callees, only_helpers=True))
        self._pools = {
            site: [
                each
                for each in site.on_trial
                if each.is_alive
                and (each.is_settled or (is_credible(each) and self._is_fair(each)))
            ]
            for site in sites
        }
        self.catches = self._credit([each for pool in self._pools.values() for each in pool])

    def _is_fair(self, candidate: Candidate) -> bool:
        """That a method throws nothing else cannot be known if it calls its caller's code."""
        method = candidate.point.method
        is_of_failure = candidate.point.kind == "throw" and not candidate.is_proved
        return not (method and is_of_failure and self._purity.of(method).calls_back)

    def _credit(self, candidates: list[Candidate]) -> Catches:
        """Which slips count for each candidate.

        A slip counts for the claims of its own method and for object invariants. It counts for
        another method's claims only if none of those catches it.
        """

        def distance(candidate: Candidate, slip: int) -> int:
            method = candidate.point.method
            if candidate.point.kind == "throw":  # it catches each crash, as any test would
                return 3
            if method is None:
                return 1
            is_own = self._slips[slip].method in self._own_code(method)
            if is_own and not _is_of_state_alone(candidate):
                return 0
            return 2 if _length(candidate) <= _MAX_WEIGHT_ABROAD else 4

        nearest: dict[int, int] = {}
        for each in candidates:
            for slip in each.catches:
                nearest[slip] = min(nearest.get(slip, 3), distance(each, slip))
        return {
            each: {slip for slip in each.catches if distance(each, slip) <= max(1, nearest[slip])}
            for each in candidates
        }

    def chosen(self, spares: int = 0) -> list[Candidate]:
        """The unproved ones. With `spares`, also those that would stand in if these fell."""
        found = []
        pools = sorted(self._pools.items(), key=lambda item: item[0].method is not None)
        anywhere = {s for _, pool in pools for e in pool if e.is_settled for s in self.catches[e]}
        for _, pool in pools:
            settled, rest = [e for e in pool if e.is_settled], [e for e in pool if not e.is_settled]
            for turn in range(1 + spares):
                found += (best := self._cover(settled, rest, set() if turn else anywhere))
                rest = [each for each in rest if each not in best]
        return found

    def _cover(
        self, settled: list[Candidate], rest: list[Candidate], anywhere: set[Hashable]
    ) -> list[Candidate]:
        """`anywhere` has what the lines of other sites catch, and gains what these do."""
        caught = {slip for each in settled for slip in self.catches[each]}
        exact: Counter[str] = Counter()
        thrown = {each.guess.exception for each in settled}
        said: set[tuple[str, Term | None]] = set()  # the values, each with its case

        def note(candidate: Candidate) -> None:
            exact.update(_exactness(candidate))
            said.update((name, candidate.guess.premise) for name in _exactness(candidate))

        for each in settled:
            note(each)

        def news(candidate: Candidate) -> float:
            count = len(self.catches[candidate] - caught)
            if candidate.guess.exception:
                return count + (candidate.guess.exception not in thrown)
            values = _exactness(candidate)
            is_room = len(exact.keys() - {"return"}) < _MAX_EXACT
            # Where the result is given exactly, so is whatever can be read from it.
            is_told = exact["return"] >= (1 if candidate.guess.premise else 2)
            new = [
                each
                for each in values
                if exact[each] < 2 and (is_room or each == "return")
                if (each, candidate.guess.premise) not in said
                if not (is_told and each.startswith("return."))
            ]
            if exact["return"] >= 2 and not new and candidate.point.kind == "exit":
                count = len(self.catches[candidate] - caught - anywhere)  # in a shared helper
            is_rough = _is_bound(candidate) or candidate.guess.premise is not None
            if is_rough and not new and count < _MIN_NEWS_OF_BOUND and candidate.point.method:
                return 0
            return count + sum(_EXACTNESS * min(values[e], 2 - exact[e]) / 2 for e in new)

        def gain(candidate: Candidate) -> float:
            # What was read off the code is less likely to be an accident than what was mined.
            return news(candidate) * (1.2 if candidate.given else 1) / (16 + _length(candidate))

        chosen: list[Candidate] = []
        while rest and len(chosen) < _MAX_CHOSEN and news(best := max(rest, key=gain)):
            rest = [each for each in rest if each is not best]
            chosen.append(best)
            if not self.catches[best] - caught:
                self.catches[best].add(best)  # a wrong value, which no other line would reject
            caught |= self.catches[best]
            anywhere |= self.catches[best]
            note(best)
            thrown.add(best.guess.exception)
        return chosen


def _length(candidate: Candidate) -> float:
    return sum(map(weight, filter(None, (candidate.guess.premise, candidate.guess.conclusion))))


def _parts(candidate: Candidate) -> Iterable[Term]:
    conclusion = candidate.guess.conclusion
    return tree.operands(conclusion, "&&") if conclusion else ()


def _is_of_state_alone(candidate: Candidate) -> bool:
    """Whether it is a relation among the fields, which would be better said of the object."""
    terms = [each for part in _parts(candidate) for each in part.walk()]
    is_local = any(
        e.old or (e.op == "variable" and not e.is_this) or e.op == "frame" for e in terms
    )
    is_relation = sum(each.is_this for each in terms) > len(list(_parts(candidate)))
    return is_relation and not is_local and not candidate.guess.premise


def _is_bound(candidate: Candidate) -> bool:
    return all(part.op in ("<", "<=", ">", ">=", "!=") for part in _parts(candidate))


def _exactness(candidate: Candidate) -> dict[str, int]:
    """The values that it gives exactly, by name: with 2 if it always does, and 1 if in one case."""
    found: dict[str, int] = {}
    if any(map(is_order, _parts(candidate))):  # no slip shuffles elements, though many bugs do
        return {"order": 1 if candidate.guess.premise else 2}
    if candidate.point.kind != "exit" or _is_of_state_alone(candidate):
        return found
    for part in _parts(candidate):
        is_equals = part.op == "call" and part.name == "equals"
        is_equation = is_equals or part.op in ("==", "<==>", "same")
        subject, value = part.args[-2:] if is_equation else (part, None)
        while subject.op in ("!", "text", "unboxed"):
            subject = subject.args[0]
        is_result = any(each.name == "return" for each in subject.walk())
        is_asked = subject.op == "call" and len(subject.args) > 1 and subject.args[0].is_this
        counted = subject.args[0] if is_size(subject) and subject.args[0].args else subject
        is_shallow = counted.op in ("call", "field", "size") and counted.depth <= 1
        if value is None and not (is_asked or subject.name == "return"):
            continue
        if (
            value is not None
            and value.text == "null"
            and not (is_result or candidate.guess.premise)
        ):
            continue  # a field that is simply left unset
        if subject.old or value == subject.at_entry() or (is_steady(subject) and not is_result):
            continue
        if is_shallow or subject.name == "return":
            name = counted.name or "size"
            name = f"return.{name}" if is_result and subject.args else name
            found[name] = 1 if candidate.guess.premise else 2
    return found
