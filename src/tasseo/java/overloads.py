"""Which method a call means, and what it returns (JLS 15.12).

An argument's type may be unknown, so a method may be applicable, or not, or perhaps. One is chosen
only if it is javac's choice however those doubts turn out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tasseo.java.members import is_accessible, method_taking, methods_named, search_order
from tasseo.java.model import (
    INT,
    NULL,
    STRING,
    UNKNOWN,
    VOID,
    Class,
    Expr,
    Method,
    Type,
    TypeVariable,
)
from tasseo.java.subtypes import (
    all_of,
    as_supertype,
    class_of,
    is_raw,
    is_same,
    is_same_class,
    is_subtype,
    member_type,
    object_class,
    own_type,
    substituted,
    upper_bounds,
    widens,
)

_Variables = Collection[TypeVariable]

# No class can give these another result.
_OF_EVERY_OBJECT = {"hashCode": INT, "toString": STRING}


@dataclass(frozen=True)
class Resolution:
    method: Method | None = None  # the user's or the JDK's, if it is certain
    candidates: tuple[Method, ...] = ()  # all that we see and cannot rule out
    result: Type = UNKNOWN
    chosen: _Candidate | None = None

    def lambda_target(self, position: int) -> Type:
        """The functional interface of the lambda that is the argument at this position."""
        return self.chosen.lambda_target(position) if self.chosen else UNKNOWN

    def applied_to(self, call: Expr) -> Expr:
        if self.method is None:
            call.candidates = tuple(each for each in self.candidates if not each.owner.is_library)
        elif self.method.owner.is_library:
            call.library = self.method
        else:
            call.method = self.method
        return call


@dataclass(frozen=True)
class Call:
    name: str  # "new" for a constructor
    args: Sequence[Expr]
    user: Class  # the class that holds the call
    type_arguments: Sequence[Type] = ()
    is_on_super: bool = False
    is_imported: bool = False  # and so static


def full_type(expression: Expr) -> Type:
    """The expression's type, with the arguments that the model leaves out of that of `this`."""
    class_ = expression.type.declaration
    is_this = expression.op == "this" and expression.name != "super"
    return own_type(class_) if is_this and class_ else expression.type


def resolve(call: Call, *holders: Type) -> Resolution:
    """The call among the members of these types, of which static imports may give several."""
    if len(holders) == 1 and (found := _exact(call, holders[0])):
        return Resolution(found.method, (found.method,), found.result())
    seen: dict[Method, _Candidate] = {}
    is_open, classes = False, []
    for holder in holders:
        for bound in upper_bounds(holder):
            class_ = class_of(bound)
            if class_ is None:
                is_open = True
                continue
            classes.append(class_)
            is_new = call.name == "new"
            is_open |= class_.has_unseen_members if is_new else class_.may_inherit_anything
            for method in class_.declared("new") if is_new else methods_named(class_, call.name):
                if method.is_static or not call.is_imported:
                    seen.setdefault(method, _Candidate(call, method, bound))
    possible, chosen = _choose([each for each in seen.values() if each.is_possible])
    if is_open and not (chosen and chosen.is_exact and _is_nearest(chosen.method, classes)):
        result = UNKNOWN if call.args else _OF_EVERY_OBJECT.get(call.name, UNKNOWN)
        if chosen and chosen.is_exact and _is_narrowest(chosen.result()):
            result = UNKNOWN if chosen.method.is_static else chosen.result()
        return Resolution(None, tuple(each.method for each in possible), result)
    if chosen is not None:
        return Resolution(chosen.method, (chosen.method,), chosen.result(), chosen)
    results = [each.result() for each in possible]
    is_agreed = results and all(is_same(results[0], each) for each in results)
    return Resolution(None, tuple(c.method for c in possible), results[0] if is_agreed else UNKNOWN)


def _exact(call: Call, holder: Type) -> _Candidate | None:
    """A short cut past the other overloads, of which a visitor has hundreds."""
    class_ = class_of(holder)
    if class_ is None or class_.may_inherit_anything or call.name == "new" or call.is_imported:
        return None
    method = method_taking(class_, call.name, [arg.type for arg in call.args])
    candidate = _Candidate(call, method, holder) if method else None
    return candidate if candidate and candidate.is_exact else None


def _is_narrowest(result: Type) -> bool:
    """Whether an override must have this very result."""
    class_ = class_of(result)
    return result.is_primitive or result == VOID or bool(class_ and "final" in class_.modifiers)


