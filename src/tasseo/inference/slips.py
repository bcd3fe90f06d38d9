"""Planting small mistakes in the source, to find out which claims would notice one.

All are compiled at once, each behind a switch (mutant schemata), and `Slips.java` says what they
do. Every edit wraps an expression or a statement, so no line moves and no type changes.

A *slip* is what mutation testing calls a mutant, and a claim that *catches* one kills it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from tasseo.java.code import expressions
from tasseo.java.declarations import child_of
from tasseo.java.model import BOOLEAN, Method, Type
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.runtime.splicing import Edit, surround

_SLIPS = "tasseo.explorer.contracts.Slips"
# A longer method gets no more, since the JVM would refuse it, or stop compiling it.
MAX_SLIPS_IN_METHOD = 160

_BY_TYPE = {"int": "ofInt", "long": "ofLong", "double": "ofDouble", "String": "ofString"}
_ORDERS = ("<", "<=", ">", ">=")
_LOOPS = ("while_statement", "for_statement", "do_statement")
# javac needs constants in some of these, and in the others runs code at another time.
_LEFT_ALONE = ("class_body", "switch_label", "annotation", "throw_statement", "assert_statement")
_STANDALONE = {"identifier", "field_access", "array_access", "binary_expression", "cast_expression"}
_STANDALONE |= {"decimal_integer_literal", "parenthesized_expression", "method_invocation"}


@dataclass(frozen=True)
class Slip:
    method: Method
    is_branch: bool  # whether it shows whenever a statement runs, or a test goes one way


def plant(method: Method, slips: list[Slip]) -> list[Edit]:
    """Appends the method's slips to the list, whose indices number them, and gives their edits."""
    planter = _Planter(method, slips)
    pending = [method.body.node] if method.body else []
    stop = len(slips) + MAX_SLIPS_IN_METHOD
    while pending and len(slips) < stop:
        node = pending.pop()
        if node.type not in _LEFT_ALONE:
            planter.visit(node)
            pending += reversed(node.named_children)
    return planter.edits


