"""Which lines are shown, and in what words."""

import pytest
from invariants.speaking import point

from tasseo.api.views import render_report
from tasseo.invariants.display import display
from tasseo.invariants.notation import parse_claim
from tasseo.invariants.ranking import LINES_PER_METHOD, rank
from tasseo.invariants.report import FileReport, Finding, Invariant, PointReport, Report
from tasseo.java.program import read_unit
from tasseo.java.source import Source

CODE = """\
import java.util.*;
class Till {
    private final List<Long> log = new ArrayList<>();
    private long cash;
    private String owner; int[] marks;
    long cash() { return cash; }
    boolean pay(long amount) {
        if (amount <= 0) throw new IllegalArgumentException();
        if (amount > cash) return false;
        cash -= amount;
        log.add(amount);
        return true;
    }
    Long last() { if (log.isEmpty()) return null; return log.get(log.size() - 1); }
    int count(int n) { int k = 0; for (int i = 0; i < n; i++) k += 2; return k; }
    boolean isEmpty() { return cash == 0; }
}
"""


def proved(text, **more):
    return Invariant(text, evidence="proved", **more)


def guess(text, confidence=0.95):
    return Invariant(text, evidence="predicted", confidence=confidence)


def ranked(*points):
    saved = [PointReport(kind, "Till", method, invariants=list(i)) for kind, method, *i in points]
    report = Report([FileReport("Till.java", saved)])
    rank(report, [read_unit(Source("Till.java", CODE))])
    return report


def shown(*points):
    return [each.text for _, _, each in ranked(*points).invariants() if not each.routine]


@pytest.mark.parametrize(
    ("kind", "method", "kept", "hidden"),
    [
        ("exit", "cash", [], [proved("return == this.cash")]),
        ("entry", "pay", [], [guess("amount >= 1")]),
        (
            *("object", None, [proved("this.cash >= 0")]),
            [proved("-this.cash <= 5"), proved("this.cash + this.cash > -1")],
        ),
        (
            *("object", None, [proved("this.marks[] elements >= 0")]),
            [proved("(\\forall int i; 0 <= i && i < marks.length; marks[i] >= 0)")],
        ),
        ("exit", "isEmpty", [], [proved("\\result <==> cash() == 0")]),
        ("object", None, [proved("this.cash >= 0")], [proved("this.log != null")]),
        ("object", None, [guess("this.cash >= 0")], [guess("this.owner != null", 0.89)]),
        ("object", None, [], [guess("this.cash >= 1"), guess("this.cash <= 0")]),
        ("exit", "count", [proved("return >= 1")], [proved("return >= 0"), proved("return != 0")]),
        ("exit", "count", [proved("\\result == 2 * Math.max(n, 0)")], [proved("return >= 0")]),
        ("exit", "count", [proved("return >= 0")], [guess("return >= orig(n)")]),
        ("exit", "last", [], [guess("return != null")]),
        ("exit", "last", [], [proved("\\only_assigned(\\nothing)"), proved("this.cash >= 0")]),
        ("exit", "pay", [], [proved("this.owner == orig(this.owner)")]),
        (
            "exit",
            "pay",
            [proved("cash() == \\old(cash()) - 1")],
            [proved("this.cash < orig(this.cash)")],
        ),
        ("exit", "last", [proved("\\result.equals(log.get(0))")], [proved("return != null")]),
        ("loop", "count", [proved("k - 2 * i == 0")], [proved("i < n"), proved("n >= 1")]),
        ("exit", "cash", [Invariant("return == this.cash")], []),  # a person stated it
        ("exit", "count", [], [guess("return >= 0")]),  # too slight to be worth the risk
        ("entry", "pay", [], [guess("throws NullPointerException when amount == 1")]),
        (
            *("exit", "count", [guess("n < 0 ==> \\result == 0")]),
            [guess("\\result == 1")],
        ),
        (
            *("exit", "pay", []),
            [guess("amount > 9 ==> \\result"), guess("amount > 9 ==> !\\result")],
        ),
        (
            *("entry", "pay", [guess("throws IllegalArgumentException when amount <= 0")]),
            [guess("throws IllegalStateException when amount <= 0 || amount > 9", 0.91)],
        ),
        ("exit", "cash", [Invariant("return > 5", evidence="refuted")], []),
    ],
)
def test_a_line_is_shown_only_if_it_adds_something(kind, method, kept, hidden):
    assert shown((kind, method, *hidden, *kept)) == [each.text for each in kept]


def test_a_guess_that_a_call_throws_gives_way_to_a_surer_one_that_it_returns():
    throws = guess("throws IllegalStateException when amount > 9", 0.91)
    returns = guess("amount > 9 ==> !\\result")
    assert shown(("entry", "pay", throws)) == [throws.text]
    assert shown(("entry", "pay", throws), ("exit", "pay", returns)) == [returns.text]


