"""A declaration's Javadoc as plain text, tag by tag."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass, field

from tree_sitter import Node

from tasseo.java.syntax import text_of

_MARGIN = re.compile(r"^[ \t]*(?:/\*\*|///|\*+(?!/))|\*+/\s*\Z", re.MULTILINE)
_EXAMPLE = re.compile(r"<pre>.*?</pre>|```.*?```", re.DOTALL | re.IGNORECASE)
_INLINE = re.compile(r"\{@(\w+)\s*([^{}]*)\}|`([^`]*)`|</?[A-Za-z][^<>]*>")
# By the rules a tag starts its line, but a comment of one line often has several.
_TAG = re.compile(r"(?<!\S)@([a-z]\w*)")


@dataclass(frozen=True)
class Javadoc:
    """Markup and examples are left out, and white space is single."""

    description: str = ""
    parameters: dict[str, str] = field(default_factory=dict)  # by name
    result: str = ""
    throws: tuple[tuple[str, str], ...] = ()  # each exception's simple name, and when


def javadoc_of(declaration: Node) -> Javadoc:
    description, *tags = _TAG.split(_plain(_MARGIN.sub("", _comment_before(declaration))))
    parameters, result, throws = {}, "", []
    for tag, text in zip(tags[::2], map(str.strip, tags[1::2]), strict=True):
        first, _, rest = text.partition(" ")
        if tag == "param":
            parameters[first] = rest
        elif tag == "return":
            result = text
        elif tag in ("throws", "exception"):
            throws.append((first.rpartition(".")[2], rest))
    return Javadoc(description.strip(), parameters, result, tuple(throws))


def _comment_before(declaration: Node) -> str:
    """The nearest `/** */`, or run of `///` lines, among the comments before it."""
    lines: list[str] = []
    comment = declaration.prev_sibling
    while comment is not None and comment.is_extra:
        text = text_of(comment)
        if text.startswith("///"):
            lines.insert(0, text)
        elif lines or text.startswith("/**"):
            return "\n".join(lines) or text
        comment = comment.prev_sibling
    return "\n".join(lines)


def _plain(text: str) -> str:
    def inline(found: re.Match[str]) -> str:
        return (found[2] or found[3] or "") if found[1] or found[3] else " "

    return " ".join(html.unescape(_INLINE.sub(inline, _EXAMPLE.sub(" ", text))).split())
