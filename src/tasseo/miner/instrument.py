"""Putting probes into a copy of the source.

Probes add no line, member or class, so stack traces and reflection see the program as it was.
"""

from __future__ import annotations

from collections.abc import Iterator

from tasseo.java.declarations import Unit
from tasseo.java.model import Loop, Method
from tasseo.java.types import VOID
from tasseo.miner.plan import Plan, Site
from tasseo.runtime.probes import FRAME, PROBE, exit_edits, method_edits
from tasseo.runtime.splicing import Edit, apply_edits, surround


def instrument(unit: Unit, plan: Plan) -> str:
    edits: list[Edit] = []
    for method in unit.methods:
        if method in plan.sites:
            edits += _probe_edits(method, plan.sites[method])
        for loop in method.loops:
            edits += _loop_edits(loop, method, plan.sites[loop])
    return apply_edits(unit, [*edits, *exit_edits(unit)])


def _arguments(method: Method, site: Site) -> str:
    roots = ", ".join(site.roots)
    return f"{site.number}, {method.owner.named.name}.class, new java.lang.Object[] {{{roots}}}"


def _loop_edits(loop: Loop, method: Method, site: Site) -> list[Edit]:
    probe = f"if ({PROBE}.wants({site.number})) {PROBE}.loop({_arguments(method, site)});"
    return surround(loop.body.node, f"{{ {probe} ", " }")


def _probe_edits(method: Method, site: Site) -> Iterator[Edit]:
    enter, unwatched = f"{PROBE}.enter({_arguments(method, site)})", f"{FRAME}.UNWATCHED"
    opening = f" final {FRAME} $frame = {PROBE}.wants({site.number}) ? {enter} : {unwatched};"
    result = "null" if method.result == VOID else "$result"
    return method_edits(method, opening, f"if ($frame != {unwatched}) $frame.leave({result});")
