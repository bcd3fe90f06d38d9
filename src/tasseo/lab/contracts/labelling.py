"""Labelling a library's claims a part at a time, in parallel and resumably."""

from __future__ import annotations

import hashlib
import logging
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tasseo.api.infer import infer
from tasseo.errors import TasseoError
from tasseo.invariants.goals import FileGoals
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import Program
from tasseo.java.source import StrPath, find_sources
from tasseo.lab.contracts.trials import try_cases
from tasseo.lab.contracts.verdicts import Part, Tried, name_of, path_of, shown_in
from tasseo.lab.corpus.store import Corpus
from tasseo.lab.parallel import in_parallel
from tasseo.predictor.contracts.cases import Case, guessed, proposed
from tasseo.predictor.predictor import default_claims, judged_vocabularies
from tasseo.runtime.runs import classpath_entries
from tasseo.runtime.sandbox import warn_if_unprotected

log = logging.getLogger(__name__)

# Enough to repay starting javac and a JVM. A part is also what an interruption can lose.
PART_BYTES = 1_000_000
# Most of the network's guesses say that something is unchanged, so one in this many is tried.
UNCHANGED_SAMPLE = 8
# About how many calls the search makes for each method.
EFFORT = 400


@dataclass(frozen=True)
class _Job:
    library: str
    classpath: list[Path]
    seconds: float
    effort: int
    with_infer: bool


def label_contracts(
    paths: Sequence[StrPath],
    name: str,
    split: str,
    corpus: Corpus,
    seconds: float = 120,
    classpath: Sequence[StrPath] = (),
    *,
    effort: int = EFFORT,
    with_infer: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> dict[str, int]:
    """Labels the parts that the corpus lacks, here or on the Dask cluster at `scheduler`.

    Each part's search makes about `effort` calls for each method, in at most `seconds`.
    `with_infer` also stores the contracts that a whole run of `infer` shows, to score against.
    """
    if not name:
        raise TasseoError("The library needs a name.")
    warn_if_unprotected()
    jars = [each.resolve() for each in classpath_entries(classpath)]
    job = _Job(name, jars, seconds, effort, with_infer)
    parts = {path_of(corpus, split, name, _digest(each)): each for each in _parts(paths)}
    pending = {files: path for path, files in parts.items() if not _is_done(path, with_infer)}
    counts = Counter({"parts already labelled": len(parts) - len(pending)})
    problems = []
    results = in_parallel(partial(_label, job), list(pending), workers, scheduler)
    for done, (files, part) in enumerate(results, 1):
        if isinstance(part, Part):
            part.save(pending[files])  # only this process writes, so a retried part is stored once
            counts["parts labelled"] += 1
            counts.update(each.verdict for tried in part.tried.values() for each in tried)
        else:
            problems.append(part)
        if progress:
            progress(done, len(pending))
    if problems and len(problems) == len(parts):
        raise TasseoError(problems[0])
    for problem in problems:
        log.warning(f"{problem}\nThis part of {name} is left out.")
    return dict(counts + Counter({"parts left out": len(problems)}))


def _parts(paths: Sequence[StrPath]) -> Iterator[tuple[str, ...]]:
    """Neighbours stay together, since they make each other's arguments."""
    sizes = {each: each.stat().st_size for each in map(Path, find_sources(paths))}
    total, part, filled = sum(sizes.values()), list[str](), 0
    share = total / (total // PART_BYTES + 1)
    for file in sorted(sizes):
        if part and filled >= share:
            yield tuple(part)
            part, filled = [], 0
        part.append(str(file.resolve()))
        filled += sizes[file]
    yield tuple(part)


def _digest(files: Sequence[str]) -> str:
    return hashlib.sha256(b"".join(Path(each).read_bytes() for each in files)).hexdigest()[:16]


def _is_done(path: Path, with_infer: bool) -> bool:
    return path.exists() and (not with_infer or bool(Part.load(path).contracts))


def _label(job: _Job, files: tuple[str, ...]) -> tuple[tuple[str, ...], Part | str]:
    """The part, or why there is none."""
    try:
        program = Program(find_sources(files))
        read = [judged_vocabularies(unit) for unit in program.units()]
        asked = [(FileGoals(file.unit, file.points), _cases(file)) for file in read]
        part = Part(1, job.library, {}, {file.unit.source.path: [] for file in read})
        for case, verdict, states in try_cases(asked, job.classpath, job.seconds, job.effort):
            claim = name_of(case.place), case.source, case.text, sorted(case.signs)
            part.tried[case.place.unit.source.path].append(Tried(*claim, verdict, states))
        part.sources = {each.path: each.text for each in program.sources_read}
        if job.with_infer:
            report = infer(files, classpath=job.classpath, time=job.seconds, workers=1)
            part.contracts = {file.path: shown_in(file) for file in report.files}
    except TasseoError as error:
        return files, str(error)
    return files, part


def _cases(file: Vocabularies) -> list[Case]:
    def is_drawn(case: Case) -> bool:
        return zlib.crc32(f"{case.place.line} {case.text}".encode()) % UNCHANGED_SAMPLE == 0

    cases = *proposed(file), *guessed(default_claims(file))
    return [each for each in cases if each.source != "guess unchanged" or is_drawn(each)]
