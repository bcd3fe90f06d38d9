"""Attributes that are worked out when first read, so that a file costs only what is asked of it."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")

# The work that is still to be done for an object, by the name of its stage.
Pending = dict[str, Callable[[], None]]


class _Holder(Protocol):
    pending: Pending


class Deferred(Generic[T]):
    """Reading it runs the pending work of its stage, once, and that work assigns it.

    Where there is no such work, or the work is under way, the value is a new `default()`.
    """

    def __init__(self, stage: str, default: Callable[[], T]) -> None:
        self._stage = stage
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, holder: _Holder, owner: type) -> T:
        if work := holder.pending.pop(self._stage, None):
            work()
        value: T = vars(holder).setdefault(self._name, self._default())
        return value
