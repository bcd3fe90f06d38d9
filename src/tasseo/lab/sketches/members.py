"""Training the member model and mining the table of idioms, from the Idioms set."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

import numpy as np

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.lab.sketches.corpus import Usage, read_idiom_set
from tasseo.lab.sketches.datasets import work_folder
from tasseo.lab.sketches.mining import MIN_PROJECTS, idiom_table
from tasseo.lab.sketches.usage import Row, fit_rows
from tasseo.sketches.members import save_members, word_hints
from tasseo.sketches.model import Floats
from tasseo.sketches.signature import Signature, parse_signature
from tasseo.sketches.usage import UsageModel, type_features

IDIOM_TABLE = "mined.txt"

# For the scores, every project at this stride is held out.
HELD_OUT_STRIDE = 5
GUESSES = 5

# A project with more methods than this counts for less than their number.
FULL_PROJECT = 200

_Key = TypeVar("_Key")


def train_member_model(
    folder: Path | None = None, output: Path | None = None
) -> list[dict[str, object]]:
    """Writes the model and the idioms of all the projects. Returns scores on held-out ones."""
    if not find_spec("scipy"):
        raise TasseoError("Training needs SciPy: pip install '.[lab]'")
    folder = work_folder(folder)
    usages = read_idiom_set(folder)
    projects = sorted({each.project for each in usages})
    if len(projects) <= MIN_PROJECTS:
        raise TasseoError(
            f"Training needs at least {MIN_PROJECTS + 1} projects, and the Idioms set in {folder} "
            f"has {len(projects)}."
        )
    output = work_folder(output or folder / "model")
    save(output / IDIOM_TABLE, idiom_table(usages))
    shared = _shared((each.project, each.calls) for each in usages)
    calls = Counter(call for each in usages for call in each.calls if call in shared)
    save_members(output, _fitted(usages), calls)
    held = projects[::HELD_OUT_STRIDE]
    return _scores(
        [each for each in usages if each.project not in held],
        [each for each in usages if each.project in held],
    )


def _shared(uses: Iterable[tuple[str, Iterable[_Key]]]) -> set[_Key]:
    """What several projects have, and so is no habit of one."""
    projects = defaultdict(set)
    for project, keys in uses:
        for key in keys:
            projects[key].add(project)
    return {key for key, users in projects.items() if len(users) >= MIN_PROJECTS}


def _tasks(usages: Iterable[Usage]) -> list[tuple[Usage, Signature]]:
    """The methods that could be tasks."""
    return [(each, parse_signature(each.header)) for each in usages if each.header]


def _fitted(usages: Sequence[Usage]) -> UsageModel:
    sizes = Counter(each.project for each in usages if each.header)
    pairs = []
    for each, signature in _tasks(usages):
        weight = min(1, math.sqrt(FULL_PROJECT / sizes[each.project]))
        row = Row(type_features(signature), word_hints(signature), [*each.components], weight)
        pairs.append((each.project, row))
    features = _shared((project, row.types + row.hints) for project, row in pairs)
    components = _shared((project, row.components) for project, row in pairs)
    return fit_rows([row for _, row in pairs], sorted(features), sorted(components))


def _scores(training: Sequence[Usage], held: Sequence[Usage]) -> list[dict[str, object]]:
    """The share of the members that held-out methods call which are among a model's guesses."""
    model = _fitted(training)
    counts = Counter(key for each in training if each.header for key in each.components)
    frequencies = np.array([counts[key] for key in model.components], np.float32)
    is_member = np.array([_is_member(key) for key in model.components])

    def guesses(chances: Floats) -> Collection[str]:
        best = np.argsort(-chances * is_member, kind="stable")[:GUESSES]
        return {model.components[index] for index in best}

    found: Counter[str] = Counter()
    total, tasks = 0, _tasks(held)
    for each, signature in tasks:
        members = set(filter(_is_member, each.components))
        hinted, plain = model.chances(signature, word_hints(signature))
        rivals = {"frequency": frequencies, "types": plain, "types and names": hinted}
        found.update({name: len(members.intersection(guesses(c))) for name, c in rivals.items()})
        total += len(members)
    column = f"members among {GUESSES} guesses"
    return [
        {"model": name, "held-out methods": len(tasks), column: round(count / max(total, 1), 3)}
        for name, count in found.items()
    ]


def _is_member(key: str) -> bool:
    return key[0].isalpha() and not key.startswith("literal:")
