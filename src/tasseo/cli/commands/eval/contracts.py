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
    """Score predicted contracts against generated calls, and against those that `infer` shows.

    Example: tasseo eval contracts --split validation
    """
    from tasseo.lab.contracts.evaluation import evaluate_contracts
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.predictor.tables import table
    from tasseo.predictor.contracts.judge import DEFAULT_JUDGE

    scores = evaluate_contracts(Corpus(corpus), split, model or DEFAULT_JUDGE)
    tables = (
        table(
            [heading, *groups["all"]],
            ([name, *(f"{each:,}" for each in row.values())] for name, row in groups.items()),
        )
        for heading, groups in (("source", scores["claims"]), ("library", scores["clauses"]))
        if groups
    )
    print(json.dumps(scores) if format == "json" else "\n\n".join(tables))
