"""Splitting the targets into shares, each of which is one search.

The split does not depend on the number of cores, so a seed gives the same run on any machine.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tasseo.explorer.build import Build
from tasseo.java.model import Class

# Enough methods to repay loading and compiling their classes once more.
_METHODS_PER_SHARE = 120
# A class of which only some methods are targets counts as this many for each.
_PER_NAMED_METHOD = 8


@dataclass(frozen=True)
class Share:
    targets: list[str]  # as `Scope.java` reads them
    weight: int  # about how many methods


def split(build: Build, targets: Sequence[str]) -> list[list[str]]:
    """The targets of each share."""
    sizes = {
        class_.binary_name: sum(1 + len(each.methods) for each in _with_members(class_))
        for unit in build.units
        for top in unit.top_level.values()
        for class_ in (_with_members(top) if targets else [top])
    }
    named: dict[str, list[str]] = defaultdict(list)
    parts = []
    for target in sorted(set(targets or sizes)):
        if "#" in target or ":" in target:
            named[re.split("[#:$]", target)[0]].append(target)
        elif (count := math.ceil(sizes.get(target, 1) / _METHODS_PER_SHARE)) > 1:
            parts += [
                Share([f"{target}/{n}/{count}"], sizes[target] // count) for n in range(count)
            ]
        else:
            parts.append(Share([target], sizes.get(target, 1)))
    for class_name, methods in named.items():
        weight = min(sizes.get(class_name, 1), _PER_NAMED_METHOD * len(methods))
        parts.append(Share(methods, weight))
    return [share.targets for share in _packed(parts)]


def _with_members(class_: Class) -> Iterator[Class]:
    yield class_
    for member in class_.members.values():
        yield from _with_members(member)


def _packed(parts: list[Share]) -> list[Share]:
    """Neighbours stay together, since they make each other's arguments."""
    total = sum(part.weight for part in parts)
    size = total / max(1, math.ceil(total / _METHODS_PER_SHARE))
    shares: list[Share] = []
    for part in parts:
        if shares and shares[-1].weight + part.weight / 2 <= size:
            last = shares.pop()
            shares.append(Share([*last.targets, *part.targets], last.weight + part.weight))
        else:
            shares.append(part)
    return shares
