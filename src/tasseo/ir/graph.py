"""The control-flow graph of a method: blocks of instructions, in the order in which to visit them.

An exception leaves a block in the middle, from an instruction that `throws`, for the first of the
block's `handlers` that takes it, or else out of the method. Errors of the virtual machine, and the
casts that javac hides behind generics, may throw anywhere and are not shown.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from tasseo.ir.values import Place, Value
from tasseo.java import model
from tasseo.java.model import Expr, Method, Type, Variable


class Thrown(NamedTuple):
    """The class of an exception: this very one if `is_exact`, or else this or a subclass."""

    type: Type
    is_exact: bool


ANYTHING = Thrown(Type("Throwable"), False)


class Fault(Enum):
    """What the JVM checks by itself, with the operands of each check."""

    NULL = Thrown(Type("NullPointerException"), True)  # reference
    INDEX = Thrown(Type("ArrayIndexOutOfBoundsException"), True)  # array, index
    DIVISION = Thrown(Type("ArithmeticException"), True)  # divisor
    SIZE = Thrown(Type("NegativeArraySizeException"), True)  # size
    CAST = Thrown(Type("ClassCastException"), True)  # the CAST operation
    STORE = Thrown(Type("ArrayStoreException"), True)  # array, reference
    UNTYPED = Thrown(Type("RuntimeException"), False)  # none: it may or may not throw


class Dispatch(Enum):
    STATIC = auto()
    VIRTUAL = auto()
    SUPER = auto()  # `super.m()`
    NEW = auto()  # its receiver is the outer object of `outer.new Inner()`
    CHAIN = auto()  # `this(...)` or `super(...)`, with a receiver as for NEW
    UNKNOWN = auto()  # the method may be static, so its receiver, if it has one, may be null


class Hook(Enum):
    """Code that runs though the source shows no call, with the operands and result of each."""

    INITIALIZE = auto()  # the class in `type`, unless that has begun already
    SUPER = auto()  # the `super()` of a constructor that calls no other
    INITIALIZERS = auto()  # those of the class's instance fields, and its instance blocks
    ITERATOR = auto()  # items -> iterator
    HAS_NEXT = auto()  # items, iterator, position -> boolean
    NEXT = auto()  # items, iterator, position -> item
    CLOSE = auto()  # resource, which is not null
    # object -> string. Compilers differ in when they call it, so it stands at each such place.
    TO_STRING = auto()
    COMPONENT = auto()  # record, index -> what the accessor returns, for a record pattern
    SWITCH = auto()  # subject: javac's table for a switch on what may be an enum initialises enums
    FUNCTION = auto()  # (receiver) -> the object of a method reference
    UNKNOWN = auto()  # what it evaluates -> anything: an unresolved name read or written, and so on


@dataclass(eq=False, repr=False)
class Instruction:
    @property
    def throws(self) -> Thrown | None:
        return None


@dataclass(eq=False, repr=False)
class Start(Instruction):
    """A statement of the source begins. What follows is at its position."""

    statement: model.Statement


@dataclass(eq=False, repr=False)
class Assign(Instruction):
    target: Place
    value: Value  # of the target's type, or a reference that fits it
    source: Expr | None = None  # the assignment or the increment, if the source has one


@dataclass(eq=False, repr=False)
class Drop(Instruction):
    """These locals hold nothing from here on. A jump may leave their scope without passing this."""

    variables: tuple[Variable, ...]


@dataclass(eq=False, repr=False)
class Check(Instruction):
    fault: Fault
    operands: tuple[Value, ...]

    @property
    def throws(self) -> Thrown:
        return self.fault.value


@dataclass(eq=False, repr=False)
class Call(Instruction):
    """The receiver has been checked for null, and a callee's class initialised.

    If the callee is known, the arguments have its parameters' types, with varargs in an array.
    Those of a method in the JDK's table have the types of its row, and varargs stay as they are.
    """

    result: Variable | None
    dispatch: Dispatch
    method: Method | None
    receiver: Value | None
    arguments: tuple[Value, ...]
    source: Expr

    @property
    def throws(self) -> Thrown:
        return ANYTHING


@dataclass(eq=False, repr=False)
class Implicit(Instruction):
    result: Variable | None
    hook: Hook
    operands: tuple[Value, ...] = ()
    source: Expr | None = None
    type: Type | None = None

    @property
    def throws(self) -> Thrown:
        return ANYTHING


@dataclass(eq=False, repr=False)
class NewArray(Instruction):
    """An array of the result's type: of the checked `sizes`, or if there are none of `elements`."""

    result: Variable
    sizes: tuple[Value, ...]
    elements: tuple[Value, ...]
    source: Expr | None


