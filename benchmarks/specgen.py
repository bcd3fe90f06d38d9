"""`tasseo prove` against the JML of SpecGenBench's 120 programs, with the comments blanked.

DATA is `benchmark/SpecGenBench/oracle` in https://github.com/Lezhi-Ma/SpecGen-Artifact. A top-level
conjunct of an `ensures` or of a loop's invariant is FOUND if what `prove` proves unaided at that
point, with the `requires`, implies it, and the `requires` alone do not. An `ensures` conjunct is
PROVED WHEN GIVEN if `prove` proves it with the `requires` assumed, and is told no loop invariant.
As in JML, parameters are not null, and a clause's own arithmetic does not wrap. Conjuncts that
cannot be read, such as those about ghost variables, are left out.
"""

import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import halves

import tasseo
from tasseo.analysis.facts import Facts
from tasseo.errors import TasseoError
from tasseo.invariants.goals import find_goals
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.ir.assignment import readable
from tasseo.java.points import find_points
from tasseo.java.program import Program
from tasseo.prover.answers import Answers
from tasseo.prover.candidates import Candidate, Site
from tasseo.prover.claim_reader import ClaimReader
from tasseo.prover.houdini import Houdini
from tasseo.prover.values import Scene
from tasseo.symbolic.machine import Machine
from tasseo.symbolic.smt import and_, not_

_COMMENT = re.compile(r"//\s?@(.*)|/\*@([\s\S]*?)@?\*/")
_CLAUSE = re.compile(
    r"(\{\||\|\}|\balso\b|(?<!\\)\b(?:requires|ensures|maintaining|loop_invariant|decreases"
    r"|assignable|old|ghost|pure|signals|assert|assume|set|\w*behaviou?r|public|private)\b)"
)


def clauses_before(source, blank, offset):
    """The words and texts of the JML between the offset and the code before it."""
    start = max(blank.rfind(each, 0, offset) for each in ";{})") + 1
    parts = (each[1] or each[2] or "" for each in _COMMENT.finditer(source[start:offset]))
    text = " ".join(re.sub(r"(?m)^\s*@+|//.*", " ", " \n".join(parts)).split())
    pieces = _CLAUSE.split(text)
    return [(w, t.strip().rstrip("; ")) for w, t in zip(pieces[1::2], pieces[2::2], strict=True)]


def conjuncts(text):
    """A quantifier that stands bare reaches to the end, and is given its parentheses."""
    if bare := re.search(r"(?<!\()(?<!\( )\\(forall|exists)", text):
        head, tail = text[: bare.start()], text[bare.start() :]
        depth, end = 0, len(tail)
        for at, letter in enumerate(tail):
            depth += (letter == "(") - (letter == ")")
            end = min(end, at) if depth < 0 else end
        return conjuncts(f"{head}({tail[:end]}){tail[end:]}")
    if any(len(halves.top_level_split(text, each)) > 1 for each in ("==>", "||", "?")):
        return [text]
    parts = halves.top_level_split(text, "&&")
    if len(parts) > 1:
        return [each for part in parts for each in conjuncts(part)]
    inner = text[1:-1].strip()
    is_wrapped = (
        text[:1] == "(" and not inner.startswith(("\\forall", "\\exists")) and _is_balanced(inner)
    )
    return conjuncts(inner) if is_wrapped and text[-1] == ")" else [text]


def _is_balanced(text):
    return all(text.count("(", 0, end) >= text.count(")", 0, end) for end in range(len(text) + 1))


def contract(clauses):
    """The conjuncts of the `requires` that all cases share, and those of the `ensures`."""
    has_cases = ("also", "") in clauses and ("{|", "") not in clauses
    shared, case, ensures, names = [], [] if has_cases else None, [], {}
    for word, text in clauses:
        for name, value in names.items():
            text = re.sub(rf"\b{name}\b", lambda _, value=value: f"({value})", text)
        if word in ("{|", "also"):
            case, names = [], {}
        elif word == "old":
            declared, _, value = text.partition("=")
            names[declared.split()[-1]] = value
        elif word == "requires":
            (shared if case is None else case).extend(conjuncts(text))
        elif word == "ensures":
            premise = " && ".join(f"({each})" for each in case or ())
            ensures += [f"\\old({premise}) ==> ({e})" if case else e for e in conjuncts(text)]
    return shared, ensures


