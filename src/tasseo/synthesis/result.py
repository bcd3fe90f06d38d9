"""What a search found."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tasseo.invariants.report import Report

VERSION = 1

StopReason = Literal["solved", "timeout", "rounds", "memory"]


@dataclass(frozen=True)
class Failure:
    """An example that the best partial solution gets wrong."""

    number: int
    example: str
    actual: str


@dataclass(frozen=True)
class Ambiguity:
    """An input on which two solutions differ. Adding it as an example settles which is meant."""

    arguments: str
    result: str
    other_result: str
    other_method: str


@dataclass(frozen=True)
class Sample:
    """What the method does on an input that no example has. Both are written as in an example."""

    arguments: str
    result: str


@dataclass(frozen=True)
class Synthesis:
    """The likeliest method that passes every example, or else the one that passes most."""

    solved: bool
    """Whether it passes every example, is not memorised, and has a fair chance of being right."""
    stop: StopReason
    source: str | None
    """A whole compilation unit, with the class `Solution`. None if no example was passed."""
    method: str | None
    tests: str
    """A JUnit 5 class, `SolutionTest`, with the examples."""
    examples: int
    failures: tuple[Failure, ...] = ()
    ambiguity: Ambiguity | None = None
    chance: float = 0
    """That it is the method that was meant. It is 0 if an example fails."""
    memorised: bool = False
    """Whether it passes by returning the examples' results as literals."""
    samples: tuple[Sample, ...] = ()
    evidence: dict[str, float] = field(default_factory=dict, repr=False)
    """The measures from which the chance comes."""
    seconds: float = 0
    cpu_seconds: float = 0
    """The processor time of the search's JVM, on all cores."""
    search_seconds: float = 0
    found_seconds: float | None = None
    """How far into the search the method shown was found."""
    log: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    driver: str = field(default="", repr=False)
    """A class, `SolutionDriver`, that makes the call of the example whose number it reads."""
    invariants: "Report | None" = None
    """The method's, if they were asked for."""

    @property
    def passed(self) -> int:
        return self.examples - len(self.failures) if self.source else 0

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "solved": self.solved,
            "chance": round(self.chance, 2),
            "memorised": self.memorised,
            "class": "Solution",
            "source": self.source,
            "seconds": round(self.seconds, 3),
            "cpu_seconds": round(self.cpu_seconds, 3),
            "stop": self.stop,
            "examples": self.examples,
            "passed": self.passed,
            "failures": [vars(failure) for failure in self.failures],
            "samples": [vars(sample) for sample in self.samples],
            "ambiguity": self.ambiguity and vars(self.ambiguity),
        }
