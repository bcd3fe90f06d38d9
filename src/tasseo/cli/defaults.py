"""Filling in what the user left out of a command, from `tasseo.toml` and from the build."""

import os
from typing import Any

from typer.core import TyperCommand

from tasseo.java.source import find_sources
from tasseo.project.finding import Project

# The arguments by which a command takes sources. In `words`, a command to run may follow them.
_SOURCE_ARGUMENTS = ("paths", "words")
# With one of these, the program is run in another way than by a command.
_OTHER_RUNS = ("inputs", "fuzz", "main")


class ProjectCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["command"] = args[args.index("--") + 1 :] if "--" in args else []
        for parameter in self.params:
            parameter.required &= parameter.name not in _SOURCE_ARGUMENTS
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        if any(name in ctx.params for name in _SOURCE_ARGUMENTS):
            _complete(ctx, Project.around())
        return super().invoke(ctx)


def _complete(ctx: Any, project: Project) -> None:
    settings, options = project.settings, ctx.params

    def offer(name: str, value: object) -> None:
        if name in options and value not in (None, []) and _is_left_out(ctx, name):
            options[name] = value

    name = "words" if "words" in options else "paths"
    command = ctx.meta["command"] if name == "words" else []
    paths = list(options[name] or ())
    del paths[len(paths) - len(command) :]
    is_whole = ctx.meta["is_whole"] = not paths
    offer("encoding", project.encoding if is_whole else settings.encoding)
    offer("time", settings.time)
    offer("seed", settings.seed)
    if is_whole:
        paths = project.sources()
        offer("include", settings.include)
        offer("exclude", settings.exclude)
        if "include" not in options and (settings.include or settings.exclude):
            paths = _selected(paths, project, options["encoding"])
        if ctx.command.name == "check" and settings.baseline:
            offer("invariants", os.path.relpath(settings.baseline))
        if not command and not any(options.get(each) for each in _OTHER_RUNS):
            needs_one = ctx.command.name in ("mine", "check") and project.build
            command = settings.command or (needs_one.test_command if needs_one else [])
    options[name] = [*paths, "--", *command] if name == "words" else paths


def _is_left_out(ctx: Any, name: str) -> bool:
    return bool(ctx.get_parameter_source(name).name == "DEFAULT")


def _selected(paths: list[str], project: Project, encoding: str) -> list[str]:
    from tasseo.java.program import Program  # most commands start faster without these
    from tasseo.runtime.runs import select

    units = list(Program(find_sources(paths), encoding).units())
    chosen = select(units, project.settings.include, project.settings.exclude)
    return [unit.source.path for unit in chosen]
