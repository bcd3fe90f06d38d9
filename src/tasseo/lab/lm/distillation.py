"""Programs that have too few inputs to be mined, labelled by the default predictor instead."""

from __future__ import annotations

from collections.abc import Sequence

from tasseo.invariants.claims import Claim
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.model import Method
from tasseo.java.points import Point
from tasseo.lab.corpus.contest import Submission
from tasseo.lab.corpus.selection import without_copies
from tasseo.lab.corpus.store import Corpus, LabelledProgram
from tasseo.predictor.lm.prompts import find_routes
from tasseo.predictor.predictor import default_claims


def unlabelled_programs(submissions: Sequence[Submission], corpus: Corpus) -> list[LabelledProgram]:
    """People's programs of the train split that have no labels, and copy no held-out one."""
    labelled = corpus.programs()
    known = {each.id for each in labelled}
    programs = [
        LabelledProgram(each.id, each.problem, each.split, each.source, each.is_human, each.code)
        for each in submissions
        if each.split == "train" and each.is_human and each.id not in known
    ]
    return without_copies(programs, [each for each in labelled if each.split != "train"])


def distilled_claims(file: Vocabularies) -> dict[Point, list[Claim]]:
    """Only for what `main` calls: most of a contestant's file is a template that never runs."""
    reached: set[Method] = set()
    waiting = [each for each in file.unit.methods if each.is_main or each.name == "run"]
    while waiting:
        if (method := waiting.pop()) not in reached:
            reached.add(method)
            waiting += [each.method for each in method.expressions if each.method]
    points = {p for route in find_routes(file) if route.method in reached for p in route.points}
    return {point: list(claims) for point, claims in default_claims(file, points).items()}
