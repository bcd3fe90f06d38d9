"""Running a method on symbolic arguments, to learn what sends it down each branch.

Unlike the verifier this guesses freely, since every input that comes of it is then really run.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import count

from tasseo.invariants.claims import Compare
from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import Sort
from tasseo.java.code import walk
from tasseo.java.model import Expr, Loop, Method, Statement
from tasseo.java.types import Type
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.executor import Walk
from tasseo.prover.formulas import Scene, UnreadableError
from tasseo.symbolic import smt
from tasseo.symbolic.integers import range_of
from tasseo.symbolic.memory import Region, State, Value, zero_of
from tasseo.symbolic.smt import FALSE, TRUE, Smt, and_, eq, minus, not_
from tasseo.tester.data import NULL, Datum
from tasseo.tester.inputs import Inputs, Unknown, Wish
from tasseo.tester.sampling import MAX_ITEMS, Sampler
from tasseo.tester.subjects import (
    Catalogue,
    Subject,
    member_name,
)

MAX_CALL_DEPTH = 4
# Past this many terms, loops go round once more at most and calls are no longer followed.
MAX_EXPLORED_TERMS = 4000
# A loop whose bounds are constants is followed to its end, if that comes within this many rounds.
MAX_FIXED_ROUNDS = 100


@dataclass
class Aims:
    """Formulas that an input may be asked to make true, each a list of the ways to do so."""

    statements: dict[int, list[Smt]] = field(default_factory=lambda: defaultdict(list))
    branches: dict[object, list[Smt]] = field(default_factory=lambda: defaultdict(list))
    boundaries: list[Smt] = field(default_factory=list)
    faults: list[Smt] = field(default_factory=list)  # a crash, or a broken postcondition


class Explorer(ClaimReader):
    """Follows each loop for `rounds` rounds or, if that is 0, leaps to any round of it."""

    def __init__(
        self, catalogue: Catalogue, subject: Subject, sampler: Sampler, rounds: int
    ) -> None:
        super().__init__(catalogue.footprints, subject.method)
        self.aims = Aims()
        self.inputs = Inputs(self, catalogue, sampler)
        self.wishes = self.inputs.wishes
        self.required: Smt = TRUE
        self._catalogue, self._subject, self._rounds = catalogue, subject, rounds
        self._is_watching = False
        self._compared: set[Expr] = set()

    def explore(self) -> Unknown:
        """Fills in the aims, and returns the call whose arguments are to be solved for."""
        subject, method = self._subject, self.root
        if first := self.program.initializer(method.owner, is_static=True):
            self.inline(first, self.frame.this, [])
        receiver = (
            self.inputs.receiver(method.owner) if subject.has_receiver else Unknown("0", NULL)
        )
        this = receiver.term if subject.has_receiver else self.allocate()
        arguments = self.inputs.arguments(method, depth=0)
        terms = [each.term for each in arguments]
        before = replace(self.state, locals=dict(zip(method.parameters, terms, strict=True)))
        self.required = before.alive
        for goal in subject.preconditions:
            self._precondition(goal, Scene(method, before, before, this))
        for each in arguments:
            self.aims.boundaries += _extremes(each)
        self._is_watching = True
        result = self.invoke(
            Expr("new" if method.kind == "constructor" else "call"), method, this, terms
        )
        self._is_watching = False
        self.wishes.append((Wish.FINISHED, self.state.alive))
        after = Scene(method, self.state, before, this, result.term)
        for goal in subject.postconditions:
            self.aims.faults.append(
                and_(self.state.alive, not_(self.formulas.of(goal.claim, after, True)))
            )
        self.instantiate(map(str, range(MAX_ITEMS)))
        return Unknown("0", Datum("call", member_name(method)), [receiver, *arguments])

    def _precondition(self, goal: Goal, entry: Scene) -> None:
        holds, claim = self.formulas.of(goal.claim, entry, False), goal.claim
        if is_firm(goal):
            self.required = and_(self.required, holds)
        else:
            self.wishes.append((Wish.PREDICTED, holds))
        if (
            isinstance(claim, Compare)
            and claim.left.sort is Sort.INTEGER
            and not claim.left.is_sequence
        ):
            try:
                left, right = (self.formulas.value(term, entry)[0] for term in claim.terms)
            except UnreadableError:
                return
            self.aims.boundaries += _near(left, right)

    @property
    def _is_aiming(self) -> bool:
        return self._is_watching and not self.is_reading_claim and self.state.alive != FALSE

    def arrive(self, statement: Statement) -> None:
        if self._is_aiming:
            self.aims.statements[statement.node.start_byte].append(self.state.alive)

    def fork(self, condition: Expr) -> tuple[State, State]:
        is_aiming, outcomes = self._is_aiming, super().fork(condition)
        if is_aiming and condition.op not in ("!", "&&", "||"):
            for outcome, state in enumerate(outcomes):
                self.aims.branches[condition, outcome].append(state.alive)
        return outcomes

    def observe_comparison(self, comparison: Expr, left: Smt, right: Smt) -> None:
        if self._is_aiming and comparison not in self._compared:
            self._compared.add(comparison)
            self.aims.boundaries += [and_(self.state.alive, each) for each in _near(left, right)]

    def require(self, *conditions: Smt) -> None:
        if self._is_aiming and conditions and conditions[-1] not in (TRUE, FALSE):
            self.aims.faults.append(and_(self.state.alive, *conditions[:-1], not_(conditions[-1])))
        super().require(*conditions)

    def repeat(self, loop: Loop, walk_: Walk | None) -> list[State]:
        ends = []
        if loop.kind != "do":
            self.state, ended = self.test(loop, walk_)
            ends.append(ended)
        if not self._rounds:
            self._leap(loop, walk_)
        for done in count(1):
            if self.state.alive == FALSE:
                break
            self.state, ended = self.iterate(loop, walk_)
            ends.append(ended)
            is_fixed = loop.condition and loop.condition.value is None and ended.alive == FALSE
            limit = MAX_FIXED_ROUNDS if is_fixed and self._rounds else self._rounds
            if len(self.script) > MAX_EXPLORED_TERMS or done >= limit:
                break
        return ends

    def _leap(self, loop: Loop, walk_: Walk | None) -> None:
        """To some later round, of which we know only what the loop's invariants say."""
        footprint = self.footprints.of_code(
            self.frame.method, [loop, *walk(loop.condition, loop.body, *loop.updates)]
        )
        footprint.is_open = False
        footprint.locals |= {walk_.position} if walk_ else set()
        self.forget(footprint)
        if loop.kind != "do":
            self.state = self.test(loop, walk_)[0]
        scene = Scene(self.frame.method, self.state, self.state, self.frame.this)
        for goal in self._catalogue.file:
            if goal.point.statement is loop:
                holds = self.formulas.of(goal.claim, scene, False)
                self.wishes.append((Wish.MODEST, smt.implies(self.state.alive, holds)))

    def invoke(self, call: Expr, callee: Method, this: Smt, arguments: list[Smt]) -> Value:
        made = Value(this, Type(callee.owner.name, declaration=callee.owner))
        is_long = self.frame.depth > 0 and len(self.script) > MAX_EXPLORED_TERMS
        if callee.body is None or is_long or self.frame.depth > MAX_CALL_DEPTH:
            return made if call.op == "new" else self.unknown(callee.result)
        if call.op != "new":
            return self.inline(callee, this, arguments)
        for class_ in reversed(callee.owner.ancestry()):
            for each in class_.fields.values():
                if each.role == "field":
                    self.write(Region.of_field(each), this, zero_of(each.type))
            if first := self.program.initializer(class_, is_static=False):
                self.inline(first, this, [])
        self.inline(callee, this, arguments)
        if callee.owner.kind == "record":
            for parameter, term in zip(callee.parameters, arguments, strict=True):
                if component := callee.owner.fields.get(parameter.name):
                    self.write(Region.of_field(component), this, term)
        return made


def is_firm(precondition: Goal) -> bool:
    """A predicted precondition may be wrong, so it yields where it would hide a branch."""
    return precondition.invariant.evidence != "predicted" or bool(precondition.invariant.assume)


def _extremes(argument: Unknown) -> list[Smt]:
    if argument.scalar and argument.scalar.type.name in ("int", "long", "short", "byte"):
        term, type_ = argument.scalar
        return [eq(term, smt.number(end)) for end in range_of(type_)]
    return [eq(argument.length, "0")] if argument.length else []


def _near(left: Smt, right: Smt) -> list[Smt]:
    return [eq(minus(left, right), smt.number(gap)) for gap in (0, 1, -1)]
