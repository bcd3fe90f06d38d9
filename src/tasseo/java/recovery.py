"""Parsing files that have syntax errors, so that one broken method costs only itself.

A repair blanks text in place, or closes braces at the end. Offsets and lines stay those of the
user's file.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from tasseo.java.grammar import TOKEN, Patched, blanked, parse_java
from tasseo.java.syntax import descendants, line_of, parse

# Each try parses the file again. More broken lines than this between methods are no slip.
MAX_BLANKED_LINES = 4

_METHOD_HEADER = re.compile(
    rb"^([ \t]++)(?!(?:return|new|else|throw|case|record|yield)\b)"
    rb"(?:[\w@<>\[\],.?&$]++[ \t]++){0,20}(?!(?:if|for|while|switch|catch|try|synchronized)\b)"
    rb"[\w$\x80-\xff]++[ \t]*+\([^;{}=]{0,2000}+\{",
    re.MULTILINE,
)
_Span = tuple[int, int]


def parse_leniently(code: bytes) -> tuple[Node, list[int]]:
    """The root of the best tree that can be had, and the lines of the syntax errors."""
    root, patched = parse_java(code)
    if not root.has_error:
        return root, []
    repairs = list(_repairs(patched))
    if len(repairs) == 1:
        return repairs[0]
    # Where layout is no guide, the parser's own recovery may be the better bet.
    candidates = [*repairs, (root, [_first_error(root)])]
    return max(candidates, key=lambda each: _whole_methods(*each))


def holds_error(node: Node, error_lines: list[int]) -> bool:
    """Whether the node has a syntax error, or had one that was blanked."""
    following = error_lines[bisect_left(error_lines, line_of(node)) :][:1]
    return node.has_error or any(line <= node.end_point[0] for line in following)


def _repairs(patched: Patched) -> Iterator[tuple[Node, list[int]]]:
    """Trees without the broken methods, and then without one broken line after another."""
    code = patched.code
    lines, broken, line, counted = [], [], 0, 0
    for start, end in _methods_by_indentation(code):
        alone = parse(b"class C {" + code[start:end] + b"\n}").root_node
        if end == len(code) and not parse(b"class C {" + code[start:end]).root_node.has_error:
            continue  # the class closes on its last method's line
        # What looks like a constructor may be an enum's constant with a body.
        if alone.has_error and parse(b"enum C {" + code[start:end] + b"\n}").root_node.has_error:
            line, counted = line + code.count(b"\n", counted, start), start
            lines.append(line + min(_first_error(alone), code.count(b"\n", start, end - 1) + 1))
            broken.append((start, end))
    rows = _blank(code, broken).split(b"\n")
    for _ in range(MAX_BLANKED_LINES + 1):
        code = b"\n".join(rows)
        closing = _closing(code)
        root = patched.parse(code + closing)
        last_line = code.rstrip().count(b"\n") + 1
        if not root.has_error:
            yield root, sorted(lines or [last_line])
            return
        lines.append(min(_first_error(root), last_line))
        yield root, sorted(set(lines))
        row = rows[lines[-1] - 1]
        brace = b"{" if row.rstrip().endswith(b"{") else b""  # kept, so that blocks still balance
        rows[lines[-1] - 1] = brace.rjust(len(row))


def _closing(code: bytes) -> bytes:
    """What a file that breaks off lacks: the end of its last comment, and of its blocks."""
    depth, last = 0, b""
    for match in TOKEN.finditer(code):
        depth, last = depth + (match[0] == b"{") - (match[0] == b"}"), match[0]
    is_in_comment = last.startswith(b"/*") and not last[2:].endswith(b"*/")
    return b"\n" + (b"*/" if is_in_comment else b"") + b"}" * depth


def _whole_methods(root: Node, error_lines: list[int]) -> int:
    classes = [child for child in root.named_children if child.type.endswith("_declaration")]
    return sum(
        node.type in ("method_declaration", "constructor_declaration")
        and not holds_error(node, error_lines)
        for class_ in classes
        if class_.type != "method_declaration"
        for node in descendants(class_)
    )


def _blank(code: bytes, spans: Iterable[_Span]) -> bytes:
    repaired = bytearray(code)
    for start, end in spans:
        repaired[start:end] = blanked(code[start:end])
    return bytes(repaired)


def _methods_by_indentation(code: bytes) -> Iterator[_Span]:
    """Where each method starts and ends, judged by layout since braces may not balance."""
    position = 0
    while header := _METHOD_HEADER.search(code, position):
        indent = header[1]
        outdent = re.compile(rb"^[ \t]{0,%d}(?=[^\s/])" % len(indent), re.MULTILINE)
        after = outdent.search(code, header.end())
        if after is None:
            position = len(code)
        elif after[0] == indent and code.startswith(b"}", after.end()):
            position = after.end() + 1
        else:
            position = after.start()
        start = header.start()
        while start:  # its annotations go with it, or they would pass to the next member
            above = code.rfind(b"\n", 0, start - 1) + 1
            if not code.startswith(indent + b"@", above, start):
                break
            start = above
        yield start, position


def _first_error(node: Node) -> int:
    # To the parser, a string that is left open runs on over lines, and the error is far away.
    code = node.text or b""
    if quote := next((each for each in TOKEN.finditer(code) if each["open"] is not None), None):
        return line_of(node) + code.count(b"\n", 0, quote.start())
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return line_of(node)
