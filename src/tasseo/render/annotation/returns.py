"""What can be stated just before a `return`, and under which names."""

import re

from tree_sitter import Node

from tasseo.invariants.goals import Goal
from tasseo.java.model import Jump, Method
from tasseo.java.syntax import descendants, parts_of, text_of

_EFFECTS = (
    "method_invocation",
    "object_creation_expression",
    "assignment_expression",
    "update_expression",
    "switch_expression",
)


class Names:
    """Hands out identifiers that neither a stretch of code nor its invariants use."""

    def __init__(self, node: Node, goals: list[Goal]) -> None:
        texts = [text_of(node), *(goal.invariant.java or "" for goal in goals)]
        self._taken = set(re.findall(r"(?<![\\\w$])[\w$]+", " ".join(texts)))
        self._suffixes: dict[str, int] = {}

    def unused(self, wish: str) -> str:
        while (name := wish + str(self._suffixes.get(wish, ""))) in self._taken:
            self._suffixes[wish] = self._suffixes.get(wish, 1) + 1
        return name

    def fresh(self, wish: str) -> str:
        """An unused name, which is then taken."""
        self._taken.add(name := self.unused(wish))
        return name


def existing_in(goal: Goal) -> tuple[()] | None:
    """For `Claim.formula`: None if the report's Java shows that no term lacks a value."""
    return None if goal.invariant.java == goal.claim.expression() else ()


def has_effects(jump: Jump) -> bool:
    """Whether computing the returned value may change what an invariant speaks of."""
    return any(node.type in _EFFECTS for node in descendants(jump.node))


def returns_without_cleanup(jump: Jump, method: Method) -> bool:
    """Whether the method is over once it has returned here, with no `finally` or `close` to run."""
    around = jump.node.parent
    while around is not None and around != method.node:
        has_cleanup = (
            around.type == "try_statement" and around.children[-1].type == "finally_clause"
        )
        if has_cleanup or around.type == "try_with_resources_statement":
            return False
        around = around.parent
    return True


def plain_result(jump: Jump, method: Method) -> str | None:
    """The returned expression, if it is a name or a literal that can stand for `\\result`."""
    value = jump.value
    if value is None or value.type != method.result:
        return None
    text = text_of(parts_of(jump.node)[0])
    return text if re.fullmatch(r"(this\.)?[\w$]+|-\d+", text) else None


def is_about_constant_result(goal: Goal, jump: Jump) -> bool:
    """Whether the invariant compares only the result with constants, and the result is one too."""
    terms = goal.claim.terms
    is_about_result = bool(terms) and all(t.op == "constant" or t.name == "return" for t in terms)
    return is_about_result and jump.value is not None and jump.value.value is not None
