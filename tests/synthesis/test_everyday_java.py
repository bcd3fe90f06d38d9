"""Formats, patterns, exceptions, streams and tables, and how far an answer is to be trusted."""

import pytest

from tasseo.errors import TasseoError
from tasseo.synthesis.notes import notes_on
from tasseo.synthesis.task import Task, read_tasks

# A signature, its examples, hidden checks, and code that the method must have.
CASES = r"""
String lap(int seconds)
65 -> "1m05" | 600 -> "10m00" | 7 -> "0m07" | 3725 -> "62m05" | 199 -> "3m19"
128 -> "2m08"
String.format("%dm%02d", seconds / 60, seconds % 60)

String size(long bytes)
512 -> "512 B" | 2048 -> "2.0 KiB" | 1536 -> "1.5 KiB" | 3145728 -> "3.0 MiB"
1023 -> "1023 B" | 512000 -> "500.0 KiB"
"%.1f KiB", bytes / 1024.0

String row(String item, double kilos)
"tea", 1.25 -> "tea   1.3 kg" | "sugar", 20 -> "sugar 20.0 kg" | "oats", 0.04 -> "oats  0.0 kg"
"x", 3 -> "x     3.0 kg"
%.1f kg"

String heading(LocalDate day)
2031-03-09 -> "Sun, 9 Mar 2031" | 1999-12-25 -> "Sat, 25 Dec 1999"
"2000-01-03" -> "Mon, 3 Jan 2000"
ofPattern("EEE, d MMM yyyy", Locale.ENGLISH)

boolean isShelf(String code)
"AB-12" -> true | "QX-70" -> true | "A-12" -> false | "AB-1x" -> false | "ab-12" -> false | "AB+12" -> false | "AB-123" -> false
"ZZ-00" -> true | "Z1-00" -> false
matches("[A-Z]{2}-\\d{2}")

List<String> mentions(String post)
"hi @ann and @bo!" -> ["ann", "bo"] | "none" -> [] | "(@cy), me" -> ["cy"]
"@dee@eve" -> ["dee", "eve"]
Pattern.compile("@(

double weightOrZero(String text)
"2.5" -> 2.5 | "heavy" -> 0 | "-40" -> -40 | "" -> 0 | "1e2" -> 100
"3,5" -> 0 | "0.125" -> 0.125
} catch (NumberFormatException e) {

int half(int n)
8 -> 4 | 0 -> 0 | 15 -> 7 | -1 -> throws IllegalArgumentException | -6 -> throws IllegalArgumentException
-40 -> throws IllegalArgumentException | 3 -> 1
throw new IllegalArgumentException("Invalid n: " + n);

int number(String text)
"12" -> 12 | "-7" -> -7 | "tea" -> throws NumberFormatException
"" -> throws IllegalArgumentException
text) { return Integer.parseInt(text); }

BigDecimal share(BigDecimal sum, BigDecimal parts)
10, 3 -> 3.333 | 2, 3 -> 0.666 | 7.5, 2 -> 3.750 | 100, 7 -> 14.285
5, 9 -> 0.555
sum.divide(parts, 3, RoundingMode.DOWN)

Optional<String> firstLong(List<String> words, int min)
["a", "pot", "kettle"], 3 -> "pot" | ["a"], 2 -> null | ["leaf", "cup"], 1 -> "leaf" | ["ab", "c", "saucer", "teapot"], 5 -> "saucer" | [], 0 -> null
["x", "yy"], 2 -> "yy" | ["x"], 9 -> null
return Optional.empty();

List<String> top(Map<String, Integer> votes, int n)
{"a": 1, "b": 9, "c": 4}, 2 -> ["b", "c"] | {"x": 5, "y": 2}, 5 -> ["x", "y"] | {"p": 3, "q": 8, "r": 20, "s": 6}, 3 -> ["r", "q", "s"]
{"m": 1, "n": 2}, 1 -> ["n"]
.reversed()) .limit(n)

Map<Integer, Integer> countLengths(String[] words)
["a", "bc", "de"] -> {"1": 1, "2": 2} | ["tea", "pot", "cup", "leaf"] -> {"3": 3, "4": 1}
[] -> {}
result.merge(word.length(), 1, Integer::sum);

LocalDate due(LocalDate sent)
2024-01-20 -> 2024-03-05 | 2023-12-01 -> 2024-01-15 | 2025-06-30 -> 2025-08-14
2020-02-01 -> 2020-03-17
return sent.plusDays(45);

int bestApart(int[] gains)
[4, 1, 1, 9] -> 13 | [5, 30, 6] -> 30 | [20, 7, 90, 3, 11] -> 121 | [8] -> 8 | [3, 40, 50, 45, 2, 1] -> 86 | [10, 11, 10] -> 20
[2, 7, 9, 3, 1] -> 12
previous = current;

int ways(int[] stamps, int total)
[1, 2], 10 -> 6 | [2, 5], 3 -> 0 | [1, 5, 10], 27 -> 12 | [3], 9 -> 1 | [1, 2, 3], 20 -> 44 | [2, 3, 7], 30 -> 16
[1, 2, 5], 5 -> 4
table[i] += table[i - stamp];

int paths(int down, int across)
2, 2 -> 6 | 0, 4 -> 1 | 3, 2 -> 10 | 4, 4 -> 70 | 1, 6 -> 7 | 5, 3 -> 56 | 3, 0 -> 1
6, 5 -> 462
paths(down - 1, across)

int[][] turned(int[][] tiles)
[[1, 2, 3], [4, 5, 6]] -> [[3, 6], [2, 5], [1, 4]] | [[7, 8], [9, 0], [4, 3]] -> [[8, 0, 3], [7, 9, 4]]
[[1], [2], [3]] -> [[1, 2, 3]]
result[i][j] = tiles[j][tiles[0].length - 1 - i];

String cups(int n)
1 -> "1 cup" | 3 -> "3 cups" | 12 -> "12 cups" | 0 -> "0 cups"
21 -> "21 cups"
? "

List<String> byPrice(String[] teas, int[] prices)
["a", "b", "c"], [5, 1, 3] -> ["b", "c", "a"] | ["x", "y", "z", "w"], [2, 9, 4, 3] -> ["x", "w", "z", "y"]
["p", "q"], [8, 7] -> ["q", "p"]
Comparator.comparing(i -> prices[i])

BigDecimal total(List<String> prices)
["1.50", "2.25"] -> 3.75 | ["10.00", "0.05", "3.10"] -> 13.15 | ["4.20"] -> 4.20
[] -> 0
sum = sum.add(new BigDecimal(price));

List<Integer> primesBelow(int n)
10 -> [2, 3, 5, 7] | 3 -> [2] | 13 -> [2, 3, 5, 7, 11] | 28 -> [2, 3, 5, 7, 11, 13, 17, 19, 23]
1 -> []
private static boolean isPrime(int n) {

List<String> pathToRoot(Map<String, String> chain, String current)
{"b": "a", "c": "b"}, "c" -> ["c", "b", "a"] | {"b": "a"}, "a" -> ["a"] | {"a": "c", "b": "c"}, "b" -> ["b", "c"]
{"x": "y"}, "x" -> ["x", "y"]
for (String current2 = current; current2 != null; current2 = chain.get(current2)) {

int gcd(int first, int second)
12, 18 -> 6 | 35, 14 -> 7 | 9, 4 -> 1 | 100, 75 -> 25
48, 36 -> 12
return second == 0 ? first : gcd(second, first % second);

String strength(int grams)
55 -> "weak" | 64 -> "mild" | 68 -> "mild" | 73 -> "firm" | 77 -> "firm" | 86 -> "stewed" | 95 -> "stewed" | 20 -> "weak"
59 -> "weak" | 60 -> "mild" | 70 -> "firm" | 79 -> "firm" | 80 -> "stewed"
grams < 70

List<Integer> untilNegative(List<Integer> readings)
[4, 7, -1, 9] -> [4, 7] | [-2, 5] -> [] | [3, 0, 8] -> [3, 0, 8] | [6, -4, 2, 1, -5] -> [6]
[1, 2, 3, -9, 4] -> [1, 2, 3]
.takeWhile(

Optional<String> shouted(Optional<String> order)
"tea" -> "TEA" | null -> null | "Green" -> "GREEN" | "a cup" -> "A CUP"
"x" -> "X"
order.map(

List<Integer> products(List<Integer> cups, List<Integer> grams)
[1, 2, 3], [10, 20, 30] -> [10, 40, 90] | [5, 6], [2, 3, 7] -> [10, 18] | [4, 8, 9], [3] -> [12]
[], [1] -> [] | [2], [] -> []
Math.min(cups.size(), grams.size())

BigDecimal perMonth(BigDecimal yearly)
100.00 -> 8.33 | 250.00 -> 20.83 | 59.99 -> 5.00 | 31.00 -> 2.58
120000.00 -> 10000.00
yearly.divide(

String stay(LocalDate from, LocalDate until)
2024-03-01, 2024-03-05 -> "1 Mar to 5 Mar" | 2023-12-30, 2024-01-02 -> "30 Dec to 2 Jan" | 2022-06-15, 2022-07-20 -> "15 Jun to 20 Jul"
2020-02-29, 2020-11-11 -> "29 Feb to 11 Nov"
+ " to " +

String swapped(String name)
"Green Tea" -> "Tea, Green" | "Black Oolong" -> "Oolong, Black" | "Iced Mate" -> "Mate, Iced"
"White Peony" -> "Peony, White"
", "

int longestStreak(boolean[] days)
[true, true, false, true] -> 2 | [false] -> 0 | [true, false, true, true, true, false, true] -> 3 | [false, true, true, true, true] -> 4
[] -> 0
int max = 0;

Optional<LocalDate> nextAfter(List<LocalDate> days, LocalDate today)
[2024-05-01, 2024-01-01, 2024-03-01], 2024-02-01 -> 2024-03-01 | [2023-01-01], 2024-01-01 -> null | [2020-02-02, 2020-06-06, 2020-04-04, 2020-12-12], 2020-04-04 -> 2020-06-06
[], 2020-01-01 -> null
.min(Comparator.naturalOrder())

BigDecimal dearest(List<BigDecimal> prices)
[1.50, 9.25, 3.00] -> 9.25 | [4.10] -> 4.10 | [] -> 0 | [7.00, 2.00] -> 7.00
[0.50, 0.75] -> 0.75
BigDecimal.ZERO
"""  # noqa: E501


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.split("(")[0])
def test_the_method_is_right_and_written_the_usual_way(engine, case):
    signature, shown, hidden, code = case.split("\n")
    task = Task.of(
        {"signature": signature, "examples": shown.split("|"), "checks": hidden.split("|")}
    )
    result = engine.search(task, timeout=300, rounds=4)
    assert code in " ".join(result.method.split())
    outcomes = engine.check(task, result.source, task.checks)
    assert [outcome["passed"] for outcome in outcomes] == [True] * len(task.checks), result.method
    printed = [f"{sample.arguments} -> {sample.result}" for sample in result.samples]
    again = task.extended(printed)
    assert printed
    assert all(outcome["passed"] for outcome in engine.check(task, result.source, again.examples))


