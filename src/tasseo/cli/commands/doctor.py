import json
from dataclasses import asdict
from typing import Annotated, Literal

import typer

from tasseo.api.doctor import doctor
from tasseo.cli.output import write
from tasseo.render.plain import inert


def command(
    format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="The output format.")
    ] = "text",
) -> None:
    """Check that the JDK, the models and the optional extras are installed.

    The exit status is 2 if something that is required is missing.

    \b
    Example:
      tasseo doctor
    """
    requirements = doctor()
    if format == "json":
        write(json.dumps({"version": 1, "requirements": list(map(asdict, requirements))}) + "\n")
    else:
        width = max(len(each.name) for each in requirements)
        for each in requirements:
            state = "ok" if each.is_met else "optional" if each.is_optional else "MISSING"
            need = "" if each.is_met else f"Needed for {each.needed_for}. "
            write(inert(f"{state:8}  {each.name:{width}}  {need}{each.detail}\n"))
    if not all(each.is_met or each.is_optional for each in requirements):
        raise typer.Exit(2)
