"""Fitting the judge to a corpus of contracts, and scoring it."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from tasseo.errors import TasseoError
from tasseo.files import drafting_folder
from tasseo.invariants.ranking import MIN_CONFIDENCE
from tasseo.invariants.samples import Array
from tasseo.lab.contracts.verdicts import judged_cases
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.judge import DEFAULT_JUDGE, Judge
from tasseo.predictor.contracts.revision import Case
from tasseo.predictor.network import sigmoid

# A feature that fewer classes have could only be memorised.
MIN_CLASSES = 5
# The claims of one source about one class are much alike, so together they count for at most this.
MAX_WEIGHT_OF_A_CLASS = 30
# The inverse variance of the Gaussian prior on each weight, chosen by cross-validation.
PENALTY = 4.0


def train_contracts(corpus: Corpus, output: Path) -> dict[str, object]:
    """Fits a logistic regression to the train split's verdicts, and writes the model."""
    judged = _judged(corpus, "train")
    judge = fit(judged)
    with drafting_folder(output) as draft:
        judge.save(draft)
    return {
        "methods": len({case.place.method for case, _ in judged if case.place.method}),
        "claims": len(judged),
        "claims that held": sum(held for _, held in judged),
        "features": len(judge.weights),
    }


def fit(judged: list[tuple[Case, bool]]) -> Judge:
    pairs = {(case.place.owner, feature) for case, _ in judged for feature in case.features}
    classes = Counter(feature for _, feature in pairs)
    names = sorted(name for name, count in classes.items() if count >= MIN_CLASSES)
    columns = {name: column for column, name in enumerate(names)}
    bags = [[columns[f] for f in case.features if f in columns] for case, _ in judged]
    entries = np.array([column for bag in bags for column in bag], int)
    layout = np.ones(len(entries)), entries, np.cumsum([0, *map(len, bags)])
    features = sparse.csr_array(layout, (len(bags), len(names)))
    held = np.array([each for _, each in judged], float)
    groups = [(case.place.owner, case.features[0]) for case, _ in judged]
    sizes = Counter(groups)
    shares = np.array([min(1, MAX_WEIGHT_OF_A_CLASS / sizes[each]) for each in groups])

    def loss(weights: Array) -> tuple[float, Array]:
        logits = features @ weights
        value = shares @ (np.logaddexp(0, logits) - held * logits) + PENALTY * weights @ weights / 2
        return value, features.T @ (shares * (sigmoid(logits) - held)) + PENALTY * weights

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return Judge({n: w for n, w in zip(names, best.round(2).tolist(), strict=True) if w})


def evaluate_contracts(
    corpus: Corpus, split: str = "test", model: Path = DEFAULT_JUDGE
) -> dict[str, dict[str, int]]:
    """For each source and kind of point: the claims, and those that the judge finds likely."""
    judge = Judge.load(model)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case, held in _judged(corpus, split):
        is_likely = round(judge.chance(case.features), 2) >= MIN_CONFIDENCE
        row = {
            "claims": True,
            "held": held,
            "likely": is_likely,
            "likely, held": held and is_likely,
        }
        for group in (case.features[0], "all"):
            counts[group].update({column: int(holds) for column, holds in row.items()})
    return {group: dict(counts[group]) for group in sorted(counts)}


def _judged(corpus: Corpus, split: str) -> list[tuple[Case, bool]]:
    if judged := list(judged_cases(corpus, split)):
        return judged
    raise TasseoError(
        f"{corpus.folder} has no {split} verdicts. Run `tasseo data contracts` first."
    )
