"""The back end for JML: a tree in the part of the language that checkers accept.

That part has quantifiers and `\\sum`, but no lambda, stream, `new`, `\\min`, `\\max` or `\\let`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.java_terms import (
    LEVEL,
    PRIMARY,
    Code,
    InexpressibleError,
    JavaWriter,
    primitive_of,
)
from tasseo.invariants.terms import Sort, Term, constant, unshift
from tasseo.java.model import BOOLEAN, INT, UNKNOWN

_REFUSED = re.compile(r"->|::|\b(new|switch|stream|parallelStream)\b")


class JmlWriter(JavaWriter):
    refuses = True  # what is valid JML, but more than checkers accept
    expands = True  # an extreme, and an old element at a new index, into quantifiers

    def __init__(self, fresh: Callable[[str], str], is_steady: Callable[[Term], bool]) -> None:
        """`fresh` gives an unused name. What `is_steady` has its old value still."""
        super().__init__()
        self._fresh, self._is_steady = fresh, is_steady
        self._names: dict[str, str] = {}
        self._added = 0

    def name(self, variable: Term) -> str:
        if variable.op != "bound":
            return super().name(variable)
        if variable.name not in self._names:
            self._names[variable.name] = self._fresh(variable.name.rstrip("'"))
        return self._names[variable.name]

    def is_old(self, term: Term) -> bool:
        return super().is_old(term) and not self._is_steady(term)

    @contextmanager
    def on_entry(self, term: Term) -> Iterator[None]:
        was_inside, self.is_inside_old = self.is_inside_old, True
        yield
        self.is_inside_old = was_inside

    def _variable(self, name: str) -> Term:
        """One for a quantifier that the tree does not have."""
        self._added += 1
        return Term("bound", INT, Sort.INTEGER, name=name + "'" * self._added)

    def connective(self, term: Term) -> Code:
        if term.op in ("&&", "||"):
            return super().connective(term)
        left, right = (self.write(arg, LEVEL["||"]) for arg in term.args)
        return f"{left} {term.op} {right}", LEVEL[term.op]

    def code(self, term: Term) -> Code:
        is_atom = term.sort is Sort.BOOLEAN and term.op not in (*tree.CONNECTIVES, "!")
        if self.expands and is_atom and not tree.is_quantified(term) and not self.is_inside_old:
            for inner in reversed(term.walk()):
                if inner.op in ("min", "max"):
                    return self.code(self._with_extreme(term, inner))
                if inner.op == "element" and inner.old and not self.is_timeless(inner.args[1]):
                    return self.code(self._with_index_named(term, inner.args[1]))
        return super().code(term)

    def _with_extreme(self, atom: Term, extreme: Term) -> Term:
        """That the atom is true of some element that no other surpasses."""
        sequence, op = extreme.args[0], "<=" if extreme.op == "max" else ">="
        place, other = self._variable("m"), self._variable("j")
        best, places = tree.at(sequence, place), tree.indices(sequence)
        bounded = tree.binary(tree.at(sequence, other), op, best)
        is_best = tree.quantified("forall", other, places, bounded)
        body = tree.all_of(atom.substituted(extreme, best), is_best)
        return tree.quantified("exists", place, places, body)

    def _with_index_named(self, atom: Term, index: Term) -> Term:
        """An index that is read now must not stand inside `\\old`, so a quantifier names it."""
        name = self._variable("index")
        only = tree.span(index, terms.shift(index, 1))
        return tree.quantified("forall", name, only, atom.substituted(index, name))

    def is_timeless(self, term: Term) -> bool:
        if term.op in ("constant", "bound") or term.old or self._is_steady(term):
            return True
        is_operator = term.op in (*tree.ARITHMETIC, "shift", "cast", "neg")
        return is_operator and all(map(self.is_timeless, term.args))

    def equal_values(self, left: Term, right: Term) -> str:
        a, b = self.write(left, PRIMARY), self.write(right, PRIMARY)
        if left.sort is Sort.BOOLEAN:
            return f"({a} == {b})"
        if right.op == "constant":
            return f"{b}.equals({a})"
        return f"({a} == null ? {b} == null : {a}.equals({b}))"

    def same_bits(self, left: Term, right: Term) -> Code:
        a, b = self.write(left, PRIMARY), self.write(right, PRIMARY)
        return f"{a} == {b} || {a} != {a} && {b} != {b}", LEVEL["||"]  # the latter for NaN

    def other_java(self, term: Term) -> Code:
        if self.refuses and _REFUSED.search(term.name):
            raise InexpressibleError
        return super().other_java(term)

    def read(self, term: Term) -> str:
        if self.refuses and term.op == "call" and _REFUSED.fullmatch(term.name):
            raise InexpressibleError
        return super().read(term)

    def element(self, term: Term, unboxing: str) -> str:
        sequence, index = term.args
        if not sequence.is_indexed:
            raise InexpressibleError
        if self.is_old(term):
            with self.on_entry(term):
                java = self.element(term, unboxing)
            return self.old(term, java)
        form = "{}[{}]" if sequence.args[0].type.dimensions else "{}.get({})"
        return form.format(self.read(sequence), self.index(index)) + unboxing

    def aggregate(self, term: Term) -> str:
        if term.op != "sum":
            raise InexpressibleError
        place = self._variable("j")
        addend = self.write(tree.at(term.args[0], place), PRIMARY)
        return self._over("sum", place, tree.indices(term.args[0]), f"(long) {addend}")

    def fold(self, term: Term) -> Code:
        if self.refuses and term.name in ("min", "max"):
            raise InexpressibleError
        return self.quantifier(term), PRIMARY

    def quantifier(self, term: Term) -> str:
        variable, domain, body = term.args
        word = term.name if term.op == "fold" else term.op
        if domain.op == "cells" and term.op == "forall":
            return self.write(_row_by_row(variable, domain, body))
        if domain.op in ("contents", "keys") and not (domain.is_indexed or primitive_of(domain)):
            return self._over_members(word, variable, domain, self.write(body))
        if domain.op != "range":
            place = self._variable(variable.name)
            body = body.substituted(variable, tree.at(domain, place))
            variable, domain = place, tree.indices(domain)
        return self._over(word, variable, domain, self.write(body))

    def _over_members(self, quantifier: str, variable: Term, domain: Term, body: str) -> str:
        if variable.type == UNKNOWN:
            raise InexpressibleError
        name = "containsKey" if domain.op == "keys" else "contains"
        test = Term("call", BOOLEAN, Sort.BOOLEAN, (domain.args[0], variable), name, domain.old)
        return f"(\\{quantifier} {variable.type} {self.name(variable)}; {self.write(test)}; {body})"

    def _over(self, quantifier: str, variable: Term, range_: Term, body: str) -> str:
        name, (first, stop) = self.name(variable), range_.args

        def end(term: Term, plain: str, shifted: str) -> tuple[str, str]:
            base, offset = unshift(term)
            op, shown = (shifted, base) if offset == 1 else (plain, term)
            return op, self.write(shown, LEVEL["+"])

        (above, low), (below, high) = end(first, "<=", "<"), end(stop, "<", "<=")
        is_single = stop == terms.shift(first, 1)
        within = f"{low} {above} {name} && {name} {below} {high}"
        within = f"{name} == {self.write(first, LEVEL['+'])}" if is_single else within
        return f"(\\{quantifier} {variable.type} {name}; {within}; {body})"


def _row_by_row(cell: Term, cells: Term, body: Term) -> Term:
    def contents(holder: Term) -> Term:
        element = holder.type.element
        return Term("contents", element, terms.sort_of(element), (holder,), old=cells.old)

    def of_row(row: Term) -> Term:
        each_cell = tree.quantified("forall", cell, contents(row), body)
        return tree.any_of(tree.binary(row, "==", constant(None)), each_cell)

    return tree.forall(contents(cells.args[0]), of_row, "r")
