"""Asking a language model for invariants, and stating what can be read of its answers."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tasseo.invariants.claims import KINDS, Claim
from tasseo.invariants.implication import essential
from tasseo.invariants.report import FileReport, Invariant
from tasseo.invariants.reporting import Describer, Hierarchy, file_report
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.declarations import Unit
from tasseo.java.points import Point
from tasseo.predictor.lm.answers import Reading, read_answer, write_answer
from tasseo.predictor.lm.grammar import Grammar
from tasseo.predictor.lm.prompts import Prompt, Prompter
from tasseo.predictor.lm.settings import Direction, Settings, Strategy, require_libraries
from tasseo.predictor.lm.writer import Progress, Turn, Writer
from tasseo.predictor.predictor import default_claims, points_to_show
from tasseo.predictor.scorer import MAX_CONFIDENCE, Predictions

log = logging.getLogger(__name__)


@dataclass
class Answer:
    reading: Reading
    chances: dict[Claim, float]


@dataclass
class LanguageModel:
    settings: Settings
    writer: Writer
    is_constrained: bool = True  # whether it may write only what the grammar allows

    @classmethod
    def load(cls, folder: Path) -> LanguageModel:
        """A model that `tasseo train lm` wrote."""
        settings = Settings.load(folder)
        require_libraries()
        from tasseo.predictor.lm.runtime import load_tuned

        return cls(settings, load_tuned(folder, settings))

    def prompter(self, file: Vocabularies) -> Prompter:
        return Prompter(file, self.settings.style, self.writer.count, may_overrun=True)

    def warn_if_untrained(self, strategy: Strategy, direction: Direction) -> None:
        settings = self.settings
        if settings.is_zero_shot:
            return
        if strategy not in settings.strategies:
            known = " and ".join(settings.strategies)
            log.warning(f"This model was trained on {known} prompts, not on {strategy} ones.")
        elif strategy != "direct" and direction not in settings.directions:
            log.warning(f"This model was not trained on {direction} prompts.")

    def ask(
        self, prompts: Sequence[tuple[Vocabularies, Prompt]], progress: Progress | None = None
    ) -> dict[Point, Answer]:
        """The first answer given for each point. Prompts of many files can share batches."""
        # Section 4.5 gives a model that has not learnt the format nothing but the input.
        is_bare = self.settings.is_zero_shot
        style, is_constrained = self.settings.style, self.is_constrained and not is_bare

        def script(file: Vocabularies, prompt: Prompt) -> list[Turn]:
            if is_bare and len(prompt.asked) == 1:
                return [Turn(prompt.input)]
            return [
                Turn(
                    cue,
                    Grammar(file[point], style) if is_constrained else None,
                    write_answer(_drafts(file).get(point, ()), style),
                )
                for cue, point in zip(prompt.cues, prompt.asked, strict=True)
            ]

        answers: dict[Point, Answer] = {}
        written = self.writer.complete([script(*each) for each in prompts], progress)
        for (file, prompt), completions in zip(prompts, written, strict=True):
            for point, completion in zip(prompt.asked, completions, strict=True):
                if point not in answers:
                    reading = read_answer(completion.text, point, file)
                    lines = reading.claims.items()
                    chances = {claim: completion.chance(line) for claim, line in lines}
                    answers[point] = Answer(reading, chances)
        return answers


# The default model is a hundred times quicker, and mostly says what the language model will.
_drafts = lru_cache(maxsize=512)(default_claims)


def state_answers(file: Vocabularies, answers: dict[Point, Answer]) -> Predictions:
    """The claims of the file's answered points, less those that others there or above imply."""
    hierarchy = Hierarchy(file.points)
    predictions: Predictions = {}
    for point in file.points:
        if point in answers:
            chances = answers[point].chances
            # Which claims are redundant depends on their order, and the sections' must not matter.
            claims = sorted(chances, key=lambda claim: KINDS.index(claim.kind))
            hierarchy.claims[point] = essential(claims, hierarchy.inherited(point))
            predictions[point] = {claim: chances[claim] for claim in hierarchy.claims[point]}
    return predictions


@dataclass
class LanguagePredictor:
    model: LanguageModel
    strategy: Strategy
    direction: Direction

    def __post_init__(self) -> None:
        self.model.warn_if_untrained(self.strategy, self.direction)

    def report(self, unit: Unit, line: int | None = None) -> FileReport:
        file, path = Vocabularies(unit), unit.source.path
        shown = points_to_show(file, line)
        prompter = self.model.prompter(file)
        prompts = prompter.prompts(shown, self.strategy, self.direction)
        for point in prompter.too_long:
            log.warning(f"{path}:{point.line}: the {point.kind} point does not fit the context.")
        answers = self.model.ask([(file, prompt) for prompt in prompts])
        found: dict[Point, list[Invariant]] = {}
        for point, chances in state_answers(file, answers).items():
            if point in shown:
                if not answers[point].reading.is_closed:
                    log.warning(f"{path}:{point.line}: the {point.kind} point's answer broke off.")
                describer = Describer(point)
                found[point] = [describer.invariant(claim, "predicted") for claim in chances]
                for invariant, chance in zip(found[point], chances.values(), strict=True):
                    invariant.confidence = min(round(chance, 2), MAX_CONFIDENCE)
        return file_report(unit, found)
