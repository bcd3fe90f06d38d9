"""New arguments for a method that has only a few cases, made in the likeness of those."""

from __future__ import annotations

from random import Random
from typing import Any

Case = list[Any]  # a call's arguments, as JSON values

# A list or a string grows by at most this much, so that calls stay short.
MAX_GROWTH = 4


def varied(cases: list[Case], count: int, random: Random) -> list[Case]:
    """Values keep to the ranges and letters seen. Lengths that agree, and sorted lists, stay so."""
    cases = [case for case in cases if len(case) == len(cases[0])]
    return [_variant(random.choice(cases), cases, random) for _ in range(count)]


def _variant(case: Case, cases: list[Case], random: Random) -> Case:
    resized = {old: random.randint(1, old + MAX_GROWTH) for old in _lengths(case)}
    found = []
    for position, value in enumerate(case):
        peers = [each[position] for each in cases]
        if all(each[position] in _lengths(each) for each in cases):
            found.append(resized[value])
        elif isinstance(value, list | str) and not all(map(_is_square, peers)):
            found.append(_like(value, peers, random, resized[len(value)]))
        else:
            # Two or three numbers show less of a range than the items of as many lists do.
            beyond = [2 * abs(value) + 2] if type(value) is int and abs(value) < 1000 else []
            found.append(_like(value, peers + beyond, random))
    return found


def _lengths(case: Case) -> list[int]:
    return [len(value) for value in case if isinstance(value, list | str)]


def _is_square(value: Any) -> bool:
    rows = value if isinstance(value, list) else []
    return bool(rows) and all(isinstance(row, list) and len(row) == len(rows) for row in rows)


def _like(value: Any, peers: list[Any], random: Random, length: int | None = None) -> Any:
    """`peers` stand where the value does, in all the cases."""
    peers = [peer for peer in peers if type(peer) is type(value)]
    if isinstance(value, bool | dict) or value is None:
        return random.choice(peers)
    if isinstance(value, int):
        return random.randint(min(peers), max(peers))
    if isinstance(value, float):
        return round(random.uniform(min(peers), max(peers)), 3)
    pool = [item for peer in peers for item in peer]
    models = value or pool
    picked = [models[place % len(models)] for place in range(length or len(value)) if models]
    if isinstance(value, str):
        return "".join(random.choice((letter, random.choice(pool))) for letter in picked)
    items = [random.choice((item, _like(item, pool, random))) for item in picked]
    are_numbers = all(type(item) is int for item in pool)
    return sorted(items) if are_numbers and all(peer == sorted(peer) for peer in peers) else items
