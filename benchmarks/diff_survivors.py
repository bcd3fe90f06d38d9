"""`diff` on the mutants that a Maven library's own tests let through, as PIT finds them.

    python benchmarks/diff_survivors.py REPOSITORY WORK --libraries CLASSPATH --pit CLASSPATH

`--libraries` is what the tests need, and `--pit` holds pitest-command-line and its JUnit 5 plugin.
The survivors are taken in a seeded random order. Those that are not caught are listed, since only
reading them tells whether they are equivalent. Results are kept in WORK.

PIT changes class files and not source. So the mutant's class takes the place of the compiled new
version, and `diff` works without the prover, which reads source.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

from diff_history import MAIN, QUICK, TESTS, build, export

import tasseo
from tasseo.differ.equivalence import Verdict
from tasseo.explorer.build import compile_build

_KEY = re.compile(
    r"clazz=(\S+), method=(\S+), methodDesc=(\S+)\], indexes=\[(\d+).*?mutator=([\w.]+)"
)
_TAGS = ("mutatedClass", "mutatedMethod", "methodDescription", "indexes/index", "mutator")
_TOLD = ("sourceFile", "lineNumber", "mutatedMethod", "indexes/index", "description")


def run_pit(tree: Path, report: Path, libraries: str, pit: str, classes: str) -> None:
    build(tree / "main", libraries, tree / MAIN)
    build(tree / "tests", f"{libraries}{os.pathsep}{tree / 'main'}", tree / TESTS)
    own = [tree / "main", tree / "tests", tree / "src/test/resources"]
    classpath = os.pathsep.join([pit, libraries, *map(str, own)])
    options = {"reportDir": report, "sourceDirs": MAIN, "mutableCodePaths": own[0]}
    options |= {"targetClasses": classes, "targetTests": "*Test", "outputFormats": "XML"}
    options |= {"features": "+EXPORT", "jvmArgs": ",".join(QUICK), "skipFailingTests": "true"}
    main = "org.pitest.mutationtest.commandline.MutationCoverageReport"
    words = [f"--{key}={value}" for key, value in options.items()]
    subprocess.run(["java", *QUICK, "-cp", classpath, main, *words], cwd=tree, check=True)


def survivors(report: Path) -> list[tuple[str, Path]]:
    """Each one's description, and its class file."""
    files = {}
    for details in report.glob("export/**/details.txt"):
        files[_KEY.search(details.read_text()).groups()] = next(details.parent.glob("*.class"))
    found = []
    for each in ElementTree.parse(report / "mutations.xml").getroot():
        if each.get("status") in ("SURVIVED", "NO_COVERAGE"):
            name = " ".join(map(each.findtext, _TOLD))
            found.append((name, files[tuple(map(each.findtext, _TAGS))]))
    return random.Random(0).sample(sorted(found), len(found))


def compare(old: Path, new: Path, mutant: Path, work: Path, seconds: float | None) -> dict:
    entry = mutant.stem.replace(".", "/") + ".class"

    def mutated(units, *arguments, **options):
        is_new = Path(units[0].source.path).is_relative_to(new)
        made = compile_build(units, *arguments, **options)
        if not is_new:
            return made
        jar = work / f"mutant-{made.classes.name}"
        with zipfile.ZipFile(made.classes) as plain, zipfile.ZipFile(jar, "w") as changed:
            for name in plain.namelist():
                changed.writestr(name, mutant.read_bytes() if name == entry else plain.read(name))
        return replace(made, classes=jar)

    # The versions must differ in the mutant's file, by which the tests' literals are chosen.
    source = Path(entry.partition("$")[0].removesuffix(".class") + ".java")
    shutil.copytree(old, new, dirs_exist_ok=True)
    (new / source).write_bytes((old / source).read_bytes() + b"\n;")
    with (
        patch("tasseo.api.diff.compile_build", mutated),
        patch("tasseo.differ.equivalence.compare", return_value=Verdict(False)),
        patch("tasseo.differ.comparing._contract_jobs", return_value=[]),
    ):
        return json.loads(tasseo.diff(old, new, time=seconds).to_json())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--libraries", required=True)
    parser.add_argument("--pit", required=True)
    parser.add_argument("--classes", default="*", help="those to mutate, as PIT's --targetClasses")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--time", type=float)
    given = parser.parse_args()
    work = given.work.resolve() / "survivors"
    if not (work / "report/mutations.xml").exists():
        tree = export(given.repository, "HEAD", work / "tree")
        run_pit(tree, work / "report", given.libraries, given.pit, given.classes)
    old, new = (export(given.repository, "HEAD", work / each) / MAIN for each in ("old", "new"))
    chosen, caught = survivors(work / "report")[: given.count], 0
    for number, (name, mutant) in enumerate(chosen):
        if not (kept := work / f"{number}.json").exists():
            kept.write_text(json.dumps(compare(old, new, mutant, work, given.time)))
        found = json.loads(kept.read_text())
        caught += bool(found["changes"])
        print("caught" if found["changes"] else "MISSED", name, flush=True)
    print(f"{caught} of {len(chosen)} caught")


if __name__ == "__main__":
    main()
