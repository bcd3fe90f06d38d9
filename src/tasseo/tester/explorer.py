"""Running a method on symbolic arguments, to learn what sends it down each branch.

Unlike the verifier this guesses freely, since every input that comes of it is then really run.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeGuard

from tasseo.analysis.callees import initializer
from tasseo.invariants.claims import Compare
from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import Sort
from tasseo.ir import graph as ir
from tasseo.ir.values import COMPARISONS, Operation
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.formulas import Scene, UnreadableError
from tasseo.symbolic import smt
from tasseo.symbolic.executor import Invocation, Run, Strategy, inline
from tasseo.symbolic.integers import range_of
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.operations import evaluate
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


class Explorer(Strategy):
    """Follows each loop for `rounds` rounds or, if that is 0, leaps to any round of it."""

    def __init__(
        self, catalogue: Catalogue, subject: Subject, sampler: Sampler, rounds: int
    ) -> None:
        self._m = machine = Machine(catalogue.facts, subject.method)
        machine.has_errors = False
        self.script, self._reader = machine.script, ClaimReader(machine)
        self.aims = Aims()
        self.inputs = Inputs(machine, self, catalogue, sampler)
        self.wishes = self.inputs.wishes
        self.required: Smt = TRUE
        self._catalogue, self._subject, self._rounds = catalogue, subject, rounds
        self._is_watching = False
        self._compared: set[Operation] = set()

    def explore(self) -> Unknown:
        """Fills in the aims, and returns the call whose arguments are to be solved for."""
        m, subject, method = self._m, self._subject, self._subject.method
        if first := initializer(method.owner, is_static=True):
            self.invoke(Invocation(first, m.frame.this, []))
        receiver = (
            self.inputs.receiver(method.owner) if subject.has_receiver else Unknown("0", NULL)
        )
        this = receiver.term if subject.has_receiver else m.allocate()
        arguments = self.inputs.arguments(method, depth=0)
        terms = [each.term for each in arguments]
        before = replace(m.state, locals=dict(zip(method.parameters, terms, strict=True)))
        self.required = before.alive
        for goal in subject.preconditions:
            self._precondition(goal, Scene(method, before, before, this))
        for each in arguments:
            self.aims.boundaries += _extremes(each)
        self._is_watching, m.faults = True, self.aims.faults
        result = self.invoke(Invocation(method, this, terms, method.kind == "constructor"))
        self._is_watching, m.faults = False, None
        self.wishes.append((Wish.FINISHED, m.state.alive))
        after = Scene(method, m.state, before, this, result)
        for goal in subject.postconditions:
            self.aims.faults.append(
                and_(m.state.alive, not_(self._reader.formulas.of(goal.claim, after, True)))
            )
        self._reader.instantiate(map(str, range(MAX_ITEMS)))
        return Unknown("0", Datum("call", member_name(method)), [receiver, *arguments])

    def _precondition(self, goal: Goal, entry: Scene) -> None:
        holds, claim = self._reader.formulas.of(goal.claim, entry, False), goal.claim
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
                left, right = (self._reader.formulas.value(term, entry)[0] for term in claim.terms)
            except UnreadableError:
                return
            self.aims.boundaries += _near(left, right)

    def observe(self, step: ir.Instruction | ir.Exit) -> None:
        if not self._is_watching:
            return
        m = self._m
        if isinstance(step, ir.Start):
            self.aims.statements[step.statement.node.start_byte].append(m.state.alive)
        elif isinstance(step, ir.Branch):
            for outcome, state in enumerate(m.split(evaluate(m, step.condition))):
                self.aims.branches[step, outcome].append(state.alive)
        value = step.condition if isinstance(step, ir.Branch) else getattr(step, "value", None)
        for each in value.walk() if value else ():
            if _compares_integers(each) and each not in self._compared:
                self._compared.add(each)
                left, right = (evaluate(m, operand) for operand in each.operands)
                self.aims.boundaries += [and_(m.state.alive, gap) for gap in _near(left, right)]

    def repeat(self, loop: ir.Loop, run: Run) -> None:
        m, condition = self._m, loop.statement.condition
        run.test(loop)
        if not self._rounds and m.state.alive != FALSE:
            self._leap(loop)
        for done in count(1):
            run.iterate(loop)
            is_fixed = condition and condition.value is None and not run.may_leave(loop)
            limit = MAX_FIXED_ROUNDS if is_fixed and self._rounds else self._rounds
            if m.state.alive == FALSE or len(m.script) > MAX_EXPLORED_TERMS or done >= limit:
                break

    def _leap(self, loop: ir.Loop) -> None:
        """To some later round, of which we know only what the loop's invariants say."""
        m = self._m
        effects = m.facts.summaries.of_code(m.frame.method, ir.blocks(loop))
        m.havoc(replace(effects, is_open=False))
        Run(m, self).test(loop)
        scene = Scene(m.frame.method, m.state, m.state, m.frame.this)
        for goal in self._catalogue.file:
            if goal.point.statement is loop.statement:
                holds = self._reader.formulas.of(goal.claim, scene, False)
                self.wishes.append((Wish.MODEST, smt.implies(m.state.alive, holds)))

    def invoke(self, call: Invocation) -> Smt:
        m = self._m
        is_long = m.frame.depth > 0 and len(m.script) > MAX_EXPLORED_TERMS
        if is_long or m.frame.depth > MAX_CALL_DEPTH or not m.facts.graph(call.callee):
            return m.unknown(call.callee.result).term
        return inline(m, self, call)

    def run_unseen(self) -> None:
        """It is taken to change nothing."""


def _compares_integers(value: object) -> TypeGuard[Operation]:
    if not (isinstance(value, Operation) and value.op in COMPARISONS and value.source):
        return False
    return all(each.type.is_integral for each in value.operands)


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
