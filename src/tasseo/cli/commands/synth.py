import json
import textwrap
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import typer

from tasseo.api.synth import DEFAULT_TIMEOUT, GuideName, files_read, synth, task_of
from tasseo.api.views import render_report
from tasseo.cli.output import write
from tasseo.cli.sketch_options import Format, FormatOption, ModelOption
from tasseo.cli.terminal import print_note, progress_bar
from tasseo.errors import TasseoError
from tasseo.files import check_generated, check_output, save_generated
from tasseo.render.plain import inert
from tasseo.synthesis.result import Synthesis

_WHY_STOPPED = {
    "timeout": "The search ran out of time. A longer --timeout, a --constant or --class that the "
    "method needs, or a few small examples may help.",
    "solved": "What the search found did not pass again once compiled. Does a class that it "
    "calls keep state, or give random results?",
    "memory": "The search ran out of memory. Smaller examples may help.",
}


def command(
    task: Annotated[
        str,
        typer.Argument(
            metavar="SIGNATURE|TASK_FILE", help="A method header, or a JSON or YAML file."
        ),
    ],
    examples: Annotated[
        list[str] | None,
        typer.Option("-e", "--example", metavar="'ARGS -> RESULT'", help="An example. Repeat it."),
    ] = None,
    constants: Annotated[
        list[str] | None,
        typer.Option("--constant", metavar="VALUE", help="A number or text that the method needs."),
    ] = None,
    classes: Annotated[
        list[str] | None,
        typer.Option("--class", metavar="NAME", help="A class whose members the method may use."),
    ] = None,
    classpath: Annotated[
        list[str] | None, typer.Option(metavar="CP", help="Where your own classes and jars are.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="When to give up.")
    ] = DEFAULT_TIMEOUT,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed repeats a run.")] = 0,
    guide: Annotated[GuideName, typer.Option(help="What steers the search.")] = "model",
    model: ModelOption = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Also show the method's invariants, proved if possible."),
    ] = False,
    tests: Annotated[
        bool, typer.Option("--tests", help="Also write the examples as a JUnit 5 class.")
    ] = False,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Append solutions and partial successes as JSON Lines."),
    ] = None,
    style: FormatOption = Format.TEXT,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="PATH", help="Write to this file, or into this folder."
        ),
    ] = None,
) -> None:
    """Write a Java method from examples.

    Values are JSON, or Java expressions for other objects. For a void method, the result is what
    its argument becomes. The status is 1 if no method passes every example.

    \b
    Example:
      tasseo synth 'int countLong(String[] words, int min)' \\
        -e '["cup"], 5 -> 0' -e '["tea", "leaf", "saucer"], 4 -> 2' \\
        -e '["a", "teapot"], 2 -> 1' -e '["ab", "cd", "ef"], 2 -> 3'
    """
    whole = task_of(task, examples or []).extended(
        constants=map(_constant, constants or ()), classes=classes or (), classpath=classpath or ()
    )
    java_files = _java_files(output, tests) if output and style is Format.TEXT else []
    _check_outputs(java_files, None if java_files else output, log, files_read(task, whole))
    with progress_bar("Searching") as advance:
        result = synth(
            whole,
            timeout=timeout,
            seed=seed,
            guide=guide,
            model=model,
            explain=explain,
            log=log,
            progress=lambda seconds, passed: advance(seconds, timeout),
        )
    invariants = render_report(result.invariants, style.value) if result.invariants else None
    if style is Format.JSON:
        record = result.to_json() | ({"tests": result.tests} if tests else {})
        record |= {"invariants": json.loads(invariants)} if invariants else {}
        _write(json.dumps(record, indent=2) + "\n", output)
    elif result.source and not java_files:
        _write(result.source + ("\n" + result.tests if tests else ""), None)
    elif result.source and result.solved:
        for path, code in zip(java_files, (result.source, result.tests), strict=False):
            save_generated(path, code)
    if invariants and style is Format.TEXT:
        _write("\n" + invariants, None)
    print_note(_notes(result))
    if not result.solved:
        raise typer.Exit(1)


def _constant(text: str) -> Any:
    try:
        value = json.loads(text)
    except ValueError:
        return text
    return value if isinstance(value, str | int | float) else text


def _java_files(output: Path, tests: bool) -> list[Path]:
    """Where the solution goes, and then its tests."""
    if output.is_dir() or not (output.suffix or output.exists()):
        output /= "Solution.java"
    return [output, output.with_name("SolutionTest.java")] if tests else [output]


def _check_outputs(
    java: list[Path], report: Path | None, log: Path | None, inputs: list[str | PathLike[str]]
) -> None:
    """Refuses, before the search, any output that would take the place of something else."""
    others = [path for path in (report, log) if path]
    for path in java:
        check_generated(path)
    for path in others:
        check_output(path, inputs)
    places = [path.resolve() for path in java + others]
    if twice := next((place for place in places if places.count(place) > 1), None):
        raise TasseoError(f"{twice}: two outputs cannot share one file.")


def _write(text: str, output: Path | None) -> None:
    write(text if output else inert(text), output)


def _notes(result: Synthesis) -> str:
    """What is said beside the code: how it did, and what the user might do next."""
    if not result.solved:
        lines = [f"No solution in {result.seconds:.1f} s. {_WHY_STOPPED.get(result.stop, '')}"]
        if result.source:
            lines.append(
                f"The best method found passes {result.passed} of {result.examples} examples:"
            )
        for failure in result.failures:
            lines += [
                f"  example {failure.number}: {failure.example}",
                f"    but got: {failure.actual}",
            ]
        return "\n".join(lines)
    count = "the example" if result.examples == 1 else f"all {result.examples} examples"
    lines = [f"Compiled, and passes {count} ({result.seconds:.1f} s)."]
    if result.stop != "solved":
        lines.append(
            "The search was still looking for something simpler, so this method may fit the "
            "examples only by chance. More examples or a longer --timeout would tell."
        )
    if doubt := result.ambiguity:
        lines += [
            "The examples also fit this method:",
            textwrap.indent(doubt.other_method.rstrip(), "    "),
            "The two differ on this input. Add it as an example, with the result that you mean:",
            f"    {doubt.arguments} -> {doubt.result}    (the method shown)",
            f"    {doubt.arguments} -> {doubt.other_result}    (the other)",
        ]
    return "\n".join(lines)
