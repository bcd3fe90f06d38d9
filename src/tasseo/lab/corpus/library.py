"""Library code for the corpus, labelled by a report that `tasseo mine` made from its own tests."""

from collections import defaultdict
from pathlib import Path

from tasseo.errors import TasseoError
from tasseo.invariants.report import FileReport, PointReport, Report
from tasseo.java.source import read_source
from tasseo.lab.corpus.store import Corpus, LabelledProgram, Labels

# What held over fewer calls says more about the tests than about the method.
MIN_CALLS = 12


def add_library(report_path: Path, name: str, split: str, corpus: Corpus) -> dict[str, int]:
    """Adds the report's files, all to one split. Their paths are taken from the report's folder."""
    report = Report.load(report_path)
    if any(each.evidence != "observed" for _, _, each in report.invariants()):
        raise TasseoError(f"{report_path}: labels must come from `tasseo mine`.")
    done = corpus.ids()
    programs = []
    for file in report.files:
        identity, labels = f"{name}/{file.path}", _trusted_labels(file)
        if identity not in done:
            code = read_source(str(report_path.parent / file.path)).text
            # A file without labels is kept for the sake of those that use its classes.
            failure = None if labels else "its methods were called too seldom"
            programs.append(
                LabelledProgram(
                    identity, identity, split, name, True, code, 1, failure, labels, is_library=True
                )
            )
    if programs:
        corpus.add(programs)
    sizes = [len(each.labels) for each in programs if each.labels]
    return {"files": len(sizes), "points": sum(sizes)}


def _trusted_labels(file: FileReport) -> list[Labels]:
    def samples(point: PointReport) -> int:
        return max((each.samples or 0 for each in point.invariants), default=0)

    calls: dict[tuple[str, str | None], int] = defaultdict(int)
    for point in file.points:
        if point.kind != "loop":
            method = point.class_name, point.signature
            calls[method] = max(calls[method], samples(point))
    return [
        Labels(p.kind, p.line, p.column or 0, 1, samples(p), [each.text for each in p.invariants])
        for p in file.points
        if p.kind != "throw" and calls[p.class_name, p.signature] >= MIN_CALLS
    ]
