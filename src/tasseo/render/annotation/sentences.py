"""A contract in English. Code stands between NUL characters, for the writer to mark up."""

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Compare, Implication, JavaExpression
from tasseo.invariants.display import display_term
from tasseo.invariants.goals import Goal
from tasseo.invariants.terms import Sort, Term
from tasseo.invariants.throwing import entry_of, thrown_when
from tasseo.java.points import Point

# A reader of Javadoc is better off with the code than with a longer formula.
MAX_CODE_LENGTH = 80

_ATOMS = ("variable", "field", "static", "call")
_PHRASES = {
    ("==", "null"): "is null",
    ("!=", "null"): "is not null",
    ("==", "0"): "is zero",
    ("!=", "0"): "is not zero",
    ("<", "0"): "is negative",
    ("<=", "0"): "is not positive",
    ("<", "1"): "is not positive",
    (">", "0"): "is positive",
    (">=", "1"): "is positive",
    (">=", "0"): "is not negative",
}


def condition_of(contract: Goal) -> str:
    """When an exception is thrown, as in "if `name` is null"."""
    entry = entry_of(contract.point)
    condition = thrown_when(contract.invariant, entry)
    return "always" if condition.text == "true" else f"if {_clause(condition, entry)}"


def sentence_of(goal: Goal) -> str | None:
    claim, point, shown = goal.claim, goal.point, goal.invariant.display or ""
    is_tree = isinstance(claim, JavaExpression | Implication) or (
        isinstance(claim, Compare) and not claim.left.is_sequence
    )
    term = _shortened(claim.meaning(), point) if is_tree else None
    if len(display_term(term, point) if term else shown) > MAX_CODE_LENGTH:
        return None
    if point.method is None:
        return f"At all times, {_clause(term, point) if term else _code(shown)}."
    words = _promise(term, point) if term else f"ensures {_code(shown)}"
    return f"{words[0].upper()}{words[1:]}."


def _shortened(term: Term, point: Point) -> Term:
    """A long list of promises is cut to the first, which is the main one."""
    if len(display_term(term, point)) <= MAX_CODE_LENGTH:
        return term
    if term.op == "==>":
        return tree.binary(term.args[0], "==>", tree.operands(term.args[1], "&&")[0])
    return tree.operands(term, "&&")[0]


def _promise(term: Term, point: Point) -> str:
    op, args = term.op, term.args
    if op == "==>":
        return f"if {_clause(args[0], point)}, {_promise(args[1], point)}"
    if op == "frame":
        places = " and ".join(_code(display_term(each, point)) for each in args)
        return f"changes only {places}" if places else "changes nothing"
    if op == "!=" and _is_result(args[0]) and args[1].text == "null":
        return "never returns null"
    if op in ("==", "<==>") and (answer := _answer(args[0])) and args[1].op != "constant":
        return f"returns {answer} exactly when {_clause(args[1], point)}"
    if answer := _answer(term):
        return f"returns {answer}"
    if (op == "==" or (op == "call" and term.name == "equals")) and _is_result(args[-2]):
        return f"returns {_code(display_term(args[-1], point))}"
    return f"ensures that {_clause(term, point)}"


def _answer(term: Term) -> str | None:
    """The value that the term says the result has, if that is true, false or null."""
    if term.op == "!" and _is_result(term.args[0]):
        return "false"
    if term.op == "==" and _is_result(term.args[0]):
        return term.args[1].text if term.args[1].text in ("true", "false", "null") else None
    return "true" if _is_result(term) and term.sort is Sort.BOOLEAN else None


def _is_result(term: Term) -> bool:
    return term.op == "variable" and term.name == "return"


def _clause(term: Term, point: Point) -> str:
    op, args = term.op, term.args
    if op in ("&&", "||"):
        parts = tree.operands(term, op)
        if not any(part.op in tree.CONNECTIVES for part in parts):
            return (" and " if op == "&&" else " or ").join(_clause(each, point) for each in parts)
    if answer := _answer(term):
        return f"the result is {answer}"
    if op == "call" and term.name in ("isEmpty", "isBlank") and not args[0].is_this:
        return f"{_subject(args[0], point)} is {term.name[2:].lower()}"
    if len(args) == 2 and (phrase := _PHRASES.get((op, args[1].text))):
        if args[0].op == "size" and (op, args[1].text) == ("==", "0") and not args[0].old:
            return f"{_subject(args[0].args[0], point)} is empty"
        if args[0].sort is not Sort.REAL or args[1].text == "0":
            return f"{_subject(args[0], point)} {phrase}"
    if op == "!" and args[0].op in _ATOMS:
        return f"{_subject(args[0], point)} is false"
    code = _code(display_term(term, point))
    return f"{code} is true" if op in _ATOMS else code


def _subject(term: Term, point: Point) -> str:
    return "the result" if _is_result(term) else _code(display_term(term, point))


def _code(java: str) -> str:
    return f"\0{java}\0"
