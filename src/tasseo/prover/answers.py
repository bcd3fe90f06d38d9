"""The solver's answers about each method, so that an edit costs only the methods that it affects.

An answer is filed under the method's formulas, which hold all that it rests on: the method's code,
what its callees promise, and the claims. So no rule has to say when an answer is out of date.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tasseo.prover.candidates import Site
from tasseo.symbolic.smt import renumber_switches


class Answer(NamedTuple):
    support: list[str]  # the switches that the proof relied on
    dropped: list[str]  # those of the candidates that could not be proved
    hard: list[str]  # those of the candidates that needed exact arithmetic
    steps: int
    is_whole: bool  # whether the solver came to an end


# By the digest of a method's formulas, and then by that of a question.
Saved = dict[str, dict[str, Answer]]


class Answers:
    """Those of one file. `saved` has all that this run has used, and so no outdated ones."""

    def __init__(self, earlier: Saved) -> None:
        self._earlier = earlier
        self.saved: Saved = {}

    def about(self, sites: Sequence[Site]) -> MethodAnswers:
        """`sites` are all those of one method."""
        asked = [
            [(c.switch, c.is_stated, c.is_minor, fails) for c, fails in e.failures.items()]
            for e in sites
        ]
        text, numbers = renumber_switches(f"{sites[0].script.whole_text()} {asked}")
        used = self.saved.setdefault(key := digest(text), {})
        return MethodAnswers(sites, numbers, self._earlier.get(key, {}) | used, used)


class MethodAnswers:
    """A file numbers its switches throughout, so answers use the method's own `numbers`."""

    def __init__(
        self,
        sites: Sequence[Site],
        numbers: dict[str, str],
        earlier: dict[str, Answer],
        used: dict[str, Answer],
    ) -> None:
        self._positions = {site: position for position, site in enumerate(sites)}
        self._numbers, self._switches = numbers, {own: name for name, own in numbers.items()}
        self._earlier, self._used = earlier, used

    def get(
        self, site: Site, goal: str | None, is_on: Callable[[str], bool], ask: Callable[[], Answer]
    ) -> tuple[Answer, bool]:
        """The answer about one `goal` or all of the site, and whether it was known already."""
        on = [own for name, own in self._numbers.items() if is_on(name)]
        question = digest(self._positions[site], goal and self._numbers[goal], on)
        if known := self._earlier.get(question):
            self._used[question] = known
            return _renamed(known, self._switches), True
        self._used[question] = _renamed(answer := ask(), self._numbers)
        return answer, False


def _renamed(answer: Answer, names: dict[str, str]) -> Answer:
    support, dropped, hard, steps, is_whole = answer
    support, dropped, hard = ([names[each] for each in some] for some in (support, dropped, hard))
    return Answer(support, dropped, hard, steps, is_whole)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
