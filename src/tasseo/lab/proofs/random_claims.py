"""Claims about a random program that a wrong prover would be likeliest to believe."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from tasseo.invariants.goals import FileGoals, find_goals
from tasseo.invariants.java_terms import JavaWriter
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.invariants.terms import Sort, Term
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import INT
from tasseo.java.points import Point
from tasseo.java.program import Program
from tasseo.lab.proofs.random_programs import RELATIONS, random_program
from tasseo.lab.proofs.refuting import Refuter

INPUTS = (b"1",)
CLAIMS_PER_POINT = 8
# Quantifiers are costly to prove, so only one program in this many gets them, one at each point.
QUANTIFIED_PERIOD = 4
_WATCHED = "x y s a b c shared hidden own[0] own[1] xs[0] ys[0] p.open q.open size(list[])"
_UNLIKELY = 1_234_567


def random_goals(seed: int, refuter: Refuter) -> list[FileGoals]:
    """Guesses, of which some are true; and claims that values which a run showed never occur."""
    texts, random = random_program(seed), Random(seed)
    units = list(Program(list(texts), texts=texts, is_on_disk=False).units())
    files = [Vocabularies(unit) for unit in units]
    terms = {
        point: list(dict.fromkeys([*file[point].terms, *file[point].observed]))
        for file in files
        for point in file.points
        if point.owner.name not in ("Driver", "Fuel") and point.method_name != "main"
    }

    def goals(texts: dict[Point, list[str]]) -> list[FileGoals]:
        saved = [FileReport(unit.source.path) for unit in units]
        for file, report in zip(files, saved, strict=True):
            for point in (each for each in file.points if each in texts):
                guesses = [Invariant(text, evidence="predicted") for text in texts[point]]
                report.points.append(PointReport.of(point, guesses))
        return find_goals(Report(saved), units).files

    probes = goals({p: [f"{name} == {_UNLIKELY}" for name in _watched(p)] for p in terms})
    refuter.run(probes, INPUTS)
    claims: dict[Point, list[str]] = {}
    for point, spoken in terms.items():
        guesses = sorted({claim for term in spoken for claim in _guesses(term, spoken, random)})
        claims[point] = random.sample(guesses, min(len(guesses), CLAIMS_PER_POINT))
        for goal in (
            each for file in probes for each in file if _place(each.point) == _place(point)
        ):
            seen = (goal.invariant.counterexample or {}).get("values", {})
            term = goal.claim.terms[0].text
            unequal = [f"{term} != {seen[term]}"] if term in seen else []
            claims[point] += unequal
            # At the exit too, since a return that the prover finds dead gets no verdict.
            claims[point.parent if point.kind == "return" and point.parent else point] += unequal
    if seed % QUANTIFIED_PERIOD == 0:
        for point, spoken in terms.items():
            claims[point] += _in_jml(spoken, random)
    return goals({point: list(dict.fromkeys(texts)) for point, texts in claims.items()})


def _place(point: Point) -> tuple[object, ...]:
    return point.owner, point.kind, point.line, point.column


def _watched(point: Point) -> list[str]:
    if point.owner.name == "Box":
        is_of_object = point.kind != "class" and point.method_name != "Box"
        return ["this.low", "this.high", "this.cells[0]"] if is_of_object else []
    has_result = point.kind in ("exit", "return") and point.method and point.method.result == INT
    if point.owner.name != "Main":
        return ["return"] if has_result else []
    if point.kind == "loop":
        return _WATCHED.split()
    return ["hidden", *(["return"] if has_result else [])]


def _guesses(term: Term, others: list[Term], random: Random) -> Iterator[str]:
    relation, bound = random.choice(RELATIONS), random.choice(("0", "0", "1", "-1", "2"))
    if term.is_sequence and term.sort is Sort.INTEGER:
        yield from (f"{term} elements {relation} {bound}", f"{term} sorted by <=")
    elif term.sort.is_number:
        yield from (f"{term} {relation} {bound}", f"{term} >= 0", f"{term} <= {bound}")
    elif term.sort is Sort.REFERENCE and not term.is_sequence:
        yield f"{term} != null"
    alike = [o for o in others if o.sort is term.sort and not o.is_sequence and o != term]
    if alike and term.sort.is_number and not term.is_sequence:
        yield f"{term} {relation} {random.choice(alike)}"
    if term.sort is Sort.INTEGER and not term.old and term.at_entry() in others:
        yield f"{term} == {term.at_entry()}"


def _in_jml(spoken: list[Term], random: Random) -> Iterator[str]:
    """Quantifiers under each connective, over ranges that may be empty or stray."""
    paths = [t for t in spoken if t.op in ("variable", "static", "field") and t.depth <= 1]
    arrays = [JavaWriter().write(t) for t in paths if t.type == INT.array() and not t.old]
    numbers = ["0", "1", *(JavaWriter().write(t) for t in paths if t.type == INT)]
    pick = random.choice

    def part() -> str:
        array, relation = pick(arrays), f"{pick(RELATIONS)} {pick(numbers)}"
        first, stop = pick(["0", "0", pick(numbers)]), pick([f"{array}.length", pick(numbers)])
        item = pick([f"{array}[k]", f"{array}[k] + k", f"{array}[k + 1]"])
        quantified = f"(\\{pick(['forall', 'exists'])} int k; {first} <= k && k < {stop}; "
        return pick([f"{quantified}{item} {relation})"] * 2 + [f"{pick(numbers)} * 2 {relation}"])

    if arrays:
        left = part()
        right = pick([left, f"!({left})", part()])
        yield f"{left} {pick(['==>', '<==>', '||', '<=!=>'])} {right}"
