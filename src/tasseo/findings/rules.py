"""What the JVM must know of the sources to tell a legal call from misuse (`Rules.java`)."""

from __future__ import annotations

from typing import Any

from tasseo.findings.promises import allows_null
from tasseo.findings.stacks import Sources
from tasseo.java.model import Method


def rules_of(sources: Sources) -> dict[str, Any]:
    methods = {name: m for name, m in sources.methods.items() if "private" not in m.modifiers}
    nullable = {
        name: [at for at in range(len(method.parameters)) if allows_null(method, at)]
        for name, method in methods.items()
    }
    internal = _internal(sources)
    return {
        "nullable": {name: positions for name, positions in nullable.items() if positions},
        "internal": [name for name, method in methods.items() if method in internal],
    }


def _internal(sources: Sources) -> set[Method]:
    """What a package with an API calls for itself. Its callers know unwritten rules."""
    tops = (each for unit in sources.units for each in unit.top_level.values())
    packages = {each.package for each in tops if "public" in each.modifiers} - {""}
    return {
        callee
        for unit in sources.units
        for method in unit.methods
        for each in method.expressions
        for callee in ([each.method] if each.method else each.candidates)
        if callee is not method and callee.owner.package in packages and not _is_public(callee)
    }


def _is_public(method: Method) -> bool:
    is_seen = all("public" in each.modifiers for each in method.owner.outwards())
    return is_seen and "public" in method.modifiers
