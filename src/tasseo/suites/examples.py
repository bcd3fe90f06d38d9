"""A call that is worth a test, with what can be asserted of it. `Example.java` describes it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from tasseo.findings.stacks import Site
from tasseo.java.model import Method

_VARYING = "What varies between runs or machines is not asserted."


@dataclass(frozen=True)
class Check:
    """An assertion, or the statement that makes the call if nothing can be asserted of that."""

    line: str
    subject: Literal["result", "exception", "state", "call"]
    name: str = ""  # of the getter, or of the exception
    value: str = ""  # in a word, if there is one for it, such as `Empty`
    argument: int = -1  # the position of the argument whose state it is about
    is_changed: bool = False


@dataclass(frozen=True)
class Example:
    method: Method
    setup: tuple[str, ...]
    call: str
    checks: tuple[Check, ...]
    arguments: tuple[str, ...]  # each in a word, or empty
    earlier: tuple[str, ...]  # the methods that were called on the receiver before
    throws: str  # the checked exception that its test must declare, if any
    varies: bool  # some statement reads a clock or random numbers
    guard: Site | None = None  # where it throws
    note: str = ""

    @classmethod
    def from_json(
        cls, told: Mapping[str, Any], method: Method, guard: Site | None, note: str
    ) -> Self:
        checks = tuple(Check(**each) for each in told["checks"])
        if not note and told["varies"] and all(each.subject == "call" for each in checks):
            note = _VARYING
        return cls(
            method,
            tuple(told["setup"]),
            told["call"],
            checks,
            tuple(told["arguments"]),
            tuple(told["earlier"]),
            told["throws"],
            told["varies"],
            guard,
            note,
        )

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.setup, *(each.line for each in self.checks))

    def without(self, failed: Collection[int]) -> Self | None:
        """A copy without the assertions of these numbers. None if its `assertThrows` is one."""
        assertions = [each for each in self.checks if each.subject != "call"]
        lost = [assertions[number] for number in failed]
        if any(each.subject == "exception" for each in lost):
            return None
        kept = [
            Check(f"{self.call};", "call") if each in lost else each
            for each in self.checks
            if each not in lost or self.call in each.line
        ]
        return replace(self, checks=tuple(kept), note=self.note or _VARYING)
