"""What is written must work in the tool that it is for: javac 8, the JVM, a JML checker."""

import random
import re
import subprocess

import pytest
from annotate.writing import added, annotated, java, javac, report, saved
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants.speaking import random_claim
from runtime.jdks import JDK_25, needs_jdk_25

from tasseo.api.annotate import AnnotatedFile, annotate
from tasseo.runtime.jdk import QUICK_START

HOLDERS = """\
import java.util.*;
public class Sum<T> {
    static class Node { int key; Node next; }
    int size; Node head; Node[] nodes; T item; Deque<Short> queue; Map<String, Long> map;
    int f(int n, int[] a, long[] b, char[] c, List<Integer> list, Set<Long> set, int[][] grid,
            java.util.concurrent.atomic.AtomicInteger count, Node p, List<T> items, T... rest) {
        char letter = 'a';
        for (int i = 0; i < n; i++) { a = a.clone(); letter++; list.add(b.length + c.length); }
        n++; p = head; count = null; rest = null;
        return n;
    }
}
"""
AT_EXIT = [
    *("this.head == orig(this.head)", "this.item == orig(this.item)", "p.key > orig(p.next.key)"),
    *("this.nodes[] == orig(this.nodes[])", "items[] is the reverse of orig(items[])"),
    *("this.map.keySet()[] is a subset of orig(this.map.keySet()[])", "orig(count) != null"),
    *("this.item in items[]", r"\old(head.key) * 2 > n ==> \old(head).key > count.get()"),
    r"(\forall int k; 0 <= k && k < \result; nodes[k] == \old(nodes[k]) || a[k] > n)",
]
SEQUENCES = ["a[]", "b[]", "c[]", "list[]", "set[]", "this.queue[]", "a[n..]", "list[0..n-1]"]


def every_form(tmp_path, style):
    generator = random.Random(0)
    at_exit = ["n", "return", "orig(this.size)", "orig(a[post(return)])", "max(b[])", "sum(c[])"]
    old = [*SEQUENCES, "orig(a[])", "orig(list[])", "orig(set[])", "grid[][]"]
    exits = [random_claim(generator, at_exit, old) for _ in range(150)]
    loops = [random_claim(generator, ["i", "n", "letter", "a[i]"], SEQUENCES) for _ in range(80)]
    points = ("exit", "Sum.f", 5, *AT_EXIT, *exits), ("loop", "Sum.f", 8, *loops)
    source = saved(tmp_path, HOLDERS)
    return annotate(source, style, invariants=report(*points), in_place=True)[0]


def test_every_form_of_assert_compiles_at_java_8_without_a_warning(tmp_path):
    file = every_form(tmp_path, "assert")
    assert file.invariants == len(AT_EXIT) + 230
    javac("--release", "8", "-Xlint:deprecation", "-Werror", file.path, into=tmp_path)
    assert annotate(file.path, remove=True)[0].after == HOLDERS


def test_jml_has_nothing_that_checkers_refuse(tmp_path, monkeypatch):
    monkeypatch.setattr("tasseo.api.annotate.proved_at_guard", lambda *_: ())
    file = every_form(tmp_path, "jml")
    assert file.invariants > 150
    assert not re.findall(r"->|::|\bnew\b|stream|\\(?:max|min|let)", "\n".join(added(file.after)))


@pytest.mark.parametrize("claim", ["Arrays.stream(a).sum() > n", "new Node() != p"])
def test_a_users_java_that_jml_lacks_is_left_out(tmp_path, claim):
    assert not added(annotated(tmp_path, HOLDERS, "jml", ("entry", "Sum.f", 5, claim)))


def test_asserts_call_none_of_the_users_code(tmp_path):
    text = """\
import java.util.*;
public class Sum {
    static int calls;
    static class Tag { @Override public boolean equals(Object other) { return ++calls > 0; } }
    static class Own extends ArrayList<Integer> { @Override public int size() { return ++calls; } }
    static void f(List<Integer> list, Tag tag, Tag[] tags) { tags[0] = tags[0]; }
    public static void main(String[] args) {
        Tag[] tags = {new Tag(), new Tag()};
        f(new Own(), tags[1], tags);
        f(Collections.unmodifiableList(new Own()), tags[1], tags);
        System.out.println(calls);
        f(new ArrayList<>(), tags[1], tags);
    }
}
"""
    claims = ["size(list[]) >= 1", "list[] == orig(list[])", "tag in tags[]"]
    claims += ["tags[] is a subset of orig(tags[])", "tags[] == orig(tags[])"]
    annotated(tmp_path, text, "assert", ("exit", "Sum.f", 6, *claims), in_place=True)
    javac(tmp_path / "Sum.java", into=tmp_path)
    run = java(tmp_path, "Sum")
    assert run.stdout == "0\n"
    assert "AssertionError" in run.stderr  # the JDK's own list is read


@pytest.mark.parametrize("header", ["implements java.io.Serializable", "extends Exception"])
def test_checks_keep_the_default_serial_version_uid(tmp_path, header):
    text = f"""\
public class Sum {header} {{
    private int n;
    private int[] items = {{}};
    public int next() {{ if (n < 5) return ++n; else return 0; }}
    public static void main(String[] args) {{
        System.out.println(java.io.ObjectStreamClass.lookup(Sum.class).getSerialVersionUID());
        new Sum().next();
    }}
}}
"""
    javac("--release", "8", source := saved(tmp_path, text), into=tmp_path)
    before = java(tmp_path, "Sum").stdout
    points = (
        ("object", "Sum", 1, "this.items[] elements > 0"),
        ("exit", "Sum.next", 4, "return > 1"),
    )
    annotate(source, "assert", invariants=report(*points), in_place=True)
    javac("--release", "8", source, into=tmp_path)
    enabled, disabled = (java(tmp_path, "Sum", assertions=flag) for flag in ("-ea", "-da"))
    assert (enabled.stdout, disabled.stdout, disabled.stderr) == (before, before, "")
    assert "AssertionError" in enabled.stderr
    assert annotate(source, remove=True)[0].after == text