class _Planter:
    def __init__(self, method: Method, slips: list[Slip]) -> None:
        self.edits: list[Edit] = []
        self._method, self._slips = method, slips
        self._wrapped: set[Node] = set()
        self._returns = {jump.node for jump in method.returns}
        used = [each for each in expressions(method.body) if each.op in ("local", "field")]
        self._variables = {each.variable.name: each.variable for each in used if each.variable}
        for each in used:  # a name with two meanings has no type that we could rely on
            if (
                each.variable
                and self._variables.get(each.variable.name, each.variable).type != each.type
            ):
                self._variables.pop(each.variable.name, None)

    def _wrap(self, node: Node, kind: str, count: int = 2) -> None:
        if node not in self._wrapped:
            self._wrapped.add(node)
            self.edits += surround(node, f" {_SLIPS}.{kind}({self._add(node, kind, count)}, ", ")")

    def _add(self, node: Node, kind: str, count: int) -> int:
        is_branch = kind in ("test", "runs") and node.type not in ("true", "false")
        is_branch &= not _is_in_guard(node)  # many a guard is there for what cannot happen
        self._slips += [Slip(self._method, is_branch)] * count
        return len(self._slips) - count

    def visit(self, node: Node) -> None:
        parts = parts_of(node)
        match node.type:
            case "if_statement" | "ternary_expression":
                self._test(child_of(node, "condition"))
            case kind if kind in _LOOPS and (condition := node.child_by_field_name("condition")):
                self._test(condition)
            case "return_statement" if parts and node in self._returns:
                self._value(parts[0], self._method.result)
            case "variable_declarator" if value := node.child_by_field_name("value"):
                variable = self._variables.get(text_of(parts[0]))
                if variable and "final" not in variable.modifiers:
                    self._value(value, variable.type)
            case "assignment_expression":
                if variable := self._variables.get(text_of(parts[0]).removeprefix("this.")):
                    if child_of(node, "operator").type == "=":
                        self._value(parts[1], variable.type)
                    else:
                        self._operand(parts[1])
            case "expression_statement" if self._may_be_dropped(node):
                number = self._add(node, "runs", 1)
                self.edits += surround(node, f"{{ if ({_SLIPS}.runs({number})) ", " }")
            case "binary_expression" if self._is_computed(node):
                self._binary(node)
            case "argument_list" | "array_access":
                for each in parts[1:] if node.type == "array_access" else parts:
                    if self._is_number(each):
                        self._operand(each)

    def _binary(self, node: Node) -> None:
        op, left, right = (child_of(node, name) for name in ("operator", "left", "right"))
        if op.type in _ORDERS and left not in self._wrapped:
            self._wrapped.add(left)
            self.edits += surround(left, f" {_SLIPS}.left(", ")")
            self._wrap(right, "right")
        elif op.type in ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"):
            self._operand(right)

    def _operand(self, node: Node) -> None:
        if node.type in _STANDALONE and not _has(node, "lambda_expression", "ternary_expression"):
            self._wrap(node, "operand")

    def _test(self, node: Node) -> None:
        for leaf in _leaves(node):
            is_binding = leaf.type == "instanceof_expression" and len(parts_of(leaf)) > 2
            is_binding |= _has(leaf, "record_pattern")
            if self._is_computed(leaf) and not is_binding and leaf.type != "ternary_expression":
                self._wrap(leaf, "test")

    def _value(self, node: Node, type_: Type) -> None:
        """A value that must have this type. Each branch of a choice gets its own slips."""
        if node.type == "parenthesized_expression":
            self._value(parts_of(node)[0], type_)
        elif node.type == "ternary_expression":
            for branch in parts_of(node)[1:]:
                self._value(branch, type_)
        elif node.type == "switch_expression":
            rules = (each for each in child_of(node, "body").children if each.type == "switch_rule")
            for body in (parts_of(each)[-1] for each in rules):
                if body.type == "expression_statement":
                    self._value(parts_of(body)[0], type_)
        elif type_ == BOOLEAN and node.type in ("true", "false"):
            self._wrap(node, "test")
        elif type_ == BOOLEAN:
            self._test(node)
        elif str(type_) in _BY_TYPE and not type_.declaration and node.type != "null_literal":
            self._wrap(node, _BY_TYPE[str(type_)])

    def _is_computed(self, node: Node) -> bool:
        """Whether it is certainly no constant expression, which javac may need it to be."""
        for each in descendants(node):
            if each.type in ("method_invocation", "array_access", "this", "null_literal"):
                return True
            variable = self._variables.get(text_of(each)) if each.type == "identifier" else None
            if variable and variable.constant is None and not variable.may_be_constant:
                return True
        return False

    def _is_number(self, node: Node) -> bool:
        if node.type == "identifier":
            variable = self._variables.get(text_of(node))
            return variable is not None and str(variable.type) in ("int", "long")
        if node.type == "binary_expression":
            return child_of(node, "operator").type in ("+", "-", "*", "/", "%")
        return node.type == "decimal_integer_literal"

    def _may_be_dropped(self, statement: Node) -> bool:
        """javac must still see that each local and each final field is assigned."""
        (action, *_), holder = parts_of(statement), statement.parent
        if holder is None or holder.type == "switch_rule" or action.type == "switch_expression":
            return False
        if action.type == "method_invocation" and text_of(action).startswith(("this(", "super(")):
            return False
        for each in (node for node in descendants(action) if node.type == "assignment_expression"):
            target = parts_of(each)[0]
            variable = self._variables.get(text_of(target).removeprefix("this."))
            if child_of(each, "operator").type != "=" or target.type == "array_access":
                continue
            if self._method.kind == "method" and target.type == "field_access":
                continue
            if variable is None or variable.role != "field" or "final" in variable.modifiers:
                return False
            if self._method.kind != "method" and not self._is_assignable_field(variable.name):
                return False
        return True

    def _is_assignable_field(self, name: str) -> bool:
        field = self._method.owner.find_field(name)
        if field is None or field.owner is None:
            return False
        return "final" not in field.modifiers and field.owner.kind != "record"


def _is_in_guard(test: Node) -> bool:
    """Whether it is a part of the condition of an `if` that only throws."""
    around = test.parent
    while around is not None and around.type.endswith("_expression"):
        around = around.parent
    if around is None or around.type != "if_statement" or test.type == "expression_statement":
        return False
    then = child_of(around, "consequence")
    statements = parts_of(then) if then.type == "block" else [then]
    return [each.type for each in statements] == ["throw_statement"]


def _leaves(node: Node) -> Iterator[Node]:
    """The tests that `&&`, `||` and `!` join."""
    operator = node.child_by_field_name("operator")
    if node.type == "parenthesized_expression" or (operator and operator.type in ("&&", "||", "!")):
        for part in parts_of(node):
            yield from _leaves(part)
    else:
        yield node


def _has(node: Node, *kinds: str) -> bool:
    return any(each.type in kinds for each in descendants(node))
