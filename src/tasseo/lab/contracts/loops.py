"""Trying claims at loops, where no probe sees the locals: each is compiled into the loop's body."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tasseo.explorer.search import Session
from tasseo.inference.probing import Probing
from tasseo.inference.watching import ORACLE
from tasseo.invariants.claims import Claim
from tasseo.java.model import Loop
from tasseo.predictor.contracts.cases import Case
from tasseo.runtime.splicing import surround

_TEST = (
    "try {{ tasseo.explorer.contracts.Turns.note({}, {}); }}"
    " catch (java.lang.RuntimeException $unread) {{}} "
)


class LoopTrials:
    def __init__(self, cases: Iterable[Case], probing: Probing) -> None:
        self._cases: list[Case] = []
        tests: dict[Loop, str] = defaultdict(str)
        for case in cases:
            loop, claim = case.place.statement, case.origin
            if isinstance(loop, Loop) and isinstance(claim, Claim) and (java := claim.java()):
                tests[loop] += _TEST.format(len(self._cases), java)
                self._cases.append(case)
        for loop, text in tests.items():
            probing.plant(loop.method, surround(loop.body.node, f"{{ {text}", " }"))

    def turns(self, session: Session, seconds: float) -> Iterator[tuple[Case, int | None]]:
        """At how many turns each claim held, or None if it was broken."""
        answers = session.ask(ORACLE, {"turns": True}, seconds) if self._cases else []
        for number, case in enumerate(self._cases):
            if counts := [each[str(number)] for each in answers if str(number) in each]:
                yield case, None if min(counts) < 0 else max(counts)
