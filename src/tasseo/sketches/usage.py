"""The usage model: which components a task's solution is likely to use.

A sketch leaves methods and literals open, so this second, linear model speaks for them. It has one
logistic regression per component, over the signature's types and the task's hints.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tasseo.sketches.model import BUNDLED, Floats, load_weights, save_weights, sigmoid
from tasseo.sketches.signature import JavaType, Signature
from tasseo.sketches.typerules import unboxed

USAGE_WEIGHTS = "usage.npz"

ALWAYS = "always"

# Added to both chances, so that the ratio of two tiny, ill-known ones moves no cost.
CHANCE_FLOOR = 0.03

# How much of the model's opinion is passed on to the engine. All of it loses tasks, since the
# model has met most words of a name only a few times.
TRUST = 0.5


def type_features(signature: Signature) -> list[str]:
    result, *arguments = map(shape_of, signature.types)
    features = [ALWAYS, f"result:{result}", *(f"argument:{one}" for one in arguments)]
    return list(dict.fromkeys([*features, f"types:{','.join(arguments)}>{result}"]))


def shape_of(java_type: JavaType) -> str:
    """A type, with no difference made between a list and an array."""
    if java_type.dimensions:
        return f"{shape_of(java_type.array(-1))}[]"
    if java_type.name == "List" and java_type.arguments:
        return f"{shape_of(java_type.arguments[0])}[]"
    return unboxed(java_type).name


class UsageModel:
    """`hinted` and `plain` are (features, components); `plain` was fitted to the types alone."""

    def __init__(
        self, features: Sequence[str], components: Sequence[str], hinted: Floats, plain: Floats
    ) -> None:
        self._rows = {feature: row for row, feature in enumerate(features)}
        self.components = tuple(components)
        self._weights = {"hinted": hinted, "plain": plain}

    @classmethod
    def load(cls, folder: Path | None = None, name: str = USAGE_WEIGHTS) -> "UsageModel":
        about, arrays = load_weights((folder or BUNDLED) / name)
        return cls(about["features"], about["components"], arrays["hinted"], arrays["plain"])

    def save(self, folder: Path, name: str = USAGE_WEIGHTS) -> None:
        about = {"features": list(self._rows), "components": list(self.components)}
        save_weights(folder / name, about, self._weights)

    def chances(self, signature: Signature, hints: Sequence[str]) -> list[Floats]:
        """The chance of each component, with the hints and without them."""
        features = [*type_features(signature), *hints]
        rows = [self._rows[feature] for feature in features if feature in self._rows]
        return [sigmoid(weights[rows].sum(axis=0)) for weights in self._weights.values()]

    def cost_shifts(self, signature: Signature, hints: Sequence[str]) -> dict[str, float]:
        """How many bits less likely the hints make each component than the types alone do.

        The engine's own costs already allow for the types.
        """
        hinted, plain = self.chances(signature, hints)
        bits = TRUST * np.log2((plain + CHANCE_FLOOR) / (hinted + CHANCE_FLOOR))
        return dict(zip(self.components, bits.tolist(), strict=True))
