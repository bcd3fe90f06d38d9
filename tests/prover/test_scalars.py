from prover.marks import proved


def test_a_counting_loop():
    proved("""class T {
      static int count(int n) { //: exit yes return >= 0 //: exit no return == n //: entry no n > 0
        int hits = 0;
        for (int i = 0; i < n; i++) //: loop yes i >= 0 //: loop yes hits <= i //: loop no i >= 1
          if (i % 3 == 0) hits++;
        return hits;
      } }""")


def test_wrapping_blocks_a_proof_and_is_reported_apart():
    proved("""class T {
      static void upTo(int n, int m) {
        for (long i = 0; i <= n; i++) {} //: loop yes i >= 0
        for (int i = 0; i < n; i += 2) {} //: loop overflow i >= 0 //: loop yes i % 2 == 0
        for (int i = 0; i <= m; i++) {} //: loop overflow i >= 0
      }
      static int size(int x) { return Math.abs(x); } //: exit overflow return >= 0
      static int next(int x) { return x + 1; } //: exit overflow return > x
      static int same(int x) { return x; } //: exit overflow return + 1 > x
      static int mid(int a, int b) { //: exit yes \\result >= 0 || a < 0 || b < 0
        return (a + b) >>> 1;
      }
      static int half(int a, int b) { //: exit overflow \\result >= 0 || a < 0 || b < 0
        return (a + b) / 2;
      }
      static int square(int x) { return x * x; } //: exit overflow return >= 0
      static long wide(int x) { return (long) x * x; } //: exit yes return >= 0
      static int flip(int x) { return x < 0 ? x / -1 : x; } //: exit overflow return >= 0
    }""")


def test_casts_and_signs_bind_as_in_java():
    proved("""class T {
      static int a() { int i = 0; long j = (long) i++; return i; } //: exit yes return == 1
      static int b() { int i = 5, j = -i--; return i + j; } //: exit yes return == -1
      static int c() { int n = 7, k = 2; return (n) - k * 3; } //: exit yes return == 1
      static int d() { int n = 7, k = 2; return (n & k) + k * 3; } //: exit yes return == 8
    }""")


def test_narrowing_and_shifts():
    proved("""class T {
      static int a(int x) { return (byte) x; } //: exit yes return <= 127 //: exit no return >= 0
      static int b(int x) { return (char) x; } //: exit yes return >= 0 //: exit no return == x
      static int c(int x) { return x << 32; } //: exit yes return == x
      static int d(int k) { return 1 << k; } //: exit yes return != 0 //: exit no return > 0
      static int e(int x) { return x >> 31; } //: exit yes return one of { -1, 0 }
      static int f(int x, int k) { return x >>> k; } //: exit no return >= 0
      static int g(int x) { return x & 255; } //: exit yes return >= 0 //: exit yes return <= 255
      static byte h(byte x) { x >>>= 1; return x; } //: exit no return >= 0
      static int i(int x, int y) { return x ^ y; } //: exit yes (return == 0) <==> (x == y)
      static short j() { short s = 32767; s++; return s; } //: exit yes return == -32768
    }""")


def test_division_rounds_toward_zero():
    proved("""class T {
      static int a(int x) { return x % 2; } //: exit no return >= 0 //: exit yes return >= -1
      static int b(int x) { return x / 2; } //: exit yes x != -1 || \\result == 0
      static int c(int x, int m) { return x % m; } //: exit yes m != 0 //: exit no return < m
      static int d(int x) { return Math.floorMod(x, 7); } //: exit yes return >= 0
      static int gcd(int a, int b) { //: entry assume a > 0 //: entry assume b >= 0
        while (b != 0) { //: loop given a > 0 //: loop given b > 0 //: loop yes b != 0
          int t = a % b; a = b; b = t;
        }
        return a;
      } }""")


def test_nan():
    proved("""class T {
      static double a(double x) { //: exit no return >= 0 //: exit yes !(\\result < 0)
        return x < 0 ? -x : x;
      }
      static double b(double x) { return x; } //: exit no return == x
      static double c(double x) { return x > 1 ? x : 1; } //: exit yes return >= 1
      static double d(double x) { return x >= 0 ? x - x : 0; } //: exit no return == 0
      static int e(double x) { return x < 1 ? 1 : (int) x; } //: exit no return >= 1
      static double f(double x) { return x > 0 ? x * x : 1; } //: exit no return > 0
      static double g(double x) { return x > 0 ? x + 1 : 1; } //: exit no return > x
      static int h(int x) { return (int) (float) x; } //: exit no return == x
      static int i(int x) { return (int) (double) x; } //: exit yes return == x
    }""")


def test_jumps():
    proved("""class T {
      static int a(int n) { //: exit no \\result == n || n < 0 //: exit yes return <= 5
        int i = 0;
        while (i < n) { if (i == 5) break; i++; } //: loop yes i <= 5
        return i;
      }
      static void b(int n) {
        int x = 0;
        outer: for (int i = 0; i < n; i++) { //: loop no x == 0 //: loop yes x <= 1
          x = 1;
          for (int j = 0; j < n; j++) if (j > i) continue outer; //: loop yes x == 1
          x = 0;
        }
      }
      static int c(int k) { //: exit yes return one of { 0, 2, 3 } //: exit no return != 3
        int r = 0;
        switch (k) { case 1: r++; case 2: r += 2; break; default: }
        return r;
      }
      static int d(int k) { //: exit yes return >= 1
        return switch (k) { case 1, 2 -> k; default -> { yield 9; } };
      }
      static void e(int t) {
        do { t--; } while (t > 0); //: loop no t > 0
        while (t-- > 0) {} //: loop yes t >= 0
      } }""")


def test_exceptions():
    proved("""class T {
      static int a(int[] v) { //: exit no return == 2 //: exit no v != null
        int stage = 0;
        try { stage = 1; v[0]++; stage = 2; } catch (RuntimeException e) {}
        return stage;
      }
      static int b() { try { return 1; } finally { return 2; } } //: exit no return == 1
      static int c() { //: exit no return == 2
        try { return 1; } finally { l: try { return 2; } finally { break l; } }
      }
      static int d(int n) { //: throw yes n < 0 //: exit yes n >= 0
        if (n < 0) throw new IllegalArgumentException("negative");
        return n;
      }
      static int e(int n, int m) { //: throw no n < 0
        if (n < 0) throw new IllegalArgumentException();
        return n / m;
      }
      static int f(int n) { assert n > 0; return n; } //: exit no return > 0 //: assert no n > 0
      static int g(Integer n) { return n; } //: exit yes n != null
    }""")


def test_a_claim_that_throws_is_not_proved():
    proved("""class T {
      static void a(int[] v, int k) {} //: entry no v[k] == v[k] //: entry no k / k * 0 == 0
      static void b(String s) {} //: entry no s.charAt(0) >= 0 || true
    }""")


def test_each_return_has_its_own_claims():
    proved("""class T {
      static int sign(int x) { //: exit yes (x > 0) ==> (return == 1) //: exit no return == 1
        if (x > 0) return 1; //: return yes x >= 1
        x = 5;
        return 0; //: return yes x <= 0 //: return no x == 0
      } }""")


def test_products_are_exact_for_stated_goals():
    proved("""class T {
      static int odd(int n) { //: entry assume n <= 1000
        int sum = 0;
        for (int i = 0; i < n; i++) sum += 2 * i + 1; //: loop given sum == i**2
        return sum;
      } }""")
