import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tasseo.api.check import MAX_FUZZ, check
from tasseo.checker.fuzz import fuzzed
from tasseo.errors import TasseoError


def variants(*inputs, count=200):
    made = fuzzed([text.encode() for text in inputs], count, seed=0)
    return [[line.split() for line in data.decode().split("\n")[:-1]] for data in made]


def test_a_count_stays_in_step_with_its_numbers_lines_or_letters():
    numbers = variants("4 70\n10 20 30 40\n")
    assert len({len(lines[1]) for lines in numbers}) > 3
    assert sum(int(lines[0][0]) == len(lines[1]) for lines in numbers) >= 180
    rows = variants("3\n10 20\n30 40\n50 60\n")
    assert len({len(lines) for lines in rows}) > 3
    assert sum(int(lines[0][0]) == len(lines) - 1 for lines in rows) >= 180
    words = variants("5\nabcab\n")
    assert len({lines[0][0] for lines in words}) > 3
    assert sum(int(lines[0][0]) == len("".join(lines[1])) for lines in words) >= 180


def test_numbers_reach_zero_negatives_and_past_the_largest():
    seen = {int(lines[0][0]) for lines in variants("7\n", "9\n", count=40)}
    assert 0 in seen and min(seen) < 0 and max(seen) > 9


def test_inputs_are_made_from_nothing_too():
    assert len(set(fuzzed([], 20, seed=0))) == 20


def test_line_ends_and_a_byte_order_mark_change_nothing():
    clean = list(fuzzed([b"2\n5 6\n"], 20, seed=1))
    assert list(fuzzed([b"\xef\xbb\xbf2\r\n5\t6"], 20, seed=1)) == clean
    assert list(fuzzed([b"2\n5 6\n"], 20, seed=2)) != clean


_WORDS = st.sampled_from([b"0", b"1", b"2", b"3", b"-1", b"0.5", b"ab", b"\xff", b" ", b" ", b"\n"])


@settings(max_examples=300)
@given(st.lists(st.lists(_WORDS).map(b"".join) | st.binary(), max_size=3), st.integers(0, 9))
def test_any_input_yields_as_many_as_were_asked_for(inputs, seed):
    assert len(list(fuzzed(inputs, 8, seed))) == 8


def test_more_inputs_than_the_limit_are_refused(tmp_path):
    (tmp_path / "Main.java").write_text("class Main { }")
    with pytest.raises(TasseoError, match=f"up to {MAX_FUZZ:,}"):
        check(tmp_path, fuzz=MAX_FUZZ + 1)


def test_generated_inputs_run_in_the_sandbox_and_given_ones_do_not(tmp_path, caplog):
    log = tmp_path / "log"
    (tmp_path / "inputs").mkdir()
    (tmp_path / "inputs/one").write_text("7")
    (tmp_path / "Main.java").write_text(f"""public class Main {{
      static void note(int n) {{
        try (var out = new java.io.FileWriter("{log}", true)) {{ out.write("x"); }}
        catch (Exception e) {{}}
      }}
      public static void main(String[] args) {{ note(new java.util.Scanner(System.in).nextInt()); }}
    }}""")
    point = {"kind": "entry", "class": "Main", "method": "note", "invariants": [{"text": "n == 7"}]}
    claims = tmp_path / "claims.json"
    claims.write_text(
        json.dumps({"version": 1, "files": [{"path": "Main.java", "points": [point]}]})
    )

    def evidence(**options):
        options |= {"inputs": tmp_path / "inputs", "fuzz": 3, "timeout": 60}
        report = check(tmp_path / "Main.java", claims, **options)
        return [invariant.evidence for _, _, invariant in report.invariants()]

    assert (evidence(), log.read_text()) == (["observed"], "x")
    assert "Main.note tries to write" in caplog.text
    assert (evidence(sandbox=False), log.read_text()) == (["refuted"], "x" * 5)
