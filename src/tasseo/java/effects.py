"""What a stretch of code is likely to change, through the calls that it makes within the file.

This decides what is worth watching and predicting. It is no basis for a proof: it does not see
into other files, nor which override a call reaches.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from tasseo.java import library
from tasseo.java.comparability import Cell, Comparability
from tasseo.java.declarations import Unit
from tasseo.java.model import Expr, Method, Variable
from tasseo.java.types import STRING


@dataclass(slots=True)
class Changes:
    variables: set[Variable] = field(default_factory=set)
    containers: set[Cell] = field(default_factory=set)  # arrays and collections, by their cell
    callees: set[Method] = field(default_factory=set)

    def include(self, callee: Changes) -> bool:
        """Adds what a callee changes outside its own frame, and says whether any of it is new."""
        before = len(self.variables) + len(self.containers)
        self.variables.update(each for each in callee.variables if each.owner is not None)
        self.containers |= callee.containers
        return len(self.variables) + len(self.containers) > before


class Effects:
    def __init__(self, unit: Unit, comparability: Comparability) -> None:
        self._comparability = comparability
        self._methods = {method: self._direct(method.expressions) for method in unit.methods}
        callers: dict[Method, list[Method]] = {method: [] for method in self._methods}
        for method, changes in self._methods.items():
            for callee in changes.callees & callers.keys():
                callers[callee].append(method)
        pending = list(self._methods)
        while pending:
            callee = pending.pop()
            for caller in callers[callee]:
                if caller is not callee and self._methods[caller].include(self._methods[callee]):
                    pending.append(caller)

    def of_method(self, method: Method) -> Changes:
        return self._methods.get(method) or Changes()

    def of_code(self, expressions: Iterable[Expr]) -> Changes:
        changes = self._direct(expressions)
        for callee in changes.callees:
            changes.include(self.of_method(callee))
        return changes

    def _direct(self, expressions: Iterable[Expr]) -> Changes:
        changes = Changes()
        for expression in expressions:
            if expression.method is not None:
                changes.callees.add(expression.method)
            elif (target := expression.target) and target.variable is not None:
                changes.variables.add(target.variable)
            else:
                container = changed_container(expression)
                while container is not None:  # a change to a row is a change to its matrix
                    changes.containers.add(self._comparability.cell(container))
                    container = container.args[0] if container.op == "index" else None
        return changes


def changed_container(expression: Expr) -> Expr | None:
    """The array or collection whose contents the expression itself changes."""
    if (target := expression.target) is not None:
        return target.args[0] if target.op == "index" else None
    if expression.op != "call" or expression.method is not None:
        return None
    receiver, args = expression.receiver, expression.args
    if receiver is not None and receiver.op != "class":
        if expression.name == "read" and args:
            return args[0]
        is_changed = expression.name in library.MUTATORS and receiver.type != STRING
        return receiver if is_changed else None
    position = library.IN_PLACE.get(expression.name)
    return args[position] if position is not None and position < len(args) else None
