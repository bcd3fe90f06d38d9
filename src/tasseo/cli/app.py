"""The tree of commands, which mirrors the `commands` package.

A module there holds one command, as its function `command`; a package holds a group. A module is
imported only when its command runs, so `predict` never waits for a solver or a data frame library.
"""

import importlib
import pkgutil
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tasseo.cli import commands
from tasseo.cli.defaults import ProjectCommand

# The top level's commands as `--help` lists them: what a newcomer needs comes first.
SECTIONS = {
    "Everyday commands": ("infer", "diff", "prove", "annotate", "testgen", "synth"),
    "More commands": ("check", "mine", "predict", "sketch", "lsp", "doctor"),
    "Research commands": ("data", "train", "eval"),
}


def _group_class(package: Any) -> type[TyperGroup]:
    class Group(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return [module.name for module in pkgutil.iter_modules(package.__path__)]

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.list_commands(ctx):
                return None
            module = importlib.import_module(f"{package.__name__}.{cmd_name}")
            app = typer.Typer(add_completion=False, rich_markup_mode=None)
            if hasattr(module, "__path__"):
                return typer.main.get_group(_group(module, name=cmd_name, add_completion=False))
            kind = ProjectCommand if package is commands else None
            app.command(cmd_name, cls=kind, no_args_is_help=False)(module.command)
            return typer.main.get_command(app)

        def format_commands(self, ctx: Any, formatter: Any) -> None:
            sections = SECTIONS if package is commands else {"Commands": self.list_commands(ctx)}
            for title, names in sections.items():
                found = filter(None, (self.get_command(ctx, name) for name in names))
                with formatter.section(title):
                    formatter.write_dl([(c.name, c.get_short_help_str(200)) for c in found])

    return Group


def _group(package: Any, **settings: Any) -> typer.Typer:
    return typer.Typer(
        cls=_group_class(package),
        help=package.__doc__,
        no_args_is_help=True,
        rich_markup_mode=None,
        **settings,
    )


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata  # it is slow to load

        print(f"tasseo {metadata.version('tasseo')}")
        raise typer.Exit


def _global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    pass


def command_line() -> Any:
    return typer.main.get_command(_group(commands, callback=_global_options))
