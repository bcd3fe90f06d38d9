"""The sketch model at inference: a two-layer LSTM over tokens, in NumPy."""

import json
import math
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tasseo.errors import TasseoError
from tasseo.files import drafting
from tasseo.sketches.vocabulary import Vocabulary

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent.parent / "models" / "sketches"
SKETCH_WEIGHTS = "sketches.npz"

# Hints are hashed into this many embeddings, so a new kind of hint needs no new vocabulary.
HINT_BUCKETS = 4096

_STRIP_ROWS = 16

Floats = NDArray[np.float32]


def hint_bucket(hint: str) -> int:
    return zlib.crc32(hint.encode()) % HINT_BUCKETS


def save_weights(path: Path, about: Mapping[str, object], arrays: Mapping[str, Floats]) -> None:
    """Writes arrays at half precision, beside a JSON description of them."""
    halves = {name: array.astype(np.float16) for name, array in arrays.items()}
    description = np.array(json.dumps({"version": FORMAT_VERSION, **about}))
    with drafting(path) as draft:
        np.savez(draft, allow_pickle=False, about=description, **halves)


def load_weights(path: Path) -> tuple[dict[str, list[str]], dict[str, Floats]]:
    try:
        with path.open("rb") as file, np.load(file) as archive:
            about = json.loads(archive["about"].item())
            arrays = {name: archive[name].astype(np.float32) for name in archive if name != "about"}
    except FileNotFoundError:
        raise TasseoError(f"There is no model {path}. `tasseo train sketch` makes one.") from None
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
        raise TasseoError(f"{path} is damaged, or is not a sketch model.") from None
    if (version := about.pop("version", None)) != FORMAT_VERSION:
        raise TasseoError(f"{path} has format {version}, and this Tasseo reads {FORMAT_VERSION}.")
    return about, arrays


@dataclass(frozen=True)
class Memory:
    """What the LSTM remembers of a batch of unfinished sketches for one signature."""

    context: Floats  # (4 * hidden,): the first layer's input from the signature and the hints
    hidden: Floats  # (layers, batch, hidden)
    cells: Floats  # (layers, batch, hidden)

    def select(self, rows: Sequence[int]) -> "Memory":
        return Memory(self.context, self.hidden[:, rows], self.cells[:, rows])


class SketchModel:
    """Reads the previous token, the signature and any hints; scores the next token.

    The arrays are named and laid out as PyTorch's `nn.LSTM` has them.
    """

    def __init__(self, vocabulary: Vocabulary, arrays: Mapping[str, Floats]) -> None:
        self.vocabulary = vocabulary
        self._arrays = arrays
        self._layers = sum(name.startswith("lstm.weight_hh") for name in arrays)
        embeddings, inputs = arrays["tokens.weight"], arrays["lstm.weight_ih_l0"]
        width = embeddings.shape[1]
        # The first layer's input is a sum of a part per token and a part per signature.
        self._token_inputs = embeddings @ inputs[:, :width].T
        self._context_inputs = inputs[:, width:]

    @classmethod
    def load(cls, folder: Path | None = None) -> "SketchModel":
        about, arrays = load_weights((folder or BUNDLED) / SKETCH_WEIGHTS)
        return cls(Vocabulary(tuple(about["tokens"])), arrays)

    def start(self, signature: Sequence[str], hints: Sequence[str] = ()) -> Memory:
        """The memory of one empty sketch. Its first input is `<End>`."""
        slots = self._arrays["tokens.weight"][self.vocabulary.encode_signature(signature)]
        hinted = self._arrays["hints.weight"][[hint_bucket(hint) for hint in hints]].sum(axis=0)
        context = self._context_inputs @ np.concatenate([slots.ravel(), hinted])
        blank = np.zeros((self._layers, 1, len(context) // 4), np.float32)
        return Memory(context, blank, blank)

    def step(self, memory: Memory, previous: Sequence[int]) -> tuple[Floats, Memory]:
        """The log-probabilities (batch, vocabulary) of the next tokens, and the new memory."""
        arrays = self._arrays
        hidden, cells = np.empty_like(memory.hidden), np.empty_like(memory.cells)
        for layer in range(self._layers):
            if layer == 0:
                gates = self._token_inputs[list(previous)] + memory.context
            else:
                gates = _times(hidden[layer - 1], arrays[f"lstm.weight_ih_l{layer}"])
            gates += _times(memory.hidden[layer], arrays[f"lstm.weight_hh_l{layer}"])
            gates += arrays[f"lstm.bias_ih_l{layer}"] + arrays[f"lstm.bias_hh_l{layer}"]
            input_, forget, cell, output = np.split(gates, 4, axis=1)
            cells[layer] = sigmoid(forget) * memory.cells[layer] + sigmoid(input_) * np.tanh(cell)
            hidden[layer] = sigmoid(output) * np.tanh(cells[layer])
        scores = hidden[-1] @ arrays["output.weight"].T + arrays["output.bias"]
        scores -= scores.max(axis=1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return scores, Memory(memory.context, hidden, cells)


def _times(batch: Floats, weights: Floats) -> Floats:
    """`batch @ weights.T`, in strips so small that BLAS neither copies them nor wakes threads.

    For the few rows of a decoder's batch, that is three to ten times as fast as one product.
    """
    strips = weights.reshape(-1, math.gcd(len(weights), _STRIP_ROWS), weights.shape[1])
    return (batch @ strips.mT).transpose(1, 0, 2).reshape(len(batch), -1)


def sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))  # unlike 1 / (1 + exp), never overflows
