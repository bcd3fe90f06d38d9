"""Which methods a test can call, and how each kind of argument is made."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tasseo.analysis.callees import constructors
from tasseo.analysis.facts import Facts
from tasseo.invariants.claims import OneValue
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.java.model import STRING, VOID, Class, Method, Type, TypeVariable
from tasseo.java.type_names import BOXES, COLLECTIONS, MAPS, PRIMITIVES

# Objects are nested this deep at most. Below that, a reference is null.
MAX_DEPTH = 3
MAX_GETTERS = 3

_INTEGER = Type("Integer")
# What stands in for a type that has no values of its own.
_STAND_INS = {"Number": _INTEGER, "Comparable": _INTEGER, "CharSequence": STRING}
_IMPLEMENTATIONS = {
    **dict.fromkeys(("List", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("Deque", "Queue"), "ArrayDeque"),
    **dict.fromkeys(("SortedSet", "NavigableSet"), "TreeSet"),
    **dict.fromkeys(("SortedMap", "NavigableMap"), "TreeMap"),
    "Set": "HashSet",
    "Map": "HashMap",
}
# The JDK's classes that are made from a string.
FROM_TEXT = {"StringBuilder": "java.lang", "BigInteger": "java.math", "BigDecimal": "java.math"}


@dataclass(eq=False)
class Subject:
    """A method or constructor under test."""

    method: Method
    preconditions: list[Goal]
    postconditions: list[Goal]
    getters: list[Method]  # show the receiver's state after the call

    @property
    def has_receiver(self) -> bool:
        return self.method.kind == "method" and not self.method.is_static


def is_inner(class_: Class) -> bool:
    """Whether each of its objects belongs to one of the class around it."""
    is_member = class_.outer is not None and class_.outer.kind != "interface"
    return is_member and class_.kind == "class" and "static" not in class_.modifiers


def member_name(method: Method) -> str:
    """As `Values.member` reads it."""
    types = [p.type.name.rpartition(".")[2] + "[]" * p.type.dimensions for p in method.parameters]
    name = "." * is_inner(method.owner) + "new" if method.kind == "constructor" else method.name
    return f"{method.owner.binary_name} {name} {','.join(types)}"


def class_name(type_: Type) -> str:
    """The JVM's name of a type that `Catalogue.can_make`."""
    simple = type_.name.rpartition(".")[2]
    if type_.declaration is not None:
        name = type_.declaration.binary_name
    elif simple in COLLECTIONS or simple in MAPS:
        name = f"java.util.{'concurrent.' * simple.startswith('Concurrent')}{simple}"
    else:
        name = simple if simple in PRIMITIVES else f"{FROM_TEXT.get(simple, 'java.lang')}.{simple}"
    return name + "[]" * type_.dimensions


def implementation(type_: Type) -> str | None:
    """The class to make for a collection or a map."""
    if not (type_.is_among(COLLECTIONS | MAPS | {"Iterable"})):
        return None
    return class_name(Type(_IMPLEMENTATIONS.get(type_.name, type_.name)))


def item_types(type_: Type) -> tuple[Type, ...]:
    """Of an array, of a collection, or of a map's keys and values."""
    if type_.dimensions:
        return (type_.element,)
    return type_.arguments or (_INTEGER,) * (1 + type_.is_among(MAPS))


def parameter_types(method: Method) -> list[Type]:
    return [concrete(parameter.type) for parameter in method.parameters]


def concrete(type_: Type, around: tuple[TypeVariable, ...] = ()) -> Type:
    """With its first bound for each type variable, and `Integer` for one that has none."""
    variable = type_.variable
    if variable is not None:
        bounds = [] if variable in around else variable.bounds
        bound = concrete(bounds[0], (*around, variable)) if bounds else _INTEGER
        return bound.array(type_.dimensions)
    if type_.name in _STAND_INS and type_.declaration is None:
        return _STAND_INS[type_.name].array(type_.dimensions)
    return replace(type_, arguments=tuple(concrete(each, around) for each in type_.arguments))


def constants_of(class_: Class) -> list[str]:
    """The objects that a class keeps of itself: an enum's constants, or a singleton."""
    return [
        f.name
        for f in class_.fields.values()
        if _is_of(f.type, class_) and {"public", "static", "final"} <= f.modifiers
    ]


def _is_of(type_: Type, class_: Class) -> bool:
    return type_.declaration is class_ and not type_.dimensions


