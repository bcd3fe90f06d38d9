"""Which methods a call may run, and the graph of all the calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tasseo.java.members import overrider
from tasseo.java.model import Class, Expr, Method
from tasseo.java.subtypes import erased


def targets(call: Expr) -> list[Method] | None:
    """Every method that the call may run, or None if one that is out of view may be among them."""
    method, receiver = call.method, call.receiver
    if method is None:
        return None
    is_fixed = method.kind == "constructor" or method.modifiers & {"static", "private", "final"}
    if is_fixed or receiver is None or receiver.name == "super":
        return [method]
    class_ = erased(receiver.type).declaration
    classes = class_ and ([class_] if receiver.op == "new" else runtime_classes(class_))
    found = []
    for each in classes or ():
        target = overrider(each, method)
        if target is None or target.owner.is_library:
            return None
        if each.may_inherit_anything and (target.owner is not each or target.is_implicit):
            return None
        found.append(target)
    return list(dict.fromkeys(found)) or None


def runtime_classes(class_: Class) -> list[Class] | None:
    """The classes of which a value may be an object, or None if unseen code may add to them."""
    found, pending = list[Class](), [class_]
    for each in pending:
        if each.kind == "enum":
            found += _of_constants(each)
            continue
        is_leaf = "final" in each.modifiers or each.kind == "record" or not each.name
        if not is_leaf and each.permitted is None:
            return None
        pending += [below for below in each.permitted or () if below not in pending]
        found += [] if each.is_interface or "abstract" in each.modifiers else [each]
    return found


def _of_constants(enum: Class) -> Iterator[Class]:
    created = (e for m in enum.declared("<clinit>") for e in m.expressions if e.op == "new")
    classes = (each.type.declaration for each in created)
    return iter({each: None for each in classes if each and enum in each.lineage} or {enum: None})


class CallGraph:
    """Who may call whom, from the given methods on. It follows calls into other files."""

    def __init__(self, methods: Iterable[Method]) -> None:
        self.callees: dict[Method, list[Method]] = {}
        pending = list(methods)
        for method in pending:
            if method not in self.callees:
                found = (callee for each in method.expressions for callee in _in_view(each))
                self.callees[method] = list(dict.fromkeys(found))
                pending += self.callees[method]


def _in_view(expression: Expr) -> Iterable[Method]:
    if expression.method is None:
        return expression.candidates
    return targets(expression) or [expression.method]
