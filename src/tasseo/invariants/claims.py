"""Claims, and the kinds of claim about single values. See `sequences` for the other kinds.

A kind is a template: a class that gives its notation in Daikon's words and its `meaning` as an
expression tree. Reading and printing it, testing it on traces, proving it, and writing it as Java
or JML all follow from those two.

A claim speaks only of the visits at which all its terms have values. A claim about single values
may be made of a sequence, and is then about each element.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, Self, TypeVar, get_args

import numpy as np

from tasseo.invariants import expressions as tree
from tasseo.invariants.evaluation import evaluate
from tasseo.invariants.expressions import all_of, any_of, binary, each
from tasseo.invariants.java_terms import to_java
from tasseo.invariants.samples import Array, Samples, encode
from tasseo.invariants.terms import AGGREGATES, Sort, Term, constant, shift, spell_constant, unshift
from tasseo.java.literals import RELATIONS
from tasseo.java.model import LONG, Constant

# The paper's Table 2, in its order.
Kind = Literal[
    "orig", "null", "one_val", "comp", "val_set", "arith", "pow", "div", "sqr", "elt_comp",
    "elt_val_set", "pairwise", "member", "sub", "seqseq", "reverse", "agg_check", "cond",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)

BackEnd = Literal["java", "jml", "solver"]

MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
NEGATED = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True, slots=True)
class Claim:  # no `ABC`, whose `isinstance` is several times slower
    # The ways to write it, with its fields in braces. The first is printed, and all are read if
    # the class is a `template`. Each starts with a term, and a field named `op` is an order.
    notations: ClassVar[tuple[str, ...]] = ()

    @property
    @abstractmethod
    def terms(self) -> tuple[Term, ...]: ...

    @property
    @abstractmethod
    def shape(self) -> Kind:
        """The kind that the claim's form gives it, whatever its terms."""

    @abstractmethod
    def meaning(self) -> Term:
        """What it says of a visit at which its terms have values."""

    def shortcut(self, back_end: BackEnd) -> Term | None:
        """The same meaning in a form that this back end handles better, if there is one."""
        return None

    def mistake(self) -> str | None:
        """Why the terms do not suit the kind, if they do not."""
        return None

    def satisfied(self, samples: Samples) -> Array:
        """Whether it holds, row by row. Rows after the first that fails may be left as true.

        The kinds that the miner tries most override this with something quicker.
        """
        return np.broadcast_to(evaluate(self.meaning(), samples), len(samples))

    @property
    def text(self) -> str:
        """The claim in Daikon's notation."""
        return self.notations[0].format_map({f.name: getattr(self, f.name) for f in fields(self)})

    @property
    def key(self) -> Hashable:
        """The same for every spelling of the claim."""
        return self.text

    @property
    def kind(self) -> Kind:
        if any("orig(" in term.text for term in self.terms if term.op != "constant"):
            return "orig"
        terms = [inner for term in self.terms for inner in term.walk()]
        is_aggregate = any(term.op == "size" or term.op in AGGREGATES for term in terms)
        return "agg_check" if is_aggregate else self.shape

    def formula(
        self, back_end: BackEnd, existing: Container[Term] | None = (), is_total: bool = False
    ) -> Term:
        """The meaning, after the tests that excuse a visit at which a term has no value.

        Terms in `existing` are known to have one, and None stands for all of them. A stray index
        throws, unless the formula `is_total`: then it makes the formula false.
        """
        excuses = [] if existing is None else tree.excuses(self.terms, existing)
        bounds = tree.in_range(self.terms) if is_total else []
        if back_end == "solver" and not is_total:  # a slice that ends before it starts is not empty
            bounds = tree.in_range(self.terms, ("slice",))
        return any_of(*excuses, all_of(*bounds, self.shortcut(back_end) or self.meaning()))

    def java(self, existing: Container[Term] | None = ()) -> str | None:
        """The formula as one Java expression, if it can be one."""
        return to_java(self.formula("java", existing))

    def expression(self) -> str | None:
        """The claim in Java, for visits at which its terms have values."""
        return self.java(None)

    def counterexamples(self, samples: Samples) -> Array:
        """Some rows that refute the claim, or none if it holds. A bad index refutes it too."""
        with np.errstate(all="ignore"):
            rows = np.flatnonzero(samples.exists(*self.terms) & ~self.satisfied(samples))
        indexed = [inner for term in self.terms for inner in term.walk()]
        strays = [samples.out_of_range[term] for term in indexed if term in samples.out_of_range]
        return np.concatenate([rows, *strays])

    def rewritten(self, change: Callable[[Term], Term]) -> Self:
        """The same claim about other terms."""

        def visit(part: Any) -> Any:
            if isinstance(part, tuple):
                return tuple(map(visit, part))
            if isinstance(part, Claim):
                return part.rewritten(change)
            return change(part) if isinstance(part, Term) else part

        return replace(self, **{f.name: visit(getattr(self, f.name)) for f in fields(self)})


