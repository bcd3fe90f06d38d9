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

from tasseo.cache import cache_dir, is_usable
from tasseo.errors import TasseoError
from tasseo.files import drafting
from tasseo.lab.lm.batches import Sample, Schedule, plan_batches
from tasseo.lab.lm.speed import can_lower_precision, compile_layers, lower_precision
from tasseo.predictor.lm.readers import logits_only_at
from tasseo.predictor.lm.runtime import CausalModel, cpu_has_bfloat16

log = logging.getLogger(__name__)

# What an interruption can lose. Progress is logged as often.
CHECKPOINT_SECONDS = 120
WARMUP_SHARE = 0.03
MAX_GRADIENT_NORM = 1.0
# Rows are padded to a multiple of this, since a CPU generates kernels for each new shape.
ALIGNMENT = 16
# Compiling takes about a minute, which a CPU wins back in a run of this many tokens.
WORTH_COMPILING = 200_000


def fit(
    model: CausalModel,
    samples: Sequence[Sample],
    schedule: Schedule,
    save: Callable[[int, bool], None],
    snapshots: int = 0,
) -> dict[str, object]:
    """Trains the weights that require a gradient, and has one process `save` the result.

    `save` is told how many tokens have been read, and whether this is only a snapshot on the way.
    A run with the same start, samples and schedule as an interrupted one takes over its checkpoint.
    """
    trainer = _Trainer(model, plan_batches(samples, schedule), schedule)
    checkpoint = cache_dir("checkpoints") / f"lm-{trainer.identity()}.safetensors"
    first = trainer.restore(checkpoint) if is_usable(checkpoint, load_file) else 0
    log.info(f"Training from step {first:,} of {trainer.steps:,}.")
    started = stored = time.monotonic()
    stops = {trainer.steps * (number + 1) // (snapshots + 1) for number in range(snapshots)}
    for step in range(first, trainer.steps):
        trainer.step(step)
        if step + 1 in stops and trainer.is_main:
            save(trainer.tokens_between(0, step + 1), True)
        if time.monotonic() - stored >= CHECKPOINT_SECONDS and trainer.is_main:
            trainer.store(checkpoint)
            stored = time.monotonic()
            rate = trainer.tokens_between(first, step + 1) / (stored - started)
            where = f"Step {step + 1:,} of {trainer.steps:,}"
            log.info(f"{where}: loss {trainer.recent_loss():.3f}, {rate:,.0f} tokens a second.")
    seconds = time.monotonic() - started
    if trainer.is_main:
        save(trainer.tokens_between(0, trainer.steps), False)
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
    width = math.ceil(max(map(len, batch)) / ALIGNMENT) * ALIGNMENT
    tokens = np.zeros((len(batch), min(width, model.window)), np.int64)
    is_target = np.zeros(tokens.shape, bool)
    for row, sample in enumerate(batch):
        tokens[row, : len(sample)], is_target[row, : len(sample)] = sample.tokens, sample.is_target
    # The places are found here, so that a GPU never has to be waited for.
    rows, columns = np.nonzero(is_target[:, 1:])
    inputs, targets, *places = (
        torch.tensor(each).to(model.network.device, non_blocking=True)
        for each in (tokens, tokens[rows, columns + 1], rows, columns)
    )
    with logits_only_at(model.network, tuple(places)):
        output = run(input_ids=inputs, use_cache=False)
    # Not `cross_entropy`, for which autocast would copy all the logits to float32.
    return -output.logits[0].log_softmax(1).gather(1, targets[:, None]).float().mean()


class _Trainer:
    def __init__(self, model: CausalModel, plan: list[list[Sample]], schedule: Schedule) -> None:
        self.plan, self._model, self._schedule = plan, model, schedule
        self._accelerator = Accelerator()
        self._processes: int = self._accelerator.num_processes
        self.is_main: bool = self._accelerator.is_main_process
        self.steps = math.ceil(len(plan) / self._processes)
        self._losses: list[float] = []
        is_on_gpu = self._accelerator.device.type == "cuda"
        has_base = not all(each.requires_grad for each in model.network.parameters())
        is_coarse = has_base and not is_on_gpu and can_lower_precision()
        self._casts = is_coarse and cpu_has_bfloat16()
        if is_coarse:
            lower_precision(model.network)
        self._network = self._accelerator.prepare(model.network.train())
        is_long = self.tokens_between(0, self.steps) >= WORTH_COMPILING
        if is_on_gpu or (is_coarse and is_long):
            compile_layers(model.network)
        self._weights = {n: w for n, w in model.network.named_parameters() if w.requires_grad}
        adam = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True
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
        with torch.autocast("cpu", torch.bfloat16, enabled=self._casts):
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
