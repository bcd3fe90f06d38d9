"""Where the front end's reading of a method can be relied on, since it has no classpath."""

from __future__ import annotations

from functools import cache
from typing import TypeGuard

from tree_sitter import Node, Query, QueryCursor

from tasseo.java.code import Code, expressions, walk
from tasseo.java.model import Class, Declare, Evaluate, Expr, Method
from tasseo.java.syntax import JAVA, parts_of, text_of
from tasseo.java.types import UNKNOWN

# Interfaces of the JDK that declare no field, and no method but those named below.
_PLAIN_INTERFACES = frozenset(
    {"Comparable", "Comparator", "Runnable", "Iterable", "Iterator"}
    | {"Serializable", "Cloneable", "Closeable", "AutoCloseable"}
)
# Methods that a class may have without our seeing them: from those, `Object` and `Enum`.
INHERITED_NAMES = frozenset(
    {"equals", "hashCode", "toString", "clone", "getClass", "finalize", "wait", "notify"}
    | {"notifyAll", "values", "valueOf", "name", "ordinal", "getDeclaringClass", "compareTo"}
    | {"describeConstable", "compare", "reversed", "thenComparing", "thenComparingInt", "run"}
    | {"thenComparingLong", "thenComparingDouble", "iterator", "forEach", "spliterator", "close"}
    | {"hasNext", "next", "remove", "forEachRemaining"}
)


@cache
def _unread_syntax() -> Query:
    return Query(
        JAVA,
        "[(record_pattern) (guard) (template_expression) "
        "(explicit_constructor_invocation object: (_))] @unread",
    )


def unread_syntax(root: Node) -> list[Node]:
    """Syntax that runs code which the model does not show."""
    return QueryCursor(_unread_syntax()).captures(root).get("unread", [])


def simple_name(type_node: Node) -> str:
    while parts := parts_of(type_node):
        type_node = parts[0] if type_node.type == "generic_type" else parts[-1]
    return text_of(type_node)


def written_supertypes(class_: Class) -> list[str]:
    if not class_.name:
        creation = class_.node.parent
        if creation is not None and creation.type == "enum_constant" and class_.outer:
            return [class_.outer.name]
        written = creation.child_by_field_name("type") if creation else None
        return [simple_name(written)] if written else []
    names = []
    for clause in class_.node.named_children:
        if clause.type == "superclass":
            names.append(simple_name(parts_of(clause)[0]))
        elif clause.type in ("super_interfaces", "extends_interfaces"):
            names += map(simple_name, parts_of(parts_of(clause)[0]))
    return names


def extends_unseen(class_: Class) -> bool:
    """Whether the constructor of its superclass is one that we cannot read."""
    is_extending = not class_.name or class_.node.child_by_field_name("superclass") is not None
    return is_extending and class_.superclass is None


def may_inherit_anything(class_: Class) -> bool:
    ancestry = class_.ancestry()
    known = _PLAIN_INTERFACES.union(each.name for each in ancestry)
    return any(
        each.has_unseen_supertype and not known.issuperset(written_supertypes(each))
        for each in ancestry
    )


def _may_inherit(class_: Class, name: str) -> bool:
    is_accessor = class_.kind == "record" and name in class_.fields
    return name in INHERITED_NAMES or is_accessor or may_inherit_anything(class_)


def _namesakes(class_: Class, name: str) -> list[Method]:
    methods = (method for ancestor in class_.ancestry() for method in ancestor.methods)
    return [method for method in methods if method.name == name and method.kind == "method"]


def _searched(call: Expr, home: Method) -> Class | None:
    """The class in which the front end looked for the method."""
    if call.receiver is not None:
        return None if call.receiver.type.dimensions else call.receiver.type.declaration
    return next((c for c in home.owner.outwards() if _namesakes(c, call.name)), None)


def _has_sure_type(expression: Expr) -> bool:
    """The front end says `int` for `flag ? 'a' : 0`, which is a `char`."""
    if expression.op != "?:":
        return True
    _, then, otherwise = expression.args
    return then.type == otherwise.type and _has_sure_type(then) and _has_sure_type(otherwise)


