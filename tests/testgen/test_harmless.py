"""No method here passes an argument on to a file, a socket or a process that it really uses."""

import logging
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

from tasseo.api.testgen import testgen
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import find_jdk

CODE = """import java.io.*;
import java.nio.file.*;
import java.util.concurrent.*;
public class T {
  static final lib.Log LOG = new lib.Log();
  static int plain(boolean b) { return b ? 1 : 2; }
  static boolean swallow(boolean b) {
    try { return b && new File("@VICTIM@").delete(); } catch (Throwable e) { return false; }
  }
  static boolean wouldEmpty(String folder) { return new File(folder).isDirectory(); }
  static String peek() throws IOException { return Files.readString(Path.of("@VICTIM@")); }
  static void soon() { CompletableFuture.runAsync(() -> new File("@VICTIM@").delete()); }
  static void later() {
    CompletableFuture.delayedExecutor(1, TimeUnit.HOURS)
        .execute(() -> new File("@VICTIM@").delete());
  }
  static int parallel() { return java.util.stream.IntStream.range(0, 100).parallel().sum(); }
  static int spool() throws IOException {
    Path file = Files.writeString(Files.createTempFile("any", ""), "four");
    return Files.readString(file).length();
  }
  static String token() { return System.getenv("FAKE_TOKEN"); }
  static String user() { return System.getProperty("user.name"); }
  static String cachedUser() { return Lazy.USER; }
  static String libraryUser() { return lib.Log.USER; }
  static String zone() { return java.time.ZoneId.systemDefault().getId(); }
  static String money() { return String.format("%.2f", 1.5); }
  static String where() { return T.class.getResource("T.class").toString(); }
  static int cores() { return Runtime.getRuntime().availableProcessors(); }
  private static class Lazy { static final String USER = System.getProperty("user.name"); }
  static class Box {
    int size;
    void grow() { size++; }
    int size() { return size; }
    String price() { return String.format("%.2f", size / 2.0); }
    String home() { return System.getProperty("user.home"); }
  }
}
"""
LIBRARY = """package lib;
public class Log {
  public static final String USER = System.getProperty("user.name");
  static final String LEVEL = System.getenv("LOG_LEVEL");
  public Log() { System.getProperty("log.level"); }
}
"""


class Warnings(logging.Handler):
    text = ""

    def emit(self, record):
        self.text += record.getMessage() + "\n"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    root = tmp_path_factory.mktemp("harm")
    victim, warnings = root / "victim.txt", Warnings()
    victim.write_text("precious")
    (root / "T.java").write_text(CODE.replace("@VICTIM@", str(victim)))
    (root / "Log.java").write_text(LIBRARY)
    subprocess.run(
        [find_jdk().javac, "-J-Xmx256m", "-d", root / "built", root / "Log.java"], check=True
    )
    # The library is named only by another jar's manifest.
    with zipfile.ZipFile(root / "log.jar", "w") as jar:
        jar.write(root / "built/lib/Log.class", "lib/Log.class")
    with zipfile.ZipFile(root / "all.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nClass-Path: log.jar\n")
    logging.getLogger("tasseo").addHandler(warnings)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAKE_TOKEN", "FAKE-secret")
        options = {"classpath": [root / "all.jar"]}
        result = testgen(root / "T.java", root / "tests", **options)
    logging.getLogger("tasseo").removeHandler(warnings)
    assert victim.read_text() == "precious"
    assert result.findings == []
    return Path(result.files[0]).read_text(), warnings.text


@pytest.mark.parametrize(
    "method", ["wouldEmpty", "peek", "soon", "later", "token", "user", "cachedUser", "home"]
)
def test_a_call_that_tried_is_no_test_and_its_method_is_named(generated, method):
    tests, warnings = generated
    assert f".{method}(" not in tests
    assert re.search(rf"the calls of {method}\(|{method}\(\) has no test", warnings)


def test_only_the_calls_that_tried_are_dropped(generated):
    tests, warnings = generated
    assert "T.swallow(false)" in tests and "T.swallow(true)" not in tests
    assert "some calls of swallow(boolean) are dropped, since it tries to write" in warnings


def test_loggers_threads_and_temporary_files_are_no_obstacle(generated):
    for test in ("1, T.plain(true)", "4950, T.parallel()", "4, T.spool()", "1, box.size()"):
        assert f"assertEquals({test});" in generated[0]


@pytest.mark.parametrize("method", ["libraryUser", "zone", "money", "cores"])
def test_what_differs_between_machines_is_not_pinned(generated, method):
    assert f"        T.{method}();" in generated[0]


def test_a_getter_that_varies_costs_only_its_own_assertion(generated):
    assert re.search(r"box.grow\(\);\s+assertEquals\(\d, box.size\(\)\);\s+}", generated[0])
    assert "price());" not in generated[0]


def test_no_path_of_this_run_is_pinned(generated):
    assert "T.class" not in generated[0]
    assert "T.where()" in generated[0] or "where()" in generated[1]


def test_the_sandbox_can_be_lifted(tmp_path):
    mark = tmp_path / "mark"
    (tmp_path / "T.java").write_text(
        f'class T {{ static void f() {{ new java.io.File("{mark}").mkdir(); }} }}'
    )
    assert testgen(tmp_path / "T.java", tmp_path, sandbox=False).tests == 1
    assert mark.exists()


def test_only_its_own_unedited_tests_are_replaced(tmp_path):
    source = tmp_path / "T.java"
    source.write_text("class T { static int f() { return 1; } }")
    written = Path(testgen(source, tmp_path).files[0])
    source.write_text("class T { static int f() { return 2; } }")
    assert testgen(tmp_path, tmp_path).files == [str(written)]
    edited = written.read_text().replace("assertEquals(2,", "assertEquals(1 + 1,")
    written.write_text(edited)
    with pytest.raises(TasseoError, match="edited since"):
        testgen(source, tmp_path)
    assert written.read_text() == edited
    written.unlink()
    written.symlink_to(source)
    with pytest.raises(TasseoError, match="not replaced"):
        testgen(source, tmp_path)
    assert source.read_text().startswith("class T")
