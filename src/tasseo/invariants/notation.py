"""Reading an invariant's text, in Daikon's notation, Java or JML, as a claim at a point."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from tasseo.errors import TasseoError
from tasseo.invariants import terms
from tasseo.invariants.claims import (
    MIRRORED,
    TEMPLATES,
    Claim,
    Compare,
    Implication,
    JavaExpression,
    Linear,
    OneOf,
)
from tasseo.invariants.jml_reader import read_tree
from tasseo.invariants.sequences import Listed, SequenceCompare
from tasseo.invariants.term_reader import TOKEN, MistakeError, NotationError, TermReader
from tasseo.invariants.terms import Sort, Term
from tasseo.invariants.user_java import check_java, in_jml_words, with_imports
from tasseo.java.literals import wrap
from tasseo.java.model import COMPARISONS, INT, LONG, Constant
from tasseo.java.points import Point

# Longer than any claim that a person would read, and short enough to bound the parser's recursion.
MAX_LENGTH = 2000

# A text that does not parse, and has one of these, was meant as Daikon's notation and not as Java.
_ONLY_DAIKON = re.compile(r"\[\](?!\s*\{)|\w\.\.|\*\*| (one of|is a|is the|has only|in) ")

Item = TypeVar("Item")

# A contract is read when it is proposed, again for display, and again when it is ranked.
_claims_read: WeakKeyDictionary[Point, dict[str, Claim]] = WeakKeyDictionary()


def parse_claim(text: str, point: Point) -> Claim:
    """Raises `TasseoError` if the text is no claim, or names what is not in scope at the point."""
    known = _claims_read.setdefault(point, {})
    if text not in known:
        known[text] = _read_claim(text, point)
    return known[text]


def _read_claim(text: str, point: Point) -> Claim:
    if len(text) > MAX_LENGTH:
        raise TasseoError(f"longer than the limit of {MAX_LENGTH} characters")
    try:
        reader = _ClaimReader(text, point)
        claim = reader.claim()
        reader.expect("")
    except MistakeError as error:
        raise TasseoError(str(error)) from None
    except NotationError as error:
        source = " ".join(in_jml_words(text).splitlines()).strip()
        try:
            code = with_imports(source, point)
            return JavaExpression(source, read_tree(check_java(code, point), point), code)
        except TasseoError:
            if _ONLY_DAIKON.search(text):
                raise TasseoError(str(error)) from None
            raise
    return claim


class _ClaimReader(TermReader):
    def claim(self) -> Claim:
        if not self.accept("("):
            return self._simple()
        premise = self._simple()
        self.expect(")")
        if not self.peek():
            return premise
        is_mutual = self.expect("==>", "<==>") == "<==>"
        self.expect("(")
        conclusion = self._simple()
        self.expect(")")
        return Implication(premise, conclusion, is_mutual)

    def _simple(self) -> Claim:
        start = self.position
        with suppress(NotationError):
            if len((equation := self._linear()).parts) > 1:
                return equation
        self.position = start
        subject = self.term()
        is_whole = subject.is_sequence and not self.accept("elements")
        if claim := self._by_template(subject):
            return claim
        if not self.accept("one of {"):
            return self._about_sequence(subject) if is_whole else self._comparison(subject)
        if is_whole:
            return Listed(subject, tuple(self._listed(lambda: self._items(subject), "}")))
        return OneOf(subject, tuple(self._listed(lambda: self._constant_for(subject), "}")))

    def _by_template(self, subject: Term) -> Claim | None:
        start = self.position
        for kind in TEMPLATES:
            for first, *words in map(_words, kind.notations):
                self.position, found = start, {first[1:-1]: subject}
                is_likely = all(word in self.tokens for word in words if word[0] != "{")
                if is_likely and all(self._fill(word, found) for word in words):
                    return self._checked(kind(**found))
        self.position = start
        return None

    def _fill(self, word: str, fields: dict[str, Any]) -> bool:
        if word == "{op}":
            fields["op"] = self.expect("<", "<=", ">", ">=")
        elif word[0] == "{":
            if self.peek() == "[":  # a list of values, which no template has
                return False
            fields[word[1:-1]] = self.term()
        return word[0] == "{" or self.accept(word)

    def _checked(self, claim: Claim) -> Claim:
        if mistake := claim.mistake():
            raise NotationError(mistake)
        return claim

    def _comparison(self, left: Term) -> Claim:
        op, right = self.expect(*COMPARISONS), self.term()
        if left.op == "constant":
            left, op, right = right, MIRRORED[op], left
        left, right = self._unboxed(left, right), self._unboxed(right, left)
        if right.op == "constant":
            right = terms.constant(_converted(right.value, left))
        self._alike(left, right)
        is_mixed = left.is_sequence and right.op != "constant"
        self.require(left.op != "constant" and not right.is_sequence, "these cannot be compared")
        self.require(left.sort.is_number or op in ("==", "!="), f"{left} has no order")
        self.require(not is_mixed or (left.sort.is_number and op != "!="), "unsupported relation")
        return Compare(left, op, right)

    def _about_sequence(self, subject: Term) -> Claim:
        op = self.expect("==", "<", "<=", ">", ">=")
        if op == "==" and self.peek() == "[":
            return Listed(subject, (self._items(subject),))
        other = self.term()
        is_elementwise = self.accept("( elementwise )")
        self.accept("( lexically )")
        return self._checked(SequenceCompare(subject, op, other, op != "==" and not is_elementwise))

    def _linear(self) -> Linear:
        parts, offset = [], 0
        sign = "-" if self.accept("-") else "+"
        while sign in ("+", "-"):
            factor = -1 if sign == "-" else 1
            term = self._integer(self.primary())
            if isinstance(term.value, int) and self.accept("*"):
                factor, term = factor * term.value, self._integer(self.primary())
            self.require(not term.is_sequence and factor != 0, "expected a number")
            if term.op == "constant" and isinstance(term.value, int):
                offset += factor * term.value
            else:
                parts.append((factor, term))
            sign = self.expect("+", "-", "== 0")
        return Linear(tuple(parts), offset)

    def _listed(self, item: Callable[[], Item], closing: str) -> list[Item]:
        items = [item()]
        while self.expect(",", closing) == ",":
            items.append(item())
        return items

    def _items(self, sequence: Term) -> tuple[int, ...]:
        self.expect("[")
        if self.accept("]"):
            return ()
        values = self._listed(lambda: self._constant_for(self._integer(sequence)), "]")
        items = tuple(value for value in values if isinstance(value, int))
        is_long = sequence.type.unboxed == LONG
        self.require(is_long or all(wrap(item, INT) == item for item in items), "too large")
        return items

    def _constant_for(self, subject: Term) -> Constant | None:
        term = self.primary()
        self.require(term.op == "constant", f"{term} is not a constant")
        value = _converted(term.value, subject)
        self._alike(subject, terms.constant(value))
        return value

    def _integer(self, term: Term) -> Term:
        self.require(term.sort is Sort.INTEGER, f"{term} is not an integer")
        return term

    def _alike(self, left: Term, right: Term) -> Term:
        is_null_text = left.sort is Sort.TEXT and right.text == "null"
        self.require(left.sort is right.sort or is_null_text, f"{left} and {right} differ in type")
        return right

    def _unboxed(self, term: Term, other: Term) -> Term:
        """A box or a string stands for its value when it is compared with one."""
        if term.sort is Sort.REFERENCE and other.sort is not Sort.REFERENCE:
            view = next((v for v in terms.views(term) if v.op in ("text", "unboxed")), None)
            return term if view is None else view.at_entry() if term.old else view
        return term


@cache
def _words(notation: str) -> list[str]:
    """A notation's tokens, and its fields in their braces."""
    parts = re.split(r"(\{\w+\})", notation)
    return [word for part in parts for word in ([part] if "{" in part else TOKEN.findall(part))]


def _converted(value: Constant | None, subject: Term) -> Constant | None:
    return float(value) if subject.sort is Sort.REAL and type(value) is int else value
