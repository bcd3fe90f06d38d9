"""Running a Hugging Face causal model: loading it, and greedy decoding in batches."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor

from tasseo.errors import TasseoError
from tasseo.predictor.lm.answers import CLOSING, Completion, is_closed, is_over
from tasseo.predictor.lm.grammar import Grammar
from tasseo.predictor.lm.settings import PINNED_REVISIONS, Settings
from tasseo.predictor.lm.writer import Progress

ADAPTER_FILE = "adapter_model.safetensors"
# About 35 claims. An answer that is longer has nearly always lost its way.
MAX_ANSWER_TOKENS = 384
# On a CPU, larger batches spend what they save on copying their keys and values.
CPU_BATCH, GPU_BATCH = 32, 64
# How many tokens are tried in place of one that the grammar refuses.
MAX_ALTERNATIVES = 256


class CausalModel:
    """A network with its tokenizer."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        self.network, self.tokenizer = network, tokenizer
        self.window: int = getattr(network.config, "max_position_embeddings", None) or 2**31
        self.size: int = sum(each.numel() for each in network.parameters())
        marks = tokenizer.encode("")
        self._start: list[int] = marks[:1] if marks[:1] == [tokenizer.bos_token_id] else []

    @classmethod
    def load(cls, name: str, context: int) -> CausalModel:
        """From the hub or a folder. Weights must be safetensors, and none of its code is run."""
        transformers.logging.disable_progress_bar()
        options = {"revision": PINNED_REVISIONS.get(name, "main"), "trust_remote_code": False}
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
            network = transformers.AutoModelForCausalLM.from_pretrained(
                name, use_safetensors=True, dtype=torch.float32, **options
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise TasseoError(f"{name}: cannot load this model: {_first_line(error)}") from None
        model = cls(network, tokenizer)
        if context > model.window:
            raise TasseoError(f"{name} reads {model.window} tokens, not a context of {context}.")
        return model

    def encode(self, text: str, is_first: bool = False) -> list[int]:
        """Cues and answers are encoded apart, so that training sees the tokens of decoding."""
        tokens: list[int] = self.tokenizer.encode(
            text, add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return self._start + tokens if is_first else tokens

    def decode(self, tokens: list[int]) -> str:
        text: str = self.tokenizer.decode(
            tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return text

    def count(self, text: str) -> int:
        return len(self.encode(text))

    @contextmanager
    def logits_only_at(self, positions: Any) -> Iterator[None]:
        """Narrows the output layer, a fifth of a small model's work, to these (row, column)s.

        Logits then have the shape (1, positions, vocabulary).
        """

        def select(layer: Any, inputs: tuple[Tensor, ...]) -> tuple[Tensor]:
            return (inputs[0][positions][None],)

        with self.network.get_output_embeddings().register_forward_pre_hook(select):
            yield

    def complete(
        self,
        scripts: Sequence[Sequence[str]],
        progress: Progress | None = None,
        grammars: Sequence[Sequence[Grammar]] | None = None,
    ) -> list[list[Completion]]:
        rows = [_Row(self, cues, grammars[n] if grammars else ()) for n, cues in enumerate(scripts)]
        waiting = sorted((row for row in rows if row.pending), key=lambda row: len(row.pending))
        is_on_gpu = torch.cuda.is_available()
        self.network.to("cuda" if is_on_gpu else "cpu").eval()
        size = GPU_BATCH if is_on_gpu else CPU_BATCH
        for start in range(0, len(waiting), size):
            with torch.inference_mode():
                self._decode(waiting[start : start + size])
            if progress:
                progress(min(start + size, len(waiting)), len(waiting))
        return [row.completions for row in rows]

    def _decode(self, rows: list[_Row]) -> None:
        """Rows move in step, whether each is writing or reading a cue, and leave when done.

        The keys and values are kept, so the code is read once for all the points of a route.
        """
        device, cache = self.network.device, None
        # transformers has renamed this within version 5, and ignores a name that it does not know.
        is_renamed = "cache" in inspect.signature(self.network.forward).parameters
        cache_name = "cache" if is_renamed else "past_key_values"
        mask = torch.zeros((len(rows), 0), dtype=torch.long, device=device)
        width = max(len(row.pending) for row in rows)
        while rows:
            taken = [row.take(width) for row in rows]
            tokens = torch.tensor([[0] * (width - len(each)) + each for each in taken])
            is_real = torch.tensor([[0] * (width - len(each)) + [1] * len(each) for each in taken])
            mask = torch.cat([mask, is_real.to(device)], dim=1)
            with self.logits_only_at((slice(None), -1)):
                output = self.network(
                    input_ids=tokens.to(device),
                    attention_mask=mask,
                    position_ids=(mask.cumsum(1) - 1).clamp(min=0)[:, -width:],
                    use_cache=True,
                    **{cache_name: cache},
                )
            cache = output[cache_name]
            for row, weights in zip(rows, output.logits[0].float().log_softmax(1), strict=True):
                if not row.pending:
                    token = row.choose(weights)
                    row.write(token, weights[token].item())
            staying = [place for place, row in enumerate(rows) if row.pending]
            if 0 < len(staying) < len(rows):
                cache.reorder_cache(torch.tensor(staying, device=device))
            rows, mask = [rows[place] for place in staying], mask[staying]
            width = min((len(row.pending) for row in rows), default=0)


@dataclass
class _Row:
    """One script in a batch. It is done when no token is `pending`, which is to say unread."""

    model: CausalModel
    cues: Sequence[str]
    grammars: Sequence[Grammar]  # one for each cue, or none
    pending: list[int] = field(default_factory=list)
    _turn: int = 0
    _length: int = 0
    _is_astray: bool = False  # the line has left the grammar, and no token can bring it back
    _written: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.completions = [Completion() for _ in self.cues]
        self._queue(self.model.encode(self.cues[0], is_first=True))

    def take(self, count: int) -> list[int]:
        taken, self.pending = self.pending[:count], self.pending[count:]
        return taken

    def choose(self, weights: Tensor) -> int:
        """The likeliest token that the grammar allows, or failing that the likeliest."""
        likeliest = int(weights.argmax())
        if not self.grammars or self._is_astray or self._is_allowed(likeliest):
            return likeliest
        others = weights.topk(min(MAX_ALTERNATIVES, len(weights))).indices.tolist()
        allowed = next(filter(self._is_allowed, others), None)
        self._is_astray = allowed is None
        return likeliest if allowed is None else allowed

    def _is_allowed(self, token: int) -> bool:
        last = self._written[-1:]  # some tokenizers spell a token by what it follows
        piece = self.model.decode([*last, token])[len(self.model.decode(last)) :]
        return self.grammars[self._turn].allows(self.completions[self._turn], piece)

    def write(self, token: int, weight: float) -> None:
        completion = self.completions[self._turn]
        is_end = token == self.model.tokenizer.eos_token_id
        self._written.append(token)
        completion.text = self.model.decode(self._written) + ("\n" if is_end else "")
        self._is_astray &= not completion.text.endswith("\n")
        completion.tokens.append((len(completion.text), weight))
        if not (is_end or is_over(completion.text) or len(self._written) >= MAX_ANSWER_TOKENS):
            self._queue([token])
        elif self._turn + 1 < len(self.cues):
            self._turn, self._written, self._is_astray = self._turn + 1, [], False
            line_end = "" if completion.text.endswith("\n") and not is_end else "\n"
            closing = "" if is_closed(completion.text) else line_end + CLOSING
            last = [] if is_end else [token]
            self._queue(last + self.model.encode(closing + self.cues[self._turn]))

    def _queue(self, tokens: list[int]) -> None:
        """Past the model's window nothing is read, and so the answers stay unclosed."""
        self._length += len(tokens)
        self.pending = tokens if self._length <= self.model.window else []


def load_tuned(folder: Path, settings: Settings) -> CausalModel:
    """The model in a folder, or its base with the folder's adapter merged in."""
    if settings.base is None:
        return CausalModel.load(str(folder), settings.style.context)
    if not (folder / ADAPTER_FILE).is_file():  # peft would fall back on a pickle, or on the hub
        raise TasseoError(f"{folder}: there is no {ADAPTER_FILE}.")
    import peft

    base = CausalModel.load(settings.base, settings.style.context)
    try:
        adapted = peft.PeftModel.from_pretrained(base.network, str(folder))
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        problem = f"the adapter does not fit {settings.base}: {_first_line(error)}"
        raise TasseoError(f"{folder}: {problem}") from None
    return CausalModel(adapted.merge_and_unload(), base.tokenizer)


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