Template = TypeVar("Template", bound=type[Claim])
TEMPLATES: list[type[Claim]] = []


def template(kind: Template) -> Template:
    """Makes the reader of Daikon's notation try the kind's `notations`."""
    TEMPLATES.append(kind)
    return kind


@dataclass(frozen=True, slots=True)
class Unary(Claim):
    term: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.term,)


@dataclass(frozen=True, slots=True)
class Binary(Claim):
    left: Term
    right: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right


def _subject(term: Term) -> str:
    return f"{term} elements" if term.is_sequence else term.text


def _unless_integers(*terms: Term) -> str | None:
    for term in terms:
        if term.op == "shift" or term.is_sequence:
            return f"{term} needs parentheses"
        if term.sort is not Sort.INTEGER:
            return f"{term} is not an integer"
    return None


@dataclass(frozen=True, slots=True)
class Compare(Claim):
    """`x < y`, `x != null`, `i <= size(a[])-1`, `a[] elements >= 0`."""

    left: Term
    op: str
    right: Term

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left, self.right

    @property
    def text(self) -> str:
        return f"{_subject(self.left)} {self.op} {self.right}"

    @property
    def shape(self) -> Kind:
        if self.right.text == "null" or (self.op == "!=" and self.right.text == "0"):
            return "null"
        return "elt_comp" if self.left.is_sequence else "comp"

    @property
    def key(self) -> Hashable:
        left, op, right = self.left, self.op, self.right
        if left.sort is Sort.INTEGER and right.sort is Sort.INTEGER:
            return linear_key([(1, left), (-1, right)], 0, op)
        ordered = left.text <= right.text
        return (left.text, op, right.text) if ordered else (right.text, MIRRORED[op], left.text)

    @property
    def negated(self) -> Compare:
        """The opposite of a comparison of two single values."""
        if isinstance(self.right.value, bool):
            return Compare(self.left, self.op, constant(not self.right.value))
        return Compare(self.left, NEGATED[self.op], self.right)

    def meaning(self) -> Term:
        op, right = self.op, self.right
        if op == "<=" and right.op == "shift" and right.value == -1:
            op, right = "<", right.args[0]
        return each(self.left, lambda left: binary(left, op, right))

    def satisfied(self, samples: Samples) -> Array:
        holds = RELATIONS[self.op]
        is_constant = self.right.op == "constant"
        right = encode(self.right.value) if is_constant else samples.scalars(self.right).values
        if not self.left.is_sequence:
            return np.asarray(holds(samples.scalars(self.left).values, right))
        left = samples.sequences(self.left)
        if is_constant:
            return left.distinct.all(holds(left.distinct.flat, right))[left.identities]
        bounded: Array = holds(left.least, right) & holds(left.greatest, right)
        return np.asarray(bounded | (left.lengths == 0))


def compare(left: Term, op: str, right: Term) -> Compare:
    """A comparison as Daikon spells it: a size goes on the right, and `< size` is `<= size-1`."""
    is_size = [unshift(term)[0].op == "size" for term in (left, right)]
    if left.op == "constant" or (is_size == [True, False] and right.op != "constant"):
        left, op, right = right, MIRRORED[op], left
    if op == "<" and right.op == "size" and left.op != "size":
        op, right = "<=", shift(right, -1)
    return Compare(left, op, right)


