"""What a language model is trained on: the prompts of labelled programs, with their answers."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from tasseo.files import check_output, drafting
from tasseo.invariants.claims import KINDS, Kind
from tasseo.lab.corpus.selection import training_programs
from tasseo.lab.corpus.store import Corpus, LabelledProgram
from tasseo.lab.lm.distillation import distilled_claims
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.predictor.lm.answers import write_answer
from tasseo.predictor.lm.prompts import Prompt, Prompter
from tasseo.predictor.lm.settings import Direction, Strategy, Style

Mix = Literal["combined", "direct", "scratchpad", "oracle"]
Directions = Literal["forward", "backward", "both"]

EXPORT_VERSION = 1
# Of Java, for the common tokenizers. It stands in for one where prompts are only written out.
_CHARACTERS_PER_TOKEN = 3


@dataclass(frozen=True)
class Curriculum:
    """Which prompts a model learns, and in what style: one row of the paper's Table 4."""

    mix: Mix = "scratchpad"
    direction: Directions = "forward"
    shuffle: int | None = None  # a seed for the order of the sections, in place of Table 2's
    is_compact: bool = False
    context: int = Style.context

    @property
    def strategies(self) -> tuple[Strategy, ...]:
        return get_args(Strategy) if self.mix == "combined" else (self.mix,)

    @property
    def directions(self) -> tuple[Direction, ...]:
        if self.mix == "direct":  # a point that stands alone is the same from either end
            return ("forward",)
        return get_args(Direction) if self.direction == "both" else (self.direction,)

    @property
    def style(self) -> Style:
        order: list[Kind] = list(KINDS)
        if self.shuffle is not None:
            random.Random(self.shuffle).shuffle(order)
        return Style(self.context, self.is_compact, tuple(order))


@dataclass(frozen=True)
class Example:
    prompt: Prompt
    answers: tuple[str, ...]


def examples_of(
    program: LabelledProgram, curriculum: Curriculum, count: Callable[[str], int]
) -> Iterator[Example]:
    """A separate mix asks for every point that ran. A combined one has as many of each strategy.

    A program that never ran is distilled. It adds only scratchpads to a combined mix, since those
    have the most answers for their code.
    """
    file, style = read_program(program), curriculum.style
    mined = mined_claims(program, file) if program.runs else distilled_claims(file)
    prompter, chance = Prompter(file, style, count), random.Random(program.id)
    is_combined = curriculum.mix == "combined"
    for direction in curriculum.directions:
        prompts = prompter.prompts(
            mined, "scratchpad" if is_combined else curriculum.strategies[0], direction, mined
        )
        if is_combined and program.runs:
            singles: tuple[Strategy, ...] = ("direct", "oracle")
            prompts += [
                single
                for leg in prompts
                for strategy in singles
                for single in prompter.prompts(
                    [chance.choice(leg.asked)], strategy, direction, mined
                )
            ]
        for prompt in prompts:
            yield Example(prompt, tuple(write_answer(mined[p], style) for p in prompt.asked))


def export_prompts(
    corpus: Corpus, output: Path, split: str = "train", curriculum: Curriculum = Curriculum()
) -> dict[str, int]:
    """Writes JSON Lines of `version`, `program`, `strategy`, `input` and `target`."""
    check_output(output, [corpus.folder])
    programs = training_programs(corpus) if split == "train" else corpus.programs(split)
    written = 0
    with drafting(output) as draft, draft.open("w", encoding="utf-8") as lines:
        for program in programs:
            for each in examples_of(program, curriculum, estimate_tokens):
                record = {
                    "version": EXPORT_VERSION,
                    "program": program.id,
                    "strategy": each.prompt.strategy,
                    "input": each.prompt.input,
                    "target": each.prompt.target(each.answers),
                }
                lines.write(json.dumps(record) + "\n")
                written += 1
    return {"programs": len(programs), "examples": written}


def estimate_tokens(text: str) -> int:
    return len(" ".join(text.split())) // _CHARACTERS_PER_TOKEN
