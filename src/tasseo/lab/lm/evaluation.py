"""Scoring language models on a sample of points: the cells of the paper's Table 4."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS, Claim
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.lab.corpus.store import Corpus, LabelledProgram
from tasseo.lab.predictor.evaluation import Band, Scoreboard, Scored, scored_groups
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.predictor.lm.predictor import LanguageModel, state_answers
from tasseo.predictor.lm.prompts import find_routes
from tasseo.predictor.lm.settings import (
    MIN_CONTEXT,
    Direction,
    Settings,
    Strategy,
    Style,
    folder_of,
    require_libraries,
)
from tasseo.predictor.lm.writer import Progress

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trial:
    """Which points to score, and how to ask. A model is asked, by default, as it was trained."""

    split: str = "test"
    points: int = 500
    seed: int = 0
    strategy: Strategy | None = None
    direction: Direction | None = None
    on_libraries: bool = False
    is_constrained: bool = True  # as `predict` is. The paper's decoding is not


@dataclass
class Cell:
    """One model, asked in one way."""

    model: str
    parameters: int
    tokens: int | None  # that it was trained on, if its folder says
    mix: str  # combined, separate or zero-shot
    order: str  # ordered or shuffled
    strategy: Strategy
    direction: Direction
    scored: Scored
    calibration: list[Band]
    # Of the points asked for. One whose prompt did not fit the context has no answer, and counts.
    answers_that_parse: float
    lines_that_parse: float | None  # of those that are not the frame of an answer, if there are any
    seconds: float


@dataclass
class Comparison:
    points: int
    programs: int
    problems: int
    cells: list[Cell]
    references: dict[str, Scored]  # the baseline, and the miner given few inputs


@dataclass
class Subject:
    """A program with the points that were sampled from it."""

    program: LabelledProgram
    file: Vocabularies
    mined: dict[Point, list[Claim]]
    points: list[Point]


def evaluate_lm(
    corpus: Corpus,
    models: Sequence[Path] = (),
    zero_shot: Sequence[str] = (),
    trial: Trial = Trial(),
    progress: Progress | None = None,
) -> Comparison:
    """Scores folders from `train_lm`, and `zero_shot` bases as they are, on the same points."""
    if not models and not zero_shot:
        raise TasseoError("Name a model's folder, or a base with --zero-shot.")
    for folder in models:
        Settings.load(folder_of(folder))  # a mistyped name should not wait for the models before it
    require_libraries()
    subjects = sample_points(corpus, trial)
    return compare_models(_loaded(models, zero_shot), subjects, trial, progress)


def _loaded(
    models: Sequence[Path], zero_shot: Sequence[str]
) -> Iterator[tuple[str, LanguageModel]]:
    from tasseo.predictor.lm.runtime import CausalModel

    for folder in models:
        yield str(folder), LanguageModel.load(folder_of(folder))
    for base in zero_shot:
        model = CausalModel.load(base, MIN_CONTEXT).for_decoding()
        yield base, LanguageModel(Settings(base, Style(min(Style.context, model.window))), model)


def sample_points(corpus: Corpus, trial: Trial) -> list[Subject]:
    """Draws whole methods, since a scratchpad answers a method's points together.

    Each point that ran is as likely to be drawn as any other. No model is asked about a `throw`,
    which therefore counts as a miss, as it does for the default predictor.
    """
    group = "library files" if trial.on_libraries else "contest programs"
    subjects = []
    for program in scored_groups(corpus.programs(trial.split)).get(group, ()):
        file = read_program(program)
        subjects.append(Subject(program, file, mined_claims(program, file), []))
    methods = [(each, route) for each in subjects for route in find_routes(each.file)]
    random.Random(trial.seed).shuffle(methods)
    left = trial.points
    for subject, route in methods:
        throws = [p for p in subject.mined if p.kind == "throw" and p.method is route.method]
        drawn = [point for point in (*route.own, *throws) if point in subject.mined][:left]
        subject.points += drawn
        left -= len(drawn)
    if left == trial.points:
        raise TasseoError(f"{corpus.folder} has no {group} to score in its {trial.split} split.")
    return [subject for subject in subjects if subject.points]


def compare_models(
    models: Iterable[tuple[str, LanguageModel]],
    subjects: Sequence[Subject],
    trial: Trial,
    progress: Progress | None = None,
) -> Comparison:
    cells = [
        _cell(
            name,
            replace(model, is_constrained=trial.is_constrained),
            strategy,
            direction,
            subjects,
            progress,
        )
        for name, model in models
        for strategy, direction in _ways(model.settings, trial)
    ]
    board = Scoreboard()
    for each in subjects:
        board.add_references(each.program, each.file, {p: each.mined[p] for p in each.points})
    points = sum(len(each.points) for each in subjects)
    problems = len({each.program.problem for each in subjects})
    return Comparison(points, len(subjects), problems, cells, board.scores())


def _ways(settings: Settings, trial: Trial) -> Collection[tuple[Strategy, Direction]]:
    if settings.is_zero_shot:
        return [("direct", "forward")]
    return dict.fromkeys(
        (strategy, "forward" if strategy == "direct" else direction)
        for direction in ((trial.direction,) if trial.direction else settings.directions)
        for strategy in ((trial.strategy,) if trial.strategy else settings.strategies)
    )


def _cell(
    name: str,
    model: LanguageModel,
    strategy: Strategy,
    direction: Direction,
    subjects: Sequence[Subject],
    progress: Progress | None,
) -> Cell:
    log.info(f"Asking {name}: {strategy}, {direction}.")
    model.warn_if_untrained(strategy, direction)
    started, settings = time.monotonic(), model.settings
    prompts = [
        (each.file, prompt)
        for each in subjects
        # Only the oracle may know even which points ran.
        for prompt in model.prompter(each.file).prompts(
            each.points, strategy, direction, each.mined if strategy == "oracle" else None
        )
    ]
    answers = model.ask(prompts, progress)
    board = Scoreboard()
    for each in subjects:
        stated, labels = state_answers(each.file, answers), {p: each.mined[p] for p in each.points}
        board.add(name, each.program, stated, labels)
        board.add_confidences(each.file, {p: stated.get(p, {}) for p in each.points}, each.mined)
    points = [point for each in subjects for point in each.points if point.kind != "throw"]
    readings = [answers[point].reading for point in points if point in answers]
    kept, dropped = sum(len(r.claims) for r in readings), sum(len(r.dropped) for r in readings)
    return Cell(
        name,
        model.writer.size,
        settings.tokens,
        {0: "zero-shot", 1: "separate"}.get(len(settings.strategies), "combined"),
        "ordered" if settings.style.order == KINDS else "shuffled",
        strategy,
        direction,
        board.scores()[name],
        board.calibration(),
        sum(reading.parses for reading in readings) / max(1, len(points)),
        kept / (kept + dropped) if kept + dropped else None,
        time.monotonic() - started,
    )
