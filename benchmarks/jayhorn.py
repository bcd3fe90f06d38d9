"""`tasseo prove` on the 20 recursive programs of JayHorn's tests, as they are.

DATA is `jayhorn/src/test/resources/horn-encoding/classics` in https://github.com/jayhorn/jayhorn.
A program is proved if all its asserts are. Its name says whether it is safe (`Sat`) or not.
"""

import halves

import tasseo
from tasseo.invariants.report import Report


def score(path):
    verdicts = [each for _, _, each in tasseo.prove(path, Report()).invariants()]
    outcomes = {halves.outcome_of(each) for each in verdicts} or {"no"}
    measure = "safe programs proved" if path.stem.startswith("Sat") else "unsafe programs proved"
    yield measure, min(outcomes, key=["no", "overflow", "yes"].index), ""


if __name__ == "__main__":
    args = halves.options(__doc__).parse_args()
    halves.run(halves.chosen(args.data.glob("*.java"), args), score, args)
