"""The view for a terminal: each class and method above what it promises."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from tasseo.invariants.report import FileReport, Report
from tasseo.invariants.user_java import LITERAL
from tasseo.render.plain import inert
from tasseo.render.sheet import Row, Section, sheets, statements
from tasseo.render.wording import (
    PRIVACY,
    counted,
    is_news,
    remarks,
    standing,
    trusts_privacy,
    verdict,
)

# With the gutter, a source line cut to this many characters fits a terminal of 120 columns.
MAX_CODE_WIDTH = 110
# Verdicts line up in a column, so a longer claim is wrapped.
MAX_CLAIM_WIDTH = 78

# A literal, or else the space at which a claim may be wrapped.
_BREAK = re.compile(rf"{LITERAL}|( )(?=(?:&&|\|\||<?==>|[:?]|==|when) )")

_LOOSEST_LAST = ("when", "==", "&&", "||", "?", ":", "==>", "<==>")
_LABEL_WIDTH = len("requires")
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
    lines = [line for sheet in sheets(report, show_all) for line in _file_lines(*sheet, paint)]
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


def _file_lines(file: FileReport, sections: list[Section], paint: Paint) -> Iterator[str]:
    if not sections:
        return
    digits = len(str(max(section.line for section in sections)))
    rows = [(row, 2 * each.is_inner) for each in sections for row in each.rows if row.invariant]
    wrapped = ((_wrapped(row.text), indent) for row, indent in rows)
    widths = (len(lines[-1]) + indent + 2 * bool(lines[1:]) for lines, indent in wrapped)
    width = max((each for each in widths if each <= MAX_CLAIM_WIDTH + 2), default=0)
    yield paint(_one_line(file.path), "heading")
    for section in sections:
        heading, indent = _one_line(section.heading), "  " * section.is_inner
        if len(heading) > MAX_CODE_WIDTH:
            heading = f"{heading[: MAX_CODE_WIDTH - 3]}..."
        number = paint(f" {section.line or '':>{digits}}", "faint")
        yield f"{number}  {indent}{heading if indent else paint(heading, 'heading')}"
        margin = f" {'':{digits}}    {indent}"
        for row in section.rows:
            label = paint(f"{row.label:{_LABEL_WIDTH}}", "refuted" if row.finding else "faint")
            first, *more = _row_lines(row, max(0, width - len(indent)), paint)
            yield f"{margin}{label}  {first}"
            yield from (f"{margin}{'':{_LABEL_WIDTH}}    {line}" for line in more)
    yield ""


def _row_lines(row: Row, width: int, paint: Paint) -> Iterator[str]:
    if row.finding is not None:
        yield paint(_one_line(row.text), "refuted")
        yield from map(_one_line, statements(row.finding))
    elif (invariant := row.invariant) is not None:
        style = standing(invariant)
        *start, last = _wrapped(row.text)
        yield from start
        yield f"{last:{width - 2 * bool(start)}}  {paint(verdict(invariant), style)}"
        yield from (paint(_one_line(remark), style) for remark in remarks(invariant))


def _wrapped(claim: str) -> list[str]:
    """Each line ends before the operator that is least deep in parentheses, and the last such."""
    claim = _one_line(claim)
    spaces = [match.start() for match in _BREAK.finditer(claim) if match[1]]
    fitting = [each for each in spaces if MAX_CLAIM_WIDTH // 5 < each <= MAX_CLAIM_WIDTH]
    if len(claim) <= MAX_CLAIM_WIDTH or not fitting:
        return [claim]

    def looseness(at: int) -> tuple[int, int, int]:
        operator = claim[at + 1 :].partition(" ")[0]
        return claim.count(")", 0, at) - claim.count("(", 0, at), _LOOSEST_LAST.index(operator), at

    at = max(fitting, key=looseness)
    return [claim[:at], *_wrapped(claim[at + 1 :])]


def _summary(report: Report, show_all: bool, paint: Paint) -> str:
    everything = [invariant for _, _, invariant in report.invariants()]
    kept = [each for each in everything if show_all or is_news(each)]
    shown = Counter(map(standing, kept))
    provisos = sum(standing(each) != each.evidence for each in kept)
    notes = {"proved": f" ({provisos:,} with a proviso)"} if provisos else {}
    order = [e for e in ("refuted", "proved", "observed", "predicted", "stated") if shown[e]]
    counts = [paint(f"{shown[each]:,} {each}{notes.get(each, '')}", each) for each in order]
    scope = counted(len(report.files), "file")
    if report.runs is not None:
        failed = sum(run.failure is not None for run in report.runs)
        scope += f", from {counted(len(report.runs), 'run')}"
        scope += f" ({failed:,} failed)" if failed else ""
    if counts:
        summary = f"{counted(shown.total(), 'invariant')} in {scope}: {', '.join(counts)}."
    else:
        summary = f"No invariants to show in {scope}."
    if report.findings is not None:
        found = f"{counted(len(report.findings), 'finding')}."
        summary += f" {paint(found, 'refuted') if report.findings else 'No findings.'}"
    if unchecked := sum(each.unchecked is not None for each in everything):
        summary += f" {unchecked:,} not checked."
    if outgrown := sum(len(p.invariants) for file in report.outgrown or () for p in file.points):
        summary += f" {outgrown:,} that only described earlier runs broke (--strict shows them)."
    if gone := sum(len(file.points) for file in report.gone or ()):
        summary += f" {counted(gone, 'saved point')} not found."
    if hidden := len(everything) - shown.total():
        summary += paint(f" {hidden:,} more hidden (--all shows them).", "faint")
    if any(map(trusts_privacy, kept)):
        summary += paint(f"\n{PRIVACY}", "faint")
    return summary
