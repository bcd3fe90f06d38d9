"""The options that the commands which train and score invariant models share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

AuthorShare = Annotated[
    float | None,
    typer.Option(
        min=0.01,
        max=1,
        help="The largest share of the training programs that may come from one author. "
        "[default: 0.25]",
    ),
]
KeepCopies = Annotated[
    bool, typer.Option("--keep-copies", help="Also train on near-duplicates of held-out programs.")
]
PlotsFolder = Annotated[
    Path | None,
    typer.Option("--plots", metavar="DIR", help="Also draw the paper's figures in this folder."),
]
ModelFolder = Annotated[
    Path, typer.Option("-o", "--output", help="The folder to save the model in.")
]

Mix = Annotated[
    Literal["scratchpad", "direct", "oracle", "combined"],
    typer.Option(help="Which strategy's prompts to use. `combined` has equally many of each."),
]
Directions = Annotated[
    Literal["forward", "backward", "both"],
    typer.Option(help="The order in which to go through a method's program points."),
]
Shuffle = Annotated[
    int | None,
    typer.Option(
        metavar="SEED",
        help="Put the sections of each answer in a random order, chosen by this seed.",
    ),
]
Compact = Annotated[
    bool, typer.Option("--compact", help="Leave out empty sections and unrelated code.")
]
Context = Annotated[
    int, typer.Option(min=256, help="The context length, in tokens, for a prompt and its answers.")
]

Epochs = Annotated[int, typer.Option(min=1, help="The number of passes over the examples.")]
MaxTokens = Annotated[
    int | None, typer.Option(min=1, help="Train on at most this many tokens, to limit the time.")
]
BatchTokens = Annotated[
    int, typer.Option(min=1, help="The number of tokens in one training step, for each process.")
]
LearningRate = Annotated[
    float, typer.Option(min=0, help="The peak learning rate of the cosine schedule.")
]
