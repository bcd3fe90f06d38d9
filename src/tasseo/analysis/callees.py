"""What runs at an instruction: methods in view, the JDK, nothing to speak of, or unseen code."""

from __future__ import annotations

from functools import cache

from tasseo.analysis.dispatch import Dispatcher
from tasseo.analysis.exceptions import UNCHECKED, Kinds, any_of
from tasseo.analysis.jdk_calls import JdkCall, JdkCalls
from tasseo.analysis.usage import Usage
from tasseo.ir.graph import Call, Dispatch, Graph, Hook, Implicit, Lambda, instructions
from tasseo.ir.lowering import LoweringError, lower
from tasseo.java.members import superclass_of
from tasseo.java.model import OBJECT, STRING, UNKNOWN, Class, Expr, Method, Type
from tasseo.java.subtypes import class_of, is_subclass
from tasseo.java.type_names import BOXES

Running = Call | Implicit | Lambda
# One of these methods runs. If there is none, nothing changes; None is unseen code.
Callees = tuple[Method, ...] | JdkCall | None

_FAILURES = {
    Hook.NEXT: UNCHECKED,
    Hook.CLOSE: any_of("Exception"),
    Hook.FUNCTION: any_of("NullPointerException"),
    Hook.UNKNOWN: UNCHECKED,
}


def quiet_failures(instruction: Running) -> Kinds:
    """What an instruction that has no callees may throw."""
    hook = instruction.hook if isinstance(instruction, Implicit) else None
    return _FAILURES.get(hook, frozenset()) if hook else frozenset()


def constructors(class_: Class) -> list[Method]:
    return [each for each in (*class_.methods, *class_.implicit) if each.kind == "constructor"]


def initializer(class_: Class, is_static: bool) -> Method | None:
    name = "<clinit>" if is_static else "<init>"
    return next((method for method in reversed(class_.methods) if method.name == name), None)


def unseen_superclass(class_: Class) -> Type | None:
    """The class that it extends directly, if that is not in view and not `Object`."""
    above = superclass_of(class_)
    is_harmless = above == OBJECT or class_.kind in ("enum", "record")
    return None if class_.superclass or is_harmless else above


