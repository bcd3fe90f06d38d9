"""Arguments that are still unknown, and how a solver's model fills them in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

from tasseo.java.model import BOOLEAN, CHAR, STRING, Class, Method, Type
from tasseo.java.type_names import BOXES, LISTS
from tasseo.symbolic import floats, smt
from tasseo.symbolic.executor import Invocation, Strategy
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import Value, cell_sort, sort_of
from tasseo.symbolic.operations import convert
from tasseo.symbolic.smt import BOOL, INT, Smt, le
from tasseo.symbolic.solver import Solver
from tasseo.tester.data import NULL, Datum, real
from tasseo.tester.sampling import MAX_ITEMS, Sampler, container
from tasseo.tester.subjects import (
    MAX_DEPTH,
    Catalogue,
    item_types,
    member_name,
    parameter_types,
)

# The solver may ask for a string or an array this long, but it picks only the first few items.
MAX_SIZE = 2000
MAX_LETTERS = 20
_TIDY_NUMBER, _MODEST_NUMBER = 20, 5000


class Wish(IntEnum):
    """What a solution should meet besides its aim. The lowest is given up first."""

    VARIED = 0
    TIDY = 1  # small numbers and plain letters
    MODEST = 2  # short arrays, and no number so large that a loop up to it takes long
    FINISHED = 3  # the call returns, within the rounds that were followed
    PRESENT = 4  # not null
    PREDICTED = 5


@dataclass
class Unknown:
    """A datum with holes. `shape` has its kind, and its text unless `scalar` gives that."""

    term: Smt
    shape: Datum
    parts: list[Unknown] = field(default_factory=list)
    scalar: Value | None = None
    length: Smt | None = None  # how many of the parts count; the last is repeated if need be
    is_there: Smt | None = None  # false for null

    def terms(self) -> Iterator[tuple[Smt, str]]:
        """Those that `solved` reads, with their sorts."""
        if self.scalar is not None:
            yield self.scalar.term, sort_of(self.scalar.type)
        yield from ((t, sort) for t, sort in ((self.length, INT), (self.is_there, BOOL)) if t)
        for part in self.parts:
            yield from part.terms()

    def solved(self, solver: Solver) -> Datum:
        if self.is_there and not solver.is_true(solver.name(self.is_there)):
            return NULL
        if self.scalar is not None:
            name, type_ = solver.name(self.scalar.term), self.scalar.type
            if type_ == BOOLEAN:
                return Datum(type_.name, str(solver.is_true(name)).lower())
            value = solver.value(name)
            return (
                Datum(type_.name, str(value))
                if type_.is_integral
                else real(type_.name, floats.decode(value))
            )
        size = len(self.parts)
        if self.length is not None:
            size = max(0, min(int(solver.value(solver.name(self.length))), MAX_SIZE))
        items = [part.solved(solver) for part in self.parts[:size]]
        items += items[-1:] * (size - len(items))
        if self.shape.kind == "String":
            return Datum("String", "".join(chr(int(each.text)) for each in items))
        return replace(self.shape, items=tuple(items)) if self.parts else self.shape


class Inputs:
    """Makes unknown arguments in a machine's memory."""

    def __init__(
        self, machine: Machine, strategy: Strategy, catalogue: Catalogue, sampler: Sampler
    ) -> None:
        self._m, self._catalogue, self._sampler = machine, catalogue, sampler
        self._invoke = strategy.invoke
        self.wishes: list[tuple[Wish, Smt]] = []
        self.usual_values: dict[Smt, range] = {}  # for each integer of the input

    def receiver(self, class_: Class) -> Unknown:
        """An object from a constructor, after a few calls that change it."""
        random, mutators = self._sampler.random, self._catalogue.mutators(class_)
        made = self._value(Type(class_.name, declaration=class_), 0)
        for method in random.choices(mutators, k=random.randint(0, 2)) if mutators else ():
            arguments = self.arguments(method, depth=1)
            self._invoke(Invocation(method, made.term, [each.term for each in arguments]))
            made = Unknown(made.term, Datum("then", member_name(method)), [made, *arguments])
        return made

    def arguments(self, method: Method, depth: int) -> list[Unknown]:
        """Only those of the method under test, at depth 0, may be null."""
        found = []
        for type_ in parameter_types(method):
            found.append(made := self._value(type_, depth))
            if depth == 0 and not type_.is_primitive:
                made.is_there = self._m.script.fresh(BOOL)
                made.term = self._m.script.define(INT, smt.ite(made.is_there, made.term, smt.NULL))
                self.wishes.append((Wish.PRESENT, made.is_there))
        return found

    def _value(self, type_: Type, depth: int) -> Unknown:
        m = self._m
        if type_.is_primitive or type_.is_among(BOXES):
            value = m.unknown(type_.unboxed)
            return replace(self._scalar(value), term=convert(m, value, type_))
        if type_ == STRING:
            string = m.unknown_object(STRING).term
            count = MAX_LETTERS if depth == 0 else MAX_ITEMS
            letters = [self._scalar(Value(m.char_at(string, str(n)), CHAR)) for n in range(count)]
            return Unknown(
                string, Datum("String"), letters, length=self._size(m.length(string), MAX_ITEMS)
            )
        if type_.dimensions or type_.is_among(LISTS):
            return self._sequence(type_, depth)
        class_ = type_.declaration
        makers = self._catalogue.constructors(class_, depth) if class_ else []
        if makers and depth < MAX_DEPTH - 1:
            maker = self._sampler.random.choice(makers)
            arguments = self.arguments(maker, depth + 1)
            made = m.allocate()
            self._invoke(Invocation(maker, made, [each.term for each in arguments], is_new=True))
            return Unknown(made, Datum("new", member_name(maker)), arguments)
        drawn = self._sampler.value(type_, depth)
        return Unknown(smt.NULL if drawn == NULL else m.allocate(), drawn)

    def _scalar(self, value: Value) -> Unknown:
        term, type_ = value
        if type_ == CHAR:
            self.usual_values[term] = range(ord("a"), ord("z") + 1)
            self.wishes += [
                (Wish.TIDY, le("97", term, "122")),
                (Wish.MODEST, le("32", term, "126")),
            ]
        elif type_.is_integral:
            self.usual_values[term] = range(10)
            for wish, limit in ((Wish.TIDY, _TIDY_NUMBER), (Wish.MODEST, _MODEST_NUMBER)):
                self.wishes.append((wish, le(smt.number(-limit), term, str(limit))))
        elif type_ != BOOLEAN:
            is_modest = le(f"(- {_MODEST_NUMBER}.0)", term, f"{_MODEST_NUMBER}.0")
            self.wishes += [(Wish.TIDY, f"(is_int (* 4.0 {term}))"), (Wish.MODEST, is_modest)]
        return Unknown(term, Datum(type_.name), scalar=value)

    def _size(self, term: Smt, modest: int) -> Smt:
        self._m.assume(le("0", term, str(MAX_SIZE)))
        self.usual_values[term] = range(1, modest + 1)
        self.wishes.append((Wish.MODEST, le(term, str(modest))))
        return term

    def _sequence(self, type_: Type, depth: int) -> Unknown:
        m, (element,) = self._m, item_types(type_)[:1]
        count = MAX_ITEMS if element.unboxed.is_primitive and depth == 0 else MAX_ITEMS // 2
        items = [self._value(element, depth + 1) for _ in range(count)]
        made, region = m.allocate(), m.escapes.elements(None, type_)
        content = m.script.fresh(cell_sort(region))
        for position, item in enumerate(items):
            content = f"(store {content} {position} {item.term})"
        m.write(region, made, content)
        size = m.length(made) if type_.dimensions else m.script.fresh(INT)
        if not type_.dimensions:
            m.write(m.escapes.size(None), made, size)
        return Unknown(made, container(type_, []), items, length=self._size(size, count))
