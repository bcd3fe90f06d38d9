"""`tasseo prove` against the `@throws` conditions of Toradocu's goals, with the comments blanked.

DATA holds `goals/LIBRARY`, from `src/test/resources/goal-output` in
https://github.com/albertogoffi/toradocu, and `sources/LIBRARY`, from the library's sources jar, for
commons-math3-3.6.1 (development) and guava-19.0 (held out). Each file is proved alone, and to save
time only the goals' methods get contracts. A condition is FOUND if it implies that one of the
method's proved exception contracts applies. Every condition counts, even a wrong one, one that is
no Java, and one of a method that has no body.
"""

import json
import re
import tempfile
from contextlib import suppress
from pathlib import Path

import halves

from tasseo.analysis.facts import Facts
from tasseo.api.prove import DEFAULT_TIMEOUT
from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.java.points import find_points
from tasseo.java.program import Program
from tasseo.java.subtypes import erased
from tasseo.prover.candidates import Candidate, Site
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.houdini import Houdini
from tasseo.prover.proof import prove_files
from tasseo.prover.values import Scene
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.smt import TRUE, and_, not_, or_
from tasseo.symbolic.solver import new_context

LIBRARIES = dict(zip(halves.HALVES, ("commons-math3-3.6.1", "guava-19.0"), strict=True))


def conditions(goals):
    for member in json.loads(goals.read_text()):
        yield from ((member, tag["condition"]) for tag in member["throwsTags"] if tag["condition"])


def entry_for(member, points):
    """The overload whose parameters have the goal's names, and then the most of its types."""
    name, given = member["name"].rpartition(".")[2], member["parameters"]

    def likeness(point):
        pairs = list(zip(point.method.parameters, given, strict=True))
        types = sum(erased(own.type).name in other["type"]["qualifiedName"] for own, other in pairs)
        arrays = sum(bool(own.type.dimensions) == other["type"]["isArray"] for own, other in pairs)
        return sum(own.name == other["name"] for own, other in pairs) + types + arrays

    entries = [
        p for p in points if p.kind == "entry" and p.method_name == name and not p.owner.outer
    ]
    return max(
        (p for p in entries if len(p.method.parameters) == len(given)), key=likeness, default=None
    )


def implies(facts, point, condition, whens):
    facts.graph(point.method)
    m = Machine(facts, point.method)
    m.proviso = lambda name: TRUE  # two calls of one observer are the same term
    for each in point.method.parameters:
        m.local(each)
    reader, scene = ClaimReader(m), Scene(point.method, m.state, m.state, m.frame.this)
    given = reader.formulas.of(condition, scene, False)
    wanted = or_(*(reader.formulas.of(parse_claim(each, point), scene, True) for each in whens))
    reader.instantiate()
    goal = Candidate("c1", verdict=Invariant(""))
    houdini = Houdini(
        [Site(m.script, {goal: and_(given, not_(wanted))})], [goal], new_context(), 60
    )
    houdini.settle()
    return goal in houdini.standing


def outcome(facts, file, member, text):
    if (point := entry_for(member, file.points)) is None:
        return "no body"
    names = [each.name for each in point.method.parameters]
    text = re.sub(r"args\[(\d+)\]", lambda found: names[int(found[1])], text)
    contracts = [g.invariant for g in file if g.invariant.kind == "throws" and g.place is point]
    with suppress(TasseoError):
        condition = parse_claim(f"!!({text.replace('receiverObjectID.', '')})", point)
        proved = [each.when for each in contracts if each.evidence == "proved"]
        for verdict, whens in (("yes", proved), ("under provisos", [e.when for e in contracts])):
            if whens and implies(facts, point, condition, whens):
                return verdict
        return "no"
    return "no Java"


def score(goals, root):
    path = root / f"{goals.name.removesuffix('_goal.json').replace('.', '/')}.java"
    (unit,) = Program([str(path)]).units()
    points = find_points(unit)
    asked = {point.method for each, _ in conditions(goals) if (point := entry_for(each, points))}
    file, facts = FileGoals(unit, [each for each in points if each.method in asked]), Facts([unit])
    prove_files([file], DEFAULT_TIMEOUT, is_unaided=True)
    for member, text in conditions(goals):
        yield (
            "conditions found",
            outcome(facts, file, member, text),
            f"{member['signature']}: {text}",
        )


def main():
    args = halves.options(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        chosen = []
        for half, library in LIBRARIES.items():
            if args.half in (None, half):
                for source in (sources := args.data / "sources" / library).rglob("*.java"):
                    (copy := Path(folder, source.relative_to(sources))).parent.mkdir(
                        parents=True, exist_ok=True
                    )
                    copy.write_text(halves.without_comments(source.read_text("utf-8")), "utf-8")
                goals = sorted((args.data / "goals" / library).glob("*_goal.json"))
                goals = [
                    g
                    for g in goals
                    if any(f".{name}_" in g.name for name in args.only or ()) or not args.only
                ]
                chosen += [(half, each) for each in goals if any(conditions(each))]
        halves.run(chosen, lambda goals: score(goals, Path(folder)), args)


if __name__ == "__main__":
    main()
