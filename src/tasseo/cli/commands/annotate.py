import json
import logging
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.api.annotate import AnnotatedFile, annotate
from tasseo.cli.options import Encoding, InvariantsFile, Paths
from tasseo.cli.output import wants_color, write
from tasseo.cli.terminal import progress_bar
from tasseo.render.annotation.styles import Style, WeakestEvidence
from tasseo.render.text import render_diff
from tasseo.render.wording import counted

log = logging.getLogger(__name__)


def command(
    paths: Paths,
    style: Annotated[Style, typer.Option(help="How to write the invariants.")] = "comment",
    invariants: InvariantsFile = None,
    evidence: Annotated[
        WeakestEvidence | None,
        typer.Option(
            help="The weakest evidence to write. "
            "[default: observed; for Javadoc, proved; for comments, predicted]"
        ),
    ] = None,
    show_all: Annotated[bool, typer.Option("--all", help="Write routine invariants too.")] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take out what an earlier run wrote.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="Save copies in this folder."),
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Change the files.")] = False,
    encoding: Encoding = "utf-8",
    format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="How to print the changes.")
    ] = "text",
) -> None:
    """Write invariants into the source, as Javadoc, JML, asserts, comments or @Nullable.

    It shows a diff, and saves nothing, unless given -o or --in-place. Each added line ends in
    a mark. A later run replaces those lines, and --remove restores the file. Only @Nullable is
    there to stay.

    \b
    Examples:
      tasseo annotate src --style javadoc
      tasseo annotate src --style assert --invariants mined.json --in-place
      tasseo annotate src --style nullness --in-place
      tasseo annotate src --remove --in-place
    """
    with progress_bar("Annotating") as progress:
        files = annotate(
            paths,
            style,
            invariants=invariants,
            evidence=evidence,
            show_all=show_all,
            remove=remove,
            output=output,
            in_place=in_place,
            encoding=encoding,
            progress=progress,
        )
    changed = sum(file.after != file.before for file in files)
    if format == "json":
        write(json.dumps({"version": 1, "files": list(map(_record, files))}) + "\n")
    elif output is None and not in_place:
        if sys.stdout.isatty():
            write(render_diff("".join(file.diff for file in files), wants_color()))
        else:
            write(b"".join(_patch(file, encoding) for file in files))
        log.info(
            "Nothing was saved: add --in-place or -o DIR." if changed else "Nothing to change."
        )
    else:
        noun = "annotation" if style == "nullness" else "invariant"
        stated = f", with {counted(sum(file.invariants for file in files), noun)}"
        log.info(f"Changed {changed:,} of {counted(len(files), 'file')}{'' if remove else stated}.")


def _patch(file: AnnotatedFile, encoding: str) -> bytes:
    """The diff in the file's own bytes, or it would not apply. No diff applies to UTF-16."""
    names, mark, hunks = file.diff.partition("\n@@ ")
    charset = encoding if "\n".encode(encoding) == b"\n" else "utf-8"
    return os.fsencode(names) + (mark + hunks).encode(charset)


def _record(file: AnnotatedFile) -> dict[str, object]:
    changed = file.after != file.before
    return {"path": file.path, "changed": changed, "invariants": file.invariants, "diff": file.diff}
