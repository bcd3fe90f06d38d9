import subprocess

import pytest
from ir.interpreter import Machine, find
from ir.programs import program, random_program
from java.javac import modern_jdk, read

from tasseo.ir import graph as ir
from tasseo.ir.lowering import LoweringError, lower
from tasseo.ir.values import Op, Operation
from tasseo.runtime.jdk import QUICK_START, find_jdk

MEMBERS = """
    static class Late {
        static int k = log(70); static final int FIXED = 5;
        static int f(int k) { return k; }
    }
    static class Later { static int k = log(71); }
    static class Latest { static int k = log(72); Latest(int k) { } }
    static class Base { int k = log(1); Base(int k) { log(k); } int f() { return 1; } }
    static class Sub extends Base {
        int j = log(3);
        Sub() { this(log(4)); log(5); }
        Sub(int k) { super(log(6)); log(7); }
        int f() { return super.f() + 10; }
    }
    static class Count implements Iterable<Integer>, java.util.Iterator<Integer> {
        int k;
        public Count iterator() { log(50); return this; }
        public boolean hasNext() { return log(k) < 3; }
        public Integer next() { k++; if (k == 3) return null; return k; }
        public String toString() { return "count"; }
    }
    record Range(int low, int high) { Range { if (low > high) low = high; } }
    static int many(Object... all) { return all == null ? -1 : all.length; }
"""
TRICKY = [
    "int x = 1; try { return x; } finally { x = 2; log(x); }",
    "for (int k = 0; k < 2; k++) try { return k; } finally { if (k == 0) continue; } return 9;",
    "try { throw new IllegalStateException(); } finally { return 3; }",
    "try { try { return 1; } catch (RuntimeException e) { return 2; }"
    " finally { log(1 / (shared = 0)); } } catch (ArithmeticException e) { return 3; }",
    "return switch (shared) { default: try { yield 1; } finally {"
    " try { try { yield 2; } finally { throw new Error(); } } catch (Error e) { } } };",
    "int x; if (switch (shared) { case 0: try { yield (x = 4) > 0; } finally { log(1); }"
    " default: yield false; }) return x; return 0;",
    "int x = 1; return x + log(switch (x) { default -> { while (x < 3) x++; yield x; } });",
    "try (Door d = new Door(3)) { return 1 / (shared = 0); }",
    "Door d = new Door(3); try (d) { return 1; } catch (IllegalStateException e) { return 2; }",
    "int[] a = null; a[log(1)] = log(2); return 0;",
    "int[] a = null; a[log(1)] += log(2); return 0;",
    "int[] a = {5, 6}; int i = 0; a[i] = i = 1; a[i++] += a[--i]++; return a[0] * 100 + a[1];",
    "Box b = null; b.f = log(1); return 0;",
    "Box b = null; return b.add(log(1));",
    "Integer n = null; return n + log(1);",
    "Integer n = null; return (int) sum(n, log(1));",
    "Integer n = null; Integer m = shared == 0 ? n : 1; return 1;",
    "Integer n = null, k = 1; Integer m = shared == 0 ? n : k; return 1;",
    "Character c = 'a'; c++; Byte b = 127; ++b; return c + b;",
    "Object o = 1L; return (int) o;",
    "Object[] all = new String[1]; all[0] = 1; return 0;",
    "int[][] m = new int[log(0)][log(-1)]; return 0;",
    "int[][] m = new int[2][3]; m[1][2]++; return m[0][2] + m[1][2] + m[1].length;",
    "return Late.FIXED + log(1) + Late.f(log(2));",
    "Later.k = log(1); return Later.k;",
    "new Latest(log(1)); return 0;",
    "Base b = new Sub(); return b.f();",
    "Iterable<Integer> all = new Count(); for (Object k : all) log((int) k); return 0;",
    "return new Range(5, 2).low;",
    "return many() + many(1, 2) * 10 + many(new int[3]) * 100 + many(new String[4]) * 1000;",
    "return many((Object[]) null) + many(new int[2][2]) * 10;",
    "String s = null; switch (s) { default: return 1; }",
    "String s = null; s += null; s += new Count(); trail += s + 1 + 2 + 'c' + (1 + 2); return 0;",
    "out: { for (;;) { try { break out; } finally { log(1); } } } return 2;",
    "int k = 0; do { if (k++ < 2) continue; log(k); } while (k < 4); return k;",
]
PATTERNS = """
    sealed interface Shape permits Dot, Pair { }
    record Dot(int k) implements Shape { }
    record Pair(Shape left, Object right) implements Shape { }
    static int size(Shape shape) {
        return switch (shape) {
            case Dot(int k) when log(k) > 1 -> k;
            case Dot d -> -1;
            case Pair(Dot(int k), String s) -> 100 + k;
            case Pair(Pair inner, Object o) -> 200 + size(inner);
            case Pair(Shape left, Object right) -> 300;
        };
    }
    static int kind(Object o) {
        switch (o) { case null: return 0; case Integer k when k > 0: return k; default: }
        if (!(o instanceof Pair(Dot d, Integer k))) return -1;
        return d.k + k;
    }
"""


