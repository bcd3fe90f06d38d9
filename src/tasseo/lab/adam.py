"""AdamW, for the small models that are trained with NumPy alone."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from tasseo.invariants.samples import Array


class Adam:
    """Changes the `weights` in place. `decays` has the weight decay of those that have one."""

    def __init__(
        self,
        weights: Mapping[str, Array],
        decays: Mapping[str, float],
        betas: tuple[float, float],
        epsilon: float,
    ) -> None:
        self._weights, self._decays, self._betas, self._epsilon = weights, decays, betas, epsilon
        self.means = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in weights.items()}
        self.steps = 0

    def step(
        self, gradients: Mapping[str, Array], rate: float, rows: Mapping[str, Array] | None = None
    ) -> None:
        """For a matrix that is named in `rows`, the gradient is of those rows only."""
        self.steps += 1
        first, second = self._betas
        correction = (1 - second**self.steps) ** 0.5 / (1 - first**self.steps)
        for name, gradient in gradients.items():
            part = (rows or {}).get(name, slice(None))
            mean, square = self.means[name][part], self.squares[name][part]
            mean += (1 - first) * (gradient - mean)
            square += (1 - second) * (gradient * gradient - square)
            self.means[name][part], self.squares[name][part] = mean, square
            weights = self._weights[name]
            weights *= 1 - rate * self._decays.get(name, 0)
            weights[part] -= rate * correction * mean / (np.sqrt(square) + self._epsilon)