def _fits(method: Method, call: Expr) -> bool:
    return method.is_variadic or len(method.parameters) == len(call.args)


def is_construction(call: Expr) -> bool:
    return call.op == "new" or call.name in ("this", "super")


def is_chaining(code: Code) -> TypeGuard[Evaluate]:
    """Whether it is a `this(...)` or a `super(...)`."""
    return isinstance(code, Evaluate) and code.node.type == "explicit_constructor_invocation"


def declared_callee(call: Expr, home: Method) -> Method | None:
    """The method that javac picks for the call, if we are sure. An override may run instead."""
    callee = call.method
    if callee is None or ("private" in callee.modifiers and callee.owner.top is not home.owner.top):
        return None
    is_exact = not callee.is_variadic and all(
        arg.type == parameter.type
        and _has_sure_type(arg)
        and (arg.type.declaration or arg.type.name == "String" or arg.type.name.islower())
        for arg, parameter in zip(call.args, callee.parameters, strict=True)
    )
    if is_construction(call):
        rivals = [m for m in callee.owner.methods if m.kind == "constructor" and _fits(m, call)]
        is_sure = (is_exact or len(rivals) == 1) and callee.owner.kind != "record"
        return callee if is_sure and not (call.op == "new" and call.receiver) else None
    searched = _searched(call, home)
    if searched is None or (call.receiver and call.receiver.op == "class" and not callee.is_static):
        return None
    if callee.owner is not searched and (
        "private" in callee.modifiers or (callee.is_static and callee.owner.kind == "interface")
    ):
        return None
    if is_exact and callee.owner is searched:
        return callee
    rivals = [method for method in _namesakes(searched, call.name) if _fits(method, call)]
    return callee if len(rivals) == 1 and not _may_inherit(searched, call.name) else None


def _has_doubtful_result(call: Expr, home: Method) -> bool:
    if call.op != "call" or call.type == UNKNOWN or is_construction(call):
        return False
    searched = _searched(call, home)
    if searched is None or declared_callee(call, home):
        return False
    results = {method.result for method in _namesakes(searched, call.name)}
    return bool(results - {call.type}) or (bool(results) and may_inherit_anything(searched))


def _may_be_hidden(use: Expr, home: Method, own: set[object]) -> bool:
    """Whether a name that was found in an outer scope may really be an inherited one."""
    is_bare = use.receiver is None or use.receiver.op == "this"
    if use.op == "call" and is_bare and not is_construction(use):
        holder = _searched(use, home)
    elif use.op == "field" and is_bare and use.variable is not None:
        holder = next(
            (c for c in home.owner.outwards() if use.variable.owner in c.ancestry()), None
        )
    elif use.op == "local" and use.variable not in own:
        return any(c.is_local and may_inherit_anything(c) for c in home.owner.outwards())
    else:
        return False
    around = list(home.owner.outwards())
    if holder not in around:
        return False
    between = around[: around.index(holder)]
    if use.op == "call":
        return any(_may_inherit(class_, use.name) for class_ in between)
    return any(map(may_inherit_anything, between))


def is_misread(method: Method) -> bool:
    """Whether the model of the method may differ from what javac makes of it."""
    assert method.body is not None
    code = list(walk(method.body))
    shown = set(expressions(method.body))
    own: set[object] = {*method.parameters, *(v for each in shown for v in each.bound)}
    for part in code:
        own.add(getattr(part, "item", None))
        own.update(variable for variable, _ in getattr(part, "catches", ()))
        own.update(variable for case in getattr(part, "cases", ()) for variable in case.bound)
        if isinstance(part, Declare):
            own.add(part.variable)
            written = part.node.child_by_field_name("type")
            is_inferred = written is not None and written.text == b"var"
            if is_inferred and part.assignment and not _has_sure_type(part.assignment.args[1]):
                return True
        elif is_chaining(part) and part is not method.body.statements[0]:
            return True
    # In `next().CONSTANT` the model keeps the constant and drops what comes before the dot.
    dropped = (each for each in method.expressions if each not in shown)
    return any(each.op not in ("class", "this", "local") for each in dropped) or any(
        _has_doubtful_result(each, method) or _may_be_hidden(each, method, own) for each in shown
    )
