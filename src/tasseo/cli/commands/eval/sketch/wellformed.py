from typing import Annotated, get_args

import typer

from tasseo.cli import sketch_options as options
from tasseo.cli.sketch_options import Format, print_rows
from tasseo.lab.sketches.masking import sketch_wellformedness
from tasseo.lab.sketches.wellformed import Fault


def command(
    folder: options.FolderOption = None,
    model: options.ModelOption = None,
    signatures: Annotated[int, typer.Option(min=1, help="How many unseen signatures to try.")] = 50,
    sketches: Annotated[
        int, typer.Option(min=1, help="How many sketches to generate for each signature.")
    ] = 10,
    seed: options.SeedOption = 0,
    style: options.FormatOption = Format.TEXT,
) -> None:
    """Count the well-formed sketches of unseen signatures, with and without the grammar mask.

    \b
    Example:
      tasseo eval sketch wellformed --signatures 20
    """
    rows = [
        {
            "decoding": tally.decoding,
            "masked": tally.masked,
            "signatures": tally.signatures,
            "sketches": tally.sketches,
            "well-formed %": round(100 * tally.well_formed, 1),
            **{f"{fault} faults": tally.faults[fault] for fault in get_args(Fault)},
        }
        for tally in sketch_wellformedness(folder, model, signatures, sketches, seed)
    ]
    print_rows(rows, style)
