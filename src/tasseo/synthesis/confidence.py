"""The chance that a method which passes the examples is the one that was meant.

It is a logistic model of what the search reports. `python benchmarks/synth.py calibrate` fits its
weights, and `docs/synthesis-results.md` says on what.
"""

import math
from collections.abc import Mapping

# Below this chance, a method is shown as a guess and not as a solution.
LEAST_CHANCE = 0.5

WEIGHTS = {
    "intercept": 0.937,
    "cost": -0.025,
    "log_cost": -1.856,
    "bits": 0.646,
    "operators": -0.296,
    "picks": -0.592,
    "fixed_text": 0.072,
    "object_calls": 0.859,
    "named": 0.65,
    "procedure": 1.426,
    "lone_branches": -1.755,
    "agreement": 4.1,
}


def chance_of(evidence: Mapping[str, float]) -> float:
    measures = {"intercept": 1.0, **evidence}
    log_odds = sum(weight * measures[name] for name, weight in WEIGHTS.items())
    return (1 + math.tanh(log_odds / 2)) / 2
