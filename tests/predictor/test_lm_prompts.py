import pytest
from predictor.scripted import WALK, read, words

from tasseo.invariants.notation import parse_claim
from tasseo.predictor.lm.answers import write_answer
from tasseo.predictor.lm.listing import Cut, Listing
from tasseo.predictor.lm.prompts import CLAIM_TOKENS, DIRECTIVE, Prompter
from tasseo.predictor.lm.settings import Style

ENTRY = "test.main.ENTER(String[] args)"
OUTER = "test.check_test_main_5.ENTER(int t, Scanner in)"
INNER = "test.check_test_main_9.ENTER(long p, long m, long n)"
EXIT = "test.main.EXIT(String[] args)"
COMPACT = Style(is_compact=True)


def point_at(file, line, kind="loop"):
    return next(each for each in file.points if (each.kind, each.line) == (kind, line))


def prompt_for(code, line, strategy="direct", style=None, direction="forward"):
    file = read(code)
    (prompt,) = Prompter(file, style or Style(), words).prompts(
        [point_at(file, line)], strategy, direction
    )
    return prompt


def code_of(prompt):
    code = prompt.input.partition(DIRECTIVE)[0]
    assert not read(code).unit.root.has_error
    return code


def test_the_direct_input_is_the_marked_code_and_a_directive():
    assert prompt_for(WALK, 10).input == (
        WALK.replace("0) {\n", "0) {\n\n            check_test_main_5(t, in);\n")
        .replace("m) {\n", "m) {\n\n                check_test_main_9(p, m, n);\n")
        .removesuffix("}\n")
        + "\n    public static void check_test_main_9(long p, long m, long n){}\n"
        + "\n    public static void check_test_main_5(int t, Scanner in){}\n"
        + f"}}\n// predict invariants for {INNER}\n"
    )


def test_the_direct_target_has_the_18_sections_of_listing_9():
    prompt = prompt_for(WALK, 10)
    claims = [parse_claim(text, prompt.asked[0]) for text in ("m >= 1", "p <= m")]
    sections = (
        "orig,null,one_val,comp\nm >= 1\np <= m,val_set,arithmetic,power,divides,square,elt,"
        "elt_oneof,eltwise,member,sub,seqseq,reverse,agg,conditional"
    ).replace(",", "\n=====\n")
    assert prompt.target([write_answer(claims, Style())]) == f"{INNER}\n+++++\n{sections}\n-----\n"
    assert write_answer(claims, COMPACT) == "comp\nm >= 1\np <= m\n-----"


def test_a_scratchpad_goes_from_the_entry_to_the_target():
    prompt = prompt_for(WALK, 10, "scratchpad")
    assert prompt.input.endswith(f"{DIRECTIVE}{ENTRY}, {OUTER}, {INNER}\n{ENTRY}\n")
    assert prompt.target("abc") == f"+++++\na\n{OUTER}\n+++++\nb\n{INNER}\n+++++\nc\n"


def test_a_backward_scratchpad_starts_at_the_exit():
    assert prompt_for(WALK, 6, "scratchpad", direction="backward").names == (EXIT, INNER, OUTER)


def test_an_oracle_quotes_earlier_labels_but_not_the_targets():
    file = read(WALK)
    outer, inner = point_at(file, 6), point_at(file, 10)
    mined = {outer: [parse_claim("t >= 0", outer)], inner: [parse_claim("p >= 1", inner)]}
    (prompt,) = Prompter(file, COMPACT, words).prompts([inner], "oracle", mined=mined)
    assert prompt.input.endswith(f"{INNER}\n{OUTER}\n+++++\ncomp\nt >= 0\n-----\n{INNER}\n")
    assert prompt.asked == (inner,)


def test_loops_without_braces_on_one_line_get_markers_of_their_own():
    loops = "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) n--; do n++; while (n < 0);"
    file = read(f'class A {{ void f(int n) {{ String s = "é"; {loops} }} }}')
    listing = Listing(file)
    assert len({listing.name(point) for point in file.points if point.kind == "loop"}) == 3
    assert not read(listing.whole()).unit.root.has_error


def long_class(statements=0):
    strangers = "".join(f"static int other{n}(int x) {{ return x + {n}; }}\n" for n in range(60))
    return f"""class A {{ static int f(int n) {{
        for (int i = 0; i < n; i++) {{ n = half(n); }}
        {"n += 1; " * statements} return n; }}
        static int half(int x) {{ return x / 2; }} {strangers} }}"""


def test_a_long_file_loses_unrelated_methods_first_and_shows_the_gap():
    code = code_of(prompt_for(long_class(), 2, style=Style(256)))
    assert 128 < words(code) <= 256 - CLAIM_TOKENS
    assert "return x / 2;" in code and "return n;" in code and "/* ... */" in code


def test_a_long_method_loses_the_statements_farthest_from_the_point():
    code = code_of(prompt_for(long_class(200), 2, style=Style(256)))
    assert words(code) <= 256 - CLAIM_TOKENS
    assert "n = half(n);" in code and "n += 1;" in code and "return n;" not in code


def test_a_compact_prompt_leaves_out_unrelated_code_that_would_fit():
    code = code_of(prompt_for(long_class(), 2, style=Style(8192, is_compact=True)))
    assert "return x / 2;" in code and "other" not in code


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_long_route_is_split_and_every_point_is_asked_once(direction):
    file = read("class A { static void f(int n) {\n" + "while (n > 0) n--;\n" * 9 + "} }")
    prompts = Prompter(file, Style(512), words).prompts(file.points, "scratchpad", direction)
    asked = [point for prompt in prompts for point in prompt.asked]
    expected = [point for point in file.points if point.kind != "throw"]
    assert len(prompts) > 1
    assert asked == (expected if direction == "forward" else expected[::-1])


def test_a_loop_without_braces_leaves_none_behind_when_it_is_cut():
    file = read("class A { void f(int n) { for (int i = 0; i < n; i++) n--; } }")
    loop = next(point for point in file.points if point.kind == "loop").statement.node
    listing = Listing(file).without([Cut(*loop.byte_range)])
    assert listing == "class A { void f(int n) { /* ... */ } }\n"
