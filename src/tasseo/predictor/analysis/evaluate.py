"""The abstract meaning of values and of conditions."""

from __future__ import annotations

from functools import reduce

from tasseo.ir import values as ir
from tasseo.ir.values import COMPARISONS, Op
from tasseo.java.model import Variable
from tasseo.predictor.analysis.memory import Memory
from tasseo.predictor.analysis.results import Result, assume, combine
from tasseo.predictor.analysis.state import MAX_GUARDS, State
from tasseo.predictor.analysis.values import EITHER, INPUT, NULL, SIZE, UNKNOWN, exactly

_CONVERSIONS = frozenset({Op.CONVERT, Op.BOX, Op.UNBOX, Op.CAST})
_OPPOSITES = [(Op.EQUAL, Op.UNEQUAL), (Op.LESS, Op.AT_LEAST), (Op.GREATER, Op.AT_MOST)]
_NEGATED = dict(_OPPOSITES) | {other: one for one, other in _OPPOSITES}
ZERO = Result(exactly(0))


def unconverted(value: ir.Value) -> ir.Value:
    while isinstance(value, ir.Operation) and value.op in _CONVERSIONS:
        value = value.operands[0]
    return value


def _is_integral(*values: ir.Value) -> bool:
    return all(value.type.name not in ("double", "float") for value in values)


class Evaluator:
    """Evaluates in the memory's state, which comes to know the places that are read."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        # What each temporary holds, by the instruction that gave it: one for each arm of a `?:`.
        self.held: dict[Variable, dict[object, Result]] = {}
        # For a boolean temporary, the states in which it is true and false.
        self.outcomes: dict[Variable, dict[bool, State]] = {}

    def hold(self, temporary: Variable, giver: object, result: Result) -> None:
        self.held.setdefault(temporary, {})[giver] = result

    def evaluate(self, value: ir.Value) -> Result:
        memory, value = self._memory, unconverted(value)
        if isinstance(value, ir.Local) and isinstance(value.variable, ir.Temporary):
            held = self.held.get(value.variable)
            return reduce(Result.join, held.values()) if held else Result(UNKNOWN)
        if isinstance(value, ir.Literal) and isinstance(value.value, str):
            return Result(exactly(value.value), size=Result(exactly(len(value.value))))
        if isinstance(value, ir.Local):
            return memory.read(memory.places.of_variable(value.variable))
        if term := value.source and memory.places.of(value.source):
            return memory.read(term)
        if isinstance(value, ir.Literal):
            return Result(NULL if value.value is None else exactly(value.value))
        parts = [self.evaluate(part) for part in value.parts]
        match value:
            case ir.Operation():
                return self._operate(value, parts)
            case ir.Field():
                return Result(memory.summaries.guess(value.variable))
            case ir.Element() if value.array.source:
                return Result(memory.summaries.elements(memory.cell(value.array.source)))
        return Result(UNKNOWN)

    def _operate(self, operation: ir.Operation, operands: list[Result]) -> Result:
        op, memory = operation.op, self._memory
        if op in COMPARISONS or op is Op.NOT:
            return Result(EITHER)
        match op:
            case Op.NEGATE:
                return combine(Op.SUBTRACT, ZERO, operands[0])
            case Op.LENGTH if array := operation.operands[0].source:
                return Result(memory.summaries.get((memory.cell(array), "size")) or SIZE)
            case Op.CONCATENATE:
                size = operands[0].size
                for operand in operands[1:]:
                    size = size and combine(Op.ADD, size, operand.size or Result(INPUT))
                return Result(memory.created(operation.source), size=size)
        if len(operands) == 2:
            return combine(op, operands[0], operands[1], _is_integral(operation))
        return Result(UNKNOWN)

    def fork(self, condition: ir.Value) -> tuple[State, State]:
        """The states in which the condition is true, and false. One is the memory's own."""
        condition = unconverted(condition)
        if isinstance(condition, ir.Local):
            outcomes = self.outcomes.pop(condition.variable, {})
            if len(outcomes) == 2:
                return outcomes[True], outcomes[False]
        if not isinstance(condition, ir.Operation):
            return self.compare(self.evaluate(condition), Op.EQUAL, Result(exactly(True)))
        op, operands = condition.op, condition.operands
        if op is Op.NOT:
            return self.fork(operands[0])[::-1]
        if op in COMPARISONS or op is Op.SAME_TEXT:
            left, right = map(self.evaluate, operands)
            relation = Op.EQUAL if op is Op.SAME_TEXT else op
            states = self.compare(left, relation, right, _is_integral(*operands))
        else:
            states = self.compare(self.evaluate(condition), Op.EQUAL, Result(exactly(True)))
        for truth, state in zip((True, False), states, strict=True):
            if len(state.guards) < MAX_GUARDS:
                state.guards |= self._guards(condition, truth)
        return states

    def compare(
        self, left: Result, op: Op, right: Result, is_integral: bool = True
    ) -> tuple[State, State]:
        states = self._memory.state, self._memory.state.copy()
        for state, relation in zip(states, (op, _NEGATED[op]), strict=True):
            assume(state, left, relation, right, is_integral)
        return states

    def _guards(self, condition: ir.Operation, truth: bool) -> set[tuple[str, str, str]]:
        """What a test says that no interval can: `x != y`, `n % d == 0`."""
        if condition.op is Op.INSTANCE_OF and truth:
            subject = self._place(condition.operands[0])
            return {("!=", subject, "None")} if subject else set()
        if condition.op not in COMPARISONS:
            return set()
        how = (condition.op if truth else _NEGATED[condition.op]).value
        left, right = map(unconverted, condition.operands)
        if isinstance(left, ir.Operation) and left.op is Op.REMAINDER and _constant(right) == 0:
            (left, right), how = left.operands, f"%{how}"
        one, other = self._place(left), self._place(right)
        return {(how, one, other or str(_constant(right)))} if one else set()

    def _place(self, value: ir.Value) -> str | None:
        term = value.source and self._memory.places.of(value.source)
        return term.text if term else None


def _constant(value: ir.Value) -> object:
    return value.source.value if value.source else None
