"""Generated tests against random ones, by JaCoCo's branch coverage under real JUnit."""

from __future__ import annotations

import csv
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean

from tasseo.api.predict import predict_unit
from tasseo.api.testgen import DEFAULT_TIMEOUT
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.java.code import walk
from tasseo.java.declarations import Unit
from tasseo.java.model import If
from tasseo.lab.corpus.methods import digest, methods_with_code, split_of
from tasseo.lab.proofs.refuting import read_runnable
from tasseo.runtime.jdk import QUICK_START, Jdk, find_jdk
from tasseo.runtime.sandbox import Sandbox, warn_if_unprotected
from tasseo.tester import suites
from tasseo.tester.bench import Bench, Outcome
from tasseo.tester.runner import Runner
from tasseo.tester.sampling import Sampler
from tasseo.tester.search import covering
from tasseo.tester.sourcepath import Sourcepath

ARMS = {
    "ours": "testgen",
    "few": "random, as many tests",
    "many": "random, as many tries",
}


@dataclass(frozen=True)
class Tools:
    """The jars of JUnit's console launcher, and of JaCoCo's agent and command line."""

    junit: Path
    agent: Path
    report: Path

    @classmethod
    def found_in(cls, folder: Path) -> Tools:
        patterns = ("junit-platform-console-standalone*", "*jacoco*agent*", "*jacoco*cli*")
        jars = [next(folder.resolve().glob(f"{pattern}.jar"), None) for pattern in patterns]
        if missing := [pattern for pattern, jar in zip(patterns, jars, strict=True) if not jar]:
            raise TasseoError(f"{folder}: there is no {missing[0]}.jar.")
        return cls(*filter(None, jars))


def _read_methods(folder: Path, split: str) -> list[str]:
    """The programs that compile, in an order that is fixed and as good as random."""
    records = sorted(methods_with_code(folder, required=True), key=lambda r: digest(r["id"]))
    return [r["java"] for r in records if (split_of(r["id"]) == "test") == (split == "test")]


def evaluate_testgen(
    methods: Path,
    jars: Path,
    split: str = "test",
    count: int = 60,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, object]:
    """Takes the first `count` programs that have an `if` and a method that a test can call."""
    tools, programs = Tools.found_in(jars), _read_methods(methods, split)
    warn_if_unprotected()
    jdk, tallies = find_jdk(), {arm: Counter[str]() for arm in ARMS}
    with tempfile.TemporaryDirectory(prefix="tasseo-") as scratch:
        folder, done = Path(scratch), 0
        sandbox = Sandbox(folder)
        with Runner(jdk, folder, ()) as runner:
            for code in programs:
                unit = read_runnable(f"package m{done}; {code}")
                if done < count and _has_branches(unit) and _generate(unit, runner, tallies):
                    done += 1
                    if progress:
                        progress(done, count)
        shares = {arm: _measure(arm, folder, jdk, sandbox, tools, tallies[arm]) for arm in ARMS}
    return {
        "methods": done,
        "arms": {
            name: {
                **tallies[arm],
                "mean_branch_coverage": round(fmean(shares[arm].values()), 4),
                "fully_covered": sum(share == 1 for share in shares[arm].values()),
                "better_than_testgen": sum(s > shares["ours"][m] for m, s in shares[arm].items()),
                "worse_than_testgen": sum(s < shares["ours"][m] for m, s in shares[arm].items()),
            }
            for arm, name in ARMS.items()
        },
    }


def _has_branches(unit: Unit) -> bool:
    return any(isinstance(each, If) for method in unit.methods for each in walk(method.body))


