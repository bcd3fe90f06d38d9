"""The contracts that people wrote in the source, in JML comments and annotations, as goals.

A precondition becomes an assumption at its method's entry. Where a method's specification has
several cases, each case's promises hold under that case's precondition.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.invariants.constraints import constraints, may_have_constraints
from tasseo.invariants.goals import FileGoals, renamed
from tasseo.invariants.jml_comments import CASES, KEYWORDS, Clause, has_jml, read_clauses
from tasseo.invariants.report import Invariant
from tasseo.invariants.user_java import UnsupportedError
from tasseo.java.declarations import Unit, child_of, formals_of, members_of, unit_of
from tasseo.java.members import overridden
from tasseo.java.model import VOID, Class, Loop, Method, Type
from tasseo.java.points import PointKind
from tasseo.java.syntax import line_of, parts_of, text_of

log = logging.getLogger(__name__)

_OF_METHODS = {
    "requires",
    "ensures",
    "signals",
    "signals_only",
    "assignable",
    "old",
    *CASES.values(),
}
_OLD = re.compile(r"[^=]*?([\w$]+)\s*=\s*(.*)", re.DOTALL)
_SIGNALS = re.compile(r"\(\s*([\w.$]+)\s*([\w$]*)\s*\)\s*(.*)", re.DOTALL)
_EVERY_EXCEPTION = ("Exception", "Throwable", "java.lang.Exception", "java.lang.Throwable")


def may_state(units: Iterable[Unit]) -> bool:
    """A quick test, so that a program without such contracts pays nothing for them."""
    return any(has_jml(unit.source.text) or may_have_constraints(unit) for unit in units)


def add_stated(files: Iterable[FileGoals], warns: bool = True) -> int:
    """Adds the source's contracts to the goals, and counts them. A saved copy gives way.

    Raises `TasseoError` with a line for each mistake. JML that cannot be read gets a warning.
    """
    readers = [_Reader(file) for file in files]
    for reader in readers:
        reader.read()
        for warning in reader.warnings if warns else ():
            log.warning(warning)
    if problems := [problem for reader in readers for problem in reader.problems]:
        raise TasseoError("\n".join(problems))
    return sum(len(reader.added) for reader in readers)


@dataclass
class _Case:
    kind: str = "behavior"  # or "normal_behavior" or "exceptional_behavior"
    line: int = 0
    clauses: list[Clause] = field(default_factory=list)
    is_inherited: bool = False

    def of(self, keyword: str) -> list[Clause]:
        return [each for each in self.clauses if each.keyword == keyword]

    @property
    def condition(self) -> str:
        texts = [each.text for each in self.of("requires") if each.text != "true"]
        return texts[0] if len(texts) == 1 else " && ".join(f"({each})" for each in texts)


class _Reader:
    def __init__(self, file: FileGoals) -> None:
        self._file, self._unit = file, file.unit
        self._clauses = cache(read_clauses)
        self._points = {(p.kind, p.statement or p.method or p.owner): p for p in file.points}
        self._ghosts: set[str] = set()
        self.added: set[int] = set()
        self.problems: list[str] = []
        self.warnings: list[str] = []

    def read(self) -> None:
        unit, found = self._unit, dict(self._clauses(self._unit))
        for each in (each for clauses in found.values() for each in clauses):
            self._vet(each)
        for class_ in unit.classes:
            self._read_class(class_, found)
        has_annotations = may_have_constraints(unit)
        for method in (each for each in unit.methods if ("entry", each) in self._points):
            self._read_method(method)
            if has_annotations:
                self._read_signature(method)
        for class_ in unit.classes if has_annotations else ():
            self._read_fields(class_)
        if found:
            self._read_loops(found)
        for goals in self._file.goals.values():
            goals[:] = [g for g in goals if g.invariant.line is None or id(g) in self.added]

    def _vet(self, clause: Clause) -> None:
        if clause.keyword == "ghost":
            self._ghosts.update(re.findall(r"([\w$]+)\s*(?:[=,(]|$)", clause.text))
        elif clause.keyword == "unsupported":
            self._warn(clause.line, f"JML's `{clause.text}` cannot be read")
        elif clause.keyword not in (*KEYWORDS.values(), *CASES.values()):
            if guesses := get_close_matches(clause.keyword, KEYWORDS, n=1, cutoff=0.75):
                advice = f"`{clause.keyword}` is not a JML keyword. Did you mean `{guesses[0]}`?"
                self.problems.append(f"{self._unit.source.path}:{clause.line}: {advice}")
            else:
                self._warn(clause.line, f"`{clause.keyword}` is not a supported JML keyword")

    def _warn(self, line: int, problem: str) -> None:
        self.warnings.append(f"{self._unit.source.path}:{line}: {problem}, so this is left out.")

    def _read_class(self, class_: Class, found: dict[Node, list[Clause]]) -> None:
        body = class_.node.child_by_field_name("body")
        places = [*members_of(class_), *([body, *parts_of(body)] if body else [])] if found else []
        for clause in (c for node in dict.fromkeys(places) for c in found.get(node, ())):
            if clause.keyword != "invariant":
                continue
            if ("class" if clause.is_static else "object", class_) not in self._points:
                self._warn(clause.line, "this class has no state that a method shows")
            self._add("class" if clause.is_static else "object", class_, clause.text, clause.line)

    def _read_loops(self, found: dict[Node, list[Clause]]) -> None:
        """An `assert` at the top of the body is how `annotate` writes what holds only there."""
        read = set()
        for loop in (p.statement for p in self._file.points if isinstance(p.statement, Loop)):
            label, first = loop.node.parent, next(iter(parts_of(loop.body.node)), loop.body.node)
            clauses = found.get(loop.node, [])
            if label is not None and label.type == "labeled_statement":
                clauses = found.get(label, []) + clauses
            clauses = [each for each in clauses if each.keyword == "maintaining"]
            clauses += [each for each in found.get(first, ()) if each.keyword == "assert"]
            for clause in clauses:
                self._add("loop", loop, clause.text, clause.line)
            read.update(clauses)
        for clause in (each for clauses in found.values() for each in clauses if each not in read):
            if clause.keyword == "maintaining":
                self._warn(clause.line, "no loop follows")
            elif clause.keyword == "assert" and not clause.is_generated:
                self._warn(clause.line, "only Java's own `assert` can be read here")

    def _read_method(self, method: Method) -> None:
        cases = _cases(self._clauses(self._unit).get(method.node, []))
        for above in (each for each in overridden(method) if not each.owner.is_library):
            cases += self._inherited(above, method)
        if len(cases) == 1:
            for each in cases[0].of("requires"):
                self._add("entry", method, each.text, each.line, cases[0].is_inherited, assume=True)
        elif cases and all(case.condition for case in cases):
            either = " || ".join(dict.fromkeys(f"({case.condition})" for case in cases))
            self._add("entry", method, either, cases[0].line, is_optional=True, assume=True)
        for case in cases:
            for kind, text, line in _promises(case, is_alone=len(cases) == 1):
                self._add(kind, method, text, line, case.is_inherited)

    def _inherited(self, above: Method, method: Method) -> list[_Case]:
        names = {a.name: b.name for a, b in zip(above.parameters, method.parameters, strict=True)}
        line = line_of(child_of(method.node, "name"))
        clauses = self._clauses(unit_of(above.owner)).get(above.node, [])
        moved = [each._replace(text=renamed(each.text, names), line=line) for each in clauses]
        return [replace(case, is_inherited=True) for case in _cases(moved)]

    def _read_signature(self, method: Method) -> None:
        for parameter, node in zip(method.parameters, formals_of(method), strict=False):
            self._constrain("entry", method, node, parameter.name, parameter.type)
        if method.result != VOID:
            self._constrain("exit", method, method.node, "\\result", method.result)

    def _read_fields(self, class_: Class) -> None:
        components = class_.node.child_by_field_name("parameters")
        nodes = [each for each in members_of(class_) if each.type == "field_declaration"]
        for node in nodes + (parts_of(components) if components else []):
            for named in node.children_by_field_name("declarator") or [node]:
                variable = class_.fields.get(text_of(child_of(named, "name")))
                if variable is not None and variable.role == "field":
                    is_final = "final" in variable.modifiers
                    value = f"this.{variable.name}"
                    self._constrain("object", class_, node, value, variable.type, is_final)

    def _constrain(
        self,
        kind: PointKind,
        holder: Method | Class,
        node: Node,
        value: str,
        type_: Type,
        is_implied_too: bool = True,  # not for a field that a framework may fill in later
    ) -> None:
        for text, line, is_implied in constraints(node, value, type_, self._unit):
            if is_implied_too or not is_implied:
                self._add(kind, holder, text, line, assume=kind == "entry", is_quiet=is_implied)

    def _add(
        self,
        kind: PointKind,
        holder: Method | Class | Loop,
        text: str,
        line: int,
        is_optional: bool = False,  # a mistake in it is reported elsewhere
        assume: bool = False,
        is_quiet: bool = False,
    ) -> None:
        point = self._points.get((kind, holder))
        if point is None or text == "true":
            return
        invariant = Invariant(text, assume=assume or None, routine=is_quiet or None, line=line)
        try:
            goal = self._file.goal(invariant, point)
        except TasseoError as error:
            names_ghost = not self._ghosts.isdisjoint(re.findall(r"[\w$]+", text))
            if isinstance(error, UnsupportedError) or names_ghost or is_optional:
                self._warn(line, "it names a ghost or a model" if names_ghost else str(error))
            else:
                self.problems.append(f"{self._unit.source.path}:{line}: `{text}`: {error}.")
            return
        goals = self._file.goals.setdefault(goal.point, [])
        twins = [each for each in goals if each.claim.key == goal.claim.key]
        if not twins:
            goals.append(goal)
        elif id(goal := twins[0]) not in self.added:  # which keeps its evidence
            goal.invariant.line, goal.invariant.routine = line, invariant.routine
            goal.invariant.assume, goal.invariant.incidental = invariant.assume, None
        goal.is_stated = True
        self.added.add(id(goal))


def _cases(clauses: list[Clause]) -> list[_Case]:
    """Cases that are nested in `{| |}` each get the clauses before it."""
    cases, around, names = [], [_Case()], dict[str, str]()
    case = _Case()
    for clause in (each for each in clauses if each.keyword in _OF_METHODS):
        keyword = clause.keyword
        if keyword == "{|":
            around.append(replace(case, clauses=list(case.clauses)))
        elif keyword in ("also", "|}"):
            if case != around[-1]:
                cases.append(case)
            if keyword == "|}" and len(around) > 1:
                around.pop()
            case = replace(around[-1], clauses=list(around[-1].clauses))
        elif keyword in CASES.values():
            case.kind, case.line = keyword, clause.line
        elif keyword == "old" and (declared := _OLD.fullmatch(clause.text)):
            names[declared[1]] = f"({renamed(declared[2], names)})"
        else:
            is_early = keyword == "requires"
            values = {name: each if is_early else f"\\old{each}" for name, each in names.items()}
            case.clauses.append(clause._replace(text=renamed(clause.text, values)))
            case.line = case.line or clause.line
    return cases if case == around[-1] else [*cases, case]


def _promises(case: _Case, is_alone: bool) -> Iterator[tuple[PointKind, str, int]]:
    """The precondition of a method's only case is assumed, and so need not be repeated."""
    condition = "" if is_alone else case.condition

    def guarded(text: str) -> str:
        return f"\\old({condition}) ==> ({text})" if condition else text

    for each in case.of("ensures"):
        yield "exit", guarded(each.text), each.line
    for each in case.of("assignable"):
        if "\\everything" not in each.text:
            places = re.sub(r"\[[^\]]*\]|\.\*", "", each.text.replace("\\strictly_", "\\"))
            yield "exit", guarded(f"\\only_assigned({places})"), each.line
    thrown = []
    for each in case.of("signals_only"):
        thrown += (names := [n.strip() for n in each.text.split(",") if "\\nothing" not in n])
        tests = " || ".join(f"\\exception instanceof {name}" for name in names)
        yield "throw", guarded(tests or "false"), each.line
    for each in case.of("signals"):
        found = _SIGNALS.fullmatch(each.text)
        name, variable, text = found.groups() if found else ("Exception", "", each.text)
        thrown.append(name)
        text = renamed(text, {variable: f"(({name}) \\exception)"})
        if text not in ("", "true"):
            if name not in _EVERY_EXCEPTION:
                text = f"\\exception instanceof {name} ==> ({text})"
            yield "throw", guarded(text), each.line
    if case.kind == "normal_behavior":
        yield "throw", f"\\old(!({condition}))" if condition else "false", case.line
    elif case.kind == "exceptional_behavior":
        name = thrown[0] if len(set(thrown)) == 1 else "Exception"
        line = case.of("requires")[0].line if case.of("requires") else case.line
        yield "entry", f"throws {name} when {case.condition or 'true'}", line
