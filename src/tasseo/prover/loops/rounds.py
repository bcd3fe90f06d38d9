"""One round of a loop, read on its own: what it changes, and by how much."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import Polynomial, expression, polynomial
from tasseo.invariants.terms import Sort, Term
from tasseo.java.model import CHAR, INT, STRING, Expr, Loop, Variable
from tasseo.java.type_names import LISTS
from tasseo.prover.loops import logic
from tasseo.prover.loops.logic import FALSE, TRUE
from tasseo.prover.loops.paths import MAX_PATHS, Path, Walker, landed


def position_of(loop: Loop) -> Term:
    """The index of a for-each's item, which has no name in the code."""
    name = f"item@{loop.node.start_byte}"
    return terms.local(Variable(name, INT, "local"))


def is_position(term: Term) -> bool:
    return term.op == "variable" and "@" in term.name


def start(place: Term) -> Term:
    """Its value when the loop begins. In a loop's guesses, `old` speaks of that time."""
    return place.at_entry()


@dataclass(eq=False)
class Round:
    """The paths from the loop's head, on which each place stands for its value there."""

    loop: Loop
    entries: list[Path]  # those that reach the loop, over the state of the code around it
    guard: list[Term]
    again: list[Path]
    stopping: list[Path]  # where a part of the guard is false
    leaving: list[Path]  # by a jump
    inner: list[Round] = field(default_factory=list)

    @cached_property
    def changed(self) -> list[Term]:
        """The places that outlive a round, and that it may change."""
        found = dict.fromkeys(p for each in self.again for p, v in each.values.items() if p != v)
        return [
            each
            for each in found
            if not logic.symbols(each)
            if each.op != "variable" or each == position_of(self.loop) or self._is_outer(each)
        ]

    def _is_outer(self, local: Term) -> bool:
        variable = self.loop.scope.get(local.name)
        return variable is not None and variable is not self.loop.item

    @cached_property
    def written(self) -> set[Term]:
        """The arrays and lists whose items it writes."""
        own = {write.holder for each in self.again for write in each.writes}
        return own.union(*(each.written for each in self.inner))

    @cached_property
    def moves(self) -> dict[Term, tuple[int, ...]]:
        """For each counter, its step on each path."""
        found = {}
        for place in (each for each in self.changed if each.type.is_integral):
            steps = [logic.gap(each.value(place), place).constant for each in self.again]
            if None not in steps:
                found[place] = tuple(step or 0 for step in steps)
        return found

    def step(self, place: Term) -> int:
        """1 or -1 if it moves by that or else stands still, and otherwise 0."""
        steps = set(self.moves.get(place, ())) - {0}
        return steps.pop() if steps in ({1}, {-1}) else 0

    @cached_property
    def counter(self) -> Term | None:
        """One that counts the rounds."""
        found = [each for each, steps in self.moves.items() if self.step(each) and all(steps)]
        guard = logic.all_of(*self.guard)
        found.sort(key=lambda each: (not logic.mentions(guard, [each]), -self.step(each)))
        return found[0] if found else None

    def passed(self, counter: Term) -> tuple[Term, Term]:
        """The range of the values that the counter has moved on from."""
        if self.step(counter) > 0:
            return start(counter), counter
        return logic.plus(counter, 1), logic.plus(start(counter), 1)

    def at(self, counter: Term, value: Term) -> dict[Term, Term]:
        """The counter and those that keep step with it, as they were when it had that value."""
        found = {counter: value}
        own, distance = self.moves[counter], logic.gap(value, start(counter))
        for other, steps in self.moves.items():
            ratio = max(steps, key=abs) * self.step(counter)
            if other != counter and steps == tuple(ratio * each for each in own):
                found[other] = expression(polynomial(start(other)) + distance.scaled(ratio))
        return found

    def limit(self, counter: Term, test: Term) -> Term | None:
        """The counter's value when this part of the guard stops it."""
        room = logic.slack(test)
        if room is None or not self.step(counter) or room.get((counter,)) != -self.step(counter):
            return None
        value = (room + Polynomial.number(1)).solved(counter)
        found = None if value is None else expression(value)
        return found if found is not None and not logic.mentions(found, self.changed) else None

    def first_value(self, place: Term, entry: Path) -> Term:
        return entry.value(outside(place, entry))

    def seen_from(self, entry: Path, term: Term, now: dict[Term, Term]) -> Term:
        """The term over the state of the code around the loop, given the changed places' values."""
        firsts = {start(each): self.first_value(each, entry) for each in self.changed}
        found = logic.rewritten(term, entry.values | firsts | now)
        return logic.rewritten(found, {p: v for p, v in entry.values.items() if logic.symbols(p)})

    def holds_at_first(self, test: Term) -> bool:
        """Whether that is plain to see."""
        return all(
            self.seen_from(each, test, {p: self.first_value(p, each) for p in self.changed}) == TRUE
            for each in self.entries
        )


