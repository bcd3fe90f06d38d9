"""The abstract meaning of expressions."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass, field, replace
from math import inf

from tasseo.invariants.claims import NEGATED
from tasseo.invariants.terms import Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java import library
from tasseo.java.effects import changed_container
from tasseo.java.model import ASSIGNMENTS, COMPARISONS, STEPS, Expr, Method, Variable
from tasseo.java.types import BOOLEAN, CHAR, MAPS, ORDERED, STRING
from tasseo.predictor.analysis.places import Places
from tasseo.predictor.analysis.state import MAX_GUARDS, Differences, State, join
from tasseo.predictor.analysis.summaries import Summaries, default_of
from tasseo.predictor.analysis.values import (
    INPUT,
    NULL,
    SIZE,
    UNKNOWN,
    Span,
    Value,
    arithmetic,
    exactly,
)

_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"})
_READS_INPUT = re.compile(r"(?i:next|read|scan|parse|get(int|long))|[nr]?[ilsd]$")
# Helpers that throw unless their first argument is not null, or is true.
_NULL_CHECKS = frozenset({"requireNonNull", "checkNotNull", "notNull"})
_TRUTH_CHECKS = frozenset({"checkArgument", "checkState", "isTrue", "validState"})
_CHARACTER = Value(32, 126, tags=frozenset({"char"}))
_EITHER = Value(0, 1)


@dataclass(slots=True)
class Result:
    value: Value
    differences: Differences = field(default_factory=dict)
    size: Result | None = None
    fields: dict[Variable, Result] | None = None  # of an object just made

    def plus(self, span: Span) -> Differences:
        low, high = span
        return {place: (a + low, b + high) for place, (a, b) in self.differences.items()}

    def join(self, other: Result) -> Result:
        differences = {
            place: (min(span[0], twin[0]), max(span[1], twin[1]))
            for place, span in self.differences.items()
            if (twin := other.differences.get(place))
        }
        return Result(self.value.join(other.value), differences)


def _both(one: Differences, other: Differences) -> Differences:
    found = one | other
    for place in one.keys() & other.keys():
        found[place] = max(one[place][0], other[place][0]), min(one[place][1], other[place][1])
    return found


def combine(op: str, a: Result, b: Result, is_integral: bool) -> Result:
    x, y = a.value, b.value
    differences: Differences = {}
    if op == "+":
        differences = _both(a.plus(y.span), b.plus(x.span))
    elif op == "-":
        differences = a.plus((-y.high, -y.low))
    elif op in ("min", "max"):
        side = (-inf, 0.0) if op == "min" else (0.0, inf)
        differences = _both(_both(a.plus(side), b.plus(side)), a.join(b).differences)
    elif op == "%":
        differences = _both(a.plus((-inf, 0)) if x.low >= 0 else {}, b.plus((-inf, -1)))
    elif op in ("/", ">>", ">>>", "&") and x.low >= 0:
        differences = a.plus((-inf, 0))
    elif op in ("*", "<<", "|") and x.low >= 0 and y.low >= 0:
        grown = [each.plus((0, inf)) for each, by in ((a, y), (b, x)) if by.low >= (op == "*")]
        differences = _both(grown[0], grown[-1]) if grown else {}
    value = arithmetic(op, x, y, is_integral)
    if op == "-":  # `n - i` is bounded by what is known of the two together
        for place, (low, high) in b.differences.items():
            if span := a.differences.get(place):
                value = value.within(span[0] - high, span[1] - low)
    return Result(value, differences)


class Evaluator(ABC):
    """Evaluates one method's expressions in `state`, which it changes as they would."""

    def __init__(
        self, file: Vocabularies, method: Method, places: Places, summaries: Summaries
    ) -> None:
        self.file = file
        self.method = method
        self.places = places
        self.summaries = summaries
        self.state = State()
        self.is_repeated = False  # whether the code at hand may run more than once in a run

    @abstractmethod
    def call(self, expression: Expr, callee: Method, args: list[Result]) -> Result: ...

    @abstractmethod
    def nested(self, expression: Expr) -> None:
        """Goes through the statements of a lambda or a switch expression."""

    def read(self, term: Term) -> Result:
        value = self.state.values.get(term.text)
        if value is None:
            value = self.state.values[term.text] = self.summaries.of_term(term)
        size = self.places.size(term) if not term.type.is_primitive else None
        return Result(value, self.state.around(term.text), self.read(size) if size else None)

    def write(self, term: Term, result: Result) -> None:
        stale = self.places.stale([term.variable]) if term.variable else {term.text}
        self.state.forget(stale)
        size = self.places.size(term) if result.size else None
        for place, each in ((term, result), (size, result.size)):
            if place is not None and each is not None:
                self.learn(place, each, stale)
        if term.variable is not None:
            self.summaries.add(term.variable, result.value)
            if term.type.dimensions and result.value is not NULL:
                cell = self.file.comparability.cell(term.variable)
                self.summaries.add((cell, "size"), result.size.value if result.size else SIZE)
        for variable, held in (result.fields or {}).items():
            self.learn(self.places.of_variable(variable, term), held, stale)

    def learn(self, place: Term, result: Result, stale: Container[str] = ()) -> None:
        self.state.values[place.text] = result.value
        for other, span in result.differences.items():
            if other not in stale:
                self.state.relate(place.text, other, *span)

    def note_non_null(self, expression: Expr, how: str) -> None:
        """Only of what comes from outside the method. A local's value tells as much."""
        variable, guards = expression.variable, self.state.guards
        place = self.places.of(expression) if variable and variable.role != "local" else None
        if place and len(guards) < MAX_GUARDS and (how, place.text, "None") not in guards:
            self.state.guards |= {(how, place.text, "None")}

    def evaluate(self, expression: Expr) -> Result:
        op, args, value = expression.op, expression.args, expression.value
        if value is not None:
            size = Result(exactly(len(value))) if isinstance(value, str) else None
            named = self.places.of(expression) if expression.variable else None
            return self.read(named) if named and not size else Result(exactly(value), {}, size)
        if op in ASSIGNMENTS or op in STEPS:
            return self._assign(expression)
        if op in _ARITHMETIC:
            left, right = self.evaluate(args[0]), self.evaluate(args[1])
            return self._arithmetic(op, left, right, expression)
        if holder := args[0] if op in ("index", "length") else expression.receiver:
            self.note_non_null(holder, "read")
        if term := self.places.of(expression):
            return self.read(term)
        if op == "call" and args and expression.name in _NULL_CHECKS:
            checked = self.evaluate(args[0])
            self.note_non_null(args[0], "required")
            return replace(checked, value=checked.value.tagged("tested"))
        if op == "call" and args and expression.name in _TRUTH_CHECKS:
            self.state = self.branch(args[0])[0]
            return Result(UNKNOWN)
        if op in COMPARISONS or op in ("&&", "||", "!"):
            self.state = join(*self.branch(expression)) or self.state
            return Result(_EITHER)
        if op == "?:":
            self.state, otherwise = self.branch(args[0])
            first, after = self.evaluate(args[1]), self.state
            self.state = otherwise
            second = self.evaluate(args[2])
            self.state = join(after, self.state) or after
            return first.join(second)
        receiver = self.evaluate(expression.receiver) if expression.receiver else None
        return self._other(expression, receiver, [self.evaluate(arg) for arg in args])

    def _arithmetic(self, op: str, left: Result, right: Result, expression: Expr) -> Result:
        if expression.type == STRING:
            size = left.size and combine("+", left.size, right.size or Result(INPUT), True)
            return Result(self.created(expression), size=size)
        return combine(op, left, right, expression.type.name not in ("double", "float"))

    def created(self, site: Expr, *tags: str) -> Value:
        tags += ("new", "repeated") if self.is_repeated else ("new",)
        return Value(options=frozenset({site}), tags=frozenset(tags))

    def _other(self, expression: Expr, receiver: Result | None, args: list[Result]) -> Result:
        cell = self.file.comparability.cell
        match expression.op:
            case "literal":
                return Result(NULL)
            case "call" | "new" if expression.method is not None:
                return self.call(expression, expression.method, args)
            case "call":
                return self._library_call(expression, receiver, args)
            case "new":
                is_copy = args and args[0].size
                return Result(
                    self.created(expression), size=args[0].size if is_copy else Result(exactly(0))
                )
            case "new[]" | "{}":
                return self._new_array(expression, args)
            case "cast" | "pos":
                return args[0]
            case "neg":
                return combine("-", Result(exactly(0)), args[0], True)
            case "index":
                return Result(self.summaries.elements(cell(expression.args[0])))
            case "length":
                return Result(self.summaries.get((cell(expression.args[0]), "size")) or SIZE)
            case "field" if expression.variable is not None:
                return Result(self.summaries.guess(expression.variable))
            case "lambda" | "switch":
                self.nested(expression)
        return Result(UNKNOWN)

    def _new_array(self, expression: Expr, args: list[Result]) -> Result:
        cell, type_ = self.file.comparability.cell(expression), expression.type
        sizes = args if expression.op == "new[]" else [Result(exactly(len(args)))]
        for depth, size in enumerate(sizes, 1):
            type_ = type_.element
            filling = [default_of(type_) if depth == len(sizes) else self.created(expression)]
            self.summaries.add((cell, "size"), size.value)
            for value in filling if expression.op == "new[]" else [arg.value for arg in args]:
                self.summaries.add((cell, "initial"), value)
            cell = cell.part("element")
        return Result(self.created(expression), size=sizes[0] if sizes else None)

    def _assign(self, expression: Expr) -> Result:
        op, target = expression.op, expression.args[0]
        term = self.places.of(target)
        if op == "=":
            for operand in target.operands if term is None else ():
                self.evaluate(operand)
            result = self.evaluate(expression.args[1])
        else:
            before = self.evaluate(target)
            by = Result(exactly(STEPS[op])) if op in STEPS else self.evaluate(expression.args[1])
            result = self._arithmetic("+" if op in STEPS else op[:-1], before, by, expression)
        if target.op == "index":
            self._store(expression, result.value)
        elif term is None and target.variable is not None:
            self.summaries.add(target.variable, result.value)
        if term is None or target.op == "index":
            return Result(result.value)
        self.write(term, result)
        after = self.read(term)
        is_postfix = op in ("x++", "x--")
        return combine("-", after, Result(exactly(STEPS[op])), True) if is_postfix else after

    def _store(self, expression: Expr, value: Value | None) -> None:
        """Notes that the expression changes a container, and what it puts there."""
        container = changed_container(expression)
        if container is None:
            return
        cell = self.file.comparability.cell(container)
        if value is not None:
            self.summaries.add((cell, "stored"), value)
        holder = self.places.of(container)
        known = self.read(holder) if holder else None
        self.state.forget(self.places.stale([cell]))
        if holder is None or known is None:
            return
        how = expression.name if expression.name in ("sort", "fill") else "written"
        self.state.values[holder.text] = known.value.tagged(how)
        size = self.places.size(holder)
        if size is not None and known.size is not None and not size.is_fixed_by_owner:
            change = Result(_size_change(expression.name, container))
            resized = combine("+", known.size, change, True)
            self.write(size, Result(resized.value.within(0, inf), resized.differences))

    def _library_call(self, call: Expr, receiver: Result | None, args: list[Result]) -> Result:
        name, type_ = call.name, call.type.unboxed
        if changed_container(call) is not None:
            is_storing = args and name in (*library.ADDS, *library.PUTS, "set", "fill")
            stored = args[0 if name in library.PUTS else -1].value if is_storing else None
            self._store(call, INPUT if name == "read" else stored)
        if name in ("min", "max") and len(args) == 2:
            return combine(name, args[0], args[1], True)
        if name == "abs" and args:
            return Result(Value(0, inf, tags=frozenset({name})), args[0].plus((0, inf)))
        if name == "sqrt" and args:
            return Result(Value(min(1, max(0, args[0].value.low)), inf), args[0].plus((-inf, 0)))
        if name in ("indexOf", "lastIndexOf", "size", "length") and receiver:
            length = receiver.size or Result(SIZE)
            return Result(Value(-1, inf), length.plus((-inf, -1))) if args else length
        if call.receiver is not None and (name in library.PEEKS or name in library.TAKES):
            is_value = call.receiver.type.is_among(MAPS) and name == "get"
            cell = self.file.comparability.cell(call.receiver)
            return Result(
                UNKNOWN.tagged("looked up") if is_value else self.summaries.elements(cell)
            )
        if type_ in (CHAR, BOOLEAN):
            return Result(_CHARACTER if type_ == CHAR else _EITHER)
        if type_.is_primitive:
            return Result(INPUT if reads_input(name) or name == "valueOf" else UNKNOWN.tagged(name))
        is_same_size = name in ("toCharArray", "clone", "toString", "toLowerCase", "toUpperCase")
        size = receiver.size if receiver and is_same_size else None
        if name == "copyOf" and len(args) == 2:
            size = args[1]
        elif reads_input(name) or name == "split":
            size = Result(INPUT)
        return Result(self.created(call, "input" if reads_input(name) else name), size=size)

    def branch(self, condition: Expr) -> tuple[State, State]:
        """The states in which the condition was true, and false."""
        op, args = condition.op, condition.args
        if op == "!":
            return self.branch(args[0])[::-1]
        if op in ("&&", "||"):
            order = 1 if op == "&&" else -1
            self.state, decided = self.branch(args[0])[::order]
            passed, failed = self.branch(args[1])[::order]
            return (passed, join(decided, failed) or failed)[::order]  # type: ignore[return-value]
        if op in COMPARISONS:
            left, right = self.evaluate(args[0]), self.evaluate(args[1])
        elif condition.name == "isEmpty" and condition.receiver and not condition.method:
            op, left, right = (
                "==",
                self.evaluate(condition.receiver).size or Result(SIZE),
                Result(exactly(0)),
            )
        else:
            op, left, right = "==", self.evaluate(condition), Result(exactly(True))
        states = self.state, self.state.copy()
        is_integral = all(arg.type.name not in ("double", "float") for arg in args)
        for state, relation in zip(states, (op, NEGATED[op]), strict=True):
            _assume(state, left, relation, right, is_integral)
            if len(state.guards) < MAX_GUARDS:
                state.guards |= self._guards(condition, relation)
        return states

    def _guards(self, condition: Expr, relation: str) -> set[tuple[str, str, str]]:
        """What a comparison says that no interval can: `x != y`, `n % d == 0`."""
        if condition.op == "instanceof" and relation == "==":
            subject = self.places.of(condition.args[0])
            return {("!=", subject.text, "None")} if subject else set()
        if condition.op not in COMPARISONS:
            return set()
        left, right = condition.args
        if left.op == "%" and right.value == 0:
            (left, right), relation = left.args, f"%{relation}"
        one, other = self.places.of(left), self.places.of(right)
        return {(relation, one.text, other.text if other else str(right.value))} if one else set()


