import json
import os
import subprocess
import sys

import numpy as np
import pytest

from tasseo.api.sketch import guide_for, sketch
from tasseo.errors import TasseoError
from tasseo.lab.sketches.wellformed import fault_in
from tasseo.sketches.model import BUNDLED, SKETCH_WEIGHTS
from tasseo.sketches.signature import parse_signature
from tasseo.synthesis.engine import Engine
from tasseo.synthesis.task import Task

HEADER = "List f(String[] a, String[] b)"


def run(*arguments, flags=()):
    """Runs `tasseo sketch` where no JDK can be found."""
    command = [sys.executable, *flags, "-m", "tasseo", "sketch", *arguments]
    environment = {**os.environ, "PATH": "", "JAVA_HOME": ""}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


def test_it_prints_indented_sketches_without_pytorch_or_a_jdk():
    done = run(HEADER, "-n", "4", "--seed", "1", flags=("-X", "importtime"))
    assert done.returncode == 0
    assert done.stdout.count("List f(String[] arg1, String[] arg2) {\n    ") == 4
    assert "numpy" in done.stderr
    assert "torch" not in done.stderr


def test_json_has_the_tokens_that_the_function_gives_for_the_seed():
    printed = json.loads(run(HEADER, "--seed", "-7", "--format", "json").stdout)["sketches"]
    drawn = sketch(HEADER, seed=-7)
    assert [tuple(one["tokens"]) for one in printed] == [one.tokens for one in drawn]
    assert drawn != sketch(HEADER, seed=8)


@pytest.mark.parametrize("header", [HEADER, "boolean f()", "void f(Map<String, Widget> all)"])
def test_sketches_are_distinct_and_well_formed(header):
    sketches = sketch(header, 12, seed=0)
    assert len({one.tokens for one in sketches}) == 12
    assert not any(fault_in(parse_signature(header), one.tokens) for one in sketches)


def test_all_unknown_types_are_one_class():
    assert sketch("int f(Widget w)", seed=0) == sketch("int f(a.b.Gadget g)", seed=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["int f(int a, int b, int c, int d, int e)"], "at most 4 arguments, and f has 5"),
        (["f(int a)"], "is not a Java method's signature"),
        ([HEADER, "-n", "0"], "Ask for 1 to"),
        ([HEADER, "--model", "nowhere"], "There is no model"),
    ],
)
def test_bad_input_gets_a_message(arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_damaged_or_newer_weights_are_refused(tmp_path):
    (tmp_path / SKETCH_WEIGHTS).write_bytes((BUNDLED / SKETCH_WEIGHTS).read_bytes()[:1000])
    with pytest.raises(TasseoError, match="damaged"):
        sketch(HEADER, model=tmp_path)
    np.savez(tmp_path / SKETCH_WEIGHTS, about=np.array('{"version": 2}'))
    with pytest.raises(TasseoError, match="has format 2"):
        sketch(HEADER, model=tmp_path)


def test_the_bundled_model_is_small_enough_to_ship():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 16_000_000


def test_the_guide_cheapens_what_the_name_suggests_and_the_engine_follows_it():
    examples = ["12 -> 2", "305 -> 0", "77 -> 49", "234 -> 24", "9 -> 9"]
    task = Task.of({"signature": "int productOfDigits(int n)", "examples": examples})
    guide = guide_for(task)
    assert guide.costs["loop:digits"] < 0
    assert guide.sketches
    with Engine(threads=1, grace=60) as engine:
        assert engine.search(task, timeout=60, rounds=2, guide=guide, verify=False).solved


def test_a_task_with_too_many_arguments_goes_unguided(caplog):
    header = "int f(int a, int b, int c, int d, int e)"
    assert guide_for(Task.of({"signature": header, "examples": ["1, 2, 3, 4, 5 -> 5"]})) is None
    assert "unguided" in caplog.text


def test_fill_shows_members_in_text_and_in_json():
    arguments = ("boolean hasPrefix(String name, String prefix)", "--beam", "--fill", "-n", "2")
    assert "return arg1.startsWith(arg2);" in run(*arguments).stdout
    one, _ = json.loads(run(*arguments, "--format", "json").stdout)["sketches"]
    assert (one["text"], one["filled"]) == (
        "return arg1.<Method>(arg2);",
        "return arg1.startsWith(arg2);",
    )


def test_the_guide_knows_words_that_only_people_s_code_has():
    task = Task.of({"signature": "String decodeBase64(String text)", "examples": ['"" -> ""']})
    assert guide_for(task).costs["getDecoder"] < -0.5
