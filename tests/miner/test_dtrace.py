"""Daikon's `.decls` and `.dtrace` files."""

import gzip

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from miner.mining import mine_inputs, said, write

from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.miner.dtrace.spelling import items_of, quoted, unquoted

SOURCE = """package shop;
class Till {
    int total;
    int add(int[] coins, java.util.List<Integer> tips, String note) {
        if (coins == null) return -1;
        total += coins.length;
        return total;
    }
}
"""
ADD = "shop.Till.add(int[], java.util.List, java.lang.String)"
VARIABLES = {
    "this": "hashcode",
    "this.total": "int",
    "coins": "hashcode",
    "coins[..]": "int[]",
    "tips": "hashcode",
    "tips[..]": "hashcode[]",
    "note": "hashcode",
    "note.toString": "java.lang.String",
}


def declaration(suffix, variables):
    blocks = [f"variable {name}\n  rep-type {kind}\n" for name, kind in variables.items()]
    return f"ppt {ADD.replace(' ', chr(92) + '_')}:::{suffix}\n{''.join(blocks)}\n"


def sample(suffix, nonce, total, coins, *result):
    values = [11, total, "null" if coins is None else 20 + nonce, coins or "nonsensical"]
    values += [30, "[1 1]", 40, r'"a \"b\"\n"', *result]
    names = [*VARIABLES, "return"]
    lines = [f"{n}\n{v}\n{1 + (v == 'nonsensical')}\n" for n, v in zip(names, values, strict=False)]
    return f"{ADD}:::{suffix}\nthis_invocation_nonce\n{nonce}\n{''.join(lines)}\n"


AT_EXIT = VARIABLES | {"return": "int"}
DECLS = "// by hand\ndecl-version 2.0\n\n" + "".join(
    [declaration("ENTER", VARIABLES), declaration("EXIT5", AT_EXIT), declaration("EXIT7", AT_EXIT)]
)
# The first two calls overlap, and return in the order that they began.
SAMPLES = "".join(
    [
        sample("ENTER", 0, 0, "[5 5]"),
        sample("ENTER", 1, 7, None),
        sample("EXIT7", 0, 2, "[5 5]", 2),
        sample("EXIT5", 1, 7, None, -1),
    ]
)


def mine_trace(folder, data, name="run.dtrace"):
    write(folder, {"Till.java": SOURCE})
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return mine([folder / "Till.java", folder / name])


def test_samples_are_matched_by_nonce_and_by_line(tmp_path):
    report = mine_trace(tmp_path, DECLS + SAMPLES)
    entry = said(report, "entry", "add")
    assert {"this.total one of { 0, 7 }", "size(tips[]) == 2", "note.length() == 6"} <= entry
    assert r'note.toString == "a \"b\"\n"' in entry
    assert not [text for text in entry if "tips[] " in text]  # identities, not the numbers
    returns = {p.line: {i.text for i in p.invariants} for p in report.files[0].points}
    assert "orig(coins) == null" in returns[5] and "orig(this.total) == 0" in returns[7]


def test_separate_declarations_gzip_and_windows_line_ends(tmp_path):
    expected = mine_trace(tmp_path, DECLS + SAMPLES)
    (tmp_path / "run.decls").write_bytes(("\ufeff" + DECLS).replace("\n", "\r\n").encode())
    (tmp_path / "run.dtrace.gz").write_bytes(gzip.compress(SAMPLES.strip().encode()))
    assert mine([tmp_path / "run.dtrace.gz", tmp_path / "run.decls"]) == expected


@pytest.mark.parametrize("name", ["run.dtrace", "run.dtrace.gz"])
def test_a_trace_cut_short_is_read_as_far_as_it_goes(tmp_path, caplog, name):
    data = (DECLS + SAMPLES * 100).encode()
    data = gzip.compress(data) if name.endswith(".gz") else data
    assert "note.length() == 6" in said(mine_trace(tmp_path, data[:-20], name), "entry", "add")
    assert "cut short" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAMPLES, r"run.dtrace:1: .* is not declared"),
        ("DECLARE\nTill.add():::ENTER\n\n", "only version 2.0"),
        (DECLS + SAMPLES.replace("[5 5]", "[5 five]"), r"run.dtrace:\d+: a bad value"),
        (DECLS + SAMPLES.replace("tips\n", "taps\n"), "does not have the variables declared"),
        ((DECLS + SAMPLES).replace("Till", "Safe"), "are of other code: shop.Safe.add"),
        (DECLS, "holds no sample"),
    ],
    ids=["undeclared", "version 1", "value", "variable", "other code", "empty"],
)
def test_a_bad_trace_is_named(tmp_path, text, message):
    with pytest.raises(TasseoError, match=message):
        mine_trace(tmp_path, text)


