import time as clock
from typing import Annotated

import typer

from tasseo.api.infer import infer
from tasseo.cli.options import Encoding, Format, NoSandbox, Output, ShowAll
from tasseo.cli.output import check_report_output, emit
from tasseo.cli.run_options import (
    Classpath,
    PathsAndCommand,
    clean_up_when_terminated,
    read_files,
    run_progress,
    split_command,
)
from tasseo.cli.terminal import print_error


def command(
    words: PathsAndCommand,
    classpath: Classpath = "",
    time: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="The time limit. The default grows with the code, from 10 seconds for 200 "
            "lines to 120 for 5,000.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The random seed for the generated calls.")
    ] = 0,
    format: Format = "text",
    output: Output = None,
    show_all: ShowAll = False,
    no_sandbox: NoSandbox = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Find the contracts and the bugs of your code, without needing a test suite.

    This runs your code on generated calls, in a sandbox. Each contract that it shows is proved, or
    has survived a search for a counterexample. If you give a test command after --, contracts that
    your tests break are left out too.

    Ctrl-C prints what is known so far. The exit status is 1 if a bug was found.

    \b
    Example: tasseo infer src/main/java
             tasseo infer src/main/java --time 60 --format json -o contracts.json -- mvn test
    """
    started = clock.monotonic() - clock.process_time()  # loading Tasseo counts too
    clean_up_when_terminated()
    paths, own_command = split_command(words)
    check_report_output(output, format, *read_files(paths, classpath))
    with run_progress(own_command) as progress:
        report = infer(
            paths,
            classpath=[classpath],
            time=time,
            seed=seed,
            command=own_command,
            cache=True,
            sandbox=not no_sandbox,
            encoding=encoding,
            progress=progress,
            started=started,
        )
    emit(report, format, output, show_all)
    for problem in report.problems or ():
        print_error(problem)
    if report.findings:
        raise typer.Exit(1)
    if report.problems:
        raise typer.Exit(2)
