"""What steers a search from outside."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Guide:
    """Advice on one task. It changes the order of the search, and adds the mined idioms to it.

    `sketches` are method bodies as tokens, each with a positive weight. `costs` are added to the
    engine's own, in bits, by the keys that `docs/synthesiser.md` lists. An empty guide leaves the
    plain prior.
    """

    sketches: Sequence[tuple[Sequence[str], float]] = ()
    costs: Mapping[str, float] = field(default_factory=dict)
