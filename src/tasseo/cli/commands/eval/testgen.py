import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.cli.lab_options import Summary
from tasseo.cli.terminal import progress_bar


def command(
    methods: Annotated[
        Path, typer.Argument(help="The folder that holds mbjp.jsonl.xz and humaneval-x.jsonl.xz.")
    ],
    jars: Annotated[
        Path,
        typer.Option(
            metavar="DIR",
            help="The folder with the jars of JUnit's console launcher and of JaCoCo's agent "
            "and CLI.",
        ),
    ],
    split: Annotated[
        Literal["validation", "test"], typer.Option(help="Which split of the methods to use.")
    ] = "test",
    count: Annotated[int, typer.Option(min=1, help="How many methods to generate tests for.")] = 60,
    format: Summary = "text",
) -> None:
    """Measure the branch coverage of generated tests.

    Example: tasseo eval testgen data/methods --jars lib --split validation
    """
    import yaml

    from tasseo.lab.proofs.coverage import evaluate_testgen

    with progress_bar("Generating") as progress:
        summary = evaluate_testgen(methods, jars, split, count, progress)
    print(json.dumps(summary) if format == "json" else yaml.safe_dump(summary, sort_keys=False))
