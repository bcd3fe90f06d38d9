"""Findings for the contracts that the source states, and that a generated call has broken."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tasseo.explorer.build import Build
from tasseo.explorer.results import Exploration
from tasseo.explorer.search import Plan, replay
from tasseo.inference.candidates import Candidate
from tasseo.inference.watching import ORACLE
from tasseo.invariants.report import Finding


def breaches(
    candidates: Iterable[Candidate], exploration: Exploration, build: Build, plan: Plan
) -> Iterator[Finding]:
    """Each is replayed in a fresh JVM, and its claim is marked as refuted."""
    by_id = {each.id: each for each in candidates if each.is_stated}
    witnesses = [each for each in exploration.witnesses.values() if each.oracle == ORACLE]
    replays = replay(build, plan, [each.sequence for each in witnesses])
    for witness, again in zip(witnesses, replays, strict=False):
        candidate = by_id[witness.detail["id"]]
        if witness.key in again.failures and (stated := candidate.given):
            point, is_precondition = candidate.point, bool(stated.assume)
            candidate.is_refuted = not is_precondition
            verb = "is called against" if is_precondition else "breaks"
            yield Finding(
                point.owner.path,
                point.method_name or point.owner.name,
                "assert",
                witness.listing.qualified.splitlines(),
                signature=point.method.signature if point.method else None,
                path=point.unit.source.path,
                line=stated.line or point.line,
                message=f"{verb} its stated contract `{stated.display or stated.text}`",
            )
