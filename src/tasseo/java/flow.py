"""Whether a statement can complete normally, by javac's rules (JLS 14.22).

The scopes of pattern variables depend on it, so it is settled on the tree, before any lowering.
"""

from collections.abc import Iterable

from tasseo.java.model import NULL, Block, If, Jump, Loop, Statement, Switch, Try

# A way out of a statement: the kind and the label of a jump, or its normal end.
_Way = tuple[str, str | None]
_END: _Way = ("end", None)
_BREAK: _Way = ("break", None)


def completes(statement: Statement) -> bool:
    return _END in _ways_out(statement)


def breaks_out(body: Statement) -> bool:
    return any(kind == "break" for kind, _ in _ways_out(body))


def _ways_out(statement: Statement | None) -> set[_Way]:
    match statement:
        case Jump(kind=kind, label=label):
            return {(kind, label)}
        case Block(statements=statements, label=label):
            ways = _in_turn(statements)
            return _landed(ways, ("break", label)) if label else ways
        case If(then=then, otherwise=otherwise):
            return _ways_out(then) | _ways_out(otherwise)
        case Loop():
            return _loop(statement)
        case Switch():
            return _switch(statement)
        case Try(body=body, catches=catches, cleanup=cleanup):
            ways = _ways_out(body).union(*(_ways_out(handler) for _, handler in catches))
            last = _ways_out(cleanup)
            return ways | last - {_END} if _END in last else last
    return {_END}


def _in_turn(statements: Iterable[Statement]) -> set[_Way]:
    ways = {_END}
    for statement in statements:
        if _END in ways:
            ways = ways - {_END} | _ways_out(statement)
    return ways


def _landed(ways: set[_Way], jump: _Way) -> set[_Way]:
    return ways - {jump} | {_END} if jump in ways else ways


def _loop(loop: Loop) -> set[_Way]:
    ways = _ways_out(loop.body)
    again = {_END, *(("continue", label) for label in (None, *loop.labels))}
    is_tested = loop.kind != "do" or not ways.isdisjoint(again)
    is_endless = loop.kind != "each" and (loop.condition is None or loop.condition.value is True)
    return _landed(ways - again, _BREAK) | ({_END} if is_tested and not is_endless else set())


def _switch(switch: Switch) -> set[_Way]:
    # Only a switch of the older kinds may leave some values without a case.
    is_exhaustive = any(
        case.is_default or case.is_pattern or any(label.type == NULL for label in case.labels)
        for case in switch.cases
    )
    ways: set[_Way] = set()
    for case in switch.cases:
        ways = ways - {_END} | _in_turn(case.statements)
    return _landed(ways, _BREAK) | (set() if is_exhaustive else {_END})
