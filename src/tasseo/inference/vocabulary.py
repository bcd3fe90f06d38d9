"""The terms that are sampled at a method, or of an object, and that mined claims are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from tasseo.inference import building, structure
from tasseo.inference.building import call, is_a, observe, on_entry
from tasseo.inference.phrasing import class_term
from tasseo.inference.purity import Change, Purity, orders_by_access
from tasseo.inference.reading import Reading, read
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.terms import Sort, Term, constant, shift
from tasseo.java.members import is_accessible
from tasseo.java.model import (
    BOOLEAN,
    CHAR,
    INT,
    OBJECT,
    STRING,
    UNKNOWN,
    VOID,
    Class,
    Jump,
    Method,
    Type,
    Variable,
)
from tasseo.java.points import has_this, instance_state
from tasseo.java.subtypes import element_type, is_subclass, member_type, own_type

# Each term is evaluated at each visit, and mining costs the cube of their number.
MAX_TESTS = 20
MAX_INPUTS = 36
MAX_OUTPUTS = 28
MAX_FACTS = 40
_MAX_OBSERVERS = 8

# These say little about an object, or are too much like its identity to be compared.
_DULL = frozenset({"hashCode", "toString", "clone", "iterator", "stream", "spliterator"})


@dataclass
class Vocabulary:
    """`inputs` are known on entry, and are what the `outputs` are explained by."""

    tests: list[Term] = field(default_factory=list)  # as on entry, but without `\old`
    inputs: list[Term] = field(default_factory=list)
    outputs: list[Term] = field(default_factory=list)
    facts: list[Term] = field(default_factory=list)  # claims that hold or not, as they are
    reading: Reading = field(default_factory=Reading)
    constants: dict[int, Term] = field(default_factory=dict)  # the only ones that a claim may have
    exceptions: set[str] = field(default_factory=set)  # that the code throws on purpose
    changes_state: bool = False

    def before(self, term: Term) -> Term:
        """How to speak at the exit of a term's value on entry."""
        return on_entry(term) if self.changes_state else term

    @property
    def columns(self) -> list[Term]:
        return [*map(self.before, self.tests), *self.inputs, *self.outputs, *self.facts]


