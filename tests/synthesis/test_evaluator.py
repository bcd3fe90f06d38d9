"""The engine's interpreter and printer against javac, on seeded random programs."""

import json
import os
import subprocess
from pathlib import Path

from tasseo.runtime.jdk import QUICK_START, find_jdk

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


def test_random_programs_do_the_same_once_compiled(tmp_path):
    jdk = find_jdk()
    jar = jdk.jar("search")
    harness = Path(__file__).with_name("RandomPrograms.java")
    subprocess.run([jdk.javac, "-cp", jar, "-d", tmp_path, harness], check=True)
    classpath = f"{jar}{os.pathsep}{tmp_path}"
    command = [jdk.java, *QUICK_START, "-cp", classpath, "tasseo.search.RandomPrograms", *TASKS]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    *differences, last = (run.stdout + run.stderr).splitlines()
    assert not differences, "\n".join([*differences, last])
    assert int(last.removeprefix("compared ")) > 2000
