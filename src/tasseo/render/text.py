"""The view for a terminal: the source lines that have invariants, each above its own."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import get_args

from tasseo.invariants.report import Evidence, FileReport, Invariant, PointReport, Report
from tasseo.render.plain import inert
from tasseo.render.wording import counted, is_news, remarks, verdict

# With the gutter, a source line cut to this many characters fits a terminal of 120 columns.
MAX_CODE_WIDTH = 110
# Verdicts line up in a column, which one long claim must not push off the screen.
MAX_CLAIM_WIDTH = 44

_POINT_WIDTH = len("object")
_STYLES = {
    "heading": "1",
    "faint": "2",
    "added": "32",
    "removed": "31",
    "predicted": "33",
    "observed": "36",
    "proved": "32",
    "refuted": "1;31",
    "stated": "35",
}

Paint = Callable[[str, str], str]


def render_text(report: Report, show_all: bool = False, color: bool = False) -> str:
    paint: Paint = _colored if color else lambda text, style: text
    lines = [line for file in report.files for line in _file_lines(file, show_all, paint)]
    return "\n".join([*lines, _summary(report, show_all, paint), ""])


def render_diff(diff: str, color: bool = False) -> str:
    """A unified diff that is safe to show. It keeps CRLF line ends, so that it still applies."""
    lines = []
    for line in diff.split("\n"):
        body = line.removesuffix("\r")
        style = {"+": "added", "-": "removed", "@": "faint"}.get(line[:1])
        shown = _colored(inert(body), style) if color and style else inert(body)
        lines.append(shown + line[len(body) :])
    return "\n".join(lines)


def _colored(text: str, style: str) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def _one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n").replace("\t", " ")


def _file_lines(file: FileReport, show_all: bool, paint: Paint) -> Iterator[str]:
    shown = [
        (point, kept)
        for point in sorted(file.points, key=lambda point: point.line)
        if (kept := [each for each in point.invariants if show_all or is_news(each)])
    ]
    if not shown:
        return
    source = file.source.split("\n") if file.source else []
    digits = len(str(shown[-1][0].line))
    widths = (len(each.text) for _, kept in shown for each in kept)
    width = max((each for each in widths if each <= MAX_CLAIM_WIDTH), default=0)
    gutter = paint(f" {'':{digits}} |", "faint")
    yield paint(_one_line(file.path), "heading")
    for number, group in groupby(shown, key=lambda pair: pair[0].line):
        points = list(group)
        code = _code(source, points[0][0])
        yield f"{paint(f' {number:{digits}} |', 'faint')} {paint(code, 'heading')}"
        for point, invariants in points:
            for index, invariant in enumerate(invariants):
                label = paint(f"{'' if index else point.kind:{_POINT_WIDTH}}", "faint")
                claim, *more = _invariant_lines(invariant, width, paint)
                yield f"{gutter}   {label}  {claim}"
                yield from (f"{gutter}   {'':{_POINT_WIDTH}}    {line}" for line in more)
    yield ""


def _code(source: list[str], point: PointReport) -> str:
    """The point's line, or its name when the report came without its source."""
    if not 0 < point.line <= len(source):
        return _one_line(".".join(filter(None, (point.class_name, point.method))))
    code = source[point.line - 1].strip()
    return _one_line(code if len(code) <= MAX_CODE_WIDTH else f"{code[: MAX_CODE_WIDTH - 3]}...")


def _invariant_lines(invariant: Invariant, width: int, paint: Paint) -> Iterator[str]:
    style = invariant.evidence
    yield f"{_one_line(invariant.text):{width}}  {paint(verdict(invariant), style)}"
    yield from (paint(_one_line(remark), style) for remark in remarks(invariant))


def _summary(report: Report, show_all: bool, paint: Paint) -> str:
    everything = [invariant for _, _, invariant in report.invariants()]
    shown = Counter(each.evidence for each in everything if show_all or is_news(each))
    counts = [paint(f"{shown[each]:,} {each}", each) for each in get_args(Evidence) if shown[each]]
    scope = counted(len(report.files), "file")
    if report.runs is not None:
        failed = sum(run.failure is not None for run in report.runs)
        scope += f", from {counted(len(report.runs), 'run')}"
        scope += f" ({failed:,} failed)" if failed else ""
    if counts:
        summary = f"{counted(shown.total(), 'invariant')} in {scope}: {', '.join(counts)}."
    else:
        summary = f"No invariants to show in {scope}."
    if unchecked := sum(each.unchecked is not None for each in everything):
        summary += f" {unchecked:,} not checked."
    if outgrown := sum(len(p.invariants) for file in report.outgrown or () for p in file.points):
        summary += f" {outgrown:,} that only described earlier runs broke (--strict shows them)."
    if gone := sum(len(file.points) for file in report.gone or ()):
        summary += f" {counted(gone, 'saved point')} not found."
    if hidden := len(everything) - shown.total():
        summary += paint(f" {counted(hidden, 'routine one')} hidden (--all shows them).", "faint")
    return summary
