"""Which loop invariants say no more than the loop's guard, and so are no feat to prove."""

from __future__ import annotations

from dataclasses import replace

from tasseo.analysis.facts import Facts
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.ir import graph as ir
from tasseo.ir.assignment import readable
from tasseo.ir.lowering import lower
from tasseo.java.model import VOID, Block, Loop, Method
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.values import Scene
from tasseo.symbolic.executor import Invocation, Run, Strategy
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.smt import Smt, and_, not_
from tasseo.symbolic.solver import Solver, new_context


class _Guard(Strategy):
    """Passes a loop's test once, from a state of which nothing is known."""

    def __init__(self, facts: Facts, method: Method, loop: Loop) -> None:
        self.m = m = Machine(facts, method)
        for variable in readable(loop).values():
            m.local(variable)
        self.passed = m.state
        alone = Method("guard", "method", method.owner, loop.node, frozenset(), [], VOID)
        bare = replace(loop, body=Block(loop.node, []), setup=[], updates=[])
        alone.body = Block(loop.node, [bare])
        Run(m, self).graph(lower(alone))

    def repeat(self, loop: ir.Loop, run: Run) -> None:
        run.test(loop)
        self.passed = self.m.state

    def invoke(self, call: Invocation) -> Smt:
        return self.m.unknown(call.callee.result).term

    def run_unseen(self) -> None:
        pass


def implied_by_guards(file: FileGoals) -> set[Goal]:
    facts, context = Facts([file.unit], is_trusting=True), new_context()
    found = set()
    for point, goals in file.goals.items():
        if not isinstance(point.statement, Loop) or point.method is None:
            continue
        guard = _Guard(facts, point.method, point.statement)
        m, state = guard.m, guard.passed
        scene, formulas = Scene(point.method, state, state, m.frame.this), ClaimReader(m).formulas
        holding = [formulas.of(goal.claim, scene, is_goal=True) for goal in goals]
        solver = Solver(m.script, context)
        for goal, holds in zip(goals, holding, strict=True):
            if solver.check([solver.name(and_(state.alive, not_(holds)))]) == "unsat":
                found.add(goal)
    return found
