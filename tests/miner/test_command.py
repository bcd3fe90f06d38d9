"""`-- COMMAND`, with plain `java`."""

import os
import re
import shlex
import signal
import socket
import subprocess
import zipfile
from pathlib import Path

import pytest
from miner.mining import (
    JAVA,
    JDK_25,
    TASSEO,
    compiled,
    needs_jdk_25,
    needs_unix,
    said,
    tasseo,
    write,
)

from tasseo.api.mine import mine
from tasseo.errors import TasseoError
from tasseo.miner.plan import Budget
from tasseo.runtime.command import find_program

OLD_JAVA = os.environ.get("OLD_JAVA")  # the path of its `java`

MAIN = """package app;
import java.util.stream.IntStream;
public class Main {
    private int seen;
    synchronized void see(int step) { seen += step; }
    static int square(int n) { return n * n; }
    public static void main(String[] args) throws Exception {
        Main main = new Main();
        main.see(args.length);
        switch (args[0]) {
            case "threads" -> IntStream.range(0, 5000).parallel().forEach(Main::square);
            case "hot" -> { for (int i = 0; i < 200_000; i++) square(i < 199_999 ? i : -1); }
            case "halt" -> { Thread.sleep(2000); Runtime.getRuntime().halt(137); }
            case "wait" -> new java.net.Socket("127.0.0.1", Integer.parseInt(args[1]))
                .getInputStream().read();
            case "names" -> square(Main.class.getDeclaredMethod("square", int.class)
                .getParameters()[0].getName().length());
            default -> square(3);
        }
    }
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    files = {"app/Main.java": MAIN, "module-info.java": "module app {}"}
    compiled(folder, files, "-parameters")
    return folder


def java(project, *arguments):
    return [*JAVA, "-cp", str(project / "out"), "app.Main", *map(str, arguments)]


def jar_of(project, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Main-Class: app.Main\n")
        jar.write(project / "out/app/Main.class", "app/Main.class")
    return path


def test_no_sample_of_any_thread_is_lost(project):
    report = mine(project / "src", command=java(project, "threads"))
    squares = [i for _, p, i in report.invariants() if (p.method, p.kind) == ("square", "exit")]
    assert {each.samples for each in squares} == {5000}
    assert "return == orig(n)**2" in said(report, "exit", "square")


def test_a_named_module_is_read_with_its_builds_options(project):
    command = [*JAVA, "-p", project / "out", "-m", "app/app.Main", "names"]
    report = mine(project / "src", command=command)
    assert "this.seen == 1" in said(report, "exit", "see")
    assert "n == 1" in said(report, "entry", "square")  # the name is `n`, not `arg0`


@needs_jdk_25
def test_the_command_may_run_on_a_newer_jdk(project):
    command = [JDK_25.with_name("java"), project / "src/app/Main.java", "once"]
    assert "n == 3" in said(mine(project / "src", command=command), "entry", "square")


@needs_unix
def test_every_jvm_counts_even_if_the_command_fails(project):
    script = f"{shlex.join(java(project, 'a'))}; {shlex.join(java(project, 'a', 'b'))}; exit 1"
    result = tasseo("mine", project / "src", "--all", "--", "sh", "-c", script)
    assert result.returncode == 0
    assert "step in {1, 2}" in result.stdout
    assert "exited with status 1. The report covers what ran." in result.stderr


def test_a_killed_jvm_is_read_as_far_as_it_goes(project):
    report = mine(project / "src", command=java(project, "halt"))
    assert "step == 1" in said(report, "entry", "see")
    assert report.runs[0].failure == "exited with status 137"


def test_a_point_past_its_budget_is_left_out_and_the_rest_stays(project, caplog, monkeypatch):
    monkeypatch.setattr("tasseo.api.mine.COMMAND_BUDGET", Budget(share=100_000, common=100_000))
    report = mine(project / "src", command=java(project, "hot"))
    assert not said(report, "entry", "square")  # `n >= 0` holds until the very last call
    assert "step == 1" in said(report, "entry", "see")
    assert "Main.java:6" in caplog.text


def test_a_jar_in_the_project_is_traced(project, monkeypatch):
    monkeypatch.chdir(project)
    jar = jar_of(project, project / "dist/app.jar")
    assert "n == 3" in said(mine("src", command=[*JAVA, "-jar", jar, "a"]), "entry", "square")


def test_a_release_of_the_same_classes_is_left_alone(project, monkeypatch):
    monkeypatch.chdir(project)
    jar = jar_of(project, project / ".m2/app-1.0.jar")
    with pytest.raises(TasseoError, match="name it with --classpath"):
        mine("src", command=[*JAVA, "-jar", jar, "a"])


def test_a_class_that_differs_from_its_source_runs_untraced(project, tmp_path, caplog):
    write(tmp_path, {"Main.java": MAIN.replace("private int seen", "private long seen")})
    report = mine(tmp_path, command=java(project, "a"))
    assert "differ from the source: app/Main has the private field seen" in caplog.text
    assert (report.files, report.runs[0].failure) == ([], None)


def test_code_that_the_build_added_is_not_dropped(project, tmp_path, caplog):
    """The source lacks a call that the built class has, as after weaving."""
    write(tmp_path, {"Main.java": MAIN.replace("main.see(args.length);", "")})
    assert mine(tmp_path, command=java(project, "a")).files == []
    assert "app/Main has other code in main" in caplog.text


@pytest.mark.skipif(OLD_JAVA is None, reason="needs a Java from 8 to 16")
def test_an_old_jvm_runs_untraced_and_is_named(tmp_path):
    code = 'class Old { public static void main(String[] a) { System.out.println("ran"); } }'
    classes = compiled(tmp_path, {"Old.java": code}, "--release", "8")
    result = tasseo("mine", tmp_path / "src", "--", OLD_JAVA, "-Xmx64m", "-cp", classes, "Old")
    assert re.search(r"^ran\n.*A JVM of Java 1[\d.]+.* ran untraced", result.stderr, re.M | re.S)


def test_on_windows_a_wrapper_means_its_batch_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"gradlew": "", "gradlew.bat": ""}))
    monkeypatch.setenv("PATHEXT", ".EXE;.BAT")
    for each in tmp_path.iterdir():
        each.chmod(0o755)
    assert find_program("./gradlew", is_windows=True) == str(tmp_path / "gradlew.bat")
    assert find_program("./gradlew.bat", is_windows=True) == str(tmp_path / "gradlew.bat")


def test_a_command_that_cannot_start_is_an_error(project):
    with pytest.raises(TasseoError, match="no-such-tool: no such command"):
        mine(project / "src", command=["no-such-tool", "test"])
    with pytest.raises(TasseoError, match="exited with status 1 before it ran any"):
        mine(project / "src", command=[*JAVA, "-cp", "absent", "Absent"])


@needs_unix
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_tasseo_leaves_no_jvm(project, how, tmp_path):
    """The JVM holds a connection for as long as it lives."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(120)
        command = shlex.join(java(project, "wait", server.getsockname()[1]))
        process = subprocess.Popen(
            [*TASSEO, "mine", project / "src", "--", "sh", "-c", f"{command}; true"],
            env={**os.environ, "TMPDIR": str(tmp_path)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        with server.accept()[0] as connection:
            process.send_signal(signal.Signals[how])
            assert process.wait(60) != 0
            connection.settimeout(60)
            assert connection.recv(1) == b""
    assert how == "SIGKILL" or not list(Path(tmp_path).iterdir())
