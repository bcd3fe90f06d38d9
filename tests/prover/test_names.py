"""Names and literals that mean something else than they seem to."""

import pytest
from prover.marks import proved


def test_a_private_constructor_out_of_reach_is_not_the_overload():
    proved("""class A { final int x;
      private A(int a) { x = 1; } //: exit yes this.x == 1
      A(long a) { x = 2; } }
    class T { static int m() { return new A(0).x; } //: exit no return == 1
    }""")


def test_a_private_field_hides_its_namesake_further_up():
    proved("""class A { int x; } class B extends A { private int x; }
    class T { int x; class C extends B {
      int m() { ((A) this).x = 1; x = 2; return ((A) this).x; } //: exit yes return == 1
    } }""")


def test_a_private_member_class_is_not_inherited():
    proved("""class A { private static class K { static final int V = 1; } }
    class K { static final int V = 2; }
    class T extends A { int m() { return K.V; } //: exit yes return == 2
    }""")


def test_a_superclass_may_be_named_through_a_generic_class():
    proved("""class T<X> { private class P { int f() { return 1; } }
      class Q extends T<X>.P { int f() { return 2; } }
      int m(P p) { return p.f(); } //: exit no return == 1
    }""")


def test_a_pattern_variable_ends_with_its_case():
    proved("""class T { String s;
      String m(int k, Object o) { //: exit no return == null
        s = null;
        switch (k) { case 1: if (!(o instanceof String s)) break; case 2: s = "a"; }
        return s;
      }
    }""")


def test_a_claim_in_a_local_class_reads_the_captured_variable():
    proved("""class T { static int v; static void m() { final int v = 3; class L {
      void clear() { T.v = 0; } //: exit no v * 2 == 0 //: exit yes v * 2 == 6
    } } }""")


def test_a_float_literal_is_rounded_once():
    proved("""class T {
      static boolean a() { //: exit yes return == true
        return 1.0000001788139343261718749f == 1.0000001f;
      }
      static boolean b() { return 0x1.00000100000000001p0f > 1f; } //: exit yes return == true
    }""")


def test_text_joined_to_a_constant_read_through_this_is_a_new_string():
    proved("""class T { final String a = "a";
      boolean m() { return this.a + "b" == "ab"; } //: exit no return == true
      boolean n() { return a + "b" == "ab"; } //: exit yes return == true
    }""")


def test_a_jump_with_nowhere_to_land_leaves_its_method_out():
    proved("""class T { static void a(int k) { break; } //: entry no k == k + 0
      static int b() { return 1; } //: exit yes return == 1
    }""")


BASE = "class A { int x; final int f(long a) { return 1; } } class T {"


@pytest.mark.parametrize(
    ("head", "body", "warning"),
    [
        (BASE, "var o = new A() { int x; }; o.x = 1; return ((A) o).x;", ""),
        (BASE, "return new A() { int f(int a) { return 2; } }.f(0);", ""),
        ("class T { final int a = 1, e = m(), b = this.a;", "return b;", ""),
        ("class T<String> { int f; String s;", "f = 1; s.hashCode(); return f;", ""),
        ("import my.Long; class T {", "return Long.MAX_VALUE > 0 ? 1 : 0;", ""),
        ("class T {", "int ab = 1; a\u200db = 2; return ab;", "invisible"),
        ("class O { static final int x = 1;\nclass T { int \\u0078;", "return x;", "escape"),
    ],
)
def test_a_name_is_not_taken_for_what_it_looks_like(head, body, warning, caplog):
    closing = "}" * (head.count("{") - head.count("}"))
    proved(f"{head}\nint m() {{ {body} }} //: exit no return == 1\n{closing}")
    assert warning in caplog.text


def test_an_anonymous_class_that_only_overrides_is_understood():
    proved("""class A { void run() {} } class T {
      int m() { new A() { void run() {} }.run(); return 1; } //: exit yes return == 1
    }""")


def test_a_namesake_of_a_collection_may_have_a_long_size():
    proved("""class T {
      long own(Stack s) { return s.size(); } //: exit no return <= 2147483647
      long jdk(java.util.List s) { return s.size(); } //: exit yes return <= 2147483647
    }""")


def test_a_package_private_field_is_not_inherited_from_another_package():
    proved(
        """package t; import a.A; class T { private int x;
      class D extends A {
        int m() { T.this.x = 1; x = 2; return T.this.x; } //: exit yes return == 2
    } }""",
        A="package a; public class A { int x; }",
    )
