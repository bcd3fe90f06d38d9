"""From a compiled file to a class of tests that are known to pass."""

from __future__ import annotations

import logging
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java.calls import CallGraph
from tasseo.java.syntax import line_of
from tasseo.tester.bench import Bench, Outcome
from tasseo.tester.findings import Finding, findings
from tasseo.tester.junit import WHOLE, Replay, Test, name_for, suite_text
from tasseo.tester.search import Search, is_allowed, preference
from tasseo.tester.subjects import Subject

log = logging.getLogger(__name__)

# The tests are run this often, in both orders and as if on other days, to weed out what depends on
# chance, on order or on the time.
_TRIALS = 6
_COMPOUND = ("if", "for", "enhanced_for", "while", "do", "try", "synchronized", "labeled", "switch")


@dataclass
class Suite:
    name: str
    text: str = ""  # empty if there is no test
    tests: int = 0
    findings: list[Finding] = field(default_factory=list)
    tried: list[Outcome] = field(default_factory=list)
    written: list[Outcome] = field(default_factory=list)
    tested: set[Subject] = field(default_factory=set)  # those with a test, even a disabled one
    reproducer: list[str] | None = None  # of an input that reaches the line asked for


def suite_name(bench: Bench, line: int | None) -> str:
    stem = Path(bench.unit.source.path).stem
    stem = stem if stem in bench.unit.top_level else next(iter(bench.unit.top_level))
    return f"{stem}{'Generated' if line is None else f'Line{line}'}Test"


def cover(bench: Bench, seed: int, seconds: float) -> Suite:
    suite, chosen = Suite(suite_name(bench, None)), []
    faulty: dict[Outcome, list[Finding]] = {}
    for subject in bench.subjects:
        search = Search(bench, subject, seed, seconds)
        search.cover()
        chosen += search.chosen()
        suite.tried += search.outcomes.values()
        _warn_of_attempts(bench, list(search.outcomes.values()))
        faulty |= findings(search.outcomes.values(), bench.unit.source.path, bench.unit.package)
    suite.findings = [each for some in faulty.values() for each in some]
    suite = write(bench, suite, chosen, faulty)
    for subject in bench.subjects:
        if subject not in suite.tested:
            _warn_untested(bench, subject, [o for o in suite.tried if o.subject is subject])
    return suite


def reach(bench: Bench, line: int, seed: int, seconds: float) -> Suite:
    probes, suite = _probes_at(bench, line), Suite(suite_name(bench, line))
    start = bench.statements[probes[0]].start_byte

    def holds_line(node: Node) -> bool:
        return node.start_byte <= start < node.end_byte

    callers = [
        subject
        for subject in bench.subjects
        if any(
            holds_line(m.node)
            for m in CallGraph([subject.method]).callees
            if m.node is not m.owner.node and m.owner.file is bench.unit
        )
    ]
    callers.sort(key=lambda subject: not holds_line(subject.method.node))
    for probe in probes:
        for subject in callers or bench.subjects:
            search = Search(bench, subject, seed, seconds)
            search.reach(probe)
            suite.tried += search.outcomes.values()
            _warn_of_attempts(bench, list(search.outcomes.values()))
            if arrived := [o for o in suite.tried if probe in o.probes and is_allowed(o)]:
                best = min(arrived, key=lambda each: (not each.is_testable, preference(each)))
                suite.reproducer = Replay(best, bench.unit.package).reproducer()
                faulty = findings([best], bench.unit.source.path, bench.unit.package)
                suite.findings = faulty.get(best, [])
                # Even an exception is pinned down here, as the test is there to get to the line.
                failure = best.failure
                if best.ending == "returned" or (
                    failure and not failure.exception.endswith("Error")
                ):
                    return write(bench, suite, [best], {})
                return write(bench, suite, [], faulty)
    return suite


def _warn_of_attempts(bench: Bench, outcomes: list[Outcome]) -> None:
    """Of one method's calls. What only some of its receivers tried is told of their own methods."""
    tried = [each.attempt for each in outcomes if each.attempt]
    dropped = [each.attempt for each in outcomes if each.attempt and each.ending == "dropped"]
    if attempts := tried if len(tried) == len(outcomes) else dropped:
        method = outcomes[0].subject.method
        share = "the calls" if len(attempts) == len(outcomes) else "some calls"
        log.warning(
            f"{bench.unit.source.path}:{line_of(method.node)}: {share} of {method.signature} are "
            f"dropped, since {max(attempts, key=lambda each: each.is_forbidden)}."
        )


