"""Following references through the program: where each comes from, and what is done with it.

The analysis decides nothing. It leaves clues on each member, and the flows between members.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from tasseo.ir import graph as ir
from tasseo.ir.fixpoint import solve
from tasseo.ir.lowering import LoweringError, lower
from tasseo.ir.values import Element, Field, Literal, Local, Op, Operation, Value
from tasseo.java import library
from tasseo.java.model import BOOLEAN, Expr, Method, Variable
from tasseo.nullness.slots import Member, parameter_of, result_of

# Where a value may come from: a member, `NULL`, or the name of a call into code out of view.
Origin = Member | str
Origins = frozenset[Origin]
NULL = "null"
_PRESENT: Origins = frozenset()
# Callees are followed this deep to learn what they do with null.
_MAX_DEPTH = 24

# For methods out of view, in the JDK and in the usual libraries of helpers.
_REJECTS_NULL = re.compile(r"(require|check|assert|verify|ensure)No[nt]Null|notNull|has(Text|Len)")
_ASSUMES = re.compile(r"check(Argument|State)|verify|isTrue|assertTrue|validState|state")
_TRUE_IF_NULL = re.compile(r"isNull(OrEmpty)?|isEmpty|isBlank")
_FALSE_IF_NULL = re.compile(r"nonNull|isNot(Empty|Blank)|has(Text|Length)")
_TAKES_NULL = re.compile(
    r"append|print(ln)?|ofNullable|initCause|(deep)?(equals|hashCode|toString)"
)
# Clues for a value that leaves the sources.
TAKEN, UNFOLLOWED = "passed to what takes null", "passed to what may reject null"


# For each parameter that a method accepts as null, the boolean that it then returns: None if that
# varies, or if it returns something else. It rejects null for the parameters that are missing.
Answers = dict[Variable, bool | None]


class Flows:
    def __init__(self) -> None:
        self.clues: dict[Member, set[str]] = defaultdict(set)
        self.sources: dict[Member, set[Origin]] = defaultdict(set)  # of what is stored in each
        self._answers: dict[Method, Answers | None] = {}
        self._depth = 0

    def read(self, method: Method) -> Answers | None:
        """None if the method has no code, or is being read."""
        if method not in self._answers and self._depth < _MAX_DEPTH:
            self._answers[method] = None
            self._depth += 1
            try:
                if method.body or (method.is_implicit and method.kind == "constructor"):
                    self._answers[method] = _Reader(self, method).read(lower(method))
            except LoweringError:
                pass
            self._depth -= 1
        return self._answers.get(method)


@dataclass
class _State:
    # By local, or by the text of a field or a call that has been assigned or tested.
    values: dict[Hashable, Origins]
    maybe_null: frozenset[Variable]  # the parameters that may be null on a way that gets here
    # For a boolean local: the value that it tests, and the local's own value if that is null.
    tests: dict[Variable, tuple[Value, bool]]


class _Reader:
    """The domain. Like NullAway, it trusts a test of a field or a getter until it is assigned."""

    def __init__(self, flows: Flows, method: Method) -> None:
        self._flows, self._method = flows, method
        self._parameters = {
            each: parameter_of(method, position)
            for position, each in enumerate(method.parameters)
            if not each.type.is_primitive
        }
        self._untested: dict[Hashable, Origins] = {}  # the value of each key that a state lacks
        self._answers: dict[Variable, set[bool | None]] = defaultdict(set)
        self._truths: dict[Variable, dict[Variable, set[bool | None]]] = {}
        self._is_in_lambda = False

    def read(self, graph: ir.Graph) -> Answers:
        values: dict[Hashable, Origins] = {p: frozenset({m}) for p, m in self._parameters.items()}
        solve(graph, self, _State(values, frozenset(self._parameters.values()), {}))
        for member in self._parameters.values():
            self._note([member], "returns if null" if member in self._answers else "rejects null")
        return {p: some.pop() if len(some) == 1 else None for p, some in self._answers.items()}

    def copy(self, state: _State) -> _State:
        return _State(dict(state.values), state.maybe_null, dict(state.tests))

    def join(self, one: _State, other: _State) -> _State:
        values = {
            key: self._at(one, key) | self._at(other, key) for key in one.values | other.values
        }
        return _State(values, one.maybe_null | other.maybe_null, one.tests | other.tests)

    def catch(self, handler: ir.Handler, state: _State, earlier: _State | None) -> _State:
        return self.copy(state) if earlier is None else self.join(earlier, state)

    def enter(self, loop: ir.Loop, state: _State) -> _State:
        return state

    def widen(self, loop: ir.Loop, head: _State, back: _State | None) -> _State | None:
        wider = head if back is None else self.join(head, back)
        is_same = (wider.values, wider.maybe_null) == (head.values, head.maybe_null)
        return None if is_same else wider

    def execute(self, instruction: ir.Instruction, state: _State) -> _State:
        match instruction:
            case ir.Check(ir.Fault.NULL, (value,)):
                self._require(value, state, "dereferenced")
            case ir.Assign(target, value):
                self._assign(target, value, state)
            case ir.Call():
                self._call(instruction, state)
            case ir.Lambda(graph=graph):
                was_in_lambda, self._is_in_lambda = self._is_in_lambda, True
                solve(graph, self, self.copy(state))
                self._is_in_lambda = was_in_lambda
            case ir.Implicit(hook=ir.Hook.TO_STRING, operands=operands):
                self._note(self._origins(operands[0], state), "concatenated")
            case ir.NewArray(elements=elements):
                for each in elements:
                    self._note(self._origins(each, state), "put in an array")
        return state

    def branch(self, branch: ir.Branch, state: _State) -> tuple[_State | None, _State | None]:
        condition = branch.condition
        if isinstance(condition, Literal):
            return (state, None) if condition.value else (None, state)
        states = state, self.copy(state)
        if test := self._test(condition, state):
            subject, truth_if_null = test
            self._make_present(subject, states[truth_if_null])
        return states

    def leave(self, exit_: ir.Return, state: _State) -> None:
        if self._is_in_lambda:
            return
        value = exit_.value
        test = self._test(value, state) if value else None
        for parameter in state.maybe_null:
            answers = {_truth(value)}
            if isinstance(value, Local) and value.variable in self._truths:
                answers = self._truths[value.variable].get(parameter, set())
            elif test and self._origins(test[0], state) == {parameter}:
                answers = {test[1]}
            self._answers[parameter] |= answers
        if value is not None and not self._method.result.is_primitive:
            self._store(value, self._method, state)
        if self._method.kind == "constructor" and not _is_delegating(self._method):
            for each in self._method.owner.fields.values():
                if each in state.values.get(("this", each), {each}):
                    self._note([each], "not set by a constructor")

    def _assign(self, target: Value, value: Value, state: _State) -> None:
        origins = self._origins(value, state)
        if isinstance(target, Local):
            state.values[target.variable] = origins
            self._assign_truth(target.variable, value, state)
        elif isinstance(target, Field):
            self._store(value, target.variable, state)
            self._note([target.variable], f"set in {self._method.kind}")
            self._untested[key := _field_key(target)] = frozenset({target.variable})
            state.values[key] = origins
        else:
            self._note(origins, "put in an array")

    def _assign_truth(self, variable: Variable, value: Value, state: _State) -> None:
        """`a == null || ...` is lowered to branches that assign true or false."""
        if variable.type != BOOLEAN:
            return
        if test := self._test(value, state):
            state.tests[variable] = test
        else:
            state.tests.pop(variable, None)
            for parameter in state.maybe_null:
                truths = self._truths.setdefault(variable, {})
                truths.setdefault(parameter, set()).add(_truth(value))

    def _call(self, call: ir.Call, state: _State) -> None:
        callee, name = call.method, _label(call.source)
        answers = self._flows.read(callee) if callee else None
        is_static = call.receiver is None or call.dispatch is ir.Dispatch.UNKNOWN
        if call.dispatch is ir.Dispatch.UNKNOWN and call.receiver:
            self._require(call.receiver, state, "dereferenced")
        for position, value in enumerate(call.arguments):
            answer = None
            if callee and position < len(callee.parameters):
                parameter = parameter_of(callee, position)
                if not parameter.type.is_primitive:
                    self._store(value, parameter, state)
                    if answers is not None:
                        if parameter not in answers:
                            self._require(value, state, "passed to what rejects null")
                        answer = answers.get(parameter)
            elif is_static and position == 0 and _REJECTS_NULL.match(call.source.name):
                if call.result is None or call.result.type != BOOLEAN:
                    self._require(value, state, "passed to what rejects null")
                answer = _answer_if_null(call.source.name)
            elif _jdk_rejects_null(call.source, position):
                self._require(value, state, "passed to what rejects null")
            else:
                self._note(self._origins(value, state), f"passed to {name}#{position}")
                self._note(self._origins(value, state), "passed out of view")
                is_taken = _jdk_takes_null(call.source, position)
                self._note(self._origins(value, state), TAKEN if is_taken else UNFOLLOWED)
                answer = _answer_if_null(call.source.name) if is_static else None
            if answer is not None and call.result:
                state.tests[call.result] = value, answer
        if call.arguments and _ASSUMES.fullmatch(call.source.name):
            self._assume(call.arguments[0], state)
        if call.result:
            self._give_result(call, call.result, name, state)

    def _give_result(self, call: ir.Call, result: Variable, name: str, state: _State) -> None:
        origins = frozenset({result_of(call.method) if call.method else f"result of {name}"})
        is_checked = _REJECTS_NULL.match(call.source.name)
        if call.dispatch is ir.Dispatch.NEW or result.type.is_primitive or is_checked:
            state.values[result] = _PRESENT
        else:
            self._untested[key := _key(call.source)] = origins
            state.values[result] = self._at(state, key)

    def _assume(self, condition: Value, state: _State) -> None:
        """As after `checkArgument(condition)`."""
        if (test := self._test(condition, state)) and not test[1]:
            self._require(test[0], state, "passed to what rejects null")
        elif isinstance(condition, Local) and condition.variable in self._truths:
            truths = self._truths[condition.variable]
            for parameter in (each for each in state.maybe_null if truths.get(each) == {False}):
                state.values[parameter] = _PRESENT
                state.maybe_null -= {parameter}

    def _test(self, condition: Value, state: _State) -> tuple[Value, bool] | None:
        """The value that the condition tests, and the condition's truth if that value is null."""
        match condition:
            case Local(variable=variable):
                if test := state.tests.get(variable):
                    self._note(self._origins(test[0], state), "tested by a helper")
                return test or self._key_test(condition.source)
            case Operation(op=Op.NOT, operands=(inner,)):
                test = self._test(inner, state)
                return test and (test[0], not test[1])
            case Operation(op=Op.INSTANCE_OF, operands=(subject,)):
                self._note(self._origins(subject, state), "tested by instanceof")
                return subject, False
            case Operation(op=Op.EQUAL | Op.UNEQUAL, operands=(left, right)):
                for subject, other in ((left, right), (right, left)):
                    if isinstance(other, Literal) and other.value is None:
                        self._note_test(self._origins(subject, state))
                        return subject, condition.op is Op.EQUAL
                    self._note(self._origins(subject, state), "compared by identity")
        return None

    def _key_test(self, call: Expr | None) -> tuple[Value, bool] | None:
        """`map.containsKey(key)` stands for a test of `map.get(key)`."""
        if call is None or call.op != "call" or call.name != "containsKey":
            return None
        lookup = Expr("call", name="get", args=call.args, receiver=call.receiver)
        self._untested.setdefault(_key(lookup), frozenset({"result of Map.get"}))
        return Value(call.type, lookup), False

    def _note_test(self, origins: Origins) -> None:
        self._note(origins, "tested" if len(origins) == 1 else "tested among others")

    def _require(self, value: Value, state: _State, clue: str) -> None:
        self._note(self._origins(value, state), clue)
        self._make_present(value, state)

    def _make_present(self, value: Value, state: _State) -> None:
        while isinstance(value, Operation) and value.op is Op.CAST:
            value = value.operands[0]
        origins = self._origins(value, state)
        if len(origins) == 1 and origins <= set(self._parameters.values()):
            state.maybe_null -= origins
            state.values |= {k: _PRESENT for k, held in state.values.items() if held == origins}
        if isinstance(value, Local):
            state.values[value.variable] = _PRESENT
        if isinstance(value, Field):
            self._untested[key := _field_key(value)] = frozenset({value.variable})
            state.values[key] = _PRESENT
        elif (source := value.source) and source.op in ("call", "local", "field"):
            state.values[_key(source)] = _PRESENT

    def _store(self, value: Value, member: Member, state: _State) -> None:
        origins = self._origins(value, state)
        self._flows.sources[member] |= origins - {member}
        if not origins:
            self._note([member], "given what is not null")

    def _origins(self, value: Value, state: _State) -> Origins:
        match value:
            case Literal(value=None):
                return frozenset({NULL})
            case _ if value.type.is_primitive:
                return _PRESENT
            case Local(variable=variable):
                return state.values.get(variable, _PRESENT)
            case Field(variable=variable):
                return state.values.get(_field_key(value), frozenset({variable}))
            case Element():
                return frozenset({"array element"})
            case Operation(op=Op.CAST | Op.CONVERT, operands=(inner,)):
                return self._origins(inner, state)
        return _PRESENT

    def _at(self, state: _State, key: Hashable) -> Origins:
        return state.values.get(key, self._untested.get(key, _PRESENT))

    def _note(self, origins: Iterable[Origin], clue: str) -> None:
        for origin in origins:
            if not isinstance(origin, str):
                self._flows.clues[origin].add(clue)


