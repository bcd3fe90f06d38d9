"""What a loop has found out about, or done to, the items that it has passed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tasseo.invariants import expressions as tree
from tasseo.invariants import terms
from tasseo.invariants.polynomials import expression, polynomial
from tasseo.invariants.terms import Sort, Term
from tasseo.java.model import INT, LONG
from tasseo.prover.loops import logic
from tasseo.prover.loops.logic import TRUE, compare, mentions
from tasseo.prover.loops.paths import Path, Write
from tasseo.prover.loops.rounds import Round, start

# The index that a guess is about, until it is quantified.
INDEX = Term("bound", INT, Sort.INTEGER, name="index")

_WEAKER = {"<": "<=", ">": ">="}


def about_items(round_: Round) -> Iterator[Term]:
    for counter in filter(round_.step, round_.changed):
        # Of those that move together, one speaks for all.
        if round_.counter in (None, counter) or counter not in round_.at(round_.counter, INDEX):
            yield from _searched(round_, counter)
            yield from _stored(round_, counter)
    for place in round_.changed:
        if round_.counter and place not in round_.at(round_.counter, INDEX):
            yield from _kept(round_, round_.counter, place)
            yield from _totals(round_, round_.counter, place)


def _every(ends: tuple[Term, Term], body: Term) -> Term:
    return logic.quantified("forall", *ends, INDEX, body)


def _some(ends: tuple[Term, Term], body: Term) -> Term:
    return logic.quantified("exists", *ends, INDEX, body)


def _moving(round_: Round, counter: Term) -> list[Path]:
    return [path for path in round_.again if path.value(counter) != counter]


def _when(
    round_: Round, paths: Iterable[Path], known: dict[Term, Term], kept: Sequence[Term] = ()
) -> list[Term]:
    """What is true of the item at `INDEX` if one of the paths is taken there.

    Other places had other values then, so all that is said is that they had some.
    """
    others = [each for each in round_.changed if each not in known and each not in kept]
    then = {each: logic.symbol(each.name, 0, each.type) for each in others}
    limits = [
        compare(then[each], ">=" if round_.step(each) > 0 else "<=", start(each))
        for each in filter(round_.step, others)
    ]

    def tests(path: Path) -> list[Term]:
        facts = logic.rewritten(logic.all_of(*path.facts), known | then)
        return logic.closed(limits + logic.conjuncts(facts))

    paths = list(paths)
    if all(map(logic.is_linear, logic.either(each.facts for each in paths))):
        return []  # between them, they take every item
    found = logic.either(map(tests, paths))
    return [each for each in found if mentions(each, [INDEX]) and not logic.is_linear(each)]


def _reads_written(round_: Round, test: Term) -> bool:
    return any(found[0] in round_.written for each in test.walk() if (found := logic.indexed(each)))


def _searched(round_: Round, counter: Term) -> Iterator[Term]:
    """Each item so far has let the loop go on."""
    for test in _when(round_, _moving(round_, counter), round_.at(counter, INDEX)):
        if tree.is_quantified(test) or not _reads_written(round_, test):
            yield _every(round_.passed(counter), test)


def _indices(facts: Iterable[Term]) -> Iterator[Term]:
    return (found[1] for fact in facts for each in fact.walk() if (found := logic.indexed(each)))


def _kept(round_: Round, counter: Term, place: Term) -> Iterator[Term]:
    """For a flag, a count, a best item or its index: why it was or was not changed."""
    known, ends = round_.at(counter, INDEX), round_.passed(counter)
    setting = _moving(round_, place)
    keeping = [path for path in round_.again if path not in setting]
    is_flag = place.sort is Sort.BOOLEAN
    tests = _when(round_, keeping, known, [place]) if keeping else []
    if is_flag:
        tests = [logic.rewritten(each, {place: start(place)}) for each in tests]
    tests = [each for each in tests if not _reads_written(round_, each) or round_.inner]
    before = logic.plus(start(counter), -round_.step(counter))
    # A search for the best often starts with the first item, and goes on from the second.
    wider = (before, ends[1]) if round_.step(counter) > 0 else (ends[0], logic.plus(before, 1))

    def covers_first(test: Term) -> bool:
        return round_.holds_at_first(logic.rewritten(test, {INDEX: before}))

    for test in map(_weakened, (each for each in tests if mentions(each, [place]))):
        if place not in round_.moves:
            yield _every(wider if covers_first(test) else ends, test)
    values = list(dict.fromkeys(logic.rewritten(each.value(place), known) for each in setting))
    is_same = compare(place, "==", start(place))
    is_index = values == [INDEX]
    if plain := [each for each in tests if not mentions(each, [place])]:
        is_told = is_flag or is_index or bool(round_.step(place))
        yield (logic.iff if is_told else logic.implies)(is_same, _every(ends, logic.all_of(*plain)))
    if is_index:
        yield from _about_index(round_, counter, place, bool(plain))
    elif len(values) == 1 and mentions(values[0], [INDEX]) and keeping:
        is_taken = compare(place, "==", values[0])
        if not mentions(values[0], round_.changed) and not logic.symbols(values[0]):
            some = _some(wider if covers_first(is_taken) else ends, is_taken)
            yield some if covers_first(is_taken) else logic.any_of(is_same, some)


def _totals(round_: Round, counter: Term, place: Term) -> Iterator[Term]:
    """For a place that items are added to, multiplied into or counted in."""
    known, setting = round_.at(counter, INDEX), _moving(round_, place)
    values = {logic.rewritten(each.value(place), known) for each in setting}
    if len(values) != 1 or place.type not in (INT, LONG):
        return
    (value,), is_always = values, len(setting) == len(round_.again)
    test = TRUE if is_always else logic.all_of(*_when(round_, setting, known))
    is_product = value.op == "*" and place in value.args
    item = expression(logic.gap(value, place))
    if value.op in ("+", "*") and place in value.args:
        item = value.args[1] if value.args[0] == place else value.args[0]
    if item.text == "1" and test != TRUE:
        name, item = "num_of", test
    else:
        name = "product" if is_product else "sum"
        item = tree.cast(item, LONG) if place.type == LONG and item.type != LONG else item
        item = item if test == TRUE else tree.conditional(test, item, tree.neutral(name, INT))
    # A sum of the index itself has a closed form, which is among the equalities.
    has_form = name == "sum" and all(map(logic.is_name, polynomial(item).atoms))
    is_told = (is_always or test != TRUE) and not tree.is_quantified(item) and not has_form
    is_steady = not mentions(item, round_.changed) and not _reads_written(round_, item)
    if is_told and is_steady and mentions(item, [INDEX]):
        total = logic.quantified(name, *round_.passed(counter), INDEX, item)
        yield tree.binary(place, "==", tree.binary(start(place), "*" if is_product else "+", total))


def _weakened(test: Term) -> Term:
    """The best item so far is not better than itself."""
    if test.op in _WEAKER:
        return tree.binary(test.args[0], _WEAKER[test.op], test.args[1])
    return test


def _about_index(round_: Round, counter: Term, index: Term, is_last_match: bool) -> Iterator[Term]:
    known, (first, stop) = round_.at(counter, INDEX), round_.passed(counter)
    is_unset = compare(index, "==", start(index))
    low, high = compare(start(index), "<=", index), compare(index, "<", stop)
    if round_.step(counter) > 0 and round_.holds_at_first(compare(index, "<=", counter)):
        yield low
        yield high if round_.holds_at_first(high) else logic.any_of(is_unset, high)
    else:
        yield logic.any_of(is_unset, logic.all_of(compare(first, "<=", index), high))
    if is_last_match:
        matches = logic.all_of(*_when(round_, _moving(round_, index), known))
        later = (logic.plus(index, 1), stop) if round_.step(counter) > 0 else (first, index)
        yield logic.any_of(is_unset, logic.rewritten(matches, {INDEX: index}))
        yield logic.any_of(is_unset, _every(later, logic.negated(matches)))


def _stored(round_: Round, counter: Term) -> Iterator[Term]:
    """What the items that the counter has passed were set to."""
    known, moving = round_.at(counter, INDEX), _moving(round_, counter)
    writes = dict.fromkeys(each for path in moving for each in path.writes)
    indices = {each: logic.rewritten(each.at, known) for each in writes}
    own = [each for each in writes if mentions(indices[each], [INDEX]) and not logic.symbols(*each)]
    needs_frame = set()
    for write in own:
        rivals = [indices[each] for each in own if each.holder == write.holder]
        if any(logic.gap(each, indices[write]).constant for each in rivals):
            continue  # a later round writes there again
        paths = [each for each in moving if write in each.writes]
        item = logic.element(write.holder, indices[write])
        value = logic.rewritten(write.value, known)
        if mentions(value, round_.changed):  # as when a filter keeps some items
            tests = _when(round_, (each.rewritten({write.value: item}) for each in paths), known)
            claim = logic.all_of(*tests)
        else:
            tests = _when(round_, paths, known) if len(paths) < len(moving) else []
            test, value = (
                _before(round_, counter, write, item, e) for e in (logic.all_of(*tests), value)
            )
            if len(rivals) == 1 and mentions(test, [was := _old(write.holder, indices[write])]):
                test, value = TRUE, tree.conditional(test, value, was)
            claim = logic.implies(test, compare(item, "==", value))
        if claim != TRUE and not mentions(claim, round_.changed):
            yield _every(round_.passed(counter), claim)
            needs_frame |= {
                each.args[0] for each in claim.walk() if each.op == "contents" and each.old
            }
    for holder in sorted(needs_frame, key=str):
        if stores := [each for each in own if each.holder == holder]:
            yield from _untouched(round_, counter, stores)


def _before(round_: Round, counter: Term, write: Write, item: Term, term: Term) -> Term:
    """Reads the written array as it was at the start, but where earlier rounds have been."""
    direction = _direction(round_, counter, write)
    changes = {}
    for each in term.walk():
        if each.op == "element" and each.args[0] == item.args[0]:
            ahead = logic.gap(each.args[1], item.args[1]).constant or 0
            if ahead * direction >= 0:
                changes[each] = _old(write.holder, each.args[1])
    return logic.rewritten(term, changes)


def _old(holder: Term, index: Term) -> Term:
    return terms.element(replace(logic.contents(holder), old=True), index)


def _direction(round_: Round, counter: Term, write: Write) -> int:
    index = logic.rewritten(write.at, round_.at(counter, INDEX))
    return logic.gap(index, logic.ZERO).get((INDEX,), 0) * round_.step(counter)


def _untouched(round_: Round, counter: Term, writes: list[Write]) -> Iterator[Term]:
    holder = writes[0].holder
    fronts = {_direction(round_, counter, each): each.at for each in writes}
    if fronts.keys() <= {1, -1}:
        first, size = fronts.get(1, logic.ZERO), logic.size(holder)
        stop = logic.plus(fronts[-1], 1) if -1 in fronts else size
        is_same = compare(logic.element(holder, INDEX), "==", _old(holder, INDEX))
        is_inside = logic.all_of(compare(first, ">=", logic.ZERO), compare(stop, "<=", size))
        if round_.holds_at_first(is_inside):
            yield _every((first, stop), is_same)
        else:
            ahead = [compare(INDEX, ">=" if way > 0 else "<=", at) for way, at in fronts.items()]
            yield _every((logic.ZERO, size), logic.implies(logic.all_of(*ahead), is_same))


def mirrored(guess: Term) -> Term:
    """Two indices that run towards each other have covered everything, once they meet."""
    if guess.op != "forall":
        return guess
    variable, (first, _), body = guess.args[0], guess.args[1].args, guess.args[2]
    slopes = {logic.gap(each, logic.ZERO).get((variable,)): each for each in _indices([body])}
    holders = {found[0] for each in body.walk() if (found := logic.indexed(each))}
    if slopes.keys() != {1, -1} or slopes[1] != variable or len(holders) > 1:
        return guess
    if next(_indices([body])) != variable and any(each.old for each in body.walk() if each.args):
        return TRUE  # the other half of a swap says the same
    stop = logic.plus(logic.rewritten(slopes[-1], {variable: first}), 1)
    return logic.quantified("forall", first, stop, variable, body)
