"""Branch coverage at equal CPU time, beside EvoSuite and Randoop, as JaCoCo counts it.

    python benchmarks/explorer_peers.py TOOLS OUT [tasseo] [evosuite] [randoop]

TOOLS holds `evosuite-master-1.0.6.jar`, `jdk8/`, `randoop/randoop.jar`, each library's jar, and
`randoop/lib/` with Randoop's dependencies (JaCoCo, JUnit, Commons Lang) and Guava's failureaccess.
Results are kept in OUT, so a run can be resumed. With no tool named, it only reports.

Every tool gets the same CPU time for a class, and may use what is package-private. Randoop's and
Tasseo's time includes the start of the JVM, and EvoSuite's counts from the start of its search.
Randoop is credited with all that it runs, and the others with the tests that they write.
"""

import json
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tasseo.explorer.build import Build
from tasseo.explorer.search import Plan, Session
from tasseo.runtime.jdk import QUICK_START, find_jdk
from tasseo.runtime.sandbox import Sandbox, bubblewrap

LIBRARIES = {
    "commons-codec-1.15.jar": "org.apache.commons.codec",
    "commons-text-1.10.0.jar": "org.apache.commons.text",
    "guava-31.1-jre.jar": "com.google.common",
}
CLASSES_EACH = 10
BRANCHES = range(30, 600)
MARKS = (2, 3, 4, 6, 8, 10)  # seconds of CPU
PATIENCE_SECONDS = 1800
JDK = find_jdk()


