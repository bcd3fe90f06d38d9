"""Contracts as Javadoc: the `@throws` lines that are missing, and a few short sentences.

Each added line ends in an HTML comment, which readers of the pages do not see, and by which a later
run finds the line again. What a person wrote is never changed, and never said a second time.
"""

from __future__ import annotations

import html
import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from tasseo.invariants.goals import Goal
from tasseo.java import platform
from tasseo.java.declarations import Unit
from tasseo.java.javadoc import javadoc_of
from tasseo.java.members import overridden
from tasseo.java.model import Class, Method
from tasseo.java.points import Point, shows_class
from tasseo.java.recovery import parse_leniently
from tasseo.java.source import Source
from tasseo.java.syntax import descendants, text_of
from tasseo.render.annotation.draft import Draft
from tasseo.render.annotation.sentences import condition_of, sentence_of
from tasseo.render.plain import inert
from tasseo.runtime.splicing import Edit

# More would bury what the author wrote.
MAX_SENTENCES = 3

# The note says how the comment's own lines were laid out, if they had to be split.
_MARKED = re.compile(r"\n[^\n]*<!-- tasseo(?: \((one line|closed)\))? -->[ \t]*(?=\n|\Z)")
_MARK = "<!-- tasseo -->"
_TAG_LINE = re.compile(r"[ \t]*(?:/\*\*|///|\*)?[ \t]*@[a-z]")


def write_javadoc(draft: Draft, goals: dict[Point, list[Goal]]) -> None:
    by_subject: dict[Method | Class, list[Goal]] = defaultdict(list)
    for point, found in goals.items():
        is_shown = point.method is None or shows_class(point.method)
        if is_shown and point.kind in ("class", "object", "entry", "exit"):
            by_subject[point.method or point.owner] += found
    for subject, found in by_subject.items():
        sentences, tags = _sentences(subject, found), _tags(subject, found, draft.unit)
        if not (sentences or tags) or (isinstance(subject, Class) and subject.is_implicit):
            continue
        is_overriding = isinstance(subject, Method) and _overrides(subject)
        edit = _edit(draft, subject.node, list(sentences), list(tags), is_overriding)
        if edit is not None:
            stated = (goal for goals in (*sentences.values(), *tags.values()) for goal in goals)
            draft.splice(edit, [goal.invariant for goal in stated])


def _overrides(method: Method) -> bool:
    return bool(overridden(method)) or "@Override" in text_of(method.node.children[0])


def _sentences(subject: Method | Class, goals: list[Goal]) -> dict[str, list[Goal]]:
    written = javadoc_of(subject.node)
    tells_result = bool(written.result) or re.search(r"\b[Rr]eturns?\b", written.description)
    found: dict[str, list[Goal]] = {}
    for goal in (g for g in goals if g.invariant.kind != "throws" and g.point.kind != "entry"):
        sentence = sentence_of(goal)
        is_told = sentence and tells_result and re.search(r"\b[Rr]eturns\b", sentence)
        if sentence and not is_told and len(found) < MAX_SENTENCES:
            found[_as_javadoc(sentence)] = [goal]
    return found


def _tags(subject: Method | Class, goals: list[Goal], unit: Unit) -> dict[str, list[Goal]]:
    if isinstance(subject, Class):
        return {}
    sources = [subject, *(each for each in overridden(subject) if not each.owner.is_library)]
    documented = {name for each in sources for name, _ in javadoc_of(each.node).throws}
    by_exception: dict[str, list[Goal]] = defaultdict(list)
    for goal in (each for each in goals if each.invariant.kind == "throws"):
        name = goal.invariant.exception or ""
        if name.rpartition(".")[2] not in documented:
            by_exception[_resolvable(name, unit)].append(goal)
    return {
        _as_javadoc(f"@throws {name} {', or '.join(map(condition_of, found))}"): found
        for name, found in by_exception.items()
    }


def _resolvable(exception: str, unit: Unit) -> str:
    """Its name as the javadoc tool can find it, although the file may not import it."""
    known = [] if exception in unit.imports else platform.named(exception)
    is_plain = not known or known[0].package in ("java.lang", *unit.wildcards)
    return exception if is_plain else known[0].qualified_name