def test_the_lines_that_catch_most_come_first_and_one_that_adds_none_goes():
    lines = [
        proved("this.cash <= orig(this.cash)", catches=frozenset({1})),
        proved("\\result ==> log.contains(amount)", catches=frozenset({1, 2, 3, 4, 5})),
        proved("this.cash >= 0", catches=frozenset({6})),
    ]
    assert shown(("exit", "pay", *lines)) == [lines[1].text, lines[2].text]


def test_a_bound_gains_nothing_by_slips_that_an_exact_line_catches_elsewhere():
    exact = proved("\\result == 2 * Math.max(n, 0)", catches=frozenset({1, 2}))
    bound = proved("count(1) >= 2", catches=frozenset({1, 2}))
    frame = proved("!\\result ==> \\only_assigned(\\nothing)", catches=frozenset())
    assert shown(("exit", "pay", bound, frame), ("exit", "count", exact)) == [
        frame.text,
        exact.text,
    ]


def test_an_assert_stays_and_an_unreadable_line_costs_only_itself():
    lines = proved("\\result >"), proved("return >= 0")
    assert shown(("assert", "pay", proved("cash > 0")), ("exit", "count", *lines)) == [
        "cash > 0",
        "return >= 0",
    ]


def test_a_file_has_a_few_lines_for_each_method():
    def cases(subject):
        return [proved(f"{subject} == {n} ==> \\result == ({subject} > {n})") for n in range(30)]

    def numbers(subject):
        return [proved(f"{subject} == {n} ==> \\result == {n} * 2L") for n in range(30)]

    points = [("exit", "pay", *cases("amount")), ("exit", "count", *numbers("n"))]
    points += [("exit", "last", *numbers("log.size()"))]
    assert len(shown(*points)) == 5 * LINES_PER_METHOD + 3


def test_the_text_view_is_a_sheet_by_class_and_method():
    report = ranked(
        ("object", None, proved("this.cash >= 0")),
        ("entry", "pay", proved("throws IllegalArgumentException when amount <= 0")),
        ("throw", "pay", proved("\\old(amount <= 0)")),
        (
            "exit",
            "pay",
            proved("!\\result ==> \\only_assigned(\\nothing)"),
            proved("\\result == (amount <= \\old(this.cash))"),
        ),
    )
    steps = ["shop.Till till = new shop.Till();", 'till.count("a.B".length());']
    failure = "java.lang.ArithmeticException"
    report.findings = [Finding("Till", "count", "crash", steps, failure, line=15)]
    assert render_report(report) == (
        """\
Till.java
  2  class Till
       always    cash >= 0                                  proved
  7  boolean pay(long amount)
       throws    IllegalArgumentException when amount <= 0  proved
       throws    nothing else                               proved
       ensures   result == (amount <= old(cash))            proved
       ensures   !result ==> nothing changes                proved
 15  Till.count
       crashes   ArithmeticException (line 15)
                   Till till = new Till();
                   till.count("a.B".length());

5 invariants in 1 file: 5 proved. 1 finding.
"""
    )


def test_a_long_line_is_wrapped_at_its_loosest_operator_and_ends_in_its_verdict():
    premise, promise = "\\result && amount > 1000000", "cash() == \\old(cash()) - amount"
    text = f"{premise} ==> {promise} && log.size() == \\old(log.size()) + 1"
    lines = render_report(ranked(("exit", "pay", proved(text)))).split("\n")
    assert list(map(str.strip, lines[2:4])) == [
        "ensures   result && amount > 1000000",
        "==> cash() == old(cash()) - amount && log.size() == old(log.size()) + 1  proved",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("return <= size(a[])-1", "result < a.length"),
        ("size(list[]) - orig(size(list[])) - 1 == 0", "list.size() == old(list.size()) + 1"),
        ("(orig(ok) == false)  ==>  (this.size == 0)", "!ok ==> size == 0"),
        ("a[0..orig(x)-1] sorted by <=", "a[0..x - 1] is sorted by <="),
        ("this.stock[] elements >= Shop.opened", "each of stock >= opened"),
        ('orig(s.toString) == "a"', 's.equals("a")'),
        ("list[] == []", "list.size() == 0"),
        ("return in orig(a[])", "result in old(a)"),
        ("java.util.Objects.equals(s, words[0])", "Objects.equals(s, words[0])"),
        ("\\only_assigned(this.size, a, head)", "only size, a and head change"),
        (
            "ok ==> (\\forall int k; 0 <= k && k < x; a[k] == \\old(a[k + 1]))",
            "ok ==> (for all 0 <= k < x: a[k] == old(a[k + 1]))",
        ),
        ("\\result == (\\sum int k; 0 < k && k <= x; a[k])", "result == sum(a[k] for 1 <= k <= x)"),
    ],
)
def test_a_claim_is_shown_in_javas_notation(text, words):
    assert display(parse_claim(text, point("exit")), point("exit")) == words


def test_a_value_by_cases_is_not_told_again_for_one_case():
    whole = r"this.cash == (\result ? \old(this.cash) - amount : \old(this.cash))"
    part = r"\result ==> this.cash == \old(this.cash) - amount"
    assert shown(("exit", "pay", proved(whole), proved(part))) == [whole]
