"""The chance that a method which passes the examples is the one that was meant.

It is a logistic model of what the search reports. `python benchmarks/synth.py calibrate` fits its
weights, and `docs/synthesis-results.md` says on what.
"""

import math
from collections.abc import Mapping

# Below this chance, a method is shown as a guess and not as a solution.
LEAST_CHANCE = 0.35

WEIGHTS = {
    "intercept": -1.981,
    "cost": -0.023,
    "bits": 0.269,
    "operators": -0.632,
    "fixed_text": 0.177,
    "object_calls": 0.424,
    "odd_numbers": -0.292,
    "named": 0.532,
    "agreement": 2.916,
    "guard_cost": -2.615,
    "settled": 1.199,
}


def chance_of(evidence: Mapping[str, float]) -> float:
    measures = {"intercept": 1.0, **evidence}
    log_odds = sum(weight * measures[name] for name, weight in WEIGHTS.items())
    return (1 + math.tanh(log_odds / 2)) / 2
