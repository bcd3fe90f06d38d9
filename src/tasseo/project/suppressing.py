"""Applying the suppressions of `tasseo.toml` to a report."""

from dataclasses import replace

from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report
from tasseo.project.settings import Settings


def unsuppressed(findings: list[Finding], settings: Settings) -> list[Finding]:
    return [
        each
        for each in findings
        if not settings.suppresses(
            each.class_name, each.signature or each.method, each.kind, each.exception or ""
        )
    ]


def suppress(report: Report, settings: Settings) -> None:
    """A finding is dropped. An invariant becomes routine, or if it is refuted, outgrown."""
    if not settings.suppressions:
        return
    if report.findings:
        report.findings = unsuppressed(report.findings, settings)

    def is_covered(point: PointReport, invariant: Invariant) -> bool:
        texts = filter(None, (invariant.text, invariant.display))
        method = point.signature or point.method
        return any(settings.suppresses(point.class_name, method, "invariant", t) for t in texts)

    for file in report.files:
        for point in file.points:
            covered = [each for each in point.invariants if is_covered(point, each)]
            for each in covered:
                each.routine = True
            if refuted := [each for each in covered if each.evidence == "refuted"]:
                point.invariants = [each for each in point.invariants if each not in refuted]
                aside = FileReport(file.path, [replace(point, invariants=refuted)])
                report.outgrown = [*(report.outgrown or ()), aside]