class Vocabularies:
    def __init__(self, purity: Purity) -> None:
        self._purity = purity
        self._observers = cache(self._find_observers)
        self._constants = cache(_constants_of)

    def of_object(self, class_: Class) -> Vocabulary:
        this = building.this(class_)
        holders = [terms.field_of(this, each) for each in instance_state(class_, class_)]
        state = self._state(this, class_)
        values = [*state, *(view for each in state for view in self._views(each, class_))]
        found = Vocabulary(constants=self._constants(class_))
        for items in self._containers(this, holders):
            values += islice(structure.sums_of(items, self._measures(class_)), 4)
            found.facts += structure.facts_of(
                items, _numbers_and_orders(state), self._measures(class_)
            )
        for array in (each for each in holders if each.type.dimensions == 1):
            counts = [] if array.type.element.is_primitive else _counts(holders)
            found.facts += (structure.unused_slots(array, count) for count in counts)
        found.tests = _first((each for each in state if each.type == BOOLEAN), MAX_TESTS)
        found.tests += _first((test for each in state for test in _cases(each, class_)), MAX_TESTS)
        found.outputs, found.facts = _first(values, MAX_OUTPUTS), _first(found.facts, MAX_FACTS)
        return found

    def of_method(self, method: Method) -> Vocabulary:
        home, footprint = method.owner, self._purity.of(method)
        reading = read(method, self._purity)
        found = Vocabulary(reading=reading, constants=self._constants(home))
        found.exceptions = footprint.thrown
        found.changes_state = footprint.change is not Change.NOTHING
        this = building.this(home)
        parameters = [terms.local(each) for each in method.parameters]
        keys = _first([*parameters, *filter(_is_key, reading.values)], 4)
        own: list[Term] = []
        if has_this(method, at_exit=True):
            relevant = None if method.kind == "constructor" else footprint.fields
            own = self._state(this, home, relevant, method)
            own += [each for holder in (this, *own) for each in self._lookups(holder, keys, method)]
            own += [view for each in own for view in self._views(each, home, is_deep=False)]
        given = [view for each in parameters for view in self._views(each, home)]
        given += (each for holder in parameters for each in self._lookups(holder, keys, method))
        computed = (each for each in reading.values if each.op == "call")
        given += islice(filter(None, map(building.size, computed)), 4)
        is_building = method.kind == "constructor"
        earlier = [*parameters, *reading.values, *([] if is_building else own), *given]
        tests = [*reading.tests, *(each for each in earlier if each.type == BOOLEAN)]
        tests += (building.is_null(each) for each in parameters if not each.type.is_primitive)
        tests += self._memberships(method, this, parameters)
        if is_building:  # there is nothing to read yet
            earlier, tests = (
                [t for t in part if this not in t.walk()] for part in (earlier, tests)
            )
        found.tests = _first(tests, MAX_TESTS)
        if method.result != VOID:
            self._add_result(found, method, [*parameters, *own], keys)
        if found.changes_state:
            changing = [*own, *given] if footprint.change is Change.ANYTHING else own
            found.outputs += (
                each for each in changing if is_building or not building.is_steady(each)
            )
            if not is_building:
                found.facts.append(tree.frame())
            filled = parameters if method.result == VOID else []  # as by a sort in place
            for items in filter(None, map(structure.items_of, filled)):
                found.facts += structure.facts_of(items, parameters, lambda element: [])
        found.inputs = _first([*map(found.before, earlier), *found.inputs], MAX_INPUTS)
        found.outputs = _first(found.outputs, MAX_OUTPUTS)
        found.facts = _first([*reading.facts, *found.facts], MAX_FACTS)
        return found

    def _add_result(
        self, found: Vocabulary, method: Method, context: list[Term], keys: list[Term]
    ) -> None:
        home, result = method.owner, terms.result(method.result)
        found.outputs.append(result)
        if _returns_this(method):
            found.inputs.append(building.this(home))
            return
        views = self._views(result, home)
        found.outputs += [*views, *self._lookups(result, keys, method)]
        found.outputs += (inner for each in views for inner in self._views(each, home, False))
        if not method.is_static:
            this = building.this(home)
            if is_subclass(this.type, result.type):
                found.inputs.append(this)
            if result.type == STRING and not method.parameters:
                self._add_round_trip(found, method, result)
            if not result.type.is_primitive and method.name != "toString":
                found.outputs += self._lookups(this, [result], method)
        for function in self._functions(method):
            found.outputs.append(observe(_own_class(home), function, result))
            alike = (each for each in keys if each.type == result.type)
            found.inputs += (observe(_own_class(home), function, each) for each in alike)
        if items := structure.items_of(result):
            found.outputs += islice(structure.sums_of(items, self._measures(home)), 2)
            for source in (e for e in (*keys, *found.reading.values) if e.type == result.type):
                parts = structure.items_of(source)
                sums = structure.sums_of(parts, self._measures(home)) if parts else ()
                found.inputs += (found.before(each) for each in islice(sums, 2))
            fields = [terms.field_of(building.this(home), f) for f in instance_state(home, home)]
            orders = [] if method.is_static else [f for f in fields if is_a(f.type, "Comparator")]
            limits = [each for each in context if each.op == "variable"]
            found.facts += structure.facts_of(items, [*limits, *orders], self._measures(home))
        if result.type == STRING:
            if method.name != "toString":
                found.facts += _spelling_of(result)
            literals = [each for each in found.reading.values if each.op == "constant"]
            for text in (each for each in (*keys, *literals) if each.type == STRING):
                tests = ("startsWith", "endsWith", "contains")
                found.facts += (call(result, name, BOOLEAN, found.before(text)) for name in tests)
                if text.op == "variable":
                    found.facts += (call(text, name, BOOLEAN, result) for name in tests)

    def _add_round_trip(self, found: Vocabulary, method: Method, text: Term) -> None:
        """That the class reads back what the method has written."""
        home = method.owner
        for parser in self._observers(home, 1, True):
            if parser.parameters[0].type == STRING and parser.result.declaration is home:
                again = observe(_own_class(home), parser, text)
                found.outputs += [again, observe(again, method), *self._state(again, home)[:3]]
                found.inputs.append(building.this(home))

    def _functions(self, method: Method) -> list[Method]:
        """The class's functions that may undo the method, or see through what it does."""
        if not method.is_static or method.result.is_primitive:
            return []
        callees = {each.method for each in method.expressions}
        takers = [
            each
            for each in self._observers(method.owner, 1, True)
            if each.parameters[0].type == method.result and not each.type_parameters
        ]
        given = [parameter.type for parameter in method.parameters]
        inverses = [each for each in takers if [each.result] == given and each is not method]
        likely = inverses[:2] if len(inverses) < 4 else []  # among many, none is likely
        return [*(each for each in takers if each in callees), *likely][:3]

    def _memberships(self, method: Method, this: Term, parameters: list[Term]) -> Iterator[Term]:
        if method.is_static or method.kind != "method":
            return
        mentioned = self._purity.of(method).fields
        fields = instance_state(method.owner, method.owner)
        holders = [terms.field_of(this, each) for each in fields if each in mentioned]
        for items in self._containers(this, [h for h in holders if not is_a(h.type, "Collection")]):
            yield from filter(None, (structure.holds(items, each) for each in parameters))

    def _containers(self, this: Term, holders: list[Term]) -> Iterator[structure.Items]:
        """The fields' elements. Of an array, often only a part is in use, and has an accessor."""
        class_ = this.type.declaration
        for holder in holders:
            if class_ is None or (items := structure.items_of(holder)) is None:
                continue
            yield items
            accessors = [
                each
                for each in class_.methods
                if [parameter.type for parameter in each.parameters] == [INT] and not each.is_static
                if not each.result.is_primitive and each.result != VOID and _is_one_return(each)
                if self._purity.is_pure(each) and self._purity.of(each).fields == {holder.variable}
            ]
            for count in _counts(holders) if holder.type.dimensions and items.at else ():
                if accessors and items.type == OBJECT:
                    at = accessors[0]
                    yield structure.row(at.result, lambda k, at=at: observe(this, at, k), count)  # type: ignore[misc]
                elif items.at:
                    yield structure.row(items.type, items.at, count)

    def _measures(self, home: Class) -> Callable[[Term], list[Term]]:
        return lambda element: self._views(element, home, is_deep=True)[:4]

    def _state(
        self,
        holder: Term,
        home: Class,
        relevant: set[Variable] | None = None,
        leaving_out: Method | None = None,
    ) -> list[Term]:
        """What its observers say of an object, and the fields in sight that have no getter."""
        class_ = holder.type.declaration
        if class_ is None or holder.type.dimensions:
            return []
        observers = [
            each
            for each in self._observers(class_, 0, False)
            if each is not leaving_out and is_accessible(each, home, holder.type)
            if relevant is None or not relevant.isdisjoint(self._purity.of(each).fields)
        ]
        observers.sort(key=lambda each: not each.result.is_primitive)
        observers = observers[:_MAX_OBSERVERS]
        shown = {_field_returned_by(each) for each in observers}
        fields = [
            replace(
                terms.field_of(holder, each), type=member_type(holder.type, each.owner, each.type)
            )
            for each in instance_state(class_, home)
            if each.owner and each not in shown and (relevant is None or each in relevant)
            if holder.is_this or "private" not in each.modifiers or not observers
        ]
        found = [*(observe(holder, each) for each in observers), *fields[:_MAX_OBSERVERS]]
        return [each for each in found if each.type != UNKNOWN]

    def _views(self, term: Term, home: Class, is_deep: bool = True) -> list[Term]:
        """What can be read from a value. Only a deep look goes into the program's own objects."""
        type_ = term.type
        if type_.is_primitive or type_ == UNKNOWN:
            return []
        if type_.unboxed != type_:
            return [building.unboxed(term)]
        if type_.declaration and not type_.dimensions:
            is_read = is_deep or (term.op == "call" and len(term.args) > 1)
            return self._state(term, home) if is_read and type_.declaration.kind != "enum" else []
        if type_.is_among(frozenset({"Optional"})) and type_.arguments:
            return [call(term, "isPresent", BOOLEAN), call(term, "get", type_.arguments[0])]
        if type_.is_among(frozenset({"BigDecimal", "BigInteger"})):
            return [call(term, "signum", INT)]
        size = building.size(term)
        items = None if term.op == "bound" else structure.items_of(term)
        if size and items and items.at and (is_deep or not type_.dimensions):
            ends = [items.at(constant(0)), items.at(shift(size, -1))]
            return [size, *map(building.unboxed, ends)]
        return [size] if size else []

    def _lookups(self, holder: Term, keys: Sequence[Term], method: Method) -> Iterator[Term]:
        """The answers that a container or an object gives when it is asked about each key."""
        type_, home = holder.type, method.owner
        keys = [each for each in keys if each != holder]
        if type_.declaration and not type_.dimensions:
            queries = (
                each
                for each in self._observers(type_.declaration, 1, False)
                if each is not method and each.name != "equals"
                if is_accessible(each, home, type_) and _is_query(each)
            )
            asked = (
                observe(holder, query, key)
                for query in queries
                for key in _keys_for(query.parameters[0], type_, query.owner, keys)
            )
            yield from islice(asked, 5)
        elif types := structure.map_types(type_):
            for key in [each for each in keys if _fits(each.type.boxed, types[0])][:1]:
                yield call(holder, "containsKey", BOOLEAN, key)
                if not orders_by_access(home):
                    yield call(holder, "get", types[1], key)
        elif is_a(type_, "Collection"):
            fitting = (each for each in keys if _fits(each.type.boxed, element_type(type_)))
            yield from (call(holder, "contains", BOOLEAN, key) for key in islice(fitting, 2))

    def _find_observers(self, class_: Class, arity: int, is_static: bool) -> list[Method]:
        found: dict[str, Method] = {}
        for each in (m for c in class_.ancestry() for m in (*c.methods, *c.implicit)):
            is_shaped = len(each.parameters) == arity and each.is_static == is_static
            is_open = each.kind == "method" and not each.modifiers & {"private", "protected"}
            is_plain = each.result != VOID and each.name not in _DULL and not each.is_variadic
            if is_shaped and is_open and is_plain and not each.type_parameters and not each.throws:
                found.setdefault(each.signature, each)
        return [each for each in found.values() if self._purity.is_pure(each)]


