"""Fitting the nullness network to annotated libraries."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from tasseo.files import drafting_folder
from tasseo.java.source import StrPath
from tasseo.lab.adam import Adam
from tasseo.lab.nullness.evaluation import Scores, score
from tasseo.lab.nullness.libraries import Library
from tasseo.nullness.network import DENSE, KINDS, Floats, Inputs, Network, clue_names
from tasseo.nullness.solver import is_certain

HIDDEN = 32
EPOCHS = 12
BATCH = 256
LEARNING_RATE = 0.004
DECAY = 1.0
DROPOUT = 0.1
# A clue that fewer libraries have is one library's habit.
MIN_LIBRARIES = 3
MIN_SLOTS = 8


def train_nullness(
    train: list[StrPath], validation: list[StrPath], output: StrPath, seed: int = 0
) -> Scores:
    """Each path is the source of one library. Returns the scores on the `validation` ones."""
    examples = [Library.read([path], "mixed").where_thorough() for path in train]
    held_out = [Library.read([path], "mixed").where_thorough() for path in validation]
    network = fit(examples, seed)
    trials = [replace(network, threshold=each / 20) for each in range(6, 19)]
    network = max(trials, key=lambda each: _f1(score(held_out, each)))
    with drafting_folder(Path(output)) as folder:
        network.save(folder)
    return score(held_out, network)


def _f1(scores: Scores) -> float:
    both = scores["parameters and results"]
    precision, recall = both["precision"], both["recall"]
    return 2 * precision * recall / max(1e-9, precision + recall)


def fit(libraries: list[Library], seed: int) -> Network:
    random, vocabulary = np.random.default_rng(seed), _vocabulary(libraries)
    shapes = {"clues": (len(vocabulary), HIDDEN), "ties": (DENSE, HIDDEN), "output": (HIDDEN,)}
    weights = {k: random.normal(0, 0.05, shape).astype(np.float32) for k, shape in shapes.items()}
    network = Network(vocabulary, 0.5, weights)
    optimizer = Adam(weights, dict.fromkeys(weights, DECAY), (0.9, 0.999), 1e-6)
    inputs = [Inputs(each.evidence, vocabulary) for each in libraries]
    clues = sparse.vstack([_matrix(each, len(vocabulary)) for each in inputs], "csr")
    slots = [(library, slot) for library in libraries for slot in library.evidence.slots]
    labels = np.array([library.labels.get(slot, np.nan) for library, slot in slots], np.float32)
    labelled = np.flatnonzero(~np.isnan(labels))
    # The largest libraries would otherwise teach their own style alone.
    shares = np.array([max(1, len(library.labels)) ** -0.5 for library, _ in slots], np.float32)
    shares /= shares[labelled].mean()
    for epoch in range(EPOCHS):
        dense = np.concatenate(
            [_context(network, *pair, random) for pair in zip(libraries, inputs, strict=True)]
        )
        for batch in np.array_split(random.permutation(labelled), len(labelled) // BATCH + 1):
            seen = clues[batch]
            seen.data = (random.random(seen.nnz) > DROPOUT) / np.float32(1 - DROPOUT)
            hidden, judged = network.judge(seen @ weights["clues"], dense[batch])
            errors = (judged - labels[batch]) * shares[batch] / len(batch)
            back = np.outer(errors, weights["output"]) * (hidden > 0)
            gradients = {"clues": seen.T @ back, "ties": dense[batch].T @ back}
            rate = LEARNING_RATE * (1 - epoch / EPOCHS)
            optimizer.step({**gradients, "output": hidden.T @ errors}, rate)
    return network


def _context(
    network: Network, library: Library, inputs: Inputs, random: np.random.Generator
) -> Floats:
    """The ties' beliefs as the network will meet them: its own, from any of the rounds."""
    certain = [1 if is_certain(clues) else np.nan for clues in library.evidence.clues]
    rounds = [inputs.dense(each) for each in network.believe(inputs, np.array(certain, np.float32))]
    chosen = random.integers(len(rounds), size=inputs.count)
    return np.stack(rounds)[chosen, np.arange(inputs.count)]


def _vocabulary(libraries: list[Library]) -> dict[str, int]:
    counts = [Counter(c for row in clue_names(each.evidence) for c in row) for each in libraries]
    spread, total = Counter(clue for each in counts for clue in each), sum(counts, Counter[str]())
    needed = min(MIN_LIBRARIES, len(libraries))
    common = {clue for clue in total if spread[clue] >= needed and total[clue] >= MIN_SLOTS}
    return {clue: number for number, clue in enumerate(sorted({*KINDS, *common}))}


def _matrix(inputs: Inputs, width: int) -> sparse.csr_array:
    ones, starts = np.ones(len(inputs.clues), np.float32), [*inputs.starts, len(inputs.clues)]
    return sparse.csr_array((ones, inputs.clues, starts), shape=(inputs.count, width))
