"""The candidate scorer: a small network over bags of features, in NumPy.

A term's features and its point's are summed into an embedding. A row mixes the embeddings of its
terms with its own features and, as the paper's scratchpad does, with what was concluded of the same
terms at the points that it is linked to. Two heads score each of its slots: whether the miner would
print the claim there, and whether the claim holds, printed or only implied.
"""

from __future__ import annotations

import json
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from tasseo.errors import TasseoError
from tasseo.invariants.samples import Array
from tasseo.predictor.slots import MIRROR, SLOT_NAMES

MODEL_VERSION = 1
DEFAULT_MODEL = Path(__file__).parent.parent / "models" / "invariants"
LANGUAGE_MODEL = DEFAULT_MODEL.with_name("lm")
SLOTS = len(SLOT_NAMES)

# Where a row's notes on other points come from.
MODES = ("direct", "scratchpad", "backward", "oracle")
LINKS = 2
NOTE_WIDTH = LINKS * (SLOTS + 1) + len(MODES)
_BAGS_AT_ONCE = 512
_NEVER = -30  # log-odds


@dataclass
class Embedded:
    """A vector for each bag. Most bags of a large file are repeats, and share theirs."""

    vectors: Array
    positions: Array

    def __getitem__(self, bags: Array) -> Array:
        return np.asarray(self.vectors[self.positions[bags]])


@dataclass(frozen=True)
class Policy:
    """How scores become claims. Programs and libraries have one each, since their labels differ."""

    threshold: float = 0.5  # a claim is stated if it is at least this likely to be printed
    # Of the line that takes a score's log-odds to those of the confidence.
    slope: float = 1.0
    shift: float = 0.0

    def confidences(self, scores: Array) -> Array:
        return sigmoid(self.slope * log_odds(scores) + self.shift)


@dataclass
class Network:
    features: Mapping[str, int]  # each one's row in the embedding
    weights: dict[str, Array]
    for_programs: Policy = Policy()
    for_libraries: Policy = Policy()

    def policy(self, is_whole_program: bool) -> Policy:
        return self.for_programs if is_whole_program else self.for_libraries

    def embed(self, bags: Sequence[list[str]]) -> Embedded:
        """The sum of each bag's embeddings. Row 0 of the table stands for "every bag"."""
        distinct: dict[tuple[str, ...], int] = {}
        positions = [distinct.setdefault(tuple(bag), len(distinct)) for bag in bags]
        ids = [[0, *filter(None, map(self.features.get, bag))] for bag in distinct]
        table, sums = self.weights["embedding"], []
        # Counting and then multiplying is several times quicker than gathering and adding.
        for start in range(0, len(ids), _BAGS_AT_ONCE):
            chunk = ids[start : start + _BAGS_AT_ONCE]
            used, columns = np.unique(list(chain.from_iterable(chunk)), return_inverse=True)
            counts = np.zeros((len(chunk), len(used)), np.float32)
            np.add.at(counts, (np.repeat(range(len(chunk)), list(map(len, chunk))), columns), 1)
            sums.append(counts @ table[used].astype(np.float32, copy=False))
        return Embedded(np.concatenate(sums), np.array(positions))

    def mix(self, points: Array, terms: Array, rows: Array, row_terms: Array) -> Array:
        """(rows, width): all that the first layer gets from the source. `points` is by term."""
        hidden = np.maximum(terms + points, 0)
        left, right = hidden @ self.weights["left"], hidden @ self.weights["right"]
        return np.asarray(rows + left[row_terms[:, 0]] + right[row_terms[:, 1]])

    def score(self, mixed: Array, notes: Array) -> tuple[Array, Array]:
        """(rows, SLOTS) twice: the chance of being printed, and of holding."""
        weights = self.weights
        first = np.maximum(mixed + notes @ weights["notes"], 0)
        second = np.maximum(first @ weights["middle"] + weights["middle bias"], 0) + first
        chances = sigmoid(second @ weights["output"] + weights["output bias"])
        return chances[:, :SLOTS], chances[:, SLOTS:]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        halves = {name: values.astype(np.float16) for name, values in self.weights.items()}
        np.savez_compressed(folder / "weights.npz", allow_pickle=False, **halves)
        settings = {
            "version": MODEL_VERSION,
            "policies": [asdict(self.for_programs), asdict(self.for_libraries)],
            "slots": SLOT_NAMES,
            "features": list(self.features),
        }
        (folder / "model.json").write_text(json.dumps(settings), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Network:
        try:
            settings = json.loads((folder / "model.json").read_bytes())
            if settings["version"] != MODEL_VERSION:
                raise TasseoError(f"{folder}: this model is of another version of Tasseo.")
            with np.load(folder / "weights.npz") as stored:
                weights = dict(stored)
            # A file needs few rows of the embedding, which are widened as they are used.
            weights |= {k: v.astype(np.float32) for k, v in weights.items() if k != "embedding"}
            features = {name: row for row, name in enumerate(settings["features"])}
            policies = (Policy(**each) for each in settings["policies"])
            return cls(features, _rearranged(weights, settings["slots"]), *policies)
        except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise TasseoError(
                f"{folder}: not a model from `tasseo train predictor`: {error}"
            ) from None


@cache
def default_network() -> Network:
    return Network.load(DEFAULT_MODEL)


def _rearranged(weights: dict[str, Array], slots: list[str]) -> dict[str, Array]:
    """The weights for today's slots, found by name. A slot that the model lacks is never filled."""
    if slots == SLOT_NAMES:
        return weights
    count = len(slots)
    known = np.array([name in slots for name in SLOT_NAMES])
    stored = np.array([slots.index(name) if name in slots else 0 for name in SLOT_NAMES])
    heads, is_head = np.r_[stored, stored + count], np.r_[known, known]
    links = [np.r_[stored, count] + link * (count + 1) for link in range(LINKS)]
    notes = np.concatenate([*links, LINKS * (count + 1) + np.arange(len(MODES))])
    is_note = np.concatenate([*[np.r_[known, True]] * LINKS, np.ones(len(MODES), bool)])
    return weights | {
        "notes": weights["notes"][notes] * is_note[:, None],
        "output": weights["output"][:, heads] * is_head,
        "output bias": np.where(is_head, weights["output bias"][heads], np.float32(_NEVER)),
    }


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


def log_odds(chances: Array) -> Array:
    uncertain = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(uncertain / (1 - uncertain)))


def gather_notes(beliefs: Array, links: Array, modes: Array) -> Array:
    """(rows, NOTE_WIDTH): the beliefs of the linked rows, turned to face the row's own way."""
    notes = np.zeros((len(links), NOTE_WIDTH), np.float32)
    notes[np.arange(len(links)), LINKS * (SLOTS + 1) + modes] = 1
    for link in range(LINKS):
        rows = np.flatnonzero((links[:, link] >= 0) & (modes != MODES.index("direct")))
        linked = beliefs[links[rows, link] >> 1]
        is_turned = links[rows, link] & 1 == 1
        linked[is_turned] = linked[is_turned][:, MIRROR]
        start = link * (SLOTS + 1)
        notes[rows, start : start + SLOTS] = linked
        notes[rows, start + SLOTS] = 1
    return notes


def reversed_links(links: Array) -> Array:
    """For each row, links to the rows that link to it: the same notes, read backward."""
    backward = np.full_like(links, -1)
    for link in range(LINKS):
        rows = np.flatnonzero(links[:, link] >= 0)[::-1]
        backward[links[rows, link] >> 1, link] = 2 * rows + (links[rows, link] & 1)
    return backward
