"""Program points, and the names, types and constants that the front end works out."""

from pathlib import Path

import pytest
from java.javac import read

from tasseo.invariants.terms import spell_constant
from tasseo.java.model import Declare
from tasseo.java.points import find_points, innermost_around
from tasseo.java.program import Program
from tasseo.java.source import find_sources


def points(code):
    return [(p.kind, p.owner.path, p.method_name, p.line) for p in find_points(read(code))]


def test_every_kind_of_point_is_at_its_line_and_below_its_parent():
    code = """\
    @Deprecated
    class Stack {
        static int made;
        int top;
        @Deprecated
        int pop(int n) {
            do
                top--;
            while (top > n);
            if (n < 0) return -1;
            return top;
        }
        private static void log() { }
    }"""
    found = find_points(read(code))
    assert [(p.kind, p.line, p.parent and p.parent.kind) for p in found] == [
        ("class", 2, None),
        ("object", 2, "class"),
        ("entry", 6, "object"),
        ("loop", 7, None),
        ("exit", 6, "entry"),
        ("return", 10, "exit"),
        ("return", 11, "exit"),
        ("throw", 6, "entry"),
        ("entry", 13, None),
        ("exit", 13, "entry"),
        ("throw", 13, "entry"),
    ]
    assert [p.kind for p in innermost_around(found, 8)] == ["loop"]
    assert {p.method_name for p in innermost_around(found, 10)} == {"pop"}


def test_the_end_of_a_void_method_is_a_return_and_a_lambdas_return_is_none():
    code = """\
    class A {
        void f(int n) {
            java.util.function.IntSupplier s = () -> { return n; };
            if (n > 0) return;
        }
        void never() { throw new Error(); }
    }"""
    assert [(kind, line) for kind, _, _, line in points(code)] == [
        *[("entry", 2), ("exit", 2), ("return", 4), ("return", 5), ("throw", 2)],
        *[("entry", 6), ("throw", 6)],
    ]


def test_code_is_named_after_the_named_class_around_it():
    found = points(Path(__file__).with_name("Constructs.java").read_text("utf-8"))
    assert {(owner, method) for kind, owner, method, _ in found if kind == "loop"} >= {
        ("Constructs", "Constructs"),  # a constructor, and the initialisers
        ("Constructs", "lambdas"),
        ("Constructs", "next"),  # in an anonymous class
        ("Constructs.Inner", "Inner"),
        ("Constructs.Counter", "up"),  # a local class
        ("Constructs.Circle", "Circle"),  # a compact constructor
        ("Constructs.Op", "apply"),  # an enum constant's body
        ("Constructs.Shape", "sides"),
    }
    objects = {owner for kind, owner, _, _ in found if kind == "object"}
    assert objects >= {"Constructs", "Constructs.Inner", "Constructs.Op"}


def test_a_compact_source_files_own_points_are_at_its_first_member():
    found = points("import java.util.*;\n\nint total;\nvoid main() { total++; }")
    assert found[0] == ("object", "Sample", None, 3)


def test_a_column_counts_characters():
    (loop,) = [p for p in find_points(read("class É { void é() { for (;;); } }")) if p.statement]
    assert loop.column == 22


def test_a_name_means_the_nearest_declaration():
    code = """\
    class Base { int inherited; private int hidden; }
    class A {
        int hidden, shadowed, later;
        void f(int shadowed, int inherited, int captured) {
            use(later); int later = 0; use(later);
            new Base() { void g() { use(shadowed, inherited, hidden, captured); } };
        }
    }"""
    calls = [e for m in read(code).methods for e in m.expressions if e.name == "use"]
    owners = [[a.variable.owner and a.variable.owner.name for a in call.args] for call in calls]
    assert owners == [["A"], [None], [None, "Base", "A", None]]


def test_a_class_is_found_in_another_file_by_its_package(tmp_path):
    files = {
        "a/Item.java": "package a; public class Item { public int weight; }",
        "b/Item.java": "package b; public class Item { public String weight; }",
        "c/Use.java": "package c; import b.*; class Use { void f(Item i) { var w = i.weight; } }",
    }
    for name, code in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(code)
    *_, use = Program(find_sources(tmp_path)).units()
    assert str(next(use.methods).body.statements[0].variable.type) == "String"


