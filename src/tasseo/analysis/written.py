"""What code seems to write, by name. Where a call's target is unknown, its name is the guess."""

from __future__ import annotations

from dataclasses import dataclass, field

from tasseo.java import library
from tasseo.java.model import STRING, Expr, Variable


@dataclass(slots=True)
class Written:
    variables: set[Variable] = field(default_factory=set)
    containers: set[Variable | Expr] = field(default_factory=set)  # by what holds them

    def __len__(self) -> int:
        return len(self.variables) + len(self.containers)

    def add(self, expression: Expr) -> None:
        """What the expression itself writes, and not what it calls."""
        if (target := expression.target) and target.variable is not None:
            self.variables.add(target.variable)
        container = changed_container(expression)
        while container is not None:  # a change to a row is a change to its matrix
            self.containers.add(container.variable or container)
            container = container.args[0] if container.op == "index" else None

    def include(self, callee: Written) -> None:
        self.variables.update(each for each in callee.variables if each.owner is not None)
        self.containers |= callee.containers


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
