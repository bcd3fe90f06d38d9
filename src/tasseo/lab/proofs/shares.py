"""How many of the predicted invariants the prover proves, on a labelled corpus."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median, quantiles

from tasseo.api.predict import predict_unit
from tasseo.api.prove import DEFAULT_TIMEOUT
from tasseo.invariants.goals import FileGoals, Goal, find_goals
from tasseo.invariants.report import Report
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.lab.corpus.contest import read_runnable
from tasseo.lab.corpus.store import LabelledProgram
from tasseo.lab.predictor.labelled import mined_claims
from tasseo.lab.proofs.guards import implied_by_guards
from tasseo.prover.proof import prove_files

VERDICTS = ("proved", "proved from a premise", "holds unless overflow", "not proved")
TARGET = "true loop invariants beyond the guard"


@dataclass
class Shares:
    """Counts of each verdict, by group. True means that the miner reports it too."""

    verdicts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    seconds: list[float] = field(default_factory=list)  # of CPU, to prove each file

    def add(self, program: LabelledProgram) -> FileGoals:
        unit = read_runnable(program.code)
        file = find_goals(Report([predict_unit(unit)]), [unit]).files[0]
        started = time.process_time()
        prove_files([file], DEFAULT_TIMEOUT)
        self.seconds.append(time.process_time() - started)
        labels = {
            (point.kind, point.line, point.column): {claim.key for claim in claims}
            for point, claims in mined_claims(program, Vocabularies(unit)).items()
        }
        easy = implied_by_guards(file)
        for goal in file:
            mined = labels.get((goal.point.kind, goal.point.line, goal.point.column))
            if mined is not None:
                for group in _groups(goal, goal.claim.key in mined, goal in easy):
                    self.verdicts[group][verdict(goal)] += 1
        return file

    def summary(self) -> dict[str, object]:
        slow = quantiles(self.seconds, n=10)[-1] if len(self.seconds) > 1 else self.seconds[0]
        return {
            "files": len(self.seconds),
            "median_seconds": round(median(self.seconds), 3),
            "ninth_decile_seconds": round(slow, 3),
            "groups": {
                group: {each: counts[each] for each in VERDICTS}
                for group, counts in sorted(self.verdicts.items())
            },
        }


def verdict(goal: Goal) -> str:
    invariant = goal.invariant
    if invariant.evidence == "proved":
        return "proved from a premise" if invariant.assumes else "proved"
    return "holds unless overflow" if invariant.unless else "not proved"


def _groups(goal: Goal, is_true: bool, is_easy: bool) -> list[str]:
    if not is_true:
        return ["false positives"]
    if goal.point.kind != "loop":
        return ["true invariants at other points"]
    if is_easy:
        return ["true loop invariants that the guard implies"]
    shown = [] if goal.invariant.routine else [f"{TARGET}, not routine"]
    return [TARGET, f"{TARGET}, of kind {goal.claim.kind}", *shown]
