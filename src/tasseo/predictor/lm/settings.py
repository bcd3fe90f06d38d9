"""What a language model's folder says of itself: its base, and the prompts that it has learnt."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS, Kind
from tasseo.predictor.network import LANGUAGE_MODEL

SETTINGS_VERSION = 1
SETTINGS_FILE = "lm.json"
DEFAULT_BASE = "HuggingFaceTB/SmolLM2-135M"
# An adapter fits only the weights that it was trained on, and a name on the hub may move on.
PINNED_REVISIONS = {DEFAULT_BASE: "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"}
# With fewer tokens, not even a short method fits beside its answer.
MIN_CONTEXT = 256

Strategy = Literal["direct", "scratchpad", "oracle"]
Direction = Literal["forward", "backward"]


@dataclass(frozen=True)
class Style:
    """How prompts and answers are written. A model must be asked in the style that it learnt."""

    # Tokens to plan for: at most half for points and answers, and the rest for code.
    context: int = 1024
    is_compact: bool = False  # leave out empty sections, and code that the points do not need
    order: tuple[Kind, ...] = KINDS  # of an answer's sections

    def __post_init__(self) -> None:
        if self.context < MIN_CONTEXT:
            raise TasseoError(f"The context must be at least {MIN_CONTEXT} tokens.")
        if sorted(self.order) != sorted(KINDS):
            raise TasseoError(
                f"The order of the sections must name each of the {len(KINDS)} kinds once."
            )


@dataclass(frozen=True)
class Settings:
    base: str | None  # a name on the hub, or a folder; None if all the weights are in this one
    style: Style = Style()
    strategies: tuple[Strategy, ...] = ()  # those that it was trained on
    directions: tuple[Direction, ...] = ()
    tokens: int | None = None  # that it has been trained on, if the folder says

    @property
    def is_zero_shot(self) -> bool:
        return not self.strategies

    def save(self, folder: Path) -> None:
        stored = {"version": SETTINGS_VERSION, **asdict(self)}
        (folder / SETTINGS_FILE).write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Settings:
        from pydantic import TypeAdapter, ValidationError

        problem = f"{folder}: not a model from `tasseo train lm`"
        try:
            stored = json.loads((folder / SETTINGS_FILE).read_bytes())
            if stored["version"] != SETTINGS_VERSION:
                raise TasseoError(f"{folder}: this model is of another version of Tasseo.")
            order = stored.get("style", {}).get("order", [])
            order += [kind for kind in KINDS if kind not in order]  # those newer than the model
            return TypeAdapter(cls).validate_python(stored)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise TasseoError(f"{problem}: {place}: {first['msg']}.") from None
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise TasseoError(f"{problem}: {error}") from None


def folder_of(model: Path) -> Path:
    return LANGUAGE_MODEL if str(model) == "lm" else model


def require_libraries() -> None:
    missing = [
        name for name in ("torch", "transformers", "peft", "accelerate") if not find_spec(name)
    ]
    if missing:
        raise TasseoError(
            f"A language model needs {', '.join(missing)}. "
            "In Tasseo's folder, run: pip install '.[lm]'"
        )
