"""How many of the authors' `@Nullable` annotations come back, and how many others come too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tasseo.java.source import StrPath
from tasseo.lab.nullness.libraries import Library
from tasseo.nullness.network import DEFAULT_MODEL, KINDS, Network
from tasseo.nullness.solver import nullable_slots

Scores = dict[str, dict[str, float]]


def evaluate_nullness(
    paths: list[StrPath], model: StrPath = DEFAULT_MODEL, keep_comments: bool = False
) -> Scores:
    """Precision and recall by kind of declaration, on sources whose annotations are taken away."""
    library = Library.read(paths, "kept" if keep_comments else "removed")
    return score([library], Network.load(Path(model)))


def score(libraries: Iterable[Library], network: Network) -> Scores:
    """Type variables are left out: many authors say of the variable's bound that it allows null."""
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for library in libraries:
        chosen = set(nullable_slots(library.evidence, network))
        for slot, label in library.labels.items():
            if slot.type.dimensions or not slot.type.variable:
                counts[slot.kind, label, slot in chosen] += 1
    groups = {**{kind: [kind] for kind in KINDS}, "parameters and results": KINDS[:2]}
    scores = {}
    for name, kinds in groups.items():
        right, missed, extra = (
            sum(counts[kind, *outcome] for kind in kinds)
            for outcome in ((True, True), (True, False), (False, True))
        )
        scores[name] = {
            "annotated": right + missed,
            "precision": round(right / max(1, right + extra), 3),
            "recall": round(right / max(1, right + missed), 3),
        }
    return scores
