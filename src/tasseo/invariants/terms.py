"""The expression tree of claims, and its paths, such as `n`, `orig(this.top)` or `a[0..i-1]`."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from tasseo.java.literals import quote
from tasseo.java.model import (
    BOOLEAN,
    DOUBLE,
    INT,
    LONG,
    NULL,
    STRING,
    Class,
    Constant,
    Expr,
    Type,
    Variable,
)
from tasseo.java.type_names import BOXES, COLLECTIONS, LISTS, MAPS, ORDERED, TEXTS

# Terms that are read from the program's memory. The others are computed from these.
OBSERVED = frozenset(
    {"variable", "static", "field", "text", "unboxed", "size", "contents", "keys", "cells"}
)
AGGREGATES = ("sum", "min", "max")
_SEQUENCES = frozenset({"contents", "keys", "cells", "slice", "range"})
_IN_DAIKON = OBSERVED | {"element", "slice"}


class Sort(Enum):
    """What can be said of a value. A sequence has the sort of its elements."""

    INTEGER = "integer"
    REAL = "real"
    BOOLEAN = "boolean"
    TEXT = "text"  # the characters of a string, whichever object holds them
    REFERENCE = "reference"

    __hash__ = object.__hash__  # an enum's own is written in Python, and slow

    @property
    def is_number(self) -> bool:
        return self is Sort.INTEGER or self is Sort.REAL


@dataclass(slots=True, eq=False)
class Term:
    """A value at a program point. Terms with the same `text` are equal. Build them as below.

    variable                 a local, a parameter, `this`, `Outer.this` or `return`
    static, field            a static field; a field of `args[0]`
    text, unboxed, size      of the string, box or container `args[0]`
    contents, keys, cells    the sequence in a container, a map, or all rows of a matrix
    element, slice           `args` is (sequence, index) or (sequence, first[, last])
    sum, min, max            of the sequence `args[0]`
    shift                    `args[0]` plus the integer `value`
    constant                 `value`, which is None for null; `name` is a user's spelling of it

    Operators, calls and quantifiers are terms too. See `expressions` for those.
    """

    op: str
    type: Type  # for a sequence, the type of its elements
    sort: Sort
    args: tuple[Term, ...] = ()
    name: str = ""
    old: bool = False  # read on entry to the method, though spoken of at its exit
    variable: Variable | None = None
    value: Constant | None = None
    code: Expr | None = None  # the Java that it was read from, if it was
    text: str = field(init=False)
    depth: int = field(init=False)
    is_sequence: bool = field(init=False)
    _inner: tuple[Term, ...] = field(init=False)
    _at_entry: Term | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.depth, self._inner, self.is_sequence = 0, (), self.op in _SEQUENCES
        for arg in self.args:
            self.depth = max(self.depth, arg.depth + 1)
            self._inner += (arg, *arg._inner)
        self.text = self._spell(inside_orig=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    @property
    def is_ordered(self) -> bool:
        """Whether this sequence has an order that the program chose, unlike a set's."""
        if self.op != "contents":
            return self.op == "slice"
        return bool(self.args[0].type.dimensions) or self.args[0].type.is_among(ORDERED)

    @property
    def is_indexed(self) -> bool:
        holder = self.args[0].type if self.op == "contents" else None
        return holder is not None and (bool(holder.dimensions) or holder.is_among(LISTS))

    @property
    def is_fixed_by_owner(self) -> bool:
        """Whether this view of an object can never change: an array's length, a string's text."""
        if self.op == "size":
            return bool(self.args[0].type.dimensions) or self.args[0].type == STRING
        return self.op in ("text", "unboxed")

    @property
    def is_this(self) -> bool:
        return self.op == "variable" and (self.name == "this" or self.name.endswith(".this"))

    @property
    def root(self) -> Term:
        return self.args[0].root if self.args else self

    def walk(self) -> list[Term]:
        """This term and those inside it."""
        return [self, *self._inner]

    def at_entry(self) -> Term:
        """The term's `orig`."""
        if self.op in ("constant", "bound", "class") or self.is_this:
            return self
        if self._at_entry is None:
            self._at_entry = self._with([arg.at_entry() for arg in self.args], old=True)
        return self._at_entry

    def substituted(self, part: Term, other: Term) -> Term:
        """The term with `other` wherever `part` stood."""
        if self == part:
            return other
        return self._with([arg.substituted(part, other) for arg in self.args], self.old)

    def _with(self, args: list[Term], old: bool) -> Term:
        rest = self.name, old, self.variable, self.value, self.code
        return Term(self.op, self.type, self.sort, tuple(args), *rest)

    def _spell(self, inside_orig: bool) -> str:
        if self.op == "constant":
            return spell_constant(self.value)
        if self.op == "shift":
            return f"{self.args[0]._spell(inside_orig)}{self.value:+}"
        if self.op in AGGREGATES:
            return f"{self.op}({self.args[0]._spell(inside_orig)})"
        if self.old == inside_orig:
            return self._path()
        return f"{'orig' if self.old else 'post'}({self._path()})"

    def _path(self) -> str:
        if self.op not in _IN_DAIKON:  # only to tell terms apart: people are shown JML
            return f"({self.op} {self.name} {' '.join([arg.text for arg in self.args])})"
        if not self.args:
            return self.name
        owner = self.args[0]._path()
        match self.op:
            case "field":
                return f"{owner}.{self.name}"
            case "text":
                return f"{owner}.toString"
            case "unboxed":
                return f"{owner}.{self.type.name}Value()"
            case "size":
                if self.args[0].type.is_among(MAPS):
                    return f"{owner}.size()"
                is_text = self.args[0].type.is_among(TEXTS)
                return f"{owner}.length()" if is_text else f"size({owner}[])"
            case "contents":
                return f"{owner}[]"
            case "keys":
                return f"{owner}.keySet()[]"
            case "cells":
                return f"{owner}[][]"
        indices = [index._spell(self.old) for index in self.args[1:]]
        open_end = [""] if self.op == "slice" and len(indices) == 1 else []
        return f"{owner[:-1]}{'..'.join(indices + open_end)}]"


