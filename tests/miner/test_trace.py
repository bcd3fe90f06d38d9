"""The recorder's binary trace, cut short or damaged."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from miner.mining import write

from tasseo.errors import TasseoError
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.program import Program
from tasseo.miner.infer import infer, report_of
from tasseo.miner.plan import Plan
from tasseo.miner.program import prepare
from tasseo.miner.trace import Trace
from tasseo.runtime.runs import Workload, execute

CODE = """public class Main {
    static boolean has(int[] a, int i, String s) { return a[i] > s.length(); }
    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) has(new int[] {1, 2, 3 * i}, i, "tea");
    }
}"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Gives the invariants of one real trace, after a change to the bytes of one of its files."""
    root = write(tmp_path_factory.mktemp("run"), {"Main.java": CODE, "inputs/1": ""})
    (unit,) = Program([str(root / "Main.java")], "utf-8").units()
    file, plan, folder = Vocabularies(unit), Plan(), root / "trace"
    execute([unit], prepare([file], plan, folder), Workload.of(root / "inputs"), folder)

    def read(suffix, change):
        (path,) = folder.glob(f"*.{suffix}")
        whole = path.read_bytes()
        path.write_bytes(change(whole))
        try:
            trace = Trace(folder, plan)
            points = report_of(file, infer(file, trace, trace.runs)).points
            return [invariant for point in points for invariant in point.invariants]
        finally:
            path.write_bytes(whole)

    return read


@settings(max_examples=40)
@given(st.integers(0, 100))
def test_a_trace_cut_at_any_byte_is_read_as_far_as_it_goes(read, percent):
    found = read("rows", lambda data: data[: len(data) * percent // 100])
    assert all(0 < invariant.samples <= 3 for invariant in found)
    assert found or percent < 100


@settings(max_examples=300)
@given(
    st.sampled_from(["rows", "rows", "pool"]),
    st.sampled_from(range(400)),
    st.sampled_from([0, 1, 2, 3, 7, -1, -6, 1000, 2**40, 2**63 - 1, -(2**63)]),
)
def test_a_damaged_trace_gives_invariants_or_a_clear_error(read, suffix, position, word):
    def damage(data):
        words = np.frombuffer(data, "<i8").copy()
        words[position % len(words)] = word
        return words.tobytes()

    try:
        found = read(suffix, damage)
    except TasseoError as error:
        assert "damaged" in str(error)
    else:
        assert all(invariant.text for invariant in found)
