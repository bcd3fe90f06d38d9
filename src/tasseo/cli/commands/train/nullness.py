from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import Summary, print_summary


def command(
    libraries: Annotated[
        list[Path], typer.Argument(help="Folders of annotated source, one for each library.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", help="The folder for the model.")],
    validation: Annotated[
        list[Path],
        typer.Option(metavar="DIR", help="A library that chooses the threshold. May be repeated."),
    ],
    seed: int = 0,
    format: Summary = "text",
) -> None:
    """Train the nullness model on libraries that have @Nullable annotations.

    Example: tasseo train nullness spring-core truth --validation jsoup -o my-model
    """
    from tasseo.lab.nullness.training import train_nullness

    print_summary(train_nullness([*libraries], [*validation], output, seed), format)
