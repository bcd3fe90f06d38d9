"""The CPU time of `tasseo mine` beside Daikon's, in bulk, and as the samples grow.

    python benchmarks/mine_speed.py DAIKON_JAR PROGRAM [OTHER_PROGRAM...]

A program is a folder with one Java file and an `inputs` folder. The first is the paper's Listing 1,
which marks its loops by calls to empty `check_...` methods; Tasseo gets it without them. DynComp's
own jars must be in `java/` beside `daikon.jar`, as in a release. Needs a Unix.

Daikon runs at its cheapest: all inputs in one JVM, the agents attached directly, DynComp without an
instrumented JDK, and the JVM flags that Tasseo uses.
"""

import itertools
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tasseo.java.program import Program
from tasseo.miner.infer import infer
from tasseo.miner.program import build, launch_of
from tasseo.miner.trace import Trace
from tasseo.runtime.harness import Harness, Limits
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.launch import find_main

TRIALS = 5
LONG_RUN_TRIALS = 1
# A case of Listing 1 visits its outer loop once, and the inner one 1.5 times on average.
LONG_RUN_CASES = 400_000
HEAP = "-Xmx1g"
BULK_INPUTS = 50
BULK_PROGRAMS = 28

DRIVER = """
public class Driver {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            System.setIn(new java.io.FileInputStream(file));
            %s.main(new String[0]);
        }
    }
}
"""
# Listing 1's inner loop, a million times, without the cost of reading an input for each.
HOPS = """
public class Hops {
    public static void main(String[] args) {
        long m = new java.util.Scanner(System.in).nextLong(), n = 7;
        for (long p = 1; p <= m; p++) {
            check_loop(p, m, n);
            n += n % 2 == 0 ? -p : p;
        }
        System.out.println(n);
    }
    public static void check_loop(long p, long m, long n){}
}
"""
SWEEP = """
public class Sweep {
    public static void main(String[] args) {
        int[] cells = new int[2000];
        java.util.Arrays.setAll(cells, i -> i * 7 % 1000);
        long total = 0;
        for (int round = new java.util.Scanner(System.in).nextInt(); round > 0; round--) {
            for (int i = 0; i < cells.length; i++) {
                total += cells[i] + round;
            }
        }
        System.out.println(total);
    }
}
"""


def cost(*command: object, folder: Path, stdin: Path | None = None) -> tuple[float, int]:
    """The seconds of CPU that the command's processes take, and the megabytes of the largest."""
    with (stdin or Path(os.devnull)).open("rb") as source:
        words = [str(word) for word in command]
        process = subprocess.Popen(words, cwd=folder, stdin=source, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words[:6])} ... failed")
    megabytes = usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return usage.ru_utime + usage.ru_stime, megabytes


def mine_cost(source: Path, inputs: Path) -> tuple[float, int]:
    command = [sys.executable, "-m", "tasseo", "mine", source, "--inputs", inputs]
    command += ["--timeout", 600]
    return cost(*command, folder=source.parent)


def unmarked(program: Path, folder: Path) -> Path:
    (source,) = program.glob("*.java")
    folder.mkdir()
    copy = folder / source.name
    copy.write_text(
        re.sub(r"(public static void )?check_\w+\(.*\)(;|\{\})", "", source.read_text())
    )
    return copy


def daikon_costs(jar: Path, source: Path, inputs: Path, folder: Path) -> dict[str, float]:
    def seconds(*command: object) -> float:
        return cost(*command, folder=folder)[0]

    jdk, files = find_jdk(), sorted(inputs.iterdir())
    (folder / "Driver.java").write_text(DRIVER % source.stem)
    javac = [jdk.javac, *(f"-J{flag}" for flag in QUICK_START), "-g", "-d", "."]
    java = [jdk.java, *QUICK_START, HEAP, "-cp", f".{os.pathsep}{jar}"]
    omit = "--ppt-omit-pattern=^Driver"
    dyncomp = f"-javaagent:{jar.parent}/java/dcomp_premain.jar=--rt-file=NONE --decl-file=d {omit}"
    chicory = f"-javaagent:{jar}=--comparability-file=d --dtrace-file=all.dtrace {omit}"
    return {
        "javac": seconds(*javac, source, "Driver.java"),
        "DynComp": seconds(*java, dyncomp, "Driver", *files),
        "Chicory": seconds(*java, chicory, "Driver", *files),
        "Daikon": seconds(*java, "daikon.Daikon", "--no_show_progress", "all.dtrace"),
    }


