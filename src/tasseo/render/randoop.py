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

from tasseo.invariants.goals import Goal, find_goals
from tasseo.invariants.java_terms import InexpressibleError, JavaWriter
from tasseo.invariants.report import Report
from tasseo.invariants.terms import Term, is_argument
from tasseo.java.declarations import Unit
from tasseo.java.model import VOID, Method, Variable
from tasseo.render.binary_names import element_name, units_of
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
    for parameter in method.parameters:
        name, dimensions = element_name(parameter.type, unit), parameter.type.dimensions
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
    # Randoop would stop at a null or a stray index, so the formula tests for both.
    formula = goal.claim.formula("java", is_total=True)
    is_void = goal.point.kind == "exit" and method.kind == "method" and method.result == VOID
    if is_void or goal.claim.text == "true" or not all(map(_is_readable, formula.walk())):
        raise InexpressibleError
    nameless = _Names(dict.fromkeys(names.parameters, ""), "", "")
    if re.search(r"\bx\d+\b", _ConditionWriter(method, nameless).write(formula)):
        raise InexpressibleError  # Randoop takes such a word for one of its own variables
    return _ConditionWriter(method, names).write(formula)


class _ConditionWriter(JavaWriter):
    def __init__(self, method: Method, names: _Names) -> None:
        super().__init__()
        this = names.result if method.kind == "constructor" else names.receiver
        self._names = names.parameters | {"return": names.result, "this": this}

    def name(self, variable: Term) -> str:
        return self._names[variable.name] if variable.op == "variable" else super().name(variable)

    def owner(self, term: Term) -> str:
        return self.name(term) if term.op == "variable" else super().owner(term)

    def is_old(self, term: Term) -> bool:
        if term.old and not is_argument(term):
            raise InexpressibleError
        return False


def _is_readable(term: Term) -> bool:
    if term.op in ("contents", "keys") and not term.args[0].type.dimensions:
        return False  # a raw collection's elements are mere objects
    if term.op == "call":
        callee = term.code.method if term.code else None
        return bool(term.args[0].name or term.args[0].args) and (
            callee is None or "public" in callee.modifiers
        )
    if term.code is not None and term.variable is not None and term.op in ("static", "constant"):
        return "." in term.name and _is_public(term.variable)  # it is spelled as its user did
    return not term.name.endswith(".this") and (term.variable is None or _is_public(term.variable))


def _is_public(variable: Variable) -> bool:
    if variable.owner is None:
        return True
    holders = variable.owner.outwards()
    return "public" in variable.modifiers and all("public" in each.modifiers for each in holders)