def _generate(unit: Unit, runner: Runner, tallies: dict[str, Counter[str]]) -> bool:
    goals = find_goals(Report([predict_unit(unit)]), [unit]).files[0]
    bench = Bench(goals, runner, Sourcepath([], runner.folder))
    if not bench.subjects:
        return False
    ours, sampler = suites.cover(bench, 0, DEFAULT_TIMEOUT), Sampler(bench.catalogue, Random(0))
    few, many = [], []
    for subject in bench.subjects:
        tries = sum(each.subject is subject for each in ours.tried)
        drawn = [bench.run(subject, sampler.case(subject)) for _ in range(tries)]
        few += drawn[: sum(each.subject is subject for each in ours.written)]
        many += drawn
    _save(runner.folder / "code", unit, unit.source.path, unit.source.text)
    _save(runner.folder / "ours", unit, f"{ours.name}.java", ours.text)
    for arm, outcomes in (("few", few), ("many", many)):
        # Random inputs get credit for what they cover on the way to a crash, too.
        ended = [each for each in outcomes if each.ending == "returned" or each.failure]
        kept = [
            e
            for subject in bench.subjects
            for e in covering(o for o in ended if o.subject is subject)
        ]
        text = suites.write(bench, suites.Suite(ours.name), kept, {}).text
        _save(runner.folder / arm, unit, f"{ours.name}.java", text)
    for arm, outcomes in (("ours", ours.written), ("few", few), ("many", many)):
        tallies[arm].update(inputs=len(outcomes), invalid_inputs=_invalid(outcomes))
    meeting = [each for each in ours.tried if not each.unmet]
    tallies["ours"].update(tried=len(ours.tried), invalid_tried=_invalid(ours.tried))
    tallies["ours"].update(tried_within_preconditions=len(meeting))
    tallies["ours"].update(invalid_within_preconditions=_invalid(meeting))
    return True


def _invalid(outcomes: list[Outcome]) -> int:
    """An input is invalid if the method throws on it, or does not end."""
    return sum(each.ending != "returned" for each in outcomes)


def _save(root: Path, unit: Unit, name: str, text: str) -> None:
    (root / unit.package).mkdir(parents=True, exist_ok=True)
    if text:
        (root / unit.package / name).write_text(text, "utf-8")


def _measure(
    arm: str, folder: Path, jdk: Jdk, sandbox: Sandbox, tools: Tools, tally: Counter[str]
) -> dict[str, float]:
    """Each program's share of branches that the arm's tests cover."""
    code, tests, record = folder / "classes", folder / f"{arm}-classes", folder / f"{arm}.exec"
    visible = [jdk.java.parent.parent, tools.junit.parent]

    def run(*command: object) -> str:
        wrapped = sandbox.wrap(list(map(str, command)), visible)
        done = subprocess.run(
            wrapped, capture_output=True, text=True, errors="replace", timeout=600
        )
        if done.returncode:
            raise TasseoError(
                f"The {ARMS[arm]} tests failed:\n{(done.stdout + done.stderr)[-3000:]}"
            )
        return done.stdout

    javac = [jdk.javac, *(f"-J{flag}" for flag in QUICK_START), "-encoding", "UTF-8", "-nowarn"]
    if not code.exists():
        run(*javac, "-d", code, *(folder / "code").rglob("*.java"))
    run(
        *javac,
        "-cp",
        f"{code}{os.pathsep}{tools.junit}",
        "-d",
        tests,
        *(folder / arm).rglob("*.java"),
    )
    java = [jdk.java, *QUICK_START, "-Xmx512m", "-ea"]
    agent = f"-javaagent:{tools.agent}=destfile={record},includes=m*"
    classpath = f"{code}{os.pathsep}{tests}"
    run(
        *java,
        agent,
        "-jar",
        tools.junit,
        "execute",
        "-cp",
        classpath,
        "--scan-classpath",
        tests,
        "--details=none",
    )
    table = folder / f"{arm}.csv"
    run(*java, "-jar", tools.report, "report", record, "--classfiles", code, "--csv", table)
    branches: dict[str, Counter[str]] = defaultdict(Counter)
    with table.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            covered, missed = int(row["BRANCH_COVERED"]), int(row["BRANCH_MISSED"])
            for counts in (branches[row["PACKAGE"]], tally):
                counts.update(covered_branches=covered, branches=covered + missed)
    return {name: c["covered_branches"] / (c["branches"] or 1) for name, c in branches.items()}
