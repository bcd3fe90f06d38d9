"""Valid Java that tree-sitter's grammar lacks.

The parser is shown other bytes in its place, of the same length, that give a tree of the right
shape. The nodes then show the user's own text again, from which the reader learns the rest.

    import module java.base;      an import of `module.java.base`
    f(); super(x);                a call of a method, `$uper`
    case final Outer.Point(...)   without `final`, and with `Outer$Point` as one word
    case A _, B _                 the first pattern alone
    String @Marked ... words      without the annotation
    0_7                           the octal number 007
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from tasseo.java.syntax import parse

# Braces, and the comments and literals in which they do not count.
TOKEN = re.compile(
    rb'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:(?<!\\)"""|\Z)'
    rb"""|"(?:[^"\\\n]|\\.)*+(?:"|(?P<open>))|'(?:[^'\\\n]|\\.)*+'?|[{}]""",
    re.DOTALL,
)
_ANNOTATION = rb"@\w+(?:\.\w+)*+\s*+(?:\((?:[^()]|\([^()]*+\)){0,500}+\))?+\s*+"
# DOS's mark for the end of a file is here too.
_IGNORED = re.compile(rb"(?:%s){1,9}+(?=\.\.\.)|\x1a(?=\s*\Z)" % _ANNOTATION)
_MODULE = re.compile(rb"\bimport\s+module(\s)\s*\w")
_OCTAL = re.compile(rb"(?<![\w$.])0(_+)\d")
_CHAINING = re.compile(rb"(?<![\w$])(?:super|this)\s*\(")
_PATTERN = re.compile(rb"\b(?:case|instanceof)\s")
_IN_PATTERN = re.compile(rb"\s*+(%s|[\w$\x80-\xff]++|[.,<>?&\[\]()])" % _ANNOTATION)
_MAX_PATTERN_TOKENS = 500

_Patch = tuple[int, bytes]


@dataclass(frozen=True)
class Patched:
    code: bytes  # as the parser is to see it
    originals: list[_Patch]

    def parse(self, code: bytes) -> Node:
        """The tree of the patched code, or of a repair of it, with the original text."""
        shown = bytearray(code)
        root = parse(shown).root_node
        # A tree keeps no text of its own, and reads it from this buffer.
        for start, text in self.originals:
            shown[start : start + len(text)] = text
        return root


def parse_java(code: bytes) -> tuple[Node, Patched]:
    root = parse(code).root_node
    if not root.has_error:
        return root, Patched(code, [])
    bare = TOKEN.sub(lambda match: match[0] if match[0] in b"{}" else blanked(match[0]), code)
    shown, originals = bytearray(code), []
    for start, text in _patches(bare):
        originals.append((start, code[start : start + len(text)]))
        shown[start : start + len(text)] = text
    patched = Patched(bytes(shown), originals)
    return patched.parse(patched.code) if originals else root, patched


def blanked(text: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", text)


def _patches(code: bytes) -> Iterator[_Patch]:
    """What to show the parser, given the code without its comments and literals."""
    yield from ((match.start(), blanked(match[0])) for match in _IGNORED.finditer(code))
    yield from ((match.start(1), b".") for match in _MODULE.finditer(code))
    yield from ((match.start(1), b"0" * len(match[1])) for match in _OCTAL.finditer(code))
    for match in _CHAINING.finditer(code):
        before = code[max(0, match.start() - 10_000) : match.start()]
        if before.rfind(b"{") < max(before.rfind(b";"), before.rfind(b"}")):
            yield match.start(), b"$"
    for match in _PATTERN.finditer(code):
        yield from _in_pattern(code, match.end(), is_case=match[0].startswith(b"case"))


def _in_pattern(code: bytes, start: int, is_case: bool) -> Iterator[_Patch]:
    depth, angles, dots, previous, comma, end = 0, 0, list[int](), b"", None, start
    for _ in range(_MAX_PATTERN_TOKENS):
        match = _IN_PATTERN.match(code, end)
        token = match[1] if match else b""
        is_over = depth == 0 and (token in b")>?&" or (token == b"when" and previous != b"."))
        if match is None or is_over:
            break
        if depth == 0 and token == b"," and comma is None:
            if not is_case or previous not in (b"_", b")"):
                break
            comma = match.start(1)
        if token == b"final" or token.startswith(b"@"):
            yield match.start(1), blanked(token)
        elif token == b".":
            dots.append(match.start(1))
        elif token == b"(":
            yield from ((dot, b"$") for dot in dots)
        angles += (token == b"<") - (token == b">")
        dots = [] if token in b"()," and not angles else dots
        depth += (token in b"(<") - (token in b")>")
        previous, end = token, match.end()
    if comma is not None:
        yield comma, blanked(code[comma:end])