class Catalogue:
    """What a test in the file's package can make and call."""

    def __init__(self, file: FileGoals) -> None:
        self.file = file
        self.facts = Facts([file.unit], is_trusting=True)

    def is_visible(self, class_: Class) -> bool:
        is_near = class_.package == self.file.unit.package
        return not class_.is_local and all(
            "private" not in each.modifiers and (is_near or "public" in each.modifiers)
            for each in class_.outwards()
        )

    def _is_callable(self, method: Method, depth: int) -> bool:
        is_near = method.owner.package == self.file.unit.package or "public" in method.modifiers
        is_implicit = method.node is method.owner.node
        return (
            "private" not in method.modifiers
            and (is_near or is_implicit)
            and all(self.can_make(type_, depth + 1) for type_ in parameter_types(method))
        )

    def constructors(self, class_: Class, depth: int = 0) -> list[Method]:
        """Those of the class or, if it is abstract, of the file's classes that extend it."""
        if class_.kind == "interface" or "abstract" in class_.modifiers:
            heirs = [c for c in self.file.unit.classes if class_ in c.ancestry()[1:2]]
            return [each for heir in heirs if heir.name for each in self.constructors(heir, depth)]
        if (
            class_.kind not in ("class", "record")
            or is_inner(class_)
            or not self.is_visible(class_)
        ):
            return []
        return [each for each in constructors(class_) if self._is_callable(each, depth)]

    def makers(self, class_: Class, depth: int = 0) -> list[Method]:
        """Its `constructors`, or else an inner class's, or else its static factories."""
        if found := self.constructors(class_, depth):
            return found
        if class_.outer and is_inner(class_) and "abstract" not in class_.modifiers:
            has_outer = self.can_make(Type(class_.outer.name, declaration=class_.outer), depth + 1)
            found = class_.declared("new") if has_outer else []
        else:
            found = [
                each
                for each in class_.methods
                if each.kind == "method" and each.is_static and _is_of(each.result, class_)
                if not any(_is_of(parameter.type, class_) for parameter in each.parameters)
            ]
        return [each for each in found if self._is_callable(each, depth)]

    def can_make(self, type_: Type, depth: int = 0) -> bool:
        if type_.dimensions or implementation(type_):
            return all(self.can_make(each, depth) for each in item_types(type_))
        class_ = type_.declaration
        if class_ is None:
            simple = type_.name.removeprefix("java.math.")
            return simple in (*PRIMITIVES, *BOXES, *FROM_TEXT, "String", "Object")
        return self.is_visible(class_) and (
            depth >= MAX_DEPTH or bool(constants_of(class_) or self.makers(class_, depth))
        )

    def _methods(self, class_: Class, are_pure: bool) -> list[Method]:
        return [
            method
            for method in class_.methods
            if method.kind == "method"
            and method.body
            and not method.is_static
            and self._is_callable(method, 0)
            and self.facts.summaries.of(method).is_pure == are_pure
        ]

    def mutators(self, class_: Class) -> list[Method]:
        return self._methods(class_, are_pure=False)

    def obstacle(self, method: Method) -> str | None:
        """Why no test can call a method that is not private, if none can."""
        if method.is_main:
            return "it is a program's entry point"
        if method.owner.top.is_implicit:
            return "no other file can name the class of a compact source file"
        for type_ in parameter_types(method):
            if not self.can_make(type_):
                return f"there is no way to make a {type_}"
        owner = method.owner
        if method.kind == "constructor" and is_inner(owner):
            return "an inner class's constructor only makes objects for other tests"
        if method.kind == "constructor":
            is_made = method in self.constructors(owner)
        else:
            is_made = method.is_static or self.can_make(Type(owner.name, declaration=owner))
        if not is_made:
            return f"there is no way to make a {owner.name}"
        return None

    def subjects(self) -> tuple[list[Subject], list[tuple[Method, str]]]:
        """The file's methods that tests can call, and the others with the reason."""
        found, skipped = [], []
        for method in sorted(self.file.unit.methods, key=lambda each: each.node.start_byte):
            is_hidden = "private" in method.modifiers or not self.is_visible(method.owner)
            is_of_enum = method.kind == "constructor" and method.owner.kind == "enum"
            if method.kind == "initializer" or is_hidden or is_of_enum:
                continue
            if obstacle := self.obstacle(method):
                skipped.append((method, obstacle))
            else:
                found.append(self._subject(method))
        return found, skipped

    def _subject(self, method: Method) -> Subject:
        usable = [
            goal
            for goal in self.file
            if not isinstance(goal.claim, OneValue) and goal.invariant.evidence != "refuted"
        ]
        own = [goal for goal in usable if goal.point.method is method]
        after = [goal for goal in own if goal.point.kind == "exit"]
        getters = []
        if not method.is_static:
            of_object = [
                g for g in usable if g.point.kind == "object" and g.point.owner is method.owner
            ]
            after += of_object
            getters = [
                each
                for each in self._methods(method.owner, are_pure=True)
                if not each.parameters
                and each is not method
                and each.name != "hashCode"
                and (each.result.is_primitive or each.result == STRING)
            ]
        is_query = method.result != VOID and self.facts.summaries.of(method).is_pure
        return Subject(
            method,
            [goal for goal in own if goal.point.kind == "entry"],
            after if method.kind == "method" else [],
            [] if is_query else getters[:MAX_GETTERS],
        )
