"""Token sequences, and the order and the batches in which training meets them."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tasseo.invariants.samples import Array


@dataclass(frozen=True)
class Schedule:
    epochs: int = 1
    max_tokens: int | None = None  # read no more than this, over all the epochs
    batch_tokens: int = 2048  # for each step and each process, padding included
    learning_rate: float = 1e-3
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Sample:
    tokens: Array
    is_target: Array  # for each token: whether the loss counts it
    is_distilled: bool = False  # its answers are the default predictor's, and it is read only once

    def __len__(self) -> int:
        return len(self.tokens)


def plan_batches(samples: Sequence[Sample], schedule: Schedule) -> list[list[Sample]]:
    """Every step of a run. Samples of like length share a batch, so that little is padding."""
    chance = random.Random(schedule.seed)
    left = schedule.max_tokens or math.inf
    mined = [each for each in samples if not each.is_distilled]
    distilled = [each for each in samples if each.is_distilled]
    plan = []
    for epoch in range(schedule.epochs):
        drawn, pool = [], mined + distilled[epoch :: schedule.epochs]
        for sample in chance.sample(pool, len(pool)):
            if left <= 0:
                break
            drawn.append(sample)
            left -= len(sample)
        batches = list(_bucketed(drawn, schedule.batch_tokens))
        chance.shuffle(batches)
        plan += batches
    return plan


def _bucketed(samples: list[Sample], tokens: int) -> Iterator[list[Sample]]:
    batch: list[Sample] = []
    for sample in sorted(samples, key=len):
        if batch and (len(batch) + 1) * len(sample) > tokens:
            yield batch
            batch = []
        batch.append(sample)
    if batch:
        yield batch