def test_a_method_that_recites_the_results_is_no_solution(search):
    examples = ['4 -> "oolong"', '9 -> "mate"', '7 -> "rooibos"', '12 -> "sencha"']
    result = search("String f(int n)", *examples, rounds=2)
    assert (result.passed, result.solved) == (4, False)
    assert result.to_json()["chance"] < 0.2
    task = Task.of({"signature": "String f(int n)", "examples": examples})
    assert notes_on(result, task).startswith("No solution")


def test_a_solution_does_not_depend_on_the_order_of_a_hash_set(search):
    examples = ["[3, 1, 3, 2] -> [1, 2, 3]", "[9, 4, 9, 4, 7] -> [4, 7, 9]", "[5, 0] -> [0, 5]"]
    result = search("List<Integer> f(List<Integer> a)", *examples, options={"log": True})
    assert result.solved
    assert not [each for each in result.log if "ArrayList<>(new HashSet" in each["method"]]


def test_fresh_inputs_keep_a_matrix_rectangular(search):
    examples = ["[[1, 2], [3, 4]] -> 10", "[[5, 6, 7]] -> 18", "[[8], [9], [20]] -> 37"]
    samples = search("int total(int[][] grid)", *examples).samples
    task = Task.of(
        {"signature": "int f(int[][] a)", "examples": [f"{s.arguments} -> 0" for s in samples]}
    )
    assert [len(set(map(len, case["args"][0]))) for case in task.examples] == [1, 1, 1]


