"""Sets, maps, deques, immutable values and queries: what is known of them, and what is not."""

# ruff: noqa: E501 (a claim stands on the line of its point)

from prover.marks import proved

HEAD = "import java.math.*; import java.time.*; import java.util.*; "


def test_a_map_knows_its_keys():
    proved(
        HEAD
        + r"""final class T {
      private final Map<String, Integer> m = new HashMap<>();
      void put(String k, String j, Integer v) { m.put(k, v); } //: exit yes m.get(k) == v //: exit yes m.containsKey(k) //: exit no m.get(j) == \old(m.get(j)) //: exit yes !Objects.equals(j, k) ==> m.get(j) == \old(m.get(j)) //: exit no m.size() == \old(m.size()) + 1 //: exit no m.get(k) != null
      void two(String k, String j) { m.put(k, 1); m.put(j, 2); } //: exit no k != j ==> m.get(k) == 1
      void drop(String k) { m.remove(k); } //: exit yes !m.containsKey(k) //: exit no m.isEmpty()
      void view(String k) { m.put(k, 1); m.keySet().clear(); } //: exit no m.containsKey(k)
      void both(T o, String k) { m.put(k, 1); o.m.remove(k); } //: exit no m.containsKey(k)
      void entries(String k) { m.put(k, 1); for (var e : m.entrySet()) e.setValue(2); } //: exit no m.get(k) == 1
    }"""
    )


def test_keys_are_equal_as_their_class_has_it():
    proved(
        HEAD
        + r"""final class T {
      private final Set<BigDecimal> sorted = new TreeSet<>(), hashed = new HashSet<>();
      private final Set<Long> longs = new HashSet<>();
      private final Set<StringBuilder> texts = new TreeSet<>();
      void a(BigDecimal x, BigDecimal y) { sorted.clear(); sorted.add(x); } //: exit no !x.equals(y) && y != null ==> !sorted.contains(y)
      void b(BigDecimal x, BigDecimal y) { hashed.clear(); hashed.add(x); } //: exit yes y != null && !y.equals(x) ==> !hashed.contains(y)
      boolean c(int n) { longs.add((long) n); return longs.contains(n); } //: exit no \result
      boolean d(long n) { longs.add(n); return longs.contains(n); } //: exit yes \result
      boolean e(StringBuilder x, StringBuilder y) { texts.clear(); texts.add(x); return x != y && texts.contains(y); } //: exit no !\result
    }"""
    )


def test_a_deque_keeps_its_order_and_a_heap_does_not():
    proved(
        HEAD
        + r"""final class T {
      private final Deque<String> d = new ArrayDeque<>();
      private final Queue<String> q = new PriorityQueue<>();
      String stack(String a, String b) { d.push(b); d.push(a); return d.pop(); } //: exit yes \result == a
      String queue(String a) { d.offer(a); return d.poll(); } //: exit no \result == a //: exit yes \old(d.isEmpty()) ==> \result == a
      String heap(String a, String b) { q.clear(); q.add(a); q.add(b); return q.peek(); } //: exit no \result == a
    }"""
    )


def test_equal_values_give_equal_results_but_not_one_object():
    proved(
        HEAD
        + r"""final class T {
      String trim(String s) { return s.trim(); } //: exit yes \result.equals(s.trim()) //: exit no \result == s.trim() //: exit no \result.equals(s.strip())
      String join(String s, int n) { return s + n; } //: exit yes \result.equals(s + n) //: exit no \result.equals(s + (char) n)
      LocalDate next(LocalDate d) { return d.plusDays(1); } //: exit yes \result.equals(d.plusDays(1)) //: exit no \result.equals(d.plusDays(2))
      boolean order(LocalDate a, LocalDate b) { return a.isBefore(b); } //: exit yes \result == b.isAfter(a) //: exit no \result == !a.isAfter(b)
      boolean kin(Object o) { return getClass() == o.getClass(); } //: exit yes o == this ==> \result //: exit no \result
      Instant now() { return Instant.now(); } //: exit no \result.equals(Instant.now())
      double random() { return Math.random(); } //: exit no \result == Math.random()
      int bad(String s) { return 0; } //: exit no Integer.parseInt(s) == Integer.parseInt(s)
      boolean zero(double x) { return x == 0 && Double.compare(x, 0.0) != Double.compare(0.0, 0.0); } //: exit no !\result
      boolean sign(double x, double y) { return x == y && 1 / x != 1 / y; } //: exit no !\result
      Optional<String> some(String s) { return Optional.ofNullable(s); } //: exit yes \result.isPresent() == (s != null) //: exit no \result.get() == s
    }"""
    )


def test_a_subclass_of_a_number_is_unseen_code():
    proved(
        HEAD
        + r"""final class T { static int n;
      static class Odd extends BigDecimal { Odd() { super(0); } public int signum() { return n++; } }
      static boolean m(BigDecimal x) { return x.signum() == x.signum(); } //: exit no \result
    }"""
    )