def assert_agrees(code, folder, jdk):
    (folder / "Main.java").write_text(code)
    command = [jdk.java, *QUICK_START, "-Xmx256m", "-ea", folder / "Main.java"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    unit, machine = read(code), Machine()
    machine.initialize(unit.classes[0])
    assert machine.call(find(unit.classes[0], "all"), None).split("\n") == run.stdout.split("\n")
    for method in unit.methods:
        if method.body is not None:
            assert_ordered(lower(method).order, set(), set())
    return run.stdout


def assert_ordered(order, seen, heads):
    for part in order:
        if isinstance(part, ir.Loop):
            assert_ordered(part.test + part.body, seen, heads | {part.head})
            continue
        assert part not in seen
        seen.add(part)
        targets = {*ir.successors(part), *(handler.target for handler in part.handlers)}
        assert targets & seen <= heads


def test_tricky_code_does_what_the_jvm_does(tmp_path):
    methods = [f"static int m{k}() {{ {body} }}" for k, body in enumerate(TRICKY)]
    calls = [f"m{k}()" for k in range(len(TRICKY))]
    assert_agrees(program(MEMBERS + "\n".join(methods), calls), tmp_path, find_jdk())


def test_patterns_match_as_on_the_jvm(tmp_path):
    shapes = ["null", "new Dot(1)", "new Dot(2)", "new Pair(null, null)"]
    shapes += [
        f"new Pair({left}, {right})"
        for left in shapes[2:]
        for right in ('"s"', "(Object) 4", "null")
    ]
    calls = [f"{name}({each})" for name in ("size", "kind") for each in shapes] + [
        "kind(7)",
        "kind(-7)",
    ]
    assert_agrees(program(PATTERNS, calls), tmp_path, modern_jdk())


@pytest.mark.parametrize("seed", range(2))
def test_random_code_does_what_the_jvm_does(seed, tmp_path):
    endings = assert_agrees(random_program(seed, methods=60), tmp_path, find_jdk())
    assert " -9 " in endings  # some statement threw, and the method went on


def lowered(body):
    code = f"class A {{ int f; int m(int x, int[] a) {{ {body} }} }}"
    return lower(read(code).classes[0].methods[0])


def instructions(body):
    return [each for block in ir.blocks(*lowered(body).order) for each in block.instructions]


def test_a_value_is_copied_only_if_later_code_may_change_it():
    def copies(body):
        return sum(isinstance(each, ir.Assign) and not each.source for each in instructions(body))

    assert copies("return x + f * a[x] + a.length;") == 0
    assert copies("return x + m(x, a);") == 0
    assert copies("return f + m(x, a);") == 1
    assert copies("return x + (x = 2);") == 1


def test_what_has_no_known_type_is_not_given_a_meaning():
    (*_, block) = ir.blocks(*lowered("return Lib.u() / x;").order)
    converted = block.exit.value
    assert isinstance(converted, Operation) and converted.is_untyped
    assert (converted.operands[0].op, converted.operands[0].is_untyped) == (Op.DIVIDE, True)


def test_the_receiver_of_an_unknown_method_may_be_null():
    found = instructions("Lib lib = null; lib.mayBeStatic(); return 0;")
    assert [each.dispatch for each in found if isinstance(each, ir.Call)] == [ir.Dispatch.UNKNOWN]
    assert not any(isinstance(each, ir.Check) for each in found)


@pytest.mark.parametrize(
    "body", ["break;", "a: { continue a; }", "try { } finally { " * 20 + "}" * 20]
)
def test_code_that_would_not_compile_is_refused(body):
    with pytest.raises(LoweringError):
        lowered(body)


@pytest.mark.parametrize(("rest", "calls"), [('"!"', 1), ("(f = 5)", 2), ("f", 2)])
def test_to_string_stands_wherever_a_compiler_may_call_it(rest, calls):
    found = instructions(f'String s = "" + this + {rest}; return 0;')
    assert sum(getattr(each, "hook", None) is ir.Hook.TO_STRING for each in found) == calls


def test_an_instance_field_without_an_object_is_unknown():
    (read_,) = [each for each in instructions("return A.f;") if isinstance(each, ir.Implicit)]
    assert read_.hook is ir.Hook.UNKNOWN


def test_more_resources_than_a_class_file_holds_are_refused():
    with pytest.raises(LoweringError):
        lowered("try (" + "".join(f"A r{n} = null;" for n in range(5000)) + ") { return 0; }")
