"""Contracts written as Javadoc, and frames written as JML and asserts."""

import subprocess

import pytest
from annotate.writing import added, annotated, java, javac, report, saved

from tasseo.api.annotate import annotate
from tasseo.runtime.jdk import QUICK_START, find_jdk

TILL = """\
import java.util.ArrayList;
import java.util.List;

/** Holds money. */
public class Sum {
    private final List<String> log = new ArrayList<>();
    private long cash;
    private int calls;

    /**
     * Pays out.
     *
     * @param amount in cents
     * @throws IllegalStateException when locked
     */
    public boolean pay(long amount, String why) {
        if (calls > 9) throw new IllegalStateException();
        if (amount <= 0 || why.equals("*/ {")) throw new IllegalArgumentException();
        if (amount > cash) return false;
        cash -= amount;
        log.add(why);
        return true;
    }

    public String last() {
        if (log.isEmpty()) throw new java.util.NoSuchElementException();
        return log.get(log.size() - 1);
    }

    /** Fills it.
     * @return the new amount */
    public long fill(int amount) { return cash += amount; }

    @Override
    public String toString() { return "" + cash; }

    private void count() { calls++; }

    public static void main(String[] args) { new Sum().pay(1, ""); }
}
"""
CONTRACTS = (
    ("object", "Sum", 0, "this.calls >= 0"),
    (
        *("entry", "Sum.pay", 0, "throws IllegalStateException when this.calls > 9"),
        "throws IllegalArgumentException when amount <= 0",
        'throws IllegalArgumentException when why == null || why.equals("*/ {")',
    ),
    (
        *("exit", "Sum.pay", 0, "\\result == (amount <= \\old(this.cash))"),
        *("!\\result ==> \\only_assigned(\\nothing)", "\\only_assigned(this.cash, this.log)"),
    ),
    ("entry", "Sum.last", 0, "throws NoSuchElementException when this.log.isEmpty()"),
    ("exit", "Sum.fill", 0, "return == this.cash", "this.cash == \\old(this.cash) + amount"),
    ("exit", "Sum.toString", 0, "return != null"),
    ("exit", "Sum.count", 0, "this.calls == orig(this.calls)+1"),
)
DOCUMENTED = """\
/**
 * Holds money.
 * <p>At all times, {@code calls} is not negative.
 */
    /**
     * Pays out.
     * <p>Returns true exactly when {@code amount <= old(cash)}.
     * If the result is false, changes nothing.
     * Changes only {@code cash} and {@code log}.
     *
     * @param amount in cents
     * @throws IllegalStateException when locked
     * @throws IllegalArgumentException if {@code amount} is not positive, or if {@code why} is \
null or <code>why.equals("*&#47; &#123;")</code> is true
     */
    /**
     * @throws java.util.NoSuchElementException if {@code log} is empty
     */
    /** Fills it.
     * <p>Ensures that {@code cash == old(cash) + amount}.
     * @return the new amount
     */
    /**
     * {@inheritDoc}
     * Never returns null.
     */
"""
PROVED = report(*CONTRACTS, evidence="proved")


def test_javadoc_gets_what_it_lacks_and_the_javadoc_tool_accepts_it(tmp_path):
    path = saved(tmp_path, TILL)
    annotate(path, "javadoc", invariants=PROVED, in_place=True)
    lines = [line.partition(" <!-- tasseo")[0] for line in path.read_text().splitlines()]
    assert [line for line in lines if line.strip()[:2] in ("/*", "*", "* ", "*/")] == (
        DOCUMENTED.splitlines()
    )
    tool = find_jdk().javac.with_name("javadoc")
    flags = [*(f"-J{flag}" for flag in QUICK_START), "-J-Xmx256m", "-Xdoclint:all,-missing"]
    result = subprocess.run([tool, *flags, "-d", tmp_path / "out", path], capture_output=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    "text", [TILL, TILL.replace("\n", "\r\n"), TILL.replace("/** Holds money. */", "/// Money.")]
)
def test_a_second_run_changes_nothing_and_removal_restores_the_file(tmp_path, text):
    path = saved(tmp_path, text)
    (first,) = annotate(path, "javadoc", invariants=PROVED, in_place=True)
    (second,) = annotate(path, "javadoc", invariants=PROVED)
    assert second.after == first.after != text
    assert "<!-- tasseo" in annotate(path, "jml", invariants=PROVED, in_place=True)[0].after
    assert annotate(path, remove=True)[0].after == text


def test_javadoc_takes_only_what_is_proved(tmp_path):
    assert annotated(tmp_path, TILL, "javadoc", *CONTRACTS) == TILL


def test_a_frame_becomes_assignable_or_a_test_of_each_field(tmp_path):
    path = saved(tmp_path, TILL)
    unchanged = (
        "this.log.size() == \\old(this.log.size()) && this.cash == \\old(this.cash)"
        " && this.calls == \\old(this.calls)"
    )
    jml = added(annotate(path, "jml", invariants=PROVED)[0].after)
    assert "//@ assignable this.cash, this.log.*;" in jml
    assert f"//@ ensures !\\result ==> {unchanged};" in jml
    path.write_text(TILL.replace("cash) return false;", "cash) { calls++; return false; }"))
    annotate(path, "assert", invariants=PROVED, in_place=True)
    javac(path, into=tmp_path / "classes")
    assert "AssertionError" in java(tmp_path / "classes", "Sum").stderr
