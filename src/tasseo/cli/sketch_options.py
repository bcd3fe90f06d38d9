"""The options, and the way of printing, that the sketch model's commands share."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tasseo.render.plain import inert


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="The output format.")]
ModelOption = Annotated[
    Path | None,
    typer.Option(
        help="Use the model in this folder, which `tasseo train sketch` wrote. [default: "
        "the bundled model]"
    ),
]
FolderOption = Annotated[
    Path | None,
    typer.Option(help="The folder for data sets and training runs. [default: in Tasseo's cache]"),
]
HoldOutOption = Annotated[
    list[Path] | None,
    typer.Option(
        help="Keep the tasks in this file out of training, except those whose split is "
        "`train`. May be repeated."
    ),
]
SeedOption = Annotated[int, typer.Option(min=0, help="The random seed.")]
EpochsOption = Annotated[
    int,
    typer.Option(
        min=1,
        help="The number of epochs when training from scratch on the Solutions or Synthesizer set.",
    ),
]
GithubEpochsOption = Annotated[
    int, typer.Option(min=1, help="The number of epochs on the GitHub set.")
]
TransferEpochsOption = Annotated[
    int, typer.Option(min=1, help="The number of fine-tuning epochs after those on the GitHub set.")
]
WidthOption = Annotated[int, typer.Option(min=1, help="The number of units in each LSTM layer.")]


def print_rows(rows: Sequence[Mapping[str, object]], style: Format) -> None:
    """Prints records with the same keys as a Markdown table, or as JSON."""
    if style is Format.JSON:
        print(json.dumps({"version": 1, "rows": rows}))
        return
    lines = [list(rows[0]), *([inert(str(value)) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        cells = (cell.ljust(width) for cell, width in zip(line, widths, strict=True))
        print(f"| {' | '.join(cells)} |")
