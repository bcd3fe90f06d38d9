"""Whether an order between integers follows from a few others by adding them up.

Overflow is ignored, since the answer only decides what a reader is spared.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations_with_replacement

from tasseo.invariants.terms import Sort, Term

# A reader does not add up more than this many facts at a glance.
_MAX_PREMISES = 3
_MAX_KNOWN = 8

# The factor of each term in a sum that is not negative. None stands for the number 1.
Sum = Counter[Term | None]


def follows(order: Term, known: Iterable[Term]) -> bool:
    goal = _as_sum(order)
    premises = [found for each in known if (found := _as_sum(each))][:_MAX_KNOWN] if goal else []
    for count in range(1, _MAX_PREMISES + 1):
        for chosen in combinations_with_replacement(premises, count):
            rest = Counter(goal)
            for each in chosen:
                rest.subtract(each)
            if rest.pop(None, 0) >= 0 and not any(rest.values()):
                return True
    return False


def _as_sum(order: Term) -> Sum | None:
    if order.op not in ("<", "<=", ">", ">=") or any(
        a.sort is not Sort.INTEGER for a in order.args
    ):
        return None
    found = Sum({None: -1 if order.op in ("<", ">") else 0})  # `a > b` is `a - b - 1 >= 0`
    sign = 1 if order.op[0] == ">" else -1
    _add(found, order.args[0], sign)
    _add(found, order.args[1], -sign)
    return found


def _add(total: Sum, term: Term, factor: int) -> None:
    if term.op in ("constant", "shift") and isinstance(term.value, int):
        total[None] += factor * term.value
    if term.op in ("+", "-", "neg", "shift"):
        *first, last = term.args
        for each in first:
            _add(total, each, factor)
        _add(total, last, -factor if term.op in ("-", "neg") else factor)
    elif term.op != "constant":
        total[term] += factor
