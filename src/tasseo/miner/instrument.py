"""Putting probes into a copy of the source.

Probes add no line, member or class, so stack traces and reflection see the program as it was.
"""

from __future__ import annotations

from collections.abc import Iterator

from tasseo.java.declarations import Unit
from tasseo.java.model import VOID, Loop, Method
from tasseo.miner.plan import Plan, Site
from tasseo.runtime.probes import (
    FRAME,
    PROBE,
    exit_edits,
    has_prologue,
    is_in_prologue,
    method_edits,
)
from tasseo.runtime.splicing import Edit, apply_edits, surround

_CALLERS_CLASS = "java.lang.invoke.MethodHandles.lookup().lookupClass()"


def instrument(unit: Unit, plan: Plan) -> str:
    edits: list[Edit] = []
    for method in unit.methods:
        if method in plan.sites:
            edits += _probe_edits(method, plan.sites[method])
        for loop in method.loops:
            edits += _loop_edits(loop, method, plan.sites[loop])
    return apply_edits(unit, [*edits, *exit_edits(unit)])


def _arguments(method: Method, site: Site, is_early: bool) -> str:
    """Early in a constructor there is no `this`, and no code can name a compact file's class."""
    roots = ", ".join(["null" if is_early else site.roots[0], *site.roots[1:]])
    named = method.owner.named
    class_ = _CALLERS_CLASS if named.is_implicit else f"{named.name}.class"
    return f"{site.number}, {class_}, new java.lang.Object[] {{{roots}}}"


def _loop_edits(loop: Loop, method: Method, site: Site) -> list[Edit]:
    arguments = _arguments(method, site, is_in_prologue(loop.node, method))
    probe = f"if ({PROBE}.wants({site.number})) {PROBE}.loop({arguments});"
    return surround(loop.body.node, f"{{ {probe} ", " }")


def _probe_edits(method: Method, site: Site) -> Iterator[Edit]:
    is_early = has_prologue(method)
    enter, unwatched = f"{PROBE}.enter({_arguments(method, site, is_early)})", f"{FRAME}.UNWATCHED"
    opening = f" final {FRAME} $frame = {PROBE}.wants({site.number}) ? {enter} : {unwatched};"
    result = "null" if method.result == VOID else "$result"
    built = f" $frame.adopt({site.roots[0]});" if is_early else ""
    leaving = f"if ($frame != {unwatched}) $frame.leave({result});"
    return method_edits(method, opening, built, leaving)
