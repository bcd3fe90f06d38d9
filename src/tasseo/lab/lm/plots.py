"""The paper's Figures 1 to 4 and a learning curve, drawn from a comparison of language models."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from matplotlib.figure import Figure

from tasseo.lab.lm.evaluation import Cell, Comparison
from tasseo.lab.predictor import plots
from tasseo.lab.predictor.evaluation import Scored

_FACTORS = ("parameters", "mix", "order", "strategy", "direction")


def draw_comparison(comparison: Comparison, folder: Path) -> list[Path]:
    """A figure that contrasts two settings is drawn only if the models have both."""
    cells = comparison.cells
    tuned = [cell for cell in cells if cell.mix != "zero-shot"]
    forward = [cell for cell in tuned if cell.direction == "forward"]
    names = [f"{cell.model}, {cell.strategy}, {cell.direction}" for cell in cells]
    named = dict(zip(names, cells, strict=True))
    figures = {
        "lm-strategies": _contrast("Strategies and sizes", forward, "strategy", least=1),
        "lm-order": _contrast("The order of the sections", forward, "order"),
        "lm-mix": _contrast("Training mixes", forward, "mix"),
        "lm-traces": plots.against_the_miner(
            {name: cell.scored for name, cell in named.items()}, comparison.references
        ),
        "lm-backward": _contrast("Directions", tuned, "direction"),
        "lm-tokens": plots.learning_curve(_by_tokens(tuned), comparison.references["baseline"]),
        "lm-calibration": plots.calibration({n: cell.calibration for n, cell in named.items()}),
    }
    return plots.save(figures, folder)


def _by_tokens(cells: Iterable[Cell]) -> dict[str, dict[int, Scored]]:
    series: dict[str, dict[int, Scored]] = defaultdict(dict)
    for cell in cells:
        if cell.tokens:
            series[f"{cell.strategy}, {cell.direction}"][cell.tokens] = cell.scored
    return {name: scores for name, scores in series.items() if len(scores) > 1}


def _contrast(title: str, cells: Iterable[Cell], factor: str, least: int = 2) -> Figure | None:
    """A series for each value of the factor, and a group for whatever else tells cells apart.

    A group is left out if it has fewer than `least` of the values.
    """
    others = [each for each in _FACTORS if each != factor]
    alike: dict[tuple[str, ...], list[Cell]] = defaultdict(list)
    for cell in sorted(cells, key=lambda cell: cell.parameters):
        alike[tuple(_value(cell, each) for each in others)].append(cell)
    contrasted = (g for g in alike.values() if len({_value(c, factor) for c in g}) >= least)
    cells = [cell for group in contrasted for cell in group]
    varying = [each for each in others if len({_value(cell, each) for cell in cells}) > 1]
    series: dict[str, dict[str, Scored]] = defaultdict(dict)
    for cell in cells:
        scores, group = series[_value(cell, factor)], "\n".join(_value(cell, f) for f in varying)
        scores[f"{group}\n{cell.model}" if group in scores else group] = cell.scored
    return plots.bars(title, series) if len(series) >= least else None


def _value(cell: Cell, factor: str) -> str:
    return f"{cell.parameters / 1e6:.1f}M" if factor == "parameters" else getattr(cell, factor)