def linear_key(parts: list[tuple[int, Term]], offset: int, op: str) -> Hashable:
    """A normal form for `sum of parts + offset OP 0` over the integers."""
    coefficients: dict[str, int] = {}
    for factor, term in parts:
        base, shifted = unshift(term)
        offset += factor * shifted
        if base.op == "constant" and isinstance(base.value, int):
            offset += factor * base.value
        else:
            coefficients[base.text] = coefficients.get(base.text, 0) + factor
    ordered = sorted((text, factor) for text, factor in coefficients.items() if factor)
    if op in ("<", ">"):
        offset, op = offset + (1 if op == "<" else -1), f"{op}="
    if ordered and ordered[0][1] < 0:
        ordered, offset, op = [(text, -factor) for text, factor in ordered], -offset, MIRRORED[op]
    return tuple(ordered), offset, op


@dataclass(frozen=True, slots=True)
class OneOf(Unary):
    values: tuple[Constant | None, ...]

    @property
    def text(self) -> str:
        return f"{_subject(self.term)} one of {{ {', '.join(map(spell_constant, self.values))} }}"

    @property
    def shape(self) -> Kind:
        return "elt_val_set" if self.term.is_sequence else "val_set"

    @property
    def key(self) -> Hashable:
        return self.term.text, frozenset(self.values)

    def meaning(self) -> Term:
        options = list(map(constant, self.values))
        return each(self.term, lambda x: any_of(*(binary(x, "==", one) for one in options)))


@template
class OneValue(Unary):
    """The same object at every visit within a run. No expression can say that."""

    notations = ("{term} has only one value",)
    shape = "one_val"

    def mistake(self) -> str | None:
        return f"{self.term} is a sequence" if self.term.is_sequence else None

    def meaning(self) -> Term:
        return tree.unknown()

    def satisfied(self, samples: Samples) -> Array:
        column = samples.scalars(self.term)
        runs = samples.runs[column.present]
        first = np.zeros(samples.runs.max(initial=0) + 1, np.int64)
        first[runs[::-1]] = column.values[column.present][::-1]
        return np.asarray(column.values == first[samples.runs])


