"""Whether an exception was thrown on purpose, and so is behaviour to test and not a fault."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tasseo.java.declarations import Unit
from tasseo.java.model import Method
from tasseo.java.syntax import descendants, line_of, text_of

# Even a `throw` of one of these says that something has gone wrong.
_NEVER_MEANT = re.compile(r"java\.lang\.RuntimeException|.*Error")
# The JVM throws these by itself. Any other was made by the code at the top of its stack.
_IMPLICIT = re.compile(
    r"java\.lang\.(NullPointer|ArrayIndexOutOfBounds|Arithmetic|ClassCast|NegativeArraySize"
    r"|ArrayStore|IllegalMonitorState)Exception"
)
# Methods that are there to throw, as in `Objects`, Guava's `Preconditions` and Apache's `Validate`.
_CHECK = re.compile(r"(check|require|validate|ensure|verify|notNull)([A-Z].*)?")


@dataclass(frozen=True)
class Failure:
    exception: str  # as the JVM names it
    nameable: str  # that class, or the nearest above it that a test can name
    message: str
    line: int  # the innermost in the file, or 0
    is_deliberate: bool


class Failures:
    """Reads what `Runner.java` says of the exceptions from one file's methods."""

    def __init__(self, unit: Unit) -> None:
        self._classes = {each.binary_name for each in unit.top_level.values()}
        self._throws = {
            line: text_of(node)
            for node in descendants(unit.root)
            if node.type == "throw_statement"
            for line in range(line_of(node), node.end_point[0] + 2)
        }

    def of(self, thrown: dict[str, Any], method: Method) -> Failure:
        name, frames = thrown["exception"], thrown["frames"]
        own = (each["line"] for each in frames if self._is_in_file(each))
        is_deliberate = _simple(name) in _promised(method) or (
            bool(frames) and not _NEVER_MEANT.fullmatch(name) and self._is_meant(name, frames)
        )
        return Failure(name, thrown["nameable"], thrown["message"], next(own, 0), is_deliberate)

    def _is_in_file(self, frame: dict[str, Any]) -> bool:
        return frame["class"].partition("$")[0] in self._classes

    def _is_meant(self, name: str, frames: list[dict[str, Any]]) -> bool:
        top = frames[0]
        if top["isJdk"]:
            return top["class"] == "java.util.Objects" and not frames[1]["isJdk"]
        if not _IMPLICIT.fullmatch(name):
            return True
        if self._is_in_file(top):  # a `throw` may share its line with a fault
            return _simple(name) in self._throws.get(top["line"], "")
        return bool(_CHECK.fullmatch(top["method"]))


def _simple(name: str) -> str:
    return re.split(r"[.$]", name)[-1]


def _promised(method: Method) -> set[str]:
    """The exceptions that the Javadoc or the `throws` clause names."""
    comment = method.node.prev_sibling
    javadoc = text_of(comment) if comment and comment.type == "block_comment" else ""
    names = re.findall(r"@(?:throws|exception)\s+([\w.]+)", javadoc)
    clauses = (each for each in method.node.children if each.type == "throws")
    names += [text_of(each) for clause in clauses for each in clause.named_children]
    return set(map(_simple, names))
