"""The explorer on real Java, in a real sandbox."""

import pytest

from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, explore
from tasseo.java.program import Program
from tasseo.java.source import find_sources

RING = """
package shop;
public final class Ring {
    private final int[] items = new int[20];
    private int size;
    public void add(int item) {
        if (size == items.length) size = 0;
        items[size++] = item;
    }
    public static int unlock(String word, int code) {
        return word.startsWith("open ") && code * 3 + 7 == 30_007 ? 1 : 0;
    }
}
"""


def built(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.java").write_text(text)
    paths = find_sources(folder)
    program = Program(paths)
    return compile_build([program.unit(path) for path in paths])


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    build = built(tmp_path_factory.mktemp("sources"), Ring=RING)
    return explore(build, Plan(seconds=120, patience=0.1))


def test_long_sequences_and_compared_values_reach_every_branch(found):
    assert found.is_complete
    assert {name: each.missed_lines for name, each in found.methods.items()} == {
        "shop.Ring#<init>()": [],
        "shop.Ring#add(int)": [],
        "shop.Ring#unlock(java.lang.String,int)": [],
    }
