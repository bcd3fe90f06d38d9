"""Which methods a call may run."""

from __future__ import annotations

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
        if not each.is_interface and "abstract" not in each.modifiers:
            found.append(each)
    return found


def _of_constants(enum: Class) -> list[Class]:
    created = (e for m in enum.declared("<clinit>") for e in m.expressions if e.op == "new")
    classes = (each.type.declaration for each in created)
    return list(dict.fromkeys(each for each in classes if each and enum in each.lineage)) or [enum]
