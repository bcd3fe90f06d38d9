"""The steps that symbolic execution is made of: reading, writing, forgetting and throwing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from tasseo.java.model import Class, Expr, Method, Variable
from tasseo.java.types import BOOLEAN, BOXES, CHAR, NULL, OBJECT, STRING, UNKNOWN, VOID, Type
from tasseo.java.types import INT as INT_TYPE
from tasseo.prover.footprints import Footprint, Footprints
from tasseo.symbolic import floats, integers
from tasseo.symbolic.memory import Heap, Region, State, Value, Version, sort_of
from tasseo.symbolic.smt import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Script,
    Smt,
    and_,
    eq,
    exists,
    implies,
    le,
    lt,
    not_,
    number,
    within,
)

# A method with more terms than this would keep the solver busy for minutes.
MAX_TERMS = 60_000
# A claim about all elements is spelled out at this many indices, those nearest to it in the code.
MAX_INSTANCES = 16
# The characters of a longer string literal are left unknown.
MAX_SPELLED = 32

MAX_LENGTH = 2**31 - 1


class TooLargeError(Exception):
    """The method is past what the prover takes on."""


@dataclass(slots=True)
class Frame:
    method: Method
    this: Smt
    result: Variable  # holds the returned value, as if it were a local
    depth: int = 0  # how many calls have been inlined to get here

    @classmethod
    def of(cls, method: Method, this: Smt, depth: int = 0) -> Frame:
        return cls(method, this, Variable("return", method.result, "local"), depth)


@dataclass(slots=True)
class _Universal:
    name: Smt
    regions: tuple[Region, ...]
    instance: Callable[[Smt], Smt]
    position: int


@dataclass(slots=True)
class _Indices:
    """The terms at which each region's arrays are read or written, and where in the script."""

    seen: dict[Region, dict[Smt, int]] = field(default_factory=lambda: defaultdict(dict))
    is_closed: bool = False


