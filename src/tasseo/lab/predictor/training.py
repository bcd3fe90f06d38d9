"""Training the candidate scorer on a labelled corpus."""

from __future__ import annotations

import hashlib
import io
import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy import sparse

from tasseo.cache import cache_dir, is_usable
from tasseo.files import drafting, drafting_folder
from tasseo.invariants.samples import Array
from tasseo.lab.adam import Adam
from tasseo.lab.corpus.selection import Selection, training_programs
from tasseo.lab.corpus.store import Corpus
from tasseo.lab.predictor.examples import Examples, common_features, concatenate, encode_programs
from tasseo.lab.predictor.gradients import Batch, Pass, Weights, initial_weights
from tasseo.lab.predictor.policy import best_policy
from tasseo.predictor.network import MODES, SLOTS, Network, gather_notes, reversed_links

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Training:
    epochs: int = 24
    width: int = 192
    points_per_batch: int = 128
    learning_rate: float = 3e-3
    weight_decay: float = 0.2
    feature_dropout: float = 0.22
    term_dropout: float = 0.15
    # Scores are averaged over points, so one with more rows than this is visited less often.
    typical_rows: int = 24
    # The share of points for each of `MODES`. One model learns all, as in the paper's combined mix.
    mode_shares: tuple[float, ...] = (0.15, 0.65, 0.1, 0.1)
    seed: int = 0
    selection: Selection = field(default_factory=Selection)


def train_predictor(
    corpus: Corpus, output: Path, training: Training, workers: int | None = None
) -> dict[str, object]:
    """Trains on the corpus's train split, and writes the model. An interrupted run resumes.

    The validation split chooses only the policies: when a claim is stated, and how confidently.
    """
    programs = training_programs(corpus, training.selection)
    validation = corpus.programs("validation")
    log.info(f"Describing the points of {len(programs):,} programs.")
    encoded = encode_programs(programs, workers)
    examples = concatenate(encoded, common_features(programs, encoded))
    del encoded
    network = fit(examples, training)
    whole, parts = ([p for p in validation if p.is_library == each] for each in (False, True))
    network.for_programs, programs_f1 = best_policy(network, whole or parts)
    network.for_libraries, libraries_f1 = best_policy(network, parts or whole)
    with drafting_folder(output) as draft:
        network.save(draft)
    return {
        "programs": len(programs),
        "written by people": sum(program.is_human for program in programs),
        "problems": len({program.problem for program in programs}),
        "points": len(examples.row_counts),
        "features": len(examples.features),
        "validation F1 on programs": round(programs_f1, 4) if whole else None,
        "validation F1 on methods and libraries": round(libraries_f1, 4) if parts else None,
    }


def fit(examples: Examples, training: Training) -> Network:
    trainer = _Trainer(examples, training)
    identity = hashlib.sha256(repr((training, examples.features)).encode())
    identity.update(examples.term_features.indices.tobytes() + examples.printed.tobytes())
    checkpoint = cache_dir("checkpoints") / f"predictor-{identity.hexdigest()[:16]}.npz"
    is_begun = is_usable(checkpoint, lambda path: dict(np.load(io.BytesIO(path.read_bytes()))))
    done = trainer.restore(checkpoint) if is_begun else 0
    for epoch in range(done, training.epochs):
        loss = trainer.run_epoch(epoch)
        trainer.store(checkpoint, epoch + 1)
        log.info(f"Epoch {epoch + 1} of {training.epochs}: loss {loss:.3f} a point.")
    checkpoint.unlink(missing_ok=True)
    return Network({name: row for row, name in enumerate(examples.features)}, trainer.weights)


