"""`tasseo mine` against the goal files of five of Daikon's own tests.

    python benchmarks/daikon_goals.py DAIKON_TESTS [--misses]

DAIKON_TESTS is `tests/` in Daikon's repository. Lines are judged as in `daikon_parity.py`. Goals
are made with nearly every option on, so each line that is not implied is counted under its cause.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from daikon_parity import ARTEFACT, judge, parts

from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.invariants.claims import Implication, JavaExpression
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.reporting import Hierarchy
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import Program
from tasseo.render.daikon import point_name
from tasseo.runtime.jdk import find_jdk

# The class that each test watches, and the class that drives it.
TESTS = {
    "DataStructures.StackAr": "DataStructures.StackArTester",
    "DataStructures.QueueAr": "DataStructures.QueueArTester",
    "DataStructures.DisjSets": "DataStructures.DisjSetsTest",
    "six170.FixedSizeSet": "six170.FixedSizeSetTester",
    "six170.TinySet": "six170.TinySetTester",
}
SUFFIXES = {"class": "CLASS", "object": "OBJECT", "entry": "ENTER", "exit": "EXIT"}
VERDICTS = ("artefact", "other kind", "covered", "other term", "conditional", "missed")


def goal_lines(path):
    """Each line with its point's name. The `;condition=` points repeat the implications."""
    for section in re.split(r"^=+\n", path.read_text(), flags=re.MULTILINE)[1:]:
        name, *lines = section.splitlines()
        yield from ((name, line) for line in lines if ";condition=" not in name)


def daikon_name(point, unit):
    suffix = f"EXIT{point.line}" if point.kind == "return" else SUFFIXES.get(point.kind)
    return f"{point_name(point, unit)}:::{suffix}"


def verdict_on(line, point, file, hierarchy):
    if ARTEFACT.search(line):
        return "artefact"
    if point is None:
        return "missed"
    line = line.replace(f"{file.unit.package}.", "")
    try:
        goal = parse_claim(line, point)
    except TasseoError:
        return "other kind"
    sides = [goal.premise, goal.conclusion] if isinstance(goal, Implication) else [goal]
    if any(isinstance(side, JavaExpression) for side in sides):
        return "other kind"
    if judge(line, point, file, hierarchy) == "covered":
        return "covered"
    if any(t.op in ("slice", "element") and t not in file[point].terms for t in parts(goal)):
        return "other term"
    return "conditional" if len(sides) == 2 else "missed"


def compare_test(tests, watched, driver, show_misses):
    jdk, name = find_jdk(), watched.rpartition(".")[2]
    with tempfile.TemporaryDirectory() as scratch:
        package = watched.partition(".")[0]
        shutil.copytree(tests / "sources" / package, Path(scratch, package))
        source, main = (f"{scratch}/{each.replace('.', '/')}.java" for each in (watched, driver))
        subprocess.run([jdk.javac, "-nowarn", "-cp", scratch, main], check=True)
        report = mine(source, command=[jdk.java, "-cp", scratch, driver])
        file = Vocabularies(Program([source]).unit(source))
    hierarchy = Hierarchy(file.points)
    reported = {(p.kind, p.line, p.column): p.invariants for p in report.files[0].points}
    for point in file.points:
        if (found := reported.get((point.kind, point.line, point.column))) is not None:
            hierarchy.claims[point] = [parse_claim(each.text, point) for each in found]
    points = {daikon_name(point, file.unit): point for point in file.points}
    counts = Counter(ours=len(list(report.invariants())))
    for place, line in goal_lines(tests / "daikon-tests" / name / f"{name}.txt-daikon.goal"):
        if re.match(rf"{watched}[.:]", place):
            verdict = verdict_on(line, points.get(place), file, hierarchy)
            counts[verdict] += 1
            if show_misses and verdict not in ("artefact", "covered"):
                print(f"  {verdict}: {place}: {line}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the lines that are not implied")
    arguments = parser.parse_args()
    rows = {
        watched: compare_test(arguments.tests, watched, driver, arguments.misses)
        for watched, driver in TESTS.items()
    }
    rows["all"] = sum(rows.values(), Counter())
    print(f"| test | goal lines | {' | '.join(VERDICTS)} | our lines |")
    print("| --- " * (len(VERDICTS) + 3) + "|")
    for name, counts in rows.items():
        cells = [counts.total() - counts["ours"], *(counts[each] for each in (*VERDICTS, "ours"))]
        print(f"| {name.rpartition('.')[2]} | {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