def test_the_written_tests_expect_the_exception(search):
    tests = search("int f(int n)", "1 -> 1", "-1 -> throws ArithmeticException", rounds=1).tests
    assert "assertThrows(ArithmeticException.class, () -> Solution.f(-1));" in tests


@pytest.mark.parametrize(
    ("signature", "examples", "message"),
    [
        ("int f(int n)", ["1 -> throws Oops", "2 -> 2"], "Oops is not an unchecked exception"),
        ("int f(int n)", ["1 -> throws ArithmeticException"], "Every example throws"),
        ("int f(int n)", ["1 -> 2", "1 -> throws ArithmeticException"], "contradict"),
        ("int f(int n)", ["1 -> 2; throws ArithmeticException"], "and no result"),
        ("int f(LocalDate d)", ['"2023-02-30" -> 1'], "Write it as ISO text"),
    ],
)
def test_bad_examples_are_refused(search, signature, examples, message):
    with pytest.raises(TasseoError, match=message):
        search(signature, *examples)


def test_a_folder_of_yaml_documents_is_a_list_of_tasks(tmp_path):
    task = "signature: int {}(int n)\nexamples: [1 -> 2]\n"
    (tmp_path / "sums.yaml").write_text(f"---\n{task.format('f')}---\n{task.format('g')}")
    assert [(task.group, task.name) for task in read_tasks(tmp_path)] == [
        ("sums", "f"),
        ("sums", "g"),
    ]


def test_a_procedure_that_would_never_end_is_given_up(search):
    examples = ['{"a": "b", "b": "a"}, "a" -> ["b"]', '{"c": "c", "d": "c"}, "d" -> ["c"]']
    result = search("List<String> pathToRoot(Map<String, String> m, String k)", *examples, rounds=2)
    assert "m.get(k)" in result.method


def test_a_boolean_result_may_be_null(search):
    result = search("Boolean f(String s)", '"a" -> true', '"bc" -> false', '"" -> null', rounds=1)
    assert result.passed
