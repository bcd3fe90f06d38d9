"""Invariants as JML, the Java Modeling Language, in comments that change no code."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache

from tree_sitter import Node

from tasseo.invariants.goals import Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.jml import JmlWriter
from tasseo.invariants.terms import Term, is_argument, is_steady
from tasseo.invariants.throwing import entry_of, thrown_when
from tasseo.java import platform
from tasseo.java.declarations import child_of, members_of
from tasseo.java.model import Class, Jump, Loop, Method
from tasseo.java.points import Point
from tasseo.java.syntax import text_of
from tasseo.render.annotation.asserts import write_at_loop_top
from tasseo.render.annotation.draft import Draft, Line
from tasseo.render.annotation.frames import assignable, field_by_field
from tasseo.render.annotation.modifiers import Mentions, specifications, write_modifiers
from tasseo.render.annotation.returns import (
    Names,
    existing_in,
    has_effects,
    is_about_constant_result,
    plain_result,
    returns_without_cleanup,
)

_OF_OBJECT = frozenset({"equals(Object)", "hashCode()", "toString()", "clone()"})


def write_jml(
    draft: Draft,
    goals: dict[Point, list[Goal]],
    at_guard: Callable[[Goal], bool],
    mentions: Mentions,
) -> None:
    """`at_guard` picks the loop goals for `maintaining`."""
    contracts: dict[Method, list[Line]] = defaultdict(list)
    with_invariants: set[Class] = set()
    throwing: dict[Method | None, list[Goal]] = defaultdict(list)
    redeclared = cache(lambda method: list(_redeclared_ranges(method.node, frozenset())))

    def is_readable(point: Point) -> bool:
        if point.kind not in ("loop", "return") or point.method is None:
            return True
        at = point.statement.node.start_byte if point.statement else point.method.node.end_byte - 1
        return not any(at in stretch for stretch in redeclared(point.method))

    goals = {point: found for point, found in goals.items() if is_readable(point)}
    for point, given in goals.items():
        found = [goal for goal in given if goal.invariant.kind != "throws"]
        throwing[point.method] += [goal for goal in given if goal.invariant.kind == "throws"]
        if point.method is None:
            word = "public static invariant" if point.kind == "class" else "public invariant"
            lines = _clauses(word, found)
            if point.owner.is_implicit:  # a compact source file has no braces
                draft.above(members_of(point.owner)[0], lines)
            else:
                draft.at_top(child_of(point.owner.node, "body"), lines)
            if lines:
                with_invariants.add(point.owner)
        elif isinstance(point.statement, Loop):
            draft.above(point.statement.node, _clauses("maintaining", filter(at_guard, found)))
            others = [goal for goal in found if not at_guard(goal)]
            write_at_loop_top(draft, point.statement, _clauses("assert", others))
        elif point.kind == "entry":
            contracts[point.method] += _clauses("requires", found)
        elif point.kind == "exit":
            frames = {goal: places for goal in found if (places := assignable(goal))}
            for goal, places in list(frames.items())[:1]:  # two such clauses would add up
                contracts[point.method].append(Line(f"//@ assignable {places};", goal.invariant))
                found.remove(goal)
            contracts[point.method] += _clauses("ensures", found)
        elif point.kind == "throw":
            contracts[point.method] += _clauses("signals (Exception)", found)
    for point, found in goals.items():
        if point.kind == "return" and point.method is not None:
            _write_return(draft, point, point.method, found)
    for method in draft.unit.methods:
        lines = contracts[method] + _exceptional_cases(contracts[method], throwing[method])
        if lines and _has_other_contract(method):
            lines.insert(0, Line("//@ also"))
        # JML holds a private method to the class's invariants too, unless it is a helper.
        is_helper = method.owner in with_invariants and "private" in method.modifiers
        if is_helper and "helper" not in specifications(method.node):
            lines.append(Line("//@ helper"))
        draft.above(method.node, lines)
    write_modifiers(draft, mentions)


def _redeclared_ranges(node: Node, counters: frozenset[str]) -> Iterator[range]:
    """Where the name of a finished `for` loop's variable has been declared again.

    KeY 2.12 takes both variables to be in scope there, and one clause makes it refuse the file.
    """
    for child in node.named_children:
        header = child.child_by_field_name("init") or child
        is_each = child.type == "enhanced_for_statement"
        declared = [child] if is_each else header.children_by_field_name("declarator")
        names = {text_of(child_of(each, "name")) for each in declared}
        if names & counters:
            yield range(child.start_byte, node.end_byte)
            return
        yield from _redeclared_ranges(child, counters)
        if child.type == "for_statement":
            counters |= names


def _exceptional_cases(normal: list[Line], contracts: list[Goal]) -> list[Line]:
    """A case of its own for each exception contract, under the method's preconditions."""
    required = [Line(line.code) for line in normal if line.code.startswith("//@ requires")]
    cases = []
    for goal in contracts:
        entry = entry_of(goal.point)
        when = thrown_when(goal.invariant, entry)
        modifiers = entry.method.modifiers if entry.method else frozenset()
        words = [*(modifiers & {"public", "protected", "private"}), "exceptional_behavior"]
        with suppress(InexpressibleError):
            condition = f"//@ requires {_ClauseWriter(entry, None).write(when)};"
            cases += [Line("//@ also"), Line(f"//@ {' '.join(words)}"), *required]
            cases += [Line(condition, goal.invariant), *_signals(goal)]
    # The cases' preconditions are alternatives, so the other calls need a case too.
    return [Line("//@ requires true;"), *cases] if cases and not normal else cases


