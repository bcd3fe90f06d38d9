"""The member model: what people's methods call, given their types, names and examples."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tasseo.errors import TasseoError
from tasseo.files import save
from tasseo.sketches.hints import Case, example_hints, name_hints, stems_of
from tasseo.sketches.model import BUNDLED, FORMAT_VERSION
from tasseo.sketches.signature import Signature
from tasseo.sketches.usage import UsageModel

MEMBER_WEIGHTS = "members.npz"
CALLS = "calls.json"

# In a call's types: any type at all, and that of the receiver's elements or of a map's values.
ANY = "?"
ELEMENT = "E"


class Call(NamedTuple):
    """A way in which a member is called, by erased types. As a statement, its result is void."""

    owner: str
    is_static: bool
    name: str
    arguments: tuple[str, ...]
    result: str


def word_hints(signature: Signature) -> list[str]:
    words = (word for name, _ in signature.parameters for word in stems_of(name) if len(word) > 1)
    return [*name_hints(signature), *(f"parameter:{word}" for word in dict.fromkeys(words))]


def save_members(folder: Path, usage: UsageModel, calls: Mapping[Call, int]) -> None:
    usage.save(folder, MEMBER_WEIGHTS)
    rows = ",\n".join(json.dumps([count, *call]) for call, count in sorted(calls.items()))
    save(folder / CALLS, f'{{"version": {FORMAT_VERSION}, "calls": [\n{rows}\n]}}\n')


@dataclass
class MemberModel:
    folder: Path

    @classmethod
    def load(cls, folder: Path | None = None) -> "MemberModel":
        """The folder's, or the bundled one if the folder has only a model of sketches."""
        return cls(folder if folder and (folder / MEMBER_WEIGHTS).exists() else BUNDLED)

    def cost_shifts(self, signature: Signature, examples: Sequence[Case] = ()) -> dict[str, float]:
        """By how many bits the names and examples make each member, operator and literal rarer."""
        usage = UsageModel.load(self.folder, MEMBER_WEIGHTS)
        return usage.cost_shifts(signature, [*word_hints(signature), *example_hints(examples)])

    @cached_property
    def calls(self) -> dict[Call, int]:
        """How many methods make each call."""
        try:
            rows = json.loads((self.folder / CALLS).read_bytes())["calls"]
            return {
                Call(owner, is_static, name, tuple(arguments), result): count
                for count, owner, is_static, name, arguments, result in rows
            }
        except (OSError, ValueError, KeyError, TypeError):
            raise TasseoError(f"{self.folder / CALLS} is missing or damaged.") from None
