"""Few calls that together show all that the search has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from tasseo.explorer.results import Witness
from tasseo.findings.stacks import Site, Sources
from tasseo.findings.triage import Crash, Verdict, judge
from tasseo.java.model import Method

CASES = "tasseo.explorer.testgen.Cases"

# For each method, beyond the tests that its branches need.
MAX_BOUNDARY_TESTS = 3
# The ranks of `Cases.java`. Within each three: typical values, legal ones, and doubtful ones.
_ODDNESSES = 3
_DOUBTFUL = 2
# The goals that get a test whatever it covers.
_ALWAYS = ("returns", "throws", "limit")


@dataclass(frozen=True, eq=False)
class Case:
    """A sequence whose last call is of a method in the given files."""

    witness: Witness
    method: Method
    guard: Site | None = None  # where it throws
    is_intended: bool = True  # false if it crashes
    note: str = ""  # for a comment on its test

    @property
    def goal(self) -> str:
        return self.witness.key.partition(" ")[2]

    @property
    def rank(self) -> int:
        return int(self.witness.detail.get("rank", 0))

    @property
    def preference(self) -> tuple[int, int, str]:
        return self.rank, len(self.witness.listing.text), self.witness.listing.text


def cases_of(witnesses: Mapping[str, Witness], sources: Sources) -> list[Case]:
    """The most readable come first."""
    cases = []
    for witness in (each for each in witnesses.values() if each.oracle == CASES):
        detail = witness.detail
        crash = Crash.from_json(detail["thrown"]) if "thrown" in detail else None
        sites = sources.sites(crash.frames) if crash else []
        # An abstract method's test is that of the code which ran. Nobody wrote an implicit one.
        called = sources.called(detail["operations"])
        method = next((each for each in called if each.body or each.is_implicit), None)
        if method and not (method.is_main or method.is_implicit):
            is_intended = (
                not crash or detail["isDeliberate"] or judge(crash, sources) is Verdict.INTENDED
            )
            cases.append(Case(witness, method, next(iter(sites), None), is_intended))
    return sorted(cases, key=lambda each: each.preference)


def chosen(cases: Iterable[Case]) -> list[Case]:
    """One that returns for each method, one for each way to throw, and then what is still new."""
    best: dict[str, Case] = {}
    for case in (each for each in cases if each.is_intended):
        best.setdefault(case.goal, case)
    kept = [each for goal, each in best.items() if goal.startswith(_ALWAYS)]
    others = [each for goal, each in best.items() if not goal.startswith(_ALWAYS)]
    kept += _adding(lambda case: set(case.witness.detail["branches"]), kept, others)
    legal = [each for each in others if each.rank % _ODDNESSES < _DOUBTFUL]
    extras = Counter[Method]()
    for case in _adding(_edges_among(legal), kept, legal):
        extras[case.method] += 1
        if extras[case.method] <= MAX_BOUNDARY_TESTS:
            kept.append(case)
    return list({each.witness.listing.text: each for each in kept}.values())


def _edges_among(cases: list[Case]) -> Callable[[Case], set[int]]:
    """A branch's edge is where its comparison is of equal values, or else of neighbours."""

    def gaps(case: Case) -> list[tuple[int, int]]:
        return [(mark // 3, mark % 3 - 1) for mark in case.witness.detail["boundaries"]]

    with_ties = {branch for each in cases for branch, gap in gaps(each) if gap == 0}
    return lambda case: {
        branch for branch, gap in gaps(case) if gap == 0 or branch not in with_ties
    }


def _adding(marks: Callable[[Case], set[int]], kept: list[Case], pool: list[Case]) -> list[Case]:
    """A greedy set cover, from `pool`, of the marks that `kept` lacks, with no redundant case."""
    times, added = Counter({mark for each in kept for mark in marks(each)}), []
    for case in pool:
        if not marks(case) <= times.keys():
            times.update(marks(case))
            added.append(case)
    for case in added[::-1]:
        if all(times[mark] > 1 for mark in marks(case)):
            times.subtract(marks(case))
            added.remove(case)
    return added
