"""Tracing changes nothing that a program can see, on the constructs that trip tracers up."""

import subprocess
from pathlib import Path

import pytest
from miner.mining import JAVA, compiled, said, tasseo

from tasseo.invariants.report import Report
from tasseo.java.program import Program
from tasseo.miner.program import build
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import find_jdk

AWKWARD = Path(__file__).with_name("Awkward.java")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    classes = compiled(folder, {AWKWARD.name: AWKWARD.read_text()}, "-nowarn")
    command = [*JAVA, "-cp", classes, "Awkward"]
    plain = subprocess.run(command, capture_output=True, text=True)
    traced = tasseo("mine", AWKWARD, "--format", "json", "-o", folder / "report", "--", *command)
    return plain, traced, Report.load(folder / "report")


@pytest.fixture
def report(runs):
    return runs[2]


def test_output_and_status_are_those_of_a_plain_run(runs):
    plain, traced, report = runs
    assert plain.stdout.endswith("threads 1\nfarewell 7\n") and plain.returncode == 9
    assert plain.stdout in traced.stderr
    assert "untraced" not in traced.stderr
    assert report.runs[0].failure == "exited with status 9"


def test_they_are_in_a_shared_jvm_too(runs, tmp_path):
    (tmp_path / "input").touch()
    with Harness(find_jdk()) as harness:
        program = build(list(Program([str(AWKWARD)]).units()), harness, tmp_path)
        launch = Launch("Awkward", (program.classes,), program.trace_folder)
        outcomes = [harness.run(launch, run, tmp_path / "input", Limits(60)) for run in (0, 1)]
    expected = runs[0].stdout.removesuffix("farewell 7\n")  # a hook would get a JVM of its own
    assert [outcome.output for outcome in outcomes] == [expected, expected]
    assert outcomes[1].failure == "exited with status 9"


@pytest.mark.parametrize(
    ("kind", "method", "text"),
    [
        ("entry", "farewell", "code == 7"),
        ("entry", "flip", "bits one of { -128, 127 }"),
        ("entry", "Inner", "width one of { 3, 4 }"),
        ("entry", "Coin", "side == 1"),
        ("exit", "worth", "return == 2"),
        ("exit", "overridden", "return == 5"),
        ("loop", "main", "k < n"),
    ],
)
def test_awkward_code_is_still_seen(report, kind, method, text):
    assert text in said(report, kind, method)


def test_nothing_is_said_of_a_container_that_cannot_be_read(report):
    texts = said(report, "entry", "view") | said(report, "entry", "look")
    # The map's wrapper is the JDK's own, around a map that is the JDK's own.
    assert [text for text in texts if "[]" in text or "size" in text] == ["map.size() == 1"]
    assert "view" in [point.method for point in report.files[0].points]


def test_overflow_is_not_mistaken_for_growth(report):
    assert not [text for text in said(report, "exit", "after") if ">" in text]


def test_nan_is_in_no_order(report):
    texts = said(report, "entry", "half") | said(report, "exit", "half")
    assert not [text for text in texts if "<" in text or ">" in text]
