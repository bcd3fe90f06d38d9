"""Running searches: a share at a time on each core, within a deadline."""

from __future__ import annotations

import logging
import os
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from tasseo.explorer.accounting import account_for_all
from tasseo.explorer.build import Build
from tasseo.explorer.resisting import solve
from tasseo.explorer.results import OUT_OF_TIME, Exploration, Replay
from tasseo.explorer.rounds import Progress, Round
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
# For sending the answers back and merging them.
_RESERVE_SECONDS = 0.1
# A share with less time than this is better off without the solver, which takes a while to start.
_LEAST_FOR_SOLVING, _MAX_SOLVING = 3, 20
_LOST = "a call of its class brought the JVM down"


@dataclass(frozen=True)
class Plan:
    """`oracles` gives each oracle's Java class its settings."""

    oracles: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    seconds: float = 10  # of wall time, with start-up and shrinking
    seed: int = 0
    # Binary class names, `CLASS:LINE`, or methods by `name_of`. If empty, every class.
    targets: Sequence[str] = ()
    seeds: Sequence[Any] = ()  # sequences to run first
    literals: Sequence[int | float | str] = ()  # beside the program's own
    patience: float = 1  # scales how long a class is searched after its last new coverage
    effort: int | None = None  # the most work for each method, of which a short call takes 1
    nulls: float = 0.02  # how often a reference is null
    readable: Sequence[Path] = ()  # for the sandbox, beside the build
    is_sandboxed: bool = True
    is_package_open: bool = False  # every member that is not private may be called
    # Collections that were passed or returned are cleared now and then, and listeners keep a log.
    disturbs: bool = False
    wants_corpus: bool = False
    has_solver: bool = True  # for the branches that resist the search
    workers: int | None = None  # at most; by default one for each core


class Session:
    """Searches that go on, round after round, from their corpora and with the same oracles."""

    def __init__(self, build: Build, plan: Plan, flags: Sequence[str] = ()) -> None:
        self.build, self.plan = build, plan
        self.shares = split(build, plan.targets)
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        readable = [build.classes, *build.classpath, *plan.readable]
        cores = plan.workers or min(os.cpu_count() or 1, _MAX_WORKERS)
        self._workers = [
            Worker(
                build.jdk,
                Sandbox(Path(self._scratch.name, str(number)), readable, not plan.is_sandboxed),
                flags,
            )
            for number in range(max(1, min(cores, len(self.shares))))
        ]
        for worker in self._workers:
            worker.start()
        self._answers: dict[int, dict[str, Any]] = {}
        self._losses: Counter[int] = Counter()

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
        request = {
            "command": "explore",
            "tell": oracles or {},
            "patience": self.plan.patience if patience is None else patience,
            "aims": list(aims),
            "wantsCorpus": self.plan.wants_corpus,
            "isLast": is_last,
        }
        stop = stop or threading.Event()
        turn = Round(
            self._workers, len(self.shares), seconds - _RESERVE_SECONDS, stop, is_optional=True
        )

        def search(worker: Worker, number: int, until: float) -> None:
            # A search that loses its JVM gets one more try, with another seed.
            for _ in range(2):
                if answer := self._search(worker, number, request, until, stop):
                    self._answers[number] = answer
                if answer or stop.is_set() or time.monotonic() > until:
                    break
            if is_last:
                worker.shares.discard(number)

        turn.run(search, progress)
        found = Exploration.of(answer for _, answer in sorted(self._answers.items()))
        found.is_interrupted = stop.is_set()
        found.is_complete &= not turn.left and not self._losses
        untold = {
            target.partition("/")[0]: _LOST if self._losses[number] else OUT_OF_TIME
            for number, share in enumerate(self.shares)
            for target in share
            if number not in self._answers
        }
        account_for_all(found.methods, self.build, untold)
        return found

    def _search(
        self, worker: Worker, number: int, request: Message, until: float, stop: threading.Event
    ) -> dict[str, Any]:
        timed = {**request, "until": round((time.time() + until - time.monotonic()) * 1000)}
        is_ample = until - time.monotonic() > _LEAST_FOR_SOLVING
        is_first = bool(self.build.units) and number not in self._answers
        has_solver = self.plan.has_solver and is_ample and is_first
        answer = self._ask(worker, number, {**timed, "hasSolver": has_solver}, until)
        if "questions" not in answer:
            return answer
        seconds = min((until - time.monotonic()) / 2, _MAX_SOLVING)
        solutions, is_whole = solve(self.build, answer["questions"], seconds, stop)
        answer = self._ask(worker, number, {**timed, "solutions": solutions}, until)
        return answer if is_whole or not answer else answer | {"isComplete": False}

    def ask(
        self, oracle: str, request: Message | Callable[[int], Message], seconds: float
    ) -> list[dict[str, Any]]:
        """What the oracle of each share answers. A callable gets the share's number."""
        answers: list[dict[str, Any]] = [{} for _ in self.shares]
        turn = Round(self._workers, len(self.shares), seconds, threading.Event(), is_optional=False)

        def ask(worker: Worker, number: int, _: float) -> None:
            own = request(number) if callable(request) else request
            asked = {"command": "ask", "oracle": oracle, "request": own}
            answers[number] = self._ask(worker, number, asked, turn.end).get("answer", {})

        turn.run(ask)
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
            log.debug(f"A JVM was lost. {error}")
            self._losses[number] += 1
            return {}

    def _plan_of(self, number: int) -> dict[str, Any]:
        plan, is_replay = self.plan, number < 0
        everything = [target for share in self.shares for target in share]
        return {
            "program": self.build.to_json() | {"isPackageOpen": plan.is_package_open},
            "targets": everything if is_replay else self.shares[number],
            "oracles": plan.oracles,
            # A search that brought its JVM down must not be repeated.
            "seed": (plan.seed * 1_000_003 + number + (self._losses[number] << 32)) % (1 << 63),
            "seeds": [] if is_replay else plan.seeds,
            "literals": plan.literals,
            "nulls": plan.nulls,
            "effort": plan.effort,
            "disturbs": plan.disturbs,
        }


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
