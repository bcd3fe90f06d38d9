"""The claims that a site's rows suggest. Each is only a guess, until a search fails to break it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from tasseo.inference import building
from tasseo.inference.building import negation, weight
from tasseo.inference.conditions import Condition, Truths, conditions, is_of_result
from tasseo.inference.table import Array, Table
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants import expressions as tree
from tasseo.invariants.expressions import binary
from tasseo.invariants.terms import Sort, Term, shift
from tasseo.java.literals import promoted
from tasseo.java.model import INT, LONG, OBJECT, STRING, Type
from tasseo.java.subtypes import is_subclass
from tasseo.java.type_names import BOXES

# A condition must hold on this many different rows for anything to be guessed under it.
MIN_ROWS = 3
# An output must take this many values for a formula to explain it: of one term, and of two.
_MIN_VALUES = 2, 4
# Pairs are made of this many of the lightest terms.
_MAX_PAIRED = 16
# A claim must fail on this share of the rows that its condition leaves out. If it fails only on a
# few, the condition has just dodged the counterexamples that happen to have been found.
_MIN_CONTRAST = 0.2
_MAX_PER_OUTPUT = 7
_MAX_LINE_WEIGHT = 30
# A bound by a heavier term is seldom more than a true accident of arithmetic.
_MAX_LIMIT_WEIGHT = 3


@dataclass(frozen=True)
class Guess:
    """That the conclusion holds at each exit where the premise does. Or, if it names an exception,
    that the method throws that when the premise holds on entry.
    """

    premise: Term | None
    conclusion: Term | None
    exception: str | None = None

    @property
    def claim(self) -> Term:
        assert self.conclusion is not None
        return binary(self.premise, "==>", self.conclusion) if self.premise else self.conclusion


def guesses(vocabulary: Vocabulary, table: Table) -> list[Guess]:
    found = list(_exceptions(vocabulary, table))
    returned = table.returned()
    if len(returned):
        with np.errstate(all="ignore"):
            claims = _Miner(vocabulary, returned).guesses()
            found += (
                Guess(each.premise, building.plainer(each.conclusion))
                for each in claims
                if each.conclusion and weight(each.claim) <= _MAX_LINE_WEIGHT
            )
    return list(dict.fromkeys(found))


def _exceptions(vocabulary: Vocabulary, table: Table) -> Iterator[Guess]:
    """The code's own guards first. Then, for what they leave unexplained, any single test."""
    truths, threw = Truths(vocabulary, table), table.endings > 0
    left = threw.copy()
    tests = [
        (tree.all_of(*path[start:]), name)
        for path, name in vocabulary.reading.guards
        for start in reversed(range(len(path)))
    ]
    guards = len(tests)
    tests += [(each, name) for each in truths.literals for name in table.exceptions]
    for position, (test, name) in enumerate(tests):
        truth = truths.of(test)
        if truth is None or name not in table.exceptions or name not in vocabulary.exceptions:
            continue
        explained = truth[0] & left & (table.endings == table.exceptions.index(name) + 1)
        # A test that is no guard may be true by chance, in a call that fails for another reason.
        is_cause = position < guards or (explained == (truth[0] & left)).all()
        if is_cause and explained.any() and not (truth[0] & ~threw).any():
            left &= ~explained
            yield Guess(test, None, name)


@dataclass
class _Option:
    """Something that may be said of an output, and the rows of which it is true."""

    rows: Array
    build: Callable[[], Term]
    is_telling: Callable[[Array], bool] = lambda rows: True  # of the rows that a condition picks


