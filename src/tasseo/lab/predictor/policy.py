"""Choosing, on held-out programs, which scores to state and how far to trust them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import optimize

from tasseo.invariants.samples import Array
from tasseo.invariants.scores import Keyed, keyed, score
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.predictor.evaluation import verdicts
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.predictor.candidates import tabulate
from tasseo.predictor.network import Network, Policy, log_odds
from tasseo.predictor.scorer import score_table, state_claims

# Lower ones would show users claims that are mostly false.
THRESHOLDS = (0.35, 0.4, 0.45, 0.5)


def best_policy(network: Network, programs: Sequence[LabelledProgram]) -> tuple[Policy, float]:
    """The threshold with the highest F1, with confidences calibrated for it, and that F1."""
    pairs: dict[float, list[tuple[Keyed, Keyed]]] = {threshold: [] for threshold in THRESHOLDS}
    outcomes: dict[float, list[tuple[bool, float]]] = {threshold: [] for threshold in THRESHOLDS}
    for program in programs:
        file = read_program(program)
        mined = mined_claims(program, file)
        labels = {point: keyed(claims) for point, claims in mined.items()}
        table = tabulate(file, not program.is_library)
        scores = score_table(table, network, "scratchpad")
        for threshold in THRESHOLDS:
            stated = state_claims(table, scores, Policy(threshold))
            pairs[threshold] += [(keyed(stated.get(point, ())), labels[point]) for point in mined]
            outcomes[threshold] += verdicts(file, stated, mined)
    f1, threshold = max((score(found).f1, threshold) for threshold, found in pairs.items())
    return Policy(threshold, *calibrate(outcomes[threshold])), f1


def calibrate(outcomes: Sequence[tuple[bool, float]]) -> tuple[float, float]:
    """Platt's scaling: the slope and shift of log-odds that best predict whether a claim holds."""
    held, scores = np.array(outcomes, float).reshape(-1, 2).T
    odds, unchanged = log_odds(scores), np.array([1.0, 0.0])

    def loss(line: Array) -> float:
        logits = line[0] * odds + line[1]
        # The second term keeps a few outcomes that all agree from making the line steep.
        return float((np.logaddexp(0, logits) - held * logits).sum() + sum((line - unchanged) ** 2))

    slope, shift = optimize.minimize(loss, unchanged).x.round(3).tolist()
    return slope, shift
