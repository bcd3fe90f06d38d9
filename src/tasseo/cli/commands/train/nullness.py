from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import Seed, Summary, print_summary
from tasseo.cli.training_options import ModelFolder


def command(
    libraries: Annotated[
        list[Path], typer.Argument(help="Folders of annotated source, one for each library.")
    ],
    output: ModelFolder,
    validation: Annotated[
        list[Path],
        typer.Option(
            metavar="DIR",
            help="A held-out library on which to choose the threshold. May be repeated.",
        ),
    ],
    seed: Seed = 0,
    format: Summary = "text",
) -> None:
    """Train the nullness model on libraries that have @Nullable annotations.

    Example: tasseo train nullness spring-core truth --validation jsoup -o my-model
    """
    from tasseo.lab.nullness.training import train_nullness

    print_summary(train_nullness([*libraries], [*validation], output, seed), format)