@dataclass(frozen=True, slots=True)
class Linear(Claim):
    """`3 * x - y + 1 == 0`, in Java's arithmetic. It is proved only where nothing wraps."""

    parts: tuple[tuple[int, Term], ...]
    offset: int

    shape = "arith"

    @classmethod
    def reduced(cls, parts: list[tuple[int, Term]], offset: int) -> Linear:
        """The equation in lowest terms, with a positive first coefficient."""
        divisor = math.gcd(offset, *(factor for factor, _ in parts))
        divisor *= 1 if parts[0][0] > 0 else -1
        return cls(tuple((factor // divisor, term) for factor, term in parts), offset // divisor)

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for _, term in self.parts)

    @property
    def text(self) -> str:
        addends = [
            (n, f"{term}" if abs(n) == 1 else f"{abs(n)} * {term}") for n, term in self.parts
        ]
        addends += [(self.offset, spell_constant(abs(self.offset)))] if self.offset else []
        spelled = " ".join(f"{'-' if sign < 0 else '+'} {addend}" for sign, addend in addends)
        return f"{spelled.removeprefix('+ ')} == 0"

    @property
    def key(self) -> Hashable:
        return linear_key(list(self.parts), self.offset, "==")

    def meaning(self) -> Term:
        # Wrapping keeps an equation true, but only if every step wraps at the same width.
        numbers = [constant(abs(n)) for n in (self.offset, *(n for n, _ in self.parts))]
        is_long = any(term.type.unboxed == LONG for term in (*self.terms, *numbers))
        addends = []
        for factor, term in self.parts:
            wide = tree.cast(term, LONG) if is_long and term.type.unboxed != LONG else term
            addend = wide if abs(factor) == 1 else binary(constant(abs(factor)), "*", wide)
            addends.append((factor, addend))
        if self.offset:
            addends.append((self.offset, numbers[0]))
        return tree.equation(tree.signed_sum(addends), constant(0))


@template
class PowerOfTwo(Unary):
    notations = ("{term} is a power of 2",)
    shape = "pow"

    @property
    def text(self) -> str:
        return self.notations[0].format(term=_subject(self.term))

    def mistake(self) -> str | None:
        return None if self.term.sort is Sort.INTEGER else f"{self.term} is not an integer"

    def meaning(self) -> Term:
        def has_one_bit(x: Term) -> Term:
            others = binary(x, "&", binary(x, "-", constant(1)))
            return all_of(binary(x, ">", constant(0)), binary(others, "==", constant(0)))

        return each(self.term, has_one_bit)

    def shortcut(self, back_end: BackEnd) -> Term | None:
        if back_end != "solver":  # which finds bits costly
            return None
        exponents = range(63 if self.term.type.unboxed == LONG else 31)
        return OneOf(self.term, tuple(2**n for n in exponents)).meaning()


@template
class Divisible(Binary):
    notations = ("{left} % {right} == 0",)
    shape = "div"

    def mistake(self) -> str | None:
        return _unless_integers(*self.terms)

    def meaning(self) -> Term:
        divides = binary(binary(self.left, "%", self.right), "==", constant(0))
        return (
            divides if self.right.value else all_of(binary(self.right, "!=", constant(0)), divides)
        )


@template
class Square(Binary):
    notations = ("{left} == {right}**2",)
    shape = "sqr"

    def mistake(self) -> str | None:
        return _unless_integers(*self.terms)

    def meaning(self) -> Term:
        return tree.equation(self.left, binary(tree.cast(self.right, LONG), "*", self.right))


@dataclass(frozen=True, slots=True)
class Implication(Claim):
    """A side counts as true if one of its terms has no value, and as false if an index strays."""

    premise: Claim
    conclusion: Claim
    is_mutual: bool = False

    shape = kind = "cond"

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.premise.terms + self.conclusion.terms

    @property
    def _arrow(self) -> str:
        return "<==>" if self.is_mutual else "==>"

    @property
    def text(self) -> str:
        return f"({self.premise.text})  {self._arrow}  ({self.conclusion.text})"

    @property
    def key(self) -> Hashable:
        sides = self.premise.key, self.conclusion.key
        return frozenset(sides) if self.is_mutual else sides

    def meaning(self) -> Term:
        return binary(self.premise.meaning(), self._arrow, self.conclusion.meaning())

    def formula(
        self, back_end: BackEnd, existing: Container[Term] | None = (), is_total: bool = False
    ) -> Term:
        known = self.terms if existing is None else existing
        premise, conclusion = (
            side.formula(back_end, known, is_total=True) for side in (self.premise, self.conclusion)
        )
        return binary(premise, self._arrow, conclusion)

    def counterexamples(self, samples: Samples) -> Array:
        if self.is_mutual:
            sides = self.premise.counterexamples(samples), self.conclusion.counterexamples(samples)
            return np.setxor1d(*sides)
        granted = np.delete(np.arange(len(samples)), self.premise.counterexamples(samples))
        return np.asarray(granted[self.conclusion.counterexamples(samples.take(granted))])


def _is_only_jml(term: Term) -> bool:
    is_chain = term.op == "&&" and term.code is not None and term.code.op != "&&"  # `0 <= k < n`
    return is_chain or term.op in ("==>", "<==>", "frame", *tree.BINDERS)


@dataclass(frozen=True, slots=True)
class JavaExpression(Claim):
    """A boolean expression in Java or JML that is of none of the other kinds.

    It has no excuses: where it reads through a null, it throws, and so is false.
    """

    source: str
    parsed: Term = field(default_factory=tree.unknown, compare=False)
    code: str = field(default="", compare=False)  # the source, with the class names that it needs

    notations = ("{source}",)
    terms = ()

    @property
    def shape(self) -> Kind:
        if self.parsed.op in ("==>", "<==>"):
            return "cond"
        if "\\old" in self.source or "\\only_assigned" in self.source:
            return "orig"
        return "elt_comp" if tree.is_quantified(self.parsed) else "comp"

    def meaning(self) -> Term:
        return self.parsed

    @property
    def is_plain_java(self) -> bool:
        """Whether it has none of JML's words but `\\old` and `\\result`."""
        return not any(map(_is_only_jml, self.parsed.walk()))

    def java(self, existing: Container[Term] | None = ()) -> str | None:
        return (self.code or self.source) if self.is_plain_java else to_java(self.parsed)

    def rewritten(self, change: Callable[[Term], Term]) -> Self:
        return self  # its text would no longer be its tree's
