"""A file's part of a report as a contract sheet: what each class and method promises, in order."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report
from tasseo.render.wording import is_news

_LABELS = {
    "class": "always",
    "object": "always",
    "entry": "requires",
    "exit": "ensures",
    "return": "ensures",
    "throw": "on throw",
    "loop": "always",
    "assert": "asserts",
}
_FINDING_LABELS = {"crash": "crashes", "hang": "hangs", "assert": "fails", "law": "breaks"}
_ORDER = ("class", "object", "entry", "throw", "exit")
_LITERAL = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_PACKAGE = re.compile(rf"{_LITERAL}|(?<![\w$.])((?:[a-z][a-z\d_]*\.)+)(?=[A-Z]\w*[a-z])")


@dataclass
class Row:
    label: str
    text: str
    invariant: Invariant | None = None
    finding: Finding | None = None


@dataclass
class Section:
    """A class or a method, or else a loop, a `return` or an `assert` inside one."""

    heading: str
    line: int
    class_name: str
    is_inner: bool = False
    rows: list[Row] = field(default_factory=list)


def sheets(report: Report, show_all: bool) -> list[tuple[FileReport, list[Section]]]:
    """Each finding goes to its file, which need not have any invariant."""
    files = {file.path: file for file in report.files}
    homes = {point.class_name: file.path for file in report.files for point in file.points}
    found: dict[str, list[Finding]] = {path: [] for path in files}
    for finding in report.findings or ():
        path = finding.path or homes.get(finding.class_name, finding.class_name)
        files.setdefault(path, FileReport(path))
        found.setdefault(path, []).append(finding)
    return [(file, _sections(file, found[path], show_all)) for path, file in files.items()]


def _sections(file: FileReport, findings: list[Finding], show_all: bool) -> list[Section]:
    source = file.source.split("\n") if file.source else []
    outer: dict[tuple[str, str | None], Section] = {}
    inner: dict[tuple[str, str | None], list[Section]] = {}
    for point in sorted(file.points, key=_order):
        key = point.class_name, point.signature or point.method
        if key not in outer:
            line = point.line if point.kind in _ORDER else 0
            outer[key], inner[key] = Section(_heading(point), line, point.class_name), []
        rows = [_row(point, each) for each in point.invariants if show_all or is_news(each)]
        if point.kind in _ORDER:
            outer[key].rows += sorted(rows, key=lambda row: row.label == "throws")
        elif rows:
            is_known = 0 < point.line <= len(source)
            code = source[point.line - 1].strip() if is_known else point.anchor or point.kind
            inner[key].append(Section(code, point.line, point.class_name, True, rows))
    for finding in findings:
        key = _home(finding, list(outer))
        heading = f"{key[0].rpartition('.')[2]}.{key[1]}"
        section = outer.setdefault(key, Section(heading, finding.line or 0, finding.class_name))
        section.rows.append(Row(_FINDING_LABELS[finding.kind], describe(finding), None, finding))

    def first_line(key: tuple[str, str | None]) -> int:
        return outer[key].line or min((each.line for each in inner.get(key, ())), default=0)

    keys = sorted((key for key in outer if outer[key].rows or inner[key]), key=first_line)
    for key in keys:
        _shorten_only_when(outer[key].rows)
    return [section for key in keys for section in (outer[key], *inner.get(key, ()))]


def _order(point: PointReport) -> tuple[int, int]:
    return (_ORDER.index(point.kind), 0) if point.kind in _ORDER else (len(_ORDER), point.line)


def _heading(point: PointReport) -> str:
    if point.method is None:
        return point.header or f"class {point.class_name}"
    return point.header or f"{point.class_name}.{point.signature or point.method}"


def _home(finding: Finding, keys: list[tuple[str, str | None]]) -> tuple[str, str | None]:
    for class_name, signature in keys:
        is_class = f".{finding.class_name}".replace("$", ".").endswith(f".{class_name}")
        name = signature if finding.signature else (signature or "").partition("(")[0]
        if is_class and name == (finding.signature or finding.method):
            return class_name, signature
    return finding.class_name, finding.signature or finding.method


def _row(point: PointReport, invariant: Invariant) -> Row:
    text = shown_text(invariant)
    if invariant.kind == "throws" or (point.kind == "throw" and text.startswith("throws ")):
        return Row("throws", text.removeprefix("throws "), invariant)
    return Row(_LABELS[point.kind], text, invariant)


def _shorten_only_when(rows: list[Row]) -> None:
    """A line that lists the conditions of the lines above it again just says "nothing else"."""
    whens = [r.text.partition(" when ")[2] for r in rows if r.invariant and r.invariant.when]
    told = {each.strip("()") for when in whens for each in when.split(" || ")}
    for row in rows:
        if row.label == "throws" and row.text.startswith("only when "):
            cases = row.text.removeprefix("only when ").split(" || ")
            row.text = "nothing else" if {each.strip("()") for each in cases} == told else row.text


def shown_text(invariant: Invariant) -> str:
    return invariant.display or invariant.text


def describe(finding: Finding) -> str:
    """What goes wrong, in words that follow `crashes`, `hangs`, `fails` or `breaks`."""
    exception = (finding.exception or "").rpartition(".")[2]
    message = _without_packages(finding.message or "")
    what = exception if finding.kind == "crash" and not message.startswith(exception) else ""
    what = f"{what}{': ' * bool(what and message)}{message}" or exception or finding.kind
    where = f" (line {finding.line})" if finding.line else ""
    return f"{what}{f' when {finding.when}' if finding.when else ''}{where}"


def statements(finding: Finding) -> list[str]:
    """The reproducer, without the packages that a reader of this class takes for granted."""
    return [_without_packages(line) for each in finding.reproducer for line in each.split("\n")]


def _without_packages(java: str) -> str:
    return _PACKAGE.sub(lambda match: "" if match[1] else match[0], java)
