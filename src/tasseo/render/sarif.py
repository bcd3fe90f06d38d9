"""The report as SARIF 2.1.0, which code-scanning services and editors read."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tasseo.invariants.report import Evidence, FileReport, Finding, Invariant, PointReport, Report
from tasseo.render.plain import inert
from tasseo.render.sheet import VERBS, describe, path_of, shown_text
from tasseo.render.wording import PLACES, is_news, mishaps, remarks, verdict

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# One rule for each evidence: the kind of its results, and what it means.
_RULES: dict[Evidence, tuple[str, str]] = {
    "refuted": ("fail", "A run broke this invariant."),
    "proved": ("pass", "This invariant holds on every execution."),
    "observed": ("pass", "This invariant held on every run."),
    "predicted": ("informational", "A model expects this invariant to hold."),
    "stated": ("open", "This invariant was given, and nothing is known of it."),
}
_FINDINGS = {
    "crash": "A legal use ends in an exception that the code did not mean to throw.",
    "hang": "A legal use does not end.",
    "assert": "A legal use fails an assertion or a stated contract.",
    "law": "A law of equals, hashCode or compareTo is broken.",
}


def render_sarif(report: Report, show_all: bool = False) -> str:
    rules = [
        {
            "id": _rule_id(evidence),
            "name": f"{evidence.title()}Invariant",
            "shortDescription": {"text": f"{evidence.title()} invariant"},
            "fullDescription": {"text": meaning},
            "help": {"text": meaning},
            "defaultConfiguration": {"level": _level(evidence)},
        }
        for evidence, (_, meaning) in _RULES.items()
    ]
    rules += [
        {
            "id": f"finding-{kind}",
            "name": kind.title(),
            "shortDescription": {"text": meaning},
            "fullDescription": {"text": f"{meaning} The result has the calls that show it."},
            "help": {"text": f"{meaning} Run the statements in the result to see it happen."},
            "defaultConfiguration": {"level": "error"},
        }
        for kind, meaning in _FINDINGS.items()
    ]
    results = [_finding(each, report) for each in report.findings or ()]
    results += [result for file in report.files for result in _results(file, show_all)]
    failures = [{"level": "warning", "message": _message(text)} for text in mishaps(report)]
    driver = {"name": "Tasseo", "semanticVersion": metadata.version("tasseo"), "rules": rules}
    run = {
        "tool": {"driver": driver},
        "invocations": [
            {"executionSuccessful": not report.problems, "toolExecutionNotifications": failures}
        ],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule_id(evidence: Evidence) -> str:
    return f"invariant-{evidence}"


def _level(evidence: Evidence) -> str:
    return "error" if evidence == "refuted" else "none"


def _results(file: FileReport, show_all: bool) -> Iterator[dict[str, Any]]:
    artifact = _artifact(file.path)
    seen: Counter[object] = Counter()
    for point in file.points:
        # No line goes into a fingerprint, so that a result is the same one after lines have moved.
        place = (point.class_name, point.signature or point.method, point.kind, point.anchor)
        seen[place] += 1
        for invariant in point.invariants:
            if show_all or is_news(invariant):
                identity = json.dumps([artifact["uri"], *place, seen[place], invariant.text])
                yield _result(artifact, point, invariant, identity)


def _artifact(path: str) -> dict[str, str]:
    """Relative to the working directory where possible, so that it is alike on every machine."""
    absolute = Path(os.path.abspath(path))  # noqa: PTH100, which would follow links
    if not absolute.is_relative_to(Path.cwd()):
        return {"uri": absolute.as_uri()}
    relative = absolute.relative_to(Path.cwd()).as_posix()
    return {"uri": quote(os.fsencode(relative)), "uriBaseId": "%SRCROOT%"}


def _result(
    artifact: dict[str, str], point: PointReport, invariant: Invariant, identity: str
) -> dict[str, Any]:
    name = ".".join(filter(None, (point.class_name, point.method)))
    evidence = "; ".join([verdict(invariant), *remarks(invariant)])
    region = {"startLine": max(point.line, 1), "startColumn": max(point.column or 1, 1)}
    region = {"startLine": invariant.line} if invariant.line else region
    facts = ("text", "kind", "java", "evidence", "confidence", "samples", "counterexample")
    return {
        "ruleId": _rule_id(invariant.evidence),
        "ruleIndex": list(_RULES).index(invariant.evidence),
        "kind": _RULES[invariant.evidence][0],
        "level": _level(invariant.evidence),
        "message": _message(f"`{shown_text(invariant)}` {PLACES[point.kind]} {name}: {evidence}."),
        "locations": [
            {
                "physicalLocation": {"artifactLocation": artifact, "region": region},
                "logicalLocations": [
                    {"fullyQualifiedName": name, "kind": "function" if point.method else "type"}
                ],
            }
        ],
        "partialFingerprints": {"invariant/v1": hashlib.sha256(identity.encode()).hexdigest()[:32]},
        "properties": {
            "point": point.kind,
            **{fact: value for fact in facts if (value := getattr(invariant, fact)) is not None},
        },
    }


def _finding(finding: Finding, report: Report) -> dict[str, Any]:
    name = f"{finding.class_name}.{finding.method}"
    location: dict[str, Any] = {
        "logicalLocations": [{"fullyQualifiedName": name, "kind": "function"}]
    }
    if path := path_of(finding, report):
        region = {"startLine": max(finding.line or 1, 1)}
        location["physicalLocation"] = {"artifactLocation": _artifact(path), "region": region}
    identity = json.dumps([name, finding.signature, finding.kind, finding.exception])
    steps = " ".join(finding.reproducer)
    return {
        "ruleId": f"finding-{finding.kind}",
        "ruleIndex": len(_RULES) + list(_FINDINGS).index(finding.kind),
        "kind": "fail",
        "level": "error",
        "message": _message(
            f"{name} {VERBS[finding.kind]}: {describe(finding)}. To see it: `{steps}`"
        ),
        "locations": [location],
        "partialFingerprints": {"finding/v1": hashlib.sha256(identity.encode()).hexdigest()[:32]},
        "properties": {"exception": finding.exception, "reproducer": finding.reproducer},
    }


def _message(text: str) -> dict[str, str]:
    """In a message, `{0}` would be a placeholder and `[a](b)` a link."""
    return {"text": inert(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")}
