from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Scheduler, Split, Summary, Workers, print_summary
from tasseo.cli.run_options import Classpath
from tasseo.cli.terminal import progress_bar


def command(
    sources: Annotated[
        list[Path], typer.Argument(help="The library's Java files or source folders.")
    ],
    name: Annotated[str, typer.Option(help="The name of the library.")],
    split: Split = "train",
    effort: Annotated[
        int, typer.Option(min=1, help="Make about this many calls for each method, at most.")
    ] = 400,
    time: Annotated[
        float, typer.Option(min=1, help="The most seconds to run generated calls for, in one part.")
    ] = 120,
    infer: Annotated[
        bool,
        typer.Option(
            "--infer", help="Also store the contracts that `tasseo infer` shows, to score against."
        ),
    ] = False,
    classpath: Classpath = "",
    corpus: CorpusFolder = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    format: Summary = "text",
) -> None:
    """Label a library's likely contracts by running generated calls. Run it again to resume.

    Example: tasseo data contracts joda-time/src --name joda-time
    """
    from tasseo.lab.contracts.labelling import label_contracts
    from tasseo.lab.corpus.store import Corpus

    with progress_bar("Labelling") as progress:
        counts = label_contracts(
            sources,
            name,
            split,
            Corpus(corpus),
            time,
            [classpath] if classpath else [],
            effort=effort,
            with_infer=infer,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    print_summary(counts, format)
