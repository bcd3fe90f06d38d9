"""Claims about one term."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tasseo.invariants.claims import Claim, Compare, OneOf, OneValue, PowerOfTwo
from tasseo.invariants.samples import distinct_rows
from tasseo.invariants.sequences import Listed, Sorted
from tasseo.invariants.terms import AGGREGATES, OBSERVED, Sort, Term, constant
from tasseo.java.model import Constant
from tasseo.miner.propose import confidence
from tasseo.miner.propose.confidence import MAX_OPTIONS, ORDER_SAMPLES
from tasseo.miner.propose.evidence import Evidence

# A sequence that always has the same few elements is spelled out, if it is no longer than this.
MAX_LISTED_LENGTH = 12


def about(term: Term, evidence: Evidence) -> Iterator[Claim]:
    count = int(np.count_nonzero(evidence.samples.exists(term)))
    is_named_constant = term.variable is not None and term.variable.constant is not None
    if not count or is_named_constant or term.op in AGGREGATES:
        return
    values = evidence.values[term]
    if term.is_sequence and term.op != "slice":
        yield from _listing(term, evidence)
    if not len(values.all):
        return
    if term.sort is Sort.REFERENCE or (term.sort is Sort.TEXT and term.op != "text"):
        if not values.all.any():
            yield Compare(term, "==", constant(None))
        elif values.all.all() and count >= confidence.NON_NULL_SAMPLES:
            yield Compare(term, "!=", constant(None))
    if term.sort is not Sort.REFERENCE:
        yield from _options(term, evidence)
    elif term.op in OBSERVED and not term.is_sequence:
        yield from evidence.first_to_hold(OneValue(term))
    if term.sort.is_number and not values.is_constant:
        yield from _ranges(term, count, evidence)
        if term.is_sequence:
            yield from _orders(term, evidence)


def _listing(term: Term, evidence: Evidence) -> list[Claim]:
    sequences, values = evidence.samples.sequences(term), evidence.values[term]
    if not len(values.all):
        return [Listed(term, ((),))]
    is_few = len(sequences.distinct.lengths) <= MAX_OPTIONS + 1  # one may stand for "missing"
    is_small = is_few and sequences.lengths.max() <= MAX_LISTED_LENGTH
    if not (is_small and term.sort is Sort.INTEGER and term.is_ordered) or values.is_constant:
        return []
    rows = np.flatnonzero(sequences.present)
    rows = rows[distinct_rows(sequences.identities[rows])[0]]
    options = sorted({tuple(sequences.row(row).tolist()) for row in rows.tolist()})
    return [Listed(term, tuple(options))] if len(options) <= MAX_OPTIONS else []


def _options(term: Term, evidence: Evidence) -> list[Claim]:
    words = evidence.values[term].some
    options: Sequence[Constant]
    if term.sort is Sort.BOOLEAN:
        options = [bool(words[0])] if len(words) == 1 else []
    elif term.sort is Sort.TEXT:
        options = sorted(evidence.texts[int(word)] for word in words if word in evidence.texts)
    else:
        options = [word for word in words if math.isfinite(word)]
    if len(options) < len(words) or len(options) > MAX_OPTIONS:
        return []
    return [
        OneOf(term, tuple(options)) if options[1:] else Compare(term, "==", constant(options[0]))
    ]


def _ranges(term: Term, samples: int, evidence: Evidence) -> Iterator[Claim]:
    values = evidence.values[term]
    least, greatest = values.extremes
    if term.sort is Sort.INTEGER and least >= 1 and int(greatest).bit_count() == 1:
        yield from evidence.first_to_hold(PowerOfTwo(term))
    if not math.isfinite(greatest - least):
        return
    if confidence.is_real_bound(values.count, samples, least, greatest):
        yield Compare(term, ">=", constant(least))
    if confidence.is_real_bound(values.count, samples, greatest, least):
        yield Compare(term, "<=", constant(greatest))
    if confidence.avoids_zero(samples, least, greatest, term.is_sequence) and values.all.all():
        yield Compare(term, "!=", constant(0.0 if term.sort is Sort.REAL else 0))


def _orders(term: Term, evidence: Evidence) -> list[Claim]:
    long_enough = np.count_nonzero(evidence.samples.sequences(term).lengths > 1)
    is_believable = term.is_ordered and long_enough >= ORDER_SAMPLES
    ops = ["==", "<", ">", "<=", ">="] if is_believable else ["=="] if long_enough else []
    return evidence.first_to_hold(*(Sorted(term, op) for op in ops))
