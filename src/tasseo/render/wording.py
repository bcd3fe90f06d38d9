"""What every view says of an invariant: whether it is worth showing, and how it is known."""

from collections.abc import Mapping
from dataclasses import replace

from tasseo.invariants.report import Invariant, Report

# Where a point is, in words that the name of its class or method follows.
PLACES = {
    "class": "for the static state of",
    "object": "for every",
    "entry": "on entry to",
    "exit": "on every normal exit from",
    "return": "at this return from",
    "throw": "when an exception leaves",
    "loop": "at the top of this loop's body in",
    "assert": "at this assertion in",
}
PRIVACY = "The proofs assume that private methods are called only by the code in view."
_PRIVATE = "is private, so its callers are in view"


def trusts_privacy(invariant: Invariant) -> bool:
    """Whether its proof takes it that no reflection calls a private method. A view says so once."""
    return any(each.endswith(_PRIVATE) for each in invariant.assumes or ())


def is_news(invariant: Invariant) -> bool:
    """Whether to show it unasked. A routine claim is news once it turns out false."""
    return not invariant.routine or invariant.evidence == "refuted"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def verdict(invariant: Invariant) -> str:
    """The evidence in a few words, such as `predicted 97%`."""
    if invariant.unchecked:
        guess = verdict(replace(invariant, unchecked=None))
        is_guess = invariant.evidence == "predicted"
        return f"{guess}, {invariant.unchecked}" if is_guess else invariant.unchecked
    if invariant.unless and invariant.evidence in ("predicted", "stated"):
        return f"proved unless {invariant.unless}"
    if invariant.evidence == "predicted" and invariant.confidence is not None:
        # A guess is never rounded up to a certainty.
        return f"predicted {min(invariant.confidence, 0.99):.0%}"
    if invariant.evidence == "observed" and invariant.samples is not None:
        return f"observed in {counted(invariant.samples, 'sample')}"
    return "assumed" if invariant.assume and invariant.evidence != "refuted" else invariant.evidence


def standing(invariant: Invariant) -> str:
    """Its evidence, except that a proof with a proviso counts as "proved"."""
    return "proved" if verdict(invariant).startswith("proved") else invariant.evidence


def remarks(invariant: Invariant) -> list[str]:
    """What qualifies the verdict: a counterexample, or what a proof rests on."""
    found = []
    if invariant.line is not None and invariant.evidence == "refuted":
        found.append(f"stated at line {invariant.line}")
    if assumed := [each for each in invariant.assumes or () if not each.endswith(_PRIVATE)]:
        found.append(f"assuming {'; '.join(assumed)}")
    if invariant.unless and invariant.evidence not in ("predicted", "stated"):
        found.append(f"proved unless {invariant.unless}")
    for name, value in (invariant.counterexample or {}).items():
        if isinstance(value, Mapping):
            if value:
                found.append(", ".join(f"{k} = {_spelled(v)}" for k, v in value.items()))
        elif value is not None:
            found.append(f"{name}: {_spelled(value)}")
    return found


def mishaps(report: Report) -> list[str]:
    """What a report could not cover: runs that failed, and saved points that are gone."""
    failed = [f"The run on {run.name} {run.failure}." for run in report.runs or () if run.failure]
    return [*failed, *(report.problems or ())] + [
        f"The {point.kind} point that was at {file.path}:{point.line} is gone, or has changed."
        for file in report.gone or ()
        for point in file.points
    ]


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "null" if value is None else str(value)
