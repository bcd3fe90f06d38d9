import json
import sys
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import typer

from tasseo.api.synth import DEFAULT_TIMEOUT, GuideName, files_read, synth, task_of
from tasseo.api.views import render_report
from tasseo.cli.options import NoSandbox
from tasseo.cli.output import write
from tasseo.cli.sketch_options import Format, FormatOption, ModelOption
from tasseo.cli.terminal import print_note, progress_bar
from tasseo.errors import TasseoError
from tasseo.files import check_generated, check_output, save_generated
from tasseo.render.plain import inert
from tasseo.synthesis.notes import notes_on
from tasseo.synthesis.result import Synthesis
from tasseo.synthesis.task import Task


def command(
    task: Annotated[
        str,
        typer.Argument(
            metavar="SIGNATURE|TASK_FILE",
            help="A Java method signature, or a JSON or YAML file that describes the task.",
        ),
    ],
    examples: Annotated[
        list[str] | None,
        typer.Option(
            "-e",
            "--example",
            metavar="'ARGS -> RESULT'",
            help="Arguments, and the result that they should give. Repeat this for each example.",
        ),
    ] = None,
    constants: Annotated[
        list[str] | None,
        typer.Option(
            "--constant",
            metavar="VALUE",
            help="A number or string that the method needs. May be repeated.",
        ),
    ] = None,
    classes: Annotated[
        list[str] | None,
        typer.Option(
            "--class",
            metavar="NAME",
            help="A class whose public members the method may use. May be repeated.",
        ),
    ] = None,
    classpath: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CP", help="The folders and jars with your own classes, as for `java -cp`."
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for the search.")
    ] = DEFAULT_TIMEOUT,
    seed: Annotated[int, typer.Option(metavar="N", help="The random seed for the search.")] = 0,
    guide: Annotated[
        GuideName, typer.Option(help="Whether the sketch model steers the search.")
    ] = "model",
    model: ModelOption = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Also show the method's invariants, proved if possible."),
    ] = False,
    tests: Annotated[
        bool, typer.Option("--tests", help="Also write the examples as a JUnit 5 class.")
    ] = False,
    ask: Annotated[
        bool,
        typer.Option(
            "--ask",
            help="Ask what the method should return for an input that the examples leave open, "
            "and search again with the answer.",
        ),
    ] = False,
    no_sandbox: NoSandbox = False,
    log: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Append the solutions and partial solutions to this file, as JSON Lines.",
        ),
    ] = None,
    style: FormatOption = Format.TEXT,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="PATH",
            help="Write the method to this file, or to Solution.java in this folder.",
        ),
    ] = None,
) -> None:
    """Write a Java method from examples.

    Write each value as JSON, or as a Java expression if JSON cannot express it. For a void method,
    the result is the argument's value after the call.

    The exit status is 1 if no method was found that is likely to be right.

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
    if ask and not sys.stdin.isatty():
        raise TasseoError("--ask needs a terminal to read your answers from.")

    def search(current: Task) -> Synthesis:
        with progress_bar("Searching") as advance:
            return synth(
                current,
                timeout=timeout,
                seed=seed,
                guide=guide,
                model=model,
                explain=explain,
                sandbox=not no_sandbox,
                log=log,
                progress=lambda seconds, passed: advance(seconds, timeout),
            )

    result = search(whole)
    while ask and (answered := _ask(whole, result, search)):
        whole, result = answered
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
    print_note(notes_on(result, whole))
    if not result.solved:
        raise typer.Exit(1)


def _ask(
    task: Task, result: Synthesis, search: Callable[[Task], Synthesis]
) -> tuple[Task, Synthesis] | None:
    """Asks one question, and searches again with the answer. None if there is no answer."""
    doubt = result.ambiguity
    question = doubt or next(iter(result.samples), None)
    if question is None:
        return None
    choices = {"a": question.result} | ({"b": doubt.other_result} if doubt else {})
    print_note(f"{result.method}\nWhat should {task.header.name}({question.arguments}) give?")
    for letter, choice in choices.items():
        print_note(f"  {letter}) {choice}")
    while True:
        print_note("Type a letter or the result, or press Enter to finish.")
        if not (answer := sys.stdin.readline().strip()):
            return None
        try:
            wider = task.extended([f"{question.arguments} -> {choices.get(answer, answer)}"])
            return wider, search(wider)
        except TasseoError as error:
            print_note(str(error))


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
