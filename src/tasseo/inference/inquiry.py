"""The course of one `infer`: propose, refute, measure, prove, and put the report together."""

from __future__ import annotations

import logging
import math
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.explorer.names import name_of
from tasseo.explorer.results import Exploration
from tasseo.explorer.search import Session
from tasseo.inference.candidates import Candidate, Site, guess_of, is_proof
from tasseo.inference.probing import Probing
from tasseo.inference.proving import Prover
from tasseo.inference.purity import Purity
from tasseo.inference.selection import Coverage, Selection, is_supported, is_vacuous, is_well_tried
from tasseo.inference.vocabulary import Vocabularies, Vocabulary, is_getter
from tasseo.inference.watching import Watch
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.invariants.spelling import jml_text
from tasseo.invariants.stated import add_stated
from tasseo.java.declarations import Unit
from tasseo.java.model import Class, Method
from tasseo.java.points import Point, find_points, shows_class
from tasseo.proposer.proposals import propose

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Budget:
    """The wall time of the whole command. A step ends by itself, or else at its share of this."""

    start: float  # by `time.monotonic`
    seconds: float

    def at(self, share: float) -> float:
        return self.start + share * self.seconds

    @property
    def spent(self) -> float:
        return (time.monotonic() - self.start) / self.seconds

    def until(self, share: float) -> float:
        return max(0, self.at(share) - time.monotonic())

    def rest(self, end: float) -> Budget:
        """The time from now until that share."""
        return Budget(time.monotonic(), self.until(end))


