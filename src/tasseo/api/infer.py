"""Contracts and bugs for any Java code, with no test suite."""

from __future__ import annotations

import logging
import math
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from time import monotonic
from typing import TypeVar

from tasseo.api.prove import guess
from tasseo.errors import TasseoError
from tasseo.explorer.build import Build, compile_build
from tasseo.explorer.literals import literals_of
from tasseo.explorer.search import Plan, Session
from tasseo.findings.hunt import Hunt
from tasseo.inference import watching
from tasseo.inference.breaches import breaches
from tasseo.inference.inquiry import Budget, Inquiry
from tasseo.inference.proving import Prover
from tasseo.inference.seeds import seeds_of
from tasseo.invariants.ranking import rank
from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report
from tasseo.java.declarations import Unit
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.project.libraries import Libraries, find_libraries
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.runs import Progress

log = logging.getLogger(__name__)

MAX_SECONDS = 7 * 24 * 3600
# Shares of the time. What is left at the end goes to the ranking and the report.
_END_OF_SURVEY, _END_OF_COMPILING, _END_OF_SEARCH, _END_OF_PROVING = 0.4, 0.7, 0.82, 0.94
# With more time than by default, the search goes on for longer without news, up to this factor.
_MAX_PATIENCE = 50
# Each core gets a JVM and a prover, which may take half a gigabyte together.
_MAX_WORKERS = 8
# The search learns from as many test files as there are source files, and this many more.
_SPARE_TESTS = 4
_TICK_SECONDS = 0.1

_T = TypeVar("_T")


def default_seconds(units: Sequence[Unit]) -> float:
    """10 s for up to 200 lines, and 2 minutes for 5,000."""
    lines = sum(unit.source.text.count("\n") for unit in units)
    return 10 + max(0, lines - 200) * 110 / 4800


def infer(
    paths: StrPath | Iterable[StrPath],
    *,
    classpath: Sequence[StrPath] = (),
    time: float | None = None,
    seed: int = 0,
    command: Sequence[StrPath] = (),
    candidates: bool = False,
    workers: int | None = None,
    cache: bool = False,
    sandbox: bool = True,
    encoding: str = "utf-8",
    progress: Progress | None = None,
    started: float | None = None,
) -> Report:
    """The contracts that were proved, or have survived a search, and the bugs that it met.

    `time` is the wall time in seconds, counted from `started` (by `time.monotonic`) or from now.
    `command` runs the project's tests afterwards, and what they refute is left out. With
    `candidates`, the report also has the other claims that were tried, as `routine` ones that are
    `observed` or `refuted`. `workers` limits the cores, and `cache` is as for `prove`. Ctrl-C ends
    the search, and what is known is returned. The code is sandboxed unless `sandbox` is false.
    """
    start = monotonic() if started is None else started
    if time is not None and not 0 < time <= MAX_SECONDS:
        raise TasseoError(f"--time takes a positive number of seconds, up to {MAX_SECONDS:,}.")
    sources = find_sources(paths)
    try:
        find_jdk()
    except TasseoError as error:
        raise TasseoError(f"{error} `infer` runs your code; `tasseo prove` needs no JDK.") from None
    workers = workers or min(os.cpu_count() or 1, _MAX_WORKERS)
    prover = Prover(sources, encoding, workers, cache)
    with closing(prover), _stopped_by_interrupt() as stop:
        prover.start(guess)
        units = list(Program(sources, encoding).units())
        setting_up = _in_background(lambda: _set_up(units, classpath))
        if time is None:  # a first run may have to download libraries, and then still gets its time
            waiting = monotonic()
            _wait_for(setting_up, stop, math.inf)
            start += monotonic() - waiting
        budget = Budget(start, time or default_seconds(units))
        inquiry = Inquiry(units, prover, stop)
        plan = Plan(seed=seed, is_sandboxed=sandbox, workers=workers)
        with _ticking(progress, lambda: max(inquiry.done * 0.9, budget.spent)):
            findings = _run(inquiry, units, setting_up, plan, budget, stop, encoding)
            inquiry.hear_prover(budget.at(_END_OF_PROVING))
        if prover.is_busy and not stop.is_set():
            log.info("The prover ran out of time. With a longer --time it may prove more.")
    report, others = inquiry.report(candidates)
    if command and not stop.is_set():
        from tasseo.api.check import check  # which most runs need not load

        _drop_refuted(
            report, check(sources, report, command=command, strict=True, encoding=encoding)
        )
    rank(report, units)
    _add(report, others)
    report.findings = findings
    if findings is None and not any(report.invariants()):
        report.problems = ["Nothing could be run, and nothing was proved."]
    return report


