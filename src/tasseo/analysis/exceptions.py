"""Which handler an exception reaches, as far as its class tells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tasseo.ir.graph import Handler, Thrown
from tasseo.java.model import Type
from tasseo.java.subtypes import is_subclass

Kinds = frozenset[Thrown]  # an exception is of one of these


def any_of(name: str) -> Kinds:
    """The JDK's class of that name, or a subclass."""
    return frozenset({Thrown(Type(name), False)})


ANY = any_of("Throwable")
UNCHECKED = any_of("RuntimeException")
# Lack of memory or stack, or a class that fails to load. Summaries leave these out.
ERRORS = any_of("VirtualMachineError") | any_of("LinkageError")


@lru_cache(4096)
def _is_caught(thrown: Thrown, caught: Type) -> bool | None:
    verdict = is_subclass(thrown.type, caught)
    if verdict is False and not thrown.is_exact:
        return False if is_subclass(caught, thrown.type) is False else None
    return verdict


def divide(kinds: Iterable[Thrown], caught: Sequence[Type]) -> tuple[Kinds, Kinds]:
    """Those that a handler may take, and those that may get past it. With no class it takes all."""
    taken, passed = set(), set()
    for thrown in kinds:
        verdicts = {_is_caught(thrown, each) for each in caught} or {True}
        if verdicts != {False}:
            taken.add(thrown)
        if True not in verdicts:
            passed.add(thrown)
    return frozenset(taken), frozenset(passed)


def escaping(kinds: Kinds, handlers: Iterable[Handler]) -> Kinds:
    """Those that may leave the method. A `finally` throws again whatever it takes."""
    for handler in handlers:
        kinds = divide(kinds, handler.types)[1] if handler.types else kinds
    return kinds