def reads_input(method_name: str) -> bool:
    return _READS_INPUT.match(method_name) is not None


def _size_change(name: str, container: Expr) -> Value:
    type_ = container.type
    is_bag = type_.is_among(ORDERED) or "Queue" in type_.name
    if name in library.ADDS or name in library.PUTS:
        return Value(1, 1) if is_bag else _EITHER
    if name in library.TAKES or name == "remove":
        return Value(-1, -1) if is_bag else Value(-1, 0)
    if name in ("set", "sort", "reverse", "setCharAt", "swap", "shuffle"):
        return exactly(0)
    return Value(name != "addAll", inf) if name in ("append", "insert", "addAll") else Value()


def _assume(state: State, left: Result, op: str, right: Result, is_integral: bool) -> None:
    if op in ("==", "!="):
        for one, other in ((left, right), (right, left)):
            _assume_option(state, one, op, other.value)
    if op == "!=":  # only a difference that is already bounded by zero learns from this
        gap = combine("-", left, right, True).value
        op = ">" if gap.low == 0 else "<" if gap.high == 0 else ""
    for small, large, ops in ((left, right, ("<", "<=", "==")), (right, left, (">", ">=", "=="))):
        if op not in ops:
            continue
        margin = 1 if op == ops[0] and is_integral else 0
        for place, (low, _) in small.differences.items():
            if low > -inf and place in state.values:
                limit = large.value.high - margin - low
                state.values[place] = state.values[place].within(-inf, limit)
                for larger, (_, high) in large.differences.items():
                    state.relate(place, larger, -inf, high - low - margin)
        for place, (_, high) in large.differences.items():
            if high < inf and place in state.values:
                limit = small.value.low + margin - high
                state.values[place] = state.values[place].within(limit, inf)


def _assume_option(state: State, subject: Result, op: str, other: Value) -> None:
    if other.options is None or len(other.options) != 1:
        return
    for place in [place for place, span in subject.differences.items() if span == (0, 0)]:
        known = state.values.get(place, UNKNOWN)
        if op == "==":
            state.values[place] = other
        else:
            options = known.options and known.options - other.options
            tags = known.tags - other.tags | ({"tested"} if other is NULL else set())
            state.values[place] = Value(known.low, known.high, options or None, tags)
