"""The course of one `testgen`: search, choose, try, and put the suites together."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tasseo.explorer.build import Build, compile_build
from tasseo.explorer.results import Exploration
from tasseo.explorer.rounds import Progress
from tasseo.explorer.search import Plan, Session
from tasseo.findings.hunt import CRASHES, Hunt
from tasseo.findings.stacks import Sources
from tasseo.invariants.goals import FileGoals
from tasseo.invariants.report import Finding
from tasseo.java.declarations import Unit
from tasseo.java.syntax import line_of
from tasseo.project.libraries import Libraries
from tasseo.project.settings import Settings
from tasseo.project.suppressing import unsuppressed
from tasseo.runtime.compiling import Rewriting
from tasseo.runtime.splicing import Edit, apply_edits
from tasseo.suites import lines, trials, writing
from tasseo.suites.clocks import clock_edits
from tasseo.suites.contracts import Contracts
from tasseo.suites.examples import Example
from tasseo.suites.junit import Suite
from tasseo.suites.omissions import omissions, subjects
from tasseo.suites.selection import CASES, Case, cases_of, chosen

log = logging.getLogger(__name__)

# For starting a JVM and loading the classes, which is no method's fault.
_START_SECONDS = 10
_HANG_SECONDS = 120
# There is only one thing to find, and it is known to be hard.
_PATIENCE_FOR_LINE = 5


@dataclass(frozen=True)
class Job:
    files: Sequence[FileGoals]  # with the contracts that calls must meet and results must keep
    libraries: Libraries
    settings: Settings
    line: int | None  # the only one to get to, in the only file
    seed: int
    seconds: float  # for each method
    is_sandboxed: bool


@dataclass
class Generation:
    suites: dict[Unit, Suite] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    reproducer: list[str] | None = None  # of a call that got to the line


def generate(job: Job, progress: Progress | None = None) -> Generation:
    """Raises `TasseoError` if no file compiles."""
    units = [file.unit for file in job.files]
    contracts, hunt = Contracts(job.files), Hunt(units)
    build = _build(job, contracts)
    plan = _plan(job, build, contracts, hunt)
    with Session(build, plan) as session:
        exploration = session.explore(plan.seconds, progress=progress)
        if exploration.is_interrupted:
            raise KeyboardInterrupt
        cases = cases_of(exploration.witnesses, hunt.sources)
        breaches = unsuppressed(contracts.breaches(exploration, build, plan), job.settings)
        if job.line is None:
            pinned = chosen(cases) + _breaching(breaches, exploration, hunt.sources)
        else:
            cases = _arriving(cases)
            pinned = [each for each in cases if not _is_error(each)]
        examples = writing.examples_of(pinned, session, build)
    findings = hunt.findings(exploration, lambda: build, _HANG_SECONDS, job.is_sandboxed)
    findings = unsuppressed(findings, job.settings)
    generation = Generation(findings=sorted(findings + breaches, key=lambda e: (e.path, e.line)))
    if job.line is not None:
        generation.reproducer = cases[0].witness.listing.lines if cases else None
        generation.findings = findings = [each for each in findings if each.line == job.line]
    generation.suites = _suites(job, build, exploration, examples, findings)
    return generation


def _build(job: Job, contracts: Contracts) -> Build:
    units = [file.unit for file in job.files]
    edits: dict[Unit, list[Edit]] = {u: [*clock_edits(u), *contracts.edits(u)] for u in units}
    if job.line is not None:
        edits[units[0]] += lines.mark_edits(units[0], lines.statements_at(units[0], job.line))
    edited = [unit for unit in units if edits[unit]]
    rewriting = Rewriting(edited, lambda unit: apply_edits(unit, edits[unit])) if edited else None
    return compile_build(
        units, job.libraries.classpath, rewriting, sourcepath=job.libraries.sourcepath
    )


def _plan(job: Job, build: Build, contracts: Contracts, hunt: Hunt) -> Plan:
    cases = {
        CASES: {**hunt.settings, "limits": contracts.limits, "isAfterLine": job.line is not None}
    }
    methods = sum(len(subjects(unit)) for unit in build.units)
    plan = Plan(
        {**contracts.oracles, **hunt.oracles, **cases},
        _START_SECONDS + job.seconds * max(methods, 1),
        job.seed,
        is_sandboxed=job.is_sandboxed,
        is_package_open=True,
        literals=sorted({each for own in contracts.limits.values() for each in own}),
    )
    if job.line is None:
        return plan
    unit = job.files[0].unit
    starts = {line_of(each) for each in lines.statements_at(unit, job.line)}
    targets = [f"{top.binary_name}:{line}" for top in unit.top_level.values() for line in starts]
    oracles = {**contracts.oracles, CRASHES: hunt.settings, **cases}
    return replace(plan, oracles=oracles, targets=targets, patience=_PATIENCE_FOR_LINE)


def _arriving(cases: list[Case]) -> list[Case]:
    """The most readable call that gets to the hardest of the line's statements."""
    return sorted(cases, key=lambda each: int(each.goal.split()[-1]))[:1]


def _breaching(breaches: list[Finding], exploration: Exploration, sources: Sources) -> list[Case]:
    """A test cannot say a contract in JUnit's terms, so it records what broke one."""
    notes = {tuple(each.reproducer): f"This call {each.message}." for each in breaches}
    return [
        Case(witness, method, note=notes[lines])
        for witness in exploration.witnesses.values()
        if witness.oracle != CASES and (lines := tuple(witness.listing.qualified_lines)) in notes
        for method in sources.called([witness.sequence[-1]["operation"]])
    ]


def _is_error(case: Case) -> bool:
    """A test for `--reach` may expect any exception, but not an `Error`."""
    return "java.lang.Error" in case.witness.detail.get("thrown", {}).get("lineage", ())


def _suites(
    job: Job,
    build: Build,
    exploration: Exploration,
    examples: Mapping[Unit, list[Example]],
    findings: list[Finding],
) -> dict[Unit, Suite]:
    empty = {unit: writing.empty_suite(unit, job.line) for unit in build.units if unit.top_level}
    with trials.replayer_elsewhere(build, job.is_sandboxed) as replayer:
        kept = trials.reliable(
            {suite: examples.get(unit, []) for unit, suite in empty.items()}, replayer
        )
        drafts = {}
        for unit, suite in empty.items():
            own = [each for each in findings if each.path == unit.source.path]
            drafts[unit] = writing.filled(suite, kept[suite], own)
        suites = trials.compiling(drafts, replayer)
    if job.line is None:
        faulty = {(each.class_name, each.signature) for each in findings}
        for unit, suite in empty.items():
            tried = {each.method for each in examples.get(unit, ())}
            tested = {each.method for each in kept[suite]}
            tested |= {each for each in unit.methods if (each.owner.path, each.signature) in faulty}
            for warning in omissions(unit, exploration, tried, tested):
                log.warning(warning)
    return {unit: suite for unit, suite in suites.items() if suite.tests}
