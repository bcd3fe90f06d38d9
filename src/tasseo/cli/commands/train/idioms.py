from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.lab.sketches.members import train_member_model


def command(
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="The folder to save the model in.")
    ] = None,
    folder: options.FolderOption = None,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Train the member model and mine idioms, from what `tasseo data sketch idioms` built.

    It prints the model's scores on held-out projects.

    \b
    Example:
      tasseo train idioms -o my-model
    """
    print_rows(train_member_model(folder, output), style)
