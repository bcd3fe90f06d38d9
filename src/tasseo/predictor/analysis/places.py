"""Naming the memory that an expression reads, and knowing which names a write makes stale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from tasseo.invariants import terms
from tasseo.invariants.terms import Term
from tasseo.java.comparability import Comparability
from tasseo.java.model import Expr, Method, Variable
from tasseo.predictor.analysis.state import MAX_PLACES, State

_NONE: frozenset[str] = frozenset()


class Places:
    """The terms behind one method's expressions."""

    def __init__(self, method: Method, comparability: Comparability) -> None:
        self._method = method
        self._comparability = comparability
        self.this = terms.this(method.owner, method.owner)
        self._terms: dict[Expr, Term | None] = {}
        self._named: dict[tuple[Variable, Term | None], Term] = {}
        self._sizes: dict[Term, Term | None] = {}
        self._dependents: dict[Hashable, set[str]] = defaultdict(set)

    def of(self, expression: Expr) -> Term | None:
        if expression not in self._terms:
            self._terms[expression] = self._build(expression)
        return self._terms[expression]

    def of_variable(self, variable: Variable, owner: Term | None = None) -> Term:
        if (variable, owner) not in self._named:
            if owner is not None:
                term = terms.field_of(owner, variable)
            else:
                term = terms.local(variable) if variable.owner is None else terms.static(variable)
            self._named[variable, owner] = self.register(term)
        return self._named[variable, owner]

    def of_own(self, field: Variable) -> Term:
        """A static field, or a field of `this`."""
        return self.of_variable(field, self.this if field.role == "field" else None)

    def size(self, holder: Term | None) -> Term | None:
        if holder is not None and holder not in self._sizes:
            size = next((view for view in terms.views(holder) if view.op == "size"), None)
            self._sizes[holder] = size and self.register(size)
        return self._sizes[holder] if holder else None

    def register(self, term: Term) -> Term:
        for inner in term.walk():
            if inner.variable is not None:
                self._dependents[self._key(inner.variable)].add(term.text)
            elif inner.op in ("contents", "size") and not inner.is_fixed_by_owner:
                holder = inner.args[0].variable or self._method
                self._dependents[self._comparability.cell(holder)].add(term.text)
        return term

    def stale(self, changed: Iterable[Hashable], state: State) -> set[str]:
        """The places that depend on the changed variables, or on the cells of containers.

        It may leave out those that the state does not speak of.
        """
        found: set[str] = set()
        for each in changed:
            dependents = self._dependents.get(self._key(each), _NONE)
            found |= dependents if len(dependents) <= MAX_PLACES else state.places() & dependents
        return found

    @staticmethod
    def _key(changed: Hashable) -> Hashable:
        # Locals of different blocks may share a name, and so a place.
        return changed.name if isinstance(changed, Variable) and not changed.owner else changed

    def _build(self, expression: Expr) -> Term | None:
        variable, receiver, args = expression.variable, expression.receiver, expression.args
        if variable is not None:
            owner = self.of(receiver) if receiver else None
            is_path = receiver is None or (owner is not None and owner.op != "element")
            return self.of_variable(variable, owner) if is_path else None
        if expression.op == "this" and expression.type.declaration:
            return terms.this(expression.type.declaration, self._method.owner)
        if expression.op == "length":
            return self.size(self.of(args[0]))
        if expression.op == "index":
            return self._element(*args)
        if expression.op == "call" and receiver is not None and expression.method is None:
            if expression.name in ("size", "length") and not args:
                return self.size(self.of(receiver))
            if expression.name == "get" and len(args) == 1:
                return self._element(receiver, args[0])
        return None

    def _element(self, array: Expr, index: Expr) -> Term | None:
        is_previous = index.op == "-" and index.args[1].value == 1
        holder, base = self.of(array), self.of(index.args[0] if is_previous else index)
        contents = next(iter(terms.views(holder)), None) if holder and base else None
        if base is None or contents is None or not contents.is_indexed:
            return None
        return self.register(terms.element(contents, terms.shift(base, -1 if is_previous else 0)))
