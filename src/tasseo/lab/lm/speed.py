"""What makes a step of training quicker, on a CPU and on a GPU."""

from __future__ import annotations

from functools import cache
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.modeling_layers import GradientCheckpointingLayer

from tasseo.lab.lm.quantized import FLOAT, quantize
from tasseo.predictor.lm.readers import as_one_head, as_own_heads, causal_mask, has_plain_attention

_ATTENTION = "blocked"
# Queries are taken this many at a time, and meet no key that comes after the last of them.
BLOCK = 128


def can_lower_precision() -> bool:
    return bool(torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512"))


def lower_precision(network: Any) -> None:
    """For an adapter's base on a CPU. If `FLOAT` is bfloat16, autocast must then be on."""
    quantize(network)
    for weights in network.parameters():
        if not weights.requires_grad:
            weights.data = weights.data.to(FLOAT)
    if has_plain_attention(network.config):
        network.set_attn_implementation(_ATTENTION)


def compile_layers(network: Any) -> None:
    """A narrow model spends its time moving activations, which fused kernels spare it.

    The layers are alike, so that a few compilations serve them all.
    """
    torch._dynamo.config.specialize_float = True  # only shapes vary
    for layer in network.modules():
        if isinstance(layer, GradientCheckpointingLayer):
            layer.compile(dynamic=True)


def _attend(
    layer: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    """Causal attention as plain products, since PyTorch's own kernel is slow on a CPU.

    From (rows, heads, tokens, width) to (rows, tokens, heads, width).
    """
    sharing, scale = query.shape[1] // key.shape[1], options.get("scaling") or key.shape[3] ** -0.5
    queries = as_one_head((query * scale).to(FLOAT), sharing)
    keys, values = key.to(FLOAT).contiguous(), value.to(FLOAT).contiguous()
    mixed, end = [], 0
    for block in queries.split(BLOCK * sharing, 2):
        start, end = end, end + block.shape[2] // sharing
        scores = block @ keys[:, :, :end].mT
        # Behind autograd's back: the softmax already gives what is masked no gradient.
        scores.data[..., start:] += _future(sharing)[: block.shape[2], : end - start]
        mixed.append(scores.softmax(3) @ values[:, :, :end])
    return as_own_heads(torch.cat(mixed, 2), sharing), None


@cache
def _future(sharing: int) -> Tensor:
    return causal_mask(0, BLOCK, sharing).to(FLOAT)


transformers.AttentionInterface.register(_ATTENTION, torch.compiler.disable(_attend))
