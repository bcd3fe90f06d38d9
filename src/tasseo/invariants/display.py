"""A claim as people see it, in Java's own notation: `a.length`, `result`, `old(x)`.

This form is for reading only. The `text` of an invariant is what commands take as input.
"""

from __future__ import annotations

import re
from dataclasses import fields

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import (
    Claim,
    Compare,
    Implication,
    JavaExpression,
    Linear,
    OneOf,
    Square,
)
from tasseo.invariants.java_terms import LEVEL, PRIMARY, Code, InexpressibleError
from tasseo.invariants.sequences import Listed, SequenceCompare, Sorted
from tasseo.invariants.spelling import TextWriter
from tasseo.invariants.term_reader import local_variable
from tasseo.invariants.terms import (
    AGGREGATES,
    OBSERVED,
    Sort,
    Term,
    constant,
    spell_constant,
    unshift,
)
from tasseo.invariants.user_java import LITERAL
from tasseo.java.model import STRING
from tasseo.java.points import Point

_PACKAGE = re.compile(rf"{LITERAL}|(?<![\w$.])((?:[a-z][a-z\d_]*\.)+)(?=[A-Z]\w*[a-z])")
_FOLD_WORDS = {"num_of": "count"}


def display(claim: Claim, point: Point) -> str:
    try:
        if point.kind == "throw" and claim.text == "false":
            return "throws nothing"
        if point.kind == "throw" and is_of_entry(claim):
            return f"throws only when {display_on_entry(claim.meaning(), point)}"
        return without_packages(_Writer(claim, point).claim(claim))
    except InexpressibleError:
        return claim.text


def display_term(term: Term, point: Point) -> str:
    return without_packages(_Writer(term, point).write(term))


def display_on_entry(condition: Term, point: Point) -> str:
    """For a condition that speaks only of the entry, where `old` goes without saying."""
    writer = _Writer(condition, point)
    writer.is_inside_old = True
    return without_packages(writer.write(condition))


def is_of_entry(claim: Claim) -> bool:
    """Whether it is a condition on the entry alone."""
    reads = (
        each for each in claim.meaning().walk() if each.op in (*OBSERVED, "call", "frame", "java")
    )
    is_plain = isinstance(claim, JavaExpression | Compare)
    return is_plain and all(each.old or each.is_this or _is_of_arguments(each) for each in reads)


def _is_of_arguments(call: Term) -> bool:
    is_static = call.op == "call" and call.args[0].op == "class"
    return is_static or (call.op in ("call", "size") and call.args[0].type == STRING)


def without_packages(java: str) -> str:
    """The code with each class under its simple name."""
    return _PACKAGE.sub(lambda match: "" if match[1] else match[0], java)


