"""What the judge is told of a claim: its source, its form, and the code that it is about."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import cache

from tasseo.invariants.claims import Claim
from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import Term
from tasseo.java.model import Class, Method, Variable
from tasseo.java.points import Point
from tasseo.java.syntax import text_of
from tasseo.proposer.proposals import Proposal

# The explorer judges no claim at these points, so one there is taken for a claim at a like point.
_LIKE = {"return": "exit", "class": "object", "loop": "entry"}
_ACCESS = ("public", "protected", "private")
_OPERATOR = re.compile(r"\\\w+|<==>|==>|[=!<>]=|&&|\|\||[-+*/%<>?\[]|\bnull\b|\bnew\b|instanceof")


class Features:
    """Every feature is particular to the claim's source and to the kind of its point."""

    def __init__(self) -> None:
        self._of_method = cache(lambda method: sorted(set(_of_method(method))))

    def of_guess(self, point: Point, claim: Claim, confidence: float) -> list[str]:
        """For a claim of the network's."""
        odds = round(math.log(confidence / (1 - confidence)))
        form = f"{claim.kind} {getattr(claim, 'op', '')} {' '.join(map(_shape, claim.terms))}"
        access = _access(point.method.modifiers) if point.method else ""
        roles = {role for term in claim.terms for role in _roles(term)}
        own = [
            f"odds {odds}",
            form,
            f"{form} {access}",
            f"{claim.kind} {access}",
            *roles,
            *(f"{role} {access}" for role in roles),
            *(f"{role} {claim.kind}" for role in roles),
        ]
        return self._particular(f"guess {_LIKE.get(point.kind, point.kind)}", point, own)

    def of_proposal(self, goal: Goal, proposal: Proposal) -> list[str]:
        text, method = f"{proposal.guard} {proposal.claim}", goal.point.method
        terms = list(goal.claim.meaning().walk())
        own = [
            *set(_OPERATOR.findall(text)),
            *{role for term in terms if term.variable for role in _roles(term)},
            *{f"calls {term.name}" for term in terms if term.op == "call"},
            *{f"has {term.sort.name}" for term in terms},
            f"length {len(text).bit_length()}",
            f"guarded {bool(proposal.guard)}",
            f"conjunctions {min(text.count('&&'), 3)}",
        ]
        source = "documented" if proposal.is_documented else "path"
        if proposal.exception and method:
            is_named = proposal.exception in text_of(method.node)
            source += " throws" if is_named or "Illegal" in proposal.exception else " fails"
            own.append(proposal.exception)
        elif proposal.point == "object":
            own.append(re.sub(r"[A-Za-z_][\w.]*", "x", proposal.claim))
        return self._particular(f"{source} {proposal.point}", goal.point, own)

    def _particular(self, group: str, point: Point, own: list[str]) -> list[str]:
        code = self._of_method(point.method) if point.method else _of_class(point.owner)
        return [group, *(f"{group}: {each}" for each in (*own, *code))]


def _access(modifiers: frozenset[str]) -> str:
    return next((each for each in _ACCESS if each in modifiers), "package")


def _shape(term: Term) -> str:
    if term.op == "constant":
        return term.text if term.value in (None, -1, 0, 1) else "constant"
    root = term.root
    role = "result" if root.name == "return" else root.variable.role if root.variable else "this"
    return f"{'old ' if term.old else ''}{term.op}-of-{role}"


def _roles(term: Term) -> Iterator[str]:
    for variable in filter(None, (each.variable for each in term.walk())):
        yield variable.role
        if variable.role in ("field", "static"):
            yield f"{variable.role} {_access(variable.modifiers)} {'final' in variable.modifiers}"
            yield f"{variable.role} starts as {_start(variable)}"


def _start(field: Variable) -> str:
    return field.initializer.type if field.initializer else "nothing"


def _of_method(method: Method) -> Iterator[str]:
    yield from (method.kind, _access(method.modifiers), f"static {method.is_static}")
    yield f"size {len(method.expressions).bit_length()}"
    yield f"loops {min(len(method.loops), 2)}"
    yield from {"try", "switch", "throw"}.intersection(re.findall(r"\w+", text_of(method.node)))
    for each in method.expressions:
        if each.op == "lambda":
            yield "lambda"
        elif each.op == "call" and each.method:
            is_open = not {"private", "static", "final"} & each.method.modifiers
            yield "calls a bodiless method" if each.method.body is None else f"calls own {is_open}"
            yield f"calls itself {each.method is method}"
        elif each.op == "call":
            yield "calls the JDK" if each.library else "calls what is unknown"
    for each in (jump.value for jump in method.returns if jump.value):
        yield f"returns {'null' if each.op == 'literal' and each.value is None else each.op}"


def _of_class(class_: Class) -> list[str]:
    has_setter = any(each.name.startswith("set") for each in class_.methods)
    return [f"setters {has_setter}", *{"abstract", "final", "private"} & class_.modifiers]
