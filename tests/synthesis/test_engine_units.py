"""The engine's own tests, which are in Java under `java/`, and the shape of its packages."""

import graphlib
import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from tasseo.runtime.jdk import QUICK_START, find_jdk

SOURCES = sorted(Path(__file__).with_name("java").rglob("*.java"))
UNITS = [
    f"{source.stem}.{name}"
    for source in SOURCES
    for name in re.findall(r"public void (\w+)\(\)", source.read_text())
]

BIG = 2**31 - 1


def task(returns, parameters, *arguments):
    named = [[written, f"p{i}"] for i, written in enumerate(parameters)]
    examples = [{"args": args} for args in arguments]
    return json.dumps({"name": "f", "returns": returns, "parameters": named, "examples": examples})


TASKS = [
    task("int", ["int", "int"], [7, -3], [BIG, 2], [-BIG - 1, -1], [0, 0], [33, 65]),
    task("long", ["long", "int", "char"], [2**62, 3, "z"], [-5, 40, "0"], [0, -1, "\uffff"]),
    task("double", ["double", "int", "long"], [0.1, 3, 7], [-0.0, 0, -1], [1e300, -9, 2**60]),
    task("String", ["String", "char", "int"], ["a b,C", ",", 2], ["", "x", 0], ["12", "1", -1]),
    task("List<Integer>", ["List<Integer>", "int"], [[300, 300, 1], 1], [[], 0], [[2, 0], 300]),
    task("boolean", ["Map<String, Integer>", "String[]"], [{"a": 500, "b": 500}, ["a", "b", "c"]]),
    task("void", ["int[]", "List<Character>", "float"], [[3, 1, 2], ["a", "b"], 1.5], [[], [], 0]),
]


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    """Runs a main class of the tests, and gives what it printed."""
    jdk = find_jdk()
    classes = tmp_path_factory.mktemp("classes")
    classpath = f"{jdk.jar('search')}{os.pathsep}{classes}"
    strict = ("--release", "17", "-Xlint:all", "-Werror")
    subprocess.run([jdk.javac, *strict, "-cp", classpath, "-d", classes, *SOURCES], check=True)

    def run(main, *arguments):
        command = [jdk.java, *QUICK_START, "-Xmx512m", "-cp", classpath, f"tasseo.search.{main}"]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=600)
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def verdicts(java):
    return dict(line.split(" ", 1) for line in java("Units", *UNITS).splitlines())


@pytest.mark.parametrize("unit", UNITS)
def test_unit(verdicts, unit):
    assert verdicts[unit] == "passes"


def test_random_programs_do_the_same_once_compiled(java):
    *differences, last = java("RandomPrograms", *TASKS).splitlines()
    assert not differences, "\n".join([*differences, last])
    assert int(last.removeprefix("compared ")) > 2000


def test_no_packages_depend_on_each_other_in_a_circle():
    jdk = find_jdk()
    command = [jdk.java.with_stem("jdeps"), "-verbose:package", jdk.jar("search")]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    uses = defaultdict(set)
    for user, used in re.findall(r"(tasseo\.\S+)\s+-> (tasseo\.\S+)", listing):
        uses[user].add(used)
    order = list(graphlib.TopologicalSorter(uses).static_order())
    assert order.index("tasseo.search.program") < order.index("tasseo.search.strategy")
