"""A comparison as text, as Markdown for a pull request, and as SARIF."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from tasseo.differ.results import Change, Comparison, Place
from tasseo.render.plain import inert
from tasseo.render.sarif import Alert, render_alerts
from tasseo.render.wording import counted

MAX_VALUE_LENGTH = 200
# A longer list says no more to a reader, and JSON has all of it.
MAX_LISTED = 30
_WIDTH = 100

_BOLD, _RED, _GREEN, _DIM = "1", "31", "32", "2"


def _values(change: Change) -> tuple[str, str]:
    """Long values are cut around the first place where they differ."""
    pair = change.before, change.after
    if max(map(len, pair)) <= MAX_VALUE_LENGTH:
        return pair
    common = next((at for at, (a, b) in enumerate(zip(*pair, strict=False)) if a != b), None)
    start = max(0, (min(map(len, pair)) if common is None else common) - MAX_VALUE_LENGTH // 4)
    end = start + MAX_VALUE_LENGTH

    def cut(text: str) -> str:
        return f"{'...' if start else ''}{text[start:end]}{'...' if len(text) > end else ''}"

    return cut(change.before), cut(change.after)


def _sentence(change: Change) -> tuple[str, str]:
    """Such as "was false" and "now true", or "threw X" and "now returns 1"."""
    before, after = _values(change)
    verb, _, rest = before.partition(" ")
    past = {"throws": "threw", "prints": "printed", "returns": "returned", "does": "did"}
    if verb in past:
        if after.partition(" ")[0] not in past:
            after = f"returns {after}"
        return f"{past[verb]} {rest}".strip(), f"now {after}"
    return f"was {before}", f"now {after}"


def _by_place(comparison: Comparison) -> Iterator[tuple[Place, list[Change]]]:
    return ((place, list(some)) for place, some in groupby(comparison.changes, lambda c: c.place))


def _remarks(changes: list[Change]) -> list[tuple[str, str]]:
    """What follows the witnesses of one method, each with its label."""
    others = dict.fromkeys(str(place) for each in changes for place in each.also_runs)
    return [
        *(("no longer proved:", each) for each in changes[0].lost),
        *(("now proved:", each) for each in changes[0].gained),
        *(("also runs the edited", each) for each in others),
    ]


def _lists(comparison: Comparison) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """The titles, and under each the members with what is said of them."""
    lists = {
        "Not checked": list(comparison.unchecked.items()),
        "Proved equivalent": [(each, "") for each in comparison.equivalent],
        "No difference found": [
            (k, f"in {counted(n, 'call')}") for k, n in comparison.alike.items()
        ],
        "Added": [(each, "") for each in comparison.added],
        "Removed": [(each, "") for each in comparison.removed],
    }
    for title, entries in lists.items():
        shown = [(str(place), note) for place, note in entries[:MAX_LISTED]]
        if len(entries) > MAX_LISTED:
            shown.append(("", f"and {len(entries) - MAX_LISTED:,} more"))
        if shown:
            yield title, shown


def _summary(comparison: Comparison) -> str:
    changed = len({each.place for each in comparison.changes})
    if changed:
        return f"Behaviour changed in {counted(changed, 'place')}."
    if not comparison.is_partly_checked:
        return "None of the edited code could be checked."
    if comparison.alike or comparison.unchecked or comparison.added or comparison.removed:
        return "No change in behaviour was found."
    return "Behaviour is unchanged." if comparison.equivalent else "No code has changed."


def render_text(comparison: Comparison, color: bool = False) -> str:
    def painted(text: str, code: str) -> str:
        return f"\x1b[{code}m{inert(text)}\x1b[0m" if color and text else inert(text)

    lines = []
    for place, changes in _by_place(comparison):
        lines.append(f"{painted(str(place), _BOLD)}  {painted(f'{place.path}:{place.line}', _DIM)}")
        for number, change in enumerate(changes):
            if number > 0 and (change.script.setup or changes[number - 1].script.setup):
                lines.append("")
            lines += (f"  {inert(each)}" for each in change.script.setup)
            expression, (was, now) = inert(change.script.expression), _sentence(change)
            if len(expression + was + now) + 8 <= _WIDTH:
                lines.append(f"  {expression}    {painted(was, _RED)}, {painted(now, _GREEN)}")
            else:
                lines += [f"  {expression}", f"      {painted(was, _RED)}"]
                lines.append(f"      {painted(now, _GREEN)}")
        lines += [*(f"  {painted(k, _DIM)} {inert(text)}" for k, text in _remarks(changes)), ""]
    for title, entries in _lists(comparison):
        lines.append(painted(title, _BOLD))
        lines += (f"  {inert(name)}  {painted(note, _DIM)}".rstrip() for name, note in entries)
        lines.append("")
    return "\n".join([*lines, _summary(comparison)]) + "\n"


def _code(text: str) -> str:
    """A span in which nothing is Markdown or HTML."""
    text = inert(text).replace("\n", " ")
    if not text:
        return ""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~@$])", r"\\\1", inert(text).replace("\n", " "))


def render_markdown(comparison: Comparison) -> str:
    lines = [f"## Tasseo: {_summary(comparison)}", ""]
    for place, changes in _by_place(comparison):
        lines += [f"### {_code(str(place))}", "", _code(f"{place.path}:{place.line}"), ""]
        for change in changes:
            was, now = _sentence(change)
            java = [*change.script.setup, f"{change.script.expression};"]
            block = inert("\n".join([*(f"  {each}" for each in java), f"- {was}", f"+ {now}"]))
            fence = "`" * max(3, *(len(each) + 1 for each in re.findall("`+", block + "`")))
            lines += [f"{fence}diff", block, fence, ""]
        if remarks := _remarks(changes):
            lines += [*(f"- {label} {_code(text)}" for label, text in remarks), ""]
    for title, entries in _lists(comparison):
        lines += [f"**{title}**", ""]
        lines += [*(f"- {_code(name)} {_escaped(note)}".rstrip() for name, note in entries), ""]
    return "\n".join(lines)


def render_sarif(comparison: Comparison) -> str:
    alerts = []
    for change in comparison.changes:
        place, (was, now) = change.place, _sentence(change)
        java = " ".join([*change.script.setup, change.script.expression])
        text = f"{place} behaves differently: `{java}` {was}, {now}."
        alerts.append(
            Alert("behaviour-changed", str(place), change.kind, text, place.path, place.line)
        )
    for place, reason in comparison.unchecked.items():
        text = f"{place} was edited and not checked: {reason}."
        alerts.append(Alert("edit-unchecked", str(place), "", text, place.path, place.line))
    return render_alerts(alerts)
