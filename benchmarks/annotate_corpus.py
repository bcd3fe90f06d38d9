"""Mines contest programs, annotates them in every style, and checks what `annotate` promises.

    python benchmarks/annotate_corpus.py CONTEST_FOLDER [--programs 200] [--inputs 5]

For each program and style, routine invariants included: the result compiles, a second run changes
nothing, and `--remove` restores every byte. With asserts, each input gives the same output under
`java -ea` as before. The programs are strangers' code, so they run under bubblewrap.
"""

import argparse
import json
import logging
import lzma
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tasseo.api.annotate import annotate
from tasseo.errors import TasseoError
from tasseo.invariants.report import Report
from tasseo.java.program import Program
from tasseo.miner.infer import infer, report_of
from tasseo.miner.program import build, launch_of
from tasseo.miner.trace import Trace
from tasseo.runtime.harness import Harness, Limits
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.launch import find_main
from tasseo.runtime.sandbox import Sandbox, bubblewrap

STYLES = ("comment", "jml", "assert")
MINING_LIMITS = Limits(seconds=3, work=20_000_000)
ASSERTING_SECONDS = 60  # an assert over an array makes a loop quadratic


def corpus(folder: Path) -> Iterator[tuple[dict, list[str]]]:
    """People's programs for training problems with several inputs, in a fixed random order."""
    with lzma.open(folder / "problems.jsonl.xz") as lines:
        problems = {each["problem"]: each for each in map(json.loads, lines)}
    with lzma.open(folder / "programs.jsonl.xz") as lines:
        programs = list(map(json.loads, lines))
    random.Random(0).shuffle(programs)
    for program in programs:
        problem = problems[program["problem"]]
        if problem["split"] == "train" and problem["judge_inputs"] >= 2:
            yield program, problem["inputs"][: problem["judge_inputs"]]


def mined(source: Path, stdins: list[Path], harness: Harness) -> tuple[Report, str, list[str]]:
    """The report, the main class, and each run's output."""
    units = list(Program([str(source)]).units())
    main = find_main(units, None)
    program = build(units, harness, source.parent / "traced")
    launch = launch_of(program, units, main)
    outcomes = [harness.run(launch, n, stdin, MINING_LIMITS) for n, stdin in enumerate(stdins)]
    if any(outcome.failure for outcome in outcomes):
        raise TasseoError("a run failed")
    trace, runs = Trace(program.trace_folder, program.plan), set(range(len(stdins)))
    report = Report([report_of(file, infer(file, trace, runs)) for file in program.files])
    return report, main, [outcome.output for outcome in outcomes]


def faults(source: Path, stdins: list[Path], harness: Harness, totals: Counter) -> Iterator[str]:
    report, main, outputs = mined(source, stdins, harness)
    totals["mined invariants with a Java form"] += sum(
        bool(i.java) for *_, i in report.invariants()
    )
    for style in STYLES:
        folder = source.parent / style
        options = {"invariants": report, "show_all": True}
        totals[f"written as {style}"] += annotate(source, style, output=folder, **options)[
            0
        ].invariants
        copy = folder / source.name
        if annotate(copy, style, **options)[0].diff:
            yield f"{style}: a second run changes the file"
        if annotate(copy, remove=True)[0].after.encode() != source.read_bytes():
            yield f"{style}: --remove does not restore the file"
        if errors := harness.compile([copy], ["-d", str(folder), "-nowarn", "-proc:none"]):
            yield f"{style}: line {errors[0].line}: {errors[0].message}"
            return
    java = harness.jdk.java
    command = [str(java), *QUICK_START, "-ea", "-Xss64m", "-Xmx1g", "-cp", str(folder), main]
    for stdin, output in zip(stdins, outputs, strict=True):
        run = subprocess.run(
            Sandbox(source.parent).wrap(command, [java.parent.parent]),
            input=stdin.read_bytes(),
            capture_output=True,
            timeout=ASSERTING_SECONDS,
        )
        totals["runs with asserts"] += 1
        if (
            run.returncode
            or run.stderr.count(b"Error")
            or not run.stdout.startswith(output.encode())
        ):
            yield f"assert: on {stdin.name}: {run.stderr.decode()[:300] or 'other output'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--programs", type=int, default=200)
    parser.add_argument("--inputs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave it there")
    arguments = parser.parse_args()
    if bubblewrap() is None:
        sys.exit("This benchmark runs strangers' code, and needs bubblewrap.")
    logging.disable(logging.WARNING)
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch)).resolve()
        root.mkdir(exist_ok=True)
        with Harness(find_jdk(), Sandbox(root)) as harness:
            for number, (program, inputs) in enumerate(corpus(arguments.folder)):
                if totals["programs"] == arguments.programs:
                    break
                folder = root / str(number)
                folder.mkdir()
                public = re.search(r"\bpublic\s+(?:final\s+)?class\s+(\w+)", program["code"])
                source = folder / f"{public[1] if public else 'Main'}.java"
                line_end = "\r\n" if number % 2 else "\n"
                source.write_text(program["code"], "utf-8", newline=line_end)
                stdins = [folder / f"{n}.txt" for n in range(min(len(inputs), arguments.inputs))]
                for stdin, text in zip(stdins, inputs, strict=False):
                    stdin.write_text(text, "utf-8")
                try:
                    found = list(faults(source, stdins, harness, totals))
                except TasseoError as error:
                    if (folder / STYLES[0]).exists():
                        raise
                    totals["skipped: could not be mined"] += 1
                    print(f"{number} {program['problem']}: skipped: {error}", file=sys.stderr)
                    continue
                totals["programs"] += 1
                totals["programs with a fault"] += bool(found)
                for fault in found:
                    print(f"{number} {program['problem']}: {fault}", flush=True)
    for name, count in totals.items():
        print(f"{count:8,} {name}")
    sys.exit(1 if totals["programs with a fault"] else 0)


if __name__ == "__main__":
    main()
