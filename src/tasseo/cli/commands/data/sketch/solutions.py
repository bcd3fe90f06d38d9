from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.cli.terminal import progress_bar
from tasseo.lab.sketches.datasets import sizes_of
from tasseo.lab.sketches.solutions import build_solution_sets


def command(
    tasks: Annotated[list[Path], typer.Argument(help="JSON Lines files of tasks.")],
    hold_out: options.HoldOutOption = None,
    folder: options.FolderOption = None,
    runs: Annotated[int, typer.Option(min=1, help="How many times to search for each task.")] = 3,
    rounds: Annotated[
        int,
        typer.Option(
            min=1, help="The number of rounds in each search. One more round triples the work."
        ),
    ] = 2,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Build the Solutions and Synthesizer sets by running the synthesiser.

    If it is interrupted, run it again to resume.

    \b
    Example:
      tasseo data sketch solutions tasks.jsonl --hold-out tasks.jsonl --runs 2
    """
    with progress_bar("Searching") as progress:
        sets = build_solution_sets(tasks, hold_out or (), folder, runs, rounds, progress)
    print_rows([row for name, examples in sets.items() for row in sizes_of(name, examples)], style)
