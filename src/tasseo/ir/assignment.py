"""Definite assignment (JLS 16): which locals code at the top of a loop's body may read."""

from __future__ import annotations

from contextlib import suppress

from tasseo.ir import graph as ir
from tasseo.ir.fixpoint import solve
from tasseo.ir.lowering import LoweringError, lower
from tasseo.ir.values import Literal, Local
from tasseo.java.code import walk
from tasseo.java.model import Declare, Loop, Method, Statement, Switch, Variable

_Unassigned = frozenset[Variable]


def readable(loop: Loop) -> dict[str, Variable]:
    """The locals and parameters that are in scope and definitely assigned, by name."""
    if loop.assigned is None:
        _analyse(loop.method)
    assert loop.assigned is not None
    return loop.assigned


def _analyse(method: Method) -> None:
    doubtful = _doubtful(method)
    domain = _Assignment(doubtful, method.loops)
    if doubtful:
        with suppress(LoweringError):
            solve(lower(method), domain, doubtful)
    for loop in method.loops:
        unassigned, loop.assigned = domain.found.get(loop, doubtful), loop.scope
        if unassigned:
            loop.assigned = {name: v for name, v in loop.scope.items() if v not in unassigned}


def _doubtful(method: Method) -> _Unassigned:
    """The locals that may be in the scope of a loop without a value. Most methods have none."""
    found: list[Statement] = []
    for code in walk(method.body):
        if isinstance(code, Switch):  # a local of one case is in scope in the cases below it
            found += (each for case in code.cases for each in case.statements)
        elif isinstance(code, Declare):
            holds_loop = any(isinstance(each, Loop) for each in walk(code.assignment))
            if code.assignment is None or holds_loop:
                found.append(code)
    return frozenset(each.variable for each in found if isinstance(each, Declare))


class _Assignment:
    """The domain. A loop needs one round, since going round only assigns more."""

    def __init__(self, doubtful: _Unassigned, loops: list[Loop]) -> None:
        self.found: dict[Loop, _Unassigned] = {}
        self._doubtful = doubtful
        self._loops = {loop.body: loop for loop in loops}

    def copy(self, state: _Unassigned) -> _Unassigned:
        return state

    def join(self, one: _Unassigned, other: _Unassigned) -> _Unassigned:
        return one if one is other else one | other

    def execute(self, instruction: ir.Instruction, state: _Unassigned) -> _Unassigned:
        match instruction:
            case ir.Start(statement):
                if loop := self._loops.get(statement):
                    self.found[loop] = self.join(self.found.get(loop, state), state)
                if isinstance(statement, Declare) and statement.variable in self._doubtful:
                    return state | {statement.variable}
            case ir.Drop(variables) if dropped := self._doubtful.intersection(variables):
                return state | dropped
            case ir.Assign(Local(variable=variable)) if variable in state:
                return state - {variable}
            case ir.Lambda(graph=graph):
                solve(graph, self, state)
        return state

    def branch(self, branch: ir.Branch, state: _Unassigned) -> tuple[_Unassigned, _Unassigned]:
        """What cannot happen assigns everything."""
        if not isinstance(branch.condition, Literal):
            return state, state
        return (state, frozenset()) if branch.condition.value else (frozenset(), state)

    def leave(self, exit_: ir.Return, state: _Unassigned) -> None:
        pass

    def catch(
        self, handler: ir.Handler, state: _Unassigned, earlier: _Unassigned | None
    ) -> _Unassigned:
        return state if earlier is None else self.join(earlier, state)

    def enter(self, loop: ir.Loop, state: _Unassigned) -> _Unassigned:
        return state

    def widen(self, loop: ir.Loop, head: _Unassigned, back: _Unassigned | None) -> None:
        return None
