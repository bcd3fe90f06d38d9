"""What the search finds. The last line of each case is hidden from it, and checked by javac."""

from pathlib import Path

import pytest

from tasseo.errors import TasseoError
from tasseo.synthesis.guide import Guide
from tasseo.synthesis.task import Task, read_task

CASES = """
String tag(String name, int id)
"tea", 7 -> "tea#7!" | "pot", 120 -> "pot#120!" | "a", 0 -> "a#0!"
"cup", -4 -> "cup#-4!"

double toFahrenheit(double celsius)
0 -> 32 | 100 -> 212 | -10 -> 14 | 37.5 -> 99.5
20 -> 68

long area(int width, int height)
3, 4 -> 12 | 100000, 100000 -> 10000000000 | 7, 1 -> 7
2000000000, 3 -> 6000000000

String sign(int n)
5 -> "up" | 1 -> "up" | 40 -> "up" | 0 -> "flat" | -1 -> "down" | -8 -> "down" | -30 -> "down"
-2 -> "down" | 3 -> "up"

int countVowels(String text)
"leaf" -> 2 | "Assam" -> 2 | "rhythm" -> 0 | "oolong tea" -> 5
"Earl Grey" -> 3

int firstNegative(int[] values)
[3, -1, -7] -> 1 | [4, 0, 5] -> -1 | [-2] -> 0 | [8, 6, 9, -4, 1] -> 3
[] -> -1 | [1, 1, -1, -9] -> 2

int spread(List<Integer> values)
[3, 19, 4] -> 16 | [5] -> 0 | [-2, 70, 7, -11] -> 81 | [40, 8, 22, 9] -> 32
[1000, 1, 500] -> 999

int[][] transpose(int[][] grid)
[[1, 2, 3], [4, 5, 6]] -> [[1, 4], [2, 5], [3, 6]] | [[7], [9]] -> [[7, 9]] | [[8]] -> [[8]]
[[1, 2], [3, 4]] -> [[1, 3], [2, 4]]

int gcd(int a, int b)
12, 18 -> 6 | 35, 14 -> 7 | 9, 4 -> 1 | 1000000, 3500 -> 500 | 8, 8 -> 8 | 121, 330 -> 11
1071, 462 -> 21

List<Integer> runningTotals(List<Integer> values)
[1, 5, 2] -> [1, 6, 8] | [] -> [] | [10, -3, 4, 4] -> [10, 7, 11, 15]
[2, 2, 2] -> [2, 4, 6]

String trimmed(String text)
null -> "" | " a b " -> "a b" | "tea  " -> "tea" | " x" -> "x"
"  pot " -> "pot" | null -> ""

void swap(String[] items, int i, int j)
["a", "b", "c"], 0, 2 -> ["c", "b", "a"] | ["p", "q", "r", "s"], 3, 1 -> ["p", "s", "r", "q"]
["x", "y", "z"], 1, 2 -> ["x", "z", "y"]

void grow(java.awt.Rectangle box, int by)
new Rectangle(1, 2, 30, 40), 5 -> new Rectangle(1, 2, 35, 40) | new Rectangle(9, 4, 7, 3), 2 -> new Rectangle(9, 4, 9, 3)
new Rectangle(0, 0, 1, 1), 8 -> new Rectangle(0, 0, 9, 1)
"""  # noqa: E501


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.split("(")[0])
def test_the_method_found_is_right_on_unseen_inputs(engine, case):
    signature, shown, hidden = case.split("\n")
    task = Task.of(
        {"signature": signature, "examples": shown.split("|"), "checks": hidden.split("|")}
    )
    result = engine.search(task, timeout=120, rounds=3)
    assert result.passed == len(task.examples)
    outcomes = engine.check(task, result.source, task.checks)
    assert [outcome["passed"] for outcome in outcomes] == [True] * len(task.checks), result.method


EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("cap-in-place", "readings[i] = Math.min("),
        ("group-by-length", "k -> new ArrayList<>()).add(word);"),
        ("next-week", "return day.plusWeeks(count);"),
    ],
)
def test_the_example_files_are_solved(engine, name, line):
    assert line in engine.search(read_task(EXAMPLES / f"{name}.yaml"), timeout=120, rounds=3).source


def test_the_result_reads_as_a_person_would_write_it(engine):
    result = engine.search(read_task(EXAMPLES / "count-long.yaml"), timeout=120, rounds=3)
    assert result.method == (
        "public static int countLong(String[] words, int min) {\n"
        "    int count = 0;\n"
        "    for (String word : words) {\n"
        "        if (word.length() >= min) {\n"
        "            count++;\n"
        "        }\n"
        "    }\n"
        "    return count;\n"
        "}\n"
    )