LINK = """\
class Sum {
    Sum next;
    Sum other;
    boolean isLast() { return next == null; }
    String f(String hint, String name) { return null; }
}
"""
ABOUT_NULL = (
    ("object", "Sum", 1, "this.next == null", "this.other != null"),
    ("exit", "Sum.f", 5, "return == null", "hint == null || isLast()"),
)


def marked(text, word):
    return re.findall(rf"//@ {word} //.*\s+(?://.*\s+)*(\w+ \w+)", text)


def test_references_may_be_null_in_a_class_that_gets_jml(tmp_path):
    result = annotated(tmp_path, LINK, "jml", *ABOUT_NULL)
    assert marked(result, "nullable_by_default") == ["class Sum"]
    assert marked(result, "pure") == ["boolean isLast"]


def test_beside_the_users_own_jml_only_what_may_be_null_is_marked(tmp_path):
    text = LINK.replace("boolean", "/*@ requires true; @*/ boolean")
    result = annotated(tmp_path, text, "jml", *ABOUT_NULL, in_place=True)
    assert "nullable_by_default" not in result
    assert marked(result, "nullable") == ["Sum next", "String f", "String hint"]
    assert annotate(tmp_path, remove=True)[0].after == text


def test_marks_of_the_first_release_are_still_removed(tmp_path):
    text = """\
class Sum {
    //@ ensures \\result == (\\max int j; 0 <= j && j < a.length; a[j]); // tasseo: observed
    int f(int[] a) {
        var oldAElements = a == null ? null : a.clone(); // tasseo (split at " ")
        /* tasseo: return */ int result = a[0];
        assert java.util.Arrays.equals(a, oldAElements); // tasseo: predicted 91%
        return result; // tasseo (split at " ")
    }
}
"""
    restored = annotate(saved(tmp_path, text), remove=True)[0].after
    assert restored == "class Sum {\n    int f(int[] a) { return a[0]; }\n}\n"


@needs_jdk_25
def test_asserts_run_in_a_compact_source_file(tmp_path):
    text = """\
int total;
void add(List<Integer> items, int[] seen) { seen[0]++; total += items.size(); }
void main() { add(new ArrayList<>(), new int[1]); IO.println("ran"); add(List.of(1), new int[1]); }
"""
    points = [("exit", "Sum.add", 2, "seen[] > orig(seen[]) (elementwise)", "items[] == []")]
    points.append(("object", "Sum", 1, "this.total >= 0"))
    annotated(tmp_path, text, "assert", *points, in_place=True)
    command = [JDK_25.java, *QUICK_START, "-ea", tmp_path / "Sum.java"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stdout == "ran\n" and "AssertionError" in run.stderr, run.stderr
    assert annotate(tmp_path, remove=True)[0].after == text


def test_an_exception_contract_is_a_case_of_its_own(tmp_path):
    text = "class Sum {\n  public void f(int n) { }\n  void g(int n) { }\n}\n"
    contract = "throws IllegalStateException when n > 5"
    points = ("entry", "Sum.f", 2, "n >= 0", contract), ("entry", "Sum.g", 3, contract)
    case = ["requires n > 5;", "signals (IllegalStateException) true;"]
    assert [line[4:] for line in added(annotated(tmp_path, text, "jml", *points))] == [
        *("requires n >= 0;", "also", "public exceptional_behavior", "requires n >= 0;", *case),
        *("requires true;", "also", "exceptional_behavior", *case),
    ]
    assert added(annotated(tmp_path, text, "comment", points[1])) == [f"// {contract}"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(*[st.lists(st.sampled_from("aaabbcdefg"), min_size=1, max_size=30).map("\n".join)] * 2)
def test_any_diff_applies(tmp_path_factory, before, after):
    path = saved(tmp_path_factory.mktemp("diff"), before)
    if diff := AnnotatedFile(path.name, before, after).diff:
        subprocess.run(["git", "apply", "-p0"], input=diff.encode(), cwd=path.parent, check=True)
    assert path.read_text() == after


def test_no_jml_clause_follows_a_second_loop_variable_of_one_name(tmp_path):
    loop = "    for (int i = 0; i < a.length; i++) { a[i]++; }\n"
    text = f"class Sum {{\n  void f(int[] a) {{\n{loop}{loop}  }}\n}}\n"
    points = [("loop", "Sum.f", line, "i < a.length", "i != 7") for line in (3, 4)]
    assert added(annotated(tmp_path, text, "jml", *points))[1:] == [
        "//@ assert a == null || i < a.length;",
        "//@ assert i != 7;",
    ]


def test_a_users_own_claim_gets_the_true_old_size_of_any_list(tmp_path):
    text = """\
import java.util.*;
public class Sum {
    static void f(List<Integer> list) { list.add(1); }
    public static void main(String[] args) { f(new ArrayList<Integer>() {{ add(0); }}); }
}
"""
    claims = "size(list[]) > orig(size(list[]))", r"list.size() == 2 * \old(list.size())"
    result = annotated(tmp_path, text, "assert", ("exit", "Sum.f", 3, *claims), in_place=True)
    javac(tmp_path / "Sum.java", into=tmp_path)
    assert (result.count("assert "), java(tmp_path, "Sum").stderr) == (2, "")