class Resolver:
    def __init__(
        self, usage: Usage, dispatcher: Dispatcher, jdk: JdkCalls, is_trusting: bool
    ) -> None:
        self._usage, self._dispatcher, self.jdk = usage, dispatcher, jdk
        self._is_trusting = is_trusting
        self._quiet: dict[Class, bool] = {}
        self._run_early: set[Method] = set()  # by the initialisers that are quiet
        self.graph = cache(self._graph)
        self._loads_interface = cache(self._may_load_interface)

    def _graph(self, method: Method) -> Graph | None:
        """None if the method has no code that we can rely on."""
        is_doubtful = self._usage.is_doubtful(method) and not self._is_trusting
        if is_doubtful or not (method.body or method.is_implicit):
            return None
        try:
            return lower(method)
        except LoweringError:
            return None

    def callees(self, instruction: Running, inside: Class) -> Callees:
        if isinstance(instruction, Lambda):
            return None if self._loads_interface(inside) else ()
        if isinstance(instruction, Implicit):
            return self._hooked(instruction, inside)
        call = instruction.source
        if instruction.dispatch is Dispatch.CHAIN and call.method is None:
            is_fed_plainly = call.name == "super" and all(map(self.jdk.is_plain, call.args))
            return () if is_fed_plainly and _extends_exception(inside) else None
        if call.op == "new" and (made := call.type.declaration) and self._overrides_trace(made):
            return None
        return self.jdk.classify(call) or self._dispatcher.targets(call)

    def may_call_back(self, class_: Class) -> bool:
        """Whether building its ancestors may run an override of `fillInStackTrace`."""
        return any(map(_extends_exception, class_.ancestry()))

    def _overrides_trace(self, class_: Class) -> bool:
        """`Throwable`'s constructors call this one method, and we pretend that they call none."""
        return any(m.name == "fillInStackTrace" for c in class_.ancestry() for m in c.methods)

    def _hooked(self, instruction: Implicit, inside: Class) -> Callees:
        match instruction.hook:
            case Hook.SUPER if inside.superclass is not None:
                plain = [each for each in constructors(inside.superclass) if not each.parameters]
                is_sure = plain and (self._is_trusting or not self._is_displaced(plain[0], inside))
                return (plain[0],) if is_sure else None
            case Hook.INITIALIZERS:
                first = initializer(inside, is_static=False)
                return (first,) if first else ()
        return () if self._is_quiet(instruction, inside) else None

    def _is_displaced(self, constructor: Method, inside: Class) -> bool:
        owner, exposure = constructor.owner, self._usage.exposure
        self._usage.file(owner)
        is_hidden = "private" in constructor.modifiers and owner.top is not inside.top
        return is_hidden or exposure.is_woven(constructor) or exposure.is_augmented(owner)

    def _is_quiet(self, instruction: Implicit, inside: Class) -> bool:
        source, type_ = instruction.source, instruction.type or UNKNOWN
        match instruction.hook:
            case Hook.INITIALIZE:
                return not self._may_load(type_, inside)
            case Hook.SUPER:
                return unseen_superclass(inside) is None or _extends_exception(inside)
            case Hook.ITERATOR | Hook.HAS_NEXT | Hook.NEXT:
                return source is not None and bool(
                    self.jdk.collection(source) or self.jdk.is_view(source)
                )
            case Hook.CLOSE:
                return source is not None and self.jdk.is_stream(source)
            case Hook.TO_STRING:
                return source is not None and bool(
                    source.type.dimensions or self.jdk.is_plain(source)
                )
            case Hook.COMPONENT:
                record = instruction.operands[0].type.declaration
                names = record.fields if record else {}
                return bool(record and not any(m.name in names for m in record.methods))
            case Hook.SWITCH:
                return not self._may_load_enums(type_, inside)
            case Hook.FUNCTION:
                return not self._loads_interface(inside)
        return _is_inert(source)

    def _may_load(self, type_: Type, inside: Class) -> bool:
        if type_.declaration is not None:
            return self.may_initialize(type_.declaration, inside)
        return type_ == UNKNOWN or type_.is_unseen

    def may_initialize(self, class_: Class, inside: Class) -> bool:
        """Whether touching the class may run an initialiser with effects beyond that class."""
        has_begun = class_ is inside or (class_.kind == "class" and class_ in inside.ancestry())
        if has_begun or self._is_trusting:
            return False
        return not all(map(self._initializes_quietly, class_.ancestry()))

    def _initializes_quietly(self, class_: Class) -> bool:
        """If so, it makes no difference to pretend that its initialiser ran long ago."""
        if class_ not in self._quiet:
            self._quiet[class_] = False  # which is also the answer within a cycle
            self._quiet[class_] = self._is_self_contained(class_)
        return self._quiet[class_]

    def _is_self_contained(self, class_: Class) -> bool:
        if not self._usage.file(class_).is_whole or class_.has_unknown_ancestor:
            return False
        if self._usage.exposure.is_augmented(class_):
            return False
        reached = [each for each in (initializer(class_, is_static=True),) if each]
        for method in reached:
            graph = self.graph(method) if method.owner is class_ else None
            if graph is None or any(_is_foreign_static(e, class_) for e in method.expressions):
                return False
            for each in instructions(*graph.order):
                found = self.callees(each, class_) if isinstance(each, Running) else ()
                if found is None:
                    return False
                if isinstance(found, tuple):
                    reached += [m for m in found if m not in reached]
        self._run_early.update(reached)
        return True

    def is_built(self, enum: Class, root: Method) -> bool:
        """Whether the enum's constants are all there whenever the method runs."""
        return self._initializes_quietly(enum) and root not in self._run_early

    def _may_load_enums(self, own: Type, inside: Class) -> bool:
        """javac builds the tables for all of a class's switches on enums when the first runs."""
        return any(
            self._may_load(each, inside)
            for each in self._usage.file(inside).switched_types
            if (each != own or own == UNKNOWN)
            and not (each.is_primitive or each.is_among(BOXES) or each == STRING)
        )

    def _may_load_interface(self, inside: Class) -> bool:
        """Making a lambda or a method reference initialises an interface that has defaults."""
        return any(
            class_.kind == "interface"
            and initializer(class_, is_static=True)
            and any(
                each.body and not each.is_static for each in class_.methods if each.kind == "method"
            )
            and self.may_initialize(class_, inside)
            for class_ in self._usage.file(inside).unit.classes
        )


def _extends_exception(class_: Class) -> bool:
    above = unseen_superclass(class_)
    return (
        above is not None and not above.is_unseen and is_subclass(above, Type("Throwable")) is True
    )


def _is_foreign_static(use: Expr, class_: Class) -> bool:
    field = use.variable
    is_static = field is not None and field.role == "static" and use.value is None
    return bool(is_static and field and field.owner is not class_)


def _is_inert(source: Expr | None) -> bool:
    """Such as a class literal or a field of the JDK, but not a name that we could not resolve."""
    if source is None or source.op != "field":
        return source is not None and source.op in ("unknown", "new[]", "{}")
    holder = class_of(source.receiver.type) if source.receiver else None
    return source.type != UNKNOWN and (
        source.receiver is None or bool(holder and holder.is_library)
    )
