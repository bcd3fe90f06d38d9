import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from tasseo.api.diff import diff
from tasseo.cli.options import Encoding, NoSandbox, Output
from tasseo.cli.output import wants_color, write
from tasseo.cli.run_options import Classpath, Exclude, Include, clean_up_when_terminated
from tasseo.cli.terminal import progress_bar
from tasseo.differ import views
from tasseo.differ.results import Comparison
from tasseo.errors import TasseoError
from tasseo.project.finding import Project

Format = Literal["text", "json", "markdown", "sarif", "html"]


def command(
    context: typer.Context,
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="[OLD NEW | PATH...]",
            help="The old and the new source folder. With --since, the files or folders to "
            "compare, which default to the project's sources.",
        ),
    ],
    since: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Compare the working tree with this git revision."),
    ] = None,
    classpath: Classpath = "",
    include: Include = None,
    exclude: Exclude = None,
    time: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="The time limit. The default is 13 seconds, plus 1 for each edited method "
            "after the first, up to 120.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="The random seed for the generated calls.")
    ] = 0,
    tests: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Also write the calls that show each change to this folder, as JUnit 5 tests.",
        ),
    ] = None,
    format: Annotated[Format, typer.Option("--format", help="The format of the report.")] = "text",
    output: Output = None,
    no_sandbox: NoSandbox = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Show how an edit changes behaviour, with calls that demonstrate each change.

    This runs both versions in a sandbox. With no argument, it compares the project with HEAD.

    The exit status is 1 if behaviour has changed, and 2 if none of the edited code could be
    checked.

    \b
    Example: tasseo diff --since main
             tasseo diff old/src new/src
    """
    clean_up_when_terminated()
    since = "HEAD" if since is None and context.meta["is_whole"] else since
    if since is None and len(paths) != 2:
        raise TasseoError("Name either an old and a new folder, or a git revision with --since.")
    with progress_bar("Comparing") as progress:
        comparison = diff(
            paths if since is not None else paths[0],
            None if since is not None else paths[1],
            since=since,
            classpath=[classpath],
            include=include or (),
            exclude=exclude or (),
            time=time,
            seed=seed,
            tests=tests,
            sandbox=not no_sandbox,
            encoding=encoding,
            progress=progress,
        )
    comparison.suppress(Project.around().settings.suppresses)
    write(_rendered(comparison, format, output is None and wants_color()), output)
    if comparison.changes:
        raise typer.Exit(1)
    if not comparison.is_partly_checked:
        raise typer.Exit(2)


def _rendered(comparison: Comparison, format: Format, color: bool) -> str:
    match format:
        case "text":
            return views.render_text(comparison, color)
        case "json":
            return comparison.to_json() + "\n"
        case "markdown":
            return views.render_markdown(comparison)
        case "sarif":
            return views.render_sarif(comparison)
    from tasseo.render.html import render_diff_html  # Jinja is slow to load

    return render_diff_html(json.loads(comparison.to_json()))
