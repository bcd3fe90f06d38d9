"""Reading terms from text, and resolving their names at a point."""

from __future__ import annotations

import math
import re

from tasseo.invariants import terms
from tasseo.invariants.terms import AGGREGATES, Sort, Term
from tasseo.ir.assignment import readable
from tasseo.java.literals import unescape
from tasseo.java.model import VOID, Class, Loop, Type, Variable
from tasseo.java.points import AT_EXIT, Point, has_this

# Limits nested brackets and chains of fields, since all the code that handles a term recurses.
MAX_NESTING = 20

TOKEN = re.compile(
    r"""\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?L?(?!\w)"""
    r"""|\\?[\w$]+|<==>|==>|\*\*|\.\.|[=!<>]=|\S)"""
)
_WORDS = {"null": None, "true": True, "false": False}


class NotationError(Exception):
    """The text is not in Daikon's notation."""


class MistakeError(Exception):
    """The text is wrong, whether it was meant as Daikon's notation or as Java."""


def local_variable(name: str, point: Point) -> Variable | None:
    """The local or parameter of that name that can be read at the point."""
    if isinstance(point.statement, Loop):
        return readable(point.statement).get(name)
    parameters = point.method.parameters if point.method else []
    return next((parameter for parameter in parameters if parameter.name == name), None)


def sees_this(point: Point, class_: Class | None = None) -> bool:
    """Whether there is a `this` at the point: its own, or that of the enclosing `class_`."""
    if point.method is None:
        return point.kind == "object"
    if point.kind == "loop" or class_ not in (None, point.owner):
        return not point.method.is_static
    return has_this(point.method, at_exit=point.kind in AT_EXIT)


