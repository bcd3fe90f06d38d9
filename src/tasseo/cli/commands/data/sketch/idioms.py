from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.lab.sketches.corpus import build_idiom_set


def command(
    projects: Annotated[
        list[Path], typer.Argument(help="Folders, jars or zips of Java source, one per project.")
    ],
    examples: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="Methods that come with examples, from which the member model learns what "
            "examples suggest: tasks that have a `reference`, or a .jsonl.xz corpus. May be "
            "repeated.",
        ),
    ] = None,
    hold_out: options.HoldOutOption = None,
    folder: options.FolderOption = None,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Build the Idioms set: what the short methods of some projects use of the JDK.

    \b
    Example:
      tasseo data sketch idioms repos/* jars/*-sources.jar
    """
    usages = build_idiom_set(projects, folder, examples or (), hold_out or ())
    sizes = {"methods": len(usages), "projects": len({each.project for each in usages})}
    print_rows([{"set": "idioms", **sizes}], style)
