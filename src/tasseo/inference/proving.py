"""The prover in a process of its own, which works while the JVMs do, and can be stopped at once.

The prover forks workers. That is safe only where no other thread runs, and is forbidden in a
daemon, which a caller of `infer` may be.
"""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any

from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, Report
from tasseo.java.declarations import Unit

log = logging.getLogger(__name__)

# The solver's processor time for one method.
SECONDS_PER_METHOD = 2.0

Claims = Report | Callable[[Unit], FileReport]


class Prover:
    def __init__(self, paths: list[str], encoding: str, workers: int, cache: bool) -> None:
        self._settings = paths, encoding, workers, cache
        self._answers: queue.Queue[Any] = queue.Queue()
        self._process: subprocess.Popen[bytes] | None = None
        self.is_busy = False

    def start(self, claims: Claims) -> None:
        """Sets it to prove the report's claims, or those of a function and its own."""
        if self._process is None or self.is_busy:
            self.close()
            self._answers = queue.Queue()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that Ctrl-C is ours to answer
            )
            listening = self._process.stdout, self._answers
            threading.Thread(target=_listen, args=listening, daemon=True).start()
        assert self._process.stdin is not None
        pickle.dump((*self._settings, claims), self._process.stdin)
        self._process.stdin.flush()
        self.is_busy = True

    def results(self, deadline: float) -> list[FileReport]:
        """The files that it has finished since the last call, or does by that monotonic time."""
        found = []
        while self.is_busy:
            try:
                answer = self._answers.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                break
            if isinstance(answer, FileReport):
                found.append(answer)
            else:
                self.is_busy = False
                if answer is not None:
                    log.warning(f"The prover stopped early: {answer}")
                    self.close()
        return found

    def close(self) -> None:
        if process := self._process:
            self._process, self.is_busy = None, False
            with contextlib.suppress(ProcessLookupError), process:
                if os.name == "posix":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()


def _listen(pipe: IO[bytes], answers: queue.Queue[Any]) -> None:
    try:
        while True:
            answers.put(pickle.load(pipe))
    except (EOFError, ValueError, pickle.UnpicklingError):
        answers.put("its process has ended.")


def _send(answer: object) -> None:
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _serve() -> None:
    from tasseo.prover.batch import Batch, Request  # Z3 is slow to load

    # The caller warns of the files' faults, and what is too hard to prove is left to the search.
    logging.disable(logging.WARNING)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            paths, encoding, workers, cache, claims = pickle.load(sys.stdin.buffer)
            try:
                batch = Batch(Request(paths, encoding, SECONDS_PER_METHOD, claims))
                for file in batch.prove(workers, cache):
                    _send(file)
            except TasseoError as error:
                _send(str(error))
            else:
                _send(None)


if __name__ == "__main__":
    _serve()
