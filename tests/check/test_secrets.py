"""Text from a run stays out of reports, unless the sources spell it."""

import re

import pytest
from check.checking import stated
from miner.mining import JAVA, compiled, said, write

from tasseo.api.check import check
from tasseo.api.mine import mine

SECRET = "Zq7-FAKE-x"
CLAIMS = [
    'word.toString == "none"',
    "letters[] sorted by <",
    "bytes[] elements == 0",
    "first == 0",
    "codes[] elements <= 1",
    "keys.keySet()[] elements == null",
    "keys.isEmpty()",
    "letters == null || bytes == null || letters[1] == bytes[2] * 3",
    "big.signum() == 0",
    'mode.toString == "fast"',
]
CODE = """\
import java.util.*;
public class Main {
    static void use(String word, char[] letters, byte[] bytes, char first, int[] codes, // CLAIMS
        Map<String, Integer> keys, java.math.BigInteger big, String mode, char sign) { }
    public static void main(String[] args) {
        String s = System.getenv("PASSWORD");
        var big = new java.math.BigInteger((s + s).getBytes());
        for (int i = 0; i < 20; i++) use(s, s.toCharArray(), s.getBytes(), s.charAt(0),
            s.chars().toArray(), Map.of(s, i), big, "slow", '+');
    }
}
""".replace("CLAIMS", "entry: " + " ;; ".join(CLAIMS))
# The secret as text, as numbers, by its first or second character, and as the big number.
LEAK = re.compile(r"FAKE|90, 113|== 90\b|'Z'|'q'|\d{30}")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("secrets"), {"Main.java": CODE}).parent


@pytest.fixture
def command(project, monkeypatch):
    monkeypatch.setenv("PASSWORD", SECRET)
    return [*JAVA, "-Dtoken=FAKE-token", "-cp", project / "out", "Main"]


def test_a_mined_report_quotes_only_literals(project, command):
    report = mine(project / "src", command=command)
    assert not LEAK.search(report.to_json())
    assert {'mode.toString == "slow"', "sign == 43"} < said(report, "entry", "use")


def test_a_flag_reveals_the_values(project, command):
    texts = said(mine(project / "src", command=command, reveal=True), "entry", "use")
    assert {f'word.toString == "{SECRET}"', "first == 90"} < texts


def test_a_counterexample_quotes_only_literals(project, command):
    report = check(project / "src", stated(CODE, project / "src/Main.java"), command=command)
    found = {each.text: each.counterexample for _, _, each in report.invariants()}
    assert not LEAK.search(report.to_json())
    assert all("<hidden>" in found[text]["values"].values() for text in CLAIMS[:-1])
    assert found[CLAIMS[-1]] == {"run": "java", "values": {"mode.toString": '"slow"'}}


def test_a_run_on_inputs_keeps_the_environment_to_itself(project, command, tmp_path):
    report = mine(project / "src", inputs=write(tmp_path, {"a": ""}))
    assert not re.search("FAKE|90, 113", report.to_json())
    assert "first == 90" in said(report, "entry", "use")
