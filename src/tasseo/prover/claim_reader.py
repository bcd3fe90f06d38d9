"""An executor that can also read claims, whether in Daikon's notation or in Java."""

from __future__ import annotations

from abc import ABC
from dataclasses import replace

from tasseo.java.model import Expr, Method
from tasseo.prover.candidates import Candidate
from tasseo.prover.executor import Executor
from tasseo.prover.footprints import Footprint, Footprints
from tasseo.prover.formulas import Formulas, Scene
from tasseo.prover.machine import Frame
from tasseo.prover.user_claims import UserClaim
from tasseo.symbolic.memory import Region, Value
from tasseo.symbolic.smt import BOOL, Smt, not_, or_


class ClaimReader(Executor, ABC):
    def __init__(self, footprints: Footprints, method: Method) -> None:
        super().__init__(footprints, method)
        self.formulas = Formulas(self)
        self._scene_read: Scene | None = None

    @property
    def is_reading_claim(self) -> bool:
        return self._scene_read is not None

    def may_exhaust(self) -> None:
        """A claim is not false for want of memory."""
        if not self.is_reading_claim:
            super().may_exhaust()

    def java_formula(self, claim: UserClaim, scene: Scene, is_goal: bool) -> Smt:
        """That the expression comes out true, and throws nothing."""
        if self.is_reading_claim or not self._is_readable(claim):
            return self.script.fresh(BOOL)
        saved = self.state, self.frame, self.raised
        self._scene_read, self.raised = scene, []
        self.frame = Frame.of(claim.home, scene.this)
        locals_ = dict((scene.before if claim.is_at_exit else scene.now).locals)
        if scene.result is not None:
            locals_[claim.result] = scene.result
        self.state = replace(scene.now, locals=locals_)
        if_true, if_false = self.fork(claim.condition)
        fails = or_(if_false.alive, *(state.alive for state in self.raised))
        self._scene_read = None
        self.state, self.frame, self.raised = saved
        return not_(fails) if is_goal else if_true.alive

    def _is_readable(self, claim: UserClaim) -> bool:
        """Whether it changes nothing, and hands no container out of the region that it has."""
        code = claim.home.expressions
        return self.footprints.of_code(claim.home, code).is_empty and not any(
            self.sharing.group(operand)
            for each in code
            if each.op not in ("index", "length", "==", "!=")
            and not (each.op == "call" and self.library.classify(each))
            for operand in each.operands
        )

    def evaluate(self, expression: Expr) -> Value:
        scene = self._scene_read
        if expression.op != "old" or scene is None:
            return super().evaluate(expression)
        now = self.state
        self.state = replace(scene.before, alive=now.alive, clock=now.clock)
        value = super().evaluate(expression.args[0])
        self.state = replace(now, alive=self.state.alive, clock=self.state.clock)
        return value

    def may_disturb(self, footprint: Footprint, candidate: Candidate) -> bool:
        """Whether the code changes something that the claim reads. It only picks lemmas."""
        inside, touched = self.root.owner, {region for region, _ in footprint.cells}
        regions = [Region.of_field(each) for each in candidate.variables if each.owner]
        terms = (
            [t for term in candidate.claim.terms for t in term.walk()] if candidate.claim else []
        )
        for term in terms:
            if term.op in ("contents", "size") and not term.is_fixed_by_owner and not term.old:
                holder = term.args[0]
                regions.append(self.sharing.elements(holder.variable, holder.type))
        if candidate.java is not None:
            arrays = [e.args[0] for e in candidate.java.home.expressions if e.op == "index"]
            regions += [self.sharing.elements(array, array.type) for array in arrays]
        is_moved = {t.variable for t in terms if not t.old} if terms else candidate.variables
        return bool(is_moved & footprint.locals) or any(
            region in touched or self.footprints.may_change(footprint, region, inside)
            for region in regions
        )
