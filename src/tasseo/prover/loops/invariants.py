"""Guessing each loop's invariants, the innermost first, and what is known once it is over."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from tasseo.analysis.facts import Facts
from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import Polynomial, equation, expression, polynomial
from tasseo.invariants.terms import Term
from tasseo.ir.assignment import readable
from tasseo.java.model import INT, Loop, Method
from tasseo.prover.loops import logic
from tasseo.prover.loops.equalities import conserved
from tasseo.prover.loops.logic import TRUE, compare
from tasseo.prover.loops.paths import Path, Walker
from tasseo.prover.loops.rounds import Round, is_position, outside, read_round, start
from tasseo.prover.loops.scanning import about_items, mirrored
from tasseo.prover.loops.sorting import halvings, sortings


@dataclass(eq=False)
class Guessed:
    """Of one loop. They are about its head, and `old` in them speaks of when it began."""

    round: Round
    outer: Guessed | None = None
    equalities: list[Term] = field(default_factory=list)
    bounds: list[Term] = field(default_factory=list)
    others: list[Term] = field(default_factory=list)
    stepping_stones: list[Term] = field(default_factory=list)  # of no interest after the loop
    outcomes: list[Term] = field(default_factory=list)  # true only after it

    @property
    def invariants(self) -> list[Term]:
        found = [*self.equalities, *self.bounds, *self.others, *self.stepping_stones]
        return [each for each in dict.fromkeys(found) if each.op != "constant"]

    def nameable(self, invariant: Term) -> Term | None:
        """The invariant without `old`, if the values at the start have names in the loop."""
        firsts = {
            start(place): self._first_value(place)
            for place in self.round.changed
            if logic.mentions(invariant, [start(place)])
        }
        if None in firsts.values():
            return None
        found = logic.rewritten(invariant, {k: v for k, v in firsts.items() if v is not None})
        if invariant in self.equalities and found.op == "==":
            found = _equation(self.round, logic.gap(*found.args))
        return None if any(each.old or is_position(each) for each in found.walk()) else found

    def _first_value(self, place: Term) -> Term | None:
        round_, entry = self.round, self.round.entries[0]
        values = [round_.first_value(place, each) for each in round_.entries]
        if len(set(values)) == 1 and values[0].op == "constant":
            return values[0]
        locals_ = map(terms.local, readable(round_.loop).values())
        steady = [each for each in locals_ if each not in round_.changed]
        for name in steady:
            if [each.value(name) for each in round_.entries] == values:
                return name
        if len(set(values)) > 1:
            return None
        value = logic.rewritten(
            values[0], self.outer.formulas(round_.changed) if self.outer else {}
        )
        names = {entry.value(each): each for each in steady if entry.value(each).op != "constant"}
        rest = logic.rewritten(value, dict.fromkeys(names, logic.ZERO))
        lost = [*entry.values, *round_.changed, *round_.written, *logic.symbols(rest)]
        return None if logic.mentions(rest, lost) else logic.rewritten(value, names)

    def formulas(self, places: list[Term]) -> dict[Term, Term]:
        """What the equalities say that these places hold."""
        known = filter(None, map(self.nameable, self.equalities))
        return {e.args[0]: e.args[1] for e in known if e.op == "==" and e.args[0] in places}


class Guesser(Walker):
    def __init__(self, facts: Facts, method: Method) -> None:
        super().__init__(facts, method)
        self.loops: list[Guessed] = []
        self._depth = 0
        self.returns = self.run([method.body], [Path()])

    def loop(self, loop: Loop, paths: list[Path]) -> list[Path]:
        if not paths:
            return []
        earlier, self._depth = len(self.loops), self._depth + 1
        guessed = Guessed(round_ := read_round(self, loop, paths))
        self._depth -= 1
        children = [each for each in self.loops[earlier:] if each.outer is None]
        for each in children:
            each.outer = guessed
        round_.inner = [each.round for each in children]
        self.loops.append(guessed)
        guessed.equalities = [_equation(round_, each) for each in conserved(round_)]
        guessed.bounds = list(_bounds(round_, guessed.equalities))
        guessed.stepping_stones += _definitions(round_)
        for sorting in sortings(round_):
            guessed.stepping_stones += sorting.outer
            children[0].stepping_stones += sorting.inner
            guessed.outcomes.append(sorting.result)
        guessed.others = [] if guessed.outcomes else list(about_items(round_))
        for invariants, outcome in halvings(round_):
            guessed.stepping_stones += invariants
            guessed.outcomes.append(outcome)
        ends = [*round_.stopping, *round_.leaving]
        return [
            each for entry in paths for end in ends for each in self._after(guessed, entry, end)
        ]

    def _after(self, guessed: Guessed, entry: Path, end: Path) -> Iterator[Path]:
        round_ = guessed.round
        now = {each: self.unknown(each.type, each.name or "size") for each in round_.changed}

        def seen(term: Term) -> Term:
            return round_.seen_from(entry, term, now)

        path = entry.copy()
        path.jump, path.has_looped = end.jump, True
        path.result = end.result and seen(end.result)
        for place in dict.fromkeys([*round_.changed, *end.values]):
            path.values[outside(place, entry)] = seen(end.value(place))
        written = set(map(seen, round_.written))
        path.writes = [each for each in entry.writes if each.holder not in written]
        facts, bounds, others = list(end.facts), guessed.bounds, guessed.others
        if any(end is each for each in round_.stopping) and facts:
            test = logic.negated(facts[-1])
            others = (
                [*map(mirrored, others), *guessed.outcomes] if logic.is_linear(test) else others
            )
            limits = ((each, round_.limit(each, test)) for each in round_.changed)
            counter, limit = next((each for each in limits if each[1] is not None), (TRUE, None))
            if limit is not None:
                facts = [compare(counter, "==", limit), *facts[:-1]]
                bounds = [each for each in bounds if each.args[:1] != (counter,)]
                # The equalities are wrong if the counter starts past its limit.
                if guessed.equalities and not self._depth:
                    op = "<=" if round_.step(counter) > 0 else ">="
                    facts.append(compare(start(counter), op, limit))
                    yield from entry.given(seen(logic.negated(facts[-1])))
        known = [*facts, *guessed.equalities, *bounds, *others]
        if self._depth:  # there, `old` would speak of the wrong time
            known = [e for e in known if not any(t.old and t.op == "contents" for t in e.walk())]
        yield from path.given(logic.all_of(*map(seen, filter(logic.is_modest, known))))


def _equation(round_: Round, zero: Polynomial[Term]) -> Term:
    subjects = sorted(round_.changed, key=lambda each: each != round_.counter)[::-1]
    return equation(zero, subjects) if zero.atoms else TRUE


def _bounds(round_: Round, equalities: list[Term]) -> Iterator[Term]:
    counter, told = round_.counter, [each.args[0] for each in equalities if each.args]
    for place, steps in round_.moves.items():
        if (min(steps) >= 0 or max(steps) <= 0) and (place == counter or place not in told):
            yield compare(place, ">=" if min(steps) >= 0 else "<=", start(place))
        if counter is not None and not all(steps) and (step := round_.step(place)):
            reach = logic.gap(counter, start(counter)).scaled(round_.step(counter) * step)
            farthest = expression(polynomial(start(place)) + reach)
            yield compare(place, "<=" if step > 0 else ">=", farthest)


def _definitions(round_: Round) -> Iterator[Term]:
    """That a variable is worked out from the others at the end of each round."""
    places = [each for each in round_.changed if each.type.is_integral and each not in round_.moves]
    for place, path in product(places, round_.again):
        names = {path.value(each): each for each in round_.changed if each != place}
        rest = logic.rewritten(path.value(place), dict.fromkeys(names, logic.symbol("", 0, INT)))
        form = logic.rewritten(path.value(place), names)
        is_current = not logic.mentions(rest, round_.changed) and not logic.symbols(form)
        if is_current and form.args and logic.mentions(form, round_.changed):
            yield tree.binary(place, "==", form)
