"""The one ranking, which picks the few lines that every view shows and marks the rest `routine`.

A line is left out if
  - it is a guess below 90%, a guess that a proof or another guess contradicts, or a guess at a
    method of which something is proved;
  - it tells nothing, is a habit of many methods, or is too slight for a guess (see `triviality`);
  - the lines already chosen imply it, or give the exact value of all that it speaks of;
  - it is worth too little (see `worth`), or its method and its file have no room left.

The lines of a method are chosen one by one, each time the one that adds most. What a person
stated keeps its mark. What was refuted and the verdicts on `assert` statements are always shown.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from heapq import nlargest

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim, JavaExpression
from tasseo.invariants.contradiction import is_contradicted
from tasseo.invariants.footprint import Footprint
from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.implication import Facts
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.orders import follows
from tasseo.invariants.report import Invariant, Report
from tasseo.invariants.triviality import habits, is_idle, is_of_hidden_state, is_slight_guess
from tasseo.invariants.worth import GUARD, RELATION, Line
from tasseo.java.declarations import Unit
from tasseo.java.model import Loop, Method
from tasseo.java.points import AT_EXIT, Point, shows_class

# A reader takes what is shown for true, so one guess in ten may be wrong at most.
MIN_CONFIDENCE = 0.9
# A line that adds less than this, on the scale of `worth`, is not worth the reading.
MIN_GAIN = 3.0
# A file has this many lines for each method that is not private, and for each loop.
LINES_PER_METHOD, LINES_PER_LOOP = 4, 3
# One method, class or loop may take more than its share, up to these.
MAX_LINES = {"method": 8, "private": 3, "class": 6, "loop": 4}
# A line of this many characters is worth half of a short one.
_HALVING_LENGTH = 260
# Where slips were planted: the share of its worth that a line keeps if it catches none that the
# lines before it missed, and what it gains each time their number doubles.
_UNPROVEN_SHARE, _GAIN_PER_DOUBLING = 0.4, 3.0
# Of two lines that say the same, the one that a caller could write goes first.
_HIDDEN_SHARE = 0.95
# Choosing takes time as the square of the lines, so only this many of a method compete.
_MAX_RIVALS = 100
# Most of what is mined or predicted has this form, so it is told without being read.
_UNCHANGED = re.compile(r"(\S+) == orig\(\1\)")


def rank(report: Report, units: Iterable[Unit]) -> None:
    """Sets `routine` throughout the report, and puts each point's best lines first.

    A line that cannot be read back is dropped with a warning, so that `check` takes the report.
    """
    by_path = {each.unit.source.path: each for each in find_goals(report, units, True).files}
    for position, saved in enumerate(report.files):
        if file := by_path.get(saved.path):
            rank_goals(file)
            file.asserts = [point for point in saved.points if point.kind == "assert"]
            report.files[position] = file.report()


def rank_goals(file: FileGoals) -> None:
    footprints = cache(Footprint)
    lines = []
    for goal in file:
        code, is_guard = _code_at(goal.point), goal.invariant.kind == "throws"
        claim = None if is_guard else goal.claim
        footprint = footprints(code) if code else None
        lines.append(Line(goal.point, goal.invariant, claim, footprint, goal.is_stated))
    order = _choose(file.unit, lines)
    for goals in file.goals.values():
        goals.sort(key=lambda goal: order.get(id(goal.invariant), math.inf))


def rank_found(unit: Unit, found: Mapping[Point, list[Invariant]]) -> None:
    """For invariants that were just made, of which most are too unlikely to be read again."""
    footprints = cache(Footprint)
    lines = []
    for point, invariants in found.items():
        for invariant in invariants:
            invariant.routine = True
            if _credit(invariant) and not _UNCHANGED.fullmatch(invariant.text):
                with suppress(TasseoError):  # such as one that is too long to be read
                    is_guard, code = invariant.kind == "throws", _code_at(point)
                    claim = None if is_guard else parse_claim(invariant.text, point)
                    lines.append(Line(point, invariant, claim, footprints(code) if code else None))
    order = _choose(unit, lines)
    for invariants in found.values():
        invariants.sort(key=lambda invariant: order.get(id(invariant), math.inf))


def _code_at(point: Point) -> Loop | Method | None:
    return point.statement if isinstance(point.statement, Loop) else point.method


def _choose(unit: Unit, lines: list[Line]) -> dict[int, float]:
    """Marks the lines, and gives a sort key for the `id` of each invariant that is shown."""
    groups: dict[object, list[Line]] = defaultdict(list)
    habitual = habits(each for each in lines if _credit(each.invariant))
    for line in lines:
        line.invariant.routine = line.invariant.routine if line.is_stated else True
        if line in habitual and not _is_pinned(line):
            continue
        groups[_code_at(line.point) or line.point.owner].append(line)
    gains = _select(groups.values(), set())
    # A bound gains nothing by a slip that some method's exact contract has caught.
    if told := {s for e in gains if e.form > RELATION for s in e.invariant.catches or ()}:
        gains = _select(groups.values(), told)
    methods = [method for method in unit.methods if method.body]
    room = LINES_PER_METHOD * max(1, sum(map(shows_class, methods)))
    room += LINES_PER_LOOP * sum(len(method.loops) for method in methods)
    shown = sorted(gains, key=lambda line: -gains[line])[:room]
    order = {}
    for line in [*shown, *(each for each in lines if _is_pinned(each))]:
        line.invariant.routine = line.invariant.routine if line.is_stated else None
        # Exception contracts keep their order, which is that of the guards.
        order[id(line.invariant)] = -gains.get(line, 100) if line.claim else -math.inf
    return order


def _select(groups: Iterable[list[Line]], told: set[Hashable]) -> dict[Line, float]:
    gains: dict[Line, float] = {}
    always: dict[object, list[Claim]] = defaultdict(list)
    for group in sorted(groups, key=lambda group: group[0].point.method is not None):
        point = group[0].point
        is_covered = point.kind != "loop" and point.method and shows_class(point.method)
        stated = [e for e in group if e.is_stated and e.invariant.evidence != "refuted"]
        selection = _Selection(always[point.owner] if is_covered else [], stated, told)
        chosen = selection.of(list(_eligible(group)))
        always[point.owner] += [e.claim for e in chosen if e.claim and not point.method]
        gains |= chosen
    return gains


def _is_pinned(line: Line) -> bool:
    invariant = line.invariant
    return line.is_stated or bool(invariant.assume) or invariant.evidence == "refuted"


def _credit(invariant: Invariant) -> float:
    """The share of its worth that a line keeps, given how it is known."""
    if invariant.is_guess:
        confidence = 1.0 if invariant.confidence is None else invariant.confidence
        return 0.9 * confidence if confidence >= MIN_CONFIDENCE else 0.0
    if invariant.evidence == "proved":
        return 0.95 if invariant.assumes else 1.0
    return 0.75 if invariant.incidental else 0.9


def _eligible(group: list[Line]) -> Iterator[Line]:
    lines = [each for each in group if _credit(each.invariant) and not _is_pinned(each)]
    lines = [each for each in lines if not (is_idle(each) or is_slight_guess(each))]
    proved = [each for each in group if each.invariant.is_proved]
    lines = nlargest(_MAX_RIVALS, lines, key=lambda e: (len(e.invariant.catches or ()), e.form))
    rivals = proved + [each for each in lines if each.invariant.is_guess]
    has_proofs = any(each.invariant.is_proved and each.form >= MIN_GAIN for each in lines)
    for line in lines:
        if not line.invariant.is_guess or not (has_proofs or is_contradicted(line, rivals)):
            yield line


class _Selection:
    """The lines of one method, loop or class."""

    def __init__(self, always: list[Claim], stated: list[Line], told: set[Hashable]) -> None:
        self._told = told
        self._stated = stated
        self._always = always  # the invariants of the class around it
        self._chosen: dict[Line, float] = {}
        self._caught: set[Hashable] = set()

    def of(self, lines: list[Line]) -> dict[Line, float]:
        """The chosen lines, with what each added."""
        room = _room(lines[0].point) if lines else 0
        while lines and len(self._chosen) < room:
            best = max(lines, key=self._gain)
            lines.remove(best)
            if (gain := self._gain(best)) < MIN_GAIN:
                break
            if self._news(best) or not self._is_implied(best):
                self._chosen[best] = gain
                self._caught |= best.invariant.catches or frozenset()
        # A later line may be the stronger one. Of two that imply each other, the shorter stays.
        for line in sorted(self._chosen, key=lambda e: (-len(e.invariant.text), self._chosen[e])):
            if not self._catches_alone(line) and self._is_implied(line):
                del self._chosen[line]
        return self._chosen

    def _catches_alone(self, line: Line) -> bool:
        others = (each.invariant.catches or () for each in self._chosen if each is not line)
        return bool((line.invariant.catches or frozenset()).difference(*others))

    def _news(self, line: Line) -> int:
        news = (line.invariant.catches or frozenset()) - self._caught
        return len(news if line.form > RELATION else news - self._told)

    def _gain(self, line: Line) -> float:
        invariant, gain = line.invariant, line.form
        if news := self._news(line):
            gain += _GAIN_PER_DOUBLING * math.log2(1 + news)
        elif invariant.catches is not None and line.claim is None:
            gain *= 1 if gain == GUARD else _UNPROVEN_SHARE
        elif invariant.catches is not None and line.point.method:
            # No planted slip writes before a refusal, which is what such a frame would catch.
            is_refusal = line.premise and any(part.op == "frame" for part in line.parts)
            gain *= 1 if is_refusal else _UNPROVEN_SHARE
        gain *= _HIDDEN_SHARE if line.claim and is_of_hidden_state(line.claim) else 1
        length = len(invariant.display or invariant.text)
        return gain * _credit(invariant) / (1 + (length / _HALVING_LENGTH) ** 2)

    def _is_implied(self, line: Line) -> bool:
        claim, point = line.claim, line.point
        others = [each for each in (*self._stated, *self._chosen) if each is not line]
        if claim is None:
            return any(each.invariant.when == line.invariant.when for each in others)
        above = [
            each
            for each in others
            if each.claim
            and (each.point is point or (each.point.kind, point.kind) == ("exit", "return"))
            and each.premise in ("", line.premise)
        ]
        said = {part for each in above for part in each.said}
        settled = {subject for each in above for subject in each.settled}
        if said.issuperset(line.parts) or (
            point.kind in AT_EXIT and line.outcomes and _is_settled(line.outcomes, settled)
        ):
            return True
        summed_up = {subject for each in above for subject in each.summed_up}
        if line.is_about_many and not line.summed_up and summed_up & line.outcomes:
            return True
        if all(follows(part, (p for each in above for p in each.parts)) for part in line.parts):
            return True
        # Where the cases are given exactly, a bound on the new state adds nothing to them.
        cases = {s for each in others if each.point.kind == "exit" for s in each.settled}
        rest = line.outcomes - settled
        is_rough = line.form <= RELATION and not any("return" in each for each in rest)
        if cases and (point.kind == "return" or (is_rough and set() < rest <= cases)):
            return True
        if claim.text == "return != null" and sum("return" in str(e.outcomes) for e in others) > 1:
            return True
        if isinstance(claim, JavaExpression):
            return any(each.text == claim.text for each in self._always)
        known = [each.claim for each in others if each.claim and each.point is point]
        known += [each.claim for each in above if each.claim] + self._always
        return Facts(known).implies(claim)


def _is_settled(outcomes: set[str], settled: set[str]) -> bool:
    """A result that is given exactly has no further property to tell."""
    return all(each in settled or ("return" in settled and "return" in each) for each in outcomes)


def _room(point: Point) -> int:
    if point.method is None or point.kind == "loop":
        return MAX_LINES["loop" if point.method else "class"]
    return MAX_LINES["method" if shows_class(point.method) else "private"]
