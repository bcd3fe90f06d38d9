"""What to say of a method's result and of the state that it leaves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tasseo.analysis.immutables import is_immutable
from tasseo.analysis.jdk_calls import is_collection
from tasseo.java.members import methods_named
from tasseo.java.model import BOOLEAN, INT, OBJECT, VOID, Method, Type, Variable
from tasseo.java.subtypes import class_of
from tasseo.java.type_names import BOXES, LISTS, MAPS
from tasseo.proposer import forms, library
from tasseo.proposer.forms import FALSE, NONE, ONE, TRUE, ZERO, Callee, Form, make, not_, now
from tasseo.proposer.spelling import Speller, UnsayableError
from tasseo.proposer.state import State, is_fresh, place_of, zero_of

# A value that chooses among several is written as one expression if that is no longer than this.
MAX_CHOICE = 220
# A value with more cases than this gets no line for each.
MAX_CASES = 5
# Objects that the method made are described to this depth.
MAX_DEPTH = 2
# Of a copy that takes over more fields than this, only the fields that differ are told.
MAX_COPIED = 3
# Within another value, a field's new value is replaced by the field if it is larger than this.
MIN_NAMED = 3
# A larger condition is not written a second time where the result tells the case.
MAX_REPEATED = 4

NOTHING = Form("nothing", BOOLEAN)


class Statement(NamedTuple):
    """`guard ==> claim`. It is worth saying only if the `better` claim does not hold."""

    guard: Form
    claim: Form
    better: Form | None = None


class Postconditions:
    def __init__(self, method: Method, final: State, speller: Speller) -> None:
        self._method, self._final, self._speller = method, final, speller
        self._result = Form("result", method.result)
        is_building = method.kind == "constructor"
        self._changes = {
            place: value
            for place in final.heap
            if (value := final.at(place)) != place and not is_fresh(place)
        }
        own = {p: final.at(p) for p in final.heap if is_building and p.args[:1] == (final.result,)}
        self._names = {
            value: now(place)
            for place, value in (self._changes | own).items()
            if place.op == "field" and place.args[0].ref in (None, "this")
            if value.op == "unknown" or (value.size > MIN_NAMED and value.op != "?:")
        }

    def statements(self) -> Iterator[Statement]:
        method, final = self._method, self._final
        if method.kind == "constructor":
            found = list(self._made(final.result, final.result, 0))
        elif method.result != VOID and not self._is_routine():
            found = list(self._about(self._result, final.result.substituted(self._names), 0))
        else:
            found = []
        for place, value in self._changes.items():
            if not self._is_at_hand(place):
                continue
            about = self._held(place.args[0], value) if place.op == "contents" else None
            for each in about or self._about(now(place), self._named(value), 0, unchanged=place):
                found.append(each._replace(guard=self._by_result(each.guard)))
        if self._changes and not final.lost and method.kind == "method":
            guard = forms.and_(*(_keeping(*each) for each in self._changes.items()))
            if guard != TRUE:
                found.append(Statement(self._by_result(guard), NOTHING))
        for guard, claim, better in found:
            guard = forms.surely(self._speller.scrubbed(guard))
            is_plain = not any(e.op == "?:" and e.type != BOOLEAN for e in guard.walk())
            if is_plain and guard != FALSE and (claim is NOTHING or self._speller.can_say(claim)):
                yield Statement(guard, claim, better)

    def frame(self) -> list[str] | None:
        """The places that it changes, if there are some, and the object has others too."""
        method, final = self._method, self._final
        if final.lost or not self._changes or method.kind != "method":
            return None
        places = {}
        for place in self._changes:
            while place not in places:
                with suppress(UnsayableError):
                    places[place] = self._speller.place(place)
                    break
                if place.op not in ("field", "contents", "element", "call") or not place.args:
                    return None
                place = place.args[0]
        outermost = [p for p in places if not any(e in places for a in p.args for e in a.walk())]
        fields = [
            f for c in method.owner.ancestry() for f in c.fields.values() if f.role == "field"
        ]
        mutable = {f for f in fields if "final" not in f.modifiers or is_collection(f.type)}
        mutable |= {each for each in fields if each.type.dimensions}
        is_news = not method.is_static and mutable - {each.ref for each in outermost}
        return [places[p] for p in outermost] if is_news and "this" not in places.values() else None

    def _is_at_hand(self, place: Form) -> bool:
        """Whether its owner keeps its name. The links between nodes are no contract."""
        owners = [each for owner in place.args for each in owner.walk()]
        return not any(each in self._changes or each.op == "call" for each in owners)

    def _is_routine(self) -> bool:
        """A getter needs no contract, and any hash will do."""
        method, value = self._method, self._final.result
        is_bare = method.body is not None and len(method.body.statements) == 1
        is_getter = value.op == "field" and value.args[0].op == "this" and is_bare
        is_getter &= not self._changes
        return is_getter or method.signature == "hashCode()"

    def _named(self, value: Form) -> Form:
        return value.substituted({v: name for v, name in self._names.items() if v != value})

    def _by_result(self, guard: Form) -> Form:
        """The same condition in terms of the result, if that tells the cases apart."""
        value, result = self._final.result, self._result
        if guard.op == "constant" or result.type == VOID:
            return guard
        tests = {result: value} if result.type == BOOLEAN else {}
        for leaf in filter(forms.is_fixed, value.leaves[:MAX_CASES]):
            if leaf == NONE or all(map(forms.is_fixed, value.leaves)):
                tests[forms.compare(result, "==", leaf)] = forms.compare(value, "==", leaf)
        for named, test in tests.items():
            for one, other in ((named, test), (not_(named), not_(test))):
                if forms.is_equivalent(guard, other):
                    return one
        return guard

    def _about(
        self, subject: Form, value: Form, depth: int, unchanged: Form | None = None
    ) -> Iterator[Statement]:
        value = self._speller.scrubbed(value)
        leaves = value.leaves
        if subject.type == BOOLEAN and unchanged not in leaves:
            yield from _about_truth(subject, value)
            return
        is_plain = not (value.is_opaque or any(e.op in ("new", "optional") for e in leaves))
        is_one = len(leaves) == 1 or (
            is_plain and unchanged not in leaves and NONE not in leaves and self._is_short(value)
        )
        if is_plain and is_one:
            yield from _equal(subject, value)
            return
        guards: dict[tuple[Form, Form | None], dict[Form, Form]] = defaultdict(dict)
        for leaf in leaves if len(leaves) <= MAX_CASES else ():
            if leaf != unchanged:
                for guard, claim, better in self._about_leaf(subject, leaf, depth):
                    guards[claim, better][leaf] = guard
        found = [Statement(_among(value, cases), *key) for key, cases in guards.items()]
        if any(each.op == "this" for each in leaves):  # which it returns when no copy is needed
            found += [
                Statement(TRUE, *key)
                for key, cases in guards.items()
                if all(each.op == "new" for each in cases)
            ]
        test = _presence(subject, leaves)
        told = next((each.guard for each in found if each.claim == not_(test)), TRUE)
        if told == TRUE or told.is_opaque or unchanged is not None:
            yield from found
            return
        is_null = test.op == "!="
        exact = Form("<==>", BOOLEAN, (not_(test), told) if is_null else (test, not_(told)))
        yield Statement(TRUE, exact)
        for each in found:
            if each.claim in (test, not_(test)):
                yield each._replace(better=exact)
            else:
                is_rest = forms.is_equivalent(each.guard, not_(told)) and told.size > MAX_REPEATED
                yield each._replace(guard=test) if is_rest else each

    def _is_short(self, value: Form) -> bool:
        return self._speller.can_say(value) and len(self._speller.text(value)) <= MAX_CHOICE

    def _about_leaf(self, subject: Form, leaf: Form, depth: int) -> Iterator[Statement]:
        if leaf.op == "new" and leaf.ref != "this":
            if depth < MAX_DEPTH:
                yield from self._made(subject, leaf, depth)
        elif leaf.op == "optional" and leaf.ref == "ofNullable":
            held = subject.type.arguments[0] if subject.type.arguments else OBJECT
            item = now(forms.call(held, subject, "orElse", NONE))
            yield from self._about(item, leaf.args[0], depth)
        elif leaf.op == "optional":
            is_present = now(forms.call(BOOLEAN, subject, "isPresent"))
            yield Statement(TRUE, is_present if leaf.args else not_(is_present))
            if leaf.args and subject.type.name == "Optional":
                item = now(forms.call(leaf.args[0].type, subject, "get"))
                yield from self._about(item, leaf.args[0], depth)
        elif not leaf.is_opaque:
            yield from _equal(subject, leaf)

    def _made(self, subject: Form, made: Form, depth: int) -> Iterator[Statement]:
        final, is_own = self._final, made.ref == "this"
        if made.type.dimensions and made.note is not None:
            length = make("length", INT, subject)
            yield from self._about(now(length), made.note.substituted(self._names), depth)
        places = [each for each in final.heap if each.args[:1] == (made,)]
        copied = [each for each in places if _is_own_field(final.at(each), each.ref)]
        for place in (each for each in places if len(copied) <= MAX_COPIED or each not in copied):
            value = final.at(place)
            if place.op == "contents":
                yield from self._held(subject, value)
            elif depth and value == zero_of(place.type):
                continue  # of an object that is only stored, what is left unset is no news
            elif _has_field(subject.type, place.ref):  # and not only the class behind it
                value = self._named(value) if is_own else value.substituted(self._names)
                yield from self._about(now(place_of(place.ref, subject)), value, depth + 1)

    def _held(self, container: Form, contents: Form) -> Iterator[Statement]:
        """What has become of an array's or a collection's elements."""
        cases = [each for each in contents.leaves if each.op == "changed"]
        guards: dict[Form, dict[Form, Form]] = defaultdict(dict)
        for leaf in cases if len(cases) <= MAX_CASES else ():
            for subject, value in self._observations(container, leaf):
                for guard, claim, _ in self._about(now(subject), value.substituted(self._names), 1):
                    guards[claim][leaf] = guard
        yield from (Statement(_among(contents, each), claim) for claim, each in guards.items())

    def _observations(self, container: Form, contents: Form) -> Iterator[tuple[Form, Form]]:
        """Reads of the container as it is now, with what they give."""
        type_, how, given = container.type, contents.ref, contents.args[1:]
        if type_.dimensions:
            for _ in range(MAX_CASES):
                if contents.op == "changed" and contents.ref == "store":
                    contents, index, item = contents.args
                    yield make("element", type_.element, container, index), item
            return
        if not is_collection(type_):
            return

        def ask(result: Type, name: str, *args: Form) -> Form:
            return forms.call(result, container, name, *args)

        count = library.told_by(contents, INT, container, "size", ())
        yield (ask(BOOLEAN, "isEmpty"), TRUE) if count == ZERO else (ask(INT, "size"), count)
        if library.is_keyed(type_):
            if given and how in ("add", "remove"):
                has = "containsKey" if type_.is_among(MAPS) else "contains"
                yield ask(BOOLEAN, has, given[0]), TRUE if how == "add" else FALSE
            elif how == "put":
                held = type_.arguments[-1] if type_.arguments else OBJECT
                yield ask(held, "get", given[0]), given[1]
        elif how in ("add", "set") and len(given) == 2:
            yield ask(type_.element, "get", given[0]), given[1]
        elif how in ("add", "addLast") and type_.is_among(LISTS):
            last = forms.operate("-", INT, now(ask(INT, "size")), ONE)
            yield ask(type_.element, "get", last), given[0]
        elif how in ("add", "offer", "addLast", "offerLast") and _has(type_, "peekLast"):
            yield ask(type_.element, "peekLast"), given[0]
        elif how in ("push", "addFirst", "offerFirst") and _has(type_, "peek"):
            yield ask(type_.element, "peek"), given[0]


def _keeping(place: Form, value: Form) -> Form:
    """When the place is not written. A boolean's choices have become logic."""
    if value.op in ("&&", "||") and value.args[-1] == place:
        others = value.args[:-1]
        return forms.and_(*(others if value.op == "&&" else map(not_, others)))
    return forms.reaching(value, place.__eq__)


