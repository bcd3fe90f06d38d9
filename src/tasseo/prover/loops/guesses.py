"""A file's guesses about its loops and its recursive methods, on their way to and from the prover.

A loop's guesses are proved as lemmas, which may speak of when the loop began. Those that can be put
in the loop's own words are goals too, as are the postconditions. Only the proved goals stay.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress

from tasseo.analysis.facts import Facts
from tasseo.analysis.jdk_calls import is_collection
from tasseo.errors import TasseoError
from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Claim, JavaExpression
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.report import Invariant
from tasseo.invariants.spelling import jml_text
from tasseo.invariants.terms import Term
from tasseo.java.code import asserts_in
from tasseo.java.literals import promoted
from tasseo.java.model import BOOLEAN, Assert, Loop, Method
from tasseo.java.points import Point
from tasseo.prover.loops import logic
from tasseo.prover.loops.backward import from_goal, powers
from tasseo.prover.loops.horn import System
from tasseo.prover.loops.invariants import Guessed, Guesser
from tasseo.prover.loops.recursion import is_recursive, summaries
from tasseo.prover.loops.results import Choices, postconditions
from tasseo.prover.loops.rounds import is_position, start

# A method with more expressions than this has too many paths to be worth the guessing.
MAX_METHOD_SIZE = 1500
# A longer claim is no help to a reader.
MAX_LENGTH = 280
MAX_LEMMAS = 24  # for one loop
MAX_POSTCONDITIONS = 10  # for one method, each of which may be tried in several ways
# The goals of one method for which the engine for Horn clauses is asked.
MAX_QUERIES = 4


def contracts_of(facts: Facts, method: Method) -> list[Choices]:
    """The postconditions that a method's loops or its calls of itself suggest, proved or not."""
    return _Method(facts, method).postconditions() if _is_worth_it(facts, method) else []


def _is_worth_it(facts: Facts, method: Method) -> bool:
    is_small = method.body is not None and len(method.expressions) <= MAX_METHOD_SIZE
    return is_small and not method.doubt and (bool(method.loops) or is_recursive(facts, method))


class _Method:
    def __init__(self, facts: Facts, method: Method) -> None:
        self._facts, self._method = facts, method
        self.guesser = Guesser(facts, method)

    def postconditions(self) -> list[Choices]:
        found = list(postconditions(self._method, self.guesser.returns))
        if is_recursive(self._facts, self._method):
            found += summaries(self._facts, self._method)
        return found[:MAX_POSTCONDITIONS]


