"""The model: a small network that judges each slot by its clues and by its ties' beliefs."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from tasseo.errors import TasseoError
from tasseo.nullness.evidence import Evidence, Tie

Floats = NDArray[np.float32]

DEFAULT_MODEL = Path(__file__).parents[1] / "models" / "nullness"
KINDS = ("parameter", "result", "field")
# Beliefs travel one tie further in each round.
ROUNDS = 4
# For each kind of slot and of tie: whether it has one, and their highest, lowest and mean belief.
DENSE = len(KINDS) * len(Tie) * 4


class Inputs:
    """The evidence as arrays. A clue means something else for each kind of slot."""

    def __init__(self, evidence: Evidence, vocabulary: dict[str, int]) -> None:
        rows = [
            sorted(vocabulary[each] for each in names if each in vocabulary)
            for names in clue_names(evidence)
        ]
        self.count = len(rows)
        self.clues = np.array([each for row in rows for each in row], np.intp)
        self.starts = np.cumsum([0, *map(len, rows)])[:-1]
        self.kinds = np.array([KINDS.index(slot.kind) for slot in evidence.slots], np.intp)
        self.ties = [np.array(evidence.ties[tie], np.intp).reshape(-1, 2).T for tie in Tie]

    def dense(self, beliefs: Floats) -> Floats:
        found = np.zeros((self.count, len(KINDS), len(Tie), 4), np.float32)
        for tie, (own, other) in enumerate(self.ties):
            counts = np.bincount(own, minlength=self.count)
            highest, lowest = np.zeros_like(beliefs), (counts > 0).astype(np.float32)
            np.maximum.at(highest, own, beliefs[other])
            np.minimum.at(lowest, own, beliefs[other])
            mean = np.bincount(own, beliefs[other], self.count) / np.maximum(counts, 1)
            columns = np.stack([counts > 0, highest, lowest, mean], axis=1)
            found[np.arange(self.count), self.kinds, tie] = columns
        return found.reshape(self.count, DENSE)


def clue_names(evidence: Evidence) -> list[list[str]]:
    return [
        [slot.kind, *(f"{slot.kind}: {each}" for each in clues)]
        for slot, clues in zip(evidence.slots, evidence.clues, strict=True)
    ]


@dataclass
class Network:
    vocabulary: dict[str, int]
    threshold: float
    weights: dict[str, Floats]  # clues, ties, output

    @classmethod
    def load(cls, folder: Path = DEFAULT_MODEL) -> Network:
        try:
            settings = json.loads((folder / "model.json").read_bytes())
            with np.load(folder / "weights.npz") as stored:
                weights = {name: stored[name].astype(np.float32) for name in stored}
            vocabulary = {clue: number for number, clue in enumerate(settings["clues"])}
            return cls(vocabulary, settings["threshold"], weights)
        except (OSError, ValueError, LookupError, TypeError, EOFError, BadZipFile) as error:
            problem = f"not a model from `tasseo train nullness`: {error}"
            raise TasseoError(f"{folder}: {problem}") from None

    def save(self, folder: Path) -> None:
        settings = {"version": 1, "threshold": self.threshold, "clues": list(self.vocabulary)}
        (folder / "model.json").write_text(json.dumps(settings), "utf-8")
        halved = {name: each.astype(np.float16) for name, each in self.weights.items()}
        np.savez_compressed(folder / "weights.npz", allow_pickle=False, **halved)

    def embed(self, inputs: Inputs) -> Floats:
        return np.add.reduceat(self.weights["clues"][inputs.clues], inputs.starts)

    def judge(self, embedded: Floats, dense: Floats) -> tuple[Floats, Floats]:
        """The hidden layer, and each slot's chance of being nullable."""
        hidden = np.maximum(embedded + dense @ self.weights["ties"], 0)
        return hidden, (1 + np.tanh(hidden @ self.weights["output"] / 2)) / 2

    def believe(self, inputs: Inputs, settled: Floats) -> list[Floats]:
        """The beliefs at first and after each round. `settled` is 1, 0, or NaN where unknown."""
        embedded, rounds = self.embed(inputs), [np.nan_to_num(settled)]
        for _ in range(ROUNDS):
            _, judged = self.judge(embedded, inputs.dense(rounds[-1]))
            rounds.append(np.where(np.isnan(settled), judged, settled))
        return rounds