class _Writer(TextWriter):
    compiles = expands = False

    def __init__(self, subject: Claim | Term, point: Point) -> None:
        super().__init__(subject.meaning() if isinstance(subject, Claim) else subject)
        self._point = point

    def claim(self, claim: Claim, level: int = 0) -> str:
        match claim:
            case Implication(premise, conclusion, is_mutual):
                sides = (self.claim(side, LEVEL["||"]) for side in (premise, conclusion))
                return (" <==> " if is_mutual else " ==> ").join(sides)
            case Compare(left, op, right) if left.is_sequence:
                return f"each of {self.write(left)} {op} {self.write(right)}"
            case OneOf(term, values):
                options = ", ".join(map(spell_constant, values))
                return f"{'each of ' * term.is_sequence}{self.write(term)} in {{{options}}}"
            case Linear():
                return self.write(_solved(claim))
            case Square(square, root):
                return self.write(tree.binary(square, "==", tree.binary(root, "*", root)))
            case Listed(term) if not claim.is_empty or term.op in ("slice", "cells"):
                return claim.text.replace(term.text, self.write(term), 1)
            case Sorted(term, op):
                words = "has equal elements" if op == "==" else f"is sorted by {op}"
                return f"{self.write(term)} {words}"
            case SequenceCompare(left, op, right, is_lexical):
                order = "" if op == "==" else " (lexically)" if is_lexical else " (elementwise)"
                relation = "has the same elements as" if op == "==" else op
                return f"{self.write(left)} {relation} {self.write(right)}{order}"
        if not (claim.notations and claim.terms):
            return self.write(claim.meaning(), level)
        parts = {each.name: self.write(getattr(claim, each.name)) for each in fields(claim)}
        each_of = "each of " * (claim.terms[0].is_sequence and len(parts) == 1)
        return each_of + claim.notations[0].format_map(parts)

    def name(self, variable: Term) -> str:
        if variable.name == "return":
            return "\\result" if self._is_taken("result") else "result"
        if variable.op == "static":
            return self._shortest(variable.name)
        return super().name(variable)

    def _is_taken(self, name: str) -> bool:
        point = self._point
        return bool(local_variable(name, point)) or (
            name == "result" and name in point.owner.fields
        )

    def _shortest(self, path: str) -> str:
        """Without the classes that the point is inside."""
        for around in self._point.owner.outwards():
            rest = path.removeprefix(f"{around.path}.")
            if rest != path and not local_variable(rest, self._point):
                return rest
        return path

    def old(self, term: Term, java: str) -> str:
        return f"old({java})"

    def read(self, term: Term) -> str:
        if self.is_old(term):
            return super().read(term)
        is_own = term.op in ("field", "call") and term.args[0].text == "this"
        if is_own and (term.op == "call" or not local_variable(term.name, self._point)):
            return super().read(term).removeprefix("this.")
        return self.write(term.args[0], PRIMARY) if term.op == "unboxed" else super().read(term)

    def code(self, term: Term) -> Code:
        op, args = term.op, term.args
        if op == "constant" and term.variable is not None:
            return self._shortest(term.name), PRIMARY
        if op == "java" and term.name == "\\exception":
            return "exception", PRIMARY
        if op == "?:" and args[2].op == "?:":  # a chain of cases
            test, then = (self.write(each, LEVEL["||"]) for each in args[:2])
            return f"{test} ? {then} : {self.write(args[2])}", 0
        if op == "slice":
            ends = "..".join([*map(self.write, args[1:]), ""][:2])
            return f"{self.write(args[0], PRIMARY)}[{ends}]", PRIMARY
        if op in AGGREGATES:
            return f"{op}({self.write(args[0])})", PRIMARY
        if op in tree.QUANTIFIERS:
            return self.quantifier(term), 0
        if op in ("==", "!=") and isinstance(args[1].value, bool) and args[0].type.is_primitive:
            return self.code(args[0] if args[1].value == (op == "==") else tree.not_(args[0]))
        return super().code(term)

    def element(self, term: Term, unboxing: str) -> str:
        sequence, index = term.args
        is_array = not sequence.is_indexed or sequence.args[0].type.dimensions
        form = "{}[{}]" if is_array else "{}.get({})"
        if self.is_old(term) and self.is_timeless(index):
            return super().element(term, "")
        return form.format(self.read(sequence), self.write(index))

    def equal_values(self, left: Term, right: Term) -> str:
        if left.sort is Sort.BOOLEAN:
            return super().equal_values(left, right)
        return f"{self.write(left, PRIMARY)}.equals({self.write(right)})"

    def same_bits(self, left: Term, right: Term) -> Code:
        return f"{self.write(left, PRIMARY)} == {self.write(right, PRIMARY)}", LEVEL["=="]

    def frame(self, term: Term) -> str:
        *others, last = map(self.write, term.args) if term.args else ["nothing"]
        if others:
            return f"only {', '.join(others)} and {last} change"
        return f"{'only ' * bool(term.args)}{last} changes"

    def quantifier(self, term: Term) -> str:
        variable, domain, body = term.args
        name = self.name(variable)
        if domain.op == "range":
            (low, skipped), (high, extra) = map(unshift, domain.args)
            low = low if skipped == 1 else domain.args[0]
            high = high if extra == 1 else domain.args[1]
            first, last = (self.write(end, LEVEL["+"]) for end in (low, high))
            range_ = f"{first} <{'=' * (skipped != 1)} {name} <{'=' * (extra == 1)} {last}"
        else:
            range_ = f"{name} in {self.write(domain)}"
        if term.op == "fold":
            return f"{_FOLD_WORDS.get(term.name, term.name)}({self.write(body)} for {range_})"
        return f"for {'all' if term.op == 'forall' else 'some'} {range_}: {self.write(body)}"


def _solved(equation: Linear) -> Term:
    """The equation with one term alone on the left: the result, or else a new value."""

    def interest(part: tuple[int, Term]) -> tuple[bool, bool, bool]:
        factor, term = part
        return abs(factor) == 1, term.root.name == "return", not term.old

    factor, subject = chosen = max(equation.parts, key=interest)
    sign = 1 if factor < 0 else -1
    rest = [(sign * n, term) for n, term in equation.parts if (n, term) != chosen]
    addends = [(n, _times(abs(n), term)) for n, term in rest]
    if equation.offset or not addends:
        addends.append((sign * equation.offset, constant(abs(equation.offset))))
    total = tree.signed_sum(sorted(addends, key=lambda addend: addend[0] < 0))
    return tree.binary(_times(abs(factor), subject), "==", total)


def _times(factor: int, term: Term) -> Term:
    return term if factor == 1 else tree.binary(constant(factor), "*", term)
