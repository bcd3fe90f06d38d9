import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.api.testgen import DEFAULT_TIMEOUT, GeneratedTests, testgen
from tasseo.cli.options import Encoding, InvariantsFile, NoSandbox, Paths
from tasseo.cli.output import write
from tasseo.cli.run_options import Classpath, clean_up_when_terminated
from tasseo.cli.terminal import progress_bar
from tasseo.render.plain import inert
from tasseo.render.wording import counted

SUMMARY_VERSION = 1


def command(
    paths: Paths,
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="DIR", help="The folder to write the tests to."),
    ],
    reach: Annotated[
        int | None,
        typer.Option(metavar="LINE", min=1, help="Write just one test, which reaches this line."),
    ] = None,
    invariants: InvariantsFile = None,
    classpath: Classpath = "",
    seed: Annotated[int, typer.Option(help="The random seed for the generated calls.")] = 0,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for each method, on average.")
    ] = DEFAULT_TIMEOUT,
    no_sandbox: NoSandbox = False,
    encoding: Encoding = "utf-8",
    format: Annotated[
        Literal["text", "json"], typer.Option(help="The format of the summary.")
    ] = "text",
) -> None:
    """Write JUnit 5 tests that record what your code does.

    This runs your code in a sandbox. The exit status is 1 if a valid call crashes, hangs or breaks
    a contract. With --reach, it is 1 if the line was not reached.

    \b
    Example:
      tasseo testgen src/main/java -o src/test/java
      tasseo testgen Parser.java --reach 42 -o tests
    """
    clean_up_when_terminated()
    with progress_bar("Generating") as progress:
        generated = testgen(
            paths,
            output,
            invariants=invariants,
            reach=reach,
            seed=seed,
            timeout=timeout,
            classpath=[classpath],
            encoding=encoding,
            sandbox=not no_sandbox,
            progress=progress,
        )
    if format == "json":
        write(json.dumps({"version": SUMMARY_VERSION, **asdict(generated)}) + "\n")
    else:
        write("".join(f"{inert(line)}\n" for line in _summary(generated, reach)))
    if generated.reached is False or (generated.findings and reach is None):
        raise typer.Exit(1)


def _summary(generated: GeneratedTests, reach: int | None) -> list[str]:
    lines = []
    for finding in generated.findings:
        verb = {"crash": " throws", "assert": " throws", "law": ":"}.get(finding.kind, "")
        lines.append(f"{finding.path}:{finding.line}: {finding.method}{verb} {finding.message}")
        lines += [*(f"    {statement}" for statement in finding.reproducer), ""]
    if generated.reproducer is not None:
        lines += [f"Line {reach} is reached by:", *(f"    {s}" for s in generated.reproducer), ""]
    elif reach is not None:
        return [f"No input that was tried reaches line {reach}. It may be unreachable."]
    lines += [f"Wrote {path}" for path in generated.files]
    counts = counted(generated.tests, "passing test"), counted(len(generated.findings), "finding")
    return [*lines, f"{counts[0]}, {counts[1]}."]
