"""What `diff` has to say of two versions."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

COMPARISON_VERSION = 1

ChangeKind = Literal["result", "exception", "message", "state", "output", "hang"]


@dataclass(frozen=True)
class Place:
    """A method, a constructor or a field. The signature of a field is its name."""

    class_name: str  # without its package
    method: str
    signature: str
    path: str
    line: int
    package: str

    def __str__(self) -> str:
        outer, _, simple = self.class_name.rpartition(".")
        return f"{outer if self.method == simple else self.class_name}.{self.signature}".lstrip(".")

    def stored(self) -> dict[str, Any]:
        where = {"signature": self.signature, "path": self.path, "line": self.line}
        return {"class": self.class_name, "method": self.method, **where}


@dataclass(frozen=True)
class Script:
    """Java statements, and an expression to evaluate after them."""

    setup: list[str]
    expression: str
    is_void: bool
    imports: list[str]
    package: str | None  # the only one in which it compiles, if there is such a one

    @property
    def statements(self) -> str:
        """For a file without imports. The last one holds the expression."""
        is_call = self.is_void or re.search(r"[\w$]\(.*\)$", self.expression)
        last = f"{self.expression};" if is_call else f"Object shown = {self.expression};"
        return qualify("\n".join([*self.setup, last]), self.imports)


def qualify(java: str, imports: Sequence[str]) -> str:
    """The code with each imported class's name in full."""
    names = {each.rpartition(".")[2]: each for each in imports}
    token = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|/\*.*?\*/|(?<![\w$.])[\w$]+"""
    return re.sub(token, lambda found: names.get(found[0], found[0]), java, flags=re.S)


@dataclass(frozen=True)
class Observation:
    """What a script's expression did in one version."""

    ending: Literal["returned", "threw", "endless", "unknown"]
    text: str = ""  # the value, or the exception's message
    type: str = ""  # the class of either
    output: str = ""  # what it printed, in quotes
    varies: bool = False  # from one run to the next


@dataclass
class Change:
    """A difference in behaviour."""

    place: Place
    kind: ChangeKind
    before: str
    after: str
    script: Script = field(repr=False)
    observed: Observation = field(repr=False)  # in the new version
    is_ordered: bool = field(default=False, repr=False)  # whether the order of a set counts
    also_runs: list[Place] = field(default_factory=list)  # other edited code that it needs
    lost: list[str] = field(default_factory=list)  # contracts
    gained: list[str] = field(default_factory=list)

    @property
    def witness(self) -> str:
        """Java statements, of which the last does one thing `before` and another `after`."""
        return self.script.statements

    def stored(self) -> dict[str, Any]:
        return {
            **self.place.stored(),
            **{key: getattr(self, key) for key in ("kind", "witness", "before", "after")},
            "package": self.script.package,
            "also_runs": list(map(str, self.also_runs)),
            "lost": self.lost,
            "gained": self.gained,
        }


@dataclass
class Comparison:
    """Each edited method is among the changes, or in one of the next three."""

    changes: list[Change] = field(default_factory=list)
    equivalent: list[Place] = field(default_factory=list)  # proved to behave as they did
    alike: dict[Place, int] = field(default_factory=dict)  # no difference in that many calls
    unchecked: dict[Place, str] = field(default_factory=dict)  # with the reason
    added: list[Place] = field(default_factory=list)
    removed: list[Place] = field(default_factory=list)
    is_partly_checked: bool = True  # false if there are edits, and no call reached any of them

    def suppress(self, is_covered: Callable[[str, str, str, str], bool]) -> None:
        """Drops each change for which `is_covered(class, signature, kind, witness)` is true."""
        self.changes = [
            each
            for each in self.changes
            if not is_covered(each.place.class_name, each.place.signature, "change", each.witness)
        ]

    def to_json(self) -> str:
        return json.dumps(
            {
                "version": COMPARISON_VERSION,
                "changes": [each.stored() for each in self.changes],
                "unchecked": [{**k.stored(), "reason": why} for k, why in self.unchecked.items()],
                "equivalent": [each.stored() for each in self.equivalent],
                "alike": [{**each.stored(), "calls": n} for each, n in self.alike.items()],
                "added": [each.stored() for each in self.added],
                "removed": [each.stored() for each in self.removed],
            },
            indent=1,
        )
