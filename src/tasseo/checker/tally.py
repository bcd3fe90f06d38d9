"""What the JVM is told to test, and what it found. `Tally.java` is the other end."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

import numpy as np

from tasseo.checker.trials import Trial
from tasseo.runtime.redaction import HIDDEN, Redactor, is_textual

_OUTCOMES = 5  # the first fields of a verdict
_TEXTUAL = "\0"  # see `Display.java`


@dataclass
class Verdict:
    held: int
    excused: int  # visits at which one of the claim's terms had no value
    skipped: int  # visits at which it cost too much, or could not be evaluated
    unread: int  # visits at which only the program's own code could have given a value
    refuted: int
    counterexample: dict[str, Any] | None = None
    run: int = 0  # the one that gave the counterexample


class Checks:
    """Each trial, and each value to be remembered on entry, has a slot in the JVM's tables.

    Asking again gives the same number, so a file can be rewritten while a JVM has the tables.
    """

    def __init__(self) -> None:
        self.trials: dict[int, Trial] = {}
        self._slots: dict[Hashable, int] = {}
        self._groups: dict[tuple[Trial, ...], int] = {}

    def slot_of(self, key: Hashable) -> int:
        slot = self._slots.setdefault(key, len(self._slots))
        if isinstance(key, Trial):
            self.trials[slot] = key
        return slot

    def group_of(self, trials: tuple[Trial, ...]) -> int:
        """The number of the lambda that serves these trials."""
        return self._groups.setdefault(trials, len(self._groups))

    def _line(self, group: tuple[Trial, ...]) -> str:
        numbers = formula_numbers(group)

        def words(trial: Trial) -> str:
            formulas = [trial.excuse, trial.formula, *trial.shown.values()]
            head = [self._slots[trial], trial.mode, trial.is_costly]
            return " ".join(map(str, [*head, *(numbers.get(each, -1) for each in formulas)]))

        return "\t".join(map(words, group))

    def write(self, folder: Path, budget_seconds: float) -> None:
        lines = [round(budget_seconds * 1e9), len(self._slots), *map(self._line, self._groups)]
        (folder / "checks").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def read(
        self, folder: Path, ignored_runs: Collection[int], redactor: Redactor | None
    ) -> dict[Trial, Verdict]:
        """The verdicts of all the JVMs that wrote to the folder. The earliest refutation stands."""
        files = [path for path in folder.glob("*.counts") if _run_of(path) not in ignored_runs]
        files.sort(key=lambda path: (_run_of(path), path.name))
        counts = np.zeros((len(self._slots), _OUTCOMES), np.int64)
        for path in files:
            if path.stat().st_size == counts.nbytes:  # unless its JVM was killed while making it
                counts += np.fromfile(path, "<i8").reshape(counts.shape)
        verdicts = {trial: Verdict(*counts[slot].tolist()) for slot, trial in self.trials.items()}
        for path in (path.with_suffix(".refuted") for path in files):
            for line in path.read_text("ascii").split("\n")[:-1] if path.exists() else ():
                slot, *words = line.split(" ")
                trial = self.trials[int(slot)]
                if verdicts[trial].counterexample is None:
                    verdicts[trial].counterexample = _counterexample(trial, words, redactor)
                    verdicts[trial].run = _run_of(path)
        for verdict in verdicts.values():
            if verdict.refuted and verdict.counterexample is None:
                verdict.counterexample = {}
        return verdicts


def formula_numbers(group: tuple[Trial, ...]) -> dict[str, int]:
    formulas = dict.fromkeys(formula for trial in group for formula in trial.formulas)
    return {formula: number for number, formula in enumerate(formulas)}


def _run_of(path: Path) -> int:
    return int(path.name.partition("_")[0])


def _counterexample(trial: Trial, words: list[str], redactor: Redactor | None) -> dict[str, Any]:
    terms = [inner for term in trial.goal.claim.terms for inner in term.walk()]
    textual = {term.text for term in terms if is_textual(term)}

    def spelled(value: str, has_characters: bool) -> str:
        bare = value.removeprefix(_TEXTUAL)
        is_safe = redactor is None or redactor.allows(bare, has_characters or bare != value)
        return bare if is_safe else HIDDEN

    test, thrown, earlier, *values = map(unquote_plus, words)
    pairs = zip(trial.shown, values, strict=True)
    shown = {name: spelled(value, name in textual) for name, value in pairs if value}
    found = {"run": test, "values": shown, "threw": thrown, "earlier": spelled(earlier, False)}
    return {key: value for key, value in found.items() if value != ""}
