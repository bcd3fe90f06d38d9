"""Types, targets and constants are javac's, or else unknown."""

import subprocess
from pathlib import Path

import pytest
from java.agreement import ask_javac, compare, parse_listing
from java.javac import modern_jdk

from tasseo.java import platform
from tasseo.java.program import Program

HERE = Path(__file__).parent
SAMPLES = ["Constructs.java", "Overloads.java", "Modern.java"]
LIBRARY = {
    "a/Base.java": """package a;
        public class Base {
            public static final int LIMIT = b.Use.STEP * 2;
            int near;
            protected long shared;
            byte pick(int n) { return 0; }
            protected short pick(long n) { return 0; }
            public int pick(double n) { return 0; }
            public static class Node { public double value; }
            public static String describe(Object o) { return ""; }
            public static int describe(CharSequence s) { return 0; }
        }""",
    "b/Stack.java": "package b; class Stack { byte size() { return 0; } } class Vector { long n; }",
    "b/Node.java": "package b; class Node { int value; }",
    "b/Use.java": """package b;
        import java.util.*;
        import static a.Base.describe;
        public class Use {
            public static final int STEP = 4;
            String near;
            class Heir extends a.Base {
                Object f(a.Base other, Node node) {
                    return near + shared + pick(1) + other.pick(1) + LIMIT + node.value;
                }
            }
            Object g(Stack stack, Vector vector, Node node, a.Base.Node far) {
                return describe("a") + describe(1)
                    + stack.size() + vector.n + node.value + far.value;
            }
        }""",
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    texts = {name: (HERE / name).read_text("utf-8") for name in SAMPLES} | LIBRARY
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8", newline="\n")
    listing = ask_javac(modern_jdk(25).java, [folder / name for name in texts], folder)
    return folder, parse_listing(listing)


def tally_of(files, name):
    folder, answers = files
    return compare(Program([str(folder / name)]), answers)


@pytest.mark.parametrize("name", [*SAMPLES, "b/Use.java"])
def test_nothing_disagrees_with_javac(files, name):
    tally = tally_of(files, name)
    assert tally.listed("DISAGREE") == []
    assert tally.counts["type", "agree"] > 20


def test_only_what_is_vague_is_unknown(files):
    lines = (HERE / "Overloads.java").read_text("utf-8").splitlines()
    vague = next(number for number, line in enumerate(lines, 1) if "void vague" in line)
    unknown = tally_of(files, "Overloads.java").listed("unknown")
    early = [each for each in unknown if int(each.split(".java:")[1].split(":")[0]) < vague]
    assert early == [] and unknown


def test_a_single_file_resolves_everything_among_its_neighbours(files):
    assert tally_of(files, "b/Use.java").listed("unknown") == []


def test_the_comparison_notices_a_wrong_type(files):
    folder, answers = files
    texts = {str(folder / "b/Node.java"): "package b; class Node { long value; }"}
    tally = compare(Program([str(folder / "b/Use.java")], texts=texts), answers)
    assert [
        "'node.value' type long, to javac int" in each for each in tally.listed("DISAGREE")
    ] == [True]


def test_the_table_of_the_jdk_is_what_reflection_lists():
    jdk = modern_jdk(25)
    if jdk.version != 25:
        pytest.skip("the table is of JDK 25")
    command = [jdk.java, "-Xmx400m", "-XX:TieredStopAtLevel=1", HERE / "ListPlatform.java"]
    listed = subprocess.run(command, capture_output=True, encoding="ascii", check=True).stdout
    assert listed == Path(platform.__file__).with_suffix(".txt").read_text("ascii")
