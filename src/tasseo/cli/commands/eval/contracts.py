import json
from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary


def command(
    split: Split = "test",
    model: Annotated[
        Path | None,
        typer.Option(help="The folder of the model to score. [default: the bundled model]"),
    ] = None,
    corpus: CorpusFolder = None,
    format: Summary = "text",
) -> None:
    """Count how many contracts with a confidence of 90% or more held on generated calls.

    Example: tasseo eval contracts --split validation
    """
    from tasseo.lab.contracts.training import evaluate_contracts
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.predictor.tables import table
    from tasseo.predictor.contracts.judge import DEFAULT_JUDGE

    counts = evaluate_contracts(Corpus(corpus), split, model or DEFAULT_JUDGE)
    rows = ([group, *(f"{each:,}" for each in row.values())] for group, row in counts.items())
    print(json.dumps(counts) if format == "json" else table(["source", *counts["all"]], rows))
