"""Things that may be true of the elements of an array or a collection, and sums over them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tasseo.inference import building
from tasseo.inference.building import NULL, call, is_a, negation
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.expressions import binary
from tasseo.invariants.terms import Sort, Term, constant, shift
from tasseo.java.model import BOOLEAN, INT, LONG, OBJECT, STRING, UNKNOWN, Type
from tasseo.java.subtypes import as_supertype, class_of, element_type, is_subclass

ZERO = constant(0)


@dataclass
class Items:
    """Some elements. Those that are in a row have `at`, for the indices below `count`."""

    type: Type
    domain: Term
    at: Callable[[Term], Term] | None = None
    count: Term | None = None

    def over(self, op: str, body: Callable[[Term], Term]) -> Term:
        """`op` is "forall", "exists" or "sum"."""
        at, letter = (self.at, "k") if self.domain.op == "range" else (None, "e")
        variable = Term("bound", self.domain.type, self.domain.sort, name=letter)
        inside = body(at(variable) if at else variable)
        if op == "sum":
            return tree.fold(op, variable, self.domain, inside)
        return tree.quantified(op, variable, self.domain, inside)


def map_types(type_: Type) -> tuple[Type, ...]:
    """The types of a map's keys and values, or nothing for another type."""
    map_ = class_of(Type("Map"))
    seen = as_supertype(type_, map_) if map_ and is_a(type_, "Map") else None
    return seen.arguments if seen else ()


def items_of(holder: Term) -> Items | None:
    """The elements of an array or a collection, or the values of a map."""
    if types := map_types(holder.type):
        holder = call(holder, "values", Type("Collection", types[1:]))
    type_, count = element_type(holder.type), building.size(holder)
    if type_ == UNKNOWN or count is None or type_.wildcard:
        return None
    all_ = building.contents(holder, type_)
    if holder.type.dimensions:
        return row(type_, lambda k: terms.element(all_, k), count)
    if is_a(holder.type, "List"):
        return row(type_, lambda k: call(holder, "get", type_, k), count)
    return Items(type_, all_) if not holder.type.declaration else None


def row(type_: Type, at: Callable[[Term], Term], count: Term) -> Items:
    return Items(type_, tree.span(ZERO, count), at, count)


def unused_slots(array: Term, count: Term) -> Term:
    """That an array of objects holds nothing beyond the part in use."""
    slots = building.contents(array, array.type.element)
    rest = tree.span(count, tree.length(slots))
    return tree.forall(rest, lambda k: building.is_null(terms.element(slots, k)))


def facts_of(
    items: Items, context: Sequence[Term], measures: Callable[[Term], list[Term]]
) -> Iterator[Term]:
    """`context` has values to compare the elements with, and `measures` an element's views."""
    sample = Term("bound", items.type, terms.sort_of(items.type), name="sample")
    for test in _tests(sample, context, measures):
        yield items.over("forall", lambda e, test=test: test.substituted(sample, e))  # type: ignore[misc]
    if items.at and items.count:
        for order in _orders(items.type, context):
            yield _ordered(items.at, items.count, order, lambda k: shift(k, -1))
            yield _ordered(items.at, items.count, order, _parent)


def sums_of(items: Items, measures: Callable[[Term], list[Term]]) -> Iterator[Term]:
    sample = Term("bound", items.type, terms.sort_of(items.type), name="sample")
    for measure in [building.unboxed(sample), *measures(sample)]:
        if measure.type in (INT, LONG):
            yield items.over("sum", lambda e, each=measure: each.substituted(sample, e))  # type: ignore[misc]


def holds(items: Items, value: Term) -> Term | None:
    """That one of the elements equals the value, if they are of types that may."""
    is_alike = items.type == value.type or (
        not (items.type.is_primitive or value.type.is_primitive)
        and OBJECT in (items.type, value.type)
    )
    return items.over("exists", lambda e: building.equal(e, value)) if is_alike else None


def _tests(
    element: Term, context: Sequence[Term], measures: Callable[[Term], list[Term]]
) -> Iterator[Term]:
    if not element.type.is_primitive:
        yield binary(element, "!=", NULL)
    if element.type == STRING:
        yield from (
            call(text, "contains", BOOLEAN, element) for text in context if text.type == STRING
        )
    limits = [each for each in context if each.type in (INT, LONG)]
    for measure in [building.unboxed(element), *measures(element)]:
        if measure.sort is Sort.BOOLEAN:
            yield from (measure, negation(measure))
        elif measure.sort.is_number:
            for op in (">",) if building.is_size(measure) else (">", ">=", "!="):
                yield binary(measure, op, ZERO)
            yield from (binary(measure, op, each) for each in limits for op in ("<=", "<", ">="))


def _orders(type_: Type, context: Sequence[Term]) -> Iterator[Callable[[Term, Term], Term]]:
    def by(compare: Callable[[Term, Term], Term], op: str) -> Callable[[Term, Term], Term]:
        return lambda a, b: binary(compare(a, b), op, ZERO)

    if terms.sort_of(type_.unboxed).is_number:
        for op in ("<=", "<", ">="):
            yield lambda a, b, op=op: binary(a, op, b)  # type: ignore[misc]
    elif is_a(type_, "Comparable"):
        yield from (by(lambda a, b: call(a, "compareTo", INT, b), op) for op in ("<=", "<"))
    for order in context:
        compared = order.type.arguments[0] if order.type.arguments else UNKNOWN
        if is_a(order.type, "Comparator") and is_subclass(type_, compared.lower or compared):
            yield by(lambda a, b, order=order: call(order, "compare", INT, a, b), "<=")  # type: ignore[misc]


def is_order(fact: Term) -> bool:
    """Whether it compares each element from the second on with an earlier one."""
    is_ranged = fact.op == "forall" and fact.args[1].op == "range"
    return is_ranged and fact.args[1].args[0].value == 1 and fact.args[2].op in ("<", "<=", ">=")


def _parent(index: Term) -> Term:
    return binary(shift(index, -1), "/", constant(2))


def _ordered(
    at: Callable[[Term], Term],
    count: Term,
    order: Callable[[Term, Term], Term],
    earlier: Callable[[Term], Term],
) -> Term:
    return tree.forall(tree.span(constant(1), count), lambda k: order(at(earlier(k)), at(k)))
