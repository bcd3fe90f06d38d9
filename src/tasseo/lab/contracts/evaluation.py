"""Scoring the judge on the search's verdicts, and `predict` on the contracts that `infer` shows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasseo.errors import TasseoError
from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import MIRRORED, NEGATED
from tasseo.invariants.footprint import without_getters
from tasseo.invariants.goals import FileGoals, Goal
from tasseo.invariants.ranking import MIN_CONFIDENCE
from tasseo.invariants.report import Invariant
from tasseo.invariants.terms import Term
from tasseo.invariants.throwing import thrown_when
from tasseo.invariants.worth import Line
from tasseo.java.points import Point, find_points
from tasseo.lab.contracts.verdicts import Contract, Part, name_of, parts_of, shown_in
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.judge import DEFAULT_JUDGE, Judge
from tasseo.predictor.contracts.revision import chances_of
from tasseo.predictor.network import default_network
from tasseo.predictor.predictor import Predictor

Table = dict[str, dict[str, float]]


class Clause(NamedTuple):
    """A conjunct of a line, or one of the conditions for an exception, in one spelling."""

    point: Point
    premise: str  # or the exception
    claim: str


def evaluate_contracts(
    corpus: Corpus, split: str = "test", model: Path = DEFAULT_JUDGE
) -> dict[str, Table]:
    """`claims` is by source. `clauses` is by library, for the parts on which `infer` has run."""
    judge = Judge.load(model)
    claims: dict[str, Counter[str]] = defaultdict(Counter)
    clauses: dict[str, Counter[str]] = defaultdict(Counter)
    for part in parts_of(corpus, split):
        for source, row in _judged(part, judge):
            for group in (source, "all"):
                claims[group].update(row)
        for predicted, inferred, refuted in compared(part, judge):
            row = {"predicted": len(predicted), "inferred": len(inferred)}
            row |= {"both": len(predicted & inferred), "refuted": len(predicted & refuted)}
            for group in (part.library, "all"):
                clauses[group].update(row)
    return {
        "claims": {name: dict(claims[name]) for name in _all_last(claims)},
        "clauses": {name: _with_scores(clauses[name]) for name in _all_last(clauses)},
    }


def _judged(part: Part, judge: Judge) -> Iterator[tuple[str, dict[str, int]]]:
    found = [(case, each) for case, each in part.cases() if each.verdict in ("held", "refuted")]
    chances = chances_of([case for case, _ in found], judge)
    for (case, each), chance in zip(found, chances, strict=True):
        held, likely = int(each.verdict == "held"), int(round(chance, 2) >= MIN_CONFIDENCE)
        row = {"claims": 1, "held": held, "likely": likely, "likely, held": held * likely}
        yield case.source, row


def compared(part: Part, judge: Judge) -> Iterator[tuple[set[Clause], set[Clause], set[Clause]]]:
    """For each file, the clauses that `predict` shows, that `infer` shows, and that are false."""
    program, predictor = part.program(), Predictor(default_network(), "scratchpad", judge)
    for path, contracts in part.contracts.items():
        unit = program.unit(path)
        file = FileGoals(unit, find_points(unit))
        tried = part.tried.get(path, ())
        refuted = (Contract(each.place, each.text) for each in tried if each.verdict == "refuted")
        predicted = clauses_of(file, shown_in(predictor.report(unit)))
        # Of a claim with several clauses, it is not known which is false.
        false = (some for each in refuted if len(some := clauses_of(file, [each])) == 1)
        yield predicted, clauses_of(file, contracts), set[Clause]().union(*false)


def clauses_of(file: FileGoals, contracts: Iterable[Contract]) -> set[Clause]:
    """Lines at loops and asserts are no contracts."""
    points = {name_of(each): each for each in file.points if each.kind != "loop"}
    found = set[Clause]()
    for place, text in (each for each in contracts if each.place in points):
        with suppress(TasseoError):
            found.update(_clauses(file.goal(Invariant(text), points[place])))
    return found


def _clauses(goal: Goal) -> Iterator[Clause]:
    point, invariant = goal.place, goal.invariant
    if invariant.exception:
        premises = [invariant.exception.rpartition(".")[2]]
        parts = tree.operands(without_getters(thrown_when(invariant, point)), "||")
    else:
        premises, claim = [], without_getters(goal.claim.meaning())
        while claim.op == "==>":
            premises += map(_spelled, tree.operands(claim.args[0], "&&"))
            claim = claim.args[1]
        is_one = point.kind == "throw"  # "throws nothing else" is one statement
        parts = [claim] if is_one else Line(point, invariant, goal.claim, None).parts
    return (Clause(point, " && ".join(sorted(premises)), _spelled(each)) for each in parts)


def _spelled(term: Term) -> str:
    """The same for `a == b`, `b.equals(a)` and `!(a != b)`, and for `a < b` and `b > a`."""
    op, args = term.op, term.args
    if op == "!" and args[0].op in ("==", "!="):
        op, args = NEGATED[args[0].op], args[0].args
    if op in ("same", "<==>") or (op == "call" and term.name == "equals"):
        op, args = "==", args[-2:]
    if op in (">", ">="):
        op, args = MIRRORED[op], args[::-1]
    if op in ("&&", "||"):
        args = tuple(tree.operands(term, op))
    if op in ("==", "!=", "&&", "||"):
        return f"({op} {' '.join(sorted(map(_spelled, args)))})"
    return f"({op} {' '.join(map(_spelled, args))})" if op in ("<", "<=", "!", "?:") else term.text


def _all_last(groups: Iterable[str]) -> list[str]:
    return sorted(groups, key=lambda name: (name == "all", name))


def _with_scores(counts: Counter[str]) -> dict[str, float]:
    both, predicted, inferred = counts["both"], counts["predicted"], counts["inferred"]
    return {
        **counts,
        "precision": round(both / max(predicted, 1), 3),
        "recall": round(both / max(inferred, 1), 3),
        "F1": round(2 * both / max(predicted + inferred, 1), 3),
    }
