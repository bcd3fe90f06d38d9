import re

import pytest

from tasseo.api.sketch import sketch
from tasseo.sketches.filling import Filler
from tasseo.sketches.members import MemberModel
from tasseo.sketches.model import BUNDLED, SKETCH_WEIGHTS
from tasseo.sketches.tokens import sketch_of_source


def refilled(method):
    found = sketch_of_source(method)
    return Filler(MemberModel.load(), found.signature).filled(found.tokens)


@pytest.mark.parametrize(
    ("method", "code"),
    [
        ("String upper(String s) { return s.m(); }", "return arg1.toUpperCase();"),
        ("String lower(String s) { return s.m(); }", "return arg1.toLowerCase();"),
        ("int f(List<String> l) { return l.m(); }", "return arg1.size();"),
        ("char f(List<String> l, int i) { return l.m(i).m(i); }", "arg1.get(arg2).charAt(arg2)"),
        ("int min(int a, int b) { return Maths.m(a, b); }", "return Math.min(arg1, arg2);"),
        ("int f(int[] a) { return a.field; }", "return arg1.length;"),
        ("void f(List<String> l, String s) { l.m(s); }", "arg1.add(arg2);"),
        ("void f(String s) { for (char c : s.m()) {} }", "arg1.toCharArray()"),
        ("int f() { return new Teapot().m(); }", "return new <Class>().<Method>();"),
        ("int f(int n) { return n.m(); }", "return arg1.<Method>();"),
        ("String f(String s, int[] a) { return s.m(a, a, a); }", "arg1.<Method>(arg2, arg2, arg2)"),
        ("void f(Map<String, Long> m) { for (String s : m.m()) {} }", "arg1.keySet()"),
        ("void f(Map<String, Long> m) { for (long n : m.m()) {} }", "arg1.values()"),
        ("int f(Teapot pot) { return pot.m(); }", "return arg1.<Method>();"),
    ],
)
def test_a_hole_gets_a_member_that_fits_its_types_and_the_name(method, code):
    assert code in refilled(method)


@pytest.mark.parametrize(
    "header",
    [
        "String initials(List<String> names)",
        "void f(Map<String, Widget> all, Widget[] more)",
        "double spread(double[][] grid, long n)",
        "boolean f()",
    ],
)
def test_filling_changes_nothing_but_holes(header):
    for one in sketch(header, 15, seed=0, fill=True):
        pattern = re.sub("<(Class|Method|Field)>", r"(\\w+|<\1>)", re.escape(str(one)))
        assert re.fullmatch(pattern, one.filled)


def test_a_model_saved_without_members_borrows_the_bundled_ones(tmp_path):
    (tmp_path / SKETCH_WEIGHTS).write_bytes((BUNDLED / SKETCH_WEIGHTS).read_bytes())
    own, bundled = (sketch("int f(String s)", seed=0, fill=True, model=m) for m in (tmp_path, None))
    assert [one.filled for one in own] == [one.filled for one in bundled]
