import pytest
from hypothesis import given
from hypothesis import strategies as st
from predictor.scripted import read

from tasseo.predictor.lm.answers import read_answer
from tasseo.predictor.lm.grammar import Grammar
from tasseo.predictor.lm.settings import Style

FILE = read("class A { void f(int[] a, int n, String s) { a[n] = s.length(); } }")
ENTRY = FILE.points[0]
GRAMMAR = Grammar(FILE[ENTRY], Style(is_compact=True))


def is_allowed(text):
    return all(GRAMMAR.allows(text[:place], letter) for place, letter in enumerate(text))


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


def test_a_heading_or_the_end_may_come_where_a_claim_may_not():
    allowed = [GRAMMAR.allows("comp\n", each, may_claim=False) for each in ("n", "agg", "--")]
    assert allowed == [False, True, True]


@given(st.randoms(use_true_random=False))
def test_whatever_it_allows_without_constants_can_be_read_back(random):
    written = ""
    while written.count("\n") < 2 and "-----" not in written:
        letters = "\n !()-.012<=>[]abcdefghijklmnopqrstuvwxyzS_%*"
        written += random.choice([c for c in letters if GRAMMAR.allows(written, c)] or ["\n"])
        if written.endswith(("== ", "one of ", "arithmetic\n", "conditional\n")):
            return
    assert read_answer(written, ENTRY, FILE).dropped == []
