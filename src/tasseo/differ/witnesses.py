"""From the differences that the search has seen to the few changes that are reported."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tasseo.differ.members import Member
from tasseo.differ.replaying import UNKNOWN, Suspect
from tasseo.differ.results import ChangeKind, Observation, Script
from tasseo.explorer.results import Witness

_SLOT = "\0"  # where `Question.java` leaves room for an expression


@dataclass(frozen=True)
class Evidence:
    """A difference, with the edits that may be behind it, and in the end what its replay showed."""

    suspect: Suspect
    is_of_state: bool
    causes: Sequence[Member]  # the edits in the call after which the versions first differ
    later: Sequence[Member]  # those that only later calls run
    before: Observation = UNKNOWN
    after: Observation = UNKNOWN

    def seen(self, before: Observation, after: Observation) -> Evidence:
        return replace(self, before=before, after=after)

    @property
    def kind(self) -> ChangeKind:
        if self.suspect.is_output:
            return "output"
        if self.suspect.kind == "HANG":
            return "hang"
        if self.suspect.kind == "MESSAGE":
            return "message"
        if self.before.ending == self.after.ending == "returned":
            return "state" if self.is_of_state else "result"
        return "exception"

    @property
    def topic(self) -> tuple[str, ...]:
        """Of the witnesses for one edit that share a topic, one is enough."""
        if self.kind in ("output", "hang"):
            return (self.kind,)
        return self.before.ending, self.after.ending

    @property
    def size(self) -> tuple[int, ...]:
        script = self.suspect.script
        text = "".join([*script.setup, script.expression])
        is_minor = self.kind == "message"
        return is_minor, "null" in text, self.is_of_state, len(script.setup), len(text)

    def said(self, seen: Observation) -> str:
        if seen.varies:
            return f"{self.said(replace(seen, varies=False))} (it varies)"
        if self.suspect.is_output:
            return f"prints {seen.output}"
        if seen.ending == "endless":
            return "does not end"
        if seen.ending == "threw":
            message = f": {seen.text}" if self.kind == "message" else ""
            return f"throws {seen.type.rpartition('.')[2]}{message}"
        # A `toString` may have several lines, and this goes into one line of a report or a comment.
        text = seen.text.replace("\n", "\\n").replace("\r", "\\r")
        return "returns" if self.suspect.script.is_void else text


def suspect_of(witness: Witness) -> Suspect:
    detail, listing = witness.detail, witness.listing
    setup = list(listing.lines)
    if detail["statement"] is None:
        subject = listing.last
        setup.pop()
    else:
        subject = listing.names[detail["statement"]]
        if detail["hasThrown"]:
            setup[-1] = f"try {{ {setup[-1]} }} catch (Throwable expected) {{ }}"
    if "emptied" in detail:
        setup.append(detail["emptying"].replace(_SLOT, listing.names[detail["emptied"]]))
    expression = detail["expression"].replace(_SLOT, subject)
    script = Script(setup, expression, detail["isVoid"], list(listing.imports), listing.home)
    return Suspect(script, detail["kind"], detail["subject"] == "OUTPUT")


def choose(found: Iterable[Evidence]) -> dict[Member, list[Evidence]]:
    """For each edit that has some, its best witnesses.

    Where one call runs several edits, its witness goes to the outermost that has none of its own.
    """
    chosen: dict[Member, dict[tuple[str, ...], Evidence]] = {}
    ranked = sorted(found, key=lambda each: (len(each.causes) + len(each.later), each.size))
    for each in ranked:
        owner = next((member for member in each.causes if member not in chosen), each.causes[0])
        chosen.setdefault(owner, {}).setdefault(each.topic, each)
    return {member: list(some.values()) for member, some in chosen.items()}
