import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tasseo.api.synth import DEFAULT_TIMEOUT, GuideName
from tasseo.cli.sketch_options import Format, FormatOption, ModelOption, print_rows
from tasseo.files import check_output
from tasseo.lab.synthesis import evaluate_synthesis, plot_solved, select_tasks, summarise

logger = logging.getLogger(__name__)


def command(
    tasks: Annotated[
        Path,
        typer.Argument(
            help="A JSON Lines file, a YAML file or a folder of tasks that have checks."
        ),
    ],
    split: Annotated[
        list[str] | None, typer.Option(help="Run only the tasks of this split. May be repeated.")
    ] = None,
    name: Annotated[
        list[str] | None, typer.Option(help="Run only the task of this name. May be repeated.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, help="The time limit for each task, in seconds.")
    ] = DEFAULT_TIMEOUT,
    rounds: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Limit each search to this many rounds instead of by time, and use one JVM "
            "for all tasks.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="The random seed for the search.")] = 0,
    guide: Annotated[
        GuideName, typer.Option(help="Whether the sketch model steers the search.")
    ] = "model",
    model: ModelOption = None,
    without: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TABLE",
            help="Search without this table of idioms: `idioms`, `procedures`, `puzzles` or "
            "`mined`. May be repeated.",
        ),
    ] = None,
    log: Annotated[
        Path | None,
        typer.Option(
            help="Append the solutions and partial solutions to this file, as JSON Lines."
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Plot the tasks solved against time, in this image file.")
    ] = None,
    style: FormatOption = Format.TEXT,
) -> None:
    """Count the tasks whose synthesised method passes all its unseen checks.

    \b
    Example:
      tasseo eval synth tasks.jsonl --split validation --plot solved.png
    """
    for output in filter(None, (log, plot)):
        check_output(output, [tasks, log if output is plot else None])
    chosen = select_tasks(tasks, split or (), name or ())
    attempts = []
    for attempt in evaluate_synthesis(
        chosen,
        timeout=timeout,
        seed=seed,
        guide=guide,
        model=model,
        rounds=rounds,
        log=log,
        without=without or (),
    ):
        verdict = "correct" if attempt.correct else "wrong" if attempt.solved else "unsolved"
        logger.info("%s: %s, %.1f s", attempt.task, verdict, attempt.seconds)
        attempts.append(attempt)
    summary = summarise(attempts)
    if style is Format.JSON:
        print(
            json.dumps({"version": 1, "summary": summary, "attempts": list(map(asdict, attempts))})
        )
    else:
        print_rows([summary], style)
    if plot:
        plot_solved({tasks.stem: attempts}, plot)
