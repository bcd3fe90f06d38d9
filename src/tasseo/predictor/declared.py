"""What names, annotations and Javadoc say of a declaration, as tokens for the model."""

from __future__ import annotations

import re

from tree_sitter import Node

from tasseo.java.model import Method
from tasseo.java.syntax import parts_of, text_of

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_MARKUP = re.compile(r"\{@\w+|</?\w+>")
_TAG = re.compile(r"@(param|return|throws|exception)\b([^@]*)")
_TELLING = frozenset({"null", "empty", "negative", "positive", "zero"})
# Few of the libraries in training use these, so they are read as the Javadoc that says the same.
_MEANINGS = {
    "Nullable": "may be null",
    "CheckForNull": "may be null",
    **dict.fromkeys(("NonNull", "Nonnull", "NotNull"), "not null"),
}


def words_of(name: str) -> list[str]:
    """`maxBufferSize` has three. There is always one."""
    return [word.lower() for word in _WORD.findall(name)] or [name]


def annotations_of(declaration: Node) -> list[str]:
    modifiers = (each for each in parts_of(declaration)[:1] if each.type == "modifiers")
    names = (part.child_by_field_name("name") for each in modifiers for part in parts_of(each))
    return [text_of(name).rpartition(".")[2] for name in names if name]


def promises(method: Method) -> dict[str, list[str]]:
    """For each parameter's name, and for `return`: what is said of its being null, empty or so."""
    said = dict.fromkeys(("return", *(each.name for each in method.parameters)), "")
    formals = method.node.child_by_field_name("parameters")
    declared = (
        [each for each in parts_of(formals) if "receiver" not in each.type] if formals else []
    )
    for name, node in zip(said, [method.node, *declared], strict=False):
        said[name] = " ".join(_MEANINGS.get(each, "") for each in annotations_of(node))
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
