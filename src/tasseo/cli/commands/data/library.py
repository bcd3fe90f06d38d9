from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary, print_summary


def command(
    report: Annotated[
        Path,
        typer.Argument(
            help="A JSON report from `tasseo mine`, still in the folder where it was made."
        ),
    ],
    name: Annotated[str, typer.Option(help="The library's name.")],
    split: Split = "train",
    corpus: CorpusFolder = None,
    format: Summary = "text",
) -> None:
    """Add a library to the corpus, from a report that `tasseo mine` made of its tests.

    Example: tasseo data library commons-text/report.json --name commons-text
    """
    from tasseo.lab.corpus.library import add_library
    from tasseo.lab.corpus.store import Corpus

    print_summary(add_library(report, name, split, Corpus(corpus)), format)
