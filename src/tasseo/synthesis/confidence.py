"""The chance that a method which passes the examples is the one that was meant.

It is a logistic model of what the search reports. `python benchmarks/synth.py calibrate` fits its
weights, and `docs/synthesis-results.md` says on what.
"""

import math
from collections.abc import Mapping

# Below this chance, a method is shown as a guess and not as a solution.
LEAST_CHANCE = 0.3

WEIGHTS = {
    "intercept": 0.0,
    "cost": -0.15,
    "bits": 0.6,
    "branches": -0.5,
    "operators": 0.0,
    "fixed_text": 0.1,
    "examples": 0.0,
    "object_calls": 0.3,
    "recited": -0.5,
    "odd_numbers": -0.3,
    "named": 0.7,
    "agreement": 1.0,
    "guard_cost": -0.05,
    "settled": 0.5,
}


def chance_of(evidence: Mapping[str, float]) -> float:
    measures = {"intercept": 1.0, **evidence}
    log_odds = sum(weight * measures[name] for name, weight in WEIGHTS.items())
    return (1 + math.tanh(log_odds / 2)) / 2
