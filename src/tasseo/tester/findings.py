"""Inputs that meet a method's preconditions, and yet show a fault."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tasseo.java.type_names import BITS
from tasseo.tester.bench import MAX_STEPS, Outcome
from tasseo.tester.junit import Replay

# Running out of steps or stack is a fault only on numbers no larger than this.
_SMALL = 10
_EXHAUSTED = ("java.lang.OutOfMemoryError", "java.lang.StackOverflowError")


@dataclass(frozen=True)
class Finding:
    kind: Literal["crash", "hang", "postcondition"]
    path: str
    line: int
    method: str
    message: str  # the exception, or the postcondition's text
    reproducer: list[str]  # Java statements


def findings(outcomes: Iterable[Outcome], path: str, package: str) -> dict[Outcome, list[Finding]]:
    """Each fault once, with the smallest input that shows it."""
    found: dict[Outcome, list[Finding]] = {}
    seen = set()
    for outcome in sorted(outcomes, key=lambda each: each.case.size):
        method = outcome.subject.method
        for kind, line, identity, message in () if outcome.unmet else _faults(outcome):
            if (kind, line, identity) not in seen:
                seen.add((kind, line, identity))
                name = f"{method.owner.path}.{method.signature}"
                reproducer = Replay(outcome, package).reproducer()
                found.setdefault(outcome, []).append(
                    Finding(kind, path, line, name, message, reproducer)
                )
    return found


def _faults(
    outcome: Outcome,
) -> list[tuple[Literal["crash", "hang", "postcondition"], int, str, str]]:
    failure, start = outcome.failure, outcome.subject.method.node.start_point[0] + 1
    numbers = (each for each in outcome.case.walk() if each.kind in (*BITS, "float", "double"))
    is_small = all(each.kind == "char" or abs(float(each.text)) <= _SMALL for each in numbers)
    if outcome.ending == "endless" and is_small:
        return [("hang", start, "", f"still running after {MAX_STEPS:,} steps")]
    if failure and not failure.is_deliberate and (is_small or failure.exception not in _EXHAUSTED):
        message = ": ".join(filter(None, (failure.exception, failure.message)))
        line = start if failure.exception in _EXHAUSTED else failure.line or start
        return [("crash", line, failure.exception, message)]
    return [("postcondition", g.point.line, g.claim.text, g.claim.text) for g in outcome.broken]
