from typing import Annotated

import typer

from tasseo.api.check import check
from tasseo.cli.options import Encoding, Format, InvariantsFile, NoSandbox, Output, ShowAll
from tasseo.cli.output import check_report_output, emit
from tasseo.cli.run_options import (
    Classpath,
    Exclude,
    Include,
    Inputs,
    Main,
    PathsAndCommand,
    Reveal,
    Timeout,
    clean_up_when_terminated,
    read_files,
    run_progress,
    split_command,
)
from tasseo.cli.terminal import print_error


def command(
    words: PathsAndCommand,
    invariants: InvariantsFile = None,
    inputs: Inputs = None,
    fuzz: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="Also run the program on this many generated standard inputs."
        ),
    ] = 0,
    seed: Annotated[int, typer.Option(metavar="N", help="The random seed for --fuzz.")] = 0,
    main: Main = None,
    classpath: Classpath = "",
    include: Include = None,
    exclude: Exclude = None,
    timeout: Timeout = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict",
            help="Also fail on broken invariants that are marked `incidental`, which describe "
            "the earlier runs rather than the code.",
        ),
    ] = False,
    update: Annotated[
        bool,
        typer.Option(
            "--update",
            help="Accept the current behaviour, and rewrite the --invariants file to match it.",
        ),
    ] = False,
    reveal: Reveal = False,
    format: Format = "text",
    output: Output = None,
    show_all: ShowAll = False,
    no_sandbox: NoSandbox = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Run a program, and check that its invariants hold.

    It checks the contracts that the source states, and those in the --invariants file. If there
    are none, it checks the predicted invariants.

    The exit status is 1 if an invariant is broken, and 2 if the command failed or nothing was
    checked.

    \b
    Example: tasseo check Walk.java --inputs inputs/ --fuzz 200
             tasseo check src/main/java --invariants saved.json -- mvn test
    """
    clean_up_when_terminated()
    paths, own_command = split_command(words)
    check_report_output(output, format, inputs, *read_files(paths, classpath), updates=invariants)
    with run_progress(own_command) as progress:
        report = check(
            paths,
            invariants,
            inputs=inputs,
            command=own_command,
            fuzz=fuzz,
            seed=seed,
            main=main,
            classpath=[classpath],
            include=include or (),
            exclude=exclude or (),
            timeout=timeout,
            strict=strict,
            update=update,
            reveal=reveal,
            sandbox=not no_sandbox,
            encoding=encoding,
            progress=progress,
        )
    emit(report, format, output, show_all, updates=invariants)
    for problem in report.problems or ():
        print_error(problem)
    if any(invariant.evidence == "refuted" for _, _, invariant in report.invariants()):
        raise typer.Exit(1)
    if report.problems:
        raise typer.Exit(2)
