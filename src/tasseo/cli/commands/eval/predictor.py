import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary
from tasseo.cli.terminal import progress_bar
from tasseo.cli.training_options import PlotsFolder


def command(
    split: Split = "test",
    model: Annotated[
        Path | None,
        typer.Option(help="The folder of the model to score. [default: the bundled model]"),
    ] = None,
    corpus: CorpusFolder = None,
    plots: PlotsFolder = None,
    format: Summary = "text",
) -> None:
    """Score the invariant predictor, beside a baseline and the miner given few inputs.

    Example: tasseo eval predictor --split validation
    """
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.predictor.evaluation import evaluate_predictor
    from tasseo.lab.predictor.tables import tables
    from tasseo.predictor.network import DEFAULT_MODEL

    with progress_bar("Scoring") as progress:
        evaluations = evaluate_predictor(Corpus(corpus), split, model or DEFAULT_MODEL, progress)
    if format == "json":
        print(json.dumps({group: asdict(each) for group, each in evaluations.items()}))
    else:
        print("\n\n".join(tables(group, each) for group, each in evaluations.items()))
    if plots is not None:
        from tasseo.lab.predictor.plots import draw_evaluation

        for group, each in evaluations.items():
            draw_evaluation(group, each, plots)
