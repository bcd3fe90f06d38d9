"""Lines that are true and tell nothing: they repeat the code, or what all such code does."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from tasseo.errors import TasseoError
from tasseo.invariants.callers import is_ordinary
from tasseo.invariants.claims import Claim, Compare, Implication, JavaExpression, OneValue
from tasseo.invariants.expressions import operands
from tasseo.invariants.footprint import cache_of, hands_on, is_accessor, is_one_step, may_seem_null
from tasseo.invariants.implication import Facts, is_equality
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.sequences import Member, Subsequence, Subset
from tasseo.invariants.terms import Term
from tasseo.invariants.worth import FRAME, GUARD, NOT_NULL, RELATION, Line
from tasseo.java.javadoc import javadoc_of
from tasseo.java.model import Jump, Loop, Variable
from tasseo.java.points import Point, shows_class
from tasseo.java.syntax import parts_of, text_of

# What more methods of a file than this have in common is its habit, and no news of any one of them.
MAX_ALIKE = 5
MAX_VARIATIONS = 2  # likewise for the lines of one method or class
_NAMED = ("field", "variable", "call")
_NULL_ARGUMENTS = re.compile(r"\w+ == null( \|\| \w+ == null)*")


def is_idle(line: Line) -> bool:
    """Whether a reader would learn nothing from it."""
    claim, invariant, point, method = line.claim, line.invariant, line.point, line.point.method
    if claim is None:
        return False
    if point.kind == "entry" and invariant.is_guess and _is_open(point):
        return True  # any caller may pass anything, and an exception contract says what then
    if method is not None and point.kind != "loop" and is_accessor(method):
        return point.kind != "entry" or invariant.is_guess
    is_plain = point.kind == "exit" and method is not None and is_one_step(method)
    if is_plain and (_repeats_result(line) or is_of_hidden_state(claim)):
        return True
    if point.kind == "exit" and not line.premise and (_only_copies(line) or _is_inherited(line)):
        return True
    if _is_of_table(line):
        return True
    if point.kind == "exit" and method and (kept := cache_of(method)):
        inner = claim.meaning().walk()
        if any(each.variable is kept or each.op == "frame" for each in inner):
            return True
    while isinstance(claim, Implication):
        claim = claim.conclusion
    terms = [term for term in claim.terms if term.op != "constant"]
    if isinstance(claim, OneValue) or claim.text == "true":
        return True
    if is_equality(claim) and terms[0].at_entry() == terms[1].at_entry() and not line.premise:
        return not line.outcomes or point.kind != "loop"  # a frame says that once for all fields
    match line.parts:
        case [Term(op="!=", args=(Term(name="return"), Term(text="null")))] if method:
            is_doubted = (invariant.catches or may_seem_null(method)) and not hands_on(method)
            if not (is_doubted or "null" in javadoc_of(method.node).result):
                return True
        case [Term(op="==", args=(Term(name="return"), other))] if not line.premise:
            if other.is_this or other.name == "self":  # as every builder does
                return True
    if (point.kind == "loop" or (method and method.is_main)) and claim.text.endswith("!= null"):
        return True
    if claim.text.endswith("!= null") and terms and _is_made_once(terms[0].variable):
        return True
    if isinstance(point.statement, Loop) and _repeats_test(claim, point):
        return True
    if isinstance(point.statement, Jump) and (value := point.statement.value):
        is_literal = value.op == "literal" or value.value is not None
        if is_literal and terms and all(term.root.name == "return" for term in terms):
            return True
        if "return" in line.settled or (is_equality(claim) and "return" in map(str, terms)):
            return True  # the statement says what it returns
    return any(_is_foreign(inner, line) for term in terms for inner in term.walk())


def is_slight_guess(line: Line) -> bool:
    """Whether it guesses of ordinary code what is worth a line only if it is known.

    `infer` shows few such lines, since a mistake in the code seldom breaks them.
    """
    point, method = line.point, line.point.method
    if not line.invariant.is_guess or point.kind == "loop" or not is_ordinary(point.unit):
        return False
    if line.claim is None:
        documented = {name for name, _ in javadoc_of(method.node).throws} if method else set()
        return line.form < GUARD and line.invariant.exception not in documented
    if point.kind == "return" or isinstance(line.claim, Member | Subset | Subsequence):
        return True
    if method is None:  # the fields of another object are that object's affair
        fields = (each for each in line.claim.meaning().walk() if each.op == "field")
        return line.form <= NOT_NULL or not all(each.args[0].is_this for each in fields)
    if line.premise:
        return False
    if not shows_class(method) and not isinstance(line.claim, JavaExpression):
        return True
    return line.form <= (FRAME if isinstance(line.claim, JavaExpression) else RELATION)


def _only_copies(line: Line) -> bool:
    """Whether it only says that a new object's private fields have their namesakes' values."""
    assert line.claim is not None and line.point.method is not None
    is_new = line.point.method.kind == "constructor" or is_of_hidden_state(line.claim)
    equations = (operands(part, "||")[0] for part in line.parts)  # the other case is for NaN
    return is_new and all(map(_is_copy, equations))


def _is_copy(part: Term) -> bool:
    """Whether it equates two variables, fields or getters of the same name."""
    names = {e.name if e.op in _NAMED and not e.args[1:] else None for e in part.args[-2:]}
    is_equation = part.op in ("==", "same", "<==>") or (part.op == "call" and part.name == "equals")
    return is_equation and len(names) == 1 and None not in names


def _is_inherited(line: Line) -> bool:
    """Whether it compares the result with a constant that only a method in another file names."""
    assert line.point.method is not None and line.footprint is not None
    inner = [each for part in line.parts for each in part.walk()]
    constants = {each.variable for each in inner if each.op == "static"}
    is_of_result = {each.name for each in inner if each.op == "variable"} == {"return"}
    is_from_elsewhere = not constants <= line.footprint.mentioned
    return is_of_result and is_from_elsewhere and hands_on(line.point.method)


def _is_of_table(line: Line) -> bool:
    """Whether it is about a private array that a static initialiser fills."""
    method = line.point.method
    if line.point.kind != "class":
        return method is not None and method.kind == "initializer" and method.is_static
    held = {each.variable for part in line.parts for each in part.walk() if each.variable}
    tables = {e for e in held if e.type.dimensions and {"private", "final"} <= e.modifiers}
    return bool(held) and held == tables


def _is_open(entry: Point) -> bool:
    """Whether code out of view may call the method, which it does not in a whole program."""
    has_main = any(class_.main for class_ in entry.unit.top_level.values())
    return entry.method is not None and shows_class(entry.method) and not has_main


def _repeats_result(line: Line) -> bool:
    """For a method that returns one expression: whether the line has just that expression."""
    assert line.point.method is not None
    value = line.point.method.returns[0].value
    if value is None or "return" not in line.settled or line.premise:
        return False
    ops = {(each.op, each.name) for part in line.parts for each in part.walk()}
    return (value.op, value.name) in ops or (value.op == "call" and value.method is None)


def is_of_hidden_state(claim: Claim) -> bool:
    """Whether it speaks of private fields of the result."""
    fields = (e for e in claim.meaning().walk() if e.op == "field" and e.args[0].name == "return")
    return any(each.variable and "private" in each.variable.modifiers for each in fields)


def _is_made_once(field: Variable | None) -> bool:
    made = field.initializer if field and "final" in field.modifiers else None
    return made is not None and made.type.endswith(("creation_expression", "array_initializer"))


def _repeats_test(claim: Claim, point: Point) -> bool:
    """Whether the loop's own condition says as much."""
    test = point.statement.node.child_by_field_name("condition") if point.statement else None
    if test is None or not isinstance(claim, Compare):
        return False
    known = []
    test = parts_of(test)[0] if test.type == "parenthesized_expression" else test
    for part in text_of(test).split("&&") if "||" not in text_of(test) else ():
        with suppress(TasseoError):
            known.append(parse_claim(part, point))
    return Facts(known).implies(claim)