def beside_daikon(jar: Path, program: Path, inputs: Path, trials: int, folder: Path) -> None:
    """The tools take turns, so that a busy machine slows both alike."""
    (source,) = program.glob("*.java")
    folder.mkdir()
    copy = unmarked(program, folder / "ours")
    mine_cost(copy, program / "inputs")  # the first run ever also compiles the recorder
    turns = [
        {"Tasseo": mine_cost(copy, inputs)[0], **daikon_costs(jar, source, inputs, folder)}
        for _ in range(trials)
    ]
    medians = {step: statistics.median(turn[step] for turn in turns) for step in turns[0]}
    ours = medians.pop("Tasseo")
    total = sum(medians.values())
    steps = ", ".join(f"{step} {seconds:.2f}" for step, seconds in medians.items())
    print(f"  Tasseo {ours:.2f} s, Daikon {total:.2f} s ({steps}): {total / ours:.1f} times")


def long_input(folder: Path) -> Path:
    """An input on which Listing 1 gives a million samples."""
    folder.mkdir()
    draw = random.Random(0).randrange
    cases = (f"{draw(-1000, 1000)} {draw(1000)}\n" for _ in range(LONG_RUN_CASES))
    (folder / "input").write_text(f"{LONG_RUN_CASES}\n{''.join(cases)}")
    return folder


def hops(folder: Path) -> Path:
    (folder / "inputs").mkdir(parents=True)
    (folder / "inputs" / "input").write_text("1000000")
    (folder / "Hops.java").write_text(HOPS)
    return folder


def in_bulk(programs: list[Path], folder: Path) -> None:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    before = used()
    with Harness(find_jdk()) as harness:
        for number, program in zip(range(BULK_PROGRAMS), itertools.cycle(programs)):
            source = unmarked(program, folder / f"bulk{number}")
            units = list(Program([str(source)]).units())
            built = build(units, harness, source.parent)
            launch = launch_of(built, units, find_main(units, None))
            inputs = itertools.cycle(sorted((program / "inputs").iterdir()))
            for run in range(BULK_INPUTS):
                harness.run(launch, run, next(inputs), Limits())
            infer(built.files[0], Trace(built.trace_folder, built.plan), range(BULK_INPUTS))
    each = (used() - before) / BULK_PROGRAMS
    print(f"In bulk: {each:.2f} s a program with {BULK_INPUTS} inputs, over {BULK_PROGRAMS}")


def as_samples_grow(folder: Path) -> None:
    source, inputs = folder / "Sweep.java", folder / "rounds"
    source.write_text(SWEEP)
    inputs.mkdir()
    print("A loop over 2,000 elements:")
    for rounds in (1, 5, 50, 500, 5000):
        (inputs / "input").write_text(str(rounds))
        seconds, megabytes = mine_cost(source, inputs)
        print(f"  {2000 * rounds:>10,} samples {seconds:5.1f} s, largest process {megabytes} MB")


def main(jar: str, *programs: str) -> None:
    folders = [Path(each).resolve() for each in programs]
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode, which a checkout may be kept from writing.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        daikon, listing, folder = Path(jar).resolve(), folders[0], Path(scratch)
        print("Listing 1 on its inputs:")
        beside_daikon(daikon, listing, listing / "inputs", TRIALS, folder / "short")
        print("Listing 1 on a million samples:")
        beside_daikon(daikon, listing, long_input(folder / "in"), LONG_RUN_TRIALS, folder / "long")
        print("Its inner loop alone, on a million samples:")
        loop = hops(folder / "hops")
        beside_daikon(daikon, loop, loop / "inputs", LONG_RUN_TRIALS, folder / "loop")
        in_bulk(folders, Path(scratch))
        as_samples_grow(Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
