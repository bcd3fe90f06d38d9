"""What the names in a method mean: its locals, and the fields and methods in scope (JLS 6.5)."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from tree_sitter import Node

from tasseo.java.declarations import Unit, member_of
from tasseo.java.members import find_field, is_abstract, methods_named, superclass_of
from tasseo.java.model import INT, UNKNOWN, Class, Expr, Method, Type, TypeVariable, Variable
from tasseo.java.overloads import Call, Resolution, full_type, resolve
from tasseo.java.subtypes import (
    class_of,
    member_type,
    object_class,
    own_type,
    type_of_class,
    upper_bounds,
)


class Names:
    """The scope at the place that is being read. It lists each expression with its method."""

    def __init__(self, unit: Unit, method: Method) -> None:
        self.unit = unit
        self.method = method
        self.scope = {parameter.name: parameter for parameter in method.parameters}
        self.local_types = ChainMap[str, Class | TypeVariable](dict(method.type_parameters))
        self._shadowed: list[tuple[str, Variable | None]] = []

    def emit(self, expression: Expr) -> Expr:
        self.method.expressions.append(expression)
        return expression

    def doubt(self, reason: str) -> None:
        self.method.doubt = self.method.doubt or reason

    def declare(self, variables: Iterable[Variable]) -> None:
        for variable in variables:
            self._shadowed.append((variable.name, self.scope.get(variable.name)))
            self.scope[variable.name] = variable

    @contextmanager
    def scoped(self, variables: Iterable[Variable] = ()) -> Iterator[None]:
        mark = len(self._shadowed)
        self.declare(variables)
        yield
        while len(self._shadowed) > mark:
            name, earlier = self._shadowed.pop()
            if earlier is None:
                del self.scope[name]
            else:
                self.scope[name] = earlier

    def type_of(self, node: Node | None) -> Type:
        return self.unit.type_of(node, self.method.owner, self.local_types)

    def find_variable(self, name: str) -> tuple[Variable, Class | None] | None:
        """The variable of that name, and for a field of a class around us, that class."""
        if variable := self.scope.get(name):
            return variable, None
        passed: list[Class] = []
        found: tuple[Variable, Class | None] | None = None
        for around in self.method.owner.outwards():
            if field := find_field(around, name):
                found = field, around
                break
            passed.append(around)
            if variable := self.unit.captures.get(around, {}).get(name):
                found = variable, None
                break
        else:
            found = self._imported_field(name)
        if found and any(each.may_inherit_anything for each in passed):
            self.doubt(f"{name} may be a field that is out of view")
        return found

    def _imported_field(self, name: str) -> tuple[Variable, None] | None:
        for key in (name, "*"):
            for holder in self._imported_from(key):
                class_ = class_of(holder)
                field = class_ and find_field(class_, name)
                if field and field.role == "static" and self._may_name(field):
                    return field, None
                if key == name and (class_ is None or class_.may_inherit_anything):
                    return None
        return None

    def _may_name(self, field: Variable) -> bool:
        is_near = field.owner is not None and field.owner.package == self.unit.package
        return "public" in field.modifiers or (is_near and "private" not in field.modifiers)

    def _imported_from(self, key: str) -> list[Type]:
        holders = dict.fromkeys(self.unit.static_imports.get(key, ()))
        return [self.unit.qualified_type(each) or UNKNOWN for each in holders]

    def variable(self, name: str) -> Expr | None:
        """The use of a variable by its simple name."""
        found = self.find_variable(name)
        if found is None:
            return None
        variable, around = found
        if variable.owner is None:
            return use_of(variable)
        receiver = self.emit(this(around)) if around and variable.role == "field" else None
        return _field(variable, receiver, own_type(around) if around else UNKNOWN, is_name=True)

    def class_named(self, name: str) -> Expr | None:
        """A class before a dot. One that is out of view is known by its capital."""
        type_ = self.unit.find_type(name, self.method.owner, self.local_types)
        if type_ is None and name[:1].isupper() and not name.isupper():
            type_ = None if name in self.unit.static_imports else Type(name, is_unseen=True)
        return class_name(type_) if type_ else None

    def member(self, owner: Expr, name: str, is_qualifier: bool) -> Expr:
        """What a dot and a name select, of an object or a class."""
        if name == "length" and owner.type.dimensions:
            return Expr("length", INT, (owner,))
        holder = self.holder(owner)
        for bound in upper_bounds(holder):
            if (class_ := class_of(bound)) and (field := find_field(class_, name)):
                is_name = owner.op == "class"
                is_evaluated = field.role == "field" or owner.op not in ("class", "this", "local")
                is_library = field.owner is not None and field.owner.is_library
                return _field(field, owner if is_evaluated or is_library else None, bound, is_name)
        if owner.op == "class" and is_qualifier and (inner := member_of(holder, name)):
            return class_name(inner)
        is_name = owner.op == "class" or (owner.may_be_constant and owner.type == UNKNOWN)
        return Expr("field", name=name, receiver=owner, may_be_constant=is_name)

    def holder(self, receiver: Expr) -> Type:
        """The type in which the members after a dot are looked up."""
        if receiver.op != "this" or receiver.name != "super":
            return full_type(receiver)
        named = class_of(receiver.type)
        owner = self.method.owner
        if named is None or not named.is_interface:
            return superclass_of(owner)
        return next((each for each in owner.supertypes if class_of(each) is named), UNKNOWN)

    def call(
        self, receiver: Expr | None, name: str, args: tuple[Expr, ...], types: Sequence[Type]
    ) -> Expr:
        found, implied = self.resolve(receiver, name, args, types)
        receiver = self.emit(implied) if implied else receiver
        return found.applied_to(Expr("call", found.result, args, name=name, receiver=receiver))

    def resolve(
        self, receiver: Expr | None, name: str, args: Sequence[Expr], types: Sequence[Type]
    ) -> tuple[Resolution, Expr | None]:
        """What the call means, and the receiver that is implied where none is written."""
        is_on_super = receiver is not None and (receiver.op, receiver.name) == ("this", "super")
        call = Call(name, args, self.method.owner, types, is_on_super)
        if receiver is None:
            return self._unqualified(call)
        if name == "clone" and receiver.type.dimensions:
            return Resolution(result=receiver.type), None
        return resolve(call, self.holder(receiver)), None

    def _unqualified(self, call: Call) -> tuple[Resolution, Expr | None]:
        is_sure, found, receiver = True, Resolution(), None
        for around in self.method.owner.outwards():
            if named := methods_named(around, call.name):
                found = resolve(call, own_type(around))
                if not all(method.is_static for method in found.candidates or named):
                    receiver = this(around)
                if (outer := self._hidden_by_newer_jdk(named, around)) is not None:
                    is_sure, found = False, resolve(call, own_type(outer))
                break
            is_sure &= not around.may_inherit_anything
        else:
            for key in (call.name, "*"):
                holders = self._imported_from(key)
                found = resolve(replace(call, is_imported=True), *holders)
                if found.candidates or any(class_of(each) is None for each in holders):
                    break
        if not is_sure:
            # Whichever object it runs on, that is `this` or one that `this` can reach.
            found, receiver = Resolution(None, found.candidates), None
        owners = {method.owner for method in found.candidates}
        if is_sure and receiver is None and len(owners) == 1 and (owner := owners.pop()).is_library:
            receiver = class_name(type_of_class(owner))  # as if `max` were `Math.max`
        return found, receiver

    def _hidden_by_newer_jdk(self, named: Collection[Method], around: Class) -> Class | None:
        """The outer class whose method is meant, if the user's JDK lacks the inherited one."""
        if not all(m.owner.is_library and m.owner is not object_class() for m in named):
            return None
        if any(map(is_abstract, named)):  # no release adds one
            return None
        outer = list(around.outwards())[1:]
        name = next(iter(named)).name
        declaring = (c for c in outer if any(each.declared(name) for each in c.ancestry()))
        return next(declaring, None)

    def construct(self, type_: Type, args: tuple[Expr, ...], is_on_super: bool) -> Resolution:
        return resolve(Call("new", args, self.method.owner, is_on_super=is_on_super), type_)


def this(class_: Class) -> Expr:
    return Expr("this", type_of_class(class_))


def class_name(type_: Type) -> Expr:
    class_ = class_of(type_)
    return Expr("class", type_, name=class_.name if class_ else type_.name)


def use_of(local: Variable) -> Expr:
    found = Expr("local", local.type, value=local.constant, variable=local)
    found.may_be_constant = local.may_be_constant
    return found


def _field(field: Variable, receiver: Expr | None, holder: Type, is_name: bool) -> Expr:
    """Only a name is a constant expression, and `this.x` is none (JLS 15.29)."""
    assert field.owner is not None
    type_ = field.type if field.role == "static" else member_type(holder, field.owner, field.type)
    value = field.constant if is_name else None
    if field.owner.is_library and value is not None:
        return Expr("literal", type_, value=value)
    variable = None if field.owner.is_library else field
    found = Expr("field", type_, (), value, field.name, variable, receiver)
    found.may_be_constant = is_name and field.may_be_constant
    return found
