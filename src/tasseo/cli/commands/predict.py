import os
from pathlib import Path
from typing import Annotated

import typer

from tasseo.api.predict import Strategy, predict
from tasseo.cli.options import Encoding, Format, Output, Paths, ShowAll
from tasseo.cli.output import check_report_output, emit
from tasseo.cli.terminal import progress_bar


def command(
    paths: Paths,
    line: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="Predict only for the innermost loop or method around line N of a single file.",
        ),
    ] = None,
    model: Annotated[
        str,
        typer.Option(
            metavar="NAME|DIR",
            help="The model to use: `default`, `lm` for the bundled language model, or the "
            "folder of one that you trained.",
        ),
    ] = "default",
    strategy: Annotated[
        Strategy,
        typer.Option(
            help="With `scratchpad`, each prediction builds on those for the earlier points in "
            "the method. With `direct`, each stands alone."
        ),
    ] = "scratchpad",
    backward: Annotated[
        bool, typer.Option("--backward", help="Predict from the end of each method to its start.")
    ] = False,
    oracle: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Keep the invariants of this JSON report, such as one from `tasseo mine`, and "
            "predict only for the points that it lacks.",
        ),
    ] = None,
    prove: Annotated[
        bool, typer.Option("--prove", help="Also try to prove the predictions.")
    ] = False,
    format: Format = "text",
    output: Output = None,
    show_all: ShowAll = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Predict what is always true of Java code, without running it.

    Example: tasseo predict src/main/java
    """
    check_report_output(output, format, oracle, model)
    with progress_bar("Predicting") as progress:
        report = predict(
            paths,
            line=line,
            model=model,
            strategy=strategy,
            backward=backward,
            oracle=oracle,
            encoding=encoding,
            workers=os.cpu_count() or 1,
            progress=progress,
        )
    if prove:
        from tasseo.api import prove as proving  # Z3 is slow to load
        from tasseo.invariants.reporting import with_proofs

        # Left to make these guesses itself, the prover also looks for contracts of its own.
        is_plain = (line, model, strategy, oracle) == (None, "default", "scratchpad", None)
        is_plain &= not backward
        with progress_bar("Proving") as progress:
            proved = proving.prove(
                [file.path for file in report.files],
                invariants=None if is_plain else report,
                encoding=encoding,
                workers=os.cpu_count() or 1,
                progress=progress,
            )
        if is_plain:
            predicted = {file.path: file for file in report.files}
            proved.files = [with_proofs(predicted[file.path], file) for file in proved.files]
        report = proved
    emit(report, format, output, show_all)