def _spelling_of(text: Term) -> Iterator[Term]:
    """That a text is ASCII, or has no white space around it."""
    length = Term("size", INT, Sort.INTEGER, (text,))
    letters = structure.row(CHAR, lambda k: call(text, "charAt", CHAR, k), length)
    yield letters.over("forall", lambda each: tree.binary(each, "<", constant(128)))
    yield call(text, "equals", BOOLEAN, call(text, "trim", STRING))


def _own_class(class_: Class) -> Term:
    return Term("class", own_type(class_), Sort.REFERENCE)


def _first(found: Iterable[Term], count: int) -> list[Term]:
    """The first distinct terms. Of constants, only strings are worth sampling."""
    kept = (each for each in found if each.op != "constant" or isinstance(each.value, str))
    return list(dict.fromkeys(kept))[:count]


def _fits(given: Type, wanted: Type) -> bool:
    if given.is_primitive or wanted.is_primitive:
        return given == wanted
    return is_subclass(given, wanted.lower or wanted) is True or given == OBJECT == wanted


def _keys_for(parameter: Variable, holder: Type, owner: Class, keys: list[Term]) -> list[Term]:
    """What to ask an observer about: a key with its parameter's name, or else any that fit."""
    wanted = member_type(holder, owner, parameter.type)
    fitting = [each for each in keys if _fits(each.type, wanted)]
    return [each for each in fitting if each.name == parameter.name] or fitting[:2]


