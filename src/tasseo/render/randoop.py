"""Pre- and postconditions as the JSON that Randoop's `--specifications` option reads.

Randoop compiles each condition in a class of its own, over the erased types of the receiver, the
arguments and the result, and keeps no state from before the call. What needs more is left out.
"""

import json
import logging
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tree_sitter import Node

from tasseo.invariants import java_terms
from tasseo.invariants.claims import Claim, Implication, JavaExpression
from tasseo.invariants.goals import Goal, find_goals
from tasseo.invariants.report import Report
from tasseo.invariants.terms import Term
from tasseo.java.declarations import Unit
from tasseo.java.model import Class, Method, Variable
from tasseo.java.syntax import text_of
from tasseo.java.types import VOID
from tasseo.render.binary_names import parameter_types, units_of
from tasseo.render.exits import (
    InexpressibleError,
    entry_of,
    is_argument,
    is_result,
    old_argument,
    read_on_entry,
    rebuilt,
    rewritten,
)
from tasseo.render.wording import counted, is_news, verdict

log = logging.getLogger(__name__)

_DESCRIPTORS = {"boolean": "Z", "long": "J"} | {
    name: name[0].upper() for name in ("byte", "char", "short", "int", "float", "double")
}


def render_randoop(report: Report, show_all: bool = False) -> str:
    specifications, left_out = [], 0
    for file in find_goals(report, units_of(report).values()).files:
        by_method: dict[Method, list[Goal]] = defaultdict(list)
        for goal in file:
            method, invariant = goal.point.method, goal.invariant
            is_shown = invariant.evidence != "refuted" and (show_all or is_news(invariant))
            if (
                is_shown
                and goal.point.kind in ("entry", "exit")
                and method
                and _is_callable(method)
            ):
                by_method[method].append(goal)
        for method, goals in by_method.items():
            names = _names(method, goals)
            conditions = _conditions(method, goals, names)
            operation = _operation(file.unit, method)
            left_out += len(goals) - (len(conditions) if operation else 0)
            if operation and conditions:
                specifications.append(_specification(operation, conditions, names))
    if left_out:
        log.info(
            f"Left out {counted(left_out, 'condition')} that Randoop cannot evaluate: those on "
            "fields that are not public, on old values, or on types that are not in view."
        )
    return json.dumps(specifications, indent=1) + "\n"


def _is_callable(method: Method) -> bool:
    """Whether a test can call it. An inner class's constructor has a parameter that is not seen."""
    owner = method.owner
    is_hidden = any("private" in each.modifiers or each.is_local for each in owner.outwards())
    is_inner = owner.outer is not None and owner.kind == "class" and "static" not in owner.modifiers
    is_built_elsewhere = method.kind == "constructor" and (is_inner or owner.kind == "enum")
    return not (is_hidden or is_built_elsewhere or "private" in method.modifiers)


def _operation(unit: Unit, method: Method) -> dict[str, Any] | None:
    types = []
    for name, dimensions in parameter_types(unit, method):
        if name is None:
            return None
        element = _DESCRIPTORS.get(name, f"L{name};")
        types.append("[" * dimensions + element if dimensions else name)
    return {"classname": method.owner.binary_name, "name": method.name, "parameterTypes": types}


@dataclass(frozen=True)
class _Names:
    """What the conditions call the method's variables."""

    parameters: dict[str, str]
    receiver: str
    result: str


def _names(method: Method, goals: list[Goal]) -> _Names:
    """Names that are no other word of a condition: Randoop replaces words, not variables."""
    own = [parameter.name for parameter in method.parameters]
    blank = _Names(dict.fromkeys(own, ""), "", "")
    taken = set(re.findall(r"\w+", " ".join(_conditions(method, goals, blank).values()), re.ASCII))

    def fresh(wanted: str) -> str:
        name = re.sub(r"\W", "_", wanted, flags=re.ASCII)
        while name in taken or name == "_":
            name += "_"
        taken.add(name)
        return name

    return _Names({name: fresh(name) for name in own}, fresh("receiver"), fresh("result"))