def _as_javadoc(sentence: str) -> str:
    """Code stands between NULs in a sentence. `{@code}` cannot hold every text."""

    def code(match: re.Match[str]) -> str:
        text = inert(match[1]).replace("\n", " ")
        if not re.search(r"[{}@\\]|\*/|<!--", text):
            return f"{{@code {text}}}"
        escaped = re.sub(r"[{}@\\/]", lambda each: f"&#{ord(each[0])};", html.escape(text, False))
        return f"<code>{escaped}</code>"

    return re.sub("\0([^\0]*)\0", code, sentence)


def _edit(
    draft: Draft, node: Node, sentences: list[str], tags: list[str], is_overriding: bool
) -> Edit | None:
    """None for a declaration that shares its line with other code."""
    comments = _doc_comments(node)
    start = (comments[0] if comments else node).start_byte
    margin = draft.code[draft.code.rfind(b"\n", 0, start) + 1 : start].decode()
    if margin.strip():
        return None
    if not comments:
        if is_overriding:
            sentences = ["{@inheritDoc}", *sentences]
        added = "".join(f"\n{margin} * {line} {_MARK}" for line in (*sentences, *tags))
        return Edit(start, start, f"/**{added}\n{margin} */\n{margin}")
    text, note = draft.code[start : comments[-1].end_byte].decode(), ""
    is_markdown = text.startswith("///")
    prefix = f"{margin}///" if is_markdown else f"{margin} *"
    body, closer = (text, "") if is_markdown else (text[:-2].rstrip(), f"\n{margin} */")
    if not is_markdown and "\n" in text[len(body) :]:
        closer = text[text.rindex("\n") :]
        body = text.removesuffix(closer)
    elif not is_markdown:
        note = " (closed)" if "\n" in body else " (one line)"
        body = body if "\n" in body else f"/**\n{prefix}{body[3:]}"
    lines = body.split("\n")
    first_tag = next((n for n, line in enumerate(lines) if _TAG_LINE.match(line)), len(lines))
    while first_tag > 1 and not lines[first_tag - 1].strip(" \t*/"):
        first_tag -= 1
    if sentences and javadoc_of(node).description and not is_markdown:
        sentences[0] = f"<p>{sentences[0]}"

    marked = [f"{prefix} {line} {_MARK}" for line in (*sentences, *tags)]
    marked[-1] = f"{marked[-1].removesuffix(' -->')}{note} -->"
    at = max(first_tag, 1)
    lines = [*lines[:at], *marked[: len(sentences)], *lines[at:], *marked[len(sentences) :]]
    return Edit(start, comments[-1].end_byte, "\n".join(lines) + closer)


def _doc_comments(node: Node) -> list[Node]:
    """The `/** */` before a declaration, or its run of `///` lines."""
    found: list[Node] = []
    comment = node.prev_sibling
    while comment is not None and comment.is_extra:
        text = text_of(comment)
        if text.startswith("///"):
            found.insert(0, comment)
        elif found or (text.startswith("/**") and text != "/**/"):
            return found or [comment]
        comment = comment.prev_sibling
    return found


def javadoc_removal(source: Source) -> list[Edit]:
    """The edits that take out the marked lines, and each comment that holds nothing else."""
    if "<!-- tasseo" not in source.text:
        return []
    code = source.text.encode(errors="replace")
    comments = (node for node in descendants(parse_leniently(code)[0]) if node.is_extra)
    return [edit for comment in comments for edit in _restored(comment, code)]


def _restored(comment: Node, code: bytes) -> Iterator[Edit]:
    start, end, text = comment.start_byte, comment.end_byte, text_of(comment)
    line_start = code.rfind(b"\n", 0, start)
    if text.startswith("///") and _MARKED.fullmatch(code[line_start:end].decode(errors="replace")):
        yield Edit(line_start, end, "")
    if not text.startswith("/**") or not (notes := _MARKED.findall(text)):
        return
    rest = _MARKED.sub("", text)
    if re.fullmatch(r"/\*\*\s*\*/", rest) and not any(notes):
        is_alone = not code[line_start + 1 : start].strip() and code[end : end + 1] == b"\n"
        yield Edit(line_start + 1, end + 1, "") if is_alone else Edit(start, end, "")
        return
    if any(notes):
        rest = re.sub(r"\s*\*/\Z", " */", rest)
    if "one line" in notes and rest.count("\n") == 1:
        rest = re.sub(r"\n[ \t]*\*", "", rest)
    yield Edit(start, end, rest)
