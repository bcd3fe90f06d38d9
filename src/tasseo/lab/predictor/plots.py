"""The paper's figures, drawn from an evaluation."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from tasseo.files import drafting
from tasseo.lab.predictor.evaluation import Band, Evaluation, Scored

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MINER = re.compile(r"miner, (\d+) input")

# Scores by series, and in each series by the group on the horizontal axis.
Bars = Mapping[str, Mapping[str, Scored]]


def draw_evaluation(group: str, evaluation: Evaluation, folder: Path) -> list[Path]:
    """Figures 1, 3 and 4, and the calibration. Figure 2 compares language models."""
    scored, prefix = evaluation.predictors, group.split()[0]
    strategies = {name: {"": scored[name]} for name in ("direct", "scratchpad", "oracle")}
    directions = {"forward": {"": scored["scratchpad"]}, "backward": {"": scored["backward"]}}
    figures = {
        "strategies": bars(f"Strategies, on {group}", strategies),
        "traces": against_the_miner({name: scored[name] for name in strategies}, scored),
        "backward": bars(f"Directions of the scratchpad, on {group}", directions),
        "calibration": calibration({"scratchpad": evaluation.calibration}),
    }
    return save({f"{prefix}-{name}": figure for name, figure in figures.items()}, folder)


def save(figures: Mapping[str, Figure | None], folder: Path) -> list[Path]:
    """Writes PNG files, but none for a figure that had nothing to show."""
    drawn = {folder / f"{name}.png": figure for name, figure in figures.items() if figure}
    for path, figure in drawn.items():
        with drafting(path) as draft:
            figure.savefig(draft, dpi=120)
    return list(drawn)


def bars(title: str, series: Bars) -> Figure | None:
    groups = list(dict.fromkeys(group for scores in series.values() for group in scores))
    if not groups:
        return None
    figure, axes = _figure(title, "", "F1, with its 95% interval")
    width = 0.8 / len(series)
    for number, (name, scores) in enumerate(series.items()):
        places = [groups.index(group) - 0.4 + (number + 0.5) * width for group in scores]
        f1s = [each.overall.f1 for each in scores.values()]
        drawn = axes.bar(places, f1s, width, yerr=_errors(list(scores.values())), label=name)
        axes.bar_label(drawn, fmt="%.3f", label_type="center", rotation=90, color="white")
    axes.set_xticks(range(len(groups)), groups, fontsize="small")
    axes.set_ylim(0, 1)
    figure.legend(loc="outside lower center", ncols=len(series))
    return figure


def against_the_miner(ours: Mapping[str, Scored], others: Mapping[str, Scored]) -> Figure | None:
    """The miner's F1 by its number of inputs, from those of `others` that are its rows."""
    rows = sorted((int(m[1]), name) for name in others if (m := _MINER.match(name)))
    if not rows:
        return None
    figure, axes = _figure("Predicting, and mining from few inputs", "inputs", "F1")
    counts, scores = [count for count, _ in rows], [others[name] for _, name in rows]
    f1s = [each.overall.f1 for each in scores]
    axes.errorbar(counts, f1s, _errors(scores), marker="o", color="black", label="miner")
    for number, (name, each) in enumerate(ours.items()):
        axes.axhline(each.overall.f1, color=f"C{number}", linestyle="--", label=name)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.set_xticks([count for count in counts if count < 6 or count >= 10])
    axes.minorticks_off()
    axes.legend()
    return figure


def learning_curve(series: Mapping[str, Mapping[int, Scored]], baseline: Scored) -> Figure | None:
    """F1 by the number of tokens that a model was trained on."""
    if not series:
        return None
    figure, axes = _figure("Learning", "millions of tokens read", "F1, with its 95% interval")
    for name, by_tokens in series.items():
        scores = [by_tokens[tokens] for tokens in sorted(by_tokens)]
        millions, f1s = [n / 1e6 for n in sorted(by_tokens)], [each.overall.f1 for each in scores]
        axes.errorbar(millions, f1s, _errors(scores), marker="o", label=name)
    axes.axhline(baseline.overall.f1, color="grey", linestyle="--", label="baseline")
    axes.legend()
    return figure


def calibration(series: Mapping[str, list[Band]]) -> Figure:
    figure, axes = _figure("Calibration", "mean confidence", "in the labels, or implied by them")
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    for name, bands in series.items():
        confidences = [band.mean_confidence for band in bands]
        axes.plot(confidences, [band.implied_by_labels for band in bands], marker="o", label=name)
    axes.legend()
    return figure


def _figure(title: str, horizontal: str, vertical: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    return figure, figure.add_subplot(title=title, xlabel=horizontal, ylabel=vertical)


def _errors(scores: list[Scored]) -> list[list[float]]:
    """How far each interval reaches below its F1, and above it."""
    below = [max(0.0, each.overall.f1 - each.f1_interval[0]) for each in scores]
    return [below, [max(0.0, each.f1_interval[1] - each.overall.f1) for each in scores]]
