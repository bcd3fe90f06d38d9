"""What the commands on the labelled corpus share."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import typer

CorpusFolder = Annotated[
    Path | None,
    typer.Option(
        "--corpus",
        metavar="DIR",
        help="The folder of the labelled corpus. [default: in Tasseo's cache]",
    ),
]
Split = Annotated[
    Literal["train", "validation", "test"], typer.Option(help="Which split of the corpus to use.")
]
Seed = Annotated[int, typer.Option(help="The random seed.")]
Workers = Annotated[
    int | None,
    typer.Option(min=1, help="The number of worker processes. [default: one for each core]"),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Run on the Dask cluster whose scheduler has this address."
    ),
]
Summary = Annotated[Literal["text", "json"], typer.Option("--format", help="The output format.")]


def print_summary(figures: Mapping[str, object], format: str) -> None:
    lines = "\n".join(f"{name}: {value}" for name, value in figures.items())
    print(json.dumps(figures) if format == "json" else lines)
