"""What is known at one place in a method: its locals, what it has written, and which tests hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tasseo.java.model import BOOLEAN, INT, UNKNOWN, Type, Variable
from tasseo.proposer import forms
from tasseo.proposer.forms import FALSE, NONE, Form, choose, constant, make, mapped, unknown

# It stands for a field of every container, which is what the container holds.
CONTENTS = Variable("contents", UNKNOWN, "field")


def place_of(field_: Variable, owner: Form | None, type_: Type | None = None) -> Form:
    """A place in the heap. As a value, it is what the place held on entry."""
    if owner is None:
        return Form("static", field_.type, ref=field_)
    op = "contents" if field_ is CONTENTS else "field"
    return make(op, type_ or field_.type, owner, ref=field_)


def zero_of(type_: Type) -> Form:
    if type_ == BOOLEAN:
        return FALSE
    return constant(0 if type_.is_integral else 0.0, type_) if type_.is_primitive else NONE


def is_fresh(place: Form) -> bool:
    return bool(place.args) and place.args[0].op == "new"


@dataclass
class State:
    locals: dict[Variable, Form] = field(default_factory=dict)
    heap: dict[Form, Form] = field(default_factory=dict)  # the places that have been written
    # Fields that have been written in objects that we cannot name, each with a token for when.
    lost: dict[Variable, int] = field(default_factory=dict)
    known: dict[Form, bool] = field(default_factory=dict)
    result: Form = NONE

    def fork(self, test: Form = forms.TRUE, truth: bool = True) -> State:
        copy = State(dict(self.locals), dict(self.heap), dict(self.lost), dict(self.known))
        forms.learn(copy.known, test, truth)
        return copy

    def read(self, field_: Variable, owner: Form | None, type_: Type | None = None) -> Form:
        if owner is not None and owner.op == "?:":
            return mapped(owner, lambda each: self.read(field_, each, type_))
        return self.at(place_of(field_, owner, type_))

    def at(self, place: Form) -> Form:
        if place in self.heap:
            return forms.given(self.heap[place], self.known)
        if place.op != "unknown" and place.ref in self.lost:
            return Form("unknown", place.type, (place,), self.lost[place.ref])
        return place

    def write(self, field_: Variable, owner: Form | None, value: Form) -> None:
        if owner is not None and owner.op == "?:":
            test, *owners = owner.args
            olds = [self.read(field_, each) for each in owners]
            self.write(field_, owners[0], choose(test, value, olds[0]))
            self.write(field_, owners[1], choose(test, olds[1], value))
        elif owner is not None and owner.is_opaque:
            self.lose(field_)
        elif owner != NONE:
            self.heap[place_of(field_, owner)] = value

    def lose(self, field_: Variable) -> None:
        self.lost[field_] = forms.serial()
        for place in self.heap:
            if place.ref is field_:
                self.heap[place] = unknown(place.type)

    def length(self, array: Form) -> Form:
        def of(each: Form) -> Form:
            return each.note if each.op == "new" and each.note else make("length", INT, each)

        return mapped(array, of)

    def element(self, array: Form, index: Form, type_: Type) -> Form:
        def of(contents: Form) -> Form:
            if contents.op == "contents" and not is_fresh(contents):
                return make("element", type_, contents.args[0], index)
            if contents.op != "changed" or contents.ref != "store":
                return unknown(type_)
            earlier, position, item = contents.args
            return item if position == index else mapped(earlier, of)

        return mapped(self.read(CONTENTS, array), of)

    def change(self, container: Form, how: str, *args: Form) -> None:
        before = self.read(CONTENTS, container)
        after = mapped(before, lambda each: make("changed", UNKNOWN, each, *args, ref=how))
        self.write(CONTENTS, container, after)


def merged(test: Form, one: State | None, other: State | None) -> State | None:
    """The state after `if (test)`. A side that has thrown is None."""
    if one is None or other is None:
        return one or other

    def pick(first: Form, second: Form) -> Form:
        return first if first is second else choose(test, first, second)

    heap = {}
    for place in one.heap | other.heap:
        if is_fresh(place) and not (place in one.heap and place in other.heap):
            heap[place] = one.heap.get(place) or other.heap[place]
        else:
            heap[place] = pick(one.at(place), other.at(place))
    return replace(
        one,
        locals={v: pick(x, other.locals[v]) for v, x in one.locals.items() if v in other.locals},
        heap=heap,
        lost=one.lost | other.lost,
        known={test: truth for test, truth in one.known.items() if other.known.get(test) == truth},
        result=pick(one.result, other.result),
    )
