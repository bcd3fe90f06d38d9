"""The chance that a method which passes the examples is the one that was meant.

It is a logistic model of what the search reports. `python benchmarks/synth.py calibrate` fits its
weights, and `docs/synthesis-results.md` says on what.
"""

import math
from collections.abc import Mapping

# Below this chance, a method is shown as a guess and not as a solution.
LEAST_CHANCE = 0.5

WEIGHTS = {
    "intercept": 1.172,
    "cost": -0.025,
    "log_cost": -2.028,
    "bits": 0.638,
    "operators": -0.265,
    "picks": -0.534,
    "fixed_text": 0.059,
    "object_calls": 0.591,
    "named": 0.422,
    "procedure": 1.598,
    "lone_branches": -0.819,
    "agreement": 4.305,
}


def chance_of(evidence: Mapping[str, float]) -> float:
    measures = {"intercept": 1.0, **evidence}
    log_odds = sum(weight * measures[name] for name, weight in WEIGHTS.items())
    return (1 + math.tanh(log_odds / 2)) / 2
