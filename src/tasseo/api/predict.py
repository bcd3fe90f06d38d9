"""Predicting invariants from source."""

import gc
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Report
from tasseo.java.declarations import Unit
from tasseo.java.program import Program, read_unit, report_unreadable, syntax_warnings
from tasseo.java.source import Source, StrPath, as_parsed, find_sources
from tasseo.predictor.contracts.judge import JUDGE_FILE, Judge, default_judge
from tasseo.predictor.network import LANGUAGE_MODEL, Network, default_network
from tasseo.predictor.predictor import Predictor as NetworkPredictor

log = logging.getLogger(__name__)

Strategy = Literal["direct", "scratchpad"]

# Below this much source, starting more processes costs more than they save.
_PARALLEL_BYTES = 400_000
# More than most files need, so that what a worker makes for one is gone before any collection.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 700_000


class Predictor(Protocol):
    """The candidate scorer, or a language model."""

    def report(self, unit: Unit, line: int | None = None) -> FileReport:
        """The predictions for a file, or for the innermost loop or method around a line."""


def predict(
    paths: StrPath | Iterable[StrPath],
    *,
    line: int | None = None,
    model: StrPath = "default",
    strategy: Strategy = "scratchpad",
    backward: bool = False,
    oracle: Report | StrPath | None = None,
    encoding: str = "utf-8",
    workers: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """Predicts the invariants of Java files, without compiling or running them.

    `line` keeps only the innermost loop or method around it. With the scratchpad strategy each
    point is predicted in the light of those that run before it, or after it if `backward`.
    `oracle` is a report, such as a mined one: its points keep its invariants, and the others are
    predicted in their light. `model` is "default", "lm", or a folder from `tasseo train predictor`,
    `train contracts` or `train lm`. More than one of `workers` starts processes, so the calling
    script then needs an `if __name__ == "__main__"` guard.
    """
    sources = find_sources(paths)
    if line is not None and len(sources) > 1:
        raise TasseoError(f"--line needs a single file, but there are {len(sources)}.")
    job = _Job(Program(sources, encoding), _predictor(model, strategy, backward), line)
    if oracle is not None:
        return _predict_after(oracle, job, progress)
    if not isinstance(job.predictor, NetworkPredictor):
        workers = 1  # a language model uses every core already
    report, problems = Report(), []
    for done, (file, messages) in enumerate(_predict_all(job, workers), 1):
        if file is None:
            problems += messages
        else:
            report.files.append(file)
            for message in messages:
                log.warning(message)
        if progress:
            progress(done, len(sources))
    report_unreadable(problems, len(sources))
    return report


def predict_source(text: str, path: str = "Main.java") -> Report:
    """Predicts the invariants of Java that is not on disk. `path` only names it."""
    return Report([predict_shown(read_unit(Source(path, as_parsed(text))))])


def predict_shown(unit: Unit) -> FileReport:
    """What `predict` says of a file."""
    return _predictor("default", "scratchpad", backward=False).report(unit)


def predict_unit(unit: Unit) -> FileReport:
    """The network's guesses, for a prover to start from, with the confidences of `predict`."""
    predictor = NetworkPredictor(
        default_network(), "scratchpad", default_judge(), is_for_prover=True
    )
    return predictor.report(unit)


def _predictor(model: StrPath, strategy: Strategy, backward: bool) -> Predictor:
    if strategy not in ("direct", "scratchpad"):
        raise TasseoError(f"--strategy is direct or scratchpad, not {strategy!r}.")
    if backward and strategy == "direct":
        raise TasseoError("--backward orders the scratchpad, which --strategy direct does not use.")
    mode = "backward" if backward else strategy
    if model == "default":
        return NetworkPredictor(default_network(), mode, default_judge())
    model = LANGUAGE_MODEL if model == "lm" else model
    if not Path(model).is_dir():
        raise TasseoError(f"--model {os.fspath(model)}: not `default`, `lm` or a model's folder.")
    if Path(model, JUDGE_FILE).exists():
        return NetworkPredictor(default_network(), mode, Judge.load(Path(model)))
    # The default model should not wait for these.
    from tasseo.predictor.lm.predictor import LanguageModel, LanguagePredictor
    from tasseo.predictor.lm.settings import SETTINGS_FILE

    if Path(model, SETTINGS_FILE).exists():
        direction: Literal["forward", "backward"] = "backward" if backward else "forward"
        return LanguagePredictor(LanguageModel.load(Path(model)), strategy, direction)
    return NetworkPredictor(Network.load(Path(model)), mode)


@dataclass
class _Job:
    project: Program
    predictor: Predictor
    line: int | None

    def run(self, path: str) -> tuple[FileReport | None, list[str]]:
        """The file's report and its warnings, or no report and the reason."""
        try:
            unit = self.project.unit(path)
            return self.predictor.report(unit, self.line), syntax_warnings(unit)
        except TasseoError as error:
            return None, [str(error)]


def _predict_after(
    oracle: Report | StrPath, job: _Job, progress: Callable[[int, int], None] | None
) -> Report:
    if not isinstance(job.predictor, NetworkPredictor) or job.predictor.mode != "scratchpad":
        raise TasseoError(
            "--oracle fills a forward scratchpad of the default model, or of one from "
            "`tasseo train predictor`. It takes no --backward, --strategy direct or language model."
        )
    from tasseo.invariants.goals import find_goals  # a plain prediction reads no notation

    report, files = Report(), find_goals(oracle, job.project.units()).files
    for done, given in enumerate(files, 1):
        report.files.append(job.predictor.report(given.unit, job.line, given))
        if progress:
            progress(done, len(files))
    return report


_worker_job: _Job | None = None


def _start_worker(job: _Job) -> None:
    global _worker_job
    _worker_job = job
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def _run_in_worker(path: str) -> tuple[FileReport | None, list[str]]:
    assert _worker_job is not None
    return _worker_job.run(path)


def _predict_all(job: _Job, workers: int) -> Iterator[tuple[FileReport | None, list[str]]]:
    paths = job.project.paths
    workers = min(
        workers, len(paths), sum(Path(p).stat().st_size for p in paths) // _PARALLEL_BYTES + 1
    )
    if workers <= 1:
        yield from map(job.run, paths)
        return
    pool = futures.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(job,))
    try:
        yield from pool.map(_run_in_worker, paths, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)
