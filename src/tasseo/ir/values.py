"""Values: trees that read variables and compute, but never write, call or throw.

Whatever Java checks on the way to a value stands before it as a `Check`, so a value may be
evaluated once, several times or not at all.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from tasseo.java.model import Constant, Expr, Type, Variable


class Op(Enum):
    """Both operands have one promoted type, but for a shift's distance, an int or a long."""

    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "*"
    DIVIDE = "/"
    REMAINDER = "%"
    AND = "&"  # these three also on booleans; `~x` is `x ^ -1`
    OR = "|"
    XOR = "^"
    SHIFT_LEFT = "<<"
    SHIFT_RIGHT = ">>"
    SHIFT_UNSIGNED = ">>>"
    EQUAL = "=="  # these two also on booleans, and on references of any two types
    UNEQUAL = "!="
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="
    NEGATE = "negate"
    NOT = "!"
    CONVERT = "convert"  # from one numeric type to another, or untyped from anything to anything
    BOX = "box"  # to the operand's own box, which may or may not be a new object
    UNBOX = "unbox"
    CAST = "cast"  # the same reference, under another type
    LENGTH = "length"  # of an array
    CONCATENATE = "concatenate"  # of two or more strings, primitives and boxes; never null
    SAME_TEXT = "same text"  # of two strings that are not null
    SAME_CONSTANT = "same constant"  # an object and an enum's field, which may not be set yet
    INSTANCE_OF = "instanceof"  # whether the operand is not null and of the type in `tested`
    ASSERTING = "asserting"  # no operands: whether assertions are enabled


COMPARISONS = frozenset({Op.EQUAL, Op.UNEQUAL, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST})
SHIFTS = frozenset({Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.SHIFT_UNSIGNED})


class Temporary(Variable):
    """A local that the lowering made up."""


@dataclass(eq=False, repr=False)
class Value:
    type: Type
    source: Expr | None  # the expression that this is the value of, perhaps before a conversion

    @property
    def parts(self) -> tuple[Value, ...]:
        return ()

    def walk(self) -> Iterator[Value]:
        pending = [self]
        while pending:
            value = pending.pop()
            yield value
            pending += value.parts


@dataclass(eq=False, repr=False)
class Literal(Value):
    value: Constant | None  # None is null


@dataclass(eq=False, repr=False)
class Local(Value):
    """A local, a parameter or a temporary. One that the graph never assigns is captured."""

    variable: Variable


@dataclass(eq=False, repr=False)
class This(Value):
    """The object itself if `is_own`, and otherwise the enclosing one of the class in `type`."""

    is_own: bool


@dataclass(eq=False, repr=False)
class Field(Value):
    owner: Value | None  # None if it is static
    variable: Variable

    @property
    def parts(self) -> tuple[Value, ...]:
        return () if self.owner is None else (self.owner,)


@dataclass(eq=False, repr=False)
class Element(Value):
    array: Value
    index: Value

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.array, self.index


@dataclass(eq=False, repr=False)
class Operation(Value):
    """If it `is_untyped`, a type that decides its meaning is unknown, and it may be any value.

    Its operands are then as the source has them, for analyses that are content to guess.
    """

    op: Op
    operands: tuple[Value, ...]
    is_untyped: bool = False
    tested: Type | None = None

    @property
    def parts(self) -> tuple[Value, ...]:
        return self.operands


Place = Local | Field | Element
