"""The limits on what is spoken of at a point."""

from tasseo.invariants.derived import MAX_ELEMENTS, MAX_SLICES
from tasseo.invariants.vocabulary import MAX_FOLLOWED, MAX_VARIABLES, Vocabularies
from tasseo.java.program import read_unit
from tasseo.java.source import Source


def terms_at(kind, members):
    file = Vocabularies(read_unit(Source("A.java", f"class A {{ {members} }}")))
    return file[next(point for point in file.points if point.kind == kind)].terms


def test_variables_past_the_limit_are_left_out():
    names = [f"v{number}" for number in range(MAX_VARIABLES + 1)]
    terms = terms_at("entry", f"static void f(int {', int '.join(names)}) {{ }}")
    assert [term.text for term in terms] == names[:-1]


def test_fields_are_followed_up_to_the_limit():
    fields = "".join(f"int f{number};" for number in range(MAX_FOLLOWED))
    terms = terms_at("entry", f"{fields} static void f(A a) {{ }}")
    assert [term.text for term in terms] == ["a", *(f"a.f{n}" for n in range(MAX_FOLLOWED - 1))]


def test_elements_and_slices_stop_at_their_limits():
    names = [f"a{number}" for number in range(MAX_ELEMENTS)]
    loop = f"for (int i = 0; i < 9; i++) {{ {''.join(f'{name}[i] = i;' for name in names)} }}"
    terms = terms_at("loop", f"static void f(int[] {', int[] '.join(names)}) {{ {loop} }}")
    operations = [term.op for term in terms]
    assert (operations.count("element"), operations.count("slice")) == (MAX_ELEMENTS, MAX_SLICES)
