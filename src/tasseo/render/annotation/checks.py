"""One claim as a statement that tests it, in Java 8, and without changing what the program does."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from tree_sitter import Node

from tasseo.invariants import expressions as tree
from tasseo.invariants.footprint import without_getters
from tasseo.invariants.goals import Goal
from tasseo.invariants.java_terms import LEVEL, Code, InexpressibleError, JavaWriter
from tasseo.invariants.terms import OBSERVED, Term, is_steady
from tasseo.java import platform, subtypes
from tasseo.java.declarations import child_of, dimensions_of, members_of
from tasseo.java.model import Class, Expr, Method, Type, Variable
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.java.type_names import BOXES, COLLECTIONS, MAPS, PRIMITIVES
from tasseo.render.annotation.draft import Draft, Line
from tasseo.render.annotation.frames import field_by_field
from tasseo.render.annotation.returns import Names, existing_in

log = logging.getLogger(__name__)

# The class around a compact source file has no name.
_THIS_CLASS = "java.lang.invoke.MethodHandles.lookup().lookupClass()"
# The JDK's nested classes are views and wrappers, which may pass a call on to the user's code. A
# spy of Mockito's has the very class that it spies on, so nothing is safe once that is loaded.
_IS_SAFE = (
    'String name = container == null ? "" : container.getClass().getName();',
    'boolean isWhole = !name.contains("$") || name.contains("Arrays$")'
    ' || name.contains("ImmutableCollections$");',
    'return name.startsWith("java.util.") && isWhole && Package.getPackage("org.mockito") == null;',
)


class Checks:
    """What the checks in one class share."""

    def __init__(self, class_: Class, names: Names) -> None:
        self.class_ = class_
        top = _THIS_CLASS if class_.top.is_implicit else f"{class_.top.name}.class"
        self.is_on = f"{top}.desiredAssertionStatus()"
        self._keeps_uid = has_default_uid(class_)
        self.is_safe = names.unused("isSafeToRead")
        self._code: list[str] = []
        self._variables: dict[Method | None, set[str]] = {}

    def statement(self, condition: str) -> str:
        self._code.append(condition)
        if self._keeps_uid:
            return f"if ({self.is_on} && !({condition})) throw new AssertionError();"
        return f"assert {condition};"

    def finish(self, draft: Draft) -> None:
        class_ = self.class_
        if self._code and self._keeps_uid:
            log.info(
                f"{draft.unit.source.path}: an assert could change the default serialVersionUID of "
                f"{class_.path}, so its checks are `if` statements, which also run only under -ea."
            )
        if any(f"{self.is_safe}(" in each for each in self._code):
            # An inner class has no static members before Java 16.
            statics = [
                f for f in class_.fields.values() if f.role == "static" and f.constant is None
            ]
            is_static = not class_.outer or statics or any(m.is_static for m in class_.methods)
            header = (
                f"private {'static ' * bool(is_static)}boolean {self.is_safe}(Object container)"
            )
            quiet = '@SuppressWarnings("deprecation")'
            draft.add_method(class_, f"{quiet} {header} {{", list(map(Line, _IS_SAFE)))

    @cached_property
    def _assigned(self) -> dict[Variable | None, list[Expr]]:
        found = defaultdict(list)
        for each in (e for method in self.class_.methods for e in method.expressions):
            if each.target is not None:
                found[each.target.variable].append(each.args[-1])
        return found

    def is_hidden(self, terms: list[Term], java: str, method: Method | None) -> bool:
        """Whether a variable has the name of a class or package that the Java must name."""
        named = (t for t in terms if t.op in ("static", "variable") and t.code is None)
        heads = {term.name.partition(".")[0] for term in named if "." in term.name}
        heads |= {"java"} if "java." in java else set()
        if heads and method is not None and method not in self._variables:
            variables = [use.variable for use in method.expressions] + method.parameters
            self._variables[method] = {each.name for each in variables if each}
        return not heads.isdisjoint(self._variables.get(method, ())) or any(
            around.find_field(head) for head in heads for around in self.class_.outwards()
        )

    def may_be_users(self, holder: Term) -> bool:
        """Whether it is a collection or a map, and the code does not show it to be the JDK's."""
        variable = holder.variable
        if not _is_container(holder.type):
            return False
        is_closed = variable and (variable.role == "local" or "final" in variable.modifiers)
        made = self._assigned.get(variable, []) if is_closed else []
        is_given = variable is None or variable.role == "parameter" or not made
        return is_given or not all(e.op == "new" and _is_container(e.type) for e in made)


def _is_container(type_: Type) -> bool:
    return type_.is_among(COLLECTIONS) or type_.is_among(MAPS)


def has_default_uid(class_: Class) -> bool:
    """Whether it may be serialised under a number that is computed from its members."""
    if class_.kind != "class" or "serialVersionUID" in class_.fields:
        return False
    serializable = subtypes.type_of_class(platform.named("Serializable")[0])
    return subtypes.is_subclass(subtypes.type_of_class(class_), serializable) is not False


