"""NullAway's errors on a project, before and after `annotate --style nullness`.

python benchmarks/nullaway.py SOURCES PACKAGE JARS

JARS is a folder with NullAway, Error Prone, JSpecify, what those need, and the project's libraries.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from tasseo import annotate

_OPENED = ("api", "code", "comp", "file", "main", "model", "parser", "processing", "tree", "util")
_KINDS = {
    "dereferenced": "dereference",
    "passing": "argument",
    "returning": "result",
    "assigning": "field",
    "not initialized": "field",
    "initializer method": "field",
}


def errors(sources: Path, package: str, jars: Path, scratch: Path) -> Counter[str]:
    path = os.pathsep.join(map(str, jars.glob("*.jar")))
    checks = f"-XepDisableAllChecks -Xep:NullAway:WARN -XepOpt:NullAway:AnnotatedPackages={package}"
    command = [
        *("javac", "-J-Xmx1g", "-XDcompilePolicy=simple", "-Xmaxwarns", "100000"),
        *(f"-J--add-opens=jdk.compiler/com.sun.tools.javac.{each}=ALL-UNNAMED" for each in _OPENED),
        *(f"-Xplugin:ErrorProne {checks}", "-processorpath", path, "-cp", path, "-d", scratch),
        *(each for each in sources.rglob("*.java") if each.name != "module-info.java"),
    ]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr[-3000:])
    messages = re.findall(r"\[NullAway\] (.*)", done.stderr)
    return Counter(next((k for w, k in _KINDS.items() if w in each), "other") for each in messages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("package")
    parser.add_argument("jars", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        files = annotate(given.sources, "nullness", output=(copy := Path(scratch, "sources")))
        print(f"{sum(file.invariants for file in files)} annotations")
        for name, folder in (("before", given.sources), ("after", copy)):
            found = errors(folder, given.package, given.jars, Path(scratch, name))
            print(name, found.total(), dict(found))


if __name__ == "__main__":
    main()
