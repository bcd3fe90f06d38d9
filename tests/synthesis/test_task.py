import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tasseo.errors import TasseoError
from tasseo.synthesis.header import parse_header
from tasseo.synthesis.notation import format_example, parse_example
from tasseo.synthesis.task import MAX_EXAMPLES, MAX_TASK_CHARACTERS, Task, read_task

HEADER = parse_header("Object f(Object a, Object b)")

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.text()
    | st.sampled_from(["->", '", "', "a = [;"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(VALUES, VALUES, VALUES, VALUES)
def test_an_example_reads_back_as_it_is_written(a, b, result, after):
    case = {"args": [a, b], "returns": result, "after": {"1": after}}
    assert parse_example(format_example(case, HEADER), HEADER, 1) == case


def test_what_is_not_json_is_java():
    case = parse_example("new HashMap<String, Long>(), [',', Math.max(1, 2)] -> 5L", HEADER, 1)
    assert case == {
        "args": [{"java": "new HashMap<String, Long>()"}, [",", {"java": "Math.max(1, 2)"}]],
        "returns": 5,
    }


def test_a_void_method_s_result_is_its_first_changeable_argument():
    header = parse_header("void fill(int value, String why, int a[], List<Integer> b)")
    assert parse_example('1, "", [0], [] -> [1]', header, 1)["after"] == {"2": [1]}


def test_a_header_keeps_its_types_as_written():
    header = parse_header("public static java.awt.Point f(final Map<String,int []> m, long... n);")
    assert header == ("f", "java.awt.Point", (("Map<String, int[]>", "m"), ("long...", "n")))


@pytest.mark.parametrize(
    ("signature", "example", "message"),
    [
        ("int f(int)", "1 -> 1", "not a Java method's signature"),
        ("<T> T f(T t)", "1 -> 1", "type variables"),
        ("int f(int a)", "1 => 1", "one ->"),
        ("int f(int[] a)", "[1 -> 1", "brackets are closed"),
        ("int f(int a)", "1, 2 -> 1", "Example 1 has 2 arguments, but f takes 1"),
        ("int f(int a)", "1 ->", "does not say what f returns"),
        ("int f(int a)", "1 -> b = 2", "no parameter b"),
        ("int f(int[] a)", "[1, 010] -> 1", "read 010 as octal"),
        ("void f(int a)", "1 -> 2", "is void"),
        ("int f(int a)", {"args": [1], "return": 2}, "has 'return'"),
    ],
)
def test_a_malformed_task_says_what_is_wrong(signature, example, message):
    with pytest.raises(TasseoError, match=message):
        Task.of({"signature": signature, "examples": [example]})


RECORD = {"signature": "int f(String s)", "examples": [{"args": ["thé"], "returns": 3}]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.json", "\ufeff" + json.dumps(RECORD, indent="\t", ensure_ascii=False)),
        ("t.yaml", "\ufeffsignature: int f(String s)\nexamples:\n- {args: [thé], returns: 3}"),
        ("t.yml", "signature: int f(String s)\nexamples:\n- '\"thé\" -> 3'\n"),
    ],
)
def test_files_as_people_save_them_are_one_task(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8", newline="\r\n")
    assert read_task(tmp_path / name) == Task.of(RECORD)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is an object"),
        (b"a: [", "t.yaml: while"),
        (b"\xff\xfe", "not UTF-8"),
        (b"a: !!bool x", "does not fit its tag"),
        (b"a: !!timestamp x", "does not fit its tag"),
        (b"a: !!int ''", "does not fit its tag"),
        (b"examples: []\nexamples: []", "Line 2 repeats the key 'examples'"),
        (b"a: &a [*a]", "nested too deeply"),
        (
            b"- &0 1" + b"".join(b"\n- &%d [%s]" % (n + 1, b"*%d, " % n * 10) for n in range(12)),
            "more than the limit",
        ),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, content, message):
    (tmp_path / "t.yaml").write_bytes(content)
    with pytest.raises(TasseoError, match=message):
        read_task(tmp_path / "t.yaml")


@pytest.mark.parametrize(
    ("declared", "written", "read"),
    [
        ("int[]", "[010, -010, 08, 1_000, 0x1F, 0o17, +5]", [10, -10, 8, 1000, 31, 15, 5]),
        ("double...", "[1e3, 1.5E-2, .5, 010.5]", [1000.0, 0.015, 0.5, 10.5]),
        ("int", "1:30", "1:30"),
        ("String[]", "[010, 1:30, no, on, 1e3, 1.50, =]", "010 1:30 no on 1e3 1.50 =".split()),  # noqa: SIM905
        ("String", "2024-02-20T09:30:00Z", "2024-02-20T09:30:00Z"),
        ("List<String>", "[null, ~, Null, 'null', true]", [None, None, "Null", "null", "true"]),
        ("List<Boolean>", "[yes, Off, true]", [True, False, True]),
        ("char[]", "[y, n, 1]", ["y", "n", "1"]),
        ("Map<String, List<Integer>>", "{no: [010], 010: []}", {"no": [10], "010": []}),
        ("Map<Integer, String>", "[[010, 010]]", [[10, "010"]]),
        ("List<Object>", "[010, no, true, 1:30, '5']", [10, "no", True, "1:30", "5"]),
        ("java.math.BigDecimal", "1.10", "1.10"),
        ("int", "{java: 010}", {"java": "010"}),
    ],
)
def test_yaml_without_quotes_is_read_by_its_declared_type(tmp_path, declared, written, read):
    text = f"signature: int f({declared} a)\nexamples:\n- args:\n  - {written}\n  returns: 0"
    (tmp_path / "t.yaml").write_text(text)
    (example,) = read_task(tmp_path / "t.yaml").examples
    assert json.dumps(example["args"]) == json.dumps([read])


def test_a_big_decimal_keeps_its_digits():
    task = Task.of({"signature": "double f(List<BigDecimal> a)", "examples": ["[1.10] -> 1.10"]})
    assert task.examples == ({"args": [["1.10"]], "returns": 1.1},)


def test_a_version_may_be_text_and_a_later_one_is_refused():
    assert Task.of(RECORD | {"version": "1"}) == Task.of(RECORD)
    with pytest.raises(TasseoError, match="has version 2"):
        Task.of(RECORD | {"version": 2})


def mangled(texts, words):
    """One of the texts, with a stretch of it replaced by some of the words."""
    return st.builds(
        lambda text, start, length, put: text[:start] + "".join(put) + text[start + length :],
        st.sampled_from(texts),
        st.sampled_from(range(max(map(len, texts)))),
        st.integers(0, 6),
        st.lists(st.sampled_from([*words.split(), " ", "\n", "\0", "\ud800", "é"]), max_size=3),
    )


@settings(max_examples=600)
@given(
    mangled(
        ["static int[] f(Map<String, int[]> m, long... n)", "void f(final @A(1) int a[], T t)"],
        "( ) < > [ ] { } , . ... ; ? @ // /* */ int void this throws extends class <T> = 1",
    )
)
def test_any_signature_is_a_header_or_a_clear_error(signature):
    try:
        header = parse_header(signature)
    except TasseoError as error:
        assert str(error)
    else:
        assert header.name and header.returns and all(map(all, header.parameters))


@settings(max_examples=600)
@given(
    mangled(
        ['[1, 2L], "a" -> {"k": [1.5]}; a = [\'c\']', "new HashMap<A, B>(), null -> NaN"],
        f"( ) [ ] {{ }} , ; -> = ' \" \\ a b new 1e999 ٣L {'9' * 5000}L {'[' * 1200} {']' * 1200}",
    )
)
def test_any_example_is_a_case_or_a_clear_error(example):
    try:
        task = Task.of({"signature": "Object f(Object a, Object b)", "examples": [example]})
    except TasseoError as error:
        assert "xample" in str(error)
    else:
        assert len(task.examples[0]["args"]) == 2


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(
    mangled(
        ["signature: int f(int a)\nexamples:\n- {args: [1], returns: 2, after: {0: 1}}\n"],
        "[ ] { } , : - ? ' &x *x <<: !!set !!int !!bool !!timestamp ~ 2020-13-01 .nan checks: ---",
    )
)
def test_any_file_is_a_task_or_a_clear_error(tmp_path, text):
    (tmp_path / "t.yaml").write_text(text, "utf-8", errors="surrogatepass")
    try:
        task = read_task(tmp_path / "t.yaml")
    except TasseoError as error:
        assert "t.yaml" in str(error)
    else:
        assert task.examples


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        (['"a" -> 1'] * (MAX_EXAMPLES + 1), f"at most {MAX_EXAMPLES} examples"),
        ([f'"{"a" * MAX_TASK_CHARACTERS}" -> 1'], f"{MAX_TASK_CHARACTERS:,} characters"),
        (["[" * 50_000 + "]" * 50_000 + " -> 1"], "nested too deeply"),
    ],
    ids=["examples", "characters", "nesting"],
)
def test_a_task_past_a_limit_is_refused(examples, message):
    with pytest.raises(TasseoError, match=message):
        Task.of({"signature": "int f(Object a)", "examples": examples})


def test_a_number_too_long_for_a_long_is_left_for_javac_to_refuse():
    task = Task.of({"signature": "long f(long n)", "examples": ["9" * 5000 + "L -> 12L"]})
    assert task.examples == ({"args": [{"java": "9" * 5000 + "L"}], "returns": 12},)
