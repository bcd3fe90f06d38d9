"""What was edited between two compiled versions, and which code an edit can bear on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache

from tasseo.differ.members import PRIVATE, STATIC, Class, Compiled, Member, Use

_KNOWN_SUPERTYPES = {
    *(f"java.lang.{each}" for each in ("Object", "Record", "Enum", "Cloneable", "Comparable")),
    "java.io.Serializable",
}
# Their methods that can be overridden, each with the number of its parameters.
_KNOWN_METHODS = {("equals", 1), ("hashCode", 0), ("toString", 0), ("clone", 0), ("compareTo", 1)}


@dataclass
class Edits:
    changed: dict[Member, Member] = field(default_factory=dict)  # the new one, and the old
    added: list[Member] = field(default_factory=list)
    removed: list[Member] = field(default_factory=list)
    # The new version's classes that may inherit other code than they did.
    rebased: list[Class] = field(default_factory=list)

    def within(self, files: Collection[str]) -> Edits:
        return Edits(
            {new: old for new, old in self.changed.items() if new.owner.file in files},
            [each for each in self.added if each.owner.file in files],
            [each for each in self.removed if each.owner.file in files],
            [each for each in self.rebased if each.file in files],
        )


def find_edits(old: Compiled, new: Compiled) -> Edits:
    edits, may_override = Edits(), Callers(old).may_override
    for name in dict.fromkeys([*new.classes, *old.classes]):
        before, after = old.classes.get(name), new.classes.get(name)
        earlier, later = (each.members if each else {} for each in (before, after))
        for key, member in later.items():
            if key not in earlier:
                edits.added.append(member)
            elif member.code != earlier[key].code or (member.access ^ earlier[key].access) & STATIC:
                edits.changed[member] = earlier[key]
        gone = [member for key, member in earlier.items() if key not in later]
        edits.removed += gone
        lost_override = any(map(may_override, gone))
        if before and after and (before.supertypes != after.supertypes or lost_override):
            edits.rebased.append(after)
    return edits


def is_virtual(member: Member) -> bool:
    """Whether the member may take the place of an inherited one."""
    return not (
        member.is_field or member.access & (PRIVATE | STATIC) or member.use.name == "<init>"
    )


class Callers:
    """Who may call a method or use a field, within one version. It errs toward more."""

    def __init__(self, compiled: Compiled) -> None:
        self._classes = {each.name: each for each in compiled.classes.values()}
        self._lineage = cache(self._find_lineage)
        self._users: dict[tuple[str, int | None], list[tuple[Use, Member]]] = defaultdict(list)
        for member in compiled.members:
            for use in sorted(member.uses):
                self._users[use.name, use.arity].append((use, member))

    def _find_lineage(self, name: str) -> frozenset[str]:
        above = self._classes[name].supertypes if name in self._classes else ()
        return frozenset([name]).union(*map(self._lineage, above))

    def subclasses(self, class_: Class) -> list[Class]:
        return [each for each in self._classes.values() if class_.name in self._lineage(each.name)]

    def may_override(self, member: Member) -> bool:
        """A supertype from the JDK or a library may have any method, unless it is a mere marker."""
        above = self._lineage(member.owner.name) - {member.owner.name}
        own = (self._classes[each] for each in above if each in self._classes)
        inherited = {(m.use.name, m.use.arity) for each in own for m in each.members.values()}
        is_open = bool(above - self._classes.keys() - _KNOWN_SUPERTYPES)
        is_namesake = (member.use.name, member.use.arity) in inherited | _KNOWN_METHODS
        return is_virtual(member) and (is_open or is_namesake)

    def of(self, member: Member) -> list[Member]:
        owner = member.owner
        found = [
            user
            for use, user in self._users[member.use.name, member.use.arity]
            if self._may_mean(use, member)
        ]
        if owner.is_local and is_virtual(member):  # whoever makes the object hands it on
            makers = (each for each in owner.members.values() if each.use.name == "<init>")
            found += (user for each in makers for user in self.of(each))
        if not member.is_value:
            return found
        # A static initialiser may also fill in the fields that it reads.
        fields = (each for each in owner.members.values() if each.is_field)
        return found + [each for each in fields if each.use in member.uses]

    def of_class(self, class_: Class) -> list[Member]:
        """The members that may call any method of its objects."""
        related = {name for each in self.subclasses(class_) for name in self._lineage(each.name)}
        return [
            user
            for users in self._users.values()
            for use, user in users
            if use.owner.replace("/", ".") in related
            and (use.name != "<init>" or user.owner is class_)
        ]

    def _may_mean(self, use: Use, member: Member) -> bool:
        named, owner = use.owner.replace("/", "."), member.owner.name
        is_below = owner in self._lineage(named)
        if not is_virtual(member):
            is_inherited = is_below and use.name != "<init>"
            return use.descriptor == member.use.descriptor and (named == owner or is_inherited)
        # A bridge method has other parameters, so only the same class's overloads are told apart.
        if named == owner:
            return use.descriptor == member.use.descriptor
        return is_below or any(
            named in self._lineage(c.name) for c in self.subclasses(member.owner)
        )

    def outwards(self, members: Iterable[Member]) -> list[Member]:
        """The members and all that may lead to them, the nearest first."""
        found = list(dict.fromkeys(members))
        seen = set(found)
        for member in found:
            more = [each for each in dict.fromkeys(self.of(member)) if each not in seen]
            seen.update(more)
            found += more
        return found
