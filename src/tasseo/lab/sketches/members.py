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

# For the scores, every project and every method with examples at this stride is held out.
HELD_OUT_STRIDE = 5
GUESSES = 5

# A project with more methods than this counts for less than their number.
FULL_PROJECT = 200

# A fact about examples is learnt if this many methods have it.
MIN_FACT_METHODS = 8

# A method has dozens of facts, and few methods have any, so their weights are held near zero.
FACT_SHRINKAGE = 4.0

_Key = TypeVar("_Key")


def train_member_model(
    folder: Path | None = None, output: Path | None = None
) -> list[dict[str, object]]:
    """Writes the model and the idioms of all the projects. Returns scores on held-out ones."""
    if not find_spec("scipy"):
        raise TasseoError("Training needs SciPy: pip install '.[lab]'")
    folder = work_folder(folder)
    usages = read_idiom_set(folder)
    mined = [each for each in usages if each.facts is None]
    exemplified = [each for each in usages if each.facts is not None]
    projects = sorted({each.project for each in mined})
    if len(projects) <= MIN_PROJECTS:
        raise TasseoError(
            f"Training needs at least {MIN_PROJECTS + 1} projects, and the Idioms set in {folder} "
            f"has {len(projects)}."
        )
    output = work_folder(output or folder / "model")
    save(output / IDIOM_TABLE, idiom_table(mined))
    shared = _shared((each.project, each.calls) for each in mined)
    calls = Counter(call for each in mined for call in each.calls if call in shared)
    save_members(output, _fitted(usages), calls)
    held = projects[::HELD_OUT_STRIDE]
    training = [each for each in mined if each.project not in held]
    training += [each for place, each in enumerate(exemplified) if place % HELD_OUT_STRIDE]
    model = _fitted(training)
    return [
        *_scores(model, training, [each for each in mined if each.project in held]),
        *_scores(model, training, exemplified[::HELD_OUT_STRIDE]),
    ]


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


def _source_of(usage: Usage) -> list[str]:
    """A feature for each source of examples absorbs its habits, so that their facts need not."""
    return [] if usage.facts is None else [f"set:{usage.project}"]


def _fitted(usages: Sequence[Usage]) -> UsageModel:
    sizes = Counter(each.project for each in usages if each.header)
    pairs = []
    for each, signature in _tasks(usages):
        weight = min(1, math.sqrt(FULL_PROJECT / sizes[each.project]))
        types = type_features(signature) + _source_of(each)
        row = Row(types, [*word_hints(signature), *(each.facts or ())], [*each.components], weight)
        pairs.append((each.project, row))
    features = _shared((project, row.types + row.hints) for project, row in pairs)
    facts = Counter(fact for each in usages for fact in each.facts or ())
    features |= {fact for fact, count in facts.items() if count >= MIN_FACT_METHODS}
    features |= {feature for each in usages for feature in _source_of(each)}
    components = _shared((project, row.components) for project, row in pairs)
    rows, shrinkages = [row for _, row in pairs], dict.fromkeys(facts, FACT_SHRINKAGE)
    return fit_rows(rows, sorted(features), sorted(components), shrinkages)


def _scores(
    model: UsageModel, training: Sequence[Usage], held: Sequence[Usage]
) -> list[dict[str, object]]:
    """The share of the members that held-out methods call which are among a model's guesses."""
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
        names = [*word_hints(signature), *_source_of(each)]
        hinted, plain = model.chances(signature, names)
        rivals = {"frequency": frequencies, "types": plain, "types and names": hinted}
        if each.facts is not None:
            hints = [*names, *each.facts]
            rivals["types, names and examples"] = model.chances(signature, hints)[0]
        found.update({name: len(members.intersection(guesses(c))) for name, c in rivals.items()})
        total += len(members)
    column = f"members among {GUESSES} guesses"
    return [
        {"model": name, "held-out methods": len(tasks), column: round(count / max(total, 1), 3)}
        for name, count in found.items()
    ]


def _is_member(key: str) -> bool:
    return key[0].isalpha() and not key.startswith("literal:")
