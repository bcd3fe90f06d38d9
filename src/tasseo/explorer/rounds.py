"""Dealing the shares out to the workers, each with its part of the time that is left."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait

from tasseo.explorer.workers import Worker

_POLL_SECONDS = 0.05

Progress = Callable[[float], None]
# Gets a share's number, and when it must be done.
Job = Callable[[Worker, int, float], None]


class Round:
    """Unless it `is_optional`, every share gets its turn however late that is."""

    def __init__(
        self,
        workers: Sequence[Worker],
        shares: int,
        seconds: float,
        stop: threading.Event,
        is_optional: bool,
    ) -> None:
        self._workers, self._shares, self._is_optional = workers, shares, is_optional
        self.stop = stop
        self._start = time.monotonic()
        self.end = self._start + seconds
        self.left = list(range(shares))
        self._done = 0
        self._lock = threading.Lock()

    def run(self, job: Job, progress: Progress | None = None) -> None:
        """The first Ctrl-C ends an optional round early. Otherwise it is raised."""

        def work(worker: Worker) -> None:
            while turn := self._next(worker):
                job(worker, *turn)
                self._done += 1

        futures = [worker.submit(work) for worker in self._workers]
        while True:
            try:
                if not wait(futures, _POLL_SECONDS).not_done:
                    break
                if progress:
                    elapsed = (time.monotonic() - self._start) / max(self.end - self._start, 0.1)
                    progress(min(1, max(elapsed, self._done / self._shares)))
            except KeyboardInterrupt:
                was_stopped = self.stop.is_set()
                self.stop.set()
                if was_stopped or not self._is_optional:
                    raise
            if self.stop.is_set():
                for worker in self._workers:
                    worker.interrupt()
        for future in futures:
            future.result()

    def _next(self, worker: Worker) -> tuple[int, float] | None:
        """A share stays with the worker whose JVM holds it."""
        with self._lock:
            now, workers = time.monotonic(), self._workers
            own = [each for each in self.left if each in worker.shares]
            free = [each for each in self.left if not any(each in w.shares for w in workers)]
            has_begun = len(self.left) <= self._shares - len(workers)
            is_late = self._is_optional and now > self.end and has_begun
            if not (own or free) or self.stop.is_set() or is_late:
                return None
            number = (own or free)[0]
            self.left.remove(number)
            # Shares weigh about the same, so each gets one of the turns that this worker has left.
            turns = len(own) + math.ceil(len(free) / len(workers))
            return number, now + (self.end - now) / turns
