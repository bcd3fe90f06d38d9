"""Talking to `ContractOracle.java` in each of the explorer's searches."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from tasseo.explorer.search import Session
from tasseo.inference.candidates import Candidate, Site
from tasseo.inference.probing import Probing

ORACLE = "tasseo.explorer.contracts.ContractOracle"


def settings(probing: Probing, sites: Mapping[int, Site]) -> dict[str, Any]:
    counts = {"siteCount": len(probing.sites), "slipCount": len(probing.slips)}
    return counts | {"sites": {n: site.definition(is_sampled=True) for n, site in sites.items()}}


class Watch:
    """Each call brings the sites' tables and candidates up to date with what the JVMs have seen."""

    def __init__(self, session: Session, sites: Mapping[int, Site]) -> None:
        self._session, self._sites = session, sites
        self._cores = session.plan.workers or 1
        self._exposures: list[dict[int, int]] = []  # by search: how often each slip was reached
        self.tried: set[int] = set()  # the slips that have been replayed

    @property
    def exposed(self) -> set[int]:
        return {slip for counts in self._exposures for slip in counts}

    def collect(self, seconds: float) -> None:
        self._ask(lambda share: {}, seconds)

    def redefine(self, numbers: Iterable[int], is_sampled: bool, seconds: float) -> None:
        """Gives the sites their new claims, and tests those on the sequences so far."""
        sites = {n: self._sites[n].definition(is_sampled) for n in numbers}
        if sites:
            self._ask(lambda share: {"sites": sites}, seconds)

    def try_slips(self, slips: Sequence[int], seconds: float) -> None:
        """Each is left to the search that has met it most."""

        def best(slip: int) -> int:
            return max(range(len(self._exposures)), key=lambda n: self._exposures[n].get(slip, 0))

        exposed = self.exposed
        shares = {slip: best(slip) for slip in slips if slip in exposed}
        self._ask(lambda n: {"slips": [s for s, share in shares.items() if share == n]}, seconds)

    def _ask(self, request: Callable[[int], dict[str, Any]], seconds: float) -> None:
        candidates: dict[int, Candidate] = {
            each.id: each for site in self._sites.values() for each in site.candidates.values()
        }
        deadline, waiting = time.monotonic() + seconds, [*self._session.shares]

        def timed(share: int) -> dict[str, Any]:
            """The searches take turns on the cores, and each gets its part of the time left."""
            turns = math.ceil(len(waiting) / self._cores)
            waiting.pop()
            return request(share) | {"seconds": (deadline - time.monotonic()) / turns}

        answers = self._session.ask(ORACLE, timed, seconds)
        self._exposures = [{} for _ in answers]
        for share, answer in enumerate(answers):
            for number, sample in answer.get("samples", {}).items():
                self._sites[int(number)].table.add(sample)
            for news in answer.get("trials", ()):
                candidates[news["id"]].record(news)
            for slip, broken in answer.get("alarms", {}).items():
                self.tried.add(int(slip))
                for each in broken:
                    candidates[each].catches.add(int(slip))
            self._exposures[share] = {int(k): n for k, n in answer.get("exposed", {}).items()}