def _is_own_field(value: Form, field: object) -> bool:
    return value.op == "field" and value.ref is field and value.args[0].op == "this"


def _has_field(type_: Type, field: Variable) -> bool:
    return type_.declaration is not None and field.owner in type_.declaration.ancestry()


def _has(type_: Type, name: str) -> bool:
    class_ = class_of(type_)
    return class_ is not None and bool(methods_named(class_, name))


def _among(value: Form, guards: dict[Form, Form]) -> Form:
    """When it chooses one of these values, and that value's own guard holds."""
    return forms.mapped(value, lambda leaf: guards.get(leaf, FALSE))


def _presence(subject: Form, leaves: list[Form]) -> Form:
    """The test that the subject has something in it."""
    if any(each.op == "optional" for each in leaves):
        return now(forms.call(BOOLEAN, subject, "isPresent"))
    return Form("!=", BOOLEAN, (subject, NONE))


def _about_truth(subject: Form, value: Form) -> Iterator[Statement]:
    if value.op == "constant":
        yield Statement(TRUE, subject if value.ref else not_(subject))
    elif not value.is_opaque:
        is_simple = value.op not in ("&&", "||", "?:")
        yield Statement(TRUE, Form("==" if is_simple else "<==>", BOOLEAN, (subject, value)))
    else:
        yield Statement(forms.surely(value), subject)
        yield Statement(forms.surely(not_(value)), not_(subject))


