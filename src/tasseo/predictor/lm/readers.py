"""Passing several sequences through a network, each at its own pace, with their keys and values."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Protocol

import torch
import transformers
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

_ATTENTION = "packed"
# In these architectures tokens meet only in plain causal attention, which `_attend` can replace.
_PACKABLE = ("llama", "qwen2", "qwen3", "gpt2", "gpt_neox")
# From this many queries on, two products are quicker than PyTorch's attention in bfloat16.
_MANY_QUERIES = 32


@dataclass
class Stretch:
    """Tokens for a sequence to read from `start` on, in place of any that it has read there."""

    sequence: int
    start: int
    tokens: list[int]
    wanted: int  # logits are needed after this many of the last tokens


class Reader(Protocol):
    def read(self, stretches: Sequence[Stretch]) -> Tensor:
        """(all that is wanted, vocabulary). A sequence without a stretch has ended."""


@contextmanager
def logits_only_at(network: Any, positions: Any) -> Iterator[None]:
    """Narrows the output layer, a fifth of a small model's work, to these (row, column)s.

    Logits then have the shape (1, positions, vocabulary).
    """

    def select(layer: Any, inputs: tuple[Tensor, ...]) -> tuple[Tensor]:
        return (inputs[0][positions][None],)

    with network.get_output_embeddings().register_forward_pre_hook(select):
        yield


def has_plain_attention(config: Any) -> bool:
    return config.model_type in _PACKABLE and not getattr(config, "sliding_window", None)


@contextmanager
def reading(network: Any) -> Iterator[Reader]:
    config = network.config
    if not has_plain_attention(config):
        yield _OneByOne(network)
        return
    usual = config._attn_implementation
    network.set_attn_implementation(_ATTENTION)
    try:
        yield _Packed(network)
    finally:
        network.set_attn_implementation(usual)


class _Packed:
    """Lays the stretches end to end, so that no work is spent on padding."""

    def __init__(self, network: Any) -> None:
        self._network = network
        # By sequence and layer: (keys or values, head, position, width).
        self._caches: dict[int, dict[Any, Tensor]] = {}

    def read(self, stretches: Sequence[Stretch]) -> Tensor:
        self._caches = {each.sequence: self._caches.get(each.sequence, {}) for each in stretches}
        self._stretches = stretches
        self._masks: dict[int, Tensor] = {}
        places = [place for s in stretches for place in enumerate(s.tokens, s.start)]
        positions, tokens = torch.tensor(places, device=self._network.device).T
        ends = accumulate(len(each.tokens) for each in stretches)
        wanted = [
            n for s, end in zip(stretches, ends, strict=True) for n in range(end - s.wanted, end)
        ]
        with logits_only_at(self._network, (0, tokens.new_tensor(wanted))):
            output = self._network(
                input_ids=tokens[None], position_ids=positions[None], use_cache=False, reader=self
            )
        return output.logits[0]

    def attend(self, layer: Any, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        """From (1, heads, tokens, width) to (1, tokens, heads, width)."""
        counts, sharing = [len(s.tokens) for s in self._stretches], query.shape[1] // key.shape[1]
        queries = as_one_head(query * scale, sharing).split([n * sharing for n in counts], 2)
        read, mixed = torch.cat([key, value]).split(counts, 2), []
        for stretch, own, stored in zip(self._stretches, queries, read, strict=True):
            cache = self._caches[stretch.sequence]
            if stretch.start:
                stored = torch.cat([cache[layer][:, :, : stretch.start], stored], 2)
            cache[layer] = stored
            keys, values = stored.split(1)
            mask = self._mask(stretch, sharing, own)
            if len(mask) < _MANY_QUERIES:
                mixed.append(scaled_dot_product_attention(own, keys, values, mask, scale=1))
            else:
                mixed.append((own @ keys.mT).add_(mask).softmax(3) @ values)
        return as_own_heads(torch.cat(mixed, 2), sharing)

    def _mask(self, stretch: Stretch, sharing: int, like: Tensor) -> Tensor:
        if stretch.sequence not in self._masks:
            mask = causal_mask(stretch.start, len(stretch.tokens), sharing)
            self._masks[stretch.sequence] = mask.to(like)
        return self._masks[stretch.sequence]


def as_one_head(query: Tensor, sharing: int) -> Tensor:
    """The heads that share keys, as more queries of one head: (rows, heads, queries, width)."""
    return query.unflatten(1, (-1, sharing)).transpose(2, 3).flatten(2, 3)


def as_own_heads(mixed: Tensor, sharing: int) -> Tensor:
    """Undoes `as_one_head`, into (rows, tokens, heads, width)."""
    return mixed.unflatten(2, (-1, sharing)).transpose(1, 2).flatten(2, 3)


def causal_mask(start: int, tokens: int, sharing: int) -> Tensor:
    """To add to the scores of `as_one_head`'s queries, for tokens that follow `start` others."""
    future = torch.full((tokens, start + tokens), -torch.inf).triu(start + 1)
    return future.repeat_interleave(sharing, 0)


def _attend(
    layer: Any, query: Tensor, key: Tensor, value: Tensor, mask: None, **options: Any
) -> tuple[Tensor, None]:
    scale = options.get("scaling") or query.shape[3] ** -0.5
    return options["reader"].attend(layer, query, key, value, scale), None


transformers.AttentionInterface.register(_ATTENTION, _attend)


class _OneByOne:
    """For any other architecture: a pass for each sequence, with the network's own cache."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._caches: dict[int, Any] = {}
        # transformers has renamed this within version 5, and ignores a name that it does not know.
        is_renamed = "cache" in inspect.signature(network.forward).parameters
        self._name = "cache" if is_renamed else "past_key_values"

    def read(self, stretches: Sequence[Stretch]) -> Tensor:
        going_on = {each.sequence for each in stretches}
        self._caches = {n: cache for n, cache in self._caches.items() if n in going_on}
        return torch.cat([self._read(each) for each in stretches])

    def _read(self, stretch: Stretch) -> Tensor:
        # Made without the configuration, it keeps even what a sliding window would let go.
        cache = self._caches.setdefault(stretch.sequence, transformers.DynamicCache())
        if surplus := cache.get_seq_length() - stretch.start:
            cache.crop(-surplus)
        tokens = torch.tensor([stretch.tokens], device=self._network.device)
        wanted = slice(len(stretch.tokens) - stretch.wanted, None)
        with logits_only_at(self._network, (0, wanted)):
            return self._network(input_ids=tokens, use_cache=True, **{self._name: cache}).logits[0]