class LoopGuesses:
    """Adds goals to the file. Once they have been tried, `keep_proved` takes most away again."""

    def __init__(
        self, file: FileGoals, facts: Facts, called: set[Method], is_unaided: bool
    ) -> None:
        self.lemmas: dict[Loop, list[Claim]] = defaultdict(list)
        self.corollaries: set[Goal] = set()  # each says what a lemma says, so no proof needs it
        self._file, self._facts, self._is_unaided = file, facts, is_unaided
        self._given = list(file)
        self._known = {(goal.point, goal.claim.key): goal for goal in file}
        self._added: set[Goal] = set()
        self._choices: list[list[list[Goal]]] = []
        self._points = {
            p.statement or p.method: p for p in file.points if p.kind in ("loop", "exit")
        }
        asked = {goal.point.method for goal in file}
        for method in file.unit.methods:
            is_called = method in called or bool(facts.dispatcher.calls_of(method))
            is_wanted = is_unaided or is_called or not asked.isdisjoint((method, None))
            if _is_worth_it(facts, method) and (is_wanted or any(asserts_in(method.body))):
                with suppress(RecursionError):
                    self._guess(method, is_unaided or is_called)

    def _guess(self, method: Method, wants_contract: bool) -> None:
        guessed = _Method(self._facts, method)
        own = [
            e
            for e in self._given
            if e.point.method is method and e.invariant.evidence != "predicted"
        ]
        own = [each for each in own if isinstance(each.claim, JavaExpression)]
        stated = [each.claim.meaning() for each in own if each.point.kind in ("exit", "return")]
        has_products = any(part.op == "*" for each in own for part in each.claim.meaning().walk())
        for loop in guessed.guesser.loops:
            aims = (each for goal in stated for each in from_goal(goal, loop.round, method))
            self._add_loop(loop, dict.fromkeys([*loop.invariants, *aims]))
            if has_products:
                for each in powers(loop.round):
                    self._add_lemma(loop.round.loop, each)
        if wants_contract and method in self._points:
            for choices in guessed.postconditions():
                self._offer(choices, self._points[method])

    def _add_loop(self, guessed: Guessed, invariants: Iterable[Term]) -> None:
        loop = guessed.round.loop
        invariants = list(filter(self._is_provable, invariants))[:MAX_LEMMAS]
        for each in invariants:
            if not _is_monotonicity(each):
                self._add_lemma(loop, each)
            if each in guessed.equalities and logic.is_linear(each):
                self._add_lemma(loop, tree.equation(*each.args))  # and so nothing has wrapped
        if self._is_unaided and loop in self._points:
            # The guard's limits complete a counter's range, for whoever takes the report further.
            limits = [each for each in guessed.round.guard if _is_limit(each)]
            for shown in filter(None, map(guessed.nameable, [*invariants, *limits])):
                goals = self._offer([[shown]], self._points[loop])
                self.corollaries.update(e for e in goals if e.invariant.evidence == "predicted")

    def _is_provable(self, claim: Term) -> bool:
        """Only under a proviso does the prover know of a collection that came from outside."""
        usage, jdk = self._facts.usage, self._facts.jdk
        holders = (each.args[0] for each in claim.walk() if each.op in ("contents", "size"))
        for holder in holders:
            if self._is_unaided or not is_collection(holder.type):
                continue
            makers = usage.makers_of(holder.variable) if holder.variable else None
            if holder.name != "return" and not jdk.made_as(makers, holder.type):
                return False
        return claim.op != "constant" and logic.is_modest(claim) and not logic.symbols(claim)

    def _add_lemma(self, holder: Loop | Method, claim: Term) -> None:
        if isinstance(holder, Method):
            if holder in self._points:
                self._goal(claim, self._points[holder])
        elif claim.op != "constant" and _is_well_typed(claim):
            self.lemmas[holder].append(JavaExpression(claim.text, claim))

    def _offer(self, choices: Choices, point: Point) -> list[Goal]:
        ways = [[self._goal(each, point) for each in way if each != logic.TRUE] for way in choices]
        ways = [way for way in ways[:-1] if None not in way] + ways[-1:]
        self._choices.append([goals for way in ways if (goals := list(filter(None, way)))])
        return [each for way in self._choices[-1] for each in way]

    def _goal(self, claim: Term, point: Point) -> Goal | None:
        """It is read back from its text, so that what is proved is what the reader is shown."""
        try:
            if not self._is_provable(claim) or len(text := jml_text(claim)) > MAX_LENGTH:
                return None
            goal = self._file.goal(Invariant(text, evidence="predicted"), point)
        except (TasseoError, InexpressibleError):
            return None
        goal.invariant.text = goal.claim.text
        if self._known.setdefault((point, goal.claim.key), goal) is goal:
            self._added.add(goal)
            self._file.goals.setdefault(point, []).append(goal)
        return self._known[point, goal.claim.key]

    def withdraw(self, methods: Container[Method]) -> bool:
        """Takes back the quantified guesses about these methods. Says whether there were any.

        Their instances slow down every question about a method, even those about plain claims.
        """
        before = self._size
        for loop in (each for each in self.lemmas if each.method in methods):
            self.lemmas[loop] = [
                e for e in self.lemmas[loop] if not tree.is_quantified(e.meaning())
            ]
        own = (each for each in self._added if each.point.method in methods)
        for goal in [each for each in own if tree.is_quantified(each.claim.meaning())]:
            self._added.remove(goal)
            self._file.goals[goal.point].remove(goal)
        return self._size < before

    def strengthen(self, unproved: Iterable[Invariant], asserts: dict[Assert, Invariant]) -> bool:
        """Seeks lemmas for what a person stated. Says whether any were found."""
        wanted = {id(each) for each in unproved if each.evidence == "stated"}
        assumed: dict[Method, list[Term]] = defaultdict(list)
        for goal in self._given:
            if goal.invariant.assume and goal.point.kind == "entry" and goal.point.method:
                assumed[goal.point.method].append(goal.claim.meaning())
        if not wanted:
            return False
        before = self._size
        for method in self._file.unit.methods:
            queries: list[tuple[object, Term | None]] = [
                (each, None) for each in asserts_in(method.body) if id(asserts.get(each)) in wanted
            ]
            queries += [
                (goal.point.statement or method, goal.claim.meaning())
                for goal in self._given
                if goal.point.method is method and id(goal.invariant) in wanted
                if goal.point.kind in ("loop", "exit")
                and not tree.is_quantified(goal.claim.meaning())
            ]
            if queries and len(method.expressions) <= MAX_METHOD_SIZE:
                with suppress(RecursionError):
                    self._ask(System(self._facts, method, assumed), queries)
        return self._size > before

    def _ask(self, system: System, queries: list[tuple[object, Term | None]]) -> None:
        """Once the engine has run out of steps, it would on the method's other goals too."""
        for place, claim in queries[:MAX_QUERIES]:
            if (found := system.lemmas(place, claim)) is None:
                return
            for holder, lemmas in found.items():
                for each in lemmas:
                    self._add_lemma(holder, each)

    @property
    def _size(self) -> int:
        return len(self._added) + sum(map(len, self.lemmas.values()))

    def keep_proved(self) -> None:
        kept = (
            {each for ways in self._choices for each in _best(ways)} if self._is_unaided else set()
        )
        for point, goals in list(self._file.goals.items()):
            had_goals = bool(goals)
            goals[:] = [each for each in goals if each in kept or each not in self._added]
            if had_goals and not goals:
                del self._file.goals[point]


