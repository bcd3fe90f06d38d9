"""The hints that the abstract interpretation gives the model."""

from math import inf

from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.predictor.analysis.interpret import Analysis
from tasseo.predictor.analysis.state import MAX_PLACES
from tasseo.predictor.declared import promises


def findings(members, is_whole_program=True):
    file = Vocabularies(read_unit(Source("A.java", f"import java.util.*; class A {{ {members} }}")))
    return {
        method.name: found for method, found in Analysis(file, is_whole_program).findings.items()
    }


def in_loop(body, parameters="int n"):
    (state,) = findings(f"void f({parameters}) {{ {body} }}")["f"].any_turns.values()
    return state


def test_a_counter_that_sometimes_moves_stays_behind_one_that_always_does():
    state = in_loop("int hits = 0; for (int i = 0; i < n; i++) if (i % 3 == 0) hits++;")
    assert state.values["hits"].span == (0, inf)
    assert state.difference("i", "hits") == (0, inf)
    assert state.difference("i", "n") == (-inf, -1)


def test_a_guard_with_a_side_effect_is_seen_after_it():
    assert in_loop("while (n-- > 0) {}").values["n"].span == (0, inf)


def test_a_size_follows_its_array_and_its_list():
    state = in_loop(
        """int[] a = new int[n + 1]; List<Integer> seen = new ArrayList<>();
        for (int i = 0; i < a.length; i++) seen.add(a[i]);"""
    )
    assert state.difference("size(a[])", "n") == (1, 1)
    assert state.difference("size(seen[])", "i") == (0, 0)


def test_arguments_reach_a_callee_only_if_all_its_callers_are_in_view():
    members = """static void cut(int from, int to) {}
        public static void main(String[] args) { for (int i = 0; i < 9; i++) cut(i, i + 2); }"""
    assert findings(members)["cut"].entry.difference("to", "from") == (2, 2)
    assert findings(members, False)["cut"].entry.difference("to", "from") == (-inf, inf)


def test_an_exit_relates_a_field_to_its_value_on_entry():
    found = findings("int size; void push() { size++; }", False)["push"]
    assert found.exit.difference("this.size", "orig(this.size)") == (1, 1)


def test_a_constructor_takes_its_fields_from_the_one_that_it_calls():
    members = """int room; String name;
        A(int room, String name) { this.room = room; this.name = Objects.requireNonNull(name); }
        A(String given) { this(16, given); }"""
    file = Vocabularies(read_unit(Source("A.java", f"import java.util.*; class A {{ {members} }}")))
    (found,) = [f for m, f in Analysis(file, False).findings.items() if len(m.parameters) == 1]
    assert found.exit.values["this.room"].span == (16, 16)
    assert found.exit.difference("this.name", "given") == (0, 0)
    assert ("required", "given", "None") in found.exit.guards


def test_an_argument_that_a_callee_would_refuse_is_ruled_out_after_it():
    members = """void check(int at) { if (at < 0) throw new Error(); }
        void f(int k, int n) { check(k); Validate.isTrue(n > 1); }"""
    values = findings(members, False)["f"].exit.values
    assert (values["k"].span, values["n"].span) == ((0, inf), (2, inf))


def test_a_case_knows_its_labels():
    body = "switch (c) { case 1: case 3: return 0; case 7: return 1; default: return 2; }"
    returns = findings(f"int f(int c) {{ {body} }}", False)["f"].returns.values()
    assert [state.values["c"].options for state in returns] == [{1, 3}, {7}, None]


def test_javadoc_and_annotations_speak_of_null_alike():
    code = """class A {
        /** @param a the first, may be {@code null}
          * @throws IllegalArgumentException if n is odd */
        @NotNull String f(String a, @x.Nullable String b, int n) { return ""; } }"""
    said = promises(next(read_unit(Source("A.java", code)).methods))
    assert said["a"] == said["b"] == ["doc null", "doc be null", "doc may be null"]
    assert said["n"] == ["doc throws IllegalArgumentException"]
    assert "doc not null" in said["return"]


def test_a_finally_block_counts_on_the_way_out_of_a_return():
    found = findings("int open; int f() { open = 1; try { return 5; } finally { open = 0; } }")["f"]
    assert found.exit.values["this.open"].span == (0, 0)


def test_a_handler_counts_only_where_nothing_else_leads():
    body = "int k = 1; try { k = 2; } catch (Error e) { k = 9; if (n > 0) return 7; } return k;"
    returns = findings(f"int f(int n) {{ {body} }}")["f"].returns.values()
    assert [state.values["k"].span for state in returns] == [(9, 9), (2, 2)]


def test_a_switch_expression_gives_what_its_cases_yield():
    body = "int k = switch (n) { case 1 -> 4; default -> { yield 6; } }; return k;"
    assert findings(f"int f(int n) {{ {body} }}")["f"].exit.values["return"].options == {4, 6}


def test_a_compound_check_narrows_what_it_tests():
    members = (
        "void f(int k, List<A> all) { checkArgument(k > 0 && k < 9); isTrue(!all.isEmpty()); }"
    )
    values = findings(members, False)["f"].exit.values
    assert (values["k"].span, values["size(all[])"].span) == ((1, 8), (1, inf))


def test_a_state_does_not_grow_with_its_method():
    locals_ = "".join(f"int v{n} = {n};" for n in range(2 * MAX_PLACES))
    state = in_loop(f"{locals_} for (int i = 0; i < 9; i++) n += v3;")
    assert len(state.values) <= MAX_PLACES
    assert (state.values["i"].span, state.values["v3"].span) == ((0, 8), (3, 3))


def test_a_method_that_would_not_compile_has_no_findings():
    assert findings("void f() { break; }")["f"].exit is None
