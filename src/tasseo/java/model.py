"""A Java file as the analyses see it: classes, methods, statements and expressions.

Names are resolved and types attached. What cannot be known without a classpath is marked, by the
type `UNKNOWN`, a `variable` or `method` of None, the operator "unknown", `may_be_constant` or a
method's `doubt`; it is never guessed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from tree_sitter import Node

from tasseo.java.deferred import Deferred, Pending
from tasseo.java.type_names import BITS, BOX_OF, BOXES, COLLECTIONS, MAPS, PRIMITIVES

Constant = bool | int | float | str  # a char is its code, told from an int by its type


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
        return Type(BOX_OF[self.name]) if self.is_primitive else self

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


@dataclass(eq=False)
class Variable:
    name: str
    type: Type
    role: Literal["local", "parameter", "field", "static"]
    modifiers: frozenset[str] = frozenset()
    owner: Class | None = None  # for a field
    initializer: Node | None = None  # for a field
    is_reassigned: bool = False  # for a local or parameter: written after its declaration
    pending: Pending = field(default_factory=dict, repr=False)
    # A final variable's value, if javac folds its initialiser; or that it may, while we cannot.
    constant = Deferred[Constant | None]("constant", lambda: None)
    may_be_constant = Deferred("constant", bool)


@dataclass(eq=False, slots=True)
class Pattern:
    """`Type`, `Type variable`, or a record's `Type(components)`. `var` and `_` have no type."""

    type: Type | None
    variable: Variable | None = None
    components: tuple[Pattern, ...] | None = None

    @property
    def variables(self) -> tuple[Variable, ...]:
        inner = (each for component in self.components or () for each in component.variables)
        return (self.variable,) if self.variable else tuple(inner)


@dataclass(eq=False, slots=True)
class Expr:
    """One operation. `op` says how to read the rest.

    literal             `value`, which is None for null
    local               `variable`, a local or a parameter
    this                of the class in `type`, which may be an enclosing one
    class               a class's name before a dot, in `name`
    field               `name`, `variable`; a static one has a `receiver` only if that may throw
    length, index       `args` is (array,) and (array, index)
    call                `name`, `args`, `receiver`, `method`; "this" and "super" name constructors
    new                 `args`, `method`; an anonymous class is the declaration of its `type`
    new[], {}           an array of the sizes in `args`, or of the elements in `args`
    neg pos ~ ! cast    one argument; a cast is to `type`
    + < && >>> ...      two arguments
    = += >>= ...        (target, value); a declaration's initialiser is an "=" too
    ++x x++ --x x--     (target,)
    ?:                  (condition, then, otherwise)
    instanceof          (subject,), with the `pattern`, and its variables in `bound`
    lambda              `body`, with its parameters in `bound`
    switch              `body` is one Switch, whose cases end in a Jump of kind "yield"
    unknown             anything else, with what it evaluates in `args`

    A constant expression has its `value` whatever its `op`. One that javac may fold while we cannot
    has `may_be_constant`. A call's `method` is the one of the user's that javac picks, and its
    `library` the one of the JDK. If neither is certain, `candidates` has the user's that it may be.
    """

    op: str
    type: Type = UNKNOWN
    args: tuple[Expr, ...] = ()
    value: Constant | None = None
    name: str = ""
    variable: Variable | None = None
    receiver: Expr | None = None
    method: Method | None = None
    bound: tuple[Variable, ...] = ()
    body: Statement | None = None
    pattern: Pattern | None = None
    library: Method | None = None
    candidates: tuple[Method, ...] = ()
    may_be_constant: bool = False

    @property
    def operands(self) -> tuple[Expr, ...]:
        return self.args if self.receiver is None else (self.receiver, *self.args)

    @property
    def target(self) -> Expr | None:
        """What this assignment, increment or decrement writes."""
        return self.args[0] if self.op in WRITES else None

    def walk(self) -> Iterator[Expr]:
        """This expression and those inside it, but not the bodies of lambdas and switches."""
        pending = [self]
        while pending:
            expression = pending.pop()
            yield expression
            pending.extend(expression.operands)


STEPS = {"++x": 1, "x++": 1, "--x": -1, "x--": -1}
ASSIGNMENTS = frozenset(
    f"{op}=" for op in ("", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
)
WRITES = ASSIGNMENTS.union(STEPS)
COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">="})


@dataclass(eq=False, slots=True)
class Statement:
    node: Node

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1


@dataclass(eq=False, slots=True)
class Block(Statement):
    """Statements in order. A labelled statement is a block of one, with its `label`."""

    statements: list[Statement]
    label: str | None = None


@dataclass(eq=False, slots=True)
class Declare(Statement):
    variable: Variable
    assignment: Expr | None


@dataclass(eq=False, slots=True)
class Evaluate(Statement):
    expression: Expr


