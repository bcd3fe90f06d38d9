"""Fitting the usage model to the engine's solutions and to people's methods."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tasseo.lab.sketches.datasets import DataSet, Example, has_data_set, part_of, read_data_set
from tasseo.sketches.model import Floats, sigmoid
from tasseo.sketches.signature import parse_signature
from tasseo.sketches.usage import ALWAYS, UsageModel, type_features

# What one example of each set counts for. A task's solutions share one such weight.
SET_WEIGHTS: dict[DataSet, float] = {"solutions": 1.0, "references": 0.7, "github": 0.15}

# A feature or a component met less than this, by weight, is too rare to learn anything about.
MIN_FEATURE_WEIGHT = 0.7
MIN_COMPONENT_WEIGHT = 3.0

# The precision of the Gaussian prior on each weight.
SHRINKAGE = 0.5

STEPS = 100
LEARNING_RATE = 0.25

_ENGINE_NAMES = {
    "new []": "new[]",
    "?:": "if",
    "(int)": "cast",
    "(char)": "cast",
    "(double)": "cast",
}


class Row(NamedTuple):
    types: list[str]
    hints: list[str]
    components: list[str]
    weight: float
    is_from_engine: bool = False


def fit_usage(folder: Path) -> UsageModel:
    """Trains on the `train` part of Solutions, and of References and GitHub if they are built."""
    names = [name for name in SET_WEIGHTS if name == "solutions" or has_data_set(folder, name)]
    return usage_of({name: part_of(read_data_set(folder, name), "train") for name in names})


def usage_of(sets: dict[DataSet, list[Example]]) -> UsageModel:
    rows = [_row(name, example) for name, examples in sets.items() for example in examples]
    features = _common([(row.types + row.hints, row.weight) for row in rows], MIN_FEATURE_WEIGHT)
    components = _common([(row.components, row.weight) for row in rows], MIN_COMPONENT_WEIGHT)
    return fit_rows(rows, features, components)


def fit_rows(
    rows: Sequence[Row],
    features: list[str],
    components: list[str],
    shrinkages: Mapping[str, float] | None = None,
) -> UsageModel:
    """`shrinkages` has the features whose prior is not the usual one."""
    labels = _matrix([row.components for row in rows], components)
    weights = np.outer([row.weight for row in rows], np.ones(len(components))).astype(np.float32)
    # Only the engine says which of its loop shapes a method has.
    is_shape = [component.startswith(("loop:", "fold:")) for component in components]
    weights[np.ix_([not row.is_from_engine for row in rows], is_shape)] = 0
    is_offset = np.array([feature.startswith((ALWAYS, "set:")) for feature in features])
    priors = [(shrinkages or {}).get(feature, SHRINKAGE) for feature in features]
    shrinkage = np.where(is_offset, 0, priors)[:, None].astype(np.float32)
    hinted, plain = (
        _regress(_matrix(bags, features), labels, weights, shrinkage)
        for bags in ([row.types + row.hints for row in rows], [row.types for row in rows])
    )
    return UsageModel(features, components, hinted, plain)


def _row(name: DataSet, example: Example) -> Row:
    types, hints = type_features(parse_signature(example.header)), list(example.hints)
    weight = example.weight * SET_WEIGHTS[name]
    if name == "solutions":
        return Row(types, hints, list(example.components), weight, is_from_engine=True)
    used = set(map(_engine_name, example.components)) | ({"if"} & set(example.tokens))
    # A feature of the set's own absorbs its habits, such as GitHub's many tests for null.
    return Row([*types, f"set:{name}"], hints, sorted(used - {""}), weight)


def _engine_name(component: str) -> str:
    """The key by which the engine prices a sketch's component, or nothing."""
    if re.fullmatch(r"-?\d+(\.\d+)?", component):
        return f"literal:{component}"
    if re.fullmatch(r"(['\"])[^\\]?\1", component):
        return f"literal:{component[1:-1]}"
    if member := re.fullmatch(r"\w*\.([A-Za-z_]\w*)", component):
        return member[1]
    is_other_literal = re.match(r"['\"]|-?\.?\d", component)
    return "" if is_other_literal else _ENGINE_NAMES.get(component, component)


def _common(bags: Sequence[tuple[list[str], float]], least: float) -> list[str]:
    totals: Counter[str] = Counter()
    for names, weight in bags:
        totals.update(dict.fromkeys(names, weight))
    return sorted(name for name, total in totals.items() if total >= least)


def _matrix(bags: Sequence[list[str]], names: list[str]) -> Floats:
    columns = {name: column for column, name in enumerate(names)}
    matrix = np.zeros((len(bags), len(names)), np.float32)
    for row, bag in enumerate(bags):
        matrix[row, [columns[name] for name in bag if name in columns]] = 1
    return matrix


def _regress(inputs: Floats, labels: Floats, weights: Floats, shrinkage: Floats) -> Floats:
    """Ridge logistic regressions, one for each column of labels, by full-batch Adam."""
    from scipy.sparse import csr_array

    sparse = csr_array(inputs)
    fitted = np.zeros((inputs.shape[1], labels.shape[1]), np.float32)
    mean, square = np.zeros_like(fitted), np.zeros_like(fitted)
    for step in range(1, STEPS + 1):
        errors = (sigmoid(sparse @ fitted) - labels) * weights
        gradient = sparse.T @ errors + shrinkage * fitted
        mean += 0.2 * (gradient - mean)
        square += 0.1 * (gradient**2 - square)
        fitted -= LEARNING_RATE * (1 - step / (STEPS + 1)) * mean / (np.sqrt(square) + 1e-3)
    return fitted
