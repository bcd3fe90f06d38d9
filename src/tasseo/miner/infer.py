"""From a trace to the invariants of a file.

A long run is too much to propose claims from. So they are proposed from a part of it and tested on
all of it; rows that refute one join the part, and this repeats until every claim holds everywhere.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from tasseo.invariants.claims import Claim, Compare, Implication, Linear, OneOf, OneValue
from tasseo.invariants.implication import essential
from tasseo.invariants.report import FileReport, Invariant, KnownClass
from tasseo.invariants.reporting import Describer, Hierarchy, file_report
from tasseo.invariants.samples import Samples, spread
from tasseo.invariants.terms import Sort, Term, result, unshift
from tasseo.invariants.vocabulary import Vocabularies, Vocabulary
from tasseo.java.declarations import Unit
from tasseo.java.model import BOOLEAN
from tasseo.java.points import Point
from tasseo.miner.incidental import is_incidental, is_unrepeatable
from tasseo.miner.plan import EXIT_TAKEN
from tasseo.miner.propose import propose
from tasseo.miner.trace import CHUNK_ELEMENTS, Trace, Visits
from tasseo.runtime.probes import exit_number
from tasseo.runtime.redaction import Redactor

# Claims are proposed from at most this many rows, and fewer if their sequences are long.
MAX_PROPOSING_ROWS = 10_000
_ROWS_PER_CHUNK = 1000
# A bound must be seen three times to be believed, so a chunk gives that many rows for each extreme.
_ROWS_PER_FINDING = 3

_Proposer = Callable[[Vocabulary, Samples], list[Claim]]


@dataclass
class Observed:
    """What held at a point."""

    claims: list[Claim]
    samples: int
    existing: set[Term]  # the terms that had a value at every visit
    part: Samples  # the rows that the claims were proposed from


def infer(
    file: Vocabularies, trace: Trace, runs: Collection[int], redactor: Redactor | None = None
) -> dict[Point, Observed]:
    """The points that the runs reached, each with the claims that its parents do not imply."""

    def proposals(vocabulary: Vocabulary, part: Samples) -> list[Claim]:
        claims = propose(vocabulary, part, trace.texts)
        return list(filter(redactor.allows_claim, claims) if redactor else claims)

    hierarchy = Hierarchy(file.points)
    found: dict[Point, Observed] = {}
    for point in file.points:
        recorded = point.parent if point.kind == "return" and point.parent else point
        if trace.is_too_hot(recorded, runs):
            continue
        visits = trace.visits(recorded, runs)
        if point.kind == "return":
            visits = visits.where(EXIT_TAKEN, exit_number(point))
        if observed := _observe(visits, file[point], hierarchy.inherited(point), proposals):
            found[point], hierarchy.claims[point] = observed, list(observed.claims)
            observed.samples = visits.tally() if point.kind == "return" else visits.count
    returns: dict[Point | None, list[Observed]] = defaultdict(list)
    for point in (each for each in found if each.kind == "return"):
        returns[point.parent].append(found[point])
    for point, observed in found.items():
        if point.kind == "exit":
            visits, known = trace.visits(point, runs), hierarchy.known(point)
            observed.claims += _conditionals(
                point, visits, file[point], known, returns[point], proposals
            )
    return found


def report_of(file: Vocabularies, found: dict[Point, Observed]) -> FileReport:
    def invariants(point: Point, observed: Observed) -> Iterator[Invariant]:
        describer = Describer(point, observed.existing)
        for claim in (each for each in observed.claims if not is_unrepeatable(each, point)):
            invariant = describer.invariant(claim, "observed")
            invariant.samples = observed.samples
            invariant.incidental = is_incidental(claim, point) or None
            yield invariant

    return file_report(file.unit, {point: list(invariants(point, found[point])) for point in found})


def known_classes(units: Iterable[Unit]) -> list[KnownClass]:
    methods: dict[str, set[str]] = defaultdict(set)
    for class_ in (each for unit in units for each in unit.classes):
        methods[class_.qualified_name].update(each.signature for each in class_.methods)
    return [KnownClass(name, sorted(methods[name])) for name in sorted(methods)]


def _observe(
    visits: Visits, vocabulary: Vocabulary, given: list[Claim], proposals: _Proposer
) -> Observed | None:
    total = 0
    parts: list[Samples] = []
    always = np.array(True)
    for chunk in visits.chunks():
        total, always = total + len(chunk), always & chunk.present.all(axis=0)
        is_small = not parts and len(chunk) <= MAX_PROPOSING_ROWS
        parts.append(chunk if is_small else _telling_rows(chunk))
    if not parts:
        return None
    part = Samples.joined(parts)
    affordable = min(MAX_PROPOSING_ROWS, int(CHUNK_ELEMENTS / part.weights().mean()) + 1)
    if len(part) > affordable:
        part = _telling_rows(part, affordable)
    is_whole = len(part) == total
    while True:
        claims = essential(proposals(vocabulary, part), given)
        refuting = [] if is_whole else _refuting_rows(claims, visits, part)
        if not refuting:
            existing = {term for term, column in visits.columns.items() if always[column]}
            return Observed(claims, total, existing, part)
        part = Samples.joined([part, *refuting])


def _telling_rows(chunk: Samples, count: int = _ROWS_PER_CHUNK) -> Samples:
    rows = [spread(len(chunk), count), np.flatnonzero(np.diff(chunk.runs, prepend=-1))]
    for term in chunk.columns:
        if term.sort is Sort.INTEGER and not term.is_sequence:
            values = chunk.scalars(term).values
            for extreme in (values.min(), values.max()):
                rows.append(np.flatnonzero(values == extreme)[:_ROWS_PER_FINDING])
    return chunk.take(np.unique(np.concatenate(rows)))


def _refuting_rows(claims: list[Claim], visits: Visits, part: Samples) -> list[Samples]:
    found = []
    standing = list(claims)
    for chunk in visits.chunks() if claims else ():
        # That a value stays the same within a run shows only beside the run's other rows.
        beside = (
            Samples.joined([part, chunk])
            if any(isinstance(c, OneValue) for c in standing)
            else chunk
        )
        for claim in list(standing):
            samples = beside if isinstance(claim, OneValue) else chunk
            if len(rows := claim.counterexamples(samples)):
                found.append(samples.take(rows[spread(len(rows), _ROWS_PER_FINDING)]))
                standing.remove(claim)
    return found


def _conditionals(
    exit_: Point,
    visits: Visits,
    vocabulary: Vocabulary,
    known: list[Claim],
    returns: list[Observed],
    proposals: _Proposer,
) -> list[Claim]:
    """As in Daikon, an exit splits by a boolean result, or else by which of two returns it is."""
    assert exit_.method is not None
    answer = result(BOOLEAN)
    if exit_.method.result == BOOLEAN:
        halves = [
            _observe(visits.where(answer, value), vocabulary, known, proposals) for value in (1, 0)
        ]
        sides = [half for half in halves if half]
    else:
        sides = returns if len(exit_.method.returns) + exit_.method.falls_off_end == 2 else []
    if len(sides) != 2:
        return []
    found: list[Claim] = []
    for side, other in (sides, sides[::-1]):
        marks = [claim for claim in side.claims if _excludes(claim, side, other)]
        marks.sort(key=lambda claim: claim.terms[0].name != "return")
        if not marks:
            continue
        premise = marks[0]
        is_told = len(returns) > 1 and len(np.unique(side.part.scalars(EXIT_TAKEN).values)) == 1
        for claim in side.claims:
            mirror = Implication(_negation(premise), _negation(claim), True).key
            if claim in marks[1:] and all(mirror != each.key for each in found):
                found.append(Implication(premise, claim, is_mutual=True))
            elif claim not in marks and not is_told and not isinstance(claim, OneValue):
                found.append(Implication(premise, claim))
    for chunk in visits.chunks() if found else ():
        found = [claim for claim in found if not len(claim.counterexamples(chunk))]
    return found


def _excludes(claim: Claim, side: Observed, other: Observed) -> bool:
    """Whether the other side says something of the same terms that rules the claim out."""

    def subjects(each: Claim) -> set[Term]:
        return {unshift(term)[0] for term in each.terms if term.op != "constant"}

    if not isinstance(claim, Compare | OneOf | Linear) or claim.terms[0].is_sequence:
        return False
    if not any(subjects(each) == subjects(claim) for each in other.claims):
        return False
    return len(claim.counterexamples(other.part)) == len(other.part) and bool(
        side.part.exists(*claim.terms).all()
    )


def _negation(claim: Claim) -> Claim:
    """The claim's opposite as the miner would spell it, or the claim itself if it has none."""
    return claim.negated if isinstance(claim, Compare) else claim
