"""The report as SARIF 2.1.0, which code-scanning services and editors read."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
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
# What each rule of `diff` means, and its level.
_ALERTS = {
    "behaviour-changed": ("The same calls do something else than in the old version.", "warning"),
    "edit-unchecked": ("The calls that were tried did not cover this edit.", "note"),
}


class Alert(NamedTuple):
    """A result of `diff`. Its `subject` and `aspect` tell it from the others in any version."""

    rule: str
    subject: str
    aspect: str
    text: str
    path: str
    line: int


def render_sarif(report: Report, show_all: bool = False) -> str:
    rules = [
        _rule(_rule_id(evidence), f"{evidence.title()} invariant", meaning, _level(evidence))
        for evidence, (_, meaning) in _RULES.items()
    ]
    advice = "Run the statements in the result to see it happen."
    rules += [
        _rule(f"finding-{kind}", kind.title(), f"{meaning} {advice}", "error")
        for kind, meaning in _FINDINGS.items()
    ]
    results = [_finding(each, report) for each in report.findings or ()]
    results += [result for file in report.files for result in _results(file, show_all)]
    return _log(rules, results, mishaps(report), not report.problems)


def render_alerts(alerts: Iterable[Alert]) -> str:
    rules = [_rule(key, key.replace("-", " ").capitalize(), *rest) for key, rest in _ALERTS.items()]
    return _log(rules, list(map(_alert, alerts)), [], True)


def _rule(key: str, title: str, meaning: str, level: str) -> dict[str, Any]:
    return {
        "id": key,
        "name": title.title().replace(" ", ""),
        "shortDescription": {"text": title},
        "fullDescription": {"text": meaning},
        "help": {"text": meaning},
        "defaultConfiguration": {"level": level},
    }


def _log(
    rules: list[dict[str, Any]], results: list[dict[str, Any]], warnings: list[str], is_whole: bool
) -> str:
    failures = [{"level": "warning", "message": _message(text)} for text in warnings]
    driver = {"name": "Tasseo", "semanticVersion": metadata.version("tasseo"), "rules": rules}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": is_whole, "toolExecutionNotifications": failures}],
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
        "partialFingerprints": {"invariant/v1": _fingerprint(identity)},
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
        "partialFingerprints": {"finding/v1": _fingerprint(identity)},
        "properties": {"exception": finding.exception, "reproducer": finding.reproducer},
    }


def _alert(alert: Alert) -> dict[str, Any]:
    place = {"artifactLocation": _artifact(alert.path), "region": {"startLine": alert.line}}
    identity = json.dumps([alert.rule, alert.subject, alert.aspect])
    return {
        "ruleId": alert.rule,
        "ruleIndex": list(_ALERTS).index(alert.rule),
        "level": _ALERTS[alert.rule][1],
        "message": _message(alert.text),
        "locations": [
            {"physicalLocation": place, "logicalLocations": [{"fullyQualifiedName": alert.subject}]}
        ],
        "partialFingerprints": {"change/v1": _fingerprint(identity)},
    }


def _fingerprint(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:32]


def _message(text: str) -> dict[str, str]:
    """In a message, `{0}` would be a placeholder and `[a](b)` a link."""
    return {"text": inert(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")}
