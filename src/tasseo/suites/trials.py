"""Trying new tests on what looks like another machine, on other days, and keeping what holds."""

from __future__ import annotations

import logging
import subprocess
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tasseo.cache import cache_dir, cached
from tasseo.explorer.build import Build
from tasseo.findings.replay import Replayer
from tasseo.java.declarations import Unit
from tasseo.runtime.harness import CompileError
from tasseo.runtime.jdk import QUICK_START, Jdk, digest, find_jdk
from tasseo.suites.examples import Example
from tasseo.suites.junit import Suite, Test

log = logging.getLogger(__name__)

# An order by identity or by chance agrees by luck in a trial at most every other time.
_TRIALS = 10
# For the tests that are known to read a clock or random numbers.
_MORE_TRIALS = 60
_TEST_SECONDS = 5.0
_ELSEWHERE = (
    *("-Duser.name=somebody", "-Duser.timezone=Pacific/Chatham", "-Dos.version=0"),
    # Turkish has its own digits' separators, and its own upper case of "i".
    *("-Duser.language=tr", "-Duser.country=TR", "-XX:ActiveProcessorCount=13", "-Xmx320m"),
    *("-Dfile.encoding=ISO-8859-1", "-Dline.separator=\r\n"),
    # For `Circumstances.java`.
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
    *("-XX:CompileCommand=quiet", "-XX:CompileCommand=exclude,java.util.ImmutableCollections*::*"),
)


def replayer_elsewhere(build: Build, is_sandboxed: bool) -> Replayer:
    patch = _reversed_hash_tables(find_jdk())
    return Replayer(
        build, is_sandboxed, [*_ELSEWHERE, f"--patch-module=java.base={patch}"], [patch]
    )


def reliable(
    drafts: Mapping[Suite, Sequence[Example]], replayer: Replayer
) -> dict[Suite, list[Example]]:
    """Each suite's examples, less those that do not compile and the assertions that ever fail."""
    kept = {suite: list(examples) for suite, examples in drafts.items()}
    while pending := [suite for suite in drafts if kept[suite]]:
        texts = {suite.class_name: _text(suite, kept[suite]) for suite in pending}
        errors, drafts = replayer.compile(texts), {}
        for suite in pending:
            before, name = kept[suite], suite.class_name
            if errors:
                refused = _refused(texts[name], errors.get(name, []))
                kept[suite] = [each for number, each in enumerate(before) if number not in refused]
            else:
                kept[suite] = _passing(before, name, replayer)
            if errors or _has_lost_effects(before, kept[suite]):
                drafts[suite] = kept[suite]
    return kept


def compiling(suites: Mapping[Unit, Suite], replayer: Replayer) -> dict[Unit, Suite]:
    """Less the disabled tests that do not compile here, though they did in a class of their own."""
    kept = dict(suites)
    units = {s.class_name: u for u, s in suites.items() if any(each.disabled for each in s.tests)}
    while texts := {name: kept[unit].text(is_trial=True) for name, unit in units.items()}:
        errors = replayer.compile(texts)
        for name, own in errors.items():
            suite, refused = kept[units[name]], _refused(texts[name], own)
            tests = (each for number, each in enumerate(suite.tests) if number not in refused)
            kept[units[name]] = replace(suite, tests=tuple(tests))
        units = {name: unit for name, unit in units.items() if errors and kept[unit].tests}
    return kept


def _text(suite: Suite, examples: Sequence[Example]) -> str:
    tests = [Test(f"test{n}", e.lines, throws=e.throws) for n, e in enumerate(examples)]
    return replace(suite, tests=tuple(tests)).text(is_trial=True)


def _refused(text: str, errors: list[CompileError]) -> set[int]:
    """The numbers of the tests that have errors. One among the imports counts against all."""
    lines, refused = text.split("\n"), set[int]()
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("    void ")]
    for error in errors:
        log.debug(f"A test does not compile: {error.message}\n{lines[error.line - 1]}")
        count = bisect_right(starts, error.line)
        refused |= {count - 1} if count else set(range(len(starts)))
    return refused


def _passing(examples: list[Example], class_name: str, replayer: Replayer) -> list[Example]:
    """Each must pass alone, in both orders, and after all the others."""
    everything = list(range(len(examples)))
    varying = [number for number in everything if examples[number].varies]
    orders = [everything, everything[::-1]] * (_TRIALS // 2) + [everything * 2]
    orders += [[number] for number in everything] + [varying] * _MORE_TRIALS
    failed, lost = defaultdict[int, set[int]](set), set[int]()
    for trial, order in enumerate(orders, 1):
        order = [number for number in order if number not in lost]
        endings = replayer.run(class_name, [f"test{n}" for n in order], _TEST_SECONDS, trial)
        for number, ending in zip(order, endings, strict=True):
            failed[number].update(ending.failed)
            if ending.thrown or ending.has_attempt or ending.is_lost:
                lost.add(number)
    kept = (
        e.without(failed[n]) if failed[n] else e for n, e in enumerate(examples) if n not in lost
    )
    return [each for each in kept if each]


def _has_lost_effects(before: list[Example], after: list[Example]) -> bool:
    """A getter that is no longer called may have changed what the later ones give."""
    return any(each not in before and len(each.checks) > 1 for each in after)


def _reversed_hash_tables(jdk: Jdk) -> Path:
    jar = jdk.jar("explorer")

    def write(draft: Path) -> None:
        main = "tasseo.explorer.replay.Circumstances"
        subprocess.run([jdk.java, *QUICK_START, "-Xmx64m", "-cp", jar, main, draft], check=True)

    return cached(cache_dir("jvm") / f"reversed-{digest(jdk.identity, jar.name)}.jar", write)