def _truth(value: Value | None) -> bool | None:
    return value.value if isinstance(value, Literal) and isinstance(value.value, bool) else None


def _answer_if_null(name: str) -> bool | None:
    if _TRUE_IF_NULL.fullmatch(name):
        return True
    return False if _FALSE_IF_NULL.fullmatch(name) else None


def _jdk_rejects_null(call: Expr, position: int) -> bool:
    row = library.lookup(call) if call.op == "call" else None
    if row is None or position >= len(row.parameter_names):
        return False
    tests = (test for _, condition in row.throws for test in condition.split(" || "))
    return f"{row.parameter_names[position]} == null" in tests


def _jdk_takes_null(call: Expr, position: int) -> bool:
    """It does, as a rule, for what it only compares or prints, and for an exception's details."""
    callee = call.library
    if callee is None or not callee.parameters:
        return False
    if callee.kind == "constructor":
        return any(each.name == "Throwable" for each in callee.owner.lineage)
    wanted = callee.parameters[min(position, len(callee.parameters) - 1)].type
    return wanted.name == "Object" or _TAKES_NULL.fullmatch(callee.name) is not None


def _is_delegating(constructor: Method) -> bool:
    return constructor.chaining is not None and constructor.chaining.expression.name == "this"


def _label(call: Expr) -> str:
    """Such as `Map.get`, for a call that leaves the sources."""
    holder = call.receiver.type.name.rpartition(".")[2] if call.receiver else ""
    if call.library:
        holder = call.library.owner.name
    return f"new {call.type.name}" if call.op == "new" else f"{holder}.{call.name}"


def _field_key(access: Field) -> Hashable:
    return _key(access.owner.source if access.owner else None), access.variable


def _key(expression: Expr | None) -> Hashable:
    """The same for two expressions that are written alike."""
    if expression is None or expression.op in ("this", "class"):
        return "this"
    if expression.op == "local":
        return expression.variable
    if expression.op == "field" and expression.variable:
        return _key(expression.receiver), expression.variable
    return expression.op, expression.name, expression.value, *map(_key, expression.operands)
