"""Which handlers an exception can reach."""

import pytest
from prover.marks import proved

CODE = """import java.util.*; class T {
  static class Slip extends IllegalStateException { Slip(String why) { super(why); } }
  static void check(boolean holds) { if (!holds) throw new Slip("no"); }
  static void scan(int[] a) { for (int x : a) check(x > 0); }
  static int m(int[] a, int k, Object o, Runnable r, RuntimeException given) { //: exit VERDICT
    try { BODY } catch (CAUGHT e) { return 1; }
    return 0;
  }
}"""


@pytest.mark.parametrize(
    ("body", "taken", "passed"),
    [
        ("a[k]++;", "IndexOutOfBoundsException", "ArithmeticException"),
        (
            "a[0] = 1 / k;",
            "ArithmeticException | Slip",
            "IllegalStateException | ClassCastException",
        ),
        ("String s = (String) o;", "ClassCastException", "NullPointerException"),
        ("check(k > 0);", "IllegalStateException", "IllegalArgumentException"),
        ("scan(a);", "Slip", "IllegalArgumentException"),
        ("Objects.requireNonNull(o);", "NullPointerException", "IllegalStateException"),
        ("try { check(k > 0); } finally { k++; }", "Slip", "ArithmeticException"),
        ("try { scan(a); } catch (Slip inner) { }", "NullPointerException", "Slip"),
        ("if (k > 0) throw new IllegalStateException();", "RuntimeException", "Slip"),
        ("if (k > 0) throw given;", "Slip", "java.io.IOError"),
        ("check(true);", "StackOverflowError", "RuntimeException"),
        ("if (k != 0) k = 1 / k;", None, "ArithmeticException"),
        ("if (o instanceof String) o = (String) o;", None, "ClassCastException"),
        ('"a".getBytes("b");', "java.io.UnsupportedEncodingException", None),
        ("r.run();", "ArithmeticException", None),
        ("if (k > 0) throw new Unseen();", "ArithmeticException", None),
    ],
)
def test_a_handler_takes_only_its_own_class(body, taken, passed):
    for caught, verdict in ((taken, "no"), (passed, "yes")):
        if caught:
            code = CODE.replace("VERDICT", f"{verdict} return == 0")
            proved(code.replace("BODY", body).replace("CAUGHT", caught))


def test_a_handler_finds_the_state_in_which_the_exception_was_thrown():
    proved("""class T {
      static int m(int[] a, int k) { int step = 0; //: exit yes return <= 2 //: exit no return <= 1
        try { step = 1; a[0] = 0; step = 2; k = 1 / k; step = 3; }
        catch (RuntimeException e) { return step; } //: return yes return >= 1
        return 0;
      } }""")


def test_generic_code_hides_a_cast():
    proved("""final class T<X> { X held; X get() { return held; }
      static int m(T<String> t) { //: exit no return == 0
        try { String s = t.get(); } catch (ClassCastException e) { return 1; }
        return 0;
      } }""")


def test_an_exception_may_run_code_as_it_is_made():
    proved("""class T { static int x;
      static class Loud extends RuntimeException {
        public Throwable fillInStackTrace() { x = 2; return this; }
      }
      static int m() { x = 1; new Loud(); return x; } //: exit no return == 1
    }""")
