"""What an exploration gives back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

OUT_OF_TIME = "the time ran out before it was called"


@dataclass(frozen=True)
class Step:
    """One line of a listing. It catches `caught`, so that the next line can run."""

    at: int  # the statement's number in the sequence
    type: str
    variable: str | None
    expression: str
    caught: str | None


@dataclass(frozen=True)
class Listing:
    """A sequence as Java statements, which may throw checked exceptions."""

    lines: list[str]
    qualified_lines: list[str]  # the same, for a file without imports
    last: str  # the last statement as an expression
    imports: list[str]
    home: str | None  # the package that they must be in, if any
    steps: list[Step]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def qualified(self) -> str:
        return "\n".join(self.qualified_lines)

    @property
    def names(self) -> dict[int, str]:
        return {each.at: each.variable for each in self.steps if each.variable}

    @classmethod
    def from_json(cls, told: Mapping[str, Any]) -> Listing:
        steps = [Step(**each) for each in told["steps"]]
        return cls(
            told["lines"], told["qualified"], told["last"], told["imports"], told["home"], steps
        )


@dataclass(frozen=True)
class Witness:
    """The shortest sequence on which an oracle reported the key, also in newly loaded classes."""

    key: str
    oracle: str
    detail: dict[str, Any]
    sequence: Any
    listing: Listing
    count: int  # how often the search met the key


@dataclass
class Reach:
    """How far the search got in one method. Its entry counts as a branch, on its first line."""

    name: str
    line: int
    is_public: bool
    calls: int = 0  # that entered it, directly or not
    returns: int = 0  # of the direct calls
    reason: str | None = None  # why it was never entered, or why no call of it counts
    attempt: str | None = None  # what the sandbox stopped or noted in some of its calls
    lines: dict[int, list[int]] = field(default_factory=dict)  # the branches on each line
    taken: set[int] = field(default_factory=set)

    @property
    def branches(self) -> int:
        return sum(map(len, self.lines.values()))

    @property
    def covered(self) -> int:
        return len(self.taken)

    @property
    def missed_lines(self) -> list[int]:
        return sorted(line for line, ids in self.lines.items() if not self.taken.issuperset(ids))

    def add(self, told: Mapping[str, Any]) -> None:
        """Takes in what one share reports."""
        is_first = not self.lines
        for number, line, is_taken in told["branches"]:
            if is_first:
                self.lines.setdefault(line, []).append(number)
            if is_taken:
                self.taken.add(number)
        if told["calls"] or not self.calls:
            self.reason = told["reason"] or (None if told["calls"] else self.reason or OUT_OF_TIME)
        self.calls += told["calls"]
        self.returns += told["returns"]
        self.attempt = self.attempt or told["attempt"]


@dataclass
class Exploration:
    witnesses: dict[str, Witness] = field(default_factory=dict)
    results: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # by oracle, per share
    corpus: list[Any] = field(default_factory=list)  # if the plan wants it
    methods: dict[str, Reach] = field(default_factory=dict)
    calls: int = 0
    is_interrupted: bool = False
    is_complete: bool = True  # no deadline cut it short, so the seed repeats it

    @classmethod
    def of(cls, answers: Iterable[Mapping[str, Any]]) -> Exploration:
        """Merges the shares' answers."""
        whole = cls()
        for answer in answers:
            for told in answer["witnesses"]:
                whole._add(Witness(**told | {"listing": Listing.from_json(told["listing"])}))
            for oracle, result in answer["results"].items():
                whole.results.setdefault(oracle, []).append(result)
            for told in answer["methods"]:
                blank = Reach(told["name"], told["line"], told["isPublic"])
                whole.methods.setdefault(blank.name, blank).add(told)
            whole.corpus += answer["corpus"]
            whole.calls += answer["calls"]
            whole.is_complete &= answer["isComplete"]
        return whole

    def _add(self, witness: Witness) -> None:
        rivals = (self.witnesses.get(witness.key, witness), witness)
        self.witnesses[witness.key] = min(rivals, key=lambda each: len(each.listing.text))


@dataclass(frozen=True)
class Replay:
    """`endings` is empty if the sequence cannot be run in this version, or took the JVM down."""

    failures: dict[str, dict[str, Any]]
    endings: list[str]
    listing: Listing

    @classmethod
    def from_json(cls, told: Mapping[str, Any] | None) -> Replay:
        if told is None:
            return cls({}, [], Listing([], [], "", [], None, []))
        return cls(told["failures"], told["endings"], Listing.from_json(told["listing"]))
