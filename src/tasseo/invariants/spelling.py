"""A tree as text: JML that reads back as the same claim, and the plainer form that people see."""

import re
from itertools import count

from tasseo.invariants import expressions as tree
from tasseo.invariants.claims import Claim
from tasseo.invariants.java_terms import LEVEL, PRIMARY, Code
from tasseo.invariants.jml import JmlWriter
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.terms import Term, is_argument
from tasseo.java.points import Point


def jml_text(term: Term) -> str:
    """Raises `InexpressibleError` for a tree with an `unknown` in it."""
    return TextWriter(term).write(term)


def claim_of(term: Term, point: Point) -> Claim:
    """The claim that says this. Its text is in Daikon's notation where that can say it."""
    return parse_claim(jml_text(term), point)


class TextWriter(JmlWriter):
    refuses = False

    def __init__(self, whole: Term) -> None:
        names = (each.name for each in whole.walk() if each.op != "bound")
        self.taken = set(re.findall(r"[\w$]+", " ".join(names)))
        super().__init__(self._unused, is_argument)

    def _unused(self, wish: str) -> str:
        names = (f"{wish}{number if number > 1 else ''}" for number in count(1))
        self.taken.add(name := next(each for each in names if each not in self.taken))
        return name

    def code(self, term: Term) -> Code:
        """A quantifier that is evaluated on entry stands in one `\\old` as a whole."""
        if term.op in tree.BINDERS and self.is_old(term) and not tree.free_variables(term):
            with self.on_entry(term):
                text = self.write(term)
            return self.old(term, text), PRIMARY
        return super().code(term)

    def frame(self, term: Term) -> str:
        places = ", ".join(map(self.write, term.args)) or "\\nothing"
        return f"\\only_assigned({places})"

    def equal_values(self, left: Term, right: Term) -> str:
        if right.op == "constant":
            return super().equal_values(left, right)
        return f"java.util.Objects.equals({self.write(left)}, {self.write(right)})"

    def same_bits(self, left: Term, right: Term) -> Code:
        return f"Double.compare({self.write(left)}, {self.write(right)}) == 0", LEVEL["=="]
