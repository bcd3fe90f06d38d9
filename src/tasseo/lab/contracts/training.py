"""Fitting the judge to a corpus of contracts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from sys import intern
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tasseo.files import drafting_folder
from tasseo.inference.selection import MIN_STATES
from tasseo.lab.adam import Adam
from tasseo.lab.contracts.verdicts import Part, Tried, parts_of
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.features import Features
from tasseo.predictor.contracts.judge import Judge
from tasseo.predictor.network import sigmoid

# A feature that fewer libraries have could only be memorised.
MIN_LIBRARIES = 4
# The claims of one source about one class are much alike, so together they count for at most this.
MAX_WEIGHT_OF_A_CLASS = 10
# These were chosen on the validation libraries.
HIDDEN, EPOCHS, BATCH, RATE, DECAY, DROPOUT = 16, 4, 256, 0.01, 0.5, 0.2
# A small corpus gets more epochs.
MIN_STEPS = 300


class Example(NamedTuple):
    library: str
    owner: str  # its class, with the file
    method: int | None  # by its place in the file
    source: str
    features: list[str]
    is_true: bool
    weight: float


def train_contracts(corpus: Corpus, output: Path) -> dict[str, object]:
    """Fits the judge to the train split's verdicts, and writes it."""
    examples = [each for part in parts_of(corpus, "train") for each in examples_of(part)]
    judge = fit(examples)
    with drafting_folder(output) as draft:
        judge.save(draft)
    return {
        "libraries": len({each.library for each in examples}),
        "methods": len({(each.owner, each.method) for each in examples if each.method}),
        "claims": len(examples),
        "claims that held": sum(each.is_true for each in examples),
        "features": len(judge.features),
    }


def examples_of(part: Part) -> Iterator[Example]:
    features = Features()
    for case, tried in part.cases():
        if weight := _weight(tried):
            point, names = case.place, list(map(intern, features.of(case)))
            owner = f"{point.unit.source.path} {point.owner.path}"
            method = point.method.node.start_byte if point.method else None
            is_true = tried.verdict in ("held", "unsure")
            yield Example(part.library, owner, method, case.source, names, is_true, weight)


def _weight(tried: Tried) -> float:
    """An exception contract whose condition no call can meet is of no use, and counts as false."""
    if tried.verdict == "idle":
        return 0.5 if tried.source.endswith("throws") else 0
    return (1 + tried.states / MIN_STATES) / 2 if tried.verdict == "unsure" else 1


def fit(examples: list[Example], seed: int = 0) -> Judge:
    random = np.random.default_rng(seed)
    sources, names = sorted({each.source for each in examples}), _shared_features(examples)
    table = np.zeros((len(names), len(sources) + HIDDEN), np.float32)
    table[:, len(sources) :] = random.normal(0, 0.03, (len(names), HIDDEN))
    output = random.normal(0, 0.3, (len(sources), HIDDEN)).astype(np.float32)
    judge = Judge(sources, {name: row for row, name in enumerate(names)}, table, output)
    bags = _matrix([judge.bag(each.features) for each in examples], len(names))
    heads = np.array([sources.index(each.source) for each in examples])
    truths = np.array([each.is_true for each in examples], np.float32)
    sizes = Counter((each.owner, each.source) for each in examples)
    shares = [e.weight * min(1, MAX_WEIGHT_OF_A_CLASS / sizes[e.owner, e.source]) for e in examples]
    weights, one_hot = np.array(shares, np.float32), np.eye(len(sources), dtype=np.float32)
    adam = Adam({"table": table, "output": output}, {"table": DECAY}, (0.9, 0.999), 1e-4)
    steps = max(MIN_STEPS, EPOCHS * len(examples) // BATCH)
    epochs = range(steps * BATCH // len(examples) + 1)
    order = np.concatenate([random.permutation(len(examples)) for _ in epochs])
    for step, batch in enumerate(order[: steps * BATCH].reshape(steps, BATCH)):
        given = bags[batch]
        given.data *= (random.random(given.nnz) >= DROPOUT) / np.float32(1 - DROPOUT)
        sums, own = given @ table, heads[batch]  # (batch, sources + hidden)
        errors = (sigmoid(judge.logits(sums, own)) - truths[batch]) * weights[batch] / BATCH
        by_source, hidden = one_hot[own] * errors[:, None], np.maximum(sums[:, len(sources) :], 0)
        back = np.hstack([by_source, errors[:, None] * output[own] * (hidden > 0)])
        gradients = {"table": given.T @ back, "output": by_source.T @ hidden}
        adam.step(gradients, RATE * (1 - step / steps))
    return judge


def _shared_features(examples: Iterable[Example]) -> list[str]:
    by_library: dict[str, set[str]] = {}
    for each in examples:
        by_library.setdefault(each.library, set()).update(each.features)
    counts = Counter(name for names in by_library.values() for name in names)
    least = min(MIN_LIBRARIES, len(by_library))
    return ["", *sorted(name for name, count in counts.items() if count >= least)]


def _matrix(bags: list[list[int]], width: int) -> sparse.csr_array:
    entries = np.array([column for bag in bags for column in bag], np.int32)
    layout = np.ones(len(entries), np.float32), entries, np.cumsum([0, *map(len, bags)])
    return sparse.csr_array(layout, (len(bags), width))
