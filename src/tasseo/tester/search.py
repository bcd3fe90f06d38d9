"""Finding inputs for one method: solve, vary what reached something new, and keep the best."""

from __future__ import annotations

import time
from collections.abc import Iterable
from random import Random

from tasseo.java.calls import CallGraph
from tasseo.symbolic.solver import new_context
from tasseo.tester.bench import Bench, Outcome
from tasseo.tester.data import Datum
from tasseo.tester.explorer import is_firm
from tasseo.tester.sampling import Sampler
from tasseo.tester.solving import Choice, everything, solutions, statements
from tasseo.tester.subjects import Subject

# Inputs tried for each method, and for a line that is to be reached.
MAX_TRIES = 300
MAX_TRIES_TO_REACH = 3000
# Tests beyond those that coverage needs: boundaries and other inputs from the solver.
MAX_EXTRA_TESTS = 8
# How many rounds of each loop the solver follows, in turn. 0 leaps by the loop's invariants.
_FIRST_ROUNDS, _LATER_ROUNDS, _LAST_ROUNDS = 3, (0, 7), (40,)
# Each of these costs a new JVM.
_MAX_LOST = 2
# An input with more parts than this makes a test that nobody reads, so it has to earn its place.
_MAX_READABLE_SIZE = 60


class Search:
    def __init__(self, bench: Bench, subject: Subject, seed: int, seconds: float) -> None:
        self._bench, self._subject = bench, subject
        method = subject.method
        self._random = Random(f"{seed} {method.owner.path}.{method.signature}")
        reached = CallGraph([method]).callees
        code = (each for m in bench.unit.methods if m in reached for each in m.expressions)
        constants = [0, *(each.value for each in code if each.value is not None)]
        self._sampler = Sampler(bench.catalogue, self._random, constants)
        self._bodies = [each.node.byte_range for each in reached if each.kind != "initializer"]
        # Half is for solving, by the processor's clock so that a busy machine finds the same.
        self._deadline, self._seconds_to_run = time.thread_time() + seconds / 2, seconds / 2
        self._context = new_context()
        self.outcomes: dict[Datum, Outcome] = {}
        self._solved: dict[Outcome, bool] = {}  # and whether it is on a boundary
        self._parents: list[Outcome] = []
        self._covered: set[tuple[int, bool]] = set()
        self._lost = 0

    def cover(self) -> None:
        self._solve(_FIRST_ROUNDS, everything)
        self._vary(MAX_TRIES * 2 // 3)
        for rounds in _LATER_ROUNDS:
            hit = {probe for probe, _ in self._covered}
            starts = [
                node.start_byte
                for probe, node in self._bench.statements.items()
                if probe not in hit and any(a <= node.start_byte < b for a, b in self._bodies)
            ]
            if starts:
                self._solve(rounds, statements(starts))
        self._vary(MAX_TRIES)

    def reach(self, probe: int) -> None:
        aim = statements([self._bench.statements[probe].start_byte] * 3)
        for rounds in (_FIRST_ROUNDS, *_LATER_ROUNDS, *_LAST_ROUNDS):
            self._solve(rounds, aim)
            if (probe, True) in self._covered:
                return
        self._solve(_FIRST_ROUNDS, everything)
        self._vary(MAX_TRIES_TO_REACH, until=probe)

    def _solve(self, rounds: int, choose: Choice) -> None:
        # Not all that is left, so that a hard aim leaves time for a later way to it.
        now = time.thread_time()
        deadline = now + (self._deadline - now) * 2 / 3
        if now < deadline:
            arguments = self._bench.catalogue, self._subject, self._sampler, rounds, choose
            for case, is_on_boundary in solutions(*arguments, self._context, deadline):
                if outcome := self._try(case):
                    self._solved[outcome] = is_on_boundary

    def _vary(self, tries: int, until: int | None = None) -> None:
        for _ in range(2 * tries):
            is_late = self._seconds_to_run < 0 and len(self.outcomes) >= MAX_EXTRA_TESTS
            if len(self.outcomes) >= tries or is_late or (until, True) in self._covered:
                return
            if self._parents and self._random.random() < 0.75:
                case = self._random.choice(self._parents).case
                for _ in range(self._random.choice([1, 1, 2, 3])):
                    case = self._sampler.mutated(case, self._subject)
                self._try(case)
            else:
                self._try(self._sampler.case(self._subject))

    def _try(self, case: Datum) -> Outcome | None:
        if case in self.outcomes or self._lost >= _MAX_LOST:
            return None
        started = time.monotonic()
        outcome = self.outcomes[case] = self._bench.run(self._subject, case)
        self._seconds_to_run -= time.monotonic() - started
        self._lost += outcome.is_costly
        if is_allowed(outcome) and outcome.ending != "endless":
            is_good = outcome.is_testable and not outcome.unmet
            marks = {(probe, each) for probe in outcome.probes for each in {False, is_good}}
            if not marks <= self._covered:
                self._covered |= marks
                self._parents.append(outcome)
        return outcome

    def chosen(self) -> list[Outcome]:
        """Few inputs that cover all that any did, and then some of the solver's."""
        kept = covering(
            each for each in self.outcomes.values() if each.is_testable and is_allowed(each)
        )
        solved = sorted(self._solved, key=lambda each: not self._solved[each])
        good = [*solved, *self._parents, *self.outcomes.values()]
        good = [each for each in good if each.ending == "returned" and not each.unmet]
        extras: list[Outcome] = []
        for each in good:
            is_new = all((each.probes, each.seen) != (o.probes, o.seen) for o in kept + extras)
            if is_new and each.case.size <= _MAX_READABLE_SIZE and len(extras) < MAX_EXTRA_TESTS:
                extras.append(each)
        return kept + extras


def is_allowed(outcome: Outcome) -> bool:
    return not any(map(is_firm, outcome.unmet))


def preference(outcome: Outcome) -> tuple[bool, bool, int]:
    return outcome.ending != "returned", bool(outcome.unmet), outcome.case.size


def covering(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Covers every probe and exception, each with the most ordinary input that reaches it."""
    covered: set[object] = set()
    kept: list[Outcome] = []
    for outcome in sorted(outcomes, key=preference):
        marks: set[object] = set(outcome.probes)
        if outcome.failure:  # from another file, it passes no probe of its own
            marks.add((outcome.failure.exception, outcome.failure.line))
        if not kept or not marks <= covered:
            covered |= marks
            kept.append(outcome)
    return kept
