"""How types relate: their classes, supertypes and type arguments (JLS 4.10).

A question is answered with True, with False, or with None where a type is unknown or out of view.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache

from tasseo.java import platform
from tasseo.java.model import NULL, OBJECT, UNKNOWN, Class, Method, Type, TypeVariable
from tasseo.java.type_names import PRIMITIVES

Bindings = Mapping[TypeVariable, Type]

_WIDENINGS = ("byte", "short", "int", "long", "float", "double")
_ABOVE_ARRAYS = frozenset({"Object", "Cloneable", "Serializable"})


def class_of(type_: Type) -> Class | None:
    """The user's or the JDK's class, if the type is one and not an array or a variable."""
    if type_.dimensions or type_.variable or type_.is_unseen:
        return None
    return type_.declaration or type_.library or _by_simple_name(type_.name)


@cache
def _by_simple_name(name: str) -> Class | None:
    return next(iter(platform.named(name)), None)


def object_class() -> Class:
    found = class_of(OBJECT)
    assert found is not None
    return found


def type_of_class(class_: Class) -> Type:
    name = class_.name
    return Type(name, library=class_) if class_.is_library else Type(name, declaration=class_)


def outer_variables(class_: Class) -> list[TypeVariable]:
    """The type variables of the classes around it that its code may use."""
    found: list[TypeVariable] = []
    while class_.outer and class_.kind == "class" and "static" not in class_.modifiers:
        class_ = class_.outer
        found += class_.type_parameters.values()
    return found


def as_types(variables: Iterable[TypeVariable]) -> tuple[Type, ...]:
    return tuple([Type(each.name, variable=each) for each in variables])


def own_type(class_: Class) -> Type:
    """The type of `this`, whose arguments are the class's own variables."""
    own, outer = as_types(class_.type_parameters.values()), as_types(outer_variables(class_))
    return replace(type_of_class(class_), arguments=own, enclosing=outer)


def is_raw(type_: Type) -> bool:
    """Whether a generic class lacks its arguments. So does one with a diamond, to us."""
    class_ = class_of(type_)
    return class_ is not None and bool(class_.type_parameters) and not type_.arguments


def bindings_of(type_: Type) -> dict[TypeVariable, Type]:
    class_ = class_of(type_)
    if class_ is None:
        return {}
    own, outer = class_.type_parameters.values(), outer_variables(class_)
    found = dict.fromkeys((*own, *outer), UNKNOWN)
    found.update(zip(outer, type_.enclosing, strict=False))
    for variable, argument in zip(own, type_.arguments, strict=False):
        # A wildcard has its variable's bounds too, which may say more than its own.
        is_vague = argument.wildcard and not all(is_subclass(argument, b) for b in variable.bounds)
        found[variable] = UNKNOWN if is_vague else argument
    return found


def substituted(type_: Type, bindings: Bindings) -> Type:
    if type_.variable is not None and type_.variable in bindings:
        found = bindings[type_.variable]
        if found == UNKNOWN:
            return UNKNOWN
        # A wildcard that takes a variable's place is captured, and no longer `? super` anything.
        dimensions, wildcard = found.dimensions + type_.dimensions, type_.wildcard or found.wildcard
        return replace(found, dimensions=dimensions, wildcard=wildcard, lower=None)
    if type_.lower is not None:
        return replace(type_, lower=substituted(type_.lower, bindings))
    if not bindings or not (type_.arguments or type_.enclosing):
        return type_
    return replace(
        type_,
        arguments=tuple([substituted(each, bindings) for each in type_.arguments]),
        enclosing=tuple([substituted(each, bindings) for each in type_.enclosing]),
    )


def upper_bounds(type_: Type) -> list[Type]:
    """The class types whose members a value of the type has."""
    if type_.dimensions:
        return [OBJECT]
    found, seen = [type_], set()
    for each in found:
        if each.variable and each.variable not in seen:
            seen.add(each.variable)
            found += each.variable.bounds or [OBJECT]
    return [each for each in found if each.variable is None]


def as_supertype(type_: Type, wanted: Class) -> Type | None:
    """`List<String>` for an `ArrayList<String>` and the class List, or None if it is not one."""
    for current in upper_bounds(type_):
        seen = set()
        while (class_ := class_of(current)) and class_ not in seen and wanted in class_.lineage:
            if class_ is wanted:
                return current
            if is_raw(current):
                return type_of_class(wanted)
            seen.add(class_)
            above = (t for t in class_.supertypes if (c := class_of(t)) and wanted in c.lineage)
            current = substituted(next(above), bindings_of(current))
    return None


def member_type(holder: Type, owner: Class, declared: Type) -> Type:
    """The type that `owner` gives a member, as it is for an object of the type `holder`."""
    if not (declared.variable or declared.arguments or declared.enclosing):
        return declared
    seen_as = as_supertype(holder, owner) or type_of_class(owner)
    if is_raw(seen_as):
        return UNKNOWN if declared.variable else replace(declared, arguments=(), enclosing=())
    return substituted(declared, bindings_of(seen_as))


def element_type(items: Type) -> Type:
    """What a for-each loop takes from an array or an `Iterable`."""
    if items.dimensions:
        return items.element
    iterable = platform.find("java.lang", "Iterable")
    arguments = ((iterable and as_supertype(items, iterable)) or UNKNOWN).arguments
    return replace(arguments[0], wildcard="") if arguments else UNKNOWN


