"""A Java file as the analyses see it: classes, methods, statements and expressions.

Names are resolved and types attached. What cannot be known without a classpath is marked, by the
type `UNKNOWN`, a `variable` or `method` of None, or the operator "unknown"; it is never guessed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from tasseo.java.types import UNKNOWN, Type

Constant = bool | int | float | str  # a char is its code, told from an int by its type


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    type: Type
    role: Literal["local", "parameter", "field", "static"]
    modifiers: frozenset[str] = frozenset()
    owner: Class | None = None  # for a field
    constant: Constant | None = None  # for a final variable whose initialiser we can evaluate
    initializer: Node | None = None  # for a field
    is_reassigned: bool = False  # for a local or parameter: written after its declaration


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
    field               `name`, `variable`; `receiver` is None if static
    length, index       `args` is (array,) and (array, index)
    call                `name`, `args`, `receiver`, `method`; "this" and "super" name constructors
    new                 `args`, `method`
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

    A constant expression has its `value` whatever its `op`.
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
    # The locals and parameters that are in scope and definitely assigned at the top of the body.
    readable: dict[str, Variable] = field(default_factory=dict)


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
    # The rest is filled in when the body is read. Abstract and unparsable methods have none.
    body: Block | None = None
    expressions: list[Expr] = field(default_factory=list)  # all of them, operands first
    loops: list[Loop] = field(default_factory=list)
    returns: list[Jump] = field(default_factory=list)  # not those of lambdas
    falls_off_end: bool = False

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers

    @property
    def is_main(self) -> bool:
        types = [str(parameter.type) for parameter in self.parameters]
        return self.name == "main" and self.is_static and types == ["String[]"]

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(str(parameter.type) for parameter in self.parameters)})"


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
    type_parameters: frozenset[str] = frozenset()
    superclass: Class | None = None
    interfaces: list[Class] = field(default_factory=list)
    has_unseen_supertype: bool = False  # one whose source we lack, and which may hide names
    members: dict[str, Class] = field(default_factory=dict)
    fields: dict[str, Variable] = field(default_factory=dict)
    methods: list[Method] = field(default_factory=list)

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

    @property
    def binary_name(self) -> str:
        """The name by which the JVM knows a class that is not local."""
        return f"{self.package}.{self.path.replace('.', '$')}".removeprefix(".")

    @property
    def top(self) -> Class:
        return self if self.outer is None else self.outer.top

    def outwards(self) -> Iterator[Class]:
        around: Class | None = self
        while around is not None:
            yield around
            around = around.outer

    def ancestry(self) -> list[Class]:
        """This class and then its supertypes, each once even if broken code makes a cycle."""
        found = [self]
        for class_ in found:
            supertypes = [class_.superclass, *class_.interfaces]
            found += [each for each in supertypes if each is not None and each not in found]
        return found

    def find_field(self, name: str) -> Variable | None:
        if name in self.fields:
            return self.fields[name]
        holders = [class_ for class_ in self.ancestry() if name in class_.fields]
        # A private field is not inherited, yet it hides its namesakes further up.
        hiding = [class_ for class_ in holders if "private" in class_.fields[name].modifiers]
        hidden = {each for class_ in hiding for each in class_.ancestry()}
        return next((class_.fields[name] for class_ in holders if class_ not in hidden), None)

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
