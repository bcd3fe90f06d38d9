"""Doing the pieces of a long job in several processes, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import TypeVar

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")


def in_parallel(
    work: Callable[[_Piece], _Result],
    pieces: Sequence[_Piece],
    workers: int | None,
    scheduler: str | None,
) -> Iterator[_Result]:
    """The results in the order in which they are ready."""
    if scheduler is None:
        pool = ProcessPoolExecutor(workers)
        try:
            futures = [pool.submit(work, each) for each in pieces]
            yield from (future.result() for future in as_completed(futures))
        finally:
            pool.shutdown(cancel_futures=True)
        return
    import distributed

    with distributed.Client(scheduler) as client:
        tasks = client.map(work, pieces, pure=False)
        yield from (task.result() for task in distributed.as_completed(tasks))
