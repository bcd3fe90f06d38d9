"""What names, annotations and Javadoc say of a declaration, as tokens for the model."""

from __future__ import annotations

import re

from tasseo.java.annotations import annotations_of, stated_nullness
from tasseo.java.declarations import formals_of
from tasseo.java.model import Method
from tasseo.java.syntax import text_of

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MARKUP = re.compile(r"\{@\w+|</?\w+>")
_TAG = re.compile(r"@(param|return|throws|exception)\b([^@]*)")
_TELLING = frozenset({"null", "empty", "negative", "positive", "zero"})
# Few of the libraries in training use these, so they are read as the Javadoc that says the same.
_MEANINGS = {True: "may be null", False: "not null", None: ""}


def words_of(name: str) -> list[str]:
    """`maxBufferSize` has three. There is always one."""
    return [word.lower() for word in _WORD.findall(name)] or [name]


def promises(method: Method) -> dict[str, list[str]]:
    """For each parameter's name, and for `return`: what is said of its being null, empty or so."""
    said = dict.fromkeys(("return", *(each.name for each in method.parameters)), "")
    for name, node in zip(said, [method.node, *formals_of(method)], strict=False):
        said[name] = _MEANINGS[stated_nullness(annotations_of(node))]
    thrown = []
    comment = method.node.prev_named_sibling
    javadoc = text_of(comment) if comment and comment.type == "block_comment" else ""
    for tag, text in _TAG.findall(_MARKUP.sub(" ", javadoc)):
        first, *rest = re.findall(r"\w+", text) or [""]
        if tag in ("throws", "exception"):
            thrown += [(name, first) for name in rest]
        elif (name := "return" if tag == "return" else first) in said:
            said[name] += f" {text}"
    return {
        name: [*_phrases(text), *(f"doc throws {what}" for about, what in thrown if about == name)]
        for name, text in said.items()
    }


def _phrases(text: str) -> list[str]:
    words = re.findall(r"[a-z]+", text.lower())
    phrases = (
        words[max(0, place - before) : place + 1]
        for place, word in enumerate(words)
        if word in _TELLING
        for before in range(3)
    )
    return list(dict.fromkeys(f"doc {' '.join(each)}" for each in phrases))