class _Trainer:
    def __init__(self, examples: Examples, training: Training) -> None:
        self._examples, self._training = examples, training
        self._random = np.random.default_rng(training.seed)
        self.weights = initial_weights(len(examples.features), training.width, self._random)
        decays = {name: training.weight_decay for name, w in self.weights.items() if w.ndim > 1}
        self._adam = Adam(self.weights, decays, (0.9, 0.99), 1e-5)
        self._term_starts = np.cumsum(examples.term_counts) - examples.term_counts
        self._row_starts = np.cumsum(examples.row_counts) - examples.row_counts
        self._backward_links = reversed_links(examples.row_links)
        # Scratchpad notes are the model's own latest beliefs, as they will be in use, and not the
        # labels, which know things about the inputs that no prediction could.
        self._beliefs = np.zeros(examples.holds.shape, np.float16)

    def _state(self) -> Weights:
        groups = {"weight": self.weights, "mean": self._adam.means, "square": self._adam.squares}
        arrays = {
            f"{kind} {name}": each for kind, group in groups.items() for name, each in group.items()
        }
        return arrays | {"beliefs": self._beliefs}

    def store(self, path: Path, epochs: int) -> None:
        with drafting(path) as draft:
            np.savez(
                draft, allow_pickle=False, progress=[epochs, self._adam.steps], **self._state()
            )

    def restore(self, path: Path) -> int:
        with np.load(path) as stored:
            for name, values in self._state().items():
                values[...] = stored[name]
            epochs, self._adam.steps = stored["progress"].tolist()
        return int(epochs)

    def run_epoch(self, epoch: int) -> float:
        examples, training = self._examples, self._training
        self._random = np.random.default_rng([training.seed, epoch])
        sizes = examples.row_counts
        chance = np.sqrt(training.typical_rows / np.maximum(sizes, 1)) * (sizes > 0)
        is_visited = self._random.random(len(sizes)) < chance
        batches = list(self._batches(self._random.permutation(np.flatnonzero(is_visited))))
        loss = 0.0
        for number, points in enumerate(batches):
            progress = (epoch + number / len(batches)) / training.epochs
            warmth = min(1.0, (self._adam.steps + 1) / 100)
            rate = training.learning_rate * warmth * (1 + math.cos(math.pi * progress)) / 2
            loss += self._step(points, np.minimum(1, chance[points]), rate)
        return loss / max(1, sum(map(len, batches)))

    def _batches(self, points: Array) -> Iterator[Array]:
        size = self._training.points_per_batch
        return (points[start : start + size] for start in range(0, len(points), size))

    def _step(self, points: Array, importance: Array, rate: float) -> float:
        examples, training, random = self._examples, self._training, self._random
        term_counts, row_counts = examples.term_counts[points], examples.row_counts[points]
        terms = _ranges(self._term_starts[points], term_counts)
        rows = _ranges(self._row_starts[points], row_counts)
        moved = self._term_starts[points] - (np.cumsum(term_counts) - term_counts)
        modes = np.repeat(
            random.choice(len(MODES), len(points), p=training.mode_shares), row_counts
        )
        used, (point_bags, term_bags, row_bags) = _narrowed(
            self._dropped(examples.point_features[points]),
            self._dropped(examples.term_features[terms]),
            self._dropped(examples.row_features[rows]),
        )
        batch = Batch(
            point_bags,
            term_bags,
            row_bags,
            np.repeat(np.arange(len(points)), term_counts),
            examples.row_terms[rows] - np.repeat(moved, row_counts)[:, None],
            self._notes(rows, modes),
        )
        is_kept = random.random((len(terms), training.width), np.float32) >= training.term_dropout
        weights = self.weights | {"embedding": self.weights["embedding"][used]}
        forward = Pass(weights, batch, is_kept * np.float32(1 / (1 - training.term_dropout)))
        is_open = examples.is_open[rows]
        is_fair = modes != MODES.index("oracle")
        self._beliefs[rows[is_fair]] = (forward.chances[:, SLOTS:] * is_open)[is_fair]
        targets = np.hstack([examples.printed[rows], examples.holds[rows]])
        weight = np.hstack([is_open, is_open * np.float32(0.5)])
        weight *= np.repeat(importance, row_counts).astype(np.float32)[:, None]
        errors = forward.chances - targets
        self._adam.step(forward.gradients(errors * weight / len(points)), rate, {"embedding": used})
        return float(-(np.log1p(1e-7 - np.abs(errors[:, :SLOTS])) * weight[:, :SLOTS]).sum())

    def _dropped(self, features: sparse.csr_array) -> sparse.csr_array:
        share = self._training.feature_dropout
        is_kept = self._random.random(len(features.data), np.float32) >= share
        features.data = is_kept * np.float32(1 / (1 - share))
        features.eliminate_zeros()
        return features

    def _notes(self, rows: Array, modes: Array) -> Array:
        is_backward = (modes == MODES.index("backward"))[:, None]
        links = np.where(is_backward, self._backward_links[rows], self._examples.row_links[rows])
        notes = gather_notes(self._beliefs, links, modes)
        is_oracle = modes == MODES.index("oracle")
        notes[is_oracle] = gather_notes(self._examples.holds, links[is_oracle], modes[is_oracle])
        return notes


def _narrowed(*matrices: sparse.csr_array) -> tuple[Array, list[sparse.csr_array]]:
    """The columns that any of the matrices uses, and the matrices with only those."""
    is_used = np.zeros(matrices[0].shape[1], bool)
    for each in matrices:
        is_used[each.indices] = True
    used, moves = np.flatnonzero(is_used), np.cumsum(is_used, dtype=np.int32) - 1
    layouts = [(each.data, moves[each.indices], each.indptr) for each in matrices]
    return used, [sparse.csr_array(each, (len(each[2]) - 1, len(used))) for each in layouts]


def _ranges(starts: Array, counts: Array) -> Array:
    """The ranges of these starts and lengths, end to end."""
    shifts = np.repeat(starts - (np.cumsum(counts) - counts), counts)
    return np.asarray(shifts + np.arange(len(shifts)))
