"""Judges whether a sketch is well-formed, from its syntax tree and apart from the mask."""

import re
from collections.abc import Sequence
from typing import Literal

from tree_sitter import Node

from tasseo.java.syntax import parse, parts_of, text_of
from tasseo.sketches import typerules as rules
from tasseo.sketches.layout import indented
from tasseo.sketches.signature import CLASS, JavaType, Signature, field_of, methods_in, type_of
from tasseo.sketches.tokens import INEQUALITY, VARIABLE
from tasseo.sketches.typerules import BOOL, Types

Fault = Literal["syntax", "scope", "type", "flow"]

_FILLERS = {
    "<BooleanLiteral>": "true",
    "<CharLiteral>": "'c'",
    "<Class>": "Some",
    "<Field>": "field",
    "<IneqOp>": "<=",
    "<Method>": "method",
    "<NumberLiteral>": "1",
    "<StringLiteral>": '"s"',
}
_LITERALS = {
    "character_literal": rules.CHAR,
    "decimal_integer_literal": rules.INT,
    "null_literal": rules.NULL,
    "string_literal": rules.TEXT,
    "true": BOOL,
}
_EFFECTS = {
    *("assignment_expression", "method_invocation"),
    *("object_creation_expression", "update_expression"),
}


class _IllFormedError(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def as_java(tokens: Sequence[str]) -> str:
    """A sketch's text with a placeholder in each hole."""
    return re.sub(r"<\w+>", lambda hole: _FILLERS.get(hole[0], hole[0]), indented(tokens))


def fault_in(signature: Signature, tokens: Sequence[str]) -> Fault | None:
    """The first reason why no filling of the sketch's holes could compile."""
    root = parse(f"class C {{ void m() {{ {as_java(tokens)} }} }}".encode()).root_node
    if root.has_error or len(parts_of(field_of(root.children[0], "body"))) != 1:
        return "syntax"
    try:
        falls_through = _Checker(signature).run(field_of(methods_in(root)[0], "body"))
    except _IllFormedError as error:
        return error.fault
    return "flow" if falls_through and signature.result != rules.VOID else None


def _require(condition: object, fault: Fault) -> None:
    if not condition:
        raise _IllFormedError(fault)


def _type_at(node: Node) -> JavaType:
    written = type_of(field_of(node, "type"))
    _require(written.name != "void", "type")
    return written._replace(name=CLASS) if written.name == _FILLERS[CLASS] else written


class _Checker:
    def __init__(self, signature: Signature) -> None:
        self._result = signature.result
        self._universe = rules.Universe(signature)
        self._scope = {name: rules.unboxed(one) for name, one in signature.arguments.items()}

    def run(self, node: Node, in_loop: bool = False) -> bool:
        """Checks a statement, and says whether control can pass beyond it."""
        outer, goes_on = dict(self._scope), True
        match node.type:
            case "local_variable_declaration":
                for declarator in node.children_by_field_name("declarator"):
                    if value := declarator.child_by_field_name("value"):
                        self._fit(value, _type_at(node))
                    self._declare(declarator, _type_at(node))
                return True
            case "block":
                for statement in parts_of(node):
                    _require(goes_on, "flow")
                    goes_on = self.run(statement, in_loop)
            case "if_statement":
                self._fit(field_of(node, "condition"), BOOL)
                branches = [self.run(branch, in_loop) for branch in parts_of(node)[1:]]
                goes_on = len(branches) == 1 or any(branches)
            case "enhanced_for_statement":
                containers = self._types(field_of(node, "value"))
                elements = {one for each in containers for one in self._universe.elements_of(each)}
                _require(any(rules.is_assignable(one, _type_at(node)) for one in elements), "type")
                self._declare(node, _type_at(node))
                self.run(field_of(node, "body"), in_loop=True)
            case "for_statement" | "while_statement":
                condition = node.child_by_field_name("condition")
                for part in parts_of(node):
                    if part == condition:
                        self._fit(part, BOOL)
                    else:
                        self.run(part, in_loop=True)
                is_endless = condition is None or text_of(condition) in ("true", "(true)")
                goes_on = not is_endless or "break" in text_of(node)
            case "return_statement":
                _require(bool(parts_of(node)) == (self._result != rules.VOID), "type")
                for value in parts_of(node):
                    self._fit(value, self._result)
                goes_on = False
            case "break_statement" | "continue_statement":
                _require(in_loop, "flow")
                goes_on = False
            case "expression_statement":
                self.run(parts_of(node)[0])
            case kind:
                _require(kind in _EFFECTS, "syntax")
                self._types(node)
        self._scope = outer
        return goes_on

    def _declare(self, declarator: Node, java_type: JavaType) -> None:
        name = text_of(field_of(declarator, "name"))
        _require(VARIABLE.fullmatch(name), "syntax")
        _require(name not in self._scope, "scope")
        self._scope[name] = java_type

    def _fit(self, node: Node, target: JavaType) -> None:
        types = self._types(node)
        is_constant = node.type == "decimal_integer_literal" and target in rules.NUMBERS
        _require(is_constant or any(rules.is_assignable(one, target) for one in types), "type")

    def _types(self, node: Node) -> Types:
        types = frozenset(self._possible_types(node))
        _require(types, "type")
        return types

    def _possible_types(self, node: Node) -> set[JavaType] | Types:
        anything, parts = self._universe.anything, parts_of(node)
        match node.type:
            case kind if kind in _LITERALS:
                return {_LITERALS[kind]}
            case "identifier" if VARIABLE.fullmatch(name := text_of(node)):
                _require(name in self._scope, "scope")
                return {self._scope[name]}
            case "identifier":
                return anything
            case "parenthesized_expression":
                return self._types(parts[0])
            case "method_invocation" | "object_creation_expression":
                if receiver := node.child_by_field_name("object"):
                    _require(any(map(rules.is_reference, self._types(receiver))), "type")
                for argument in parts_of(field_of(node, "arguments")):
                    self._types(argument)
                return anything if node.type == "method_invocation" else {_type_at(node)}
            case "field_access":
                owners = self._types(parts[0])
                if any(owner.token == CLASS for owner in owners):
                    return anything
                return {rules.INT for owner in owners if owner.dimensions}
            case "array_access":
                self._fit(parts[1], rules.INT)
                arrays = [one for one in self._types(parts[0]) if one.dimensions]
                return {one for array in arrays for one in self._universe.elements_of(array)}
            case "array_creation_expression":
                return {self._created_array(node)}
            case "cast_expression":
                target = _type_at(node)
                return {target for one in self._types(parts[1]) if rules.is_castable(one, target)}
            case "ternary_expression":
                self._fit(parts[0], BOOL)
                fits = self._universe.assignable_to
                first, second = self._types(parts[1]), self._types(parts[2])
                targets = ((one, fits(frozenset([one]))) for one in self._universe.values)
                return {one for one, sources in targets if sources & first and sources & second}
            case "update_expression":
                return self._types(parts[0]) & rules.NUMBERS
            case "unary_expression":
                operator, operands = node.children[0].type, self._types(parts[0])
                if operator == "!":
                    return operands & {BOOL}
                numbers = rules.INTEGERS if operator == "~" else rules.NUMBERS
                return set(map(rules.promoted, operands & numbers))
            case "binary_expression" | "assignment_expression":
                return self._operation(node)
        raise _IllFormedError("syntax")

    def _created_array(self, node: Node) -> JavaType:
        made = _type_at(node)
        for size in node.children_by_field_name("dimensions"):
            made = made.array(1 if parts_of(size) else text_of(size).count("["))
            for length in parts_of(size):
                self._fit(length, rules.INT)
        fitting = self._universe.assignable_to(self._universe.elements_of(made))
        values = node.child_by_field_name("value")
        for value in parts_of(values) if values else ():
            _require(self._types(value) & fitting, "type")
        return made

    def _operation(self, node: Node) -> set[JavaType] | Types:
        left, right = self._types(field_of(node, "left")), self._types(field_of(node, "right"))
        operator = field_of(node, "operator").type
        if node.type == "binary_expression":
            return self._universe.results(INEQUALITY if operator == "<=" else operator, left, right)
        if operator == "=":
            return left if right & self._universe.assignable_to(left) else set()
        results = self._universe.results(operator.removesuffix("="), left, right)
        return {one for one in left if any(rules.is_castable(each, one) for each in results)}
