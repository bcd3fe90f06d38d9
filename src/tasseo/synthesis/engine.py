"""Driving the search: one JVM for any number of tasks, replaced if a call gets stuck in it."""

import json
import logging
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

from tasseo.errors import TasseoError
from tasseo.runtime.client import Jvm, JvmLostError
from tasseo.synthesis.confidence import LEAST_CHANCE, chance_of
from tasseo.synthesis.guide import Guide
from tasseo.synthesis.idioms import TABLES
from tasseo.synthesis.notation import format_example
from tasseo.synthesis.result import Ambiguity, Failure, Sample, Synthesis
from tasseo.synthesis.service import search_jvm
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
    """A context manager. `threads` is all cores unless given.

    A task with a class path gets a JVM in the sandbox, unless `sandbox` is false. The JVM starts
    at once, as `first` needs it, so that it is ready by the time of the search.
    """

    def __init__(
        self,
        threads: int | None = None,
        *,
        grace: float = GRACE_SECONDS,
        long_lived: bool = False,
        sandbox: bool = True,
        first: Task | None = None,
    ) -> None:
        self._long_lived, self._threads, self._grace = long_lived, threads, grace
        self._is_sandboxed = sandbox
        self._scratch = tempfile.TemporaryDirectory(prefix="tasseo-")
        self._jvm: Jvm | None = None
        self._confined: list[str] = []
        self._cpu_seconds = 0.0
        started = time.time()
        self._jvm_for(first.expanded_classpath() if first else []).start()
        self._build_seconds = time.time() - started

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()
        self._scratch.cleanup()

    def _stop(self) -> None:
        if self._jvm:
            self._jvm.close()
        self._cpu_seconds = 0.0

    def _jvm_for(self, classpath: list[str]) -> Jvm:
        confined = classpath if self._is_sandboxed else []
        if self._jvm is None or confined != self._confined:
            self._stop()
            self._jvm = search_jvm(Path(self._scratch.name), confined, long_lived=self._long_lived)
            self._confined = confined
        return self._jvm

    def search(
        self,
        task: Task,
        *,
        timeout: float,
        seed: int = 0,
        guide: Guide | None = None,
        rounds: int | None = None,
        tables: Sequence[str] = TABLES,
        verify: bool = True,
        log: Path | bool = False,
        progress: Progress | None = None,
        started: float | None = None,
    ) -> Synthesis:
        """Searches until `timeout` seconds after `started` (a `time.time()`, by default now).

        `rounds` bounds the work rather than the time, so the result is the same on a busy
        machine. `tables` are those of idioms, of which the mined ones need a guide. Without
        `verify`, javac is left out. `log` fills the result's log, and a path also has it appended
        there.
        """
        # Compiling the engine, on first use, is no part of any search's time.
        started = min(time.time(), started + self._build_seconds) if started else time.time()
        self._build_seconds = 0
        deadline = started + timeout
        tables = [table for table in tables if guide or table != "mined"]
        guide = guide or Guide()
        described = _describe(task, task.examples)
        request = {
            "command": "search",
            "task": described,
            "deadline": round(deadline * 1000),
            "seed": seed % 2**63,
            "threads": self._threads,
            "rounds": rounds,
            "tables": tables,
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
        jvm = self._jvm_for(request["task"]["classpath"])
        try:
            for event in jvm.events(request, deadline - time.time()):
                if event["event"] == "progress":
                    report(event["passed"])
        except JvmLostError as lost:
            if not lost.is_late:
                raise TasseoError(f"The search's JVM ended without an answer. {lost}") from None
            event = {"event": "late"}
        if event["event"] == "refused":
            raise TasseoError(event["message"])
        if event["event"] == "done":
            event["cpu"], self._cpu_seconds = event["cpu"] - self._cpu_seconds, event["cpu"]
            return event
        self._stop()
        if event["event"] == "crashed":
            raise RuntimeError(f"The search failed:\n{event['message']}")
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
    chance = chance_of(answer["evidence"]) if "evidence" in answer else 0.0
    memorised = answer.get("memorised", False)
    return Synthesis(
        solved=chance >= LEAST_CHANCE and not memorised,
        chance=chance,
        memorised=memorised,
        evidence=answer.get("evidence", {}),
        samples=tuple(Sample(**sample) for sample in answer.get("samples", [])),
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
