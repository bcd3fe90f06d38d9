"""Whether unseen code is likely to leave a class's private state alone.

It can reach that state only by calling the class's own code. We expect it to where the class hands
out such code, or itself.
"""

from __future__ import annotations

from functools import cache

from tasseo.analysis.dispatch import Dispatcher
from tasseo.analysis.escapes import Group
from tasseo.analysis.provisos import Provisos
from tasseo.analysis.queries import Queries
from tasseo.analysis.regions import Region
from tasseo.analysis.usage import Usage
from tasseo.java import library
from tasseo.java.model import Class, Expr, Method, Variable


class Callbacks:
    def __init__(
        self, usage: Usage, dispatcher: Dispatcher, provisos: Provisos, queries: Queries
    ) -> None:
        self._usage, self._dispatcher = usage, dispatcher
        self._provisos, self._queries = provisos, queries
        self._hands_out_code = cache(self._has_changing_functions)
        self._is_expected = cache(self._expects_callback)

    def spare(self, method: Method, region: Region) -> bool:
        """Whether only a callback that we do not expect could change it during the method."""
        key, top = region.key, method.owner.top
        holders = key.variables if isinstance(key, Group) else [key]
        fields = [each for each in holders if isinstance(each, Variable) and each.owner]
        is_own = all(f.owner and f.owner.top is top and self._usage.is_hidden(f) for f in fields)
        return bool(fields) and is_own and not self._is_expected(method)

    def _expects_callback(self, method: Method) -> bool:
        top, reached = method.owner.top, [method]
        for each in reached:
            for call in (e for e in each.expressions if e.op in ("call", "new")):
                made = call.type.declaration if call.op == "new" else None
                is_inner = made and made.top is top and made.outer and not _is_static(made)
                if (
                    is_inner
                    or any(arg.op == "this" for arg in call.args)
                    or self._is_open(call, top)
                ):
                    return True
                if call.method and call.method.owner.top is top and call.method not in reached:
                    reached.append(call.method)
        return self._hands_out_code(top)

    def _is_open(self, call: Expr, top: Class) -> bool:
        """Whether it may run a subclass's code, on an object of the file's own."""
        receiver = call.receiver
        class_ = receiver.type.declaration if receiver and receiver.op != "class" else None
        if receiver is None or class_ is None or self._dispatcher.targets(call):
            return receiver is not None and receiver.op == "this" and class_ is None
        is_kin = any(class_ in each.lineage for each in self._usage.file(top).unit.classes)
        is_read = call.method and self._provisos.of_running(call.method, receiver.type) is not None
        return is_kin and not is_read

    def _has_changing_functions(self, top: Class) -> bool:
        for each in self._usage.file(top).expressions:
            callees = each.candidates if each.op == "unknown" else ()
            if each in self._usage.deferred:
                changed = each.receiver if each.name in library.MUTATORS else each.target
                if changed and any(e.variable and e.variable.owner for e in changed.walk()):
                    return True
                callees += (each.method,) if each.method else ()
            elif each.op == "unknown" and each.name in library.MUTATORS:
                return True
            if any(c.owner.top is top and self._queries.of(c) is None for c in callees):
                return True
        return False


def _is_static(class_: Class) -> bool:
    return "static" in class_.modifiers or class_.kind in ("record", "enum")
