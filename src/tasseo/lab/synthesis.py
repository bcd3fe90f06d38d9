"""Scoring the synthesiser on a file of tasks, by the checks that the search never sees."""

import statistics
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tasseo.api.synth import GuideName, advise
from tasseo.errors import TasseoError
from tasseo.files import drafting
from tasseo.synthesis.engine import Engine, append_log
from tasseo.synthesis.idioms import TABLES
from tasseo.synthesis.task import Task, read_tasks

# With `rounds`, work ends the search and the clock should not, however busy the machine is.
PATIENT_SECONDS = 600


@dataclass(frozen=True)
class Attempt:
    task: str
    solved: bool
    correct: bool
    """Whether the solution also passes every check."""
    seconds: float
    cpu_seconds: float
    found_seconds: float | None
    """How far into the search the solution was found."""
    method: str | None
    group: str | None = None
    passes_checks: bool = False
    """Whether the method passes every example and check, even if it was not called a solution."""
    chance: float = 0
    evidence: dict[str, float] = field(default_factory=dict)


def select_tasks(path: Path, splits: Sequence[str] = (), names: Sequence[str] = ()) -> list[Task]:
    tasks = [
        task
        for task in read_tasks(path)
        if (not splits or task.split in splits) and (not names or task.name in names)
    ]
    if not tasks:
        raise TasseoError(f"{path} has no task of that split and name.")
    return tasks


def evaluate_synthesis(
    tasks: Sequence[Task],
    *,
    timeout: float = 10,
    seed: int = 0,
    guide: GuideName = "model",
    model: Path | None = None,
    rounds: int | None = None,
    log: Path | None = None,
    without: Sequence[str] = (),
) -> Iterator[Attempt]:
    """Tries each task in a new JVM, as a user would; or, given `rounds`, all in one warm JVM.

    `without` names tables of idioms to leave out.
    """
    if unknown := set(without) - set(TABLES):
        raise TasseoError(f"The tables are {', '.join(TABLES)}, not {unknown.pop()}.")
    with ExitStack() as stack:
        warm = stack.enter_context(Engine(grace=PATIENT_SECONDS)) if rounds else None
        for task in tasks:
            started = time.time()
            with ExitStack() as own:
                engine = warm or own.enter_context(Engine(first=task))
                result = engine.search(
                    task,
                    timeout=PATIENT_SECONDS if rounds else timeout,
                    seed=seed,
                    guide=advise(task, seed, guide, model),
                    rounds=rounds,
                    tables=[table for table in TABLES if table not in without],
                    log=log is not None,
                    started=started,
                )
                passes = bool(result.evidence) and _passes_checks(engine, task, result.source)
                if log:
                    append_log(log, [_judged(engine, task, record) for record in result.log])
            yield Attempt(
                task.name,
                result.solved,
                result.solved and passes,
                result.seconds,
                result.cpu_seconds,
                result.found_seconds if result.solved else None,
                result.method,
                task.group,
                passes,
                result.chance,
                result.evidence,
            )


def _passes_checks(engine: Engine, task: Task, source: str | None) -> bool:
    return all(outcome["passed"] for outcome in engine.check(task, source or "", task.checks))


def _judged(engine: Engine, task: Task, record: dict[str, Any]) -> dict[str, Any]:
    return record | {"correct": record["solved"] and _passes_checks(engine, task, record["source"])}


def summarise(attempts: Sequence[Attempt]) -> dict[str, float]:
    correct = [attempt for attempt in attempts if attempt.correct]
    return {
        "tasks": len(attempts),
        "pass examples": sum(bool(attempt.evidence) for attempt in attempts),
        "pass checks": len(correct),
        "wrong but called solved": sum(attempt.solved for attempt in attempts) - len(correct),
        "within 1 s of search": sum((attempt.found_seconds or 0) <= 1 for attempt in correct),
        "median wall s": round(statistics.median([a.seconds for a in correct] or [0]), 2),
        "median CPU s": round(statistics.median([a.cpu_seconds for a in correct] or [0]), 2),
        "total wall s": round(sum(attempt.seconds for attempt in attempts)),
        "total CPU s": round(sum(attempt.cpu_seconds for attempt in attempts)),
    }


def plot_solved(runs: Mapping[str, Sequence[Attempt]], path: Path) -> None:
    """Draws, for each run, how many tasks were solved correctly against time."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise TasseoError("A plot needs the `lab` extra: pip install '.[lab]'") from None

    figure = Figure(figsize=(4.5 * len(runs), 3.4), layout="constrained")
    for column, (title, attempts) in enumerate(runs.items(), start=1):
        axes = figure.add_subplot(1, len(runs), column)
        correct = [attempt for attempt in attempts if attempt.correct]
        clocks = {
            "search, until found": [attempt.found_seconds or 0 for attempt in correct],
            "wall, until shown": [attempt.seconds for attempt in correct],
            "CPU, until shown": [attempt.cpu_seconds for attempt in correct],
        }
        for label, times in clocks.items():
            axes.step(sorted(times), range(1, len(times) + 1), where="post", label=label)
        axes.set(title=title, xscale="log", xlabel="seconds", ylim=(0, len(attempts)))
        axes.set_ylabel("tasks that pass all checks")
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right", fontsize="small")
    with drafting(path) as draft:
        figure.savefig(draft, dpi=110, format=path.suffix[1:] or "png")
