"""What a call of unseen code most likely does, and the provisos under which that is certain.

A claim that needs such a reading is not called proved. It holds *unless* there is what they name.
"""

from __future__ import annotations

from typing import NamedTuple

from tasseo.analysis.callees import Running
from tasseo.analysis.dispatch import Dispatcher
from tasseo.analysis.jdk_calls import JdkCall, JdkCalls, is_collection
from tasseo.analysis.usage import Usage
from tasseo.ir.graph import Call, Dispatch, Hook, Implicit
from tasseo.java import library
from tasseo.java.calls import runtime_classes
from tasseo.java.model import Expr, Method, Type

# A subclass that is out of view overrides a method which no class in view does.
OVERRIDING = "overriding"
# A key changes, or its `equals`, `hashCode` or `compareTo` changes something or breaks its laws.
UNLAWFUL_KEYS = "unlawful keys"
# A collection that was made elsewhere does not answer as the JDK's plain ones do.
CUSTOM_COLLECTIONS = "custom collections"
# Other code calls a method of the class, while one of its methods is running.
CALLBACKS = "callbacks"

WALKING = (Hook.ITERATOR, Hook.HAS_NEXT, Hook.NEXT)


class Reading(NamedTuple):
    callees: tuple[Method, ...] | JdkCall
    provisos: frozenset[str]


class Provisos:
    def __init__(self, usage: Usage, dispatcher: Dispatcher, jdk: JdkCalls) -> None:
        self._usage, self._dispatcher, self._jdk = usage, dispatcher, jdk

    def reading(self, step: Running) -> Reading | None:
        """Of a step whose callees are not certain."""
        if isinstance(step, Implicit) and step.hook in WALKING:
            is_plain = step.source is not None and is_collection(step.source.type)
            return Reading((), frozenset({CUSTOM_COLLECTIONS})) if is_plain else None
        if not isinstance(step, Call) or step.dispatch not in (Dispatch.VIRTUAL, Dispatch.STATIC):
            return None
        call = step.source
        if call.method is None:
            return self._of_library(call)
        provisos = self.of_running(call.method, call.receiver.type) if call.receiver else None
        if not provisos or self._dispatcher.may_be_replaced(call, [call.method]):
            return None
        return Reading((call.method,), provisos)

    def of_running(self, method: Method, holder: Type) -> frozenset[str] | None:
        """What it takes for a call on a `holder` to run this very method."""
        exposure, class_ = self._usage.exposure, holder.declaration
        self._usage.file(method.owner)
        if exposure.is_woven(method) or not (method.body or method.is_implicit):
            return None
        if method.modifiers & {"static", "private", "final"}:
            return frozenset()
        if method.owner.is_interface or exposure.is_overridden(method):
            return None
        is_closed = class_ is not None and runtime_classes(class_) == [method.owner]
        return frozenset(() if is_closed else [OVERRIDING])

    def _of_library(self, call: Expr) -> Reading | None:
        receiver, row = call.receiver, library.lookup(call)
        if is_comparison(call):
            return Reading(JdkCall(call), frozenset({UNLAWFUL_KEYS}))
        if receiver is None or row is None or "open" in row or not is_collection(receiver.type):
            return None
        if made := self._jdk.collection(receiver):
            return Reading(
                JdkCall(call, library.overriding(row, made), made=made), frozenset({UNLAWFUL_KEYS})
            )
        if "writes" in row or row.is_static:  # it may be a view, through which others change too
            return None
        compares = "searches" in row or "total" not in row
        is_plain = not compares or self._jdk.has_plain_keys(call, receiver)
        provisos = {CUSTOM_COLLECTIONS} if is_plain else {CUSTOM_COLLECTIONS, UNLAWFUL_KEYS}
        return Reading(JdkCall(call, row, is_from_elsewhere=True), frozenset(provisos))


def is_comparison(call: Expr) -> bool:
    """Whether it is `a.equals(b)` or `Objects.equals(a, b)`, of objects that are no containers."""
    owner = call.library.owner.name if call.library and call.name == "equals" else None
    is_held = any(is_collection(each.type) for each in call.operands)
    return owner in ("Object", "Objects", "Record") and not is_held
