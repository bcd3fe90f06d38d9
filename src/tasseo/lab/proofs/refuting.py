"""Trying to refute proofs by running the program, in the sandbox."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from tasseo.checker.checker import Checker
from tasseo.invariants.goals import FileGoals, Goals
from tasseo.runtime.compiling import compile_program
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.launch import find_main, needs_own_jvm
from tasseo.runtime.sandbox import Sandbox, warn_if_unprotected

# Made-up inputs often send a program into an endless loop. What it did until then still counts.
_LIMITS = Limits(seconds=5.0)
_EVALUATION_SECONDS = 60.0  # so that no claim is skipped for its cost


@dataclass
class Trial:
    """What runs made of the proofs."""

    programs: int = 0
    runs: int = 0
    proved: int = 0
    reached: int = 0
    visits: int = 0
    false_proofs: list[str] = field(default_factory=list)


@dataclass
class Refuter:
    harness: Harness
    scratch: Path
    trial: Trial = field(default_factory=Trial)

    def attack(self, name: str, files: Sequence[FileGoals], inputs: Sequence[bytes]) -> None:
        """Evaluates the proved goals of a program at every visit, in runs that fail as well."""
        copies = [FileGoals(file.unit, file.points) for file in files]
        for file, copy in zip(files, copies, strict=True):
            for goal in (each for each in file if each.invariant.evidence == "proved"):
                stated = replace(goal, invariant=replace(goal.invariant, evidence="stated"))
                copy.goals.setdefault(goal.point, []).append(stated)
        proved = [goal for copy in copies for goal in copy]
        if not proved:
            return
        self.run(copies, inputs)
        trial = self.trial
        trial.programs += 1
        trial.runs += len(inputs)
        for goal in proved:
            invariant = goal.invariant
            trial.proved += 1
            trial.reached += invariant.evidence != "stated"
            trial.visits += invariant.samples or 0
            if invariant.evidence == "refuted":
                place = f"{name}, {goal.point.owner.path}:{goal.point.line} {goal.point.kind}"
                trial.false_proofs.append(f"{place}: {invariant.text}: {invariant.counterexample}")

    def run(self, files: list[FileGoals], inputs: Sequence[bytes]) -> None:
        """Marks each goal as observed or refuted, if a run reaches it."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            self._run(files, inputs, Path(folder))

    def _run(self, files: list[FileGoals], inputs: Sequence[bytes], folder: Path) -> None:
        units = [each.unit for each in files]
        classes, tallies = folder / "classes", folder / "trace"
        checker = Checker(Goals(files, []), tallies)
        compile_program(units, checker.prepare(_EVALUATION_SECONDS), self.harness, classes, ())
        launch = Launch(find_main(units, None), (classes,), tallies, needs_own_jvm(units))
        for number, data in enumerate(inputs):
            (stdin := folder / f"{number}.txt").write_bytes(data)
            if self.harness.run(launch, number, stdin, _LIMITS).is_cut_short:
                break
        checker.conclude(lambda run: {"run": run})


@contextmanager
def refuter() -> Iterator[Refuter]:
    warn_if_unprotected()
    with (
        tempfile.TemporaryDirectory(prefix="tasseo-") as scratch,
        Harness(find_jdk(), Sandbox(Path(scratch))) as harness,
    ):
        yield Refuter(harness, Path(scratch))