class Inquiry:
    """Whatever step it is stopped at, `report` gives what is known."""

    def __init__(self, units: Sequence[Unit], prover: Prover, stop: threading.Event) -> None:
        self._prover, self._stop = prover, stop
        self._files = {unit.source.path: FileGoals(unit, find_points(unit)) for unit in units}
        add_stated(self._files.values())
        self._purity = Purity(units)
        self.probing = Probing(units)
        self.sites: dict[int, Site] = {}
        self.exploration: Exploration | None = None
        self.done = 0.0  # the share of the search's steps
        self._site_at: dict[Point, Site] = {}
        self._untested: list[tuple[Point, Invariant]] = []  # proofs at loops, and the like
        self._asserts: dict[str, list[PointReport]] = {}
        self._listed: dict[Candidate, Goal] = {}
        self._watch: Watch | None = None

    def survey(self, deadline: float = math.inf) -> None:
        """Chooses the terms to sample at each site, and proposes what its paths suggest."""
        units = [file.unit for file in self._files.values()]
        vocabularies, facts, ids = Vocabularies(self._purity), Facts(units), count()
        for file in self._files.values():
            is_late = self._stop.is_set() or time.monotonic() > deadline
            for subject, points in self.probing.points_by_subject(file.points).items():
                if is_late:
                    vocabulary = Vocabulary()
                elif isinstance(subject, Class):
                    vocabulary = vocabularies.of_object(subject)
                else:
                    is_mined = shows_class(subject) and not is_getter(subject)
                    vocabulary = vocabularies.of_method(subject) if is_mined else Vocabulary()
                site = Site(file, points, vocabulary, ids)
                self.sites[self.probing.sites[subject]] = site
                self._site_at |= dict.fromkeys(points.values(), site)
            for goal in (*file, *(() if is_late else _proposals(file, facts))):
                self.put_on_trial(goal)

    def search(self, session: Session, budget: Budget, patience: float) -> None:
        watch = self._watch = Watch(session, self.sites)
        steps: list[Callable[[], object]] = [
            lambda: self._explore(session, watch, budget.until(0.35), patience * 0.12),
            lambda: self._mine(watch, budget.until(0.4)),
            lambda: self._mine(watch, budget.until(0.44)),
            lambda: self._explore(session, watch, budget.until(0.55), patience * 0.05),
            lambda: self.hear_prover(budget.at(0.58)),
            lambda: self._mine(watch, budget.until(0.62)),
            lambda: self._mine(watch, budget.until(0.66), is_last=True),
            lambda: self._measure(watch, budget.until(0.82)),
            lambda: self.hear_prover(time.monotonic()),
            lambda: self._shortlist(watch, budget.until(0.85)),
            lambda: self._explore(session, watch, budget.until(1), patience * 0.15),
        ]
        for number, step in enumerate(steps):
            if not self._stop.is_set():
                began = time.monotonic()
                step()
                self.done = (number + 1) / len(steps)
                log.debug(f"Step {number} took {time.monotonic() - began:.2f} s.")

    def _explore(self, session: Session, watch: Watch, seconds: float, patience: float) -> None:
        doubted = (each.point.method for each in self._listed if not each.is_proved)
        aims = list(dict.fromkeys(name_of(each) for each in doubted if each))
        self.exploration = session.explore(seconds, stop=self._stop, patience=patience, aims=aims)
        watch.collect(1)

    def _mine(self, watch: Watch, seconds: float, is_last: bool = False) -> None:
        deadline = time.monotonic() + seconds
        for site in self.sites.values():
            if len(site.table) and not self._stop.is_set() and time.monotonic() < deadline:
                site.mine()
            if is_last and site.method and shows_class(site.method):
                site.propose_no_other_failure()
        changed = [number for number, site in self.sites.items() if is_last or site.has_changed]
        watch.redefine(changed, not is_last, deadline - time.monotonic())

    def _measure(self, watch: Watch, seconds: float) -> None:
        """If the time runs out, each method has had its turn at the first of its slips."""
        firsts: dict[Method, int] = {}
        slips = self.probing.slips
        turns = [n - firsts.setdefault(slip.method, n) for n, slip in enumerate(slips)]
        watch.try_slips(sorted(range(len(slips)), key=turns.__getitem__), seconds)

    def _shortlist(self, watch: Watch, seconds: float) -> None:
        """Narrows the last search, and the prover's second turn, to the lines that may be shown."""
        self._list(lambda each: each.samples > 0, spares=1)
        mined = [
            (each.point, goal.invariant) for each, goal in self._listed.items() if not each.given
        ]
        if mined and not self._prover.is_busy:
            self._prover.start(self._as_report([*self._proofs(), *mined]))
        watch.redefine(self.sites, False, seconds)

    def _list(self, is_credible: Callable[[Candidate], bool], spares: int) -> None:
        coverage = self._coverage()
        choice = self._selection(lambda each: is_credible(each) and coverage.is_enough(each))
        for each in choice.chosen(spares):
            if goal := self._site_at[each.point].reread(each):
                self._listed[each] = goal
        for site in self.sites.values():
            site.on_trial = [
                each
                for each in site.on_trial
                if each.is_proved or each.is_stated or each in self._listed
            ]

    def _coverage(self) -> Coverage:
        return Coverage(self.probing.slips, self._watch.exposed if self._watch else ())

    def _selection(self, is_credible: Callable[[Candidate], bool]) -> Selection:
        return Selection(self.sites.values(), self.probing.slips, self._purity, is_credible)

    def hear_prover(self, deadline: float) -> None:
        """Takes what the prover has found, and waits for the rest until then."""
        while True:
            for file in self._prover.results(min(deadline, time.monotonic() + _POLL_SECONDS)):
                self._take(file)
            if not self._prover.is_busy or self._stop.is_set() or time.monotonic() >= deadline:
                return

    def _take(self, given: FileReport) -> None:
        """Puts a file's proofs and proposals on trial."""
        file = self._files[given.path]
        if asserts := [each for each in given.points if each.kind == "assert"]:
            self._asserts.setdefault(given.path, asserts)
        points = {(each.kind, each.line, each.column): each for each in file.points}
        listed = {(e.point, goal.invariant.text): e for e, goal in self._listed.items()}
        known = {(point, invariant.text) for point, invariant in self._proofs()}
        for saved in given.points:
            point = points.get((saved.kind, saved.line, saved.column or 0))
            if point is None:
                continue
            for invariant in saved.invariants:
                if candidate := listed.get((point, invariant.text)):
                    if is_proof(invariant):
                        candidate.given = invariant
                elif (point, invariant.text) not in known and _is_worth_trying(point, invariant):
                    with suppress(TasseoError):
                        self.put_on_trial(file.goal(invariant, point))

    def put_on_trial(self, goal: Goal) -> Candidate | None:
        """None for a claim that no probe can test, such as one at a loop."""
        point = goal.place
        if (site := self._site_at.get(point)) and (guess := guess_of(goal)):
            candidate = site.propose(point, guess, goal.invariant)
            candidate.is_stated |= goal.is_stated
            candidate.is_settled = candidate.is_stated or candidate.is_proved
            return candidate
        if is_proof(goal.invariant) or goal.is_stated:
            self._untested.append((point, goal.invariant))
        return None

    def candidates(self) -> Iterable[Candidate]:
        return (each for site in self.sites.values() for each in site.candidates.values())

    def _proofs(self) -> list[tuple[Point, Invariant]]:
        tested = (each for each in self.candidates() if each.is_proved and not each.is_refuted)
        return [*self._untested, *((each.point, each.given) for each in tested if each.given)]

    def _has_survived(self, candidate: Candidate) -> bool:
        if candidate not in self._listed or candidate.is_proved:
            return candidate in self._listed
        is_over = self.done == 1 and self.exploration is not None and self.exploration.is_complete
        is_tried = is_over or is_well_tried(candidate, self._site_at[candidate.point])
        return is_tried and is_supported(candidate)

    def report(self, keeps_candidates: bool) -> tuple[Report, Report]:
        """The lines that may be shown, and if asked for, the others that have a verdict."""
        if not self._listed:  # it was stopped early
            self._list(is_supported, spares=0)
        coverage = self._coverage()
        choice = self._selection(self._has_survived)
        chosen = set(choice.chosen())
        tried = self._watch.tried if self._watch else ()
        measured = {self.probing.slips[number].method for number in tried}
        lines, others = [], []
        for point, invariant in self._untested:  # the exit's lines speak for a measured method
            catches = frozenset[Hashable]() if point.method in measured else None
            lines.append((point, replace(invariant, catches=catches)))
        for candidate in self.candidates():
            is_sound = is_supported(candidate) and coverage.is_enough(candidate)
            is_idle = is_vacuous(candidate, self._site_at[candidate.point])
            is_wanted = candidate in chosen or (candidate.is_settled and not is_idle)
            if candidate.is_proved and is_wanted and not candidate.is_refuted:
                invariant = candidate.invariant()
            elif candidate.is_stated:
                invariant = candidate.invariant()
                if not invariant.assume and (is_sound or candidate.is_refuted):
                    invariant = _with_verdict(invariant, candidate)
            elif candidate in chosen:
                invariant = _with_verdict(self._listed[candidate].invariant, candidate)
            else:
                if keeps_candidates and (candidate.is_refuted or is_sound):
                    with suppress(InexpressibleError):
                        invariant = _with_verdict(candidate.invariant(), candidate)
                        others.append((candidate.point, replace(invariant, routine=True)))
                continue
            is_for_callers = candidate.point.kind != "entry" or candidate.guess.exception
            catches = frozenset(choice.catches.get(candidate, ()) if is_for_callers else ())
            is_measured = candidate.samples and candidate.point.method in measured
            if catches or is_measured or candidate.guess.exception:
                invariant.catches = catches
            lines.append((candidate.point, invariant))
        report = self._as_report(lines)
        for file in report.files:
            file.points += self._asserts.get(file.path, ())
        return report, self._as_report(others)

    def _as_report(self, lines: Iterable[tuple[Point, Invariant]]) -> Report:
        at: dict[Point, list[Invariant]] = defaultdict(list)
        for point, invariant in lines:
            at[point].append(invariant)
        return Report(
            [
                FileReport(
                    path,
                    [PointReport.of(each, at[each]) for each in file.points if each in at],
                    file.unit.source.text,
                )
                for path, file in self._files.items()
            ]
        )


