"""A warning for each method that has no test, or of which some calls were dropped."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tasseo.explorer.names import name_of
from tasseo.explorer.results import Exploration
from tasseo.java.declarations import Unit
from tasseo.java.model import Method
from tasseo.java.syntax import line_of
from tasseo.suites.selection import CASES


def subjects(unit: Unit) -> list[Method]:
    """The methods and constructors that a test in the file's package might call."""
    return [
        method
        for method in unit.methods
        if method.kind != "initializer" and not (method.is_main or method.owner.is_local)
        if "private" not in method.modifiers.union(*(e.modifiers for e in method.owner.outwards()))
        if method.kind == "method"
        or not (method.owner.kind == "enum" or "abstract" in method.owner.modifiers)
    ]


def omissions(
    unit: Unit, exploration: Exploration, tried: Collection[Method], tested: Collection[Method]
) -> Iterator[str]:
    """`tried` had a test before the trials, and `tested` still have one."""
    dropped = {k: v for share in exploration.results.get(CASES, ()) for k, v in share.items()}
    for method in subjects(unit):
        name, place = name_of(method), f"{unit.source.path}:{line_of(method.node)}"
        reach = exploration.methods.get(name)
        if name in dropped:
            share = "some calls" if method in tested else "the calls"
            yield f"{place}: {share} of {method.signature} are dropped, since it {dropped[name]}."
        elif method not in tested:
            if method in tried:
                reason = "none that was written compiles, always passes and leaves nothing behind"
            elif reach and reach.reason:
                reason = reach.reason
            else:
                reason = "no call of it that was tried is legal and ends as intended"
            yield f"{place}: {method.signature} has no test, since {reason}."
