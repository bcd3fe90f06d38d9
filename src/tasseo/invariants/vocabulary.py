"""What is spoken of at each point: its terms, and the pairs of them that are worth relating.

The miner and the predictor both work from this, so that labels and predictions line up.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from tasseo.analysis.facts import Facts
from tasseo.invariants import terms
from tasseo.invariants.changes import Changes, LikelyChanges
from tasseo.invariants.derived import derived_terms
from tasseo.invariants.terms import AGGREGATES, Sort, Term
from tasseo.ir.assignment import readable
from tasseo.java.comparability import Cell, Comparability
from tasseo.java.declarations import Unit
from tasseo.java.model import UNKNOWN, VOID, Class, Expr, Loop, Method, Variable
from tasseo.java.points import AT_EXIT, Point, find_points, has_this, instance_state, static_state

# Fields are followed this far from a variable, as in `cur.next.key`, which is Daikon's depth.
FIELD_DEPTH = 2
# Once a point's variables have yielded this many terms, no further field of theirs is followed.
MAX_FOLLOWED = 32
# Variables past this many are left out; a point with more is generated code.
MAX_VARIABLES = 128
# In a class with more fields than this, a method's points speak only of those that it uses.
MAX_SHARED = 32
# Pairs grow as the square of the terms. Those of the simplest terms are kept.
MAX_PAIRS = 600


@dataclass
class Vocabulary:
    observed: list[Term]  # read from the program; an owner comes before what is read from it
    terms: list[Term]  # those that claims are made of, simplest first
    pairs: list[tuple[Term, Term]]  # in the order of `terms`, but with a sequence on the left
    # What the method seems to leave alone, and its `orig`, which is compared with nothing else.
    untouched: dict[Term, Term]


class Vocabularies:
    """A file's points, and the vocabulary of each. `max_shared` stands in for `MAX_SHARED`."""

    def __init__(self, unit: Unit, max_shared: int = MAX_SHARED) -> None:
        self.unit = unit
        self._max_shared = max_shared
        self.points = find_points(unit)
        self._followed: dict[tuple[Class, str], list[Term]] = {}
        self._known: dict[object, Vocabulary] = {}

    @cached_property
    def comparability(self) -> Comparability:
        return Comparability(self.unit)

    @cached_property
    def facts(self) -> Facts:
        return Facts([self.unit], is_trusting=True)

    @cached_property
    def effects(self) -> LikelyChanges:
        return LikelyChanges(self.unit, self.facts, self.comparability)

    def __getitem__(self, point: Point) -> Vocabulary:
        if point.kind == "return" and point.parent is not None:
            point = point.parent
        if point not in self._known:
            self._known[point] = self._build(point)
        return self._known[point]

    def cell(self, term: Term, point: Point) -> Cell:
        """The class of values that the term, or each of its elements, is comparable with."""
        if term.variable is not None:
            return self.comparability.cell(term.variable)
        if not term.args:
            is_result = term.name == "return" and point.method is not None
            return self.comparability.cell(point.method) if is_result and point.method else Cell()
        inner = self.cell(term.args[0], point)
        if term.op == "cells":
            return inner.part("element").part("element")
        if term.op in ("contents", "keys", "size"):
            return inner.part("index" if term.op == "size" else "element")
        return inner

    def may_change(self, term: Term, changes: Changes, point: Point) -> bool:
        if term.variable is not None and term.variable in changes.variables and not term.old:
            return True
        is_view = term.op in ("contents", "keys", "cells", "size") and not term.is_fixed_by_owner
        if is_view and self.cell(term.args[0], point) in changes.containers:
            return True
        return any(self.may_change(arg, changes, point) for arg in term.args)

    def _build(self, point: Point) -> Vocabulary:
        method, loop = point.method, point.statement
        untouched: dict[Term, Term] = {}
        code: list[Expr] = []
        if isinstance(loop, Loop):
            code, observed = loop.expressions, _follow(_loop_variables(point, loop), point.owner)
        elif method is None:
            observed = self._class_terms(point.owner, point.kind)
            code = [each for method in point.owner.methods for each in method.expressions]
        elif point.kind in AT_EXIT:
            code, (observed, untouched) = method.expressions, self._exit_terms(point, method)
        else:
            code, observed = method.expressions, self._entry_terms(method, at_exit=False)
        hidden = set(untouched.values())
        spoken = [term for term in observed if term not in hidden]
        if method and not isinstance(loop, Loop) and (unused := self._unused_fields(method)):
            spoken = [term for term in spoken if not _is_rooted_in(term, unused)]
            kept = set(spoken)
            untouched = {new: old for new, old in untouched.items() if new in kept}
        spoken.sort(key=_depth)
        spoken += derived_terms(spoken, code, point, lambda term: self.cell(term, point))
        return Vocabulary(
            observed, spoken, list(islice(self._pairs(spoken, point), MAX_PAIRS)), untouched
        )

    def _unused_fields(self, method: Method) -> set[Variable]:
        if sum(len(each.fields) for each in method.owner.ancestry()) <= self._max_shared:
            return set()
        shared = self._class_terms(method.owner, "object")
        fields = {
            term.variable for term in shared if term.variable and term.variable.constant is None
        }
        used = {each.variable for each in method.expressions}
        unused = fields - used - self.effects.of_method(method).variables
        return unused if len(fields) > self._max_shared else set()

    def _class_terms(self, class_: Class, kind: str) -> list[Term]:
        """The terms of a class point or an object point, which the class's methods share."""
        if (class_, kind) not in self._followed:
            if kind == "object":
                this = terms.this(class_, class_)
                fields = [terms.field_of(this, each) for each in instance_state(class_, class_)]
                found = [this, *_follow(fields, class_), *self._class_terms(class_, "class")]
            else:
                statics = static_state(class_) if class_.name else []
                found = _follow(map(terms.static, statics), class_)
            self._followed[class_, kind] = found
        return self._followed[class_, kind]

    def _entry_terms(self, method: Method, at_exit: bool) -> list[Term]:
        owner, sees_this = method.owner, has_this(method, at_exit)
        shared = self._class_terms(owner, "object" if sees_this else "class")
        parameters = [terms.local(parameter, old=at_exit) for parameter in method.parameters]
        mentioned = [
            term
            for term in _fields_used(method.expressions, owner)
            if term not in shared and (term.op == "static" or term.root.name != "this")
        ]
        return list(dict.fromkeys(shared + _follow(parameters + mentioned, owner)))

    def _exit_terms(self, point: Point, method: Method) -> tuple[list[Term], dict[Term, Term]]:
        has_result = method.result != VOID and point.kind != "throw"
        result = _follow([terms.result(method.result)] if has_result else [], method.owner)
        is_unfinished = point.kind == "throw" and method.kind == "constructor"
        now = [
            term
            for term in self._entry_terms(method, at_exit=True)
            if not (term.is_fixed_by_owner and term.args[0].old)
            and not (is_unfinished and term.root.name == "this")
        ]
        changes, present = self.effects.of_method(method), {term: term for term in now}
        before, untouched = [], {}
        for term in self._entry_terms(method, at_exit=False):
            old = term.at_entry()
            if old not in present and not (term.variable and term.variable.constant is not None):
                before.append(old)
                if (new := present.get(term)) and not self.may_change(new, changes, point):
                    untouched[new] = old
        return result + now + before, untouched

    def _pairs(self, spoken: list[Term], point: Point) -> Iterator[tuple[Term, Term]]:
        groups: dict[tuple[object, Sort], list[Term]] = defaultdict(list)
        for term in spoken:
            # Nothing unifies `this`, so references of one declared type are compared as well.
            is_object = (
                term.sort is Sort.REFERENCE and term.type.declaration and not term.is_sequence
            )
            cell = self.cell(term, point)
            group = groups[term.type if is_object else cell, term.sort]
            for earlier in group:
                if _are_related(earlier, term):
                    is_turned = term.is_sequence and not earlier.is_sequence
                    yield (term, earlier) if is_turned else (earlier, term)
            group.append(term)


