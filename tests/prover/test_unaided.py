"""The contracts that `prove` finds by itself, and the provisos that some of them need."""

import pytest

import tasseo

SOURCES = {
    "Account": """import java.util.*;
public class Account {
  private final List<Long> history = new ArrayList<>();
  private long balance;
  public boolean withdraw(long amount) {
    if (amount <= 0) throw new IllegalArgumentException();
    if (amount > balance) return false;
    balance -= amount;
    history.add(-amount);
    return true;
  }
  public void deposit(long amount) {
    if (amount <= 0) throw new IllegalArgumentException();
    balance = Math.addExact(balance, amount);
  }
  public Long last() { return history.isEmpty() ? null : history.get(history.size() - 1); }
  public void move(Account to) { to.balance = 1; balance = 2; }
  /** @throws IllegalStateException if n is negative */
  public int wrong(int n) { return n; }
}""",
    "Open": """import java.util.*;
public class Open<K> {
  private final Set<K> seen = new HashSet<>();
  private int n;
  public int base() { return n * 2; }
  public int next() { return base() + 1; }
  public int known() { return n; }
  public int later() { return known() + 1; }
  public void fire(Runnable listener) { n++; listener.run(); }
  public void note(K key) { seen.add(key); }
  public static int last(List<String> items) { return items.size() - 1; }
  static class Sub extends Open<String> { public int known() { return 7; } }
}""",
    "Each": """import java.util.*;
public final class Each {
  private int n;
  public void count(List<String> items) { n++; items.forEach(item -> n++); }
}""",
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """The verdict on each line, by its method and its text."""
    folder = tmp_path_factory.mktemp("unaided")
    for name, text in SOURCES.items():
        (folder / f"{name}.java").write_text(text)
    return {
        (point.method, each.text): "proved" if each.evidence == "proved" else each.unless
        for _, point, each in tasseo.prove(folder).invariants()
        if each.evidence == "proved" or each.unless
    }


def verdicts(found, method, part):
    return {verdict for (name, text), verdict in found.items() if name == method and part in text}


@pytest.mark.parametrize(
    ("method", "part", "verdict"),
    [
        ("withdraw", "throws IllegalArgumentException when amount <= 0", "proved"),
        ("withdraw", r"\old(amount <= 0)", "proved"),
        ("withdraw", r"\result == (amount <= \old(this.balance))", "proved"),
        ("withdraw", r"\result ==> this.balance == \old(this.balance) - amount", "proved"),
        ("withdraw", r"!\result ==> \only_assigned(\nothing)", "proved"),
        ("last", r"\result == null <==> this.history.isEmpty()", "proved"),
        ("move", "to.balance == 1", None),
        ("wrong", "throws", None),
        ("next", r"\result == base() + 1", "overriding"),
        ("later", "+ 1", None),
        ("fire", r"this.n == \old(this.n) + 1", "callbacks or overflow"),
        ("count", r"this.n == \old(this.n) + 1", None),
        ("note", "this.seen.contains(key)", "unlawful keys"),
        ("last", r"\result == items.size() - 1", "custom collections"),
    ],
)
def test_a_line_has_the_verdict_that_it_deserves(found, method, part, verdict):
    assert verdicts(found, method, part) == ({verdict} if verdict else set())
