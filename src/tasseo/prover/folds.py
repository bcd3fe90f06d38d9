"""JML's `\\sum`, `\\product` and `\\num_of` in SMT: an unknown function, unfolded at both ends.

That is enough for an induction over a loop that takes one more item in each round.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

from tasseo.analysis.regions import Region
from tasseo.invariants import expressions as tree
from tasseo.invariants.terms import Sort, Term
from tasseo.java.model import COMPARISONS, Expr
from tasseo.symbolic import integers
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.memory import State, region_sort, sort_of
from tasseo.symbolic.smt import (
    BOOL,
    INT,
    Smt,
    and_,
    array_of,
    eq,
    implies,
    ite,
    le,
    lt,
    minus,
    plus,
)

OPERATORS = {"sum": "+", "num_of": "+", "product": "*"}

# Operations whose results depend on nothing but their operands.
_PLAIN_CALLS = ("charAt", "abs", "min", "max")
_PLAIN_OPS = {*tree.ARITHMETIC, *COMPARISONS, *tree.CONNECTIVES}
_PLAIN_OPS |= {"!", "neg", "~", "?:", "cast", "element", "bound", "class"}
_LEAVES = ("variable", "static", "constant", "bound")

# At an index: the body's value, that nothing throws, and the condition under which those are so.
Body = Callable[[Smt], tuple[Smt, Smt, Smt]]


class Fold:
    """Two bodies of one shape are the same function of the index, if their inputs are equal.

    `read` gives a leaf's value, or a sequence's elements and length. `state` tells where a term is.
    """

    def __init__(
        self,
        m: Machine,
        term: Term,
        read: Callable[[Term], list[Smt]],
        state: Callable[[Term], State],
    ) -> None:
        self._m, self._term, self._read, self._state = m, term, read, state
        self._inputs: list[tuple[Smt, str]] = []  # each with its sort
        self._provisos: set[str] = set()
        self.is_function = True
        self._name = f"fold_{m.number((term.name, term.type, self._shape(term.args[2])))}"

    def _shape(self, term: Term) -> Hashable:
        op, index = term.op, self._term.args[0]
        if op in _LEAVES and term != index:
            self._inputs.append((self._read(term)[0], sort_of(term.type)))
            return term.type
        if op == "contents" and index not in term.walk():
            element = term.type if term.args[0].type.dimensions else term.type.boxed
            self._inputs += zip(self._read(term), (array_of(sort_of(element)), INT), strict=True)
        elif op == "field" and term.variable is not None:
            self._add_regions([Region.of_field(term.variable)], term)
        elif op == "call" and term.code is not None:
            self._add_call(term, term.code)
        else:
            self.is_function &= term.is_fixed_by_owner or op in _PLAIN_OPS
        # The solver's reals do not tell 0.0 from -0.0, and only a comparison does not either.
        takes_real = any(each.sort is Sort.REAL and not each.is_sequence for each in term.args)
        self.is_function &= op in COMPARISONS or not takes_real
        # An index in a guess is exact, where a user's wraps.
        wraps = op == "element" and tuple(e.code is None for e in term.args[1].walk() if e.args)
        callee = term.code.method if op == "call" and term.code else None
        name = "" if op == "bound" else term.name
        return op, name, callee, term.type, wraps, tuple(map(self._shape, term.args))

    def _add_regions(self, regions: list[Region], term: Term) -> None:
        heap = self._state(term).heap
        self._inputs += [(heap[each].term, region_sort(each)) for each in regions]

    def _add_call(self, term: Term, call: Expr) -> None:
        facts, callee = self._m.facts, call.method
        if callee is None:
            is_text = term.name != "charAt" or term.args[0].type.name == "String"
            self.is_function &= term.name in _PLAIN_CALLS and is_text and term.type.is_primitive
            self.is_function &= term.name == "charAt" or term.args[0].name == "Math"
            return
        holder = call.receiver.type if call.receiver else None
        provisos = facts.provisos.of_running(callee, holder) if holder else None
        provisos = frozenset() if facts.dispatcher.callee(call) is callee else provisos
        query = facts.queries.of(callee)
        if (
            provisos is None
            or query is None
            or not term.type.is_primitive
            or term.sort is Sort.REAL
        ):
            self.is_function = False
            return
        self.is_function &= not facts.dispatcher.may_be_replaced(call, [callee])
        self._provisos |= provisos | query.provisos
        regions = [*map(Region.of_field, query.fields), *query.containers]
        self.is_function &= all(sort_of(each.type) in (INT, BOOL) for each in regions)
        self._add_regions(regions, term)

    def over(self, first: Smt, stop: Smt, body: Body) -> tuple[Smt, Smt]:
        """The fold's value, and when it has one."""
        m, name, type_ = self._m, self._term.name, self._term.type
        script, is_allowed = m.script, m.allows(self._provisos)
        whole, is_defined = self._applied(first, stop)
        last, second = minus(stop, "1"), plus(first, "1")
        for index, ends in ((last, (first, last)), (first, (second, stop))):
            (rest, has_rest), (item, has_item, is_known) = self._applied(*ends), body(index)
            item = ite(item, "1", "0") if name == "num_of" else item
            is_total = eq(whole, integers.operate(script, OPERATORS[name], rest, item, type_))
            step = and_(eq(is_defined, and_(has_rest, has_item)), implies(is_defined, is_total))
            script.know(whole, implies(and_(is_allowed, lt(first, stop), is_known), step))
        value = m.admit(script.define(INT, ite(is_allowed, whole, script.fresh(INT))), type_)
        return value, ite(is_allowed, is_defined, script.fresh(BOOL))

    def _applied(self, first: Smt, stop: Smt) -> tuple[Smt, Smt]:
        m, name = self._m, self._term.name
        operands = *(term for term, _ in self._inputs), first, stop
        sorts = " ".join([*(sort for _, sort in self._inputs), INT, INT])
        value = m.admit(m.script.apply(self._name, INT, *operands, sorts=sorts), self._term.type)
        is_defined = m.script.apply(f"{self._name}_defined", BOOL, *operands, sorts=sorts)
        is_neutral = eq(value, str(int(name == "product")))
        m.script.know(value, implies(le(stop, first), and_(is_defined, is_neutral)))
        if name == "num_of":
            m.script.know(value, implies(le(first, stop), le("0", value, minus(stop, first))))
        return value, is_defined
