"""What Java 25 added is mined and checked like anything else."""

import pytest
from miner.mining import JDK_25, needs_jdk_25, said, write

from tasseo.api.check import check
from tasseo.api.mine import mine

COMPACT = """\
import module java.base;

static int made;
int total;

class Range {
    final int low;
    Range(int low) { this.low = low; }
    int shifted() { return low + total; }
}

class Checked extends Range {
    static int count;
    final int high;
    Checked(int low, int high) {
        for (int i = 0; i < 2; i++) if (low < 0) low = -low;
        this.high = high;
        super(low);
        count++;
    }
}

int add(List<Integer> values) {
    made++;
    for (int value : values) total += value;
    return total;
}

void main() {
    for (int n = 1; n < 30; n++) add(List.of(new Checked(-n, n).shifted() % 7 + 1));
    IO.println(total);
}
"""


@needs_jdk_25
@pytest.mark.parametrize("is_command", [False, True])
def test_a_compact_file_with_statements_before_super(tmp_path, monkeypatch, caplog, is_command):
    monkeypatch.setenv("JAVA_HOME", str(JDK_25.parent.parent))
    source = write(tmp_path, {"Main.java": COMPACT, "in/0": ""}) / "Main.java"
    command = [JDK_25.with_name("java"), "-Xmx256m", "-XX:TieredStopAtLevel=1", source]
    how = {"command": command} if is_command else {"inputs": tmp_path / "in"}
    mined = mine(source, **how)
    assert {"return == this.total", "made - orig(made) - 1 == 0"} < said(mined, "exit", "add")
    assert "low + high == 0" in said(mined, "entry", "Checked")  # before `low` is changed
    assert "this.low == orig(high)" in said(mined, "exit", "Checked")
    assert said(mined, "loop", "Checked") and said(mined, "exit", "shifted")
    checked = check(source, mined, **how)
    assert {each.evidence for _, _, each in checked.invariants()} == {"observed"}
    assert not caplog.text
