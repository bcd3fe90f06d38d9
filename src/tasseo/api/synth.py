"""Writing a Java method from examples."""

import math
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from tasseo.errors import TasseoError
from tasseo.files import check_output
from tasseo.synthesis.engine import Engine, Progress
from tasseo.synthesis.guide import Guide
from tasseo.synthesis.result import Synthesis
from tasseo.synthesis.task import Case, Task, read_task

GuideName = Literal["model", "none"]

DEFAULT_TIMEOUT = 10.0

# Only in a search longer than this does the JVM's optimising compiler repay its own time.
LONG_SEARCH = 30

# A day. A search that has found nothing by then will not.
MAX_TIMEOUT = 86_400


def synth(
    task: str | PathLike[str] | Mapping[str, Any] | Task,
    examples: Iterable[str | Case] = (),
    *,
    constants: Iterable[Any] = (),
    classes: Iterable[str] = (),
    classpath: Iterable[str | PathLike[str]] = (),
    timeout: float = DEFAULT_TIMEOUT,
    seed: int = 0,
    guide: GuideName | Guide = "model",
    model: str | PathLike[str] | None = None,
    explain: bool = False,
    sandbox: bool = True,
    log: str | PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Synthesis:
    """Writes a method that passes the examples, or else the one that passes most.

    `task` is a signature, a task file, or what such a file holds. An example is text such as
    `'[1, 2] -> 3'`, or a case such as `{"args": [[1, 2]], "returns": 3}`. The examples, constants,
    classes and class path are added to a file's own. `guide` is "model" (the default), "none", or
    advice of your own; `model` is a folder that `tasseo train sketch` wrote. `explain` also finds
    the method's invariants. Without `sandbox`, your own classes run with your rights.

    >>> print(synth("int twice(int n)", ["1 -> 2", "4 -> 8"]).method)  # doctest: +SKIP
    """
    started = time.time()
    if math.isnan(timeout) or not 0 < timeout <= MAX_TIMEOUT:
        raise TasseoError(f"The timeout is above 0 and at most {MAX_TIMEOUT} seconds.")
    whole = task_of(task, [examples] if isinstance(examples, str) else list(examples)).extended(
        constants=constants,
        classes=[classes] if isinstance(classes, str) else classes,
        classpath=map(fspath, [classpath] if isinstance(classpath, str | PathLike) else classpath),
    )
    if log is not None:
        check_output(Path(log), files_read(task, whole))
        Path(log).touch()  # a bad path is better refused now than after the search
    with Engine(long_lived=timeout > LONG_SEARCH, sandbox=sandbox, first=whole) as engine:
        result = engine.search(
            whole,
            timeout=timeout,
            seed=seed,
            guide=guide if isinstance(guide, Guide) else advise(whole, seed, guide, model),
            log=False if log is None else Path(log),
            progress=progress,
            started=started,
        )
    if explain and result.source:
        from tasseo.api.explain import invariants_of  # Z3 and the predictor are slow to import

        return replace(result, invariants=invariants_of(result, whole.classpath))
    return result


def advise(
    task: Task, seed: int, guide: GuideName, model: str | PathLike[str] | None = None
) -> Guide | None:
    """The named guide's advice on a task."""
    if guide not in ("model", "none"):
        raise TasseoError(f'The guide is "model" or "none", not {guide!r}.')
    if guide == "none":
        return None
    from tasseo.api.sketch import guide_for  # NumPy is slow to import

    return guide_for(task, seed, None if model is None else Path(model))


def files_read(given: object, task: Task) -> list[str | PathLike[str]]:
    """The task's file, if that is how it was given, and the jars of its class path."""
    named = [given] if isinstance(given, str | PathLike) else []
    # A signature may be too long for a file's name, which Path.is_file would raise for.
    return list(filter(os.path.isfile, [*named, *task.expanded_classpath()]))


def task_of(task: str | PathLike[str] | Mapping[str, Any] | Task, examples: list[Any]) -> Task:
    if isinstance(task, Task):
        return task.extended(examples)
    if isinstance(task, Mapping):
        return Task.of(task).extended(examples)
    if isinstance(task, str) and not task.lower().endswith((".json", ".yaml", ".yml")):
        looks_like_code = "(" in task or (" " in task and bool(examples))
        if looks_like_code:
            return Task.of({"signature": task, "examples": examples})
    return read_task(Path(task)).extended(examples)
