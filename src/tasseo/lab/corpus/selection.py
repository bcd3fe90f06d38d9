"""Choosing the programs to train on: no copies of held-out ones, and no author above a share."""

from __future__ import annotations

import hashlib
import logging
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tasseo.errors import TasseoError
from tasseo.invariants.samples import Array
from tasseo.lab.corpus.code_contests import SOURCE as CODE_CONTESTS
from tasseo.lab.corpus.store import Corpus, LabelledProgram

log = logging.getLogger(__name__)

# An author keeps this many whatever their share, since a small corpus needs all that it has.
MIN_KEPT = 200

# Programs are compared by their runs of this many tokens, which is about a statement.
SHINGLE = 8
# Runs found in more problems than this are an idiom or an author's template, and show no copying.
MAX_PROBLEMS = 5
# The Jaccard similarity of the other runs from which two programs count as copies.
SIMILARITY = 0.7

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S)""", re.S
)


@dataclass(frozen=True)
class Selection:
    """`Selection(1, keeps_copies=True)` is the whole train split."""

    author_share: float = 0.25
    keeps_copies: bool = False


def training_programs(corpus: Corpus, selection: Selection = Selection()) -> list[LabelledProgram]:
    """The train split, less near-duplicates of other splits and what is over an author's cap."""
    everything = corpus.programs()
    train = [each for each in everything if each.split == "train"]
    if not train:
        raise TasseoError(f"{corpus.folder} has no train programs. Run `tasseo data label` first.")
    held_out = [each for each in everything if each.split != "train"]
    fresh = train if selection.keeps_copies else without_copies(train, held_out)
    if not fresh:
        raise TasseoError(
            f"{corpus.folder}: every train program is a near-duplicate of a held-out one. "
            "--keep-copies trains on them all the same."
        )
    kept = cap_authors(fresh, selection.author_share)
    if len(kept) < len(train):
        log.info(
            f"Left out {len(train) - len(fresh):,} near-duplicates of held-out programs, "
            f"and {len(fresh) - len(kept):,} programs above an author's share."
        )
    return kept


def without_copies(
    train: Sequence[LabelledProgram], held_out: Sequence[LabelledProgram]
) -> list[LabelledProgram]:
    """The training programs that share neither a problem nor most of their code with the others."""
    if not train or not held_out:
        return list(train)
    distinctive = _distinctive_shingles([*train, *held_out])
    sizes = np.diff(distinctive.indptr)
    shared = (distinctive[: len(train)] @ distinctive[len(train) :].T).tocoo()
    either = sizes[shared.row] + sizes[len(train) + shared.col] - shared.data
    copies = set(shared.row[shared.data >= SIMILARITY * either].tolist())
    problems = {each.problem for each in held_out}
    return [
        each for row, each in enumerate(train) if row not in copies and each.problem not in problems
    ]


def _distinctive_shingles(programs: Sequence[LabelledProgram]) -> sparse.csr_array:
    """(programs, shingles): which of the shingles that few problems have are in each program."""
    shingles = [_shingles(each.code) for each in programs]
    rows = np.repeat(np.arange(len(programs)), list(map(len, shingles)))
    distinct, columns = np.unique(np.concatenate(shingles), return_inverse=True)
    problems = np.unique([each.problem for each in programs], return_inverse=True)[1]
    pairs = np.unique(columns * len(programs) + problems[rows])
    is_rare = (np.bincount(pairs // len(programs)) <= MAX_PROBLEMS)[columns]
    entries = np.ones(is_rare.sum(), np.int32), (rows[is_rare], columns[is_rare])
    return sparse.csr_array(entries, (len(programs), len(distinct)))


def _shingles(code: str) -> Array:
    """A hash of each run of tokens. Comments and layout do not count."""
    tokens = [token.encode(errors="replace") for token in _TOKEN.findall(code) if token]
    hashes = np.array([*map(zlib.crc32, tokens), *[0] * SHINGLE], np.uint64)
    runs = np.zeros(len(tokens), np.uint64)
    for offset in range(SHINGLE):
        runs = runs * np.uint64(1_000_003) + hashes[offset : offset + len(tokens)]
    return np.unique(runs)


def cap_authors(programs: Sequence[LabelledProgram], share: float) -> list[LabelledProgram]:
    """Thins out the largest sources until none has more than its share of what is kept.

    A source stands for an author, unless it is a library, a model's output or CodeContests.
    """
    by_author: dict[str, list[str]] = defaultdict(list)
    for each in programs:
        if each.is_human and each.group != "library files" and each.source != CODE_CONTESTS:
            by_author[each.source].append(each.id)
    sizes = [len(ids) for ids in by_author.values()]
    others = len(programs) - sum(sizes)
    share = max(share, 1 / max(1, len(sizes) + bool(others)))  # the least that can be met
    cap = max(sizes, default=0)
    while cap > MIN_KEPT and cap > share * (others + sum(min(size, cap) for size in sizes)):
        cap -= 1
    dropped = {
        identity
        for ids in by_author.values()
        for identity in sorted(ids, key=lambda each: hashlib.sha1(each.encode()).digest())[cap:]
    }
    return [each for each in programs if each.id not in dropped]
