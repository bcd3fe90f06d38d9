"""A corpus program read again, with its labels as claims at its points."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim, JavaExpression
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.java.program import Program, read_unit
from tasseo.java.source import Source
from tasseo.lab.corpus.store import LabelledProgram, Library


def read_program(program: LabelledProgram) -> Vocabularies:
    """A library's file is read among the others, as the miner and `tasseo predict src/` read it."""
    project = _project(program.library) if program.library else None
    return Vocabularies(read_unit(Source(program.id, program.code), project))


@lru_cache(16)
def _project(library: Library) -> Program:
    return Program(list(library.files), texts=library.files, is_on_disk=False)


def mined_claims(
    program: LabelledProgram, file: Vocabularies, runs: int | None = None
) -> dict[Point, list[Claim]]:
    """The labels of the points that were reached, by all the runs or by fewer."""
    labels = program.points(runs)
    return {
        point: [_claim(text, point) for text in texts]
        for point in file.points
        if (texts := labels.get((point.kind, point.line, point.column))) is not None
    }


def _claim(text: str, point: Point) -> Claim:
    with suppress(TasseoError):
        return parse_claim(text, point)
    return JavaExpression(text)  # a label that we cannot read back still counts, as a miss
