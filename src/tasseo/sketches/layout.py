"""A sketch's tokens, spaced and indented as Java is."""

from collections.abc import Sequence

from tasseo.sketches.signature import TYPE_TOKENS
from tasseo.sketches.tokens import METHOD, VARIABLE

INDENT = "    "

_HUGS_THE_LEFT = {")", "]", "[", ";", ",", ".", "++", "--"}
_HUGS_THE_RIGHT = {"(", "[", ".", "!", "~"}


def indented(tokens: Sequence[str], spellings: Sequence[str] = ()) -> str:
    """`spellings`, if given, are written in the places of the tokens."""
    lines, line = [], ""
    blocks = 0
    opened: list[str] = []  # the parentheses, and braces of array values, that are still open
    for place, token in enumerate(tokens):
        is_values = token == "{" and place > 0 and tokens[place - 1] in TYPE_TOKENS
        closes_block = token == "}" and not opened
        blocks -= closes_block
        if not line:
            line = INDENT * blocks
        elif _is_spaced(tokens, place):
            line += " "
        line += (spellings or tokens)[place]
        ends_line = token in (";", "{", "}") and not opened and not is_values
        if token == "(" or is_values:
            opened.append(token)
        elif token in (")", "}") and opened:
            opened.pop()
        elif token == "{":
            blocks += 1
        if ends_line and not (closes_block and "else" in tokens[place + 1 : place + 2]):
            lines.append(line)
            line = ""
    return "\n".join([*lines, line] if line else lines)


def _is_spaced(tokens: Sequence[str], place: int) -> bool:
    """Whether a space goes before the token at `place`, within a line."""
    before, token = tokens[place - 1], tokens[place]
    if token in _HUGS_THE_LEFT or before in _HUGS_THE_RIGHT or token == "}" or before == "{":
        return False
    if token == "(" and (before == METHOD or before in TYPE_TOKENS):
        return False
    is_sign = before == "-" and not _ends_an_operand(tokens, place - 2)
    return not is_sign or token == "-"


def _ends_an_operand(tokens: Sequence[str], place: int) -> bool:
    token = tokens[place]
    if token == ")":
        return tokens[place - 1] not in TYPE_TOKENS  # a cast does not
    is_hole = token.endswith(("Literal>", "Field>"))
    return is_hole or token in ("]", "++", "--") or bool(VARIABLE.fullmatch(token))
