"""Drawing sketches from the model, by sampling or by beam search, under the mask."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tasseo.errors import TasseoError
from tasseo.sketches.layout import indented
from tasseo.sketches.mask import Mask, Prefix
from tasseo.sketches.model import SketchModel
from tasseo.sketches.signature import MAX_ARGUMENTS, Signature
from tasseo.sketches.tokens import END, FIELD
from tasseo.sketches.typerules import PRECEDENCE

# The longest bodies in training. From here on the mask only closes what is open.
MAX_TOKENS = 120

# The first of these that is allowed leads most directly to the end: a hole fits any type, and
# each operator leaves only looser ones to follow it.
_CLOSERS = (
    *(END, "}", ";", ")", "]", ":", "=", "return", FIELD, "?"),
    *(operators[0] for operators in PRECEDENCE),
    *("[", ".", "{", "("),
)

# A draft may be given up when the mask allows less than this much of its next step.
_CORNERED = 0.3

# A sample's beam is this much wider than asked, so that there are good drafts left to take the
# place of those that are given up.
_SPARE_DRAFTS = 16

Chances = NDArray[np.float64]


@dataclass(frozen=True)
class Sketch:
    tokens: tuple[str, ...]
    probability: float = field(compare=False)
    """The chance that the model, left to itself, writes it."""
    filled: str | None = field(default=None, compare=False)
    """Its code with likely members in its holes, if that was asked for."""

    def __str__(self) -> str:
        return indented(self.tokens)


class _Draft(NamedTuple):
    tokens: tuple[str, ...]
    log_probability: float
    prefix: Prefix
    copies: int  # samples that agree so far share a draft, and its work


# Given the drafts, and the chances (draft, token) of the next tokens that the mask allows, says
# which go on: (draft, token, copies).
_Chooser = Callable[[Sequence[_Draft], Chances], list[tuple[int, int, int]]]


class Decoder:
    """Writes sketches for one signature."""

    def __init__(
        self,
        model: SketchModel,
        signature: Signature,
        hints: Sequence[str] = (),
        *,
        masked: bool = True,
    ) -> None:
        if (count := len(signature.parameters)) > MAX_ARGUMENTS:
            raise TasseoError(
                f"The sketch model takes at most {MAX_ARGUMENTS} arguments, "
                f"and {signature.name} has {count}."
            )
        self._model = model
        self._start = model.start(signature.tokens, hints)
        self._mask = Mask(signature, model.vocabulary.tokens) if masked else None

    def sample(self, count: int, rng: np.random.Generator, temperature: float = 1) -> list[Sketch]:
        """From one to `count` samples, with repeats, in random order.

        A draft whose next step the mask all but forbids is given up, unless it is the last hope:
        forced on, it would end well-formed and absurd.
        """
        end, any_ended = self._model.vocabulary.index[END], False

        def choose(drafts: Sequence[_Draft], chances: Chances) -> list[tuple[int, int, int]]:
            nonlocal any_ended
            before = np.array([draft.copies for draft in drafts])
            after = rng.binomial(before, _going_on(chances))
            tempered = _tempered(chances, temperature)
            copies = rng.multinomial(after if any_ended or after.any() else before, tempered)
            any_ended |= bool(copies[:, end].any())
            return [(row, token, copies[row, token]) for row, token in np.argwhere(copies)]

        sketches = self._decode(count, choose)
        return [sketches[index] for index in rng.permutation(len(sketches))]

    def sample_distinct(
        self, count: int, rng: np.random.Generator, temperature: float = 1
    ) -> list[Sketch]:
        """A sample without repeats, the likeliest first. It is short only if the model runs out.

        This is stochastic beam search. Imagine drawing samples for ever: each draft is first drawn
        at some random time, and the beam keeps those that are drawn soonest. So it takes one
        pass, however often plain sampling would repeat itself or give a draft up.
        """
        end = self._model.vocabulary.index[END]
        # Logarithms all: of each draft's time and tempered chance, and of each sketch's time.
        times, weights, ended = np.array([-np.inf]), np.zeros(1), np.zeros(0)

        def choose(drafts: Sequence[_Draft], chances: Chances) -> list[tuple[int, int, int]]:
            nonlocal times, weights, ended
            going_on = _going_on(chances)[:, None]
            # The last column stands for giving the draft up.
            steps = np.hstack([going_on * _tempered(chances, temperature), 1 - going_on])
            with np.errstate(divide="ignore", over="ignore"):
                waits = rng.exponential(size=steps.shape) / steps
                # A draft's first step is drawn with the draft itself, and the others later.
                delays = np.log(waits - waits.min(axis=1, keepdims=True)) - weights[:, None]
            rows, tokens = np.nonzero(steps[:, :-1])
            drawn = np.logaddexp(times[rows], delays[rows, tokens])
            soonest = np.argsort(np.concatenate([drawn, ended]))[: count + _SPARE_DRAFTS]
            kept = soonest[soonest < len(drawn)]
            rows, tokens, drawn = rows[kept], tokens[kept], drawn[kept]
            is_open = tokens != end
            times, ended = drawn[is_open], np.concatenate([ended, drawn[~is_open]])
            weights = (weights[rows] + np.log(steps[rows, tokens]))[is_open]
            return [(int(row), int(token), 1) for row, token in zip(rows, tokens, strict=True)]

        sketches = self._decode(1, choose)
        chosen = (sketches[index] for index in np.argsort(ended)[:count])
        return sorted(chosen, key=lambda sketch: -sketch.probability)

    def search(self, width: int) -> list[Sketch]:
        """The likeliest sketches that a beam of this width finds, the best first."""
        wanted = width
        end = self._model.vocabulary.index[END]

        def choose(drafts: Sequence[_Draft], chances: Chances) -> list[tuple[int, int, int]]:
            nonlocal wanted
            rows, tokens = np.nonzero(chances)
            so_far = np.array([draft.log_probability for draft in drafts])
            best = np.argsort(-so_far[rows] - np.log(chances[rows, tokens]))[:wanted]
            wanted -= int((tokens[best] == end).sum())
            return [(row, token, 1) for row, token in zip(rows[best], tokens[best], strict=True)]

        return sorted(self._decode(1, choose), key=lambda sketch: -sketch.probability)

    def _decode(self, copies: int, choose: _Chooser) -> list[Sketch]:
        vocabulary, mask = self._model.vocabulary, self._mask
        drafts = [_Draft((), 0.0, mask.start if mask else (), copies)]
        memory, previous = self._start, [vocabulary.index[END]]
        finished: list[Sketch] = []
        while drafts:
            scores, memory = self._model.step(memory, previous)
            chances = np.exp(scores, dtype=np.float64) * [self._permitted(one) for one in drafts]
            parents, drafts, rows, previous = drafts, [], [], []
            for row, index, copies in choose(parents, chances):
                parent, token = parents[row], vocabulary.tokens[index]
                log_probability = parent.log_probability + math.log(chances[row, index])
                if token == END:
                    finished += [Sketch(parent.tokens, math.exp(log_probability))] * copies
                    continue
                prefix = mask.after(parent.prefix, token) if mask else ()
                drafts.append(_Draft((*parent.tokens, token), log_probability, prefix, copies))
                rows.append(row)
                previous.append(index)
            memory = memory.select(rows)
        return finished

    def _permitted(self, draft: _Draft) -> list[bool]:
        tokens = self._model.vocabulary.tokens
        allowed = self._mask.allowed(draft.prefix) if self._mask else frozenset(tokens)
        if len(draft.tokens) >= MAX_TOKENS:
            allowed = closing(allowed)
        if not allowed:
            raise TasseoError("This model's vocabulary is too small to finish a sketch.")
        return [token in allowed for token in tokens]


def _going_on(chances: Chances) -> Chances:
    """Each draft's chance of not being given up at this step."""
    return np.asarray(np.minimum(1, chances.sum(axis=1) / _CORNERED))


def _tempered(chances: Chances, temperature: float) -> Chances:
    """Each row scaled to add up to 1, unless it is all zeros."""
    powers = chances ** (1 / temperature)
    totals = powers.sum(axis=1, keepdims=True)
    powers /= np.where(totals > 0, totals, 1)
    return powers


def closing(allowed: frozenset[str]) -> frozenset[str]:
    """Those of the allowed tokens that bring a sketch to its end soonest."""
    return next((frozenset([token]) for token in _CLOSERS if token in allowed), allowed)
