"""A copy of the source that reports the path it takes, and can evaluate its invariants.

Nothing that is added holds a line break, so the copy's lines are the user's.
"""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass

from tree_sitter import Node

from tasseo.invariants.goals import Goal
from tasseo.invariants.user_java import OLD, RESULT, expression_tree
from tasseo.java.code import walk
from tasseo.java.declarations import Unit, child_of
from tasseo.java.model import COMPARISONS, VOID, Jump, Switch
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.runtime.splicing import Edit, apply_edits, insert, positions, replace, surround
from tasseo.tester.subjects import Subject

_PROBE = "tasseo.testgen.Probe"
_LATER = "tasseo.testgen.Circumstances.later"
_CLOCK = re.compile(
    r"([a-z]+\.)*((System\.)?currentTimeMillis|Calendar\.getInstance|Clock\.system(UTC|DefaultZone)?"
    r"|(Instant|Year(Month)?|(Local|Zoned|Offset)(Date|Time|DateTime))\.now)"
    r"|new([a-z]+\.)*(Date|GregorianCalendar)"
)
_LISTS_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group")
_CONSTANT_PLACES = ("switch_label", "annotation", "field_declaration", "constant_declaration")
_TESTED = ("if_statement", "while_statement", "do_statement", "for_statement", "ternary_expression")


@dataclass
class Probed:
    text: str
    statements: dict[int, Node]  # by probe
    # Where each claim, or all of a subject's, stands in the text, counted as javac counts.
    spans: list[tuple[range, Goal | Subject]]


def claims_method(subject: Subject) -> str:
    return f"tasseo${subject.method.node.start_byte}"


def probe(
    unit: Unit, subjects: list[Subject], left_out: Container[object], has_tests: bool = True
) -> Probed:
    """`left_out` are the claims that javac refused. With `has_tests`, conditions are probed."""
    edits = clock_edits(unit)
    statements = {}
    yields = {
        case.statements[0].node.start_byte
        for method in unit.methods
        for switch in walk(method.body)
        if isinstance(switch, Switch)
        for case in switch.cases
        if case.statements
        and isinstance(case.statements[0], Jump)
        and case.statements[0].node.type == "expression_statement"
    }
    for order, node in enumerate(descendants(unit.root), 1):
        number = 2 * order
        if _is_statement(node):
            statements[number] = node
            is_alone = node.parent is not None and node.parent.type not in _LISTS_STATEMENTS
            opener = (
                f"{'{' * is_alone}{_PROBE}.hit({number}); {'yield ' * (node.start_byte in yields)}"
            )
            edits += surround(node, opener, "}" * is_alone)
        elif node.type == "block" and not parts_of(node):
            edits.append(insert(node.start_byte + 1, f"{_PROBE}.hit({number});"))
        elif has_tests and _is_test(node):
            edits += surround(node, f"{_PROBE}.test({number}, ", ")")
    owners: dict[Edit, Goal | Subject] = {}
    for subject in subjects:
        if subject not in left_out:
            end = child_of(subject.method.owner.node, "body").end_byte - 1
            for text, owner in _claims(subject, left_out):
                owners[insert(end, text, len(owners))] = owner
    edits += owners
    spans = positions(unit, edits)
    claims = [(spans[edit], owner) for edit, owner in owners.items()]
    return Probed(apply_edits(unit, edits), statements, claims)


def clock_edits(unit: Unit) -> list[Edit]:
    """Edits by which a test's trials can make the code see another time."""
    edits = []
    for node in descendants(unit.root):
        if node.type in ("method_invocation", "object_creation_expression"):
            arguments = child_of(node, "arguments")
            callee = (node.text or b"")[: arguments.start_byte - node.start_byte].decode()
            # With another argument, it is given its time or its `Clock`.
            is_reading = not parts_of(arguments) or re.search("[Zz]one|UTC", text_of(arguments))
            if is_reading and _CLOCK.fullmatch("".join(callee.split())):
                edits += surround(node, f"{_LATER}(", ")")
        elif node.type == "method_reference":
            callee = text_of(node).replace("::", ".")
            if _CLOCK.fullmatch(callee):
                edits.append(replace(node, f"() -> {_LATER}({callee}())"))
    return edits


