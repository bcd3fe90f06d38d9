"""The grammar of statements: what is in scope, what can be reached, and what must return."""

from collections.abc import Collection

from tasseo.sketches.expressions import DECLARABLE, TRUTH, Expressions, has_fields, has_methods
from tasseo.sketches.rules import Alternatives, Change, Context, Sequel, call, having
from tasseo.sketches.signature import CLASS, JavaType, Signature
from tasseo.sketches.tokens import END, FIELD
from tasseo.sketches.typerules import (
    BOOL,
    INDICES,
    NUMBERS,
    TEXT,
    VOID,
    Universe,
    is_assignable,
    is_reference,
    unboxed,
)

_COMPOUNDS = ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
_REACHABLE, _UNREACHABLE = Change("is_reachable", True), Change("is_reachable", False)


class Statements:
    def __init__(self, signature: Signature, vocabulary: Collection[str]) -> None:
        self._result = signature.result
        self._vocabulary = vocabulary
        self._universe = Universe(signature)
        self._expressions = Expressions(self._universe)
        arguments = signature.arguments.items()
        self.entry = Context(tuple((name, unboxed(one)) for name, one in arguments))

    def body(self, at: Context) -> Alternatives:
        if self._result == VOID or not at.is_reachable:
            yield (END,)
        if at.is_reachable:
            yield call(self._statement, False), call(self.body)

    def _block(self, at: Context, in_loop: bool) -> Alternatives:
        yield "{", call(self._statements, in_loop), "}", Change("variables", at.variables)

    def _statements(self, at: Context, in_loop: bool) -> Alternatives:
        yield ()
        if at.is_reachable:
            yield call(self._statement, in_loop), call(self._statements, in_loop)

    def _statement(self, at: Context, in_loop: bool) -> Alternatives:
        yield call(self._declaration, "var"), ";"
        yield call(self._effect), ";"
        yield (call(self._if, in_loop),)
        # With a literal for its condition, a loop's body or its sequel would be unreachable.
        condition = call(self._expressions.expression, TRUTH, False)
        body = (")", call(self._block, True), _REACHABLE, Change("variables", at.variables))
        yield "while", "(", condition, *body
        if self._next_name(at, "i"):
            counter = call(self._declaration, "i")
            yield "for", "(", counter, ";", condition, ";", call(self._effect), *body
        if self._next_name(at, "elem"):
            yield "for", "(", call(self._iteration), *body
        result = () if self._result == VOID else (self._expressions.of_type(self._result),)
        yield "return", *result, ";", _UNREACHABLE
        if in_loop:
            yield "break", ";", _UNREACHABLE
            yield "continue", ";", _UNREACHABLE

    def _if(self, at: Context, in_loop: bool) -> Alternatives:
        condition = self._expressions.of_type(BOOL)
        yield "if", "(", condition, ")", call(self._block, in_loop), call(self._else, in_loop)

    def _else(self, at: Context, in_loop: bool) -> Alternatives:
        yield (_REACHABLE,)
        joined = (_REACHABLE,) if at.is_reachable else ()
        for branch in (self._block, self._if):
            yield "else", _REACHABLE, call(branch, in_loop), *joined

    def _next_name(self, at: Context, role: str) -> str | None:
        name = f"{role}{1 + sum(taken.startswith(role) for taken in at.declared)}"
        return name if name in self._vocabulary else None

    def _declare(self, at: Context, name: str, java_type: JavaType) -> Sequel:
        variables = (*at.variables, (name, java_type))
        return Change("variables", variables), Change("declared", (*at.declared, name))

    def _declaration(self, at: Context, role: str) -> Alternatives:
        if name := self._next_name(at, role):
            for token, java_type in DECLARABLE.items():
                yield token, name, "=", call(self._initialiser, name, java_type)

    def _initialiser(self, at: Context, name: str, java_type: JavaType) -> Alternatives:
        yield self._expressions.of_type(java_type), *self._declare(at, name, java_type)

    def _iteration(self, at: Context) -> Alternatives:
        if name := self._next_name(at, "elem"):
            for token, java_type in DECLARABLE.items():
                yield token, name, ":", call(self._iterated, name, java_type)

    def _iterated(self, at: Context, name: str, element: JavaType) -> Alternatives:
        containers = frozenset(
            container
            for container in self._universe.anything
            if any(is_assignable(one, element) for one in self._universe.elements_of(container))
        )
        yield call(self._expressions.operand, containers), *self._declare(at, name, element)

    def _effect(self, at: Context) -> Alternatives:
        """An expression that may stand as a statement: an assignment or a call."""
        for name, java_type in at.variables:
            yield name, having(java_type), call(self._after_target)
        for qualifier in ((), (CLASS, ".")):
            yield *qualifier, call(self._expressions.invocation), call(self._after_call)
            yield *qualifier, FIELD, having(*self._universe.anything), call(self._after_target)

    def _after_call(self, at: Context) -> Alternatives:
        yield ()
        yield (call(self._select),)

    def _after_target(self, at: Context) -> Alternatives:
        universe, expression = self._universe, self._expressions.expression
        yield "=", call(expression, universe.assignable_to(at.types))
        if numbers := at.types & NUMBERS:
            yield (call(self._expressions.step),)
        for operator in _COMPOUNDS:
            values = universe.right_operands(operator, numbers, NUMBERS)
            values |= universe.right_operands(operator, at.types & TRUTH, TRUTH)
            if operator == "+" and TEXT in at.types:
                values = universe.values
            if values:
                yield f"{operator}=", call(expression, values)
        if any(map(is_reference, at.types)):
            yield (call(self._select),)

    def _select(self, at: Context) -> Alternatives:
        target = call(self._after_target)
        if any(map(has_methods, at.types)):
            yield ".", call(self._expressions.invocation), call(self._after_call)
        if any(map(has_fields, at.types)):
            yield ".", FIELD, having(*self._universe.anything), target
        if elements := self._expressions.indexed(at.types):
            yield "[", call(self._expressions.expression, INDICES), "]", having(*elements), target
