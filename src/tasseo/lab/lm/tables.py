"""A comparison of language models as Markdown tables."""

from tasseo.lab.lm.evaluation import Cell, Comparison
from tasseo.lab.predictor.tables import SCORE_COLUMNS, score_cells, table


def comparison_tables(comparison: Comparison) -> str:
    cells = comparison.cells
    heading = (
        f"{comparison.points:,} points of {comparison.programs:,} programs, "
        f"resampled as {comparison.problems:,} groups."
    )
    scores = table(
        ["predictor", "parameters", "mix", "order", *SCORE_COLUMNS],
        [
            *(
                [_name(c), f"{c.parameters / 1e6:.1f}M", c.mix, c.order, *score_cells(c.scored)]
                for c in cells
            ),
            *([name, "", "", "", *score_cells(s)] for name, s in comparison.references.items()),
        ],
    )
    outputs = table(
        ["predictor", "answers that parse", "lines that parse", "seconds"],
        (
            [
                _name(c),
                f"{c.answers_that_parse:.1%}",
                "" if c.lines_that_parse is None else f"{c.lines_that_parse:.1%}",
                f"{c.seconds:.0f}",
            ]
            for c in cells
        ),
    )
    calibration = table(
        ["predictor", "confidence from", "predictions", "in the labels, or implied by them"],
        (
            [_name(c), f"{band.confidence}", f"{band.claims:,}", f"{band.implied_by_labels:.1%}"]
            for c in cells
            for band in c.calibration
        ),
    )
    return "\n\n".join([heading, scores, outputs, calibration])


def _name(cell: Cell) -> str:
    name = f"{cell.model}, {cell.strategy}"
    return f"{name}, backward" if cell.direction == "backward" else name