class _Miner:
    def __init__(self, vocabulary: Vocabulary, table: Table) -> None:
        self._vocabulary, self._table = vocabulary, table
        self._conditions = conditions(vocabulary, table)
        self._wide = [e for e in self._conditions if e.size >= MIN_ROWS or e.term is None]
        self._picks = np.array([each.rows for each in self._wide], np.float32)

    def _sampled(self, found: Sequence[Term]) -> list[Term]:
        return [e for e in found if e in self._table and self._table.defined(e).any()]

    def guesses(self) -> Iterator[Guess]:
        inputs = self._sampled(self._vocabulary.inputs)
        outputs = [each for each in self._sampled(self._vocabulary.outputs) if each not in inputs]
        result = next((each for each in outputs if each.name == "return"), None)
        if result is not None and self._is_stuck(result):
            outputs = [each for each in outputs if not _is_of_result(each)]
        for at, output in enumerate(outputs):
            # The result is explained by the new state too, and each part of that by earlier ones.
            is_result = _is_of_result(output)
            others = [e for e in outputs if not _is_of_result(e)] if is_result else []
            others += [e for e in outputs[:at] if _is_of_result(e) == is_result]
            pool = [e for e in (*inputs, *others) if _may_explain(e, output)]
            if (before := self._vocabulary.before(output)) in inputs:
                if self._is_unchanged(output, before):  # which a frame says once for all
                    continue
                pool.sort(key=lambda each: each != before)
            if output.sort is Sort.BOOLEAN:
                found = self._of_truth(output, pool, is_fact=False)
            elif output.sort.is_number:
                found = self._of_number(output, self._distinct(pool, output.sort))
            else:
                found = self._of_object(output, [e for e in pool if _is_object(e)])
            yield from list(found)[:_MAX_PER_OUTPUT]
        for fact in self._sampled(self._vocabulary.facts):
            if self._has_elements(fact):
                yield from self._of_truth(fact, [], is_fact=True)

    def _has_elements(self, fact: Term) -> bool:
        """Anything is true of all the elements of a list that is nearly always empty."""
        is_ranged = fact.op == "forall" and fact.args[1].op == "range"
        count = fact.args[1].args[1] if is_ranged else None
        if count is None or count not in self._table:
            return True
        return int((self._table.raw(count) >= MIN_ROWS).sum()) >= MIN_ROWS

    def _is_stuck(self, result: Term) -> bool:
        """If it had only one value, either a proof says so or the search has missed a case."""
        return len(np.unique(self._table.states(result))) == 1

    def _is_unchanged(self, output: Term, before: Term) -> bool:
        read = self._table.equalities if _is_object(output) else self._table.raw
        return bool((read(output) == read(before)).all())

    def _distinct(self, pool: list[Term], sort: Sort) -> list[Term]:
        """The numbers, the lightest first, less those that always equal a lighter one."""
        found: dict[bytes, Term] = {}
        for each in sorted((each for each in pool if each.sort is sort), key=weight):
            found.setdefault(self._table.raw(each).tobytes(), each)
        return list(found.values())

    def _widest(
        self, options: Sequence[_Option], subject: Term, covered: list[Condition]
    ) -> Iterator[tuple[Condition, Term]]:
        """Under each condition that no wider one has served, the first option that holds."""
        if not options:
            return
        misses = (~np.array([each.rows for each in options])).astype(np.float32) @ self._picks.T
        everywhere = misses[:, 0]
        for at, condition in enumerate(self._wide):
            if any(condition.implies(each) for each in covered) or _is_circular(condition, subject):
                continue
            outside = len(self._table) - condition.size
            is_apt = (misses[:, at] == 0) & (everywhere >= _MIN_CONTRAST * outside)
            holding = (options[number] for number in np.flatnonzero(is_apt).tolist())
            if option := next((each for each in holding if each.is_telling(condition.rows)), None):
                covered.append(condition)
                yield condition, option.build()

    def _of_truth(self, output: Term, pool: list[Term], is_fact: bool) -> Iterator[Guess]:
        raw = self._table.raw(output)
        yes, no = raw == 1, raw == 0
        if not is_fact and yes.any() and no.any() and (yes | no).all():
            alike = [
                c.term for c in self._wide if (c.rows == yes).all() and not _is_circular(c, output)
            ]
            for other in (each for each in pool if each.sort is Sort.BOOLEAN):
                theirs = self._table.raw(other)
                if (theirs == raw).all():
                    alike.append(other)
                if (theirs == 1 - raw).all():
                    alike.append(negation(other))
            best = sorted(dict.fromkeys(filter(None, alike)), key=weight)[:2]
            yield from (Guess(None, binary(output, "<==>", each)) for each in best)
            if best:
                return
        options = [_Option(yes, lambda: output)]
        if not is_fact:
            options.append(_Option(no, lambda: negation(output)))
        for option in options:
            for condition, conclusion in list(self._widest([option], output, []))[:2]:
                yield Guess(condition.term, conclusion)

    def _of_object(self, output: Term, pool: list[Term]) -> Iterator[Guess]:
        table, test = self._table, building.is_null(output)
        defined, null = table.defined(output), table.is_null(output)
        options = [_Option(null, lambda: test)]
        for other in sorted(pool, key=weight):
            both = defined & table.defined(other)
            telling = self._varies(output, 1 if _is_fixed(other) else _MIN_VALUES[0])
            if _has_identity(output.type, other.type):
                same = both & (table.identities(output) == table.identities(other))
                options.append(_Option(same, partial(binary, output, "==", other), telling))
            equal = both & (table.equalities(output) == table.equalities(other))
            options.append(_Option(equal, partial(building.equal, output, other), telling))
        covered: list[Condition] = []
        for condition, conclusion in self._widest(options, output, covered):
            is_exact = conclusion is test and (condition.rows == null).all() and defined.all()
            if is_exact and condition.term:
                yield Guess(None, binary(test, "<==>", condition.term))
                covered.append(Condition(None, ~null))
            else:
                yield Guess(condition.term, conclusion)
        present = _Option(defined & ~null, lambda: negation(test))
        for condition, conclusion in list(self._widest([present], output, covered))[:1]:
            is_state = condition.term is None and not _is_of_result(output)
            if is_state or output.op == "variable":
                yield Guess(condition.term, conclusion)

    def _varies(self, output: Term, count: int, *operands: Term) -> Callable[[Array], bool]:
        def varies(rows: Array) -> bool:
            states = self._table.states
            is_moving = all(len(np.unique(states(each)[rows])) > 1 for each in operands)
            return is_moving and len(np.unique(states(output)[rows])) >= count

        return varies

    def _of_number(self, output: Term, pool: list[Term]) -> Iterator[Guess]:
        covered: list[Condition] = []
        cases = list(self._widest(list(self._equations(output, pool)), output, covered))
        for (one, first), (other, second) in combinations(cases, 2):
            if one.term and other.term and (one.rows != other.rows).all():
                if (weight(other.term), other.term.op == "!=") < (
                    weight(one.term),
                    one.term.op == "!=",
                ):
                    (one, first), (other, second) = (other, second), (one, first)
                assert one.term is not None
                choice = tree.conditional(one.term, first.args[1], second.args[1])
                yield Guess(None, binary(output, "==", choice))
                break
        yield from (Guess(condition.term, equation) for condition, equation in cases)
        if not any(condition.term is None for condition in covered):
            yield from self._bounds(output, pool, covered)

    def _equations(self, output: Term, pool: list[Term]) -> Iterator[_Option]:
        table = self._table
        own, defined = table.numbers(output), table.defined(output)

        def option(values: Array, build: Callable[[], Term], *operands: Term) -> _Option:
            rows = defined & (own == values)
            for each in operands:
                rows &= table.defined(each)
            needed = _MIN_VALUES[len(operands) - 1] if operands else 1
            telling = self._varies(output, needed, *operands)
            return _Option(rows, lambda: binary(output, "==", build()), telling)

        seen = set(own[defined].tolist())
        for value, named in self._vocabulary.constants.items():
            if value in seen:
                yield option(np.array(value), lambda named=named: named)  # type: ignore[misc]
        for each in pool:
            yield option(table.numbers(each), lambda each=each: each, each)  # type: ignore[misc]
        if output.sort is not Sort.INTEGER:
            return
        plain = [each for each in pool if each.type in (INT, LONG)][:_MAX_PAIRED]
        for each in plain:
            for step in (1, -1):
                values = _wrapped(table.raw(each) + step, each.type)
                yield option(values, partial(shift, each, step), each)
            yield option(_wrapped(-table.raw(each), each.type), partial(tree.negative, each), each)
        pairs = sorted(combinations(plain, 2), key=lambda pair: sum(map(weight, pair)))
        for a, b in pairs:
            x, y, type_ = table.raw(a), table.raw(b), promoted(a.type, b.type)
            a, b, x, y = (b, a, y, x) if b.old and not a.old else (a, b, x, y)
            yield option(_wrapped(x + y, type_), partial(binary, a, "+", b), a, b)
            yield option(_wrapped(x - y, type_), partial(binary, a, "-", b), a, b)
            yield option(_wrapped(y - x, type_), partial(binary, b, "-", a), a, b)
            yield option(_wrapped(x * y, type_), partial(binary, a, "*", b), a, b)
            for name, values in (("min", np.minimum(x, y)), ("max", np.maximum(x, y))):
                yield option(values, partial(building.function, "Math", name, type_, a, b), a, b)

    def _bounds(self, output: Term, pool: list[Term], covered: list[Condition]) -> Iterator[Guess]:
        """Only limits that are met: one that is never touched is most likely an accident."""
        table = self._table
        own, defined = table.numbers(output), table.defined(output)

        def option(limit: Term, values: Array, op: str) -> _Option:
            is_fixed = limit.op == "constant"
            rows = defined & (own >= values if op[0] == ">" else own <= values)
            rows &= is_fixed or table.defined(limit)
            edge = values if len(op) == 2 else values + (1 if op == ">" else -1)
            rows &= len(op) == 2 or own != values

            def is_met(picked: Array) -> bool:
                met = len(np.unique(own[picked & (own == edge)])) >= (1 if is_fixed else 3)
                return met and len(np.unique(own[picked & (own != edge)])) >= 3

            return _Option(rows, partial(binary, output, op, limit), is_met)

        seen = set(own[defined].tolist())
        constants = [(k, np.array(v)) for v, k in self._vocabulary.constants.items() if v in seen]
        is_size = building.is_size(output.args[2] if output.op == "fold" else output)
        for op in (">=", "<="):
            fixed = [option(*each, op) for each in constants if not (is_size and each[1] == 0)]
            for condition, bound in list(self._widest(fixed, output, list(covered)))[:1]:
                yield Guess(condition.term, bound)
        for each in (each for each in pool[:_MAX_PAIRED] if weight(each) <= _MAX_LIMIT_WEIGHT):
            ops = (">", ">=", "<", "<=") if output.sort is Sort.INTEGER else (">=", "<=")
            options = [option(each, table.numbers(each), op) for op in ops]
            for condition, bound in list(self._widest(options, output, list(covered)))[:1]:
                is_guard = (condition.rows == (defined & table.defined(each))).all()
                if condition.term is None or is_guard:
                    yield Guess(condition.term, bound)


def _wrapped(values: Array, type_: Type) -> Array:
    return values.astype(np.int32) if type_ == INT else values


def _is_of_result(term: Term) -> bool:
    return any(each.name == "return" for each in term.walk())


def _may_explain(term: Term, output: Term) -> bool:
    return output not in term.walk() or term.old


def _is_circular(condition: Condition, subject: Term) -> bool:
    """Whether the condition is a test of the very value that is to be explained."""
    if condition.term is None:
        return False
    return subject in condition.term.walk() and (
        subject.name != "return" or is_of_result(condition)
    )


def _is_object(term: Term) -> bool:
    return term.sort in (Sort.REFERENCE, Sort.TEXT)


def _is_fixed(term: Term) -> bool:
    return term.op in ("constant", "static") or term.is_this


def _has_identity(one: Type, other: Type) -> bool:
    """Whether `==` compiles for the two types, and is what a reader would compare them by."""
    is_value = any(each == STRING or each.is_among(BOXES) for each in (one, other))
    is_related = is_subclass(one, other) or is_subclass(other, one) or OBJECT in (one, other)
    return (
        bool(is_related)
        and not is_value
        and (one.arguments == other.arguments or not one.arguments or not other.arguments)
    )
