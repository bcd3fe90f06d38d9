"""Files as people save them, break them and outgrow the limits."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from java.javac import read

from tasseo.errors import TasseoError
from tasseo.invariants.vocabulary import Vocabularies
from tasseo.java.declarations import MAX_NESTING, MAX_TYPE_NESTING
from tasseo.java.points import find_points
from tasseo.java.program import Program
from tasseo.java.source import MAX_SOURCE_BYTES, find_sources

CONSTRUCTS = Path(__file__).with_name("Constructs.java").read_text("utf-8")
CLEAN = """\
import java.util.List;
class Café {
    int total;
    Café(int total) {
        this.total = total;
    }
    int first(int n) {
        while (n > 0) n--;
        return n;
    }
    @Deprecated
    int second(int n) {
        for (int i = 0; i < n; i++) {
            total += i;
        }
        return total;
    }
    /** The last. */
    void third(String é) {
        do total--; while (é.isEmpty());
    }
}
"""


def units(path, encoding="utf-8"):
    return list(Program(find_sources(path), encoding).units())


def places(unit):
    return [(p.kind, p.owner.path, p.method_name, p.line) for p in find_points(unit)]


def speak_of_every_point(code):
    vocabularies = Vocabularies(read(code))
    return [vocabularies[point] for point in vocabularies.points]


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (CLEAN.replace("\n", "\r\n").encode(), "utf-8"),
        (CLEAN.replace("\n", "\r").encode(), "utf-8"),
        (CLEAN.encode("utf-8-sig"), "utf-8"),
        (CLEAN.replace("    ", "\t").rstrip().encode(), "utf-8"),
        (CLEAN.replace("    @", "\f   @").encode() + b"\x1a", "utf-8"),
        (CLEAN.encode("windows-1252"), "windows-1252"),
        (CLEAN.encode("utf-16"), "utf-16"),
    ],
    ids=["crlf", "cr", "bom", "tabs", "dos", "1252", "utf-16"],
)
def test_how_a_file_was_saved_changes_nothing(tmp_path, data, encoding):
    (tmp_path / "mes données").mkdir()
    (tmp_path / "mes données" / "Café au lait.java").write_bytes(data)
    (unit,) = units(tmp_path, encoding)
    assert unit.error_lines == []
    assert places(unit) == places(read(CLEAN))


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-16-le"])
def test_an_undecodable_file_names_the_flag(tmp_path, encoding):
    (tmp_path / "A.java").write_bytes(CLEAN.encode(encoding))
    with pytest.raises(TasseoError, match=r"A\.java: not utf-8 text.*--encoding"):
        units(tmp_path)


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "hex", "undefined", "a\0b"])
def test_an_unknown_charset_is_refused(encoding):
    with pytest.raises(TasseoError, match="no charset named"):
        Program([], encoding)


def test_a_path_that_holds_no_java_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    problems = {"": "no .java file", "gone.java": "no such file", "notes.txt": "expected a .java"}
    for name, problem in problems.items():
        with pytest.raises(TasseoError, match=problem):
            find_sources(tmp_path / name)
    with pytest.raises(TasseoError, match="path is empty"):
        find_sources("")


def test_one_bad_file_does_not_stop_a_folder(tmp_path, caplog):
    (tmp_path / "Good.java").write_text(CLEAN, "utf-8")
    (tmp_path / "Binary.java").write_bytes(bytes(range(256)))
    (tmp_path / "Prose.java").write_text("Dear reader, this is no program.")
    (tmp_path / "Empty.java").touch()
    (tmp_path / "Folder.java").mkdir()
    assert [Path(unit.source.path).stem for unit in units(tmp_path)] == ["Empty", "Good"]
    assert "Binary.java: not utf-8" in caplog.text
    assert "Prose.java:1: syntax error" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "lines", "lost"),
    [
        ("total += i;", "total += ;", [14], "second"),
        ("total += i;", 'total += "open;', [14], "second"),
        ("i++) {", "i++", range(13, 15), "second"),
        ("total += i;\n        }", "total += i;", range(14, 17), "second"),
        ("total += i;", "total += i; }}", range(14, 18), "second"),
        ("int first(int n)", "int first(int n", [7], "first"),
        ("int first(int n)", "int fir st n)", [7], "first"),
        ("this.total = total;", "this.total = total; {", range(5, 7), "Café"),
        ("int total;", "int total = (;", [3], None),
        ("util.List;", "util.'List;", [1], None),
        ("    }\n}\n", "    }\n", [21], None),
        (CLEAN[CLEAN.index("last.") :], "", [18], "third"),
        (CLEAN[CLEAN.index("isEmpty") :], "", [19, 20], "third"),
    ],
)
def test_a_syntax_error_costs_only_its_method(tmp_path, caplog, old, new, lines, lost):
    (tmp_path / "A.java").write_text(CLEAN.replace(old, new), "utf-8")
    (unit,) = units(tmp_path)
    assert {method.name for method in unit.methods} == {"Café", "first", "second", "third"} - {lost}
    assert unit.error_lines[0] in lines
    assert f"A.java:{unit.error_lines[0]}: syntax error" in caplog.text


def test_a_broken_method_on_a_shared_line_spares_the_others():
    unit = read("class A { int f() { return 1; } int g() { return 1 + ; } int h() { return 2; } }")
    assert [method.name for method in unit.methods] == ["f", "h"]


def test_a_class_may_close_on_the_line_of_its_last_sound_method():
    unit = read("class A {\n int f() { return 1 +; }\n int g() { return 2; } }\n")
    assert ([method.name for method in unit.methods], unit.error_lines) == (["g"], [2])


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    (tmp_path / "A.java").write_text("class A { }".ljust(MAX_SOURCE_BYTES))
    assert units(tmp_path)
    (tmp_path / "A.java").write_text("class A { }".ljust(MAX_SOURCE_BYTES + 1))
    with pytest.raises(TasseoError, match="limit of 2,000,000 bytes"):
        units(tmp_path)


NESTINGS = {
    "blocks": lambda n: "{" * n + "}" * n,
    "parentheses": lambda n: "x = " + "(" * n + "x" + ")" * n + ";",
    "sums": lambda n: "x = " + "x + " * n + "x;",
    "conditions": lambda n: "while (" + "x > 0 && " * n + "true) x--;",
    "else-ifs": lambda n: "if (x > 0) x--; else " * n + ";",
    "calls": lambda n: "this" + ".f(x)" * n + ";",
    "labels": lambda n: "l: " * n + "x++;",
    "tries": lambda n: "try { " * n + "} finally { x++; }" * n,
    "lambdas": lambda n: "Object o = " + "a -> " * n + "x;",
    "arrays": lambda n: "int[] a = " + "{" * n + "}" * n + ";",
    "switches": lambda n: "x = " + "switch (x) { default -> " * n + "x" + "; }" * n + ";",
    "anonymous": lambda n: "new A() { void g() { " * (n // 2) + "} };" * (n // 2),
    "classes": lambda n: "class B { " * n + "}" * n,
}


@pytest.mark.parametrize("nesting", NESTINGS)
def test_nesting_is_read_up_to_its_limit_and_refused_past_it(nesting):
    def code(depth):
        return f"class A {{ A f(int x) {{ {NESTINGS[nesting](depth)} return this; }} }}"

    assert speak_of_every_point(code(MAX_NESTING - 10))
    with pytest.raises(TasseoError, match=f"Sample.java:1: nested deeper .* {MAX_NESTING} levels"):
        read(code(5000))


@pytest.mark.parametrize("spelling", [("List<", "A", ">"), ("a.", "A", "")])
def test_types_have_a_limit_of_their_own(spelling):
    def code(depth):
        before, name, after = spelling
        return f"class A {{ void f({before * depth}{name}{after * depth} x) {{ }} }}"

    assert speak_of_every_point(code(MAX_TYPE_NESTING))
    with pytest.raises(TasseoError, match=f"limit of {MAX_TYPE_NESTING} levels"):
        read(code(5000))


def test_code_that_javac_would_refuse_is_still_read():
    code = """
    class A extends B { static final String S = S + S; void f() { var x = x; while (x.y) f(); } }
    class B extends A { B b; int b; B(int b, int b) { this(); break; continue l; yield 1; } }
    record R(int r, R... r) { R { r++; } }
    """
    doubling = "".join(f"final String s{n + 1} = s{n} + s{n};" for n in range(80))
    assert speak_of_every_point(code + f'class C {{ final String s0 = "ab"; {doubling} }}')


_PLACES = st.integers(0, len(CONSTRUCTS))
_SCRAPS = st.sampled_from(
    [*"{}()[]<>;,.\"'@:=\\\0\ud800", "", "/*", '"""', " new ", " case ", " class ", "->", " int "]
)


@settings(max_examples=60)
@given(st.lists(st.tuples(_PLACES, st.sampled_from([0, 1, 9, 200, 99_999]), _SCRAPS), max_size=4))
def test_a_mangled_file_is_read_or_refused_but_never_a_traceback(damages):
    code = CONSTRUCTS
    for start, length, scrap in damages:
        code = code[:start] + scrap + code[start + length :]
    try:
        speak_of_every_point(code)
    except TasseoError as error:
        assert str(error).startswith("Sample.java:")
