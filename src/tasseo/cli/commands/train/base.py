from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import training_options as options
from tasseo.cli.lab_options import CorpusFolder, Seed, Summary, print_summary
from tasseo.lab.lm.batches import Schedule
from tasseo.predictor.lm.settings import Style


def command(
    output: options.ModelFolder,
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="More Java files or folders to learn from, besides the train split.",
        ),
    ] = None,
    size: Annotated[
        str,
        typer.Option(
            metavar="NAME|FILE",
            help="The model's size: tiny, small, medium, large, or the path of a config.json.",
        ),
    ] = "tiny",
    corpus: CorpusFolder = None,
    context: options.Context = Style.context,
    epochs: options.Epochs = Schedule.epochs,
    max_tokens: options.MaxTokens = None,
    batch_tokens: options.BatchTokens = Schedule.batch_tokens,
    learning_rate: options.LearningRate = Schedule.learning_rate,
    seed: Seed = 0,
    format: Summary = "text",
) -> None:
    """Pre-train a small language model on Java, as a base for `train lm`.

    If it is interrupted, run it again to resume.

    Example: tasseo train base --size small -o java-small
    """
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.lm.training import pretrain_base

    schedule = Schedule(epochs, max_tokens, batch_tokens, learning_rate, seed)
    summary = pretrain_base(Corpus(corpus), output, size, sources or (), schedule, context)
    print_summary(summary, format)
