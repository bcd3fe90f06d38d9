"""Several files as one program: which class a name means, what is in doubt, and who calls whom."""

import pytest
from java.javac import read

from tasseo.java import headers
from tasseo.java.calls import targets
from tasseo.java.declarations import unit_of
from tasseo.java.program import MAX_CONSTANT_CHAIN, Program, read_unit
from tasseo.java.source import Source
from tasseo.java.subtypes import qualified_name
from tasseo.java.type_names import LISTS


@pytest.fixture
def program(tmp_path):
    def of(files, *given):
        for name, code in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(code if isinstance(code, bytes) else code.encode())
        return Program([str(tmp_path / name) for name in given or files])

    return of


def method(unit, name="f"):
    return next(each for each in unit.methods if each.name == name)


def calls(unit, name="f"):
    return [each for each in method(unit, name).expressions if each.op == "call"]


def parameter(program):
    return method(program.unit(program.paths[0])).parameters[0].type


def test_a_callee_is_one_object_with_a_body_and_its_file_is_parsed_once(program, monkeypatch):
    parsed, parse = [], headers.parse_leniently
    monkeypatch.setattr(headers, "parse_leniently", lambda code: parsed.append(code) or parse(code))
    files = {
        "A.java": "class A { int f() { return B.g(1); } }",
        "B.java": "class B { static int g(long n) { return new A().f(); } void g(String s) {} }",
    }
    units = program(files).units()
    (call,) = calls(first := next(units))
    assert call.method.returns[0].value.method is method(first)
    assert call.method is method(second := next(units), "g")
    assert unit_of(call.method.owner) is second and len(parsed) == 2
    assert qualified_name(call.method) == "B.g(long)"


def test_neighbours_are_parsed_only_when_they_are_named(program):
    files = {
        "src/test/java/p/A.java": "package p; class A { void f(B b) { } }",
        "src/main/java/p/B.java": "package p; class B { q.C next; }",
        "src/main/java/q/C.java": "package q; public class C { int n; }",
    }
    found = parameter(whole := program(files, "src/test/java/p/A.java")).declaration
    assert len(whole._units) == 2
    assert list(found.fields["next"].type.declaration.fields) == ["n"]


def test_of_two_classes_of_one_name_the_one_in_the_same_root_is_meant(program):
    files = {
        "two/Use.java": "class Use { void f(Node n) { } }",
        "one/Node.java": "class Node { int value; }",
        "two/Node.java": "class Node { double value; }",
    }
    assert str(parameter(program(files)).declaration.fields["value"].type) == "double"


def test_a_class_that_two_other_folders_declare_is_unseen(program):
    files = {"a/Use.java": "class Use { void f(Node n) { } }"}
    files |= {f"{folder}/Node.java": "class Node { }" for folder in "bc"}
    assert parameter(program(files)).is_unseen


USE = "import java.util.*; class Use { void f(Stack s) { } }"


@pytest.mark.parametrize(
    ("use", "others", "is_jdks"),
    [
        (USE, {}, True),
        (USE, {"p/Other.java": "class Other { static class Stack { } }"}, True),
        (USE, {"p/Stack.java": "package elsewhere; class Stack { }"}, True),
        (USE.replace("*", "Stack"), {"p/Stack.java": "class Stack { }"}, True),
        (USE.replace("java.util.*", "module java.base"), {}, True),
        (USE, {"p/Stack.java": "void main() { }"}, True),
        (USE, {"p/Stack.java": "class Stack { }"}, False),
        (USE, {"p/Stack.java": "class Stack { } // é".encode("latin-1")}, False),
        (USE, {"p/Other.java": "class Other { } class Stack<T> { }"}, False),
        (USE, {"p/Other.java": "class Stack { }".encode("utf-16")}, False),
        ("package p; " + USE, {"p/Other.java": "package p; class Stack { }"}, False),
        (USE.replace("java.util", "org.other"), {}, False),
        (USE.replace("java.util.*", "module java.base; import org.other.*"), {}, False),
        (USE.replace("Use", "Use<Stack>"), {}, False),
    ],
)
def test_a_name_is_taken_for_the_jdks_only_if_it_is(program, use, others, is_jdks):
    assert (
        parameter(program({"p/Use.java": use, **others}, "p/Use.java")).is_among(LISTS) == is_jdks
    )


def test_a_neighbour_past_a_limit_fails_only_in_its_own_turn(program, caplog):
    deep = "(" * 600 + "1" + ")" * 600
    files = {
        "A.java": "class A { int f() { return B.g() + B.K; } }",
        "B.java": f"class B {{ static final int K = {deep}; static int g() {{ return 1; }} }}",
    }
    (unit,) = program(files).units()
    assert "B.java:1: nested deeper" in caplog.text
    assert calls(unit)[0].method.doubt


def test_another_text_of_a_file_sees_the_same_neighbours_and_leaves_the_program_alone(program):
    whole = program({"A.java": "class A { void f(B b) { } }", "B.java": "class B { A a; }"})
    before = whole.unit(whole.paths[0])
    after = read_unit(Source(whole.paths[0], "class A { int n; void f(B b) { } }"), whole)
    assert "n" in method(after).parameters[0].type.declaration.fields["a"].type.declaration.fields
    assert whole.unit(whole.paths[0]) is before


@pytest.mark.parametrize(
    "header",
    ["class A extends Unseen {", "@lombok.Data class A {", "class A { @Delegate Unseen other;"],
)
def test_where_members_may_be_unseen_only_an_exact_call_is_certain(header):
    unit = read(header + " int g(long n) { return 0; } void f() { g(1L); g(1); } }")
    exact, widened = calls(unit)
    assert exact.method is method(unit, "g")
    assert (widened.method, str(widened.type)) == (None, "?")
    assert widened.candidates == (exact.method,)


