"""Java's static types, as far as one can tell them without a classpath."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from tasseo.java.deferred import Deferred, Pending

if TYPE_CHECKING:
    from tasseo.java.model import Class

BITS = {"byte": 8, "short": 16, "char": 16, "int": 32, "long": 64}
PRIMITIVES = frozenset({*BITS, "boolean", "float", "double"})
BOXES = {
    "Boolean": "boolean",
    "Byte": "byte",
    "Character": "char",
    "Short": "short",
    "Integer": "int",
    "Long": "long",
    "Float": "float",
    "Double": "double",
}
_BOX_OF = {primitive: box for box, primitive in BOXES.items()}
LISTS = frozenset({"List", "ArrayList", "LinkedList", "Vector", "Stack"})
# Collections whose order of iteration is the order that the program gave them.
ORDERED = LISTS | {"Deque", "ArrayDeque"}
COLLECTIONS = ORDERED | {
    *("Collection", "Queue", "PriorityQueue"),
    *("Set", "HashSet", "LinkedHashSet", "SortedSet", "NavigableSet", "TreeSet"),
}
MAPS = frozenset(
    {"Map", "HashMap", "LinkedHashMap", "SortedMap", "NavigableMap", "TreeMap", "ConcurrentHashMap"}
)
TEXTS = frozenset({"String", "StringBuilder", "StringBuffer"})


@dataclass(eq=False)
class TypeVariable:
    name: str
    pending: Pending = field(default_factory=dict, repr=False)
    bounds = Deferred[list["Type"]]("bounds", list)  # none stands for Object


@dataclass(frozen=True, slots=True)
class Type:
    """A type by its simple name. `declaration` is set when the user's sources declare it.

    A class that has no `declaration`, and is neither a `variable` nor unseen, is certainly the
    JDK's. A wildcard stands for its upper bound.
    """

    name: str
    arguments: tuple[Type, ...] = ()
    dimensions: int = 0
    declaration: Class | None = None
    variable: TypeVariable | None = None
    is_unseen: bool = False  # a class that is neither in the sources nor in `java.base`
    library: Class | None = field(default=None, compare=False)  # see `subtypes.class_of`
    wildcard: Literal["", "extends", "super"] = field(default="", compare=False)
    lower: Type | None = field(default=None, compare=False)  # the bound after `? super`
    # For an inner class: the type arguments of the classes around it, where they are known.
    enclosing: tuple[Type, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        arguments = f"<{', '.join(map(str, self.arguments))}>" if self.arguments else ""
        return self.name + arguments + "[]" * self.dimensions

    def is_among(self, names: frozenset[str] | dict[str, str]) -> bool:
        """Whether this is one of the named JDK types, not an array of it or a namesake."""
        if self.name not in names:
            return False
        return not (self.dimensions or self.declaration or self.variable or self.is_unseen)

    @property
    def is_primitive(self) -> bool:
        return self.name in PRIMITIVES and not self.dimensions

    @property
    def is_integral(self) -> bool:
        return self.name in BITS and not self.dimensions

    @property
    def unboxed(self) -> Type:
        return Type(BOXES[self.name]) if self.is_among(BOXES) else self

    @property
    def boxed(self) -> Type:
        return Type(_BOX_OF[self.name]) if self.is_primitive else self

    @property
    def element(self) -> Type:
        """What an array or a collection holds, or a map's key."""
        if self.dimensions:
            return replace(self, dimensions=self.dimensions - 1)
        if self.arguments and (self.is_among(COLLECTIONS) or self.is_among(MAPS)):
            return self.arguments[0]
        return UNKNOWN

    def array(self, dimensions: int = 1) -> Type:
        return replace(self, dimensions=self.dimensions + dimensions) if dimensions else self


BOOLEAN = Type("boolean")
CHAR = Type("char")
INT = Type("int")
LONG = Type("long")
FLOAT = Type("float")
DOUBLE = Type("double")
STRING = Type("String")
OBJECT = Type("Object")
VOID = Type("void")
NULL = Type("null")
UNKNOWN = Type("?")


def promoted(*operands: Type) -> Type:
    """The type in which Java computes on these numeric operands."""
    names = {operand.unboxed.name if not operand.dimensions else "?" for operand in operands}
    if not names <= PRIMITIVES or "boolean" in names:
        return UNKNOWN
    return next((type_ for type_ in (DOUBLE, FLOAT, LONG) if type_.name in names), INT)


def wrap(value: int, type_: Type) -> int:
    """The value after Java's narrowing to an integral type."""
    bits = BITS[type_.name]
    value &= (1 << bits) - 1
    return value - (1 << bits) if type_.name != "char" and value >> (bits - 1) else value
