"""The Solutions and Synthesizer data sets, from repeated runs of the unguided engine."""

import hashlib
import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, cast, get_args

from pydantic import BaseModel, ValidationError

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.lab.sketches.datasets import Example, Split, work_folder, write_data_set
from tasseo.lab.sketches.trials import HeldOut, outcomes_of
from tasseo.sketches.hints import hints_of
from tasseo.sketches.signature import MAX_ARGUMENTS
from tasseo.sketches.tokens import MethodSketch, sketch_of_source
from tasseo.synthesis.engine import Engine
from tasseo.synthesis.task import Task, read_tasks

logger = logging.getLogger(__name__)

# How much of one run is kept, the best first. Each costs a compilation to check.
SOLUTIONS_PER_RUN = 3
PARTIALS_PER_RUN = 2

# Only a safeguard: runs are bounded by their rounds of work, so a busy machine gives the same data.
RUN_SECONDS = 120


class Find(BaseModel):
    """A program that the engine logged."""

    method: str
    components: tuple[str, ...]
    is_solution: bool
    """Whether it passes every example and every check. Any other is a partial success."""


class Run(BaseModel):
    version: Literal[1] = 1
    finds: list[Find]


def build_solution_sets(
    task_files: Sequence[Path],
    hold_out: Sequence[Path] = (),
    folder: Path | None = None,
    runs: int = 3,
    rounds: int = 2,
    progress: Callable[[float, float], None] = lambda done, total: None,
) -> dict[str, list[Example]]:
    """Runs the engine on each task, and writes both sets. Finished runs are not repeated.

    A task without a `split` is for training. A training program that solves a task of `hold_out`
    whose split is not `train` is left out.
    """
    folder, held = work_folder(folder), HeldOut(hold_out)
    tasks = [task for file in task_files for task in read_tasks(file)]
    tasks = [task for task in tasks if len(task.header.parameters) <= MAX_ARGUMENTS]
    splits = [_split_of(task) for task in tasks]
    finds: list[list[Find]] = [[] for _ in tasks]
    (store := folder / "searches").mkdir(exist_ok=True)
    held_digest = _digest(held.tasks)
    with Engine(threads=1, grace=RUN_SECONDS) as engine:
        for run in range(runs):
            for index, task in enumerate(tasks):
                path = store / f"{_digest((task, run, rounds, held_digest))}.json"
                if (result := _saved(path)) is None:
                    result = _run(engine, task, run, rounds, held)
                    save(path, result.model_dump_json())
                finds[index] += result.finds
                progress(run * len(tasks) + index + 1, runs * len(tasks))
    sets: dict[str, list[Example]] = {"solutions": [], "synthesizer": []}
    for task, split, found in zip(tasks, splits, finds, strict=True):
        solutions, synthesizer = weighted_examples(task, split, found)
        sets["solutions"] += solutions
        sets["synthesizer"] += synthesizer
    write_data_set(folder, "solutions", sets["solutions"])
    write_data_set(folder, "synthesizer", sets["synthesizer"])
    return sets


def weighted_examples(
    task: Task, split: Split, finds: Sequence[Find]
) -> tuple[list[Example], list[Example]]:
    """A task's part of each set, by section 2.2 of the paper.

    Its weight is 1 in both. In Solutions its distinct solutions share that equally. In Synthesizer
    they share one half and its partial successes the other, unless it has only one kind.
    """
    solutions: dict[tuple[str, ...], MethodSketch] = {}
    partials: dict[tuple[str, ...], MethodSketch] = {}
    for find in sorted(finds, key=lambda find: not find.is_solution):
        sketch = replace(sketch_of_source(find.method), components=frozenset(find.components))
        if sketch.tokens not in solutions:
            (solutions if find.is_solution else partials).setdefault(sketch.tokens, sketch)

    def sharing(weight: float, sketches: dict[tuple[str, ...], MethodSketch]) -> list[Example]:
        return [
            Example.of(
                one,
                task.name,
                split,
                hints_of(one.signature, task.examples),
                weight / len(sketches),
            )
            for one in sketches.values()
        ]

    half = 0.5 if solutions and partials else 1
    return sharing(1, solutions), sharing(half, solutions) + sharing(half, partials)


def _split_of(task: Task) -> Split:
    if task.split not in (None, *get_args(Split)):
        raise TasseoError(f"Task {task.name}: a split is train, validation or test.")
    return cast(Split, task.split or "train")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:24]


def _saved(path: Path) -> Run | None:
    try:
        return Run.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):  # a run that was cut short is made again
        return None


def _run(engine: Engine, task: Task, run: int, rounds: int, held: HeldOut) -> Run:
    is_for_training = _split_of(task) == "train"
    if is_for_training and task.header.name.lower() in held.names:
        return Run(finds=[])
    cases = (*task.examples, *task.checks)
    # The engine is all but deterministic, so later runs differ by seeing other, and more, cases.
    seen = random.Random(run).sample(cases, min(len(cases), 2 * len(task.examples)))
    variant = replace(task, examples=tuple(seen)) if run else task
    try:
        log = engine.search(
            variant, timeout=RUN_SECONDS, seed=run, rounds=rounds, verify=False, log=True
        ).log
    except TasseoError as error:
        logger.warning("%s: %s", task.name, error)
        return Run(finds=[])
    solved = [record for record in log if record["solved"]][:SOLUTIONS_PER_RUN]
    partial = [record for record in log if not record["solved"]][:PARTIALS_PER_RUN]
    finds = []
    for record in solved + partial:
        source = record["source"]
        try:
            outcomes = outcomes_of(engine, task, source, cases) if record["solved"] else []
        except TasseoError:
            continue  # javac refused it
        if not (is_for_training and held.is_solved_by(engine, task, source)):
            is_solution = record["solved"] and all(outcome["passed"] for outcome in outcomes)
            finds.append(
                Find(
                    method=record["method"],
                    components=record["components"],
                    is_solution=is_solution,
                )
            )
    return Run(finds=finds)
