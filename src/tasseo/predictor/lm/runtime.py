"""Running a Hugging Face causal model: loading it, with or without an adapter."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor, nn

from tasseo.errors import TasseoError
from tasseo.predictor.lm.answers import Completion
from tasseo.predictor.lm.decoding import STRIDE, decode
from tasseo.predictor.lm.settings import PINNED_REVISIONS, Settings
from tasseo.predictor.lm.tokens import Tokenizer
from tasseo.predictor.lm.writer import Progress, Turn

ADAPTER_FILE = "adapter_model.safetensors"


class CausalModel(Tokenizer):
    """A network with its tokenizer."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        super().__init__(tokenizer)
        self.network = network
        self.window: int = getattr(network.config, "max_position_embeddings", None) or 2**31
        self.size: int = sum(each.numel() for each in network.parameters())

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
        # cuDNN plans anew for every shape of attention, and no two batches have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
        model = cls(network, tokenizer)
        if context > model.window:
            raise TasseoError(f"{name} reads {model.window} tokens, not a context of {context}.")
        return model

    def complete(
        self, scripts: Sequence[Sequence[Turn]], progress: Progress | None = None
    ) -> list[list[Completion]]:
        return decode(self.network, self, self.window, scripts, progress)

    def for_decoding(self) -> CausalModel:
        """On the GPU if there is one, and in bfloat16 where that is quicker."""
        is_on_gpu = torch.cuda.is_available()
        self.network.to("cuda" if is_on_gpu else "cpu").eval()
        if torch.cuda.is_bf16_supported() if is_on_gpu else cpu_has_bfloat16():
            for weights in self.network.parameters():  # but not the buffers, which hold angles
                weights.data = weights.data.bfloat16()
            if not is_on_gpu:
                replace_linear_layers(self.network, _Prepacked)
        return self


def cpu_has_bfloat16() -> bool:
    """Whether it has AVX-512's instructions for it, and so those for 8-bit integers too."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def replace_linear_layers(network: Any, replacement: Callable[[nn.Linear], nn.Module]) -> None:
    for parent in list(network.modules()):
        for name, layer in parent.named_children():
            if isinstance(layer, nn.Linear):
                setattr(parent, name, replacement(layer))


class _Prepacked(nn.Module):  # type: ignore[misc]
    """A linear layer in oneDNN's own layout, into which PyTorch would copy it on every step."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), STRIDE)
        self.bias = layer.bias

    def forward(self, inputs: Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self._weight, self.bias, "none", [], "")


def load_tuned(folder: Path, settings: Settings) -> CausalModel:
    """The model in a folder, or its base with the folder's adapter merged in."""
    model = load_trainable(folder, settings.base, settings.style.context)
    network = model.network.merge_and_unload() if settings.base else model.network
    return CausalModel(network, model.tokenizer).for_decoding()


def load_trainable(folder: Path, base: str | None, context: int) -> CausalModel:
    if base is None:
        return CausalModel.load(str(folder), context)
    if not (folder / ADAPTER_FILE).is_file():  # peft would fall back on a pickle, or on the hub
        raise TasseoError(f"{folder}: there is no {ADAPTER_FILE}.")
    import peft

    model = CausalModel.load(base, context)
    try:
        model.network = peft.PeftModel.from_pretrained(
            model.network, str(folder), is_trainable=True, torch_device="cpu"
        )
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        problem = f"the adapter does not fit {base}: {_first_line(error)}"
        raise TasseoError(f"{folder}: {problem}") from None
    return model


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