def is_same_class(first: Type, second: Type) -> bool:
    if first.dimensions != second.dimensions or first.variable is not second.variable:
        return False
    one, other = (
        class_of(replace(t, dimensions=0) if t.dimensions else t) for t in (first, second)
    )
    return one is other and (one is not None or first.name == second.name != UNKNOWN.name)


def is_same(first: Type, second: Type) -> bool:
    """Whether the two are certainly one type."""
    return (
        is_same_class(first, second)
        and len(first.arguments) == len(second.arguments)
        and all(
            one.wildcard == other.wildcard != "super" and is_same(one, other)
            for one, other in zip(first.arguments, second.arguments, strict=True)
        )
    )


def widens(narrow: Type, wide: Type) -> bool:
    if narrow.name == wide.name:
        return True
    name = "short" if narrow.name == "char" else narrow.name
    return name in _WIDENINGS and wide.name in _WIDENINGS[_WIDENINGS.index(name) + 1 :]


def is_subclass(sub: Type, sup: Type) -> bool | None:
    """Whether one reference type is a subtype of another, type arguments aside."""
    if UNKNOWN.name in (sub.name, sup.name):
        return None
    if is_same_class(sub, sup) or sub == NULL:
        return True
    if sub.dimensions and sup.dimensions:
        return is_subclass(sub.element, sup.element)
    if sub.is_primitive or sup.name in PRIMITIVES or sup.dimensions:
        return False
    if sub.dimensions or sup == OBJECT:
        return sup.is_among(_ABOVE_ARRAYS)
    if sup.variable is not None:
        return sub.variable is not None and sup.variable in _variables_above(sub.variable)
    if sub.variable is not None:
        return any_of(is_subclass(each, sup) for each in upper_bounds(sub))
    below, above = class_of(sub), class_of(sup)
    if below and above in below.lineage:
        return True
    if above and "final" in above.modifiers:
        return False
    if below is None or below.has_unknown_ancestor:
        unseen = (each for class_ in below.lineage for each in class_.supertypes) if below else ()
        return True if any(is_same_class(each, sup) for each in unseen) else None
    # What is unseen for being ambiguous may be one of the classes that we do see.
    is_namesake = above is None and any(each.name == sup.name for each in below.lineage)
    return None if is_namesake else False


def _variables_above(variable: TypeVariable) -> list[TypeVariable]:
    found = [variable]
    for each in found:
        found += [b.variable for b in each.bounds if b.variable and b.variable not in found]
    return found


def is_subtype(
    sub: Type, sup: Type, inferred: Collection[TypeVariable], free: Collection[TypeVariable]
) -> bool | None:
    """The same with type arguments, where javac may choose any value for the `inferred` variables.

    Those that are `free` have no bound, and no other use that would restrict the choice.
    """
    if sup.variable is not None and sup.variable in inferred:
        if sub.name == UNKNOWN.name or sub == NULL:
            return True if sub == NULL else None
        element = replace(sub, dimensions=sub.dimensions - sup.dimensions)
        if element.dimensions < 0 or element.is_primitive:
            return False
        bounds = sup.variable.bounds
        if any(is_subclass(element, erased(bound)) is False for bound in bounds):
            return False
        plain = (not bound.variable and is_subtype(element, bound, (), ()) for bound in bounds)
        return all(plain) or None
    answer = is_subclass(sub, sup)
    if not answer or not sup.arguments or sub == NULL:
        return answer
    free = () if sup.dimensions else free  # a wildcard in an array's type is not captured
    sub, sup = replace(sub, dimensions=sub.dimensions - sup.dimensions), replace(sup, dimensions=0)
    class_ = class_of(sup)
    seen_as = sub if class_ is None else as_supertype(sub, class_)
    given = seen_as.arguments if seen_as else ()
    if len(given) != len(sup.arguments):
        given = (UNKNOWN,) * len(sup.arguments)
    pairs = zip(given, sup.arguments, strict=True)
    return all(_is_contained(one, other, free) for one, other in pairs) or None


def _is_contained(argument: Type, wanted: Type, free: Collection[TypeVariable]) -> bool:
    if wanted.variable in free and not wanted.dimensions:
        return True
    if wanted.wildcard == "extends":
        return wanted == OBJECT or bool(is_subtype(argument, wanted, (), ()))
    return not wanted.wildcard and not argument.wildcard and is_same(argument, wanted)


def any_of(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True if True in found else None if None in found else False


def all_of(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return False if False in found else None if None in found else True


def erased(type_: Type) -> Type:
    """The class that stands for the type at run time."""
    bound, seen = type_, set()
    while bound.variable is not None:
        is_bounded = bound.variable.bounds and bound.variable not in seen
        seen.add(bound.variable)
        bound = bound.variable.bounds[0] if is_bounded else OBJECT
    return Type(
        bound.name, (), type_.dimensions, bound.declaration, None, bound.is_unseen, bound.library
    )


def erased_name(type_: Type) -> str:
    type_ = erased(type_)
    class_ = type_.declaration or type_.library
    name = class_.binary_name if class_ else type_.name
    return ("java.lang.Object" if name == "Object" else name) + "[]" * type_.dimensions


def qualified_name(method: Method) -> str:
    """A name that stays while other code is edited: `p.Outer$Inner.f(int,java.util.List)`."""
    types = ",".join(erased_name(parameter.type) for parameter in method.parameters)
    return f"{method.owner.binary_name}.{method.name}({types})"
