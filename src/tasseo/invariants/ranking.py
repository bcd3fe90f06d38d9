"""The one ranking, which picks the few lines that every view shows and marks the rest `routine`.

A line is left out if
  - it is a guess below 90%, a guess that a proof or another guess contradicts, or a guess at a
    method of which something is proved;
  - it tells nothing (`_is_idle`), or a small thing that many methods have in common (`_habit`);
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
from tasseo.invariants.claims import Claim, Compare, Implication, JavaExpression, OneValue
from tasseo.invariants.footprint import Footprint, cache_of, is_accessor, is_one_step, may_seem_null
from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.implication import Facts, is_equality
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.orders import follows
from tasseo.invariants.report import Invariant, Report
from tasseo.invariants.terms import Term
from tasseo.invariants.worth import GUARD, RELATION, Line
from tasseo.java.declarations import Unit
from tasseo.java.model import Jump, Loop, Method, Variable
from tasseo.java.points import AT_EXIT, Point, shows_class
from tasseo.java.syntax import parts_of, text_of

# A reader takes what is shown for true, so one guess in ten may be wrong at most.
MIN_CONFIDENCE = 0.9
# A line that adds less than this, on the scale of `worth`, is not worth the reading.
MIN_GAIN = 3.0
# A file has this many lines for each method that is not private, and for each loop.
LINES_PER_METHOD, LINES_PER_LOOP = 4, 3
# One method, class or loop may take more than its share, up to these.
MAX_LINES = {"method": 8, "private": 3, "class": 6, "loop": 4}
# What more methods of a file than this have in common is its habit, and no news of any one of them.
MAX_ALIKE = 5
# A line of this many characters is worth half of a short one.
_HALVING_LENGTH = 260
# Where slips were planted: the share of its worth that a line keeps if it catches none that the
# lines before it missed, and what it gains each time their number doubles.
_UNPROVEN_SHARE, _GAIN_PER_DOUBLING = 0.4, 3.0
# Choosing takes time as the square of the lines, so only this many of a method compete.
_MAX_RIVALS = 100
# Most of what is mined or predicted has this form, so it is told without being read.
_NULL_ARGUMENTS = re.compile(r"\w+ == null( \|\| \w+ == null)*")
_RETURNS_ITSELF = re.compile(r"return == (this|.*\bself\(\)\)?)")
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
    habits = _habits(lines)
    for line in lines:
        line.invariant.routine = line.invariant.routine if line.is_stated else True
        if line in habits and not _is_pinned(line):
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


def _habits(lines: list[Line]) -> set[Line]:
    alike: dict[str | None, list[Line]] = defaultdict(list)
    for line in lines:
        alike[_habit(line) if _credit(line.invariant) else None].append(line)
    return {
        line
        for habit, some in alike.items()
        if habit and len({each.point.method for each in some}) > MAX_ALIKE
        for line in some
    }


def _habit(line: Line) -> str | None:
    """What it says, if that is only to refuse null arguments, or a constant fact of the result."""
    invariant = line.invariant
    if line.claim is None:
        is_of_null = _NULL_ARGUMENTS.fullmatch(invariant.when or "")
        return invariant.exception if is_of_null else None
    named = {each.name for part in line.parts for each in part.walk() if each.op == "variable"}
    is_fixed = named == {"return"} and line.point.kind == "exit" and not line.premise
    return str(line.parts) if is_fixed else None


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


def _is_proved(invariant: Invariant) -> bool:
    return invariant.evidence == "proved" or invariant.unless is not None


def _is_guess(invariant: Invariant) -> bool:
    return invariant.evidence == "predicted" and not _is_proved(invariant)


def _credit(invariant: Invariant) -> float:
    """The share of its worth that a line keeps, given how it is known."""
    if _is_guess(invariant):
        confidence = 1.0 if invariant.confidence is None else invariant.confidence
        return 0.9 * confidence if confidence >= MIN_CONFIDENCE else 0.0
    if invariant.evidence == "proved":
        return 0.95 if invariant.assumes else 1.0
    return 0.75 if invariant.incidental else 0.9


def _eligible(group: list[Line]) -> Iterator[Line]:
    lines = [each for each in group if _credit(each.invariant) and not _is_pinned(each)]
    lines = [each for each in lines if not _is_idle(each)]
    proved = [each for each in group if _is_proved(each.invariant)]
    lines = nlargest(_MAX_RIVALS, lines, key=lambda e: (len(e.invariant.catches or ()), e.form))
    rivals = proved + [each for each in lines if _is_guess(each.invariant)]
    has_proofs = any(_is_proved(each.invariant) and each.form >= MIN_GAIN for each in lines)
    for line in lines:
        if not _is_guess(line.invariant) or not (has_proofs or _is_contradicted(line, rivals)):
            yield line


def _is_idle(line: Line) -> bool:
    """Whether a reader would learn nothing from it."""
    claim, invariant, point, method = line.claim, line.invariant, line.point, line.point.method
    if claim is None:
        return False
    if point.kind == "entry" and _is_guess(line.invariant) and _is_open(point):
        return True  # any caller may pass anything, and an exception contract says what then
    if method is not None and point.kind != "loop" and is_accessor(method):
        return point.kind != "entry" or _is_guess(line.invariant)
    is_plain = point.kind == "exit" and method is not None and is_one_step(method)
    if is_plain and (_repeats_result(line) or _is_of_hidden_state(claim)):
        return True
    if point.kind == "exit" and method and (kept := cache_of(method)):
        inner = claim.meaning().walk()
        if any(each.variable is kept or each.op == "frame" for each in inner):
            return True
    while isinstance(claim, Implication):
        claim = claim.conclusion
    terms = [term for term in claim.terms if term.op != "constant"]
    if isinstance(claim, OneValue) or claim.text == "true":
        return True
    if is_equality(claim) and terms[0].at_entry() == terms[1].at_entry() and not line.premise:
        return not line.outcomes or point.kind != "loop"  # a frame says that once for all fields
    said = " && ".join(map(str, line.parts))
    if said == "return != null" and method and not (invariant.catches or may_seem_null(method)):
        return True
    if _RETURNS_ITSELF.fullmatch(said) and not line.premise:  # as every builder does
        return True
    if (point.kind == "loop" or (method and method.is_main)) and claim.text.endswith("!= null"):
        return True
    if claim.text.endswith("!= null") and terms and _is_made_once(terms[0].variable):
        return True
    if isinstance(point.statement, Loop) and _repeats_test(claim, point):
        return True
    if isinstance(point.statement, Jump) and (value := point.statement.value):
        is_literal = value.op == "literal" or value.value is not None
        if is_literal and terms and all(term.root.name == "return" for term in terms):
            return True
        if "return" in line.settled or (is_equality(claim) and "return" in map(str, terms)):
            return True  # the statement says what it returns
    return any(_is_foreign(inner, line) for term in terms for inner in term.walk())


def _is_open(entry: Point) -> bool:
    """Whether code out of view may call the method, which it does not in a whole program."""
    has_main = any(class_.main for class_ in entry.unit.top_level.values())
    return entry.method is not None and shows_class(entry.method) and not has_main


def _repeats_result(line: Line) -> bool:
    """For a method that returns one expression: whether the line has just that expression."""
    assert line.point.method is not None
    value = line.point.method.returns[0].value
    if value is None or "return" not in line.settled or line.premise:
        return False
    ops = {(each.op, each.name) for part in line.parts for each in part.walk()}
    return (value.op, value.name) in ops or (value.op == "call" and value.method is None)


def _is_of_hidden_state(claim: Claim) -> bool:
    """Whether it speaks of fields of the result for which there is no getter, or none is used."""
    fields = (e for e in claim.meaning().walk() if e.op == "field" and e.args[0].name == "return")
    return any(each.variable and "private" in each.variable.modifiers for each in fields)


def _is_made_once(field: Variable | None) -> bool:
    made = field.initializer if field and "final" in field.modifiers else None
    return made is not None and made.type.endswith(("creation_expression", "array_initializer"))


def _repeats_test(claim: Claim, point: Point) -> bool:
    """Whether the loop's own condition says as much."""
    test = point.statement.node.child_by_field_name("condition") if point.statement else None
    if test is None or not isinstance(claim, Compare):
        return False
    known = []
    test = parts_of(test)[0] if test.type == "parenthesized_expression" else test
    for part in text_of(test).split("&&") if "||" not in text_of(test) else ():
        with suppress(TasseoError):
            known.append(parse_claim(part, point))
    return Facts(known).implies(claim)


def _is_foreign(term: Term, line: Line) -> bool:
    """Whether this is state that the code at the point never looks at."""
    variable, method = term.variable, line.point.method
    if variable is None or line.footprint is None or method is None or term.root.name == "return":
        return False
    is_unused = variable not in line.footprint.mentioned
    if variable.role in ("local", "parameter"):
        return method.is_main and variable in method.parameters and is_unused
    is_being_built = method.kind == "constructor" and term.depth == 1 and not term.old
    return is_unused and not (is_being_built and term.op == "field")


def _is_contradicted(guess: Line, others: list[Line]) -> bool:
    claim, point = guess.claim, guess.point
    if not isinstance(claim, Compare) or claim.left.is_sequence:
        return False
    if point.kind == "exit" and point.method and claim.left.name == "return":
        returned = (jump.value for jump in point.method.returns)
        gives_null = any(each and each.op == "literal" and each.value is None for each in returned)
        if gives_null and claim.text != "return == null":
            return True
    return any(
        Facts([other.claim]).implies(claim.negated)
        for other in others
        if other.claim and other is not guess and not set(claim.terms).isdisjoint(other.claim.terms)
        if other.point is point or (point.kind == "exit" and other.point.kind == "return")
    )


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
