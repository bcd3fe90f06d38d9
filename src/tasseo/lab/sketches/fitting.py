"""The training loop of the sketch model, which picks up where it was stopped."""

import hashlib
import json
import logging
import math
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from tasseo.files import drafting
from tasseo.lab.sketches.datasets import Example, part_of
from tasseo.lab.sketches.network import Batch, Network
from tasseo.lab.sketches.settings import Score, SketchTraining
from tasseo.sketches.model import SKETCH_WEIGHTS
from tasseo.sketches.vocabulary import Vocabulary

logger = logging.getLogger(__name__)

# Section 3.3 of the paper.
LEARNING_RATE = 0.002
WEIGHT_DECAY = 0.0002
BATCH_SIZE = 128

# One model serves with and without hints, so it trains half of the time on the signature alone.
HINTED_SHARE = 0.5

# Batches are cut from pools of this many, sorted by length: little padding, yet new each epoch.
POOL_BATCHES = 24

# An LSTM's rare exploding gradient would otherwise undo an epoch.
MAX_GRADIENT_NORM = 1.0

_CHECKPOINT = "checkpoint.npz"


@dataclass
class _Progress:
    fingerprint: str
    tokens: list[str]
    validation_losses: list[float] = field(default_factory=list)


def fit(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    folder: Path,
    settings: SketchTraining,
    start: Path | None = None,
) -> Path:
    """Trains from the weights in `start`, or from scratch, and returns the best epoch's weights.

    A run in `folder` on the same data and settings is resumed, with the vocabulary it began with.
    """
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(settings.seed)
    torch.set_flush_denormal(True)  # weight decay breeds denormals, which slow a CPU severalfold
    progress = _Progress(_fingerprint(examples, settings, start), list(vocabulary.tokens))
    progress = _saved_progress(folder, progress.fingerprint) or progress
    vocabulary = Vocabulary(tuple(progress.tokens))
    network = Network.load(start, vocabulary) if start else Network(vocabulary, settings.width)
    network.to(_device())
    optimiser = torch.optim.Adam(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    losses = progress.validation_losses
    if losses:
        _restore(folder, network, optimiser)
    known = [one for one in examples if vocabulary.covers(one.signature + one.tokens)]
    for epoch in range(len(losses), settings.epochs):
        began = time.monotonic()
        rng = random.Random(f"{settings.seed} {epoch}")
        training_loss = _train_epoch(network, optimiser, part_of(known, "train"), rng)
        validation = score(network, part_of(known, "validation"))
        if validation.loss < min(losses, default=math.inf):
            network.save(folder / SKETCH_WEIGHTS)
        losses.append(validation.loss)
        _checkpoint(folder, network, optimiser, progress)
        logger.info(
            "%s, epoch %d: training loss %.3f, validation %s, %.0f s",
            *(folder.name, epoch + 1, training_loss, validation, time.monotonic() - began),
        )
    return folder / SKETCH_WEIGHTS


def score(network: Network, examples: Sequence[Example], hinted: bool = False) -> Score:
    """The paper's loss and token accuracy, unmasked, and from the signature alone by default."""
    device = _device()
    network.to(device)
    ordered = sorted(examples, key=lambda example: len(example.tokens))
    loss = accuracy = 0.0
    for chunk in _chunks(ordered, BATCH_SIZE // 2):
        hints = [example.hints if hinted else () for example in chunk]
        with torch.no_grad(), _fast_arithmetic(device):
            losses, hits = network.grade(Batch.of(chunk, hints, network.vocabulary, device))
        loss, accuracy = loss + losses.item(), accuracy + hits.item()
    weight = sum(example.weight for example in examples)
    return Score(loss / weight, accuracy / weight)


def _train_epoch(
    network: Network, optimiser: torch.optim.Adam, examples: list[Example], rng: random.Random
) -> float:
    device = _device()
    rng.shuffle(examples)
    batches = [
        batch
        for pool in _chunks(examples, BATCH_SIZE * POOL_BATCHES)
        for batch in _chunks(sorted(pool, key=lambda example: len(example.tokens)), BATCH_SIZE)
    ]
    rng.shuffle(batches)
    weight = sum(example.weight for example in examples)
    total = 0.0
    for batch in batches:
        hints = [example.hints if rng.random() < HINTED_SHARE else () for example in batch]
        with _fast_arithmetic(device):
            loss, _ = network.grade(Batch.of(batch, hints, network.vocabulary, device))
        optimiser.zero_grad()
        # Dividing by each batch's own weight would let a batch of light examples count in full.
        (loss * len(batches) / weight).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT_NORM)
        optimiser.step()
        total += loss.item()
    return total / weight


def _chunks(examples: list[Example], size: int) -> Iterator[list[Example]]:
    return (examples[start : start + size] for start in range(0, len(examples), size))


def _device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _fast_arithmetic(device: torch.device) -> torch.autocast:
    """bfloat16 on a CPU that has it, where it is 1.6 times as fast. Emulating it is far slower."""
    is_native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast("cpu", torch.bfloat16, enabled=is_native)


def _fingerprint(examples: Sequence[Example], settings: SketchTraining, start: Path | None) -> str:
    digest = hashlib.sha256(f"{settings.width} {settings.seed}".encode())
    digest.update(start.read_bytes() if start else b"")
    for example in examples:
        digest.update(example.model_dump_json().encode())
    return digest.hexdigest()


def _saved_progress(folder: Path, fingerprint: str) -> _Progress | None:
    if not (folder / _CHECKPOINT).exists():
        return None
    with np.load(folder / _CHECKPOINT) as archive:
        progress = _Progress(**json.loads(archive["progress"].item()))
    if progress.fingerprint != fingerprint:
        logger.info("%s: the data or the settings have changed, so it starts anew", folder.name)
        return None
    return progress


def _checkpoint(
    folder: Path, network: Network, optimiser: torch.optim.Adam, progress: _Progress
) -> None:
    arrays = {"progress": np.array(json.dumps(asdict(progress)))}
    for name, parameter in network.named_parameters():
        for key, value in {"value": parameter, **optimiser.state[parameter]}.items():
            arrays[f"{name}/{key}"] = value.detach().cpu().numpy()
    with drafting(folder / _CHECKPOINT) as draft:
        np.savez(draft, allow_pickle=False, **arrays)


def _restore(folder: Path, network: Network, optimiser: torch.optim.Adam) -> None:
    names = [name for name, _ in network.named_parameters()]
    with np.load(folder / _CHECKPOINT) as archive:
        network.load_state_dict({name: torch.tensor(archive[f"{name}/value"]) for name in names})
        moments = {
            index: {
                key: torch.tensor(archive[f"{name}/{key}"])
                for key in ("step", "exp_avg", "exp_avg_sq")
            }
            for index, name in enumerate(names)
        }
    optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
