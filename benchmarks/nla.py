"""`tasseo mine` and `tasseo prove` on the polynomial equalities of DIG's NLA programs.

DATA is `benchmark/java/nla` in https://github.com/dynaroars/dig. The goals are the equalities in
the commented `assert`s inside loops. Each program's own asserts are its preconditions, and are
turned into guards. It is run on random arguments that pass them, and a goal that `tasseo check`
refutes on those runs is left out. A goal is mined if it follows by algebra from the equalities that
are reported at its loop. To be proved, a program's goals are given together.
"""

import re
import tempfile
from pathlib import Path

import halves

import tasseo
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.ideals import Reasoned, follows
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.polynomials import polynomial
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.points import find_points, innermost_around
from tasseo.java.program import Program

RUNS = 5  # of each program, with this many calls in each
CALLS = 20

DRIVER = """
public class Driver {
    static java.util.Random random;

    static int any() { return random.nextInt(new int[] {12, 40, 300}[random.nextInt(3)]); }

    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        String name = in.next();
        random = new java.util.Random(in.nextInt());
        for (int calls = 0, tries = 0; calls < %d && tries < 100_000; tries++) {
            try {
                switch (name) { %s }
                calls++;
            } catch (IllegalArgumentException | ArithmeticException refused) { continue; }
        }
    }
}
"""


def prepared(source):
    """With guards for asserts, and with no `main` to rival the driver's."""
    guard = r"if (!\1) throw new IllegalArgumentException();"
    code = re.sub(r"\bassert\s*(\(.*\))\s*;", guard, halves.without_comments(source))
    return re.sub(r"\bvoid\s+main\b", "void unused", code)


def zero_of(claim):
    """The polynomial that an equality between integers says is zero."""
    term = claim.meaning()
    if term.op != "==" or not all(each.type.is_integral for each in term.args):
        return None
    zero = polynomial(term.args[0]) - polynomial(term.args[1])
    return zero if all(each.op == "variable" for each in zero.atoms) else None


def _is_at(goal, point):
    return (goal.point.kind, goal.point.line) == (point.kind, point.line)


def goals_of(source, unit):
    points, found = find_points(unit), {}
    for line, text in enumerate(source.split("\n"), 1):
        stated = re.match(r"\s*//+\s*assert\s*\((.*)\)", text)
        loops = [each for each in innermost_around(points, line) if each.kind == "loop"]
        for part in halves.top_level_split(stated[1], "&&") if stated and loops else ():
            try:
                if zero_of(claim := parse_claim(part, loops[0])):
                    found[loops[0], claim.key] = PointReport.of(loops[0], [Invariant(part)])
            except TasseoError:
                continue
    return FileReport(unit.source.path, list(found.values()))


def measure(paths, folder):
    """The rows of each program."""
    sources, inputs = folder / "src", folder / "inputs"
    sources.mkdir(), inputs.mkdir()
    texts = {path.stem: path.read_text() for path in paths}
    for name, text in texts.items():
        (sources / f"{name}.java").write_text(prepared(text))
        for seed in range(RUNS):
            (inputs / f"{name}-{seed}").write_text(f"{name} {seed}")
    files = [str(sources / f"{name}.java") for name in texts]
    units = {Path(each.source.path).stem: each for each in Program(files).units()}
    cases = []
    for name, unit in units.items():
        (method,) = (each for each in unit.methods if each.name == "mainQ")
        arguments = ", ".join(["any()"] * len(method.parameters))
        cases.append(f'case "{name}": {name}.mainQ({arguments}); break;')
    (sources / "Driver.java").write_text(DRIVER % (CALLS, "\n".join(cases)))
    run = {"inputs": inputs, "main": "Driver", "exclude": ["Driver"], "timeout": 3}
    stated = Report([goals_of(texts[name], unit) for name, unit in units.items()])
    checked = tasseo.check(sources, stated, **run)
    refuted = {
        (f.path, p.line, i.text) for f, p, i in checked.invariants() if i.evidence == "refuted"
    }
    mined = find_goals(tasseo.mine(sources, **run), units.values())
    for file, (name, unit) in zip(stated.files, units.items(), strict=True):
        given = [p for p in file.points if (file.path, p.line, p.invariants[0].text) not in refuted]
        rows = [("mined", "left out", "")] * (len(file.points) - len(given))
        reported = next(each for each in mined.files if each.unit is unit)
        for goal in find_goals(Report([FileReport(file.path, given)]), [unit]).files[0]:
            zeros = [zero_of(each.claim) for each in reported if _is_at(each, goal.point)]
            wanted, known = Reasoned(zero_of(goal.claim)), map(Reasoned, filter(None, zeros))
            is_mined = follows(wanted, known, 2**61 - 1) is not None
            rows.append(("mined", "yes" if is_mined else "no", goal.invariant.text))
        proved = tasseo.prove(file.path, Report([FileReport(file.path, given)])).invariants()
        rows += [("proved when given", halves.outcome_of(each), each.text) for _, _, each in proved]
        yield name, rows


if __name__ == "__main__":
    args = halves.options(__doc__).parse_args()
    programs = list(halves.chosen(args.data.glob("*.java"), args))
    with tempfile.TemporaryDirectory() as scratch:
        rows = dict(measure([path for _, path in programs], Path(scratch)))
    halves.run(programs, lambda path: rows[path.stem], args)