def _is_rooted_in(term: Term, fields: set[Variable]) -> bool:
    return not fields.isdisjoint([each.variable for each in term.walk()])


def _depth(term: Term) -> int:
    """How far a term is from a plain name. A field of `this` counts as one."""
    return term.depth - (term.depth > 0 and term.root.name.endswith("this"))


def _are_related(earlier: Term, later: Term) -> bool:
    """Whether two comparable terms are worth relating. Slices and aggregates pair with few."""
    if earlier.variable and later.variable:
        return earlier.variable.constant is None or later.variable.constant is None
    if later.op == "slice" and earlier.op == "slice":
        return earlier.args[1:] == later.args[1:] or earlier.args[0] != later.args[0]
    if later.op == "slice" and earlier.is_sequence:
        return earlier != later.args[0]
    if later.op in ("slice", *AGGREGATES) or earlier.op in ("slice", *AGGREGATES):
        return earlier.op in ("variable", "static", "field")
    return not ((earlier.is_sequence or later.is_sequence) and "size" in (earlier.op, later.op))


def _follow(roots: Iterable[Term], reader: Class) -> list[Term]:
    """The roots and what can be read through them, nearest first."""
    found: list[Term] = []
    level = list(islice(roots, MAX_VARIABLES))
    for depth in range(FIELD_DEPTH + 1):
        following = []
        for term in level:
            if depth and len(found) >= MAX_FOLLOWED:
                break
            found += [term, *terms.views(term)]
            class_ = term.type.declaration
            if (
                class_
                and not term.type.dimensions
                and depth < FIELD_DEPTH
                and class_.kind != "enum"
            ):
                following += [(term, field) for field in instance_state(class_, reader)]
        level = [terms.field_of(*each) for each in following[:MAX_FOLLOWED]]
    return found


