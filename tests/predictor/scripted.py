"""The paper's running example, and a model that says what it is told to."""

import math

from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.predictor.lm.answers import OPENING, Completion

WALK = """\
import java.util.*;
public class test {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int t = in.nextInt();
        while (t-- > 0) {
            long n = in.nextLong();
            long m = in.nextLong();
            long p = m - (m % 4) + 1;
            while (p <= m) {
                n += p;
                p++;
            }
            System.out.println(n);
        }
    }
}
"""


def read(code):
    return Vocabularies(read_unit(Source("test.java", code)))


def words(text):
    return len(text.split())


class Scripted:
    """Gives `answer(name of the point)`, a line to a token, each with a chance of 0.8."""

    size = 1_000_000
    count = staticmethod(words)

    def __init__(self, answer):
        self.answer, self.scripts = answer, []

    def complete(self, scripts, progress=None):
        scripts = [[turn.cue for turn in script] for script in scripts]
        self.scripts += scripts
        return [[self._completion(cue) for cue in script] for script in scripts]

    def _completion(self, cue):
        text = self.answer(cue.removesuffix(f"{OPENING}\n").splitlines()[-1])
        ends = [place + 1 for place, character in enumerate(text) if character == "\n"]
        return Completion(text, [(end, math.log(0.8)) for end in ends])
