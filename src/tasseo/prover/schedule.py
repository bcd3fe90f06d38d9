"""The order in which files are proved: callees first, and several at a time where that allows."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack
from graphlib import TopologicalSorter
from typing import Any, Protocol, TypeVar

from tasseo.java.calls import targets
from tasseo.java.declarations import Unit, unit_of
from tasseo.java.model import Method

Result = TypeVar("Result")


class Schedule:
    """The `asked` files, and those of the `given` ones that they call.

    A cycle of calls is cut in the same place on every run, so results do not depend on timing.
    """

    def __init__(self, asked: Sequence[Unit], given: Sequence[Unit]) -> None:
        self.called: set[Method] = set()  # from another file
        self.after: dict[Unit, list[Unit]] = {}  # each file, in order, with the ones it waits for
        self._given = set(given)
        seen: dict[Unit, list[Unit]] = {}
        path: list[tuple[Unit | None, Iterator[Unit]]] = [(None, iter(asked))]
        while path:
            if unit := next((each for each in path[-1][1] if each not in seen), None):
                seen[unit] = list(dict.fromkeys(self._used_by(unit)))
                path.append((unit, iter(seen[unit])))
            elif done := path.pop()[0]:
                self.after[done] = [each for each in seen[done] if each in self.after]

    def _used_by(self, unit: Unit) -> Iterator[Unit]:
        for call in (each for method in unit.methods for each in method.expressions):
            for callee in (targets(call) or [call.method]) if call.method else ():
                if callee.owner.file is not unit and unit_of(callee.owner) in self._given:
                    self.called.add(callee)
                    yield unit_of(callee.owner)

    def before(self, unit: Unit) -> list[Unit]:
        """Every file that is sure to be done when this one starts."""
        found, seen = list(self.after[unit]), set(self.after[unit])
        for each in found:
            found += (fresh := [other for other in self.after[each] if other not in seen])
            seen.update(fresh)
        return found


class Job(Protocol):
    """It is pickled for a worker that does not start as a copy of this process."""

    def run(self, *arguments: Any) -> Any: ...


def run_in_order(
    schedule: Schedule,
    job: Job,
    arguments: Callable[[Unit], tuple[Any, ...]],
    recall: Callable[[Unit], Result | None],
    workers: int,
    deadline: float | None,
) -> Iterator[tuple[Unit, Result]]:
    """Yields each file's result, and runs the job for those that `recall` does not know.

    Past the `deadline`, by `time.monotonic`, the remaining files get none.
    """
    order = TopologicalSorter(schedule.after)
    order.prepare()
    running: dict[Future[Result], Unit] = {}
    due: list[Unit] = []
    with ExitStack() as cleanup:
        pool: ProcessPoolExecutor | None = None
        while order.is_active():
            for unit in (ready := order.get_ready()):
                if (known := recall(unit)) is None:
                    due.append(unit)
                else:
                    yield unit, known
                    order.done(unit)
            if ready:
                continue
            # Large files go first, so that none is left running alone at the end.
            due.sort(key=lambda each: len(each.source.text))
            # Once there are workers, a job here would only leave a third process large.
            if deadline is None and pool is None and (workers == 1 or len(due) == 1):
                unit = due.pop()
                yield unit, job.run(*arguments(unit))
                order.done(unit)
                continue
            pool = pool or _start(job, min(workers, len(schedule.after)), cleanup)
            while due and len(running) < workers:
                unit = due.pop()
                running[pool.submit(_run, *arguments(unit))] = unit
            patience = None if deadline is None else max(0, deadline - time.monotonic())
            finished, _ = wait(running, patience, FIRST_COMPLETED)
            if not finished:
                return
            for future in finished:
                yield running[future], future.result()
                order.done(running.pop(future))


def _start(job: Job, workers: int, cleanup: ExitStack) -> ProcessPoolExecutor:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, initializer=_take_up, initargs=(job,))

    def stop() -> None:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()  # shutting down alone would wait for the solver
        pool.shutdown(cancel_futures=True)

    cleanup.callback(stop)
    return pool


_job: Job | None = None


def _take_up(job: Job) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    gc.freeze()  # a collection would copy every page that is shared with the parent


def _run(*arguments: Any) -> Any:
    assert _job is not None
    gc.collect()  # the last file's solvers are in cycles, and Python cannot see how large they are
    return _job.run(*arguments)
