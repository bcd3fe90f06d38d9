"""Invariants as `assert` statements, which do nothing unless the JVM runs with `-ea`."""

from collections import defaultdict
from collections.abc import Iterable

from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import OBSERVED, is_steady
from tasseo.java.declarations import child_of, dimensions_of
from tasseo.java.model import Class, Jump, Loop, Method
from tasseo.java.points import Point, shows_class, shows_object
from tasseo.render.annotation.checks import Checks, CheckWriter, type_text
from tasseo.render.annotation.draft import Draft, Line
from tasseo.render.annotation.returns import (
    Names,
    has_effects,
    is_about_constant_result,
    plain_result,
    returns_without_cleanup,
)


def write_asserts(draft: Draft, goals: dict[Point, list[Goal]]) -> None:
    names = Names(draft.unit.root, [])
    checks = {class_: Checks(class_, names) for class_ in draft.unit.classes}
    checkers: dict[tuple[Class, str], str] = {}
    by_method: dict[Method, dict[Point, list[Goal]]] = defaultdict(dict)
    for point, found in goals.items():
        if point.method is None:
            if name := _write_checker(draft, point, CheckWriter(checks[point.owner]).lines(found)):
                checkers[point.owner, point.kind] = name
        elif isinstance(point.statement, Loop):
            write_at_loop_top(draft, point.statement, CheckWriter(checks[point.owner]).lines(found))
        else:
            by_method[point.method][point] = found
    for method in draft.unit.methods:
        calls = [
            checkers[method.owner, kind]
            for kind, shows in (("class", shows_class), ("object", shows_object))
            if shows(method) and (method.owner, kind) in checkers
        ]
        if calls or method in by_method:
            _MethodAsserts(draft, checks[method.owner], method, by_method[method], calls).write()
    for each in checks.values():
        each.finish(draft)


def write_at_loop_top(draft: Draft, loop: Loop, lines: list[Line]) -> None:
    body = child_of(loop.node, "body")
    if body.type == "block":
        draft.at_top(body, lines)
    else:
        draft.around(body, lines)


def _write_checker(draft: Draft, point: Point, asserts: list[Line]) -> str | None:
    """A class's invariants go in one private method, for its other methods to call as they end."""
    if not asserts or point.owner.kind == "interface":  # which has no private methods in Java 8
        return None
    name = Names(point.owner.node, []).fresh(f"{point.kind}InvariantsHold")
    header = f"private {'static ' if point.kind == 'class' else ''}boolean {name}() {{"
    draft.add_method(point.owner, header, [*asserts, Line("return true;")])
    return name


class _MethodAsserts:
    def __init__(
        self,
        draft: Draft,
        checks: Checks,
        method: Method,
        goals: dict[Point, list[Goal]],
        calls: list[str],
    ) -> None:
        self.draft, self.method = draft, method
        self.goals = {(point.kind, point.statement): found for point, found in goals.items()}
        self.calls = [Line(checks.statement(f"{name}()")) for name in calls]
        self.names = Names(method.node, [goal for found in goals.values() for goal in found])
        self.writer = CheckWriter(checks, method, self.names)

    def write(self) -> None:
        body = child_of(self.method.node, "body")
        for jump in self.method.returns:
            self._write_return(jump)
        if self.method.falls_off_end:
            self.draft.at_end(body, self._exit_asserts(self._goals_at(None), ""))
        self.draft.at_top(body, self.writer.lines(self._entry_goals()) + self.writer.snapshots)

    def _entry_goals(self) -> Iterable[Goal]:
        goals = self.goals.get(("entry", None), [])
        if self.method.kind == "method":
            return goals
        # Other constructors and the field initialisers run before a constructor's first statement.
        owner = self.method.owner
        is_late = (
            owner.node.child_by_field_name("superclass") is not None
            or any(each.name == "<init>" for each in owner.methods)
            or self.method.chaining is not None
        )
        return filter(_is_of_arguments, goals) if is_late else goals

    def _goals_at(self, jump: Jump | None) -> list[Goal]:
        return self.goals.get(("exit", None), []) + self.goals.get(("return", jump), [])

    def _write_return(self, jump: Jump) -> None:
        if not returns_without_cleanup(jump, self.method):
            return
        goals = [goal for goal in self._goals_at(jump) if not is_about_constant_result(goal, jump)]
        forms = [goal.invariant.java or "" for goal in goals]
        result = plain_result(jump, self.method)
        if any("\\result" in java and "->" in java for java in forms):
            result = None  # a lambda could not capture a variable that has been assigned twice
        is_wanted = any("\\result" in java for java in forms)
        if is_wanted and result in ("true", "false", "null"):
            result = None  # `false == true` would puzzle a reader
        if result is not None or not (is_wanted or has_effects(jump)):
            self.draft.around(jump.node, self._exit_asserts(goals, result or ""))
            return
        name = self.names.fresh("result")
        if lines := self._exit_asserts(goals, name):
            written = type_text(child_of(self.method.node, "type"))
            type_ = written + "[]" * dimensions_of(self.method.node)
            self.draft.name_result(jump.node, f"{type_} {name}")
            self.draft.around(jump.node, [], [*lines, Line(f"return {name};")])

    def _exit_asserts(self, goals: list[Goal], result: str) -> list[Line]:
        self.writer.result = result
        return self.writer.lines(goals) + self.calls


def _is_of_arguments(goal: Goal) -> bool:
    reads = (t for t in goal.claim.meaning().walk() if t.op in (*OBSERVED, "call", "java"))
    return all(map(is_steady, reads))
