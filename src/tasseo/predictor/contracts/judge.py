"""A model of the chance that a claim holds for every use that its class allows.

A claim's features each have a row, and the rows are summed. The sum has the claim's log-odds for
each source, and a hidden layer that corrects them where features matter only together.
"""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from tasseo.errors import TasseoError
from tasseo.invariants.samples import Array
from tasseo.predictor.network import DEFAULT_MODEL, sigmoid

JUDGE_VERSION = 1
JUDGE_FILE = "judge.json"
DEFAULT_JUDGE = DEFAULT_MODEL.with_name("contracts")
_WEIGHTS_FILE = "weights.npz"


@dataclass(frozen=True)
class Judge:
    sources: list[str]
    features: dict[str, int]  # each one's row. Row 0 is of the feature that every claim has
    table: Array  # (features, sources + hidden)
    output: Array  # (sources, hidden)

    def bag(self, features: Iterable[str]) -> list[int]:
        """Sorted, since a sum of floats depends on its order."""
        return [0, *sorted(filter(None, map(self.features.get, features)))]

    def chances(self, sources: Sequence[str], bags: Sequence[list[int]]) -> list[float]:
        """A claim from a source that the judge has never heard gets no chance."""
        if not bags:
            return []
        starts = np.cumsum([0, *map(len, bags[:-1])])
        sums = np.add.reduceat(self.table[np.fromiter(chain.from_iterable(bags), int)], starts)
        numbers = {name: number for number, name in enumerate(self.sources)}
        heads = np.array([numbers.get(each, -1) for each in sources])
        return list((sigmoid(self.logits(sums, heads)) * (heads >= 0)).tolist())

    def logits(self, sums: Array, heads: Array) -> Array:
        hidden = np.maximum(sums[:, len(self.sources) :], 0)
        return np.asarray(sums[np.arange(len(sums)), heads] + (hidden * self.output[heads]).sum(1))

    def save(self, folder: Path) -> None:
        table, output = self.table.astype(np.float16), self.output.astype(np.float16)
        np.savez_compressed(folder / _WEIGHTS_FILE, table=table, output=output)
        names = {"version": JUDGE_VERSION, "sources": self.sources, "features": [*self.features]}
        (folder / JUDGE_FILE).write_text(json.dumps(names, indent=0) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Judge:
        try:
            names = json.loads((folder / JUDGE_FILE).read_bytes())
            if names["version"] != JUDGE_VERSION:
                raise TasseoError(f"{folder}: this model is of another version of Tasseo.")
            sources, features = names["sources"], {e: n for n, e in enumerate(names["features"])}
            with np.load(folder / _WEIGHTS_FILE) as stored:
                table, output = (stored[each].astype(np.float32) for each in ("table", "output"))
            count, hidden = output.shape
            if count != len(sources) or table.shape != (len(features), count + hidden):
                raise ValueError("its weights do not fit its features")
            return cls(sources, features, table, output)
        except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
            problem = f"not a model from `tasseo train contracts`: {error}"
            raise TasseoError(f"{folder}: {problem}") from None


@cache
def default_judge() -> Judge:
    return Judge.load(DEFAULT_JUDGE)
