"""The back end for traces: a tree's value at many visits at once.

Visits at which a term has no value get an arbitrary one. `Claim.counterexamples` leaves them out.
"""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from tasseo.invariants.expressions import QUANTIFIERS
from tasseo.invariants.samples import Array, Ragged, Samples, distinct_rows, encode
from tasseo.invariants.terms import AGGREGATES, OBSERVED, Term, unshift
from tasseo.java.literals import RELATIONS
from tasseo.java.model import INT

_OPERATORS: dict[str, Callable[..., Any]] = RELATIONS | {
    "same": lambda left, right: left.view(np.int64) == right.view(np.int64),
    "!": np.logical_not,
    "&&": np.logical_and,
    "||": np.logical_or,
    "==>": lambda premise, conclusion: np.logical_not(premise) | conclusion,
    "<==>": operator.eq,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "%": np.fmod,
    "&": operator.and_,
    "neg": operator.neg,
    "cast": lambda value: value,
}

Rows = Array | slice


def evaluate(
    term: Term, samples: Samples, rows: Rows = slice(None), bound: dict[Term, Array] | None = None
) -> Array:
    """The values in the rows, which may repeat. `bound` has those of the quantified variables."""
    op, bound = term.op, bound or {}
    if op in OBSERVED or op in AGGREGATES:
        return samples.scalars(term).values[rows]
    if op == "constant":
        return np.asarray(encode(term.value))
    if op == "bound":
        return bound[term]
    if op == "shift":
        base, offset = unshift(term)
        return evaluate(base, samples, rows, bound) + offset
    if op == "count":
        return samples.sequences(term.args[0]).lengths[rows]
    if op == "element":
        whole = samples.sequences(term.args[0])
        positions = whole.starts[rows] + evaluate(term.args[1], samples, rows, bound)
        return np.asarray(whole.pool.take(positions, mode="clip"))
    if op in QUANTIFIERS:
        return _quantified(term, samples, np.arange(len(samples))[rows], bound)
    values = np.asarray(_OPERATORS[op](*(evaluate(a, samples, rows, bound) for a in term.args)))
    return values.astype(np.int32).astype(np.int64) if term.type == INT else values


def _quantified(term: Term, samples: Samples, rows: Array, bound: dict[Term, Array]) -> Array:
    """Evaluates the body once for each element, in each distinct case among the rows."""
    variable, domain, body = term.args
    parts = list(dict.fromkeys(_recorded(term)))
    inputs = [
        samples.sequences(part).identities if part.is_sequence else samples.scalars(part).values
        for part in parts
    ]
    usable = samples.exists(*parts)[rows]
    cases, inverse = distinct_rows(usable, *(each[rows] for each in inputs), *bound.values())
    rows, usable = rows[cases], usable[cases]
    bound = {name: values[cases] for name, values in bound.items()}
    if domain.op == "range":
        first, stop = (evaluate(end, samples, rows, bound) for end in domain.args)
        lengths = np.maximum(stop - first, 0) * usable
        items = Ragged(Ragged.positions(first, lengths), lengths)
    else:
        items = samples.sequences(domain).at(rows)
    inner = {name: np.repeat(values, items.lengths) for name, values in bound.items()}
    holds = evaluate(body, samples, np.repeat(rows, items.lengths), inner | {variable: items.flat})
    return np.asarray((items.all(holds) if term.op == "forall" else ~items.all(~holds))[inverse])


def _recorded(term: Term) -> Iterator[Term]:
    """The columns that the tree reads."""
    if term.op in (*OBSERVED, *AGGREGATES, "slice"):
        yield term
    else:
        for arg in term.args:
            yield from _recorded(arg)
