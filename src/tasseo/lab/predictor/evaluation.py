"""Scoring the predictor beside a baseline, and beside the miner given few inputs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from tasseo.invariants.claims import KINDS, Claim
from tasseo.invariants.implication import Facts
from tasseo.invariants.reporting import Hierarchy
from tasseo.invariants.scores import HARD_KINDS, Keyed, Score, keyed, score
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.lab.corpus.label import MIN_RUNS
from tasseo.lab.corpus.store import Corpus, Group, LabelledProgram
from tasseo.lab.predictor.baseline import baseline_claims
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.predictor.candidates import tabulate
from tasseo.predictor.network import DEFAULT_MODEL, MODES, Network
from tasseo.predictor.scorer import Predictions, score_table, state_claims

RESAMPLES = 200
_CONFIDENCE_BANDS = (0.9, 0.7, 0.5, 0.0)

_Pairs = list[tuple[Keyed, Keyed]]
_Claims = Mapping[Point, Collection[Claim]]


@dataclass
class Scored:
    """One predictor's scores. The interval holds 95% of F1s when problems are resampled."""

    overall: Score
    f1_interval: tuple[float, float]
    without_easy_kinds: Score
    by_kind: dict[str, Score]


@dataclass
class Band:
    """The claims from a confidence up to the next band's."""

    confidence: float
    claims: int
    implied_by_labels: float
    mean_confidence: float


@dataclass
class Evaluation:
    programs: int
    problems: int
    predictors: dict[str, Scored]
    calibration: list[Band]


def evaluate_predictor(
    corpus: Corpus,
    split: str = "test",
    model: Path = DEFAULT_MODEL,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, Evaluation]:
    """Scores people's programs that ran on enough inputs and, apart, methods and libraries.

    Only the points that the runs reached are scored.
    """
    network, groups = Network.load(model), scored_groups(corpus.programs(split))
    return {name: _evaluate(network, group, progress) for name, group in groups.items()}


def scored_groups(programs: Sequence[LabelledProgram]) -> dict[str, list[LabelledProgram]]:
    trusted = [p for p in programs if p.is_library or (p.is_human and p.runs >= MIN_RUNS)]
    groups = {name: [each for each in trusted if each.group == name] for name in get_args(Group)}
    return {name: group for name, group in groups.items() if group}


def _evaluate(
    network: Network,
    programs: Sequence[LabelledProgram],
    progress: Callable[[int, int], None] | None,
) -> Evaluation:
    board = Scoreboard()
    for number, program in enumerate(programs, 1):
        file = read_program(program)
        mined, table = mined_claims(program, file), tabulate(file, not program.is_library)
        for mode in MODES:
            scores = score_table(table, network, mode, mined if mode == "oracle" else None)
            predictions = state_claims(table, scores, network.policy(not program.is_library))
            board.add(mode, program, predictions, mined)
            if mode == "scratchpad":
                board.add_confidences(file, predictions, mined)
        board.add_references(program, file, mined)
        if progress:
            progress(number, len(programs))
    problems = len({program.problem for program in programs})
    return Evaluation(len(programs), problems, board.scores(), board.calibration())


class Scoreboard:
    """Predictions beside labels, for each predictor. Only points with labels are scored."""

    def __init__(self) -> None:
        self._pairs: dict[str, dict[str, _Pairs]] = defaultdict(lambda: defaultdict(list))
        self._verdicts: dict[float, list[tuple[bool, float]]] = {b: [] for b in _CONFIDENCE_BANDS}

    def add(self, name: str, program: LabelledProgram, answer: _Claims, labels: _Claims) -> None:
        for point, claims in labels.items():
            self._pairs[name][program.problem].append((keyed(answer.get(point, ())), keyed(claims)))

    def add_references(self, program: LabelledProgram, file: Vocabularies, labels: _Claims) -> None:
        """Adds the baseline, and the miner at each smaller number of runs that the program has."""
        self.add("baseline", program, baseline_claims(file), labels)
        for runs in sorted({each.runs for each in program.labels} - {program.runs}):
            name = f"miner, {runs} inputs" if runs > 1 else f"miner, {runs} input"
            self.add(name, program, mined_claims(program, file, runs), labels)

    def add_confidences(
        self, file: Vocabularies, predictions: Predictions, mined: dict[Point, list[Claim]]
    ) -> None:
        for holds, confidence in verdicts(file, predictions, mined):
            # By the percentage that a user is shown.
            band = next(band for band in _CONFIDENCE_BANDS if round(confidence, 2) >= band)
            self._verdicts[band].append((holds, confidence))

    def scores(self) -> dict[str, Scored]:
        return {name: _scored(list(pairs.values())) for name, pairs in self._pairs.items()}

    def calibration(self) -> list[Band]:
        return [
            Band(band, len(found), *np.mean(found, axis=0).tolist())
            for band, found in self._verdicts.items()
            if found
        ]


def verdicts(
    file: Vocabularies, predictions: Predictions, mined: dict[Point, list[Claim]]
) -> Iterator[tuple[bool, float]]:
    """For each prediction at a point that ran: whether the labels imply it, and its confidence."""
    hierarchy = Hierarchy(file.points)
    hierarchy.claims.update(mined)
    for point in (each for each in predictions if each in mined):
        labels, facts = keyed(mined[point]), Facts(hierarchy.known(point))
        for claim, confidence in predictions[point].items():
            yield claim.key in labels or facts.implies(claim), confidence


def _scored(problems: list[_Pairs]) -> Scored:
    everything = [pair for pairs in problems for pair in pairs]
    totals = np.array(
        [(s.points, s.points * s.precision, s.points * s.recall) for s in map(score, problems)]
    )
    drawn = np.random.default_rng(0).integers(len(problems), size=(RESAMPLES, len(problems)))
    points, precision, recall = totals[drawn].sum(axis=1).T
    f1s = 2 * precision * recall / np.maximum((precision + recall) * points, 1e-9)
    low, high = np.quantile(f1s, (0.025, 0.975)).tolist()
    by_kind: dict[str, Score] = {kind: score(everything, [kind]) for kind in KINDS}
    return Scored(score(everything), (low, high), score(everything, HARD_KINDS), by_kind)
