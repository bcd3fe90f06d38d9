"""Which objects and names reach the JDK's reflection, directly or through the program's helpers."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cache

from tasseo.java.declarations import Unit
from tasseo.java.model import Class, Expr, Method

# The JDK's methods that find members. Without a constant name, they may find any.
FINDERS = re.compile(
    r"getDeclared(Fields?|Methods?)|newUpdater|find(Static)?(VarHandle|Getter|Setter)"
    r"|find(Virtual|Static|Special)|allocateInstance"
)
# Helpers are followed this deep, since each step may read another file.
MAX_HELPERS = 4


class Reach(IntEnum):
    NONE = 0
    NAMED = 1  # the member whose name it is given
    ALL = 2


class Reflection:
    def __init__(self) -> None:
        self.names: set[str] = set()  # of members, in whatever class
        self.class_names: set[str] = set()  # simple ones
        self.met: set[Class] = set()
        self._above_met: set[Class] = set()
        self._of_method = cache(self._reach_of_method)

    def meets(self, class_: Class) -> bool:
        """Whether all of its members may be found. A value may be of a subclass of its type."""
        return class_ in self._above_met or not self.met.isdisjoint(class_.ancestry())

    def read(self, unit: Unit) -> None:
        code = [each for method in unit.methods for each in method.expressions]
        is_searched = False
        for call in code:
            if not (reach := self._reach(call, MAX_HELPERS)):
                continue
            if reach is Reach.NAMED and (names := _texts(call)):
                is_helper = not FINDERS.fullmatch(call.name)
                is_of_literal = any(each.op == "unknown" for each in call.operands)
                # `Exposure` knows better whose member a finder names beside a class literal.
                if is_helper or not is_of_literal:
                    self.names.update(names)
            else:
                is_searched = True
                self._meet([inner for each in call.operands for inner in each.walk()])
        if not is_searched:
            return
        # The `Class` object may have come by way of a variable.
        for each in code:
            if each.op == "call" and each.name == "getClass" and each.receiver:
                self._meet([each.receiver])
            elif each.op == "call" and each.name in ("forName", "loadClass"):
                self.class_names.update(re.split(r"[.$]", name)[-1] for name in _texts(each))

    def _meet(self, values: list[Expr]) -> None:
        types = [each.type for each in values if each.op != "class"]
        for type_ in types:
            types += [*type_.arguments]
            bounds = type_.variable.bounds if type_.variable else [type_]
            for class_ in filter(None, (each.declaration for each in bounds)):
                self.met.add(class_)
                self._above_met.update(class_.ancestry())

    def _reach(self, call: Expr, depth: int) -> Reach:
        if call.op not in ("call", "new"):
            return Reach.NONE
        callees = [call.method] if call.method else call.candidates
        if not callees and FINDERS.fullmatch(call.name):
            is_named = call.args and call.name != "allocateInstance"
            return Reach.NAMED if is_named else Reach.ALL
        return max(
            (self._of_method(each, depth - 1) for each in callees if depth), default=Reach.NONE
        )

    def _reach_of_method(self, method: Method, depth: int) -> Reach:
        """What it does to the objects and the names that its callers give it."""
        found = Reach.NONE
        for call in method.expressions:
            is_fed = any(each.value is None and each.op != "class" for each in call.operands)
            reach = self._reach(call, depth) if is_fed else Reach.NONE
            if reach is Reach.NAMED and (names := _texts(call)):
                self.names.update(names)
            else:
                found = max(found, reach)
        return found


def _texts(call: Expr) -> list[str]:
    return [each.value for each in call.args if isinstance(each.value, str)]
