"""How many of a program's public methods the explorer calls, and how many calls it makes a second.

    python benchmarks/explorer_reach.py SOURCES [--classpath JAR...] [--time S] [--patience P]

The rate is for the CPU time of the exploring JVMs, their start included.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import psutil

from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, Session
from tasseo.java.program import Program
from tasseo.java.source import find_sources

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources")
    parser.add_argument("--classpath", type=Path, nargs="*", default=[])
    parser.add_argument("--time", type=float, default=120)
    parser.add_argument("--patience", type=float, default=1)
    options = parser.parse_args()
    build = compile_build(list(Program(find_sources(options.sources)).units()), options.classpath)
    with Session(build, Plan(patience=options.patience)) as session:
        found = session.explore(options.time, is_last=True)
        jvms = [each for each in psutil.Process().children(recursive=True) if each.name() == "java"]
        seconds = sum(sum(each.cpu_times()[:2]) for each in jvms)
    methods = found.methods.values()
    public = [each for each in methods if each.is_public]
    missed = [each for each in public if not each.calls]
    for each in missed:
        print(f"{each.name}: {each.reason}")
    reasons = Counter(re.sub(r"\S*[.#]\S+", "X", each.reason or "") for each in missed)
    print(*(f"{count:5} {reason}" for reason, count in reasons.most_common()), sep="\n")
    called = len(public) - len(missed)
    print(f"called {called} of {len(public)} public methods ({called / len(public):.1%})")
    covered, branches = sum(m.covered for m in methods), sum(m.branches for m in methods)
    print(f"took {covered} of {branches} branches and entries ({covered / branches:.1%})")
    print(f"{found.calls} calls in {seconds:.1f} s of CPU: {found.calls / seconds:.0f} a second")
