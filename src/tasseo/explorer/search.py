"""Running searches: a share at a time on each core, within a deadline."""

from __future__ import annotations

import logging
import math
import os
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.explorer.build import Build
from tasseo.explorer.names import name_of, without_packages
from tasseo.explorer.resisting import solve
from tasseo.explorer.results import OUT_OF_TIME, Exploration, Reach, Replay
from tasseo.explorer.shares import split
from tasseo.explorer.workers import Worker
from tasseo.runtime.client import JvmLostError, Message
from tasseo.runtime.sandbox import Sandbox

log = logging.getLogger(__name__)

# Each JVM may take half a gigabyte.
_MAX_WORKERS = 8
# A JVM keeps its deadline by itself. Past this much more, it is taken to be stuck.
_GRACE_SECONDS = 20
_REPLAY_SECONDS = 5
_POLL_SECONDS = 0.1
# For sending the answers back and merging them.
_RESERVE_SECONDS = 0.1
# A share with less time than this is better off without the solver, which takes a while to start.
_LEAST_FOR_SOLVING, _MAX_SOLVING = 3, 20
_LOST = "a call of its class brought the JVM down"

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Plan:
    """`oracles` gives each oracle's Java class its settings."""

    oracles: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    seconds: float = 10  # of wall time, with start-up and shrinking
    seed: int = 0
    # Binary class names, `CLASS:LINE`, or methods by `name_of`. None stands for every class.
    targets: Sequence[str] = ()
    seeds: Sequence[Any] = ()  # sequences to run first
    literals: Sequence[int | float | str] = ()  # beside the program's own
    patience: float = 1  # scales the calls without news after which a class is done
    nulls: float = 0.02  # how often a reference is null
    readable: Sequence[Path] = ()  # for the sandbox, beside the build
    is_sandboxed: bool = True
    is_package_open: bool = False  # every member that is not private may be called
    disturbs: bool = False  # collections that were passed or returned are cleared now and then
    wants_corpus: bool = False
    workers: int | None = None  # at most; by default one for each core