def test_what_is_written_reads_back_the_same(tmp_path):
    code = r"""import java.util.*;
    public class Main {
        static int made;
        final Map<Integer, String> names = new HashMap<>();
        final double[][] grid = {{0.5, Double.NaN}};
        boolean name(Integer key, String[] words, String word) {
            word = word + key;
            if (key % 3 == 0) return false;
            names.put(key, word);
            return true;
        }
        public static void main(String[] args) {
            Main main = new Main();
            for (made = 0; made < 400; made++) {
                main.name(made % 40, new String[] {"é \"" + made, null}, "line\n");
            }
        }
    }"""
    written = mine_inputs(tmp_path, code, write_dtrace=tmp_path / "run.dtrace.gz")
    assert "LOOP14" in (tmp_path / "run.decls").read_text()
    assert r'word.toString == "line\n"' in said(written, "entry", "name")
    assert mine([tmp_path / "src", tmp_path / "run.dtrace.gz"]).files == written.files


@given(st.lists(st.text(st.characters(max_codepoint=0xFFFF))))
def test_any_strings_survive_spelling(texts):
    assert [unquoted(item) for item in items_of(f"[{' '.join(map(quoted, texts))}]")] == texts


_LINES = [
    *(
        "",
        "null",
        "nonsensical",
        "NaN",
        "-1",
        "1e999",
        "9" * 30,
        "[]",
        "[null]",
        "[",
        '"',
        '"\\u12"',
    ),
    *('["a" 1]', "this_invocation_nonce", "constant", "constant 3", "variable", "variable coins"),
    *(
        "rep-type",
        "rep-type double[]",
        "ppt",
        "\0\udcff",
        f"{ADD}:::EXIT",
        f"{ADD}:::EXIT{'9' * 5000}",
    ),
]
_WHOLE = (DECLS + SAMPLES).split("\n")


@pytest.mark.filterwarnings("ignore:The recursion limit")  # reading Java raises it
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.tuples(
            st.sampled_from(range(len(_WHOLE))),
            st.integers(0, 3),
            st.sampled_from(_LINES) | st.sampled_from(_WHOLE),
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(["EXIT7", "EXIT", "EXIT0", "THROWS", "THROWS7", "LOOP7", "OBJECT", "ENTER"]),
)
def test_a_mangled_trace_gives_a_report_or_a_clear_error(tmp_path, damages, suffix):
    lines = list(_WHOLE)
    for start, length, line in damages:
        lines[start : start + length] = [line]
    data = "\n".join(lines).replace("EXIT7", suffix).encode(errors="surrogateescape")
    try:
        report = mine_trace(tmp_path, data)
    except TasseoError as error:
        assert "run.dtrace" in str(error)
    else:
        assert [file.path for file in report.files] == [str(tmp_path / "Till.java")]


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 400), st.integers(0, 400), st.binary(max_size=4))
def test_a_mangled_archive_gives_a_report_or_a_clear_error(tmp_path, start, length, noise):
    data = gzip.compress((DECLS + SAMPLES).encode(), mtime=0)
    try:
        report = mine_trace(tmp_path, data[:start] + noise + data[start + length :], "a.dtrace.gz")
    except TasseoError as error:
        assert "a.dtrace.gz" in str(error)
    else:
        assert len(report.files) == 1


def test_a_float_is_read_as_the_float_that_chicory_spelled(tmp_path):
    entry, exit_ = "Rate.rate():::ENTER", "Rate.rate():::EXIT1"
    trace = f"decl-version 2.0\n\nppt {entry}\n\nppt {exit_}\nvariable return\n rep-type double\n\n"
    trace += f"{entry}\n\n{exit_}\nreturn\n0.1\n1\n\n"
    code = "class Rate { static float rate() { return 0.1f; } }"
    write(tmp_path, {"Rate.java": code, "Rate.dtrace": trace})
    assert said(mine(tmp_path / "Rate.dtrace"), "exit", "rate") == {"return == 0.10000000149011612"}