def _is_nearest(method: Method, classes: list[Class]) -> bool:
    """Whether no method that is out of view can override it on the way down to the class."""
    class_ = next((each for each in classes if method.owner in search_order(each)), method.owner)
    if "final" in method.modifiers:
        return True
    order = search_order(class_)
    if any(each.has_unseen_members for each in order[: order.index(method.owner)]):
        return False
    is_on_chain = not method.owner.is_interface and method.owner is not object_class()
    return is_on_chain or method.owner is class_ or not class_.has_unknown_ancestor


def _choose(candidates: list[_Candidate]) -> tuple[list[_Candidate], _Candidate | None]:
    """Those that javac may choose, and the one that it must."""
    if len(candidates) == 1:  # the code compiles, after all
        return candidates, candidates[0]
    possible: list[_Candidate] = []
    for phase in range(3):
        earlier = list(possible)
        rivals = [each for each in candidates if each.fits[phase] is not False]
        possible += [each for each in rivals if each not in possible]
        sure = [each for each in rivals if each.fits[phase]]
        for one in sure:
            others = [each for each in rivals if each is not one]
            if earlier in ([], [one]) and all(one.is_more_specific(o, phase) for o in others):
                return [one], one
        if sure:
            break
    exact = [each for each in possible if each.is_exact]
    return possible, exact[0] if len(exact) == 1 else None


