"""Comparing two compiled versions: finding the edits, and settling each as far as can be."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tasseo.differ.contracts import ContractSearch
from tasseo.differ.edits import Callers, Edits, find_edits
from tasseo.differ.members import Member
from tasseo.differ.replaying import Replayer
from tasseo.differ.results import Change, Comparison
from tasseo.differ.search import Findings, Search
from tasseo.differ.sides import Side
from tasseo.explorer.literals import literals_of
from tasseo.explorer.search import Session
from tasseo.java.declarations import Unit
from tasseo.runtime.jdk import find_jdk

# Without a limit from the user: this long, and a little more for each further edit.
BASE_SECONDS, SECONDS_PER_EDIT, MAX_SECONDS = 13.0, 1.0, 120.0
# The search stops this long before the limit, to leave time for replaying and proving.
_RESERVED_SECONDS = 2.0
# However long it took to compile the code, and on a first run Tasseo's own,
# the search gets this much of the limit.
_LEAST_SHARE = 0.4
_PROVING_SHARE = 0.15


@dataclass(frozen=True)
class Terms:
    """How to compare. `started` is by `time.monotonic`."""

    watched: Collection[Unit]  # of either version
    started: float
    seconds: float | None
    seed: int
    tests: Sequence[Unit]  # whose literals make good arguments
    is_sandboxed: bool
    encoding: str
    scratch: Path
    progress: Callable[[float, float], None]


def compare(old: Side, new: Side, terms: Terms) -> Comparison:
    everything, callers = find_edits(old.compiled, new.compiled), Callers(new.compiled)
    edits = everything.within(
        {each for side in (old, new) for each in side.files_of(terms.watched)}
    )
    comparison = Comparison(
        added=[new.place(each) for each in edits.added if each.is_exposed],
        removed=[old.place(each) for each in edits.removed if each.is_exposed],
    )
    search = Search(old, new, edits, callers)
    if not (search.suspects or edits.rebased):
        return comparison
    seconds = terms.seconds or min(
        MAX_SECONDS, BASE_SECONDS + SECONDS_PER_EDIT * (len(edits.changed) - 1)
    )
    equivalent, hints = _prove(old, new, edits, everything, callers, _PROVING_SHARE * seconds)
    literals = literals_of(terms.tests, about=search.names())
    plan = search.plan(terms.seed, [*hints, *literals], terms.is_sandboxed)
    with ExitStack() as stack:
        session = stack.enter_context(Session(new.build, plan))
        least = _LEAST_SHARE * seconds + _RESERVED_SECONDS
        end = max(terms.started + seconds, time.monotonic() + least)
        replayer = Replayer(
            find_jdk(), old.classpath, new.classpath, terms.scratch, terms.is_sandboxed
        )
        provers: list[ContractSearch] = []
        asked: set[Member] = set()

        def seek_contracts(members: list[Member]) -> None:
            if jobs := _contract_jobs(old, new, edits, [e for e in members if e not in asked]):
                provers.append(stack.enter_context(ContractSearch(jobs, terms.encoding)))
            asked.update(members)

        findings = search.run(
            session,
            stack.enter_context(replayer),
            [each for each in search.suspects if each not in equivalent],
            end - _RESERVED_SECONDS,
            seek_contracts,
            lambda: terms.progress(time.monotonic() - terms.started, end - terms.started),
        )
        contracts: dict[str, tuple[list[str], list[str]]] = {}
        if findings.changes:
            for prover in provers:
                contracts |= prover.results(max(end - time.monotonic(), 0.1))
    comparison.changes = _changes(findings, new, contracts)
    _settle_the_rest(comparison, old, new, edits, findings, equivalent, callers)
    return comparison


def _prove(
    old: Side, new: Side, edits: Edits, everything: Edits, callers: Callers, seconds: float
) -> tuple[set[Member], list[int]]:
    """The edits that change nothing, and numbers on which the others may differ."""
    from tasseo.differ import equivalence  # Z3 is slow to load

    proved, hints, deadline = set[Member](), list[int](), time.monotonic() + seconds
    for member, earlier in edits.changed.items():
        before, after = old.method(earlier), new.method(member)
        if before and after and time.monotonic() < deadline:
            verdict = equivalence.compare(before, after, old.facts, new.facts)
            if verdict.is_equivalent:
                proved.add(member)
            hints += verdict.hints
    # A proof takes for granted that the callees are as they were.
    doubtful = [each for each in everything.changed if each not in proved]
    doubtful += filter(callers.may_override, everything.added)
    doubtful += (user for each in everything.rebased for user in callers.of_class(each))
    return proved.difference(callers.outwards(doubtful)), hints


def _contract_jobs(
    old: Side, new: Side, edits: Edits, members: list[Member]
) -> list[dict[str, object]]:
    methods: dict[tuple[str, str], dict[str, None]] = {}
    for member in members:
        before = old.unit(edits.changed[member]) if member in edits.changed else None
        if before and (after := new.unit(member)) and new.method(member):
            methods.setdefault((before.source.path, after.source.path), {})[member.name] = None
    return [{"old": a, "new": b, "methods": list(names)} for (a, b), names in methods.items()]


def _changes(
    findings: Findings, new: Side, contracts: dict[str, tuple[list[str], list[str]]]
) -> list[Change]:
    changes = []
    for member, evidence in findings.changes.items():
        lost, gained = contracts.get(member.name, ([], []))
        for each in evidence:
            others = (other for other in (*each.causes, *each.later) if other is not member)
            changes.append(
                Change(
                    new.place(member),
                    each.kind,
                    each.said(each.before),
                    each.said(each.after),
                    each.suspect.script,
                    each.after,
                    each.suspect.is_ordered,
                    list(map(new.place, others)),
                    lost,
                    gained,
                )
            )
    return sorted(changes, key=lambda each: (each.place.path, each.place.line, str(each.place)))


def _settle_the_rest(
    comparison: Comparison,
    old: Side,
    new: Side,
    edits: Edits,
    findings: Findings,
    equivalent: set[Member],
    callers: Callers,
) -> None:
    reach = findings.reach
    involved = {
        m for some in findings.changes.values() for e in some for m in (*e.causes, *e.later)
    }
    is_any_run = bool(findings.changes or equivalent or edits.rebased)
    for member, earlier in edits.changed.items():
        if member in findings.changes or member in involved or member.use.name == "$VALUES":
            continue
        place = new.place(member)
        runners = (
            [e for e in callers.outwards([member]) if e.name in reach]
            if member.is_value
            else [member]
        )
        calls = sum(reach[each.name].calls for each in runners if each.name in reach)
        if member.is_value and member.lambdas:
            calls = max(findings.lambda_runs[each] for each in member.lambdas)
        is_any_run |= bool(calls)
        before = set(old.source_lines(earlier).values())
        edited = {n for n, text in new.source_lines(member).items() if text not in before}
        untaken = reach[member.name].missed_lines if member.name in reach else ()
        missed = sorted({line for line in untaken if line <= max(edited, default=0)})
        blamed = next((e.causes[0] for e in findings.confirmed if member in e.later), None)
        if member in equivalent:
            comparison.equivalent.append(place)
        elif blamed:
            comparison.unchecked[place] = (
                f"it shows the change in {new.place(blamed)}, which may hide its own"
            )
        elif not calls:
            told = reach[member.name].reason if member.name in reach else None
            comparison.unchecked[place] = told or "no call reached it"
        elif missed:
            lines = f"{'lines' if len(missed) > 1 else 'line'} {', '.join(map(str, missed))}"
            comparison.unchecked[place] = f"no call took every branch on {lines}"
        else:
            comparison.alike[place] = calls
    comparison.is_partly_checked = is_any_run or not comparison.unchecked
