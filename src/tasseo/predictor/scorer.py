"""From a file's candidates to the claims that the network stands by."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tasseo.invariants.claims import Claim
from tasseo.invariants.implication import Facts, essential
from tasseo.invariants.reporting import Hierarchy
from tasseo.invariants.samples import Array
from tasseo.java.points import Point
from tasseo.predictor.candidates import CandidateTable
from tasseo.predictor.network import (
    LINKS,
    MODES,
    SLOTS,
    Network,
    Policy,
    gather_notes,
    reversed_links,
)
from tasseo.predictor.slots import claim_in, open_slots

Predictions = dict[Point, dict[Claim, float]]  # each claim with the chance that it holds

# A prediction is never certain, so it is never rounded up to 1.
MAX_CONFIDENCE = 0.99
# Few enough that a layer's values stay in the processor's cache, however large the file.
_ROWS_AT_ONCE = 1024


@dataclass
class Scores:
    printed: Array  # (rows, SLOTS)
    holds: Array


def score_table(
    table: CandidateTable,
    network: Network,
    mode: str,
    mined: Mapping[Point, list[Claim]] | None = None,
) -> Scores:
    """Scores the points one after the other. An oracle's notes are from `mined`, where it can."""
    scores = Scores(*np.zeros((2, len(table.rows), SLOTS), np.float32))
    if not table.rows:
        return scores
    points, term_points = network.embed(table.point_features), np.array(table.term_points)
    terms, rows = network.embed(table.term_features), network.embed(table.row_features)
    row_terms = np.array(table.row_terms)
    is_open = np.array([open_slots(row) for row in table.rows])
    links = np.array(table.row_links).reshape(-1, LINKS)
    links = reversed_links(links) if mode == "backward" else links
    beliefs, is_guessed = scores.holds, None
    if mined:
        beliefs = truths(table, mined)
        is_guessed = np.repeat([p not in mined for p in table.points], np.diff(table.row_starts))
    for batch in _batches(table, links, backward=mode == "backward"):
        notes = gather_notes(beliefs, links[batch], np.full(len(batch), MODES.index(mode)))
        used, pairs = np.unique(row_terms[batch], return_inverse=True)
        mixed = network.mix(
            points[term_points[used]], terms[used], rows[batch], pairs.reshape(-1, 2)
        )
        printed, holds = network.score(mixed, notes)
        scores.printed[batch] = printed * is_open[batch]
        scores.holds[batch] = holds * is_open[batch]
        if is_guessed is not None:
            guessed = batch[is_guessed[batch]]
            beliefs[guessed] = scores.holds[guessed]
    return scores


def _batches(table: CandidateTable, links: Array, backward: bool) -> list[Array]:
    """The rows in groups, each of which has links only into the groups before it."""
    steps = [0] * len(table.rows) + [-1]  # the last is what "no link" finds
    order = range(len(table.rows))
    linked = (links >> 1).tolist()
    for row in reversed(order) if backward else order:
        steps[row] = 1 + max(steps[linked[row][0]], steps[linked[row][1]])
    by_step = np.argsort(steps[:-1], kind="stable")
    groups = np.split(by_step, np.cumsum(np.bincount(steps[:-1]))[:-1])
    return [
        group[start : start + _ROWS_AT_ONCE]
        for group in groups
        for start in range(0, len(group), _ROWS_AT_ONCE)
    ]


def truths(table: CandidateTable, claims: Mapping[Point, list[Claim]]) -> Array:
    """(rows, SLOTS): which slots the claims made at each point, and above it, imply."""
    found = np.zeros((len(table.rows), SLOTS), np.float32)
    hierarchy = Hierarchy(table.points)
    hierarchy.claims.update(claims)
    for number, point in enumerate(table.points):
        if point in claims:
            facts = Facts(hierarchy.known(point))
            for index in table.rows_of(number):
                row = table.rows[index]
                for slot in np.flatnonzero(open_slots(row)).tolist():
                    found[index, slot] = facts.implies(claim_in(row, slot))
    return found


def state_claims(
    table: CandidateTable, scores: Scores, policy: Policy, hierarchy: Hierarchy | None = None
) -> Predictions:
    """The likely claims of each point, less those that its parents or its stronger ones imply.

    A point whose claims the hierarchy has already is left out.
    """
    hierarchy = hierarchy or Hierarchy(table.points)
    chosen_rows, chosen_slots = np.nonzero(scores.printed >= policy.threshold)
    highest = np.maximum(scores.printed, scores.holds)[chosen_rows, chosen_slots]
    confidences = policy.confidences(highest).tolist()
    chosen = list(zip(chosen_rows.tolist(), chosen_slots.tolist(), confidences, strict=True))
    bounds = np.searchsorted(chosen_rows, table.row_starts).tolist()
    predictions: Predictions = {}
    for number, point in enumerate(table.points):
        if point in hierarchy.claims:
            continue
        likely = {
            claim_in(table.rows[row], slot): confidence
            for row, slot, confidence in chosen[bounds[number] : bounds[number + 1]]
        }
        stated = essential(likely, hierarchy.inherited(point)) if likely else []
        hierarchy.claims[point] = stated
        predictions[point] = {claim: likely[claim] for claim in stated}
    return predictions
