"""Edits by which a test's trials make the code see another time."""

import re
from collections.abc import Iterator

from tasseo.java.declarations import Unit, child_of
from tasseo.java.syntax import descendants, parts_of, text_of
from tasseo.runtime.splicing import Edit, replace, surround

_LATER = "tasseo.explorer.replay.Circumstances.later"
_CLOCK = re.compile(
    r"([a-z]+\.)*((System\.)?currentTimeMillis|Calendar\.getInstance|Clock\.system(UTC|DefaultZone)?"
    r"|(Instant|Year(Month)?|(Local|Zoned|Offset)(Date|Time|DateTime))\.now)"
    r"|new([a-z]+\.)*(Date|GregorianCalendar)"
)
_MAY_READ_CLOCK = re.compile(r"currentTimeMillis|Calendar|Clock|\bnow\b|\bDate\b")


def clock_edits(unit: Unit) -> Iterator[Edit]:
    if not _MAY_READ_CLOCK.search(unit.source.text):
        return
    for node in descendants(unit.root):
        if node.type in ("method_invocation", "object_creation_expression"):
            arguments = child_of(node, "arguments")
            callee = (node.text or b"")[: arguments.start_byte - node.start_byte].decode()
            # With another argument, it is given its time or its `Clock`.
            is_reading = not parts_of(arguments) or re.search("[Zz]one|UTC", text_of(arguments))
            if is_reading and _CLOCK.fullmatch("".join(callee.split())):
                yield from surround(node, f"{_LATER}(", ")")
        elif node.type == "method_reference":
            callee = text_of(node).replace("::", ".")
            if _CLOCK.fullmatch(callee):
                yield replace(node, f"() -> {_LATER}({callee}())")
