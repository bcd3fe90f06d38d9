"""The comments that mark what was added to a file, and taking it out again by them.

Every added line ends in `// tasseo`, with the evidence if it states an invariant. Where the user's
line had to be split to make room, the last added line also records the blanks that stood there.
The one change to the user's own code is a `return` that became a declaration of the result.
"""

import json
import re

from tree_sitter import Node

from tasseo.errors import TasseoError
from tasseo.java.recovery import parse_leniently
from tasseo.java.source import Source
from tasseo.java.syntax import line_of
from tasseo.runtime.splicing import Edit

RETURN_MARK = "/* tasseo: return */"
BLANKS = b" \t\f"

_MARK = re.compile(
    rb"// tasseo(?:: (?:predicted(?: \d+%)?|observed|stated|assumed"
    rb"|proved(?: unless [a-z ]*[a-z])?))?"
    rb'(?: \(split at (?P<gap>"(?: |\\t|\\f)*")\))?[ \t]*$|' + re.escape(RETURN_MARK.encode()),
    re.MULTILINE,
)
_MODIFIER = re.compile(rb"\s*//@ (nullable|nullable_by_default|spec_public|pure) // tasseo")
_ADDED_STATEMENTS = ("assert_statement", "local_variable_declaration", "return_statement")


def mark(evidence: str | None, gap: str | None) -> str:
    split = "" if gap is None else f" (split at {json.dumps(gap)})"
    return f"// tasseo{f': {evidence}' if evidence else ''}{split}"


def removal(source: Source, start: int = 0, end: int | None = None) -> list[Edit]:
    """The edits that undo the annotations between two offsets, or else all of them.

    The syntax tree says what a mark belongs to, so that a formatter may have moved or wrapped it.
    """
    code = source.text.encode(errors="replace")
    matches = list(_MARK.finditer(code, start, len(code) if end is None else end))
    if not matches:
        return []
    root, _ = parse_leniently(code)
    edits: list[Edit] = []
    marked: set[Node] = set()
    braces: list[Node] = []
    for match in matches:
        comment = _token_at(root, match.start())
        if comment.type == "block_comment" and comment.start_byte == match.start():
            edits.append(_return_restored(source, comment))
        elif comment.type == "line_comment":
            owner = _owner(source, root, code, comment)
            if owner is comment and comment.start_byte == match.start():
                continue  # it marks nothing, so it is the user's own
            marked.add(owner)
            if owner.type in ("{", "}"):
                braces.append(owner)
            edits.append(_line_removed(code, owner.start_byte, comment.end_byte))
            if match["gap"]:
                _join(root, code, edits, json.loads(match["gap"]))
        elif not comment.type.endswith(("comment", "string_fragment")):
            line = code.count(b"\n", 0, match.start()) + 1
            raise TasseoError(
                f"{source.path}:{line}: this annotation is in a method with a syntax error. "
                "Fix that first."
            )
    for brace in braces:
        _check_unneeded(source, brace, marked)
    return edits


def partial_removal(source: Source, start: int, end: int) -> list[Edit]:
    """Undoes the annotations between two offsets. JML's modifiers go with the last invariant."""
    if not (inside := removal(source, start, end)):
        return []
    code = source.text.encode(errors="replace")
    outside = [m for m in _MARK.finditer(code) if not start <= m.start() < end]
    is_last = all(_MODIFIER.match(code, code.rfind(b"\n", 0, m.start()) + 1) for m in outside)
    return removal(source) if is_last else inside


def _token_at(root: Node, offset: int) -> Node:
    return root.descendant_for_byte_range(offset, offset + 1) or root


def _owner(source: Source, root: Node, code: bytes, comment: Node) -> Node:
    """The statement, brace or method header before a mark, or the comment if it stands alone."""
    line_start = code.rfind(b"\n", 0, comment.start_byte) + 1
    before = code[line_start : comment.start_byte].rstrip(BLANKS)
    if not before:
        return comment
    token = _token_at(root, line_start + len(before) - 1)
    holder = token.parent or token
    if token.type == ";" and holder.type in _ADDED_STATEMENTS:
        return holder
    if token.type == ";" and holder.type == "throw_statement" and _is_check(holder.parent):
        return holder.parent or holder
    if token.type in ("{", "}") and holder.type == "block":
        method = holder.parent
        return method if token.type == "{" and method and _is_method(method) else token
    raise _edited_error(source, comment)


def _is_check(node: Node | None) -> bool:
    """Whether this is the `if` that stands for an assert in a serialisable class."""
    if node is None or node.type != "if_statement" or node.child_by_field_name("alternative"):
        return False
    return b"desiredAssertionStatus" in (node.children[1].text or b"")


def _is_method(node: Node) -> bool:
    return node.type == "method_declaration"


def _edited_error(source: Source, node: Node) -> TasseoError:
    return TasseoError(
        f"{source.path}:{line_of(node)}: the code at this `// tasseo` mark has been edited, and "
        "removing it could change the program. Delete the mark, or undo the edit."
    )


def _check_unneeded(source: Source, brace: Node, marked: set[Node]) -> None:
    """Added braces go only in pairs, and only if they hold no more than they were put around."""
    block = brace.parent or brace
    around = block.parent or block
    opening = around if _is_method(around) else block.children[0]
    left = sum(not (part.is_extra or part in marked) for part in block.children[1:-1])
    if not {opening, block.children[-1]} <= marked or left != (0 if _is_method(around) else 1):
        raise _edited_error(source, brace)


def _return_restored(source: Source, comment: Node) -> Edit:
    declaration = comment.next_named_sibling
    declarator = declaration.child_by_field_name("declarator") if declaration else None
    if declarator is None or declarator.child_count != 3:
        raise _edited_error(source, comment)
    return Edit(comment.start_byte, declarator.children[1].end_byte, "return")


def _line_removed(code: bytes, start: int, end: int) -> Edit:
    line_start = code.rfind(b"\n", 0, start) + 1
    kept = code[line_start:start].rstrip(BLANKS)
    if kept:
        return Edit(line_start + len(kept), end, "")
    return Edit(line_start, min(end + 1, len(code)), "")


def _join(root: Node, code: bytes, edits: list[Edit], gap: str) -> None:
    """Merges the last run of removed lines, and the line ends around it, into the gap."""
    start, end, *_ = edits.pop()
    while edits and edits[-1].end == start and not edits[-1].text:
        start = edits.pop().start
    is_whole_lines = start > 1 and code[start - 1] == ord("\n")
    if not is_whole_lines or _token_at(root, start - 2).type == "line_comment":
        edits.append(Edit(start, end, ""))  # the layout has changed since, and is left as it is
        return
    while end < len(code) and code[end] in BLANKS:
        end += 1
    edits.append(Edit(start - 1, end, gap))
