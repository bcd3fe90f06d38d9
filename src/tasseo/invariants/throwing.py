"""Exception contracts: `throws X when C` says that the call does not return normally if C holds.

One is written at a method's entry, but what it claims is that C did not hold whenever the method
has returned. So it is checked and proved as a goal at the exit.
"""

from __future__ import annotations

import re
from dataclasses import replace

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim
from tasseo.invariants.display import display_on_entry
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.report import Invariant
from tasseo.invariants.terms import Term
from tasseo.java.points import Point

_TEXT = re.compile(r"throws\s+([\w.$]+)\s+when\s+(.+)", re.DOTALL)


def contract(exception: str, when: str) -> Invariant:
    return Invariant(f"throws {exception} when {when}", "throws", when=when, exception=exception)


def as_contract(invariant: Invariant) -> Invariant | None:
    """The invariant with its `when` and `exception`, if it is an exception contract."""
    if parts := _TEXT.fullmatch(invariant.text):
        return replace(invariant, kind="throws", exception=parts[1], when=parts[2])
    if invariant.kind == "throws" and not (invariant.when and invariant.exception):
        raise TasseoError('an exception contract needs "when" and "exception"')
    return invariant if invariant.kind == "throws" else None


def entry_of(point: Point) -> Point:
    """Where a contract is written, given the point at which it is checked."""
    return point.parent if point.kind == "exit" and point.parent else point


def thrown_when(invariant: Invariant, entry: Point) -> Term:
    """The contract's condition. Raises `TasseoError` if it makes no sense at the entry."""
    return parse_claim(f"!({invariant.when})", entry).meaning().args[0]


def display_contract(invariant: Invariant, entry: Point) -> str:
    condition = thrown_when(invariant, entry)
    exception = (invariant.exception or "").rpartition(".")[2]
    when = "always" if condition.text == "true" else f"when {display_on_entry(condition, entry)}"
    return f"throws {exception} {when}"


def at_exit(invariant: Invariant, entry: Point, exit_: Point | None) -> tuple[Point, Claim]:
    """Where to check the contract, and what. A method with no exit never returns."""
    if entry.kind != "entry":
        raise TasseoError("an exception contract stands at a method's entry")
    parse_claim(f"!({invariant.when})", entry)
    if exit_ is None:
        return entry, parse_claim("true", entry)
    return exit_, parse_claim(f"!\\old({invariant.when})", exit_)
