"""Runs `infer` on a part of a library, and then the library's own tests against the lines shown.

    python benchmarks/infer_libraries.py SOURCES PART... --classpath JARS --junit CONSOLE_JAR \
        --tests REGEX --out FOLDER

SOURCES is an unpacked sources jar, and each PART a file or folder in it. JARS has the library's
jar of tests and what those need, and REGEX picks the test classes. `infer` sees neither the tests
nor their literals. Its report is kept in FOLDER, and used again if it is there.
"""

import argparse
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import tasseo
from tasseo.invariants.report import Report


def shown(report: Report) -> Report:
    for file in report.files:
        file.points = [point for point in file.points if point.kind != "assert"]
        for point in file.points:
            lines = (each for each in point.invariants if not each.routine)
            point.invariants = [each for each in lines if each.evidence != "refuted"]
    return Report(report.files)


def compile_library(sources: Path, classes: Path, classpath: str, encoding: str) -> None:
    files = [str(each) for each in sources.rglob("*.java") if each.name != "module-info.java"]
    options = ["-J-Xmx700m", "-g", "-nowarn", "-proc:none", "-encoding", encoding, "-cp", classpath]
    if not classes.exists():
        subprocess.run(["javac", *options, "-d", classes, *files], check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("parts", nargs="+")
    parser.add_argument("--classpath", required=True)
    parser.add_argument("--junit", required=True)
    parser.add_argument("--tests", required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--time", type=float)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--encoding", default="UTF-8", help="of the files that are not a PART")
    options = parser.parse_args()
    paths = [options.sources / each for each in options.parts]
    classes, saved = options.out / "classes", options.out / "inferred.json"
    compile_library(options.sources, classes, options.classpath, options.encoding)
    libraries = [each for each in options.classpath.split(os.pathsep) if "-tests" not in each]
    if not saved.exists():
        settings = {"time": options.time, "seed": options.seed}
        report = tasseo.infer(paths, classpath=[classes, *libraries], **settings)
        saved.write_text(report.to_json(), "utf-8")
        (options.out / "sheet.txt").write_text(tasseo.render_report(report), "utf-8")
    lines = shown(Report.load(saved))
    entries = os.pathsep.join(
        map(str, [options.junit, classes, options.sources, options.classpath])
    )
    (jar,) = set(options.classpath.split(os.pathsep)).difference(libraries)
    junit = ["java", "-Xmx900m", "-cp", entries, "org.junit.platform.console.ConsoleLauncher"]
    junit += ["execute", "--scan-classpath", jar, "-n", options.tests, "--details=none"]
    checked = tasseo.check(paths, lines, command=junit, strict=True, reveal=True)
    proved = {(f.path, p.line, i.text) for f, p, i in lines.invariants() if i.evidence == "proved"}
    totals: Counter[str] = Counter()
    for file, point, each in checked.invariants():
        kind = "proved" if (file.path, point.line, each.text) in proved else "searched"
        totals.update(["lines", f"{kind} lines", each.unchecked or f"{kind} and {each.evidence}"])
        if each.evidence == "refuted":
            print(
                f"{point.class_name}.{point.signature} [{kind}] {each.text}  {each.counterexample}"
            )
    print(json.dumps(dict(sorted(totals.items()))))


if __name__ == "__main__":
    main()
