"""Walking the statements and expressions of a stretch of code."""

from collections.abc import Iterator

from tasseo.java.model import (
    Assert,
    Block,
    Declare,
    Evaluate,
    Expr,
    If,
    Jump,
    Loop,
    Statement,
    Switch,
    Try,
)

Code = Statement | Expr


def parts(code: Code) -> list[Code]:
    found: list[Code | None] = []
    match code:
        case Expr():
            found = [*code.operands, code.body]
        case Block():
            found = [*code.statements]
        case Declare():
            found = [code.assignment]
        case Evaluate():
            found = [code.expression]
        case Assert():
            found = [code.condition, code.message]
        case If():
            found = [code.condition, code.then, code.otherwise]
        case Loop():
            found = [*code.setup, code.items, code.condition, code.body, *code.updates]
        case Jump():
            found = [code.value]
        case Switch():
            inner = [[*case.labels, case.guard, *case.statements] for case in code.cases]
            found = [code.subject, *(part for case in inner for part in case)]
        case Try():
            handlers = [handler for _, handler in code.catches]
            found = [*code.resources, code.body, *handlers, code.cleanup]
    return [part for part in found if part is not None]


def walk(*roots: Code | None) -> Iterator[Code]:
    """The roots and everything in them, the bodies of lambdas too, in source order."""
    pending = [root for root in reversed(roots) if root is not None]
    while pending:
        code = pending.pop()
        yield code
        pending += reversed(parts(code))


def expressions(*roots: Code | None) -> Iterator[Expr]:
    return (code for code in walk(*roots) if isinstance(code, Expr))


def asserts_in(root: Code | None) -> Iterator[Assert]:
    return (code for code in walk(root) if isinstance(code, Assert))


def is_this(expression: Expr | None, class_: object) -> bool:
    """Whether the expression is the `this` of that very class, and not of one around it."""
    return (
        expression is not None
        and expression.op == "this"
        and (expression.name == "super" or expression.type.declaration is class_)
    )