def test_a_query_is_a_function_of_what_it_reads():
    proved(
        HEAD
        + r"""final class T {
      private final int[] a = new int[9]; private int base, other; private final Random r = new Random();
      private final List<Integer> all = new ArrayList<>(); private final StringBuilder text = new StringBuilder();
      int sum() { int s = base; for (int x : a) s += x; return s; }
      long large() { return all.stream().filter(x -> x > base).count(); }
      int noise() { int s = 0; for (int x : a) s += r.nextInt(); return s; }
      int letters() { int s = 0; for (int x : a) s += text.length(); return s; }
      int half() { return sum() / 2; } //: exit yes \result == sum() / 2
      void idle() { other++; sum(); } //: exit no sum() == 0
      int apart() { int s = sum(); other++; return s; } //: exit yes \result == sum()
      int field() { int s = sum(); base++; return s; } //: exit no \result == sum() //: exit yes \result == \old(sum())
      int cell() { int s = sum(); a[0]++; return s; } //: exit no \result == sum()
      long stream() { return large(); } //: exit yes \result == large()
      long grown() { long n = large(); all.add(9); return n; } //: exit no \result == large()
      long moved() { long n = large(); base--; return n; } //: exit no \result == large()
      private double d; boolean up() { for (int x : a) { } return 1 / d > 0; }
      boolean zero() { d = 0.0; boolean b = up(); d = -0.0; return b == up(); } //: exit no \result
      boolean chance() { return noise() == noise(); } //: exit no \result
      boolean built() { int n = letters(); text.append('a'); return n == letters(); } //: exit no \result
    }"""
    )


def test_a_query_sees_a_final_field_being_set():
    proved(r"""final class T { private final int n; final boolean isSame;
      int sum() { int s = 0; for (int i = 0; i < 3; i++) s += n; return s; }
      T() { int first = sum(); n = 4; isSame = first == sum(); } //: exit no this.isSame
    }""")


def test_a_frame_is_shown_by_what_is_written():
    proved(
        HEAD
        + r"""final class T {
      private int n, k; private double d; private static int s; private T next;
      private final List<Integer> all = new ArrayList<>(); private final StringBuilder text = new StringBuilder();
      boolean a(int x) { if (x < 0) return false; n = x; all.add(x); return true; } //: exit yes !\result ==> \only_assigned(\nothing) //: exit yes \only_assigned(n, all) //: exit no \only_assigned(n) //: exit no \only_assigned(all) //: exit no !\only_assigned(n)
      void b(T o) { o.n = 1; } //: exit no \only_assigned(n) //: exit yes \only_assigned(o.n) //: exit yes \only_assigned(o)
      void c() { next.k = 1; } //: exit no \only_assigned(next)
      void d() { d = -d; } //: exit no d == 0 ==> \only_assigned(\nothing)
      void e() { text.append(n); } //: exit no \only_assigned(\nothing)
      void f() { for (int i = 0; i < n; i++) text.append(i); } //: exit no \only_assigned(\nothing)
      void g(Runnable r) { r.run(); } //: exit no \only_assigned(\nothing)
      void h() { s++; } //: exit no \only_assigned(\nothing)
      T i() { T t = new T(); t.n = 3; int[] own = {1}; own[0]++; return t; } //: exit yes \only_assigned(\nothing)
      void j(int[] xs) { for (int i = 0; i < xs.length; i++) xs[i] = 0; } //: exit no \only_assigned(\nothing) //: exit yes \only_assigned(xs)
      int fails(int x) { if (x > 0) { throw new IllegalStateException("" + k++); } return x + Math.abs(x); }
      void k(int x) { try { fails(x); } catch (IllegalStateException e) { } } //: exit no \only_assigned(\nothing)
    }"""
    )


def test_an_enums_constants_differ_once_they_are_built():
    proved(r"""enum T { A, B; static final T FIRST = A; private final boolean isEarly = early();
      boolean early() { return A == B; } //: exit no !\result
      static boolean late() { return A == B; } //: exit yes !\result
      static boolean alias() { return FIRST == A; } //: exit no !\result
    }""")


def test_an_immutable_object_keeps_its_invariants_in_other_hands():
    proved(
        r"""final class T {
          static int width(R r) { return r.high() > r.low() ? 1 : r.high() == r.low() ? 0 : -1; } //: exit yes \result >= 0
          static int leaked(L l) { return l.n(); } //: exit no \result > 0
          static int changed(M m) { return m.n(); } //: exit no \result > 0
        }""",
        R="""record R(int low, int high) { //: object yes this.low <= this.high //: object no this.low >= 0
          public R { if (low > high) throw new IllegalArgumentException(); }
          int width() { return high - low; } }""",
        L="""final class L { private final int n; //: object no this.n > 0
          L() { T.leaked(this); n = 1; } int n() { return n; } }""",
        M="""final class M { private int n = 1; //: object no this.n > 0
          void flip() { n = -n; } int n() { return n; } }""",
    )


def test_a_subclass_has_invariants_if_its_superclass_keeps_it_hidden():
    proved("""class T {
      static class Quiet { protected final int base; Quiet(int b) { if (b < 0) throw new Error(); base = b; } }
      static class Loud { Loud() { size(); } int size() { return 0; } }
      static class A extends Quiet { //: object yes this.n > 0 //: object yes this.base >= 0
        private int n = 1; A(int b) { super(b); } int size() { return n; } }
      static class B extends Loud { //: object no this.n > 0
        private int n = 1; B() { } int size() { return n; } }
    }""")


def test_why_a_method_throws_leaves_out_the_machines_errors():
    proved(r"""final class T {
      static int[] a(int n) { if (n < 0) throw new IllegalArgumentException(); return new int[n]; } //: throw yes \old(n < 0) //: throw no \old(n < -1)
      static int b(int n, int k) { if (n < 0) throw new IllegalArgumentException(); return n / k; } //: throw no \old(n < 0)
      static void c(int n, Error e) { if (n < 0) throw new IllegalArgumentException(); if (e != null) throw e; } //: throw no \old(n < 0)
    }""")
