"""Training examples: the candidate tables of labelled programs, as arrays."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tasseo.invariants.claims import Claim
from tasseo.invariants.samples import Array
from tasseo.invariants.terms import unshift
from tasseo.java.points import Point
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.predictor.labelled import mined_claims, read_program
from tasseo.predictor.candidates import CandidateTable, tabulate
from tasseo.predictor.network import LINKS, SLOTS
from tasseo.predictor.scorer import truths
from tasseo.predictor.slots import claim_in, open_slots

# A feature must occur in programs of this many problems, or it could only be memorised.
MIN_PROBLEMS = 5
# The files of a library share their names and habits, so together they count for only so many.
PROBLEMS_IN_A_LIBRARY = 2


@dataclass
class Examples:
    """The arrays of a `CandidateTable`, for one program or for many laid end to end."""

    features: list[str]  # the columns of the three matrices of features
    point_features: sparse.csr_array
    term_features: sparse.csr_array
    row_features: sparse.csr_array
    term_counts: Array  # by point
    row_counts: Array
    row_terms: Array
    row_links: Array
    is_open: Array  # (rows, SLOTS)
    printed: Array
    holds: Array


def encode_programs(
    programs: Sequence[LabelledProgram],
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Examples]:
    encoded = []
    with ProcessPoolExecutor(workers) as pool:
        for examples in pool.map(encode_program, programs, chunksize=20):
            encoded.append(examples)
            if progress:
                progress(len(encoded), len(programs))
    return encoded


def encode_program(program: LabelledProgram) -> Examples:
    file = read_program(program)
    mined = mined_claims(program, file)
    is_puzzle = program.group == "single methods"
    table = tabulate(file, not program.is_library, set(mined), is_puzzle)
    columns: dict[str, int] = defaultdict(lambda: len(columns), {"": 0})
    bags = [
        [[0, *map(columns.__getitem__, bag)] for bag in group]
        for group in (table.point_features, table.term_features, table.row_features)
    ]
    points, terms, rows = (_matrix(group, len(columns)) for group in bags)
    return Examples(
        list(columns),
        points,
        terms,
        rows,
        np.bincount(table.term_points, minlength=len(table.points)),
        np.diff(table.row_starts),
        np.array(table.row_terms, np.int32).reshape(-1, 2),
        np.array(table.row_links, np.int32).reshape(-1, LINKS),
        np.array([open_slots(row) for row in table.rows], bool).reshape(-1, SLOTS),
        _printed(table, mined),
        truths(table, mined).astype(bool),
    )


def _matrix(bags: list[list[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for bag in bags for column in bag], np.int32)
    starts = np.cumsum([0, *map(len, bags)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(bags), width)
    )


def _printed(table: CandidateTable, mined: dict[Point, list[Claim]]) -> Array:
    printed = np.zeros((len(table.rows), SLOTS), bool)
    for number, point in enumerate(table.points):
        keys = defaultdict(set)
        for claim in mined[point]:
            keys[frozenset(unshift(t)[0] for t in claim.terms if t.op != "constant")].add(claim.key)
        for index in table.rows_of(number):
            row = table.rows[index]
            if wanted := keys.get(frozenset(row.terms)):
                slots = np.flatnonzero(open_slots(row)).tolist()
                matches = {claim_in(row, slot).key: slot for slot in slots}  # a fixed slot wins
                printed[index, [matches[key] for key in wanted & matches.keys()]] = True
    return printed


def common_features(programs: Iterable[LabelledProgram], encoded: Iterable[Examples]) -> list[str]:
    by_problem: dict[str, set[str]] = defaultdict(set)
    by_library: dict[str, Counter[str]] = defaultdict(Counter)
    for program, examples in zip(programs, encoded, strict=True):
        if program.group == "library files":
            by_library[program.source].update(examples.features)
        else:
            by_problem[program.problem].update(examples.features)
    counts = Counter(feature for features in by_problem.values() for feature in features)
    for files in by_library.values():
        counts.update({name: min(count, PROBLEMS_IN_A_LIBRARY) for name, count in files.items()})
    return ["", *sorted(name for name, count in counts.items() if name and count >= MIN_PROBLEMS)]


def concatenate(parts: Sequence[Examples], features: list[str]) -> Examples:
    """The examples together, with only the given features."""
    columns = {name: column for column, name in enumerate(features)}
    moves = [
        np.array([columns.get(name, -1) for name in part.features], np.int32) for part in parts
    ]

    def stacked(name: str) -> sparse.csr_array:
        matrices = [getattr(part, name) for part in parts]
        moved = np.concatenate([move[m.indices] for move, m in zip(moves, matrices, strict=True)])
        starts = np.cumsum(np.concatenate([[0], *(np.diff(m.indptr) for m in matrices)]))
        kept = np.concatenate([[0], np.cumsum(moved >= 0)])
        layout = np.ones(kept[-1], np.float32), moved[moved >= 0], kept[starts].astype(np.int32)
        return sparse.csr_array(layout, (len(starts) - 1, len(features)))

    def joined(name: str) -> Array:
        return np.concatenate([getattr(part, name) for part in parts])

    def offsets(sizes: list[int]) -> Array:
        """(rows, 1): for each row, the sum of the sizes of the parts before its own."""
        starts = np.cumsum([0, *sizes[:-1]])
        return np.repeat(starts, [len(part.is_open) for part in parts])[:, None]

    links = joined("row_links")
    return Examples(
        features,
        stacked("point_features"),
        stacked("term_features"),
        stacked("row_features"),
        joined("term_counts"),
        joined("row_counts"),
        joined("row_terms") + offsets([part.term_counts.sum() for part in parts]),
        np.where(links >= 0, links + 2 * offsets([len(part.is_open) for part in parts]), -1),
        joined("is_open"),
        joined("printed"),
        joined("holds"),
    )
