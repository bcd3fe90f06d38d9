"""The course of one `infer`: propose, refute, measure, prove, and put the report together."""

from __future__ import annotations

import logging
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.explorer.names import name_of
from tasseo.explorer.results import Exploration
from tasseo.explorer.search import Session
from tasseo.inference import selection
from tasseo.inference.candidates import Candidate, Site, guess_of
from tasseo.inference.probing import Probing
from tasseo.inference.proving import Prover
from tasseo.inference.purity import Purity
from tasseo.inference.vocabulary import Vocabularies, Vocabulary, is_getter
from tasseo.inference.watching import Watch
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.invariants.stated import add_stated
from tasseo.java.declarations import Unit
from tasseo.java.model import Class, Method
from tasseo.java.points import Point, find_points, shows_class
from tasseo.proposer.proposals import entry_of, propose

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
        self.probing = Probing(units)
        self.sites: dict[int, Site] = {}
        self.exploration: Exploration | None = None
        self.done = 0.0  # the share of the search's steps
        self._site_at: dict[Point, Site] = {}
        self._untested: list[tuple[Point, Invariant]] = []  # proofs at loops, and the like
        self._asserts: dict[str, list[PointReport]] = {}
        self._listed: dict[Candidate, Goal] = {}
        self._watch: Watch | None = None

    def survey(self) -> None:
        """Chooses the terms to sample at each site, and proposes what its paths suggest."""
        units = [file.unit for file in self._files.values()]
        vocabularies, facts, ids = Vocabularies(Purity(units)), Facts(units), count()
        for file in self._files.values():
            points: dict[Method | Class, dict[str, Point]] = defaultdict(dict)
            for point in (each for each in file.points if each.statement is None):
                if point.kind in ("object", "entry", "exit", "throw"):
                    points[point.method or point.owner][point.kind] = point
            for subject in (each for each in points if each in self.probing.sites):
                if isinstance(subject, Class):
                    vocabulary = vocabularies.of_object(subject)
                elif shows_class(subject) and not is_getter(subject):
                    vocabulary = vocabularies.of_method(subject)
                else:
                    vocabulary = Vocabulary()
                site = Site(file, points[subject], vocabulary, ids)
                self.sites[self.probing.sites[subject]] = site
                self._site_at |= dict.fromkeys(points[subject].values(), site)
            for goal in (*file, *propose(file, facts)):
                self.put_on_trial(goal)

    def search(self, session: Session, budget: Budget, patience: float) -> None:
        watch = self._watch = Watch(session, self.sites)
        steps: list[Callable[[], object]] = [
            lambda: self._explore(session, watch, budget.until(0.35), patience * 0.4),
            lambda: self._mine(watch, budget.until(0.4)),
            lambda: self._mine(watch, budget.until(0.44)),
            lambda: self._explore(session, watch, budget.until(0.55), patience * 0.15),
            lambda: self.hear_prover(budget.at(0.58)),
            lambda: self._mine(watch, budget.until(0.62)),
            lambda: self._mine(watch, budget.until(0.66), is_last=True),
            lambda: self._measure(watch, budget.until(0.82)),
            lambda: self.hear_prover(time.monotonic()),
            lambda: self._shortlist(watch, budget.until(0.85)),
            lambda: self._explore(session, watch, budget.until(1), patience * 0.3),
        ]
        for step in steps:
            if not self._stop.is_set():
                began = time.monotonic()
                step()
                self.done = (steps.index(step) + 1) / len(steps)
                log.debug(f"Step {steps.index(step)} took {time.monotonic() - began:.2f} s.")

    def _explore(self, session: Session, watch: Watch, seconds: float, patience: float) -> None:
        doubted = (each.point.method for each in self._listed if not each.is_proved)
        aims = list(dict.fromkeys(name_of(each) for each in doubted if each))
        self.exploration = session.explore(seconds, stop=self._stop, patience=patience, aims=aims)
        watch.collect(1)

    def _mine(self, watch: Watch, seconds: float, is_last: bool = False) -> None:
        deadline = time.monotonic() + seconds
        for site in self.sites.values():
            if len(site.table) and not self._stop.is_set():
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
        for site in self.sites.values():
            listed = {
                each: goal for each in selection.shortlist(site) if (goal := site.reread(each))
            }
            site.on_trial = [e for e in site.on_trial if e.is_proved or e.is_stated or e in listed]
            self._listed |= listed
        mined = [
            (each.point, goal.invariant) for each, goal in self._listed.items() if not each.given
        ]
        if mined and not self._prover.is_busy:
            self._prover.start(self._as_report([*self._proofs(), *mined]))
        watch.redefine(self.sites, False, seconds)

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
            for invariant in saved.invariants if point else ():
                assert point is not None
                if candidate := listed.get((point, invariant.text)):
                    candidate.given = (
                        invariant if invariant.evidence == "proved" else candidate.given
                    )
                elif (point, invariant.text) not in known and _is_worth_trying(point, invariant):
                    with suppress(TasseoError):
                        self.put_on_trial(file.goal(invariant, point))

    def put_on_trial(self, goal: Goal) -> Candidate | None:
        """None for a claim that no probe can test, such as one at a loop."""
        point = entry_of(goal) if goal.invariant.when else goal.point
        if (site := self._site_at.get(point)) and (guess := guess_of(goal)):
            candidate = site.propose(point, guess, goal.invariant)
            candidate.is_stated |= goal.is_stated
            return candidate
        if goal.invariant.evidence == "proved" or goal.is_stated:
            self._untested.append((point, goal.invariant))
        return None

    def candidates(self) -> Iterable[Candidate]:
        return (each for site in self.sites.values() for each in site.candidates.values())

    def _proofs(self) -> list[tuple[Point, Invariant]]:
        tested = (each for each in self.candidates() if each.is_proved and not each.is_refuted)
        return [*self._untested, *((each.point, each.given) for each in tested if each.given)]

    def report(self, keeps_candidates: bool) -> tuple[Report, Report]:
        """The lines that may be shown, and if asked for, the others that have a verdict."""
        watch = self._watch
        if watch and not self._listed:  # it was stopped early
            for site in self.sites.values():
                self._listed |= {e: g for e in selection.shortlist(site) if (g := site.reread(e))}
        coverage = selection.Coverage(self.probing.slips, watch.exposed if watch else ())
        measured = {self.probing.slips[number].method for number in watch.tried} if watch else set()
        lines, others = list(self._untested), []
        for candidate in self.candidates():
            method = candidate.point.method
            is_sound = selection.is_supported(candidate) and coverage.is_enough(candidate.point)
            if candidate.is_proved and not candidate.is_refuted:
                invariant = candidate.invariant()
            elif candidate.is_stated:
                invariant = candidate.invariant()
                if not invariant.assume and (is_sound or candidate.is_refuted):
                    invariant = _with_verdict(invariant, candidate)
            elif candidate in self._listed and is_sound:
                invariant = _with_verdict(self._listed[candidate].invariant, candidate)
            else:
                if keeps_candidates and (candidate.is_refuted or is_sound):
                    with suppress(InexpressibleError):
                        invariant = _with_verdict(candidate.invariant(), candidate)
                        others.append((candidate.point, replace(invariant, routine=True)))
                continue
            if candidate.catches or (candidate.samples and method in measured):
                invariant.catches = frozenset(candidate.catches)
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


def _is_worth_trying(point: Point, guess: Invariant) -> bool:
    """No search can tell a precondition, or a helper's habit, from an accident of its calls."""
    if guess.evidence != "predicted" or guess.unless:
        return guess.evidence != "predicted" or point.kind != "entry"
    is_helper = point.method is not None and not shows_class(point.method)
    is_vague = guess.kind in ("val_set", "elt_val_set") or re.search(
        r"!= (?!null)|lexically", guess.text
    )
    return point.kind != "entry" and not is_helper and not is_vague


def _with_verdict(invariant: Invariant, candidate: Candidate) -> Invariant:
    bare = replace(invariant, confidence=None)
    if candidate.is_refuted:
        return replace(bare, evidence="refuted", assumes=None, unless=None)
    return replace(bare, evidence="observed", samples=candidate.samples)