def _is_statement(node: Node) -> bool:
    parent = node.parent
    if parent is None or parent.type == "labeled_statement":
        return False
    if node.type in ("local_variable_declaration", "switch_expression"):
        return parent.type in _LISTS_STATEMENTS
    return node.type.endswith("_statement")


def _is_logical(node: Node) -> bool:
    operator = node.child_by_field_name("operator")
    return operator is not None and operator.type in ("&&", "||", "!")


def _is_test(node: Node) -> bool:
    """Whether javac branches on this very expression."""
    if (
        node.type in ("parenthesized_expression", "true", "false")
        or node.is_extra
        or _is_logical(node)
    ):
        return False
    outer = node
    while outer.parent is not None and outer.parent.type == "parenthesized_expression":
        outer = outer.parent
    user, operator = outer.parent, node.child_by_field_name("operator")
    is_tested = user is not None and (
        _is_logical(user)
        or (user.type in _TESTED and user.child_by_field_name("condition") == outer)
    )
    if not is_tested and (operator is None or operator.type not in COMPARISONS):
        return False
    while user is not None and user.type not in ("block", *_CONSTANT_PLACES):
        user = user.parent
    # A call around it would end the scope of a pattern's variables.
    binds = node.type == "instanceof_expression" and node.named_child_count > 2
    binds |= node.child_by_field_name("pattern") is not None
    return not binds and (user is None or user.type == "block")


def _claims(subject: Subject, left_out: Container[object]) -> list[tuple[str, Goal | Subject]]:
    """A method with the subject's parameters, which evaluates its claims but does not call it."""
    method = subject.method
    header = method.node if method.node.child_by_field_name("parameters") else method.owner.node
    generic = method.node.child_by_field_name("type_parameters")
    if method.kind == "constructor":
        generic = generic or method.owner.node.child_by_field_name("type_parameters")
    static = "" if subject.has_receiver else "static "
    parameters = _one_line(child_of(header, "parameters"))
    variables = _one_line(generic) if generic else ""
    start = f"; private {static}{variables} void {claims_method(subject)}{parameters} {{"
    found: list[tuple[str, Goal | Subject]] = [(start, subject)]
    for number, goal in enumerate([*subject.preconditions, *subject.postconditions]):
        java = goal.claim.java()
        if java is None or goal in left_out:
            continue
        if goal in subject.preconditions:
            found.append((f"{_PROBE}.before({number}, () -> {java});", goal))
        else:
            saved, rest = _hoisted(java)
            result = f"var {RESULT} = ({_one_line(child_of(method.node, 'type'))}) $r; "
            result = "" if method.result == VOID else result
            later = f"return $r -> {{ {result}return {rest}; }};"
            found.append((f"{_PROBE}.after({number}, () -> {{ {saved}{later} }});", goal))
    return [*found, ("}", subject)]


def _one_line(node: Node) -> str:
    """The node's tokens, without its comments and line breaks."""
    if node.is_extra:
        return ""
    is_token = not node.children or node.type == "string_literal"
    return text_of(node) if is_token else " ".join(map(_one_line, node.children))


def _hoisted(java: str) -> tuple[str, str]:
    """Declarations that save each `\\old(e)`, and the claim in terms of them."""
    saved: list[str] = []

    def spelled(node: Node) -> str:
        name = node.child_by_field_name("name") if node.type == "method_invocation" else None
        if name is not None and text_of(name) == OLD:
            saved.append(f"var $o{len(saved)} = {_one_line(child_of(node, 'arguments'))}; ")
            return f"$o{len(saved) - 1}"
        is_token = not node.children or node.type == "string_literal"
        return text_of(node) if is_token else " ".join(map(spelled, node.children))

    claim = spelled(expression_tree(java))
    return "".join(saved), claim
