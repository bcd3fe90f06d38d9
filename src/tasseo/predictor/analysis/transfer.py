"""The domain that the solver runs over a method: what instructions, branches and loops do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import TypeGuard

from tasseo.invariants import terms
from tasseo.invariants.changes import LikelyChanges
from tasseo.invariants.terms import Term
from tasseo.ir import graph as ir
from tasseo.ir.fixpoint import solve
from tasseo.ir.values import Element, Literal, Local, Op, Operation, Temporary
from tasseo.ir.values import Value as IrValue
from tasseo.java.model import BOOLEAN, Loop, Method, Variable
from tasseo.predictor.analysis.evaluate import ZERO, Evaluator, unconverted
from tasseo.predictor.analysis.library_calls import call_library
from tasseo.predictor.analysis.memory import Memory
from tasseo.predictor.analysis.own_calls import Findings, OwnCall
from tasseo.predictor.analysis.results import Result, combine
from tasseo.predictor.analysis.state import State, join
from tasseo.predictor.analysis.summaries import default_of
from tasseo.predictor.analysis.values import EITHER, SIZE, UNKNOWN, Value, exactly

# A loop's body is gone through twice, which doubles the work at each level of nesting down to this.
MAX_REFINED_DEPTH = 3
# The counters of a loop that are related to each other before it starts.
MAX_COUNTERS = 8

# Helpers that throw unless their first argument is not null, or is true.
_NULL_CHECKS = frozenset({"requireNonNull", "checkNotNull", "notNull"})
_TRUTH_CHECKS = frozenset({"checkArgument", "checkState", "isTrue", "validState"})

# Follows a call, given whether the states are final. It returns None if the callee is elsewhere.
Follow = Callable[[OwnCall, bool], Result | None]


class Transfer:
    """Fills in the findings. It takes a loop to be stable after one widening, without a check."""

    def __init__(
        self,
        method: Method,
        memory: Memory,
        effects: LikelyChanges,
        findings: Findings,
        follow: Follow,
    ) -> None:
        self._method, self._memory, self._effects = method, memory, effects
        self._findings, self._follow = findings, follow
        self._evaluator = Evaluator(memory)
        self._loops = {loop.body: loop for loop in method.loops}
        self._items = {loop.item: loop.items for loop in method.loops}
        self._depth = self._lambdas = 0
        self._drifting: dict[Loop, set[str]] = {}  # of the loops that are in their first round

    def copy(self, state: State) -> State:
        return state.copy()

    def join(self, one: State, other: State) -> State:
        """Handlers rarely run, so they count only where nothing else leads."""
        if one.is_rare != other.is_rare:
            return other if one.is_rare else one
        return join(one, other) or one

    def catch(self, handler: ir.Handler, state: State, earlier: State | None) -> State | None:
        return earlier or (replace(state.copy(), is_rare=True) if handler.types else None)

    def branch(self, branch: ir.Branch, state: State) -> tuple[State | None, State | None]:
        condition, self._memory.state = branch.condition, state
        if isinstance(condition, Operation) and condition.op is Op.ASSERTING:
            return state, None
        return self._evaluator.fork(condition) if condition.source else (state, state.copy())

    def enter(self, loop: ir.Loop, state: State) -> State:
        memory, places, statement = self._memory, self._memory.places, loop.statement
        memory.state, changes = state, self._effects.of_code(statement.repeated)
        memory.repeats, self._depth = memory.repeats + 1, self._depth + 1
        if self._depth > MAX_REFINED_DEPTH:
            memory.forget([*changes.variables, *changes.containers])
            return state
        for term in filter(None, map(places.of, statement.repeated)):
            memory.read(term)  # a join keeps only the places that both sides know
        drifting = places.stale([*_self_dependent(statement), *changes.containers], state)
        self._drifting[statement] = drifting
        # Counters that start as constants have a difference, though no statement relates them.
        counters = sorted(place for place in drifting if place in state.values)[:MAX_COUNTERS]
        for pair in combinations(counters, 2):
            state.relate(*pair, *state.difference(*pair))
        return state

    def widen(self, loop: ir.Loop, head: State, back: State | None) -> State | None:
        if (drifting := self._drifting.pop(loop.statement, None)) is not None:
            return join(head, back, drifting)
        self._memory.repeats, self._depth = self._memory.repeats - 1, self._depth - 1
        return None

    def leave(self, exit_: ir.Return, state: State) -> None:
        memory, method, findings = self._memory, self._method, self._findings
        value, memory.state = exit_.value, state
        if value and method.result == BOOLEAN and not self._lambdas:
            memory.state = state.copy()
            for answer, known in zip((True, False), self._evaluator.fork(value), strict=True):
                if not isinstance(value, Literal) or value.value is answer:
                    findings.answers[answer] = join(findings.answers.get(answer), known)
            memory.state = state
        result = self._evaluator.evaluate(value) if value else None
        if not self._lambdas:
            if result is not None:
                memory.write(terms.result(method.result), result)
                memory.summaries.add(method, result.value)
            findings.returns[exit_.statement] = state

    def execute(self, instruction: ir.Instruction, state: State) -> State:
        memory, evaluator = self._memory, self._evaluator
        memory.state = state
        result: Variable | None = None
        given = Result(UNKNOWN)
        match instruction:
            case ir.Start(statement):
                state.trim()
                if loop := self._loops.get(statement):
                    found = self._findings
                    turns = found.first_turns if loop in self._drifting else found.any_turns
                    turns[loop] = state.copy()
            case ir.Check(ir.Fault.NULL, operands):
                memory.note_non_null(operands[0].source, "read")
            case ir.Assign():
                self._assign(instruction)
            case ir.Drop(variables):
                for each in variables:
                    evaluator.held.pop(each, None)
                    evaluator.outcomes.pop(each, None)
                memory.forget(each for each in variables if not isinstance(each, Temporary))
            case ir.Call(result):
                given = self._call(instruction)
            case ir.NewArray(result):
                given = self._new_array(instruction)
            case ir.Implicit(result, hook, operands) if result:
                if hook is ir.Hook.UNKNOWN and operands:
                    memory.note_non_null(operands[0].source, "read")
                parts = [evaluator.evaluate(each) for each in operands]
                if hook is ir.Hook.TO_STRING:
                    given = parts[0]
            case ir.Lambda(result, graph):
                memory.repeats, self._lambdas = memory.repeats + 1, self._lambdas + 1
                solve(graph, self, state.copy())
                memory.repeats, self._lambdas = memory.repeats - 1, self._lambdas - 1
                memory.state = state
        if result is not None:
            evaluator.hold(result, instruction, given)
        return memory.state

    def _assign(self, assign: ir.Assign) -> None:
        memory, evaluator, target = self._memory, self._evaluator, assign.target
        if isinstance(target, Local):
            term = memory.places.of_variable(target.variable) if not _is_temporary(target) else None
        elif (term := memory.places.of(target.source) if target.source else None) is None:
            for part in target.parts:
                evaluator.evaluate(part)
        result = evaluator.evaluate(assign.value)
        if isinstance(target, Element):
            if target.array.source:
                memory.store(target.array.source, result.value, "written", Value())
        elif _is_temporary(target):
            value = assign.value
            if isinstance(value, Literal) and isinstance(value.value, bool) and not value.source:
                outcomes = evaluator.outcomes.setdefault(target.variable, {})
                outcomes[value.value], result = memory.state.copy(), Result(EITHER)
            evaluator.hold(target.variable, assign, result)
        elif term is None:
            memory.summaries.add(target.variable, result.value)
        elif (items := self._items.get(target.variable)) and assign.source is None:
            item = memory.summaries.elements(memory.cell(items))
            is_object = not target.type.unboxed.is_primitive
            memory.write(term, Result(item.tagged("repeated") if is_object else item))
        else:
            memory.write(term, result)
            self._relate_old_value(assign, term)

    def _relate_old_value(self, assign: ir.Assign, term: Term) -> None:
        """`x++` gives a copy of `x`, which is now one step from it."""
        new = unconverted(assign.value)
        if isinstance(new, Operation) and new.op is Op.ADD:
            old, step = map(unconverted, new.operands)
            if _is_temporary(old) and old.source is assign.target.source and not step.source:
                before = combine(
                    Op.SUBTRACT, self._memory.read(term), self._evaluator.evaluate(step)
                )
                held = self._evaluator.held[old.variable]
                held |= dict.fromkeys(held, before)

    def _new_array(self, made: ir.NewArray) -> Result:
        memory, site, type_ = self._memory, made.source, made.result.type
        elements = [self._evaluator.evaluate(each).value for each in made.elements]
        sizes = [*map(self._evaluator.evaluate, made.sizes)] or [Result(exactly(len(elements)))]
        array, cell = memory.created(site or made.result), memory.cell(site or made.result)
        for depth, size in enumerate(sizes, 1):
            type_ = type_.element
            filling = [default_of(type_) if depth == len(sizes) else array]
            memory.summaries.add((cell, "size"), size.value)
            for value in filling if made.sizes else elements:
                memory.summaries.add((cell, "initial"), value)
            cell = cell.part("element")
        return Result(array, size=sizes[0])

    def _call(self, call: ir.Call) -> Result:
        memory, evaluator, source = self._memory, self._evaluator, call.source
        memory.note_non_null(source.receiver, "read")
        if term := memory.places.of(source):
            return memory.read(term)
        if call.arguments and source.name in _TRUTH_CHECKS:
            memory.state = evaluator.fork(call.arguments[0])[0]
            return Result(UNKNOWN)
        receiver = evaluator.evaluate(call.receiver) if call.receiver else None
        args = [evaluator.evaluate(each) for each in call.arguments]
        if args and source.args and source.name in _NULL_CHECKS:
            memory.note_non_null(source.args[0], "required")
            return replace(args[0], value=args[0].value.tagged("tested"))
        own = call.method and OwnCall(memory, source, call.method, args)
        if own and (result := self._follow(own, not self._drifting)):
            return result
        if source.name == "isEmpty" and receiver and call.result:
            state, memory.state = memory.state, memory.state.copy()
            outcomes = evaluator.compare(receiver.size or Result(SIZE), Op.EQUAL, ZERO)
            evaluator.outcomes[call.result] = dict(zip((True, False), outcomes, strict=True))
            memory.state = state
        return call_library(memory, source, receiver, args)


def _is_temporary(value: IrValue) -> TypeGuard[Local]:
    return isinstance(value, Local) and isinstance(value.variable, Temporary)


def _self_dependent(loop: Loop) -> list[Variable]:
    """The variables whose new values build on changing ones, so that they may drift for ever."""
    written = {target.variable for each in loop.repeated if (target := each.target)}
    return [
        target.variable
        for each in loop.repeated
        if (target := each.target)
        and target.variable
        and (
            each.op != "="
            or any(part.variable in written for part in each.args[1].walk() if part.variable)
        )
    ]
