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
    style: Annotated[
        Style,
        typer.Option(
            help="The form in which to write the invariants. `nullness` adds @Nullable annotations."
        ),
    ] = "comment",
    invariants: InvariantsFile = None,
    evidence: Annotated[
        WeakestEvidence | None,
        typer.Option(
            help="Write only invariants with at least this evidence. [default: proved for "
            "Javadoc, predicted for comments, otherwise observed]"
        ),
    ] = None,
    show_all: Annotated[
        bool, typer.Option("--all", help="Write every invariant, not only the most useful ones.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove the lines that an earlier run added.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="DIR",
            help="Save annotated copies of the files in this folder.",
        ),
    ] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Overwrite the source files.")
    ] = False,
    encoding: Encoding = "utf-8",
    format: Annotated[
        Literal["text", "json"], typer.Option("--format", help="The output format.")
    ] = "text",
) -> None:
    """Write invariants into the source, as Javadoc, JML, asserts, comments or @Nullable.

    This prints a diff and saves nothing, unless you give -o or --in-place. Without --invariants, it
    predicts the invariants and tries to prove them.

    Each added line ends in a `tasseo` comment, so that a later run can replace it and --remove can
    restore the file. @Nullable annotations have no such comment, and are not removed.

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
