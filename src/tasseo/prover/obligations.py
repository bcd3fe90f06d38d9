"""Where a method may rely on the invariants of its class and object, and where it must show them.

They are given on entry to a method that is not private. They must hold again when it returns or
throws, and before it runs anything that may enter such a method.
"""

from __future__ import annotations

from tasseo.analysis.facts import Facts
from tasseo.analysis.summaries import Effects
from tasseo.java.model import Jump, Method
from tasseo.java.points import PointKind, shows_class, shows_object
from tasseo.prover.candidates import Candidate, Candidates


class Obligations:
    def __init__(self, facts: Facts, candidates: Candidates, method: Method) -> None:
        self.method, self._facts, self._candidates = method, facts, candidates
        self.of_class = candidates.invariants(method, "class")
        self.of_object = [] if method.is_static else candidates.invariants(method, "object")

    def _kept(self, candidates: list[Candidate]) -> list[Candidate]:
        return [each for each in candidates if each in self._candidates.kept]

    def on_entry(self) -> tuple[list[Candidate], list[Candidate]]:
        """What is given, and what must follow from that."""
        method = self.method
        visible = self.of_class + (self.of_object if method.kind == "method" else [])
        visible = visible if shows_class(method) else []
        own = self._candidates.at(method, "entry")
        given = self._kept(visible) + (own if self._facts.dispatcher.is_closed(method) else [])
        return given, _without(visible + own, given)

    def on_return(self, jump: Jump | None) -> list[Candidate]:
        method, at = self.method, self._candidates.at
        owed = [*at(method, "exit"), *at(jump or method, "return")]
        if method.kind == "initializer":
            return owed + self._kept(self.of_class)
        owed += self.of_class if shows_class(method) else []
        if shows_object(method):
            return owed + self.of_object
        return owed + self._kept(self.of_object if method.kind == "constructor" else [])

    def on_throwing(self) -> list[Candidate]:
        method = self.method
        if method.kind == "initializer":  # objects that it made outlive its failure
            calls_out = self._may_enter(self._facts.summaries.of(method), "class")
            return self._kept(self.of_class) if calls_out else []
        is_visible = shows_class(method) if method.kind == "method" else self._is_reachable()
        of_class = self.of_class if shows_class(method) else []
        return self._kept(of_class + (self.of_object if is_visible else []))

    def around(self, effects: Effects, callee: Method | None, is_on_this: bool) -> list[Candidate]:
        """The invariants that must hold before the code runs, and then hold after it."""
        is_own = callee is not None and callee.owner is self.method.owner
        helper = callee if callee and is_own and not shows_class(callee) else None
        owed = self._unanswered(self.of_class, "class", helper, effects)
        # A static helper knows of no object, even if it is called as `this.helper()`.
        helper = helper if helper and is_on_this and not helper.is_static else None
        if self._is_reachable():
            owed += self._unanswered(self.of_object, "object", helper, effects)
        return owed

    def _unanswered(
        self, invariants: list[Candidate], kind: PointKind, helper: Method | None, effects: Effects
    ) -> list[Candidate]:
        """A private helper answers for its own calls, as far as it knows of the invariants."""
        answered = self._candidates.invariants(helper, kind) if helper else []
        return self._kept(_without(invariants, answered)) if self._may_enter(effects, kind) else []

    def _may_enter(self, effects: Effects, kind: PointKind) -> bool:
        return effects.is_open or (self.method.owner, kind == "object") in effects.entered

    def _is_reachable(self) -> bool:
        """Whether other code may hold a reference to `this`."""
        return self.method.kind == "method" or self._candidates.leaks_while_built(self.method.owner)


def _without(candidates: list[Candidate], others: list[Candidate]) -> list[Candidate]:
    left_out = set(others)
    return [each for each in candidates if each not in left_out]
