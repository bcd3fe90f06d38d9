"""Random arguments, and small changes to arguments that have done well."""

from __future__ import annotations

import math
import string
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import TypeVar

from tasseo.java.literals import wrap
from tasseo.java.model import STRING, Class, Constant, Method, Type
from tasseo.java.type_names import BITS, MAPS
from tasseo.symbolic.integers import range_of
from tasseo.tester.data import NULL, Datum, real
from tasseo.tester.subjects import (
    FROM_TEXT,
    MAX_DEPTH,
    Catalogue,
    Subject,
    class_name,
    constants_of,
    implementation,
    is_inner,
    item_types,
    member_name,
    parameter_types,
)

Item = TypeVar("Item")

MAX_ITEMS = 6
MAX_SETUP_CALLS = 4
_ALPHABETS = ("abc", string.ascii_lowercase, string.digits, string.ascii_letters + "0123 ,._-()")


class Sampler:
    """Given the `constants` of the code, it draws on them and on the ends of each range."""

    def __init__(
        self, catalogue: Catalogue, random: Random, constants: Iterable[Constant] = ()
    ) -> None:
        self._catalogue, self.random = catalogue, random
        pool = list(dict.fromkeys((type(each), each) for each in constants))
        numbers = [each for _, each in pool if not isinstance(each, str | bool)]
        self._numbers = [each for each in numbers if math.isfinite(each)]
        self._words = [each for _, each in pool if isinstance(each, str) and 0 < len(each) < 40]
        codes = [each for each in self._numbers if isinstance(each, int) and 32 <= each < 127]
        self._letters = "".join(map(chr, codes)) + "".join(self._words)
        self._is_informed = bool(pool)

    def case(self, subject: Subject) -> Datum:
        method = subject.method
        receiver = self.receiver(method.owner) if subject.has_receiver else NULL
        return Datum("call", member_name(method), (receiver, *self._arguments(method, 0)))

    def receiver(self, class_: Class) -> Datum:
        made = self.value(Type(class_.name, declaration=class_))
        mutators = self._catalogue.mutators(class_)
        for _ in range(self.random.randint(0, MAX_SETUP_CALLS) if mutators else 0):
            method = self.random.choice(mutators)
            made = Datum("then", member_name(method), (made, *self._arguments(method, 0)))
        return made

    def _arguments(self, method: Method, depth: int) -> list[Datum]:
        return [self.value(type_, depth) for type_ in parameter_types(method)]

    def value(self, type_: Type, depth: int = 0) -> Datum:
        random, class_ = self.random, type_.declaration
        if type_.dimensions or implementation(type_):
            count = random.randint(0, MAX_ITEMS >> min(depth, 1))
            items = [
                self.value(each, depth + 1) for _ in range(count) for each in item_types(type_)
            ]
            return container(type_, items)
        if class_ is not None:
            return self._object(class_, depth)
        if type_.name.rpartition(".")[2] in FROM_TEXT:
            text = self._text() if type_.name == "StringBuilder" else self._scalar("int").text
            return Datum("new", f"{class_name(type_)} new String", (Datum("String", text),))
        if type_.name == "Object":
            return self._scalar(random.choice(["int", "int", "String", "double"]))
        return self._scalar(type_.unboxed.name)

    def _object(self, class_: Class, depth: int) -> Datum:
        can_call = depth < MAX_DEPTH and class_.kind != "enum"
        makers = self._catalogue.makers(class_, depth) if can_call else []
        if not makers:
            names = [f"{class_.binary_name} {each}" for each in constants_of(class_)]
            return Datum("enum", self.random.choice(names)) if names else NULL
        maker = self.random.choice(makers)
        arguments = self._arguments(maker, depth + 1)
        if maker.kind == "constructor" and maker.owner.outer and is_inner(maker.owner):
            arguments.insert(0, self._object(maker.owner.outer, depth + 1))
        return Datum("new", member_name(maker), tuple(arguments))

    def _scalar(self, kind: str) -> Datum:
        random = self.random
        if kind in ("String", "boolean"):
            return Datum(
                kind, self._text() if kind == STRING.name else random.choice(["true", "false"])
            )
        if kind == "char":
            return Datum(kind, str(ord(random.choice(self._alphabet()))))
        roll = random.random() if self._is_informed else 1
        if kind not in BITS:
            if roll < 0.04:
                return real(kind, random.choice([math.nan, math.inf, -math.inf, -0.0]))
            number = random.choice(self._numbers) if roll < 0.25 and self._numbers else None
            return real(
                kind, round(random.uniform(-10, 20), 1) if number is None else float(number)
            )
        if roll < 0.03:
            return Datum(kind, str(random.choice(range_of(Type(kind)))))
        if roll < 0.25 and self._numbers:
            value = int(random.choice(self._numbers)) + random.choice([-1, 0, 0, 1])
        else:
            value = random.randint(-2, 10) if random.random() < 0.7 else random.randint(-100, 100)
        return Datum(kind, str(wrap(value, Type(kind))))

    def _alphabet(self) -> str:
        return self.random.choice([*_ALPHABETS, *[self._letters] * 3 * bool(self._letters)])

    def _text(self) -> str:
        random = self.random
        if self._words and random.random() < 0.3:
            pieces = [*self._words, *random.choices(self._alphabet(), k=len(self._words))]
            return "".join(random.choices(pieces, k=random.choice([1, 1, 2, 3, 5])))
        return "".join(random.choices(self._alphabet(), k=random.randint(0, 8)))

    def mutated(self, case: Datum, subject: Subject) -> Datum:
        """The case with one argument, or one part of one, changed."""
        other, items = self.case(subject), list(case.items)
        places = [n for n in range(len(items)) if other.items[n] != NULL]
        if not places:
            return case
        place = self.random.choice(places)
        items[place] = self._changed(items[place], other.items[place])
        types = [None, *parameter_types(subject.method)]
        if self.random.random() < 0.1:  # chance alone seldom makes two arguments equal
            twins = [
                each for each, type_ in zip(case.items, types, strict=True) if type_ == types[place]
            ]
            items[place] = self.random.choice(twins)
        return replace(case, items=tuple(items))

    def _changed(self, datum: Datum, other: Datum) -> Datum:
        """`other` is a fresh value of the same type, to take parts from."""
        random = self.random
        if datum.kind != other.kind or random.random() < 0.15:
            return other
        if datum.kind == "String":
            return Datum("String", "".join(self._edited(list(datum.text), list(other.text))))
        if datum.kind in BITS:
            step = random.choice([-1, 1, -2, 2, int(datum.text), -2 * int(datum.text)])
            return Datum(datum.kind, str(wrap(int(datum.text) + step, Type(datum.kind))))
        if not datum.items or (datum.text != other.text or datum.kind == "map"):
            return other
        items, place = list(datum.items), random.randrange(len(datum.items))
        if datum.kind in ("new", "then"):
            items[place] = self._changed(items[place], other.items[place])
        elif other.items and random.random() < 0.4:
            items[place] = self._changed(items[place], random.choice(other.items))
        elif all(each.kind in BITS for each in items) and random.random() < 0.15:
            items.sort(key=lambda each: int(each.text), reverse=random.random() < 0.3)
        else:
            items = self._edited(items, list(other.items))
        return replace(datum, items=tuple(items))

    def _edited(self, items: list[Item], spare: list[Item]) -> list[Item]:
        random = self.random
        at, source = random.randint(0, len(items)), items if random.random() < 0.4 else spare
        piece = [random.choice(source)] if source else []
        options = [
            items[:at] + piece + items[at:],
            items[:at] + piece + items[at + 1 :],
            items[:at] + items[at + 1 :],
            items[:at] + spare,
            items[:at] + items[:at][::-1],
        ]
        return random.choice(options)[: 8 * MAX_ITEMS]


def container(type_: Type, items: list[Datum]) -> Datum:
    if type_.dimensions:
        return Datum("array", class_name(type_.element), tuple(items))
    if type_.is_among(MAPS):  # `Map.ofEntries` takes each key once
        items = [
            e for pair in dict(zip(items[::2], items[1::2], strict=True)).items() for e in pair
        ]
    return Datum(
        "map" if type_.is_among(MAPS) else "collection", implementation(type_) or "", tuple(items)
    )
