import os
from typing import Annotated

import typer

from tasseo.api.prove import DEFAULT_TIMEOUT, prove
from tasseo.cli.options import Encoding, Format, InvariantsFile, Output, Paths, ShowAll
from tasseo.cli.output import check_report_output, emit
from tasseo.cli.terminal import progress_bar


def command(
    paths: Paths,
    invariants: InvariantsFile = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The solver's time limit for each method.")
    ] = DEFAULT_TIMEOUT,
    cache: Annotated[
        bool, typer.Option(help="Reuse earlier proofs where the code has not changed.")
    ] = True,
    encoding: Encoding = "utf-8",
    format: Format = "text",
    output: Output = None,
    show_all: ShowAll = False,
) -> None:
    """Prove invariants with the Z3 solver, without running the program.

    Without --invariants, it finds the invariants to prove by itself.

    A proved invariant holds on every execution, taking into account integer overflow, aliasing and
    exceptions. An invariant that cannot be proved keeps the evidence that it had. To make one a
    precondition, give it "assume": true in the --invariants file.

    \b
    Example:
      tasseo prove Search.java
      tasseo prove src/ --invariants contracts.json --format json
    """
    check_report_output(output, format, updates=invariants)
    with progress_bar("Proving") as progress:
        report = prove(
            paths,
            invariants,
            timeout=timeout,
            encoding=encoding,
            workers=os.cpu_count() or 1,
            cache=cache,
            progress=progress,
        )
    emit(report, format, output, show_all, invariants)
