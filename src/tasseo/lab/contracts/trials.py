"""Trying claims on generated calls: the search of `infer`, without its mining and its proofs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Literal

from tasseo.errors import TasseoError
from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, Session
from tasseo.inference import watching
from tasseo.inference.candidates import Candidate, Site, guess_of
from tasseo.inference.probing import Probing
from tasseo.inference.selection import MIN_STATES, is_supported
from tasseo.inference.templates import Guess
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.invariants.report import Invariant
from tasseo.java.points import Point
from tasseo.java.source import StrPath
from tasseo.lab.contracts.loops import LoopTrials
from tasseo.predictor.contracts.cases import Case
from tasseo.project.libraries import find_libraries
from tasseo.proposer.proposals import Proposal

# Of the calls without news after which `infer` leaves a class. Most false claims fall early.
PATIENCE = 0.1
# More than in `infer`, since even a short search must try each parameter with null.
NULLS = 0.06
# A claim is idle if it never applied, although its method was called in this many states.
MIN_CALLS_IF_IDLE = 100
# States are not told apart at a loop, so this many turns count for one, as far as the JVM counts.
TURNS_PER_STATE, MAX_STATES = 20, 256

Verdict = Literal["held", "refuted", "idle", "unsure"]


def try_cases(
    files: Sequence[tuple[FileGoals, list[Case]]],
    classpath: Sequence[StrPath],
    seconds: float,
    effort: int,
) -> Iterator[tuple[Case, Verdict, int]]:
    """Each claim that the search came to, with the number of states in which it held."""
    units = [file.unit for file, _ in files]
    probing, ids = Probing(units, has_slips=False), count()
    sites: dict[int, Site] = {}
    candidates: dict[Case, Candidate] = {}
    failures: dict[Case, Candidate] = {}  # that anything is thrown, under a contract's condition
    for file, cases in files:
        site_at: dict[Point, Site] = {}
        for subject, points in probing.points_by_subject(file.points).items():
            site = sites[probing.sites[subject]] = Site(file, points, Vocabulary(), ids)
            site_at |= dict.fromkeys(points.values(), site)
        for case in (each for each in cases if each.place in site_at):
            with suppress(TasseoError, InexpressibleError):
                if guess := guess_of(_goal(file, case)):
                    propose = partial(site_at[case.place].propose, case.place)
                    candidates[case] = propose(guess)
                    if guess.exception:
                        failures[case] = propose(Guess(guess.premise, None, "Throwable"))
    loops = LoopTrials((case for _, cases in files for case in cases), probing)
    libraries = find_libraries([unit.source.path for unit in units], classpath)
    build = compile_build(
        units, libraries.classpath, probing.rewriting, sourcepath=libraries.sourcepath
    )
    oracles = {watching.ORACLE: watching.settings(probing, sites)}
    plan = Plan(oracles, patience=PATIENCE, effort=effort, nulls=NULLS, has_solver=False, workers=1)
    with Session(build, plan) as session:
        session.explore(seconds)
        watching.Watch(session, sites).collect(seconds)
        turns = list(loops.turns(session, seconds))
    for case, held in turns:
        states = min((held or 0) // TURNS_PER_STATE, MAX_STATES)
        yield case, "refuted" if not held else "held" if states >= MIN_STATES else "unsure", states
    calls = Counter[object]()
    for case, each in candidates.items():
        calls[case.place.method] = max(calls[case.place.method], each.samples)
    for case, each in candidates.items():
        is_well_run = case.place.method is not None and calls[case.place.method] > MIN_CALLS_IF_IDLE
        if verdict := _verdict(each, failures.get(case), is_well_run):
            yield case, verdict, each.states


def _goal(file: FileGoals, case: Case) -> Goal:
    if isinstance(case.origin, Proposal):
        return file.goal(case.origin.invariant(), case.place)
    assert case.origin is not None
    return Goal(case.place, case.origin, Invariant(case.text))


def _verdict(candidate: Candidate, failure: Candidate | None, is_well_run: bool) -> Verdict | None:
    # One state is enough, since a condition such as `x == null` may allow no other.
    if failure and failure.is_alive and failure.samples:
        return "held" if candidate.samples else "refuted"  # it may always be another exception
    if candidate.is_refuted or is_supported(candidate):
        return "refuted" if candidate.is_refuted else "held"
    if candidate.is_unreadable:
        return None
    return "unsure" if candidate.samples else "idle" if is_well_run else None
