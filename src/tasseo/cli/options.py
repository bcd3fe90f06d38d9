"""The arguments and options that the commands about invariants share."""

from pathlib import Path
from typing import Annotated

import typer

from tasseo.api.views import ReportFormat
from tasseo.files import check_output


def _report_file(path: Path | None) -> Path | None:
    """Refuses an unusable `-o` at once, since the work before the writing may take minutes."""
    if path is not None:
        check_output(path)
    return path


# Strings, since a report keeps each path as the user spelled it.
Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="[PATH...]", help="Java files or folders. The default is the project's sources."
    ),
]
Encoding = Annotated[
    str,
    typer.Option(
        "--encoding", metavar="CHARSET", help="The character encoding of the source files."
    ),
]
Format = Annotated[ReportFormat, typer.Option("--format", help="The format of the report.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        callback=_report_file,
        help="Write to this file instead of standard output.",
    ),
]
ShowAll = Annotated[
    bool,
    typer.Option(
        "--all",
        help="Also show the invariants that are hidden as obvious or uncertain, such as "
        "`args != null`.",
    ),
]
InvariantsFile = Annotated[
    Path | None,
    typer.Option(
        "--invariants",
        metavar="FILE",
        help="Read invariants from this JSON report, which you saved from another command "
        "or wrote by hand.",
    ),
]
NoSandbox = Annotated[
    bool,
    typer.Option(
        "--no-sandbox",
        help="Turn off the sandbox. Code that runs on generated input can then change your "
        "files, use the network and start processes.",
    ),
]
