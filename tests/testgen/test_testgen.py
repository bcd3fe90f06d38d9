import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from prover.marks import marked

from tasseo.api.testgen import testgen
from tasseo.errors import TasseoError
from tasseo.runtime.jdk import find_jdk

CODE = """package shop;
import java.util.*;
public class T<E extends Comparable<E>> {
  public enum Kind { FOOD, TOY }
  public record Item(String name, int price) {}
  private final List<E> items = new ArrayList<>();
  private final int limit;
  public T(int limit) {
    if (limit < 1) throw new IllegalArgumentException();
    this.limit = limit;
  }
  public boolean add(E item) { return items.size() < limit && items.add(item); }
  public int size() { return items.size(); }
  static double noise() { return Math.random(); }
  static int mean(int[] values) { //: entry no values != null
    int sum = 0;
    for (int each : values) sum += each;
    return sum / values.length;
  }
  static int half(int n) { //: entry no n >= 10 //: entry no n <= 99 //: exit no return < 49
    return n / 2;
  }
  static String find(int a, int b, String s) {
    if (3 * a + 7 == b && b > 1000 && s.startsWith("*/\\"") && s.length() == 7)
      return "deep";
    return switch (s) { case "x" -> "ex"; default -> "other"; };
  }
  static int tax(Kind kind, Item item, Map<String, Long> rates, Set<Character> marks) {
    return item.price() > 500 && kind == Kind.TOY ? rates.size() + marks.size() : -1;
  }
  static List<Float> sort(long[][] rows, byte b, Integer boxed) {
    for (long[] row : rows) Arrays.sort(row);
    return List.of(b / 3f);
  }
  static int spin(int n) {
    for (int i = 0; i < n; i++)
      if (i == 777) return hidden(n);
    if (n < 0 && n > 0)
      return 1;
    return 0;
  }
  private static int hidden(int n) {
    if (n % 1000 == 3)
      return 5;
    return 6;
  }
}
"""
JUNIT = "org.junit.platform:junit-platform-console-standalone:1.10.2"


def line_with(text):
    return next(n for n, line in enumerate(CODE.split("\n"), 1) if text in line)


def saved(folder, code):
    path = folder / "T.java"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(code)
    return path


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("a projéct")
    source = saved(root / "src/main/java/shop", CODE)
    generated = testgen([source], root / "src/test/java", invariants=marked(CODE)[0], timeout=60)
    return root, generated, Path(generated.files[0]).read_text()


@pytest.mark.skipif(not shutil.which("mvn"), reason="JUnit comes through Maven")
def test_the_tests_pass_under_junit(project, tmp_path):
    root, generated, text = project
    fetch = ["-q", "dependency:copy", f"-Dartifact={JUNIT}", f"-DoutputDirectory={tmp_path}"]
    subprocess.run([shutil.which("mvn"), *fetch], check=True, cwd=tmp_path)
    jdk, junit = find_jdk(), next(tmp_path.glob("*.jar"))
    subprocess.run([jdk.javac, "-cp", junit, "-d", tmp_path, *root.rglob("*.java")], check=True)
    command = [jdk.java, "-jar", junit, "execute", "-cp", tmp_path, "-c", "shop.TGeneratedTest"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert f" {generated.tests} tests successful" in done.stdout
    assert " 1 tests skipped" in done.stdout
    assert "tasseo." not in text


def test_every_method_and_the_narrow_branches_are_covered(project):
    text = project[2]
    assert 'assertEquals("deep", T.find(' in text
    assert "assertThrows(IllegalArgumentException.class" in text
    assert "assertFalse(t.add(" in text
    assert re.search(r"assertEquals\(\d+, T.tax\(", text)
    assert "T.sort(" in text
    assert "        T.noise();" in text


def test_arguments_meet_stated_preconditions_and_seek_their_edges(project):
    arguments = {int(each) for each in re.findall(r"T.half\((-?\d+)\)", project[2])}
    assert {10, 99} < arguments <= set(range(10, 100))


def test_findings_come_with_reproducers(project):
    crash, broken = project[1].findings
    assert (crash.kind, crash.line) == ("crash", line_with("return sum /"))
    assert crash.reproducer == ["shop.T.mean(new int[] {});"]
    assert (broken.kind, broken.reproducer) == ("postcondition", ["shop.T.half(98);"])
    assert re.search(r"// This call breaks .* < 49`.\s+@Test", project[2])


def test_names_say_what_each_test_shows(project):
    names = re.findall(r"void (\w+)\(", project[2])
    assert {
        "newTThrowsIllegalArgumentWhenLimitIsBelow1",
        "addReturnsFalse",
        "findReturnsDeep",
        "meanShouldNotThrowArithmetic",
    } <= set(names)
    assert len(names) <= 45


def test_reach_goes_through_a_long_loop_into_a_private_method(tmp_path):
    line = line_with("return 5;")
    generated = testgen(saved(tmp_path, CODE), tmp_path, reach=line, timeout=60)
    assert generated.reached
    assert re.search(r"assertEquals\(5, T.spin\(\d+003\)\)", Path(generated.files[0]).read_text())


def test_an_unreachable_line_gives_status_1(tmp_path):
    words = [
        saved(tmp_path, CODE),
        "--reach",
        line_with("return 1;"),
        "--timeout",
        2,
        "-o",
        tmp_path,
    ]
    command = [sys.executable, "-m", "tasseo", "testgen", *map(str, words), "--format", "json"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["reached"]) == (1, False)


def test_code_that_exits_hangs_or_eats_memory_is_contained(tmp_path):
    code = """class T {
      static int quit(boolean b) { if (b) System.exit(3); return 1; }
      static void hang(boolean b) { while (b) {} }
      static int known(int[] values) { return values[0]; }
      static int eat(boolean b) { return b ? new long[1 << 30].length : 2; }
    }"""
    (tmp_path / "tasseo.toml").write_text('[[suppress]]\nmethod = "known"\n')
    generated = testgen(saved(tmp_path, code), tmp_path, timeout=60)
    assert [each.kind for each in generated.findings] == ["hang"]
    assert generated.tests == 4


def test_bad_input_loses_nothing(tmp_path):
    source = saved(tmp_path, "class T {\n int f() { return missing; } }")
    with pytest.raises(TasseoError, match=r"does not compile.\n.*T.java:2: "):
        testgen(source, tmp_path)
    saved(tmp_path, "class T { int f() { return 1; } }")
    own = tmp_path / "TGeneratedTest.java"
    own.write_text("// mine")
    with pytest.raises(TasseoError, match="not replaced"):
        testgen(source, tmp_path)
    assert own.read_text() == "// mine"
