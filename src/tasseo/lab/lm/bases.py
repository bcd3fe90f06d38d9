"""Small base models, pre-trained on Java, for experiments that a larger one makes too slow."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
import torch
import transformers

from tasseo.errors import TasseoError
from tasseo.files import drafting_folder
from tasseo.lab.lm.batches import Sample, Schedule
from tasseo.lab.lm.fitting import fit
from tasseo.predictor.lm.answers import OPENING, write_answer
from tasseo.predictor.lm.prompts import DIRECTIVE
from tasseo.predictor.lm.runtime import CausalModel
from tasseo.predictor.lm.settings import Style

# With more, the embeddings would be most of a model of this size.
VOCABULARY = 4096
END_OF_FILE = "<|end|>"
# The words of the prompts, which Java lacks and which should have tokens of their own.
_FORMAT = (
    f"{DIRECTIVE}A.check_A_f.ENTER() A.f.EXIT()\n{OPENING}\n{write_answer([], Style())}\n"
    "a[] elements one of { 0 }\nsize(a[]) == orig(n)\na has only one value\n"
)


def pretrain(
    texts: Sequence[str],
    output: Path,
    shape: tuple[int, int, int] | Path,
    schedule: Schedule,
    context: int,
) -> dict[str, object]:
    transformers.logging.disable_progress_bar()
    config = _config(shape, context)
    output.mkdir(parents=True, exist_ok=True)
    tokenizer = _tokenizer(texts, config.vocab_size)
    config.vocab_size, config.pad_token_id = len(tokenizer), None
    config.bos_token_id = config.eos_token_id = tokenizer.eos_token_id
    torch.manual_seed(schedule.seed)
    model = CausalModel(transformers.AutoModelForCausalLM.from_config(config), tokenizer)
    stream = [token for text in texts for token in (*model.encode(text), tokenizer.eos_token_id)]
    length = min(context, model.window)
    pieces = [stream[start : start + length] for start in range(0, len(stream) - 1, length)]
    samples = [Sample(np.array(piece), np.arange(len(piece)) > 0) for piece in pieces]

    def save(tokens: int, is_snapshot: bool) -> None:
        with drafting_folder(output) as draft:
            model.network.save_pretrained(draft)
            tokenizer.save_pretrained(draft)

    return {"files": len(texts), "parameters": model.size} | fit(model, samples, schedule, save)


def _config(shape: tuple[int, int, int] | Path, context: int) -> Any:
    if isinstance(shape, Path):
        try:
            return transformers.AutoConfig.from_pretrained(shape, trust_remote_code=False)
        except (OSError, ValueError, TypeError) as error:
            raise TasseoError(f"{shape}: not a model's configuration: {error}") from None
    width, layers, heads = shape
    return transformers.LlamaConfig(
        vocab_size=VOCABULARY,
        hidden_size=width,
        intermediate_size=3 * width,
        num_hidden_layers=layers,
        num_attention_heads=heads,
        max_position_embeddings=2 * context,  # since answers may run past the context
        tie_word_embeddings=True,
    )


def _tokenizer(texts: Sequence[str], size: int) -> Any:
    """Byte-level pair encoding, so that no text is unknown to it."""
    splitter = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    encoder = tokenizers.Tokenizer(tokenizers.models.BPE())
    encoder.pre_tokenizer, encoder.decoder = splitter, tokenizers.decoders.ByteLevel()
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=[END_OF_FILE],
        initial_alphabet=splitter.alphabet(),
        show_progress=False,
    )
    encoder.train_from_iterator((text + _FORMAT for text in texts), trainer)
    return transformers.PreTrainedTokenizerFast(tokenizer_object=encoder, eos_token=END_OF_FILE)