def read(texts, point):
    """Each text with its claim, or with None."""
    found = dict.fromkeys(texts)
    for text in texts:
        with suppress(TasseoError):
            found[text] = parse_claim(text, point)
    return found


def implied(facts, point, requires, known, goals):
    """The goals that follow from the claims, in a state of which nothing else is known."""
    method = point.method
    facts.graph(method)
    m = Machine(facts, method)
    reader = ClaimReader(m)
    for each in method.parameters:
        m.local(each)
    entry = m.state
    m.havoc(facts.summaries.of(method))
    for each in readable(point.statement).values() if point.kind == "loop" else ():
        if each.is_reassigned or each not in method.parameters:
            m.set_local(each, m.unknown(each.type).term)
    result = m.unknown(method.result).term
    scene = Scene(method, m.state, entry, m.frame.this, result, is_watched=True)
    given = [reader.formulas.of(each, replace(scene, now=entry), False) for each in requires]
    given += [reader.formulas.of(each, scene, False) for each in known]
    asked = {
        Candidate(f"c{n}", each, verdict=Invariant("")): each for n, each in enumerate(goals, 1)
    }
    failures = {c: and_(*given, not_(reader.formulas.of(g, scene, True))) for c, g in asked.items()}
    reader.instantiate()
    houdini = Houdini(60, Answers({}))
    houdini.add([Site(m.script, failures)], asked)
    houdini.settle()
    return [goal for each, goal in asked.items() if each in houdini.standing]


def found(facts, point, requires, reported, goals):
    """The outcome for each of the goals, which are by their texts."""
    outcomes = dict.fromkeys(goals, "no") | {t: "left out" for t, c in goals.items() if c is None}
    left = [each for each in goals.values() if each]
    proved = [each.claim for each in reported if each.invariant.evidence == "proved"]
    lenient = proved + [each.claim for each in reported if each.invariant.unless == "overflow"]
    every = proved + [each.claim for each in reported if each.invariant.unless]
    tiers = ("trivial", []), ("yes", proved), ("overflow", lenient), ("other provisos", every)
    for outcome, known in tiers:
        reached = (
            implied(facts, point, requires, known, left)
            if left and (known or outcome == "trivial")
            else []
        )
        outcomes |= {text: outcome for text, each in goals.items() if each in reached}
        left = [each for each in left if each not in reached]
    return outcomes


def score(path):
    source = (path / f"{path.name}.java").read_text()
    blank = halves.without_comments(source)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{path.name}.java")
        file.write_text(blank)
        (unit,) = Program([str(file)]).units()
        facts, points, stated = Facts([unit]), find_points(unit), []
        unaided = find_goals(tasseo.prove(file), [unit]).files[0]
        reported = {(p.kind, p.line, p.column): goals for p, goals in unaided.goals.items()}
        for entry in (each for each in points if each.kind == "entry"):
            method = entry.method
            requires, ensures = contract(clauses_before(source, blank, _offset(blank, method.node)))
            requires += [f"{e.name} != null" for e in method.parameters if not e.type.is_primitive]
            given = {text: claim for text, claim in read(requires, entry).items() if claim}
            stated.append(PointReport.of(entry, [Invariant(each, assume=True) for each in given]))
            for point in (p for p in points if p.method is method and p.kind in ("exit", "loop")):
                texts, measure = ensures, "ensures found"
                if point.kind == "loop":
                    clauses = clauses_before(source, blank, _offset(blank, point.statement.node))
                    wanted = (t for w, t in clauses if w in ("maintaining", "loop_invariant"))
                    texts, measure = (
                        [e for t in wanted for e in conjuncts(t)],
                        "loop conjuncts found",
                    )
                goals, proved = (
                    read(texts, point),
                    reported.get((point.kind, point.line, point.column), []),
                )
                for text, outcome in found(facts, point, given.values(), proved, goals).items():
                    yield measure, outcome, f"{point.line}: {text}"
                if point.kind == "exit":
                    stated.append(PointReport.of(point, [Invariant(t) for t in goals if goals[t]]))
        for _, point, each in tasseo.prove(
            file, Report([FileReport(str(file), stated)])
        ).invariants():
            if point.kind == "exit":
                yield "ensures proved when given", halves.outcome_of(each), each.text


def _offset(text, node):
    return len(text.encode()[: node.start_byte].decode())


if __name__ == "__main__":
    args = halves.options(__doc__).parse_args()
    halves.run(halves.chosen(filter(Path.is_dir, args.data.iterdir()), args), score, args)