def _is_monotonicity(claim: Term) -> bool:
    """That a local only rises or only falls, which is among the verifier's own lemmas."""
    if claim.op not in ("<=", ">=") or claim.args[0].op != "variable":
        return False
    return claim.args[1] == start(claim.args[0]) and not is_position(claim.args[0])


def _is_limit(test: Term) -> bool:
    return logic.slack(test) is not None and all(map(_is_plain, test.args))


def _is_plain(term: Term) -> bool:
    return term.op == "constant" or logic.is_name(term)


def _best(ways: list[list[Goal]]) -> list[Goal]:
    """The first way that holds whole, if only barring overflow, or else part of the last."""

    def holds(goal: Goal) -> bool:
        return goal.invariant.is_proved

    whole = (way for way in ways if all(map(holds, way)))
    return next(whole, [each for way in ways[-1:] for each in way if holds(each)])


def _is_well_typed(claim: Term) -> bool:
    """A lemma is not read by the front end, and the solver trusts each type to bound its value."""
    ends = [end for each in claim.walk() if each.op == "range" for end in each.args]
    for each in claim.walk():
        args, type_ = each.args, each.type
        if each.op == "call" and each.code is not None:
            wanted = [operand.type for operand in each.code.operands if operand.op != "class"]
            if [arg.type for arg in args if arg.op != "class"] != wanted:
                return False
        elif each.op in (*tree.ARITHMETIC, "neg", "~", "?:") and type_ != BOOLEAN:
            operands = args[1:] if each.op == "?:" else args[:1] if each.op in tree.SHIFTS else args
            if any(arg.type != type_ and promoted(type_, arg.type) != type_ for arg in operands):
                return False
        elif each.op == "shift" and each not in ends:
            return False
    return claim.type == BOOLEAN
