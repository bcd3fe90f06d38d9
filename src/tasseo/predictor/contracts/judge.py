"""A logistic model of the chance that a claim holds for every use that its class allows."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.predictor.network import DEFAULT_MODEL

JUDGE_VERSION = 1
JUDGE_FILE = "judge.json"
DEFAULT_JUDGE = DEFAULT_MODEL.with_name("contracts")


@dataclass(frozen=True)
class Judge:
    weights: dict[str, float]  # by feature, in log-odds

    def chance(self, features: Iterable[str]) -> float:
        return 0.5 + 0.5 * math.tanh(sum(self.weights.get(each, 0) for each in features) / 2)

    def save(self, folder: Path) -> None:
        stored = {"version": JUDGE_VERSION, "weights": self.weights}
        (folder / JUDGE_FILE).write_text(json.dumps(stored, indent=0) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Judge:
        try:
            stored = json.loads((folder / JUDGE_FILE).read_bytes())
            if stored["version"] != JUDGE_VERSION:
                raise TasseoError(f"{folder}: this model is of another version of Tasseo.")
            return cls({name: float(weight) for name, weight in stored["weights"].items()})
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            problem = f"not a model from `tasseo train contracts`: {error}"
            raise TasseoError(f"{folder}: {problem}") from None


@cache
def default_judge() -> Judge:
    return Judge.load(DEFAULT_JUDGE)
