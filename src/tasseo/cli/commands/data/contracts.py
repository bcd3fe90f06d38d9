from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary, print_summary
from tasseo.cli.run_options import Classpath


def command(
    sources: Annotated[
        list[Path], typer.Argument(help="The library's Java files or source folders.")
    ],
    name: Annotated[str, typer.Option(help="The name of the library, or of this part of it.")],
    split: Split = "train",
    time: Annotated[
        float, typer.Option(min=1, help="How many seconds to run generated calls for.")
    ] = 60,
    classpath: Classpath = "",
    corpus: CorpusFolder = None,
    format: Summary = "text",
) -> None:
    """Label a library's likely contracts as held or refuted, by running generated calls.

    Example: tasseo data contracts joda-time/src --name joda-time
    """
    from tasseo.lab.contracts.verdicts import label_contracts
    from tasseo.lab.corpus.store import Corpus

    counts = label_contracts(
        sources, name, split, Corpus(corpus), time, [classpath] if classpath else []
    )
    print_summary(counts, format)
