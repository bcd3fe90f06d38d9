from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import Summary, print_summary


def command(
    sources: Annotated[list[Path], typer.Argument(help="Annotated Java files, or folders.")],
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: the bundled model.")
    ] = None,
    keep_comments: Annotated[
        bool, typer.Option("--keep-comments", help="Let the model read the Javadoc.")
    ] = False,
    format: Summary = "text",
) -> None:
    """Take away a library's @Nullable annotations, and count how many come back.

    Example: tasseo eval nullness guava/com/google/common/base
    """
    from tasseo.lab.nullness.evaluation import evaluate_nullness
    from tasseo.nullness.network import DEFAULT_MODEL

    print_summary(evaluate_nullness([*sources], model or DEFAULT_MODEL, keep_comments), format)
