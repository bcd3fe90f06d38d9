"""Time and memory of `tasseo synth`, its plot of tasks solved, and the weights of its chance.

python benchmarks/synth.py process examples/count-long.yaml
python benchmarks/synth.py plot solved.png development.json test.json
python benchmarks/synth.py calibrate development.json frangel.json

`process` reads the resource usage of child processes, so it needs Linux or macOS. `plot` and
`calibrate` take what `tasseo eval synth --format json` printed.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from tasseo.lab.synthesis import Attempt, plot_solved
from tasseo.synthesis.confidence import LEAST_CHANCE, WEIGHTS

FOLDS = 10
RIDGE = 2.0


def measure(arguments: list[str], runs: int) -> None:
    command = [sys.executable, "-m", "tasseo", "synth", *arguments]
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        status = subprocess.run(command, capture_output=True).returncode
        seconds.append(time.perf_counter() - started)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"status {status}; wall {statistics.median(seconds):.2f} s (median of {runs}); "
        f"CPU {(usage.ru_utime + usage.ru_stime) / runs:.2f} s; largest process {megabytes:.0f} MB"
    )


def attempts_in(report: Path) -> list[Attempt]:
    return [Attempt(**attempt) for attempt in json.loads(report.read_text())["attempts"]]


def fit(measures: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method. The first measure is the intercept."""
    # The floor keeps a measure that few tasks have from getting a large weight.
    penalty = np.diag([1e-6, *RIDGE * np.maximum(measures.var(axis=0)[1:], 0.05)])
    weights = np.zeros(measures.shape[1])
    for _ in range(30):
        chances = chances_by(weights, measures)
        curvature = measures.T * (chances * (1 - chances)) @ measures + penalty
        weights += np.linalg.solve(curvature, measures.T @ (right - chances) - penalty @ weights)
    return weights


def chances_by(weights: np.ndarray, measures: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(measures @ weights / 2)) / 2


def calibrate(reports: list[Path]) -> None:
    """Prints the weights, and how often each range of chances is right on tasks left out."""
    attempts = [each for report in reports for each in attempts_in(report) if each.evidence]
    measures = np.array([[each.evidence.get(name, 1) for name in WEIGHTS] for each in attempts])
    right = np.array([each.passes_checks for each in attempts], dtype=float)
    weights = np.round(fit(measures, right), 3).tolist()
    print(json.dumps(dict(zip(WEIGHTS, weights, strict=True)), indent=4))
    folds, chances = np.arange(len(right)) % FOLDS, np.zeros(len(right))
    for left_out in (folds == fold for fold in range(FOLDS)):
        others = fit(measures[~left_out], right[~left_out])
        chances[left_out] = chances_by(others, measures[left_out])
    print(f"Brier score {np.mean((chances - right) ** 2):.3f}; without measures {right.var():.3f}")
    for low, high in pairwise((0, LEAST_CHANCE, 0.6, 0.8, 0.9, 1)):
        if (within := (low < chances) & (chances <= high)).any():
            print(
                f"{low:.0%} to {high:.0%}: {within.sum()} methods, "
                f"mean chance {chances[within].mean():.0%}, right {right[within].mean():.0%}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    process = commands.add_parser("process")
    process.add_argument("--runs", type=int, default=5)
    process.add_argument("arguments", nargs=argparse.REMAINDER, help="passed to tasseo synth")
    drawing = commands.add_parser("plot")
    drawing.add_argument("picture", type=Path)
    drawing.add_argument("reports", type=Path, nargs="+")
    commands.add_parser("calibrate").add_argument("reports", type=Path, nargs="+")
    options = parser.parse_args()
    if options.command == "process":
        measure(options.arguments, options.runs)
    elif options.command == "calibrate":
        calibrate(options.reports)
    else:
        plot_solved({each.stem: attempts_in(each) for each in options.reports}, options.picture)


if __name__ == "__main__":
    main()
