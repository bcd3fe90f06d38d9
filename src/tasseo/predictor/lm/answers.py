"""One point's invariants as the model writes them, and reading back whatever it wrote."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS, Claim, JavaExpression, Kind
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.points import Point
from tasseo.predictor.lm.settings import Style

OPENING, SEPARATOR, CLOSING = "+++++", "=====", "-----"

# Appendix E heads some sections with other words than Table 2's.
SECTIONS: dict[Kind, str] = {kind: kind for kind in KINDS} | {
    "arith": "arithmetic",
    "pow": "power",
    "div": "divides",
    "sqr": "square",
    "elt_comp": "elt",
    "elt_val_set": "elt_oneof",
    "pairwise": "eltwise",
    "agg_check": "agg",
    "cond": "conditional",
}
_FRAME = {"", OPENING, SEPARATOR, *SECTIONS.values()}

# Greedy decoding that has written one line this often is in a cycle, and will not leave it.
MAX_REPEATS = 3


def write_answer(claims: Iterable[Claim], style: Style) -> str:
    """What follows a point's opening line, up to and including the closing one."""
    sections = {kind: [SECTIONS[kind]] for kind in style.order}
    for claim in claims:
        sections[claim.kind].append(claim.text)
    if style.is_compact:
        filled = [line for lines in sections.values() if lines[1:] for line in lines]
        return "\n".join([*filled, CLOSING])
    return f"\n{SEPARATOR}\n".join(map("\n".join, sections.values())) + f"\n{CLOSING}"


def is_closed(text: str) -> bool:
    return any(line.startswith(CLOSING) for line in text.split("\n"))


def is_over(text: str) -> bool:
    """Whether there is no use in letting the model write on."""
    lines = [line for line in text.split("\n")[:-1] if line != SEPARATOR]
    return is_closed(text) or (bool(lines) and lines.count(lines[-1]) >= MAX_REPEATS)


@dataclass
class Completion:
    """What a model wrote after one cue."""

    text: str = ""
    # For each token: where it ends in the text, and the log of the chance that the model gave it.
    tokens: list[tuple[int, float]] = field(default_factory=list)

    def chance(self, characters: range) -> float:
        """The probability of the tokens that end among these characters."""
        return math.exp(sum(weight for end, weight in self.tokens if end - 1 in characters))


@dataclass
class Reading:
    claims: dict[Claim, range]  # each with the characters of its line, line end included
    dropped: list[str]
    is_closed: bool

    @property
    def parses(self) -> bool:
        """Whether it came to its end, and every line is part of the frame or a claim in scope."""
        return self.is_closed and not self.dropped


def read_answer(text: str, point: Point, file: Vocabularies) -> Reading:
    """The claims in a text, under whatever section they stand. No text is an error."""
    reading, keys = Reading({}, [], is_closed(text)), set()
    names = {term.root.name for term in file[point].observed}
    end = 0
    # A last line without its end was cut short, and `i < 1` may be the start of `i < 10`.
    for written in text.split("\n")[:-1]:
        start, end = end, end + len(written) + 1
        if written.startswith(CLOSING):
            break
        if (line := written.strip()) in _FRAME:
            continue
        if (claim := _claim(line, point, names)) is None:
            reading.dropped.append(line)
        elif claim.key not in keys:
            keys.add(claim.key)
            reading.claims[claim] = range(start, end)
    return reading


def _claim(line: str, point: Point, names: set[str]) -> Claim | None:
    # A model that has not learnt the format writes comments and assertions.
    bare = line.removeprefix("//").strip().removeprefix("assert ").removesuffix(";")
    try:
        claim = parse_claim(bare, point)
    except TasseoError:
        return None
    if isinstance(claim, JavaExpression):  # nothing has checked that its types make sense
        return None
    roots = [each for term in claim.terms for each in term.walk() if not each.args]
    if any(root.op != "constant" and root.name not in names for root in roots):
        return None
    is_about_itself = len(claim.terms) == 2 and claim.terms[0] == claim.terms[1]
    return None if is_about_itself and claim.kind != "cond" else claim
