"""The arguments and options that the commands about invariants share."""

from pathlib import Path
from typing import Annotated

import typer

from tasseo.api.views import ReportFormat
from tasseo.files import check_output


def _report_file(path: Path | None) -> Path | None:
    """Refuses a hopeless `-o` at once, since the work before the writing may take minutes."""
    if path is not None:
        check_output(path)
    return path


# Strings, since a report keeps each path as the user spelled it.
Paths = Annotated[
    list[str],
    typer.Argument(metavar="[PATH...]", help="Java files or folders; by default the project's."),
]
Encoding = Annotated[
    str, typer.Option("--encoding", metavar="CHARSET", help="The charset of the source files.")
]
Format = Annotated[ReportFormat, typer.Option("--format", help="How to write the report.")]
Output = Annotated[
    Path | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        callback=_report_file,
        help="Write to this file, not the screen.",
    ),
]
ShowAll = Annotated[
    bool, typer.Option("--all", help="Also show routine invariants, such as `args != null`.")
]
InvariantsFile = Annotated[
    Path | None,
    typer.Option(
        "--invariants",
        metavar="FILE",
        help="A JSON report, saved or written by hand. Without one, the predicted invariants.",
    ),
]
NoSandbox = Annotated[
    bool,
    typer.Option(
        "--no-sandbox",
        help="Let code that runs on made-up input use your files, the network and other programs.",
    ),
]