class CheckWriter(JavaWriter):
    """Keeps each old value in a local variable, whose initialiser never throws."""

    def __init__(
        self, checks: Checks, method: Method | None = None, names: Names | None = None
    ) -> None:
        super().__init__()
        self._checks, self._method, self._names = checks, method, names
        self._saved: dict[tuple[str, bool], tuple[str, Line]] = {}  # names and declarations
        self._used: set[str] = set()
        self.result = ""

    @property
    def snapshots(self) -> list[Line]:
        return [line for name, line in self._saved.values() if name in self._used]

    def lines(self, goals: Iterable[Goal]) -> list[Line]:
        found = []
        # The exception contract of a method that never returns claims just `true`.
        for goal in (each for each in goals if each.claim.text != "true"):
            with suppress(InexpressibleError):
                java = self._condition(goal)
                self._used.update(re.findall(r"[\w$]+", java))
                found.append(Line(self._checks.statement(java), goal.invariant))
        return found

    def _condition(self, goal: Goal) -> str:
        self.start()
        terms = _as_written(goal, goal.claim.meaning()).walk()
        is_wary = any(
            t.op in OBSERVED and t.args and self._checks.may_be_users(t.args[0]) for t in terms
        )
        formula = goal.claim.formula("java", () if is_wary else existing_in(goal))
        java = self.write(field_by_field(_as_written(goal, formula), goal.point))
        if self._checks.is_hidden(terms, java, goal.point.method):
            raise InexpressibleError
        for field in (term.variable for term in terms if term.variable):
            # Before Java 11, javac reaches another class's private field by a method that it adds.
            is_foreign = "private" in field.modifiers and field.owner is not goal.point.owner
            if (
                is_foreign
                and field.owner
                and field.constant is None
                and has_default_uid(field.owner)
            ):
                raise InexpressibleError
        return java

    def name(self, variable: Term) -> str:
        return self.result if variable.name == "return" else super().name(variable)

    def is_old(self, term: Term) -> bool:
        return super().is_old(term) and not is_steady(term)

    def missing(self, term: Term) -> Code:
        if tree.is_users(term) or not self._checks.may_be_users(term.args[0]):
            return super().missing(term)
        if self._checks.class_.kind == "interface":  # which has no private methods in Java 8
            raise InexpressibleError
        return f"!{self._checks.is_safe}({self.write(term.args[0])})", LEVEL["unary"]

    def owner(self, term: Term) -> str:
        if self.is_old(term) and self._type_of(term) is None:
            raise InexpressibleError
        return super().owner(term)

    def old(self, term: Term, java: str) -> str:
        is_plain = all(each.op in OBSERVED and each.op != "cells" for each in term.walk())
        if not is_plain or not self._names or not self._method or self._method.kind != "method":
            raise InexpressibleError
        key = java, tree.is_users(term)  # a user's own claim reads any collection
        if key not in self._saved:
            words = [w for w in re.findall(r"\w+", term.text) if w not in ("this", "orig")]
            wish = "".join(word[0].upper() + word[1:] for word in words[-2:])
            name = self._names.fresh(f"old{wish}{'Elements' * term.is_sequence}")
            self._saved[key] = name, Line(self._declaration(name, term, java))
        return self._saved[key][0]

    def _declaration(self, name: str, term: Term, java: str) -> str:
        with self.on_entry(term):
            absent = [self.write(excuse) for excuse in tree.excuses([term])]
        type_, blank = self._type_of(term), "null"
        if term.is_sequence or (term.op == "size" and not term.is_fixed_by_owner):
            absent.insert(0, f"!{self._checks.is_on}")  # only asserts that will run may cost
        if term.type.is_primitive and not term.is_sequence:
            blank = "false" if term.type.name == "boolean" else "0"
        if type_ is None and tree.is_users(term):
            raise InexpressibleError  # a user's expression may do more than compare it
        if type_ is None and term.is_sequence:
            type_ = "Object[]" if term.args[0].type.dimensions else "java.util.List<Object>"
        value = f"{' || '.join(absent)} ? {blank} : {java}" if absent else java
        return f"{type_ or 'Object'} {name} = {value};"

    def _type_of(self, term: Term) -> str | None:
        """A spelling of its type, or of its copy's, that means the same in this method."""
        if term.is_sequence and term.args[0].type.dimensions:
            return self._type_of(term.args[0])
        type_ = term.type
        is_everywhere = type_.name in (*PRIMITIVES, *BOXES, "String") and not type_.declaration
        if term.is_sequence:
            return f"java.util.List<{type_}>" if is_everywhere else None
        if is_everywhere:
            return str(type_)
        is_own = not term.args or term.args[0].is_this
        return next(self._declared(term.variable), None) if term.variable and is_own else None

    def _declared(self, variable: Variable) -> Iterator[str]:
        """The type as the source has it, if this class or this method declares the variable."""
        nodes: list[Node] = []
        if variable.owner is self._checks.class_:
            nodes = [n for n in members_of(self._checks.class_) if n.type == "field_declaration"]
        elif variable.role == "parameter" and self._method is not None:
            nodes = parts_of(child_of(self._method.node, "parameters"))
        for node in (node for node in nodes if node.child_by_field_name("type")):
            for named in node.children_by_field_name("declarator") or [node]:
                if text_of(child_of(named, "name")) == variable.name:
                    yield type_text(child_of(node, "type")) + "[]" * dimensions_of(named)


def _as_written(goal: Goal, formula: Term) -> Term:
    """Calls into the program would run its asserts in turn, so only a person's claim makes any."""
    if not tree.is_users(formula):
        return formula
    plain = formula if goal.is_stated else without_getters(formula)
    for term in plain.walk():
        calls = [] if term.code is None else term.code.walk() if term.op == "java" else [term.code]
        is_call = term.op in ("call", "java") and any(e.method or e.candidates for e in calls)
        if is_call and not goal.is_stated:
            raise InexpressibleError
        if term.op == "field" and term.variable and not goal.point.owner.can_read(term.variable):
            raise InexpressibleError
    return plain


def type_text(node: Node) -> str:
    """On one line, and without comments."""
    code = text_of(node)
    for comment in (each for each in descendants(node) if each.is_extra):
        code = code.replace(text_of(comment), " ")
    return " ".join(code.split())