DECLARATIONS = (
    "byte b, short s, char c, int i, long l, float f, double d, boolean p, Integer box, "
    "Boolean flag, String text, int grid[][], List<Long> list, Map<String, int[]> map"
)
TYPED = [
    *("b + b", "c + 1", "-c", "s << l", "l >> i", "i * f", "l / d", "p & p", "i & l", "box + 1"),
    *("p ? b : s", "p ? c : 0", "p ? c : i", "p ? b : 300", "p ? box : 0L", "p ? flag : p"),
    *("p ? text : null", "c++", "b += 1", "(short) d", "text + i", "i + c + text", "grid[0]"),
    *("grid[0].length", "grid.clone()", "new long[i][]", "new char[] {}", "text.charAt(0)"),
    *("text.split(text)", "list.get(0)", "list.size()", "map.get(text)", "map.keySet()"),
    *("Math.max(i, l)", "Math.abs(c)", "Math.min(f, i)", "Long.valueOf(1)", "1e3f", "0xFFL"),
    *("text instanceof String", '"""\n  block"""', "Arrays.copyOf(grid, 1)"),
]


def test_var_has_the_type_that_javac_infers(judge):
    def sample(lines):
        return f"import java.util.*; class Sample {{ void m({DECLARATIONS}) {{\n{lines}\n}} }}"

    declared = "\n".join(f"var v{n} = {value};" for n, value in enumerate(TYPED))
    variables = [each.variable for each in next(read(sample(declared)).methods).body.statements]
    # Assignments both ways rule out a widening, and the overloads tell a box from a primitive.
    trials = [
        f"{v.type} t{v.name} = {v.name}; {v.name} = t{v.name}; "
        + (f"{v.name}.toString();" if not v.type.is_primitive else "")
        for v in variables
    ]
    assert len(variables) == len(TYPED)
    assert judge.errors(sample(declared + "\n" + "\n".join(trials))) == {}


CONSTANTS = {
    "int": [
        *("0x7fff_ffff + 1", "-2147483648", "017", "0b101", "-7 / 2", "-7 % 2", "1 << 33", "~5"),
        *("-1 >>> 28", "(byte) 200", "(char) -1", "(int) 1e10", "(int) -2.9", "'a' + '\\n'"),
        *("'\\177'", "'\\u00e9'", "(int) 1e9 + 7", "true ? 1 : 2", "Integer.MIN_VALUE / -1"),
    ],
    "long": ["1L << 63", "-1L >>> 1", "0xFFFFFFFF", "0xFFFFFFFFL", "(long) 1e30", "1 << 40"],
    "double": ["1 / 2", "1 / 2.0", "0.1f", "0x1p-2", "1_0.5e1d", ".5 - 5.", "9007199254740993L"],
    "boolean": ["1 < 2.5", "true ^ 'a' == 97", "!true | false", '"a" + 1 == "a1"'],
    "String": ['"\\t\\s\\101\\"\\\\"', "\"é😀\" + 'c' + 1 + true", '1 + 2 + "x"'],
}


@pytest.mark.parametrize("type_", CONSTANTS)
def test_a_constant_has_the_value_that_javac_folds(judge, type_):
    def sample(lines):
        return "class Sample { void m() {\n" + "\n".join(lines) + "\n} }"

    declared = [f"final {type_} k{n} = {value};" for n, value in enumerate(CONSTANTS[type_])]
    statements = next(read(sample(declared)).methods).body.statements
    constants = [each.variable for each in statements if isinstance(each, Declare)]
    # A variable that is never assigned may be read only where a constant false leads.
    trials = [f"{{ int x; if ({k.name} != {spell_constant(k.constant)}) x++; }}" for k in constants]
    assert judge.errors(sample(declared + trials)) == {}
    assert judge.errors(sample([*declared, trials[0].replace("!=", "==")]))


def test_a_class_of_constants_has_a_point_only_where_something_is_stated():
    unit = read("class A { static final float HALF = 0.5f; static void f() { } }")
    assert "class" not in [point.kind for point in find_points(unit)]
    kinds = [point.kind for point in find_points(unit, {("class", "A"), ("object", "A")})]
    assert kinds == ["class", "entry", "exit", "throw"]
