"""Fields that code outside the text may write, and the proofs that hold all the same."""

import pytest
from prover.marks import proved

COUNTER = """import java.util.*; IMPORT
ON_CLASS class T { //: object VERDICT this.n == 1
  ON_FIELD private FINAL int n = one();
  private static int one() { return 1; }
  int get() { return n; } //: exit VERDICT return == 1
  MEMBER
}"""


def counter(verdict, **parts):
    code = COUNTER.replace("VERDICT", verdict)
    for name in ("import_", "on_class", "on_field", "final", "member"):
        code = code.replace(name.rstrip("_").upper(), parts.get(name, ""))
    proved(code)


@pytest.mark.parametrize(
    "parts",
    [
        {"on_class": "@lombok.Data"},
        {"on_class": "@Unheard"},
        {"on_field": "@lombok.Setter"},
        {"on_field": "@Unheard(1)"},
        {"on_field": "transient", "final": "final"},
        {"on_field": '@Value("${n}")', "final": "final"},
        {"on_field": "@lombok.Builder.Default", "final": "final"},
        {"on_field": "@Getter(lazy = true)", "final": "final", "import_": "import lombok.*;"},
        {"on_class": "@Entity", "final": "final", "import_": "import jakarta.persistence.*;"},
        {"member": "@com.fasterxml.jackson.annotation.JsonProperty int getN() { return n; }"},
        {"member": '@com.google.gson.annotations.SerializedName("o") int other;'},
        {"member": 'static Object U = AtomicIntegerFieldUpdater.newUpdater(T.class, "n");'},
        {"member": 'static Object H = lookup().findVarHandle(T.class, "n", int.class);'},
        {"member": 'static long AT = Util.U.objectFieldOffset(T.class.getDeclaredField("n"));'},
        {"member": 'static final String N = "n"; static Object F = T.class.getDeclaredField(N);'},
        {"member": 'void set() { ReflectionTestUtils.setField(this, "n", 2); }', "final": "final"},
        {"member": "void set() { for (var f : getClass().getDeclaredFields()) f.set(this, 2); }"},
        {"member": "static T read(Gson gson, String s) { return gson.fromJson(s, T.class); }"},
        {"member": "private void readObject(ObjectInputStream in) { in.defaultReadObject(); }"},
        {"member": "native void fill();"},
    ],
    ids=str,
)
def test_outside_code_may_write_the_field(parts):
    counter("no", **parts)


@pytest.mark.parametrize(
    "parts",
    [
        {"on_class": '@SuppressWarnings("all") @Deprecated', "on_field": "@Nullable"},
        {"on_class": "@Immutable", "import_": "import net.jcip.annotations.Immutable;"},
        {"on_field": "@lombok.Getter", "final": "final"},
        {"member": "@lombok.Setter private int other; @Autowired private Repo repo;"},
        {"member": 'static Object U = AtomicIntegerFieldUpdater.newUpdater(T.class, "other");'},
        {"member": "static Object LOG = LoggerFactory.getLogger(T.class);"},
        {"member": 'void save(Map<String, Object> map) { map.put("n", n); }'},
    ],
    ids=str,
)
def test_the_field_is_left_alone(parts):
    counter("yes", **parts)


def test_a_final_field_with_an_initialiser_outlasts_generated_members():
    proved("""import java.util.*;
    @lombok.Data class T { //: object yes this.names != null //: object no size(this.names[]) == 0
      private final List<String> names = new ArrayList<>();
      private final int id;
      int same(Runnable r) { int was = id; r.run(); return id - was; } //: exit yes return == 0
      int count() { return names.size(); } //: exit no return == 0
    }""")


def test_a_generated_constructor_skips_the_written_checks():
    proved("""@lombok.AllArgsConstructor class T { //: object no this.n >= 0 //: object no seed >= 0
      private final int n;
      private final int seed = Other.seed();
      T(String s) { n = 1; if (seed < 0) throw new IllegalStateException(); }
      int get() { return n; }
    }
    @lombok.AllArgsConstructor class U { int n = 1;
      static int m() { return new U(5).n; } //: exit no return == 1
    }""")


def test_a_generated_method_may_write_overload_or_override():
    proved("""class A { int getN() { return 0; } }
    final class B extends A { @lombok.Getter int n = 1; }
    class T { @lombok.Setter private int n;
      int step() { int was = n; setN(was + 1); return n - was; } //: exit no return == 0
      static int of(B b) { return b.getN(); } //: exit no return == 0
      static int getK() { return 0; }
      class In { @lombok.Getter int k = 1;
        int m() { return getK(); } //: exit no return == 0
      }
    }""")


def test_a_hand_written_builder_is_completed():
    proved("""@lombok.Builder class T { int n;
      static class TBuilder { //: object no this.n == 1
        private int n = 1;
        int get() { return n; }
      }
    }""")


def test_an_annotation_may_wrap_a_method_or_add_to_its_body():
    proved("""class T { static int x;
      @Timed private static void wrapped() {}
      static int a() { x = 1; wrapped(); return x; } //: exit no return == 1
      static int b(R r) { x = 1; { @lombok.Cleanup R s = r; } return x; } //: exit no return == 1
      private static void named(int k) {} //: entry no k == 1
      static Object c() { named(1); return T.class.getDeclaredMethod("named", int.class); }
    }""")


def test_a_builder_may_return_itself():
    proved("""class T { static int m() { //: exit no return == 0
      StringBuilder line = new StringBuilder();
      var same = line.repeat("-", 2);
      int before = same.length();
      line.append('x');
      return same.length() - before;
    } }""")


@pytest.mark.parametrize(
    "member",
    [
        "Object a(Gson g, String s) { return g.fromJson(s, Config.class); }",
        "Object a() { return new TypeToken<List<Config>>() {}; }",
        "void a(@RequestBody Config config) {}",
        "@com.fasterxml.jackson.annotation.JsonProperty Config config;",
    ],
)
def test_a_binder_writes_the_objects_inside_as_well(member):
    proved(
        f"import java.util.*; class T {{ {member} }}",
        Config="class Config { private java.util.List<Server> servers; }",
        Server="""class Server { //: object no this.port == 80
      private int port = 80;
      int port() { return port; } }""",
    )


SETTER = "static void set(Object o, String s) { o.getClass().getDeclaredField(s).set(o, 2); }"
RESETTER = "static void reset(Object o) { for (var f : o.getClass().getDeclaredFields()) {} }"


@pytest.mark.parametrize(
    ("verdict", "own", "other"),
    [
        (
            "no",
            "",
            'static final String N = "n"; void a(T t) { t.getClass().getDeclaredField(N); }',
        ),
        ("no", "", "void a(T t) { Class<?> c = t.getClass(); c.getDeclaredFields(); }"),
        ("no", "", 'void a() { Class.forName("T").getDeclaredFields(); }'),
        ("no", 'void a() { U.set(this, "n"); }', SETTER),
        ("no", "void a() { U.go(this); }", RESETTER + " static void go(Object o) { reset(o); }"),
        ("yes", 'void a() { U.set(this, "other"); }', SETTER),
        ("yes", 'void a() { U.reset("text"); }', RESETTER),
    ],
)
def test_reflection_is_followed_through_other_files(verdict, own, other):
    proved(
        f"""class T {{ //: object {verdict} this.n == 1
      private int n = 1, other; int get() {{ return n; }} {own} }}""",
        U=f"class U {{ {other} }}",
    )
