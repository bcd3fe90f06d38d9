"""What Houdini sorts into true and not known: goals, and lemmas that may help to prove them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from tasseo.analysis.facts import Facts
from tasseo.analysis.regions import Region
from tasseo.invariants import terms
from tasseo.invariants.claims import Claim, Compare, JavaExpression, OneValue
from tasseo.invariants.expressions import BINDERS
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.report import Invariant
from tasseo.invariants.terms import Sort, Term
from tasseo.java.code import asserts_in
from tasseo.java.model import VOID, Assert, Class, Method, Variable
from tasseo.java.points import Point, PointKind, instance_state, shows_class, static_state
from tasseo.prover.contracts import Contracts
from tasseo.prover.encapsulation import Encapsulation
from tasseo.prover.loops.guesses import LoopGuesses
from tasseo.symbolic.smt import TRUE, Script, Smt

# With more invariants than this in a class, checking each in every method costs too much.
MAX_INVARIANTS = 48


@dataclass(eq=False, slots=True)
class Candidate:
    switch: str  # the boolean under which scripts assume it
    claim: Claim | None = None  # None for a lemma that exists only as a formula
    goal: Goal | None = None
    premise: str | None = None  # what a proof that uses this must say that it assumes
    verdict: Invariant | None = None  # where to record the outcome, for a goal or an `assert`
    # For a given exception contract: that its class is never thrown while its condition holds.
    never: Candidate | None = None
    is_assumed: bool = False  # never checked, and so never dropped for failing
    is_corollary: bool = False  # of a loop's lemmas, so that it needs no induction of its own
    is_minor: bool = False  # it is the first to go when proving takes long

    @property
    def is_stated(self) -> bool:
        return self.verdict is not None and self.verdict.evidence == "stated"

    @property
    def is_proposed(self) -> bool:
        """By the prover itself, rather than by a person or a model."""
        return not self.is_stated and self.verdict is not None and self.verdict.confidence is None

    @property
    def is_worth_carrying(self) -> bool:
        """Through a loop at which it was not stated."""
        if self.goal is None or self.is_corollary:
            return False
        is_guessed = isinstance(self.claim, JavaExpression) and not self.is_stated
        left_out = ("return", *BINDERS) if is_guessed else ("return",)
        return not any(each.op in left_out or each.text in left_out for each in self.terms)

    @property
    def number(self) -> int:
        return int(self.switch[1:])

    @property
    def terms(self) -> list[Term]:
        """All the nodes of the claim's terms, or of a user's expression."""
        if isinstance(self.claim, JavaExpression):
            return self.claim.meaning().walk()
        return [each for term in (self.claim.terms if self.claim else ()) for each in term.walk()]

    @property
    def variables(self) -> set[Variable]:
        return {each.variable for each in self.terms if each.variable}


@dataclass(eq=False, slots=True)
class Site:
    """A place where candidates must hold. Each comes with the boolean that says it fails there."""

    script: Script
    failures: dict[Candidate, Smt] = field(default_factory=dict)


class Candidates:
    """A file's candidates, by the method or class that they speak of."""

    def __init__(
        self,
        file: FileGoals,
        facts: Facts,
        contracts: Contracts,
        asserts: dict[Assert, Invariant],
        loops: LoopGuesses,
    ) -> None:
        unit, dispatcher = file.unit, facts.dispatcher
        self.all: list[Candidate] = []
        self.guessed = loops.lemmas
        self._corollaries = loops.corollaries
        self._numbers = count(1)
        self._facts, self._contracts = facts, contracts
        self._keys: set[tuple[object, str, object]] = set()
        self._at: dict[tuple[object, str], list[Candidate]] = defaultdict(list)
        self.runs_once = self.new(premise="a run is one call of main", is_assumed=True)
        self.fallen: set[Candidate] = set()  # those that later methods need not be asked about
        self.provisos: list[Candidate] = []  # those that some method has met
        self.proviso: Callable[[str], Smt] | None = None
        self.lasting = cache(self._lasting)
        for goal in file:
            self._add_goal(goal)
        for statement, invariant in asserts.items():
            self._at[statement, "assert"].append(self.new())
            self.all[-1].verdict = invariant
        self._encapsulation = Encapsulation(facts)
        for class_ in unit.classes:
            self._add_class_lemmas(class_)
        # Those of a class or its objects that nothing but the class's own methods can break.
        self.kept = {
            candidate
            for class_ in unit.classes
            for kind in ("class", "object")
            for candidate in self.at(class_, kind)
            if not candidate.is_assumed and self._is_kept(candidate, class_, kind)
        }
        self._readers: dict[tuple[Class, str, Region], list[Candidate]] = defaultdict(list)
        for class_ in unit.classes:
            for kind in ("class", "object"):
                for candidate in self.at(class_, kind):
                    for region in self._regions(candidate.variables):
                        self._readers[class_, kind, region].append(candidate)
        self.invariants = cache(self._invariants)
        for method in unit.methods:
            if dispatcher.calls_of(method) or method in contracts.wanted:
                self._add_contract_lemmas(method)
        for method in filter(dispatcher.is_closed, unit.methods):
            for candidate in self.at(method, "entry"):
                if not candidate.is_assumed:
                    candidate.premise = f"{method.signature} is private, so its callers are in view"

    def _regions(self, variables: Iterable[Variable | None]) -> set[Region]:
        """Those of the fields, and of the containers that they alone hold."""
        escapes, found = self._facts.escapes, set()
        for held in (each for each in variables if each and each.owner):
            found.add(Region.of_field(held))
            if escapes.group(held):
                found.update(escapes.regions(held, held.type))
        return found

    def is_sliced(self, class_: Class, kind: PointKind) -> bool:
        return len(self.at(class_, kind)) > MAX_INVARIANTS

    def _invariants(self, method: Method, kind: PointKind) -> list[Candidate]:
        """Those of the class or its objects that the method must answer for, and may rely on.

        Where there are many, it gets those about what it writes or reads. It cannot break the rest.
        """
        owner, everything = method.owner, self.at(method.owner, kind)
        sets_up = method.kind == ("constructor" if kind == "object" else "initializer")
        if sets_up or not self.is_sliced(owner, kind):
            return everything
        code = [method, *filter(None, map(self._facts.dispatcher.callee, method.expressions))]
        read = self._regions(each.variable for part in code for each in part.expressions)
        regions = read | self._facts.summaries.of(method).regions
        found = {
            each for region in regions for each in self._readers.get((owner, kind, region), ())
        }
        return sorted(found, key=lambda each: each.number)

    def new(
        self, claim: Claim | None = None, premise: str | None = None, is_assumed: bool = False
    ) -> Candidate:
        candidate = Candidate(
            f"c{next(self._numbers)}", claim, premise=premise, is_assumed=is_assumed
        )
        self.all.append(candidate)
        return candidate

    def demote_predictions(self) -> None:
        """A model's guesses about a method matter less than the contracts of its paths."""
        for each in self.all:
            if each.goal and each.goal.point.method and not each.is_corollary:
                each.is_minor = each.goal.invariant.confidence is not None

    def allow_provisos(self) -> None:
        """From now on unseen code has its likely meaning, while a switch for that is on."""

        def switch(name: str) -> Smt:
            self.provisos.append(self.new(premise=name, is_assumed=True))
            return self.provisos[-1].switch

        self.proviso = cache(switch)

    def at(self, holder: object, kind: PointKind) -> list[Candidate]:
        """By class, method, loop or `return`. Falling off a method's end is a return of its own."""
        return self._at.get((holder, kind), [])

    def promised(self, callee: Method, kind: PointKind) -> list[Candidate]:
        return self.at(callee, kind) or self._proved_elsewhere(callee, kind)

    def built(self, class_: Class) -> list[Candidate]:
        """What holds of an object when its constructor returns."""
        own = [each for each in self.at(class_, "object") if each in self.kept]
        return own or self._proved_elsewhere(class_, "object")

    def _lasting(self, class_: Class) -> list[Candidate]:
        return [c for c in self.built(class_) if self._encapsulation.lasts(class_, c.terms)]

    def _proved_elsewhere(self, holder: Class | Method, kind: PointKind) -> list[Candidate]:
        return [Candidate(TRUE, claim) for claim in self._contracts.of(holder, kind)]

    def publish(self, proved: set[Candidate]) -> None:
        """Hands on to the files that are proved later what their calls can use."""
        for (holder, kind), candidates in self._at.items():
            claims = (each.claim for each in candidates if each.claim and each in proved)
            self._contracts.publish(holder, kind, claims)

    def leaks_while_built(self, class_: Class) -> bool:
        return self._encapsulation.leaks_while_built(class_)

    def of_method(self, method: Method) -> list[Candidate]:
        """Those at the method's own points."""
        places: list[tuple[object, str]] = [(loop, "loop") for loop in method.loops]
        places += [(method, kind) for kind in ("entry", "exit", "return", "throw")]
        places += [(jump, "return") for jump in method.returns]
        places += [(each, "assert") for each in asserts_in(method.body)]
        return [candidate for place in places for candidate in self._at.get(place, ())]

    def _add_goal(self, goal: Goal) -> None:
        point, claim = goal.point, goal.claim
        candidate = self.new(claim)
        candidate.goal, candidate.verdict = goal, goal.invariant
        candidate.is_corollary = goal in self._corollaries
        if goal.invariant.kind == "throws" and goal.invariant.evidence == "stated":
            candidate.never = self.new()
        if goal.invariant.assume:
            candidate.is_assumed, candidate.premise = True, _described(goal.invariant.text, point)
        holder = point.statement or point.method or point.owner
        self._at[holder, point.kind].append(candidate)
        self._keys.add((holder, point.kind, claim.key))

    def _is_kept(self, candidate: Candidate, class_: Class, kind: str) -> bool:
        is_state = not isinstance(candidate.claim, OneValue)
        return is_state and self._encapsulation.keeps(class_, kind, candidate.terms)

    def _suggest(self, holder: object, kind: PointKind, claim: Claim) -> None:
        known = self._at[holder, kind]
        if (holder, kind, claim.key) not in self._keys:
            self._keys.add((holder, kind, claim.key))
            known.append(self.new(claim))

    def _add_class_lemmas(self, class_: Class) -> None:
        if not class_.name:
            return
        this = terms.this(class_, class_)
        fields = [terms.field_of(this, each) for each in instance_state(class_, class_)]
        states: dict[PointKind, list[Term]] = {
            "class": [terms.static(each) for each in static_state(class_)],
            "object": fields,
        }
        for kind, state in states.items():
            for term in state:
                if self._encapsulation.keeps(class_, kind, (term,)):
                    for claim in _usual_claims(term):
                        self._suggest(class_, kind, claim)

    def _add_contract_lemmas(self, method: Method) -> None:
        """What callers and a private method are likely to need of each other."""
        if method.result != VOID:
            for claim in _usual_claims(terms.result(method.result)):
                self._suggest(method, "exit", claim)
        if shows_class(method):
            return
        is_closed = self._facts.dispatcher.is_closed(method)
        for parameter in method.parameters if is_closed else ():
            for claim in _usual_claims(terms.local(parameter)):
                self._suggest(method, "entry", claim)
        shared = list(self.invariants(method, "class"))
        if method.kind == "method" and not method.is_static:
            shared += self.invariants(method, "object")
        kinds: tuple[PointKind, ...] = (
            ("entry", "exit", "throw") if is_closed else ("exit", "throw")
        )
        for candidate in shared:
            for kind in kinds:
                if candidate.claim is not None and not isinstance(candidate.claim, OneValue):
                    self._suggest(method, kind, candidate.claim)


def _usual_claims(term: Term) -> list[Claim]:
    if term.sort is Sort.REFERENCE:
        return [Compare(term, "!=", terms.constant(None))]
    bounds = (0, 1) if term.sort is Sort.INTEGER else ()
    return [Compare(term, ">=", terms.constant(bound)) for bound in bounds]


def _described(text: str, point: Point) -> str:
    if point.method is None:
        return f"{text} of {'every ' if point.kind == 'object' else 'the class '}{point.owner.path}"
    places = {"entry": "on entry to", "loop": f"in the loop at line {point.line} of"}
    place = places.get(point.kind, f"at the {point.kind} of")
    return f"{text} {place} {point.method.signature}"
