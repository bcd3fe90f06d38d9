import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary
from tasseo.cli.terminal import progress_bar
from tasseo.cli.training_options import PlotsFolder
from tasseo.predictor.lm.settings import Direction, Strategy


def command(
    models: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[DIR]...",
            help="Folders that `tasseo train lm` wrote, or `lm` for the bundled model.",
        ),
    ] = None,
    zero_shot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME|DIR", help="Also score this base model, without any fine-tuning."
        ),
    ] = None,
    split: Split = "test",
    points: Annotated[int, typer.Option(min=1, help="How many program points to sample.")] = 500,
    seed: Annotated[int, typer.Option(help="The random seed that chooses the points.")] = 0,
    strategy: Annotated[
        Strategy | None,
        typer.Option(
            help="Score only this strategy. [default: each one that a model was trained on]"
        ),
    ] = None,
    direction: Annotated[
        Direction | None,
        typer.Option(
            help="Score only this direction. [default: each one that a model was trained on]"
        ),
    ] = None,
    libraries: Annotated[
        bool, typer.Option("--libraries", help="Sample library files, not contest programs.")
    ] = False,
    unconstrained: Annotated[
        bool,
        typer.Option(
            "--unconstrained",
            help="Do not constrain what a model may write. This is the paper's setting.",
        ),
    ] = False,
    corpus: CorpusFolder = None,
    plots: PlotsFolder = None,
    format: Summary = "text",
) -> None:
    """Score language models on a sample of points, beside a baseline and the miner.

    Example: tasseo eval lm my-lm --split validation --points 200
    """
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.lm.evaluation import Trial, evaluate_lm
    from tasseo.lab.lm.tables import comparison_tables

    trial = Trial(split, points, seed, strategy, direction, libraries, not unconstrained)
    with progress_bar("Asking") as progress:
        comparison = evaluate_lm(Corpus(corpus), models or (), zero_shot or (), trial, progress)
    print(json.dumps(asdict(comparison)) if format == "json" else comparison_tables(comparison))
    if plots is not None:
        from tasseo.lab.lm.plots import draw_comparison

        draw_comparison(comparison, plots)
