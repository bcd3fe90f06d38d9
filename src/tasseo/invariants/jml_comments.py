"""The clauses in a file's JML comments, by the declaration or statement that each belongs to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from tasseo.invariants.expressions import FOLDS, QUANTIFIERS
from tasseo.invariants.user_java import LITERAL
from tasseo.java.declarations import Unit
from tasseo.java.syntax import descendants, text_of

# Each keyword that ends in a semicolon, and the one of its synonyms that is used here.
KEYWORDS = {
    synonym: names.split()[0]
    for names in (
        "requires pre",
        "ensures post",
        "signals exsures",
        "signals_only",
        "assignable assigns modifies modifiable",
        "invariant",
        "maintaining loop_invariant maintains",
        "assert",
        "old",
        "ghost model",
        "ignored decreases decreasing loop_variant measured_by accessible diverges working_space",
        "ignored duration callable captures when assume set represents in maps axiom import",
        "ignored loop_writes loop_modifies loop_assigns unreachable debug hence_by show",
        "unsupported constraint initially readable writable monitors_for forall",
    )
    for synonym in names.split()
}
# The words that start a case of a method's specification.
CASES = {
    f"{kind}{spelling}": f"{kind}behavior"
    for kind in ("", "normal_", "exceptional_")
    for spelling in ("behavior", "behaviour")
} | {word: word for word in ("also", "{|", "|}")}
_MODIFIERS = frozenset(
    {"public", "protected", "private", "static", "instance", "final", "abstract", "code"}
    | {"pure", "strictly_pure", "spec_pure", "helper", "spec_public", "spec_protected"}
    | {
        "function",
        "nullable",
        "non_null",
        "nullable_by_default",
        "non_null_by_default",
        "peer",
        "rep",
    }
    | {f"{part}_{mode}_math" for part in ("code", "spec") for mode in ("java", "safe", "bigint")}
)
_WORDS = KEYWORDS.keys() | CASES.keys() | _MODIFIERS
_BINDERS = frozenset(f"\\{word}" for word in (*QUANTIFIERS, *FOLDS))
_TOKEN = re.compile(rf"{LITERAL}|//.*|\{{\||\|\}}|\\?[\w$]+|\s+|.")
_MARGIN = re.compile(r"\A/[/*]@+|^[ \t]*@+|@*\*/\Z", re.MULTILINE)
_START = re.compile(r"/[/*]@+(\s*)(\w*)")


class Clause(NamedTuple):
    """`keyword` is one of the values of `KEYWORDS` or `CASES`, or else as it was written."""

    keyword: str
    text: str
    line: int
    is_static: bool = False
    is_generated: bool = False  # by `annotate`


def has_jml(text: str) -> bool:
    return "//@" in text or "/*@" in text


def read_clauses(unit: Unit) -> dict[Node, list[Clause]]:
    """By the node that they stand before or in, or by the body that they stand at the end of."""
    if not has_jml(unit.source.text):
        return {}
    comments: dict[Node, list[Node]] = defaultdict(list)
    for comment in (node for node in descendants(unit.root) if node.is_extra and _is_jml(node)):
        comments[_subject(comment)].append(comment)
    return {node: list(_clauses(_tokens(found))) for node, found in comments.items()}


def _is_jml(comment: Node) -> bool:
    """`//@Override`, `/*@ Nullable */` and `//@formatter:off` are not."""
    start = _START.match(text_of(comment))
    return start is not None and (
        start[2] in _WORDS if not start[1] else not start[2][:1].isupper()
    )


def _subject(comment: Node) -> Node:
    parent = comment.parent or comment
    parent = (parent.parent or parent) if parent.type == "modifiers" else parent
    if parent.type.endswith("_declaration") or parent.type == "labeled_statement":
        return parent
    following = comment.next_named_sibling
    while following is not None and following.is_extra:
        following = following.next_named_sibling
    return following or parent


def _tokens(comments: list[Node]) -> list[tuple[str, int]]:
    tokens = []
    for comment in comments:
        lines = _MARGIN.sub("", text_of(comment)).split("\n")
        for number, line in enumerate(lines, comment.start_point[0] + 1):
            tokens += [(token, number) for token in (*_TOKEN.findall(line), " ")]
    return tokens


def _clauses(tokens: list[tuple[str, int]]) -> Iterator[Clause]:
    generated = {line for token, line in tokens if token.startswith("// tasseo")}
    tokens = [each for each in tokens if not each[0].startswith("//")]
    position, is_static = 0, False
    while position < len(tokens):
        word, line = tokens[position]
        position += 1
        if word in CASES:
            yield Clause(CASES[word], word, line)
        elif word.isspace() or word in _MODIFIERS or word == ";":
            is_static |= word == "static"
        else:
            end = _end(tokens, position)
            text = "".join(t if t.strip() else " " for t, _ in tokens[position:end]).strip()
            keyword = KEYWORDS.get(word.removesuffix("_redundantly"), word)
            text = word if keyword == "unsupported" else text
            yield Clause(keyword, text, line, is_static, line in generated)
            position, is_static = end + 1, False


def _end(tokens: list[tuple[str, int]], start: int) -> int:
    """The clause's semicolon. A quantifier without parentheses has others before that one."""
    depth, is_binding = 0, False
    for position in range(start, len(tokens)):
        token = tokens[position][0]
        depth += (token in "([") - (token in ")]")
        is_binding |= depth == 0 and token in _BINDERS
        depth += (token == "{") - (token == "}")
        if token == "}" and depth == 0 and tokens[start - 1][0] == "model":  # a model method's end
            return position
        if token == ";" and depth <= 0:
            following = next((t for t, _ in tokens[position + 1 :] if t.strip()), "also")
            if not is_binding or following in _WORDS:
                return position
    return len(tokens)
