"""The abstract meaning of statements, and the states that they leave at a method's points."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations

from tasseo.invariants import terms
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import (
    Assert,
    Block,
    Case,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Method,
    Statement,
    Switch,
    Try,
    Variable,
)
from tasseo.java.types import BOOLEAN
from tasseo.predictor.analysis.evaluate import Evaluator, Result
from tasseo.predictor.analysis.places import Places
from tasseo.predictor.analysis.state import State, join
from tasseo.predictor.analysis.summaries import Summaries
from tasseo.predictor.analysis.values import Value, exactly

# A loop's body is gone through twice, which doubles the work at each level of nesting down to this.
MAX_REFINED_DEPTH = 3
# The counters of a loop that are related to each other before it starts.
MAX_COUNTERS = 8


@dataclass
class Findings:
    """The states at a method's points."""

    entry: State
    first_turns: dict[Loop, State] = field(default_factory=dict)
    any_turns: dict[Loop, State] = field(default_factory=dict)
    returns: dict[Jump | None, State] = field(default_factory=dict)
    # The place that stands for an `orig` term whose value the method leaves alone.
    aliases: dict[str, str] = field(default_factory=dict)
    exit: State | None = None
    passed: State | None = None  # what this file's callers pass, though there may be others
    # For a boolean method: the states in which it returns true, and false.
    answers: dict[bool, State | None] = field(default_factory=dict)
    # What the method leaves in the statics, and the fields of `this`, that it changes.
    fields: dict[Variable, Value] = field(default_factory=dict)


