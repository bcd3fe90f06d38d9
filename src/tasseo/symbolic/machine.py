"""The steps that symbolic execution is made of: reading, writing, havoc and throwing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tasseo.analysis.exceptions import ERRORS, Kinds
from tasseo.analysis.facts import Facts
from tasseo.analysis.immutables import is_enum_constant
from tasseo.analysis.provisos import CALLBACKS
from tasseo.analysis.regions import Region
from tasseo.analysis.summaries import Effects
from tasseo.java.model import (
    BOOLEAN,
    CHAR,
    OBJECT,
    STRING,
    UNKNOWN,
    VOID,
    Class,
    Expr,
    Method,
    Type,
    Variable,
)
from tasseo.symbolic import floats, integers
from tasseo.symbolic.memory import (
    Heap,
    State,
    Value,
    Version,
    cell_sort,
    merge,
    region_sort,
    sort_of,
    zero_of,
)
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
    filled,
    implies,
    ite,
    le,
    lt,
    not_,
    number,
    or_,
    within,
)

# A method with more terms than this would keep the solver busy for minutes.
MAX_TERMS = 60_000
# A claim about all elements is spelled out at this many indices, those nearest to it in the code.
MAX_INSTANCES = 16
# The characters of a longer string literal are left unknown.
MAX_SPELLED = 32

MAX_LENGTH = 2**31 - 1
# It holds nothing, and stands for all strings where the indices that are read are noted.
LETTERS = Region("elements", "letters", CHAR)


class TooLargeError(Exception):
    """The method is past what the prover takes on."""


class Frame(NamedTuple):
    method: Method
    this: Smt
    depth: int = 0  # how many calls have been inlined to get here
    is_building: bool = False  # whether one of them is a constructor's


class Raised(NamedTuple):
    """An exception on its way to a handler."""

    state: State
    kinds: Kinds


class Write(NamedTuple):
    when: Smt
    region: Region | None  # None for state of which we have no model
    owner: Smt | None  # None if it may be any object


@dataclass(slots=True)
class _Universal:
    name: Smt
    regions: tuple[Region, ...]
    instance: Callable[[Smt], Smt]
    position: int
    used: set[Smt] = field(default_factory=set)  # the indices that it has been spelled out at


@dataclass(slots=True)
class _Indices:
    """The terms at which each region's arrays are read or written, and where in the script."""

    seen: dict[Region, dict[Smt, int]] = field(default_factory=lambda: defaultdict(dict))
    outer: _Universal | None = None  # the one whose instances are being made, if that has begun


