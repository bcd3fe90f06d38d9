"""The examples of many programs as a model's tokens, written on all the cores."""

from __future__ import annotations

import logging
import multiprocessing
import random
from collections.abc import Sequence

import numpy as np

from tasseo.errors import TasseoError
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.lm.batches import Sample
from tasseo.lab.lm.examples import Curriculum, Example, examples_of
from tasseo.lab.lm.recipe import FineTuning
from tasseo.predictor.lm.tokens import Tokenizer

log = logging.getLogger(__name__)

# A budget of tokens is drawn from this many times as many, to spread it over more programs.
POOL_FACTOR = 2
# Answers may run past the context, but a few huge ones would take the time of many examples.
MAX_OVERRUN = 1.5

_job: tuple[Sequence[LabelledProgram], Curriculum, Tokenizer]  # of a worker process


def write_samples(
    programs: Sequence[LabelledProgram], tokenizer: Tokenizer, window: int, tuning: FineTuning
) -> tuple[list[Sample], dict[str, object]]:
    """The samples that fit a model's window, and counts of what they were made from."""
    budget, curriculum = tuning.schedule.max_tokens, tuning.curriculum
    # Each strategy and each direction asks about the same points again.
    factor = POOL_FACTOR * len(curriculum.strategies) * len(curriculum.directions)
    longest = min(window, MAX_OVERRUN * curriculum.context)
    order = random.Random(tuning.schedule.seed).sample(range(len(programs)), len(programs))
    samples: list[Sample] = []
    read = distilled = tokens = too_long = 0
    log.info("Writing the prompts.")
    job = programs, curriculum, tokenizer
    with multiprocessing.Pool(initializer=_begin, initargs=(job,)) as pool:
        for number, written in zip(order, pool.imap(_samples_of, order, 4), strict=True):
            fitting = [each for each in written if len(each) <= longest]
            samples += fitting
            read, distilled = read + 1, distilled + (not programs[number].runs)
            tokens += sum(map(len, fitting))
            too_long += len(written) - len(fitting)
            if budget and tokens >= factor * budget:
                break
    if not samples:
        raise TasseoError("No example fits the context. Raise --context.")
    return samples, {
        "programs": read,
        "distilled programs": distilled,
        "examples": len(samples),
        "examples too long": too_long,
    }


def _begin(job: tuple[Sequence[LabelledProgram], Curriculum, Tokenizer]) -> None:
    global _job
    _job = job


def _samples_of(number: int) -> list[Sample]:
    programs, curriculum, tokenizer = _job
    program = programs[number]
    try:
        examples = list(examples_of(program, curriculum, tokenizer.count))
    except TasseoError:  # no compiler has seen a distilled program, and it may not be Java
        if program.runs:
            raise
        return []
    return [sample_of(each, tokenizer, is_distilled=not program.runs) for each in examples]


def sample_of(example: Example, tokenizer: Tokenizer, is_distilled: bool = False) -> Sample:
    """Only the answers are targets. The rest of a prompt's target is cues, which are given."""
    tokens: list[int] = []
    is_target: list[bool] = []
    for cue, answer in zip(example.prompt.cues, example.answers, strict=True):
        given, written = tokenizer.encode(cue, is_first=not tokens), tokenizer.encode(answer)
        tokens += given + written
        is_target += [False] * len(given) + [True] * len(written)
    return Sample(np.array(tokens, np.int32), np.array(is_target), is_distilled)