@dataclass(eq=False, repr=False)
class Lambda(Instruction):
    """Makes a function, whose body may run at any later time and reads our locals."""

    result: Variable
    graph: Graph
    source: Expr

    @property
    def throws(self) -> Thrown:
        return ANYTHING  # it may initialise the function's interface


@dataclass(eq=False, repr=False)
class Returning(Instruction):
    """A `return` has its value, but `finally` blocks or `close` calls come before its `Return`."""

    value: Value | None
    statement: model.Jump


@dataclass(eq=False, repr=False)
class Violation(Instruction):
    """The condition of an `assert` was false. It holds if nothing gets here."""

    statement: model.Assert


@dataclass(eq=False, repr=False)
class Goto:
    target: Block


@dataclass(eq=False, repr=False)
class Branch:
    condition: Value  # a boolean, with no `!`, `&&` or `||` at its top
    if_true: Block
    if_false: Block


@dataclass(eq=False, repr=False)
class Return:
    value: Value | None
    statement: model.Jump | None  # None at the end of the body


@dataclass(eq=False, repr=False)
class Throw:
    """The value is not null. It is None where the JVM makes the exception, as for an `assert`."""

    value: Value | None
    throws: Thrown
    statement: model.Statement | None  # None where a `finally` passes on what it caught


Exit = Goto | Branch | Return | Throw


@dataclass(eq=False, repr=False)
class Handler:
    types: tuple[Type, ...]  # none for a `finally` or a resource, which take every exception
    variable: Variable  # holds the exception on arrival
    target: Block


@dataclass(eq=False, repr=False)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    exit: Exit = field(init=False)
    handlers: tuple[Handler, ...] = ()  # the innermost first


@dataclass(eq=False, repr=False)
class Loop:
    """Control enters at the `head` of the `test`, which leads out or to the `top` of the `body`.

    The body leads out or back to the head. The loop's program point is at the top. A `do` has its
    condition at the end of its body, and a test that only goes to the top. A loop in a `finally`
    block is in the graph once for each way into that block.
    """

    statement: model.Loop
    head: Block
    top: Block
    test: list[Block | Loop] = field(default_factory=list)
    body: list[Block | Loop] = field(default_factory=list)
    # Of a for-each: what it goes through, and how many items it has taken, at the top this one too.
    items: Value | None = None
    position: Variable | None = None


@dataclass(eq=False, repr=False)
class Graph:
    """`order` is a weak topological order: every edge goes forward, or to an enclosing head."""

    method: Method  # for a lambda, the method around it
    parameters: Sequence[Variable]
    entry: Block
    order: list[Block | Loop]


def successors(block: Block) -> tuple[Block, ...]:
    """Where control goes from the end of the block."""
    if isinstance(block.exit, Branch):
        return block.exit.if_true, block.exit.if_false
    return (block.exit.target,) if isinstance(block.exit, Goto) else ()


def blocks(*parts: Block | Loop) -> Iterator[Block]:
    """The blocks in order, those of loops too, but not those of lambdas."""
    for part in parts:
        if isinstance(part, Loop):
            yield from blocks(*part.test, *part.body)
        else:
            yield part


def instructions(*parts: Block | Loop) -> Iterator[Instruction]:
    return (each for block in blocks(*parts) for each in block.instructions)
