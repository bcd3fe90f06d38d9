"""Prints the findings in a part of a library, for a person or a model to judge.

    python benchmarks/findings.py SOURCES [PART...] [--classpath JARS] [--time SECONDS]

SOURCES is an unpacked sources jar, and each PART a file or folder in it. It runs the search of
`infer` with the findings' oracles alone, so that no time goes into contracts.
"""

import argparse
from pathlib import Path

from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, explore
from tasseo.findings.hunt import Hunt
from tasseo.java.program import Program
from tasseo.java.source import find_sources
from tasseo.runtime.runs import classpath_entries


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("parts", nargs="*", default=["."])
    parser.add_argument("--classpath", default="")
    parser.add_argument("--time", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    units = list(Program(find_sources([given.sources / each for each in given.parts])).units())
    build = compile_build(units, classpath_entries([given.classpath]), sourcepath=[given.sources])
    hunt = Hunt(units)
    exploration = explore(build, Plan(hunt.oracles, given.time, given.seed))
    findings = hunt.findings(exploration, lambda: build, given.time)
    for each in findings:
        what = ": ".join(filter(None, (each.kind, each.exception, each.message)))
        print(f"{each.path}:{each.line}: {each.class_name}.{each.signature}: {what}")
        print(*(f"    {line}" for line in each.reproducer), sep="\n")
    print(f"{len(findings)} findings in {exploration.calls:,} calls.")


if __name__ == "__main__":
    main()
