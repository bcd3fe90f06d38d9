import json
import lzma
import subprocess
from itertools import count
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab.ready_made import run

from tasseo.lab import Corpus, Labelling, label_corpus, read_methods
from tasseo.lab.corpus.arguments import varied
from tasseo.lab.corpus.contest import Submission
from tasseo.lab.corpus.methods import LEETCODE, split_of

HALVING = """package p;
public class Solution {
    public int halve(int n) {
        while (n == 7) {}
        if (n < 0) throw new IllegalArgumentException();
        return n / 2;
    }
}
"""


def named(prefix, split):
    return next(name for n in count() if split_of(name := f"{prefix}/{n}") == split)


def write(folder, name, *records):
    with lzma.open(folder / f"{name}.jsonl.xz", "wt") as lines:
        lines.writelines(json.dumps(each) + "\n" for each in records)


def record(name, numbers, **changes):
    cases = [{"args": [number]} for number in numbers]
    found = {"id": name, "source": "set", "java": HALVING, "entry": "halve", "compiles": True}
    return found | {"cases": cases, **changes}


def labelled(folder, code, entry, cases):
    inputs = tuple(map(json.dumps, cases))
    corpus, method = Corpus(folder), Submission("m", "m", "test", "s", True, code, inputs, entry)
    assert label_corpus([method], corpus, Labelling(min_runs=2), workers=1) == {"labelled": 1}
    return corpus.programs()[0]


def test_calls_that_throw_or_never_end_leave_no_trace_in_the_labels(tmp_path):
    write(tmp_path, "mbjp", record("MBJP/1", range(-3, 30)))
    run("data", "label", tmp_path, "--corpus", tmp_path / "corpus")
    (program,) = Corpus(tmp_path / "corpus").programs()
    assert (program.group, program.runs) == ("single methods", 29)
    assert [(each.kind, each.samples) for each in program.labels] == [("entry", 29), ("exit", 29)]
    assert "return <= orig(n)" in program.labels[1].invariants


def test_arguments_arrive_as_the_values_and_types_declared(tmp_path):
    code = """import java.util.*;
    class A { static void f(String s, char c, long big, int[][] rows, List<Double> reals,
                            Map<Integer, String> names, Set<Object> any) {
        boolean same = s.equals("\\"\\n*/\\u00e9") && c == '\\'' && big == 1L << 40
            && rows[1][0] == -2 && reals.equals(List.of(1.0, 2.5)) && names.get(3).equals("x")
            && any.equals(Set.of(1, "1", List.of(true)));
        if (!same) throw new IllegalStateException();
    } }"""
    case = ['"\n*/é', "'", 2**40, [[], [-2]], [1, 2.5], {"3": "x"}, [1, "1", [True]]]
    misfits = [case[:-1], [*case[:2], 2**63, *case[3:]], [case[0], "ab", *case[2:]]]
    assert labelled(tmp_path, code, "f", [case, *misfits, case]).runs == 2


def test_only_the_train_split_gets_generated_inputs(tmp_path):
    names = {split: named("MBJP", split) for split in ("train", "validation", "test")}
    write(tmp_path, "mbjp", *(record(name, [10, 200]) for name in names.values()))
    assert read_methods(tmp_path, None, 20) == []
    (only,) = read_methods(tmp_path, None, 20, generated_inputs=True)
    assert only.id == names["train"] and only.inputs[:2] == ("[10]", "[200]")


@pytest.mark.parametrize("is_cloned", [True, False])
def test_leetcode_solutions_are_found_by_their_number(tmp_path, caplog, is_cloned):
    write(tmp_path, "leetcode", record("LeetCode/halve", range(20), java=None, number=42))
    clone = tmp_path / "clones" / LEETCODE
    if is_cloned:
        solution = clone / "src/main/java/g0001_0100/s0042_halve/Solution.java"
        solution.parent.mkdir(parents=True)
        solution.write_text(HALVING)
        git = ["git", "-C", clone, "-c", "user.name=A", "-c", "user.email=a@example.org"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Halve"]):
            subprocess.run([*git, *words], check=True)
    found = read_methods(tmp_path, tmp_path / "clones", 20)
    assert [each.code for each in found] == [HALVING] * is_cloned
    assert ("for want of a clone" in caplog.text) != is_cloned


@given(st.lists(st.lists(st.integers(-50, 50), max_size=5).map(sorted), min_size=1, max_size=3))
def test_variants_keep_counts_order_and_ranges(lists):
    seen = [item for items in lists for item in items]
    cases = [[items, len(items), "ab"] for items in lists if items]
    for items, length, text in varied(cases, 5, Random(0)) if cases else ():
        assert items == sorted(items) and length == len(items)
        assert min(seen) <= items[0] and items[-1] <= max(seen) and set(text) <= {"a", "b"}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(st.lists(JSON, min_size=2, max_size=2), min_size=1, max_size=3))
def test_any_cases_have_variants(cases):
    assert [len(each) for each in varied(cases, 3, Random(0))] == [2, 2, 2]
