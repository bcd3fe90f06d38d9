"""A real project under Maven and Gradle: JUnit 4 and 5, forks, a module, Lombok and JaCoCo."""

import shutil
from pathlib import Path

import pytest
from miner.mining import JDK_25, needs_jdk_25, said, write

from tasseo.api.mine import mine

LEDGER = Path(__file__).with_name("ledger")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(LEDGER, tmp_path / "my ledger"))
    monkeypatch.setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1")
    return Path.cwd()


def files_in(folder):
    built = {"target", "build", ".gradle"}
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {p: p.read_bytes() for p in paths if p.relative_to(folder).parts[0] not in built}


def assert_traced(project, command, caplog):
    before = files_in(project)
    report = mine("src", command=command)
    assert report.runs[0].failure is None
    assert not [each.message for each in caplog.records if each.levelname != "INFO"]
    assert "this.balance >= 0" in said(report, "object", "Account")
    assert "this.balance < orig(amount)" in said(report, "throw", "withdraw")
    assert "year < years" in said(report, "loop", "doubled")
    assert "this.longest == 12" in said(report, "object", "InterestTest")
    assert files_in(project) == before
    assert not [path for path in project.rglob("*.class") if b"tasseo" in path.read_bytes()]


@pytest.mark.skipif(not shutil.which("mvn"), reason="needs Maven")
def test_maven_on_the_module_path(project, caplog):
    coverage = write(project, {"target/jacoco.exec": "earlier"}) / "target/jacoco.exec"
    assert_traced(project, ["mvn", "--batch-mode", "--quiet", "test"], caplog)
    assert coverage.read_text() == "earlier"


@needs_jdk_25
@pytest.mark.skipif(not shutil.which("mvn"), reason="needs Maven")
def test_maven_on_the_class_path_of_jdk_25(project, caplog, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(JDK_25.parent.parent))
    (project / "src/main/java/module-info.java").unlink()
    assert_traced(project, ["mvn", "--batch-mode", "--quiet", "test"], caplog)


@pytest.mark.skipif(not shutil.which("gradle"), reason="needs Gradle")
def test_gradle_even_when_the_tests_are_up_to_date(project, caplog):
    for _ in range(2):
        assert_traced(project, ["gradle", "--quiet", "test"], caplog)