def _signals(goal: Goal) -> list[Line]:
    """Not `signals_only`, since the call may throw something else first. JML has no errors."""
    name = goal.invariant.exception or ""
    is_in_lang = any(each.package == "java.lang" for each in platform.named(name))
    is_named = is_in_lang or "." in name or name in goal.point.unit.source.text
    is_exception = not name.endswith(("Error", "Throwable"))
    return [Line(f"//@ signals ({name}) true;")] if is_named and is_exception else []


def _has_other_contract(method: Method) -> bool:
    """Whether it is overriding, or specified already, so that its clauses must start `also`."""
    if re.search(r"\b(requires|ensures|signals)\b", specifications(method.node)):
        return True
    if method.kind != "method" or method.is_static:
        return False
    inherited = {each.signature for up in method.owner.ancestry()[1:] for each in up.methods}
    is_declared = re.search(r"@Override\b", text_of(method.node.children[0])) is not None
    return is_declared or method.signature in inherited | _OF_OBJECT


def _write_return(draft: Draft, point: Point, method: Method, goals: list[Goal]) -> None:
    jump = point.statement
    if not isinstance(jump, Jump):
        draft.at_end(child_of(method.node, "body"), _clauses("assert", goals))
    elif returns_without_cleanup(jump, method) and not has_effects(jump):
        kept = [goal for goal in goals if not is_about_constant_result(goal, jump)]
        draft.around(jump.node, _clauses("assert", kept, plain_result(jump, method)))


def _clauses(word: str, goals: Iterable[Goal], result: str | None = None) -> list[Line]:
    spellings = ((clause_of(goal, result), goal.invariant) for goal in goals)
    return [Line(f"//@ {word} {jml};", invariant) for jml, invariant in spellings if jml]


def clause_of(goal: Goal, result: str | None = None) -> str | None:
    try:
        formula = field_by_field(goal.claim.formula("jml", existing_in(goal)), goal.point)
        return _ClauseWriter(goal.point, result).write(formula)
    except InexpressibleError:
        return None


class _ClauseWriter(JmlWriter):
    def __init__(self, point: Point, result: str | None) -> None:
        scope = point.method.node if point.method else point.owner.node
        names = cache(lambda: Names(scope, []))
        # In a contract a parameter means its value on entry. In an `assert` it means its value now.
        is_timeless = is_steady if point.kind == "return" else is_argument
        super().__init__(lambda wish: names().fresh(wish), is_timeless)
        self._point, self._result = point, result

    def name(self, variable: Term) -> str:
        if variable.name != "return" or self._point.kind != "return":
            return super().name(variable)
        if self._result is None or self.is_inside_old:
            raise InexpressibleError
        return self._result

    def old(self, term: Term, java: str) -> str:
        if self._point.method is None or self._point.method.kind == "constructor":
            raise InexpressibleError
        return super().old(term, java)
