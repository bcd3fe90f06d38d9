"""`diff` on two versions of one file, in which `«old|new»` marks the edits."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml

import tasseo
from tasseo.differ import views

TEMPLATE = Path(__file__).with_name("Shop.java.txt").read_text("utf-8")
ROOT = Path(__file__).parents[2]
JUNIT = "org.junit.platform:junit-platform-console-standalone:1.10.2"
SMALL = "package p; public class Calc { public static int twice(int n) { return %s; } }"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("diff")
    for side, name in enumerate(("old", "new"), 1):
        write(
            folder / name / "shop/Shop.java", re.sub(r"«([^|]*)\|([^»]*)»", rf"\{side}", TEMPLATE)
        )
    return folder


@pytest.fixture(scope="module")
def found(folder):
    with patch("tasseo.differ.search._ROUNDS", (0.02, 0.02)):  # the harmless edits would take long
        return tasseo.diff(folder / "old", folder / "new", time=600, tests=folder / "tests")


def methods(places):
    return {each.method for each in places}


def test_every_change_is_found_and_nothing_else(found):
    kinds = {(each.place.method, each.kind) for each in found.changes}
    assert {method for method, kind in kinds if kind in ("result", "state")} == {
        *("LIMIT", "RULE", "contains", "use", "needle", "names", "withdraw", "Tags", "sort", "tell")
    }
    assert {each for each in kinds if each[1] not in ("result", "state")} == {
        *(("half", "exception"), ("refuse", "message"), ("greet", "output"), ("countDown", "hang")),
        ("cry", "output"),
    }


def test_a_witness_is_short_and_comes_with_the_contracts(found):
    (change,) = (each for each in found.changes if each.place.method == "contains")
    assert change.witness == "new shop.Shop.Range(0, 0).contains(0);"
    assert (change.before, change.after) == ("false", "true")
    assert [each for each in change.lost if "x < high" in each]
    assert [each for each in change.gained if "x <= high" in each]


def test_the_other_edits_are_accounted_for(found):
    assert methods(found.equivalent) >= {"width"}
    assert methods(found.alike) >= {"clock", "coin", "salt", "identity", "depth", "set", "joined"}
    assert "unused" in methods(found.unchecked)
    assert methods(found.added) == {"fresh"}
    assert methods(found.removed) == {"dropped", "toString"}


def test_the_views(found):
    text = views.render_text(found)
    assert "  new Shop.Range(0, 0).contains(0)    was false, now true\n" in text
    assert "threw IllegalArgumentException, now returns 0" in text
    markdown = views.render_markdown(found)
    assert "</b>" not in re.sub(r"(?ms)^```diff.*?^```$|`[^`\n]*`", "", markdown)
    results = json.loads(views.render_sarif(found))["runs"][0]["results"]
    assert len(results) == len(found.changes) + len(found.unchecked)
    stored = json.loads(found.to_json())
    assert {"class", "method", "witness", "before", "after"} <= stored["changes"][0].keys()


@pytest.mark.skipif(not shutil.which("mvn"), reason="JUnit comes through Maven")
def test_the_tests_pass_on_the_new_version_and_fail_on_the_old(found, folder):
    fetch = ["mvn", "-q", "dependency:copy", f"-Dartifact={JUNIT}", f"-DoutputDirectory={folder}"]
    subprocess.run(fetch, check=True, cwd=folder)
    junit, count = next(folder.glob("*.jar")), len(found.changes) - 1  # the hang is disabled
    for version, outcome in (("new", "successful"), ("old", "failed")):
        files = [*(folder / version).rglob("*.java"), *(folder / "tests").rglob("*.java")]
        classes, quick = folder / f"{version}-classes", "-XX:TieredStopAtLevel=1"
        subprocess.run(["javac", f"-J{quick}", "-cp", junit, "-d", classes, *files], check=True)
        run = [
            "java",
            quick,
            "-jar",
            junit,
            "execute",
            "-cp",
            classes,
            "-c",
            "shop.ShopChangesTest",
        ]
        printed = subprocess.run(run, capture_output=True, text=True).stdout
        assert f" {count} tests {outcome}" in printed, printed


def git(*words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(
        ["git", *identity, *words], check=True, capture_output=True, text=True
    ).stdout


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "tasseo", "diff", *words], capture_output=True, text=True
    )


@pytest.fixture
def repository(tmp_path, monkeypatch):
    root = tmp_path / "my project"
    write(root / "pom.xml", "<project/>")
    write(root / "src/main/java/module-info.java", "module p { exports p; }")
    write(root / "src/main/java/p/Calc.java", SMALL % "2 * n")
    monkeypatch.chdir(root)
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        git(*words)
    return root / "src/main/java/p/Calc.java"


def test_the_work_tree_is_compared_with_a_revision_and_left_alone(repository):
    repository.write_bytes(b"\xef\xbb\xbf// Doubles.\r\n" + (SMALL % "2*n").encode())
    run = command()
    assert (run.returncode, run.stdout) == (0, "No code has changed.\n")
    write(repository, SMALL % "n * n")
    before = {each: each.read_bytes() for each in Path().rglob("*") if each.is_file()}
    run = command("src/main/java/p/Calc.java", "--since", "HEAD", "--format", "json")
    assert run.returncode == 1, run.stderr
    (change,) = json.loads(run.stdout)["changes"]
    assert (change["witness"], change["before"], change["after"]) == ("p.Calc.twice(1);", "2", "1")
    assert {each: each.read_bytes() for each in Path().rglob("*") if each.is_file()} == before


def test_each_mistake_gets_one_message(repository, tmp_path):
    write(tmp_path / "loose/A.java", "class A {}")
    write(repository, SMALL % "missing")
    git("commit", "-qam", "Break it")
    write(repository, SMALL % "n + n")
    for words, message in {
        ("--since", "nonesuch"): "has no revision 'nonesuch'",
        ("--since", "--output=x"): "has no revision",
        ("../loose", "--since", "HEAD"): "not in a git repository",
        ("src",): "Name either an old and a new folder",
        (
            "--since",
            "HEAD",
        ): "HEAD does not compile.\nHEAD:src/main/java/p/Calc.java:1: cannot find",
    }.items():
        run = command(*words)
        assert (run.returncode, run.stdout, run.stderr.count("error:")) == (2, "", 1), run.stderr
        assert message in run.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="the Action's script is for bash")
def test_the_action_writes_the_summary_of_a_pull_request(repository, tmp_path):
    base = git("rev-parse", "HEAD").strip()
    write(repository, SMALL % "n * n")
    git("commit", "-qam", "Square")
    git("clone", "-q", "--depth=1", Path.cwd().as_uri(), str(tmp_path / "clone"))
    launcher = tmp_path / "tasseo/bin/tasseo"
    write(launcher, f'#!/bin/sh\nexec "{sys.executable}" -m tasseo "$@"\n')
    launcher.chmod(0o755)
    environment = os.environ | dict.fromkeys(("PATHS", "SINCE", "TIME"), "")
    environment |= {"BASE": base, "FAIL_ON_CHANGE": "true", "RUNNER_TEMP": str(tmp_path)}
    environment |= {
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_SHA": git("rev-parse", "@").strip(),
    }
    environment |= {f"GITHUB_{each}": str(tmp_path / each) for each in ("OUTPUT", "STEP_SUMMARY")}
    script = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    run = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path / "clone", env=environment
    )
    assert run.returncode == 1
    assert "Calc.twice(1);\n- was 2\n+ now 1" in (tmp_path / "STEP_SUMMARY").read_text()
    assert "changed=true" in (tmp_path / "OUTPUT").read_text()
