"""Sketches of a method's body from its signature, for people and for the synthesiser."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from tasseo.errors import TasseoError
from tasseo.sketches.decoding import Decoder, Sketch
from tasseo.sketches.filling import Filler
from tasseo.sketches.hints import hints_of
from tasseo.sketches.members import MemberModel
from tasseo.sketches.model import SketchModel
from tasseo.sketches.signature import MAX_ARGUMENTS, parse_signature
from tasseo.sketches.usage import UsageModel
from tasseo.synthesis.guide import Guide
from tasseo.synthesis.task import Case, Task

logger = logging.getLogger(__name__)

# More than anyone reads, and a few seconds' work.
MAX_SKETCHES = 500

# As many as can be drawn while the search's JVM starts.
GUIDING_SAMPLES = 24

# In bits. The member model's smaller shifts and its surcharges are mostly noise, and lose tasks.
LEAST_DISCOUNT = 1

# Below 1, so that the few samples are typical ones.
TEMPERATURE = 0.7


def sketch(
    signature: str,
    count: int = 5,
    *,
    examples: Sequence[str | Case] = (),
    seed: int | None = None,
    beam: bool = False,
    fill: bool = False,
    model: str | PathLike[str] | None = None,
) -> list[Sketch]:
    """Distinct, well-formed sketches for a header such as `List f(String[] a, String[] b)`.

    They are sampled, repeatably if there is a `seed`; with `beam` they are the likeliest that a
    beam search finds. With `fill`, each has `filled`: its code with likely members in its holes.
    `examples`, written as for `synth`, steer both. `model` is a folder that `tasseo train sketch`
    wrote. There are `count` sketches, or a warning says why not.
    """
    if not 1 <= count <= MAX_SKETCHES:
        raise TasseoError(f"Ask for 1 to {MAX_SKETCHES} sketches, not {count}.")
    header = parse_signature(signature)
    folder = None if model is None else Path(model)
    cases = Task.of({"signature": signature, "examples": examples}).examples if examples else ()
    decoder = Decoder(SketchModel.load(folder), header, hints_of(header, cases))
    sketches = (
        decoder.search(count)
        if beam
        else decoder.sample_distinct(count, _generator(seed), TEMPERATURE)
    )
    if len(sketches) < count:
        logger.warning(
            "You asked for %d sketches, but the model could finish only %d: it gives no chance "
            "to the tokens that the others would need.",
            count,
            len(sketches),
        )
    if not fill:
        return sketches
    filler = Filler(MemberModel.load(folder), header, cases)
    return [replace(one, filled=filler.filled(one.tokens)) for one in sketches]


def guide_for(task: Task, seed: int = 0, model: Path | None = None) -> Guide | None:
    """The model's advice on a task, from its signature, its name and its examples.

    None, with a warning, if the task has more arguments than the model takes.
    """
    header = parse_signature(task.signature)
    if len(header.parameters) > MAX_ARGUMENTS:
        logger.warning(
            "The sketch model takes at most %d arguments, so this search is unguided.",
            MAX_ARGUMENTS,
        )
        return None
    hints = hints_of(header, task.examples)
    decoder = Decoder(SketchModel.load(model), header, hints)
    drawn = Counter(
        one.tokens for one in decoder.sample(GUIDING_SAMPLES, _generator(seed), TEMPERATURE)
    )
    costs = UsageModel.load(model).cost_shifts(header, hints)
    for key, shift in MemberModel.load(model).cost_shifts(header, task.examples).items():
        if shift <= -LEAST_DISCOUNT:
            costs[key] = costs.get(key, 0) + shift
    return Guide(list(drawn.items()), costs)


def _generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else seed % 2**64)  # NumPy takes no negative
