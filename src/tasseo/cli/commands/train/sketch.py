from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.lab.sketches.settings import SketchTraining
from tasseo.lab.sketches.training import Method, train_sketch_model


def command(
    method: Annotated[
        Method, typer.Option(help="Which data sets to train on.")
    ] = Method.TRANSFER_SYN,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="The folder to save the model in.")
    ] = None,
    folder: options.FolderOption = None,
    epochs: options.EpochsOption = SketchTraining.epochs,
    github_epochs: options.GithubEpochsOption = SketchTraining.github_epochs,
    transfer_epochs: options.TransferEpochsOption = SketchTraining.transfer_epochs,
    width: options.WidthOption = SketchTraining.width,
    seed: options.SeedOption = SketchTraining.seed,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Train the sketch model on the sets that `tasseo data sketch` built.

    If it is interrupted, run it again to resume.

    \b
    Example:
      tasseo train sketch --github-epochs 12 --transfer-epochs 5 -o my-model
    """
    settings = SketchTraining(epochs, github_epochs, transfer_epochs, width, seed)
    model = train_sketch_model(method, folder, settings, output)
    print_rows([{"method": method, "model": str(model)}], style)
