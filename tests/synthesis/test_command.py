"""`tasseo synth` and `tasseo eval synth`, run as a user runs them."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tasseo.files import save_generated
from tasseo.runtime.jdk import find_jdk

TWICE = ("int twice(int n)", "-e", "1 -> 2", "-e", "-4 -> -8", "-e", "15 -> 30", "--timeout", "60")
JUNIT = "org.junit.platform:junit-platform-console-standalone:1.10.2"


def tasseo(*arguments, **environment):
    command = [sys.executable, "-m", "tasseo", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_json_holds_a_whole_class_and_the_log_is_appended(tmp_path):
    run = tasseo("synth", *TWICE, "--format", "json", "--log", tmp_path / "log.jsonl")
    report = json.loads(run.stdout)
    assert (run.returncode, report["solved"], report["class"]) == (0, True, "Solution")
    assert report["source"].startswith(
        "public class Solution {\n    public static int twice(int n)"
    )
    logged = json.loads((tmp_path / "log.jsonl").read_text().splitlines()[0])
    assert (logged["task"], logged["solved"], logged["passed"]) == ("twice", True, 3)


def test_no_solution_is_status_1_and_says_why():
    examples = [f"-e{n} -> {pow(n, 77, 1000003)}" for n in range(2, 22)]
    run = tasseo("synth", "int f(int n)", *examples, "--timeout", "1.5", "--guide", "none")
    assert run.returncode == 1
    assert "ran out of time" in run.stderr


@pytest.mark.parametrize(
    "options",
    [
        "-o Util.java",
        "-o link.txt",
        "-o task.yaml",
        "-o . --tests",
        "-o new/SolutionTest.java --tests",
        "-o Util.java --format json",
        "-o task.yaml --format json",
        "--log task.yaml",
        "--log link.txt",
        "--log out.json -o out.json --format json",
    ],
)
def test_no_output_replaces_a_source_or_an_input(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "task.yaml").write_text("signature: int f(int n)\nexamples: [1 -> 2]")
    (tmp_path / "Util.java").write_text("class Util {}")
    (tmp_path / "SolutionTest.java").write_text("class SolutionTest {}")
    (tmp_path / "link.txt").symlink_to("Util.java")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert tasseo("synth", "task.yaml", *options.split()).returncode == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_solution_is_replaced_only_until_it_is_edited(tmp_path):
    solution = tmp_path / "Solution.java"
    save_generated(solution, "class Solution {}")
    assert tasseo("synth", *TWICE, "-o", tmp_path).returncode == 0
    solution.write_text(edited := solution.read_text().replace("twice", "doubled"))
    assert "edited since" in tasseo("synth", *TWICE, "-o", tmp_path).stderr
    assert solution.read_text() == edited


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_asking_searches_on_from_the_answer():
    task = ["synth", "int f(int a, int b)", "-e2, 2 -> 4", "-e0, 0 -> 0", "--ask", "--timeout=60"]
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"[\nb\n\n")
    command = [sys.executable, "-m", "tasseo", *task, "--format=json"]
    run = subprocess.run(command, stdin=terminal, capture_output=True, text=True)
    os.close(keyboard)
    os.close(terminal)
    report = json.loads(run.stdout)
    assert (report["examples"], report["passed"]) == (3, 3)
    assert run.stderr.count("What should f(") == 2
    refused = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (refused.returncode, "needs a terminal" in refused.stderr) == (2, True)


def test_a_missing_jdk_is_status_2(tmp_path):
    run = tasseo("synth", *TWICE, JAVA_HOME=str(tmp_path))
    assert (run.returncode, run.stdout) == (2, "")
    assert "needs a JDK" in run.stderr


def test_eval_counts_only_what_passes_the_unseen_checks(tmp_path):
    task = {"signature": "int f(int n)", "examples": ["1 -> 2", "5 -> 10", "8 -> 16"]}
    lines = [json.dumps(task | {"checks": [check]}) for check in ("7 -> 14", "7 -> 15")]
    (tmp_path / "tasks.jsonl").write_text("\n".join(lines))
    run = tasseo("eval", "synth", tmp_path / "tasks.jsonl", "--rounds", 1, "--format", "json")
    summary = json.loads(run.stdout)["summary"]
    assert (summary["pass examples"], summary["pass checks"]) == (2, 1)


@pytest.mark.skipif(not shutil.which("mvn"), reason="JUnit comes through Maven")
def test_the_written_tests_pass_the_solution_and_fail_another(tmp_path):
    fetch = ["-q", "dependency:copy", f"-Dartifact={JUNIT}", f"-DoutputDirectory={tmp_path}"]
    subprocess.run([shutil.which("mvn"), *fetch], check=True, cwd=tmp_path)
    junit = next(tmp_path.glob("*.jar"))
    signature = "List<Double> scaled(Map<String, Double> prices, double by)"
    examples = ['-e{"a\\"": 1.5, "é": 4}, 2 -> [3, 8]', '-e{"b": 0.1}, 3 -> [0.3]', "-e{}, 1 -> []"]
    assert (
        tasseo("synth", signature, *examples, "--timeout", 60, "--tests", "-o", tmp_path).returncode
        == 0
    )

    def run_tests():
        jdk = find_jdk()
        subprocess.run([jdk.javac, "-cp", junit, *tmp_path.glob("*.java")], check=True)
        command = [jdk.java, "-jar", junit, "execute", "-cp", tmp_path, "-c", "SolutionTest"]
        return subprocess.run(command, capture_output=True, text=True).stdout

    assert " 3 tests successful" in run_tests()
    solution = tmp_path / "Solution.java"
    solution.write_text(solution.read_text().replace("*", "+"))
    assert " 2 tests failed" in run_tests()


def test_an_explanation_is_proved_in_part_and_true_of_the_examples():
    examples = ["-e[1, 2] -> 3", "-e[] -> 0", "-e[-5, 9, 7] -> 11"]
    run = tasseo("synth", "int total(int[] a)", *examples, "--explain", "--format", "json")
    (file,) = json.loads(run.stdout)["invariants"]["files"]
    found = {each["text"]: each["evidence"] for p in file["points"] for each in p["invariants"]}
    assert file["path"] == "Solution.java"
    assert found["value in a[]"] == "proved"
    assert "predicted" not in found.values()
    assert not found.keys() & {"value >= 0", "sum >= 0"}