class _Candidate:
    def __init__(self, call: Call, method: Method, holder: Type) -> None:
        self.call = call
        self.method = method
        self.holder = holder
        self.inferred = set(method.type_parameters.values())

    @property
    def is_possible(self) -> bool:
        count, given = len(self.method.parameters), len(self.call.args)
        has_room = count == given or (self.method.is_variadic and given >= count - 1)
        return has_room and any(each is not False for each in self.fits)

    def _as_member(self, declared: Type) -> Type:
        if self.method.is_static:
            return declared
        return member_type(self.holder, self.method.owner, declared)

    @cached_property
    def parameters(self) -> list[Type]:
        found = [self._as_member(each.type) for each in self.method.parameters]
        if self.call.type_arguments:
            found = [substituted(each, self._given_arguments()) for each in found]
        # What a wildcard stands for takes hardly anything, and not all that its bound does.
        return [UNKNOWN if each.wildcard else each for each in found]

    def _given_arguments(self) -> dict[TypeVariable, Type]:
        own = self.method.type_parameters.values()
        return dict(zip(own, self.call.type_arguments, strict=False))

    @cached_property
    def free(self) -> set[TypeVariable]:
        bounds = [bound for each in self.inferred for bound in each.bounds]
        uses = Counter(each for type_ in (*self.parameters, *bounds) for each in _variables(type_))
        return {each for each in self.inferred if uses[each] == 1 and not each.bounds}

    def spread(self, count: int) -> list[Type]:
        """The parameters, with the last repeated for a call of variable arity."""
        *fixed, last = self.parameters
        return fixed + [last.element if last.dimensions else UNKNOWN] * (count - len(fixed))

    @cached_property
    def fits(self) -> tuple[bool | None, ...]:
        """Whether it is applicable without boxing, with boxing, and with variable arity."""
        call = self.call
        access = is_accessible(self.method, call.user, None if call.is_on_super else self.holder)

        def accepts(parameters: list[Type], may_box: bool, free: _Variables) -> bool | None:
            if len(parameters) != len(call.args):
                return False
            pairs = zip(call.args, parameters, strict=True)
            return all_of([access, *(self._takes(a, p, may_box, free) for a, p in pairs)])

        strict = accepts(self.parameters, False, self.free)
        loose = strict or accepts(self.parameters, True, self.free)
        # A parameter that is repeated uses its variables more than once.
        variadic = self.method.is_variadic and accepts(self.spread(len(call.args)), True, ())
        return strict, loose, variadic

    def _takes(self, arg: Expr, parameter: Type, may_box: bool, free: _Variables) -> bool | None:
        type_ = full_type(arg)
        if arg.op == "lambda" or (arg.op == "unknown" and arg.name):
            class_ = class_of(parameter)
            is_unfit = parameter.is_primitive or parameter.dimensions
            return False if is_unfit or (class_ and not class_.is_interface) else None
        if type_ == UNKNOWN:
            return None
        if parameter.is_primitive:
            if may_box and type_.variable is not None and not type_.dimensions:
                type_ = upper_bounds(type_)[0] if upper_bounds(type_) else type_
            type_ = type_.unboxed if may_box else type_
            return type_.is_primitive and widens(type_, parameter)
        if type_.is_primitive and not may_box:
            return False
        return type_ == NULL or is_subtype(type_.boxed, parameter, self.inferred, free)

    @cached_property
    def is_exact(self) -> bool:
        """Whether each argument has its parameter's very class, so that no overload can beat it."""
        pairs = zip(self.call.args, self.parameters, strict=False)
        return self.fits[0] is True and all(is_same_class(a.type, p) for a, p in pairs)

    def is_more_specific(self, other: _Candidate, phase: int) -> bool:
        mine, theirs = self.parameters, other.parameters
        free = other.free if phase < 2 else ()
        if phase == 2:
            count = max(len(self.call.args), len(mine), len(theirs))
            mine, theirs = self.spread(count), other.spread(count)
        return all(
            one.is_primitive and wanted.is_primitive and widens(one, wanted)
            if one.is_primitive or wanted.is_primitive
            else is_subtype(one, wanted, other.inferred, free)
            for one, wanted in zip(mine, theirs, strict=True)
        )

    def result(self) -> Type:
        found = self._as_member(self.method.result)
        if self.method.name == "getClass" and not self.call.args:
            return replace(found, arguments=(UNKNOWN,))
        if self.inferred and any(each in self.inferred for each in _variables(found)):
            found = substituted(found, dict.fromkeys(self.inferred, UNKNOWN) | self._infer())
        pairs = zip(self.call.args, self.parameters, strict=False)
        if found.arguments and any(p.arguments and is_raw(full_type(a)) for a, p in pairs):
            found = replace(found, arguments=())  # an unchecked call's result is erased
        return replace(found, wildcard="") if found.wildcard else found

    def lambda_target(self, position: int) -> Type:
        if self.method.is_variadic and position >= len(self.parameters) - 1:
            return UNKNOWN
        values = dict.fromkeys(self.inferred, UNKNOWN) | self._infer(left_out=position)
        if not self.call.type_arguments:  # the call's context has a say in those of its result
            values |= dict.fromkeys(
                self.inferred.intersection(_variables(self.method.result)), UNKNOWN
            )
        return substituted(self.parameters[position], values)

    def _infer(self, left_out: int | None = None) -> dict[TypeVariable, Type]:
        """The variables on whose value all the arguments agree."""
        if self.call.type_arguments:
            return self._given_arguments()
        args, (_, loose, variadic) = self.call.args, self.fits
        if loose is None and variadic is not False:
            return {}
        parameters = self.parameters if loose is not False else self.spread(len(args))
        values: dict[TypeVariable, list[Type]] = {each: [] for each in self.inferred}
        for bound in (bound for each in self.inferred for bound in each.bounds):
            if bound.variable in values:
                values[bound.variable].append(UNKNOWN)
        for position, (arg, parameter) in enumerate(zip(args, parameters, strict=True)):
            if parameter.arguments and is_raw(full_type(arg)):
                return {}
            if arg.type != NULL and position != left_out:
                for variable, value in _matches(parameter, full_type(arg).boxed, self.inferred):
                    values[variable].append(value)
        return {
            variable: found[0]
            for variable, found in values.items()
            if found and all(is_same(found[0], each) for each in found[1:])
        }


def _matches(
    parameter: Type, given: Type, inferred: _Variables
) -> Iterator[tuple[TypeVariable, Type]]:
    """What each variable in the parameter's type stands for in the given one."""
    dimensions = given.dimensions - parameter.dimensions
    given = replace(given, dimensions=dimensions) if dimensions >= 0 else UNKNOWN
    if parameter.variable is not None and parameter.variable in inferred:
        yield parameter.variable, given
    class_ = class_of(replace(parameter, dimensions=0))
    arguments = ((class_ and as_supertype(given, class_)) or UNKNOWN).arguments
    for position, each in enumerate(parameter.arguments):
        argument = arguments[position] if position < len(arguments) else UNKNOWN
        yield from _matches(each, argument, inferred)


def _variables(type_: Type) -> Iterator[TypeVariable]:
    if type_.variable is not None:
        yield type_.variable
    for each in (*type_.arguments, *filter(None, [type_.lower])):
        yield from _variables(each)
