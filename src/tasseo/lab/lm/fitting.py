"""The training loop, for an adapter or for a whole model, on a CPU or on several GPUs."""

from __future__ import annotations

import hashlib
import logging
import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from safetensors.torch import load_file, save_file
from torch import Tensor
from transformers.modeling_layers import GradientCheckpointingLayer

from tasseo.cache import cache_dir, is_usable
from tasseo.errors import TasseoError
from tasseo.files import drafting
from tasseo.lab.lm.batches import Sample, Schedule, plan_batches
from tasseo.predictor.lm.readers import logits_only_at
from tasseo.predictor.lm.runtime import CausalModel

log = logging.getLogger(__name__)

# What an interruption can lose. Progress is logged as often.
CHECKPOINT_SECONDS = 120
WARMUP_SHARE = 0.03
MAX_GRADIENT_NORM = 1.0


def fit(
    model: CausalModel, samples: Sequence[Sample], schedule: Schedule, save: Callable[[], None]
) -> dict[str, object]:
    """Trains the weights that require a gradient, and has one process `save` the result.

    A run with the same start, samples and schedule as an interrupted one takes over its checkpoint.
    """
    trainer = _Trainer(model, plan_batches(samples, schedule), schedule)
    checkpoint = cache_dir("checkpoints") / f"lm-{trainer.identity()}.safetensors"
    first = trainer.restore(checkpoint) if is_usable(checkpoint, load_file) else 0
    log.info(f"Training from step {first:,} of {trainer.steps:,}.")
    started = stored = time.monotonic()
    for step in range(first, trainer.steps):
        trainer.step(step)
        if time.monotonic() - stored >= CHECKPOINT_SECONDS and trainer.is_main:
            trainer.store(checkpoint)
            stored = time.monotonic()
            rate = trainer.tokens_between(first, step + 1) / (stored - started)
            where = f"Step {step + 1:,} of {trainer.steps:,}"
            log.info(f"{where}: loss {trainer.recent_loss():.3f}, {rate:,.0f} tokens a second.")
    seconds = time.monotonic() - started
    if trainer.is_main:
        save()
        checkpoint.unlink(missing_ok=True)
    return {
        "steps": trainer.steps,
        "resumed at step": first,
        "tokens": trainer.tokens_between(0, trainer.steps),
        "target tokens": sum(int(each.is_target.sum()) for batch in trainer.plan for each in batch),
        "tokens a second": round(trainer.tokens_between(first, trainer.steps) / max(seconds, 1e-9)),
        "final loss": round(trainer.recent_loss(), 4),
    }


def cosine_rate(step: int, steps: int) -> float:
    """The share of the full learning rate: a linear warm-up, and a cosine decay to nothing."""
    warmth = min(1.0, (step + 1) / math.ceil(WARMUP_SHARE * steps))
    return warmth * (1 + math.cos(math.pi * step / steps)) / 2


def batch_loss(model: CausalModel, run: Any, batch: Sequence[Sample]) -> Tensor:
    """The mean loss of the batch's target tokens. `run` is the network, however it is wrapped."""
    # Padding comes last, where no real token attends to it, and so it needs no mask.
    tokens = np.zeros((len(batch), max(map(len, batch))), np.int64)
    is_target = np.zeros(tokens.shape, bool)
    for row, sample in enumerate(batch):
        tokens[row, : len(sample)], is_target[row, : len(sample)] = sample.tokens, sample.is_target
    # The places are found here, so that a GPU never has to be waited for.
    rows, columns = np.nonzero(is_target[:, 1:])
    inputs, targets, *places = (
        torch.tensor(each).to(model.network.device, non_blocking=True)
        for each in (tokens[:, :-1], tokens[rows, columns + 1], rows, columns)
    )
    with logits_only_at(model.network, tuple(places)):
        output = run(input_ids=inputs, use_cache=False)
    return torch.nn.functional.cross_entropy(output.logits[0].float(), targets)


def _compile_layers(network: Any) -> None:
    """A narrow model spends its time moving activations, which fused kernels spare it.

    The layers are alike, so that one compilation serves all but the first, whose input needs no
    gradient.
    """
    layers = [each for each in network.modules() if isinstance(each, GradientCheckpointingLayer)]
    torch._dynamo.config.specialize_float = True  # only shapes vary
    for layer in layers[1:]:
        layer.compile(dynamic=True)


class _Trainer:
    def __init__(self, model: CausalModel, plan: list[list[Sample]], schedule: Schedule) -> None:
        self.plan, self._model, self._schedule = plan, model, schedule
        self._accelerator = Accelerator()
        self._processes: int = self._accelerator.num_processes
        self.is_main: bool = self._accelerator.is_main_process
        self.steps = math.ceil(len(plan) / self._processes)
        self._losses: list[float] = []
        self._network = self._accelerator.prepare(model.network.train())
        is_on_gpu = self._accelerator.device.type == "cuda"
        if is_on_gpu:
            _compile_layers(model.network)
        self._weights = {n: w for n, w in model.network.named_parameters() if w.requires_grad}
        adam = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=is_on_gpu
        )
        self._optimizer = self._accelerator.prepare(adam)

    def identity(self) -> str:
        base = self._model.network.config.name_or_path
        digest = hashlib.sha256(repr((base, self._schedule, self._processes)).encode())
        for weights in self._weights.values():
            digest.update(weights.detach().cpu().numpy().tobytes())
        for batch in self.plan:
            digest.update(b"".join(s.tokens.tobytes() + s.is_target.tobytes() for s in batch))
        return digest.hexdigest()[:16]

    def tokens_between(self, first: int, last: int) -> int:
        batches = self.plan[first * self._processes : last * self._processes]
        return sum(len(sample) for batch in batches for sample in batch)

    def recent_loss(self) -> float:
        recent = self._losses[-10:]
        return sum(recent) / len(recent)

    def step(self, step: int) -> None:
        place = step * self._processes + self._accelerator.process_index
        torch.manual_seed(self._schedule.seed + place)  # so that dropout survives a resumption
        for group in self._optimizer.param_groups:
            group["lr"] = self._schedule.learning_rate * cosine_rate(step, self.steps)
        loss = batch_loss(self._model, self._network, self.plan[place % len(self.plan)])
        self._accelerator.backward(loss)
        self._accelerator.clip_grad_norm_(self._weights.values(), MAX_GRADIENT_NORM)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._losses.append(loss.item())
        if not math.isfinite(self._losses[-1]):
            raise TasseoError(f"Training diverged at step {step + 1:,}. Lower --learning-rate.")

    def store(self, path: Path) -> None:
        tensors = {f"weight {name}": each.detach() for name, each in self._weights.items()}
        for number, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"moment {number} {name}": each for name, each in moments.items()}
        with drafting(path) as draft:
            save_file(tensors | {"losses": torch.tensor(self._losses)}, draft)

    def restore(self, path: Path) -> int:
        """Returns the number of steps that the checkpoint has done."""
        tensors, state = load_file(path), self._optimizer.state_dict()
        for name, weights in self._weights.items():
            weights.data.copy_(tensors[f"weight {name}"])
        for key, values in tensors.items():
            if key.startswith("moment "):
                _, number, name = key.split()
                state["state"].setdefault(int(number), {})[name] = values.clone()
        self._optimizer.load_state_dict(state)
        self._losses = tensors["losses"].tolist()
        return len(self._losses)
