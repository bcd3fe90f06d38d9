"""`tasseo infer` as a command: its status, its errors, and the tests that it is given."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import tasseo
import tasseo.api.infer
from tasseo.explorer.build import compile_build
from tasseo.inference.seeds import seeds_of
from tasseo.java.program import Program

GATE = """
public class Gate {
    private int passed;

    protected int toll() {
        return 1;
    }

    public void pass() {
        for (int i = 0; i < toll(); i++) passed++;
    }

    public int passed() {
        return passed;
    }
}"""
GATE_TEST = """
public class GateTest {
    public static void main(String[] args) {
        new Gate() { protected int toll() { return 0; } }.pass();
    }
}"""


def run(folder, *arguments, **options):
    command = [sys.executable, "-m", "tasseo", "infer", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


def test_without_a_jdk_it_points_to_prove(tmp_path, monkeypatch):
    (tmp_path / "Gate.java").write_text(GATE)
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run(tmp_path, "Gate.java")
    assert done.returncode == 2
    assert "JDK" in done.stderr
    assert "tasseo prove" in done.stderr


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_time_that_is_none_is_refused(tmp_path, seconds):
    with pytest.raises(tasseo.TasseoError, match="--time"):
        tasseo.infer(tmp_path, time=seconds)


def test_code_that_can_be_neither_run_nor_proved_gives_status_2(tmp_path):
    (tmp_path / "Lost.java").write_text("class Lost { absent.Thing thing; }")
    done = run(tmp_path, "Lost.java", "--time", "300", "--format", "json")
    assert done.returncode == 2
    assert "--classpath" in done.stderr
    assert json.loads(done.stdout)["problems"]


def test_a_library_for_a_newer_jdk_is_named_as_the_cause(tmp_path):
    (tmp_path / "Lost.java").write_text("class Lost { lib.Thing thing; }")
    with zipfile.ZipFile(tmp_path / "lib.jar", "w") as jar:
        jar.writestr("lib/Thing.class", bytes.fromhex("cafebabe 0000 008f") + bytes(40))
    units = list(Program([str(tmp_path / "Lost.java")]).units())
    with pytest.raises(tasseo.TasseoError, match="A library needs JDK 99, and this is JDK"):
        compile_build(units, [tmp_path / "lib.jar"])


def test_a_seed_repeats_the_report_and_the_project_s_tests_refute(tmp_path, monkeypatch):
    monkeypatch.setattr(tasseo.api.infer, "_MAX_PATIENCE", 0.1)
    for name, code in (("Gate", GATE), ("GateTest", GATE_TEST)):
        (tmp_path / f"{name}.java").write_text(code)
    subprocess.run(
        ["javac", "-g", "-d", "out", "Gate.java", "GateTest.java"], cwd=tmp_path, check=True
    )
    (tmp_path / "GateTest.java").unlink()

    def lines(**options):
        report = tasseo.infer(tmp_path / "Gate.java", time=600, seed=3, **options)
        return {(point.method, each.text, each.samples) for _, point, each in report.invariants()}

    alone = lines()
    tested = lines(command=[shutil.which("java"), "-cp", tmp_path / "out", "GateTest"])
    assert tested < alone
    assert {method for method, _, _ in alone - tested} == {"pass"}


def test_the_objects_that_a_test_builds_become_seeds():
    texts = {
        "Code.java": """class Code {
            Code(String text, long base) {}
            static Code of(Code other, Unit unit) { return other; }
            enum Unit { BIT }
        }""",
        "CodeTest.java": """class CodeTest {
            void test() {
                Code code = new Code("AB-12", 16);
                Code.of(code, Code.Unit.BIT);
                new Code(System.getenv("X"), 1);
            }
        }""",
    }
    program = Program(list(texts), texts=texts, is_on_disk=False)
    (seed,) = seeds_of([program.unit("CodeTest.java")])
    assert [(each["operation"], each["inputs"]) for each in seed] == [
        ("Code#<init>(java.lang.String,long)", [["String", "AB-12"], ["Long", "16"]]),
        ("Code$Unit#BIT", []),
        ("Code#of(Code,Code$Unit)", [0, 1]),
    ]