def outside(place: Term, entry: Path) -> Term:
    """The same place, for the code around a loop."""
    return replace(place, args=tuple(logic.rewritten(each, entry.values) for each in place.args))


def go_round(
    walker: Walker, loop: Loop, heads: list[Path]
) -> tuple[list[Path], list[Path], list[Path]]:
    """The paths from the head that come back to it, that the guard stops, and that jump out."""
    stopping: list[Path] = []
    going = []
    for path in heads:
        for test in logic.conjuncts(guard_of(walker, loop, path)):
            stopping += path.given(logic.negated(test))
            if not (passing := path.given(test)):
                break
            (path,) = passing
        else:
            going.append(path)
    ends = landed(walker.run([loop.body], going), "continue", loop.labels, is_target=True)
    leaving, again = [each for each in ends if each.jump], [e for e in ends if not e.jump]
    if loop.kind == "do" and loop.condition:
        again, done = walker.split(loop.condition, again)
        leaving += done
    for path in again:
        for update in loop.updates:
            walker.read(update, path)
    return again, stopping, landed(leaving, "break", loop.labels, is_target=True)


def guard_of(walker: Walker, loop: Loop, path: Path) -> Term:
    """For a for-each, this also takes the next item."""
    if loop.items is None or loop.item is None:
        return walker.read(loop.condition, path) if loop.condition and loop.kind != "do" else TRUE
    position, is_text = position_of(loop), _is_letters(loop.items)
    index = path.value(position)
    items = walker.read(loop.items.receiver or loop.items if is_text else loop.items, path)
    if not (is_text or items.type.dimensions or items.type.is_among(LISTS)) or logic.symbols(items):
        path.values[terms.local(loop.item)] = walker.unknown(loop.item.type)
        return walker.unknown(TRUE.type)
    item = _letter(loop.items, items, index) if is_text else logic.element(items, index)
    path.values |= {terms.local(loop.item): item, position: logic.plus(index, 1)}
    return logic.compare(index, "<", logic.size(items))


def _is_letters(items: Expr) -> bool:
    return items.name == "toCharArray" and bool(items.receiver and items.receiver.type == STRING)


def _letter(letters: Expr, text: Term, index: Term) -> Term:
    code = replace(letters, type=CHAR, name="charAt", args=(Expr("unknown", INT),), library=None)
    return Term("call", CHAR, Sort.INTEGER, (text, index), "charAt", code=code)


def read_round(walker: Walker, loop: Loop, entries: list[Path]) -> Round:
    for each in entries if loop.kind == "each" else ():
        each.values[position_of(loop)] = logic.ZERO
    again, stopping, leaving = go_round(walker, loop, [Path()])
    guard = [logic.negated(each.facts[-1]) for each in stopping if each.facts]
    found = Round(loop, entries, guard, again, stopping, leaving)
    for place in found.changed:
        cases = [case for each in found.again for case in _cases(each, place)]
        found.again = cases if len(cases) <= MAX_PATHS else found.again
    return found


def _cases(path: Path, place: Term) -> Iterator[Path]:
    """Reads `m = Math.max(m, x)` and its like as an `if` that may leave `m` alone."""
    choice = _as_choice(path.value(place), place)
    if choice is None:
        yield path
        return
    test, *values = choice
    for condition, value in zip((test, logic.negated(test)), values, strict=True):
        for each in path.given(condition):
            each.values[place] = value
            yield each


def _as_choice(value: Term, place: Term) -> Iterable[Term] | None:
    if value.op == "?:" and place in value.args[1:]:
        return value.args
    if value.op in ("&&", "||") and place in (parts := tree.operands(value, value.op)):
        others = [each for each in parts if each != place]
        if value.op == "&&":
            return logic.all_of(*others), place, FALSE
        return logic.any_of(*others), TRUE, place
    is_extreme = (
        value.op == "call" and value.name in ("min", "max") and value.args[0].name == "Math"
    )
    if is_extreme and place in value.args[1:]:
        other = value.args[2 if value.args[1] == place else 1]
        return logic.compare(other, ">" if value.name == "max" else "<", place), other, place
    return None
