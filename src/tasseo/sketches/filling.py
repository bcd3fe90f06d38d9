"""Filling a sketch's holes with the likeliest members that have the right types.

Each expression has a best filling for each type that it can have, so one pass from the leaves up
finds the best filling of the whole. A hole that no known member fits stays open.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tree_sitter import Node

from tasseo.java.model import Type
from tasseo.java.syntax import parse, parts_of, text_of
from tasseo.sketches import tokens as holes
from tasseo.sketches.hints import Case
from tasseo.sketches.layout import indented
from tasseo.sketches.members import ANY, ELEMENT, Call, MemberModel
from tasseo.sketches.signature import JavaType, Signature, field_of, methods_in, type_of
from tasseo.sketches.typerules import (
    BOOL,
    CHAR,
    INT,
    TEXT,
    VOID,
    is_assignable,
    is_reference,
    result_of,
    type_named,
    unboxed,
)

# In bits: for leaving a hole open, and for a type that is not known to be the one wanted.
OPEN_HOLE = 30
LOOSE_FIT = 4

# Names count for more here than in a search, where a wrong hint can lose the task.
NAME_WEIGHT = 3

UNKNOWN = JavaType(ANY)

_STAND_INS = {
    holes.NUMBER: "0",
    holes.STRING: '""',
    holes.CHARACTER: "'c'",
    holes.BOOLEAN: "true",
    holes.INEQUALITY: "<",
}
_LITERALS = {
    "decimal_integer_literal": INT,
    "string_literal": TEXT,
    "character_literal": CHAR,
    "true": BOOL,
}
_ITERABLES = ("Collection", "List", "Set")
_HOLE = re.compile(r"\$(\d+)")


class _Filling(NamedTuple):
    bits: float = 0
    names: tuple[tuple[int, str], ...] = ()  # by the place of the hole among the tokens

    def joined(self, other: "_Filling") -> "_Filling":
        return _Filling(self.bits + other.bits, self.names + other.names)


_Options = dict[JavaType, _Filling]


class Filler:
    """Fills the sketches of one signature."""

    def __init__(
        self, model: MemberModel, signature: Signature, examples: Sequence[Case] = ()
    ) -> None:
        shifts, total = model.cost_shifts(signature, examples), sum(model.calls.values())
        self._signature = signature
        self._bits = {
            call: math.log2(total / count) + NAME_WEIGHT * shifts.get(call.name, 0)
            for call, count in model.calls.items()
        }
        self._variables: dict[str, JavaType] = {}

    def filled(self, tokens: Sequence[str]) -> str:
        """The sketch as indented code, with members in its holes."""
        words = (
            re.sub("<(Class|Method|Field)>", f"${place}", _STAND_INS.get(token, token))
            for place, token in enumerate(tokens)
        )
        [method] = methods_in(
            parse(f"class C {{ void f() {{ {' '.join(words)} }} }}".encode()).root_node
        )
        self._variables = self._signature.arguments
        names = dict(self._within(field_of(method, "body")).names)
        return indented(tokens, [names.get(place, token) for place, token in enumerate(tokens)])

    def _within(self, node: Node) -> _Filling:
        """The best filling of a statement, or of the parts of an expression, each on its own."""
        wanted: dict[Node, JavaType] = {}
        if condition := node.child_by_field_name("condition"):
            wanted[condition] = BOOL
        match node.type:
            case "return_statement":
                wanted = dict.fromkeys(parts_of(node), self._signature.result)
            case "expression_statement" if parts_of(node)[0].type == "method_invocation":
                wanted = dict.fromkeys(parts_of(node), VOID)
            case "dimensions_expr":
                wanted = dict.fromkeys(parts_of(node), INT)
            case "enhanced_for_statement":
                item = self._declare(node, node)
                options = self._options(field_of(node, "value"))
                held = (JavaType(Type(item.name).boxed.name) if not is_reference(item) else item,)
                sources = (item.array(), *(JavaType(name, held) for name in _ITERABLES))
                source = min(_fitting(options, each) for each in sources)
                return source.joined(self._within(field_of(node, "body")))
            case "variable_declarator" if node.parent:
                wanted[field_of(node, "value")] = self._declare(node, node.parent)
        found = _Filling()
        for part in parts_of(node):
            found = found.joined(_fitting(self._options(part), wanted.get(part, UNKNOWN)))
        return found

    def _declare(self, named: Node, typed: Node) -> JavaType:
        java_type = _known(type_of(field_of(typed, "type")))
        self._variables[text_of(field_of(named, "name"))] = java_type
        return java_type

    def _options(self, node: Node) -> _Options:
        options: _Options = {}
        for java_type, filling in self._readings(node):
            key = unboxed(java_type)
            options[key] = min(filling, options.get(key, filling))
        return options

    def _readings(self, node: Node) -> Iterator[tuple[JavaType, _Filling]]:
        """Each type that an expression may have, with a filling that gives it that type."""
        parts = parts_of(node)
        match node.type:
            case kind if kind in _LITERALS:
                yield _LITERALS[kind], _Filling()
            case "identifier":
                yield self._variables.get(text_of(node), UNKNOWN), _Filling()
            case "parenthesized_expression":
                yield from self._readings(parts[0])
            case "unary_expression":
                java_type = BOOL if node.children[0].type == "!" else INT
                yield java_type, _fitting(self._options(parts[0]), java_type)
            case "assignment_expression":
                values = self._options(parts[1])
                for java_type, target in self._options(parts[0]).items():
                    yield java_type, target.joined(_fitting(values, java_type))
            case "binary_expression":
                yield from self._operations(node.children[1].type, *map(self._options, parts))
            case "array_access":
                index = _fitting(self._options(parts[1]), INT)
                for java_type, array in self._options(parts[0]).items():
                    element = java_type.array(-1) if java_type.dimensions else UNKNOWN
                    doubt = _Filling(OPEN_HOLE if element == UNKNOWN else 0)
                    yield element, array.joined(index).joined(doubt)
            case "field_access":
                for java_type, holder in self._options(parts[0]).items():
                    if java_type.dimensions:
                        yield INT, holder.joined(_named(parts[1], "length"))
                    yield UNKNOWN, holder.joined(_Filling(OPEN_HOLE))
            case "method_invocation":
                yield from self._calls(node)
            case "cast_expression" | "object_creation_expression":
                yield _known(type_of(field_of(node, "type"))), self._within(node)
            case _:
                yield UNKNOWN, self._within(node)

    def _operations(
        self, operator: str, lefts: _Options, rights: _Options
    ) -> Iterator[tuple[JavaType, _Filling]]:
        operator = holes.INEQUALITY if operator == "<" else operator
        for left, first in lefts.items():
            for right, second in rights.items():
                result = result_of(operator, left, right)
                doubt = LOOSE_FIT if UNKNOWN in (left, right) else OPEN_HOLE
                # People seldom mix types, as in comparing a character with a length.
                bits = doubt if result is None else LOOSE_FIT * (left != right)
                yield result or UNKNOWN, first.joined(second).joined(_Filling(bits))

    def _calls(self, node: Node) -> Iterator[tuple[JavaType, _Filling]]:
        holder, hole = node.child_by_field_name("object"), field_of(node, "name")
        arguments = [self._options(each) for each in parts_of(field_of(node, "arguments"))]
        receivers = self._options(holder) if holder else {UNKNOWN: _Filling()}
        is_static = holder is not None and bool(_HOLE.fullmatch(text_of(holder)))
        unfilled = _Filling(OPEN_HOLE)
        for options in (receivers, *arguments):
            unfilled = unfilled.joined(min(options.values()))
        yield UNKNOWN, unfilled
        if holder is None:
            return
        for call, bits in self._bits.items():
            if (call.is_static, len(call.arguments)) != (is_static, len(arguments)):
                continue
            for receiver, filling in receivers.items():
                if is_static:
                    filling = _named(holder, call.owner)
                elif not _has_members_of(receiver, call.owner):
                    continue
                if given := _passed(call, receiver, arguments):
                    named = _named(hole, call.name, bits)
                    yield _result(call, receiver), filling.joined(named).joined(given)


def _has_members_of(receiver: JavaType, owner: str) -> bool:
    is_object = is_reference(receiver) and not receiver.dimensions
    return is_object and is_assignable(receiver, JavaType(owner))


def _passed(call: Call, receiver: JavaType, arguments: Sequence[_Options]) -> _Filling | None:
    """The best filling of the arguments, if they all fit the call."""
    found = _Filling()
    for name, options in zip(call.arguments, arguments, strict=True):
        wanted = _resolved(name, receiver)
        filling = min(_fits(options, wanted), default=None)
        if filling is None:
            return None
        found = found.joined(filling).joined(_Filling(LOOSE_FIT * (name == ANY)))
    return found


def _fits(options: Mapping[JavaType, _Filling], wanted: JavaType) -> Iterator[_Filling]:
    for java_type, filling in options.items():
        if VOID in (java_type, wanted):
            if java_type == wanted:
                yield filling
        elif wanted == UNKNOWN or unboxed(wanted) == java_type:
            yield filling
        elif java_type == UNKNOWN:
            yield filling.joined(_Filling(LOOSE_FIT))
        elif is_assignable(java_type, wanted):
            yield filling.joined(_Filling(LOOSE_FIT * (java_type.name != wanted.name)))


def _fitting(options: _Options, wanted: JavaType) -> _Filling:
    """The best filling of the wanted type. Without one, the expression's holes stay open."""
    return min(_fits(options, wanted), default=_Filling(OPEN_HOLE))


def _result(call: Call, receiver: JavaType) -> JavaType:
    """A call's types are erased, but a map's views keep its type arguments."""
    held = receiver.arguments
    views = {"keySet": held[:1], "values": held[1:], "entrySet": (JavaType("Entry", held),)}
    result = _resolved(call.result, receiver)
    return result._replace(arguments=views[call.name]) if call.name in views else result


def _resolved(name: str, receiver: JavaType) -> JavaType:
    if name == ELEMENT:
        return receiver.arguments[-1] if receiver.arguments else UNKNOWN
    return type_named(name)


def _known(written: JavaType) -> JavaType:
    return written._replace(name=ANY) if _HOLE.fullmatch(written.name) else written


def _named(hole: Node, name: str, bits: float = 0) -> _Filling:
    return _Filling(bits, ((int(text_of(hole).removeprefix("$")), name),))
