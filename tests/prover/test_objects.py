import pytest
from prover.marks import proved

STACK = """class T { //: object VERDICT this.top >= 0 //: object VERDICT top <= items.length
  private int[] items = new int[4];
  private int top;
  void push(int x) { if (top == items.length) return; items[top++] = x; }
  int pop() { if (top == 0) throw new IllegalStateException(); return items[--top]; }
  MEMBER
}"""


def stack(verdict, member=""):
    return STACK.replace("VERDICT", verdict).replace("MEMBER", member)


def test_an_encapsulated_invariant_is_proved():
    proved(stack("yes"))


@pytest.mark.parametrize(
    "member",
    [
        "void a(int k) { top += k; items[top] = 0; top -= k; }",  # throws halfway
        "void a(Runnable r, int k) { top += k; try { r.run(); } finally { top = 0; } }",
        "void a(int k) { int was = top; top = k; pop(); top = was; }",
        "void a(T other, int k) { other.top = k; }",
        "private void set(int k) { top = k; } void a(T other, int k) { other.set(k); }",
        "Runnable a(int k) { return () -> top = k; }",
        "class Inner { void a(int k) { top = k; } }",
        "private T(int k) { top = k; } static T of(int k) { return new T(k); }",
        "static T last; T(int k) { last = this; top = k; items[k] = 0; top = 0; }",
    ],
)
def test_each_way_of_breaking_it_is_seen(member):
    proved(stack("no", member))


def test_a_field_that_others_can_write_has_no_invariant():
    proved(stack("no").replace("private int top", "int top"))


def test_setting_a_public_field_makes_no_invariant():
    proved("class T { int x; T() { x = 1; } } //: object no this.x == 1 //: exit yes this.x == 1")


def test_a_private_helper_may_throw_or_grow():
    proved("""class T { //: object given this.top <= size(this.items[]) //: object yes top >= 0
      private int[] items = new int[4];
      private int top;
      private void grow() {
        int[] larger = new int[2 * top + 1];
        for (int i = 0; i < top; i++) larger[i] = items[i];
        items = larger;
      }
      void push(int x) { if (top == items.length) grow(); items[top] = x; top++; }
    }""")


def test_elements_count_only_while_the_array_stays_inside():
    code = """class T { //: object VERDICT this.counts[] elements >= 0
      private final int[] counts = new int[8];
      void note(int k) { if (counts[k] < 100) counts[k]++; }
      MEMBER
    }"""
    proved(
        code.replace("VERDICT", "yes").replace("MEMBER", "int[] all() { return counts.clone(); }")
    )
    proved(code.replace("VERDICT", "no").replace("MEMBER", "int[] all() { return counts; }"))


def test_class_invariants():
    proved("""class T { //: class yes T.mode one of { 1, 2 } //: class overflow T.made >= 0
      private static int mode = 1;
      private static int made;
      T() { made++; }
      static int flip() { return mode = 3 - mode; } //: exit yes return >= 1
    }""")
    proved("""class T { //: class no T.mode == 1
      private static int early = peek();
      private static int mode = 1;
      static int peek() { return mode; } //: exit no return == 1
    }""")


def test_a_superclass_may_call_in_before_the_fields_are_set():
    proved("""class Base { Base() { show(); } int show() { return 0; } }
    class T extends Base { //: object no this.n >= 1
      private int n = 1;
      int show() { return n; } //: exit no return >= 1
    }""")


def test_an_invariant_in_java():
    proved("""class T { //: object yes used + free == 10 && used >= 0 && free >= 0
      private int used, free = 10;
      void take() { if (free > 0) { free--; used++; } } //: exit yes used >= \\old(used) + 0 * 1
    }""")


def test_each_method_of_a_wide_class_answers_for_the_fields_that_it_writes():
    members = "".join(f"private int f{n}; int get{n}() {{ return f{n}; }} " for n in range(30))
    proved(f"""class T {{ //: object yes f0 >= 0 //: object no f1 >= 0 //: object no f2 >= 0
      {members} int loose; private int[] a = new int[1];
      int first() {{ return f0; }} //: exit yes return >= 0
      void lower() {{ set(); }}
      private void set() {{ f1 = -1; }}
      void lend(Runnable r) {{ f2 = -1; try {{ run(r); }} finally {{ f2 = 0; }} }}
      private void run(Runnable r) {{ r.run(); }}
    }}""")
    proved(f"class T {{ {members} int loose; }} //: object no loose == 0")
