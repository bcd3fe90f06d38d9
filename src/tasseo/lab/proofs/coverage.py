"""The branch coverage of generated tests, as JaCoCo measures it under real JUnit."""

from __future__ import annotations

import csv
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from tasseo.api.testgen import testgen
from tasseo.errors import TasseoError
from tasseo.java.code import walk
from tasseo.java.model import If
from tasseo.lab.corpus.contest import read_runnable
from tasseo.lab.corpus.methods import digest, methods_with_code, split_of
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.sandbox import Sandbox, warn_if_unprotected
from tasseo.suites.omissions import subjects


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
    with tempfile.TemporaryDirectory(prefix="tasseo-") as scratch:
        folder = Path(scratch)
        _save(programs, count, folder / "code")
        generated = testgen(folder / "code", folder / "tests", progress=progress)
        branches = _measure(folder, tools)
    shares = [each["covered"] / (each["all"] or 1) for each in branches]
    return {
        "methods": len(branches),
        "tests": generated.tests,
        "findings": len(generated.findings),
        "branches": sum(each["all"] for each in branches),
        "covered_branches": sum(each["covered"] for each in branches),
        "mean_branch_coverage": round(fmean(shares), 4),
        "fully_covered": shares.count(1),
    }


def _save(programs: list[str], count: int, root: Path) -> None:
    """Each in a package of its own."""
    done = 0
    for code in programs:
        unit = read_runnable(f"package m{done}; {code}")
        has_branches = any(isinstance(e, If) for each in unit.methods for e in walk(each.body))
        if has_branches and subjects(unit):
            (root / unit.package).mkdir(parents=True)
            (root / unit.package / unit.source.path).write_text(unit.source.text, "utf-8")
            if (done := done + 1) == count:
                return


def _measure(folder: Path, tools: Tools) -> list[Counter[str]]:
    """For each program, its branches: `all`, and those that the tests have `covered`."""
    jdk, sandbox = find_jdk(), Sandbox(folder)
    code, tests = folder / "classes", folder / "test-classes"
    record, table = folder / "jacoco.exec", folder / "jacoco.csv"

    def run(*command: object) -> None:
        wrapped = sandbox.wrap(list(map(str, command)), [jdk.home, tools.junit.parent])
        done = subprocess.run(
            wrapped, capture_output=True, text=True, errors="replace", timeout=600
        )
        if done.returncode:
            raise TasseoError(f"The written tests failed:\n{(done.stdout + done.stderr)[-3000:]}")

    flags = [*QUICK_START, "-Xmx512m"]
    javac = [jdk.javac, *(f"-J{flag}" for flag in flags), "-encoding", "UTF-8", "-nowarn"]
    run(*javac, "-d", code, *(folder / "code").rglob("*.java"))
    libraries = f"{code}{os.pathsep}{tools.junit}"
    run(*javac, "-cp", libraries, "-d", tests, *(folder / "tests").rglob("*.java"))
    java = [jdk.java, *flags, "-ea"]
    agent = f"-javaagent:{tools.agent}=destfile={record},includes=m*"
    execute = ["execute", "-cp", f"{code}{os.pathsep}{tests}", "--scan-classpath", tests]
    run(*java, agent, "-jar", tools.junit, *execute, "--details=none")
    run(*java, "-jar", tools.report, "report", record, "--classfiles", code, "--csv", table)
    branches: dict[str, Counter[str]] = defaultdict(Counter)
    with table.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines):
            covered, missed = int(row["BRANCH_COVERED"]), int(row["BRANCH_MISSED"])
            branches[row["PACKAGE"]].update(covered=covered, all=covered + missed)
    return list(branches.values())
