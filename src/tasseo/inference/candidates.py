"""The claims that are on trial at each site, and the evidence for and against them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tasseo.errors import TasseoError
from tasseo.inference.encoding import Formulas, UnreadableError
from tasseo.inference.table import Table, sorts_of
from tasseo.inference.templates import Guess, guesses
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import OneValue
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.invariants.spelling import jml_text
from tasseo.invariants.terms import Term
from tasseo.invariants.throwing import contract
from tasseo.java.points import Point

# No more claims than this are mined for a site in one round, since each is tested at each visit.
MAX_GUESSES = 70


@dataclass(eq=False)
class Candidate:
    id: int
    point: Point
    guess: Guess
    given: Invariant | None = None  # as the prover, the model or a person had it; else it was mined
    is_stated: bool = False  # in the source, so that to break it is a bug
    is_settled: bool = False  # stated, or proved unaided: it needs no search in order to be shown
    samples: int = 0  # the visits at which its premise held
    state_bits: int = 0  # a bit for each hash of a state at those visits
    is_refuted: bool = False
    is_unreadable: bool = False
    catches: set[int] = field(default_factory=set)  # the slips that break it

    @property
    def states(self) -> int:
        return self.state_bits.bit_count()

    @property
    def is_alive(self) -> bool:
        return not (self.is_refuted or self.is_unreadable)

    @property
    def is_proved(self) -> bool:
        return self.given is not None and is_proof(self.given)

    def record(self, news: Mapping[str, Any]) -> None:
        self.samples += news["held"]
        self.state_bits |= news["states"]
        self.is_refuted |= news["refuted"]
        self.is_unreadable |= news["unreadable"]

    def invariant(self) -> Invariant:
        """Raises `InexpressibleError`."""
        guess = self.guess
        if self.given is not None:
            return replace(self.given)
        if guess.exception and guess.premise:
            return contract(guess.exception, jml_text(guess.premise))
        return Invariant(jml_text(guess.claim), evidence="observed")


def is_proof(invariant: Invariant) -> bool:
    """Most provisos of a proof rule out only absurd code. An overflow takes just a large number."""
    has_proviso = invariant.unless is not None and "overflow" not in invariant.unless
    return invariant.evidence == "proved" or has_proviso


def guess_of(goal: Goal) -> Guess | None:
    """A goal as the JVM tests it."""
    invariant = goal.invariant
    if invariant.when is not None:
        when = parse_claim(invariant.when, goal.place).formula("java")
        return Guess(when, None, (invariant.exception or "").rpartition(".")[2])
    if isinstance(goal.claim, OneValue):
        return None
    claim = goal.claim.formula("java")
    return Guess(claim.args[0], claim.args[1]) if claim.op == "==>" else Guess(None, claim)


class Site:
    """A method, or the objects of a class. `points` has its program points by their kind."""

    def __init__(
        self, file: FileGoals, points: dict[str, Point], vocabulary: Vocabulary, ids: Iterator[int]
    ) -> None:
        self.file, self.points, self.vocabulary = file, points, vocabulary
        self.method = next(iter(points.values())).method
        self.candidates: dict[tuple[str, Guess], Candidate] = {}  # all that were ever proposed
        self.on_trial: list[Candidate] = []
        self.has_changed = False  # since its last `definition`
        self._ids = ids
        self._formulas = Formulas(self.method)
        self._tests = sum(self._can_read(vocabulary.before(each)) for each in vocabulary.tests)
        self.table = Table(list(filter(self._can_read, vocabulary.columns)))
        self._column_formulas = [self._formulas.add(each) for each in self.table.columns]
        self._rows_mined = 0

    def _can_read(self, term: Term) -> bool:
        try:
            self._formulas.add(term)
        except UnreadableError:
            return False
        return True

    def propose(self, point: Point, guess: Guess, given: Invariant | None = None) -> Candidate:
        key = point.kind, guess
        if key not in self.candidates:
            self.candidates[key] = Candidate(next(self._ids), point, guess)
            self.has_changed = True
        candidate = self.candidates[key]
        if given and not candidate.is_proved and (is_proof(given) or not candidate.is_stated):
            candidate.given = given
        if candidate not in self.on_trial:
            self.on_trial.append(candidate)
        return candidate

    def mine(self) -> None:
        """Replaces the mined claims that are on trial, if the rows may now suggest others."""
        has_fallen = not all(each.is_alive for each in self.on_trial if each.given is None)
        has_grown = len(self.table) > 1.5 * self._rows_mined
        if not (has_fallen or has_grown):
            return
        self._rows_mined = len(self.table)
        self.on_trial = [each for each in self.on_trial if each.given]
        for guess in guesses(self.vocabulary, self.table)[:MAX_GUESSES]:
            kind = "entry" if guess.exception else "exit" if self.method else "object"
            if kind in self.points:
                self.propose(self.points[kind], guess)

    def propose_no_other_failure(self) -> None:
        """That the method throws only when one of its exception contracts says so."""
        contracts = [e for e in self.on_trial if e.guess.exception and e.is_alive and e.samples]
        proved = [each for each in contracts if each.is_proved]
        for chosen in (proved, [each for each in contracts if each.given is None]):
            reasons = [each.guess.premise for each in chosen if each.guess.premise]
            parts = list(dict.fromkeys(p for each in reasons for p in tree.operands(each, "||")))
            if parts:
                self.propose(self.points["throw"], Guess(None, tree.any_of(*parts).at_entry()))

    def reread(self, candidate: Candidate) -> Goal | None:
        """The claim as `check` will read it from its text, in which form it is now tested."""
        try:
            goal = self.file.goal(candidate.invariant(), candidate.point)
            read = guess_of(goal)
        except (TasseoError, InexpressibleError):
            read = None
        if read is None:
            candidate.is_unreadable = True
            return None
        candidate.guess = read
        return goal

    def definition(self, is_sampled: bool) -> str:
        """What `Site.java` reads."""
        self.has_changed = False
        trials = [trial for each in self.on_trial if each.is_alive and (trial := self._trial(each))]
        columns = self._column_formulas if is_sampled else []
        return json.dumps(
            {
                "formulas": self._formulas.json,
                "columns": columns,
                "sorts": sorts_of(self.table.columns),
                "conditions": self._tests,
                "trials": trials,
            }
        )

    def _trial(self, candidate: Candidate) -> dict[str, Any] | None:
        guess, kind = candidate.guess, candidate.point.kind
        trial: dict[str, Any] = {"id": candidate.id, "at": kind, "exception": guess.exception}
        if candidate.is_stated:
            trial["stated"] = True
        try:
            for key, term in (("if", guess.premise), ("then", guess.conclusion)):
                if term is not None:
                    trial[key] = self._formulas.add(term.at_entry() if kind == "entry" else term)
        except UnreadableError:
            candidate.is_unreadable = True
            return None
        return trial