def test_arguments_are_left_alone(engine, search):
    examples = ["[3, 1, 2] -> [1, 2, 3]", "[9, -4, 9, 0] -> [-4, 0, 9, 9]"]
    source = search("int[] ordered(int[] values)", *examples).source
    task = Task.of({"signature": "int[] ordered(int[] values)", "examples": examples})
    assert engine.check(task, source, [{"args": [[5, 4]]}])[0]["after"] == {}


def test_ambiguous_examples_give_an_input_that_settles_them(search):
    doubt = search("int f(int a, int b)", "2, 2 -> 4", "0, 0 -> 0").ambiguity
    assert doubt.result != doubt.other_result
    added = f"{doubt.arguments} -> {doubt.other_result}"
    assert (
        search("int f(int a, int b)", "2, 2 -> 4", "0, 0 -> 0", added).method == doubt.other_method
    )


def test_without_a_solution_the_best_partial_one_is_kept(search):
    examples = ['"ab" -> "AB"', '"cd" -> "CD"', '"x" -> "X"']
    examples += [f'"{a}" -> "{b}"' for a, b in zip("ghijklmn", "97531864", strict=True)]
    result = search("String f(String s)", *examples, rounds=1, options={"log": True})
    assert (result.solved, result.stop) == (False, "rounds")
    assert 3 <= result.passed < len(examples)
    assert all(failure.example == examples[failure.number - 1] for failure in result.failures)
    assert result.log[0]["passed"] == result.passed


def test_a_seed_repeats_a_run(search):
    task = ("void f(Queue<String> q)", '["a", "b", "c"] -> ["b", "c", "a"]', '["x"] -> ["x"]')
    runs = [search(*task, rounds=2, options={"seed": 5, "log": True}).log for _ in range(2)]
    first, second = ([record["method"] for record in log] for log in runs)
    assert first
    assert first == second


def test_a_guide_s_costs_decide_between_solutions(search):
    for dear, cheap in ("+*", "*+"):
        guide = Guide(costs={dear: 4, cheap: -1})
        result = search("int f(int a, int b)", "2, 2 -> 4", "0, 0 -> 0", options={"guide": guide})
        assert f" {cheap} " in result.method


def test_a_guide_s_sketch_is_filled(search):
    sketch = """int var1 = <NumberLiteral> ; for ( int elem1 : arg1 ) {
        var1 = var1 * arg2 + elem1 * elem1 ; } return var1 ;"""
    examples = ["[1, 2, 3], 10 -> 149", "[5, 4], 7 -> 191", "[3, 9, 2, 6], 5 -> 2456", "[], 3 -> 0"]
    examples += ["[8, 1, 7], 31 -> 61584", "[2, 2, 0, 1, 4], 3 -> 451"]
    guide = Guide([(sketch.split(), 1), (["not", "(", "java"], 1)])
    task = ("int f(int[] a, int k)", *examples)
    assert "for (int value : a)" not in (search(*task, rounds=1).method or "")
    assert " * k + value * value;" in search(*task, rounds=1, options={"guide": guide}).method


def test_an_excluded_member_is_not_used(search):
    task = ("String f(String s)", '"Tea" -> "TEA"', '"pot" -> "POT"', '"a b" -> "A B"')
    assert "s.toUpperCase()" in search(*task).method
    assert (
        "Character.toUpperCase(c)"
        in search(*task, excluded=["java.lang.String.toUpperCase"]).method
    )


@pytest.mark.parametrize(
    ("signature", "examples", "message"),
    [
        (
            "int f(int a, int b)",
            ["1, 2 -> 3", '1, "x" -> 3'],
            r'Example 2, argument 2 \(b\): "x" does',
        ),
        ("int f(int a)", ["1.5 -> 3"], "1.5 does not fit the type int"),
        ("int f(int a)", ["1 -> 3000000000"], "Example 1, the result: 3000000000 does not fit"),
        ("int f(char[][] a)", ['[["ab"]] -> 3'], '"ab" does not fit the type char'),
        ("int f(int a)", ["null -> 3"], "null does not fit"),
        ("int f(int a)", ["1 -> 2", "5 -> 5", "1 -> 3"], "Examples 1 and 3 contradict"),
        ("int f(Teapot a)", ["1 -> 2"], "Unknown class Teapot"),
        ("int f(List<int> a)", ["[1] -> 2"], "write Integer for int"),
        (
            "int f(String a)",
            ['"a" -> 1', "tea -> 2"],
            r"Example 2, argument 1 \(a\) is neither JSON",
        ),
        ("int f(int a)", ["1 / 0 -> 2"], "throws java.lang.ArithmeticException"),
        ("void f(int[] a, int n)", ["[1], 2 -> n = 3"], "cannot change its caller.s int"),
    ],
)
def test_bad_values_are_refused_by_place(search, signature, examples, message):
    with pytest.raises(TasseoError, match=message):
        search(signature, *examples)
