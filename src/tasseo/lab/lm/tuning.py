"""From a base model and labelled programs to a folder that `tasseo predict --model` takes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peft
import torch
from safetensors.torch import save_file

from tasseo.errors import TasseoError
from tasseo.files import drafting_folder
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.lm.fitting import fit
from tasseo.lab.lm.recipe import FineTuning
from tasseo.lab.lm.samples import write_samples
from tasseo.predictor.lm.runtime import ADAPTER_FILE, CausalModel, load_trainable
from tasseo.predictor.lm.settings import Settings, folder_of
from tasseo.predictor.lm.tokens import Tokenizer


def fine_tune(
    programs: Sequence[LabelledProgram], output: Path, tuning: FineTuning
) -> dict[str, object]:
    if tuning.start is None:
        model, before = _from_base(tuning, output)
    else:
        model, before = _from_tuned(folder_of(tuning.start), tuning.curriculum.context, output)
    output.mkdir(parents=True, exist_ok=True)
    curriculum = tuning.curriculum
    strategies = tuple(dict.fromkeys(curriculum.strategies + before.strategies))
    directions = tuple(dict.fromkeys(curriculum.directions + before.directions))
    samples, counts = write_samples(programs, Tokenizer(model.tokenizer), model.window, tuning)

    def save(tokens: int, is_snapshot: bool) -> None:
        in_all = None if before.tokens is None else before.tokens + tokens
        settings = Settings(before.base, curriculum.style, strategies, directions, in_all)
        _save(model, settings, output / f"after-{tokens}" if is_snapshot else output)

    return counts | fit(model, samples, tuning.schedule, save, tuning.snapshots)


def _from_base(tuning: FineTuning, output: Path) -> tuple[CausalModel, Settings]:
    is_local = Path(tuning.base).is_dir()
    base = str(Path(tuning.base).resolve()) if is_local else tuning.base
    if tuning.layers and not tuning.rank:
        raise TasseoError("--layers places an adapter, and with --rank 0 there is none.")
    if is_local and output.resolve() == Path(base):
        raise TasseoError(f"{output}: the model would overwrite its own base.")
    model = CausalModel.load(base, tuning.curriculum.context)
    torch.manual_seed(tuning.schedule.seed)
    if tuning.rank:
        model.network = _with_adapter(model.network, tuning.rank, tuning.layers)
    return model, Settings(base if tuning.rank else None, tokens=0)


def _from_tuned(folder: Path, context: int, output: Path) -> tuple[CausalModel, Settings]:
    settings = Settings.load(folder)
    if output.resolve() in (folder.resolve(), Path(settings.base or folder).resolve()):
        raise TasseoError(f"{output}: the model would overwrite the one that it starts from.")
    return load_trainable(folder, settings.base, context), settings


def _save(model: CausalModel, settings: Settings, output: Path) -> None:
    with drafting_folder(output) as draft:
        if settings.base:
            model.network.peft_config["default"].save_pretrained(draft)
            save_file(_adapter_weights(model.network), draft / ADAPTER_FILE)
        else:
            model.network.save_pretrained(draft)
            model.tokenizer.save_pretrained(draft)
        settings.save(draft)
    if not settings.base:
        # transformers would load an earlier run's adapter in place of these weights.
        for name in (ADAPTER_FILE, peft.utils.CONFIG_NAME):
            (output / name).unlink(missing_ok=True)


def _with_adapter(network: Any, rank: int, layers: int | None) -> Any:
    depth = network.config.num_hidden_layers
    left_alone = "|".join(map(str, range(depth - (layers or depth))))
    config = peft.LoraConfig(
        task_type="CAUSAL_LM",
        r=rank,
        lora_alpha=2 * rank,
        target_modules="all-linear",
        exclude_modules=rf"\D*\.({left_alone})\..*" if left_alone else None,
    )
    return peft.get_peft_model(network, config)


def _adapter_weights(network: Any) -> dict[str, Any]:
    """In half precision, which halves the file."""
    weights = peft.get_peft_model_state_dict(network, save_embedding_layers=False)
    return {name: values.half().contiguous() for name, values in weights.items()}
