"""The report as one page that needs no other file and no network.

The page holds the report as data, and its script lays out a bounded part of it, which keeps it
quick however many files there are. That script sets users' text only as text, never as markup.
"""

import base64
import hashlib
import json
from collections.abc import Mapping
from importlib import resources
from typing import Any

import jinja2

from tasseo.invariants.report import FileReport, Report
from tasseo.render.plain import inert
from tasseo.render.sheet import Row, Section, sheets, statements
from tasseo.render.wording import (
    PRIVACY,
    is_news,
    mishaps,
    remarks,
    standing,
    trusts_privacy,
    verdict,
)

_KIND_NAMES = {
    "throws": "exception",
    "orig": "old value",
    "null": "null, zero or empty",
    "one_val": "one object",
    "comp": "comparison",
    "val_set": "set of values",
    "arith": "linear equation",
    "pow": "power of two",
    "div": "divisibility",
    "sqr": "square",
    "elt_comp": "bound on elements",
    "elt_val_set": "set of elements",
    "pairwise": "order of elements",
    "member": "membership",
    "sub": "subset or subsequence",
    "seqseq": "two sequences",
    "reverse": "reversal",
    "agg_check": "size or aggregate",
    "cond": "implication",
}
_DIFF_LISTS = {
    "unchecked": "Not checked",
    "removed": "Removed",
    "added": "Added",
    "alike": "Edited, with no difference found",
    "equivalent": "Edited, and proved to behave as before",
}


def render_html(report: Report, show_all: bool = False) -> str:
    invariants = [invariant for _, _, invariant in report.invariants()]
    present = {invariant.kind for invariant in invariants}
    data = json.dumps([_file(*each) for each in sheets(report, True)], separators=(",", ":"))
    script = _resource("page.js")
    return _page(
        "page.html",
        script=script,
        script_hash=_digest(script),
        data=data.replace("<", "\\u003c"),  # so that nothing in it can end its element
        kinds={kind: name for kind, name in _KIND_NAMES.items() if kind in present},
        warnings=list(map(inert, mishaps(report))),
        footnote=PRIVACY if any(map(trusts_privacy, invariants)) else "",
        has_searched=report.findings is not None,
        show_all=show_all,
    )


def render_diff_html(comparison: Mapping[str, Any]) -> str:
    """The page for what `diff` prints as JSON. It needs no script."""
    others = [(title, comparison.get(key)) for key, title in _DIFF_LISTS.items()]
    return _page("diff.html", changes=comparison["changes"], others=others)


def _resource(name: str) -> str:
    return (resources.files(__name__) / name).read_text("utf-8")


def _page(template: str, **values: Any) -> str:
    style = _resource("page.css")
    environment = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    environment.filters["inert"] = inert
    page = environment.from_string(_resource(template))
    return page.render(style=style, style_hash=_digest(style), **values)


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _file(file: FileReport, sections: list[Section]) -> dict[str, Any]:
    parts = [
        {
            "heading": inert(each.heading),
            "line": each.line,
            "class": inert(each.class_name),
            "isInner": each.is_inner,
            "rows": list(map(_row, each.rows)),
        }
        for each in sections
    ]
    return {"path": inert(file.path), "source": inert(file.source or ""), "sections": parts}


def _row(row: Row) -> dict[str, Any]:
    fields: dict[str, Any] = {"label": row.label, "line": row.line}
    if row.finding is not None:
        fields |= {"evidence": "finding", "steps": list(map(inert, statements(row.finding)))}
    elif (invariant := row.invariant) is not None:
        is_guess = invariant.evidence == "predicted" and not invariant.unless
        fields |= {
            "claim": inert(invariant.text) if invariant.text != row.text else "",
            "kind": invariant.kind,
            "evidence": standing(invariant),
            "verdict": verdict(invariant),
            "confidence": invariant.confidence if is_guess else None,
            "remarks": list(map(inert, remarks(invariant))),
            "routine": not is_news(invariant),
        }
    return {"text": inert(row.text), **{name: value for name, value in fields.items() if value}}
