"""`check` passes only if it checked."""

import json

import pytest
from check.checking import stated
from miner.mining import JAVA, compiled, tasseo, write

from tasseo.api.check import check
from tasseo.invariants.report import Report, Run

CODE = """\
public class Main {
    static int half(int n) { return n / 2; } // exit: return <= n
    static int spare() { return 1; } // exit: return == 1
    public static void main(String[] args) {
        String how = args.length > 0 ? args[0] : new java.util.Scanner(System.in).next();
        if (!how.equals("skip")) half(4);
        if (how.equals("fail")) throw new IllegalStateException();
    }
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gate")
    compiled(folder, {"Main.java": CODE})
    (folder / "saved.json").write_text(saved(folder).to_json())
    return folder


def saved(project):
    report = stated(CODE, project / "src/Main.java")
    for _, _, invariant in report.invariants():
        invariant.evidence, invariant.samples = "observed", 20
    return report


def gate(project, how, *options):
    command = [*JAVA, "-cp", "out", "Main", how]
    options = ["--invariants", "saved.json", *options]
    return tasseo("check", "src", *options, "--", *command, cwd=project)


def test_earlier_evidence_is_not_shown_as_this_runs(project):
    result = gate(project, "pass")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert result.returncode == 0
    assert "ensures result <= n observed in 1 sample" in lines
    assert "ensures result == 1 not reached" in lines


def test_a_failed_command_does_not_pass(project):
    result = gate(project, "fail", "--format", "sarif")
    assert result.returncode == 2
    assert "error: `java` exited with status 1, so the check is incomplete." in result.stderr
    assert not json.loads(result.stdout)["runs"][0]["invocations"][0]["executionSuccessful"]


def test_a_run_that_reaches_nothing_does_not_pass(project):
    command = [*JAVA, "-cp", project / "out", "Main", "skip"]
    report = check(project / "src", saved(project), command=command)
    assert report.problems == ["No invariant was checked: 2 not reached."]
    assert {(i.evidence, i.samples) for _, _, i in report.invariants()} == {("stated", None)}


def test_a_report_with_nothing_to_check_does_not_pass(project):
    report = saved(project)
    for point in report.files[0].points:
        point.method = "renamed"
    (problem,) = check(project / "src", report, command=["never-run"]).problems
    assert "the code has none of the report's points" in problem
    assert check(project / "src", Report(), command=["never-run"]).problems


@pytest.mark.parametrize(
    ("earlier", "problems"), [(Run("b"), 1), (Run("b", "threw java.lang.Error"), 0)]
)
def test_an_input_may_fail_only_if_it_did_before(project, tmp_path, earlier, problems):
    report = saved(project)
    report.runs = [Run("a"), earlier]
    inputs = write(tmp_path, {"a": "pass", "b": "fail"})
    assert len(check(project / "src", report, inputs=inputs).problems or ()) == problems


@pytest.mark.parametrize(
    "words",
    [
        ["mine", "src", "--inputs", "in", "-o", "in/a"],
        ["mine", "src", "--inputs", "in", "--classpath", "lib.jar", "-o", "lib.jar"],
        ["mine", "src", "run.dtrace", "-o", "run.dtrace"],
        ["mine", "src", "--inputs", "in", "--write-dtrace", "link.dtrace"],
        ["check", "src", "--inputs", "in", "--invariants", "saved.json", "-o", "saved.json"],
    ],
    ids=range(5),
)
def test_no_input_is_replaced(tmp_path, words):
    files = {"src/Main.java": CODE, "in/a": "x", "lib.jar": "x", "run.dtrace": "x"}
    write(tmp_path, files := {**files, "saved.json": '{"files": []}'})
    (tmp_path / "link.decls").symlink_to("src/Main.java")
    assert tasseo(*words, cwd=tmp_path).returncode == 2
    assert {name: (tmp_path / name).read_text() for name in files} == files
