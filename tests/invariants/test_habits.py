"""Lines that are true of everyday code, and that no reader of it needs."""

import pytest

import tasseo

REFUSING = "".join(
    f"  int plus{n}(String s) {{ Objects.requireNonNull(s); return s.length() + {n}; }}\n"
    for n in range(6)
)
FILES = {
    "Price": """import java.math.BigDecimal;
public final class Price {
  private final String unit;
  private final BigDecimal amount;
  private Price(String unit, BigDecimal amount) { this.unit = unit; this.amount = amount; }
  public static Price of(String unit, BigDecimal amount) {
    if (unit == null || amount == null) throw new NullPointerException();
    return new Price(unit, amount);
  }
  public String unit() { return unit; }
  public Price plus(long more) {
    if (more == 0) return this;
    return of(unit, amount.add(BigDecimal.valueOf(more)));
  }
  public long whole() { return amount.negate().longValueExact(); }
  public String toString() { return unit + amount; }
}""",
    "Order": """public final class Order {
  private final int size;
  Order(int size) { this.size = size; }
  public static final class Builder {
    private int size = 1;
    public Builder size(int size) {
      if (size < 1) throw new IllegalArgumentException();
      this.size = size;
      return this;
    }
    public Order build() { return new Order(size); }
  }
}""",
    "Reply": """public final class Reply {
  public enum Code { FINE, FAILED }
  private final Code code;
  private Reply(Code code) { this.code = code; }
  public Code code() { return code; }
  public static Reply fine(Object data) { return new Reply(Code.FINE); }
}""",
    "Desk": """public final class Desk {
  private static final int[] SQUARES = new int[10];
  static { for (int i = 0; i < 10; i++) SQUARES[i] = i * i; }
  private final String name;
  private final int seats;
  Desk(String name, int seats) {
    if (seats < 1) throw new IllegalArgumentException();
    this.name = name;
    this.seats = seats;
  }
  Reply book(int day) { int next = day + 1; return Reply.fine(next > 7 ? null : "free"); }
}""",
    "Font": """public record Font(int size, int weight, int slant, int width, int color) {
  public Font larger() { return new Font(size + 1, weight, slant, width, color); }
}""",
    "Many": f"import java.util.Objects;\nfinal class Many {{\n{REFUSING}}}",
    "Few": """import java.util.Objects;
final class Few {
  int width(String s) { Objects.requireNonNull(s); return s.length(); }
  String title(String s) { while (s == null) s = "none"; return s; }
  String copy(char[] letters) { int n = letters.length; return new String(letters, 0, n); }
}""",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("habits")
    for name, text in FILES.items():
        (folder / f"{name}.java").write_text(text)
    lines = {}
    for _, point, each in tasseo.prove(folder).invariants():
        own = lines.setdefault(f"{point.class_name}.{point.method}", [])
        own += [] if each.routine else [each.display]
    return lines


def test_a_copy_that_is_made_only_when_needed_is_described_once(shown):
    assert sorted(each for each in shown["Price.plus"] if "amount" not in each) == [
        "more == 0 ==> result == this",
        "result.unit() == unit()",
    ]


@pytest.mark.parametrize(
    "method", ["Price.whole", "Price.toString", "Order.Order", "Order.Builder.build"]
)
def test_a_body_that_is_read_at_a_glance_gets_no_line(shown, method):
    assert shown[method] == []


def test_a_builder_s_setter_shows_only_its_guard(shown):
    assert all(each.startswith("throws") for each in shown["Order.Builder.size"])
    assert "throws IllegalArgumentException when size < 1" in shown["Order.Builder.size"]


def test_what_a_factory_gives_is_told_of_the_factory_alone(shown):
    assert shown["Reply.fine"] == ["result.code() == Code.FINE"]
    assert shown["Desk.book"] == []


def test_stored_arguments_and_private_tables_are_not_told(shown):
    assert all(each.startswith("throws") for each in shown["Desk.Desk"])
    assert shown["Desk.None"] == ["seats >= 1"]
    assert not any("SQUARES" in each for lines in shown.values() for each in lines)


def test_of_a_large_copy_only_what_differs_is_told(shown):
    assert shown["Font.larger"] == ["result.size() == size() + 1"]


def test_refusing_null_is_news_only_where_few_methods_do(shown):
    assert "throws NullPointerException when s == null" in shown["Few.width"]
    assert not any("null" in each for n in range(6) for each in shown[f"Many.plus{n}"])


def test_that_there_is_a_result_is_news_only_where_null_comes_up(shown):
    assert "result != null" in shown["Few.title"]
    assert "result != null" not in shown["Few.copy"]
