from typing import Annotated

import typer

from tasseo.api.mine import mine
from tasseo.cli.options import Encoding, Format, Output, ShowAll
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


def command(
    words: PathsAndCommand,
    inputs: Inputs = None,
    main: Main = None,
    classpath: Classpath = "",
    include: Include = None,
    exclude: Exclude = None,
    timeout: Timeout = None,
    max_samples: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Leave out any method or loop that one run reaches more than N times. "
            "[default: 10 million]",
        ),
    ] = None,
    write_dtrace: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Also save the recorded values for Daikon, in a .dtrace or .dtrace.gz file.",
        ),
    ] = None,
    reveal: Reveal = False,
    format: Format = "text",
    output: Output = None,
    show_all: ShowAll = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Run a program, and report the invariants that held on every run.

    \b
    Example: tasseo mine Walk.java --inputs inputs/
             tasseo mine src/main/java -- mvn test
             tasseo mine Walk.java Walk.dtrace.gz
    """
    clean_up_when_terminated()
    paths, own_command = split_command(words)
    check_report_output(output, format, inputs, write_dtrace, *read_files(paths, classpath))
    with run_progress(own_command) as progress:
        report = mine(
            paths,
            inputs=inputs,
            command=own_command,
            main=main,
            classpath=[classpath],
            include=include or (),
            exclude=exclude or (),
            timeout=timeout,
            max_samples=max_samples,
            write_dtrace=write_dtrace,
            reveal=reveal,
            encoding=encoding,
            progress=progress,
        )
    emit(report, format, output, show_all)
