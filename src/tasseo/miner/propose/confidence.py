"""Daikon's test of whether a claim that held is more than chance (at its 0.99 limit)."""

import math
from collections.abc import Callable

from tasseo.invariants.implication import TELLING_BOUNDS

LIMIT = 0.99

# Samples after which an order between two terms, or a reference that is never null, is believed.
ORDER_SAMPLES = math.ceil(math.log(1 - LIMIT, 1 / 2))
NON_NULL_SAMPLES = math.ceil(math.log(1 - LIMIT, 2 / 3))
# Distinct combinations of values that an equation needs, by the number of its terms.
LINEAR_POINTS = {2: 4, 3: 5}
DIVISION_POINTS = 5
# The most values that `one of` lists.
MAX_OPTIONS = 3


def _shortfall(count: float, goal: float) -> float:
    return 0 if count >= goal else 1 if count <= 1 else (goal - count) / (goal - 1)


def is_real_bound(
    count: Callable[[float], int], samples: int, bound: float, far_end: float
) -> bool:
    """Whether values pile up at the bound, or stay as dense as ever right up to it.

    `count` says how often a value was seen.
    """
    if bound not in TELLING_BOUNDS:
        return False
    inward = 1 if far_end > bound else -1
    counts = [count(bound + inward * step) for step in range(3)]
    expected = min(100, samples / (abs(far_end - bound) + 1)) / (5 if bound == 0 else 1)
    spike = _shortfall(counts[0], 5 * expected)
    flat = 1 - math.prod(1 - _shortfall(each, expected / 2) for each in counts)
    return (1 - _shortfall(counts[0], 3)) * (1 - min(spike, flat if all(counts) else 1)) >= LIMIT


def avoids_zero(count: int, least: float, greatest: float, of_elements: bool) -> bool:
    """Whether so many values on both sides of zero would hardly have missed it by chance."""
    spread = min(math.inf if of_elements else 50, greatest - least + 1)
    return least < 0 < greatest and 1 - (1 - 1 / spread) ** count >= LIMIT