def _equal(subject: Form, value: Form) -> Iterator[Statement]:
    type_, leaves = subject.type, value.leaves
    if type_.is_among(BOXES) and all(each.op == "box" for each in leaves):
        subject, value = make("cast", type_.unboxed, subject), forms.cast(value, type_.unboxed)
    if subject.type == BOOLEAN:
        yield from _about_truth(subject, value)
    elif subject.type.is_primitive or not any(map(_is_computed, leaves)):
        yield Statement(TRUE, same := Form("==", BOOLEAN, (subject, value)))
        if subject.type.name in ("float", "double"):
            callee = Callee("isNaN", subject.type.boxed, is_static=True)
            is_nan = make("call", BOOLEAN, subject, ref=callee)
            yield Statement(TRUE, Form("||", BOOLEAN, (same, is_nan)), better=same)
    else:
        yield Statement(TRUE, same := now(forms.call(BOOLEAN, subject, "equals", value)))
        callee = Callee("equals", Type("Objects"), is_static=True)
        yield Statement(TRUE, make("call", BOOLEAN, subject, value, ref=callee), better=same)


def _is_computed(value: Form) -> bool:
    """Whether it may be another object each time that it is evaluated."""
    if value.op == "call":
        is_held = not value.ref.is_static and is_collection(value.args[0].type)
        is_made = value.ref.method and value.note and value.note.has("new")
        return bool(is_made) or (is_immutable(value.type) and not is_held)
    return value.op in ("concat", "box", "named") or (value.op == "constant" and value != NONE)