def test_a_call_whose_meaning_depends_on_the_jdks_release_is_uncertain():
    inner = "class B extends java.util.ArrayList<A> { void f() { getFirst(); getLast(); } }"
    outer, inherited = calls(read(f"class A {{ void getFirst() {{ }} {inner} }}"))
    assert (outer.method, outer.library, len(outer.candidates)) == (None, None, 1)
    assert inherited.library.owner.name == "ArrayList"


def test_outside_a_switch_yield_is_a_method_as_it_was_in_java_8():
    unit = read("class A { void yield(int n) { } void f() { yield(1); } }")
    assert calls(unit)[0].method is method(unit, "yield") and method(unit).falls_off_end


def test_an_overload_that_the_parser_left_out_is_not_passed_over():
    unit = read("class A {\n void g(long n) { }\n void g(int n) { n+; }\n void f() { g(1); }\n}")
    assert calls(unit)[0].method is None


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ("int n; Object o = new Unseen() { int f() { return n; } };", "out of view"),
        ("int n; void f(Object o) { if (!(o instanceof Long n)) while (Unseen.ON); }", "constant"),
        ("int n; void f() { // \\u000a n++;\n }", "escape"),
        ("class B { void f() { A.super.hashCode(); } }", "super"),
    ],
)
def test_a_reading_that_may_not_be_javacs_is_in_doubt(members, reason):
    assert reason in method(read(f"class A {{ {members} }}")).doubt


def test_a_guard_that_may_be_a_constant_gives_a_method_no_end_to_fall_off():
    assert not method(read("class A { int f() { while (Unseen.ON) { } } }")).falls_off_end


def test_a_final_field_is_a_constant_or_none_or_perhaps_one():
    fields = read("""class A {
        static final int FOLDED = A.LATER + Byte.SIZE, LATER = 1, CALLED = Unseen.get();
        static final int UNSEEN = Unseen.K + 1, DERIVED = UNSEEN * 2;
        @Builder.Default final int moved = 1;
    }""").classes[0].fields  # fmt: skip
    assert {name: (each.constant, each.may_be_constant) for name, each in fields.items()} == {
        "FOLDED": (9, False),
        "LATER": (1, False),
        "CALLED": (None, False),
        **dict.fromkeys(["UNSEEN", "DERIVED", "moved"], (None, True)),
    }


def test_a_long_chain_of_constants_is_folded_backwards_and_perhaps_constant_forwards():
    count = MAX_CONSTANT_CHAIN * 50
    chain = [f"static final int K{n + 1} = A.K{n} + 1;" for n in range(count)]

    def last(lines):
        code = f"class A {{ static final int K0 = 0; {' '.join(lines)} }}"
        field = read(code).classes[0].fields[f"K{count}"]
        return field.constant, field.may_be_constant

    assert (last(chain), last(reversed(chain))) == ((count, False), (None, True))


SHAPES = {
    "Shape.java": """sealed interface Shape permits Dot, Round { int sides(); }
        sealed interface Round extends Shape { default int sides() { return 1; } }
        record Ring() implements Round { }
        enum Disc implements Round { PLAIN, CUT { public int sides() { return 2; } } }""",
    "Dot.java": "final class Dot implements Shape { public int sides() { return 0; } }",
    "Use.java": "class Use { int f(Shape s, Use u) { return s.sides() + u.f(s, u); } }",
}


def test_a_call_on_a_sealed_type_may_run_each_implementation_and_no_other(program):
    *_, use = program(SHAPES).units()
    sealed, open_ = map(targets, calls(use))
    assert sorted(each.owner.path for each in sealed) == ["Disc", "Dot", "Round"]
    assert open_ is None


@pytest.mark.parametrize(
    "dot", ["non-sealed class Dot", "@lombok.Data final class Dot", "class Gone"]
)
def test_a_sealed_type_with_an_open_or_unseen_heir_has_no_known_targets(program, dot):
    *_, use = program(SHAPES | {"Dot.java": dot + " extends Base implements Shape { }"}).units()
    assert targets(calls(use)[0]) is None


def test_a_compact_source_file_is_a_class_named_after_it():
    unit = read("int n;\nclass Part { }\nvoid main() { n++; }\nstatic void main(int k) { }")
    (class_,) = unit.top_level.values()
    assert (class_.name, class_.is_implicit, list(class_.fields)) == ("Sample", True, ["n"])
    assert class_.members["Part"].binary_name == "Sample$Part"
    assert [each.is_main for each in unit.methods] == [True, False]


def test_a_compact_source_files_name_hides_no_class(program):
    assert parameter(program({"Stack.java": "void f(Stack<Long> s) { }"})).is_among(LISTS)


def test_a_constructor_may_chain_after_other_statements():
    unit = read("class A { A(long n) { } A(int n) { n++; this(2L * n); } }")
    plain, chaining = unit.methods
    assert chaining.chaining is chaining.body.statements[1] and plain.chaining is None
    assert chaining.chaining.expression.method is plain


def test_a_case_with_several_patterns_is_not_taken_for_its_first():
    unit = read(
        "class A { void f(Object o) { switch (o) { case A _, Long _ -> { } default -> { } } } }"
    )
    assert [str(each.type) for each in method(unit).body.statements[0].cases[0].patterns] == [
        "A",
        "?",
    ]
