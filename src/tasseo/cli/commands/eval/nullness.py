from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import Summary, print_summary


def command(
    sources: Annotated[
        list[Path], typer.Argument(help="Java files or folders that have @Nullable annotations.")
    ],
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder of the model to score. [default: the bundled model]"
        ),
    ] = None,
    keep_comments: Annotated[
        bool, typer.Option("--keep-comments", help="Let the model read the Javadoc.")
    ] = False,
    format: Summary = "text",
) -> None:
    """Remove a library's @Nullable annotations, and count how many the model restores.

    Example: tasseo eval nullness guava/com/google/common/base
    """
    from tasseo.lab.nullness.evaluation import evaluate_nullness
    from tasseo.nullness.network import DEFAULT_MODEL

    print_summary(evaluate_nullness([*sources], model or DEFAULT_MODEL, keep_comments), format)