class TermReader:
    def __init__(self, text: str, point: Point) -> None:
        self.tokens: list[str] = TOKEN.findall(text)
        self.position = 0
        self.point = point
        self._old = False
        self._depth = 0

    def peek(self, ahead: int = 0) -> str:
        position = self.position + ahead
        return self.tokens[position] if position < len(self.tokens) else ""

    def accept(self, phrase: str) -> bool:
        """Takes the phrase's tokens, which spaces separate, if they come next."""
        words = phrase.split(" ")
        if any(self.peek(ahead) != word for ahead, word in enumerate(words)):
            return False
        self.position += len(words)
        return True

    def expect(self, *phrases: str) -> str:
        for phrase in phrases:
            if self.accept(phrase):
                return phrase
        found = f"`{self.peek()}`" if self.peek() else "the end"
        wanted = " or ".join(f"`{phrase}`" if phrase else "the end" for phrase in sorted(phrases))
        raise NotationError(f"expected {wanted}, but found {found}")

    @staticmethod
    def require(condition: object, problem: str) -> None:
        if not condition:
            raise NotationError(problem)

    def term(self) -> Term:
        term = self.primary()
        if self.peek() in ("+", "-") and re.fullmatch(r"[0-9]{1,9}", self.peek(1)):
            is_integer = term.sort is Sort.INTEGER and not term.is_sequence
            self.require(is_integer and term.op != "constant", f"cannot add to {term}")
            self.position += 2
            return terms.shift(term, int(self.peek(-2) + self.peek(-1)))
        return term

    def primary(self) -> Term:
        self._depth += 1
        self.require(self._depth <= MAX_NESTING, f"nested deeper than {MAX_NESTING} levels")
        try:
            return self._constant() or self._function() or self._path()
        finally:
            self._depth -= 1

    def _constant(self) -> Term | None:
        sign = self.peek() if self.peek() == "-" else ""
        token = self.peek(len(sign))
        if re.fullmatch(r"(0|[1-9][0-9]*)L?", token):
            if not -(2**63) <= (value := int(sign + token.removesuffix("L"))) < 2**63:
                raise MistakeError(f"{token} is too large")
            term = terms.constant(value)
        elif re.fullmatch(r"[0-9]+(?=[.eE])(\.[0-9]+)?([eE][-+]?[0-9]+)?", token):
            if not math.isfinite(float(token)):
                raise MistakeError(f"{token} is too large")
            term = terms.constant(float(sign + token))
        elif sign:
            return None
        elif token in _WORDS:
            term = terms.constant(_WORDS[token])
        elif len(token) > 1 and token[0] in "\"'":
            units = unescape(token[1:-1])
            self.require(token[0] == '"' or len(units) == 1, f"{token} is not a character")
            term = terms.constant(units if token[0] == '"' else ord(units))
        else:
            return None
        self.position += 1 + len(sign)
        return term

    def _function(self) -> Term | None:
        name = self.peek()
        if name not in ("orig", "\\old", "post", "size", *AGGREGATES) or self.peek(1) != "(":
            return None
        self.position += 2
        outer = self._old
        if name in ("orig", "\\old", "post"):
            self.require(self.point.kind in AT_EXIT, f"`{name}` has a meaning only at an exit")
            self._old = name != "post"
        term = self.term()
        self._old = outer
        self.expect(")")
        if name == "size":
            self.require(term.op in ("contents", "keys"), f"{term} has no size")
            return terms.size_of(term)
        if name in AGGREGATES:
            is_numbers = term.is_sequence and term.sort is Sort.INTEGER
            self.require(is_numbers, f"{term} is not a sequence of integers")
            return terms.aggregate(name, term)
        return term

    def _path(self) -> Term:
        term = self._root()
        while self.peek() in (".", "["):
            term = self._member(term) if self.accept(".") else self._brackets(term)
            self.require(term.depth <= MAX_NESTING, f"nested deeper than {MAX_NESTING} levels")
        return term

    def _timed(self, term: Term) -> Term:
        self.require(not self._old or term.root.name != "return", "the result has no `orig`")
        return term.at_entry() if self._old else term

    def _root(self) -> Term:
        name, point = self.peek(), self.point
        self.require(re.fullmatch(r"\\?[^\W\d][\w$]*|\$[\w$]*", name), f"unexpected `{name}`")
        self.position += 1
        if name in ("return", "\\result"):
            result = point.method.result if point.method else VOID
            self.require(point.kind in ("exit", "return") and result != VOID, "no result is here")
            return self._timed(terms.result(result))
        if name == "this" and sees_this(point):
            return terms.this(point.owner, point.owner)
        if variable := local_variable(name, point):
            return terms.local(variable, old=point.kind in AT_EXIT)
        for around in point.owner.outwards():
            if field := around.find_field(name):
                return self._field(around, field)
        classes = [c for a in point.owner.outwards() for c in (a, *a.members.values())]
        for class_ in classes:
            if class_.name == name:
                return self._through_class(class_)
        elsewhere = point.unit.find_type(name, point.owner, {}) if self.peek() == "." else None
        if elsewhere and elsewhere.declaration and elsewhere.declaration.outer is None:
            return self._through_class(elsewhere.declaration)
        raise NotationError(f"`{name}` is not in scope here")

    def _through_class(self, class_: Class) -> Term:
        self.expect(".")
        name = self.peek()
        self.position += 1
        if name == "this" and sees_this(self.point, class_):
            return terms.this(class_, self.point.owner)
        if name in class_.members:
            return self._through_class(class_.members[name])
        field = class_.find_field(name)
        if field is None or field.role != "static":
            raise NotationError(f"{class_.name} has no static field `{name}`")
        return self._field(class_, field)

    def _field(self, holder: Class, field: Variable) -> Term:
        if field.role == "static":
            return self._timed(terms.static(field))
        if not sees_this(self.point, holder):
            raise MistakeError(f"there is no `this` here, so `{field.name}` is not in scope")
        return self._timed(terms.field_of(terms.this(holder, self.point.owner), field))

    def _view(self, owner: Term, op: str) -> Term:
        for view in terms.views(owner):
            if view.op == op:
                return self._timed(view)
        raise NotationError(f"{owner} has no {op}")

    def _member(self, owner: Term) -> Term:
        name, type_ = self.peek(), owner.type
        self.position += 1
        if name in ("length", "size") and (self.accept("( )") or type_.dimensions):
            return self._view(owner, "size")
        if name == "toString" and self.peek() != "(":
            return self._view(owner, "text")
        if name == f"{type_.unboxed.name}Value" and self.accept("( )"):
            return self._view(owner, "unboxed")
        if name == "keySet" and self.accept("( ) [ ]"):
            return self._view(owner, "keys")
        field = _field_of(type_, name) if owner.op in ("variable", "static", "field") else None
        if field is None or self.peek() == "(":
            is_sure = name.isidentifier() and self.peek() != "(" and lacks_field(type_, name)
            raise (MistakeError if is_sure else NotationError)(f"{owner} has no field `{name}`")
        return self._timed(
            terms.static(field) if field.role == "static" else terms.field_of(owner, field)
        )

    def _brackets(self, owner: Term) -> Term:
        if self.accept("[ ] [ ]"):
            return self._view(owner, "cells")
        sequence = self._view(owner, "contents")
        if self.accept("[ ]"):
            return sequence
        self.require(sequence.is_indexed, f"{owner} has no index")
        self.expect("[")
        first = self._index()
        if self.expect("]", "..") == "]":
            return terms.element(sequence, first)
        last = None if self.peek() == "]" else self._index()
        self.expect("]")
        return terms.slice_of(sequence, first, last)

    def _index(self) -> Term:
        index = self.term()
        self.require(
            index.sort is Sort.INTEGER and not index.is_sequence, f"{index} cannot be an index"
        )
        return index


def lacks_field(type_: Type, name: str) -> bool:
    """Whether all of the type is in sight, and has no such field."""
    class_ = None if type_.dimensions else type_.declaration
    if class_ is None or class_.has_unknown_ancestor:
        return False
    # We know the JDK's classes only by their methods, and its interfaces hold no state.
    unread = (c for c in class_.lineage if c.is_library and not c.is_interface)
    is_in_sight = all(each.name in ("Object", "Record", "Enum") for each in unread)
    return is_in_sight and not any(name in each.fields for each in class_.ancestry())


def _field_of(type_: Type, name: str) -> Variable | None:
    class_ = type_.declaration if not type_.dimensions else None
    return class_.find_field(name) if class_ else None
