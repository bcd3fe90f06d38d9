import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from predictor.scripted import read

from tasseo.predictor.lm.answers import Completion, read_answer
from tasseo.predictor.lm.grammar import Grammar
from tasseo.predictor.lm.settings import Style

FILE = read("class A { void f(int[] a, int n, String s) { a[n] = s.length(); } }")
ENTRY = FILE.points[0]
GRAMMAR = Grammar(FILE[ENTRY], Style(is_compact=True))


def is_allowed(text, chance=1.0):
    written = Completion()
    for letter in text:
        if not GRAMMAR.allows(written, letter):
            return False
        written.text += letter
        written.tokens.append((len(written.text), math.log(chance if letter == "=" else 1)))
    return True


def test_an_answer_in_the_miners_words_is_allowed():
    assert is_allowed(
        'null\na != null\ncomp\nn == 17\ns.toString == "x y"\nval_set\nn one of { 3, 9 }\n'
        "elt\na[] elements >= 0\nagg\nn <= size(a[])-1\n-----"
    )


@pytest.mark.parametrize(
    "text",
    [
        "comp\nk >= 0\n",
        "null\nn != null\n",
        "null\na[] elements != null\n",
        "comp\nn >= n\n",
        "comp\nn >= 0\nn >= 0\n",
        "comp\nn == 17\nn == 17\n",
        "comp\nn >= 0\nnull\n",
        "comp\n\n",
    ],
)
def test_strangers_wrong_types_repeats_and_earlier_sections_are_not(text):
    assert not is_allowed(text)


def test_a_section_ends_once_the_model_has_nothing_likely_to_say():
    start = "comp\nn >= 0\nn <= 2\n"
    assert is_allowed(start + "n != 0\n", chance=0.5)
    assert not is_allowed(start + "n != 0\n", chance=0.001)
    assert is_allowed(start + "agg\nn <= size(a[])-1\n", chance=0.001)


@given(st.randoms(use_true_random=False))
def test_whatever_it_allows_without_constants_can_be_read_back(random):
    written = Completion()
    while written.text.count("\n") < 2 and "-----" not in written.text:
        letters = "\n !()-.012<=>[]abcdefghijklmnopqrstuvwxyzS_%*"
        written.text += random.choice([c for c in letters if GRAMMAR.allows(written, c)] or ["\n"])
        if written.text.endswith(("== ", "one of ", "arithmetic\n", "conditional\n")):
            return
    assert read_answer(written.text, ENTRY, FILE).dropped == []
