"""The lines of `shop/` that are marked with `//:` have a bug of that kind, and no other has one."""

import subprocess
from pathlib import Path

import pytest

from tasseo.explorer.build import compile_build
from tasseo.explorer.search import Plan, explore
from tasseo.findings.hunt import Hunt
from tasseo.java.program import Program
from tasseo.runtime.jdk import QUICK_START, find_jdk

SOURCES = sorted(Path(__file__).with_name("shop").glob("*.java"))


@pytest.fixture(scope="module")
def findings():
    units = list(Program(list(map(str, SOURCES))).units())
    hunt, build = Hunt(units), compile_build(units)
    exploration = explore(build, Plan(hunt.oracles, seconds=300, patience=0.1))
    return hunt.findings(exploration, lambda: build, 300)


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_each_bug_is_found_once_and_nothing_else_is(findings, source):
    lines = enumerate(source.read_text().split("\n"), 1)
    marked = [(number, line.partition("//: ")[2]) for number, line in lines if "//: " in line]
    assert marked == [
        (each.line, f"{each.kind} {(each.exception or '').rpartition('.')[2]}".strip())
        for each in findings
        if each.path == str(source)
    ]


def test_a_cause_comes_with_its_shortest_reproducer(findings):
    reproducers = {each.method: each.reproducer for each in findings}
    assert reproducers["share"] == ["new shop.Slips().share();"]
    assert reproducers["bits"] == ["shop.Slips.bits(-1);"]


def test_reproducers_fail_in_a_program_of_their_own(findings, tmp_path):
    ending = [each for each in findings if each.kind != "hang"]
    report = "catch (Throwable e) { System.out.println(e.getClass().getName()); }"
    body = "\n".join(f"try {{ {' '.join(each.reproducer)} }} {report}" for each in ending)
    main = tmp_path / "Main.java"
    main.write_text(f"class Main {{ public static void main(String[] a) {{ {body} }} }}")
    jdk, flags = find_jdk(), [*QUICK_START, "-Xmx256m"]
    javac = [jdk.javac, *(f"-J{each}" for each in flags), "-d", tmp_path, main, *SOURCES]
    subprocess.run(javac, check=True)
    thrown = subprocess.check_output([jdk.java, *flags, "-ea", "-cp", tmp_path, "Main"], text=True)
    assert thrown.split() == [each.exception or "java.lang.AssertionError" for each in ending]
