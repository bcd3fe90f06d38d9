"""What the miner says, and what it leaves unsaid, given runs that it has recorded."""

import pytest

import tasseo


@pytest.fixture
def mine(tmp_path):
    def texts_by_point(members, main, inputs=range(1, 21)):
        """Mines a class whose `main` reads the number `n` from each input."""
        reading = "int n = new java.util.Scanner(System.in).nextInt();"
        entry = f"public static void main(String[] args) {{ {reading} {main} }}"
        code = f"class Main {{\n{members}\n{entry} }}"
        (tmp_path / "Main.java").write_text(code)
        (tmp_path / "inputs").mkdir()
        for number, value in enumerate(inputs):
            (tmp_path / "inputs" / f"{number}.txt").write_text(str(value))
        report = tasseo.mine(tmp_path / "Main.java", inputs=tmp_path / "inputs")
        found = {}
        for point in report.files[0].points:
            found.setdefault((point.method, point.kind), []).extend(
                i.text for i in point.invariants
            )
        return found

    return texts_by_point


def test_an_order_needs_seven_samples(mine):
    members = """static int few(int a, int b) { return a - b; }
        static int many(int a, int b) { return a - b; }"""
    found = mine(
        members, "many(n * 11, n * n + 90); if (n < 7) few(n * 11, n * n + 90);", range(1, 8)
    )
    assert found["many", "entry"] == ["a < b"]
    assert found["few", "entry"] == []


def test_a_bound_is_told_only_if_it_is_small_and_met_often(mine):
    found = mine("", "for (int i = 0; i < 50; i++) for (int j = 7; j < 90; j++) n += i * j % 2;")
    assert "i >= 0" in found["main", "loop"]
    assert not [text for text in found["main", "loop"] if text.startswith(("j >= ", "i <= 4"))]


def test_values_that_never_meet_are_not_related(mine):
    members = (
        "static void f(int age, int grams) { System.out.println(age); System.out.println(grams); }"
    )
    found = mine(members, 'f(n, Integer.parseInt("9" + n * n + "00"));')
    assert not [text for text in found["f", "entry"] if "age" in text and "grams" in text]


def test_equal_terms_are_spoken_of_through_one(mine):
    found = mine(
        "static int f(int a, int b) { return a + b; }", "for (int i = 0; i < n; i++) f(i, i);"
    )
    assert found["f", "entry"] == ["a == b", "a >= 0"]


def test_an_exit_does_not_repeat_its_entry_or_its_object(mine):
    members = """int count;
        int add(int[] amounts) { count += amounts.length; return 0; }"""
    found = mine(
        members, "Main m = new Main(); for (int i = 0; i < 5; i++) m.add(new int[] {0, i * n});"
    )
    assert "this.count >= 0" in found[None, "object"]
    assert "amounts[] elements >= 0" in found["add", "entry"]
    assert "amounts[] == orig(amounts[])" in found["add", "exit"]
    assert "this.count - orig(this.count) - 2 == 0" in found["add", "exit"]
    assert not {"this.count >= 0", "amounts[] elements >= 0"} & set(found["add", "exit"])


def test_a_slice_is_derived_only_for_an_index_that_walks_the_array(mine):
    members = """static void fill(int[] a) { for (int i = 0; i < a.length; i++) a[i] = 1; }
        static void poke(int[] a, int k) { for (int t = 0; t < 9; t++) a[k] = 1; }"""
    found = mine(members, "fill(new int[n]); poke(new int[n], n / 2);")
    assert {"a[0..i-1] elements == 1", "a[i..] elements == 0"} <= set(found["fill", "loop"])
    assert not [text for text in found["poke", "loop"] if ".." in text]


def test_one_late_visit_of_a_long_run_refutes_and_leaves_the_weaker_claim(mine):
    main = """int limit = 400_000;
        for (int i = 0, seen = -1; i < limit; i++, seen = i == 333_333 ? i : i - 1 - i % 3) {
            n += seen < i ? 0 : 1;
        }"""
    found = mine("", main, [1])
    assert "i >= seen" in found["main", "loop"]
    assert "i > seen" not in found["main", "loop"]


def test_a_claim_about_a_missing_term_hides_nothing(mine):
    members = """static int count(int[] coins) {
        if (coins == null) return -1;
        return coins.length; }"""
    found = mine(members, "count(null); count(new int[1 + n % 2]);")
    assert "return == orig(size(coins[]))" in found["count", "exit"]
    assert "return == -1" in found["count", "return"]


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ("java.util.stream.IntStream.range(0, n)", ["k >= 0", "k < m"]),
        # The members of java.nio are out of view, and so is the parameter's type.
        ("java.nio.CharBuffer.wrap(new char[] {(char) n}).chars()", ["k >= 0"]),
    ],
)
def test_a_lambdas_parameter_is_a_term_only_if_its_type_is_known(mine, numbers, expected):
    main = f"""{numbers}.forEach(m -> {{
        for (int k = 0; k < m; k++) System.out.print(k); }});"""
    assert mine("", main)["main", "loop"] == expected