def _proposals(file: FileGoals, facts: Facts) -> Iterator[Goal]:
    """What the paths through each method suggest, and its loops."""
    yield from propose(file, facts)
    for point in file.points:
        method = point.method
        if point.kind == "exit" and method and method.loops and shows_class(method):
            from tasseo.prover.loops.guesses import contracts_of  # Z3 is slow to load

            for claim in (c for ways in contracts_of(facts, method) for way in ways for c in way):
                with suppress(TasseoError, InexpressibleError):
                    yield file.goal(Invariant(jml_text(claim), evidence="predicted"), point)


def _is_worth_trying(point: Point, guess: Invariant) -> bool:
    """No search can tell a precondition, or a helper's habit, from an accident of its calls."""
    if guess.evidence != "predicted" or is_proof(guess):
        return True
    is_helper = point.method is not None and not shows_class(point.method)
    is_vague = guess.kind in ("val_set", "elt_val_set") or re.search(
        r"!= (?!null)|lexically", guess.text
    )
    return point.kind != "entry" and not is_helper and not is_vague


def _with_verdict(invariant: Invariant, candidate: Candidate) -> Invariant:
    bare = replace(invariant, confidence=None, assumes=None, unless=None)
    if candidate.is_refuted:
        return replace(bare, evidence="refuted")
    return replace(bare, evidence="observed", samples=candidate.samples)
