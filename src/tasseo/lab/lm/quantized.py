"""Frozen linear layers in 8-bit integers, which a CPU multiplies twice as fast as floats.

Each row of a matrix has a scale of its own, for weights, activations and gradients alike.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from tasseo.predictor.lm.runtime import cpu_has_bfloat16, replace_linear_layers

_HAS_AVX512 = cpu_has_bfloat16()
# The type of everything between the layers.
FLOAT = torch.bfloat16 if _HAS_AVX512 else torch.float32
_LARGEST = 127
# AVX2 adds each pair of products in 16 bits, which a weight's eighth bit would overflow.
_LARGEST_WEIGHT = _LARGEST if _HAS_AVX512 else _LARGEST // 2
# By address and strides. The matrix is kept too, so that no other can take its address.
_packed: dict[tuple[int, ...], tuple[Tensor, Tensor]] = {}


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
        weight, scales = _rounded(layer.weight.detach(), _LARGEST_WEIGHT)
        self.weight, self.scales = nn.Buffer(weight), nn.Buffer(scales.flatten())
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        product: Tensor = _Product.apply(inputs, self.weight, self.scales)
        return product if self.bias is None else product + self.bias


class _Product(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        context.save_for_backward(weight, scales)
        return (_times(inputs, weight.T) * scales).to(FLOAT)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        weight, scales = context.saved_tensors
        return _times(gradient * scales, weight).to(FLOAT), None, None


def _times(values: Tensor, weight: Tensor) -> Tensor:
    rows, scales = _rounded(values.flatten(0, -2), _LARGEST)
    if _HAS_AVX512:
        product = torch._int_mm(rows, weight)
    else:
        product = torch.ops.tasseo.unsigned_product((rows.int() + 128).byte(), weight)
    return (product * scales).unflatten(0, values.shape[:-1])


def _rounded(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).float().clamp_min(1e-30) / largest
    return (rows * scales.reciprocal()).round().to(torch.int8), scales


def _unsigned_product(rows: Tensor, weight: Tensor) -> Tensor:
    """`(rows - 128) @ weight` by oneDNN, since PyTorch's own product has no kernel for AVX2."""
    key, width = (weight.data_ptr(), *weight.stride()), weight.shape[1]
    if key not in _packed:
        _packed[key] = weight, torch.ops.onednn.qlinear_prepack(weight.T.contiguous(), None)
    inputs = rows, 1.0, 128
    weights = _packed[key][1], torch.ones(width), torch.zeros(width, dtype=torch.long), None
    return torch.ops.onednn.qlinear_pointwise(*inputs, *weights, 1.0, 0, FLOAT, "none", [], "")


# As an operator, so that the compiler calls it as it is.
torch.library.custom_op(
    "tasseo::unsigned_product", _unsigned_product, mutates_args=()
).register_fake(lambda rows, weight: rows.new_empty((rows.shape[0], weight.shape[1]), dtype=FLOAT))
