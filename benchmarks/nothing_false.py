"""Mines programs, then compiles each mined invariant's Java into them and runs them again.

    python benchmarks/nothing_false.py --cases DAIKON/cases --contest CONTEST --programs 100

The two routes share no evaluation, so a difference is a fault in one of them, or a program that
does not behave the same twice. All programs run in the sandbox.
"""

import argparse
import logging
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tasseo.checker.checker import Checker
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.report import Report
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.lab.corpus.contest import read_contest
from tasseo.miner.infer import infer, report_of
from tasseo.miner.program import build
from tasseo.miner.trace import Trace
from tasseo.runtime.compiling import compile_program
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.launch import find_main, needs_own_jvm
from tasseo.runtime.sandbox import Sandbox, warn_if_unprotected

MINING = Limits(seconds=5.0, work=3_000_000)
CHECKING = Limits(seconds=60.0)


def programs(options: argparse.Namespace) -> Iterator[tuple[str, str, Sequence[bytes]]]:
    for path in sorted(options.cases.glob("*/*.java")) if options.cases else ():
        inputs = sorted(path.with_name("inputs").iterdir())
        yield path.stem, path.read_text("utf-8"), [each.read_bytes() for each in inputs]
    if options.contest:
        submissions = read_contest(options.contest, None, options.inputs)
        pool = [each for each in submissions if each.split == "train" and each.is_human]
        for each in random.Random(options.seed).sample(pool, options.programs):
            yield each.id, each.code, [text.encode() for text in each.inputs[: options.inputs]]


def both_routes(
    code: str, inputs: Sequence[bytes], harness: Harness, folder: Path
) -> tuple[Report, Report]:
    unit = read_unit(Source("Main.java", code))
    public = (name for name, class_ in unit.top_level.items() if "public" in class_.modifiers)
    unit.source = Source(f"{next(public, 'Main')}.java", code)
    main, alone = find_main([unit], None), needs_own_jvm([unit])
    stdins = [folder / f"{number}.txt" for number in range(len(inputs))]
    for stdin, data in zip(stdins, inputs, strict=True):
        stdin.write_bytes(data)

    built = build([unit], harness, folder / "mined")
    launch = Launch(main, (built.classes,), built.trace_folder, alone)
    runs = [n for n, s in enumerate(stdins) if not harness.run(launch, n, s, MINING).is_cut_short]
    trace = Trace(built.trace_folder, built.plan)
    mined = Report([report_of(file, infer(file, trace, runs)) for file in built.files])

    goals = find_goals(mined, [unit])
    classes, tallies = folder / "checked" / "classes", folder / "checked" / "trace"
    checker = Checker(goals, tallies)
    for _, _, invariant in goals.report().invariants():
        invariant.evidence = "stated"
    compile_program([unit], checker.prepare(CHECKING.seconds), harness, classes, ())
    launch = Launch(main, (classes,), tallies, alone)
    for number in runs:
        harness.run(launch, number, stdins[number], CHECKING)
    checker.conclude(lambda run: {"run": run})
    return mined, goals.report()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, help="folders of one program and its inputs/")
    parser.add_argument("--contest", type=Path, help="the contest data set")
    parser.add_argument("--programs", type=int, default=100, help="how many of its train split")
    parser.add_argument("--inputs", type=int, default=10, help="runs for each of those")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    logging.basicConfig(format="warning: %(message)s")
    warn_if_unprotected()
    totals: Counter[str] = Counter()
    with (
        tempfile.TemporaryDirectory(prefix="tasseo-") as scratch,
        Harness(find_jdk(), Sandbox(Path(scratch))) as harness,
    ):
        for name, code, inputs in programs(options):
            try:
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    mined, checked = both_routes(code, inputs, harness, Path(folder))
            except TasseoError as error:
                print(f"{name}: {error}", flush=True)
                totals["programs left out"] += 1
                continue
            totals["programs"] += 1
            pairs = zip(mined.invariants(), checked.invariants(), strict=True)
            for (_, point, first), (_, _, second) in pairs:
                outcome = "not checked" if second.evidence == "stated" else second.evidence
                if outcome == "observed" and first.samples != second.samples:
                    outcome = "observed, at another number of visits"
                totals[outcome] += 1
                if outcome != "observed":
                    found = second.counterexample or (first.samples, second.samples)
                    place = f"{name}:{point.line} {point.kind}"
                    print(f"{place}: {first.text}: {outcome}: {found}", flush=True)
    for outcome, count in totals.items():
        print(f"{count:8,} {outcome}")


if __name__ == "__main__":
    main()
