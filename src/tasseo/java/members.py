"""The methods that a class declares or inherits, and who may call them (JLS 8.4.8, 6.6)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from tasseo.java.model import OBJECT, UNKNOWN, Class, Method, Type, Variable, is_inherited
from tasseo.java.subtypes import (
    any_of,
    class_of,
    erased,
    is_subclass,
    member_type,
    object_class,
    own_type,
    type_of_class,
)

# An interface may repeat these, and still be a functional one.
_OF_OBJECT = {("equals", 1), ("hashCode", 0), ("toString", 0)}

# A class's methods of one name, by the erased types of their parameters.
_Table = dict[tuple[str, ...], Method]


def methods_named(class_: Class, name: str) -> Collection[Method]:
    """The methods of that name, less those that are overridden, hidden or not inherited."""
    return _table(class_, name).values()


def method_taking(class_: Class, name: str, types: Iterable[Type]) -> Method | None:
    return _table(class_, name).get(tuple(map(_key, types)))


def overrider(class_: Class, method: Method) -> Method | None:
    """What stands for a supertype's method in the class, among the members that we see."""
    return _table(class_, method.name).get(_signature(method, class_))


def overridden(method: Method) -> list[Method]:
    """The methods whose contracts this one inherits, the JDK's too, the nearest first."""
    if method.kind != "method" or method.modifiers & {"static", "private"}:
        return []
    owner = method.owner
    above = dict.fromkeys([*owner.lineage[1:], object_class()])
    namesakes = (each for class_ in above for each in class_.declared(method.name))
    return [each for each in namesakes if overrider(owner, each) is method and each is not method]


def _table(class_: Class, name: str) -> _Table:
    if name not in class_.inherited:
        table: _Table = {}
        for method in _visible(class_, name):
            nearer = table.setdefault(key := _signature(method, class_), method)
            # Of two abstract methods, javac takes the one with the narrower result.
            if nearer is not method and is_abstract(nearer) and nearer.owner is not class_:
                results = [
                    member_type(own_type(class_), m.owner, m.result) for m in (method, nearer)
                ]
                if is_subclass(*results) and not is_subclass(*reversed(results)):
                    table[key] = method
        class_.inherited[name] = table
    return class_.inherited[name]


def _visible(class_: Class, name: str) -> Iterator[Method]:
    is_in_package = True
    for holder in search_order(class_):
        is_in_package &= holder.package == class_.package
        for method in holder.declared(name):
            is_excluded = holder.is_interface and method.is_static
            is_excluded |= class_.is_interface and "protected" in method.modifiers
            is_passed_on = is_inherited(method.modifiers, holder, is_in_package) and not is_excluded
            if holder is class_ or is_passed_on:
                yield method


def search_order(class_: Class) -> list[Class]:
    """The class and its supertypes, in the order in which their methods win over each other."""
    root = object_class()
    classes = [each for each in class_.lineage if not each.is_interface and each is not root]
    interfaces = [each for each in class_.lineage if each.is_interface]
    interfaces.sort(key=lambda each: -len(each.lineage))
    return [*interfaces, root] if class_.is_interface else [*classes, root, *interfaces]


def _signature(method: Method, class_: Class) -> tuple[str, ...]:
    own, found = own_type(class_), []
    for parameter in method.parameters:
        type_ = parameter.type
        if type_.variable is not None and method.owner is not class_:
            bound = type_
            if bound.variable in method.type_parameters.values() and type_.variable.bounds:
                bound = type_.variable.bounds[0].array(type_.dimensions)
            seen = member_type(own, method.owner, bound)
            type_ = type_ if seen == UNKNOWN else seen
        found.append(_key(type_))
    return tuple(found)


def _key(type_: Type) -> str:
    """Its erasure. One file may spell out the package of an unseen class, and another not."""
    type_ = erased(type_)
    class_ = class_of(replace(type_, dimensions=0) if type_.dimensions else type_)
    name = class_.binary_name if class_ else type_.name.rpartition(".")[2]
    return name + "[]" * type_.dimensions


def is_abstract(method: Method) -> bool:
    has_code = method.modifiers & {"default", "static", "private"} or method.owner.is_library
    return "abstract" in method.modifiers or (method.owner.is_interface and not has_code)


def lambda_parameters(target: Type) -> list[Type]:
    """The types that a lambda's parameters take from its functional interface (JLS 9.9)."""
    class_ = class_of(target)
    if class_ is None or not class_.is_interface or class_.may_inherit_anything:
        return []
    names = {name for each in class_.lineage for name in each.method_names}
    abstract = [
        method
        for name in names
        for method in methods_named(class_, name)
        if is_abstract(method) and (name, len(method.parameters)) not in _OF_OBJECT
    ]
    if len(abstract) != 1:
        return []
    ground = replace(target, arguments=tuple([each.lower or each for each in target.arguments]))
    found = [member_type(ground, abstract[0].owner, each.type) for each in abstract[0].parameters]
    return [replace(each, wildcard="") for each in found]


def find_field(class_: Class, name: str) -> Variable | None:
    """The user's or the JDK's field that the name means in the class."""
    return class_.member(lambda each: each.fields.get(name))


def superclass_of(class_: Class) -> Type:
    first = class_.supertypes[0] if class_.supertypes else OBJECT
    if (parent := class_of(first)) is not None:
        return OBJECT if parent.is_interface else first
    is_extended = not class_.name or class_.node.child_by_field_name("superclass")
    return first if is_extended else OBJECT


def is_accessible(method: Method, user: Class, holder: Type | None) -> bool | None:
    """Whether code in `user` may call it on a `holder`, or without one on `super`."""
    owner, modifiers = method.owner, method.modifiers
    if "private" in modifiers:
        return owner.top is user.top
    if "public" in modifiers or owner.is_interface or owner.package == user.package:
        return True
    if "protected" not in modifiers or (holder and method.kind == "constructor"):
        return False
    if holder is None:
        return True
    answers = []
    for around in map(type_of_class, user.outwards()):
        is_heir = is_subclass(around, type_of_class(owner))
        answers.append(is_heir and (method.is_static or is_subclass(holder, around)))
    return any_of(answers)