class Machine:
    def __init__(self, footprints: Footprints, method: Method) -> None:
        self.footprints = footprints
        self.program, self.library = footprints.program, footprints.library
        self.sharing = footprints.sharing
        self.root = method
        self.script = script = Script()
        start = script.fresh(INT)
        script.know(start, lt("0", start))
        self.state = State(TRUE, {}, self.blank_heap(start), start)
        this = script.fresh(INT)
        self.frame = Frame.of(method, script.know(this, lt("0", this), le(this, start)))
        # The states in which exceptions leave, or None if nobody asks about them.
        self.raised: list[State] | None = None
        self._universals: list[_Universal] = []
        self._indices = _Indices()
        self._literals: dict[str, int] = {}

    def blank_heap(self, clock: Smt) -> Heap:
        return Heap(lambda region: Version(self.script.fresh(region.sort), clock))

    def assume(self, *conditions: Smt) -> None:
        self.state = self.state.when(self.script, *conditions)

    def require(self, *conditions: Smt) -> None:
        """Goes on where the conditions hold. Elsewhere Java throws."""
        condition = and_(*conditions)
        if self.raised is not None and condition != TRUE and self.state.alive != FALSE:
            self.raised.append(self.state.when(self.script, not_(condition)))
        self.assume(condition)

    def may_throw(self) -> None:
        if self.raised is not None:
            self.require(self.script.fresh(BOOL))

    def may_exhaust(self) -> None:
        """Throws for want of memory or stack, or for a fault that a later step checks for."""
        self.may_throw()

    def tick(self) -> Smt:
        """Lets time pass, in which objects may have been made."""
        later = self.script.fresh(INT)
        self.state = replace(self.state, clock=self.script.know(later, le(self.state.clock, later)))
        return later

    def allocate(self) -> Smt:
        born = self.script.fresh(INT)
        self.state = replace(self.state, clock=self.script.know(born, lt(self.state.clock, born)))
        return born

    def admit(self, term: Smt, type_: Type) -> Smt:
        """Notes that the term is a value of the type."""
        if type_.is_integral:
            return self.script.limit(term, *integers.range_of(type_))
        if type_.is_primitive:
            return term if type_ == BOOLEAN else floats.admit(self.script, term)
        return self.script.know(term, le("0", term))

    def unknown(self, type_: Type) -> Value:
        """Any value of the type, even an object that we have not met."""
        if type_ in (UNKNOWN, VOID):
            return Value(self.script.fresh(INT), UNKNOWN)
        term = self.admit(self.script.fresh(sort_of(type_)), type_)
        if not type_.is_primitive:
            self.script.know(term, le(term, self.tick()))
        return Value(term, type_)

    def unknown_object(self, type_: Type) -> Value:
        value = self.unknown(type_)
        return Value(self.script.know(value.term, exists(value.term)), value.type)

    def set_local(self, variable: Variable, term: Smt) -> None:
        self.state = replace(self.state, locals={**self.state.locals, variable: term})

    def local(self, variable: Variable) -> Value:
        if variable not in self.state.locals:  # captured from the method around a local class
            self.set_local(variable, self.unknown(variable.type).term)
        return Value(self.state.locals[variable], variable.type)

    def enclosing(self, this: Smt, inner: Class, outer: Class | None) -> Smt:
        """`Outer.this`, which is fixed when the inner object is made."""
        if outer is inner or outer is None:
            return this
        name = f"outer_{inner.node.start_byte}_{outer.node.start_byte}"
        found = self.script.apply(name, INT, this)
        return self.script.know(found, lt("0", found))

    def length(self, reference: Smt) -> Smt:
        """Of an array or a string."""
        return self.script.limit(self.script.apply("length", INT, reference), 0, MAX_LENGTH)

    def char_at(self, string: Smt, index: Smt) -> Smt:
        return self.admit(self.script.apply("char_at", INT, string, index), CHAR)

    def text(self, string: Smt) -> Smt:
        """A number that two strings share when they are equal. Null's is 0."""
        found = self.script.apply("text", INT, string)
        spelled = self.script.apply("text_length", INT, found)
        is_null = eq(string, "0")
        return self.script.know(
            found,
            eq(eq(found, "0"), is_null),
            implies(not_(is_null), eq(spelled, self.length(string))),
        )

    def literal(self, text: str) -> Smt:
        key = str(self._literals.setdefault(text, len(self._literals) + 1))
        string = self.script.apply("literal", INT, key)
        letters = enumerate(text if len(text) <= MAX_SPELLED else "")
        return self.script.know(
            string,
            lt("0", string),
            eq(self.text(string), key),
            eq(self.length(string), str(len(text))),
            *(eq(self.char_at(string, str(at)), str(ord(letter))) for at, letter in letters),
        )

    def spelling(self, string: Smt) -> str | None:
        """The text of a literal, if the term is one."""
        return next((text for text in self._literals if self.literal(text) == string), None)

    def constant(self, value: bool | int | float | str | None, type_: Type) -> Value:
        if value is None or isinstance(value, bool):
            return Value({None: "0", True: TRUE, False: FALSE}[value], type_)
        if isinstance(value, str):
            return Value(self.literal(value), STRING)
        if isinstance(value, float):
            return Value(floats.constant(self.script, value), type_)
        return Value(number(value), type_)

    def unbox(self, box: Smt, primitive: Type) -> Smt:
        content = self.script.apply(f"{primitive.name}_value", sort_of(primitive), box)
        return self.admit(content, primitive)

    def read(self, state: State, region: Region, owner: Smt = "0", index: Smt = "") -> Smt:
        """A static field, a field or the size of `owner`, or its element at `index`."""
        script, version = self.script, state.heap[region]
        term = version.term if region.kind == "static" else f"(select {version.term} {owner})"
        if region.kind == "elements":
            term = f"(select {term} {index})"
            self.note_index(region, index)
        term = self.admit(script.define(sort_of(region.type), term), region.type)
        if region.kind == "size":
            script.limit(term, 0, MAX_LENGTH)
        elif region.type == OBJECT:
            is_old = implies(le(owner, version.written), le(term, version.written))
            script.know(term, implies(state.alive, and_(le(term, state.clock), is_old)))
        return term

    def cell(self, state: State, region: Region, owner: Smt) -> Smt:
        """All that the region holds for the object, such as the elements of an array."""
        return self.script.define(region.cell_sort, f"(select {state.heap[region].term} {owner})")

    def write(self, region: Region, owner: Smt, content: Smt) -> None:
        """Replaces the whole cell."""
        heap = self.state.heap
        if region.kind != "static":
            content = f"(store {heap[region].term} {owner} {content})"
        version = Version(self.script.define(region.sort, content), self.state.clock)
        self.state = replace(self.state, heap=heap.with_(region, version))

    def write_element(self, region: Region, owner: Smt, index: Smt, term: Smt) -> None:
        self.note_index(region, index)
        self.write(region, owner, f"(store {self.cell(self.state, region, owner)} {index} {term})")

    def scramble(self, region: Region, owner: Smt) -> None:
        self.write(region, owner, self.script.fresh(region.cell_sort))

    def peek(self, expression: Expr, steady: Callable[[Variable], bool]) -> Smt | None:
        """The value of a mere name, without Java's checks, if its variables are `steady`."""
        variable = expression.variable
        if expression.op == "this":
            return self.this(expression)
        if expression.op == "length":
            array = self.peek(expression.args[0], steady)
            return array and self.length(array)
        if variable is None or not steady(variable):
            return None
        if expression.op == "local":
            return self.state.locals.get(variable)
        owner = self.peek(expression.receiver, steady) if expression.receiver else "0"
        return owner and self.read(self.state, Region.of_field(variable), owner)

    def this(self, expression: Expr) -> Smt:
        outer = None if expression.name == "super" else expression.type.declaration
        return self.enclosing(self.frame.this, self.frame.method.owner, outer)

    def forget(self, footprint: Footprint) -> None:
        """Gives up what is known of everything that the footprint may change."""
        if footprint.is_empty:
            return
        inside = self.root.owner
        touched = {region for region, _ in footprint.cells}

        def is_steady(variable: Variable) -> bool:
            if variable.owner is None:
                return variable not in footprint.locals
            region = Region.of_field(variable)
            return region not in touched and not self.footprints.may_change(
                footprint, region, inside
            )

        cells = {(region, self.peek(owner, is_steady)): None for region, owner in footprint.cells}
        whole = footprint.regions | {region for region, owner in cells if owner is None}
        if footprint.is_open or any(region.type == OBJECT for region in whole | touched):
            self.tick()
        if whole or footprint.is_open:
            wide, before = replace(footprint, regions=whole), self.state

            def derive(region: Region) -> Version:
                if self.footprints.may_change(wide, region, inside):
                    return Version(self.script.fresh(region.sort), before.clock)
                return before.heap[region]

            self.state = replace(before, heap=Heap(derive))
        for region, owner in cells:
            if owner is not None and region not in whole:
                self.scramble(region, owner)
        for variable in [each for each in self.state.locals if each in footprint.locals]:
            self.set_local(variable, self.unknown(variable.type).term)

    def run_unseen(self, footprint: Footprint) -> None:
        """Runs code of which only the footprint is known."""
        if not self.program.is_trusting:
            self.forget(footprint)
        self.may_throw()

    def convert(self, value: Value, target: Type, is_cast: bool = False) -> Value:
        """As an assignment, a promotion or a cast does."""
        source = value.type
        if source == UNKNOWN or target in (UNKNOWN, VOID):
            self.may_throw()
            return self.unknown(target)
        if not target.is_primitive:
            return self._box(value, target) if source.is_primitive else Value(value.term, target)
        if source.is_among(BOXES):
            self.require(exists(value.term))
            return self.convert(
                Value(self.unbox(value.term, source.unboxed), source.unboxed), target
            )
        if source == target:
            return value
        if not source.is_primitive or BOOLEAN in (source, target):
            self.may_throw()
            return self.unknown(target)
        if source.is_integral and target.is_integral:
            watched = self.state.alive if is_cast and target == INT_TYPE else FALSE
            return Value(integers.narrow(self.script, value.term, target, watched), target)
        if source.is_integral:
            return Value(floats.from_integer(self.script, value.term, source, target), target)
        if target.is_integral:
            return Value(floats.to_integer(self.script, value.term, target), target)
        return Value(floats.convert(self.script, value.term, source, target), target)

    def _box(self, value: Value, target: Type) -> Value:
        self.may_exhaust()
        box = self.unknown_object(target if target != NULL else OBJECT)
        if target.is_among(BOXES) and sort_of(target.unboxed) == sort_of(value.type):
            content = self.convert(value, target.unboxed).term
            self.assume(eq(self.unbox(box.term, target.unboxed), content))
        return box

    def note_index(self, region: Region, index: Smt) -> None:
        if not self._indices.is_closed:
            self._indices.seen[region].setdefault(index, len(self.script))

    def universal(
        self, regions: Iterable[Region], first: Smt, stop: Smt, body: Callable[[Smt], Smt]
    ) -> Smt:
        """A boolean that implies the body at each index in the range, as far as proofs need it.

        Quantifiers would leave Z3 unable to give the counterexamples that Houdini feeds on.
        """

        def instance(index: Smt) -> Smt:
            return implies(within(first, index, stop), body(index))

        name = self.script.fresh(BOOL)
        self._universals.append(_Universal(name, tuple(regions), instance, len(self.script)))
        return name

    def instantiate(self, everywhere: Iterable[Smt]) -> None:
        """Spells out the universals, once the code has shown which indices it uses."""
        self._indices.is_closed = True
        for each in self._universals:
            seen = {i: at for r in each.regions for i, at in self._indices.seen[r].items()}
            nearest = sorted(
                seen, key=lambda i: (seen[i] < each.position, abs(seen[i] - each.position))
            )
            for index in dict.fromkeys([*everywhere, *nearest[:MAX_INSTANCES]]):
                self.script.know(each.name, implies(each.name, each.instance(index)))