class Session:
    """Searches that go on, round after round, from their corpora and with the same oracles."""

    def __init__(self, build: Build, plan: Plan, flags: Sequence[str] = ()) -> None:
        self.build, self.plan = build, plan
        self._shares = split(build, plan.targets)
        self.shares = [share.targets for share in self._shares]
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        readable = [build.classes, *build.classpath, *plan.readable]
        cores = plan.workers or min(os.cpu_count() or 1, _MAX_WORKERS)
        self._workers = [
            Worker(
                build.jdk,
                Sandbox(Path(self._scratch.name, str(number)), readable, not plan.is_sandboxed),
                flags,
            )
            for number in range(max(1, min(cores, len(self._shares))))
        ]
        for worker in self._workers:
            worker.start()
        self._answers: dict[int, dict[str, Any]] = {}
        self._lost: set[int] = set()
        self._round = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
        self._scratch.cleanup()

    def explore(
        self,
        seconds: float,
        oracles: Mapping[str, Any] | None = None,
        progress: Progress | None = None,
        stop: threading.Event | None = None,
        patience: float | None = None,
        aims: Sequence[str] = (),
        is_last: bool = False,
    ) -> Exploration:
        """One round, whose result includes the earlier ones'. Ctrl-C or `stop` ends it early.

        `oracles` is told to the oracles of every share first. `aims` are methods to spend the round
        on. After the last round, each share's memory is freed at once.
        """
        self._round += 1
        request = {
            "command": "explore",
            "round": self._round,
            "tell": oracles or {},
            "patience": self.plan.patience if patience is None else patience,
            "aims": list(aims),
            "wantsCorpus": self.plan.wants_corpus,
            "isLast": is_last,
        }
        turn = _Round(self, seconds - _RESERVE_SECONDS, stop or threading.Event())
        turn.run(
            lambda worker, number, until: self._explore(worker, number, request, until), progress
        )
        found = Exploration.of(answer for _, answer in sorted(self._answers.items()))
        found.is_interrupted = turn.stop.is_set()
        found.is_complete &= not turn.left and not self._lost
        self._account_for_all(found)
        return found

    def _explore(self, worker: Worker, number: int, request: Message, until: float) -> None:
        timed = {**request, "until": round((time.time() + until - time.monotonic()) * 1000)}
        is_ample = until - time.monotonic() > _LEAST_FOR_SOLVING
        has_solver = is_ample and bool(self.build.units) and number not in self._answers
        answer = self._ask(worker, number, {**timed, "hasSolver": has_solver}, until)
        if "questions" in answer:
            seconds = (until - time.monotonic()) / 2
            solutions, is_whole = solve(self.build, answer["questions"], min(seconds, _MAX_SOLVING))
            answer = self._ask(worker, number, {**timed, "solutions": solutions}, until)
            answer |= {} if is_whole or not answer else {"isComplete": False}
        if answer:
            self._answers[number] = answer

    def ask(
        self, oracle: str, request: Message | Callable[[int], Message], seconds: float
    ) -> list[dict[str, Any]]:
        """What the oracle of each share answers. A callable gets the share's number."""
        self._round += 1
        answers: list[dict[str, Any]] = [{} for _ in self.shares]
        turn = _Round(self, seconds, threading.Event(), skips_late=False)

        def ask(worker: Worker, number: int, _: float) -> None:
            own = request(number) if callable(request) else request
            asked = {"command": "ask", "oracle": oracle, "request": own}
            answers[number] = self._ask(worker, number, asked, turn.end).get("answer", {})

        turn.run(ask, None)
        if turn.stop.is_set():
            raise KeyboardInterrupt
        return answers

    def replay(self, sequences: Sequence[Any], is_fresh: bool = True) -> list[Replay]:
        """With `is_fresh`, each runs in newly loaded classes."""

        def run(worker: Worker, batch: Sequence[Any]) -> list[Any]:
            until = time.monotonic() + _REPLAY_SECONDS * len(batch)
            request = {"command": "replay", "sequences": batch, "isFresh": is_fresh}
            answer = self._ask(worker, -1, request, until)
            if answer or len(batch) == 1:
                return list(answer.get("replays", [None]))
            return [told for each in batch for told in run(worker, [each])]

        replays = self._workers[0].submit(lambda worker: run(worker, sequences)).result()
        return [Replay.from_json(each) for each in replays]

    def _ask(self, worker: Worker, number: int, request: Message, until: float) -> dict[str, Any]:
        """Empty if the JVM is lost."""
        whole = {**request, "share": number}
        if number not in worker.shares:
            whole["plan"] = self._plan_of(number)
            worker.shares.add(number)
        try:
            return worker.ask(whole, max(0, until - time.monotonic()) + _GRACE_SECONDS)
        except JvmLostError as error:
            if "Error occurred during initialization" in str(error):
                raise TasseoError(f"The JVM for the code does not start. {error}") from None
            log.debug(f"A JVM was lost. {error}")
            self._lost.add(number)
            return {}

    def _plan_of(self, number: int) -> dict[str, Any]:
        plan, is_replay = self.plan, number < 0
        everything = [target for share in self.shares for target in share]
        return {
            "program": self.build.to_json() | {"isPackageOpen": plan.is_package_open},
            "targets": everything if is_replay else self.shares[number],
            "oracles": plan.oracles,
            # A search that brought its JVM down must not be repeated.
            "seed": (plan.seed * 1_000_003 + number + (self._round << 32) * (number in self._lost))
            % (1 << 63),
            "seeds": [] if is_replay else plan.seeds,
            "literals": plan.literals,
            "nulls": plan.nulls,
            "disturbs": plan.disturbs,
        }

    def _account_for_all(self, found: Exploration) -> None:
        """Gives methods Python's names, and a reason to those that no share has told of."""
        told = {without_packages(name): name for name in found.methods}
        silent = {
            target.partition("/")[0]: _LOST if number in self._lost else OUT_OF_TIME
            for number, share in enumerate(self.shares)
            for target in share
            if number not in self._answers
        }
        for unit in (*self.build.units, *self.build.left_out):
            broken = "its file does not compile" if unit in self.build.left_out else None
            for class_ in (each for each in unit.classes if not each.is_local):
                is_silent = broken or silent.get(class_.top.binary_name)
                for method in class_.methods:
                    is_unsure = any(each.type.is_unseen for each in method.parameters)
                    if not (is_unsure or is_silent or silent) or method.kind == "initializer":
                        continue
                    name = name_of(method)
                    if name in found.methods:
                        continue
                    if other := told.pop(without_packages(name), None):
                        found.methods[name] = found.methods.pop(other)
                        found.methods[name].name = name
                    elif reason := is_silent or silent.get(name):
                        line, is_public = (
                            method.node.start_point.row + 1,
                            "public" in method.modifiers,
                        )
                        found.methods[name] = Reach(name, line, is_public, reason=reason)


