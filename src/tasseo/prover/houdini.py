"""Houdini: drop each candidate that can fail, until those that are left prove one another."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tasseo.invariants.claims import JavaExpression
from tasseo.invariants.expressions import BINDERS
from tasseo.prover.answers import Answer, Answers, MethodAnswers
from tasseo.prover.candidates import Candidate, Site
from tasseo.prover.rings import ring_lemma
from tasseo.symbolic.smt import FALSE, NO_OVERFLOW, Detail, Script, or_
from tasseo.symbolic.solver import MAX_STEPS, Solver, new_context

# Each takes megabytes, so only the most recently used are kept.
MAX_SOLVERS = 32
# Each answer costs time for all that a solver has been asked about, so a huge method gets several.
MAX_PER_SITE = 150
MAX_PER_SOLVER = 300
# Algebra rules out the counterexamples of one path at a time, and at most this many for one claim.
MAX_RING_LEMMAS = 40
# Where no person has stated a claim, a method gets only this many of Z3's steps for each second of
# its limit: for what a model has predicted, and in all. Z3 takes two or three million in a second.
STEPS_FOR_PREDICTIONS = 40_000
STEPS_FOR_GUESSES = 600_000
STEPS_FOR_PLAIN_ONES = 750_000


class Support(NamedTuple):
    premises: list[Candidate]
    is_whole: bool  # whether the proof was found again; if not, it may rest on any of them


class Houdini:
    """After `settle`, the `standing` candidates hold at every site, given the assumed ones."""

    def __init__(self, seconds: float, answers: Answers) -> None:
        self.standing: set[Candidate] = set()
        self.dropped: set[Candidate] = set()
        self.ignores_overflow = True
        self.out_of_time: dict[Script, None] = {}
        self._context, self._seconds = new_context(), seconds
        self._answers, self._answers_at = answers, dict[Site, MethodAnswers]()
        self._by_switch: dict[str, Candidate] = {}
        self._solvers: dict[tuple[Script, int, Detail], Solver] = {}
        self._shares: dict[Site, int] = {}  # which of its script's solvers each site uses
        self._spent: dict[Script, float] = defaultdict(float)
        self._steps: Counter[Script] = Counter()
        self._clock = 0.0  # when `_spent` was last brought up to date
        self._counted = 0  # the steps of all solvers so far
        self._stated: set[Script] = set()  # those that have a person's claim to check
        # For each settled site, the switches that its proof relied on.
        self._support: dict[Site, set[str]] = {}
        self._supported: dict[str, set[Site]] = defaultdict(set)  # the other way round
        self._checks: dict[Candidate, list[Site]] = defaultdict(list)
        self._positions: dict[Site, int] = {}
        self._unsettled: set[Site] = set()
        self._needs_detail: set[tuple[Site, Candidate]] = set()
        self._ring_lemmas: Counter[tuple[Site, Candidate]] = Counter()

    def add(self, sites: list[Site], candidates: Iterable[Candidate]) -> None:
        """All the sites of one method, and the candidates that are new."""
        for each in candidates:
            self._by_switch[each.switch] = each
            self.standing.add(each)
        parts, asked = [part for each in sites for part in _parts(each)], 0
        if parts:
            self._answers_at |= dict.fromkeys(parts, self._answers.about(parts))
        for site in parts:
            self._shares[site] = asked // MAX_PER_SOLVER
            asked += len(site.failures)
            self._positions[site] = len(self._positions)
            self._unsettled.add(site)
            for candidate in site.failures:
                self._checks[candidate].append(site)
                if candidate.is_stated:
                    self._stated.add(site.script)

    def drop(self, candidates: Iterable[Candidate]) -> None:
        dropped = self.standing.intersection(candidates)
        self.standing -= dropped
        self.dropped |= dropped
        self._unsettle({each.switch for each in dropped})

    def mind_overflow(self) -> None:
        self.ignores_overflow = False
        self._unsettle({NO_OVERFLOW})

    def _unsettle(self, switches: set[str]) -> None:
        for switch in switches:
            sites = self._supported.pop(switch, ())
            self._unsettled.update(site for site in sites if switch in self._support[site])

    def settle(self) -> None:
        while self._unsettled:
            for site in sorted(self._unsettled, key=self._positions.__getitem__):
                self._support[site] = self._settle_site(site)
                self._unsettled.remove(site)
                for switch in self._support[site]:
                    self._supported[switch].add(site)

    def _settle_site(self, site: Site) -> set[str]:
        is_on = partial(self._is_on, self.standing)
        answer, is_old = self._answers_at[site].get(site, None, is_on, partial(self._ask, site))
        if is_old:
            self.drop(self._by_switch[each] for each in answer.dropped)
            self._needs_detail.update((site, self._by_switch[each]) for each in answer.hard)
            self._steps[site.script] += answer.steps
            if not answer.is_whole:
                self.out_of_time[site.script] = None
        return set(answer.support)

    def _ask(self, site: Site) -> Answer:
        live, steps = [c for c in site.failures if c in self.standing], self._steps[site.script]
        self._clock = time.thread_time()
        support = self._prove_or_drop(site)
        return Answer(
            sorted(support),
            [each.switch for each in live if each not in self.standing],
            [each.switch for each in live if (site, each) in self._needs_detail],
            self._steps[site.script] - steps,
            site.script not in self.out_of_time,
        )

    def _prove_or_drop(self, site: Site) -> set[str]:
        while live := [
            c for c, fails in site.failures.items() if c in self.standing and fails != FALSE
        ]:
            steps = 0 if site.script in self._stated else self._steps[site.script] / self._seconds
            if steps > STEPS_FOR_PREDICTIONS and (minor := [c for c in live if c.is_minor]):
                self.drop(minor)
                continue
            if self._spent[site.script] > self._seconds or steps > STEPS_FOR_GUESSES:
                self.out_of_time[site.script] = None
                # Quantifiers are what costs, so the plain claims get a little longer.
                is_late = self._spent[site.script] > self._seconds or steps > STEPS_FOR_PLAIN_ONES
                if doomed := [c for c in live if is_late or any(t.op in BINDERS for t in c.terms)]:
                    self.drop(doomed)
                    continue
            plain = [each for each in live if (site, each) not in self._needs_detail]
            groups = [(plain, Detail.CHEAP)] if plain else []
            groups += [([each], Detail.EXACT) for each in live if each not in plain]
            supports = [self._try(site, group, detail) for group, detail in groups]
            if all(each is not None for each in supports):
                return {switch for each in supports for switch in each or ()}
        return set()

    def _try(self, site: Site, group: list[Candidate], detail: Detail) -> set[str] | None:
        """The switches that prove the whole group, or None once something has changed."""
        solver = self._solver(site, detail)
        names = [solver.name(site.failures[each]) for each in group]
        answer = solver.check([solver.name(or_(*names)), *self._switches(solver, self.standing)])
        counted, self._counted = self._counted, solver.steps
        self._steps[site.script] += (self._counted - counted) % 2**32
        started, self._clock = self._clock, time.thread_time()
        self._spent[site.script] += self._clock - started
        if answer == "unsat":
            return solver.core() & set(solver.switches)
        is_guessed = site.script not in self._stated
        if answer == "unknown" and is_guessed and (minor := [c for c in group if c.is_minor]):
            self.drop(minor)
            return None
        if answer == "unknown" and self._spent[site.script] > self._seconds:
            return None  # and so the site is given up
        if answer == "unknown" and len(group) > 1:
            halves = group[: len(group) // 2], group[len(group) // 2 :]
            first = self._try(site, halves[0], detail)
            second = None if first is None else self._try(site, halves[1], detail)
            return None if first is None or second is None else first | second
        failing = [
            c
            for c, name in zip(group, names, strict=True)
            if answer == "unknown" or solver.is_true(name)
        ]
        for candidate in failing or group:
            if answer == "sat" and self._adds_ring_lemma(site, candidate, solver):
                continue
            if detail is Detail.CHEAP and self._deserves_detail(site, candidate):
                self._needs_detail.add((site, candidate))
            else:
                self.drop([candidate])
        return None

    def _adds_ring_lemma(self, site: Site, candidate: Candidate, solver: Solver) -> bool:
        """Whether algebra shows the counterexample to be spurious. The solver is then told why."""
        is_algebraic = candidate.is_stated or isinstance(candidate.claim, JavaExpression)
        if not is_algebraic or self._ring_lemmas[site, candidate] == MAX_RING_LEMMAS:
            return False
        if (lemma := ring_lemma(site.script, solver, site.failures[candidate])) is None:
            return False
        self._ring_lemmas[site, candidate] += 1
        solver.know(lemma)
        return True

    def _deserves_detail(self, site: Site, candidate: Candidate) -> bool:
        """Exact products and bits are too slow for hundreds of guesses, not for a user's few."""
        return candidate.is_stated and site.script.has_costly_facts

    def _solver(self, site: Site, detail: Detail) -> Solver:
        key = site.script, self._shares[site], detail
        steps = MAX_STEPS if site.script in self._stated else MAX_STEPS // 2
        solver = self._solvers.pop(key, None) or Solver(site.script, self._context, detail, steps)
        self._solvers[key] = solver
        if len(self._solvers) > MAX_SOLVERS:
            del self._solvers[next(iter(self._solvers))]
        return solver

    def _switches(self, solver: Solver, given: set[Candidate]) -> list[str]:
        """Those to turn on. The solver may turn on others, but gains nothing by it."""
        on = [name for name in solver.switches if self._is_on(given, name)]
        return sorted(on, key=lambda name: name == NO_OVERFLOW)  # Z3 leans on the first ones

    def _is_on(self, given: set[Candidate], switch: str) -> bool:
        if switch == NO_OVERFLOW:
            return self.ignores_overflow
        return self._by_switch.get(switch) in given

    def premises(
        self, wanted: Iterable[Candidate], given: set[Candidate], ignores_overflow: bool = False
    ) -> dict[Candidate, Support]:
        """For each wanted candidate, those with a premise that its proof from `given` rests on."""
        direct: dict[Candidate, tuple[set[Candidate], bool]] = {}
        found = {}
        self.ignores_overflow = ignores_overflow
        for goal in wanted:
            reached, pending = {goal}, [goal]
            while pending:
                candidate = pending.pop()
                if candidate not in direct:
                    direct[candidate] = self._uses(candidate, given)
                pending += direct[candidate][0] - reached
                reached |= direct[candidate][0]
            premises = sorted((c for c in reached if c.premise), key=lambda each: each.number)
            found[goal] = Support(premises, all(direct[each][1] for each in reached))
        return found

    def _uses(self, candidate: Candidate, given: set[Candidate]) -> tuple[set[Candidate], bool]:
        """Leaves out those still standing, which need no premise. Says whether they sufficed."""
        used: set[str] = set()
        is_whole = True
        for site in self._checks[candidate]:
            if site.failures[candidate] != FALSE:
                ask = partial(self._ask_again, site, candidate, given)
                is_on = partial(self._is_on, given)
                answer, _ = self._answers_at[site].get(site, candidate.switch, is_on, ask)
                used.update(answer.support)
                is_whole &= answer.is_whole
        found = {self._by_switch[name] for name in used if name in self._by_switch}
        return found - self.standing, is_whole

    def _ask_again(self, site: Site, candidate: Candidate, given: set[Candidate]) -> Answer:
        is_hard = (site, candidate) in self._needs_detail
        solver = self._solver(site, Detail.EXACT if is_hard else Detail.CHEAP)
        fails = solver.name(site.failures[candidate])
        switches = self._switches(solver, given)
        is_proved = solver.check([fails, *switches]) == "unsat"
        used = solver.core() - {fails} if is_proved else switches
        return Answer(sorted(used), [], [], 0, is_proved)


def _parts(site: Site) -> list[Site]:
    failures = list(site.failures.items())
    starts = range(0, len(failures), MAX_PER_SITE)
    return [Site(site.script, dict(failures[at : at + MAX_PER_SITE])) for at in starts]
