"""The corpus of contracts: what became of the claims that the judge is asked about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.invariants.goals import FileGoals
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.lab.contracts.trials import try_cases
from tasseo.lab.corpus.store import Corpus
from tasseo.predictor.contracts.revision import Case, cases_of
from tasseo.predictor.predictor import default_claims


@dataclass
class Verdicts:
    """Those of one library, or of a part of one."""

    version: Literal[1]
    split: str
    sources: dict[str, str]  # by path
    # By path, and then by `_key`. A claim that the search never tested has no verdict.
    held: dict[str, dict[str, bool]]


def label_contracts(
    paths: Sequence[StrPath],
    name: str,
    split: str,
    corpus: Corpus,
    seconds: float = 60,
    classpath: Sequence[StrPath] = (),
) -> dict[str, int]:
    """Has the explorer try the claims about these sources, unless the corpus has the `name`."""
    stored = corpus.folder / "contracts" / f"{quote(name, safe='')}.json"
    if stored.exists():
        return {"already labelled": 1}
    files = [Vocabularies(unit) for unit in Program(find_sources(paths)).units()]
    asked = [(FileGoals(file.unit, file.points), _cases(file)) for file in files]
    held, verdicts = try_cases(asked, seconds, classpath), Verdicts(1, split, {}, {})
    for file, cases in asked:
        source = file.unit.source
        verdicts.sources[source.path] = source.text
        verdicts.held[source.path] = {_key(each): held[each] for each in cases if each in held}
    stored.parent.mkdir(parents=True, exist_ok=True)
    save(stored, TypeAdapter(Verdicts).dump_json(verdicts))
    counts = Counter(held.values())
    return {"files": len(asked), "claims that held": counts[True], "that did not": counts[False]}


def judged_cases(corpus: Corpus, split: str) -> Iterator[tuple[Case, bool]]:
    """Each claim that has a verdict, with whether it held."""
    for path in sorted((corpus.folder / "contracts").glob("*.json")):
        try:
            verdicts = TypeAdapter(Verdicts).validate_json(path.read_bytes())
        except ValidationError:
            raise TasseoError(f"{path}: not from this version's `tasseo data contracts`.") from None
        if verdicts.split != split:
            continue
        program = Program(list(verdicts.sources), texts=verdicts.sources, is_on_disk=False)
        for source, held in verdicts.held.items():
            if not held:
                continue
            for case in _cases(Vocabularies(program.unit(source))):
                if _key(case) in held:
                    yield case, held[_key(case)]


def _cases(file: Vocabularies) -> list[Case]:
    return list(cases_of(file, default_claims(file)))


def _key(case: Case) -> str:
    point = case.place
    return f"{point.line}:{point.column} {point.kind} {case.goal.invariant.text}"
