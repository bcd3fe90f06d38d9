import json
from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Split, Summary
from tasseo.cli.terminal import progress_bar


def command(
    split: Split = "test",
    sample: Annotated[
        int | None, typer.Option(min=1, help="Use only this many programs of the corpus.")
    ] = None,
    contest: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder of the contest data set. Each proof is then tested on its inputs.",
        ),
    ] = None,
    random: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use N random programs, not the corpus.")
    ] = None,
    loops: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use N programs of random loops.")
    ] = None,
    classes: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Use N random classes with collections.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The seed of the first random program.")] = 0,
    corpus: CorpusFolder = None,
    format: Summary = "text",
) -> None:
    """Measure how much the prover proves, and try to refute its proofs.

    The exit status is 1 if a proof turns out to be false.

    Example: tasseo eval prove --split validation --sample 50
    """
    import yaml

    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.proofs import evaluation

    with progress_bar("Proving") as progress:
        if random:
            summary = evaluation.attack_random_programs(range(seed, seed + random), progress)
        elif classes:
            summary = evaluation.attack_random_classes(range(seed, seed + classes), progress)
        elif loops:
            summary = evaluation.attack_random_loops(range(seed, seed + loops), progress)
        else:
            inputs = evaluation.read_inputs(contest) if contest else {}
            summary = evaluation.evaluate_prover(
                Corpus(corpus).programs(split), sample, inputs, progress
            )
    print(json.dumps(summary) if format == "json" else yaml.safe_dump(summary, sort_keys=False))
    runs = summary.get("runs")
    if isinstance(runs, dict) and runs["false_proofs"]:
        raise typer.Exit(1)