def _is_foreign(term: Term, line: Line) -> bool:
    """Whether this is state that the code at the point never looks at."""
    variable, method = term.variable, line.point.method
    if variable is None or line.footprint is None or method is None or term.root.name == "return":
        return False
    is_unused = variable not in line.footprint.mentioned
    if variable.role in ("local", "parameter"):
        return method.is_main and variable in method.parameters and is_unused
    is_being_built = method.kind == "constructor" and term.depth == 1 and not term.old
    return is_unused and not (is_being_built and term.op == "field")


def habits(lines: Iterable[Line]) -> set[Line]:
    """The lines that say a small thing of many methods, or that vary one theme at one point."""
    alike: dict[str | None, list[Line]] = defaultdict(list)
    variations: dict[tuple[Point, str | None], list[Line]] = defaultdict(list)
    for line in lines:
        alike[_habit(line)].append(line)
        variations[line.point, _theme(line)].append(line)
    found = set[Line]()
    for habit, some in alike.items():
        if habit and len({each.point.method for each in some}) > MAX_ALIKE:
            found.update(some)
    for (_, theme), some in variations.items():
        if theme and len({str(each.parts) for each in some}) > MAX_VARIATIONS:
            found.update(some)
    return found


def _theme(line: Line) -> str | None:
    """That a result has taken over a field, or what follows from one state of an object."""
    if line.point.kind == "object":
        return line.premise
    is_copying = all(_is_copy(e) and any(inner.is_this for inner in e.walk()) for e in line.parts)
    return "copy" if is_copying and "return" in str(line.outcomes) else None


def _habit(line: Line) -> str | None:
    """What it says, if that is only to refuse null arguments, or a constant fact of the result."""
    invariant = line.invariant
    if line.claim is None:
        is_of_null = _NULL_ARGUMENTS.fullmatch(invariant.when or "")
        return invariant.exception if is_of_null else None
    named = {each.name for part in line.parts for each in part.walk() if each.op == "variable"}
    is_fixed = named == {"return"} and line.point.kind == "exit" and not line.premise
    return str(line.parts) if is_fixed else None
