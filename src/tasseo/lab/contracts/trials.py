"""Trying claims on generated calls: the search of `infer`, without its mining and its proofs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count

from tasseo.errors import TasseoError
from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, Session
from tasseo.inference import watching
from tasseo.inference.candidates import Candidate, Site, guess_of
from tasseo.inference.probing import Probing
from tasseo.inference.selection import is_supported
from tasseo.inference.vocabulary import Vocabulary
from tasseo.invariants.goals import FileGoals
from tasseo.invariants.java_terms import InexpressibleError
from tasseo.java.model import Class, Method
from tasseo.java.points import Point
from tasseo.java.source import StrPath
from tasseo.predictor.contracts.revision import Case
from tasseo.project.libraries import find_libraries

# Of the calls without news after which `infer` leaves a class. Most false claims fall early.
PATIENCE = 0.3


def try_cases(
    files: Sequence[tuple[FileGoals, list[Case]]], seconds: float, classpath: Sequence[StrPath]
) -> dict[Case, bool]:
    """Whether each claim held. One that was tested in too few states has no verdict."""
    units = [file.unit for file, _ in files]
    probing, ids = Probing(units), count()
    sites: dict[int, Site] = {}
    candidates: dict[Case, Candidate] = {}
    for file, cases in files:
        points: dict[Method | Class, dict[str, Point]] = defaultdict(dict)
        for point in file.points:
            if point.statement is None and point.kind in ("object", "entry", "exit", "throw"):
                points[point.method or point.owner][point.kind] = point
        site_at: dict[Point, Site] = {}
        for subject in (each for each in points if each in probing.sites):
            site = sites[probing.sites[subject]] = Site(file, points[subject], Vocabulary(), ids)
            site_at |= dict.fromkeys(points[subject].values(), site)
        for case in (each for each in cases if each.place in site_at):
            with suppress(TasseoError, InexpressibleError):
                if guess := guess_of(case.goal):
                    candidates[case] = site_at[case.place].propose(case.place, guess)
    libraries = find_libraries([unit.source.path for unit in units], classpath)
    build = compile_build(
        units, libraries.classpath, probing.rewriting, sourcepath=libraries.sourcepath
    )
    plan = Plan(oracles={watching.ORACLE: watching.settings(probing, sites)})
    with Session(build, plan) as session:
        session.explore(seconds, patience=PATIENCE)
        watching.Watch(session, sites).collect(seconds)
    return _verdicts(candidates)


def _verdicts(candidates: Mapping[Case, Candidate]) -> dict[Case, bool]:
    """An exception contract that never applied, in a method that ran often, counts as false."""
    well_run = {case.place.method for case, each in candidates.items() if is_supported(each)}
    held = {}
    for case, each in candidates.items():
        is_idle = each.guess.exception and not each.samples and case.place.method in well_run
        if each.is_refuted or is_supported(each) or (is_idle and not each.is_unreadable):
            held[case] = is_supported(each)
    return held
