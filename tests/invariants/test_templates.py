"""A kind is its notation and its meaning. All else follows from those."""

import numpy as np
import pytest
from hypothesis import given, settings
from invariants.speaking import claim, claims_of, every_small_state
from prover.marks import proved

from tasseo.invariants.claims import TEMPLATES, Binary, Claim, Implication
from tasseo.invariants.expressions import binary, forall
from tasseo.invariants.jml import JmlWriter
from tasseo.invariants.terms import constant


class EvenAbove(Binary):
    notations = ("{left} are even and above {right}",)
    shape = "elt_comp"

    def meaning(self):
        def test(item):
            is_even = binary(binary(item, "%", constant(2)), "==", constant(0))
            return binary(is_even, "&&", binary(item, ">", self.right))

        return forall(self.left, test)


@pytest.fixture
def new_kind():
    TEMPLATES.append(EvenAbove)
    yield claim("a[] are even and above y")
    TEMPLATES.remove(EvenAbove)


def test_a_new_kind_is_read_and_written_in_every_notation(new_kind):
    assert new_kind.text == "a[] are even and above y"
    assert (
        new_kind.expression() == "java.util.Arrays.stream(a).allMatch(k$ -> k$ % 2 == 0 && k$ > y)"
    )
    assert JmlWriter(str, lambda term: False).write(new_kind.meaning()) == (
        r"(\forall int k; 0 <= k && k < a.length; a[k] % 2 == 0 && a[k] > y)"
    )


def test_a_new_kind_is_tested_on_traces(new_kind):
    samples = every_small_state()
    arrays, limits = samples.sequences(new_kind.left), samples.scalars(new_kind.right).values
    assert new_kind.counterexamples(samples).tolist() == [
        row
        for row, limit in enumerate(limits)
        if not all(item % 2 == 0 and item > limit for item in arrays.row(row))
    ]


def test_a_new_kind_is_proved(new_kind):
    proved("""class T {
        int[] f() { return new int[] {4, 6}; } //: exit yes return[] are even and above 3
        int[] g() { return new int[] {4, 7}; } //: exit no return[] are even and above 3
    }""")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(claims_of(["x", "y", "a[x]", "size(b[])"], ["a[]", "b[]", "a[x..]", "a[0..x-1]"]))
def test_a_kinds_own_quick_test_agrees_with_its_meaning(text):
    found = claim(text)
    if not isinstance(found, Implication):
        samples = every_small_state()
        samples = samples.take(np.arange(0, len(samples), 7))
        with np.errstate(all="ignore"):
            quick, plain = found.satisfied(samples), Claim.satisfied(found, samples)
        assert not (plain & ~quick).any() and quick.all() == plain.all()