def _is_key(value: Term) -> bool:
    """Whether it is a part of a parameter, such as the name that an object is filed under."""
    is_part = value.op in ("call", "field") and len(value.args) == 1
    return is_part and value.args[0].op == "variable" and not value.args[0].is_this


def _is_query(observer: Method) -> bool:
    """Whether it tells of its object, and does not make another like it."""
    return observer.result.declaration not in observer.owner.ancestry()


def _is_one_return(method: Method) -> bool:
    return method.body is not None and [type(s) for s in method.body.statements] == [Jump]


def _field_returned_by(method: Method) -> Variable | None:
    if method.is_implicit:
        return method.owner.fields.get(method.name)
    value = method.returns[0].value if _is_one_return(method) and method.returns else None
    return value.variable if value and value.op == "field" else None


def is_getter(method: Method) -> bool:
    return _field_returned_by(method) is not None


def _returns_this(method: Method) -> bool:
    return all(each.value is not None and each.value.op == "this" for each in method.returns)


def _counts(fields: list[Term]) -> list[Term]:
    """The fields that may say how much of an array is in use."""
    return [f for f in fields if f.type == INT and not building.is_steady(f)][:3]


def _numbers_and_orders(state: list[Term]) -> list[Term]:
    return [
        e for e in state if is_a(e.type, "Comparator") or (e.type == INT and building.is_steady(e))
    ]


def _cases(term: Term, home: Class) -> Iterator[Term]:
    """Tests that tell an object's states apart: which constant a field is, or if it is null."""
    enum = term.type.declaration
    if (
        enum
        and enum.kind == "enum"
        and not term.type.dimensions
        and (named := class_term(enum, home))
    ):
        for each in (f for f in enum.fields.values() if f.type.declaration is enum):
            name = f"{named.name}.{each.name}".removeprefix(".")
            yield tree.binary(term, "==", replace(terms.static(each), name=name))
    elif term.op == "field" and not term.type.is_primitive and not building.is_steady(term):
        yield building.is_null(term)


def _constants_of(class_: Class) -> dict[int, Term]:
    found = {value: constant(value) for value in (0, 1, -1)}
    for code in (each for method in class_.methods for each in method.expressions):
        if type(code.value) is int and code.type.name in ("int", "long"):
            found.setdefault(code.value, constant(code.value))
    return found
