from typing import Annotated

import typer

from tasseo.cli.lab_options import CorpusFolder, Seed, Summary, Workers, print_summary
from tasseo.cli.training_options import AuthorShare, KeepCopies, ModelFolder


def command(
    output: ModelFolder,
    corpus: CorpusFolder = None,
    epochs: Annotated[
        int | None,
        typer.Option(min=1, help="The number of epochs. [default: as for the bundled model]"),
    ] = None,
    seed: Seed = 0,
    author_share: AuthorShare = None,
    keep_copies: KeepCopies = False,
    workers: Workers = None,
    format: Summary = "text",
) -> None:
    """Train the invariant predictor on a labelled corpus. Run it again to resume.

    Example: tasseo train predictor -o my-model
    """
    from tasseo.lab.corpus.selection import Selection
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.predictor.training import Training, train_predictor

    selection = Selection(author_share or Selection.author_share, keep_copies)
    training = Training(epochs=epochs or Training.epochs, seed=seed, selection=selection)
    print_summary(train_predictor(Corpus(corpus), output, training, workers), format)
