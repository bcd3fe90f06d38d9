"""How a stretch of code uses each variable, as tokens for the model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from tasseo.java.model import Block, Evaluate, Expr, Loop, Variable
from tasseo.predictor.tokens import shape

# An expression with more variables than this says little about any two of them.
MAX_MEETING = 6


def _subject(expression: Expr) -> tuple[Variable | None, str]:
    """The variable that an operand is about, and whether it means its size or an element."""
    if expression.op == "cast":
        return _subject(expression.args[0])
    if expression.op in ("index", "length"):
        return _subject(expression.args[0])[0], expression.op
    if expression.op == "call" and expression.receiver and expression.method is None:
        aspect = {"size": "length", "length": "length", "get": "index", "charAt": "index"}
        if expression.name in aspect:
            return _subject(expression.receiver)[0], aspect[expression.name]
    return expression.variable, ""


class Usage:
    def __init__(self, expressions: Iterable[Expr]) -> None:
        self.of: dict[Variable | None, set[str]] = defaultdict(set)
        # For two variables, how they meet, with the first on the left.
        self.between: dict[tuple[Variable | None, Variable | None], set[str]] = defaultdict(set)
        self.passed: dict[Variable | None, list[Variable]] = defaultdict(list)  # as parameters
        for expression in expressions:
            if expression.args or expression.receiver:
                self._note(expression)

    def _note(self, expression: Expr) -> None:
        operands = expression.operands
        if expression.method is not None:
            for arg, parameter in zip(expression.args, expression.method.parameters, strict=False):
                self.passed[arg.variable].append(parameter)
        op = expression.name if expression.op == "call" else expression.op
        for position, operand in enumerate(operands[:4]):
            variable, aspect = _subject(operand)
            if variable is None:
                continue
            use = f"{aspect} {op} {position}"
            self.of[variable].add(use)
            if len(operands) == 2:
                other = operands[1 - position]
                self.of[variable].add(f"{use} {shape(other)}")
                if expression.target is operand and 0 < len(other.args) <= 2:
                    self.of[variable].add(f"{use} {shape(other)} {shape(other.args[-1])}")
        if len(operands) == 2:
            left, right = map(_mentions, operands)
            for one, how in left:
                for another, way in right:
                    self.between[one, another].add(f"{how} {op} {way}")


def _mentions(operand: Expr) -> list[tuple[Variable, str]]:
    """The variables in an operand and just below it, each with the way in which it stands there."""
    variable, aspect = _subject(operand)
    found = [(variable, aspect)] if variable else []
    for position, inner in enumerate(operand.args[:MAX_MEETING]):
        variable, aspect = _subject(inner)
        if variable:
            found.append((variable, f"{shape(operand)}{position}{aspect}"))
    return found


def steady_writes(loop: Loop) -> dict[Variable | None, str]:
    """The writes that every turn makes, since they stand in no branch of the loop."""
    body = loop.body.statements if isinstance(loop.body, Block) else [loop.body]
    steady = [each.expression for each in body if isinstance(each, Evaluate)] + loop.updates
    steady += loop.condition.walk() if loop.condition else []
    return {_subject(each.target)[0]: each.op for each in steady if each.target}
