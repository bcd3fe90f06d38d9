"""All that is known of each slot, as the model takes it: its clues, and the slots tied to it."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise

from tasseo.java.annotations import unknown_annotations
from tasseo.java.declarations import Unit, child_of, unit_of
from tasseo.java.javadoc import javadoc_of
from tasseo.java.members import is_abstract, overridden
from tasseo.java.model import Class, Method, Variable
from tasseo.java.syntax import text_of
from tasseo.nullness.flow import TAKEN, UNFOLLOWED, Flows
from tasseo.nullness.slots import Member, Slot, find_slots

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TOLERANT = {"tested", "tested by a helper", "tested by instanceof", "compared by identity"}
# A value is followed through this many parameters and fields.
MAX_HANDOVERS = 5
# The methods of a collection or a map that may be asked about any object.
_LOOKUP = re.compile(r"contains(Key|Value)?|get(OrDefault)?|indexOf|lastIndexOf|remove")
_IN_A_FIELD = " in a field"
_ACCESS = ("public", "protected", "private")


class Tie(IntEnum):
    """What another slot is to this one."""

    SOURCE = 0  # its value is stored here, untested
    SINK = 1
    OVERRIDDEN = 2
    OVERRIDING = 3
    NAMESAKE = 4  # of the same name in the same class, such as an overload's parameter


class Evidence:
    """For the slots of the `units`, and of the neighbouring files that they call or extend."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._flows = Flows()
        for unit in units:
            for class_ in unit.classes:
                for method in (*class_.methods, *class_.implicit):
                    self._flows.read(method)
        self.slots = [
            slot for unit in (*units, *self._neighbours(units)) for slot in find_slots(unit)
        ]
        self._number = {slot.member: number for number, slot in enumerate(self.slots)}
        self.clues = [set(self._describe(slot)) for slot in self.slots]
        self.ties: dict[Tie, list[tuple[int, int]]] = {tie: [] for tie in Tie}
        self._note_habits()
        self._tie_flows()
        self._tie_namesakes()
        for class_ in dict.fromkeys(slot.owner for slot in self.slots):
            self._tie_overrides(class_)
        self._note_fates()

    def _neighbours(self, units: Sequence[Unit]) -> list[Unit]:
        classes = [above for unit in units for each in unit.classes for above in each.ancestry()]
        calls = (each for unit in units for method in unit.methods for each in method.expressions)
        classes += [call.method.owner for call in calls if call.method]
        found = dict.fromkeys(map(unit_of, dict.fromkeys(classes)))
        for unit in units:
            found.pop(unit, None)
        for method in (each for unit in found for each in unit.methods):
            self._flows.read(method)
        return list(found)

    def _note_habits(self) -> None:
        """Where most parameters are checked, one that is not may well be meant to take null."""
        groups: dict[tuple[str, object], list[set[str]]] = defaultdict(list)
        for slot, clues in zip(self.slots, self.clues, strict=True):
            if slot.kind == "parameter" and not clues & {"abstract", "private"}:
                groups["method", slot.method].append(clues)
                groups["class", slot.owner.top].append(clues)
                groups["package", slot.owner.package].append(clues)
        for (scope, _), group in groups.items():
            checked = sum("rejects null" in each and "dereferenced" not in each for each in group)
            used = sum("dereferenced" in each for each in group)
            for clues in group:
                if "rejects null" not in clues:
                    quarters = math.ceil(4 * checked / max(1, len(group) - used))
                    clues.add(f"unchecked in a {scope} that checks {min(4, quarters)}/4")

    def _note_fates(self) -> None:
        """A value that is only handed on or stored is judged by what becomes of it further on."""
        onward = defaultdict(list)
        for tie in (Tie.SINK, Tie.OVERRIDING):
            for own, other in self.ties[tie]:
                if self.slots[other].kind != "result":
                    onward[own].append(other)
        fates = [set(_fates(*pair)) for pair in zip(self.slots, self.clues, strict=True)]
        later: list[set[str]] = [set() for _ in fates]
        for _ in range(MAX_HANDOVERS):
            later = [
                {fate for other in onward.get(own, ()) for fate in fates[other] | later[other]}
                for own in range(len(fates))
            ]
        for slot, clues, first, further in zip(self.slots, self.clues, fates, later, strict=True):
            if slot.kind != "result":
                every = sorted({fate.removesuffix(_IN_A_FIELD) for fate in first | further})
                clues.add(summary := f"altogether {', '.join(every) or 'unused'}")
                clues.update([f"{_breadth(slot)} {summary}"], (f"later {e}" for e in further))

    def _tie(self, one: Member, other: Member, tie: Tie, back: Tie) -> None:
        if one in self._number and other in self._number:
            self.ties[tie].append((self._number[one], self._number[other]))
            self.ties[back].append((self._number[other], self._number[one]))

    def _tie_flows(self) -> None:
        for slot in self.slots:
            for origin in self._flows.sources[slot.member]:
                if not isinstance(origin, str):
                    self._tie(slot.member, origin, Tie.SOURCE, Tie.SINK)

    def _tie_namesakes(self) -> None:
        groups: dict[object, list[Slot]] = defaultdict(list)
        for slot in self.slots:
            name = slot.member.name.removeprefix("get").lower()
            groups[slot.owner, name, slot.type.name].append(slot)
        for group in groups.values():
            for one, other in pairwise(group):
                self._tie(one.member, other.member, Tie.NAMESAKE, Tie.NAMESAKE)

    def _tie_overrides(self, class_: Class) -> None:
        for method in (each for each in class_.methods if each.kind == "method"):
            for above in overridden(method):
                members: list[tuple[Member, Member]] = [(method, above)]
                members += zip(method.parameters, above.parameters, strict=False)
                for position, (own, inherited) in enumerate(members):
                    self._tie(own, inherited, Tie.OVERRIDDEN, Tie.OVERRIDING)
                    if above.owner.is_library and own in self._number:
                        self.clues[self._number[own]].update(_about_override(own, above, position))

    def _describe(self, slot: Slot) -> Iterator[str]:
        member, type_, method = slot.member, slot.type, slot.method
        yield from (uses := self._flows.clues[member])
        if slot.kind == "parameter" and "returns if null" in uses:
            yield from (f"{each}, and returns" for each in uses & _TOLERANT)
        for origin in self._flows.sources[member]:
            if isinstance(origin, str):
                yield f"given {origin}"
                yield f"given .{origin.rpartition('.')[2]}"
        yield "type " + ("[]" if type_.dimensions else "T" if type_.variable else type_.name)
        yield "declared type" if type_.declaration else "other type"
        yield from (f"word {each.lower()}" for each in _WORD.findall(member.name))
        modifiers = (method or member).modifiers
        yield next((each for each in _ACCESS if each in modifiers), "package")
        yield from modifiers & {"static", "final", "volatile", "transient"}
        yield from _documented(slot)
        if method is None:
            assert isinstance(member, Variable)
            yield from _about_field(slot, member)
            return
        yield "abstract" if is_abstract(method) else method.kind
        if slot.kind == "parameter":
            yield f"in {method.name}"
            yield from (f"in a {each.lower()}" for each in _WORD.findall(method.name)[:1])


