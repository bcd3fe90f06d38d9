"""Exception contracts, and the source's own `assert` statements."""

import json

import pytest
from prover.marks import proved

import tasseo
from tasseo.errors import TasseoError
from tasseo.render.daikon import render_daikon

ACCOUNT = """import java.util.*;
public class Account {
  private final List<Long> history = new ArrayList<>();
  private final int[] slots = new int[4];
  private long balance;
  private boolean closed;
  Account(String owner, long start) {
    Objects.requireNonNull(owner);
    Checks.argument(start >= 0 && owner.length() > 0);
    balance = start;
  }
  boolean withdraw(long amount) {
    if (closed) throw new IllegalStateException();
    Checks.argument(amount > 0);
    if (amount > balance) return false;
    balance -= amount;
    history.add(amount);
    return true;
  }
  void close() { closed = true; }
  long average() { long s = 0; for (long each : history) s += each; return s / history.size(); }
  private static final int LIMIT = 9;
  static int abs(int n) {
    if (n > LIMIT || n < 0 && n == Integer.MIN_VALUE) throw new ArithmeticException();
    return Math.abs(n);
  }
  int slot(int i) {
    if (i < 0 || i >= slots.length) throw new IllegalArgumentException();
    return slots[i];
  }
  static int first(int[] a, boolean isStrict) {
    if (isStrict && a.length > 1) throw new IllegalArgumentException();
    return a[0];
  }
  static int lenient(int n) { try { return 1 / n; } catch (ArithmeticException e) { return 0; } }
  static int moved(int[] a) { a[0] = 1; if (a[0] == 0) throw new Error(); return 0; }
  static void never() { throw new UnsupportedOperationException(); }
  public static void main(String[] args) { new Account("a", 5).withdraw(3); }
}"""
CHECKS = """final class Checks {
  static void argument(boolean holds) { if (!holds) throw new IllegalArgumentException(); }
}"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Account.java").write_text(ACCOUNT)
    (tmp_path / "Checks.java").write_text(CHECKS)
    return tmp_path


def contracts(report):
    found = {}
    for _, point, each in report.invariants():
        if each.kind == "throws":
            assert (point.kind, each.evidence) == ("entry", "proved")
            found.setdefault(point.method, []).append(f"{each.exception}: {each.when}")
    return found


def test_contracts_come_from_guards_helpers_and_checks(folder):
    report = tasseo.prove(folder / "Account.java")
    assert contracts(report) == {
        "Account": [
            "NullPointerException: owner == null",
            "IllegalArgumentException: start < 0 || owner.length() <= 0",
        ],
        "withdraw": ["IllegalStateException: this.closed", "IllegalArgumentException: amount <= 0"],
        "average": ["ArithmeticException: this.history.size() == 0"],
        "slot": ["IllegalArgumentException: i < 0 || i >= this.slots.length"],
        "first": [
            "IllegalArgumentException: isStrict && a.length > 1",
            "NullPointerException: a == null",
            "ArrayIndexOutOfBoundsException: a.length == 0",
        ],
        "moved": [
            "NullPointerException: a == null",
            "ArrayIndexOutOfBoundsException: a.length == 0",
        ],
        "abs": ["ArithmeticException: n > Account.LIMIT || n == Integer.MIN_VALUE"],
        "never": ["UnsupportedOperationException: true"],
    }
    assert "throws IllegalStateException when this.closed" in render_daikon(report)
    (saved := folder / "report.json").write_text(report.to_json())
    assert contracts(tasseo.prove(folder / "Account.java", saved)) == contracts(report)


def given(folder, *invariants, kind="entry"):
    point = {"kind": kind, "class": "Account", "method": "withdraw", "invariants": invariants}
    report = {"files": [{"path": "Account.java", "points": [point]}]}
    (saved := folder / "given.json").write_text(json.dumps(report))
    return saved


def verdicts(report):
    return [(point.kind, each.evidence) for _, point, each in report.invariants()]


def test_a_given_contract_is_proved_or_refuted_by_a_return(folder):
    saved = given(
        folder,
        {"kind": "throws", "when": "amount < 0", "exception": "IllegalArgumentException"},
        {"text": "throws IllegalArgumentException when amount < 4"},
        {"text": "throws IllegalStateException when !closed && amount < 0"},
    )
    assert verdicts(tasseo.prove(folder, saved)) == [
        ("entry", each) for each in ("proved", "stated", "stated")
    ]
    (inputs := folder / "inputs").mkdir()
    (inputs / "1.txt").write_text("")
    assert verdicts(tasseo.check(folder, saved, inputs=inputs))[:2] == [
        ("entry", "observed"),
        ("entry", "refuted"),
    ]


def test_a_contract_needs_its_condition(folder):
    with pytest.raises(TasseoError, match='needs "when"'):
        tasseo.prove(folder, given(folder, {"text": "amount < 0", "kind": "throws"}))


def test_each_assert_gets_a_verdict():
    proved("""class T { private int n;
      void bump() { if (n < 9) n++; assert n >= 0; } //: assert yes n >= 0
      static void count(int limit) { int i = 0;
        while (i < limit) i++;
        assert i >= limit : "done"; //: assert yes i >= limit
        assert i == limit; //: assert no i == limit
        assert limit + 1 > limit; //: assert overflow limit + 1 > limit
        Runnable r = () -> { assert limit > 0; }; //: assert no limit > 0
      }
      private static void half(int k) { assert k > 0; } //: assert given k > 0
      static void use() { half(2); }
    }""")
