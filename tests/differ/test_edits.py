"""Which members an edit changes, as their compiled code shows, and who may call them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tasseo.differ.edits import Callers, find_edits
from tasseo.differ.members import Compiled

OLD = """
import java.util.*;
import java.util.function.*;
import static java.lang.Math.round;
interface Shape { int area(); }
class Square implements Shape {
    public int area() { return 4; } public String toString() { return ""; } }
enum Suit { CLUBS, HEARTS, SPADES }
class Main {
    static final int LIMIT = 10;
    static final List<String> NAMES = List.of("a"), OTHERS = List.of("b");
    /*first*/
    int renamed(int n) { int total = n + 1; return total; }
    int limited(int n) { return Math.min(n, LIMIT); }
    long imported(double d) { return round(d); }
    String overloaded() { return name(1); }
    static String name(long n) { return "long"; }
    int sameLambda() { return ((IntSupplier) () -> 1).getAsInt(); }
    int lambda() { return ((IntSupplier) () -> 2).getAsInt(); }
    Object sameAnonymous() { return new Object() { public int hashCode() { return 3; } }; }
    int sameSwitch(Suit s) { switch (s) { case CLUBS: return 1; default: return 0; } }
    int switched(Suit s) { switch (s) { case HEARTS: return 1; default: return 0; } }
    int handled() { try { return lambda(); } catch (IllegalStateException e) { return 0; } }
    int names() { return NAMES.size(); }
    int measure(Shape shape) { return shape.area(); }
    void gone() { }
}
"""
EDITS = {
    "/*first*/": """Object first(Suit s) {
        switch (s) { case SPADES: return (Runnable) () -> { }; default: return new Object() { }; } }
        static String name(int n) { return "int"; }""",
    "int total = n + 1; return total;": "int sum = n + 1; // more\nreturn sum;",
    "LIMIT = 10": "LIMIT = 11",
    "Math.round": "StrictMath.round",
    'List.of("a")': 'List.of("c")',
    "() -> 2": "() -> 5",
    "case HEARTS": "case SPADES",
    "IllegalStateException": "RuntimeException",
    "return 4;": "return 9;",
    'public String toString() { return ""; }': "",
    "void gone() { }": "",
}


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    new = OLD
    for before, after in EDITS.items():
        new = new.replace(before, after)
    compiled = []
    for code in (OLD, new):
        folder = tmp_path_factory.mktemp("version")
        (folder / "Main.java").write_text(code)
        javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-d", "classes", "Main.java"]
        subprocess.run(javac, cwd=folder, check=True)
        archive = shutil.make_archive(str(folder / "jar"), "zip", folder / "classes")
        compiled.append(Compiled.read(Path(archive)))
    return compiled


def names(members):
    return {each.use.name for each in members}


def test_only_what_means_something_else_has_changed(versions):
    edits = find_edits(*versions)
    assert names(edits.changed) == {
        *("LIMIT", "limited", "imported", "overloaded", "NAMES", "lambda", "switched"),
        *("handled", "area"),
    }
    assert names(each for each in edits.added if each.is_exposed) == {"first", "name"}
    assert names(edits.removed) == {"gone", "toString"}
    assert [each.name for each in edits.rebased] == ["Square"]


def test_callers_are_found_through_interfaces_and_fields(versions):
    callers, members = Callers(versions[1]), {each.name: each for each in versions[1].members}
    assert names(callers.of(members["Square#area()"])) == {"measure"}
    assert "names" in names(callers.outwards([members["Main#NAMES"]]))
    assert names(callers.outwards([members["Main#OTHERS"]])) == {"OTHERS"}
    assert names(callers.of(members["Main#name(long)"])) == set()
