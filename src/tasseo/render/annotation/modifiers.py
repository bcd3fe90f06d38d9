"""The JML modifiers without which a checker refuses the clauses, or misreads them."""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from tasseo.invariants.claims import Compare
from tasseo.invariants.goals import Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.terms import Term
from tasseo.java.declarations import child_of, formals_of, members_of
from tasseo.java.model import VOID, Class, Method, Variable
from tasseo.java.syntax import parts_of, text_of
from tasseo.render.annotation.draft import Draft, Line
from tasseo.render.annotation.frames import assignable, field_by_field

# A field or a method as every file knows it: by its package, its class, and its name or signature.
Member = tuple[str, str, str]

# Not every `//@` is JML: `//@formatter:off` and `//@Override` are not.
_USERS_JML = re.compile(
    r"(/[/*]@|^\s*@\s).*\b(requires|ensures|invariant|maintaining|non_null|nullable\w*)\b",
    re.MULTILINE,
)


def _member(member: Variable | Method) -> Member:
    assert member.owner is not None
    name = member.signature if isinstance(member, Method) else member.name
    return member.owner.package, member.owner.path, name


class Mentions:
    """What the clauses of all the files say of each member."""

    def __init__(self, goals: Iterable[Goal]) -> None:
        self.classes: set[tuple[str, str]] = set()  # those that have a member in some clause
        self.hidden: set[Member] = set()  # less visible than a clause that names them
        self.called: set[Member] = set()
        self.nullable: set[Member | Variable] = set()
        for goal in goals:
            self._add(goal)

    def _add(self, goal: Goal) -> None:
        point, claim = goal.point, goal.claim
        is_inside = point.kind in ("loop", "return")
        wanted = _visibility(point.method.modifiers if point.method else {"public"})
        is_never_null = isinstance(claim, Compare) and claim.text == f"{claim.left} != null"
        for term in _written(goal).walk():
            callee = term.code.method if term.op == "call" and term.code else None
            member = callee or term.variable
            if member is not None and member.owner is not None:
                self.classes.add(_member(member)[:2])
                if callee:
                    self.called.add(_member(callee))
                if not is_inside and _visibility(member.modifiers) < wanted:
                    self.hidden.add(_member(member))
            if term.op in ("==", "!=") and term.args[1].text == "null" and not is_never_null:
                self.nullable.update(_declared(term.args[0], point.method))


def _written(goal: Goal) -> Term:
    try:
        return (
            goal.claim.meaning()
            if assignable(goal)
            else field_by_field(goal.claim.meaning(), goal.point)
        )
    except InexpressibleError:
        return goal.claim.meaning()


def _declared(term: Term, method: Method | None) -> Iterator[Member | Variable]:
    if term.variable is not None:
        yield _member(term.variable) if term.variable.owner else term.variable
    elif term.name == "return" and method is not None:
        yield _member(method)


def _visibility(modifiers: Iterable[str]) -> int:
    ranks = {"private": -1, "protected": 1, "public": 2}
    return sum(ranks.get(modifier, 0) for modifier in modifiers)


def write_modifiers(draft: Draft, mentions: Mentions) -> None:
    """In JML no reference is null unless it says so, and that would be an invariant of its own.

    So each class becomes `nullable_by_default`, unless that would change what its user's JML means.
    """
    is_specified = _USERS_JML.search(draft.unit.source.text) is not None
    for class_ in draft.unit.classes:
        _write_for_class(draft, class_, mentions, is_specified)


def _write_for_class(draft: Draft, class_: Class, mentions: Mentions, is_specified: bool) -> None:
    is_concerned = draft.written or (class_.package, class_.path) in mentions.classes
    if is_concerned and class_.name and not is_specified and _has_references(class_):
        draft.above(class_.node, [Line("//@ nullable_by_default")])
    is_strict = is_specified and "nullable_by_default" not in specifications(class_.node)
    wanted: dict[Node, dict[str, bool]] = {}
    for member, node in _members(class_):
        is_own = isinstance(member, Method) or member.owner is not None
        key = _member(member) if is_own else member
        words = wanted.setdefault(node, {})
        for word, keys in (("spec_public", mentions.hidden), ("pure", mentions.called)):
            words[word] = words.get(word) or key in keys
        words["nullable"] = words.get("nullable") or (is_strict and key in mentions.nullable)
    for node, words in wanted.items():
        missing = [word for word in words if words[word] and word not in specifications(node)]
        draft.above(node, [Line(f"//@ {word}") for word in missing])


def _has_references(class_: Class) -> bool:
    types = [field.type for field in class_.fields.values()]
    for method in class_.methods:
        variables = [*method.parameters, *filter(None, (e.variable for e in method.expressions))]
        types += [method.result, *(variable.type for variable in variables)]
    return any(not type_.is_primitive and type_ != VOID for type_ in types)


def _members(class_: Class) -> Iterator[tuple[Variable | Method, Node]]:
    """The fields, methods and parameters, each with the node that takes its modifiers."""
    components = class_.node.child_by_field_name("parameters")
    for node in [*members_of(class_), *(parts_of(components) if components else ())]:
        is_component = node.parent == components
        named = node.children_by_field_name("declarator") or ([node] if is_component else [])
        for name in (text_of(child_of(each, "name")) for each in named):
            if name in class_.fields:
                yield class_.fields[name], node
    for method in class_.methods:
        if method.kind != "initializer" and method.node.child_by_field_name("parameters"):
            yield method, method.node
            yield from zip(method.parameters, formals_of(method), strict=False)


def specifications(node: Node) -> str:
    """The JML comments that the user wrote before a declaration, or among its modifiers."""
    comments = [each for part in node.children for each in (part, *part.children) if each.is_extra]
    before = node.prev_sibling
    while before is not None and before.is_extra:
        comments.append(before)
        before = before.prev_sibling
    return " ".join(text for text in map(text_of, comments) if text.startswith(("//@", "/*@")))
