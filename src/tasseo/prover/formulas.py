"""The back end for SMT: a claim's tree as a formula about a symbolic state."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Claim
from tasseo.invariants.terms import Sort, Term
from tasseo.prover.frames import only_assigned
from tasseo.prover.values import Context, Observer, Run, Scene, UnreadableError, Values, region_of
from tasseo.symbolic.machine import LETTERS, Machine
from tasseo.symbolic.memory import Value
from tasseo.symbolic.smt import (
    BOOL,
    INT,
    TRUE,
    Smt,
    and_,
    implies,
    le,
    lt,
    minus,
    not_,
    or_,
    within,
)

# A user's quantifier is also spelled out at this many of the integer variables in scope.
MAX_HINTS = 6
# The instances of all the quantifiers in one method. Nested ones could otherwise take minutes.
MAX_INSTANCES = 4000


class Formulas(Context):
    def __init__(self, machine: Machine, observe: Observer) -> None:
        super().__init__(machine, observe)
        # Goals about all elements are shown at these indices, of which nothing is known.
        self.any_indices: list[Smt] = []
        self.instances = 0
        self.witnesses: list[Smt] = []  # the indices that users' `\\exists` are true at

    def of(self, claim: Claim, scene: Scene, is_goal: bool) -> Smt:
        """As a goal, valid only if the claim holds. Otherwise, possible wherever it holds."""
        return _Logic(self, scene, is_goal).comes_out(True, claim.formula("solver"), {})

    def value(self, term: Term, scene: Scene) -> tuple[Smt, Smt]:
        """A term's value, and when it has one. Raises `UnreadableError`."""
        values = Values(self, scene, {})
        return values.of(term), and_(*values.needs)


@dataclass(slots=True)
class _Logic:
    """The part of one claim that has quantifiers, which are spelled out at chosen indices."""

    formulas: Formulas
    scene: Scene
    is_goal: bool
    used_indices: int | None = 0  # None inside an `exists`, where each instance needs its own

    def comes_out(self, wanted: bool, term: Term, bound: dict[Term, Smt]) -> Smt:
        """That evaluating the term throws nothing, and gives `wanted`."""
        if term.op == "frame":
            return self._frame(wanted, term)
        if not any(each.op in (*tree.QUANTIFIERS, "frame") for each in term.walk()):
            values = Values(self.formulas, self.scene, bound)
            truth = values.truth(term)
            return self._granting(values, truth if wanted else not_(truth))

        def part(position: int, outcome: bool) -> Smt:
            return self.comes_out(outcome, term.args[position], bound)

        op = term.op
        if op in ("==", "!=", "^") and term.args[0].sort is Sort.BOOLEAN:
            op, wanted = "<==>", wanted == (op == "==")
        match op:
            case "!":
                return part(0, not wanted)
            case "&&" | "||" | "==>":
                # The left side's value that settles it, and the value that the whole then has.
                settling, settled = op == "||", op != "&&"
                if wanted != settled:
                    return and_(part(0, not settling), part(1, wanted))
                is_needed = self.is_goal or not tree.is_quantified(term.args[0])
                goes_on = part(0, not settling) if is_needed else TRUE
                return or_(part(0, settling), and_(goes_on, part(1, wanted)))
            case "<==>":
                return or_(*(and_(part(0, x), part(1, x == wanted)) for x in (True, False)))
            case "?:":
                return or_(*(and_(part(0, x), part(1 if x else 2, wanted)) for x in (True, False)))
            case "forall" | "exists":
                with suppress(UnreadableError):
                    return self._quantifier(wanted, term, bound)
        return self.formulas.script.fresh(BOOL)

    def _frame(self, wanted: bool, term: Term) -> Smt:
        """It can be shown from the method's writes, but there is nothing to learn from it."""
        m, scene, values = self.formulas.m, self.scene, Values(self.formulas, self.scene, {})
        if not (wanted and self.is_goal) or scene.method is not m.root:
            return m.script.fresh(BOOL)
        places = [each.at_entry() for each in term.args]
        try:
            fields = [
                (each.variable, values.of(each.args[0]) if each.args else "0")
                for each in places
                if each.op != "variable" and each.variable
            ]
            objects = [Value(values.of(e), e.type) for e in places if e.op == "variable"]
        except UnreadableError:
            return m.script.fresh(BOOL)
        return self._granting(values, only_assigned(m, scene.before, scene.this, fields, objects))

    def _granting(self, values: Values, formula: Smt) -> Smt:
        known, formula = and_(*values.facts), and_(*values.needs, formula)
        return implies(known, formula) if self.is_goal else and_(known, formula)

    def _quantifier(self, wanted: bool, term: Term, bound: dict[Term, Smt]) -> Smt:
        variable, domain, body = term.args
        values = Values(self.formulas, self.scene, bound)
        run = values.run(domain)

        def test(logic: _Logic, *outcomes: bool) -> Callable[[Smt], Smt]:
            def at(index: Smt) -> Smt:
                inside = bound | {variable: run.at(index)}
                cases = (logic.comes_out(outcome, body, inside) for outcome in outcomes)
                return and_(run.has_value(index), or_(*cases))

            return at

        if wanted == (term.op == "forall") and self.is_goal:
            found = self._at_any_index(run, test(self, wanted))
        elif wanted == (term.op == "forall"):
            found = self._universal(term, run, test(self, wanted))
        elif self.is_goal:  # one element settles it, if none before that one throws
            settles = test(replace(self, used_indices=None), wanted)

            def is_settled_despite(other: Smt) -> Smt:
                is_safe = test(self, True, False)(other)

                def fails(index: Smt) -> Smt:
                    return not_(and_(settles(index), or_(le(index, other), is_safe)))

                return not_(self._universal(term, run, fails))

            found = and_(lt(run.first, run.stop), self._at_any_index(run, is_settled_despite))
        else:
            witness = self.formulas.script.fresh(INT)
            if tree.is_users(term):
                self.formulas.witnesses.append(witness)
            found = and_(within(run.first, witness, run.stop), test(self, wanted)(witness))
        return self._granting(values, found)

    def _at_any_index(self, run: Run, test: Callable[[Smt], Smt]) -> Smt:
        """Two quantifiers of one claim must not share their index, but two claims may."""
        indices, fresh = self.formulas.any_indices, self.formulas.script.fresh
        if self.used_indices is None:
            index = fresh(INT)
        else:
            if self.used_indices == len(indices):
                indices.append(fresh(INT))
            index, self.used_indices = indices[self.used_indices], self.used_indices + 1
        return implies(within(run.first, index, run.stop), test(index))

    def _universal(self, term: Term, run: Run, test: Callable[[Smt], Smt]) -> Smt:
        m, scene = self.formulas.m, self.scene
        regions = {region_of(m, each): None for each in term.walk() if each.op == "contents"}
        calls = {each.name for each in term.args[2].walk() if each.op == "call"}
        if "charAt" in calls:
            regions[LETTERS] = None

        def within_budget(index: Smt) -> Smt:
            self.formulas.instances += 1
            return test(index) if self.formulas.instances <= MAX_INSTANCES else TRUE

        name = m.universal(regions, run.first, run.stop, within_budget)
        lacks_indices = calls - {"charAt"} or not regions  # no region shows them
        if tree.is_users(term) and lacks_indices:
            numbers = [x for v, x in scene.now.locals.items() if v.type.is_integral]
            for index in dict.fromkeys([run.first, minus(run.stop, "1"), *numbers[-MAX_HINTS:]]):
                instance = implies(within(run.first, index, run.stop), test(index))
                m.script.know(name, implies(name, instance))
        return name
