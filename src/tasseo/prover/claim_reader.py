"""Reading claims in a symbolic state, with the calls that they make."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from tasseo.analysis.callees import Running
from tasseo.analysis.exceptions import ANY
from tasseo.analysis.jdk_calls import JdkCall
from tasseo.analysis.regions import Region
from tasseo.analysis.summaries import OPEN, Effects
from tasseo.ir.graph import Call, Check, Exit, Fault, Graph, Instruction, Loop, instructions
from tasseo.ir.lowering import lower_expression
from tasseo.java.model import Expr, Method, Variable
from tasseo.prover.candidates import Candidate
from tasseo.prover.formulas import Formulas
from tasseo.prover.values import Scene, UnreadableError
from tasseo.symbolic.executor import Invocation, Run, Strategy, can_inline, inline, join_returns
from tasseo.symbolic.machine import Frame, Machine
from tasseo.symbolic.memory import State, Value
from tasseo.symbolic.operations import evaluate
from tasseo.symbolic.smt import Smt, or_


class ClaimReader(Strategy):
    """No contract helps with a claim's calls, since the program itself may never make them."""

    def __init__(self, machine: Machine, on_use: Callable[[Value], None] | None = None) -> None:
        """`on_use` is told of each object that a call is about to look into."""
        self._m, self._on_use = machine, on_use
        self.formulas = Formulas(machine, self._observe)
        self._observer = cache(self._lowered)

    def instantiate(self, everywhere: Iterable[Smt] = ()) -> None:
        indices = [*everywhere, *self.formulas.any_indices]
        self._m.instantiate(indices, 0)  # which brings out the witnesses that the goals need
        self._m.instantiate([*indices, *self.formulas.witnesses])

    def _observe(
        self, call: Expr, operands: list[Value], scene: Scene, state: State
    ) -> tuple[Value, State, Smt]:
        m = self._m
        if (graph := self._observer(call, scene.method)) is None:
            raise UnreadableError
        saved, writes = (m.state, m.frame, m.raised, m.has_errors, m.faults), len(m.writes)
        base, m.base, first = m.base, len(m.script), len(m.script)
        is_building = m.frame.is_building or scene.method.kind != "method"
        given = {v: each.term for v, each in zip(graph.parameters, operands, strict=True)}
        m.state = replace(state, locals=given, alive=scene.now.alive, clock=scene.now.clock)
        m.frame, m.raised, m.faults = Frame(scene.method, scene.this, 0, is_building), [], None
        m.has_errors = False  # a claim is not false for want of memory
        result = join_returns(m, Run(m, self).graph(graph), call.type)
        found = Value(result, call.type), m.state, or_(*(s.alive for s, _ in m.raised))
        m.state, m.frame, m.raised, m.has_errors, m.faults = saved
        del m.writes[writes:]
        m.base = base + len(m.script) - first
        return found

    def _lowered(self, call: Expr, home: Method) -> Graph | None:
        """The call, with its operands as parameters.

        None if it changes something, or hands a container out of the region that it has.
        """
        facts, parameters = self._m.facts, [Variable("", e.type, "local") for e in call.operands]
        operands = [
            each
            if each.op == "class" or each.name == "super"
            else Expr("local", v.type, variable=v)
            for each, v in zip(call.operands, parameters, strict=True)
        ]
        receiver = operands.pop(0) if call.receiver else None
        graph = lower_expression(
            replace(call, receiver=receiver, args=tuple(operands)), call.type, home
        )
        steps = list(instructions(*graph.order))
        for step in steps:
            if isinstance(step, Call):
                step.source = call  # the analyses know the operands only as they were written
        borrowed: tuple[Expr, ...] = known.borrowed if (known := facts.jdk.classify(call)) else ()
        if call.receiver and facts.jdk.collection(call.receiver) and not facts.jdk.is_view(call):
            borrowed += (call.receiver,)  # the call is pure, or else is not read
        is_lent = any(facts.escapes.group(each) for each in call.operands if each not in borrowed)
        is_pure = all(self._is_pure(each, home) for each in steps if isinstance(each, Running))
        return replace(graph, parameters=parameters) if is_pure and not is_lent else None

    def _is_pure(self, step: Running, home: Method) -> bool:
        """Whether it changes nothing, unless a proviso fails. Its result is unknown then."""
        facts, has_provisos = self._m.facts, self._m.proviso is not None
        callees = facts.resolver.callees(step, home.owner)
        if callees is None and has_provisos and (likely := facts.provisos.reading(step)):
            callees = likely.callees
        if callees is None or isinstance(callees, JdkCall):
            return callees is not None and callees.changed is None
        queries = (facts.queries.of(e) for e in callees if not facts.summaries.of(e).is_pure)
        return all(each is not None and (has_provisos or not each.provisos) for each in queries)

    def observe(self, step: Instruction | Exit) -> None:
        if self._on_use and isinstance(step, Check) and step.fault is Fault.NULL:
            self._on_use(Value(evaluate(self._m, step.operands[0]), step.operands[0].type))

    def invoke(self, call: Invocation) -> Smt:
        m = self._m
        if can_inline(m, call.callee):
            return inline(m, self, call)
        m.may_throw(ANY)
        return m.unknown(call.callee.result).term

    def repeat(self, loop: Loop, run: Run) -> None:
        raise AssertionError("a method with a loop is not inlined")

    def run_unseen(self) -> None:
        self._m.havoc(OPEN)

    def may_disturb(self, effects: Effects, candidate: Candidate) -> bool:
        """Whether the code changes something that the claim reads. It only picks lemmas."""
        touched = {region for region, _ in effects.cells}
        regions = [Region.of_field(each) for each in candidate.variables if each.owner]
        for term in candidate.terms:
            if term.op in ("contents", "size") and not term.is_fixed_by_owner and not term.old:
                holder = term.args[0]
                regions.append(self._m.escapes.elements(holder.variable, holder.type))
        is_moved = {term.variable for term in candidate.terms if not term.old}
        return bool(is_moved & effects.locals) or any(
            region in touched or self._m.may_change(effects, region) for region in regions
        )
