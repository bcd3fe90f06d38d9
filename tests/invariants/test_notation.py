import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants.speaking import claim, claims_of, point

from tasseo.errors import TasseoError
from tasseo.invariants.claims import KINDS, JavaExpression
from tasseo.invariants.notation import MAX_LENGTH, parse_claim
from tasseo.invariants.term_reader import MAX_NESTING
from tasseo.invariants.user_java import MAX_DEPTH, expression_tree
from tasseo.java.literals import quote
from tasseo.java.points import find_points
from tasseo.java.program import Program

# At the method's exit, where a parameter is always its `orig`, and on its entry.
AT_EXIT = {
    "this.size == orig(this.size)": ("orig", "this.size == \\old(this.size)"),
    "a[] == orig(a[])": ("orig", "java.util.Arrays.equals(a, \\old(a.clone()))"),
    "orig(this.stock[post(this.size)]) > 0": ("orig", "\\old(this.stock.clone())[this.size] > 0"),
    "return >= Shop.opened": ("comp", "\\result >= Shop.opened"),
}
ON_ENTRY = {
    "p.next != null": ("null", "p.next != null"),
    "p has only one value": ("one_val", None),
    "größe <= y": ("comp", "größe <= y"),
    "a[big] < 5000000000L": ("comp", "a[(int) (big)] < 5000000000L"),
    's.toString == "a\\"\\u00e9"': ("comp", 'java.util.Objects.equals(s, "a\\"\\u00e9")'),
    "box.intValue() one of { -1, 2 }": ("val_set", "box.intValue() == -1 || box.intValue() == 2"),
    "2 * x - y + 1 == 0": ("arith", "2 * x - y + 1 == 0"),
    "x is a power of 2": ("pow", "x > 0 && (x & (x - 1)) == 0"),
    "x % y == 0": ("div", "y != 0 && x % y == 0"),
    "x == y**2": ("sqr", "x == (long) y * y"),
    "x <= size(a[])-1": ("agg_check", "x < a.length"),
    "s.length() == map.size()": ("agg_check", "s.length() == map.size()"),
    "big == sum(a[0..x-1])": ("agg_check", ...),
    "grid[][] elements >= 0": ("elt_comp", ...),
    'map.keySet()[] elements one of { "a", "b" }': ("elt_val_set", ...),
    "a[x..] sorted by <=": ("pairwise", ...),
    "x in list[]": ("member", ...),
    "a[] is a subsequence of b[]": ("sub", ...),
    "a[] < b[] (lexically)": ("seqseq", ...),
    "a[] is the reverse of list[]": ("reverse", ...),
    "(ok == true)  ==>  (d > 0.5)": ("cond", "!(ok == true) || d > 0.5"),
}


@pytest.mark.parametrize(
    ("text", "kind"), [*((t, "exit") for t in AT_EXIT), *((t, "entry") for t in ON_ENTRY)]
)
def test_a_claim_has_its_text_its_kind_and_its_java(text, kind):
    found, (name, java) = claim(text, kind), (AT_EXIT | ON_ENTRY)[text]
    assert (found.text, found.kind) == (text, name)
    assert found.expression() == java or (java is ... and expression_tree(found.java()))


def test_the_examples_cover_the_eighteen_kinds():
    assert {kind for kind, _ in (AT_EXIT | ON_ENTRY).values()} == set(KINDS)
    assert len(KINDS) == 18


_INTEGERS = [
    *("orig(x)", "return", "this.size", "orig(this.size)", "Shop.opened", "p.next.key", "a[x-1]"),
    *("size(list[])", "orig(size(list[]))", "orig(a[post(return)])", "max(a[0..x])", "list[0]"),
    *("box.intValue()", "s.length()", "c", "big", "sum(orig(this.stock[]))", "a[b[y+1]]"),
]
_SEQUENCES = ["a[]", "orig(a[])", "list[]", "a[x..]", "this.stock[1..return-1]", "grid[][]"]


@settings(max_examples=400)
@given(claims_of(_INTEGERS, _SEQUENCES))
def test_what_is_printed_reads_back_as_the_same_claim(text):
    first = claim(text, "exit")
    second = claim(first.text, "exit")
    assert not isinstance(first, JavaExpression)
    assert (second, second.text, second.java()) == (first, first.text, first.java())
    assert expression_tree(first.java())


