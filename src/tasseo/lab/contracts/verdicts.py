"""The corpus of contracts on disk: for each part of a library, its sources and its verdicts."""

from __future__ import annotations

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.invariants.report import FileReport, PointReport
from tasseo.java.points import Point, find_points
from tasseo.java.program import Program
from tasseo.lab.contracts.trials import Verdict
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.cases import Case

_SUFFIX = ".json.gz"


class Tried(NamedTuple):
    place: str  # by `name_of`
    source: str
    text: str
    signs: list[str]
    verdict: Verdict
    states: int  # the different ones in which it held, up to 256


class Contract(NamedTuple):
    place: str
    text: str


@dataclass
class Part:
    version: Literal[1]
    library: str
    sources: dict[str, str]  # by path: the part's files, and the neighbours that they led to
    tried: dict[str, list[Tried]]  # for each of the part's files
    # If `infer` has run on the part: the lines that it shows, for each file.
    contracts: dict[str, list[Contract]] = field(default_factory=dict)

    def program(self) -> Program:
        return Program(list(self.sources), texts=self.sources, is_on_disk=False)

    def cases(self) -> Iterator[tuple[Case, Tried]]:
        program = self.program()
        for path, tried in self.tried.items():
            points = {name_of(each): each for each in find_points(program.unit(path))}
            for each in tried:
                if point := points.get(each.place):
                    yield Case(point, each.source, each.text, frozenset(each.signs)), each

    def save(self, path: Path) -> None:
        save(path, gzip.compress(TypeAdapter(Part).dump_json(self), 6, mtime=0))

    @classmethod
    def load(cls, path: Path) -> Part:
        try:
            return TypeAdapter(Part).validate_json(gzip.decompress(path.read_bytes()))
        except (ValidationError, gzip.BadGzipFile, EOFError, zlib.error):
            raise TasseoError(f"{path}: not from this version's `tasseo data contracts`.") from None


def name_of(point: Point | PointReport) -> str:
    return f"{point.line}:{point.column} {point.kind}"


def shown_in(file: FileReport) -> list[Contract]:
    return [
        Contract(name_of(point), each.text)
        for point in file.points
        for each in point.invariants
        if not each.routine and each.evidence != "refuted"
    ]


def path_of(corpus: Corpus, split: str, library: str, part: str) -> Path:
    """Raises `TasseoError` if the library is in another split, since no score could be trusted."""
    name = quote(library, safe="").replace(".", "%2E")
    for other in corpus.folder.glob(f"contracts/*/{name}"):
        if other.parent.name != split:
            raise TasseoError(f"{library} is in the {other.parent.name} split already: {other}.")
    return corpus.folder / "contracts" / split / name / f"{part}{_SUFFIX}"


def parts_of(corpus: Corpus, split: str) -> Iterator[Part]:
    if paths := sorted(corpus.folder.glob(f"contracts/{split}/*/*{_SUFFIX}")):
        return map(Part.load, paths)
    raise TasseoError(
        f"{corpus.folder} has no {split} verdicts. Run `tasseo data contracts` first."
    )