class _Round:
    """Deals the shares out to the workers, each with its part of the time that is left."""

    def __init__(
        self, session: Session, seconds: float, stop: threading.Event, skips_late: bool = True
    ) -> None:
        self._session, self.stop, self._skips_late = session, stop, skips_late
        self._start = time.monotonic()
        self.end = self._start + seconds
        self._weights = [share.weight for share in session._shares]
        self.left = list(range(len(self._weights)))
        self._done = 0
        self._lock = threading.Lock()

    def run(self, job: Callable[[Worker, int, float], None], progress: Progress | None) -> None:
        workers = self._session._workers

        def work(worker: Worker) -> None:
            while turn := self._next(worker):
                job(worker, *turn)
                self._done += self._weights[turn[0]]

        futures = [worker.submit(work) for worker in workers]
        while True:
            try:
                if not wait(futures, _POLL_SECONDS).not_done:
                    break
                if progress:
                    elapsed = (time.monotonic() - self._start) / max(self.end - self._start, 0.1)
                    progress(min(1, max(elapsed, self._done / sum(self._weights))))
            except KeyboardInterrupt:
                if self.stop.is_set() or not self._skips_late:
                    raise
                self.stop.set()
            if self.stop.is_set():
                for worker in workers:
                    worker.tell({"stop": self._session._round})
        for future in futures:
            future.result()

    def _next(self, worker: Worker) -> tuple[int, float] | None:
        """A share for the worker, and when it must be done."""
        with self._lock:
            now, workers = time.monotonic(), self._session._workers
            own = [each for each in self.left if each in worker.shares]
            free = [each for each in self.left if not any(each in w.shares for w in workers)]
            has_begun = len(self.left) <= len(self._weights) - len(workers)
            is_late = self._skips_late and now > self.end and has_begun
            if not (own or free) or self.stop.is_set() or is_late:
                return None
            number = (own or free)[0]
            # Shares weigh about the same, so each gets one of the turns that this worker has left.
            turns = len(own) + math.ceil(len(free) / len(workers))
            self.left.remove(number)
            return number, now + (self.end - now) / turns


def explore(
    build: Build, plan: Plan, progress: Progress | None = None, stop: threading.Event | None = None
) -> Exploration:
    """One round of a new session."""
    start = time.monotonic()
    with Session(build, plan) as session:
        seconds = plan.seconds - (time.monotonic() - start)
        return session.explore(seconds, progress=progress, stop=stop, is_last=True)


def replay(
    build: Build, plan: Plan, sequences: Sequence[Any], flags: Sequence[str] = ()
) -> list[Replay]:
    """Runs the sequences for the plan's oracles in one new JVM, which has these flags too."""
    if not sequences:
        return []
    with Session(build, replace(plan, workers=1), flags) as session:
        return session.replay(sequences)