def _warn_untested(bench: Bench, subject: Subject, outcomes: list[Outcome]) -> None:
    if outcomes and all(each.attempt for each in outcomes):
        return  # that has been said
    if any(each.is_testable and is_allowed(each) for each in outcomes):
        reason = "none that was written compiles and always passes"
    elif thrown := next((each.reason for each in outcomes if each.reason), None):
        reason = f"setting up {subject.method.owner.name} or the arguments throws {thrown}"
    else:
        reason = "no call of it that meets the preconditions ended well"
    place = f"{bench.unit.source.path}:{line_of(subject.method.node)}"
    log.warning(f"{place}: {subject.method.signature} has no test, since {reason}.")


def _probes_at(bench: Bench, line: int) -> list[int]:
    """The statements that count as the line, the hardest to reach first."""
    statements, place = bench.statements.items(), f"{bench.unit.source.path}:{line}"
    starting = [probe for probe, node in statements if line_of(node) == line]
    around = [
        probe
        for probe, node in statements
        if line_of(node) < line <= node.end_point[0] + 1 and not node.type.startswith(_COMPOUND)
    ]
    ends = [
        method.node.end_byte
        for method in bench.unit.methods
        if method.kind != "initializer" and line_of(method.node) <= line <= method.node.end_point[0]
    ]
    following = [p for p, n in statements if ends and line_of(n) > line and n.end_byte <= min(ends)]
    if found := starting[::-1] or around[-1:] or following[:1]:
        return found
    raise TasseoError(
        f"{place}: --reach needs a line with a statement, in a method that a test can call."
    )


def write(
    bench: Bench, suite: Suite, chosen: list[Outcome], faulty: dict[Outcome, list[Finding]]
) -> Suite:
    package = bench.unit.package
    taken: Counter[str] = Counter()
    tests, subjects = [], {}
    suite.written = list(dict.fromkeys([*chosen, *faulty]))
    for outcome in suite.written:
        replay, name = Replay(outcome, package), name_for(outcome, taken)
        subjects[name] = outcome.subject
        if outcome in faulty and not outcome.is_testable:
            fault = faulty[outcome][0]
            tests.append(
                Test(name, replay.reproducer(), disabled=f"line {fault.line}: {fault.message}")
            )
        else:
            call = replay.call if outcome.ending == "returned" else ""
            tests.append(Test(name, replay.assertions(), _note(outcome), call=call))
    throws = _throws_clause(bench.unit.source.text)
    while tests and (failed := _failing(bench, suite.name, tests, throws)):
        kept = (test.without(failed[test.name]) if test.name in failed else test for test in tests)
        tests = [test for test in kept if test is not None]
    text = suite_text(package, suite.name, tests, throws, is_trial=False) if tests else ""
    tested = {subjects[test.name] for test in tests}
    return replace(suite, text=text, tested=tested, tests=sum(not test.disabled for test in tests))


def _note(outcome: Outcome) -> str:
    if outcome.unmet:
        return f"Outside the predicted precondition {outcome.unmet[0].claim.text}"
    return f"Breaks the postcondition {outcome.broken[0].claim.text}" if outcome.broken else ""


def _throws_clause(source: str) -> str:
    if not re.search(r"\bthrows\b", source):
        return ""
    return " throws Throwable" if "Throwable" in source else " throws Exception"


def _failing(bench: Bench, name: str, tests: list[Test], throws: str) -> dict[str, set[int]]:
    """The tests that do not compile or, if all do, those that do not always pass.

    Each comes with the numbers of its assertions that failed, or with `WHOLE`.
    """
    package, source = bench.unit.package, bench.folder / f"{name}.java"
    text = suite_text(package, name, tests, throws, is_trial=True)
    source.write_text(text, "utf-8")
    if errors := bench.runner.compile(source, bench.classes, []):
        lines = text.split("\n")
        owners = (
            re.findall(r"^    void (\S+)\(", "\n".join(lines[: e.line]), re.M) for e in errors
        )
        blamed = {each[-1] for each in owners if each} or {test.name for test in tests}
        return {test: {WHOLE} for test in blamed}
    names, suite = (
        [test.name for test in tests if not test.disabled],
        f"{package}.{name}".lstrip("."),
    )
    orders = [names, names[::-1]] * (_TRIALS // 2)
    if bench.has_statics:  # each must pass on its own, and after any of the others
        orders += [[each] for each in names] + [names + names]
    failed = defaultdict(set)
    for trial, order in enumerate(orders, 1):
        for test, number in bench.runner.failing(bench.classes, suite, order, trial):
            failed[test].add(WHOLE if number is None else number)
    return failed
