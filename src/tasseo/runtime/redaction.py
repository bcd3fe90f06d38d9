"""Keeping text from a run, which may be a password, out of reports that are shared."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import cached_property

from tasseo.invariants.claims import Claim
from tasseo.invariants.terms import Term
from tasseo.java.declarations import Unit
from tasseo.java.literals import read_literal, unescape

HIDDEN = "<hidden>"

# Shorter values of environment variables are words such as `true`, which programs use anyway.
_MIN_SECRET_LENGTH = 8
# A list of this many numbers that are all printable characters is taken to be text.
_MIN_SPELLED_LENGTH = 4
# The bounds that the miner states of any number. They tell nothing.
_SMALL = frozenset({-1, 0, 1, 2})

_STRING = r'"(?P<string>(?:[^"\\\n]|\\.)*)"'
_IN_SOURCE = re.compile(
    rf'//.*|/\*[\s\S]*?\*/|"""(?:[^\\]|\\[\s\S])*?"""|{_STRING}'
    r"|(?P<char>'(?:[^'\\\n]|\\.)+')|(?<![\w$.])(?P<number>\d\w*)"
)
_IN_REPORT = re.compile(
    rf"{_STRING}|(?<![\w\]])\[(?P<list>-?\d+(?:, -?\d+)*)|(?<![\w$@])(?P<number>-?\d+)"
)


def is_textual(term: Term) -> bool:
    """Whether the term's numbers are characters or bytes."""
    return term.type.unboxed.name in ("char", "byte")


class Redactor:
    """Decides what a report may quote from a run. A literal of the sources always passes.

    A command may read anything, so no other text of its run does. A run on standard inputs is
    about those inputs, and only the values of environment variables are held back.
    """

    def __init__(self, units: Sequence[Unit], *, is_command: bool) -> None:
        self._units = units
        self._is_command = is_command
        self._secrets = [each for each in os.environ.values() if len(each) >= _MIN_SECRET_LENGTH]

    def allows_claim(self, claim: Claim) -> bool:
        return self.allows(claim.text, any(map(is_textual, claim.terms)))

    def allows(self, spelled: str, has_characters: bool) -> bool:
        """Takes a claim or a value as a report spells it, and whether its numbers are text."""
        return all(self._allows_part(part, has_characters) for part in _IN_REPORT.finditer(spelled))

    def _allows_part(self, part: re.Match[str], has_characters: bool) -> bool:
        if part["string"] is not None:
            return self._allows_text(unescape(part["string"]))
        if part["number"]:
            is_guarded = has_characters and self._is_command
            return not is_guarded or int(part["number"]) in self._literals
        numbers = [int(each) for each in part["list"].split(", ")]
        text = "".join(chr(each & 0xFFFF) for each in numbers)
        if has_characters:
            return _SMALL.issuperset(numbers) or self._allows_text(text)
        is_spelled = len(text) >= _MIN_SPELLED_LENGTH and all(32 <= n < 127 for n in numbers)
        return not is_spelled or self._allows_text(text) or self._literals.issuperset(numbers)

    def _allows_text(self, text: str) -> bool:
        is_suspect = self._is_command or any(secret in text for secret in self._secrets)
        return not is_suspect or text in self._literals

    @cached_property
    def _literals(self) -> set[object]:
        found: set[object] = {"", *_SMALL}
        for match in (m for unit in self._units for m in _IN_SOURCE.finditer(unit.source.text)):
            if match["string"] is not None:
                found.add(unescape(match["string"]))
            elif match["char"]:
                found.add(read_literal("character_literal", match["char"])[0])
            elif match["number"]:
                number = read_literal("integer_literal", match["number"])[0]
                found.update((number, -number) if isinstance(number, int) else ())
        return found
