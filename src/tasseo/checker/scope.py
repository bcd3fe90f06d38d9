"""Turning an invariant's Java into plain Java that a lambda at its point can evaluate.

The lambdas keep the checks out of the user's method, which the JVM would stop compiling if it grew
large. They need final copies of what changes, and the values that `\\old` speaks of.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from tree_sitter import Node

from tasseo.invariants.claims import Claim
from tasseo.invariants.goals import Goal
from tasseo.invariants.term_reader import local_variable
from tasseo.invariants.terms import Sort, views
from tasseo.invariants.user_java import (
    EXCEPTION,
    OLD,
    RESULT,
    declared_names,
    expression_tree,
    is_variable,
)
from tasseo.java.declarations import child_of
from tasseo.java.model import Class
from tasseo.java.points import Point
from tasseo.java.syntax import parts_of, text_of
from tasseo.runtime.probes import CHECK

FINAL_RESULT = "$returned"

# The methods by which a claim's Java reads a container or a text, and how many arguments they take.
_READERS = {"size": 0, "length": 0, "stream": 0, "keySet": 0, "toArray": 0, "isEmpty": 0, "get": 1}
_COPY = "new java.util.ArrayList"


class Scope:
    """The declarations that the formulas of one method, or of one loop, rely on."""

    def __init__(self, prefix: str, slot_of: Callable[[Hashable], int]) -> None:
        self._prefix = prefix
        self._slot_of = slot_of
        self._names: dict[str, str] = {}
        self._own_names: set[str] = set()  # of the formula in hand, which may hide fields
        self._holds_objects: bool | None = None
        self._lazy: set[str] = set()
        self.declarations = ""
        self.once_built = ""  # the declaration that has to wait for a constructor's `super(...)`
        self.marks = "", ""  # to put around the next declarations

    def plain(self, formula: str, goal: Goal) -> str:
        tree = expression_tree(formula)
        self._holds_objects = _holds_objects(goal.claim)
        self._lazy = lazy_statics(goal)
        self._own_names = declared_names(tree)
        return self._translate(tree, goal.point, is_old=False)

    def _translate(self, node: Node, point: Point, is_old: bool) -> str:
        text = text_of(node)
        if text == RESULT:
            return FINAL_RESULT
        if text == EXCEPTION:
            return "$frame.thrown"
        if node.type == "method_invocation" and text_of(node.children[0]) == OLD:
            (argument,) = parts_of(child_of(node, "arguments"))
            inner = self._translate(argument, point, is_old=True)
            return f"({inner})" if is_old else self._old(argument, inner, point)
        if text in self._lazy:  # both branches are the same, so that the field keeps its type
            return f"({CHECK}.isInitialized({text.rpartition('.')[0]}.class) ? {text} : {text})"
        if is_variable(node, any_case=True) or (node.type == "this" and not _is_qualified(node)):
            return self._name(text, point)
        code, pieces, position = text.encode(), [], 0
        for child in node.named_children:
            start = child.start_byte - node.start_byte
            piece = self._translate(child, point, is_old)
            if self._holds_objects is not None and _is_read(child):
                piece = f"{CHECK}.readable({piece}, {str(self._holds_objects).lower()})"
            pieces += [code[position:start].decode(), piece]
            position = child.end_byte - node.start_byte
        return "".join([*pieces, code[position:].decode()])

    def _name(self, name: str, point: Point) -> str:
        if name in self._own_names:
            return name
        if variable := local_variable(name, point):
            return self._copy(name) if variable.is_reassigned else name
        if point.method is not None and point.method.kind != "method":
            # javac forbids a constructor to read a final field that it may not have assigned yet.
            field = point.owner.find_field(name)
            if name == "this":
                return self._copy(name)
            if field is not None and field.role == "field":
                return f"{self._copy('this')}.{name}"
        return name

    def _old(self, node: Node, expression: str, point: Point) -> str:
        if node.type == "identifier" and local_variable(text_of(node), point):
            return expression  # a parameter always stands for its value on entry
        if node.type == "field_access" and node.children[0].type == "this":
            return self._copy(expression)
        if expression not in self._names:
            slot = self._slot_of((point.method, text_of(node)))
            self._declare(expression, f"{CHECK}.remember({slot}, () -> {expression})")
        # The branch that is never taken gives a primitive its own type back, in place of its box.
        return f"(true ? {self._names[expression]}.get() : {expression})"

    def _copy(self, expression: str) -> str:
        if expression not in self._names:
            self._declare(expression, expression)
        return self._names[expression]

    def _declare(self, expression: str, value: str) -> None:
        name = self._names[expression] = f"{self._prefix}{len(self._names)}"
        declaration = f"final var {name} = {value}; ".join(self.marks)
        if value == "this":
            self.once_built = declaration
        else:
            self.declarations += declaration


def lazy_statics(goal: Goal) -> set[str]:
    """The claim's static fields that, if read, could run another class's initialiser too soon."""
    running = goal.point.owner.ancestry()
    return {
        inner.name
        for term in goal.claim.terms
        for inner in term.walk()
        if inner.op == "static" and "." in inner.name and inner.variable is not None
        if inner.variable.constant is None  # javac puts in the value of a constant
        if (owner := inner.variable.owner)
        and (owner not in running or _is_superinterface(owner, goal))
        if any(each.declared("<clinit>") for each in owner.ancestry())
    }


def _is_superinterface(supertype: Class, goal: Goal) -> bool:
    """A class is initialised after its superclasses, but not after its interfaces."""
    return supertype.is_interface and supertype is not goal.point.owner


def _holds_objects(claim: Claim) -> bool | None:
    """Whether a container that the claim reads holds objects, or None if it reads no container.

    Java that a user wrote has no terms, and calls whatever it says.
    """
    holders = [
        inner.args[0]
        for term in claim.terms
        for inner in term.walk()
        if inner.op in ("size", "contents", "keys") and not inner.args[0].type.dimensions
    ]
    sorts = [next((each.sort for each in views(holder)), Sort.REFERENCE) for holder in holders]
    return Sort.REFERENCE in sorts if sorts else None


def _is_read(node: Node) -> bool:
    """Whether this is being asked for its contents. A map's keys are safe if the map is."""
    parent = node.parent
    if parent is None or text_of(child_of(node, "name")) == "keySet":
        return False
    if parent.type == "argument_list":  # a copy, as in `new ArrayList<>(list)`
        return parent.parent is not None and text_of(parent.parent).startswith(_COPY)
    if parent.type != "method_invocation" or child_of(parent, "object") != node:
        return False
    arguments = parts_of(child_of(parent, "arguments"))
    return _READERS.get(text_of(child_of(parent, "name"))) == len(arguments)


def _is_qualified(this: Node) -> bool:
    """Whether this is the `this` of `Outer.this`."""
    return this.parent is not None and this.parent.child_by_field_name("field") == this
