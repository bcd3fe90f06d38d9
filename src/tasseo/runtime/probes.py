"""The edits that let the recorder see a method begin and end."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from tasseo.java.declarations import Unit, child_of, dimensions_of
from tasseo.java.model import VOID, Jump, Method
from tasseo.java.points import Point
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.runtime.splicing import Edit, insert, replace, surround

PROBE = "tasseo.recorder.Probe"
FRAME = "tasseo.recorder.Frame"
CHECK = "tasseo.recorder.Check"
_NAMED_BY_PROBES = FRAME, CHECK, *(f"{CHECK}.{n}" for n in ("Call", "Old", "Formula", "Formulas"))


def is_in_prologue(node: Node, method: Method) -> bool:
    """Whether this comes before `this(...)` or `super(...)`, where there is no object yet."""
    return method.chaining is not None and node.start_byte < method.chaining.node.start_byte


def has_prologue(method: Method) -> bool:
    return method.body is not None and any(
        is_in_prologue(each, method) for each in parts_of(method.body.node)[:1]
    )


def method_edits(
    method: Method, entering: str, built: str, leaving: str, failing: str = ""
) -> Iterator[Edit]:
    """Edits that run `entering` on entry, and `leaving` after the method's own `finally` blocks.

    `entering` declares `$frame`, whose field `exit` is set to the number of the return taken, or to
    `Frame.THROWN`. `leaving` may read it, and `$result` unless the method is void. A constructor
    runs `built` once there is a `this`, and `entering` too, unless statements come before that.
    `failing` runs before `leaving` if the method throws, and may read `$thrown`.
    """
    assert method.body is not None
    body = method.body.node
    order = body.start_byte - body.end_byte
    start = method.chaining.node.end_byte if method.chaining else body.start_byte + 1
    if has_prologue(method):
        yield insert(body.start_byte + 1, entering, order)
        entering = ""
    opening = entering + built
    if method.result != VOID:
        zero = "false" if method.result.name == "boolean" else "0"
        blank = zero if method.result.is_primitive else "null"
        opening += f" {_result_type(method)} $result = {blank};"
    result = "" if method.result == VOID else "$result"
    # `if (true)` keeps what follows reachable, whatever the body ends in.
    yield insert(start, f"{opening} try {{ $body: {{ if (true) {{", order)
    closing = (
        f"}} $frame.exit = {len(method.returns)}; }} }} catch (java.lang.Throwable $thrown) {{"
        f" $frame.exit = {FRAME}.THROWN; {failing}throw $thrown; }} finally {{ {leaving} }} "
    )
    yield insert(body.end_byte - 1, closing + (result and f"return {result}; "))
    # javac would copy the `finally` block for each return, so they all leave by one way. Only a
    # return in a `finally` block can be cancelled, and must then not lose the value of another.
    returns_in_finally = any(_is_in_finally(jump.node, body) for jump in method.returns)
    leave = f"return {result};" if returns_in_finally else "break $body;"
    for number, jump in enumerate(method.returns):
        yield from surround(jump.node, "{ ", f" $frame.exit = {number}; {leave} }}")
        yield replace(jump.node.children[0], result and f"{result} =")


def exit_number(point: Point) -> int:
    """The value of `$frame.exit` at a `return` point. Falling off the end has the last number."""
    assert point.method is not None
    returns = point.method.returns
    return returns.index(point.statement) if isinstance(point.statement, Jump) else len(returns)


def _is_in_finally(node: Node, body: Node) -> bool:
    around = node.parent
    while around is not None and around != body and around.type != "finally_clause":
        around = around.parent
    return around is not None and around != body


def _result_type(method: Method) -> str:
    """The declared result type on one line, without comments."""

    def tokens(node: Node) -> list[str]:
        if node.is_extra or node.type.endswith("annotation"):
            return []
        return [token for child in node.children for token in tokens(child)] or [text_of(node)]

    return " ".join(tokens(child_of(method.node, "type"))) + "[]" * dimensions_of(method.node)


def exit_edits(unit: Unit) -> list[Edit]:
    """Turns `System.exit` into a call that ends only the run, and hooks `setSecurityManager`."""
    text = unit.source.text
    if not ("exit" in text or "setSecurityManager" in text) or "System" in unit.top_level:
        return []
    edits = []
    for call in (node for node in descendants(unit.root) if node.type == "method_invocation"):
        name, holder = text_of(child_of(call, "name")), child_of(call, "object")
        if name == "exit" and text_of(holder) in ("System", "java.lang.System"):
            edits.append(replace(holder, PROBE))
        elif name == "setSecurityManager" and text_of(holder) in ("System", "java.lang.System"):
            classes = ", ".join(f"{each}.class" for each in _NAMED_BY_PROBES)
            before = f"({PROBE}.beforeSecurityManager(new java.lang.Class<?>[] {{{classes}}}, "
            edits += surround(child_of(call, "arguments"), before, "))")
    return edits
