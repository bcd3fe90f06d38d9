"""Driving the search: one JVM for any number of tasks, replaced if a call gets stuck in it."""

import json
import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.synthesis.guide import Guide
from tasseo.synthesis.notation import format_example
from tasseo.synthesis.process import SearchProcess
from tasseo.synthesis.result import Ambiguity, Failure, Synthesis
from tasseo.synthesis.task import Case, Task

logger = logging.getLogger(__name__)

LOG_VERSION = 1

# After the timeout, the JVM has this long to tidy and compile its best before it is killed.
GRACE_SECONDS = 0.85

# For running a finished method on cases, which only a loop that never ends can use up.
CHECK_SECONDS = 30

_LEFT_OUT = "A call of %s %s, so it is left out."

Progress = Callable[[float, int], None]
"""Told the seconds so far, and the most examples that any one program has passed."""


class Engine:
    """A context manager. `threads` is all cores unless given."""

    def __init__(
        self, threads: int | None = None, *, grace: float = GRACE_SECONDS, long_lived: bool = False
    ) -> None:
        self._long_lived = long_lived
        self._threads = threads
        self._grace = grace
        self._process: SearchProcess | None = SearchProcess(long_lived=long_lived)
        self._build_seconds = self._process.build_seconds
        self._cpu_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None
        self._cpu_seconds = 0.0

    def search(
        self,
        task: Task,
        *,
        timeout: float,
        seed: int = 0,
        guide: Guide | None = None,
        rounds: int | None = None,
        verify: bool = True,
        log: Path | bool = False,
        progress: Progress | None = None,
        started: float | None = None,
    ) -> Synthesis:
        """Searches until `timeout` seconds after `started` (a `time.time()`, by default now).

        `rounds` bounds the work rather than the time, so the result is the same on a busy
        machine. Without `verify`, javac is left out. `log` fills the result's log, and a path
        also has it appended there.
        """
        # Compiling the engine, on first use, is no part of any search's time.
        started = min(time.time(), started + self._build_seconds) if started else time.time()
        self._build_seconds = 0
        deadline = started + timeout
        guide = guide or Guide()
        described = _describe(task, task.examples)
        request = {
            "command": "search",
            "task": described,
            "deadline": round(deadline * 1000),
            "seed": seed % 2**63,
            "threads": self._threads,
            "rounds": rounds,
            "verify": verify,
            "log": bool(log),
            "costs": dict(guide.costs),
            "sketches": [[list(tokens), weight] for tokens, weight in guide.sketches if weight > 0],
        }

        def report(passed: int) -> None:
            if progress:
                progress(time.time() - started, passed)

        answer = self._ask(request, deadline + self._grace, report)
        while answer["event"] == "stuck" and answer["member"] not in described["excluded"]:
            logger.warning(_LEFT_OUT, answer["member"], answer["why"])
            described["excluded"].append(answer["member"])
            answer = self._ask(request, deadline + self._grace, report)
        for member, why in answer.get("dropped", {}).items():
            logger.warning(_LEFT_OUT, member, why)
        for defect in answer.get("defects", []):
            logger.warning("Part of the search failed, and the rest went on: %s", defect)
        for refusal in answer.get("refusals", []):
            logger.debug("javac refused a candidate: %s", refusal)
        result = _result(task, answer, time.time() - started)
        if isinstance(log, Path):
            append_log(log, result.log)
        return result

    def check(self, task: Task, source: str, cases: Sequence[Case]) -> list[dict[str, Any]]:
        """Compiles a class `Solution` and runs the task's method on cases.

        Each outcome has `passed` and `text` and, unless the method threw, `returns` and `after`.
        A case needs only `args`.
        """
        request = {"command": "check", "task": _describe(task, cases), "source": source}
        answer = self._ask(request, time.time() + CHECK_SECONDS)
        unfinished = [{"passed": False, "text": "does not finish"}] * len(cases)
        return list(answer.get("outcomes", unfinished))

    def components(self, task: Task) -> dict[str, int]:
        """The names of the components on offer for a task, with their usual costs."""
        request = {"command": "components", "task": _describe(task, task.examples)}
        return dict(self._ask(request, time.time() + CHECK_SECONDS).get("components", {}))

    def _ask(
        self,
        request: dict[str, Any],
        deadline: float,
        report: Callable[[int], None] = lambda passed: None,
    ) -> dict[str, Any]:
        process = self._process = self._process or SearchProcess(long_lived=self._long_lived)
        for event in process.ask(request, deadline):
            if event["event"] != "progress":
                break
            report(event["passed"])
        if event["event"] == "refused":
            raise TasseoError(event["message"])
        if event["event"] == "done":
            event["cpu"], self._cpu_seconds = event["cpu"] - self._cpu_seconds, event["cpu"]
            return event
        self.close()
        if event["event"] == "crashed":
            raise RuntimeError(f"The search failed:\n{event['message']}")
        if event["event"] == "died":
            raise TasseoError(
                f"The search's JVM ended without an answer. {process.chatter}".strip()
            )
        return event


def append_log(path: Path, records: Sequence[dict[str, Any]]) -> None:
    """Adds all the records or none. Appending, unlike replacing, lets several runs share a log."""
    lines = "".join(json.dumps(record) + "\n" for record in records).encode()
    with path.open("ab", buffering=0) as file:
        if (written := file.write(lines)) < len(lines):
            file.truncate(file.tell() - written)
            raise TasseoError(f"{path}: there is no room for the log.")


def _describe(task: Task, cases: Sequence[Case]) -> dict[str, Any]:
    return {
        "name": task.header.name,
        "returns": task.header.returns,
        "parameters": task.header.parameters,
        "examples": cases,
        "constants": task.constants,
        "classes": task.classes,
        "classpath": task.expanded_classpath(),
        "inputsImmutable": task.inputs_immutable,
        "excluded": list(task.excluded),
        "unordered": task.unordered,
    }


def _result(task: Task, answer: dict[str, Any], seconds: float) -> Synthesis:
    outcomes = zip(task.examples, answer.get("outcomes", []), strict=False)
    about = {"version": LOG_VERSION, "task": task.name, "signature": task.signature}
    return Synthesis(
        solved=answer.get("solved", False),
        stop=answer.get("stop", "timeout"),
        source=answer.get("source"),
        method=answer.get("method"),
        tests=answer.get("tests", ""),
        driver=answer.get("driver", ""),
        examples=len(task.examples),
        failures=tuple(
            Failure(number, format_example(case, task.header), outcome["text"])
            for number, (case, outcome) in enumerate(outcomes, start=1)
            if not outcome["passed"]
        ),
        ambiguity=Ambiguity(**answer["ambiguity"]) if answer.get("ambiguity") else None,
        seconds=seconds,
        cpu_seconds=answer.get("cpu", 0),
        search_seconds=answer.get("searched", 0),
        found_seconds=answer.get("found"),
        log=tuple(about | record for record in answer.get("log", [])),
    )