@dataclass(eq=False, slots=True)
class Assert(Statement):
    condition: Expr
    message: Expr | None


@dataclass(eq=False, slots=True)
class If(Statement):
    condition: Expr
    then: Statement
    otherwise: Statement | None


@dataclass(eq=False, slots=True)
class Loop(Statement):
    kind: Literal["while", "do", "for", "each"]
    body: Statement
    condition: Expr | None = None
    setup: list[Statement] = field(default_factory=list)
    updates: list[Expr] = field(default_factory=list)
    item: Variable | None = None  # for "each", with `items`
    items: Expr | None = None
    labels: tuple[str, ...] = ()
    # Every expression of the loop: first those evaluated once before it, then `repeated`.
    expressions: list[Expr] = field(default_factory=list)
    repeated: list[Expr] = field(default_factory=list)
    method: Method = field(kw_only=True, repr=False)
    # The locals and parameters that are in scope at the top of the body, and `ir.assignment`'s
    # memo of those that have a value there.
    scope: dict[str, Variable] = field(default_factory=dict)
    assigned: dict[str, Variable] | None = None


@dataclass(eq=False, slots=True)
class Jump(Statement):
    kind: Literal["return", "throw", "break", "continue", "yield"]
    value: Expr | None = None
    label: str | None = None


@dataclass(eq=False, slots=True)
class Case:
    """`labels` are the constants; a pattern has none, and its variables are in `bound`."""

    labels: list[Expr]
    is_default: bool
    patterns: list[Pattern]
    bound: list[Variable]
    guard: Expr | None
    statements: list[Statement]

    @property
    def is_pattern(self) -> bool:
        return bool(self.patterns)


@dataclass(eq=False, slots=True)
class Switch(Statement):
    """Cases fall through; an arrow case is given the `break` or `yield` that it implies."""

    subject: Expr
    cases: list[Case]


@dataclass(eq=False, slots=True)
class Try(Statement):
    resources: list[Statement]
    body: Statement
    catches: list[tuple[Variable, Statement]]
    cleanup: Statement | None
    caught: dict[Variable, tuple[Type, ...]] = field(default_factory=dict)  # what each catch names


@dataclass(eq=False)
class Method:
    """A method, a constructor, or the code that initialises a class or its instances."""

    name: str
    kind: Literal["method", "constructor", "initializer"]
    owner: Class
    node: Node
    modifiers: frozenset[str]
    parameters: list[Variable]
    result: Type
    is_variadic: bool = False
    type_parameters: dict[str, TypeVariable] = field(default_factory=dict)
    throws: tuple[Type, ...] = ()
    is_implicit: bool = False  # added by javac, and so without a body
    pending: Pending = field(default_factory=dict, repr=False)
    # The rest comes from reading the body. Abstract and unparsable methods have none.
    body = Deferred[Block | None]("body", lambda: None)
    expressions = Deferred[list[Expr]]("body", list)  # all of them, operands first
    loops = Deferred[list[Loop]]("body", list)
    returns = Deferred[list[Jump]]("body", list)  # not those of lambdas
    falls_off_end = Deferred("body", bool)
    chaining = Deferred[Evaluate | None]("body", lambda: None)  # `this(...)` or `super(...)`
    # Why the body may mean something else to javac. Nothing may be proved from such a reading.
    doubt = Deferred[str | None]("body", lambda: None)

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers

    @property
    def is_main(self) -> bool:
        """Whether a program may start here."""
        if self.name != "main":
            return False
        return self.owner.main is self or (self.is_static and self.signature == "main(String[])")

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(str(parameter.type) for parameter in self.parameters)})"


_Member = TypeVar("_Member", Variable, "Class")