@settings(max_examples=200)
@given(st.text(st.characters() | st.sampled_from("\"'\\*/\nu0a")))
def test_any_string_survives_as_a_constant(value):
    found = claim(f"s.toString == {quote(value)}")
    assert found.right.value.encode("utf-16", "surrogatepass") == value.encode(
        "utf-16", "surrogatepass"
    )
    assert "*/" not in found.java() and expression_tree(found.java())


@pytest.mark.parametrize(
    "spellings",
    [
        ["x < y", "y > x", "x <= y-1", "x + 1 <= y", "(x < y)", " x\t<\ny "],
        ["x < a.length", "x <= size(a[])-1", "size(a[]) > x"],
        ["x >= 1", "x > 0", "0 < x", "x >= 1L"],
        ["x == y+1", "x - y - 1 == 0", "y - x + 1 == 0"],
        ["c == 97", "c == 'a'"],
        ["size == 3", "this.size == 3"],
        ["box == 3", "box.intValue() == 3"],
        ["a[] is a subset of b[]", "b[] is a superset of a[]"],
    ],
)
def test_spellings_of_one_claim_have_one_key(spellings):
    assert len({claim(text).key for text in spellings}) == 1
    assert claim(spellings[0]).key != claim("x < z").key


@pytest.mark.parametrize(
    "text",
    [
        "x * y < z / 2 || !ok",
        "Math.abs(d - e) < 1e-9",
        "a[x] < Integer.MAX_VALUE",
        "java.util.Arrays.stream(a).allMatch(v -> v > x)",
        's.equals("return orig(x) is a []")',
        "(Object) p instanceof Node other && other.key > 0",
        "new int[] {x}.length == 1",
        "(Object) a instanceof int[]",
        "Node.class != null",
        "ok",
        "x == 010",
    ],
)
def test_other_java_is_taken_as_it_is(text):
    assert claim(text) == JavaExpression(text)


@pytest.mark.parametrize(
    ("text", "java"),
    [
        ("ok ==> x > 0 ==> y > 0", "!ok || !(x > 0) || y > 0"),
        ("(ok ==> x > 0) ==> y > 0", "!(!ok || x > 0) || y > 0"),
        ("ok || x > 0 <==> y > 0 ==> z > 0", "(ok || x > 0) == (!(y > 0) || z > 0)"),
        ("0 <= x < y <= z", "0 <= x && x < y && y <= z"),
        ("ok <=!=> x > 0", "!(ok == (x > 0))"),
        ("ok <== x - (y - z) > -(-1)", "!(x - (y - z) > -(-1)) || ok"),
        ("x > 0 ? ok ==> y > 0 : ok", "x > 0 ? !ok || y > 0 : ok"),
        (
            's.equals("a ==> b") ==> Math.abs(d) < 1e-9',
            '!s.equals("a ==> b") || Math.abs(d) < 1e-9',
        ),
        ("(\\forall int k; k * k >= 0)", None),  # no run could try every k
    ],
)
def test_jmls_operators_bind_as_in_jml(text, java):
    assert claim(text).java() == java


def test_a_class_of_another_file_can_be_named(tmp_path):
    (tmp_path / "Counter.java").write_text("class Counter { static int[] calls; }")
    (tmp_path / "User.java").write_text("class User { void f() { } }")
    entry = find_points(Program([str(tmp_path / "User.java")]).unit(str(tmp_path / "User.java")))[0]
    assert parse_claim("Counter.calls[] elements > 0", entry).kind == "elt_comp"


def test_java_may_use_daikons_words_for_the_result_and_the_entry():
    found = claim('return * 2 == orig(size) + "return".length()', "exit")
    assert found == JavaExpression('\\result * 2 == \\old(size) + "return".length()')


