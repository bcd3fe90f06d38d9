from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.cli.terminal import progress_bar
from tasseo.lab.sketches.tasks import build_tasks


def command(
    sources: Annotated[
        list[Path] | None, typer.Argument(help="Java files, folders or .jsonl.xz corpora.")
    ] = None,
    hold_out: options.HoldOutOption = None,
    folder: options.FolderOption = None,
    seed: options.SeedOption = 0,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Make training tasks by running short methods, including Tasseo's own exercises.

    The methods run with your permissions, so give only sources that you trust.

    \b
    Example:
      tasseo data sketch tasks src/main/java --hold-out tasks.jsonl
    """
    with progress_bar("Running methods") as progress:
        path = build_tasks(sources or (), hold_out or (), folder, seed, progress)
    print_rows([{"tasks": path.read_bytes().count(b"\n"), "file": str(path)}], style)
