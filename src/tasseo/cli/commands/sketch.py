import json
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from tasseo.api.sketch import sketch
from tasseo.cli.output import write
from tasseo.cli.sketch_options import Format, FormatOption, ModelOption
from tasseo.files import check_output
from tasseo.render.plain import inert
from tasseo.sketches.layout import INDENT
from tasseo.sketches.signature import parse_signature


def command(
    signature: Annotated[
        str, typer.Argument(help="A Java method signature, with the names of its parameters.")
    ],
    examples: Annotated[
        list[str] | None,
        typer.Option(
            "-e",
            "--example",
            metavar="'ARGS -> RESULT'",
            help="An example, as for `tasseo synth`, to steer the suggestions. May be repeated.",
        ),
    ] = None,
    count: Annotated[int, typer.Option("-n", "--count", help="How many sketches to print.")] = 5,
    seed: Annotated[
        int | None,
        typer.Option(help="The random seed. Give one to get the same sketches on every run."),
    ] = None,
    beam: Annotated[
        bool,
        typer.Option("--beam", help="Print the likeliest sketches instead of a random sample."),
    ] = False,
    fill: Annotated[
        bool,
        typer.Option("--fill", help="Replace the placeholders with likely JDK methods and fields."),
    ] = False,
    model: ModelOption = None,
    style: FormatOption = Format.TEXT,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="Write to this file instead of standard output."),
    ] = None,
) -> None:
    """Suggest outlines for a method's body, from its signature.

    A sketch has placeholders for names and literals, such as <Method> or <NumberLiteral>. This
    command needs no JDK.

    \b
    Example:
      tasseo sketch 'List f(String[] a, String[] b)' -n 3
    """
    if output is not None:
        check_output(output, [model])
    sketches = sketch(
        signature, count, examples=examples or (), seed=seed, beam=beam, fill=fill, model=model
    )
    header = parse_signature(signature)
    if style is Format.JSON:
        records = [
            {"tokens": one.tokens, "text": str(one), "probability": one.probability}
            | ({"filled": one.filled} if fill else {})
            for one in sketches
        ]
        text = json.dumps({"version": 1, "signature": str(header), "sketches": records})
    else:
        arguments = ", ".join(f"{one} arg{n}" for n, one in enumerate(header.types[1:], start=1))
        opening = inert(f"{header.result} {header.name}({arguments}) {{")
        text = "\n\n".join(
            f"{opening}\n{textwrap.indent(one.filled or str(one), INDENT)}\n}}" for one in sketches
        )
    write(text + "\n", output)