def _set_up(units: list[Unit], classpath: Sequence[StrPath]) -> Libraries:
    """The part of the work that is slow only once, since its results are cached."""
    compiling = _in_background(lambda: find_jdk().jar("explorer"))
    libraries = find_libraries([unit.source.path for unit in units], classpath)
    compiling.result()
    return libraries


def _wait_for(work: Future[_T], stop: threading.Event, deadline: float) -> bool:
    while not work.done() and not stop.is_set() and monotonic() < deadline:
        wait([work], _TICK_SECONDS)
    return work.done()


def _run(
    inquiry: Inquiry,
    units: list[Unit],
    setting_up: Future[Libraries],
    plan: Plan,
    budget: Budget,
    stop: threading.Event,
    encoding: str,
) -> list[Finding] | None:
    """Compiles and explores the code, and gives the findings, or None if it could not be run."""

    def prepare() -> Build:
        libraries, rewriting = setting_up.result(), inquiry.probing.rewriting
        return compile_build(units, libraries.classpath, rewriting, sourcepath=libraries.sourcepath)

    preparing = _in_background(prepare)
    inquiry.survey(budget.at(_END_OF_SURVEY))
    hunt = Hunt(units)
    if not _wait_for(preparing, stop, budget.at(_END_OF_COMPILING)):
        step = "compile the code" if setting_up.done() else "set up, which is slow only once"
        log.warning(f"There was no time to {step}, so only proofs are shown.")
        return None
    try:
        build = preparing.result()
    except TasseoError as error:
        log.warning(f"{error}\nIt is not run, so only proofs are shown.")
        return None
    log.debug(f"Compiled after {monotonic() - budget.start:.2f} s.")
    oracles = {watching.ORACLE: watching.settings(inquiry.probing, inquiry.sites), **hunt.oracles}
    tests = _tests_of(units, setting_up.result(), encoding)
    plan = replace(plan, oracles=oracles, literals=literals_of(tests), seeds=seeds_of(tests))
    with Session(build, plan) as session:
        patience = min(budget.seconds / default_seconds(units), _MAX_PATIENCE)
        inquiry.search(session, budget.rest(_END_OF_SEARCH), patience)
    if inquiry.exploration is None:
        return []
    seconds = budget.until(_END_OF_PROVING)
    found = hunt.findings(inquiry.exploration, lambda: build, seconds, plan.is_sandboxed)
    return [*found, *breaches(inquiry.candidates(), inquiry.exploration, build, plan)]


def _tests_of(units: list[Unit], libraries: Libraries, encoding: str) -> list[Unit]:
    names = {name for unit in units for name in unit.top_level}
    own = [each.path for each in libraries.tests_about(names, _SPARE_TESTS + len(units), encoding)]
    program, found = Program([*(unit.source.path for unit in units), *own], encoding), []
    for path in own:
        with suppress(TasseoError):  # they are only a help
            found.append(program.unit(path))
    return found


def _key(file: FileReport, point: PointReport, invariant: Invariant) -> tuple[object, ...]:
    return file.path, point.kind, point.line, point.column, invariant.text


def _drop_refuted(report: Report, checked: Report) -> None:
    for problem in checked.problems or ():
        log.warning(problem)
    refuted = {_key(*each) for each in checked.invariants() if each[2].evidence == "refuted"}
    for file in report.files:
        for point in (each for each in file.points if each.kind != "assert"):
            point.invariants = [e for e in point.invariants if _key(file, point, e) not in refuted]
    report.runs = checked.runs
    log.info(f"The tests refuted {len(refuted):,} of the claims that had survived the search.")


def _add(report: Report, others: Report) -> None:
    for file, more in zip(report.files, others.files, strict=True):
        known = {(each.kind, each.line, each.column): each for each in file.points}
        for point in more.points:
            if same := known.get((point.kind, point.line, point.column)):
                same.invariants += point.invariants
            else:
                file.points.append(point)
        file.points.sort(key=lambda each: (each.line, each.column or 0))


def _in_background(work: Callable[[], _T]) -> Future[_T]:
    """Unlike a pool's thread, this one does not keep the command from ending on time."""
    future: Future[_T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextmanager
def _ticking(progress: Progress | None, share: Callable[[], float]) -> Iterator[None]:
    over = threading.Event()

    def tick() -> None:
        while progress and not over.wait(_TICK_SECONDS):
            progress(round(100 * min(share(), 1)), 100)

    _in_background(tick)
    try:
        yield
    finally:
        over.set()


@contextmanager
def _stopped_by_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, and only a second one interrupts."""
    stop = threading.Event()
    is_ours = threading.current_thread() is threading.main_thread()
    is_ours &= signal.getsignal(signal.SIGINT) is signal.default_int_handler

    def on_interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if is_ours:
        signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
