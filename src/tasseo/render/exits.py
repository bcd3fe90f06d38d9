"""Which terms need no `\\old` at an exit, for places that lack it."""

from tasseo.invariants.terms import Term


def is_argument(term: Term) -> bool:
    """Whether the term is a parameter, or what can never change about one, such as its length."""
    if term.is_fixed_by_owner:
        return is_argument(term.args[0])
    return term.op == "variable" and term.variable is not None and term.variable.role == "parameter"


def is_steady(term: Term) -> bool:
    """Whether the term has one value all through its method."""
    variable = term.root.variable
    return is_argument(term) and variable is not None and not variable.is_reassigned
