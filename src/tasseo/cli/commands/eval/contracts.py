import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.cli.lab_options import CorpusFolder, Summary


def command(
    split: Literal["train", "validation", "test"] = "test",
    model: Annotated[Path | None, typer.Option(help="Default: the bundled model.")] = None,
    corpus: CorpusFolder = None,
    format: Summary = "text",
) -> None:
    """Count how many of the contracts that are predicted at 90% or more survived the explorer.

    Example: tasseo eval contracts --split validation
    """
    from tasseo.lab.contracts.training import evaluate_contracts
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.predictor.tables import table
    from tasseo.predictor.contracts.judge import DEFAULT_JUDGE

    counts = evaluate_contracts(Corpus(corpus), split, model or DEFAULT_JUDGE)
    rows = ([group, *(f"{each:,}" for each in row.values())] for group, row in counts.items())
    print(json.dumps(counts) if format == "json" else table(["source", *counts["all"]], rows))
