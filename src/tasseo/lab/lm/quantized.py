"""Frozen linear layers in 8-bit integers, which a CPU multiplies twice as fast as bfloat16.

Each row of a matrix has a scale of its own, for weights, activations and gradients alike.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from tasseo.predictor.lm.runtime import replace_linear_layers


def quantize(network: Any) -> None:
    """The output layer stays as it is, since errors there go straight into the confidences."""
    output = network.get_output_embeddings()
    replace_linear_layers(
        network,
        lambda layer: layer if layer.weight.requires_grad or layer is output else _Quantized(layer),
    )


class _Quantized(nn.Module):  # type: ignore[misc]
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight, scales = _rounded(layer.weight.detach())
        self.weight, self.scales = nn.Buffer(weight), nn.Buffer(scales.flatten())
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        product: Tensor = _Product.apply(inputs, self.weight, self.scales)
        return product if self.bias is None else product + self.bias


class _Product(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        context.save_for_backward(weight, scales)
        return (_times(inputs, weight.T) * scales).bfloat16()

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        weight, scales = context.saved_tensors
        return _times(gradient * scales, weight).bfloat16(), None, None


def _times(values: Tensor, weight: Tensor) -> Tensor:
    rows, scales = _rounded(values.flatten(0, -2))
    return (torch._int_mm(rows, weight) * scales).unflatten(0, values.shape[:-1])


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).float().clamp_min(1e-30) / 127
    return (rows * scales.reciprocal()).round().to(torch.int8), scales