@dataclass(frozen=True)
class Subject:
    tools: Path
    jar: Path
    name: str
    folder: Path

    @property
    def package(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def classpath(self) -> list[Path]:
        return [self.jar, *self.library("commons-lang3"), *self.library("failureaccess")]

    @property
    def agent(self) -> str:
        (jar,) = self.library("org.jacoco.agent")
        return f"-javaagent:{jar}=includes={self.name}*,destfile={self.folder}/{MARKS[-1]}.exec"

    def library(self, prefix: str) -> list[Path]:
        return sorted((self.tools / "randoop/lib").glob(f"{prefix}*.jar"))

    def start(self, *command: object) -> subprocess.Popen[bytes]:
        """With no network, and nothing to write to but its folder."""
        readable = [self.tools, (self.tools / "jdk8").resolve(), JDK.home, self.jar, HELPERS]
        wrapped = Sandbox(self.folder).wrap([str(each) for each in command], readable)
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(wrapped, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def run(self, *command: object) -> None:
        process = self.start(*command)
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE_SECONDS)
        process.kill()


def joined(*entries: Path) -> str:
    return os.pathsep.join(map(str, entries))


def measure(tools: Path, jar: Path, name: str, files: Sequence[Path]) -> list[list[str]]:
    classpath = joined(HELPERS, tools / "randoop/lib/*")
    command = [JDK.java, *QUICK_START, "-Xmx512m", "-cp", classpath, "Measure", jar, name, *files]
    return [line.split() for line in subprocess.check_output(command, text=True).splitlines()]


def describe(jar: Path, names: Sequence[str]) -> str:
    javap = [JDK.javac.with_name("javap"), *(f"-J{flag}" for flag in QUICK_START), "-cp", jar]
    return subprocess.check_output([*javap, *names], text=True)


def choose(tools: Path, jar: Path, package: str) -> list[str]:
    """A seeded sample of the public classes that are not abstract, and neither tiny nor huge."""
    counts = measure(tools, jar, package, [Path("none")])
    names = [name for name, _, branches in counts if int(branches) in BRANCHES]
    public = re.findall(r"^public (?:final )?class ([\w.]+)", describe(jar, names), re.MULTILINE)
    return sorted(random.Random(0).sample(public, CLASSES_EACH))


def randoop(subject: Subject) -> None:
    """It is also given the library's classes that the class's signatures name."""
    with zipfile.ZipFile(subject.jar) as archive:
        present = {each.removesuffix(".class").replace("/", ".") for each in archive.namelist()}
    own = {each for each in present if re.fullmatch(rf"{subject.name}(\$\D\w*)*", each)}
    named = present.intersection(re.findall(r"[\w.$]+", describe(subject.jar, [subject.name])))
    tool = [HELPERS, subject.tools / "randoop/randoop.jar", subject.tools / "randoop/lib/*"]
    subject.run(
        *(JDK.java, "-Xmx1g", "-XX:+UseSerialGC", subject.agent),
        *("-cp", joined(*subject.classpath, *tool), "Timed", subject.folder),
        *(",".join(map(str, MARKS)), "randoop.main.Main", "gentests"),
        *(f"--testclass={each}" for each in sorted(own | named)),
        *(f"--time-limit={PATIENCE_SECONDS}", f"--junit-package-name={subject.package}"),
        *("--literals-file=CLASSES", "--dont-output-tests", "--progressdisplay=false"),
    )


def evosuite(subject: Subject) -> None:
    """An interrupt ends its search, after which it writes the tests that it has."""
    java, jar = subject.tools / "jdk8/bin/java", subject.tools / "evosuite-master-1.0.6.jar"
    tests, log = subject.folder / "tests", subject.folder / "log"
    long = ("search_budget", "global_timeout", "initialization_timeout", "extra_timeout")
    off = ("minimize", "assertions", "junit_check", "use_separate_classloader", "show_progress")
    process = subject.start(
        *(java, "-Xmx1g", "-XX:+UseSerialGC", "-jar", jar, "-class", subject.name, "-seed", 0),
        *("-projectCP", joined(*subject.classpath), "-criterion", "branch", f"-Dtest_dir={tests}"),
        *(
            "-Dclient_on_thread=true",
            "-Dtimeout=10000",
            f"-Dwrite_junit_timeout={PATIENCE_SECONDS}",
        ),
        *(f"-D{each}={PATIENCE_SECONDS}" for each in long),
        *(f"-D{each}=false" for each in off),
    )
    while process.poll() is None and b"Starting evolution" not in log.read_bytes():
        time.sleep(0.1)
    with suppress(psutil.NoSuchProcess):
        (jvm,) = jvms_below(process.pid)
        start = cpu_seconds(jvm)
        while process.poll() is None and cpu_seconds(jvm) < start + MARKS[-1]:
            time.sleep(0.1)
        jvm.send_signal(signal.SIGINT)
    with suppress(subprocess.TimeoutExpired):
        process.wait(PATIENCE_SECONDS)
    process.kill()
    classpath = joined(tests, *subject.classpath, jar, subject.tools / "jdk8/lib/tools.jar")
    quick = [f"-J{flag}" for flag in QUICK_START]
    subject.run(java.with_name("javac"), *quick, "-cp", classpath, *tests.rglob("*.java"))
    subject.run(
        *(java, "-Xmx1g", *QUICK_START, subject.agent, "-cp", classpath),
        *("org.junit.runner.JUnitCore", f"{subject.name}_ESTest"),
    )


def jvms_below(pid: int) -> list[psutil.Process]:
    return [each for each in psutil.Process(pid).children(recursive=True) if each.name() == "java"]


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def tasseo(subject: Subject) -> None:
    """Each sequence that covered a new branch is printed as Java, and run without the explorer."""
    build = Build(JDK, subject.jar, tuple(subject.classpath[1:]), ())
    plan = Plan(targets=[subject.name], is_package_open=True, wants_corpus=True, patience=1000)
    written, steps = set(), []
    with Session(build, plan) as session:
        (jvm,) = wait_for_jvm()
        corpora = []
        for mark in MARKS:
            stop = threading.Event()
            threading.Thread(target=stop_at, args=(jvm, mark, stop), daemon=True).start()
            found = session.explore(PATIENCE_SECONDS, stop=stop)
            corpora.append([each for each in found.corpus if json.dumps(each) not in written])
            written.update(map(json.dumps, corpora[-1]))
        replays = session.replay([each for corpus in corpora for each in corpus], is_fresh=False)
    for mark, corpus in zip(MARKS, corpora, strict=True):
        bodies = [replays.pop(0).listing.qualified.replace("\n", " ") for _ in corpus]
        write_tests(subject, f"Step{mark}", bodies)
        steps += [mark, f"{subject.package}.Step{mark}"]
    compile_tests(subject)
    classpath = joined(HELPERS, subject.folder, *subject.classpath)
    java = (JDK.java, "-Xmx1g", "-ea", *QUICK_START, subject.agent, "-cp", classpath)
    subject.run(*java, "Steps", subject.folder, *steps)


def wait_for_jvm() -> list[psutil.Process]:
    while not (found := jvms_below(os.getpid())):
        time.sleep(0.02)
    return found


def stop_at(jvm: psutil.Process, mark: float, stop: threading.Event) -> None:
    with suppress(psutil.NoSuchProcess):
        while cpu_seconds(jvm) < mark - 0.05:
            time.sleep(0.02)
    stop.set()


def write_tests(subject: Subject, name: str, bodies: Sequence[str]) -> None:
    tests = (
        f"public static void test{number}() throws Throwable {{ {body} }}"
        for number, body in enumerate(bodies)
    )
    lines = [f"package {subject.package}; public class {name} {{", *tests, "}"]
    (subject.folder / f"{name}.java").write_text("\n".join(lines))


def compile_tests(subject: Subject) -> None:
    """A test that does not compile is dropped, and is listed in the log."""
    command = [JDK.javac, *(f"-J{flag}" for flag in QUICK_START), "-nowarn", "-d", subject.folder]
    command += ["-cp", joined(*subject.classpath), *subject.folder.glob("*.java")]
    while errors := subprocess.run(command, capture_output=True, text=True).stderr:
        places = set(re.findall(r"^(.*\.java):(\d+): error", errors, re.MULTILINE))
        if not places:
            return
        with (subject.folder / "log").open("a") as log:
            log.write(errors)
        for path, line in places:
            lines = Path(path).read_text().split("\n")
            lines[int(line) - 1] = ""
            Path(path).write_text("\n".join(lines))


def report(out: Path, names: Sequence[str]) -> None:
    import matplotlib.pyplot as plt

    curves = {
        tool: {path.stem: json.loads(path.read_text()) for path in (out / tool).glob("*.json")}
        for tool in TOOLS
    }
    names = [name for name in names if all(name in each for each in curves.values())]
    print(f"| class | branches | {' | '.join(TOOLS.values())} |")
    for name in names:
        covered = (str(each[name]["covered"][-1]) for each in curves.values())
        print(f"| {name} | {curves['tasseo'][name]['branches']} | {' | '.join(covered)} |")
    figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
    for tool, results in curves.items() if names else ():
        shares = [
            [100 * n / results[name]["branches"] for n in results[name]["covered"]]
            for name in names
        ]
        means = [statistics.mean(column) for column in zip(*shares, strict=True)]
        first = -1 if tool == "evosuite" else 0  # its tests exist only at the end
        axes.plot(MARKS[first:], means[first:], "o-", label=TOOLS[tool])
        print(f"{TOOLS[tool]}: {means[-1]:.1f}% on {len(names)} classes, {means}")
    both = [name for name in names if all(each[name]["covered"][-1] for each in curves.values())]
    for tool, results in curves.items() if both else ():
        mean = statistics.mean(results[n]["covered"][-1] / results[n]["branches"] for n in both)
        print(f"{TOOLS[tool]}: {mean:.1%} on the {len(both)} where no tool came back empty")
    axes.set(xlabel="CPU seconds for each class", ylabel="mean branch coverage (%)")
    axes.set(xlim=(0, None), ylim=(0, 100))
    axes.legend(loc="lower right")
    figure.savefig(out / "coverage.png", dpi=110)


TOOLS = {"tasseo": "Tasseo", "evosuite": "EvoSuite 1.0.6", "randoop": "Randoop 4.3.4"}

if __name__ == "__main__":
    assert bubblewrap(), "The peers make up calls too, so they only run inside bubblewrap."
    # A job in the background ignores interrupts, and EvoSuite would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    tools, out = (Path(each).resolve() for each in sys.argv[1:3])
    HELPERS = out / "helpers"
    if not (chosen_file := out / "classes.json").exists():
        sources = Path(__file__).with_name("peers").glob("*.java")
        javac = [JDK.javac, "-d", HELPERS, "-cp", tools / "randoop/lib/*", *sources]
        subprocess.run(javac, check=True)
        each_jar = ((jar, choose(tools, tools / jar, p)) for jar, p in LIBRARIES.items())
        # The libraries take turns, so that a run which is cut short still has all three.
        turns = zip(*([(name, jar) for name in names] for jar, names in each_jar), strict=True)
        chosen_file.write_text(json.dumps(dict(pair for turn in turns for pair in turn)))
    chosen = json.loads(chosen_file.read_text())
    for name, jar in chosen.items():
        for tool in sys.argv[3:]:
            if (result := out / tool / f"{name}.json").exists():
                continue
            subject = Subject(tools, tools / jar, name, out / tool / name)
            shutil.rmtree(subject.folder, ignore_errors=True)
            subject.folder.mkdir(parents=True)
            globals()[tool](subject)
            rows = measure(tools, subject.jar, name, [subject.folder / f"{m}.exec" for m in MARKS])
            counts = {"covered": [int(row[1]) for row in rows], "branches": int(rows[0][2])}
            result.write_text(json.dumps(counts))
            print(tool, name, counts, flush=True)
    if not sys.argv[3:]:
        report(out, list(chosen))