def _fates(slot: Slot, clues: set[str]) -> Iterator[str]:
    """What the code does with a null in this very slot."""
    place = _IN_A_FIELD if slot.kind == "field" else ""
    if clues & {"rejects null", "dereferenced", "passed to what rejects null"}:
        yield f"{'refused' if 'rejects null' in clues else 'used'}{place}"
    if "rejects null" not in clues:
        if clues & {"tested", "tested by a helper", "tested among others"}:
            yield f"tested{place}"
        elif clues & {*_TOLERANT, TAKEN, "concatenated", "put in an array"}:
            yield f"tolerated{place}"
        if UNFOLLOWED in clues:
            yield f"out of view{place}"


def _breadth(slot: Slot) -> str:
    """The wider a type, the more readily it is meant to take null."""
    type_ = slot.type
    return "T" if type_.variable else type_.name if type_.name in ("Object", "String") else "other"


def _about_field(slot: Slot, field: Variable) -> Iterator[str]:
    unit = unit_of(slot.owner)
    yield "initialised" if field.initializer else "blank"
    if not any(each.kind == "constructor" for each in slot.owner.methods):
        yield "no constructor"
    for annotation in unknown_annotations(slot.declaration, unit):
        yield f"@{text_of(child_of(annotation, 'name'))}"


def _about_override(own: Member, above: Method, position: int) -> Iterator[str]:
    yield "overrides the JDK"
    yield f"overrides {above.owner.name}.{above.name}#{position}"
    type_ = own.result if isinstance(own, Method) else own.type
    is_lookup = above.owner.package == "java.util" and _LOOKUP.fullmatch(above.name)
    if is_lookup and (position, type_.name) == (1, "Object"):
        yield "overrides a lookup"
    yield f"overrides {above.owner.package} with {'T' if type_.variable else type_.name}"


def _documented(slot: Slot) -> Iterator[str]:
    """The words around each "null" in the part of the Javadoc that is about the slot."""
    doc = javadoc_of(slot.method.node if slot.method else slot.declaration)
    if slot.kind == "parameter":
        text, name = doc.parameters.get(slot.member.name, ""), re.escape(slot.member.name)
        if any(re.search(rf"\b{name}\b[^.]*\bnull\b", when) for _, when in doc.throws):
            yield "says it throws if null"
    else:
        text = doc.result or doc.description
    words = ["", "", *re.findall(r"[a-z]+", text.lower()), ""]
    if len(words) > 3:
        yield "says null" if "null" in words else "says nothing of null"
    for at in (at for at, word in enumerate(words) if word == "null"):
        yield f"says {words[at - 2]} {words[at - 1]} null"
        yield f"says {words[at - 1]} null"
        yield f"says null {words[at + 1]}"
