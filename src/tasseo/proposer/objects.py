"""Guesses at an object's invariants, from the guards that stand before its fields are written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tasseo.analysis.jdk_calls import is_collection
from tasseo.java.model import COMPARISONS, INT, LONG, Class, Type, Variable
from tasseo.proposer import forms
from tasseo.proposer.forms import NONE, Form, make
from tasseo.proposer.state import State, place_of


def invariants(class_: Class, ends: Iterable[State]) -> list[Form]:
    """`ends` are the states in which the class's methods and constructors return."""
    this = Form("this", Type(class_.name, declaration=class_))
    found: dict[Form, None] = {}
    for final in ends:
        tests = [test for test, truth in final.known.items() if truth]
        for written in _writes(class_, final):
            names = {v: place_of(f, this) for f, v in written.items() if not forms.is_fixed(v)}
            restated = (_expanded(test).substituted(names) for test in tests)
            found |= {each: None for each in restated if _is_about(each, set(names.values()))}
        found |= dict.fromkeys(_bounds(this, final, tests))
    return [each for each in found if not (each.op == "!=" and each.args[1] != NONE)]


def upkeep(invariant: Form, class_: Class, ends: Iterable[State]) -> Iterator[str]:
    """How the methods and constructors that write its fields leave it, going by their guards."""
    places = {each for each in invariant.walk() if each.op == "field" and each.args[0].op == "this"}
    for final in ends:
        for written in _writes(class_, final):
            if values := {each: written[each.ref] for each in places if each.ref in written}:
                yield f"{_fate(invariant, values, final)} by a write"


def _fate(invariant: Form, values: dict[Form, Form], final: State) -> str:
    after = invariant.substituted(values)
    if after.op in COMPARISONS:
        after = forms.compare(after.args[0], after.op, after.args[1])
    known = {_expanded(test): truth for test, truth in final.known.items()}
    after = forms.given(after, final.known | known)
    if after.op == "constant":
        return "kept" if after.ref else "broken"
    if after.is_opaque:
        return "lost"
    shapes = sorted({each.op for each in values.values()})
    is_tested = any(e in test.walk() for v in values.values() for e in v.walk() for test in known)
    return f"{'guarded' if is_tested else 'unguarded'} {shapes[0]}"


def _writes(class_: Class, final: State) -> Iterable[dict[Variable, Form]]:
    """What the method has put in each object of the class."""
    objects: dict[Form, dict[Variable, Form]] = {}
    for place in final.heap:
        if place.op == "field" and place.ref.owner in class_.ancestry():
            objects.setdefault(place.args[0], {})[place.ref] = final.at(place)
    return objects.values()


def _expanded(form: Form) -> Form:
    calls = {e: e.note for e in form.walk() if e.op == "call" and e.ref.method and e.note}
    return _expanded(form.substituted(calls)) if calls else form


def _is_about(test: Form, fields: set[Form]) -> bool:
    is_closed = not (test.is_opaque or test.has("parameter", "new", "?:"))
    return is_closed and any(each in fields for each in test.walk())


def _bounds(this: Form, final: State, tests: list[Form]) -> Iterator[Form]:
    """A number that changes is likely to stay within what a guard compares it with."""
    choices = (each for value in final.heap.values() for each in value.walk() if each.op == "?:")
    guards = [
        part for each in (*tests, *(c.args[0] for c in choices)) for part in _expanded(each).walk()
    ]
    for place in final.heap:
        if place.op == "contents" and is_collection(place.args[0].type):
            subject = forms.call(INT, place.args[0], "size")
        else:
            subject = place
        if subject.type not in (INT, LONG) or not _is_state(subject, this):
            continue
        if subject is place:
            yield forms.compare(subject, ">=", forms.cast(forms.ZERO, subject.type))
        for guard in (each for each in guards if each.op in COMPARISONS):
            limits = list(_measures(guard, this))
            if guard.op in ("==", "!="):  # which tells of a limit only where it is a size
                limits = [each for each in limits if each.op != "constant"]
            for limit in limits if subject in limits else ():
                if limit != subject:
                    yield from (forms.compare(subject, op, limit) for op in ("<=", ">="))
                if limit != subject and limit.op == subject.op == "field":
                    yield forms.compare(subject, ">=", make("neg", limit.type, limit))


def _measures(form: Form, this: Form) -> Iterator[Form]:
    is_named = form.op == "constant" and form.note is not None and form.note.op == "field"
    if form.type in (INT, LONG) and (is_named or _is_state(form, this)):
        yield form
    elif form.op not in ("element", "call", "field", "?:"):
        for each in form.args:
            yield from _measures(each, this)


def _is_state(form: Form, this: Form) -> bool:
    if form.op == "length" or (
        form.op == "call" and form.ref.name == "size" and not form.ref.stamp
    ):
        form = form.args[0]
    return form.op == "field" and form.args[0] == this
