"""Which methods a claim may call: those that change nothing, as far as their code shows.

This is an optimistic guess, good enough for claims that a search then tests. It is separate from
`analysis.queries`, which proofs rest on: that one must be sound, so it gives up on a handler or on
a call that it cannot resolve, where this one trusts the JDK's method names. `invariants.footprint`
only lists the variables that code mentions, within one file, and gives no verdict on a method.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from tasseo.analysis.immutables import UNSTEADY
from tasseo.java import library
from tasseo.java.code import expressions
from tasseo.java.declarations import Unit
from tasseo.java.members import is_abstract
from tasseo.java.model import Class, Expr, Method, Variable
from tasseo.java.subtypes import class_of
from tasseo.java.type_names import BOXES

# Calls are followed this deep. A method whose effects lie deeper is taken to have some.
_MAX_DEPTH = 12

_READERS = frozenset(
    """size isEmpty contains containsAll containsKey containsValue get getOrDefault indexOf
    lastIndexOf peek peekFirst peekLast element getFirst getLast first last firstKey lastKey
    firstEntry lastEntry floorKey ceilingKey floorEntry ceilingEntry higherKey lowerKey floor
    ceiling higher lower headMap tailMap subMap headSet tailSet subSet subList keySet values
    entrySet stream iterator listIterator descendingIterator toArray getKey getValue hasNext length
    charAt subSequence substring chars equals hashCode toString compare compareTo getClass clone
    name ordinal valueOf cardinality comparator intValue longValue doubleValue floatValue
    getMessage getCause forEach""".split()  # noqa: SIM905
)
_VALUE_CLASSES = frozenset(
    {*BOXES, "String", "Math", "StrictMath", "Objects", "Arrays", "Collections", "Comparator"}
    | {"Optional", "OptionalInt", "OptionalLong", "OptionalDouble", "Pattern", "Class", "UUID"}
)
_VALUE_PACKAGES = ("java.math", "java.time", "java.util.stream")
_FACTORIES = frozenset({"of", "copyOf", "entry", "noneOf", "allOf"})
_UNSTEADY = UNSTEADY | {"millis", "instant"}  # a `Clock` has these
_IN_PLACE = {**library.IN_PLACE, "addAll": 0, "rotate": 0}
_CALLBACKS = (
    "Comparator",
    "Comparable",
    "Runnable",
    "Callable",
    "Iterator",
    "Iterable",
    "Appendable",
)
_FRESH = ("new", "new[]", "{}")


class Change(IntEnum):
    NOTHING = 0
    ITS_OBJECT = 1
    ANYTHING = 2


@dataclass
class Behaviour:
    change: Change = Change.NOTHING
    fields: set[Variable] = field(default_factory=set)  # that it or its callees mention
    calls_back: bool = False  # it may run a function, or an interface, that its caller supplied
    thrown: set[str] = field(default_factory=set)  # the exceptions that they make


class Purity:
    def __init__(self, units: Iterable[Unit]) -> None:
        self._known: dict[Method, Behaviour] = {}
        self._depth = 0
        self._namesakes: dict[tuple[str, int], list[Method]] = defaultdict(list)
        for method in (each for unit in units for each in unit.methods):
            self._namesakes[method.name, len(method.parameters)].append(method)

    def is_pure(self, method: Method) -> bool:
        return self._change_by(method) is Change.NOTHING

    def is_pure_call(self, call: Expr, home: Class) -> bool:
        if call.method is None:
            return _is_pure_library_call(call, home)
        limit = Change.ITS_OBJECT if call.op == "new" else Change.NOTHING
        return self._change_by(call.method) <= limit

    def of(self, method: Method) -> Behaviour:
        if method not in self._known:
            if self._depth > _MAX_DEPTH:
                return Behaviour(Change.ANYTHING)
            self._known[method] = found = Behaviour()  # which a recursive call finds
            self._depth += 1
            self._read(method, found)
            self._depth -= 1
        return self._known[method]

    def _targets(self, method: Method) -> list[Method]:
        others = self._namesakes[method.name, len(method.parameters)]
        is_fixed = method.kind != "method" or method.modifiers & {"static", "private", "final"}
        below = [] if is_fixed else [m for m in others if method.owner in m.owner.lineage[1:]]
        return [method, *below] if method.body or method.is_implicit else below

    def _change_by(self, method: Method) -> Change:
        changes = [self.of(each).change for each in self._targets(method)]
        return max(changes, default=Change.NOTHING if method.name in _READERS else Change.ANYTHING)

    def _read(self, method: Method, found: Behaviour) -> None:
        if method.is_implicit and (component := method.owner.fields.get(method.name)):
            found.fields.add(component)
        code = list(expressions(method.body))
        fresh = _fresh_locals(code)
        for each in code:
            change = Change.NOTHING
            if each.op == "field" and each.variable and each.value is None:
                found.fields.add(each.variable)
            elif each.target is not None and each.target.op != "local":
                change = _change_to(each.target, fresh)
            elif each.op in ("call", "new"):
                change = self._change_at(each, method.owner, fresh, found)
            found.change = max(found.change, change)

    def _change_at(self, call: Expr, home: Class, fresh: set[Variable], found: Behaviour) -> Change:
        if call.op == "new" and call.type.name.endswith(("Exception", "Error")):
            found.thrown.add(call.type.name.rpartition(".")[2])
            return Change.NOTHING
        if call.name == "requireNonNull":
            found.thrown.add("NullPointerException")
        found.calls_back |= _is_callback(call)
        is_chaining = call.name in ("this", "super")
        if call.method is None:
            if _is_pure_library_call(call, home) or (call.op == "new" and _is_collection(call)):
                return Change.NOTHING
            if call.name in _IN_PLACE and _is_static(call):
                return _change_to(call.args[_IN_PLACE[call.name]], fresh)
            change = Change.ITS_OBJECT
        else:
            change = self._change_by(call.method)
            found.fields |= self.of(call.method).fields
            found.thrown |= self.of(call.method).thrown
            found.calls_back |= self.of(call.method).calls_back
        if change is not Change.ITS_OBJECT or is_chaining:
            return change
        if call.op == "new":
            return Change.NOTHING if call.method else Change.ANYTHING
        return _change_to(call.receiver, fresh) if call.receiver else Change.ANYTHING


def _fresh_locals(code: list[Expr]) -> set[Variable]:
    """The locals that hold only objects that the method has made."""
    made: dict[Variable, bool] = {}
    for each in code:
        if each.op == "=" and each.args[0].op == "local" and (local := each.args[0].variable):
            value = each.args[1]
            is_new = value.op in _FRESH or value.name in ("iterator", "toCharArray", "clone")
            made[local] = made.get(local, local.role == "local") and is_new
    return {local for local, is_new in made.items() if is_new}


def _change_to(place: Expr, fresh: set[Variable]) -> Change:
    """What it is to change that field, element or object."""
    while place.op in ("field", "index", "call", "cast") and place.operands:
        place = place.operands[0]
    if place.op in _FRESH or place.variable in fresh:
        return Change.NOTHING
    return Change.ITS_OBJECT if place.op == "this" else Change.ANYTHING


def _is_callback(call: Expr) -> bool:
    callee = call.method or call.library
    if callee is None or call.method:
        return call.op == "call" and (is_abstract(callee) if callee else call.name != "super")
    owner = callee.owner
    is_function = owner.package == "java.util.function" or owner.name in _CALLBACKS
    return is_function and not callee.is_static


def _is_static(call: Expr) -> bool:
    return call.receiver is None or call.receiver.op == "class"


def _is_collection(call: Expr) -> bool:
    class_ = class_of(call.type)
    is_buffer = call.type.name.startswith(("StringBu", "ByteArray"))
    return is_buffer or bool(
        class_ and class_.package == "java.util" and "Random" not in class_.name
    )


def _is_pure_library_call(call: Expr, home: Class) -> bool:
    holder = call.library.owner if call.library else None
    if call.op == "new":
        holder = class_of(call.type)
    elif holder is None and call.receiver is not None:
        holder = class_of(call.receiver.type)
    if call.name in _UNSTEADY or (call.name in _IN_PLACE and _is_static(call)):
        return False
    if holder and holder.is_library:
        is_value = holder.name in _VALUE_CLASSES or holder.package.startswith(_VALUE_PACKAGES)
        if is_value or (call.name in _FACTORIES and holder.package == "java.util"):
            return True
    if call.name in ("get", "getOrDefault"):
        is_supplier = not call.args and not (holder and "Atomic" in holder.name)
        return not is_supplier and not orders_by_access(home)
    return call.name in _READERS


def orders_by_access(class_: Class) -> bool:
    """Whether it may have a `LinkedHashMap` that a mere `get` rearranges."""
    return b"LinkedHashMap" in (text := class_.top.node.text or b"") and b", true)" in text
