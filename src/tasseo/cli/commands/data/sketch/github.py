from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.lab.sketches.datasets import sizes_of
from tasseo.lab.sketches.github import build_github_set


def command(
    repositories: Annotated[
        list[Path], typer.Argument(help="Folders of Java source, one for each repository.")
    ],
    hold_out: options.HoldOutOption = None,
    folder: options.FolderOption = None,
    seed: options.SeedOption = 0,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Build the GitHub set from the short static methods of some repositories.

    \b
    Example:
      tasseo data sketch github repos/* --hold-out tasks.jsonl
    """
    examples = build_github_set(repositories, hold_out or (), folder, seed)
    print_rows(sizes_of("github", examples), style)