class Machine:
    def __init__(self, facts: Facts, method: Method) -> None:
        self.facts, self.escapes = facts, facts.escapes
        self.root = method
        self.script = script = Script()
        start = script.fresh(INT)
        script.know(start, lt("0", start))
        self.state = State(TRUE, {}, self.blank_heap(start), start)
        this = script.fresh(INT)
        self.frame = Frame(method, script.know(this, lt("0", this), le(this, start)))
        self.raised: list[Raised] | None = None  # None while nobody asks about exceptions
        self.has_errors = True  # whether memory and stack may run out
        self.faults: list[Smt] | None = None  # if a list, it gets each way to fail a requirement
        self.writes: list[Write] = []  # on all paths so far
        # If set, unseen code has its likely meaning while the switch for each proviso is on.
        self.proviso: Callable[[str], Smt] | None = None
        self.start = self.state
        self.base = 0  # how many of the script's terms are not of the code that is being run
        self.elsewhere = self.blank_heap(start)  # of the collections that we did not see made
        self._numbers: dict[object, int] = {}
        self._universals: list[_Universal] = []
        self._indices = _Indices()
        self._literals: dict[str, int] = {}
        self._spellings: dict[Smt, str] = {}

    def blank_heap(self, clock: Smt) -> Heap:
        return Heap(lambda region: Version(self.script.fresh(region_sort(region)), clock))

    def assume(self, *conditions: Smt) -> None:
        self.state = self.state.when(self.script, *conditions)

    def require(self, condition: Smt, kinds: Kinds) -> None:
        """Goes on where the condition holds. Elsewhere Java throws."""
        if self.faults is not None and condition not in (TRUE, FALSE):
            self.faults.append(and_(self.state.alive, not_(condition)))
        self.throw_unless(condition, kinds)

    def throw_unless(self, condition: Smt, kinds: Kinds) -> None:
        if self.raised is not None and condition != TRUE and self.state.alive != FALSE:
            self.raised.append(Raised(self.state.when(self.script, not_(condition)), kinds))
        self.assume(condition)

    def may_throw(self, kinds: Kinds = frozenset()) -> None:
        """Throws one of these, or for want of memory or stack, or else goes on."""
        if self.has_errors:
            kinds |= ERRORS
        if self.raised is not None and kinds:
            self.throw_unless(self.script.fresh(BOOL), kinds)

    def split(self, condition: Smt) -> tuple[State, State]:
        state = self.state
        return state.when(self.script, condition), state.when(self.script, not_(condition))

    def join(self, *states: State) -> None:
        self.state = merge(self.script, states or [replace(self.state, alive=FALSE)])

    def number(self, thing: object) -> int:
        """One that names a class, a method or a type in this script."""
        return self._numbers.setdefault(thing, len(self._numbers))

    def tick(self) -> Smt:
        """Lets time pass, in which objects may have been made."""
        later = self.script.fresh(INT)
        self.state = replace(self.state, clock=self.script.know(later, le(self.state.clock, later)))
        return later

    def allocate(self) -> Smt:
        born = self.script.fresh(INT)
        self.state = replace(self.state, clock=self.script.know(born, lt(self.state.clock, born)))
        return born

    def immutable(self) -> Smt:
        """A box or a string. It has no cell in the heap, so it does not matter when it was made."""
        made = self.script.fresh(INT)
        return self.script.know(made, lt("0", made))

    @property
    def is_building(self) -> bool:
        """Whether a constructor or an initialiser is running, so that final fields may change."""
        return self.frame.is_building or self.root.kind != "method"

    def allows(self, provisos: Iterable[str]) -> Smt:
        return and_(*(self.proviso(each) if self.proviso else FALSE for each in sorted(provisos)))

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
        name = f"outer_{self.number(inner)}_{self.number(outer)}"
        found = self.script.apply(name, INT, this)
        return self.script.know(found, lt("0", found))

    def length(self, reference: Smt) -> Smt:
        """Of an array or a string."""
        return self.script.limit(self.script.apply("length", INT, reference), 0, MAX_LENGTH)

    def char_at(self, string: Smt, index: Smt) -> Smt:
        self.note_index(LETTERS, index)
        return self.admit(self.script.apply("char_at", INT, self.text(string), index), CHAR)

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
        if len(text) <= MAX_SPELLED:
            self._spellings[string] = text
        letters = enumerate(self._spellings.get(string, ""))
        return self.script.know(
            string,
            lt("0", string),
            eq(self.text(string), key),
            eq(self.length(string), str(len(text))),
            *(eq(self.char_at(string, str(at)), str(ord(letter))) for at, letter in letters),
        )

    def same_text(self, left: Smt, right: Smt) -> Smt:
        same = self.script.define(BOOL, eq(self.text(left), self.text(right)))
        for literal, other in ((left, right), (right, left)):
            if (text := self.spelling(literal)) is not None:
                letters = (eq(self.char_at(other, str(n)), str(ord(c))) for n, c in enumerate(text))
                is_spelled = and_(exists(other), eq(self.length(other), str(len(text))), *letters)
                self.script.know(same, eq(same, is_spelled))
        return same

    def spelling(self, string: Smt) -> str | None:
        """The text of a literal, if the term is a short one."""
        return self._spellings.get(string)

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
        if region.kind == "static" and (constant := self._enum_constant(region.key)):
            return constant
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

    def _enum_constant(self, field: object) -> Smt | None:
        """Once they have all been built, each is an object of its own."""
        if not isinstance(field, Variable) or not is_enum_constant(field) or field.owner is None:
            return None
        if not self.facts.resolver.is_built(field.owner, self.root):
            return None
        serial = str(self.number(field))
        term = self.script.apply("enum_constant", INT, serial)
        is_own = eq(self.script.apply("enum_serial", INT, term), serial)
        return self.script.know(term, lt("0", term), le(term, self.start.clock), is_own)

    def cell(self, state: State, region: Region, owner: Smt) -> Smt:
        """All that the region holds for the object, such as the elements of an array."""
        return self.script.define(cell_sort(region), f"(select {state.heap[region].term} {owner})")

    def write(self, region: Region, owner: Smt, content: Smt) -> None:
        """Replaces the whole cell."""
        heap = self.state.heap
        self.note_write(region, owner)
        if region.kind != "static":
            content = f"(store {heap[region].term} {owner} {content})"
        version = Version(self.script.define(region_sort(region), content), self.state.clock)
        self.state = replace(self.state, heap=heap.with_(region, version))

    def note_write(self, region: Region | None, owner: Smt | None) -> None:
        self.writes.append(Write(self.state.alive, region, owner))

    def write_element(self, region: Region, owner: Smt, index: Smt, term: Smt) -> None:
        self.note_index(region, index)
        self.write(region, owner, f"(store {self.cell(self.state, region, owner)} {index} {term})")

    def havoc_cell(self, region: Region, owner: Smt) -> None:
        self.write(region, owner, self.script.fresh(cell_sort(region)))

    def new_array(self, maker: Expr | None, type_: Type, length: Smt, content: Smt = "") -> Smt:
        """An array of zeros, or with the given content."""
        array, region = self.allocate(), self.escapes.elements(maker, type_)
        self.assume(eq(self.length(array), length))
        self.write(region, array, content or filled(sort_of(region.type), zero_of(region.type)))
        return array

    def set_fields(self, classes: Iterable[Class], owner: Smt, to_zero: bool) -> None:
        """Gives the object's fields their first values, or else any values."""
        for each in (each for class_ in classes for each in class_.fields.values()):
            if each.role == "field" and each.constant is None:
                is_zero = to_zero and not each.may_be_constant
                content = zero_of(each.type) if is_zero else self.script.fresh(sort_of(each.type))
                self.write(Region.of_field(each), owner, content)

    def peek(self, expression: Expr, steady: Callable[[Variable], bool]) -> Smt | None:
        """The value of a mere name, without Java's checks, if its variables are `steady`."""
        variable, receiver = expression.variable, expression.receiver
        if expression.op == "this":
            outer = None if expression.name == "super" else expression.type.declaration
            return self.enclosing(self.frame.this, self.frame.method.owner, outer)
        if expression.op == "length":
            array = self.peek(expression.args[0], steady)
            return array and self.length(array)
        if variable is None or not steady(variable):
            return None
        if expression.op == "local":
            return self.state.locals.get(variable)
        owner = self.peek(receiver, steady) if receiver and variable.role == "field" else "0"
        return owner and self.read(self.state, Region.of_field(variable), owner)

    def may_change(self, effects: Effects, region: Region) -> bool:
        return self.facts.summaries.may_change(effects, region, self.root.owner)

    def havoc(self, effects: Effects) -> None:
        """Gives up what is known of everything that the effects may change."""
        is_tame = FALSE if effects.is_wild or not effects.is_open else self.allows(effects.provisos)
        if effects.is_open or effects.disturbs:
            is_silent = FALSE if effects.disturbs else is_tame
            self.writes.append(Write(and_(self.state.alive, not_(is_silent)), None, None))
        if effects.is_pure and not effects.locals:
            return
        touched = {region for region, _ in effects.cells}

        def is_steady(variable: Variable) -> bool:
            if variable.owner is None:
                return variable not in effects.locals
            region = Region.of_field(variable)
            return region not in touched and not self.may_change(effects, region)

        cells = {(region, self.peek(owner, is_steady)): None for region, owner in effects.cells}
        whole = effects.regions | {region for region, owner in cells if owner is None}
        for region in whole:
            self.note_write(region, None)
        if effects.is_open or any(region.type == OBJECT for region in whole | touched):
            self.tick()
        if whole or effects.is_open:
            wide, before = replace(effects, regions=whole), self.state

            def derive(region: Region) -> Version:
                if not self.may_change(wide, region):
                    return before.heap[region]
                sort, is_kept = region_sort(region), FALSE if region in whole else is_tame
                if (
                    region not in whole
                    and self.proviso
                    and self.facts.callbacks.spare(self.root, region)
                ):
                    is_kept = or_(is_kept, self.proviso(CALLBACKS))
                term = self.script.fresh(sort)
                if is_kept != FALSE:
                    term = self.script.define(sort, ite(is_kept, before.heap[region].term, term))
                return Version(term, before.clock)

            self.state = replace(before, heap=Heap(derive))
        for region, owner in cells:
            if owner is not None and region not in whole:
                self.havoc_cell(region, owner)
        for variable in [each for each in self.state.locals if each in effects.locals]:
            self.set_local(variable, self.unknown(variable.type).term)

    def note_index(self, region: Region, index: Smt) -> None:
        if self._indices.outer is None:
            self._indices.seen[region].setdefault(index, len(self.script))

    def universal(
        self, regions: Iterable[Region], first: Smt, stop: Smt, body: Callable[[Smt], Smt]
    ) -> Smt:
        """A boolean that implies the body at each index in the range, as far as proofs need it.

        Quantifiers would leave Z3 unable to give the counterexamples that Houdini feeds on.
        """

        def instance(index: Smt) -> Smt:
            return implies(within(first, index, stop), body(index))

        name, outer = self.script.fresh(BOOL), self._indices.outer
        position = outer.position if outer else len(self.script)
        self._universals.append(_Universal(name, tuple(regions), instance, position))
        return name

    def instantiate(self, everywhere: Sequence[Smt], count: int = MAX_INSTANCES) -> None:
        """Spells out the universals at these indices, and at `count` that the code uses."""
        for each in self._universals:
            self._indices.outer = each
            seen = {i: at for r in each.regions for i, at in self._indices.seen[r].items()}
            nearest = sorted(
                seen, key=lambda i: (seen[i] < each.position, abs(seen[i] - each.position))
            )
            for index in [*everywhere, *nearest[:count]]:
                if index not in each.used:
                    each.used.add(index)
                    self.script.know(each.name, implies(each.name, each.instance(index)))
