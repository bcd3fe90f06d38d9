"""Greedy decoding of many scripts at once, under their grammars and ahead along their drafts.

A step reads a row's next token together with those that the draft expects after it. Each of them
that the model would have chosen anyway saves a step (speculative decoding).

Under a grammar, a claim is taken back as soon as it proves unlikely. Left in the text, it would
lead a small model to write more of its sort.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from torch import Tensor

from tasseo.predictor.lm.answers import CLOSING, Completion, is_closed, is_over
from tasseo.predictor.lm.readers import Reader, Stretch, reading
from tasseo.predictor.lm.tokens import Tokenizer
from tasseo.predictor.lm.writer import Progress, Turn

# About 35 claims. An answer that is longer has nearly always lost its way.
MAX_ANSWER_TOKENS = 384
# The rows of a batch, which bound the memory.
BATCH_ROWS = 32
# A row reads this many tokens in a step at most, so that attention skips most of what is masked.
STEP_TOKENS = 128
# It reads no more than this of its draft. Drafts are seldom right for longer.
STRIDE = 16
# How many tokens are tried in place of one that the grammar refuses.
MAX_ALTERNATIVES = 256
# No claim is written that the model gives less than this chance. Chosen on the validation split.
LEAST_CHANCE = 0.1
# After so many lines are taken back at one place, the model has no more to say in the section.
MAX_TRIES = 3


def decode(
    network: Any,
    tokenizer: Tokenizer,
    window: int,
    scripts: Sequence[Sequence[Turn]],
    progress: Progress | None,
) -> list[list[Completion]]:
    rows = [_Row(number, turns, tokenizer, window) for number, turns in enumerate(scripts)]
    # The rows with the most turns go first, so that they do not end alone.
    waiting = sorted((row for row in rows if row.pending), key=lambda row: len(row.completions))
    total, batch = len(waiting), list[_Row]()
    with torch.inference_mode(), reading(network) as reader:
        while waiting or batch:
            while waiting and len(batch) < BATCH_ROWS:
                batch.append(waiting.pop())
            _step(reader, batch)
            batch = [row for row in batch if row.pending]
            if progress:
                progress(total - len(waiting) - len(batch), total)
    return [row.completions for row in rows]


def _step(reader: Reader, rows: list[_Row]) -> None:
    stretches = [row.stretch(STEP_TOKENS) for row in rows]
    weights = reader.read(stretches).log_softmax(1, dtype=torch.float32)
    best_weights, best = (each.tolist() for each in weights.max(1))
    end = 0
    for row, stretch in zip(rows, stretches, strict=True):
        start, end = end, end + stretch.wanted
        guesses = stretch.tokens[len(stretch.tokens) - stretch.wanted + 1 :]
        for place in range(start, end):
            is_written = row.advance(weights[place], best[place], best_weights[place])
            if not (is_written and guesses and row.accepts(guesses.pop(0))):
                break


class _Row:
    """One script in a batch. It is done when no token is `pending`, which is to say unread."""

    def __init__(
        self, number: int, turns: Sequence[Turn], tokenizer: Tokenizer, window: int
    ) -> None:
        self._number, self._turns, self._tokenizer, self._window = number, turns, tokenizer, window
        self.completions = [Completion() for _ in turns]
        self._read = 0
        self._trust = STRIDE  # how many tokens of the draft it reads ahead
        self._begin(0, tokenizer.encode(turns[0].cue, is_first=True))

    def _begin(self, turn: int, cue: list[int]) -> None:
        self._turn = turn
        self._written: list[int] = []
        lines = self._turns[turn].draft.splitlines(keepends=True)
        self._draft = [self._tokenizer.encode(line) for line in lines]  # what is left of it
        self._begin_line(cue[-1])
        self._queue(cue)

    def _begin_line(self, after: int) -> None:
        self._before_line, self._line_start = after, len(self.completions[self._turn].text)
        self._line: list[int] = []
        self._tried: set[int] = set()  # the first tokens of the lines taken back here

    def _queue(self, tokens: list[int]) -> None:
        """Past the model's window nothing is read, and so the answers stay unclosed."""
        self.pending = tokens if self._read + len(tokens) <= self._window else []

    def stretch(self, width: int) -> Stretch:
        start, taken, self.pending = self._read, self.pending[:width], self.pending[width:]
        self._read += len(taken)
        if self.pending:
            return Stretch(self._number, start, taken, 0)
        guesses = self._guesses()[: min(width - len(taken), self._trust, self._window - self._read)]
        return Stretch(self._number, start, taken + guesses, 1 + len(guesses))

    def _guesses(self) -> list[int]:
        """The rest of the draft, from its first line that starts as the one being written does."""
        begun = len(self._line)
        for place, line in enumerate(self._draft):
            if line[:begun] == self._line and line[0] not in self._tried:
                return list(chain(*self._draft[place:]))[begun:]
        return []

    def accepts(self, guess: int) -> bool:
        """Whether the guess, which the network has read already, is what the row had to read."""
        if self.pending != [guess]:
            self._trust = self._trust // 2 + 1
            return False
        self.pending, self._read, self._trust = [], self._read + 1, min(self._trust + 2, STRIDE)
        return True

    def advance(self, weights: Tensor, best: int, weight: float) -> bool:
        """Writes the likeliest token that is allowed, and says whether there was one."""
        if not self._allows(best, weight):
            found = weights.topk(min(MAX_ALTERNATIVES, len(weights)))
            likely = zip(found.indices.tolist(), found.values.tolist(), strict=True)
            if (allowed := next((each for each in likely if self._allows(*each)), None)) is None:
                self._give_up()
                return False
            best, weight = allowed
        self._write(best, weight)
        return True

    def _allows(self, token: int, weight: float) -> bool:
        grammar, completion = self._turns[self._turn].grammar, self.completions[self._turn]
        if grammar is None:
            return True
        if not self._line and token in self._tried:
            return False
        chance = completion.chance(range(self._line_start, len(completion.text))) * math.exp(weight)
        may_claim = chance >= LEAST_CHANCE and len(self._tried) < MAX_TRIES
        piece = self._tokenizer.piece(self._written, token)
        return grammar.allows(completion.text, piece, may_claim)

    def _give_up(self) -> None:
        """Takes back the line, to try another in its place. With none begun, the answer ends."""
        if not self._line:
            self._end([])
            return
        completion, count = self.completions[self._turn], len(self._line)
        completion.text = completion.text[: self._line_start]
        del completion.tokens[-count:], self._written[-count:]
        self._tried.add(self._line[0])
        self._line, self._read, self.pending = [], self._read - count - 1, [self._before_line]

    def _write(self, token: int, weight: float) -> None:
        completion, tokenizer = self.completions[self._turn], self._tokenizer
        is_end = token == tokenizer.end
        completion.text += "\n" if is_end else tokenizer.piece(self._written, token)
        self._written.append(token)
        if not is_end and not completion.text.isascii():  # a character may span several tokens
            completion.text = tokenizer.decode(self._written)
        completion.tokens.append((len(completion.text), weight))
        self._line.append(token)
        if completion.text.endswith("\n"):
            if self._line in self._draft:
                del self._draft[: self._draft.index(self._line) + 1]
            self._begin_line(token)
        if is_end:
            self._end(tokenizer.encode("" if is_closed(completion.text) else "\n"))
        elif is_over(completion.text) or len(self._written) >= MAX_ANSWER_TOKENS:
            self._end([token])
        else:
            self._queue([token])

    def _end(self, unread: list[int]) -> None:
        """Goes on to the next turn, if there is one, as if the answer had been closed."""
        if self._turn + 1 < len(self._turns):
            text = self.completions[self._turn].text
            closing = "" if is_closed(text) else "\n" * bool(self._line) + CLOSING
            cue = self._tokenizer.encode(closing + self._turns[self._turn + 1].cue)
            self._begin(self._turn + 1, unread + cue)