@pytest.mark.parametrize(
    ("text", "kind", "problem"),
    [
        ("w > 0", "entry", "`w` is not in scope"),
        ("x * w > 0", "entry", "`w` is not in scope"),
        ("i >= 0", "exit", "`i` is not in scope"),
        ("unset >= 0", "loop", "`unset` is not in scope"),
        ("size > 0", "class", "no `this` here"),
        ("this.size * 2 > 0", "class", "`this`"),
        ("p.weight > 0", "entry", "no field `weight`"),
        ("x * this.weight > 0", "entry", "no field `weight`"),
        ("orig(x) > 0", "entry", "only at an exit"),
        ("\\old(x) * 2 > 0", "loop", "only at an exit"),
        ("return > 0", "throw", "no result"),
        ("\\result * 2 > 0", "throw", "no result"),
        ("\\old(\\result) * 2 > 0", "exit", "the result has no"),
        ("\\old() * 2 > 0", "exit", "takes one expression"),
        ("x[] == []", "entry", "x has no contents"),
        ("words[] sorted by <", "entry", "no order"),
        ("x in words[]", "entry", "differ in type"),
        ("a[] == [5000000000L]", "entry", "too large"),
        ("x == 99999999999999999999", "entry", "too large"),
        ("", "entry", "neither"),
        ("x <", "entry", "neither"),
        ("x * 2", "entry", "expected a boolean"),
        ("ok ==> x", "entry", "expected a boolean"),
        ("ok ==>", "entry", "neither"),
        ("(\\forall int k; 0 <= k && k < w; a[k] > 0)", "entry", "`w` is not in scope"),
        ("(\\forall Node k; k != null; k.key > 0)", "entry", "must be `int` or `long`"),
        ("(\\forall int k; k > 0; k < 9; ok)", "entry", "RANGE; BODY"),
        ("(\\forall int k; (\\exists int k; k > 0))", "entry", "bound twice"),
        ("\\fresh(p)", "entry", "not a supported JML keyword"),
        ("(\\sum int k; 0 <= k && k < x; ok) > 0", "entry", "values of type boolean"),
        ("\\only_assigned(x + 1)", "exit", "takes fields"),
        ("\\only_assigned(size)", "entry", "only at an exit"),
        ("list.stream().allMatch(v -> v > 0 ==> ok)", "entry", "inside a lambda"),
        ("x > 0); evil(", "entry", "neither"),
        ("x > 0) || (true", "entry", "neither"),
        ('s.equals("\\u0022 + evil() + \\u0022")', "entry", "neither"),
        ("x * 2 > 0 // why", "entry", "comment"),
        ("(x = 1) > 0", "entry", "side effects"),
        ("list.remove(0) > 0", "entry", "side effects"),
        ("x" + " " * MAX_LENGTH + "> 0", "entry", f"limit of {MAX_LENGTH}"),
        ("size(" * 30 + "a[]" + ")" * 30 + " > 0", "entry", f"deeper than {MAX_NESTING}"),
        ("!" * 1500 + "ok", "entry", f"limit of {MAX_DEPTH}"),
        ("p" + ".next" * 390 + " != null", "entry", "deeper than"),
    ],
)
def test_a_bad_claim_is_refused_with_its_cause(text, kind, problem):
    with pytest.raises(TasseoError, match=problem):
        parse_claim(text, point(kind))


_WORDS = (
    "x y a b d ok c s box p list map grid words this Shop Node size opened next key length return "
    "orig( post( size( sum( min( \\old( \\result ( ) [ ] [] . .. , { } + - * ** % == != < <= >= "
    "==> <==> -> ! && 0 1 2 -1 0.5 1e999 9223372036854775808 'a' '' \"s\" \" \\ null true elements "
    "\\forall \\exists ; <== ? : "
    "in new int .toString .keySet()[] .intValue() .size() (lexically) ² ٣ \ud800 \0"
)
_PHRASES = ["one of {", "is a power of 2", "has only one value", "sorted by", "is a subset of"]


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(_WORDS.split(" ") + _PHRASES), max_size=3),
    (
        claims_of(
            ["x", "d", "s", "box", "p", "ok", "3", "null", "a[]", "x+1"], ["a[]", "words[]", "x"]
        )
    ),
    st.integers(0, 40),
    st.integers(0, 6),
    st.sampled_from(["entry", "exit", "loop", "object", "throw"]),
)
def test_any_text_is_a_claim_or_a_clear_error(words, text, start, length, kind):
    try:
        found = claim(text[:start] + " ".join(words) + text[start + length :], kind)
    except TasseoError as error:
        assert str(error)
    else:
        assert claim(found.text, kind).key == found.key
        assert found.kind in KINDS
        assert found.java() is None or expression_tree(found.java())