def spell_constant(value: Constant | None) -> str:
    """A constant as both Java and Daikon write it."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return quote(value)
    return f"{value}L" if isinstance(value, int) and not -(2**31) <= value < 2**31 else repr(value)


def sort_of(type_: Type) -> Sort:
    if not type_.is_primitive:
        return Sort.REFERENCE
    return Sort.INTEGER if type_.is_integral else Sort.BOOLEAN if type_ == BOOLEAN else Sort.REAL


def constant(value: Constant | None) -> Term:
    types: dict[type, Type] = {bool: BOOLEAN, int: LONG, float: DOUBLE, str: STRING}
    is_int = type(value) is int and -(2**31) <= value < 2**31
    type_ = INT if is_int else types.get(type(value), NULL)
    return Term("constant", type_, Sort.TEXT if type_ is STRING else sort_of(type_), value=value)


def local(variable: Variable, old: bool = False) -> Term:
    type_ = variable.type
    return Term("variable", type_, sort_of(type_), (), variable.name, old, variable)


def result(type_: Type) -> Term:
    return Term("variable", type_, sort_of(type_), name="return")


def this(class_: Class, seen_from: Class) -> Term:
    name = "this" if class_ is seen_from else f"{class_.name}.this"
    return Term("variable", Type(class_.name, declaration=class_), Sort.REFERENCE, name=name)


def static(variable: Variable) -> Term:
    owner, type_ = variable.owner, variable.type
    assert owner is not None
    name = f"{owner.name if owner.is_local else owner.path}.{variable.name}"
    if owner.top.is_implicit and not owner.is_local:  # which no code can name
        name = name.partition(".")[2]
    elif name.partition(".")[0] in owner.fields:  # a field hides the class of the same name
        name = variable.name
    return Term("static", type_, sort_of(type_), name=name, variable=variable)


def field_of(owner: Term, variable: Variable) -> Term:
    type_ = variable.type
    return Term("field", type_, sort_of(type_), (owner,), variable.name, variable=variable)


def views(owner: Term) -> list[Term]:
    """What can be read from a string, a box, an array, a collection or a map."""
    type_ = owner.type
    if owner.sort is not Sort.REFERENCE or owner.op not in ("variable", "static", "field"):
        return []
    if type_.is_among(BOXES):
        return [Term("unboxed", type_.unboxed, sort_of(type_.unboxed), (owner,))]
    is_map = type_.is_among(MAPS)
    if not (type_.dimensions or is_map or type_.is_among(COLLECTIONS) or type_.is_among(TEXTS)):
        return []
    size = Term("size", INT, Sort.INTEGER, (owner,))
    if type_.is_among(TEXTS):
        return [Term("text", STRING, Sort.TEXT, (owner,)), size] if type_ == STRING else [size]
    found = [_sequence("keys" if is_map else "contents", owner, type_.element), size]
    if type_.dimensions == 2 and type_.element.element.is_primitive:
        found.append(_sequence("cells", owner, type_.element.element))
    return found


def _sequence(op: str, owner: Term, element: Type) -> Term:
    sort = Sort.TEXT if element == STRING else sort_of(element.unboxed)
    return Term(op, element, sort, (owner,))


def size_of(sequence: Term) -> Term:
    """The size of the container whose contents or keys this is."""
    return Term("size", INT, Sort.INTEGER, sequence.args, old=sequence.old)


def shift(term: Term, offset: int) -> Term:
    term, earlier = unshift(term)
    offset += earlier
    if term.op == "constant" and isinstance(term.value, int):
        return constant(term.value + offset) if offset else term
    if offset == 0:
        return term
    return Term("shift", term.type, term.sort, (term,), old=term.old, value=offset)


def unshift(term: Term) -> tuple[Term, int]:
    if term.op == "shift" and isinstance(term.value, int):
        return term.args[0], term.value
    return term, 0


def element(sequence: Term, index: Term) -> Term:
    return Term("element", sequence.type, sequence.sort, (sequence, index), old=sequence.old)


def slice_of(sequence: Term, first: Term, last: Term | None = None) -> Term:
    """From `first` to `last` inclusive, or to the end."""
    args = (sequence, first) if last is None else (sequence, first, last)
    return Term("slice", sequence.type, sequence.sort, args, old=sequence.old)


def aggregate(op: str, sequence: Term) -> Term:
    type_ = LONG if op == "sum" else sequence.type.unboxed
    return Term(op, type_, sequence.sort, (sequence,), old=sequence.old)


def is_argument(term: Term) -> bool:
    """Whether the term is a parameter, or what can never change about one, such as its length."""
    if term.is_fixed_by_owner:
        return is_argument(term.args[0])
    return term.op == "variable" and term.variable is not None and term.variable.role == "parameter"


def is_steady(term: Term) -> bool:
    """Whether the term has one value all through its method."""
    variable = term.root.variable
    return is_argument(term) and variable is not None and not variable.is_reassigned
