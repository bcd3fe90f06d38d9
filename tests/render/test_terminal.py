import json
import os
import subprocess
import sys
from importlib import metadata

import pytest

from tasseo.api.doctor import doctor
from tasseo.cli.app import command_line


def tasseo(*arguments, **environment):
    command = [sys.executable, "-m", "tasseo", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def commands(group, path=("tasseo",)):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def test_every_command_has_an_example_in_its_help():
    found = dict(commands(command_line()))
    assert "tasseo annotate" in found
    assert [
        n for n, command in found.items() if n not in command.help.partition("Example")[2]
    ] == []


def test_version():
    assert tasseo("--version").stdout == f"tasseo {metadata.version('tasseo')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"), [("tasseo anno", "annotate"), ("tasseo mine --format sa", "sarif")]
)
def test_the_shell_completes_commands_and_values(typed, offered):
    position = str(typed.count(" "))
    result = tasseo(_TASSEO_COMPLETE="complete_bash", COMP_WORDS=typed, COMP_CWORD=position)
    assert result.stdout.split() == [offered]


def test_doctor_finds_what_the_tests_need():
    found = {each.name: each for each in doctor()}
    assert [each for each in found.values() if not (each.is_met or each.is_optional)] == []
    assert int(found["JDK"].detail.partition(",")[0]) >= 17
    assert "pyarrow" in found["extra `lab`"].detail


def test_doctor_names_each_fault_and_its_fix(tmp_path):
    (tmp_path / "file").touch()
    broken = {"JAVA_HOME": str(tmp_path), "TASSEO_CACHE": str(tmp_path / "file")}
    result = tasseo("doctor", "--format", "json", **broken)
    found = {each["name"]: each for each in json.loads(result.stdout)["requirements"]}
    assert (result.returncode, result.stderr) == (2, "")
    assert not found["JDK"]["is_met"] and "JAVA_HOME" in found["JDK"]["detail"]
    assert not found["cache"]["is_met"] and "TASSEO_CACHE" in found["cache"]["detail"]


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "A.java").write_text("class A { int f(int[] a) { return a.length; } }")
    return tmp_path / "A.java"


@pytest.mark.parametrize(
    ("output", "message"),
    [("A.java", "this is a .java file"), (".", "is a folder"), ("A.java/r", "A.java is a file")],
)
def test_a_hopeless_output_is_refused_before_any_work(source, output, message):
    before = source.read_text()
    result = tasseo("mine", "A.java", "-o", output, "--", "no-such-command")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert source.read_text() == before


def test_the_systems_refusal_names_the_file(source):
    result = tasseo("annotate", "A.java", "-o", "A.java/copies")
    assert result.returncode == 2
    assert "copies: " in result.stderr and "Errno" not in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize(
    ("arguments", "status"), [("predict A.java", 0), ("annotate A.java", 0), ("predict B.java", 2)]
)
def test_a_reader_that_leaves_early_does_not_change_the_status(source, arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "tasseo", *arguments.split()]
    result = subprocess.run(command, stdout=writing, stderr=writing)
    os.close(writing)
    assert result.returncode == status


def test_a_warning_is_given_once_though_two_steps_meet_it(source):
    source.write_text("class A {\n int f() {\n return 1 +;\n }\n int g() {\n return 1;\n }\n}")
    result = tasseo("predict", "A.java", "--prove")
    assert (result.returncode, result.stderr.count("A.java:3: syntax error")) == (0, 1)
