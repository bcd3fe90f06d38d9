"""Which loop invariants say no more than the loop's guard, and so are no feat to prove."""

from __future__ import annotations

from tasseo.invariants.goals import FileGoals, Goal
from tasseo.java.model import Expr, Loop, Method
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.executor import Walk
from tasseo.prover.footprints import Footprints
from tasseo.prover.formulas import Scene
from tasseo.prover.program import Program
from tasseo.symbolic.memory import State, Value
from tasseo.symbolic.smt import Smt, and_, not_
from tasseo.symbolic.solver import Solver, new_context


class _Guard(ClaimReader):
    """Passes a loop's test once, from a state of which nothing is known."""

    def repeat(self, loop: Loop, walk_: Walk | None) -> list[State]:
        return [self.state if loop.kind == "do" else self.test(loop, walk_)[0]]

    def invoke(self, call: Expr, callee: Method, this: Smt, arguments: list[Smt]) -> Value:
        return self.unknown(callee.result)


def implied_by_guards(file: FileGoals) -> set[Goal]:
    footprints, context = Footprints(Program(file.unit, is_trusting=True)), new_context()
    found = set()
    for point, goals in file.goals.items():
        loop = point.statement
        if not isinstance(loop, Loop) or point.method is None:
            continue
        m = _Guard(footprints, point.method)
        for variable in loop.readable.values():
            m.local(variable)
        m.run(Loop(loop.node, loop.kind, loop.body, loop.condition, [], [], loop.item, loop.items))
        scene = Scene(point.method, m.state, m.state, m.frame.this)
        holding = [m.formulas.of(goal.claim, scene, is_goal=True) for goal in goals]
        solver = Solver(m.script, context)
        for goal, holds in zip(goals, holding, strict=True):
            if solver.check([solver.name(and_(m.state.alive, not_(holds)))]) == "unsat":
                found.add(goal)
    return found