class Walker(Evaluator):
    def __init__(
        self, file: Vocabularies, method: Method, places: Places, summaries: Summaries
    ) -> None:
        super().__init__(file, method, places, summaries)
        self.findings = Findings(State())
        self._is_final_turn = True
        self._depth = 0
        self._jumps: dict[tuple[str, str | None], State | None] = {}

    def statement(self, statement: Statement | None, state: State | None) -> State | None:
        if state is None or statement is None:
            return state
        self.state = state
        match statement:
            case Evaluate(expression=expression):
                self.evaluate(expression)
            case Declare(variable=variable, assignment=assignment):
                state.forget(self.places.stale([variable]))
                if assignment is not None:
                    self.evaluate(assignment)
            case Block(statements=statements, label=label):
                after = self._sequence(statements, state)
                return join(after, self._jumps.pop(("break", label), None)) if label else after
            case If(condition=condition, then=then, otherwise=otherwise):
                if_true, if_false = self.branch(condition)
                return join(self.statement(then, if_true), self.statement(otherwise, if_false))
            case Assert(condition=condition):
                return self.branch(condition)[0]
            case Loop():
                return self._loop(statement)
            case Jump():
                self._jump(statement)
                return None
            case Switch():
                return self._switch(statement)
            case Try():
                return self._try(statement)
        return self.state

    def _sequence(self, statements: list[Statement], state: State | None) -> State | None:
        declared = [each.variable for each in statements if isinstance(each, Declare)]
        for statement in statements:
            state = self.statement(statement, state)
        if state is not None and declared:
            state.forget(self.places.stale(declared))
        return state

    def _jump(self, jump: Jump) -> None:
        is_exit = jump.kind == "return" and jump in self.method.returns
        if is_exit and jump.value and self.method.result == BOOLEAN:
            before, self.state = self.state, self.state.copy()
            for answer, state in zip((True, False), self.branch(jump.value), strict=True):
                if jump.value.value is not (not answer):
                    self.findings.answers[answer] = join(self.findings.answers.get(answer), state)
            self.state = before
        result = self.evaluate(jump.value) if jump.value else None
        if is_exit:
            if result is not None:
                self.write(terms.result(self.method.result), result)
                self.summaries.add(self.method, result.value)
            self.findings.returns[jump] = self.state
        elif jump.kind not in ("return", "throw"):
            target = "break" if jump.kind == "yield" else jump.kind, jump.label
            self._jumps[target] = join(self._jumps.get(target), self.state)

    def _switch(self, switch: Switch) -> State | None:
        subject = self.evaluate(switch.subject)
        entry, outer = self.state, self._jumps.pop(("break", None), None)
        state = None
        for case in switch.cases:
            state = self._sequence(case.statements, join(state, _matching(case, subject, entry)))
        has_default = any(case.is_default for case in switch.cases)
        state = join(join(state, None if has_default else entry), self._jumps.get(("break", None)))
        self._jumps["break", None] = outer
        return state

    def _try(self, statement: Try) -> State | None:
        before = self.state.copy()
        after = self._sequence([*statement.resources, statement.body], self.state)
        for _, handler in statement.catches:  # handlers rarely run, so they only count if need be
            handled = self.statement(handler, before.copy())
            after = after or handled
        return self.statement(statement.cleanup, after or before) if statement.cleanup else after

    def nested(self, expression: Expr) -> None:
        before, was_repeated = self.state, self.is_repeated
        self.is_repeated = True
        after = self.statement(expression.body, before.copy())
        self.state = after if after and expression.op == "switch" else before
        self.is_repeated = was_repeated

    def _loop(self, loop: Loop) -> State | None:
        state: State | None = self.state
        for statement in loop.setup:
            state = self.statement(statement, state)
        if loop.items is not None:
            self.evaluate(loop.items)
        head = self.state
        changes = self.file.effects.of_code(loop.repeated)
        drifting = self.places.stale([*_self_dependent(loop), *changes.containers])
        outer = {kind: self._jumps.pop((kind, None), None) for kind in ("break", "continue")}
        saved = self.is_repeated, self._is_final_turn
        self.is_repeated, self._depth = True, self._depth + 1
        if self._depth <= MAX_REFINED_DEPTH:
            self._is_final_turn = False
            for term in filter(None, map(self.places.of, loop.repeated)):
                self.read(term)  # a join keeps only the places that both sides know
            # Counters that start as constants have a difference, though no statement relates them.
            counters = sorted(place for place in drifting if place in head.values)[:MAX_COUNTERS]
            for pair in combinations(counters, 2):
                head.relate(*pair, *head.difference(*pair))
            end, _ = self._turn(loop, head.copy(), self.findings.first_turns)
            head = join(head, end, drifting) or head
            self._is_final_turn = saved[1]
        else:
            head.forget(self.places.stale([*changes.variables, *changes.containers]))
        _, left = self._turn(loop, head, self.findings.any_turns)
        left = join(left, self._jumps.get(("break", None)))
        self._jumps |= {(kind, None): state for kind, state in outer.items()}
        self.is_repeated, self._depth = saved[0], self._depth - 1
        if left is not None:
            left.forget(self.places.stale(s.variable for s in loop.setup if isinstance(s, Declare)))
        return left

    def _turn(
        self, loop: Loop, head: State, record: dict[Loop, State]
    ) -> tuple[State | None, State | None]:
        """The state after one turn, and the state in which the condition ends the loop."""
        self.state, left = head, None
        if loop.condition is not None and loop.kind != "do" and loop.condition.value is not True:
            self.state, left = self.branch(loop.condition)
        elif loop.item is not None and loop.items is not None:
            left = head.copy()
            elements = self.summaries.elements(self.file.comparability.cell(loop.items))
            is_object = not loop.item.type.unboxed.is_primitive
            self.write(
                self.places.of_variable(loop.item),
                Result(elements.tagged("repeated") if is_object else elements),
            )
        record[loop] = self.state.copy()
        end = self.statement(loop.body, self.state)
        for label in (None, *loop.labels):
            end = join(end, self._jumps.pop(("continue", label), None))
        if end is None:
            return None, left
        self.state = end
        for update in loop.updates:
            self.evaluate(update)
        if loop.kind == "do" and loop.condition is not None:
            return self.branch(loop.condition)
        return self.state, left


def _matching(case: Case, subject: Result, entry: State) -> State:
    """The state in which a switch jumps to the case."""
    state = entry.copy()
    constants = [exactly(each.value) for each in case.labels if each.value is not None]
    if constants and len(constants) == len(case.labels) and not case.is_default:
        for place, span in subject.differences.items():
            if span == (0, 0):
                state.values[place] = reduce(Value.join, constants)
    return state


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
