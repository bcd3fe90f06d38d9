"""What has been proved of one file, in the form in which other files' proofs take it up.

That form is text, so that it can pass between processes and last from one run to the next.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from tasseo.errors import TasseoError
from tasseo.invariants.claims import Claim
from tasseo.invariants.notation import parse_claim
from tasseo.java.declarations import unit_of
from tasseo.java.model import Class, Method
from tasseo.java.points import Point, PointKind

# The texts of one file's proved claims, by the name of their point.
Promises = dict[str, list[str]]


class Contracts:
    """One file's dealings with the others. `wanted` has the methods that another file calls."""

    def __init__(self, wanted: set[Method], earlier: Mapping[str, Promises]) -> None:
        self.wanted = wanted
        self.published: Promises = {}
        self._earlier = earlier  # by path
        self.of = cache(self._read)

    def publish(self, holder: object, kind: str, claims: Iterable[Claim]) -> None:
        """Keeps what a caller can use: the invariants of objects, and the exits of methods."""
        is_wanted = kind == "object" or (kind in ("exit", "throw") and holder in self.wanted)
        if is_wanted and isinstance(holder, Class | Method) and (texts := [c.text for c in claims]):
            self.published[_name(holder, kind)] = texts

    def _read(self, holder: Class | Method, kind: PointKind) -> list[Claim]:
        owner, method = (holder.owner, holder) if isinstance(holder, Method) else (holder, None)
        unit, claims = unit_of(owner), []
        for text in self._earlier.get(unit.source.path, {}).get(_name(holder, kind), ()):
            with suppress(TasseoError):  # such as a lemma that is too long to be read back
                claims.append(parse_claim(text, Point(unit, kind, owner, 0, 0, method)))
        return claims


def _name(holder: Class | Method, kind: str) -> str:
    return f"{kind} {holder.name}@{holder.node.start_byte}"
