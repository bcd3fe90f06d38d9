"""The CPU time of `tasseo mine` beside Daikon's, in bulk, and as the samples grow.

    python benchmarks/mine_speed.py DAIKON_JAR PROGRAM [OTHER_PROGRAM...]

A program is a folder with one Java file and an `inputs` folder. The first is compared with Daikon,
and marks its loops as the paper does, by calls to empty `check_...` methods; Tasseo gets it without
them. DynComp's own jars must be in `java/` beside `daikon.jar`, as in a release. Needs a Unix.
"""

import itertools
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tasseo.java.project import Project
from tasseo.miner.infer import infer
from tasseo.miner.program import build, launch_of
from tasseo.miner.trace import Trace
from tasseo.runtime.harness import Harness, Limits
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.launch import find_main

TRIALS = 5
JVMS_TIMED = 20  # of Daikon's one for each input; their cost is scaled up to all the inputs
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


def beside_daikon(jar: Path, program: Path, folder: Path) -> None:
    (source,) = program.glob("*.java")
    inputs, jdk = sorted((program / "inputs").iterdir()), find_jdk()
    ours = unmarked(program, folder / "ours")
    mine_cost(ours, program / "inputs")  # the first run ever also compiles the recorder
    cold = statistics.median(mine_cost(ours, program / "inputs")[0] for _ in range(TRIALS))

    def seconds(*command: object, stdin: Path | None = None) -> float:
        return cost(*command, folder=folder, stdin=stdin)[0]

    os.environ["DAIKONDIR"] = str(jar.parent)
    (folder / "Driver.java").write_text(DRIVER % source.stem)
    java = [jdk.java, "-cp", f".{os.pathsep}{jar}"]
    javac = seconds(jdk.javac, "-g", "-d", ".", source, "Driver.java")
    dyncomp = seconds(*java, "daikon.DynComp", "--ppt-omit-pattern=^Driver", "Driver", *inputs)
    # Chicory at its cheapest: attached directly, to a JVM that starts quickly.
    agent = f"-javaagent:{jar}=--comparability-file=Driver.decls-DynComp --ppt-omit-pattern=^Driver"
    chicory = [*java, *QUICK_START, f"{agent} --dtrace-file=all.dtrace.gz"]
    timed = [seconds(*chicory, source.stem, stdin=each) for each in inputs[:JVMS_TIMED]]
    apart = statistics.mean(timed) * len(inputs)
    together = seconds(*chicory, "Driver", *inputs)
    daikon = seconds(*java, "daikon.Daikon", "all.dtrace.gz")

    print(f"{source.name} on {len(inputs)} inputs: tasseo mine takes {cold:.2f} s")
    print(f"  javac {javac:.1f}, DynComp {dyncomp:.1f}, Daikon {daikon:.1f}", end=", ")
    print(f"Chicory {together:.1f} in one JVM or {apart:.1f} in one for each input")
    for name, total in {
        "a JVM for each input": javac + dyncomp + apart + daikon,
        "one JVM": javac + dyncomp + together + daikon,
        "one JVM, no DynComp": javac + together + daikon,
    }.items():
        print(f"  {name:22}{total:7.1f} s, {total / cold:5.1f} times as much")


def in_bulk(programs: list[Path], folder: Path) -> None:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    before = used()
    with Harness(find_jdk()) as harness:
        for number, program in zip(range(BULK_PROGRAMS), itertools.cycle(programs)):
            source = unmarked(program, folder / f"bulk{number}")
            units = list(Project([str(source)]).units())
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
        beside_daikon(Path(jar).resolve(), folders[0], Path(scratch))
        in_bulk(folders, Path(scratch))
        as_samples_grow(Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
