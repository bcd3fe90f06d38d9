"""Formulas as SMT-LIB text, which is many times quicker to build than Z3's Python objects.

One rule keeps every encoding in this package sound: for each real execution there must be values
of the fresh symbols that make all facts true and give each term the value that Java gives it.
So a fresh symbol says "unknown", and leaving a fact out never makes a false claim provable.
"""

from __future__ import annotations

import re
from collections import defaultdict
from enum import IntEnum
from itertools import pairwise

Smt = str

TRUE, FALSE, NULL = "true", "false", "0"
BOOL, INT, REAL = "Bool", "Int", "Real"

# `v` names a term of one script; `c` names a switch, which all the scripts of a file share.
_NAME = re.compile(r"\b[vc]\d+\b")
_SWITCH = re.compile(r"\bc\d+\b")
_INTEGER = re.compile(r"(\d+)|\(- (\d+)\)")
# On while looking for what holds unless something overflows.
NO_OVERFLOW = "c0"


class Detail(IntEnum):
    """How much a solver is told. What multiplication or `^` really does is costly to know."""

    CHEAP = 0
    EXACT = 1
    ROUGH = 2  # nearly true, such as doubles adding like reals: for finding inputs, never proofs


def renumber_switches(text: str) -> tuple[str, dict[str, str]]:
    """The text with its switches numbered as they appear, and the new name of each."""
    names: dict[str, str] = {}
    return _SWITCH.sub(lambda each: names.setdefault(each[0], f"c{len(names)}"), text), names


def number(value: int) -> Smt:
    return str(value) if value >= 0 else f"(- {-value})"


def value_of(term: Smt) -> int | None:
    match = _INTEGER.fullmatch(term)
    if match is None:
        return None
    return int(match[1]) if match[1] else -int(match[2])


def _junction(op: str, neutral: Smt, decisive: Smt, parts: tuple[Smt, ...]) -> Smt:
    if decisive in parts:
        return decisive
    kept = [part for part in dict.fromkeys(parts) if part != neutral]
    return neutral if not kept else kept[0] if len(kept) == 1 else f"({op} {' '.join(kept)})"


def and_(*parts: Smt) -> Smt:
    return _junction("and", TRUE, FALSE, parts)


def or_(*parts: Smt) -> Smt:
    return _junction("or", FALSE, TRUE, parts)


def not_(part: Smt) -> Smt:
    if part.startswith("(not "):
        return part[5:-1]
    return {TRUE: FALSE, FALSE: TRUE}.get(part) or f"(not {part})"


def implies(premise: Smt, conclusion: Smt) -> Smt:
    return or_(not_(premise), conclusion)


def ite(condition: Smt, then: Smt, otherwise: Smt) -> Smt:
    if condition == TRUE or then == otherwise:
        return then
    return otherwise if condition == FALSE else f"(ite {condition} {then} {otherwise})"


def relate(left: Smt, op: str, right: Smt) -> Smt:
    """A comparison, by Java's name for it."""
    if op in ("!=", ">", ">="):
        return not_(relate(left, {"!=": "==", ">": "<=", ">=": "<"}[op], right))
    if left == right:
        return FALSE if op == "<" else TRUE
    a, b = value_of(left), value_of(right)
    if a is not None and b is not None:
        return TRUE if (a < b and op != "==") or (a == b and op != "<") else FALSE
    return f"({'=' if op == '==' else op} {left} {right})"


def eq(left: Smt, right: Smt) -> Smt:
    return relate(left, "==", right)


def le(*chain: Smt) -> Smt:
    return and_(*(relate(a, "<=", b) for a, b in pairwise(chain)))


def lt(left: Smt, right: Smt) -> Smt:
    return relate(left, "<", right)


def exists(reference: Smt) -> Smt:
    return relate(reference, "!=", NULL)


def within(first: Smt, index: Smt, stop: Smt) -> Smt:
    return and_(le(first, index), lt(index, stop))


def plus(left: Smt, right: Smt) -> Smt:
    a, b = value_of(left), value_of(right)
    if a is not None and b is not None:
        return number(a + b)
    return left if b == 0 else right if a == 0 else f"(+ {left} {right})"