def _field_term(use: Expr, reader: Class) -> Term | None:
    """The term for a static field, or for a field of `this` or of an enclosing instance."""
    variable, receiver = use.variable, use.receiver
    if use.op != "field" or variable is None or variable.owner is None:
        return None
    if variable.role == "static":
        owner = variable.owner
        is_enum_constant = owner.kind == "enum" and variable.type.declaration is owner
        is_plain = owner.name and not is_enum_constant and not isinstance(variable.constant, str)
        return terms.static(variable) if is_plain and reader.can_read(variable) else None
    holder = receiver.type.declaration if receiver and receiver.op == "this" else None
    if holder is None or variable.constant is not None or (receiver and receiver.name == "super"):
        return None
    is_nameable = holder is reader or (holder.name and not holder.is_implicit)
    return terms.field_of(terms.this(holder, reader), variable) if is_nameable else None


def _fields_used(code: list[Expr], reader: Class) -> list[Term]:
    uses: dict[Variable | None, Expr] = {}
    for use in code:
        if use.op == "field" and (use.receiver is None or use.receiver.op == "this"):
            uses.setdefault(use.variable, use)
    return [term for use in uses.values() if (term := _field_term(use, reader))]


def _loop_variables(point: Point, loop: Loop) -> list[Term]:
    """What the loop mentions and can read at the top of its body, in order of first mention."""
    found: dict[Variable, Term | None] = {}
    if loop.item is not None:
        found[loop.item] = terms.local(loop.item)
    for use in loop.expressions:
        variable = use.variable
        if variable is not None and found.get(variable) is None:
            is_readable = readable(loop).get(variable.name) is variable
            found[variable] = (
                terms.local(variable) if is_readable else _field_term(use, point.owner)
            )
    # Of a lambda's untyped parameter we cannot even say whether it may be null.
    return [term for term in found.values() if term and term.name != "_" and term.type != UNKNOWN]
