"""Java's expressions, evaluated on symbols and in Java's order."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from tasseo.java.model import ASSIGNMENTS, COMPARISONS, STEPS, Expr
from tasseo.java.types import BOOLEAN, BOXES, INT, OBJECT, STRING, UNKNOWN, Type, promoted
from tasseo.prover.footprints import OPEN
from tasseo.prover.machine import MAX_TERMS, Machine, TooLargeError
from tasseo.symbolic import floats, integers, smt
from tasseo.symbolic.memory import Region, State, Value, merge, note_widest, sort_of, zero_of
from tasseo.symbolic.smt import BOOL, Smt, and_, eq, exists, ite, le, lt, not_, or_, within

_SHIFTS = ("<<", ">>", ">>>")
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "&", "|", "^", *_SHIFTS})


class Place(NamedTuple):
    """What an assignment can write. Java's checks are made on reading and on writing."""

    read: Callable[[], Value]
    write: Callable[[Value], None]


def _is_vague(type_: Type) -> bool:
    """Whether it may be a type variable, behind which javac hides casts and unboxing."""
    return not (type_.is_primitive or type_.dimensions or type_.declaration or type_ == STRING)


class Evaluator(Machine, ABC):
    @abstractmethod
    def call(self, call: Expr) -> Value: ...

    @abstractmethod
    def switch_value(self, expression: Expr) -> Value: ...

    def defer(self, lambda_: Expr) -> None:
        """Meets a lambda, whose body may run at any later time."""

    def observe_comparison(self, comparison: Expr, left: Smt, right: Smt) -> None:
        """Meets a comparison of two integers."""

    def evaluate(self, expression: Expr) -> Value:
        if expression.value is not None or expression.op == "literal":
            return self.constant(expression.value, expression.type)
        if len(self.script) > MAX_TERMS:
            raise TooLargeError
        value = self._compute(expression)
        if value.type.is_integral:
            self.script.note_bounds(value.term, *integers.range_of(value.type))
        elif _is_vague(value.type) and (expression.op != "local" or value.type.is_among(BOXES)):
            self.may_exhaust()
        return value

    def evaluate_as(self, expression: Expr, type_: Type) -> Smt:
        return self.convert(self.evaluate(expression), type_).term

    def fork(self, condition: Expr) -> tuple[State, State]:
        """The states in which the condition comes out true, and false."""
        op, args = condition.op if condition.value is None else "", condition.args
        if op == "!":
            if_true, if_false = self.fork(args[0])
            return if_false, if_true
        if op in ("&&", "||"):
            if_true, if_false = self.fork(args[0])
            self.state = if_true if op == "&&" else if_false
            both, neither = self.fork(args[1])
            if op == "&&":
                return both, merge(self.script, [if_false, neither])
            return merge(self.script, [if_true, both]), neither
        return self.split(self.evaluate_as(condition, BOOLEAN))

    def split(self, condition: Smt) -> tuple[State, State]:
        return self.state.when(self.script, condition), self.state.when(
            self.script, not_(condition)
        )

    def _compute(self, expression: Expr) -> Value:
        op, args = expression.op, expression.args
        if op in ("local", "field", "index") or expression in self.program.fields_like_classes:
            return self._place(expression).read()
        if op in ASSIGNMENTS or op in STEPS:
            return self._assign(expression)
        if op in _ARITHMETIC or op in COMPARISONS:
            left, right = self.evaluate(args[0]), self._second_operand(expression)
            return self._binary(expression, op, left, right)
        match op:
            case "this":
                return Value(self.this(expression), expression.type)
            case "call" | "new":
                return self.call(expression)
            case "length":
                array = self.evaluate_as(args[0], OBJECT)
                self.require(exists(array))
                return Value(self.length(array), INT)
            case "neg" | "pos" | "~" | "!":
                return self._unary(op, self.evaluate(args[0]))
            case "&&" | "||":
                if_true, if_false = self.fork(expression)
                self.state = merge(self.script, [if_true, if_false])
                return Value(if_true.alive, BOOLEAN)
            case "?:":
                return self._choose(expression)
            case "cast":
                value = self.evaluate(args[0])
                if not value.type.is_primitive:
                    self.may_throw()
                return self.convert(value, expression.type, is_cast=True)
            case "new[]" | "{}":
                return self._new_array(expression)
            case "instanceof":
                subject, outcome = self.evaluate_as(args[0], OBJECT), self.script.fresh(BOOL)
                for variable in expression.bound:
                    self.set_local(
                        variable, self.convert(Value(subject, OBJECT), variable.type).term
                    )
                return Value(self.script.define(BOOL, and_(exists(subject), outcome)), BOOLEAN)
            case "switch":
                return self.switch_value(expression)
            case "lambda":
                self.defer(expression)
        for arg in args:
            self.evaluate(arg)
        if self.footprints.may_load_interface(expression, self.frame.method.owner):
            self.run_unseen(OPEN)
        self.may_throw()
        if op == "lambda":
            return self.unknown_object(OBJECT)
        return self.unknown(expression.type if op != "class" else UNKNOWN)

    def _second_operand(self, operation: Expr) -> Value:
        first, second = operation.args
        is_joined = operation.op in ("+", "+=") and self.footprints.may_call_to_string(operation)
        if is_joined and second.op != "literal" and self.footprints.prints_itself(first):
            self.run_unseen(OPEN)
        return self.evaluate(second)

    def _place(self, expression: Expr) -> Place:
        variable = expression.variable
        if expression.op == "local" and variable is not None:
            return Place(lambda: self.local(variable), lambda v: self.set_local(variable, v.term))
        if expression.op == "index":
            return self._element(expression)
        receiver = expression.receiver
        owner = self.evaluate_as(receiver, OBJECT) if receiver and receiver.op != "class" else "0"

        def reach() -> None:
            if self.footprints.may_load_class(expression, self.frame.method.owner):
                self.run_unseen(OPEN)
            elif variable is not None and variable.role == "field":
                self.require(exists(owner))
            elif variable is not None and variable.owner is not self.root.owner:
                self.may_exhaust()  # its class may fail to initialise

        def read() -> Value:
            reach()
            if variable is None:
                return self.unknown(UNKNOWN)
            if variable.constant is not None:
                return self.constant(variable.constant, variable.type)
            return Value(self.read(self.state, Region.of_field(variable), owner), variable.type)

        def write(value: Value) -> None:
            reach()
            if variable is not None:
                self.write(Region.of_field(variable), owner, value.term)

        return Place(read, write)

    def _element(self, access: Expr) -> Place:
        holder = access.args[0]
        array, index = self.evaluate_as(holder, OBJECT), self.evaluate_as(access.args[1], INT)
        if not holder.type.dimensions:
            return Place(lambda: self.unknown(UNKNOWN), lambda _: self.run_unseen(OPEN))
        region = self.sharing.elements(holder, holder.type)

        def read() -> Value:
            self.require(exists(array), within("0", index, self.length(array)))
            return Value(self.read(self.state, region, array, index), holder.type.element)

        def write(value: Value) -> None:
            self.require(exists(array), within("0", index, self.length(array)))
            if region.type == OBJECT:
                self.may_throw()  # the array may be of a narrower type
            self.write_element(region, array, index, value.term)

        return Place(read, write)

    def _assign(self, expression: Expr) -> Value:
        op, target = expression.op, expression.args[0]
        place = self._place(target)
        if op == "=":
            old = new = self.convert(self.evaluate(expression.args[1]), target.type)
        else:
            old = place.read()
            if old.type.is_among(BOXES):
                self.require(exists(old.term))
            if op in STEPS:
                new = self._binary(expression, "+", old, Value(smt.number(STEPS[op]), INT))
            else:
                new = self._binary(expression, op[:-1], old, self._second_operand(expression))
            new = self.convert(self.convert(new, target.type.unboxed, is_cast=True), target.type)
        place.write(new)
        return old if op in ("x++", "x--") else new

    def _unary(self, op: str, operand: Value) -> Value:
        if op == "!":
            return Value(not_(self.convert(operand, BOOLEAN).term), BOOLEAN)
        value = self.convert(operand, promoted(operand.type))
        if op == "pos" or value.type == UNKNOWN:
            return value
        if not value.type.is_integral:
            return Value(floats.negate(self.script, value.term), value.type)
        start = "0" if op == "neg" else smt.number(-1)
        term = integers.operate(self.script, "-", start, value.term, value.type, self.state.alive)
        return Value(term, value.type)

    def _binary(self, expression: Expr, op: str, left: Value, right: Value) -> Value:
        types = left.type, right.type
        if op in ("==", "!=") and not any(t.is_primitive or t == UNKNOWN for t in types):
            return Value(self.script.define(BOOL, smt.relate(left.term, op, right.term)), BOOLEAN)
        if left.type.unboxed == right.type.unboxed == BOOLEAN:
            a, b = self.convert(left, BOOLEAN).term, self.convert(right, BOOLEAN).term
            term = {"&": and_(a, b), "|": or_(a, b), "==": eq(a, b)}.get(op, not_(eq(a, b)))
            return Value(self.script.define(BOOL, term), BOOLEAN)
        type_ = promoted(left.type) if op in _SHIFTS else promoted(*types)
        if UNKNOWN in (type_, promoted(right.type)):
            return self._vague_binary(expression, op, left, right)
        a = self.convert(left, type_).term
        b = self.convert(right, promoted(right.type) if op in _SHIFTS else type_).term
        if op in COMPARISONS:
            if not type_.is_integral:
                return Value(
                    self.script.define(BOOL, floats.compare(self.script, a, op, b)), BOOLEAN
                )
            self.observe_comparison(expression, a, b)
            return Value(self.script.define(BOOL, smt.relate(a, op, b)), BOOLEAN)
        if not type_.is_integral:
            return Value(floats.operate(self.script, op, a, b), type_)
        if op in ("/", "%"):
            self.require(not_(eq(b, "0")))
        return Value(integers.operate(self.script, op, a, b, type_, self.state.alive), type_)

    def _vague_binary(self, expression: Expr, op: str, left: Value, right: Value) -> Value:
        if (
            op == "+"
            and expression.op in ("+", "+=")
            and self.footprints.may_call_to_string(expression)
        ):
            self.run_unseen(OPEN)
        self.may_throw()
        if op == "+" and STRING in (left.type, right.type):
            return self.unknown_object(STRING)
        return self.unknown(BOOLEAN if op in COMPARISONS else UNKNOWN)

    def _choose(self, expression: Expr) -> Value:
        condition, *arms = expression.args
        type_ = expression.type
        if _is_vague(type_) and not type_.is_among(BOXES) and type_ != UNKNOWN:
            type_ = type_ if type_.arguments or type_ == OBJECT else UNKNOWN
        states, terms = [], []
        for start, arm in zip(self.fork(condition), arms, strict=True):
            self.state = start
            terms.append(self.evaluate_as(arm, type_))
            states.append(self.state)
        self.state = merge(self.script, states)
        chosen = self.script.define(sort_of(type_), ite(states[0].alive, *terms))
        return Value(
            note_widest(self.script, chosen, terms) if type_.is_integral else chosen, type_
        )

    def new_array(self, maker: Expr, type_: Type, length: Smt, content: Smt | None = None) -> Value:
        """An array of zeros, or with the given content."""
        self.require(le("0", length))
        self.may_throw()
        array, region = self.allocate(), self.sharing.elements(maker, type_)
        self.assume(eq(self.length(array), length))
        self.write(region, array, content or smt.filled(sort_of(region.type), zero_of(region.type)))
        return Value(array, type_)

    def _new_array(self, expression: Expr) -> Value:
        type_, args = expression.type, expression.args
        if not type_.dimensions:
            for arg in args:
                self.evaluate(arg)
            return self.unknown(UNKNOWN)
        if expression.op == "{}":
            # Java makes the array before its elements, but nothing can reach it until the end.
            self.may_throw()
            element = type_.element
            content = smt.filled(sort_of(element), zero_of(element))
            for position, arg in enumerate(args):
                stored = f"(store {content} {position} {self.evaluate_as(arg, element)})"
                content = self.script.define(smt.array_of(sort_of(element)), stored)
            return self.new_array(expression, type_, str(len(args)), content)
        sizes = [self.evaluate_as(arg, INT) for arg in args]
        self.require(*(le("0", size) for size in sizes))
        if len(sizes) == 1:
            return self.new_array(expression, type_, sizes[0])
        earlier = self.state.clock
        self.tick()
        matrix = self.new_array(
            expression, type_, sizes[0], self.script.fresh(smt.array_of(smt.INT))
        )
        state, region = self.state, self.sharing.elements(expression, type_)

        def is_new_row(index: Smt) -> Smt:
            row = self.read(state, region, matrix.term, index)
            return and_(lt(earlier, row), lt(row, matrix.term), eq(self.length(row), sizes[1]))

        self.assume(self.universal([region], "0", sizes[0], is_new_row))
        return matrix
