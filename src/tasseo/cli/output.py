"""Writing a command's result to standard output or to a file."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from tasseo.api.views import ReportFormat, render_report
from tasseo.cli.terminal import reader_may_leave
from tasseo.files import check_output, save
from tasseo.project.finding import Project

if TYPE_CHECKING:
    from tasseo.invariants.report import Report


def check_report_output(
    output: Path | None,
    format: ReportFormat,
    *inputs: str | Path | None,
    updates: Path | None = None,
) -> None:
    """Refuses an `-o` that would lose a file. Only JSON may replace the report it `updates`."""
    if output is not None:
        check_output(output, [*inputs, None if format == "json" else updates])


def emit(
    report: "Report",
    format: ReportFormat,
    output: Path | None,
    show_all: bool,
    updates: Path | None = None,
) -> None:
    """Applies the project's suppressions to the report itself, and writes it.

    In place of the report that it `updates`, it keeps the files that were not asked about.
    """
    # Commands that write no report start a fifth of a second sooner without these.
    from tasseo.invariants.report import Report
    from tasseo.project.suppressing import suppress

    suppress(report, Project.around().settings)
    if output and updates and output.exists() and output.samefile(updates):
        report = report.with_other_files(Report.load(updates))
    color = output is None and wants_color()
    write(render_report(report, format, show_all=show_all, color=color), output)


def wants_color() -> bool:
    """Whether standard output is a terminal whose user has not turned colour off."""
    is_off = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout.isatty() and not is_off


def write(text: str | bytes, output: Path | None = None) -> None:
    """Writes UTF-8 whatever the locale, since other programs read these formats."""
    data = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    if output is None:
        with reader_may_leave(sys.stdout):
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
    else:
        save(output, data)