@dataclass(eq=False)
class Class:
    """A class, interface, enum or record. An anonymous class has an empty `name`."""

    name: str
    kind: str
    node: Node
    package: str
    outer: Class | None
    modifiers: frozenset[str]
    is_local: bool = False  # declared in a method, or inside a class that is
    is_implicit: bool = False  # the class around a compact source file, whose `node` is the root
    is_library: bool = False  # the JDK's
    file: object = None  # for `declarations.unit_of`
    type_parameters: dict[str, TypeVariable] = field(default_factory=dict)
    members: dict[str, Class] = field(default_factory=dict)
    pending: Pending = field(default_factory=dict)
    # For `members.py`: the methods that it has, by name and by the erasure of their parameters.
    inherited: dict[str, dict[tuple[str, ...], Method]] = field(default_factory=dict)
    # The superclass comes first, and Object is left out. The next three speak of the user's alone.
    supertypes = Deferred[list[Type]]("supertypes", list)
    superclass = Deferred["Class | None"]("supertypes", lambda: None)
    interfaces = Deferred[list["Class"]]("supertypes", list)
    has_unseen_supertype = Deferred("supertypes", bool)  # one whose source we lack
    permitted = Deferred["list[Class] | None"]("permitted", lambda: None)  # if sealed, and in view
    fields = Deferred[dict[str, Variable]]("members", dict)
    methods = Deferred[list[Method]]("members", list)
    implicit = Deferred[list[Method]]("members", list)  # the methods that javac adds
    # A processor such as Lombok may add members, or the parser left some out.
    has_unseen_members = Deferred("members", bool)

    def __repr__(self) -> str:
        return f"Class({self.path})"

    @property
    def named(self) -> Class:
        """This class, or the named class around an anonymous one."""
        return self if self.name or self.outer is None else self.outer.named

    @property
    def path(self) -> str:
        """`Outer.Inner`, without the package."""
        names = [around.name for around in self.outwards() if around.name]
        return ".".join(reversed(names))

    @cached_property
    def binary_name(self) -> str:
        """The name by which the JVM knows a class that is not local."""
        return f"{self.package}.{self.path.replace('.', '$')}".removeprefix(".")

    @property
    def qualified_name(self) -> str:
        return f"{self.package}.{self.path}".removeprefix(".")

    @property
    def top(self) -> Class:
        return self if self.outer is None else self.outer.top

    @property
    def is_interface(self) -> bool:
        return self.kind in ("interface", "annotation")

    def outwards(self) -> Iterator[Class]:
        around: Class | None = self
        while around is not None:
            yield around
            around = around.outer

    def ancestry(self) -> list[Class]:
        """This class and then its supertypes that the user's sources declare."""
        return [each for each in self.lineage if each is self or not each.is_library]

    @cached_property
    def lineage(self) -> list[Class]:
        """This class and then its supertypes, the JDK's too, each once even in a cycle."""
        found, seen = [self], {self}
        for class_ in found:
            found += (fresh := [each for each in class_.parents if each not in seen])
            seen.update(fresh)
        return found

    @property
    def parents(self) -> list[Class]:
        return [class_ for each in self.supertypes if (class_ := each.declaration or each.library)]

    @cached_property
    def has_unknown_ancestor(self) -> bool:
        return any(each.is_unseen for class_ in self.lineage for each in class_.supertypes)

    @cached_property
    def may_inherit_anything(self) -> bool:
        """Whether it may have fields and methods of which we know nothing."""
        return self.has_unknown_ancestor or any(each.has_unseen_members for each in self.lineage)

    def declared(self, name: str) -> list[Method]:
        """The methods of that name, or for "new" the constructors, the implicit ones too."""
        return self._by_name.get(name, [])

    @property
    def method_names(self) -> list[str]:
        return list(self._by_name)

    @cached_property
    def _by_name(self) -> dict[str, list[Method]]:
        found: dict[str, list[Method]] = {}
        for method in (*self.methods, *self.implicit):
            name = "new" if method.kind == "constructor" else method.name
            found.setdefault(name, []).append(method)
        return found

    @cached_property
    def main(self) -> Method | None:
        """The method that the launcher of Java 25 would start (JLS 12.1.4)."""
        mains = [
            method
            for class_ in self.ancestry()
            for method in class_.declared("main")
            if method.signature in ("main(String[])", "main()")
            if method.result == VOID and "private" not in method.modifiers
        ]
        return max(mains, key=lambda method: len(method.parameters), default=None)

    def member(self, own: Callable[[Class], _Member | None]) -> _Member | None:
        """The field or class that `own` finds here, or else in a supertype that hands it down."""
        holders, seen = [(self, True)], {self}
        for holder, is_in_package in holders:
            is_in_package &= holder.package == self.package
            if (found := own(holder)) is None:
                holders += [(each, is_in_package) for each in holder.parents if each not in seen]
                seen.update(holder.parents)
            elif holder is self or is_inherited(found.modifiers, holder, is_in_package):
                return found
        return None

    def find_field(self, name: str) -> Variable | None:
        """The field that the name means in this class, if the user's sources declare it."""
        found = self.member(lambda class_: class_.fields.get(name))
        return None if found and found.owner and found.owner.is_library else found

    def can_read(self, variable: Variable) -> bool:
        """Whether code in this class may name the field, whatever object it belongs to."""
        owner = variable.owner
        if owner is None or owner.top is self.top:
            return True
        if "private" in variable.modifiers or any(
            "private" in c.modifiers for c in owner.outwards()
        ):
            return False
        return owner.package == self.package or "public" in variable.modifiers & owner.modifiers


def is_inherited(modifiers: frozenset[str], holder: Class, is_in_package: bool) -> bool:
    if "private" in modifiers:
        return False
    return is_in_package or holder.is_interface or bool(modifiers & {"public", "protected"})
