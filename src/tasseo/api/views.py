"""A report in each of its formats."""

from typing import TYPE_CHECKING, Literal, get_args

from tasseo.errors import TasseoError

if TYPE_CHECKING:
    from tasseo.invariants.report import Report

ReportFormat = Literal["text", "json", "html", "sarif", "daikon", "randoop"]


def render_report(
    report: "Report", format: ReportFormat = "text", *, show_all: bool = False, color: bool = False
) -> str:
    """The report as the commands print it with `--format`.

    `show_all` keeps the routine invariants, which JSON and Daikon's layout always have. `color`
    adds a terminal's escape codes to the text format.
    """
    # Each view is imported on use, so that the everyday ones start quickly.
    match format:
        case "text":
            from tasseo.render.text import render_text

            return render_text(report, show_all, color)
        case "json":
            return report.to_json() + "\n"
        case "html":
            from tasseo.render.html import render_html

            return render_html(report, show_all)
        case "sarif":
            from tasseo.render.sarif import render_sarif

            return render_sarif(report, show_all)
        case "daikon":
            from tasseo.render.daikon import render_daikon

            return render_daikon(report)
        case "randoop":
            from tasseo.render.randoop import render_randoop

            return render_randoop(report, show_all)
    formats = ", ".join(get_args(ReportFormat))
    raise TasseoError(f"There is no format named {format!r}. The formats are {formats}.")