def _specification(
    operation: dict[str, Any], conditions: dict[Goal, str], names: _Names
) -> dict[str, Any]:
    def condition(goals: list[Goal]) -> dict[str, str]:
        java = " && ".join(f"({conditions[g]})" if goals[1:] else conditions[g] for g in goals)
        claims = "; ".join(f"{goal.claim.text} ({verdict(goal.invariant)})" for goal in goals)
        # Randoop writes descriptions into comments and strings of its tests, as they are.
        return {"condition": java, "description": re.sub(r'["\\]|\*(?=/)', "'", claims)}

    pre = [condition([goal]) for goal in conditions if goal.point.kind == "entry"]
    # Only the first postcondition whose guard holds is checked, so they all go in one.
    at_exit = [goal for goal in conditions if goal.point.kind == "exit"]
    post = [condition(at_exit)] if at_exit else []
    always = {"condition": "true", "description": ""}
    return {
        "operation": operation,
        "identifiers": {
            "parameters": list(names.parameters.values()),
            "receiverName": names.receiver,
            "returnName": names.result,
        },
        "pre": [{"description": each["description"], "guard": each} for each in pre],
        "post": [
            {"description": each["description"], "guard": always, "property": each} for each in post
        ],
        "throws": [],
    }


def _conditions(method: Method, goals: list[Goal], names: _Names) -> dict[Goal, str]:
    found = {}
    for goal in goals:
        with suppress(InexpressibleError):
            found[goal] = _condition(goal, method, names)
    return found


def _condition(goal: Goal, method: Method, names: _Names) -> str:
    java, entry = _total(goal.claim), entry_of(goal.point)
    is_void = goal.point.kind == "exit" and method.kind == "method" and method.result == VOID
    if java is None or is_void or not _is_visible(goal, method.owner):
        raise InexpressibleError

    def replacement(node: Node) -> str | None:
        if is_result(node):
            return names.result
        if node.type == "this":
            return names.result if method.kind == "constructor" else names.receiver
        if node.type == "identifier" and not _is_member(node):
            return names.parameters.get(text_of(node))
        if (old := old_argument(node)) is None:
            return None
        if not is_argument(read_on_entry(text_of(old), entry)):
            raise InexpressibleError
        return rebuilt(old, replacement)

    if re.search(r"\bx\d+\b", rewritten(java, lambda node: replacement(node) and "")):
        raise InexpressibleError  # Randoop takes such a word for one of its own variables
    return rewritten(java, replacement)


def _total(claim: Claim) -> str | None:
    """Java that does not throw on a null or a stray index, since Randoop would stop there."""
    expression, bounds = claim.expression(), java_terms.bounds(claim.terms)
    if expression is None or not bounds or isinstance(claim, Implication):
        return claim.java()
    tested = " && ".join([*bounds, f"({expression})"])
    return " || ".join([*java_terms.excuses(claim.terms, ()), tested])


def _is_member(name: Node) -> bool:
    holder = name.parent or name
    return name in (holder.child_by_field_name("field"), holder.child_by_field_name("name"))


def _is_visible(goal: Goal, owner: Class) -> bool:
    if isinstance(goal.claim, JavaExpression):
        names = re.findall(r"(?<![\w$.])[\w$]+|(?<=this\.)[\w$]+", goal.claim.source)
        parameters = (
            {each.name for each in goal.point.method.parameters} if goal.point.method else ()
        )
        return not any(owner.find_field(name) for name in names if name not in parameters)
    return all(_is_readable(inner) for term in goal.claim.terms for inner in term.walk())


def _is_readable(term: Term) -> bool:
    if term.op in ("contents", "keys") and not term.args[0].type.dimensions:
        return False  # a raw collection's elements are mere objects
    return not term.name.endswith(".this") and (term.variable is None or _is_public(term.variable))


def _is_public(variable: Variable) -> bool:
    if variable.owner is None:
        return True
    holders = variable.owner.outwards()
    return "public" in variable.modifiers and all("public" in each.modifiers for each in holders)
