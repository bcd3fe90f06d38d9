"""Proofs that cross files, overloads and overrides."""

from prover.marks import proved

import tasseo

CHECKS = """final class Checks {
  static void argument(boolean holds) { if (!holds) throw new IllegalArgumentException(); }
  static int clamp(int x, int high) { argument(high >= 0); return x < 0 ? 0 : Math.min(x, high); }
  static int count(int[] a) { int n = 0; for (int x : a) if (x > 0) n++; return n; }
  static void clear(int[] a) { for (int i = 0; i < a.length; i++) a[i] = 0; }
}"""


def test_a_helper_in_another_file():
    proved(
        """import static java.lang.Math.max; class T { //: object yes this.size >= 1
      private int size;
      T(int size) { Checks.argument(size > 0); this.size = size; }
      int slot(int x) { return Checks.clamp(x, size); } //: exit yes return <= this.size
      int some(int x) { return Checks.clamp(x, size); } //: exit no return >= 1
      int floor(int x) { return max(x, 3); } //: exit yes return >= 3
    }""",
        Checks=CHECKS,
    )


def test_a_helper_with_a_loop_is_known_by_what_is_proved_of_it():
    proved(
        """class T { int x;
      int a(int[] v) { return Checks.count(v); } //: exit yes return >= 0 //: exit no return >= 1
      int b(int[] v) { x = 1; Checks.clear(v); return x; } //: exit yes return == 1
      int c(int[] v) { v[0] = 1; Checks.clear(v); return v[0]; } //: exit no return == 1
      int d(int n) { return Sums.upTo(n); } //: exit yes return <= 10 //: exit no return <= 9
    }""",
        Checks=CHECKS,
        Sums="""class Sums {
      static int upTo(int n) { int i = 0; //: exit yes return <= 10 //: exit no return <= 9
        while (i < 10 && i < n) i++;
        return i;
    } }""",
    )


def test_a_proof_under_an_assumption_is_not_handed_to_other_files():
    proved(
        "class T { int a() { return Echo.of(-1); } } //: exit no return >= 0",
        Echo="""class Echo {
      static int of(int n) { //: entry assume n >= 0 //: exit given return >= 0
        for (int i = 0; i < 2; i++) {}
        return n;
    } }""",
    )


def test_the_class_of_a_helper_is_initialised_first():
    proved(
        """class T { static int x;
      static int a() { x = 1; Loud.noop(); return x; } //: exit no return == 1
      static int b() { x = 1; Quiet.noop(); return x; } //: exit yes return == 1
    }""",
        Loud="class Loud { static { T.x = 2; } static void noop() {} }",
        Quiet="class Quiet { static int[] table = new int[3]; static void noop() {} }",
    )


def test_reflection_in_another_file():
    proved(
        """class T { private int n = 1, m = 1; //: object no this.n == 1 //: object yes this.m == 1
      int sum() { return n + m; } }""",
        Poke='class Poke { void a(T t) { T.class.getDeclaredField("n").set(t, 2); } }',
    )


def test_overloads():
    proved(
        """class T {
      static int a() { return Pick.f(1); } //: exit yes return == 1
      static int b() { return Pick.f("s"); } //: exit yes return == 2
      static int c(Integer n) { return Pick.f(n); } //: exit yes return == 3
      static int d() { return Pick.f(1, 2); } //: exit yes return == 12
      static int e() { return Pick.f(Unseen.value()); } //: exit no return == 3
    }""",
        Pick="""class Pick {
      static int f(long n) { return 1; }
      static int f(String s) { return 2; }
      static int f(Object o) { return 3; }
      static int f(int... all) { return 10 + all.length; }
    }""",
    )


def test_all_the_implementations_of_a_sealed_interface():
    code = """class T {
      static int a(Shape s) { return s.sides(); } //: exit VERDICT return >= 3
      static int b(Shape s) { return s.sides(); } //: exit no return == 3
      static int c(Shape s) { return s.sides() - s.sides(); } //: exit VERDICT return == 0
    }"""
    files = {
        "Shape": "sealed interface Shape permits Triangle, Square { int sides(); }",
        "Triangle": "record Triangle() implements Shape { public int sides() { return 3; } }",
    }
    square = "class Square implements Shape { public int sides() { return 4; } }"
    proved(code.replace("VERDICT", "yes"), **files, Square=f"final {square}")
    proved(code.replace("VERDICT", "no"), **files, Square=f"non-sealed {square}")
    proved(code.replace("VERDICT", "no"), **files)


def test_code_out_of_view_may_override():
    proved(
        """class T {
      static int a(Base b) { return b.id(); } //: exit no return == 1
      static int b() { Base b = new Base(); return b.id(); } //: exit yes return == 1
    }""",
        Base="public class Base { public int id() { return 1; } }",
    )


def test_the_jdks_checks():
    proved("""import java.util.Objects; import static java.util.Objects.requireNonNull;
    class T { //: object yes this.name != null
      private String name;
      T(String name) { this.name = Objects.requireNonNull(name, "name"); }
      void rename(String to) { requireNonNull(to); name = to; }
      static int at(int i, int n) { return Objects.checkIndex(i, n); } //: exit yes return < n
      static int[] same(int[] a) { int[] own = {1}; //: exit no return[] elements == 1
        Objects.requireNonNull(own)[0] = 2;
        return own;
      }
    }""")


def test_constructors_and_records():
    proved(
        """class T {
      static int a(int x) { return new Range(x, 9).low(); } //: exit yes return <= 9
      static int b(Object o) { //: exit yes return == 0
        return o instanceof Range(int low, int high) ? low - ((Range) o).low() : 0;
      }
      static int c() { return new Sub().n; } //: exit yes return == 3
    }
    class Base { int n = 1; Base() { n++; } }
    class Sub extends Base { Sub() { n++; } }""",
        Range="record Range(int low, int high) { Range { if (low > high) throw new Error(); } }",
    )


def test_an_anonymous_class_runs_its_own_initialisers():
    proved("""class Base { int n = 1; Base() {} }
    class T { static int m() { return new Base() {{ n = 2; }}.n; } } //: exit no return == 1
    """)


def test_annotate_sees_reflection_in_another_file(tmp_path):
    code = "class T { private int[] a = new int[2]; int get(int i) { return a[i]; } }"
    (tmp_path / "T.java").write_text(code)
    claim = "invariant this.a != null"
    assert claim in tasseo.annotate(tmp_path, "jml")[0].after
    poke = 'class U { void a(T t) { T.class.getDeclaredField("a").set(t, null); } }'
    (tmp_path / "U.java").write_text(poke)
    assert claim not in tasseo.annotate(tmp_path, "jml")[0].after