def minus(left: Smt, right: Smt) -> Smt:
    b = value_of(right)
    return f"(- {left} {right})" if b is None else plus(left, number(-b))


def array_of(sort: str) -> str:
    return f"(Array Int {sort})"


def filled(sort: str, value: Smt) -> Smt:
    return f"((as const {array_of(sort)}) {value})"


class Script:
    """Named terms and the facts about them. A solver gets only those that its question needs."""

    def __init__(self) -> None:
        self._declarations: list[str] = []
        self._names: dict[Smt, Smt] = {}
        self._bodies: dict[Smt, Smt] = {}  # the other way round
        self._facts: dict[Smt, dict[Smt, Detail]] = defaultdict(dict)
        self._functions: dict[str, str] = {}
        self._bounds: dict[Smt, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self._declarations)

    def fresh(self, sort: str) -> Smt:
        name = f"v{len(self)}"
        self._declarations.append(f"(declare-const {name} {sort})")
        return name

    def define(self, sort: str, body: Smt) -> Smt:
        """A short name for the term, the same each time."""
        if not body.startswith("(") or value_of(body) is not None:
            return body
        if body not in self._names:
            name = self._names[body] = f"v{len(self)}"
            self._bodies[name] = body
            if sort == BOOL:  # Z3 would flatten a chain of macros, at a quadratic cost
                self._declarations.append(f"(declare-const {name} Bool)(assert (= {name} {body}))")
            else:
                self._declarations.append(f"(define-fun {name} () {sort} {body})")
        return self._names[body]

    def definition(self, term: Smt) -> Smt:
        """What a short name stands for. Any other term stands for itself."""
        return self._bodies.get(term, term)

    def applies(self, *functions: str) -> bool:
        return not self._functions.keys().isdisjoint(functions)

    def apply(self, function: str, sort: str, *args: Smt, sorts: str = "") -> Smt:
        """An uninterpreted function, of integers unless `sorts` says otherwise."""
        domain = sorts or " ".join([INT] * len(args))
        self._functions[function] = f"(declare-fun {function} ({domain}) {sort})"
        return self.define(sort, f"({function} {' '.join(args)})")

    def know(self, name: Smt, *facts: Smt, detail: Detail = Detail.CHEAP) -> Smt:
        """Facts that are true on every path, for any question that involves the named term."""
        self._facts[name].update((fact, detail) for fact in facts if fact != TRUE)
        return name

    def limit(self, name: Smt, low: int, high: int) -> Smt:
        self.note_bounds(name, low, high)
        return self.know(name, le(number(low), name, number(high)))

    def note_bounds(self, name: Smt, low: int, high: int) -> Smt:
        """Remembers bounds that follow from the term's definition, to spare tests for overflow."""
        known = self._bounds.get(name, (low, high))
        self._bounds[name] = max(low, known[0]), min(high, known[1])
        return name

    def bounds(self, term: Smt, default: tuple[int, int]) -> tuple[int, int]:
        value = value_of(term)
        return self._bounds.get(term, default) if value is None else (value, value)

    @property
    def has_costly_facts(self) -> bool:
        return any(Detail.EXACT in facts.values() for facts in self._facts.values())

    def whole_text(self) -> str:
        """All that a solver can be told."""
        return repr((self._functions, self._declarations, dict(self._facts)))

    def text(self, term: Smt, told: set[str], detail: Detail) -> tuple[str, list[str]]:
        """What the term depends on beyond the `told`, which it joins, and the switches in that."""
        pending = _NAME.findall(term)
        switches, positions, facts = [], [], []
        while pending:
            name = pending.pop()
            if name in told:
                continue
            told.add(name)
            if name[0] == "c":
                switches.append(name)
                continue
            positions.append(int(name[1:]))
            about = [fact for fact, level in self._facts.get(name, {}).items() if level <= detail]
            facts += about
            pending += _NAME.findall(" ".join([self._declarations[positions[-1]], *about]))
        functions = [text for name, text in self._functions.items() if name not in told]
        told.update(self._functions)
        declarations = [self._declarations[position] for position in sorted(positions)]
        shared = [*functions, *(f"(declare-const {name} Bool)" for name in switches)]
        return "\n".join([*shared, *declarations, *(f"(assert {f})" for f in facts)]), switches
