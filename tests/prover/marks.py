"""Java with its claims in comments: `//: KIND VERDICT claim`, on the line of the point.

VERDICT is `yes` (proved), `no` (not proved), `overflow`, `given` (proved from a premise) or
`assume`. Several claims on a line are separated by `//:` too.
"""

import tempfile
from pathlib import Path

from tasseo.api.prove import prove
from tasseo.invariants.report import FileReport, Invariant, PointReport, Report
from tasseo.java.points import find_points
from tasseo.java.program import read_unit
from tasseo.java.source import Source


def marked(code, path="T.java"):
    points = find_points(read_unit(Source(path, code)))
    saved, expected = [], []
    for number, line in enumerate(code.split("\n"), 1):
        for mark in line.split("//:")[1:]:
            kind, verdict, text = mark.split(maxsplit=2)
            invariant = Invariant(text.strip(), assume=verdict == "assume" or None)
            if kind != "assert":
                point = next(p for p in points if (p.line, p.kind) == (number, kind))
                saved.append(PointReport.of(point, [invariant]))
            expected.append((number, kind, invariant.text, verdict))
    return Report([FileReport(path, saved)]), expected


def prove_source(code, name, invariants, **options):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(code, "utf-8")
        return prove(Path(folder, name), invariants, **options)


def verdict_of(invariant):
    if invariant.evidence == "proved":
        return "given" if invariant.assumes else "yes"
    return "assume" if invariant.assume else invariant.unless or "no"


def proved(code, **others):
    """Proves the claims marked in T.java and the other files, and checks each verdict."""
    given, expected = Report(), []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"T": code, **others}.items():
            Path(folder, f"{name}.java").write_text(text, "utf-8")
            saved, verdicts = marked(text, f"{name}.java")
            given.files += saved.files
            expected += verdicts
        report = prove(folder, given)
    assert expected
    found = [(p.line, p.kind, each.text, verdict_of(each)) for _, p, each in report.invariants()]
    assert set(found) == set(expected), sorted(set(found) - set(expected))
    assert len(found) == len(expected)
    return report
