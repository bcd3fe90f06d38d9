from pathlib import Path
from typing import Annotated

import typer

from tasseo.cli import training_options as options
from tasseo.cli.lab_options import CorpusFolder, Split, Summary, print_summary
from tasseo.predictor.lm.settings import Style


def command(
    output: Annotated[Path, typer.Option("-o", "--output", help="The JSON Lines file to write.")],
    split: Split = "train",
    corpus: CorpusFolder = None,
    mix: options.Mix = "scratchpad",
    direction: options.Directions = "forward",
    shuffle: options.Shuffle = None,
    compact: options.Compact = False,
    context: options.Context = Style.context,
    format: Summary = "text",
) -> None:
    """Write a corpus as a language model's inputs and targets, to read or to train on elsewhere.

    Example: tasseo data prompts --mix combined -o train.jsonl
    """
    from tasseo.lab.corpus.store import Corpus
    from tasseo.lab.lm.examples import Curriculum, export_prompts

    curriculum = Curriculum(mix, direction, shuffle, compact, context)
    print_summary(export_prompts(Corpus(corpus), output, split, curriculum), format)
