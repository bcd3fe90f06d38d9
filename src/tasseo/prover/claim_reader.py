"""An executor that can also evaluate the calls in a claim."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from tasseo.java.model import Expr, Method
from tasseo.prover.candidates import Candidate
from tasseo.prover.executor import Executor
from tasseo.prover.footprints import Footprint, Footprints
from tasseo.prover.formulas import Formulas, Scene, UnreadableError
from tasseo.prover.machine import Frame
from tasseo.symbolic.memory import Region, State, Value
from tasseo.symbolic.smt import Smt, or_


class ClaimReader(Executor, ABC):
    def __init__(self, footprints: Footprints, method: Method) -> None:
        super().__init__(footprints, method)
        self.formulas = Formulas(self, self._observe)
        self._operands: dict[Expr, Value] | None = None  # of the call that a claim is making

    @property
    def is_reading_claim(self) -> bool:
        return self._operands is not None

    def may_exhaust(self) -> None:
        """A claim is not false for want of memory."""
        if not self.is_reading_claim:
            super().may_exhaust()

    def evaluate(self, expression: Expr) -> Value:
        return (self._operands or {}).get(expression) or super().evaluate(expression)

    def instantiate(self, everywhere: Iterable[Smt] = ()) -> None:
        super().instantiate([*everywhere, *self.formulas.any_indices, *self.formulas.witnesses])

    def _observe(
        self, call: Expr, operands: list[Value], scene: Scene, state: State
    ) -> tuple[Value, Smt, Smt]:
        home = copy(scene.method)
        home.expressions = list(call.walk())
        self.program.admit(home)
        if self.is_reading_claim or not self._is_observer(call, home):
            raise UnreadableError
        saved = self.state, self.frame, self.raised
        self._operands, self.raised = dict(zip(call.operands, operands, strict=True)), []
        self.frame = Frame.of(home, scene.this)
        self.state = replace(state, alive=scene.now.alive, clock=scene.now.clock)
        found = self.call(call), self.state.alive, or_(*(each.alive for each in self.raised))
        self._operands = None
        self.state, self.frame, self.raised = saved
        return found

    def _is_observer(self, call: Expr, home: Method) -> bool:
        """Whether it changes nothing, and hands no container out of the region that it has."""
        is_kept = self.library.classify(call) or not any(map(self.sharing.group, call.operands))
        return bool(is_kept) and self.footprints.of_code(home, [call]).is_empty

    def may_disturb(self, footprint: Footprint, candidate: Candidate) -> bool:
        """Whether the code changes something that the claim reads. It only picks lemmas."""
        inside, touched = self.root.owner, {region for region, _ in footprint.cells}
        regions = [Region.of_field(each) for each in candidate.variables if each.owner]
        for term in candidate.terms:
            if term.op in ("contents", "size") and not term.is_fixed_by_owner and not term.old:
                holder = term.args[0]
                regions.append(self.sharing.elements(holder.variable, holder.type))
        is_moved = {term.variable for term in candidate.terms if not term.old}
        return bool(is_moved & footprint.locals) or any(
            region in touched or self.footprints.may_change(footprint, region, inside)
            for region in regions
        )
