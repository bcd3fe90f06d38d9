from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import training_options as options
from tasseo.cli.lab_options import CorpusFolder, Seed, Summary, print_summary
from tasseo.lab.lm.batches import Schedule
from tasseo.predictor.lm.settings import DEFAULT_BASE, Style


def command(
    output: options.ModelFolder,
    base: Annotated[
        str,
        typer.Option(
            metavar="NAME|DIR", help="The Hugging Face causal language model to fine-tune."
        ),
    ] = DEFAULT_BASE,
    rank: Annotated[
        int,
        typer.Option(
            min=0, help="The rank of the LoRA adapter. With 0, all the weights are trained."
        ),
    ] = 16,
    layers: Annotated[
        int | None, typer.Option(min=1, help="Adapt only the last N layers, which is quicker.")
    ] = None,
    start_from: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Go on training this model, or `lm` for the bundled one. It decides the base, "
            "the rank and the layers.",
        ),
    ] = None,
    snapshots: Annotated[
        int, typer.Option(min=0, help="Also save this many models on the way, in subfolders.")
    ] = 0,
    corpus: CorpusFolder = None,
    distil: Annotated[
        Path | None,
        typer.Option(
            metavar="CONTEST",
            help="Also train on the default model's predictions for the programs of this "
            "contest data set that could not be mined.",
        ),
    ] = None,
    repositories: Annotated[
        Path | None,
        typer.Option(
            help="For --distil, a folder with a git clone of each repository that the data set "
            "lists."
        ),
    ] = None,
    mix: options.Mix = "scratchpad",
    direction: options.Directions = "forward",
    shuffle: options.Shuffle = None,
    compact: options.Compact = False,
    context: options.Context = Style.context,
    epochs: options.Epochs = Schedule.epochs,
    max_tokens: options.MaxTokens = None,
    batch_tokens: options.BatchTokens = Schedule.batch_tokens,
    learning_rate: options.LearningRate = Schedule.learning_rate,
    seed: Seed = 0,
    author_share: options.AuthorShare = None,
    keep_copies: options.KeepCopies = False,
    format: Summary = "text",
) -> None:
    """Fine-tune a language model to write invariants. Run it again to resume.

    Example: tasseo train lm --compact --max-tokens 300000 -o my-lm
    """
    from tasseo.lab.corpus.contest import read_contest
    from tasseo.lab.corpus.selection import Selection
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.lm.examples import Curriculum
    from tasseo.lab.lm.recipe import FineTuning
    from tasseo.lab.lm.training import train_lm

    curriculum = Curriculum(mix, direction, shuffle, compact, context)
    schedule = Schedule(epochs, max_tokens, batch_tokens, learning_rate, seed)
    selection = Selection(author_share or Selection.author_share, keep_copies)
    tuning = FineTuning(base, rank, curriculum, schedule, selection, layers, start_from, snapshots)
    distilled = read_contest(distil, repositories, 0) if distil else []
    print_summary(train_lm(Corpus(corpus), output, tuning, distilled), format)
