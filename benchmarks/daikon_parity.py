"""How many of Daikon's default lines `tasseo mine` reports or implies, and how much it prints.

    python benchmarks/daikon_parity.py CASES [--misses]

CASES has a folder for each program, with its source, `inputs/` and `daikon-default.json`. Z3
decides implication, over unbounded integers. A premise counts only where its terms are sure to have
values.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import z3

from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.invariants import claims, sequences
from tasseo.invariants.implication import Facts
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.reporting import Hierarchy
from tasseo.invariants.samples import encode
from tasseo.invariants.terms import OBSERVED, unshift
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.literals import RELATIONS
from tasseo.java.program import Program
from tasseo.java.source import find_sources

# Daikon's artefacts: run-time classes, the text of empty arrays, and hash codes that repeat.
ARTEFACT = re.compile(r"getClass\(\)|\[\]\.toString|has only one value")
INTEGER = z3.IntSort()


def value(term):
    if term.op == "constant":
        return z3.IntVal(encode(term.value))
    if term.op == "shift":
        base, offset = unshift(term)
        return value(base) + offset
    if term.op == "element":
        return item(term.args[0], value(term.args[1]))
    if term.op in ("size", "field"):
        when = "" if term.is_fixed_by_owner else term.old
        return z3.Function(f"{term.op} {term.name} {when}", INTEGER, INTEGER)(value(term.args[0]))
    return z3.Int(term.text)


def item(sequence, index):
    read = z3.Function(f"{sequence.op} {sequence.old}", INTEGER, INTEGER, INTEGER)
    return read(value(sequence.args[0]), index)


def length(sequence):
    return z3.Function("size  ", INTEGER, INTEGER)(value(sequence.args[0]))


def for_each(sequence, holds):
    index = z3.Int("index")
    first, stop = 0, None
    if sequence.op == "slice":
        sequence, start, *last = sequence.args
        first, stop = value(start), value(last[0]) + 1 if last else None
    inside = z3.And(first <= index, index < (length(sequence) if stop is None else stop))
    return z3.ForAll(index, z3.Implies(inside, holds(item(sequence, index), index)))


def formula(claim):
    """The claim for Z3. One of a form that is not modelled is an opaque proposition."""

    def of_each(term, holds):
        return for_each(term, lambda x, _: holds(x)) if term.is_sequence else holds(value(term))

    match claim:
        case claims.Compare(left, op, right):
            return of_each(left, lambda x: RELATIONS[op](x, value(right)))
        case claims.OneOf(term, options):
            return of_each(term, lambda x: z3.Or([x == encode(each) for each in options]))
        case claims.Linear(parts, offset):
            return sum(factor * value(term) for factor, term in parts) + offset == 0
        case claims.Implication(premise, conclusion, is_mutual):
            sides = formula(premise), formula(conclusion)
            return sides[0] == sides[1] if is_mutual else z3.Implies(*sides)
        case sequences.Member(wanted, sequence):
            return z3.Not(for_each(sequence, lambda x, _: x != value(wanted)))
        case sequences.Listed(sequence) if claim.is_empty:
            return length(sequence) == 0
        case sequences.SequenceCompare(left, op, right, False) if left.op == right.op == "contents":
            pairs = for_each(left, lambda x, index: RELATIONS[op](x, item(right, index)))
            return z3.And(length(left) == length(right), pairs)
    return z3.Bool(str(claim.key))


def parts(claim):
    return {inner for term in claim.terms for inner in term.walk()}


def is_implied(goal, known):
    if Facts(known).implies(goal):
        return True
    solver = z3.Solver()
    solver.set(timeout=3000)
    needed = [value(term.args[0]) != 0 for term in parts(goal) if term.op in OBSERVED and term.args]
    for claim in known:
        owners = [t.args[0] for t in parts(claim) if t.op in OBSERVED and t.args]
        exists = [value(owner) != 0 for owner in owners if owner.name != "this"]
        solver.add(z3.Implies(z3.And(exists), formula(claim)))
    # An element is spoken of only if its index is always in range.
    for term in parts(goal).union(*map(parts, known)):
        if term.op == "element":
            index = value(term.args[1])
            solver.add(index >= 0, index < length(term.args[0]))
    return solver.check(*needed, z3.Not(formula(goal))) == z3.unsat


def find_point(points, wanted):
    kind = "return" if wanted["kind"] == "exit" and wanted["line"] else wanted["kind"]
    for point in points:
        is_same = (point.kind, point.owner.path, point.method_name) == (
            kind,
            wanted["class"].replace("$", "."),
            wanted["method"],
        )
        if is_same and (kind not in ("loop", "return") or point.line == wanted["line"]):
            return point
    return None


def compare_case(folder, show_misses):
    paths = find_sources(folder)
    file = Vocabularies(next(Program(paths).units()))
    report = mine(paths, inputs=folder / "inputs")
    hierarchy = Hierarchy(file.points)
    reported = {(p.kind, p.line, p.column): p.invariants for p in report.files[0].points}
    for point in file.points:
        if (found := reported.get((point.kind, point.line, point.column))) is not None:
            hierarchy.claims[point] = [parse_claim(each.text, point) for each in found]
    counts = Counter(ours=len(list(report.invariants())))
    for wanted in json.loads((folder / "daikon-default.json").read_text())["points"]:
        point = find_point(file.points, wanted)
        for line in wanted["invariants"]:
            counts["daikon"] += 1
            verdict = "artefact" if ARTEFACT.search(line) else judge(line, point, file, hierarchy)
            counts[verdict] += 1
            if show_misses and verdict == "missed":
                print(f"  {point or wanted['method']}: {line}")
    return counts


def judge(line, point, file, hierarchy):
    try:
        goal = parse_claim(line, point) if point else None
    except TasseoError:
        goal = None
    if goal is None:
        return "missed"
    if point.kind == "loop":
        mentioned = {term.root for term in file[point].observed}
        if any(term.op in ("variable", "static") and term not in mentioned for term in parts(goal)):
            return "artefact"
    returns = [p for p in hierarchy.claims if p.parent is point and p.kind == "return"]
    is_covered = is_implied(goal, hierarchy.known(point)) or (
        returns and all(is_implied(goal, hierarchy.known(each)) for each in returns)
    )
    return "covered" if is_covered else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the lines that are not implied")
    arguments = parser.parse_args()
    rows = {
        folder.name: compare_case(folder, arguments.misses)
        for folder in sorted(arguments.cases.iterdir())
    }
    rows["all"] = sum(rows.values(), Counter())
    print("| program | Daikon's lines | less artefacts | reported or implied | our lines |")
    print("| --- | --- | --- | --- | --- |")
    for name, n in rows.items():
        judged = n["covered"] + n["missed"]
        share = f"{n['covered']} ({n['covered'] / judged:.1%})"
        print(f"| {name} | {n['daikon']} | {judged} | {share} | {n['ours']} |")


if __name__ == "__main__":
    main()
