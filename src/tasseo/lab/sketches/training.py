"""The paper's five ways to train the sketch model."""

from dataclasses import replace
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.lab.sketches.datasets import (
    DataSet,
    has_data_set,
    part_of,
    read_data_set,
    vocabulary_of,
    work_folder,
)
from tasseo.lab.sketches.settings import SketchTraining
from tasseo.lab.sketches.usage import fit_usage
from tasseo.sketches.model import SKETCH_WEIGHTS


class Method(StrEnum):
    GITHUB = "github"
    SOLUTIONS = "solutions"
    SYNTHESIZER = "synthesizer"
    TRANSFER_SOL = "transfer-sol"
    TRANSFER_SYN = "transfer-syn"


# The method whose weights each starts from, and the data set that it trains on.
_RECIPES: dict[Method, tuple[Method | None, DataSet]] = {
    Method.GITHUB: (None, "github"),
    Method.SOLUTIONS: (None, "solutions"),
    Method.SYNTHESIZER: (None, "synthesizer"),
    Method.TRANSFER_SOL: (Method.GITHUB, "solutions"),
    Method.TRANSFER_SYN: (Method.GITHUB, "synthesizer"),
}


def train_sketch_model(
    method: Method = Method.TRANSFER_SYN,
    folder: Path | None = None,
    settings: SketchTraining | None = None,
    output: Path | None = None,
) -> Path:
    """Trains by one method, resuming any earlier run, and returns the model's folder.

    If the Solutions set is built, the folder also gets the usage model that guides a search.
    """
    folder = work_folder(folder)
    output = work_folder(output or folder / "model")
    weights = trained(method, folder, settings or SketchTraining())
    save(output / SKETCH_WEIGHTS, weights.read_bytes())
    if has_data_set(folder, "solutions"):
        fit_usage(folder).save(output)
    return output


def trained(method: Method, folder: Path, settings: SketchTraining) -> Path:
    """The best weights of a method, after whatever training its run in `folder` still lacks."""
    base, name = _RECIPES[method]
    examples, vocabulary = read_data_set(folder, name), vocabulary_of(folder)
    examples = [example for example in examples if example.split != "test"]
    for split in ("train", "validation"):
        if not part_of(examples, split):
            raise TasseoError(f"The {name} data set in {folder} has no {split} examples.")
    if not (find_spec("torch") and find_spec("scipy")):
        raise TasseoError("Training needs PyTorch and SciPy: pip install '.[lab,torch]'")
    from tasseo.lab.sketches.fitting import fit

    start = trained(base, folder, settings) if base else None
    if method is Method.GITHUB:
        settings = replace(settings, epochs=settings.github_epochs)
    elif base:
        settings = replace(settings, epochs=settings.transfer_epochs)
    return fit(examples, vocabulary, folder / "runs" / method, settings, start)
