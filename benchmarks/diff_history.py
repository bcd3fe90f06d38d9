"""`diff`, and a saved baseline, on the last commits that touch a Maven library's main sources.

    python benchmarks/diff_history.py diff REPOSITORY WORK --libraries CLASSPATH
    python benchmarks/diff_history.py gate REPOSITORY WORK --libraries CLASSPATH

`--libraries` is what the tests need, with JUnit's console launcher. Results are kept in WORK, so a
run that was stopped goes on where it was.

`diff` writes each commit's witnesses as JUnit tests and runs them. A witness is real if its test
passes on the commit and fails on its parent. `gate` mines a baseline before the first commit, and
checks each commit against it. After an alarm, and where methods are new, it runs `--update`.
"""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import tarfile
import time
from contextlib import chdir
from functools import partial
from pathlib import Path

import tasseo
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.sandbox import Sandbox

MAIN, TESTS = "src/main/java", "src/test/java"
QUICK = ["-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
LAUNCHER = ["org.junit.platform.console.ConsoleLauncher", "execute", "--disable-banner"]


def git(repository: Path, *words: str) -> bytes:
    return subprocess.run(["git", "-C", repository, *words], check=True, capture_output=True).stdout


def export(repository: Path, revision: str, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(git(repository, "archive", revision, "src"))) as archive:
        archive.extractall(folder)
    # The libraries have no dependencies, so Maven need not be asked for them.
    (folder / "pom.xml").write_text("<project/>")
    return folder


def build(classes: Path, libraries: str, *folders: Path) -> None:
    files = [f for each in folders for f in each.rglob("*.java") if f.stem != "module-info"]
    options = ["-g", "-nowarn", "-proc:none", "-encoding", "UTF-8", "-cp", libraries, "-d", classes]
    shutil.rmtree(classes, ignore_errors=True)
    javac = ["javac", *(f"-J{each}" for each in QUICK), *options, *files]
    subprocess.run(javac, check=True, capture_output=True)


def run_witnesses(version: Path, tests: Path, libraries: str, outcome: str) -> int:
    """How many of the tests have that outcome. Their calls are made up, so they get a sandbox."""
    classes = version / "classes"
    build(classes, libraries, version / MAIN, tests)
    entries = [*map(Path, libraries.split(os.pathsep)), classes]
    sandbox = Sandbox(version / "sandbox", entries)
    words = [*QUICK, "-ea", "-cp", os.pathsep.join(map(str, entries)), *LAUNCHER]
    command = sandbox.java(find_jdk(), [*words, "--scan-classpath", str(classes)])
    place = {"cwd": sandbox.working_folder, "env": sandbox.environment}
    printed = subprocess.run(command, capture_output=True, text=True, timeout=120, **place).stdout
    return int(re.search(rf"(\d+) tests {outcome}", printed)[1])


def compare(
    repository: Path, commit: str, work: Path, libraries: str, seconds: float | None
) -> dict:
    old, new = (
        export(repository, f"{commit}~", work / "old"),
        export(repository, commit, work / "new"),
    )
    started = time.monotonic()
    found = tasseo.diff(old / MAIN, new / MAIN, time=seconds, tests=new / "witnesses")
    row = json.loads(found.to_json()) | {"seconds": round(time.monotonic() - started, 1)}
    if found.changes:
        row["pass_on_new"] = run_witnesses(new, new / "witnesses", libraries, "successful")
        row["fail_on_old"] = run_witnesses(old, new / "witnesses", libraries, "failed")
    return row


def suite(repository: Path, revision: str, work: Path, libraries: str) -> list[str]:
    folder = export(repository, revision, work / "tree")
    build(classes := folder / "target/classes", libraries, folder / MAIN, folder / TESTS)
    entries = [libraries, str(classes), str(folder / "src/test/resources")]
    scan = ["--details=none", "--scan-classpath", str(classes)]
    return ["java", *QUICK, "-cp", os.pathsep.join(entries), *LAUNCHER, *scan]


def gate(repository: Path, commit: str, work: Path, libraries: str) -> dict:
    saved = work / "baseline.json"
    if not saved.exists():
        command = suite(repository, f"{commit}~", work, libraries)
        with chdir(work / "tree"):
            saved.write_text(tasseo.mine(MAIN, command=command).to_json())
    command = suite(repository, commit, work, libraries)
    with chdir(work / "tree"):
        report = tasseo.check(MAIN, saved, command=command)
        refuted = [
            f"{point.class_name}.{point.signature} {point.kind}: {each.text}"
            for _, point, each in report.invariants()
            if each.evidence == "refuted"
        ]
        if refuted or report.gone:
            tasseo.check(MAIN, saved, command=command, update=True)
    return {"refuted": refuted, "problems": report.problems or []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["diff", "gate"])
    parser.add_argument("repository", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--libraries", required=True)
    parser.add_argument("--commits", type=int, default=30)
    parser.add_argument("--time", type=float)
    given = parser.parse_args()
    work, rows = given.work.resolve() / given.mode, []
    work.mkdir(parents=True, exist_ok=True)
    log = ["log", "--first-parent", "--reverse", f"-{given.commits}", "--format=%h %s", "--", MAIN]
    for line in git(given.repository, *log).decode().splitlines():
        commit = line.split()[0]
        if not (kept := work / f"{commit}.json").exists():
            measure = partial(compare, seconds=given.time) if given.mode == "diff" else gate
            kept.write_text(json.dumps(measure(given.repository, commit, work, given.libraries)))
        row = json.loads(kept.read_text())
        rows.append(
            {k: len(v) if isinstance(v, list) else v for k, v in row.items() if k != "version"}
        )
        print(f"{line[:60]:<60}", *(f"{k} {v}" for k, v in rows[-1].items() if v), flush=True)
    keys = dict.fromkeys(key for row in rows for key in row)
    print("total", {key: round(sum(row.get(key, 0) for row in rows)) for key in keys})
    print("commits", {key: sum(bool(row.get(key)) for row in rows) for key in keys})


if __name__ == "__main__":
    main()
