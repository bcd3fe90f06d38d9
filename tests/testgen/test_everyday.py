"""Everyday ways to make objects, to throw, and to depend on the day."""

import logging
import re
from pathlib import Path

import pytest

from tasseo.api.testgen import testgen

FILES = {
    "app/Shop.java": """package app;
import java.time.*;
import java.util.*;
public class Shop {
  public enum Size { S, L; public boolean isBig() { return this == L; } }
  public static final class Coin {
    private final int cents;
    private Coin(int cents) { this.cents = cents; }
    public static Coin of(int cents) { return new Coin(cents); }
    public int beside(Coin other) { return cents > other.cents ? 1 : 0; }
  }
  public static final class Till {
    public static final Till ONLY = new Till();
    private Till() {}
    public int number() { return 4; }
  }
  public class Aisle {
    private final int at;
    public Aisle(int at, List<String> signs) { this.at = at; }
    public boolean isFirst() { return at == 0; }
  }
  public class Door { public int width() { return 9; } }
  public static class Label<T extends CharSequence> { public int fit(T t) { return t.length(); } }
  static <T extends List<Integer>> int count(T items) { return items.size(); }
  static <E extends Enum<E>> int rank(E e) { return e.ordinal(); }
  static int weigh(other.Item item) { return item.grams > 2 ? 1 : 0; }

  private static class Secret extends IllegalStateException {}
  static void hide(boolean b) { if (b) throw new Secret(); }
  static void delegate(boolean b) { other.Item.checkThat(!b); }
  static void demand(boolean b) { Objects.requireNonNull(b ? null : ""); }
  /** @throws NumberFormatException if asked to */
  static int promise(boolean b) { return Integer.parseInt(b ? "x" : "1"); }
  static int slip(boolean b) { return Integer.parseInt(b ? "x" : "1"); }
  static int twice(java.util.function.IntUnaryOperator f) { return f.applyAsInt(f.applyAsInt(1)); }
  static class Broken {
    static final int N = Integer.parseInt("x");
    static int get() { return N; }
  }

  static long days() { return System.currentTimeMillis() / 86_400_000; }
  static int year() { return LocalDate.now(ZoneOffset.UTC).getYear(); }
  static boolean isMonday() { return Calendar.getInstance().get(Calendar.DAY_OF_WEEK) == 2; }
  static int month() { return other.Item.TODAY.get().getMonthValue(); }
  static String tags() { return String.join(",", Set.of("x", "y")); }
  static String keys() { return Map.of(1, 1, 2, 2, 3, 3).toString(); }
  static String hashed() { return new HashSet<>(List.of("x", "y")).toString(); }
  static String identity() { return new Object().toString(); }
  static String upper() { return "title".toUpperCase(); }
  static String lines() { return String.format("a%nb"); }
  static boolean rare() { return new Random().nextInt(1000) == 0; }
  static Set<String> set() { return new HashSet<>(List.of("x", "y")); }
  public static class Receipt {
    private final LocalDate day = LocalDate.now();
    private final int cents;
    public Receipt(int cents) { this.cents = cents; }
    public int cents() { return cents; }
    public int year() { return day.getYear(); }
  }
}
""",
    "other/Item.java": """package other;
import java.time.LocalDate;
public class Item {
  public static final java.util.function.Supplier<LocalDate> TODAY = LocalDate::now;
  public final int grams;
  public Item(int grams) { this.grams = grams; }
  public static void checkThat(boolean b) { if (!b) throw new IllegalArgumentException(); }
}
""",
}


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    root, warnings, handler = tmp_path_factory.mktemp("everyday"), [], logging.Handler()
    for name, code in FILES.items():
        (root / "src" / name).parent.mkdir(parents=True)
        (root / "src" / name).write_text(code)
    handler.emit = lambda record: warnings.append(record.getMessage())
    logging.getLogger("tasseo").addHandler(handler)
    result = testgen(root / "src", root / "tests")
    logging.getLogger("tasseo").removeHandler(handler)
    return Path(result.files[0]).read_text(), "\n".join(warnings), result.findings


@pytest.mark.parametrize(
    "statement",
    [
        "assertTrue(Shop.Size.L.isBig());",
        ".beside(Shop.Coin.of(",
        "assertEquals(4, Shop.Till.ONLY.number());",
        "new Shop().new Aisle(",
        "assertEquals(9, new Shop().new Door().width());",
        ".fit(",
        "Shop.count(",
        "Shop.rank(",
        "Shop.weigh(new Item(3))",
        "Shop.twice(x -> ",
    ],
)
def test_objects_are_made_as_a_user_would(generated, statement):
    assert statement in generated[0]


def test_what_is_thrown_on_purpose_is_a_test_and_only_a_slip_is_a_finding(generated):
    for thrown, method in [
        ("IllegalState", "hide"),
        ("IllegalArgument", "delegate"),
        ("NullPointer", "demand"),
        ("NumberFormat", "promise"),
    ]:
        assert f"assertThrows({thrown}Exception.class, () -> Shop.{method}(true));" in generated[0]
    assert [each.method for each in generated[2]] == ["Shop.slip(boolean)"]


def test_a_method_without_a_test_is_named_with_the_reason(generated):
    assert re.search(r"get\(\) has no test, since .*cannot be initialised", generated[1])
    assert generated[1].count("has no test") == 1


@pytest.mark.parametrize(
    "method",
    [
        "days",
        "year",
        "isMonday",
        "month",
        "tags",
        "keys",
        "hashed",
        "identity",
        "upper",
        "lines",
        "rare",
    ],
)
def test_what_differs_tomorrow_is_not_pinned(generated, method):
    assert f"        Shop.{method}();" in generated[0]


def test_what_is_steady_is_pinned_beside_it(generated):
    assert 'assertEquals(Set.of("x", "y"), Shop.set());' in generated[0]
    assert "assertEquals(2, receipt.cents());" in generated[0]
    assert not re.search(r"assertEquals\(.*\.year\(\)", generated[0])


def test_neighbours_are_read_as_they_were_saved_and_named_when_they_are_wrong(tmp_path, caplog):
    (tmp_path / "A.java").write_text(
        'class A { static String f() { return B.word() + "ß"; } }', "latin-1"
    )
    (tmp_path / "B.java").write_bytes(
        'class B {\r\n static String word() { return "é"; } }'.encode("latin-1")
    )
    (tmp_path / "C.java").write_text("class C { static int f() { return D.g(); } }")
    (tmp_path / "D.java").write_text("class D {\n static int g() { return missing; } }")
    result = testgen(tmp_path, tmp_path / "out", encoding="latin-1")
    assert 'assertEquals("\\u00e9\\u00df", A.f());' in Path(result.files[0]).read_text()
    assert f"{tmp_path / 'D.java'}:2: does not compile" in caplog.text


def test_neighbours_that_are_not_given_are_found_by_their_package(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(code)
    source = tmp_path / "app/Scale.java"
    source.write_text(
        "package app; class Scale { static int of(other.Item i) { return i.grams; } }"
    )
    (written,) = testgen(source, tmp_path / "out").files
    assert "assertEquals(2, Scale.of(new Item(2)));" in Path(written).read_text()
