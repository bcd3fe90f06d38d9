"""From chosen calls and findings to a class of tests for each file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tasseo.explorer.build import Build
from tasseo.explorer.search import Session
from tasseo.invariants.report import Finding
from tasseo.java.declarations import Unit, unit_of
from tasseo.suites import naming
from tasseo.suites.examples import Example
from tasseo.suites.junit import Suite, Test
from tasseo.suites.selection import CASES, Case

_DESCRIBING_SECONDS = 600


def empty_suite(unit: Unit, line: int | None) -> Suite:
    stem = Path(unit.source.path).stem
    stem = stem if stem in unit.top_level else next(iter(unit.top_level))
    return Suite(unit.package, f"{stem}{'Generated' if line is None else f'Line{line}'}Test")


def examples_of(cases: Sequence[Case], session: Session, build: Build) -> dict[Unit, list[Example]]:
    """In the order of the source, and for one method, in the order of the cases."""
    count = len(session.shares)
    places = [build.classes.name, *(each.name for each in build.classpath if each.is_file())]
    places += (str(each.resolve()) for each in build.classpath)

    def request(share: int) -> dict[str, object]:
        own = cases[share::count]
        asked = [{"sequence": e.witness.sequence, "package": e.method.owner.package} for e in own]
        return {"cases": asked, "places": places}

    described: dict[Case, Any] = {}
    for share, answer in enumerate(session.ask(CASES, request, _DESCRIBING_SECONDS)):
        described |= dict(zip(cases[share::count], answer.get("examples", ()), strict=False))
    examples = defaultdict(list)
    for case in sorted(cases, key=lambda each: (each.method.node.start_byte, each.preference)):
        if told := described.get(case):
            example = Example.from_json(told, case.method, case.guard, case.note)
            examples[unit_of(case.method.owner)].append(example)
    return examples


def what_happens(finding: Finding) -> str:
    if finding.kind == "law" and finding.exception:
        return f"{finding.message}, and throws {finding.exception}"
    return ": ".join(filter(None, (finding.exception, finding.message))) or "does not end"


def filled(suite: Suite, examples: Sequence[Example], findings: Sequence[Finding]) -> Suite:
    """A finding's test is disabled. It fails, or does not end, until the bug is fixed."""
    notes = {each.lines: each.note for each in examples if each.note}
    distinct = {each.lines: replace(each, note=notes.get(each.lines, "")) for each in examples}
    examples = list(distinct.values())
    tests = [
        Test(name, each.lines, each.note, throws=each.throws)
        for name, each in zip(naming.test_names(examples), examples, strict=True)
    ]
    for each in findings:
        why = f"{Path(each.path or '').name}:{each.line}: {what_happens(each)}"
        name = naming.for_finding(each)
        tests.append(Test(name, tuple(each.reproducer), disabled=why, throws="Throwable"))
    names = naming.numbered([each.name for each in tests])
    return replace(
        suite, tests=tuple(replace(t, name=n) for t, n in zip(tests, names, strict=True))
    )
