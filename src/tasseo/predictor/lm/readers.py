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
from torch.nn import functional

_ATTENTION = "packed"
# In these architectures tokens meet only in plain causal attention, which `_attend` can replace.
_PACKABLE = ("llama", "qwen2", "qwen3", "gpt2", "gpt_neox")
# The cache grows by this many positions at a time.
_GROWTH = 256
# A GPU copies a mask whose length is not a multiple of this.
_ALIGNMENT = 16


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


@contextmanager
def reading(network: Any) -> Iterator[Reader]:
    config = network.config
    if config.model_type not in _PACKABLE or getattr(config, "sliding_window", None):
        yield _OneByOne(network)
        return
    usual = config._attn_implementation
    network.set_attn_implementation(_ATTENTION)
    try:
        yield _Packed(network)
    finally:
        network.set_attn_implementation(usual)


class _Packed:
    """Lays the stretches end to end, so that only attention spends any work on padding."""

    def __init__(self, network: Any) -> None:
        self._network = network
        self._slots: dict[int, int] = {}  # by sequence
        self._layers: dict[Any, Tensor] = {}  # (keys or values, slot, head, position, width)

    def read(self, stretches: Sequence[Stretch]) -> Tensor:
        self._assign_slots([each.sequence for each in stretches])
        device = self._network.device
        places = [
            (token, self._slots[each.sequence], column, each.start + column)
            for each in stretches
            for column, token in enumerate(each.tokens)
        ]
        tokens, self._rows, self._columns, self._positions = torch.tensor(places, device=device).T
        longest = max(each.start + len(each.tokens) for each in stretches)
        self._length = longest + -longest % _ALIGNMENT
        self._width = max(len(each.tokens) for each in stretches)
        self._extents = [
            (self._slots[each.sequence], len(each.tokens), each.start + len(each.tokens))
            for each in stretches
        ]
        self._mask: Tensor | None = None
        ends = accumulate(len(each.tokens) for each in stretches)
        wanted = [
            n for s, end in zip(stretches, ends, strict=True) for n in range(end - s.wanted, end)
        ]
        with logits_only_at(
            self._network, (0, torch.tensor(wanted, dtype=torch.long, device=device))
        ):
            output = self._network(
                input_ids=tokens[None],
                position_ids=self._positions[None],
                use_cache=False,
                reader=self,
            )
        return output.logits[0]

    def _assign_slots(self, sequences: list[int]) -> None:
        """Closing the gaps copies the cache, and so waits until a quarter of it is idle."""
        if not self._slots or 4 * len(sequences) <= 3 * len(self._slots):
            kept = [self._slots.get(each, 0) for each in sequences]
            places = torch.tensor(kept, device=self._network.device)
            for layer, stored in self._layers.items():
                self._layers[layer] = stored[:, places]
            self._slots = {each: slot for slot, each in enumerate(sequences)}

    def attend(self, layer: Any, query: Tensor, key: Tensor, value: Tensor, scale: float) -> Tensor:
        """From (1, heads, tokens, width) to (1, tokens, heads, width)."""
        slots, (_, heads, _, width) = len(self._slots), key.shape
        stored = self._layers.get(layer)
        stored = key.new_zeros(2, slots, heads, 0, width) if stored is None else stored
        if (lacking := self._length - stored.shape[3]) > 0:
            stored = self._layers[layer] = functional.pad(stored, (0, 0, 0, lacking + _GROWTH))
        keys, values = stored
        keys[self._rows, :, self._positions] = key[0].transpose(0, 1)
        values[self._rows, :, self._positions] = value[0].transpose(0, 1)
        # The query heads that share keys are read as more queries of one head.
        sharing = query.shape[1] // heads
        queries = query.new_zeros(slots, heads, self._width, sharing, width)
        queries[self._rows, :, self._columns] = query[0].transpose(0, 1).unflatten(1, (heads, -1))
        if self._mask is None:
            self._mask = self._causal_mask(sharing, query.dtype)
        queries, mask = queries.view(slots, heads, -1, width), self._mask
        if queries.is_cpu:  # where padding costs more than a call for each sequence does
            mixed = torch.zeros_like(queries)
            for slot, count, seen in self._extents:
                own = slot, slice(None), slice(count * sharing)
                keys, values = stored[:, slot, None, :, :seen]
                mixed[own] = functional.scaled_dot_product_attention(
                    queries[own][None], keys, values, mask[own][None, ..., :seen], scale=scale
                )[0]
        else:
            keys, values = keys[:, :, : self._length], values[:, :, : self._length]
            mixed = functional.scaled_dot_product_attention(
                queries, keys, values, mask, scale=scale
            )
        return mixed.unflatten(2, (-1, sharing))[self._rows, :, self._columns].flatten(1, 2)[None]

    def _causal_mask(self, sharing: int, dtype: Any) -> Tensor:
        """(slots, 1, queries, positions). Padding sees only the first position."""
        reach = self._positions.new_zeros(len(self._slots), self._width)
        reach[self._rows, self._columns] = self._positions
        positions = torch.arange(self._length, device=reach.device)
        is_hidden = positions > reach.repeat_interleave(sharing, 1)[:, None, :, None]
        return torch.zeros_like(is_hidden, dtype=dtype).masked_fill_(is_hidden, -torch.inf)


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
