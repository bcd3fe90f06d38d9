"""A file's part of a report as a contract sheet: what each class and method promises, in order."""

from __future__ import annotations

from dataclasses import dataclass, field

from tasseo.invariants.display import without_packages
from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report
from tasseo.java.points import PointKind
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
VERBS = {"crash": "crashes", "hang": "hangs", "assert": "fails", "law": "breaks"}
_ORDER = ("class", "object", "entry", "throw", "exit")


@dataclass
class Row:
    label: str
    text: str
    invariant: Invariant | None = None
    finding: Finding | None = None
    line: int = 0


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
    found: dict[str, list[Finding]] = {path: [] for path in files}
    for finding in report.findings or ():
        path = path_of(finding, report) or finding.class_name
        files.setdefault(path, FileReport(path))
        found.setdefault(path, []).append(finding)
    return [(file, _sections(file, found[path], show_all)) for path, file in files.items()]


def path_of(finding: Finding, report: Report) -> str | None:
    homes = (f.path for f in report.files for p in f.points if _is_in(finding, p.class_name))
    return finding.path or next(homes, None)


def _is_in(finding: Finding, class_name: str) -> bool:
    return f".{finding.class_name}".replace("$", ".").endswith(f".{class_name}")


def _sections(file: FileReport, findings: list[Finding], show_all: bool) -> list[Section]:
    source = file.source.split("\n") if file.source else []
    outer: dict[tuple[str, str | None], Section] = {}
    inner: dict[tuple[str, str | None], list[Section]] = {}
    for point in sorted(file.points, key=_order):
        key = point.class_name, point.signature or point.method
        if key not in outer:
            line = point.line if point.kind in _ORDER else 0
            outer[key], inner[key] = Section(_heading(point), line, point.class_name), []
        rows = [
            row_of(point.kind, point.line, each)
            for each in point.invariants
            if show_all or is_news(each)
        ]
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
        text = describe(finding) + (f" (line {finding.line})" if finding.line else "")
        section.rows.append(Row(VERBS[finding.kind], text, None, finding, finding.line or 0))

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
        name = signature if finding.signature else (signature or "").partition("(")[0]
        if _is_in(finding, class_name) and name == (finding.signature or finding.method):
            return class_name, signature
    return finding.class_name, finding.signature or finding.method


def row_of(kind: PointKind, line: int, invariant: Invariant) -> Row:
    text = shown_text(invariant)
    label = _LABELS[kind]
    if invariant.kind == "throws" or (kind == "throw" and text.startswith("throws ")):
        label, text = "throws", text.removeprefix("throws ")
    return Row(label, text, invariant, line=invariant.line or line)


def _shorten_only_when(rows: list[Row]) -> None:
    """A line that lists the conditions of the lines above it again just says "nothing else"."""
    whens = [r.text.partition(" when ")[2] for r in rows if _is_shown_contract(r.invariant)]
    told = {each.strip("()") for when in whens for each in when.split(" || ")}
    for row in rows:
        if row.label == "throws" and row.text.startswith("only when "):
            cases = row.text.removeprefix("only when ").split(" || ")
            row.text = "nothing else" if {each.strip("()") for each in cases} == told else row.text


def _is_shown_contract(invariant: Invariant | None) -> bool:
    return invariant is not None and invariant.kind == "throws" and is_news(invariant)


def shown_text(invariant: Invariant) -> str:
    return invariant.display or invariant.text


def describe(finding: Finding) -> str:
    """What goes wrong, in words that follow `crashes`, `hangs`, `fails` or `breaks`."""
    exception = (finding.exception or "").rpartition(".")[2]
    message = without_packages(finding.message or "")
    what = exception if finding.kind == "crash" and not message.startswith(exception) else ""
    what = ": ".join(filter(None, (what, message))) or exception or finding.kind
    return f"{what} when {finding.when}" if finding.when else what


def statements(finding: Finding) -> list[str]:
    """The reproducer, without the packages that a reader of this class takes for granted."""
    return [without_packages(line) for each in finding.reproducer for line in each.split("\n")]
